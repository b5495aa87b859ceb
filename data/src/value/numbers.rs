//! Boards as 81 numbers in memory, and a number where a board should be.

use sudoku_check::CellValue;

use super::{Damage, Digits, Excerpt, Notation, Reading, ToldBlank};

/// A type of number in an array.
pub trait Number: Copy {
    /// The cell that it stands for, or a value over 9.
    fn to_digit(self, offset: i8) -> u8;

    fn widen(self) -> f64;
}

macro_rules! numbers {
    ($($type:ty),+: |$value:ident, $offset:ident| $digit:expr) => {$(
        impl Number for $type {
            #[inline(always)]
            fn to_digit(self, $offset: i8) -> u8 {
                let $value = self;
                $digit
            }

            fn widen(self) -> f64 {
                self as f64
            }
        }
    )+};
}
numbers!(u8, u16, u32, u64, i8, i16, i32, i64, f32, f64: |value, offset| {
    value.to_cell_with_offset(offset)
});

impl Number for half::f16 {
    #[inline]
    fn to_digit(self, offset: i8) -> u8 {
        self.to_f32().to_cell_with_offset(offset)
    }

    fn widen(self) -> f64 {
        self.to_f64()
    }
}

/// Writes the cells that `values` stand for, and gives whether all are cells.
#[inline(always)]
pub fn narrow<V: Copy, N: Number>(
    values: &[V; 81],
    decode: impl Fn(V) -> N,
    notation: Notation,
    digits: &mut Digits,
) -> bool {
    let mut highest = 0;
    for (digit, &value) in digits.iter_mut().zip(values) {
        *digit = decode(value).to_digit(notation.offset);
        highest = highest.max(*digit);
    }
    if highest > 9 && notation.blank.is_some() {
        for (digit, &value) in digits.iter_mut().zip(values) {
            *digit = if notation.is_blank_number(decode(value).widen()) { 0 } else { *digit };
        }
        highest = digits.iter().fold(0, |highest, &digit| digit.max(highest));
    }
    highest <= 9
}

/// Why [`narrow`] failed, given the `digits` that it wrote and the number at each cell.
pub fn stray_number(digits: &Digits, notation: Notation, number: impl Fn(usize) -> f64) -> Damage {
    let cell = digits.iter().position(|&digit| digit > 9).unwrap_or(0);
    let mark = || Excerpt::new(number(cell).to_string().as_bytes());
    let marks = (0..81).filter(|&other| number(other).to_bits() == number(cell).to_bits()).count();
    if (10..81).contains(&marks)
        && marks + digits.iter().filter(|digit| (1..=9).contains(*digit)).count() == 81
        && mark().to_string().parse::<ToldBlank>().is_ok()
    {
        return Damage::UnknownMark { cell: cell as u32, text: mark() };
    }
    let tokens = notation.offset == 0
        && number(cell) == 10.0
        && (0..81).all(|cell| number(cell).to_cell_with_offset(1) <= 9);
    Damage::StrayNumber { cell: cell as u32, number: number(cell), tokens }
}

/// A lone number.
pub fn read_number(number: f64) -> Reading {
    let excerpt = |text: String| Excerpt::new(text.as_bytes());
    match number.abs() {
        1e40..1e81 => Reading::Damaged(Damage::Number(excerpt(format!("{number:.5e}")))),
        ..1e8 => Reading::Other(Damage::Scalar(excerpt(number.to_string()))),
        _ if number.is_nan() => Reading::Other(Damage::Null),
        _ => Reading::Other(Damage::NotABoard(excerpt(number.to_string()))),
    }
}
