//! One record, as a Rust program sees it.

use std::fmt;
use std::ops::Range;

use serde::Serialize;
use sudoku_check::Board;

use crate::place::{Label, Place};
use crate::plan::Role;
use crate::reason::Reason;
use crate::run::judge::{AnswerResult, Flaw};
use crate::run::{Problem, Results};
use crate::sheet::Sheet;
use crate::status::Status;
use crate::value::Digits;

/// The result of one record. It is serialised as a line of `--records` is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// Where the record starts.
    pub place: Place,
    /// Why the record fails, or `None` if it passes.
    pub reason: Option<Reason>,
    field: Option<Label>,
    /// Its number in its file, from 0.
    number: u64,
    /// It is empty unless there are several.
    answers: Vec<Answer>,
}

/// The result of one of the answers of a record.
#[derive(Clone, Debug, Serialize)]
struct Answer {
    field: Label,
    passed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Reason>,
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
        struct RecordLine<'a> {
            #[serde(flatten)]
            place: &'a Place,
            record: u64,
            passed: bool,
            #[serde(skip_serializing_if = "Option::is_none")]
            field: &'a Option<Label>,
            #[serde(skip_serializing_if = "Option::is_none")]
            reason: Option<Reason>,
            #[serde(skip_serializing_if = "<[Answer]>::is_empty")]
            answers: &'a [Answer],
        }
        let Self { place, reason, field, number, answers } = self;
        RecordLine {
            place,
            record: *number,
            passed: reason.is_none(),
            field,
            reason: *reason,
            answers,
        }
        .serialize(serializer)
    }
}

/// A record that [`inspect`](crate::inspect) lends. Nothing is worked out until it is asked for.
#[derive(Clone, Copy)]
pub struct RecordView<'a> {
    pub(in crate::run) results: &'a Results<'a>,
    /// The first row of the record.
    pub(in crate::run) row: usize,
    pub(in crate::run) number: u64,
    /// The flaw that gives the record its reason.
    pub(in crate::run) flaw: Option<Flaw>,
}

impl<'a> RecordView<'a> {
    /// Why the record fails, or `None` if it passes.
    pub fn reason(&self) -> Option<Reason> {
        self.flaw.map(|flaw| flaw.reason)
    }

    /// Its place and its result, as [`check`](crate::check) gives them.
    pub fn to_record(&self) -> Record {
        let rows = &self.results.sheet.rows;
        let field_of = |flaw: Flaw| rows.location(flaw.row as usize, flaw.column as usize).field;
        Record {
            place: self.place(),
            reason: self.reason(),
            field: self.flaw.map(field_of),
            number: self.number,
            answers: self.several_answers(),
        }
    }

    pub(crate) fn place(&self) -> Place {
        self.results.sheet.rows.place(self.row)
    }

    fn several_answers(&self) -> Vec<Answer> {
        let Results { sheet, judgement, .. } = *self.results;
        let (fields, rows) = (&sheet.rows.plan.fields, self.rows());
        let most = rows.len() * fields.iter().filter(|field| field.puzzle().is_some()).count();
        let marks = if most > 1 { judgement.marks(sheet, rows) } else { Vec::new() };
        let answer = |mark: &AnswerResult| Answer {
            field: fields[mark.column].label.clone(),
            passed: mark.is_right,
            reason: mark.reason,
        };
        marks.iter().filter(|_| marks.len() > 1).map(answer).collect()
    }

    /// The values that were checked: its puzzle, its answers and any other boards.
    pub fn values(&self) -> impl Iterator<Item = Value<'a>> + use<'a> {
        let Results { sheet, judgement, .. } = *self.results;
        let values_in = move |row: usize| {
            let columns = judgement.columns.iter().enumerate();
            columns.map(move |(column, own)| Value {
                sheet,
                row,
                column,
                status: own.statuses[row],
            })
        };
        self.rows().flat_map(values_in).filter(|value| value.status != Status::Gap)
    }

    /// All that is wrong with the record. A record that passes has no problem.
    pub fn problems(&self) -> impl Iterator<Item = Problem> + use<'a> {
        let results = self.results;
        let flaws = &results.judgement.flaws;
        let first_from = |row: usize| flaws.partition_point(|flaw| (flaw.row as usize) < row);
        let Range { start, end } = self.rows();
        flaws[first_from(start)..first_from(end)].iter().flat_map(|flaw| results.problems_of(flaw))
    }

    fn rows(&self) -> Range<usize> {
        self.results.sheet.rows.record(self.row)
    }
}

impl fmt::Debug for RecordView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_record().fmt(f)
    }
}

/// A value of a record that should be a board.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    sheet: &'a Sheet,
    row: usize,
    column: usize,
    status: Status,
}

impl Value<'_> {
    /// The board, valid or not, or `None` if the value is missing, malformed or not 9x9.
    pub fn board(&self) -> Option<Board> {
        Board::from_digits(self.digits()?[..].try_into().ok()?).ok()
    }

    /// The cells of a board of any size.
    #[doc(hidden)]
    pub fn digits(&self) -> Option<Digits> {
        let Sheet { text, rows } = self.sheet;
        self.status.is_board().then(|| rows.columns[self.column].digits(text, self.row))
    }

    /// Its field, as [`Options::columns`](crate::Options::columns) takes it.
    pub fn field(&self) -> String {
        self.sheet.rows.location(self.row, self.column).field.as_flag()
    }

    pub(crate) fn place(&self) -> Place {
        self.sheet.rows.location(self.row, self.column).place
    }

    /// Whether its field holds answers, and not puzzles.
    pub fn is_answer(&self) -> bool {
        matches!(self.sheet.rows.plan.fields[self.column].role, Role::Answer(_))
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Value").field("field", &self.field()).field("board", &self.board()).finish()
    }
}
