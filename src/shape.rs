//! Boards of other sizes. They have code of their own, which the 9x9 kernels never go through.

use core::fmt;

use crate::{Backend, Unit, Verdict};

/// The most cells in a row.
const WIDEST: usize = 25;

/// The rows and columns of one box. A board has as many boxes, rows and columns as a box has cells.
///
/// ```
/// use sudoku_check::{Shape, Verdict};
///
/// let four = Shape::new(2, 2).unwrap();
/// let mut cells = [1, 2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 4, 0, 0, 0];
/// assert_eq!(four.check(&cells), Verdict::Partial);
///
/// cells[5] = 1;
/// assert_eq!(four.check(&cells), Verdict::Conflict);
/// assert_eq!(four.first_conflict(&cells).unwrap().to_string(), "1 twice in row 2 (r2c2, r2c3)");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Shape {
    box_rows: u8,
    box_columns: u8,
}

/// One digit twice in one unit of a board of any [`Shape`]. It prints as a
/// [`Conflict`](crate::Conflict) does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct ShapeConflict {
    /// The repeated digit.
    pub digit: u8,
    /// Where it repeats. Boxes are numbered row by row.
    pub unit: Unit,
    /// The row and the column, from 0, of the two cells that hold it. The earlier one is first.
    pub cells: [(u8, u8); 2],
}

impl Shape {
    /// The shape with such boxes, if both numbers are from 2 to 5. A 6x6 board mostly has boxes of
    /// 2 rows and 3 columns.
    #[inline]
    #[must_use]
    pub const fn new(box_rows: u8, box_columns: u8) -> Option<Self> {
        match (box_rows, box_columns) {
            (2..=5, 2..=5) => Some(Self { box_rows, box_columns }),
            _ => None,
        }
    }

    /// The rows of one box.
    #[inline]
    #[must_use]
    pub const fn box_rows(self) -> u8 {
        self.box_rows
    }

    /// The columns of one box.
    #[inline]
    #[must_use]
    pub const fn box_columns(self) -> u8 {
        self.box_columns
    }

    /// The number of cells in a row, which is also the highest digit.
    #[inline]
    #[must_use]
    pub const fn side(self) -> u8 {
        self.box_rows * self.box_columns
    }

    /// Checks numbers, row by row: from 1 to the [`side`](Self::side), with `0` for a blank. With a
    /// higher number, or a wrong number of cells, the board is [`Malformed`](Verdict::Malformed).
    #[inline]
    #[must_use]
    pub fn check(self, cells: &[u8]) -> Verdict {
        match cells.try_into() {
            Ok(cells) if self.side() == 4 => check_four(cells),
            _ => self.check_by_masks(cells),
        }
    }

    fn check_by_masks(self, cells: &[u8]) -> Verdict {
        let side = usize::from(self.side());
        let (lowest, highest) =
            cells.iter().fold((u8::MAX, 0), |(low, high), &cell| (cell.min(low), cell.max(high)));
        if cells.len() != side * side || highest > self.side() {
            return Verdict::Malformed;
        }
        // With no repeat, the rows have as many digits as there are clues. So have the columns, and
        // the boxes. A blank takes the lowest bit, which is not counted.
        let count = |digits: u32| (digits >> 1).count_ones() as usize;
        let (mut in_units, mut columns, mut rows) = (0, [0_u32; WIDEST], cells.chunks(side.max(1)));
        for _ in 0..self.box_columns {
            let mut in_band = [0_u32; WIDEST];
            for row in rows.by_ref().take(self.box_rows.into()) {
                let mut in_row = 0;
                for (in_column, &cell) in in_band.iter_mut().zip(row) {
                    let bit = 1_u32.wrapping_shl(cell.into());
                    (in_row, *in_column) = (in_row | bit, *in_column | bit);
                }
                in_units += count(in_row);
            }
            for part in
                in_band.chunks(usize::from(self.box_columns).max(1)).take(self.box_rows.into())
            {
                in_units += count(part.iter().fold(0, |in_box, digits| in_box | digits));
            }
            for (in_column, digits) in columns.iter_mut().zip(in_band) {
                *in_column |= digits;
            }
        }
        in_units += columns.into_iter().map(count).sum::<usize>();
        let clues = cells.iter().fold(0, |clues, &cell| clues + u16::from(cell != 0));
        Verdict::of(false, in_units != 3 * usize::from(clues), lowest == 0)
    }

    /// The first repeat: in rows first, then columns, then boxes, as on a 9x9 board. It is `None`
    /// unless the verdict is [`Conflict`](Verdict::Conflict).
    #[must_use]
    pub fn first_conflict(self, cells: &[u8]) -> Option<ShapeConflict> {
        if self.check(cells) != Verdict::Conflict {
            return None;
        }
        self.units().find_map(|unit| self.conflict_in(unit, cells))
    }

    /// How many of the rows, columns and boxes repeat a digit. Cells that are no digits of this shape
    /// count as blanks.
    ///
    /// ```
    /// let four = sudoku_check::Shape::new(2, 2).unwrap();
    /// // The two 1s share a row and a box.
    /// assert_eq!(four.units_in_conflict(&[1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]), 2);
    /// ```
    #[inline]
    #[must_use]
    pub fn units_in_conflict(self, cells: &[u8]) -> u8 {
        match cells.try_into() {
            Ok(cells) if self.side() == 9 => Backend::best().units_in_conflict(cells),
            _ => self.units().filter(|&unit| self.conflict_in(unit, cells).is_some()).count() as u8,
        }
    }

    fn units(self) -> impl Iterator<Item = Unit> {
        let numbers = 0..self.side();
        let (rows, columns) = (numbers.clone().map(Unit::Row), numbers.clone().map(Unit::Column));
        rows.chain(columns).chain(numbers.map(Unit::Box))
    }

    fn conflict_in(self, unit: Unit, cells: &[u8]) -> Option<ShapeConflict> {
        let ((top, left), height, width) = match unit {
            Unit::Row(row) => ((row, 0), 1, self.side()),
            Unit::Column(column) => ((0, column), self.side(), 1),
            Unit::Box(index) => (self.corner_of_box(index), self.box_rows, self.box_columns),
        };
        let mut places = [None; WIDEST + 1];
        for row in top..top + height {
            for column in left..left + width {
                let digit = self.digit_at(cells, (row, column));
                let earlier =
                    places.get_mut(usize::from(digit)).and_then(|own| own.replace((row, column)));
                if let Some(first) = earlier.filter(|_| (1..=self.side()).contains(&digit)) {
                    return Some(ShapeConflict { digit, unit, cells: [first, (row, column)] });
                }
            }
        }
        None
    }

    /// A row runs through as many boxes as a box has rows.
    #[inline(always)]
    fn corner_of_box(self, index: u8) -> (u8, u8) {
        let top = index.checked_div(self.box_rows).unwrap_or(0) * self.box_rows;
        (top, (index - top) * self.box_columns)
    }

    #[inline(always)]
    fn digit_at(self, cells: &[u8], (row, column): (u8, u8)) -> u8 {
        let index = usize::from(row) * usize::from(self.side()) + usize::from(column);
        cells.get(index).copied().unwrap_or(0)
    }
}

/// The commonest other size fits in two words: the upper two rows, and the lower two.
#[inline]
fn check_four(cells: &[u8; 16]) -> Verdict {
    const ONES: u64 = u64::MAX / 255;
    let all = u128::from_le_bytes(*cells);
    let (mut stray, mut repeat, mut blank) = (0, 0, 0);
    let mut bits_of = |band: u64| {
        stray |= (band | band.wrapping_add(3 * ONES)) & (0xF8 * ONES);
        blank |= band.wrapping_sub(ONES) & (0x80 * ONES);
        // The digits 1, 2, 3 and 4 become the bits 1, 2, 4 and 8.
        let bits = band.wrapping_add(band & band >> 1 & ONES).wrapping_add(band & (4 * ONES));
        // Each shift brings cells against those of their row or box that lie so far after them.
        repeat |= bits & bits >> 8 & 0x00FF_FFFF_00FF_FFFF;
        repeat |= bits & bits >> 16 & 0x0000_FFFF_0000_FFFF;
        repeat |= bits & bits >> 24 & 0x0000_00FF_FF00_FFFF;
        repeat |= bits & (bits >> 32 | bits >> 40 & 0x00FF_00FF);
        bits
    };
    let (upper, lower) = (bits_of(all as u64), bits_of((all >> 64) as u64));
    repeat |= upper & (lower | lower.rotate_left(32));
    Verdict::of(stray != 0, repeat != 0, blank != 0)
}

impl fmt::Display for ShapeConflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [(row, column), (other_row, other_column)] =
            self.cells.map(|(row, column)| (u16::from(row) + 1, u16::from(column) + 1));
        let Self { digit, unit, .. } = self;
        write!(f, "{digit} twice in {unit} (r{row}c{column}, r{other_row}c{other_column})")
    }
}

impl core::error::Error for ShapeConflict {}
