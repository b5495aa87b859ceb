//! Counting the solutions of a board that is smaller than 9x9, whose cells are the bits of one word.
//!
//! It deduces what the 9x9 search does: singles, hidden singles and locked candidates. It guesses
//! where few moves are left and earlier guesses have failed, so that a sparse board with no solution
//! is not filled in again and again around the few cells that are its trouble.

#[cfg(test)]
mod tests;

use sudoku_check::Solutions;

use crate::value::BoardShape;

const WIDEST: usize = 8;
const CELLS: usize = WIDEST * WIDEST;
const UNITS: usize = 3 * WIDEST;

/// For each digit, the cells that may have it.
type Candidates = [u64; WIDEST];

/// It is made once for a shape, and takes any number of its puzzles.
pub struct SmallSearch {
    pub shape: BoardShape,
    /// The cells of each row, column and box.
    units: Vec<u64>,
    /// For each cell, the others that share a unit with it.
    peers: [u64; CELLS],
    /// How often each cell has been left with no digit, and each digit with no place in a unit.
    failures_of_cells: [u32; CELLS],
    failures_of_units: [[u32; UNITS]; WIDEST],
    first_solution: Option<Candidates>,
    guesses: u32,
}

/// The bits that are set, by their numbers.
fn each(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

impl SmallSearch {
    pub fn new(shape: BoardShape) -> Self {
        let (side, mut units) = (shape.side(), vec![0; 3 * shape.side()]);
        for cell in 0..shape.cells() {
            for (kind, unit) in shape.units_of(cell).into_iter().enumerate() {
                units[kind * side + unit] |= 1 << cell;
            }
        }
        let peers = std::array::from_fn(|cell| {
            let own = units.iter().filter(|&&unit| unit >> cell & 1 == 1);
            own.fold(0, |peers, unit| peers | unit) & !(1 << cell)
        });
        let (failures_of_cells, failures_of_units) = ([0; CELLS], [[0; UNITS]; WIDEST]);
        Self {
            shape,
            units,
            peers,
            failures_of_cells,
            failures_of_units,
            first_solution: None,
            guesses: 0,
        }
    }

    /// How many solutions a valid puzzle has, and with several a cell in which two of them differ.
    pub fn count(&mut self, puzzle: &[u8]) -> (Solutions, Option<usize>) {
        (self.failures_of_cells, self.failures_of_units) = ([0; CELLS], [[0; UNITS]; WIDEST]);
        (self.first_solution, self.guesses) = (None, 0);
        let (mut clues, mut banned) = ([0; WIDEST + 1], [0; WIDEST + 1]);
        for (cell, &digit) in puzzle.iter().enumerate() {
            clues[usize::from(digit)] |= 1 << cell;
            banned[usize::from(digit)] |= self.peers[cell];
        }
        let (blanks, mut candidates) = (clues[0], [0; WIDEST]);
        for digit in 0..self.shape.side() {
            candidates[digit] = clues[digit + 1] | blanks & !banned[digit + 1];
        }
        match (self.search(candidates, [0; WIDEST], blanks), self.first_solution) {
            (Some(cell), _) => (Solutions::Several, Some(cell)),
            (None, Some(_)) => (Solutions::One, None),
            (None, None) => (Solutions::None, None),
        }
    }

    /// Gives a cell in which two solutions differ, once it has found two. Nothing more follows from
    /// a digit whose candidates are still those in `deduced`.
    fn search(
        &mut self,
        mut candidates: Candidates,
        mut deduced: Candidates,
        mut open: u64,
    ) -> Option<usize> {
        loop {
            open = self.deduce(&mut candidates, &mut deduced, open)?;
            if open == 0 {
                let first = self.first_solution.get_or_insert(candidates);
                return each(
                    first.iter().zip(candidates).fold(0, |all, (one, other)| all | one ^ other),
                )
                .next();
            }
            let (cell, digit) = self.choose(&candidates, open);
            self.guesses += 1;
            let mut guessed = candidates.map(|cells| cells & !(1 << cell));
            guessed[digit] = candidates[digit];
            if let found @ Some(_) = self.search(guessed, deduced, open) {
                return found;
            }
            candidates[digit] &= !(1 << cell);
        }
    }

    /// Gives the cells that are still open, or `None` if there can be no solution.
    fn deduce(
        &mut self,
        candidates: &mut Candidates,
        deduced: &mut Candidates,
        mut open: u64,
    ) -> Option<u64> {
        loop {
            let (once, twice) = candidates
                .iter()
                .fold((0, 0), |(once, twice), &cells| (once | cells, twice | once & cells));
            if let Some(empty) = each(open & !once).next() {
                self.failures_of_cells[empty] += 1;
                return None;
            }
            let singles = open & !twice;
            if singles != 0 {
                for cells in candidates.iter_mut() {
                    // Two singles that see one another leave both cells empty, and so open.
                    let banned =
                        each(*cells & singles).fold(0, |banned, cell| banned | self.peers[cell]);
                    open &= !(*cells & singles & !banned);
                    *cells &= !banned;
                }
                continue;
            }
            let changed = (0..self.shape.side()).find(|&digit| candidates[digit] != deduced[digit]);
            let Some(digit) = changed.filter(|_| open != 0) else { return Some(open) };
            deduced[digit] = candidates[digit];
            self.deduce_places(digit, candidates, open)?;
        }
    }

    /// No cell can have a digit if it sees all the places that the digit has in some unit.
    fn deduce_places(
        &mut self,
        digit: usize,
        candidates: &mut Candidates,
        open: u64,
    ) -> Option<()> {
        for (index, &unit) in self.units.iter().enumerate() {
            let places = candidates[digit] & unit;
            if places == 0 {
                self.failures_of_units[digit][index] += 1;
                return None;
            }
            if places & open == 0 {
                continue;
            }
            let own = candidates[digit]
                & !each(places).fold(u64::MAX, |all, cell| all & self.peers[cell]);
            if places.is_power_of_two() {
                *candidates = candidates.map(|cells| cells & !places);
            }
            candidates[digit] = own;
        }
        Some(())
    }

    /// A move in the cell, or of the digit and unit, that has the most failures for each move it allows.
    fn choose(&self, candidates: &Candidates, open: u64) -> (usize, usize) {
        let (mut best, mut best_moves, mut best_weight) = ((0, 0), 1, 0);
        let mut consider = |cell_and_digit, moves: u32, failures: u32| {
            if (failures + 1) * best_moves > best_weight * moves {
                (best, best_moves, best_weight) = (cell_and_digit, moves, failures + 1);
            }
        };
        for cell in each(open) {
            let digits =
                candidates.iter().rev().fold(0, |digits, cells| digits << 1 | cells >> cell & 1);
            consider(
                (cell, digits.trailing_zeros() as usize),
                digits.count_ones(),
                self.failures_of_cells[cell],
            );
        }
        for (digit, failures) in self.failures_of_units.iter().enumerate().take(self.shape.side()) {
            for (unit, &failures) in self.units.iter().zip(failures) {
                let places = candidates[digit] & unit & open;
                if places != 0 {
                    consider(
                        (places.trailing_zeros() as usize, digit),
                        places.count_ones(),
                        failures,
                    );
                }
            }
        }
        best
    }
}
