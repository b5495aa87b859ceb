//! Narrowing wider values to cells.

/// What every value that is not a cell becomes.
const STRAY: u8 = u8::MAX;

/// A number or `char` that can become a cell for [`check_digits`](crate::check_digits) or
/// [`Batch::digits`](crate::Batch::digits), where `as u8` would turn 257 into a 1.
///
/// ```
/// use sudoku_check::CellValue;
///
/// assert_eq!([7.to_cell(), 7.0.to_cell(), '7'.to_cell(), '.'.to_cell()], [7, 7, 7, 0]);
/// assert_eq!([257.to_cell(), (-1).to_cell(), 2.5.to_cell(), 'x'.to_cell()], [255; 4]);
/// assert_eq!(10.to_cell_with_offset(1), 9);
/// ```
pub trait CellValue: Copy + sealed::Sealed {
    /// The value if it is a whole number in `0..=9`, and otherwise 255, which is malformed.
    #[inline]
    #[must_use]
    fn to_cell(self) -> u8 {
        self.to_cell_with_offset(0)
    }

    /// As [`to_cell`](Self::to_cell), of the value less `offset`: for arrays of tokens in which,
    /// say, 1 is a blank and 2 to 10 are the digits.
    #[inline]
    #[must_use]
    fn to_cell_with_offset(self, offset: i8) -> u8 {
        match self.whole().wrapping_sub(offset.into()) {
            cell @ 0..=9 => cell as u8,
            _ => STRAY,
        }
    }
}

mod sealed {
    pub trait Sealed {
        /// The value if it is whole and fits, or else one that no offset brings near `0..=9`.
        fn whole(self) -> i16;
    }
}

impl<T: CellValue> CellValue for &T {}

impl<T: CellValue> sealed::Sealed for &T {
    #[inline]
    fn whole(self) -> i16 {
        T::whole(*self)
    }
}

macro_rules! cell_values {
    ($($type:ty),+: |$value:ident| $whole:expr) => {$(
        impl CellValue for $type {}

        impl sealed::Sealed for $type {
            #[inline]
            fn whole(self) -> i16 {
                let $value = self;
                $whole
            }
        }
    )+};
}

cell_values!(u8, i8, i16: |value| value as _);
cell_values!(u16, u32, u64, u128, usize, i32, i64, i128, isize: |value| {
    i16::try_from(value).unwrap_or(i16::MAX)
});
cell_values!(f32, f64: |value| {
    let whole = value as i16;
    if Self::from(whole) == value { whole } else { i16::MAX }
});
cell_values!(char: |value| match value {
    '.' => 0,
    '0'..='9' => value as i16 - '0' as i16,
    _ => i16::MAX,
});
