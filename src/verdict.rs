//! The answer for one board.

use core::fmt;

use crate::RangeError;

/// What a board is. The numbers are the same in C and Python.
///
/// ```
/// use sudoku_check::Verdict;
///
/// assert_eq!(Verdict::try_from(1)?.to_string(), "solved");
/// # Ok::<(), sudoku_check::RangeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(u8)]
pub enum Verdict {
    /// No digit repeats, and some cell is blank.
    Partial = 0,
    /// No digit repeats, and no cell is blank.
    Solved = 1,
    /// A digit repeats in a row, a column or a box.
    Conflict = 2,
    /// A cell is neither a digit nor a blank. This outranks [`Conflict`](Self::Conflict).
    Malformed = 3,
}

impl Verdict {
    /// Whether the board is [`Partial`](Self::Partial) or [`Solved`](Self::Solved).
    #[inline]
    #[must_use]
    pub const fn is_valid(self) -> bool {
        matches!(self, Self::Partial | Self::Solved)
    }

    #[inline(always)]
    pub(crate) const fn from_number(number: u8) -> Option<Self> {
        Some(match number {
            0 => Self::Partial,
            1 => Self::Solved,
            2 => Self::Conflict,
            3 => Self::Malformed,
            _ => return None,
        })
    }

    /// The verdict on a board in which these things were found.
    #[inline]
    pub(crate) const fn of(stray: bool, repeat: bool, blank: bool) -> Self {
        match (stray, repeat, blank) {
            (true, _, _) => Self::Malformed,
            (false, true, _) => Self::Conflict,
            (false, false, true) => Self::Partial,
            (false, false, false) => Self::Solved,
        }
    }
}

impl TryFrom<u8> for Verdict {
    type Error = RangeError;

    #[inline]
    fn try_from(number: u8) -> Result<Self, RangeError> {
        Self::from_number(number).ok_or(RangeError { expected: "a verdict from 0 to 3" })
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Partial => "partial",
            Self::Solved => "solved",
            Self::Conflict => "conflict",
            Self::Malformed => "malformed",
        })
    }
}
