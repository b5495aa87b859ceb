//! A board with a field for each cell, of which the blanks may be empty.

use crate::value::{ClassicDigits, is_plain};
use crate::word::{bits, block_at};

/// Where the 81 fields that start at `start` end, if no line end comes first.
#[inline(always)]
pub fn end_of_fields(text: &[u8], start: usize, delimiter: u8) -> Option<usize> {
    let mut lacking = 81;
    for at in (start..start + 2 * 81).step_by(64) {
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

/// The board in the 81 `fields`, if each is a digit, a dot or empty, and not all are empty.
#[inline(always)]
pub fn fields(fields: &[u8], delimiter: u8) -> Option<ClassicDigits> {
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
