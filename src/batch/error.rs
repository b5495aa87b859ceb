//! Why a batch could not be made or checked.

use core::fmt;

/// A misuse of [`Batch`](crate::Batch). A bad board is not one: it has a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum BatchError {
    /// A board would end past the bytes given.
    #[non_exhaustive]
    OutOfBounds {
        /// The index of such a board.
        board: usize,
    },
    /// An output, or a batch of puzzles, is not as long as the batch.
    #[non_exhaustive]
    Length {
        /// The length of the batch.
        expected: usize,
        /// The other length.
        found: usize,
    },
}

impl fmt::Display for BatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfBounds { board } => {
                write!(f, "the board at index {board} ends past the bytes given")
            }
            Self::Length { expected, found } => {
                write!(f, "a length of {found} for a batch of {expected} boards")
            }
        }
    }
}

impl core::error::Error for BatchError {}
