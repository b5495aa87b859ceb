//! Testing and gathering the cells of one board in each record, 16 bytes at a time.

use std::slice::ChunksExactMut;

use sudoku_check::{Backend, Batch, Verdict};

use super::pairs::take_pairs;
use super::vector::Vector;
use super::{KERNEL_LANES, Starts};
use crate::sheet::Column;
use crate::value::ClassicDigits;

/// Bytes in a vector.
const LANES: usize = 16;
/// A lane of a mask that holds.
const SET: u8 = 255;
/// An index that [`Vector::lookup`] turns into 0.
const NOWHERE: u8 = 128;

type Lanes = [u8; LANES];

/// Which bytes are cells, beside the digits.
#[derive(Clone, Copy, PartialEq)]
pub enum Symbols {
    /// `0` and `.`.
    Plain,
    /// `0`.
    Numbers,
    /// This one alone.
    Marked(u8),
}

impl Symbols {
    /// A [`table`] of the digits of a board with this side, and the one other byte that is a cell.
    fn digits_and_blank(self, side: usize) -> (Lanes, u8) {
        let from_zero = &b"0123456789"[..=side];
        match self {
            Self::Plain => (table(from_zero), b'.'),
            Self::Numbers => (table(&from_zero[1..]), b'0'),
            Self::Marked(mark) => (table(&from_zero[1..]), mark),
        }
    }
}

/// Sixteen bytes of a board as it is printed.
#[derive(PartialEq)]
struct Window {
    /// From the start of its segment.
    offset: usize,
    is_cell: Lanes,
    is_fixed: Lanes,
    /// The bytes between its cells.
    fixed: Lanes,
    /// The shuffle that moves its cells to their places, from the cell `to` on.
    pick: Lanes,
    to: usize,
    /// The cells from `to` that earlier windows wrote, where a store must not run past the board.
    written: Option<Lanes>,
}

/// How one board lies in a segment.
#[derive(PartialEq)]
pub struct CellPlaces {
    pub column: usize,
    symbols: Symbols,
    /// How many cells there are.
    count: usize,
    /// The offset of the first cell, if it is a 9x9 board that can be checked where it lies.
    in_place: Option<usize>,
    windows: Vec<Window>,
}

impl CellPlaces {
    /// `segment` ends with the last cell, and `places` are offsets in it.
    pub fn new(segment: &[u8], places: &[usize], symbols: Symbols, column: usize) -> Self {
        let (first, count) = (places[0], places.len());
        let offsets = (first..segment.len()).step_by(LANES);
        let windows = offsets.map(|offset| Window::new(segment, places, offset)).collect();
        let is_bare = segment.len() - first == count
            && count == size_of::<ClassicDigits>()
            && symbols == Symbols::Plain;
        Self { column, symbols, count, in_place: is_bare.then_some(first), windows }
    }

    /// Adds to `column` the board of each segment at `starts`, up to the first that does not fit,
    /// and gives their number.
    #[inline(always)]
    pub fn take<V: Vector>(
        &self,
        token: V::Token,
        text: &[u8],
        starts: Starts<'_>,
        column: &mut Column,
    ) -> usize {
        self.take_with::<V>(
            token,
            #[inline(always)]
            |board| is_plain::<V>(token, board),
            text,
            starts,
            column,
        )
    }

    /// As [`take`](Self::take) with the kernel as the test, whose verdicts the column keeps. It
    /// gives `None` unless the boards are many, evenly spaced, and can stay in place.
    pub fn take_by_kernel(
        &self,
        backend: Backend,
        text: &[u8],
        Starts { offsets, stride }: Starts<'_>,
        has_pairs: bool,
        column: &mut Column,
    ) -> Option<usize> {
        let offset = self.in_place?;
        if stride == 0 || offsets.len() < KERNEL_LANES || column.is_gathered() {
            return None;
        }
        let from_first = &text[offsets[0] as usize + offset..];
        if has_pairs
            && let Some(count) = take_pairs(backend, from_first, stride, offsets.len(), column)
        {
            column.extend_in_place(&offsets[..count], offset, stride);
            return Some(count);
        }
        let boards = Batch::text_strided(from_first, stride, offsets.len()).ok()?;
        let first_row = column.len();
        column.known.resize(first_row + offsets.len(), Verdict::Malformed);
        let verdicts = &mut column.known[first_row..];
        boards.with_backend(backend).check_into(verdicts).ok()?;
        let count = before_malformed(verdicts);
        column.extend_in_place(&offsets[..count], offset, stride);
        Some(count)
    }

    /// As [`take`](Self::take), with another test for 81 digits and dots.
    #[inline(always)]
    pub fn take_with<V: Vector>(
        &self,
        token: V::Token,
        is_plain: impl Fn(&[u8; 81]) -> bool,
        text: &[u8],
        Starts { offsets, stride }: Starts<'_>,
        column: &mut Column,
    ) -> usize {
        let Some(offset) = self.in_place.filter(|_| !column.is_gathered()) else {
            return self.gather::<V>(token, text, offsets, column);
        };
        // An iterator's methods would not be inlined here, and would lose the CPU features.
        let mut count = 0;
        for &start in offsets {
            let start = start as usize + offset;
            match text.get(start..start + 81).map(<&[u8; 81]>::try_from) {
                Some(Ok(board)) if is_plain(board) => count += 1,
                _ => break,
            }
        }
        column.extend_in_place(&offsets[..count], offset, stride);
        count
    }

    /// Copies the cells into the column, one window of all the boards at a time.
    #[inline(always)]
    fn gather<V: Vector>(
        &self,
        token: V::Token,
        text: &[u8],
        starts: &[u32],
        column: &mut Column,
    ) -> usize {
        column.gather(text);
        let (boards, mut count) = (column.room(starts.len()), starts.len());
        let symbols = self.symbols.digits_and_blank(self.count.isqrt());
        for window in &self.windows {
            count = window.gather::<V>(
                token,
                symbols,
                text,
                &starts[..count],
                boards.chunks_exact_mut(self.count),
            );
        }
        column.advance(count);
        count
    }
}

/// How many verdicts come before the first that is `Malformed`.
fn before_malformed(verdicts: &[Verdict]) -> usize {
    let is_malformed = |verdict: &Verdict| *verdict == Verdict::Malformed;
    // Mostly there is none, which a loop with no early end sees a vector at a time.
    let has_any = verdicts.iter().fold(false, |any, verdict| any | is_malformed(verdict));
    let first = if has_any { verdicts.iter().position(is_malformed) } else { None };
    first.unwrap_or(verdicts.len())
}

/// A table in which looking a byte up gives that byte back only if it is one of `symbols`. The
/// filler is no exception, since looking it up gives 0.
const fn table(symbols: &[u8]) -> Lanes {
    let (mut table, mut index) = ([NOWHERE; LANES], 0);
    while index < symbols.len() {
        table[symbols[index] as usize % LANES] = symbols[index];
        index += 1;
    }
    table
}

pub const PLAIN: Lanes = table(b".0123456789");

#[inline(always)]
fn is_plain<V: Vector>(token: V::Token, board: &[u8; 81]) -> bool {
    let (symbols, mut strays) = (V::load(token, &PLAIN), V::load(token, &[0; LANES]));
    for at in [0, 16, 32, 48, 64, board.len() - LANES] {
        let bytes = V::load(token, &board[at..].as_chunks().0[0]);
        strays = strays.or(symbols.lookup(bytes).xor(bytes));
    }
    !strays.any()
}

impl Window {
    /// The window at `offset` in a segment that ends with the last of the cells at `places`.
    fn new(segment: &[u8], places: &[usize], offset: usize) -> Self {
        let mut cell = places.partition_point(|&place| place < offset);
        // A whole vector is stored, and must stay within the board.
        let to = cell.min(places.len() - LANES);
        let is_written = |lane: usize| if to + lane < cell { SET } else { 0 };
        let mut window = Self {
            offset,
            is_cell: [0; LANES],
            is_fixed: [0; LANES],
            fixed: [0; LANES],
            pick: [NOWHERE; LANES],
            to,
            written: (to < cell).then(|| std::array::from_fn(is_written)),
        };
        for (lane, &byte) in segment[offset..].iter().take(LANES).enumerate() {
            if places[cell] == offset + lane {
                window.is_cell[lane] = SET;
                window.pick[cell - to] = lane as u8;
                cell += 1;
            } else {
                window.is_fixed[lane] = SET;
                window.fixed[lane] = byte;
            }
        }
        window
    }

    /// Stores its cells in each board, up to the first record that does not fit, and gives their
    /// number.
    #[inline(always)]
    fn gather<V: Vector>(
        &self,
        token: V::Token,
        (digits, blank): (Lanes, u8),
        text: &[u8],
        starts: &[u32],
        boards: ChunksExactMut<'_, u8>,
    ) -> usize {
        let (digits, blank) = (V::load(token, &digits), V::load(token, &[blank; LANES]));
        let low_bits = V::load(token, &[0x0F; LANES]);
        let (is_cell, is_fixed) = (V::load(token, &self.is_cell), V::load(token, &self.is_fixed));
        let (fixed, pick) = (V::load(token, &self.fixed), V::load(token, &self.pick));
        let written = V::load(token, &self.written.unwrap_or_default());
        for (index, (&start, board)) in starts.iter().zip(boards).enumerate() {
            let start = start as usize + self.offset;
            let Some(Ok(bytes)) = text.get(start..start + LANES).map(<&Lanes>::try_from) else {
                return index;
            };
            let bytes = V::load(token, bytes);
            let is_blank = bytes.equals(blank);
            let strays = digits.lookup(bytes).xor(bytes).and(is_cell).without(is_blank);
            let changes = bytes.and(is_fixed).xor(fixed);
            if strays.or(changes).any() {
                return index;
            }
            let mut cells = bytes.and(low_bits).without(is_blank).lookup(pick);
            let slot = &mut board[self.to..].as_chunks_mut().0[0];
            if self.written.is_some() {
                cells = cells.or(V::load(token, slot).and(written));
            }
            *slot = cells.to_bytes();
        }
        starts.len()
    }
}
