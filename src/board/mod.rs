//! A well-formed board.

mod error;
mod text;

pub use error::BoardError;

use crate::kernel::{self, Encoding};
use crate::{CellValue, Digit, Digits, Position, Verdict, check_digits};

/// 81 cells, each a digit or blank. It is always well formed, but may hold conflicts.
///
/// It prints as a line with `{}` and as a grid with `{:#}`, and parses from either.
///
/// ```
/// use sudoku_check::{Board, Position, Verdict};
///
/// let mut rows = [[0; 9]; 9];
/// rows[0][..3].copy_from_slice(&[5, 3, 0]);
/// let board = Board::try_from(rows)?;
///
/// assert_eq!((board.verdict(), board.clue_count()), (Verdict::Partial, 2));
/// assert_eq!(board.candidates(Position::new(0, 2).unwrap()).len(), 7);
/// assert!(format!("{board:#}").starts_with("5 3 . | . . . | . . .\n"));
/// assert_eq!(board.to_string().parse(), Ok(board));
/// # Ok::<(), sudoku_check::BoardError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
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

    /// Takes nine rows of nine numbers or `char`s, in any collections or iterators.
    ///
    /// ```
    /// use sudoku_check::Board;
    ///
    /// fn is_valid_sudoku(board: Vec<Vec<char>>) -> bool {
    ///     Board::from_rows(&board).is_ok_and(|board| board.is_valid())
    /// }
    /// assert!(is_valid_sudoku(vec![vec!['.'; 9]; 9]));
    ///
    /// let error = Board::from_rows(["53..7....", "6..195"].map(str::chars)).unwrap_err();
    /// assert_eq!(error.to_string(), "row 2 has 6 cells, expected 9");
    /// ```
    ///
    /// # Errors
    /// Names the first row that is short or long; or else the wrong number of cells; or else the
    /// first cell that is neither a digit nor a blank.
    pub fn from_rows<R>(rows: R) -> Result<Self, BoardError>
    where
        R: IntoIterator<Item: IntoIterator<Item: CellValue>>,
    {
        let (mut cells, mut count) = ([0; 81], 0);
        for (row, values) in rows.into_iter().enumerate() {
            let start = count;
            for value in values {
                if let Some(cell) = cells.get_mut(count) {
                    *cell = value.to_cell();
                }
                count += 1;
            }
            if count - start != 9 {
                return Err(BoardError::Row { row, cells: count - start });
            }
        }
        if count != 81 {
            return Err(BoardError::Length { cells: count });
        }
        Self::from_digits(&cells)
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

    /// How many cells have a digit.
    #[must_use]
    pub fn clue_count(&self) -> usize {
        self.0.iter().filter(|&&cell| cell != 0).count()
    }

    /// The digits that none of the cell's [`peers`](Position::peers) holds. What the cell itself
    /// holds does not count.
    #[must_use]
    pub fn candidates(&self, position: Position) -> Digits {
        !position.peers().iter().filter_map(|peer| self.get(peer)).collect::<Digits>()
    }

    /// What the board is, which is never [`Malformed`](Verdict::Malformed).
    #[inline]
    #[must_use]
    pub fn verdict(&self) -> Verdict {
        check_digits(&self.0)
    }

    /// Whether no digit repeats in a row, a column or a box.
    #[inline]
    #[must_use]
    pub fn is_valid(&self) -> bool {
        self.verdict().is_valid()
    }

    /// Whether the board is valid and has no blank.
    #[inline]
    #[must_use]
    pub fn is_solved(&self) -> bool {
        self.verdict() == Verdict::Solved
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
