//! Layouts: finding the boards in an input, and their places.
//!
//! Each family of formats has a reader that fills [`Sheet`]s and hands them to a [`Sink`]. They
//! share [`board`], which says what a value is, and [`roles`], which says what a field is for.

mod board;
mod detect;
mod embedded;
mod grid;
mod json;
pub mod npy;
#[cfg(feature = "parquet")]
mod parquet;
mod roles;
mod sheet;
mod sink;
pub mod table;

pub use board::Damage;
pub use detect::read;
pub use sheet::{Entry, Field, Label, Notes, Place, Sheet};
pub use sink::{Members, Opening, Sink};

pub const BOM: &[u8] = "\u{FEFF}".as_bytes();

/// A layout of text.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// One board a line, or several in the fields of a record
    #[value(alias = "csv")]
    Lines,
    /// Nine rows a board
    Grid,
    /// JSON or JSON Lines
    #[value(alias = "jsonl")]
    Json,
    /// Boards of 81 characters anywhere in other text
    Embedded,
}

/// What the user has said about the layout.
#[derive(Clone)]
pub struct Options {
    pub format: Option<Format>,
    /// Names or numbers of the board fields. With none, they are found by content.
    pub columns: Vec<String>,
    pub pairs: bool,
    pub offset: i8,
    /// Whether sheets carry the bytes of their records.
    pub keep_text: bool,
    /// How many bytes of a table are read at a time.
    pub block_size: usize,
}

/// Whether a line is a comment, or a Markdown fence. A spreadsheet's `#N/A` or `#DIV/0!` is
/// neither: it stands for a lost value.
fn is_comment(line: &[u8]) -> bool {
    match without_bom(line).trim_ascii_start() {
        [b'#', rest @ ..] => {
            let name =
                rest.iter().take_while(|byte| matches!(byte, b'A'..=b'Z' | b'/' | b'0')).count();
            let is_error = name >= 3 && matches!(rest.get(name), Some(b'!' | b'?'));
            !is_error && !rest.starts_with(b"N/A")
        }
        line => line.starts_with(b"//") || line.starts_with(b"```"),
    }
}

/// Files that were joined have a BOM at the start of a later line too.
fn without_bom(line: &[u8]) -> &[u8] {
    line.strip_prefix(BOM).unwrap_or(line)
}
