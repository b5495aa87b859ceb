//! The sizes that the tests are run over.

use fastrand::Rng;
use sudoku_check_data::Options;

/// The rows and columns of one box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size(pub usize, pub usize);

impl Size {
    pub const NINE: Self = Self(3, 3);
    pub const OTHERS: [Self; 7] =
        [Self(2, 2), Self(2, 3), Self(3, 2), Self(2, 4), Self(3, 4), Self(4, 4), Self(5, 5)];

    pub fn side(self) -> usize {
        self.0 * self.1
    }

    pub fn cells(self) -> usize {
        self.side() * self.side()
    }

    /// Options that tell this size, unless it needs no telling.
    pub fn options(self) -> Options {
        let name = if self.0 == self.1 {
            self.side().to_string()
        } else {
            format!("{}x{}", self.0, self.1)
        };
        let mut options = Options::default();
        options.size = (self != Self::NINE).then(|| name.parse().unwrap());
        options
    }

    /// A full grid, with letters for the digits over 9.
    pub fn solution(self, rng: &mut Rng) -> String {
        let (Self(rows, columns), side) = (self, self.side());
        let mut digits: Vec<char> = (1..=side as u8).map(symbol).collect();
        rng.shuffle(&mut digits);
        let (down, across) = (rng.usize(..columns) * rows, rng.usize(..rows) * columns);
        let digit =
            |row: usize, column: usize| digits[(row * columns + row / rows + column) % side];
        (0..self.cells())
            .map(|cell| digit((cell / side + down) % side, (cell + across) % side))
            .collect()
    }

    /// A puzzle in which about a third of the cells are clues and the others `0`, and its solution.
    pub fn pair(self, rng: &mut Rng) -> [String; 2] {
        let solution = self.solution(rng);
        // Fewer than six clues under keys cannot be told from other numbers.
        let step = if self.side() == 4 { 3 } else { 7 };
        let is_clue = |cell: usize, rng: &mut Rng| cell % step == 3 % step || rng.u8(..4) == 0;
        let puzzle = solution
            .char_indices()
            .map(|(cell, digit)| if is_clue(cell, rng) { digit } else { '0' });
        [puzzle.collect(), solution]
    }
}

pub fn symbol(digit: u8) -> char {
    char::from_digit(digit.into(), 36).unwrap().to_ascii_uppercase()
}

/// The number that each character stands for, with 0 for a dot.
pub fn digits(board: &str) -> Vec<u8> {
    board.chars().map(|cell| cell.to_digit(36).unwrap_or(0) as u8).collect()
}
