//! A well-formed board.

mod error;
mod text;

pub use error::BoardError;

use crate::kernel::{self, Encoding};
use crate::{CellValue, Digit, Position, Verdict, check_digits};

/// 81 cells, each a digit or blank. It is always well formed, but may hold conflicts.
///
/// It prints as a line with `{}` and as a grid with `{:#}`, and parses from either.
///
/// ```
/// use sudoku_check::Board;
///
/// let mut rows = [[0; 9]; 9];
/// rows[0][..3].copy_from_slice(&[5, 3, 0]);
/// let board = Board::try_from(rows)?;
///
/// assert!(board.is_valid() && !board.is_solved());
/// assert!(format!("{board:#}").starts_with("5 3 . | . . . | . . .\n"));
/// assert_eq!(board.to_string().parse(), Ok(board));
/// # Ok::<(), sudoku_check::BoardError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board([u8; 81]);

impl Board {
    /// The board of 81 blanks.
    pub const EMPTY: Self = Self([0; 81]);

    /// Takes 81 numbers, row by row: `1..=9`, with `0` for a blank.
    ///
    /// # Errors
    /// Names the first cell that is above 9.
    pub const fn from_digits(cells: &[u8; 81]) -> Result<Self, BoardError> {
        let mut index = 0;
        while let Some(position) = Position::from_index(index) {
            if cells[position.index()] > 9 {
                return Err(BoardError::Cell { position });
            }
            index += 1;
        }
        Ok(Self(*cells))
    }

    /// The cells, as [`from_digits`](Self::from_digits) takes them.
    #[inline]
    #[must_use]
    pub const fn as_digits(&self) -> &[u8; 81] {
        &self.0
    }

    /// The digit in a cell, or `None` for a blank.
    #[inline]
    #[must_use]
    pub const fn get(&self, position: Position) -> Option<Digit> {
        Digit::new(self.0[position.index()])
    }

    /// Writes or blanks a cell, whether or not that makes a conflict.
    #[inline]
    pub const fn set(&mut self, position: Position, digit: Option<Digit>) {
        self.0[position.index()] = match digit {
            Some(digit) => digit.get(),
            None => 0,
        };
    }

    /// Whether no digit repeats in a row, a column or a box.
    #[inline]
    #[must_use]
    pub fn is_valid(&self) -> bool {
        check_digits(&self.0).is_valid()
    }

    /// Whether the board is valid and has no blank.
    #[inline]
    #[must_use]
    pub fn is_solved(&self) -> bool {
        check_digits(&self.0) == Verdict::Solved
    }

    /// Whether the board is solved and keeps every clue of `puzzle`.
    #[must_use]
    pub fn solves(&self, puzzle: &Self) -> bool {
        let digits = Encoding::Digits;
        self.is_solved() && kernel::completes(&self.0, digits, &puzzle.0, digits)
    }
}

impl Default for Board {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// From nine rows of numbers or `char`s.
impl<T: CellValue> TryFrom<&[[T; 9]; 9]> for Board {
    type Error = BoardError;

    fn try_from(rows: &[[T; 9]; 9]) -> Result<Self, BoardError> {
        let mut cells = [0; 81];
        for (cell, value) in cells.iter_mut().zip(rows.as_flattened()) {
            *cell = value.to_cell();
        }
        Self::from_digits(&cells)
    }
}

/// From nine rows of numbers or `char`s.
impl<T: CellValue> TryFrom<[[T; 9]; 9]> for Board {
    type Error = BoardError;

    fn try_from(rows: [[T; 9]; 9]) -> Result<Self, BoardError> {
        Self::try_from(&rows)
    }
}

/// To nine rows of numbers, with `0` for a blank.
impl From<Board> for [[u8; 9]; 9] {
    fn from(board: Board) -> Self {
        let mut rows = [[0; 9]; 9];
        for (cell, digit) in rows.as_flattened_mut().iter_mut().zip(board.0) {
            *cell = digit;
        }
        rows
    }
}
