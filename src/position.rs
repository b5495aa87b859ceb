//! Places on the board: cells, and the 27 units.

use core::fmt;

use crate::Positions;

/// `index`, which is below `length`. The test is never false: it removes the panic from indexing,
/// at every opt-level.
#[inline(always)]
pub(crate) const fn within(length: usize, index: usize) -> usize {
    if index < length { index } else { 0 }
}

/// `value / 3` for values below 32, without the division that small chips do in software.
#[inline]
pub(crate) const fn third(value: usize) -> usize {
    (value * 11) >> 5
}

/// One of the 81 cells. It prints as `r1c1` to `r9c9`, and is ordered row by row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    row: u8,
    column: u8,
}

impl Position {
    pub(crate) const FIRST: Self = Self { row: 0, column: 0 };

    /// The cell, if `row` and `column` are both below 9.
    #[inline]
    #[must_use]
    pub const fn new(row: u8, column: u8) -> Option<Self> {
        if row < 9 && column < 9 { Some(Self { row, column }) } else { None }
    }

    /// The cell at `row * 9 + column`, if that is below 81.
    #[inline]
    #[must_use]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index >= 81 {
            return None;
        }
        // `index / 9`, again without a division.
        let row = (index * 57) >> 9;
        Self::new(row as u8, (index - row * 9) as u8)
    }

    /// All 81 cells, row by row.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..81).filter_map(Self::from_index)
    }

    /// The row, from 0.
    #[inline]
    #[must_use]
    pub const fn row(self) -> u8 {
        self.row
    }

    /// The column, from 0.
    #[inline]
    #[must_use]
    pub const fn column(self) -> u8 {
        self.column
    }

    /// The 20 other cells of its row, its column and its box.
    #[must_use]
    pub fn peers(self) -> Positions {
        let mut peers = Unit::Row(self.row).cells()
            | Unit::Column(self.column).cells()
            | Unit::Box(self.box_index() as u8).cells();
        peers.remove(self);
        peers
    }

    #[inline(always)]
    pub(crate) const fn box_index(self) -> usize {
        within(9, third(self.row as usize) * 3 + third(self.column as usize))
    }

    /// `row * 9 + column`.
    #[inline(always)]
    #[must_use]
    pub const fn index(self) -> usize {
        within(81, self.row as usize * 9 + self.column as usize)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A row, column or box, numbered from 0. It prints counted from 1, as in `column 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Unit {
    /// A row, from the top.
    Row(u8),
    /// A column, from the left.
    Column(u8),
    /// A 3x3 box: that of a cell is `row / 3 * 3 + column / 3`.
    Box(u8),
}

impl Unit {
    /// The 27 units in the order in which conflicts are sought: rows, columns, boxes.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..27).map(|index| match index {
            0..9 => Self::Row(index),
            9..18 => Self::Column(index - 9),
            _ => Self::Box(index - 18),
        })
    }

    /// Its nine cells on a 9x9 board, or none if its number is over 8.
    #[must_use]
    pub fn cells(self) -> Positions {
        match self {
            Self::Box(9..) => Positions::EMPTY,
            _ => self.walk().collect(),
        }
    }

    /// Its nine cells, row by row.
    pub(crate) fn walk(self) -> impl Iterator<Item = Position> {
        (0..9).filter_map(move |step| match self {
            Self::Row(row) => Position::new(row, step),
            Self::Column(column) => Position::new(step, column),
            Self::Box(index) => {
                let (band, down) = (third(index.into()) as u8, third(step.into()) as u8);
                Position::new(band * 3 + down, (index - band * 3) * 3 + step - down * 3)
            }
        })
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, index) = match *self {
            Self::Row(index) => ("row", index),
            Self::Column(index) => ("column", index),
            Self::Box(index) => ("box", index),
        };
        write!(f, "{kind} {}", u16::from(index) + 1)
    }
}
