//! Seeded boards: valid, nearly valid and malformed alike.

use fastrand::Rng;
use sudoku_check::Shape;

pub const PUZZLE: &[u8; 81] =
    b"53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub const SOLUTION: &[u8; 81] =
    b"534678912672195348198342567859761423426853791713924856961537284287419635345286179";

pub fn solved(rng: &mut Rng) -> [u8; 81] {
    shuffled(rng, SOLUTION)
}

/// The board with its digits, rows and columns shuffled in the ways that keep it valid.
pub fn shuffled(rng: &mut Rng, board: &[u8; 81]) -> [u8; 81] {
    let mut lines = || {
        let mut chutes = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        rng.shuffle(&mut chutes);
        chutes.iter_mut().for_each(|chute| rng.shuffle(chute));
        chutes.concat()
    };
    let (rows, columns, mut digits) = (lines(), lines(), *b"123456789");
    rng.shuffle(&mut digits);
    std::array::from_fn(|cell| match board[rows[cell / 9] * 9 + columns[cell % 9]] {
        b'.' => b'.',
        digit => digits[usize::from(digit - b'1')],
    })
}

/// Blanks none, a few or most of the cells, and then may spoil some.
pub fn varied(rng: &mut Rng, mut cells: [u8; 81]) -> [u8; 81] {
    for _ in 0..[0, 0, 1, 40, 100, 250][rng.usize(..6)] {
        cells[rng.usize(..81)] = if rng.bool() { b'.' } else { b'0' };
    }
    for _ in 0..[0, 0, 0, 1, 1, 2, 30][rng.usize(..7)] {
        let cell = rng.usize(..81);
        match rng.u8(..8) {
            0 => cells[cell] = rng.u8(..),
            1 => cells[cell] = rng.u8(b'-'..=b';'),
            2 => cells.swap(cell, rng.usize(..81)),
            _ => cells[cell] = rng.u8(b'1'..=b'9'),
        }
    }
    cells
}

pub fn boards(seed: u64, count: usize) -> Vec<[u8; 81]> {
    let mut rng = Rng::with_seed(seed);
    let board = |_| {
        let full = solved(&mut rng);
        varied(&mut rng, full)
    };
    (0..count).map(board).collect()
}

/// A solved board of any shape, as digits.
pub fn solved_of(shape: Shape) -> Vec<u8> {
    let (side, rows, columns) = (shape.side(), shape.box_rows(), shape.box_columns());
    let digit = |row: u8, column: u8| (row % rows * columns + row / rows + column) % side + 1;
    (0..side).flat_map(|row| (0..side).map(move |column| digit(row, column))).collect()
}
