//! One cell as it was written, and a list of them.

use std::fmt;
use std::ops::Deref;

use crate::value::glance::MARKS;

/// A digit, one of the ways to write a blank, or a stray: something that is neither.
///
/// It is one byte, so that loops over a board are vectorised. A digit is its own value, and every
/// other kind is a printable character.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cell(u8);

impl Cell {
    pub const ZERO: Self = Self(0);
    /// A dot, or the blank that the user has named.
    pub const DOT: Self = Self(b'.');
    /// A field with nothing in it.
    pub const EMPTY: Self = Self(b' ');
    /// A stray that is a whole number.
    pub const NUMBER: Self = Self(b'#');
    /// Any other stray.
    pub const WORD: Self = Self(b'!');

    /// A digit, or [`ZERO`](Self::ZERO).
    pub fn of_digit(digit: u8) -> Self {
        Self(digit)
    }

    /// A symbol such as `x`, which is a blank only where it is used as one.
    pub fn of_mark(symbol: u8) -> Option<Self> {
        MARKS.contains(&symbol).then_some(Self(symbol))
    }

    /// A digit from `0` to `9`, a dot or an underscore.
    #[inline]
    pub fn of_plain(byte: u8) -> Option<Self> {
        match byte {
            b'0'..=b'9' => Some(Self(byte - b'0')),
            b'.' | b'_' => Some(Self(byte)),
            _ => None,
        }
    }

    /// Its digit, or 0 if it has none.
    #[inline]
    pub fn digit(self) -> u8 {
        if self.0 < Self::EMPTY.0 { self.0 } else { 0 }
    }

    #[inline]
    pub fn is_digit(self) -> bool {
        self.digit() > 0
    }

    #[inline]
    pub fn is_usual_blank(self) -> bool {
        (self == Self::ZERO) | (self == Self::DOT)
    }

    #[inline]
    pub fn is_stray(self) -> bool {
        (self == Self::NUMBER) | (self == Self::WORD)
    }

    #[inline]
    pub fn is_mark(self) -> bool {
        (self.0 > Self::NUMBER.0) & (self != Self::DOT)
    }

    pub fn mark(self) -> Option<u8> {
        self.is_mark().then_some(self.0)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::EMPTY => f.write_str("empty"),
            Self::NUMBER => f.write_str("number"),
            Self::WORD => f.write_str("word"),
            cell if cell.0 < Self::EMPTY.0 => write!(f, "{}", cell.0),
            cell => write!(f, "{}", char::from(cell.0)),
        }
    }
}

/// A list of cells that allocates only when it outgrows the usual board.
#[derive(Clone)]
pub struct CellList {
    len: usize,
    few: [Cell; Self::FEW],
    many: Vec<Cell>,
}

impl CellList {
    const FEW: usize = 88;

    pub fn new() -> Self {
        Self { len: 0, few: [Cell::ZERO; Self::FEW], many: Vec::new() }
    }

    #[inline]
    pub fn push(&mut self, cell: Cell) {
        match self.few.get_mut(self.len) {
            Some(slot) => {
                *slot = cell;
                self.len += 1;
            }
            None => self.spill(&[cell]),
        }
    }

    #[inline]
    pub fn extend(&mut self, cells: &[Cell]) {
        match self.few.get_mut(self.len..self.len + cells.len()) {
            Some(slots) => {
                slots.copy_from_slice(cells);
                self.len += cells.len();
            }
            None => self.spill(cells),
        }
    }

    fn spill(&mut self, cells: &[Cell]) {
        if self.many.is_empty() {
            // A 16x16 board then needs no more room.
            self.many = Vec::with_capacity(3 * Self::FEW);
            self.many.extend(&self.few[..self.len]);
        }
        self.many.extend(cells);
        self.len = self.many.len();
    }
}

impl Deref for CellList {
    type Target = [Cell];

    #[inline]
    fn deref(&self) -> &[Cell] {
        self.few.get(..self.len).unwrap_or(&self.many)
    }
}
