//! The answer for one board.

/// What a board is. The numbers are the same in C and Python.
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
    #[allow(dead_code, reason = "not every target has a vector kernel or `serde`")]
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
