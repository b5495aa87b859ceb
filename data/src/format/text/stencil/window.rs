//! Testing and gathering the cells of one board in each record, 16 bytes at a time.

use sudoku_check::{Backend, Batch, Verdict};

use super::vector::Vector;
use crate::sheet::Column;

/// Where a segment starts in each record, and the distance between them if that is even, or else 0.
pub type Starts<'a> = (&'a [u32], usize);

/// Which bytes are cells, beside `1` to `9`.
#[derive(Clone, Copy, PartialEq)]
pub enum Symbols {
    /// `0` and `.`.
    Plain,
    /// `0`.
    Numbers,
    /// This one alone.
    Marked(u8),
}

/// Sixteen bytes of a board. Masks are 255 where they hold.
#[derive(PartialEq)]
struct Window {
    offset: usize,
    is_cell: [u8; 16],
    is_fixed: [u8; 16],
    fixed: [u8; 16],
    /// The shuffle that moves its cells to their places, from the cell `to` on.
    pick: [u8; 16],
    to: usize,
    /// The cells from `to` that earlier windows wrote, where a store must not run past the board.
    written: Option<[u8; 16]>,
}

#[derive(PartialEq)]
pub struct Cells {
    pub column: usize,
    symbols: Symbols,
    /// The offset of the first cell, if the board can be checked where it lies.
    in_place: Option<usize>,
    windows: Vec<Window>,
}

impl Cells {
    /// `segment` ends with the last cell, and `places` are offsets in it.
    pub fn new(segment: &[u8], places: &[usize; 81], symbols: Symbols, column: usize) -> Self {
        let (mut windows, mut cell) = (Vec::new(), 0);
        for offset in (places[0]..segment.len()).step_by(16) {
            let to = cell.min(81 - 16);
            let written = (to < cell)
                .then(|| std::array::from_fn(|lane| if to + lane < cell { 255 } else { 0 }));
            let zeros = [0; 16];
            let mut window = Window {
                offset,
                is_cell: zeros,
                is_fixed: zeros,
                fixed: zeros,
                pick: [128; 16],
                to,
                written,
            };
            for (lane, &byte) in segment[offset..].iter().take(16).enumerate() {
                if places[cell] == offset + lane {
                    (window.is_cell[lane], window.pick[cell - to]) = (255, lane as u8);
                    cell += 1;
                } else {
                    (window.is_fixed[lane], window.fixed[lane]) = (255, byte);
                }
            }
            windows.push(window);
        }
        let is_whole = places[80] - places[0] == 80 && symbols == Symbols::Plain;
        Self { column, symbols, in_place: is_whole.then_some(places[0]), windows }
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

    /// The same for many evenly spaced boards that stay in place, with the kernel as the test.
    pub fn take_by_kernel(
        &self,
        backend: Backend,
        text: &[u8],
        (starts, stride): Starts<'_>,
        column: &mut Column,
    ) -> Option<usize> {
        let offset =
            self.in_place.filter(|_| stride > 0 && starts.len() >= 32 && !column.is_gathered())?;
        let boards =
            Batch::text_strided(&text[starts[0] as usize + offset..], stride, starts.len()).ok()?;
        let first = column.len();
        column.known.resize(first + starts.len(), Verdict::Malformed);
        let verdicts = &mut column.known[first..];
        boards.with_backend(backend).check_into(verdicts).ok()?;
        let has_stray =
            verdicts.iter().fold(false, |any, &verdict| any | (verdict == Verdict::Malformed));
        let count = if has_stray {
            verdicts.iter().position(|&verdict| verdict == Verdict::Malformed)?
        } else {
            starts.len()
        };
        column.extend_in_place(&starts[..count], offset, stride);
        Some(count)
    }

    /// As [`take`](Self::take), with another test for 81 digits and dots.
    #[inline(always)]
    pub fn take_with<V: Vector>(
        &self,
        token: V::Token,
        is_plain: impl Fn(&[u8; 81]) -> bool,
        text: &[u8],
        (starts, stride): Starts<'_>,
        column: &mut Column,
    ) -> usize {
        match self.in_place.filter(|_| !column.is_gathered()) {
            Some(offset) => {
                let mut count = 0;
                for &start in starts {
                    match text
                        .get(start as usize + offset..start as usize + offset + 81)
                        .map(<&[u8; 81]>::try_from)
                    {
                        Some(Ok(board)) if is_plain(board) => count += 1,
                        _ => break,
                    }
                }
                column.extend_in_place(&starts[..count], offset, stride);
                count
            }
            None => {
                column.gather(text);
                let (boards, mut count) = (column.spare(starts.len()), starts.len());
                for window in &self.windows {
                    count = window.gather::<V>(token, self.symbols, text, &starts[..count], boards);
                }
                column.advance(count);
                count
            }
        }
    }
}

/// Looking a byte up gives it back only if it is one of these, as no 128 can come of a 128.
const fn table(symbols: &[u8]) -> [u8; 16] {
    let (mut table, mut index) = ([128; 16], 0);
    while index < symbols.len() {
        table[symbols[index] as usize % 16] = symbols[index];
        index += 1;
    }
    table
}

pub const PLAIN: [u8; 16] = table(b".0123456789");

#[inline(always)]
fn is_plain<V: Vector>(token: V::Token, board: &[u8; 81]) -> bool {
    let (symbols, mut strays) = (V::load(token, &PLAIN), V::load(token, &[0; 16]));
    for at in [0, 16, 32, 48, 64, 65] {
        let bytes = V::load(token, &board[at..].as_chunks().0[0]);
        strays = strays.or(symbols.lookup(bytes).xor(bytes));
    }
    !strays.any()
}

impl Window {
    #[inline(always)]
    fn gather<V: Vector>(
        &self,
        token: V::Token,
        symbols: Symbols,
        text: &[u8],
        starts: &[u32],
        boards: &mut [[u8; 81]],
    ) -> usize {
        let (digits, blank) = match symbols {
            Symbols::Plain => (const { table(b"0123456789") }, b'.'),
            Symbols::Numbers => (const { table(b"123456789") }, b'0'),
            Symbols::Marked(mark) => (const { table(b"123456789") }, mark),
        };
        let (digits, blank, low) =
            (V::load(token, &digits), V::load(token, &[blank; 16]), V::load(token, &[15; 16]));
        let (is_cell, is_fixed) = (V::load(token, &self.is_cell), V::load(token, &self.is_fixed));
        let (fixed, pick) = (V::load(token, &self.fixed), V::load(token, &self.pick));
        let (written, to) =
            (V::load(token, &self.written.unwrap_or_default()), self.to.min(81 - 16));
        for (index, (&start, board)) in starts.iter().zip(boards).enumerate() {
            let start = start as usize + self.offset;
            let Some(Ok(bytes)) = text.get(start..start + 16).map(<&[u8; 16]>::try_from) else {
                return index;
            };
            let bytes = V::load(token, bytes);
            let is_blank = bytes.equals(blank);
            let strays = digits.lookup(bytes).xor(bytes).and(is_cell).without(is_blank);
            if strays.or(bytes.and(is_fixed).xor(fixed)).any() {
                return index;
            }
            let (mut cells, slot) = (
                bytes.and(low).without(is_blank).lookup(pick),
                &mut board[to..].as_chunks_mut().0[0],
            );
            if self.written.is_some() {
                cells = cells.or(V::load(token, slot).and(written));
            }
            *slot = cells.to_bytes();
        }
        starts.len()
    }
}
