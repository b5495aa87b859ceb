//! Counting solutions, against the plain search of `reference`.

use fastrand::Rng;
use quickcheck::Gen;
use sudoku_check::{Backend, Batch, Board, Digit, Solutions};

use crate::oracle::{self, Text};
use crate::samples::{self, PUZZLE, SOLUTION};

/// Proper puzzles: an easy one, one of 17 clues, and one that needs many guesses.
const PROPER: [&Text; 3] = [
    PUZZLE,
    b".......1.4.........2...........5.4.7..8...3....1.9....3..4..2...5.1........8.6...",
    b"8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
];

/// Blanks cells of a solved grid for as long as the library says that one solution is left.
fn minimal(rng: &mut Rng) -> Text {
    let (mut cells, mut order) = (samples::solved(rng), Vec::from_iter(0..81));
    rng.shuffle(&mut order);
    for index in order {
        let clue = std::mem::replace(&mut cells[index], b'.');
        if Board::from_text(&cells).unwrap().solutions() != Solutions::One {
            cells[index] = clue;
        }
    }
    cells
}

/// A proper puzzle, the same with a clue removed, changed or added, and boards of other kinds.
fn family(rng: &mut Rng) -> Vec<Text> {
    let (puzzle, full) = (minimal(rng), samples::solved(rng));
    let clues: Vec<usize> = (0..81).filter(|&index| puzzle[index] != b'.').collect();
    let mut boards = vec![puzzle, full, samples::varied(rng, full)];
    boards.retain(|board| board.iter().filter(|cell| b".0".contains(cell)).count() < 64);
    boards.push(full.map(|cell| if rng.u8(..6) == 0 { cell } else { b'.' }));
    for _ in 0..3 {
        let (clue, digit) = (*rng.choice(&clues).unwrap(), rng.u8(b'1'..=b'9'));
        for (index, cell) in [(clue, b'0'), (clue, digit), (rng.usize(..81), digit)] {
            let mut changed = puzzle;
            changed[index] = cell;
            boards.push(changed);
        }
    }
    boards
}

#[test]
fn properties_of_every_back_end_match_the_reference() {
    fn property(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let boards: Vec<Text> = (0..rng.usize(1..4)).flat_map(|_| family(rng)).collect();
        oracle::assert_solutions(&boards);
    }
    crate::seeded::holds(8, Gen::from_size_and_seed(100, 81), property as fn(u64));
}

#[test]
fn the_families_have_every_count() {
    let rng = &mut Rng::with_seed(0);
    let boards: Vec<Text> = (0..6).flat_map(|_| family(rng)).collect();
    let valid = || boards.iter().filter(|board| oracle::verdict(board).is_valid());
    for count in [Solutions::None, Solutions::One, Solutions::Several] {
        assert!(valid().filter(|board| oracle::solutions(board) == Some(count)).count() > 3);
    }
}

#[test]
fn known_boards() {
    let boards =
        [*PROPER[0], *PROPER[1], *PROPER[2], *SOLUTION, [b'.'; 81], [b'5'; 81], [b'x'; 81]];
    let one = Some(Solutions::One);
    let expected = [one, one, one, one, Some(Solutions::Several), Some(Solutions::None), None];
    assert_eq!(boards.map(|board| oracle::solutions(&board)), expected);
    oracle::assert_solutions(&boards);
}

/// The board is so sparse that a search which missed the repeat would not end.
#[test]
fn a_repeat_anywhere_is_no_solution() {
    for first in [0, 40] {
        for peer in sudoku_check::Position::from_index(first).unwrap().peers() {
            let mut cells = [0; 81];
            (cells[first], cells[peer.index()]) = (9, 9);
            assert_eq!(Board::from_digits(&cells).unwrap().solutions(), Solutions::None);
        }
    }
}

/// Lanes give up on most copies of the impossible board in Peter Norvig's essay on Sudoku.
#[test]
fn sparse_boards_with_no_solution() {
    let impossible =
        b".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
    let rng = &mut Rng::with_seed(1);
    let boards: Vec<Text> = (0..20).map(|_| samples::shuffled(rng, impossible)).collect();
    for backend in Backend::available() {
        let mut counts = [None; 20];
        Batch::text(&boards).with_backend(backend).solutions_into(&mut counts).unwrap();
        assert_eq!(counts, [Some(Solutions::None); 20], "{backend:?}");
    }
}

#[test]
fn two_solutions_differ_in_the_cell_that_is_named() {
    let rng = &mut Rng::with_seed(2);
    let texts: Vec<Text> = (0..4).flat_map(|_| family(rng)).collect();
    for mut board in texts.iter().filter_map(|text| Board::from_text(text).ok()) {
        let cell = board.differing_cell();
        assert_eq!(cell.is_some(), board.solutions() == Solutions::Several);
        let Some(cell) = cell else { continue };
        let mut is_possible = |digit: u8| {
            board.set(cell, Digit::new(digit));
            board.solutions() != Solutions::None
        };
        assert!((1..=9).filter(|&digit| is_possible(digit)).count() > 1);
    }
}

#[test]
fn batches_of_every_length_and_on_all_threads() {
    let mut second = *PUZZLE;
    second[2] = b'1';
    let kinds =
        [*PUZZLE, [b'x'; 81], second, *SOLUTION, samples::shuffled(&mut Rng::with_seed(3), PUZZLE)];
    let expected = kinds.map(|board| oracle::solutions(&board));
    for length in [0, 1, 7, 8, 9, 15, 16, 17, 33, 511, 512, 513, 1100] {
        let boards: Vec<Text> = kinds.into_iter().cycle().take(length).collect();
        let mut counts = vec![Some(Solutions::Several); length];
        Batch::text(&boards).par_solutions_into(&mut counts).unwrap();
        assert!(counts.iter().eq(expected.iter().cycle().take(length)));
        for backend in Backend::available() {
            let mut on_one_thread = vec![Some(Solutions::Several); length];
            Batch::text(&boards).with_backend(backend).solutions_into(&mut on_one_thread).unwrap();
            assert_eq!(on_one_thread, counts, "{backend:?}");
        }
        counts.push(None);
        assert!(Batch::text(&boards).par_solutions_into(&mut counts).is_err());
    }
}
