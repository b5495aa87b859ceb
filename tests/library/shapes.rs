//! Boards of every shape, against hash sets.

use std::collections::HashSet;

use fastrand::Rng;
use quickcheck::Gen;
use sudoku_check::{Board, Shape, Verdict};

use crate::oracle::{self, assert_shape};
use crate::samples;

fn shapes() -> impl Iterator<Item = Shape> {
    (2..=5).flat_map(|rows| (2..=5).filter_map(move |columns| Shape::new(rows, columns)))
}

fn varied(rng: &mut Rng, shape: Shape) -> Vec<u8> {
    let mut cells = samples::solved_of(shape);
    let count = cells.len();
    for _ in 0..[0, 0, 1, count, 3 * count][rng.usize(..5)] {
        cells[rng.usize(..count)] = 0;
    }
    for _ in 0..rng.usize(..3) {
        let highest = [shape.side(), shape.side(), shape.side() + 2, u8::MAX][rng.usize(..4)];
        cells[rng.usize(..count)] = rng.u8(..=highest);
    }
    cells
}

#[test]
fn properties_of_every_shape_match_the_reference() {
    fn property(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        for shape in shapes() {
            assert_shape(shape, &varied(rng, shape));
        }
    }
    crate::seeded::holds(100, Gen::from_size_and_seed(100, 81), property as fn(u64));
}

#[test]
fn the_generator_gives_every_verdict() {
    let rng = &mut Rng::with_seed(0);
    for shape in shapes() {
        let verdicts: Vec<u8> = (0..60).map(|_| shape.check(&varied(rng, shape)) as u8).collect();
        assert!((0..4).all(|verdict| verdicts.contains(&verdict)), "{shape:?}");
    }
}

#[test]
fn every_two_cells_of_the_small_shapes() {
    for shape in shapes().filter(|shape| shape.side() <= 6) {
        let (side, count) = (shape.side(), usize::from(shape.side()).pow(2));
        for (one, other) in (0..count).flat_map(|one| (0..one).map(move |other| (one, other))) {
            for digits in (1..=side).flat_map(|digit| [(digit, digit), (digit, digit % side + 1)]) {
                let mut cells = vec![0; count];
                (cells[one], cells[other]) = digits;
                assert_shape(shape, &cells);
            }
        }
    }
}

#[test]
fn every_byte_in_every_cell_of_the_smallest() {
    let shape = Shape::new(2, 2).unwrap();
    for (cell, byte) in (0..16).flat_map(|cell| (0..=u8::MAX).map(move |byte| (cell, byte))) {
        for mut cells in [samples::solved_of(shape), vec![0; 16]] {
            cells[cell] = byte;
            assert_shape(shape, &cells);
        }
    }
}

#[test]
fn a_wrong_length_is_malformed_and_a_wrong_box_is_refused() {
    for shape in shapes() {
        let count = usize::from(shape.side()).pow(2);
        for length in [0, count - 1, count + 1, if count == 16 { 81 } else { 16 }] {
            assert_eq!(shape.check(&vec![1; length]), Verdict::Malformed);
            assert_eq!(shape.first_conflict(&vec![1; length]), None);
        }
    }
    assert_eq!(shapes().count(), 16);
    assert_eq!([(1, 2), (2, 1), (6, 2), (2, 6)].map(|(a, b)| Shape::new(a, b)), [None; 4]);
}

#[test]
fn the_classic_shape_names_the_conflict_that_a_board_does() {
    let shape = Shape::new(3, 3).unwrap();
    for text in samples::boards(5, 300) {
        let cells = oracle::digits(&text);
        let conflict = Board::from_digits(&cells).ok().and_then(|board| board.first_conflict());
        let expected = conflict.map(|conflict| conflict.to_string());
        assert_eq!(shape.first_conflict(&cells).map(|conflict| conflict.to_string()), expected);
    }
}

#[test]
fn units_in_conflict_are_those_that_a_set_finds() {
    let rng = &mut Rng::with_seed(27);
    for shape in shapes() {
        let (side, rows, columns) =
            [shape.side(), shape.box_rows(), shape.box_columns()].map(usize::from).into();
        for _ in 0..if side == 9 { 2000 } else { 50 } {
            let mut cells = varied(rng, shape);
            // One digit in many cells makes the largest sums.
            let (digit, count) = (rng.u8(1..=shape.side()), cells.len());
            for _ in 0..rng.usize(..3) * rng.usize(..3 * count) {
                cells[rng.usize(..count)] = digit;
            }
            let (mut seen, mut in_conflict) = (HashSet::new(), HashSet::new());
            for (cell, &digit) in cells.iter().enumerate() {
                let (row, column) = (cell / side, cell % side);
                for unit in [(0, row, 0), (1, 0, column), (2, row / rows, column / columns)] {
                    if (1..=shape.side()).contains(&digit) && !seen.insert((unit, digit)) {
                        in_conflict.insert(unit);
                    }
                }
            }
            assert_eq!(usize::from(shape.units_in_conflict(&cells)), in_conflict.len());
        }
    }
}
