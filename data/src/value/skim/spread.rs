//! A board with a field for each cell, of which the blanks may be empty.

use std::hint::select_unpredictable as pick;

use super::list::{MINUS_ONE, or_minus_one, token};
use crate::value::{ClassicDigits, Notation, highest_cell, is_plain};
use crate::word::{bits, block_at};

/// Bytes of a board whose cells are all such as `5.0,`.
const LONGEST: usize = 4 * 81;

/// Where the 81 fields that start at `start` end, if no line end comes first.
#[inline(always)]
pub fn end_of_fields(text: &[u8], start: usize, delimiter: u8) -> Option<usize> {
    let mut lacking = 81;
    for at in (start..start + LONGEST).step_by(64) {
        let block = block_at::<64>(text, at);
        let line_ends = bits(&block, |byte| (byte == b'\n') | (byte == b'\r'));
        let mut ends = (bits(&block, |byte| byte == delimiter) | line_ends)
            & (line_ends ^ line_ends.wrapping_sub(1));
        let count = ends.count_ones();
        if count >= lacking {
            (1..lacking).for_each(|_| ends &= ends - 1);
            return Some(at + ends.trailing_zeros() as usize);
        }
        lacking -= (line_ends == 0).then_some(count)?;
    }
    None
}

/// The board in the 81 `fields`, if each is a digit, a dot, a float or empty, and not all are empty.
/// With an offset of 1, or -1 for a blank, each must be a whole number.
#[inline(always)]
pub fn fields(fields: &[u8], delimiter: u8, notation: Notation) -> Option<ClassicDigits> {
    match (notation.offset, notation.blank) {
        (0, None) => characters(fields, delimiter)
            .or_else(|| one_by_one(fields, delimiter, |word| float(word, delimiter))),
        (0, Some(MINUS_ONE)) => one_by_one(fields, delimiter, or_minus_one),
        (1, None) => one_by_one(fields, delimiter, token),
        _ => None,
    }
}

/// `cell_at` gives the digit and the length of the field that a word starts with.
#[inline(never)]
fn one_by_one(
    fields: &[u8],
    delimiter: u8,
    cell_at: impl Fn(u32) -> (u8, usize),
) -> Option<ClassicDigits> {
    let mut line = [0; LONGEST + 4];
    line.get_mut(..fields.len())?.copy_from_slice(fields);
    *line.get_mut(fields.len())? = delimiter;
    let (mut digits, mut at, mut differences) = ([0; 81], 0, 0);
    for digit in &mut digits {
        let word = u32::from_le_bytes(*line.get(at..)?.first_chunk()?);
        let (value, length) = cell_at(word);
        *digit = value;
        (at, differences) =
            (at + length + 1, differences | (word >> (8 * length)) as u8 ^ delimiter);
    }
    let is_whole = differences == 0 && at == fields.len() + 1 && at > 81;
    (is_whole && highest_cell(&digits) <= 9).then_some(digits)
}

/// pandas writes `5.0` in a column that has empty fields.
#[inline(always)]
fn float(word: u32, delimiter: u8) -> (u8, usize) {
    let is_empty = word as u8 == delimiter;
    // Any other ending gives a value over 9.
    let value = ((word ^ u32::from_le_bytes(*b"0.0 ")) & 0xFF_FFFF).min(u8::MAX.into()) as u8;
    (pick(is_empty, 0, value), pick(is_empty, 0, 3))
}

#[inline(always)]
fn characters(fields: &[u8], delimiter: u8) -> Option<ClassicDigits> {
    // Each field then lies between two delimiters, and the byte before the second is its cell.
    let mut line = [0; 3 * 64 + 1];
    line.get_mut(1..fields.len() + 1)
        .filter(|own| (81..2 * 81).contains(&own.len()))?
        .copy_from_slice(fields);
    (line[0], line[fields.len() + 1]) = (delimiter, delimiter);
    let (mut cells, mut count) = ([0; 256], 0u8);
    for at in [0, 64, 128] {
        let before: &[u8; 64] = line[at..].first_chunk()?;
        let mut ends = bits::<64>(line[at + 1..].first_chunk()?, |byte| byte == delimiter);
        while ends != 0 {
            cells[usize::from(count)] = before[ends.trailing_zeros() as usize % 64];
            (ends, count) = (ends & (ends - 1), count.wrapping_add(1));
        }
    }
    let cells: &[u8; 81] = cells.first_chunk()?;
    let filled = crate::value::count(cells, |cell| cell != delimiter);
    let cells = cells.map(|cell| if cell == delimiter { b'.' } else { cell });
    let is_a_board = count == 81 && 80 + filled == fields.len() && is_plain(&cells);
    is_a_board.then(|| cells.map(|cell| cell.saturating_sub(b'0')))
}
