//! A table as its sample shows it: it can be surveyed further, refused, or opened.

use std::sync::Arc;

use super::heading::Heading;
use super::record::Table;
use super::split::Delimiter;
use crate::failure::{Failure, Result};
use crate::format::reader::Reader;
use crate::format::text::TextReader;
use crate::plan::{Frame, Syntax, expect_named_fields, no_boards};
use crate::source::Input;

pub struct TableLayout {
    pub(super) table: Table,
    pub(super) heading: Heading,
}

impl TableLayout {
    /// Its delimiter, if that has shown boards, so that a longer sample need try no other.
    pub fn settled_delimiter(&self) -> Option<Delimiter> {
        let Table { candidates, delimiter, dialect, .. } = &self.table;
        let shows_boards = candidates.iter().any(|candidate| candidate.evidence.shows_a_board());
        (dialect.width > 1 && shows_boards).then_some(*delimiter)
    }

    pub fn has_whole_boards(&self) -> bool {
        self.table.candidates.iter().any(|candidate| candidate.evidence.boards > 0)
    }

    pub fn is_in_doubt(&self) -> bool {
        self.table.plan.is_in_doubt(&self.table.candidates, &self.table.options)
    }

    /// Why it is not a table of boards, if it is none.
    pub fn flaw(&self) -> Option<Failure> {
        let Table { plan, candidates, options, .. } = &self.table;
        match expect_named_fields(candidates, options) {
            Err(failure) => Some(failure),
            Ok(()) => plan.fields.is_empty().then(|| no_boards(candidates, options)),
        }
    }

    pub fn open(self, mut input: Input) -> Result<Box<dyn Reader>> {
        let Self { mut table, heading } = self;
        input.peek(heading.extent.bytes)?;
        let text = input.consume(heading.extent.bytes);
        // A count would be wrong above only some of the records, so a copy goes without it.
        let copied = if heading.declared.is_none() { text.to_vec() } else { Vec::new() };
        let syntax = match table.delimiter {
            _ if table.dialect.width == 1 => Syntax::Lines,
            Delimiter::Byte(delimiter) => Syntax::Table(delimiter),
            Delimiter::Spaces | Delimiter::Any => Syntax::Free,
        };
        let plan = Arc::make_mut(&mut table.plan);
        plan.frame = Frame::text(copied, syntax, &input);
        plan.titles = heading.titles();
        table.is_sheet = input.is_sheet;

        let tuning = table.options.unstable.clone();
        let mut reader = TextReader::new(input, table, &tuning);
        reader.cursor.lines = heading.extent.lines;
        reader.declared = heading.declared;
        Ok(Box::new(reader))
    }
}
