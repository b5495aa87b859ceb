//! The count of solutions on every back end against the reference.

#![no_main]

use sudoku_check_fuzz::oracle::assert_solutions;
use sudoku_check_fuzz::samples::{PUZZLE, SOLUTION};

/// On a sparser board with no solution, the reference could search for minutes.
const MOST_BLANKS_BESIDE_A_CHANGE: usize = 58;

// Each two bytes blank, restore or change one cell. The board after each is one of the batch.
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (mut board, mut boards) = (*PUZZLE, Vec::new());
    for &[cell, byte] in data.as_chunks().0.iter().take(40) {
        let cell = usize::from(cell) % 81;
        board[cell] = match byte % 32 {
            digit @ 1..=10 => b'0' + digit,
            11..16 => SOLUTION[cell],
            _ => b'.',
        };
        let is_changed = board.iter().zip(SOLUTION).any(|(cell, own)| ![b'.', *own].contains(cell));
        let blanks = board.iter().filter(|&&cell| cell == b'.').count();
        if !is_changed || blanks <= MOST_BLANKS_BESIDE_A_CHANGE {
            boards.push(board);
        }
    }
    assert_solutions(&boards);
});
