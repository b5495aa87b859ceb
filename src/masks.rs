//! Three arrays of 9-bit masks, in place of 27 hash sets.

use core::fmt;

use crate::position::{third, within};
use crate::{Board, Digit, Digits, Position, Unit};

/// Which digits each row, column and box holds, in 54 bytes. Every move takes constant time.
///
/// Masks do not know what a cell holds. They will place a second digit in a filled cell, and will
/// remove a digit from a cell that never had it if its row, column and box each have it elsewhere.
/// Keep the cells yourself, or use a [`Game`](crate::Game), which does.
///
/// ```
/// use sudoku_check::{Digit, Masks, Position, Unit};
///
/// let five = Digit::new(5).unwrap();
/// let (corner, below) = (Position::new(0, 0).unwrap(), Position::new(8, 0).unwrap());
///
/// let mut masks = Masks::new();
/// masks.place(corner, five)?;
/// assert_eq!(masks.place(below, five).unwrap_err().unit, Unit::Column(0));
/// assert_eq!(masks.candidates(below).iter().count(), 8);
///
/// assert!(masks.remove(corner, five));
/// assert!(masks.allows(below, five));
/// # Ok::<(), sudoku_check::Refused>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
// The C interface relies on it being 27 integers of any value.
#[repr(C)]
pub struct Masks {
    rows: [u16; 9],
    columns: [u16; 9],
    boxes: [u16; 9],
}

impl Masks {
    /// The masks of an empty board.
    #[must_use]
    pub const fn new() -> Self {
        Self { rows: [0; 9], columns: [0; 9], boxes: [0; 9] }
    }

    /// Checks a whole board in one pass, and gives its masks.
    ///
    /// # Errors
    /// At the first cell, row by row, that repeats a digit.
    pub const fn from_board(board: &Board) -> Result<Self, Refused> {
        let mut masks = Self::new();
        let mut row = 0;
        while row < 9 {
            let (mut column, first_box) = (0, third(row) * 3);
            while column < 9 {
                // A blank has no bit, and needs no branch that could be mispredicted.
                let digit = board.as_digits()[within(81, row * 9 + column)];
                let (bit, in_box) =
                    ((1 << (digit % 16)) >> 1, within(9, first_box + third(column)));
                if (masks.rows[row] | masks.columns[column] | masks.boxes[in_box]) & bit != 0 {
                    return Err(masks.refusal(row, column, in_box, bit));
                }
                masks.rows[row] |= bit;
                masks.columns[column] |= bit;
                masks.boxes[in_box] |= bit;
                column += 1;
            }
            row += 1;
        }
        Ok(masks)
    }

    /// Says why the digit with this bit clashes. Kept apart, it lets the loop above unroll.
    #[cold]
    const fn refusal(&self, row: usize, column: usize, in_box: usize, bit: u16) -> Refused {
        let unit = if self.rows[within(9, row)] & bit != 0 {
            Unit::Row(row as u8)
        } else if self.columns[within(9, column)] & bit != 0 {
            Unit::Column(column as u8)
        } else {
            Unit::Box(in_box as u8)
        };
        Refused { digit: Digit::of_bit(bit), unit }
    }

    /// The digits that the cell's row, column and box all lack.
    #[inline]
    #[must_use]
    pub const fn candidates(&self, position: Position) -> Digits {
        Digits::missing_from(self.taken(position))
    }

    /// Whether [`place`](Self::place) would succeed.
    #[inline]
    #[must_use]
    pub const fn allows(&self, position: Position, digit: Digit) -> bool {
        self.candidates(position).contains(digit)
    }

    /// Records `digit` in the cell's row, column and box.
    ///
    /// # Errors
    /// If one of them has it already. Nothing is changed then.
    #[inline]
    pub const fn place(&mut self, position: Position, digit: Digit) -> Result<(), Refused> {
        if let Some(unit) = self.holder(position, digit) {
            return Err(Refused { digit, unit });
        }
        self.toggle(position, digit.bit());
        Ok(())
    }

    /// Takes `digit` out of the cell's row, column and box. Unless all three have it, this
    /// changes nothing and gives `false`.
    #[inline]
    pub const fn remove(&mut self, position: Position, digit: Digit) -> bool {
        let (row, column, in_box) = self.around(position);
        let present = row & column & in_box & digit.bit() != 0;
        if present {
            self.toggle(position, digit.bit());
        }
        present
    }

    /// The first of the cell's row, column and box that has `digit`.
    #[inline(always)]
    pub(crate) const fn holder(&self, position: Position, digit: Digit) -> Option<Unit> {
        let (row, column, in_box) = self.around(position);
        if row & digit.bit() != 0 {
            Some(Unit::Row(position.row()))
        } else if column & digit.bit() != 0 {
            Some(Unit::Column(position.column()))
        } else if in_box & digit.bit() != 0 {
            Some(Unit::Box(position.box_index() as u8))
        } else {
            None
        }
    }

    #[inline(always)]
    const fn taken(&self, position: Position) -> u16 {
        let (row, column, in_box) = self.around(position);
        row | column | in_box
    }

    #[inline(always)]
    const fn around(&self, position: Position) -> (u16, u16, u16) {
        (
            self.rows[within(9, position.row() as usize)],
            self.columns[within(9, position.column() as usize)],
            self.boxes[position.box_index()],
        )
    }

    #[inline(always)]
    pub(crate) const fn toggle(&mut self, position: Position, bit: u16) {
        self.rows[within(9, position.row() as usize)] ^= bit;
        self.columns[within(9, position.column() as usize)] ^= bit;
        self.boxes[position.box_index()] ^= bit;
    }
}

/// A move that [`Masks`] turned down. It prints as `column 1 already has 5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Refused {
    /// The digit that was to be placed.
    pub digit: Digit,
    /// The first of the cell's row, column and box that has it.
    pub unit: Unit,
}

impl fmt::Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} already has {}", self.unit, self.digit)
    }
}

impl core::error::Error for Refused {}
