//! What is needed to write the records of an input again.

use crate::source::{Input, Member, Utf16};

#[derive(Clone)]
pub enum Frame {
    Text(TextFrame),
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
    /// Whether the records are the items of a JSON list.
    pub is_list: bool,
}

impl Frame {
    /// For lines of `input` that come after `header`.
    pub fn text(header: Vec<u8>, input: &Input) -> Self {
        if input.is_sheet {
            Self::Fixed
        } else {
            Self::Text(TextFrame { header, utf16: input.utf16, is_list: false })
        }
    }
}
