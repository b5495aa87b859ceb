//! How many ways there are to complete a puzzle.

use core::fmt;

use crate::{Board, Position, kernel};

/// How many solutions a puzzle has. The numbers are the same in C and Python.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(u8)]
pub enum Solutions {
    /// No way to fill the blanks gives a solved board.
    None = 0,
    /// Exactly one does: the puzzle is proper.
    One = 1,
    /// Two or more do.
    Several = 2,
}

impl fmt::Display for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::None => "no solution",
            Self::One => "one solution",
            Self::Several => "several solutions",
        })
    }
}

impl Board {
    /// Whether the blanks can be filled in no way, in one, or in several. A board with a repeat has
    /// no solution, and a solved board has one.
    ///
    /// It searches until it knows, with no heap and no recursion, and in at most 2 KB of stack on
    /// a Cortex-M0. [`Batch::solutions_into`](crate::Batch::solutions_into) is far faster for many.
    ///
    /// ```
    /// use sudoku_check::{Board, Solutions};
    ///
    /// let puzzle: Board =
    ///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
    /// assert_eq!(puzzle.solutions(), Solutions::One);
    /// assert_eq!(Board::EMPTY.solutions(), Solutions::Several);
    /// # Ok::<(), sudoku_check::BoardError>(())
    /// ```
    #[must_use]
    pub fn solutions(&self) -> Solutions {
        kernel::count(self.as_digits())
    }

    /// A cell in which two solutions differ. It is for the command's report, and is not promised.
    #[doc(hidden)]
    #[must_use]
    pub fn differing_cell(&self) -> Option<Position> {
        kernel::search(self.as_digits()).differing_cell
    }
}
