//! What is needed to write the records of an input again.

use crate::source::{Input, Member, Utf16};

#[derive(Clone)]
pub enum Frame {
    Text(TextFrame),
    /// A JSON object is read a second time, and loses items of its lists.
    Document(Member, Option<Utf16>),
    /// Arrays are read a second time, for the rows that are kept. So are Parquet and Arrow.
    Arrays(Vec<Member>),
    #[cfg(feature = "parquet")]
    Parquet(Member),
    #[cfg(feature = "parquet")]
    Arrow(Member),
    /// The records cannot be written again.
    Fixed,
}

#[derive(Clone)]
pub struct TextFrame {
    /// The BOM, titles and header, or the bracket that opens a list.
    pub header: Vec<u8>,
    pub utf16: Option<Utf16>,
    pub syntax: Syntax,
}

/// What other programs must take a text for.
#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    /// A table with this delimiter.
    Table(u8),
    /// A board on each line, which is a table of one column too.
    Lines,
    /// Grids, or fields with spaces between them.
    Free,
    JsonLines,
    JsonList,
}

impl TextFrame {
    pub fn is_list(&self) -> bool {
        self.syntax == Syntax::JsonList
    }
}

impl Frame {
    /// For lines of `input` that come after `header`.
    pub fn text(header: Vec<u8>, syntax: Syntax, input: &Input) -> Self {
        if input.is_sheet {
            Self::Fixed
        } else {
            Self::Text(TextFrame { header, utf16: input.utf16, syntax })
        }
    }
}
