//! What a value is: a board, a damaged board, or something else.
//!
//! All text goes through [`reader`]. `field` takes exactly one board from it, and `prose` chooses
//! one among several. Separate values, such as those of a list, are put into [`Cells`].

mod agreement;
mod blank;
mod cells;
mod choice;
mod damage;
mod digits;
mod field;
mod glance;
mod likeness;
mod notation;
mod null;
mod numbers;
mod prose;
mod quick;
pub mod reader;
mod sequence;
mod shape;
mod sizes;
pub mod skim;

pub use agreement::{Agreement, are_alike, is_most, is_nearly_all};
pub use blank::{Blank, BlankVotes};
pub use cells::{Cell, Cells};
pub use choice::misfit;
pub use damage::{Damage, Excerpt, Spot};
pub use digits::{ClassicDigits, Digits};
pub use field::{is_prose, read_row, read_text};
pub use glance::{
    COUNTED_AT_ONCE, completes, count, count_clues, count_while, has_run_of_a_row, highest_cell,
    is_plain, longest_run, may_hold_board,
};
pub use likeness::{has_wide_rows, looks_like_a_board};
pub use notation::{Notation, ToldBlank};
pub use null::is_null;
pub use numbers::{Number, narrow, read_number, stray_number};
pub use prose::{
    Halves, Others, Seek, Sought, Speaker, Thinking, all_boards, choose_turns, has_words_and_room,
    names_thinking, or_another_size, seek_board, split_at_boards, split_at_marks,
};
pub use quick::usual_damage;
pub use sequence::{Filling, Sequence};
pub use shape::{BoardShape, is_nearly_a_board};
pub use sizes::Sizes;

/// A symbol such as `x`, which is a blank only in an input that uses it so.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub(crate) symbol: u8,
    first_cell: Spot,
}

/// What one value holds.
#[derive(Clone, Debug)]
pub enum Reading {
    Board(Digits, Option<Mark>),
    /// A board with blanks among words, in a field whose role is not yet known. A note may
    /// mention one, and still hold no boards.
    Mentioned(Digits),
    /// The last board of a reply, which has blanks. If it only echoes the puzzle, what came
    /// before it is the answer: see [`Reading::beside`].
    MaybeEcho {
        last: Digits,
        earlier: Box<Result<Digits, Damage>>,
    },
    /// Surely meant as a board.
    Damaged(Damage),
    /// A fault only in a field that holds boards.
    Other(Damage),
}

impl Reading {
    pub fn is_board(&self) -> bool {
        matches!(self, Self::Board(..) | Self::MaybeEcho { .. })
    }

    pub fn is_other(&self) -> bool {
        matches!(self, Self::Other(_))
    }

    /// What a reply answers, now that its puzzle is known.
    pub fn beside(self, puzzle: &[u8]) -> Self {
        match self {
            Self::MaybeEcho { last, earlier } if *last == *puzzle => {
                (*earlier).map_or_else(Self::Damaged, |digits| Self::Board(digits, None))
            }
            reading => reading,
        }
    }

    /// Takes it for a board of an input with that blank.
    #[inline]
    pub fn resolve(&self, blank: Blank) -> Result<&Digits, Damage> {
        match self {
            Self::Board(_, Some(mark)) if !blank.is(mark.symbol) => Err(mark.as_stray()),
            Self::Damaged(damage) | Self::Other(damage) => Err(*damage),
            Self::Board(digits, _)
            | Self::Mentioned(digits)
            | Self::MaybeEcho { last: digits, .. } => Ok(digits),
        }
    }

    /// Its digits if it is a whole board, whatever its blank.
    pub fn digits(&self) -> Option<&Digits> {
        match self {
            Self::Damaged(_) | Self::Other(_) => None,
            Self::Board(digits, _)
            | Self::Mentioned(digits)
            | Self::MaybeEcho { last: digits, .. } => Some(digits),
        }
    }
}

impl Mark {
    fn new(symbol: u8, first_cell: Spot) -> Self {
        Self { symbol, first_cell }
    }

    fn as_stray(self) -> Damage {
        Damage::Stray { cell: self.first_cell, text: Excerpt::new(&[self.symbol]) }
    }
}
