//! Putting a sheet through the kernels, and finding why each record that fails does.

use std::sync::Arc;

use sudoku_check::{Batch, Verdict};

use super::drive::Pool;
use crate::options::Options;
use crate::plan::{Plan, Role};
use crate::sheet::{Asides, Extent, Sheet};
use crate::summary::Reason;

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
}

#[derive(Clone, Copy, Default)]
pub struct FieldTally {
    pub partial: u64,
    pub solved: u64,
    pub invalid: u64,
    pub malformed: u64,
    pub mismatched: u64,
}

impl FieldTally {
    pub fn boards(&self) -> u64 {
        self.partial + self.solved + self.invalid + self.malformed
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
    fits: Vec<bool>,
}

impl Judgement {
    pub fn judge(&mut self, sheet: &Sheet, options: &Options) -> Tally {
        let rows = &sheet.rows;
        self.verdicts.resize_with(rows.columns.len(), Vec::new);
        self.flaws.clear();
        let mut fields: Vec<FieldTally> =
            (0..rows.columns.len()).map(|column| self.check(sheet, column, options)).collect();
        for (column, tally) in fields.iter_mut().enumerate() {
            self.find_flaws(sheet, column, tally, options);
        }
        let records = (rows.len - rows.continued.len()) as u64;
        Tally { fields, records, reasons: self.settle(sheet), duplicates: 0, asides: rows.asides }
    }

    fn check(&mut self, sheet: &Sheet, index: usize, options: &Options) -> FieldTally {
        let (column, verdicts) = (&sheet.rows.columns[index], &mut self.verdicts[index]);
        verdicts.clear();
        verdicts.resize(sheet.rows.len, Verdict::Malformed);
        // If it failed, the boards would stay malformed.
        if let Some(boards) =
            batch(sheet, index, options).filter(|_| column.damaged.len() < sheet.rows.len)
        {
            let _ = boards.check_into(verdicts);
        }
        column.damaged.iter().for_each(|(row, _)| verdicts[*row as usize] = Verdict::Malformed);
        column.gaps.iter().for_each(|&row| verdicts[row as usize] = Verdict::Partial);
        let [solved, invalid, malformed] = [Verdict::Solved, Verdict::Conflict, Verdict::Malformed]
            .map(|wanted| count(verdicts, wanted));
        let partial = (verdicts.len() - column.gaps.len()) as u64 - solved - invalid - malformed;
        FieldTally { partial, solved, invalid, malformed, mismatched: 0 }
    }

    fn find_flaws(
        &mut self,
        sheet: &Sheet,
        index: usize,
        tally: &mut FieldTally,
        options: &Options,
    ) {
        let Sheet { text, rows } = sheet;
        let (column, verdicts) = (&rows.columns[index], &self.verdicts[index]);
        let puzzles =
            if let Role::Answer(puzzles) = rows.plan.fields[index].role { puzzles } else { None };
        self.fits.clear();
        self.fits.resize(rows.len, puzzles.is_none());
        if let Some(puzzles) = puzzles {
            if let Some((answers, puzzles)) =
                batch(sheet, index, options).zip(batch(sheet, puzzles, options))
            {
                let _ = answers.completes_into(puzzles, &mut self.fits);
            }
            rows.columns[puzzles].gaps.iter().for_each(|&row| self.fits[row as usize] = false);
        }
        let (mut damaged, mut last_puzzle) = (column.damaged.iter().peekable(), (0, None));
        // Most runs have no flaw, which is seen a vector at a time.
        for (start, (run, fits)) in
            (0..).step_by(64).zip(verdicts.chunks(64).zip(self.fits.chunks(64)))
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
                    })
                };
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
                            .filter(|&row| self.verdicts[puzzles][row] != Verdict::Malformed)?;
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
                    None => {}
                }
            }
        }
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

fn batch<'a>(sheet: &'a Sheet, column: usize, options: &Options) -> Option<Batch<'a>> {
    let boards = sheet.rows.columns[column].batch(&sheet.text)?;
    Some(options.unstable.backend.map_or(boards, |backend| boards.with_backend(backend)))
}

/// Counters of one byte let the compiler count a vector of verdicts at a time.
fn count(verdicts: &[Verdict], wanted: Verdict) -> u64 {
    let count =
        |run: &[Verdict]| run.iter().fold(0, |count, &verdict| count + u8::from(verdict == wanted));
    verdicts.chunks(224).map(|run| u64::from(count(run))).sum()
}
