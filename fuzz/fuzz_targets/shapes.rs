//! Boards of every shape against hash sets.

#![no_main]

use sudoku_check::Shape;
use sudoku_check_fuzz::oracle::assert_shape;
use sudoku_check_fuzz::samples::solved_of;

// The first byte picks the shape, and a full or an empty board. Each three more change one cell.
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&first, changes)) = data.split_first() else { return };
    let shape = Shape::new(2 + first % 4, 2 + first / 4 % 4).unwrap();
    let mut cells = solved_of(shape);
    if first >= 128 {
        cells.fill(0);
    }
    for &[low, high, byte] in changes.as_chunks().0 {
        let cell = usize::from(u16::from_le_bytes([low, high])) % cells.len();
        cells[cell] = if byte < 240 { byte % (shape.side() + 1) } else { high };
    }
    assert_shape(shape, &cells);
});
