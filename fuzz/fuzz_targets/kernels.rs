//! Every entry point and back end against the reference.

#![no_main]

use sudoku_check_fuzz::oracle::{assert_boards, assert_pairs};
use sudoku_check_fuzz::samples::{PUZZLE, SOLUTION};

// Each three bytes change one cell, of a batch that is longer than the widest group of lanes.
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut boards = [[b'.'; 81], *PUZZLE, *SOLUTION].repeat(12);
    for &[board, cell, byte] in data.as_chunks().0 {
        boards[usize::from(board) % 36][usize::from(cell) % 81] =
            if cell < 162 { b'.' + byte % 12 } else { byte };
    }
    assert_boards(&boards);
    assert_pairs(&boards[1..], &boards[..35]);
});
