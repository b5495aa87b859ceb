//! Plays, saves and loads some boards of the self-test, whose answers would leave an ATmega no room
//! for a game.

#![no_std]
#![no_main]

#[path = "../boards.rs"]
mod boards;

use sudoku_check::{Board, Play, Position, SavedGame};

chip::main!(test);

fn test() {
    let mut count = 0;
    for board in boards::all().filter_map(|digits| Board::from_digits(&digits).ok()).take(150) {
        assert!(loads_as(&played_and_saved(&board), &board));
        count += 1;
    }
    assert!(count == 150);
    chip::print("150 games agree\n");
}

// Inlined, these two would have their games on the stack together.
#[inline(never)]
fn played_and_saved(board: &Board) -> SavedGame {
    let mut play = Play::default();
    for cell in Position::all() {
        assert!(board.get(cell).is_none_or(|digit| play.enter(cell, digit).is_ok()));
    }
    assert!((play.clashes(), play.is_won()) == (board.conflicting_cells(), board.is_solved()));
    play.save(1)
}

#[inline(never)]
fn loads_as(saved: &SavedGame, board: &Board) -> bool {
    matches!(&saved.load(), Ok(play) if play.board() == board)
}
