//! A judged sheet, as an observer sees it.

use sudoku_check::Board;

use super::duplicates::Originals;
use super::judge::{Flaw, Judgement};
use super::problem::{Fault, Problem};
use super::record::{Record, RecordView};
use crate::reason::Reason;
use crate::sheet::Sheet;
use crate::status::Status;

/// The records of one sheet, and what was found in them.
pub struct Results<'a> {
    pub(crate) sheet: &'a Sheet,
    pub(crate) judgement: &'a Judgement,
    pub(crate) originals: &'a Originals,
}

impl Results<'_> {
    /// The first row of each record, and the flaw for which it fails.
    pub(crate) fn outcomes(&self) -> impl Iterator<Item = (usize, Option<Flaw>)> {
        let mut continued = self.sheet.rows.continued.iter().peekable();
        let mut failed = self.judgement.failed.iter().peekable();
        let starts = (0..self.sheet.rows.len)
            .filter(move |&row| continued.next_if_eq(&&(row as u32)).is_none());
        starts.map(move |row| {
            (row, failed.next_if(|failed| failed.row as usize == row).map(|failed| failed.flaw))
        })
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
        self.outcomes().map(|(row, flaw)| RecordView { results: self, row, flaw })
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
            Reason::Conflict => Fault::invalid(Board::from_digits(&values.digits(text, row)).ok()?),
            Reason::Incomplete | Reason::ClueChanged => None,
            Reason::NoSolution => Some(Fault::NoSolution),
            Reason::SeveralSolutions => {
                let puzzle = Board::from_digits(&values.digits(text, row)).ok()?;
                puzzle.differing_cell().map(|cell| Fault::SeveralSolutions { cell })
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
        Fault::mismatched(&rows.columns[column].digits(text, flaw.row as usize), &puzzle)
    }
}
