//! Putting a sheet through the kernels, and finding why each record that fails does.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use sudoku_check::{Batch, Verdict};

use crate::copies::Print;
use crate::options::Options;
use crate::plan::{Plan, Role};
use crate::sheet::{Asides, Extent, Sheet};
use crate::summary::Reason;

/// Sheets that have been shown, for their memory to be used again.
pub type Pool = Arc<Mutex<Vec<Box<(Sheet, Judgement)>>>>;

/// What came of one sheet.
pub struct Judged {
    pub plan: Arc<Plan>,
    pub extent: Extent,
    pub tally: Tally,
    /// The sheet, if it is to be shown, and where it goes after that.
    pub shown: Option<(Box<(Sheet, Judgement)>, Pool)>,
}

#[derive(Default)]
pub struct Tally {
    pub fields: Vec<FieldTally>,
    pub records: u64,
    /// Failed records, in the order of [`Reason::ALL`].
    pub reasons: [u64; 6],
    pub duplicates: u64,
    pub asides: Asides,
    /// For the stats, how many puzzles have each number of clues.
    pub clues: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
pub struct FieldTally {
    pub partial: u64,
    pub solved: u64,
    pub invalid: u64,
    pub malformed: u64,
    pub mismatched: u64,
    /// Values with a flaw, in the order of [`Reason::ALL`].
    pub reasons: [u64; 6],
    /// Answers with none, whose puzzle is no board.
    pub unjudged: u64,
}

impl FieldTally {
    pub fn add(&mut self, more: &Self) {
        self.partial += more.partial;
        self.solved += more.solved;
        self.invalid += more.invalid;
        self.malformed += more.malformed;
        self.mismatched += more.mismatched;
        self.reasons.iter_mut().zip(more.reasons).for_each(|(count, more)| *count += more);
        self.unjudged += more.unjudged;
    }

    pub fn boards(&self) -> u64 {
        self.partial + self.solved + self.invalid + self.malformed
    }
}

impl Judged {
    /// Lends the sheet, if it is to be shown, and then gives it back to its pool.
    pub fn show<T>(
        &mut self,
        look: impl FnOnce(&Sheet, &mut Judgement, &mut Tally) -> T,
    ) -> Option<T> {
        let (mut work, pool) = self.shown.take()?;
        work.0.rows.extent = self.extent;
        let outcome = look(&work.0, &mut work.1, &mut self.tally);
        pool.lock().unwrap_or_else(PoisonError::into_inner).push(work);
        Some(outcome)
    }
}

impl Tally {
    pub fn failed(&self) -> u64 {
        self.reasons.iter().sum()
    }
}

/// A value for which its record fails.
#[derive(Clone, Copy)]
pub struct Flaw {
    pub row: u32,
    pub column: u32,
    /// The first that holds for it.
    pub reason: Reason,
    /// For an answer that does not solve its puzzle, the row of that.
    pub mismatch: Option<u32>,
}

/// A record that fails.
#[derive(Clone, Copy)]
pub struct Failed {
    /// Its first.
    pub row: u32,
    /// The one that decides its reason.
    pub flaw: Flaw,
}

#[derive(Default)]
pub struct Judgement {
    /// For each column and row. A gap is `Partial`.
    pub verdicts: Vec<Vec<Verdict>>,
    /// By row and column.
    pub flaws: Vec<Flaw>,
    pub failed: Vec<Failed>,
    /// The well-formed puzzles, each with its row and column, if duplicates are sought.
    pub prints: Vec<(Print, u32, u32)>,
    /// For each column and row, whether it is an answer that completes its puzzle, or is no answer.
    fits: Vec<Vec<bool>>,
}

impl Judgement {
    pub fn judge(&mut self, sheet: &Sheet, options: &Options) -> Tally {
        let (rows, width) = (&sheet.rows, sheet.rows.columns.len());
        self.verdicts.resize_with(width, Vec::new);
        self.fits.resize_with(width, Vec::new);
        self.flaws.clear();
        let mut answer_to = vec![None; width];
        for column in (0..width).rev() {
            rows.plan.fields[column]
                .puzzle()
                .into_iter()
                .for_each(|puzzle| answer_to[puzzle] = Some(column));
            self.compare(sheet, column, options);
        }
        let (plain, answered): (Vec<usize>, Vec<usize>) =
            (0..width).partition(|&column| answer_to[column].is_none());
        plain
            .into_iter()
            .chain(answered)
            .for_each(|column| self.check(sheet, column, answer_to[column], options));
        let clues = if options.stats { self.count_clues(sheet) } else { Vec::new() };
        let fields = (0..width).map(|column| self.find_flaws(sheet, column)).collect();
        let records = (rows.len - rows.continued.len()) as u64;
        Tally {
            fields,
            records,
            reasons: self.settle(sheet),
            duplicates: 0,
            asides: rows.asides,
            clues,
        }
    }

    fn compare(&mut self, sheet: &Sheet, index: usize, options: &Options) {
        let (rows, fits) = (&sheet.rows, &mut self.fits[index]);
        let puzzles = rows.plan.fields[index].puzzle();
        fits.clear();
        fits.resize(rows.len, puzzles.is_none());
        let Some(puzzles) = puzzles else { return };
        let all = |column| batch(sheet, column, 0..rows.len, options);
        if let Some((answers, puzzles)) = all(index).zip(all(puzzles)) {
            let _ = answers.completes_into(puzzles, fits);
        }
        let (gaps, damaged) = (&rows.columns[puzzles].gaps, &rows.columns[puzzles].damaged);
        gaps.iter()
            .chain(damaged.iter().map(|(row, _)| row))
            .for_each(|&row| fits[row as usize] = false);
    }

    /// A puzzle is valid if a valid `answer` completes it, so most need no check of their own.
    /// Those are called partial even if they are full.
    fn check(&mut self, sheet: &Sheet, index: usize, answer: Option<usize>, options: &Options) {
        let (column, len) = (&sheet.rows.columns[index], sheet.rows.len);
        let mut verdicts = std::mem::take(&mut self.verdicts[index]);
        verdicts.clear();
        if let Some(answer) = answer {
            let is_solved = self.verdicts[answer]
                .iter()
                .zip(&self.fits[answer])
                .map(|(&verdict, &fits)| (verdict == Verdict::Solved) & fits);
            verdicts.extend(
                is_solved.map(
                    |is_solved| {
                        if is_solved { Verdict::Partial } else { Verdict::Malformed }
                    },
                ),
            );
        } else {
            verdicts.extend(&column.known);
        }
        verdicts.resize(len, Verdict::Malformed);
        let unknown = count(&verdicts, Verdict::Malformed) as usize;
        // Where that fails, the boards stay malformed.
        let check = |verdicts: &mut [Verdict], rows: Range<usize>| {
            batch(sheet, index, rows.clone(), options)
                .map(|boards| boards.check_into(&mut verdicts[rows]))
        };
        if unknown > len / 8 && column.damaged.len() < len {
            check(&mut verdicts, 0..len);
        } else if unknown > 0 && column.damaged.len() < len {
            (0..len).for_each(|row| {
                _ = (verdicts[row] == Verdict::Malformed)
                    .then(|| check(&mut verdicts, row..row + 1))
            });
        }
        column.damaged.iter().for_each(|(row, _)| verdicts[*row as usize] = Verdict::Malformed);
        column.gaps.iter().for_each(|&row| verdicts[row as usize] = Verdict::Partial);
        self.verdicts[index] = verdicts;
    }

    /// It also finds the full puzzles that [`check`](Self::check) called partial.
    fn count_clues(&mut self, Sheet { text, rows }: &Sheet) -> Vec<u32> {
        let mut counts = vec![0; 82];
        for index in rows.plan.puzzles() {
            let column = &rows.columns[index];
            for (row, verdict) in self.verdicts[index].iter_mut().enumerate() {
                if *verdict != Verdict::Malformed && !column.is_gap(row) {
                    let clues = column
                        .digits(text, row)
                        .iter()
                        .fold(0, |clues, &digit| clues + u8::from(digit != 0));
                    counts[usize::from(clues)] += 1;
                    *verdict =
                        if clues == 81 && verdict.is_valid() { Verdict::Solved } else { *verdict };
                }
            }
        }
        counts
    }

    fn find_flaws(&mut self, sheet: &Sheet, index: usize) -> FieldTally {
        let Sheet { text, rows } = sheet;
        let (column, verdicts, puzzles) =
            (&rows.columns[index], &self.verdicts[index], rows.plan.fields[index].puzzle());
        let [solved, invalid, malformed] = [Verdict::Solved, Verdict::Conflict, Verdict::Malformed]
            .map(|wanted| count(verdicts, wanted));
        let partial = (rows.len - column.gaps.len()) as u64 - solved - invalid - malformed;
        let mut tally = FieldTally { partial, solved, invalid, malformed, ..FieldTally::default() };
        let (mut damaged, mut last_puzzle) = (column.damaged.iter().peekable(), (0, None));
        // Most runs have no flaw, which is seen a vector at a time.
        for (start, (run, fits)) in
            (0..).step_by(64).zip(verdicts.chunks(64).zip(self.fits[index].chunks(64)))
        {
            let is_flawed = |(verdict, fits): (&Verdict, &bool)| !verdict.is_valid() | !fits;
            if !run.iter().zip(fits).fold(false, |any, value| any | is_flawed(value)) {
                continue;
            }
            for (row, (&verdict, &fits)) in
                (start..).zip(run.iter().zip(fits)).filter(|(_, value)| is_flawed(*value))
            {
                let mut flaw = |reason, mismatch| {
                    self.flaws.push(Flaw {
                        row: row as u32,
                        column: index as u32,
                        reason,
                        mismatch,
                    });
                    tally.reasons[reason as usize - 1] += 1;
                };
                let mut is_unjudged = false;
                if verdict == Verdict::Malformed {
                    let damage = damaged.next_if(|(own, _)| *own as usize == row);
                    flaw(
                        if damage.is_some_and(|(_, damage)| damage.is_missing()) {
                            Reason::Missing
                        } else {
                            Reason::Malformed
                        },
                        None,
                    );
                    continue;
                }
                let mismatch =
                    puzzles.filter(|_| !fits && !column.is_gap(row)).and_then(|puzzles| {
                        // A row with a gap for its puzzle continues the answers to the one above.
                        let above =
                            (last_puzzle.0..=row).rfind(|&row| !rows.columns[puzzles].is_gap(row));
                        last_puzzle = (row + 1, above.or(last_puzzle.1));
                        let above = last_puzzle
                            .1
                            .filter(|&row| self.verdicts[puzzles][row] != Verdict::Malformed);
                        is_unjudged = above.is_none();
                        let above = above?;
                        let (puzzle, answer) =
                            (rows.columns[puzzles].digits(text, above), column.digits(text, row));
                        let is_changed = puzzle
                            .iter()
                            .zip(&answer)
                            .any(|(clue, digit)| *clue != 0 && clue != digit);
                        let reason = if answer.contains(&0) {
                            Reason::Incomplete
                        } else {
                            Reason::ClueChanged
                        };
                        (reason == Reason::Incomplete || is_changed)
                            .then_some((reason, above as u32))
                    });
                tally.mismatched += u64::from(mismatch.is_some());
                match mismatch {
                    _ if verdict == Verdict::Conflict => {
                        flaw(Reason::Conflict, mismatch.map(|(_, row)| row))
                    }
                    Some((reason, row)) => flaw(reason, Some(row)),
                    None => tally.unjudged += u64::from(is_unjudged),
                }
            }
        }
        tally
    }

    /// Finds the failed records from the flaws, and counts their reasons.
    pub fn settle(&mut self, sheet: &Sheet) -> [u64; 6] {
        let rows = &sheet.rows;
        if !self.flaws.is_sorted_by_key(|flaw| (flaw.row, flaw.column)) {
            self.flaws.sort_by_key(|flaw| (flaw.row, flaw.column));
        }
        let rank = |flaw: &Flaw| {
            let is_answer = rows.plan.fields[flaw.column as usize].role != Role::Puzzle;
            (flaw.reason == Reason::Duplicate, is_answer, flaw.reason)
        };
        self.failed.clear();
        for flaw in &self.flaws {
            let row = rows.record_start(flaw.row);
            match self.failed.last_mut().filter(|last| last.row == row) {
                Some(last) if rank(flaw) < rank(&last.flaw) => last.flaw = *flaw,
                Some(_) => {}
                None => self.failed.push(Failed { row, flaw: *flaw }),
            }
        }
        let mut reasons = [0; 6];
        self.failed.iter().for_each(|failed| reasons[failed.flaw.reason as usize - 1] += 1);
        reasons
    }
}

fn batch<'a>(
    sheet: &'a Sheet,
    column: usize,
    rows: Range<usize>,
    options: &Options,
) -> Option<Batch<'a>> {
    let boards = sheet.rows.columns[column].batch(&sheet.text, rows)?;
    Some(options.unstable.backend.map_or(boards, |backend| boards.with_backend(backend)))
}

/// Counters of one byte let the compiler count a vector of verdicts at a time.
fn count(verdicts: &[Verdict], wanted: Verdict) -> u64 {
    let count =
        |run: &[Verdict]| run.iter().fold(0, |count, &verdict| count + u8::from(verdict == wanted));
    verdicts.chunks(224).map(|run| u64::from(count(run))).sum()
}
