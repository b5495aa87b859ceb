//! Explaining a verdict: plain code that says what clashes where.

use core::fmt;

use crate::{Board, Digit, Position, Positions, Unit};

/// One digit twice in one unit. It prints as `8 twice in column 1 (r1c1, r4c1)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Conflict {
    /// The repeated digit.
    pub digit: Digit,
    /// Where it repeats.
    pub unit: Unit,
    /// The two cells that hold it, the earlier one first.
    pub cells: [Position; 2],
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { digit, unit, cells: [first, second] } = self;
        write!(f, "{digit} twice in {unit} ({first}, {second})")
    }
}

impl core::error::Error for Conflict {}

impl Board {
    /// The first of [`conflicts`](Self::conflicts). No back end has a say in which that is.
    #[must_use]
    pub fn first_conflict(&self) -> Option<Conflict> {
        self.conflicts().next()
    }

    /// Each repeat of a digit, paired with the first cell of the unit that holds that digit.
    ///
    /// Rows come first, then columns, then boxes; a unit's cells are taken row by row.
    pub fn conflicts(&self) -> impl Iterator<Item = Conflict> {
        Unit::all().flat_map(move |unit| {
            let mut seen = 0;
            unit.walk().filter_map(move |cell| {
                let digit = self.get(cell)?;
                if seen & digit.bit() == 0 {
                    seen |= digit.bit();
                    return None;
                }
                self.conflict_with(cell, digit, unit)
            })
        })
    }

    /// Every cell that is in any conflict, to highlight them.
    ///
    /// ```
    /// let mut cells = [0; 81];
    /// (cells[0], cells[8], cells[40]) = (4, 4, 4);
    /// let clashing = sudoku_check::Board::from_digits(&cells)?.conflicting_cells();
    /// assert_eq!(format!("{clashing:?}"), "{r1c1, r1c9}");
    /// # Ok::<(), sudoku_check::BoardError>(())
    /// ```
    #[must_use]
    pub fn conflicting_cells(&self) -> Positions {
        let mut clashing = Positions::EMPTY;
        for Conflict { cells: [first, second], .. } in self.conflicts() {
            clashing.insert(first);
            clashing.insert(second);
        }
        clashing
    }

    /// The conflict between `digit` at `cell` and the first other cell of `unit` that holds it.
    pub(crate) fn conflict_with(
        &self,
        cell: Position,
        digit: Digit,
        unit: Unit,
    ) -> Option<Conflict> {
        let other = unit.walk().find(|&other| other != cell && self.get(other) == Some(digit))?;
        let cells = if other < cell { [other, cell] } else { [cell, other] };
        Some(Conflict { digit, unit, cells })
    }
}
