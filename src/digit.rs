//! The digits 1 to 9, and sets of them.

use core::fmt;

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

/// A set of digits, such as the [candidates](crate::Masks::candidates) of a cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Digits(u16);

impl Digits {
    /// The digits that a 9-bit mask lacks.
    #[inline]
    pub(crate) const fn missing_from(mask: u16) -> Self {
        Self(!mask & 0x1FF)
    }

    /// The set as a mask, in which bit 0 stands for the digit 1.
    #[inline]
    #[must_use]
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// Whether `digit` is in the set.
    #[inline]
    #[must_use]
    pub const fn contains(self, digit: Digit) -> bool {
        self.0 & digit.bit() != 0
    }

    /// The digits in ascending order.
    pub fn iter(self) -> impl Iterator<Item = Digit> {
        (1..10).filter_map(Digit::new).filter(move |&digit| self.contains(digit))
    }
}

impl fmt::Debug for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
