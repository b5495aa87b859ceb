//! Cells, from text or from separate values, and the board that they add up to.

mod cell;
mod grid;
mod judge;
mod short;

use std::fmt;
use std::ops::{Deref, Range};

pub use cell::Cell;
use cell::CellList;
pub use grid::Grid;
pub use judge::CellSum;

use super::null::is_null_cell;
use super::{
    BoardShape, ClassicDigits, Damage, Excerpt, Notation, Reading, Sizes, ToldBlank, is_plain,
};

/// Any number of cells: a row, a board, or what is left of one.
#[derive(Clone)]
pub struct Cells {
    shape: BoardShape,
    notation: Notation,
    list: CellList,
    /// What the strays were, in order. No more are kept than a board has cells.
    strays: Vec<Stray>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stray {
    Text(Excerpt),
    Number(f64),
}

impl Stray {
    fn excerpt(self) -> Excerpt {
        match self {
            Self::Text(text) => text,
            Self::Number(number) => Excerpt::new(number.to_string().as_bytes()),
        }
    }

    /// Whether `--blank` would take it.
    fn could_be_a_blank(self) -> bool {
        self.excerpt().to_string().parse::<ToldBlank>().is_ok()
    }
}

impl Cells {
    /// No cells yet. With several sizes they are those of the largest, until they are counted.
    pub fn new(notation: Notation) -> Self {
        Self { shape: notation.shape(), notation, list: CellList::new(), strays: Vec::new() }
    }

    pub fn shape(&self) -> BoardShape {
        self.shape
    }

    /// The same cells on a board of this shape, where any digit beyond its side is a stray.
    fn in_shape(&self, shape: BoardShape) -> Self {
        let (mut cells, mut strays) =
            (Self::new(self.notation.in_shape(shape)), self.strays.iter());
        for &cell in self.iter() {
            let stray = if cell.is_stray() { strays.next() } else { None };
            if let Some(&stray) = stray {
                cells.push_stray(cell, stray);
            } else if usize::from(cell.digit()) > shape.side() {
                let number = f64::from(cell.digit()) + f64::from(self.notation.offset);
                cells.push_stray(Cell::NUMBER, Stray::Number(number));
            } else {
                cells.push(cell);
            }
        }
        cells
    }

    #[inline]
    pub(super) fn extend(&mut self, cells: &[Cell]) {
        self.list.extend(cells);
    }

    #[inline]
    fn push(&mut self, cell: Cell) {
        self.list.push(cell);
    }

    fn push_stray(&mut self, cell: Cell, stray: Stray) {
        if self.strays.len() < self.shape.cells() {
            self.strays.push(stray);
        }
        self.push(cell);
    }

    pub fn push_word(&mut self, word: &str) {
        self.push_stray(Cell::WORD, Stray::Text(Excerpt::new(word.as_bytes())));
    }

    pub fn push_empty(&mut self) {
        self.push(Cell::EMPTY);
    }

    /// Adds a character, which no offset changes.
    #[inline(always)]
    pub fn push_char(&mut self, symbol: char) {
        match u8::try_from(symbol).ok().and_then(Cell::of_plain) {
            Some(cell) if !cell.is_mark() && usize::from(cell.digit()) <= self.shape.side() => {
                self.push(cell)
            }
            _ => self.push_other_char(symbol),
        }
    }

    /// Adds each character of a text.
    pub(super) fn push_chars(&mut self, text: &[u8]) {
        let mut usual = [Cell::ZERO; size_of::<ClassicDigits>()];
        match usual.get_mut(..text.len()) {
            // This loop, unlike the other, is vectorised.
            Some(cells) if is_plain(text) && self.shape.side() >= BoardShape::CLASSIC.side() => {
                for (cell, &byte) in cells.iter_mut().zip(text) {
                    *cell = if byte == b'.' { Cell::DOT } else { Cell::of_digit(byte - b'0') };
                }
                self.extend(cells);
            }
            _ => {
                for symbol in String::from_utf8_lossy(text).chars() {
                    self.push_char(symbol);
                }
            }
        }
    }

    fn push_other_char(&mut self, symbol: char) {
        let byte = u8::try_from(symbol).ok();
        if let Some(digit) = byte.and_then(|byte| self.shape.digit_of(byte)) {
            self.push(Cell::of_digit(digit));
        } else if matches!(symbol, '.' | '·') || self.notation.is_blank_symbol(symbol) {
            self.push(Cell::DOT);
        } else if let Some(mark) = byte.and_then(Cell::of_mark) {
            self.push(mark);
        } else {
            self.push_word(symbol.encode_utf8(&mut [0; 4]));
        }
    }

    #[inline]
    pub fn push_number(&mut self, number: f64) {
        let value = number - f64::from(self.notation.offset);
        let digit = value as u8;
        if f64::from(digit) == value && usize::from(digit) <= self.shape.side() {
            self.push(Cell::of_digit(digit));
        } else if self.notation.is_blank_number(number) {
            self.push(Cell::ZERO);
        } else if number.is_nan() {
            self.push_word("NaN");
        } else {
            let cell = if number.fract() == 0.0 { Cell::NUMBER } else { Cell::WORD };
            self.push_stray(cell, Stray::Number(number));
        }
    }

    /// Adds one cell, however it is written: `5`, `5.0`, `.`, `None` or as nothing at all.
    pub fn push_token(&mut self, token: &str) {
        let mut symbols = token.chars();
        match (symbols.next(), symbols.next()) {
            (None, _) => self.push_empty(),
            (Some(digit @ '0'..='9'), None) => self.push_number((digit as u8 - b'0').into()),
            (Some(symbol), None) => self.push_char(symbol),
            _ if is_null_cell(token.as_bytes()) => self.push_empty(),
            _ => match token.parse::<f64>() {
                Ok(number) if number.is_infinite() => self.push_word(token),
                Ok(number) => self.push_number(number),
                Err(_) => self.push_word(token),
            },
        }
    }

    /// Adds a part of other cells.
    #[inline]
    pub(super) fn append(&mut self, other: &Self, part: Range<usize>) {
        self.list.extend(&other[part.clone()]);
        if !other.strays.is_empty() {
            let room = self.shape.cells() - self.strays.len();
            self.strays.extend(other.strays_in(part).take(room));
        }
    }

    fn strays_in(&self, part: Range<usize>) -> impl Iterator<Item = Stray> {
        let count = |cells: &[Cell]| cells.iter().filter(|cell| cell.is_stray()).count();
        self.strays.iter().copied().skip(count(&self[..part.start])).take(count(&self[part]))
    }

    #[inline]
    pub(super) fn count(&self, is_wanted: impl Fn(Cell) -> bool) -> usize {
        self.iter().filter(|&&cell| is_wanted(cell)).count()
    }

    /// It has no early exit, so that it is vectorised.
    #[inline]
    pub(super) fn has(&self, is_wanted: impl Fn(Cell) -> bool) -> bool {
        self.iter().fold(false, |found, &cell| found | is_wanted(cell))
    }

    pub fn has_digit(&self) -> bool {
        self.has(Cell::is_digit)
    }

    /// The first blank symbol other than `.` and `0`, if there is one.
    pub fn mark(&self) -> Option<u8> {
        self.iter().find_map(|cell| cell.mark())
    }

    /// Whether the cells from `start` on have one unknown symbol wherever they have no digit.
    pub(super) fn has_one_unknown_mark(&self, start: usize) -> bool {
        let mut strays = self.strays_in(start..self.len());
        self[start..].iter().all(|cell| cell.is_digit() || cell.is_stray())
            && strays
                .next()
                .is_some_and(|first| strays.all(|stray| stray == first) && first.could_be_a_blank())
    }

    /// Takes the cells for a whole board, of the size that is nearest to their number.
    pub fn into_reading(self) -> Reading {
        if self.notation.sizes.are_several() {
            let shape = self.notation.sizes.nearest(BoardShape::cells, self.len());
            return self.in_shape(shape).into_reading();
        }
        self.outcome().reading(&self)
    }

    /// The same for cells that are fields of their own. If none has a cell, no board is there.
    pub fn into_spread_reading(self) -> Reading {
        if self.has(|cell| (cell != Cell::EMPTY) & (cell != Cell::WORD)) {
            return self.into_reading();
        }
        match self.strays.first() {
            Some(&Stray::Text(word)) => Reading::Other(Damage::NoCells(word)),
            _ => Reading::Other(Damage::Empty),
        }
    }

    /// Takes rows for a whole board, of the size that is nearest to their number.
    pub fn join(rows: &[Self], sizes: Sizes) -> Reading {
        let shape = sizes.nearest(BoardShape::side, rows.len());
        if sizes.are_several() {
            let rows: Vec<Self> = rows.iter().map(|row| row.in_shape(shape)).collect();
            return Grid::of_rows(rows.iter(), shape).reading();
        }
        Grid::of_rows(rows.iter(), shape).reading()
    }
}

impl Deref for Cells {
    type Target = [Cell];

    #[inline]
    fn deref(&self) -> &[Cell] {
        &self.list
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", &self[..])
    }
}
