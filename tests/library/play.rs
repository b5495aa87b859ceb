//! `Play`, move by move.

mod script;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use quickcheck::Gen;
use sudoku_check::{Board, Digit, Play, Position};

use crate::samples::PUZZLE;

#[test]
fn any_game_agrees_with_the_reference() {
    static WINS: AtomicUsize = AtomicUsize::new(0);
    fn agrees(spacing: u8, moves: Vec<u8>) {
        WINS.fetch_add(script::play(spacing, &moves).into(), Relaxed);
    }
    crate::seeded::holds(150, Gen::from_size_and_seed(400, 14), agrees as fn(_, _));
    assert!((10..140).contains(&WINS.load(Relaxed)), "{WINS:?}");
}

#[test]
fn one_digit_in_any_three_cells() {
    let (mut play, seven) = (Play::default(), Digit::new(7).unwrap());
    for first in Position::all() {
        play.enter(first, seven).unwrap();
        for second in Position::all().take(first.index()) {
            play.enter(second, seven).unwrap();
            for third in Position::all().take(second.index()) {
                play.enter(third, seven).unwrap();
                assert_eq!(play.clashes(), play.board().conflicting_cells());
                play.undo();
            }
            play.erase(second).unwrap();
        }
        play.erase(first).unwrap();
    }
}

#[test]
fn the_last_32_moves_can_be_undone() {
    let mut play = Play::default();
    for cell in (0..300).map(|step| step % 81) {
        let cell = Position::from_index(cell).unwrap();
        play.enter(
            cell,
            Digit::new(play.board().get(cell).map_or(1, |old| old.get() + 1)).unwrap(),
        )
        .unwrap();
    }
    assert!(
        std::iter::from_fn(|| play.undo())
            .map(Position::index)
            .eq((268..300).rev().map(|step| step % 81))
    );
}

#[test]
fn errors_name_the_cell() {
    let (mut puzzle, corner) = (Board::from_text(PUZZLE).unwrap(), Position::new(0, 0).unwrap());
    assert_eq!(Play::new(puzzle).unwrap().erase(corner).unwrap_err().to_string(), "r1c1 is a clue");
    puzzle.set(corner, Digit::new(8));
    assert_eq!(Play::new(puzzle).unwrap_err().to_string(), "8 twice in column 1 (r1c1, r4c1)");
}

#[test]
fn an_entry_is_no_clue() {
    let (mut entered, corner) = (Play::default(), Position::new(0, 0).unwrap());
    entered.enter(corner, Digit::new(1).unwrap()).unwrap();
    let given = Play::new(*entered.board()).unwrap();
    assert!(entered != given && entered != Play::default());
    assert_eq!(size_of::<Play>(), 280);
}
