//! How many guesses the careful search takes on the worst boards that are known.

use std::vec::Vec;

use super::search;
use crate::{Board, Solutions, check_digits};

/// The manual gives this figure.
const MOST_GUESSES: u32 = 13_226;

/// The first is the impossible board of Peter Norvig's essay on Sudoku, and the second is Arto
/// Inkala's puzzle of 2012. `climb` found the others.
const WORST: &[(&str, Solutions)] = &[
    (
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........",
        Solutions::None,
    ),
    (
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
        Solutions::One,
    ),
    (
        ".....5......6.17.2............5..9.....1.6.3........7.......561.....9............",
        Solutions::None,
    ),
    (
        ".....1.3.2..6.5.7........5....5..4.....1.6...........5...9..561.................9",
        Solutions::None,
    ),
    (
        "6....1.4...26.5.9...........9.5..8.....1.6.............3.4..561.....3...........3",
        Solutions::None,
    ),
    (
        ".....5......6.1..4.........8..5..9.6...1.6.3...2.9...553.....61..............9...",
        Solutions::None,
    ),
    (
        ".............12.....5.......1...5..7...1.9...48........4.8.........5.............",
        Solutions::Several,
    ),
];

#[test]
fn the_worst_known_boards_take_few_guesses() {
    for &(text, solutions) in WORST {
        let outcome = search(text.parse::<Board>().unwrap().as_digits());
        assert_eq!(outcome.solutions, solutions, "{text}");
        assert!(outcome.guesses <= MOST_GUESSES, "{text} takes {}", outcome.guesses);
    }
}

/// Run it after any change to the search, and add what it prints to [`WORST`]:
/// `cargo test --release --lib climb -- --ignored --nocapture`
#[test]
#[ignore = "it searches for minutes"]
fn climb() {
    const CLIMBS: usize = 200;
    const STEPS: usize = 6000;
    let mut random = fastrand::Rng::new();
    let starts = WORST.iter().map(|(text, _)| *text.parse::<Board>().unwrap().as_digits());
    let mut peaks = Vec::new();
    for start in starts.cycle().take(CLIMBS) {
        let mut here = (search(&start).guesses, start);
        let mut peak = here;
        for _ in 0..STEPS {
            let cells = changed(here.1, &mut random);
            let guesses = if check_digits(&cells).is_valid() { search(&cells).guesses } else { 0 };
            // Small steps down lead off a lesser peak.
            if guesses * 10 >= here.0 * 9 && guesses * 2 > peak.0 {
                here = (guesses, cells);
                peak = peak.max(here);
            }
        }
        peaks.push(peak);
    }
    peaks.sort_unstable();
    peaks.dedup();
    for (guesses, cells) in peaks.iter().rev().take(8) {
        let board = Board::from_digits(cells).unwrap();
        std::println!("{board} {guesses} {:?}", board.solutions());
    }
    assert!(peaks.iter().all(|&(guesses, _)| guesses <= MOST_GUESSES));
}

/// Adds, removes, moves or changes one or two clues.
fn changed(mut cells: [u8; 81], random: &mut fastrand::Rng) -> [u8; 81] {
    for _ in 0..random.u8(1..=2) {
        let clues: Vec<usize> = (0..81).filter(|&index| cells[index] != 0).collect();
        let (clue, anywhere) = (random.choice(clues).unwrap_or(0), random.usize(..81));
        match random.u8(..4) {
            0 => cells[anywhere] = random.u8(1..=9),
            1 => cells[clue] = 0,
            2 => cells.swap(clue, anywhere),
            _ => cells[clue] = random.u8(1..=9),
        }
    }
    cells
}
