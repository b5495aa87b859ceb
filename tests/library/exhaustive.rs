//! Every small case.

use sudoku_check::{Batch, CellValue, Verdict};

use crate::oracle;
use crate::samples::{PUZZLE, SOLUTION};

#[test]
fn every_pair_of_cells_with_every_digit() {
    let mut boards = Vec::new();
    for (first, second) in (0..81).flat_map(|second| (0..second).map(move |first| (first, second)))
    {
        for digit in b'1'..=b'9' {
            let mut cells = [b'.'; 81];
            (cells[first], cells[second]) = (digit, digit);
            boards.push(cells);
        }
    }
    oracle::assert_boards(&boards);
    // Each cell has 20 peers.
    assert_eq!(Batch::text(&boards).summary().conflict, 81 * 20 / 2 * 9);
}

fn with_every_byte_in_every_cell(cells: &[u8; 81]) -> Vec<[u8; 81]> {
    let change = |index: usize| {
        let mut cells = *cells;
        cells[index / 256] = index as u8;
        cells
    };
    (0..81 * 256).map(change).collect()
}

#[test]
fn every_byte_in_every_cell() {
    for cells in [&[b'.'; 81], SOLUTION, &[b'9'; 81]] {
        let boards = with_every_byte_in_every_cell(cells);
        oracle::assert_boards(&boards);
        assert_eq!(Batch::text(&boards).summary().malformed, 81 * (256 - 11));
    }
    let numbers = with_every_byte_in_every_cell(&[0; 81]);
    let expected = numbers.iter().map(|cells| {
        if cells.iter().all(|&cell| cell <= 9) { Verdict::Partial } else { Verdict::Malformed }
    });
    oracle::assert_batch(Batch::digits(&numbers), &expected.collect::<Vec<_>>());
}

#[test]
fn every_byte_in_every_cell_of_a_pair() {
    oracle::assert_pairs(&with_every_byte_in_every_cell(SOLUTION), &vec![*PUZZLE; 81 * 256]);
    oracle::assert_pairs(&vec![*SOLUTION; 81 * 256], &with_every_byte_in_every_cell(PUZZLE));
}

#[test]
fn wide_values_never_wrap() {
    for offset in [i8::MIN, -1, 0, 1, i8::MAX] {
        for value in (-70_000..70_000).chain([i64::MIN, i64::MAX, 1 << 32, (1 << 32) + 5]) {
            let cell = u8::try_from(i128::from(value) - i128::from(offset))
                .ok()
                .filter(|&cell| cell <= 9)
                .unwrap_or(255);
            assert_eq!(
                [value.to_cell_with_offset(offset), (value as f64).to_cell_with_offset(offset)],
                [cell; 2]
            );
            assert!(
                i16::try_from(value)
                    .ok()
                    .is_none_or(|value| value.to_cell_with_offset(offset) == cell)
            );
            assert!(
                u8::try_from(value)
                    .ok()
                    .is_none_or(|value| value.to_cell_with_offset(offset) == cell)
            );
        }
    }
    assert_eq!(
        [2.5, -0.5, f32::NAN, f32::INFINITY, 1e-30, -0.0].map(CellValue::to_cell),
        [255, 255, 255, 255, 255, 0]
    );
    assert_eq!(
        (char::MIN..=char::MAX).filter(|symbol| symbol.to_cell() != 255).collect::<String>(),
        ".0123456789"
    );
}
