//! A set of cells.

use crate::Position;
use crate::position::{third, within};

/// The distance between the rows of a band. The tenth bit is spare, and catches a carry.
const ROW: u32 = 10;
/// The first cell of each row of a band.
const FIRSTS: u32 = 1 | 1 << ROW | 1 << (2 * ROW);
const BAND: u32 = 0x1FF * FIRSTS;

/// A set of cells, such as those [in a conflict](crate::Board::conflicting_cells). Sets combine
/// with `|`, `&`, `^`, `-` and `!`.
///
/// ```
/// use sudoku_check::{Position, Positions, Unit};
///
/// let centre = Position::new(4, 4).unwrap();
/// let mut lit = Unit::Row(4).cells() | Unit::Column(4).cells() | Unit::Box(4).cells();
/// assert!(lit.remove(centre) && lit == centre.peers());
/// assert!(lit.insert(centre) && lit.len() == 21);
///
/// let dimmed: Positions = Position::all().filter(|&cell| !lit.contains(cell)).collect();
/// assert_eq!([dimmed | lit, dimmed & lit], [Positions::ALL, Positions::EMPTY]);
/// assert!(!dimmed.is_empty());
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Positions([u32; 3]);

set!(Positions of Position, PositionsIter);

/// The band of a cell, and its bit in that band's word.
#[inline(always)]
const fn locate(position: Position) -> (usize, u32) {
    let band = within(3, third(position.row() as usize));
    let row = position.row() as u32 - 3 * band as u32;
    (band, 1 << (row * ROW + position.column() as u32))
}

impl Positions {
    /// No cell.
    pub const EMPTY: Self = Self([0; 3]);
    /// All 81.
    pub const ALL: Self = Self([BAND; 3]);

    /// Whether `position` is in the set.
    #[inline]
    #[must_use]
    pub const fn contains(&self, position: Position) -> bool {
        let (band, bit) = locate(position);
        self.0[band] & bit != 0
    }

    /// Adds `position`, and says whether it is new.
    #[inline]
    pub const fn insert(&mut self, position: Position) -> bool {
        let (band, bit) = locate(position);
        let is_new = self.0[band] & bit == 0;
        self.0[band] |= bit;
        is_new
    }

    /// Takes `position` out, and says whether it was there.
    #[inline]
    pub const fn remove(&mut self, position: Position) -> bool {
        let (band, bit) = locate(position);
        let was_there = self.0[band] & bit != 0;
        self.0[band] &= !bit;
        was_there
    }

    /// How many cells it has.
    #[must_use]
    pub const fn len(&self) -> usize {
        (self.0[0].count_ones() + self.0[1].count_ones() + self.0[2].count_ones()) as usize
    }

    /// Whether it has none.
    #[inline]
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.0[0] | self.0[1] | self.0[2] == 0
    }

    /// The cells, row by row.
    pub fn iter(self) -> PositionsIter {
        self.into_iter()
    }

    /// Those that share a row, a column or a box with another, found with no branch.
    pub(crate) fn crowded(&self) -> Self {
        let (mut crowded, mut columns, mut full_columns) = (Self::EMPTY, 0, 0);
        for (crowded, &band) in crowded.0.iter_mut().zip(&self.0) {
            // A row that has a bit besides its lowest carries into its spare bit.
            let seconds = band & (band | FIRSTS << 9).wrapping_sub(FIRSTS);
            let carries = seconds.wrapping_add(BAND) & FIRSTS << 9;

            let lower = band >> ROW | band >> (2 * ROW);
            let (once, twice) = ((band | lower) & 0x1FF, (band & lower) % (1 << (2 * ROW)));
            let twice = (twice | twice >> ROW) & 0x1FF;
            full_columns |= twice | columns & once;
            columns |= once;

            // An octal digit is a box.
            let pairs = twice | once & (once >> 1 & 0o333 | once >> 2 & 0o111);
            let boxes = (pairs | pairs >> 1 | pairs >> 2) & 0o111;
            *crowded = band & ((carries - (carries >> 9)) | (boxes * (7 * FIRSTS)));
        }
        crowded.combine(*self, |crowded, band| crowded | band & (full_columns * FIRSTS))
    }

    fn first(&self) -> Option<Position> {
        let (band, word) = (0..).zip(self.0).find(|&(_, word)| word != 0)?;
        let bit = word.trailing_zeros();
        let row = u32::from(bit >= ROW) + u32::from(bit >= 2 * ROW);
        Position::new(band * 3 + row as u8, (bit - row * ROW) as u8)
    }

    #[inline(always)]
    fn combine(self, Self(other): Self, on_bits: impl Fn(u32, u32) -> u32) -> Self {
        let Self(own) = self;
        Self([on_bits(own[0], other[0]), on_bits(own[1], other[1]), on_bits(own[2], other[2])])
    }
}
