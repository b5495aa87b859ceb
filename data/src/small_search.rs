//! Counting the solutions of a board that is smaller than 9x9, by plain backtracking.

use sudoku_check::Solutions;

use crate::value::BoardShape;

/// How many solutions a valid puzzle has, and with several a cell in which two of them differ.
pub fn search(puzzle: &[u8], shape: BoardShape) -> (Solutions, Option<usize>) {
    let mut search =
        SmallSearch { shape, cells: puzzle.into(), used: Default::default(), found: Vec::new() };
    for (cell, &digit) in puzzle.iter().enumerate().filter(|(_, digit)| **digit > 0) {
        search.toggle(cell, digit);
    }
    search.go_on();
    match &search.found[..] {
        [] => (Solutions::None, None),
        [_] => (Solutions::One, None),
        [one, other, ..] => (Solutions::Several, one.iter().zip(other).position(|(a, b)| a != b)),
    }
}

struct SmallSearch {
    shape: BoardShape,
    cells: Vec<u8>,
    /// A bit for each digit in each row, column and box.
    used: [[u32; BoardShape::WIDEST]; 3],
    /// No more than two solutions.
    found: Vec<Vec<u8>>,
}

impl SmallSearch {
    fn toggle(&mut self, cell: usize, digit: u8) {
        for (kind, unit) in self.shape.units_of(cell).into_iter().enumerate() {
            self.used[kind][unit] ^= 1 << digit;
        }
    }

    fn go_on(&mut self) {
        if !self.cells.contains(&0) {
            return self.found.push(self.cells.clone());
        }
        for (cell, digit) in self.fewest_moves() {
            if self.found.len() < 2 {
                self.cells[cell] = digit;
                self.toggle(cell, digit);
                self.go_on();
                self.toggle(cell, digit);
                self.cells[cell] = 0;
            }
        }
    }

    /// Moves of which every solution has exactly one: the digits of a blank, or the places of a digit
    /// in a unit. Without the second kind, a sparse board with no solution could take very long.
    fn fewest_moves(&self) -> Vec<(usize, u8)> {
        let digits = 1..=self.shape.0.side();
        let blanks = (0..self.cells.len()).filter(|&cell| self.cells[cell] == 0);
        let is_allowed = |&(cell, digit): &(usize, u8)| {
            let mut units = self.shape.units_of(cell).into_iter().zip(&self.used);
            units.all(|(unit, used)| used[unit] & 1 << digit == 0)
        };
        let moves_in =
            |cell: usize| digits.clone().map(move |digit| (cell, digit)).filter(is_allowed);
        let mut fewest: Vec<(usize, u8)> = (blanks.clone().map(moves_in))
            .min_by_key(|moves| moves.clone().count())
            .map_or(Vec::new(), Iterator::collect);
        if fewest.len() <= 1 {
            return fewest;
        }
        let all: Vec<(usize, u8)> = blanks.flat_map(moves_in).collect();
        for (kind, used) in self.used.iter().enumerate() {
            for (unit, used) in used.iter().enumerate().take(self.shape.side()) {
                for digit in digits.clone().filter(|digit| used & 1 << digit == 0) {
                    let is_a_place = |&(cell, own): &(usize, u8)| {
                        own == digit && self.shape.units_of(cell)[kind] == unit
                    };
                    let places = all.iter().copied().filter(is_a_place);
                    if places.clone().count() < fewest.len() {
                        fewest = places.collect();
                    }
                }
            }
        }
        fewest
    }
}
