//! Places on the board: cells, sets of cells, and the 27 units.

use core::fmt;

/// A number below nine. Being an enum, it leaves room for the `None` of an `Option`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
#[rustfmt::skip]
pub(crate) enum Nine { N0, N1, N2, N3, N4, N5, N6, N7, N8 }

impl Nine {
    #[inline]
    pub(crate) const fn new(value: u8) -> Option<Self> {
        Some(match value {
            0 => Self::N0,
            1 => Self::N1,
            2 => Self::N2,
            3 => Self::N3,
            4 => Self::N4,
            5 => Self::N5,
            6 => Self::N6,
            7 => Self::N7,
            8 => Self::N8,
            _ => return None,
        })
    }

    /// The test is never false. It removes the panic from indexing, at every opt-level.
    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        if (self as usize) < 9 { self as usize } else { 0 }
    }

    #[inline]
    pub(crate) const fn bit(self) -> u16 {
        1 << self as u8
    }
}

/// `value / 3` for values below 32, without the division that small chips do in software.
#[inline]
const fn third(value: u8) -> u8 {
    ((value as u16 * 11) >> 5) as u8
}

/// One of the 81 cells. It prints as `r1c1` to `r9c9`, and is ordered row by row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub(crate) row: Nine,
    pub(crate) column: Nine,
    pub(crate) box_index: Nine,
}

impl Position {
    /// The cell, if `row` and `column` are both below 9.
    #[inline]
    #[must_use]
    pub const fn new(row: u8, column: u8) -> Option<Self> {
        let (Some(row), Some(column)) = (Nine::new(row), Nine::new(column)) else {
            return None;
        };
        match Nine::new(third(row as u8) * 3 + third(column as u8)) {
            Some(box_index) => Some(Self { row, column, box_index }),
            None => None,
        }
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
        self.row as u8
    }

    /// The column, from 0.
    #[inline]
    #[must_use]
    pub const fn column(self) -> u8 {
        self.column as u8
    }

    /// `row * 9 + column`.
    #[inline(always)]
    #[must_use]
    pub const fn index(self) -> usize {
        // As in `Nine::index`, the test is for the optimiser.
        let index = self.row as usize * 9 + self.column as usize;
        if index < 81 { index } else { 0 }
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

/// A set of cells, such as those [in a conflict](crate::Board::conflicting_cells).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Positions([u16; 9]);

impl Positions {
    pub(crate) const EMPTY: Self = Self([0; 9]);

    pub(crate) const fn insert(&mut self, position: Position) {
        self.0[position.row.index()] |= position.column.bit();
    }

    /// Whether `position` is in the set.
    #[inline]
    #[must_use]
    pub const fn contains(&self, position: Position) -> bool {
        self.0[position.row.index()] & position.column.bit() != 0
    }

    /// The cells, row by row.
    pub fn iter(self) -> impl Iterator<Item = Position> {
        Position::all().filter(move |&position| self.contains(position))
    }
}

impl fmt::Debug for Positions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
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

    /// Its nine cells, row by row.
    pub(crate) fn cells(self) -> impl Iterator<Item = Position> {
        (0..9).filter_map(move |step| match self {
            Self::Row(row) => Position::new(row, step),
            Self::Column(column) => Position::new(step, column),
            Self::Box(index) => {
                let (band, down) = (third(index), third(step));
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
