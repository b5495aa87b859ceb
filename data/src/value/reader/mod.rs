//! The one reader of boards in text, for a file, a field, a prompt and a reply.
//!
//! It works in three steps, each of which gives a type that can be printed:
//!
//! 1. [`Tokens`] cuts text into cells, words, separators, brackets and the ends of rows.
//! 2. [`read_rows`] makes [`Piece`]s of the tokens: rows, and the lines between them.
//! 3. [`Gatherer`] puts the rows together as boards, each a [`Found`].
//!
//! Its callers differ only in which boards they take.

mod boards;
mod line;
mod piece;
mod plain;
mod rows;
mod run;
#[cfg(test)]
mod tests;
mod token;

pub use boards::{BoardForm, FoundBoard, Gatherer, rows_of};
pub use piece::{Company, Fit, Piece, PieceKind, Row, fewest_among_words, is_a_fragment};
pub use plain::sentence;
pub use rows::{read_lines, read_rows};
pub use token::{RowEnd, Separator, Token, Tokens, is_numeral, is_plain_word};

use super::cells::{Cell, Cells};
use super::{BoardShape, Notation};

/// All that the reader is told.
#[derive(Clone, Copy, Debug)]
pub struct Brief {
    pub shape: BoardShape,
    pub notation: Notation,
    pub medium: Medium,
}

/// What kind of text the boards are in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Medium {
    /// A file or a field, where anything odd among the cells is damage.
    Data,
    /// Sentences, which end with full stops, and which part one draft from the next.
    Prose,
}

impl Brief {
    /// For a notation with one size.
    pub fn new(notation: Notation, medium: Medium) -> Self {
        Self { shape: notation.shape(), notation, medium }
    }

    fn no_cells(self) -> Cells {
        Cells::new(self.notation)
    }
}

/// The cells of a text that is one row of digits and blanks. It allocates nothing.
pub fn plain_row(text: &[u8], brief: Brief) -> Option<Cells> {
    plain::row(text, brief).filter(|row| row.length == text.len()).map(|row| row.cells)
}

/// Enough for a ruled grid.
pub fn room_for_pieces(brief: Brief) -> Vec<Piece> {
    Vec::with_capacity(3 * brief.shape.side())
}

/// The pieces of a text that stands by itself, so that its own rows show what its blank is.
pub fn pieces_of(text: &[u8], brief: Brief) -> Vec<Piece> {
    let mut pieces = room_for_pieces(brief);
    read_rows(text, brief, &mut pieces);
    if pieces.iter().any(Piece::is_in_doubt) {
        let used = symbols_beside_digits(&pieces, brief.shape);
        // With no digit anywhere, it may be an empty board, unless it is drawn as rules are.
        let is_blank =
            |symbol: Cell| used.contains(&symbol) || used.is_empty() && symbol.mark() != Some(b'-');
        for piece in &mut pieces {
            piece.settle(brief.shape, is_blank);
        }
    }
    pieces
}

/// Every kind of cell in the rows that have a digit, leaving out their labels.
fn symbols_beside_digits(pieces: &[Piece], shape: BoardShape) -> Vec<Cell> {
    let rows = pieces.iter().filter_map(Piece::row);
    let mut symbols = Vec::new();
    for row in rows.filter(|row| matches!(row.fit, Fit::Row | Fit::Board) && row.cells.has_digit())
    {
        for &cell in row.without_label(shape) {
            if !symbols.contains(&cell) {
                symbols.push(cell);
            }
        }
    }
    symbols
}
