//! The boards of one field. 9x9 boards are left where they lie in the text if all can be, and
//! otherwise boards are gathered.

mod copy;
mod kernels;

use std::io;
use std::ops::Range;
use std::sync::Arc;

pub use kernels::ColumnBoards;
use sudoku_check::Verdict;

use super::lines::LineNumbers;
use super::{Buffer, before_run};
use crate::place::Label;
use crate::source::Region;
use crate::value::{
    Blank, BoardShape, ClassicDigits, Damage, Digits, Notation, Number, Reading, Sizes, Sought,
    Thinking, is_plain, narrow, stray_number,
};

/// Where a value is, if that is not where its field usually has it.
#[derive(Clone)]
pub enum Detour {
    /// In JSON, from its line or item.
    Path(Arc<str>),
    /// In the same record, but in a field that is not checked.
    Field(Label),
    /// Nowhere, so that it goes by its puzzle.
    Puzzle,
}

/// Where the boards are.
#[derive(Clone, Copy, Default, PartialEq)]
enum Home {
    /// In the text, at `starts`.
    #[default]
    Text,
    EvenlyInText {
        first: usize,
        stride: usize,
    },
    /// As digits in `cells`.
    Gathered,
    /// As digits in `bytes`, just as a file has them: only the kernel finds the strays.
    Raw {
        are_signed: bool,
    },
}

/// The values of one field. The cells of a row with damage or a gap mean nothing.
#[derive(Default)]
pub struct Column {
    sizes: Sizes,
    /// With several sizes, the shape of each row. Every row then has room for the largest.
    shapes: Vec<BoardShape>,
    len: usize,
    home: Home,
    starts: Vec<usize>,
    /// The digits of the gathered boards. It never shrinks, so that it is zeroed only once.
    cells: Vec<u8>,
    bytes: Buffer,
    /// Verdicts that the kernel gave on the way, for some of the rows. `Malformed` says nothing.
    pub known: Vec<Verdict>,
    /// For some of the rows, whether the kernel has found that the value fills in its puzzle. In
    /// rows that are yet to be paired by order, that is the value before it.
    pub known_to_fit: Vec<bool>,
    pub damaged: Vec<(u32, Damage)>,
    /// The rows in which this field has no part.
    pub gaps: Vec<u32>,
    detours: Vec<(u32, Detour)>,
    pub lines: LineNumbers,
    /// The rows whose board may only echo the puzzle, each with all that was read.
    echoes: Vec<(u32, Reading)>,
    /// The prompts that end by opening the thinking, or the replies that may leave it.
    pub thinking: Vec<(u32, Thinking)>,
}

impl Column {
    /// Where the digits of these rows are, among those of all rows.
    #[inline]
    fn places(&self, rows: Range<usize>) -> Range<usize> {
        let cells = self.sizes.largest().cells();
        rows.start * cells..rows.end * cells
    }

    /// Empties it, for boards of these sizes.
    pub fn reset(&mut self, sizes: Sizes) {
        self.home = if sizes.is_classic() { Home::Text } else { Home::Gathered };
        (self.len, self.sizes) = (0, sizes);
        self.shapes.clear();
        self.starts.clear();
        self.known.clear();
        self.known_to_fit.clear();
        self.damaged.clear();
        self.gaps.clear();
        self.detours.clear();
        self.lines.clear();
        self.echoes.clear();
        self.thinking.clear();
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The shape of the board in a row.
    #[inline]
    pub fn shape(&self, row: usize) -> BoardShape {
        self.shapes.get(row).copied().unwrap_or(self.sizes.largest())
    }

    pub fn has_several_sizes(&self) -> bool {
        self.sizes.are_several()
    }

    pub fn is_gathered(&self) -> bool {
        self.home == Home::Gathered
    }

    /// Drops the rows from `len` on.
    pub fn truncate(&mut self, len: usize) {
        self.len = len;
        self.starts.truncate(len);
        self.known.truncate(len);
        self.known_to_fit.truncate(len);
        while self.damaged.pop_if(|(row, _)| *row as usize >= len).is_some() {}
        self.shapes.truncate(len);
        while self.thinking.pop_if(|(row, _)| *row as usize >= len).is_some() {}
        while self.echoes.pop_if(|(row, _)| *row as usize >= len).is_some() {}
    }

    /// Makes it these cells, among which only the kernel finds the strays. It must have one size.
    pub fn set_raw(&mut self, cells: &[u8]) {
        self.bytes.set(cells);
        (self.len, self.home) =
            (cells.len() / self.shape(0).cells(), Home::Raw { are_signed: false });
    }

    /// Makes it all the whole boards of one byte a cell among `count` at `offset`. It must have
    /// one size.
    pub fn read_raw(
        &mut self,
        region: &Region,
        offset: u64,
        count: usize,
        are_signed: bool,
    ) -> io::Result<()> {
        self.bytes.read_aligned(region, offset, self.places(0..count).end)?;
        (self.len, self.home) =
            (self.bytes.len() / self.shape(0).cells(), Home::Raw { are_signed });
        Ok(())
    }

    /// Copies the boards so far out of `text`.
    #[inline]
    pub fn gather(&mut self, text: &[u8]) {
        if !self.is_gathered() {
            let mut cells = std::mem::take(&mut self.cells);
            cells.resize(cells.len().max(self.places(0..self.len).end), 0);
            self.copy_digits(text, 0..self.len, &mut cells[self.places(0..self.len)]);
            (self.cells, self.home) = (cells, Home::Gathered);
        }
    }

    /// Room for the digits of the next boards of a gathered column. With one size,
    /// [`advance`](Self::advance) takes them in.
    #[inline]
    pub fn room(&mut self, count: usize) -> &mut [u8] {
        let places = self.places(self.len..self.len + count);
        if self.cells.len() < places.end {
            self.cells.resize(places.end, 0);
        }
        &mut self.cells[places]
    }

    /// Adds to a gathered column all the boards that these numbers are, if every one is a cell.
    /// `notation` has their one size. With several sizes in the column, they must be one board.
    #[inline]
    pub fn try_numbers<V: Copy, N: Number>(
        &mut self,
        values: &[V],
        decode: impl Fn(V) -> N,
        notation: Notation,
    ) -> bool {
        let count = values.len() / notation.shape().cells();
        let are_cells = narrow(values, decode, notation, &mut self.room(count)[..values.len()]);
        if are_cells {
            self.note_shape(notation.shape());
            self.advance(count);
        }
        are_cells
    }

    #[inline]
    fn note_shape(&mut self, shape: BoardShape) {
        if self.sizes.are_several() {
            self.shapes.push(shape);
        }
    }

    /// Takes in the boards that were written to [`room`](Self::room).
    #[inline]
    pub fn advance(&mut self, count: usize) {
        self.len += count;
    }

    /// The start of each board in the text, listed now if they lay evenly.
    #[inline]
    fn starts(&mut self) -> &mut Vec<usize> {
        if let Home::EvenlyInText { first, stride } = self.home {
            self.starts.extend((0..self.len).map(|row| first + row * stride));
            self.home = Home::Text;
        }
        &mut self.starts
    }

    /// Adds the board of digits and dots at `start`.
    #[inline]
    pub fn push_in_place(&mut self, text: &[u8], start: usize) {
        match self.home {
            Home::Gathered => read_digits(text, start, self.room(1)),
            Home::EvenlyInText { first, stride } if start == first + self.len * stride => {}
            _ => self.starts().push(start),
        }
        self.len += 1;
    }

    /// Adds the boards at `offset` from each of `starts`, to a column that is not gathered. They
    /// are `stride` apart, unless that is 0.
    #[inline]
    pub fn extend_in_place(&mut self, starts: &[u32], offset: usize, stride: usize) {
        let Some(next) = starts.first().map(|&start| start as usize + offset) else { return };
        let even =
            next.checked_sub(self.len * stride).map(|first| Home::EvenlyInText { first, stride });
        match even.filter(|&even| stride > 0 && (self.len == 0 || self.home == even)) {
            Some(even) => self.home = even,
            None => self.starts().extend(starts.iter().map(|&start| start as usize + offset)),
        }
        self.len += starts.len();
    }

    #[inline]
    pub fn push_digits(&mut self, text: &[u8], digits: &Digits) {
        self.gather(text);
        digits.with(|cells| self.room(1)[..cells.len()].copy_from_slice(cells));
        self.note_shape(self.sizes.nearest(BoardShape::cells, digits.len()));
        self.len += 1;
    }

    /// Adds what was read from `text`: from its bytes at `from`, if it has just those.
    #[inline]
    pub fn push(&mut self, text: &[u8], from: Range<usize>, sought: &Sought, blank: Blank) {
        let Sought { reading, thinking, .. } = sought;
        if let Some(thinking) = *thinking {
            self.thinking.push((self.len as u32, thinking));
        }
        if matches!(reading, Reading::MaybeEcho { .. }) {
            self.echoes.push((self.len as u32, reading.clone()));
        }
        match reading.resolve(blank) {
            Ok(Digits::Classic(digits))
                if from.len() == digits.len()
                    && self.sizes.is_classic()
                    && is_plain(&text[from.clone()]) =>
            {
                self.push_in_place(text, from.start)
            }
            Ok(digits) => self.push_digits(text, digits),
            Err(damage) => self.push_damage(damage),
        }
    }

    #[inline(always)]
    pub fn push_damage(&mut self, damage: Damage) {
        self.damaged.push((self.len as u32, damage));
        self.push_nothing();
    }

    pub fn push_gap(&mut self) {
        self.gaps.push(self.len as u32);
        self.push_nothing();
    }

    #[inline(always)]
    fn push_nothing(&mut self) {
        if self.is_gathered() {
            self.room(1);
            self.note_shape(self.sizes.largest());
        } else {
            self.starts().push(0);
        }
        self.len += 1;
    }

    /// The rows whose board may only echo the puzzle, each with all that was read.
    pub fn take_echoes(&mut self) -> Vec<(u32, Reading)> {
        std::mem::take(&mut self.echoes)
    }

    /// Changes the value in a row of a gathered column, for one of the same size.
    pub fn replace(&mut self, row: usize, reading: &Reading) {
        match reading.resolve(Blank::default()) {
            Ok(digits) => {
                let places = self.places(row..row + 1);
                self.cells[places][..digits.len()].copy_from_slice(digits);
            }
            Err(damage) => self.spoil(row, damage),
        }
    }

    pub fn thinking(&self, row: usize) -> Option<Thinking> {
        let found = self.thinking.binary_search_by_key(&(row as u32), |(row, _)| *row);
        found.ok().map(|found| self.thinking[found].1)
    }

    /// Makes the value in a row a damaged one.
    pub fn spoil(&mut self, row: usize, damage: Damage) {
        match self.damaged.binary_search_by_key(&(row as u32), |(row, _)| *row) {
            Ok(at) => self.damaged[at].1 = damage,
            Err(at) => self.damaged.insert(at, (row as u32, damage)),
        }
    }

    /// Whether the row has a board, valid or not.
    pub fn has_board(&self, row: usize) -> bool {
        !self.is_gap(row) && self.damage(row).is_none()
    }

    /// Says where the next value is.
    pub fn divert(&mut self, detour: Detour) {
        self.detours.push((self.len as u32, detour));
    }

    /// Says where the values in these rows are, which come after all others that have a detour.
    pub fn divert_rows(&mut self, rows: Range<usize>, detour: &Detour) {
        self.detours.extend(rows.map(|row| (row as u32, detour.clone())));
    }

    pub fn detour(&self, row: usize) -> Option<&Detour> {
        let found = self.detours.binary_search_by_key(&(row as u32), |(row, _)| *row);
        found.ok().map(|found| &self.detours[found].1)
    }

    /// The row of the value that holds in this one. A record may have several answers in one field,
    /// and the further ones have rows of their own, with a gap for the puzzle.
    #[inline]
    pub fn latest_value(&self, row: usize) -> Option<usize> {
        before_run(&self.gaps, row as u32).map(|row| row as usize)
    }

    pub fn is_gap(&self, row: usize) -> bool {
        self.gaps.binary_search(&(row as u32)).is_ok()
    }

    pub fn damage(&self, row: usize) -> Option<Damage> {
        if let Home::Raw { are_signed } = self.home {
            let (digits, shape) = (self.gathered(row), self.shape(row));
            let number = |cell: usize| {
                if are_signed { digits[cell].cast_signed().into() } else { digits[cell].into() }
            };
            return digits
                .iter()
                .any(|&digit| usize::from(digit) > shape.side())
                .then(|| stray_number(digits, Notation::default().in_shape(shape), &number));
        }
        let found = self.damaged.binary_search_by_key(&(row as u32), |(row, _)| *row);
        found.ok().map(|found| self.damaged[found].1)
    }

    /// The 9x9 board in a row, if its digits lie ready and need no copy.
    #[inline(always)]
    pub fn classic_in_place(&self, row: usize) -> Option<&ClassicDigits> {
        let is_in_text = matches!(self.home, Home::Text | Home::EvenlyInText { .. });
        (self.sizes.is_classic() && !is_in_text).then(|| self.gathered(row).try_into().ok())?
    }

    /// The board in a row.
    #[inline(always)]
    pub fn digits(&self, text: &[u8], row: usize) -> Digits {
        if self.sizes.is_classic() {
            Digits::Classic(self.classic_digits(text, row))
        } else {
            self.gathered(row).into()
        }
    }

    /// The board in a row, where boards do not lie in the text.
    #[inline]
    pub fn gathered(&self, row: usize) -> &[u8] {
        &self.gathered_rows(row..row + 1)[..self.shape(row).cells()]
    }

    #[inline]
    fn gathered_rows(&self, rows: Range<usize>) -> &[u8] {
        let all = if let Home::Raw { .. } = self.home { &self.bytes } else { &self.cells[..] };
        &all[self.places(rows)]
    }

    /// Where the board of a row starts, if boards lie in the text.
    #[inline(always)]
    fn start_in_text(&self, row: usize) -> Option<usize> {
        match self.home {
            Home::Text => Some(self.starts[row]),
            Home::EvenlyInText { first, stride } => Some(first + row * stride),
            Home::Gathered | Home::Raw { .. } => None,
        }
    }

    #[inline(always)]
    fn classic_digits(&self, text: &[u8], row: usize) -> ClassicDigits {
        let mut board: ClassicDigits = [0; _];
        match self.start_in_text(row) {
            Some(start) => read_digits(text, start, &mut board),
            None => board.copy_from_slice(self.gathered(row)),
        }
        board
    }

    /// Fills `digits` with those of all these rows.
    fn copy_digits(&self, text: &[u8], rows: Range<usize>, digits: &mut [u8]) {
        if let Home::Gathered | Home::Raw { .. } = self.home {
            return digits.copy_from_slice(self.gathered_rows(rows));
        }
        for (board, row) in digits.as_chunks_mut().0.iter_mut().zip(rows) {
            *board = self.classic_digits(text, row);
        }
    }
}

/// Reads the digits and dots at `start`. A row with no board may start too near the end of the text.
#[inline(always)]
fn read_digits(text: &[u8], start: usize, digits: &mut [u8]) {
    let Some(cells) = text.get(start..start + digits.len()) else { return digits.fill(0) };
    for (digit, cell) in digits.iter_mut().zip(cells) {
        *digit = cell.saturating_sub(b'0');
    }
}
