//! The digits 1 to 9.

use core::fmt;

use crate::{CellValue, RangeError};

/// A digit from 1 to 9.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(u8);

impl Digit {
    /// The digit, if `value` is in `1..=9`.
    #[inline]
    #[must_use]
    pub const fn new(value: u8) -> Option<Self> {
        if matches!(value, 1..=9) { Some(Self(value)) } else { None }
    }

    /// The digit as a number in `1..=9`.
    #[inline]
    #[must_use]
    pub const fn get(self) -> u8 {
        self.0
    }

    /// The digit whose [`bit`](Self::bit) this is.
    pub(crate) const fn of_bit(bit: u16) -> Self {
        Self(bit.trailing_zeros() as u8 + 1)
    }

    /// Its bit in a 9-bit mask.
    #[inline]
    pub(crate) const fn bit(self) -> u16 {
        1 << (self.0 - 1)
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

impl fmt::Debug for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// From `1..=9`.
impl TryFrom<u8> for Digit {
    type Error = RangeError;

    #[inline]
    fn try_from(value: u8) -> Result<Self, RangeError> {
        Self::new(value).ok_or(RangeError { expected: "a digit from 1 to 9" })
    }
}

/// From `'1'..='9'`.
impl TryFrom<char> for Digit {
    type Error = RangeError;

    #[inline]
    fn try_from(symbol: char) -> Result<Self, RangeError> {
        Self::try_from(symbol.to_cell())
    }
}
