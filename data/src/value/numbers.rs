//! Boards as numbers in memory, and a number where a board should be.

use std::ops::RangeInclusive;

use super::{BoardShape, Damage, Excerpt, Notation, Reading, Sizes, Spot, ToldBlank, highest_cell};

/// A type of number in an array.
pub trait Number: Copy {
    /// The value if it is whole and fits, or else one that no offset brings near a digit.
    fn whole(self) -> i16;

    fn widen(self) -> f64;

    /// The digit that it stands for. Where it is none, this is beyond the side of any board.
    #[inline(always)]
    fn to_digit(self, offset: i8) -> u8 {
        self.whole().wrapping_sub(offset.into()).try_into().unwrap_or(u8::MAX)
    }
}

macro_rules! numbers {
    ($($type:ty),+: |$value:ident| $whole:expr) => {$(
        impl Number for $type {
            #[inline(always)]
            fn whole(self) -> i16 {
                let $value = self;
                $whole
            }

            fn widen(self) -> f64 {
                self as f64
            }
        }
    )+};
}
numbers!(u8, i8, i16: |value| value as _);
numbers!(u16, u32, u64, i32, i64: |value| value.try_into().unwrap_or(i16::MAX));
numbers!(f32, f64: |value| {
    let whole = value as i16;
    if Self::from(whole) == value { whole } else { i16::MAX }
});

impl Number for half::f16 {
    #[inline]
    fn whole(self) -> i16 {
        self.to_f32().whole()
    }

    fn widen(self) -> f64 {
        self.to_f64()
    }
}

/// Writes the cells that `values` stand for, and gives whether all are cells. They may be those of
/// any number of boards.
#[inline]
pub fn narrow<V: Copy, N: Number>(
    values: &[V],
    decode: impl Fn(V) -> N,
    notation: Notation,
    digits: &mut [u8],
) -> bool {
    let (mut highest, side) = (0, notation.shape().0.side());
    for (digit, &value) in digits.iter_mut().zip(values) {
        *digit = decode(value).to_digit(notation.offset);
        highest = highest.max(*digit);
    }
    if highest > side && notation.blank.is_some() {
        for (digit, &value) in digits.iter_mut().zip(values) {
            *digit = if notation.is_blank_number(decode(value).widen()) { 0 } else { *digit };
        }
        highest = highest_cell(digits);
    }
    highest <= side
}

/// Why [`narrow`] failed on one board, given the `digits` that it wrote and the number at each cell.
pub fn stray_number(digits: &[u8], notation: Notation, number: &dyn Fn(usize) -> f64) -> Damage {
    let shape = notation.shape();
    let (side, cells) = (shape.0.side(), shape.cells());
    let first = digits.iter().position(|&digit| digit > side).unwrap_or(0);
    let (cell, stray) = (Spot::new(first, shape), number(first));
    let mark = || Excerpt::new(stray.to_string().as_bytes());
    let marks = (0..cells).filter(|&other| number(other).to_bits() == stray.to_bits()).count();
    // No digit is there more often than the side, so a stray that is must be the blank.
    if (shape.side() + 1..cells).contains(&marks)
        && marks + digits.iter().filter(|digit| (1..=side).contains(*digit)).count() == cells
        && mark().to_string().parse::<ToldBlank>().is_ok()
    {
        return Damage::UnknownMark { cell, text: mark() };
    }
    let tokens = notation.offset == 0
        && stray == f64::from(side + 1)
        && (0..cells).all(|cell| number(cell).to_digit(1) <= side);
    Damage::StrayNumber { cell, number: stray, tokens }
}

/// A number with such a power of ten was a board, before a spreadsheet rounded it. Ordinary numbers
/// are never taken for one, however small the board.
fn board_exponents(shape: BoardShape) -> RangeInclusive<i32> {
    const LEAST: usize = 13;
    (shape.cells() / 2).max(LEAST) as i32..=shape.cells() as i32
}

/// A number below this has under nine digits, so it is not even a row.
const LEAST_ROW: f64 = 1e8;

/// What a lone number is, where a board should be.
pub fn read_number(number: f64, sizes: Sizes) -> Reading {
    let excerpt = |text: String| Excerpt::new(text.as_bytes());
    let was_a_board = |size: f64| {
        let mut ranges = sizes.shapes().map(board_exponents);
        ranges.any(|range| (10f64.powi(*range.start())..10f64.powi(*range.end())).contains(&size))
    };
    match number.abs() {
        ..LEAST_ROW => Reading::Other(Damage::Scalar(excerpt(number.to_string()))),
        size if was_a_board(size) => {
            Reading::Damaged(Damage::Number(excerpt(format!("{number:.5e}"))))
        }
        _ if number.is_nan() => Reading::Other(Damage::Null),
        _ => Reading::Other(Damage::NotABoard(excerpt(number.to_string()))),
    }
}

/// Whether text is a board that a spreadsheet has taken for a number.
pub(super) fn is_board_as_number(text: &str, shape: BoardShape) -> bool {
    is_in_scientific_notation(text, shape)
        || has_points_between_thousands(text)
        || has_a_fraction(text, shape)
}

/// As in `4.3E+78`.
fn is_in_scientific_notation(text: &str, shape: BoardShape) -> bool {
    // On a large board, `E` is a digit.
    text.len() != shape.cells()
        && text.split_once(['E', 'e']).is_some_and(|(mantissa, exponent)| {
            exponent.parse().is_ok_and(|exponent| board_exponents(shape).contains(&exponent))
                && mantissa.replace(',', ".").parse::<f64>().is_ok()
                && (mantissa.contains(['.', ',']) || exponent.starts_with('+'))
        })
}

/// As in `4.300.209.005`, with so many groups that no puzzle's blanks fall in that way by chance.
fn has_points_between_thousands(text: &str) -> bool {
    const FEWEST_GROUPS: usize = 23;
    let mut groups = text.split('.').skip(1);
    groups.clone().count() >= FEWEST_GROUPS
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

/// As in 81 digits and `.0`. A leading zero may be lost.
fn has_a_fraction(text: &str, shape: BoardShape) -> bool {
    let lengths = shape.cells() - 1..=shape.cells();
    text.strip_suffix(".0").is_some_and(|whole| lengths.contains(&whole.len()) && is_digits(whole))
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}
