//! All the boards in some prose.

mod skimmed;
#[cfg(test)]
mod tests;

use std::ops::Range;

use skimmed::{after_a_title, skim_prose};

use crate::value::reader::{
    self, BoardForm, Brief, Gatherer, Medium, Piece, Row, RowEnd, Separator, Token, Tokens,
    is_numeral, rows_of,
};
use crate::value::{BoardShape, Cell, Digits, Notation, Reading, glance};

/// The end of a reply, in which most have all of their last grid. If not, it costs only time.
const LAST_BYTES: usize = 640;

/// A board among words, whole or damaged.
pub struct QuotedBoard {
    pub reading: Reading,
    /// Where it is in the text.
    pub span: Range<usize>,
    /// Whether it has too few cells for a board and no blank, as a sample of the format has:
    /// `((1,2,3,4,5,6,7,8,9),(4,5,6,7,8,9,1,2,3),...)`.
    pub is_sample: bool,
}

#[derive(Default)]
pub struct ProseSearch {
    pub boards: Vec<QuotedBoard>,
    /// How many times one row, or a few short ones, stood apart from any board.
    pub fragments: usize,
    /// Those of the lines that were not skimmed.
    pub pieces: Vec<Piece>,
    /// Where the last board ends that was skimmed.
    pub end_of_skimmed: Option<usize>,
}

impl ProseSearch {
    #[inline]
    pub fn new(text: &[u8], notation: Notation) -> Self {
        skim_prose(text, 0, notation).unwrap_or_else(|| Self::with_care(text, notation))
    }

    /// Searches only the end of a long text, and gives that if its last board is a full grid.
    pub fn ending_in_a_full_grid(text: &[u8], notation: Notation) -> Option<Self> {
        let start = after_a_title(text, text.len().checked_sub(LAST_BYTES)?, notation)?;
        let search = skim_prose(text, start, notation)?;
        let last = search.boards.last()?;
        // Labelled rows may check a grid that came before.
        let is_bare = search.end_of_skimmed == Some(last.span.end)
            && search.pieces.is_empty()
            && !text[last.span.clone()].contains(&b'R');
        (is_bare && !last.digits()?.contains(&0)).then_some(search)
    }

    pub fn with_care(text: &[u8], notation: Notation) -> Self {
        Self::among(reader::pieces_of(text, Brief::new(notation, Medium::Prose)), notation)
    }

    pub fn among(pieces: Vec<Piece>, notation: Notation) -> Self {
        let mut search = Self { pieces, ..Self::default() };
        search.gather(0, Brief::new(notation, Medium::Prose));
        search
    }

    /// Adds the boards of the pieces from `first` on.
    fn gather(&mut self, first: usize, brief: Brief) {
        let pieces = &self.pieces[first..];
        for found in Gatherer::new(pieces, brief) {
            let has_a_cell = || found.grid.cells.has_digit() || found.grid.reading().is_board();
            if found.form == BoardForm::Fragment || !has_a_cell() {
                self.fragments += 1;
                continue;
            }
            let (span, reading) = (found.span(pieces), among_words(found.grid.reading()));
            let is_sample = !reading.is_board()
                && found.grid.cells.len() < brief.shape.cells()
                && rows_of(&pieces[found.pieces]).all(has_no_blank);
            self.boards.push(QuotedBoard { reading, span, is_sample });
        }
    }

    pub fn whole_boards(&self) -> u64 {
        self.boards.iter().filter(|seen| seen.reading.is_board()).count() as u64
    }
}

impl QuotedBoard {
    pub fn digits(&self) -> Option<&Digits> {
        self.reading.digits()
    }
}

/// Dots at the end of a row stand for more cells.
fn has_no_blank(row: &Row) -> bool {
    let cells = row.cells.iter().rev().skip_while(|&&cell| cell == Cell::DOT);
    cells.into_iter().all(|cell| cell.is_digit() || cell.is_stray())
}

/// Among words, rows were surely meant as a board. And a mark is a blank if the board uses it more
/// than once, whatever other values use.
fn among_words(reading: Reading) -> Reading {
    match reading {
        Reading::Board(digits, Some(_)) if glance::count(&digits, |digit| digit == 0) > 1 => {
            Reading::Board(digits, None)
        }
        Reading::Other(damage) => Reading::Damaged(damage),
        reading => reading,
    }
}

/// Whether the text has three rows' worth of digits, of any script, parted only by punctuation or
/// markup. They may be a board in a form that the reader does not know.
pub fn has_many_digits(text: &[u8], shape: BoardShape) -> bool {
    let many = shape.most_in_a_row();
    if glance::count(text, |byte| byte.is_ascii_digit() | !byte.is_ascii()) < many {
        return false;
    }
    let (mut digits, mut is_other_unit) = (0, false);
    for token in Tokens::new(text, shape) {
        match token {
            Token::Cells(cells) => {
                digits +=
                    String::from_utf8_lossy(cells).chars().filter(|&own| is_numeral(own)).count();
            }
            Token::Word(_) => digits = 0,
            // The digits of a column or a box are not added to those of any other line.
            Token::Separator(Separator::OtherLabel) => (digits, is_other_unit) = (0, true),
            Token::RowEnd(RowEnd::Line) if is_other_unit => (digits, is_other_unit) = (0, false),
            _ => {}
        }
        if digits >= many {
            return true;
        }
    }
    false
}
