//! Putting a sheet through the kernels, and finding why each record that fails does.
//!
//! The kernels go over whole columns: they compare answers with puzzles, and look for repeats.
//! Only the rows that they single out are then looked at one by one.

mod answers;
mod flaws;
mod groups;
mod judged;
mod marks;
mod tally;
mod unique;

pub use flaws::Flaw;
pub use judged::{Judged, Loan, Pool, Work};
pub use marks::{AnswerResult, CellCounts};
use sudoku_check::Backend;
pub use tally::{AnswerTally, FieldTally, GroupTally, Tally};

use crate::copies::Prints;
use crate::options::Options;
use crate::plan::{Plan, Role, TagUse};
use crate::reason::{Side, deciding_flaw};
use crate::sheet::{ColumnBoards, Rows, Sheet};
use crate::status::{Status, Statuses};
use crate::value::{count, count_clues, is_nearly_all};

/// A record that fails.
#[derive(Clone, Copy)]
pub struct Failed {
    /// The first row of the record.
    pub row: u32,
    /// The flaw that gives the record its reason.
    pub flaw: Flaw,
}

/// What the kernels found in one column, row by row.
#[derive(Default)]
pub struct ColumnVerdicts {
    pub statuses: Statuses,
    /// `false` for an answer that is not known to fill in its puzzle, and `true` for all else.
    fits: Vec<bool>,
}

/// All that was found in one sheet.
#[derive(Default)]
pub struct Judgement {
    /// One for each column of the sheet.
    pub columns: Vec<ColumnVerdicts>,
    /// In the order of rows, and within a row of columns.
    pub flaws: Vec<Flaw>,
    /// In the order of rows.
    pub failed: Vec<Failed>,
    /// The well-formed puzzles, if duplicates are sought.
    pub prints: Prints,
    /// The row and the column of each of those.
    pub printed: Vec<(u32, u32)>,
}

impl Judgement {
    /// Forgets the last sheet, and judges this one. Only a search for solutions is slow enough to
    /// use more than one of the `threads`.
    pub fn judge(&mut self, sheet: &mut Sheet, options: &Options, threads: usize) -> Tally {
        let mut tally = self.find_flaws(sheet, options, threads);
        self.settle(sheet, options, &mut tally);
        tally
    }

    /// The first half of judging, which is all that a grade needs.
    pub fn find_flaws(&mut self, sheet: &mut Sheet, options: &Options, threads: usize) -> Tally {
        answers::leave_out_echoes(sheet);
        answers::leave_out_thinking(sheet);
        answers::expect_size_of_puzzle(sheet);
        let rows = &sheet.rows;
        let width = rows.columns.len();
        let boards = Kernels { sheet, backend: options.unstable.backend() };
        self.columns.resize_with(width, ColumnVerdicts::default);
        for column in 0..width {
            self.compare_with_puzzles(boards, column);
        }
        self.check_columns(boards);
        let clues = if options.stats { self.count_clues(sheet) } else { Vec::new() };

        self.flaws.clear();
        let fields = (0..width)
            .map(|column| flaws::find_flaws(sheet, &self.columns, column, &mut self.flaws))
            .collect();
        for column in rows.plan.asked_about().filter(|_| options.unique) {
            let statuses = &self.columns[column].statuses;
            unique::find_flaws(boards.of(column), column, statuses, threads, &mut self.flaws);
        }
        self.sort_flaws();
        Tally {
            fields,
            records: (rows.len - rows.continued.len()) as u64,
            asides: rows.asides,
            clues,
            has_unfit_tag: rows.tags[TagUse::Group].has_unfit,
            ..Tally::default()
        }
    }

    /// The first row of each record, and the flaw for which it fails.
    pub fn outcomes(&self, rows: &Rows) -> impl Iterator<Item = (usize, Option<Flaw>)> {
        let mut continued = rows.continued.iter().peekable();
        let mut failed = self.failed.iter().peekable();
        let starts =
            (0..rows.len).filter(move |&row| continued.next_if_eq(&&(row as u32)).is_none());
        starts.map(move |row| {
            (row, failed.next_if(|failed| failed.row as usize == row).map(|failed| failed.flaw))
        })
    }

    /// Finds the failed records from the flaws, and counts them. It is called again whenever flaws
    /// have been added.
    pub fn settle(&mut self, sheet: &Sheet, options: &Options, tally: &mut Tally) {
        self.find_failed(sheet, tally);
        if options.size.is_some() {
            tally.sizes = groups::by_size(sheet, self, tally.records);
        }
        if options.by.is_some() || options.key.is_some() {
            self.count_marks(sheet, options, tally);
        }
    }

    fn count_marks(&self, sheet: &Sheet, options: &Options, tally: &mut Tally) {
        let rows = &sheet.rows;
        for field in &mut tally.fields {
            field.cells = CellCounts::default();
        }
        let has_a_key = rows.plan.fields.iter().any(|field| field.is_key);
        for mark in self.marks(sheet, 0..if has_a_key { rows.len } else { 0 }) {
            tally.fields[mark.column].cells.add(mark.cells.unwrap_or_default());
        }
        if options.by_field().is_some() {
            tally.groups = groups::by_tag(sheet, self, |row| rows.tags[TagUse::Group].get(row));
        } else if options.by.is_some() {
            tally.groups = groups::by_tag(sheet, self, |_| Some(rows.plan.file.as_bytes()));
        }
    }

    /// Finds which values of a column fill in the puzzle in their own row.
    fn compare_with_puzzles(&mut self, boards: Kernels<'_>, column: usize) {
        let rows = &boards.sheet.rows;
        let puzzle_column = rows.plan.fields[column].puzzle();
        let fits = &mut self.columns[column].fits;
        fits.clear();
        fits.resize(rows.len, puzzle_column.is_none());
        let Some(puzzle_column) = puzzle_column else { return };

        // Rows that are left `false` are compared one by one later.
        let known = &rows.columns[column].known_to_fit;
        if is_nearly_all(count(known, |fits| fits), rows.len) {
            fits[..known.len()].copy_from_slice(known);
        } else {
            boards.of(column).compare(boards.of(puzzle_column), fits);
        }
        // Where there is no puzzle, the kernel compared with cells that mean nothing.
        let puzzles = &rows.columns[puzzle_column];
        for &row in puzzles.gaps.iter().chain(puzzles.damaged.iter().map(|(row, _)| row)) {
            fits[row as usize] = false;
        }
        for &row in rows.steps() {
            fits[row as usize] = true;
        }
    }

    /// Gives every value its status. Puzzles come after their answers, which vouch for most.
    fn check_columns(&mut self, boards: Kernels<'_>) {
        let rows = &boards.sheet.rows;
        let first_answers = first_answers(&rows.plan);
        for (column, answer) in first_answers.iter().enumerate() {
            if answer.is_none() {
                let statuses = &mut self.columns[column].statuses;
                statuses.start_from_verdicts(&rows.columns[column].known, rows.len);
                boards.check(column, statuses);
            }
        }
        for (column, answer) in first_answers.iter().enumerate() {
            if let Some(answer) = *answer {
                let mut statuses = std::mem::take(&mut self.columns[column].statuses);
                let answers = &self.columns[answer];
                statuses.start_from_answers(&answers.statuses, &answers.fits);
                boards.check(column, &mut statuses);
                self.columns[column].statuses = statuses;
            }
        }
    }

    /// Counts the puzzles that have each number of clues. That also shows which puzzles are full
    /// grids, among those that were called partial because their answers vouch for them.
    fn count_clues(&mut self, Sheet { text, rows }: &Sheet) -> Vec<u32> {
        let mut counts = vec![0; rows.plan.sizes.largest().cells() + 1];
        for column in rows.plan.puzzles() {
            for (row, status) in self.columns[column].statuses.iter_mut().enumerate() {
                if !status.is_board() {
                    continue;
                }
                let digits = rows.columns[column].digits(text, row);
                let clues = digits.with(count_clues);
                counts[clues] += 1;
                if clues == digits.len() && status.is_valid() {
                    *status = Status::Solved;
                }
            }
        }
        counts
    }

    fn sort_flaws(&mut self) {
        if !self.flaws.is_sorted_by_key(|flaw| (flaw.row, flaw.column)) {
            self.flaws.sort_by_key(|flaw| (flaw.row, flaw.column));
        }
    }

    fn find_failed(&mut self, sheet: &Sheet, tally: &mut Tally) {
        let rows = &sheet.rows;
        self.sort_flaws();
        let describe = |flaw: &&Flaw| {
            let is_answer = matches!(rows.plan.fields[flaw.column as usize].role, Role::Answer(_));
            (if is_answer { Side::Answer } else { Side::Puzzle }, flaw.reason)
        };
        let in_one_record = |a: &Flaw, b: &Flaw| rows.record_start(b.row) <= a.row;

        self.failed.clear();
        (tally.reasons, tally.flaws) = Default::default();
        for record in self.flaws.chunk_by(in_one_record) {
            if let Some(&flaw) = deciding_flaw(record, describe) {
                self.failed.push(Failed { row: rows.record_start(flaw.row), flaw });
                tally.reasons[flaw.reason] += 1;
            }
            for flaw in record {
                tally.flaws[flaw.reason] += 1;
            }
        }
    }
}

/// For each column, the first column that answers it.
fn first_answers(plan: &Plan) -> Vec<Option<usize>> {
    let mut answers = vec![None; plan.fields.len()];
    for (column, field) in plan.fields.iter().enumerate() {
        if let Some(puzzle) = field.puzzle() {
            answers[puzzle].get_or_insert(column);
        }
    }
    answers
}

/// A sheet, and the back end that checks it.
#[derive(Clone, Copy)]
struct Kernels<'a> {
    sheet: &'a Sheet,
    backend: Backend,
}

impl<'a> Kernels<'a> {
    fn of(self, column: usize) -> ColumnBoards<'a> {
        let Sheet { text, rows } = self.sheet;
        ColumnBoards { column: &rows.columns[column], text, backend: self.backend }
    }

    /// Settles the statuses of a column that have been started.
    fn check(self, column: usize, statuses: &mut Statuses) {
        let values = &self.sheet.rows.columns[column];
        if values.damaged.len() < statuses.len() {
            statuses.check_the_rest(|rows, verdicts| self.of(column).check(rows, verdicts));
        }
        // In these rows the kernel saw cells that mean nothing.
        for (row, damage) in &values.damaged {
            statuses[*row as usize] = Status::of_damage(damage);
        }
        for &row in &values.gaps {
            statuses[row as usize] = Status::Gap;
        }
    }
}
