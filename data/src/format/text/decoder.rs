//! What a format of text must provide.

use std::ops::Range;
use std::sync::Arc;

use crate::failure::{ErrorKind, Failure, Result};
use crate::limits;
use crate::plan::{Plan, TagUse};
use crate::sheet::{Column, Rows};
use crate::word::line_length;

/// Some text that starts at a record.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub text: &'a [u8],
    /// Whether the input ends where `text` does.
    pub is_all: bool,
}

/// What came of trying to read a record. Only `Took` changes the rows.
pub enum Step {
    /// It ends at `end`, and adds so many lines and items.
    Took { end: usize, lines: u64, items: u64 },
    /// More text must be seen.
    Incomplete,
    /// It has a board where the plan expects none.
    Surprise,
    /// It is more than can be held at once.
    TooLarge,
    /// The list of records closes here.
    End,
}

/// The careful reader of a format: a pure function of the text and the plan.
pub trait Decoder: Send + Sync + Sized + 'static {
    type Scratch: Default + Send;
    /// A kind of span whose bytes, and length, may differ from record to record.
    type Free: Copy + Send;

    /// How many later records can change how one is read.
    const LOOKAHEAD: usize = 0;

    fn plan(&self) -> &Arc<Plan>;

    /// The most bytes in a record.
    fn limit(&self) -> usize {
        limits::RECORD
    }

    /// Reads the record, or other line, at `at`. An error is for one that is over a limit.
    fn record(
        &self,
        block: Block<'_>,
        at: usize,
        rows: &mut Rows,
        scratch: &mut Self::Scratch,
    ) -> Result<Step>;

    /// Forgets what it knows of a block's text.
    fn begin_block(_: &mut Self::Scratch) {}

    /// A guess at where a record starts, in text that starts anywhere.
    fn seam(&self, text: &[u8], _: &mut Self::Scratch) -> Option<usize> {
        after_line(text)
    }

    /// Whether nothing in the text shows where the last record ended, so that a seam can be
    /// guessed only from the length of records.
    fn is_seamless(_: &Self::Scratch) -> bool {
        false
    }

    /// A decoder that is not surprised by the first record of `block`, which is at `line`.
    fn amended(&self, _: Block<'_>, _line: u64) -> Result<Self> {
        Err(Failure::new(ErrorKind::Doubt, "it has a board in a field that cannot be checked"))
    }

    /// The parts of the one row that was just read from `record`. Any text that differs from it
    /// only in those parts must be one that [`record`](Self::record) reads in the same way.
    fn shape(
        &self,
        _text: &[u8],
        _record: Range<usize>,
        _: &Self::Scratch,
    ) -> Option<Shape<Self::Free>> {
        None
    }

    /// Whether a record that fits a stencil really ends at `end`. Only the last of a batch is
    /// asked, since each other one is followed by a record of the same shape.
    fn ends_at(&self, _text: &[u8], _end: usize) -> bool {
        true
    }

    /// Where a span of this kind ends, if one starts at `at` and can hold no board unnoticed.
    fn free(&self, _: Self::Free, _text: &[u8], _at: usize) -> Option<usize> {
        None
    }

    /// Whether a span of this kind may be any few digits and dots, and ends where they do.
    fn takes_any_number(_: Self::Free) -> bool {
        false
    }

    /// Adds the value in a span to its column, unless it is better left to another stencil.
    fn value(&self, _: Self::Free, _text: &[u8], _span: Range<usize>, _: &mut Column) -> bool {
        false
    }
}

/// In the order of the text, with one `Cells` or `Value` for each column.
pub type Shape<F> = Vec<Part<F>>;

pub enum Part<F> {
    /// A span whose bytes may be any, and are not read.
    Free(F, Range<usize>),
    /// A span that is free, and is read carefully for this column.
    Value(F, Range<usize>, usize),
    /// A span that is free, and is as it stands the tag of its row.
    Tag(F, Range<usize>, TagUse),
    /// A board, whose cells are among these bytes. Where they are numbers, `.` is none.
    Cells { span: Range<usize>, column: usize, are_numbers: bool },
}

/// Where the second line starts, if the end of the first is certain.
pub fn after_line(text: &[u8]) -> Option<usize> {
    line_length(text, false)
}
