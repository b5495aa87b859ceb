//! What all formats of text share: blocks, threads and stencils around one careful decoder.

mod cursor;
mod decoder;
mod fill;
pub mod remarks;
mod scout;
mod stencil;

pub use cursor::{Cursor, FillOutcome, TextReader};
pub use decoder::{Block, Decoder, Part, Shape, Step, after_line};

use crate::source::without_bom;
use crate::value::{BoardShape, has_run_of_a_row};

/// Whether a line is a comment, or a Markdown fence. A board between backticks is no fence.
#[inline]
pub fn is_comment(line: &[u8]) -> bool {
    match without_bom(line).trim_ascii_start() {
        line @ [b'#', ..] => !is_spreadsheet_error(line),
        [b'`', b'`', b'`', rest @ ..] => !has_run_of_a_row(rest, BoardShape::CLASSIC),
        line => line.starts_with(b"//"),
    }
}

/// Whether it starts with the likes of `#N/A` or `#DIV/0!`, which stand for a lost value.
pub fn is_spreadsheet_error(text: &[u8]) -> bool {
    const SHORTEST_NAME: usize = "REF".len();
    let Some(rest) = text.strip_prefix(b"#") else { return false };
    let name = rest.iter().take_while(|byte| matches!(byte, b'A'..=b'Z' | b'/' | b'0')).count();
    rest.starts_with(b"N/A") || name >= SHORTEST_NAME && matches!(rest.get(name), Some(b'!' | b'?'))
}
