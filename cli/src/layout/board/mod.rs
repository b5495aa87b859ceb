//! What a value is: a board, a damaged board, or something else.

mod blank;
mod cells;
mod damage;
mod list;
mod text;

pub use blank::{Blank, BlankVotes};
pub use cells::{Cells, OTHER_SIDES};
pub use damage::Damage;
pub use list::Item;
pub use text::{Line, read_text};

/// `1..=9`, with `0` for a blank.
pub type Digits = [u8; 81];

/// A symbol such as `x`, which is a blank only in a file that uses it so.
#[derive(Clone, Copy)]
pub struct Mark {
    symbol: u8,
    first_cell: u8,
}

#[derive(Clone)]
pub enum Reading {
    Board(Digits, Option<Mark>),
    /// Surely meant as a board.
    Damaged(Damage),
    /// A fault only in a field that holds boards.
    Other(Damage),
}

impl Reading {
    pub fn is_board(&self) -> bool {
        matches!(self, Self::Board(..))
    }

    pub fn is_other(&self) -> bool {
        matches!(self, Self::Other(_))
    }

    /// Takes it for a board of a file with that blank.
    pub fn resolve(self, blank: Blank) -> Result<Digits, Damage> {
        match self {
            Self::Board(_, Some(Mark { symbol, first_cell })) if !blank.is(symbol) => {
                Err(Damage::stray(first_cell.into(), &char::from(symbol).to_string()))
            }
            Self::Board(digits, _) => Ok(digits),
            Self::Damaged(damage) | Self::Other(damage) => Err(damage),
        }
    }
}
