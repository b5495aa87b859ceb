//! Why some cells are not a board.

use core::fmt;

use crate::Position;

/// Why a [`Board`](crate::Board) could not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum BoardError {
    /// A cell is neither a digit nor a blank.
    #[non_exhaustive]
    Cell {
        /// The first such cell.
        position: Position,
    },
    /// There are not 81 cells.
    #[non_exhaustive]
    Length {
        /// How many there are.
        cells: usize,
    },
    /// A row of a grid does not have 9 cells.
    #[non_exhaustive]
    Row {
        /// The row, from 0.
        row: usize,
        /// How many it has.
        cells: usize,
    },
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell { position } => write!(f, "{position} is neither a digit 1-9 nor a blank"),
            Self::Length { cells } => write!(f, "{cells} cells, expected 81"),
            Self::Row { row, cells } => write!(f, "row {} has {cells} cells, expected 9", row + 1),
        }
    }
}

impl core::error::Error for BoardError {}
