//! The few operations that the search needs, on one number for each puzzle.

/// Lanes of 16 bits, each for a puzzle of its own. No value has the top bit.
///
/// Every method is `#[inline(always)]`, so that it takes on the CPU features of its caller.
#[allow(dead_code, reason = "not every target has a vector kernel")]
pub(in crate::kernel) trait Lanes: Copy {
    /// Evidence that the CPU can run the operations.
    type Token: Copy;
    /// How many lanes there are: at most 16.
    const COUNT: usize;

    /// The same number in every lane.
    fn splat(token: Self::Token, number: u16) -> Self;
    /// The number of each lane.
    fn numbers(&mut self) -> &mut [u16];
    /// A bit for each lane that is zero.
    fn zeros(self) -> u32;

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// The bits that `other` lacks.
    fn without(self, other: Self) -> Self;
    /// All bits but the lowest that is set.
    fn but_lowest(self) -> Self;
    /// Unchanged where exactly one bit is set, and otherwise zero. Vectors take three operations: the
    /// bits up to the lowest, `x ^ (x - 1)`, are more than `x - 1` only then, and by `x`.
    fn if_single(self) -> Self;
    /// Zero where `condition` is zero, and otherwise unchanged.
    fn if_any(self, condition: Self) -> Self;
}

impl Lanes for u16 {
    type Token = ();
    const COUNT: usize = 1;

    #[inline(always)]
    fn splat((): (), number: u16) -> Self {
        number
    }

    #[inline(always)]
    fn numbers(&mut self) -> &mut [u16] {
        core::slice::from_mut(self)
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        u32::from(self == 0)
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self ^ other
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Ord::min(self, other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Ord::max(self, other)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn but_lowest(self) -> Self {
        self & self.wrapping_sub(1)
    }

    #[inline(always)]
    fn if_single(self) -> Self {
        if self.but_lowest() == 0 { self } else { 0 }
    }

    #[inline(always)]
    fn if_any(self, condition: Self) -> Self {
        if condition == 0 { 0 } else { self }
    }
}
