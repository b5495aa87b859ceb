//! A grid of nine rows that are written alike, each on a line of its own.

use super::{aligned, parted};
use crate::value::{BoardShape, Cell, ClassicDigits, Digits, Mark, Reading, Spot};

/// The byte of each cell, which is a space for an empty field and a dot for a null. Ones follow, up to
/// a whole number of vectors.
pub(super) type Written = [u8; 96];
pub(super) const NO_CELLS: Written = [b'1'; 96];

pub struct SkimmedGrid {
    pub digits: ClassicDigits,
    /// After its last line, unless that ends with the text or goes on with a tag.
    pub end: usize,
    /// Its blank, if that is an underscore or an empty field. A row of only those could be a rule.
    pub odd_blank: Option<Cell>,
    pub margin: Margin,
}

/// What each row starts with.
#[derive(Clone, Copy, PartialEq)]
pub enum Margin {
    None,
    Bullet,
    /// Such as `Row 3:`.
    Label,
}

/// The grid whose first row starts at `at`. `gap` gives where the next row starts, if the line at an
/// offset may lie between two.
#[inline]
pub fn grid(
    text: &[u8],
    at: usize,
    mut gap: impl FnMut(usize) -> Option<usize>,
) -> Option<SkimmedGrid> {
    // Most other lines show it at once.
    let rest = text.get(at..).filter(|rest| rest.len() >= 9 * 10 - 1)?;
    match rest[parted::after_spaces(rest, 0)..] {
        [b'R', b'o' | b'1', ..] | [b'<', b'r', ..] => {}
        [b'A'..=b'Z' | b'a'..=b'z' | b'\n' | b'<' | b'#' | b'*' | b'`' | b'+', ..]
        | [b'-', b'-', ..]
        | [b'-', b' ', b'a'..=b'z', ..] => return None,
        _ => {}
    }
    aligned::grid(text, at, &mut gap).or_else(|| parted::grid(text, at, &mut gap))
}

impl SkimmedGrid {
    /// `None` unless all are digits and one kind of blank. An odd blank must come more than once, and
    /// in a row with a digit.
    #[inline(always)]
    pub(super) fn new(cells: &Written, end: usize, margin: Margin) -> Option<Self> {
        #[inline(always)]
        fn count(cells: &Written, is_wanted: impl Fn(u8) -> bool) -> u8 {
            cells.iter().fold(0, |count, &cell| count + u8::from(is_wanted(cell)))
        }
        let values = cells.map(|cell| if cell.wrapping_sub(b'0') < 10 { cell - b'0' } else { 0 });
        let blanks = count(&values, |digit| digit == 0);
        let is_only = |symbol: u8| {
            let is_mixed = |row: &[u8]| row.contains(&symbol) && row.iter().any(u8::is_ascii_digit);
            blanks > 1
                && count(cells, |cell| cell == symbol) == blanks
                && (blanks % 9 != 0 || cells[..81].chunks(9).any(is_mixed))
        };
        let odd_blank = if count(cells, |cell| (cell == b'0') | (cell == b'.')) == blanks {
            None
        } else if is_only(b'_') {
            Cell::of_mark(b'_')
        } else {
            Some(is_only(b' ').then_some(Cell::EMPTY)?)
        };
        Some(Self { digits: *values.first_chunk()?, end, odd_blank, margin })
    }

    /// As data, in which a mark is a blank only if the input uses it so.
    #[inline]
    pub fn reading(&self) -> Reading {
        let mark = self.odd_blank.and_then(Cell::mark).and_then(|symbol| {
            let first = self.digits.iter().position(|&digit| digit == 0)?;
            Some(Mark::new(symbol, Spot::new(first, BoardShape::CLASSIC)))
        });
        Reading::Board(Digits::Classic(self.digits), mark)
    }
}
