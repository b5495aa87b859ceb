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
    // Nine rows are at least this long, so the first lies in a whole block.
    let first: &[u8; LONGEST_ROW] =
        text.get(at..).filter(|rest| rest.len() >= 9 * 10 - 1)?.first_chunk()?;
    let layout = RowLayout::of(first)?;
    match layout.length {
        ..=16 => layout.read::<16>(text, at, gap),
        17..=32 => layout.read::<32>(text, at, gap),
        _ => layout.read::<LONGEST_ROW>(text, at, gap),
    }
}

/// How the first row is written, as all the others must be.
struct RowLayout {
    /// The places of its cells, as numbers and as bits.
    places: [u8; 9],
    cells: u64,
    /// Its bytes without and with its line end.
    width: usize,
    length: usize,
}

impl RowLayout {
    #[inline(always)]
    fn read<const N: usize>(
        &self,
        text: &[u8],
        mut at: usize,
        mut gap: impl FnMut(usize) -> Option<usize>,
    ) -> Option<(ClassicDigits, usize)> {
        let (first, mut cells) = (block_at::<N>(text, at), [0; 81]);
        let places = self.places.map(|place| usize::from(place).min(N - 1));
        // The last rows are read from a copy, so that they lie in whole blocks too.
        let mut tail = [0; 2 * LONGEST_ROW];
        let start_of_tail = text.len() - LONGEST_ROW;
        tail[..LONGEST_ROW].copy_from_slice(&text[start_of_tail..]);
        for (index, cells) in cells.as_chunks_mut::<9>().0.iter_mut().enumerate() {
            let mut has_passed_a_gap = false;
            let row = loop {
                let rest = text.get(at..)?;
                let row: &[u8; N] =
                    rest.first_chunk().or_else(|| tail[at - start_of_tail..].first_chunk())?;
                // The last row may lack its line end.
                let length =
                    if index == 8 && rest.len() == self.width { self.width } else { self.length };
                let is_same = bits_of_pairs(row, &first, |byte, first| byte == first);
                let fitting = bits(row, is_cell) & self.cells | is_same;
                if fitting.trailing_ones() as usize >= length {
                    break row;
                }
                at = if std::mem::replace(&mut has_passed_a_gap, true) { None } else { gap(at) }?;
            };
            for (cell, &place) in cells.iter_mut().zip(&places) {
                *cell = row[place];
            }
            at += self.length;
        }
        // An underscore is a blank only if the board has several, and no other blank.
        let (marks, others) =
            (count(&cells, |cell| cell == b'_'), count(&cells, |cell| cell <= b'0'));
        for cell in &mut cells {
            *cell = if cell.wrapping_sub(b'0') < 10 { *cell - b'0' } else { 0 };
        }
        (marks == 0 || marks > 1 && others == 0 && marks < 81)
            .then_some((cells, at.min(text.len())))
    }

    /// Its cells must all stand apart, or be in no more than three groups.
    #[inline(always)]
    fn of(row: &[u8; LONGEST_ROW]) -> Option<Self> {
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
        (is_even && rest == 0 && places[8] < 64).then_some(Self { places, cells, width, length })
    }
}
