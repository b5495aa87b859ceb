//! Nine rows that are written alike, each on a line of its own.

use crate::value::{ClassicDigits, count};
use crate::word::{bits, bits_of_pairs, block_at};

/// Bytes that a row may take, with its line end.
const LONGEST_ROW: usize = 48;

#[inline(always)]
fn is_cell(byte: u8) -> bool {
    (byte.wrapping_sub(b'0') < 10) | (byte == b'.') | (byte == b'_')
}

/// The board whose first row starts at `at`, and where its last line ends. `gap` gives where the
/// next row starts, if the line at an offset may lie between two.
#[inline]
pub fn grid(
    text: &[u8],
    at: usize,
    gap: impl FnMut(usize) -> Option<usize>,
) -> Option<(ClassicDigits, usize)> {
    let first = block_at::<32>(text, at);
    match bits(&first, |byte| byte == b'\n') {
        0 => in_blocks_of::<LONGEST_ROW>(text, at, gap),
        _ => in_blocks_of::<32>(text, at, gap),
    }
}

#[inline(always)]
fn in_blocks_of<const N: usize>(
    text: &[u8],
    mut at: usize,
    mut gap: impl FnMut(usize) -> Option<usize>,
) -> Option<(ClassicDigits, usize)> {
    let first = block_at::<N>(text, at);
    let (places, width, length) = layout_of(&first)?;
    let (is_in_row, cell_bits) = ((1u64 << length) - 1, bits(&first, is_cell));
    let mut cells = [0; 81];
    for (index, cells) in cells.as_chunks_mut::<9>().0.iter_mut().enumerate() {
        let differences = |row: &[u8; N]| {
            let changes = bits_of_pairs(row, &first, |byte, first| byte != first);
            (bits(row, is_cell) ^ cell_bits | changes & !cell_bits) & is_in_row
        };
        let mut row = block_at::<N>(text, at);
        // The last row may lack its line end.
        let is_last = |row: &[u8; N], at: usize| {
            index == 8
                && at + width == text.len()
                && differences(row).trailing_zeros() as usize >= width
        };
        if differences(&row) != 0 && !is_last(&row, at) {
            at = gap(at)?;
            row = block_at(text, at);
            (differences(&row) == 0 || is_last(&row, at)).then_some(())?;
        }
        for (cell, &place) in cells.iter_mut().zip(&places) {
            *cell = row[usize::from(place) % N];
        }
        at += length;
    }
    // An underscore is a blank only if the board has several, and no other blank.
    let (marks, others) = (count(&cells, |cell| cell == b'_'), count(&cells, |cell| cell <= b'0'));
    let digits = cells.map(|cell| if cell.wrapping_sub(b'0') < 10 { cell - b'0' } else { 0 });
    (marks == 0 || marks > 1 && others == 0 && marks < 81).then_some((digits, at.min(text.len())))
}

/// The places of the cells of a row, and its length without and with its line end. Its cells must
/// all stand apart, or be in no more than three groups.
#[inline(always)]
fn layout_of<const N: usize>(row: &[u8; N]) -> Option<([u8; 9], usize, usize)> {
    let (cells, bars) = (bits(row, is_cell), bits(row, |byte| byte == b'|'));
    let width = (cells | bars | bits(row, |byte| byte == b' ')).trailing_ones() as usize;
    let length = match row.get(width..)? {
        [b'\n', ..] => width + 1,
        [b'\r', b'\n', ..] => width + 2,
        _ => return None,
    };
    let (cells, bars) = (cells & ((1 << width) - 1), bars & ((1 << width) - 1));
    // Two bars with no cell between them may stand for a blank.
    let after_bars = (!(cells | bars)).wrapping_add(bars << 1);
    let groups = || (cells & !(cells << 1)).count_ones();
    let is_even = after_bars & bars == 0 && (cells & cells << 1 == 0 || groups() <= 3);
    let (mut places, mut rest) = ([0; 9], cells);
    for place in &mut places {
        *place = rest.trailing_zeros() as u8;
        rest &= rest.wrapping_sub(1);
    }
    (is_even && rest == 0 && places[8] < 64).then_some((places, width, length))
}
