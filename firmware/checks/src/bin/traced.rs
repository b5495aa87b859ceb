//! Calls the functions whose instructions and stack `costs.py` counts, on their worst inputs too.

#![no_std]
#![no_main]

#[path = "../../../probes/src/bin/plain_loop/baseline.rs"]
mod plain_loop;

use core::hint::black_box;

use sudoku_check::{
    Board, Digit, Masks, Play, Position, Positions, SaveError, SavedGame, Solutions, Verdict,
    check_digits,
};

// SAFETY, here and below: nothing else in the image has the name.
#[unsafe(no_mangle)]
#[inline(never)]
fn traced_check_digits(cells: &[u8; 81]) -> Verdict {
    check_digits(cells)
}

#[unsafe(no_mangle)]
#[inline(never)]
fn traced_plain_loop(cells: &[u8; 81]) -> bool {
    plain_loop::is_valid(cells)
}

/// A whole move from raw numbers, their range checks included.
#[unsafe(no_mangle)]
#[inline(never)]
fn traced_place(masks: &mut Masks, row: u8, column: u8, digit: u8) -> bool {
    let Some(cell) = Position::new(row, column) else { return false };
    Digit::new(digit).is_some_and(|digit| masks.place(cell, digit).is_ok())
}

#[unsafe(no_mangle)]
#[inline(never)]
fn traced_remove(masks: &mut Masks, row: u8, column: u8, digit: u8) -> bool {
    let Some(cell) = Position::new(row, column) else { return false };
    Digit::new(digit).is_some_and(|digit| masks.remove(cell, digit))
}

/// The clashes after a move, and whether the game is won.
type Outcome = Option<(Positions, bool)>;

/// The digit 0 erases.
#[unsafe(no_mangle)]
#[inline(never)]
fn traced_enter(play: &mut Play, row: u8, column: u8, digit: u8) -> Outcome {
    let cell = Position::new(row, column)?;
    match Digit::new(digit) {
        Some(digit) => play.enter(cell, digit).ok()?,
        None => play.erase(cell).ok()?,
    };
    Some((play.clashes(), play.is_won()))
}

#[unsafe(no_mangle)]
#[inline(never)]
fn traced_undo(play: &mut Play) -> Outcome {
    play.undo().map(|_| (play.clashes(), play.is_won()))
}

#[unsafe(no_mangle)]
#[inline(never)]
fn traced_load(saved: &SavedGame) -> Result<Play, SaveError> {
    saved.load()
}

#[unsafe(no_mangle)]
#[inline(never)]
fn traced_solutions(puzzle: &Board) -> Solutions {
    puzzle.solutions()
}

chip::main!(call);

fn call() {
    let full: [u8; 81] =
        core::array::from_fn(|cell| ((cell / 9 * 3 + cell / 27 + cell % 9) % 9 + 1) as u8);
    for (last, verdict) in [
        (full[80], Verdict::Solved),
        (0, Verdict::Partial),
        (1, Verdict::Conflict),
        (17, Verdict::Malformed),
    ] {
        let mut cells = full;
        cells[80] = last;
        assert!(black_box(traced_check_digits as fn(&_) -> _)(&cells) == verdict);
        assert!(black_box(traced_plain_loop as fn(&_) -> _)(&cells) == verdict.is_valid());
    }
    assert!(black_box(traced_check_digits as fn(&_) -> _)(&[0u8; 81]) == Verdict::Partial);

    let [place, remove] = black_box([traced_place, traced_remove]);
    let masks = &mut Masks::new();
    assert!(
        place(masks, 8, 8, 9)
            && !place(masks, 8, 0, 9)
            && !place(masks, 0, 8, 9)
            && !place(masks, 7, 7, 9)
    );
    assert!(remove(masks, 8, 8, 9) && !remove(masks, 8, 8, 9));

    // To replace one digit by another is the most work, whatever else is on the board.
    let enter: fn(&mut Play, u8, u8, u8) -> Outcome = black_box(traced_enter);
    let play = &mut Play::default();
    for (row, column, digit, clashes) in
        [(0, 0, 9, 0), (8, 0, 9, 2), (8, 8, 1, 2), (8, 8, 9, 3), (8, 0, 0, 0), (8, 8, 1, 0)]
    {
        assert!(enter(play, row, column, digit).is_some_and(|(cells, _)| cells.len() == clashes));
    }
    assert!(black_box(traced_undo as fn(&mut _) -> _)(play) == Some((Positions::EMPTY, false)));

    let saved = Play::new(Board::from_digits(&full).unwrap()).unwrap().save(0);
    let load: fn(&SavedGame) -> Result<Play, SaveError> = black_box(traced_load);
    assert!(load(&saved).is_ok_and(|play| play.is_won()));

    // An easy puzzle, and a hard one: a puzzle of the list "top95".
    for puzzle in [
        b"53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
        b"52...6.........7.13...........4..8..6......5...........418.........3..2...87.....",
    ] {
        let puzzle = Board::from_text(puzzle).unwrap();
        assert!(black_box(traced_solutions as fn(&_) -> _)(&puzzle) == Solutions::One);
    }
}
