//! Where boards go once they are found.

use super::Sheet;
use super::table::Table;
use crate::failure::{Failure, Result};
use crate::input::{Input, Utf16};

/// What comes before the records of an input.
pub struct Opening<'a> {
    /// The BOM, titles and header.
    pub header: &'a [u8],
    pub utf16: Option<Utf16>,
}

pub trait Sink {
    /// Starts an input whose records can be written out again, or with `None` one whose cannot.
    fn open(&mut self, opening: Option<Opening<'_>>) -> Result<()>;

    /// Takes the next boards of the input, and leaves `sheet` empty.
    fn take(&mut self, sheet: &mut Sheet) -> Result<()>;

    /// Takes the records of a table, which can be read in any order, and gives their number.
    fn take_table(&mut self, table: &Table, input: &mut Input<'_>) -> Result<u64> {
        table.read_in_order(input, &mut |sheet| self.take(sheet))
    }

    /// Notes a member of a directory or an archive that gave no boards, or not all.
    fn skip(&mut self, name: &str, failure: Failure) -> Result<()>;
}

/// The members of a directory or an archive, of which at least one must have boards.
#[derive(Default)]
pub struct Members {
    any_read: bool,
}

impl Members {
    pub fn note(&mut self, name: &str, outcome: Result<()>, sink: &mut dyn Sink) -> Result<()> {
        self.any_read |= !matches!(outcome, Err(Failure::NoBoards(_)));
        outcome.or_else(|failure| sink.skip(name, failure))
    }

    pub fn finish(self) -> Result<()> {
        if self.any_read { Ok(()) } else { Err(Failure::no_boards()) }
    }
}
