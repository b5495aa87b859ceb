//! Testing and gathering the cells of one board in each record, 16 bytes at a time.

use std::slice::ChunksExactMut;

use fearless_simd::prelude::*;
use fearless_simd::u8x16;
use sudoku_check::{Backend, Batch, Verdict};

use super::pairs::take_pairs;
use super::{KERNEL_LANES, Starts};
use crate::sheet::Column;
use crate::value::{ClassicDigits, count_while};
use crate::vector::{VectorJob, is_plain};

/// Bytes in a vector.
const LANES: usize = 16;
/// A lane of a mask that holds.
const SET: u8 = 255;
/// An index that a shuffle turns into 0.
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
    /// `.`, on a board that has capitals for its higher digits.
    Lettered,
}

impl Symbols {
    /// The lowest digit that is a cell, and the one other byte that is.
    fn lowest_and_blank(self) -> (u8, u8) {
        match self {
            Self::Plain => (0, b'.'),
            Self::Numbers => (1, b'0'),
            Self::Marked(mark) => (1, mark),
            Self::Lettered => (1, b'.'),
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

    /// The offset of its first cell, if it can stay in the text of this column.
    #[inline(always)]
    pub fn in_place(&self, column: &Column) -> Option<usize> {
        self.in_place.filter(|_| !column.is_gathered())
    }

    /// Adds to `column` the board of each segment at `starts`, up to the first that does not fit,
    /// and gives their number.
    #[inline(always)]
    fn take<S: Simd>(
        &self,
        simd: S,
        text: &[u8],
        Starts { offsets, stride }: Starts<'_>,
        column: &mut Column,
    ) -> usize {
        let Some(offset) = self.in_place(column) else {
            return self.gather(simd, text, offsets, column);
        };
        // An iterator's methods would not be inlined here, and would lose the CPU features.
        let mut count = 0;
        for &start in offsets {
            let start = start as usize + offset;
            match text.get(start..start + 81).map(<&[u8; 81]>::try_from) {
                Some(Ok(board)) if is_plain(simd, board) => count += 1,
                _ => break,
            }
        }
        column.extend_in_place(&offsets[..count], offset, stride);
        count
    }

    /// As [`take`](Self::take), for boards that will be tested where they lie.
    #[inline(always)]
    pub fn take_untested(&self, starts: Starts<'_>, column: &mut Column) -> Option<usize> {
        column.extend_in_place(starts.offsets, self.in_place(column)?, starts.stride);
        Some(starts.len())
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
    ) -> Option<Checked> {
        let offset = self.in_place(column)?;
        if stride == 0 || offsets.len() < KERNEL_LANES {
            return None;
        }
        let from_first = &text[offsets[0] as usize + offset..];
        if has_pairs
            && let Some(count) = take_pairs(backend, from_first, stride, offsets.len(), column)
        {
            column.extend_in_place(&offsets[..count], offset, stride);
            return Some(Checked { count, saw_line_feeds: false });
        }
        let boards = Batch::text_strided(from_first, stride, offsets.len()).ok()?;
        let first_row = column.len();
        column.known.resize(first_row + offsets.len(), Verdict::Malformed);
        let verdicts = &mut column.known[first_row..];
        let saw_line_feeds = boards.with_backend(backend).check_lines_into(verdicts).ok()?;
        let count = count_while(verdicts, |verdict| verdict != Verdict::Malformed);
        column.extend_in_place(&offsets[..count], offset, stride);
        Some(Checked { count, saw_line_feeds })
    }

    /// Copies the cells into the column, one window of all the boards at a time.
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, text: &[u8], starts: &[u32], column: &mut Column) -> usize {
        column.gather(text);
        let (boards, mut count) = (column.room(starts.len()), starts.len());
        for window in &self.windows {
            let (starts, boards) = (&starts[..count], boards.chunks_exact_mut(self.count));
            count = window.gather(simd, self, text, starts, boards);
        }
        column.advance(count);
        count
    }
}

/// What the kernel found in a batch.
#[derive(Clone, Copy)]
pub struct Checked {
    /// The boards before the first that does not fit.
    pub count: usize,
    /// Whether a line feed is known to follow each of them.
    pub saw_line_feeds: bool,
}

/// A call of [`CellPlaces::take`].
pub struct TakeBoards<'a> {
    pub board: &'a CellPlaces,
    pub text: &'a [u8],
    pub starts: Starts<'a>,
    pub column: &'a mut Column,
}

impl VectorJob for TakeBoards<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> usize {
        self.board.take(simd, self.text, self.starts, self.column)
    }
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
    fn gather<S: Simd>(
        &self,
        simd: S,
        board: &CellPlaces,
        text: &[u8],
        starts: &[u32],
        boards: ChunksExactMut<'_, u8>,
    ) -> usize {
        let ((lowest, blank), side) = (board.symbols.lowest_and_blank(), board.count.isqrt() as u8);
        let has_letters = board.symbols == Symbols::Lettered;
        let (is_cell, is_fixed) =
            (u8x16::load_array(simd, self.is_cell), u8x16::load_array(simd, self.is_fixed));
        let (fixed, pick) =
            (u8x16::load_array(simd, self.fixed), u8x16::load_array(simd, self.pick));
        let (written, zero) =
            (u8x16::load_array(simd, self.written.unwrap_or_default()), u8x16::splat(simd, 0));
        for (index, (&start, board)) in starts.iter().zip(boards).enumerate() {
            let start = start as usize + self.offset;
            let Some(bytes) = text.get(start..start + LANES) else { return index };
            let bytes = u8x16::from_slice(simd, bytes);
            let mut digits = bytes - b'0';
            if has_letters {
                digits = digits.simd_le(9).select(digits, (bytes - b'A').saturating_add(10));
            }
            let is_blank = bytes.simd_eq(blank);
            let strays = is_blank.select(zero, (digits - lowest).saturating_sub(side - lowest));
            if !(strays & is_cell | bytes & is_fixed ^ fixed).simd_eq(0).all_true() {
                return index;
            }
            let mut cells = is_blank.select(zero, digits).swizzle_dyn_precise(pick);
            let slot = &mut board[self.to..self.to + LANES];
            if self.written.is_some() {
                cells |= u8x16::from_slice(simd, slot) & written;
            }
            cells.store_slice(slot);
        }
        starts.len()
    }
}
