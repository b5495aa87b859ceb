//! A set of digits.

use crate::Digit;

/// A set of digits in two bytes, such as a cell's [candidates](crate::Board::candidates) or its
/// pencil marks. Sets combine with `|`, `&`, `^`, `-` and `!`.
///
/// ```
/// use sudoku_check::{Digit, Digits};
///
/// let mut marks: Digits = [1, 2, 4].into_iter().filter_map(Digit::new).collect();
/// let four = Digit::try_from('4')?;
/// if !marks.insert(four) {
///     marks.remove(four);
/// }
/// assert_eq!(format!("{marks:?}"), "{1, 2}");
/// assert_eq!((Digits::ALL - marks).len(), 7);
/// assert!((marks & !marks).is_empty() && Digits::EMPTY.is_empty());
/// assert_eq!(Digits::from_bits(marks.bits()), Some(marks));
/// # Ok::<(), sudoku_check::RangeError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Digits(u16);

set!(Digits of Digit, DigitsIter);

impl Digits {
    /// No digit.
    pub const EMPTY: Self = Self(0);
    /// All nine.
    pub const ALL: Self = Self(0x1FF);

    /// The digits that a 9-bit mask lacks.
    #[inline]
    pub(crate) const fn missing_from(mask: u16) -> Self {
        Self(!mask & Self::ALL.0)
    }

    /// The set with these [`bits`](Self::bits), if none is above bit 8.
    #[inline]
    #[must_use]
    pub const fn from_bits(bits: u16) -> Option<Self> {
        if bits <= Self::ALL.0 { Some(Self(bits)) } else { None }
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

    /// Adds `digit`, and says whether it is new.
    #[inline]
    pub const fn insert(&mut self, digit: Digit) -> bool {
        let is_new = !self.contains(digit);
        self.0 |= digit.bit();
        is_new
    }

    /// Takes `digit` out, and says whether it was there.
    #[inline]
    pub const fn remove(&mut self, digit: Digit) -> bool {
        let was_there = self.contains(digit);
        self.0 &= !digit.bit();
        was_there
    }

    /// How many digits it has.
    #[inline]
    #[must_use]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it has none.
    #[inline]
    #[must_use]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The digits in ascending order.
    pub fn iter(self) -> DigitsIter {
        self.into_iter()
    }

    fn first(self) -> Option<Digit> {
        Digit::new(self.0.trailing_zeros() as u8 + 1)
    }

    #[inline(always)]
    fn combine(self, other: Self, on_bits: impl Fn(u16, u16) -> u16) -> Self {
        Self(on_bits(self.0, other.0))
    }
}
