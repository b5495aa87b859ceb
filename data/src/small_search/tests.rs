//! How many guesses the worst boards that are known take. The engine's tests hold the counts of
//! solutions to an oracle.

use fastrand::Rng;
use sudoku_check::{Shape, Solutions, Verdict};

use super::SmallSearch;
use crate::value::BoardShape;

/// The worst that is known takes 78.
const MOST_GUESSES: u32 = 500;

/// Each with the rows and columns of its boxes. `climb` found all but the first.
const WORST: &[([u8; 2], &str, Solutions)] = &[
    ([2, 4], ".....8.56......14......72......3...............8.573............", Solutions::None),
    ([2, 3], "6....2.......................4......", Solutions::Several),
    ([3, 2], "6.5.................................", Solutions::Several),
    (
        [2, 4],
        "...52..........................5...........8.................2..",
        Solutions::Several,
    ),
    (
        [4, 2],
        "....................1.2.....5...51.......3.....1..3.............",
        Solutions::Several,
    ),
];

fn search_of([rows, columns]: [u8; 2]) -> SmallSearch {
    SmallSearch::new(BoardShape(Shape::new(rows, columns).unwrap()))
}

fn cells_of(text: &str) -> Vec<u8> {
    text.bytes().map(|byte| byte.saturating_sub(b'0')).collect()
}

#[test]
fn the_worst_known_boards_take_few_guesses() {
    for &(shape, text, solutions) in WORST {
        let mut search = search_of(shape);
        assert_eq!(search.count(&cells_of(text)).0, solutions, "{text}");
        assert!(search.guesses <= MOST_GUESSES, "{text} takes {}", search.guesses);
    }
}

/// Run it after any change to the search, and add what it prints to [`WORST`]:
/// `cargo test --release -p sudoku-check-data --lib climb -- --ignored --nocapture`
#[test]
#[ignore = "it searches for a minute"]
fn climb() {
    const CLIMBS: usize = 40;
    const STEPS: usize = 8000;
    let mut random = Rng::new();
    for shape in [[2, 2], [2, 3], [3, 2], [2, 4], [4, 2]] {
        let mut search = search_of(shape);
        let (empty, board) = (vec![0; search.shape.cells()], search.shape.0);
        let known = WORST.iter().filter(|own| own.0 == shape).map(|own| cells_of(own.1));
        let mut worst = (0, empty.clone());
        for start in known.chain([empty]).cycle().take(CLIMBS) {
            let (mut here, mut peak) = ((0, start), 0);
            for _ in 0..STEPS {
                let cells = changed(here.1.clone(), board.side(), &mut random);
                if board.check(&cells) == Verdict::Conflict {
                    continue;
                }
                search.count(&cells);
                // Small steps down lead off a lesser peak.
                if search.guesses * 10 >= here.0 * 9 && search.guesses * 2 >= peak {
                    (here, peak) = ((search.guesses, cells), peak.max(search.guesses));
                    worst = worst.max(here.clone());
                }
            }
        }
        let text: String = worst.1.iter().map(|&digit| BoardShape::symbol_of(digit)).collect();
        println!(
            "({shape:?}, {text:?}, Solutions::{:?}), // {}",
            search.count(&worst.1).0,
            worst.0
        );
        assert!(worst.0 <= MOST_GUESSES);
    }
}

/// Adds, removes, moves or changes one or two clues.
fn changed(mut cells: Vec<u8>, side: u8, random: &mut Rng) -> Vec<u8> {
    for _ in 0..random.u8(1..=2) {
        let clues: Vec<usize> = (0..cells.len()).filter(|&cell| cells[cell] != 0).collect();
        let (clue, anywhere) = (random.choice(clues).unwrap_or(0), random.usize(..cells.len()));
        match random.u8(..4) {
            0 => cells[anywhere] = random.u8(1..=side),
            1 => cells[clue] = 0,
            2 => cells.swap(clue, anywhere),
            _ => cells[clue] = random.u8(1..=side),
        }
    }
    cells
}
