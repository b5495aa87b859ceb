//! Rows whose cells stand in the same columns, with only spaces and bars between them.

use super::grid::{Margin, NO_CELLS, SkimmedGrid};
use crate::value::Cell;
use crate::word::{bits, bits_of_pairs, block_at};

/// Bytes that a row may take, with its line end.
const LONGEST_ROW: usize = 48;

#[inline(always)]
fn is_cell(byte: u8) -> bool {
    (byte.wrapping_sub(b'0') < 10) | (byte == b'.') | (byte == b'_')
}

#[inline]
pub(super) fn grid(
    text: &[u8],
    at: usize,
    gap: impl FnMut(usize) -> Option<usize>,
) -> Option<SkimmedGrid> {
    if let found @ Some(_) = spaced(text, at) {
        return found;
    }
    let first: &[u8; LONGEST_ROW] = text.get(at..)?.first_chunk()?;
    let layout = RowLayout::of(first)?;
    match layout.length {
        ..=16 => layout.read::<16>(text, at, gap),
        17..=32 => layout.read::<32>(text, at, gap),
        _ => layout.read::<LONGEST_ROW>(text, at, gap),
    }
}

/// The commonest grid has a space or a line end after each cell. So every other byte is a cell, and
/// vectors take all of it at once.
#[inline(always)]
fn spaced(text: &[u8], at: usize) -> Option<SkimmedGrid> {
    static JOINTS: [u8; 80] = {
        let (mut joints, mut cell) = ([b' '; 80], 8);
        while cell < joints.len() {
            joints[cell] = b'\n';
            cell += 9;
        }
        joints
    };
    let (bytes, rest) = text.get(at..)?.split_first_chunk::<161>()?;
    (bytes[17] == b'\n' && matches!(rest, [] | [b'\n' | b'<', ..])).then_some(())?;
    let (mut cells, mut differences) = (NO_CELLS, 0);
    for ((cell, &joint), &pair) in cells.iter_mut().zip(&JOINTS).zip(bytes.as_chunks().0) {
        let pair = u16::from_le_bytes(pair);
        (*cell, differences) = (pair as u8, differences | (pair >> 8) as u8 ^ joint);
    }
    cells[80] = bytes[160];
    let end = at + bytes.len() + usize::from(rest.starts_with(b"\n"));
    let grid = (differences == 0).then(|| SkimmedGrid::new(&cells, end, Margin::None))??;
    grid.odd_blank.is_none_or(Cell::is_mark).then_some(grid)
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
    ) -> Option<SkimmedGrid> {
        let (first, mut cells) = (block_at::<N>(text, at), NO_CELLS);
        let places = self.places.map(|place| usize::from(place).min(N - 1));
        // The last rows are read from a copy, so that they lie in whole blocks too.
        let mut tail = [0; 2 * LONGEST_ROW];
        let start_of_tail = text.len() - LONGEST_ROW;
        tail[..LONGEST_ROW].copy_from_slice(&text[start_of_tail..]);
        for (index, cells) in cells[..81].as_chunks_mut::<9>().0.iter_mut().enumerate() {
            let mut has_passed_a_gap = false;
            let (row, length) = loop {
                let rest = text.get(at..)?;
                let row: &[u8; N] =
                    rest.first_chunk().or_else(|| tail[at - start_of_tail..].first_chunk())?;
                let is_cut = index == 8 && matches!(rest.get(self.width), None | Some(b'<'));
                let length = if is_cut { self.width } else { self.length };
                let is_same = bits_of_pairs(row, &first, |byte, first| byte == first);
                let fitting = bits(row, is_cell) & self.cells | is_same;
                if fitting.trailing_ones() as usize >= length {
                    break (row, length);
                }
                at = if std::mem::replace(&mut has_passed_a_gap, true) { None } else { gap(at) }?;
            };
            for (cell, &place) in cells.iter_mut().zip(&places) {
                *cell = row[place];
            }
            at += length;
        }
        SkimmedGrid::new(&cells, at, Margin::None)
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
