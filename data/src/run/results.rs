//! A judged sheet, as an observer sees it.

use serde::Serialize;
use sudoku_check::{Board, Verdict};

use super::duplicates::Originals;
use super::judge::{Flaw, Judgement};
use super::problem::{Fault, Problem};
use crate::place::{Label, Place};
use crate::plan::Role;
use crate::sheet::Sheet;
use crate::summary::Reason;

/// The result of one record. It is serialised as a line of `--records` is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// Where it starts.
    pub place: Place,
    /// Why it fails, or `None` if it passes.
    pub reason: Option<Reason>,
    field: Option<Label>,
}

impl Record {
    /// The field for which it fails, as [`Options::columns`](crate::Options::columns) takes it.
    pub fn field(&self) -> Option<String> {
        self.field.as_ref().map(Label::as_flag)
    }
}

impl Serialize for Record {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(tag = "type", rename = "record")]
        struct Line<'a> {
            #[serde(flatten)]
            place: &'a Place,
            passed: bool,
            #[serde(skip_serializing_if = "Option::is_none")]
            field: &'a Option<Label>,
            #[serde(skip_serializing_if = "Option::is_none")]
            reason: Option<Reason>,
        }
        let Self { place, reason, field } = self;
        Line { place, passed: reason.is_none(), field, reason: *reason }.serialize(serializer)
    }
}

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

    pub fn records(&self) -> impl Iterator<Item = Record> {
        let rows = &self.sheet.rows;
        self.outcomes().map(|(row, flaw)| Record {
            place: rows.place(row),
            reason: flaw.map(|flaw| flaw.reason),
            field: flaw.map(|flaw| rows.location(flaw.row as usize, flaw.column as usize).field),
        })
    }

    pub fn most_boards(&self) -> usize {
        self.sheet.rows.len * self.sheet.rows.columns.len()
    }

    /// Calls `visit` with whether each board is valid, in order.
    #[inline]
    pub fn for_each_board(&self, mut visit: impl FnMut(bool)) {
        let (rows, verdicts) = (&self.sheet.rows, &self.judgement.verdicts);
        let has_gaps = rows.columns.iter().any(|column| !column.gaps.is_empty());
        for row in 0..rows.len {
            let columns = verdicts
                .iter()
                .zip(&rows.columns)
                .filter(|(_, column)| !has_gaps || !column.is_gap(row));
            columns.for_each(|(verdicts, _)| visit(verdicts[row].is_valid()));
        }
    }

    pub fn problems(&self) -> impl Iterator<Item = Problem> {
        self.judgement.flaws.iter().flat_map(|flaw| {
            let (Sheet { text, rows }, row, index) =
                (self.sheet, flaw.row as usize, flaw.column as usize);
            let column = &rows.columns[index];
            let first = match flaw.reason {
                Reason::Duplicate => self.originals.of(row, index).map(|first| Fault::Duplicate {
                    first,
                    is_symmetric: self.originals.are_symmetric,
                }),
                _ if self.judgement.verdicts[index][row] == Verdict::Conflict => {
                    Board::from_digits(&column.digits(text, row)).ok().and_then(Fault::invalid)
                }
                _ => column.damage(row).map(Fault::Malformed),
            };
            let mismatch = match (flaw.mismatch, rows.plan.fields[index].role) {
                (Some(above), Role::Answer(Some(puzzles))) => Fault::mismatched(
                    &column.digits(text, row),
                    &rows.columns[puzzles].digits(text, above as usize),
                ),
                _ => None,
            };
            first
                .into_iter()
                .chain(mismatch)
                .map(move |fault| Problem { location: rows.location(row, index), fault })
        })
    }
}
