//! A judged sheet, as an observer sees it.

mod record;

use sudoku_check::Board;

use super::duplicates::Originals;
use super::judge::{Flaw, Judgement};
use super::problem::{Fault, Problem};
use crate::reason::Reason;
use crate::sheet::Sheet;
use crate::small_search::SmallSearch;
use crate::status::Status;
use crate::value::{Digits, Spot};
pub use record::{Record, RecordView, Value};

/// The records of one sheet, and what was found in them.
pub struct Results<'a> {
    pub(crate) sheet: &'a Sheet,
    pub(crate) judgement: &'a Judgement,
    pub(crate) originals: &'a Originals,
    /// The number of its first record in their file.
    pub(crate) first_record: u64,
}

/// A value for which its record fails. Its problems are not worked out until they are asked for.
pub struct FailedValue<'a> {
    results: &'a Results<'a>,
    flaw: &'a Flaw,
}

impl FailedValue<'_> {
    pub fn reason(&self) -> Reason {
        self.flaw.reason
    }

    pub fn problems(&self) -> impl Iterator<Item = Problem> {
        self.results.problems_of(self.flaw)
    }
}

impl Results<'_> {
    /// The first row of each record, and the flaw for which it fails.
    pub(crate) fn outcomes(&self) -> impl Iterator<Item = (usize, Option<Flaw>)> {
        self.judgement.outcomes(&self.sheet.rows)
    }

    /// Whether each record passes.
    pub fn passed(&self) -> impl Iterator<Item = bool> {
        self.outcomes().map(|(_, flaw)| flaw.is_none())
    }

    /// The result of each record, in order.
    pub fn records(&self) -> impl Iterator<Item = Record> {
        self.views().map(|view| view.to_record())
    }

    /// Each record, in order.
    pub(crate) fn views(&self) -> impl Iterator<Item = RecordView<'_>> {
        let records = self.outcomes().zip(self.first_record..);
        records.map(|((row, flaw), number)| RecordView { results: self, row, number, flaw })
    }

    /// No more boards than this are visited by [`for_each_board`](Self::for_each_board).
    pub fn most_boards(&self) -> usize {
        self.sheet.rows.len * self.sheet.rows.columns.len()
    }

    /// Calls `visit` with whether each board is valid, in order.
    #[inline]
    pub fn for_each_board(&self, mut visit: impl FnMut(bool)) {
        for row in 0..self.sheet.rows.len {
            for column in &self.judgement.columns {
                let status = column.statuses[row];
                if status != Status::Gap {
                    visit(status.is_valid());
                }
            }
        }
    }

    /// All that is wrong, in the order of rows and fields.
    pub fn problems(&self) -> impl Iterator<Item = Problem> {
        self.judgement.flaws.iter().flat_map(|flaw| self.problems_of(flaw))
    }

    /// The same, value by value.
    pub fn failed_values(&self) -> impl ExactSizeIterator<Item = FailedValue<'_>> {
        self.judgement.flaws.iter().map(|flaw| FailedValue { results: self, flaw })
    }

    /// An answer that both repeats a digit and does not solve its puzzle has two problems.
    pub(super) fn problems_of(&self, flaw: &Flaw) -> impl Iterator<Item = Problem> {
        let (row, column) = (flaw.row as usize, flaw.column as usize);
        let faults = self.own_fault(flaw).into_iter().chain(self.mismatch(flaw));
        faults.map(move |fault| Problem { location: self.sheet.rows.location(row, column), fault })
    }

    /// What is wrong with a value, whatever its puzzle is.
    fn own_fault(&self, flaw: &Flaw) -> Option<Fault> {
        let Sheet { text, rows } = self.sheet;
        let values = &rows.columns[flaw.column as usize];
        let row = flaw.row as usize;
        match flaw.reason {
            Reason::Missing | Reason::Malformed => values.damage(row).map(Fault::Malformed),
            Reason::Conflict => Fault::invalid(values.digits(text, row), values.shape(row)),
            Reason::Incomplete | Reason::ClueChanged => None,
            Reason::NoSolution => Some(Fault::NoSolution),
            Reason::SeveralSolutions => {
                let cell = match values.digits(text, row) {
                    Digits::Classic(puzzle) => {
                        Board::from_digits(&puzzle).ok()?.differing_cell()?.index()
                    }
                    puzzle => SmallSearch::new(values.shape(row)).count(&puzzle).1?,
                };
                Some(Fault::SeveralSolutions { cell: Spot::new(cell, values.shape(row)) })
            }
            Reason::Duplicate => Some(Fault::Duplicate {
                first: self.originals.of(flaw)?,
                is_symmetric: self.originals.are_symmetric,
            }),
        }
    }

    /// How an answer fails to fill in its puzzle, if it does.
    fn mismatch(&self, flaw: &Flaw) -> Option<Fault> {
        let Sheet { text, rows } = self.sheet;
        let column = flaw.column as usize;
        let puzzle_row = flaw.unsolved_puzzle? as usize;
        let puzzle = rows.columns[rows.plan.fields[column].puzzle()?].digits(text, puzzle_row);
        let (answers, row) = (&rows.columns[column], flaw.row as usize);
        Fault::mismatched(&answers.digits(text, row), &puzzle, answers.shape(row))
    }
}
