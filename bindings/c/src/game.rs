//! A game in progress, and its save.

use core::ffi::c_int;

use rules::{Digit, Play, SavedGame};

use crate::arguments::{Outcome, change, code, position, read, read_board, write};
use crate::{
    SUDOKU_CONFLICT, SUDOKU_ERROR_MALFORMED, SUDOKU_ERROR_RANGE, SUDOKU_ERROR_REFUSED, SUDOKU_OK,
    SUDOKU_PARTIAL, SUDOKU_SOLVED,
};

/// The bits of `sudoku_game_cell` that hold the digit, or 0 for a blank.
pub const SUDOKU_CELL_DIGIT: c_int = 0x0F;
/// The cell is a clue.
pub const SUDOKU_CELL_CLUE: c_int = 0x10;
/// Its digit is also elsewhere in its row, column or box.
pub const SUDOKU_CELL_CLASH: c_int = 0x20;
/// Bytes in a saved game.
pub const SUDOKU_SAVE_SIZE: usize = 64;

/// Clues, entries, clashes and the last 32 moves. It may be copied, but only its save is for storing.
#[repr(C)]
pub struct sudoku_game {
    pub opaque: [u32; 70],
}

const _: () = assert!(
    size_of::<sudoku_game>() == size_of::<Play>() && align_of::<Play>() == align_of::<u32>()
);

/// Starts a game whose clues are these 81 digits, unless one repeats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_game_init(game: *mut sudoku_game, cells: *const u8) -> c_int {
    let start = |puzzle| Play::new(puzzle).or(Err(SUDOKU_ERROR_REFUSED));
    // SAFETY: the caller gives null or 81 bytes, and null or room for a game.
    code(unsafe { read_board(cells).and_then(start).and_then(|play| write(game.cast(), play)) })
}

/// Writes a digit, whether or not it clashes, or with 0 blanks the cell. A clue is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_game_enter(
    game: *mut sudoku_game,
    row: c_int,
    column: c_int,
    digit: c_int,
) -> c_int {
    // SAFETY: the caller gives null or a game, and `Play` is integers of any value.
    code(unsafe { change(game.cast::<Play>()) }.and_then(|play| {
        let cell = position(row, column)?;
        let outcome = match u8::try_from(digit).ok().and_then(Digit::new) {
            Some(digit) => play.enter(cell, digit),
            None if digit == 0 => play.erase(cell),
            None => return Err(SUDOKU_ERROR_RANGE),
        };
        outcome.map(|_| SUDOKU_OK).or(Err(SUDOKU_ERROR_REFUSED))
    }))
}

/// Takes back the latest move, and gives its cell as `row * 9 + column`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_game_undo(game: *mut sudoku_game) -> c_int {
    // SAFETY: the caller gives null or a game, and `Play` is integers of any value.
    let play = unsafe { change(game.cast::<Play>()) };
    code(
        play.and_then(|play| play.undo().ok_or(SUDOKU_ERROR_REFUSED))
            .map(|cell| cell.index() as c_int),
    )
}

/// What to draw in a cell: its digit, with `SUDOKU_CELL_CLUE` and `SUDOKU_CELL_CLASH`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_game_cell(
    game: *const sudoku_game,
    row: c_int,
    column: c_int,
) -> c_int {
    // SAFETY: the caller's promise is passed on.
    code(unsafe { read_game(game) }.and_then(|play| {
        let cell = position(row, column)?;
        let clue = SUDOKU_CELL_CLUE * c_int::from(play.clues().contains(cell));
        let clash = SUDOKU_CELL_CLASH * c_int::from(play.clashes().contains(cell));
        Ok(c_int::from(play.board().as_digits()[cell.index()]) & SUDOKU_CELL_DIGIT | clue | clash)
    }))
}

/// The digits that would not clash in a cell: bit 0 stands for 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_game_candidates(
    game: *const sudoku_game,
    row: c_int,
    column: c_int,
) -> c_int {
    // SAFETY: the caller's promise is passed on.
    let play = unsafe { read_game(game) };
    code(play.and_then(|play| Ok(play.board().candidates(position(row, column)?).bits() as c_int)))
}

/// `SUDOKU_SOLVED` if the game is won, `SUDOKU_CONFLICT` if a cell clashes, or else `SUDOKU_PARTIAL`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_game_verdict(game: *const sudoku_game) -> c_int {
    // SAFETY: the caller's promise is passed on.
    code(unsafe { read_game(game) }.map(|play| match play.clashes().is_empty() {
        true if play.is_won() => SUDOKU_SOLVED,
        true => SUDOKU_PARTIAL,
        false => SUDOKU_CONFLICT,
    }))
}

/// Writes the clues and entries as `SUDOKU_SAVE_SIZE` bytes, with a serial number and a CRC.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_game_save(
    game: *const sudoku_game,
    serial: u32,
    save: *mut u8,
) -> c_int {
    // SAFETY: the caller gives null or a game, and null or room for a save.
    code(unsafe { read_game(game).and_then(|play| write(save.cast(), play.save(serial))) })
}

/// Resumes a saved game. Bytes that are erased, torn or damaged are `SUDOKU_ERROR_MALFORMED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_game_load(game: *mut sudoku_game, save: *const u8) -> c_int {
    let load = |saved: SavedGame| saved.load().or(Err(SUDOKU_ERROR_MALFORMED));
    // SAFETY: the caller gives null or a save, and null or room for a game.
    code(unsafe { read_save(save).and_then(load).and_then(|play| write(game.cast(), play)) })
}

/// Writes the serial number of a save that would load, to tell the later of two by.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_save_serial(save: *const u8, serial: *mut u32) -> c_int {
    let number = |saved: SavedGame| saved.serial().ok_or(SUDOKU_ERROR_MALFORMED);
    // SAFETY: the caller gives null or a save, and null or room for a number.
    code(unsafe { read_save(save).and_then(number).and_then(|number| write(serial, number)) })
}

unsafe fn read_game<'a>(game: *const sudoku_game) -> Outcome<&'a Play> {
    // SAFETY: the caller gives null or a game, and `Play` is integers of any value.
    unsafe { read(game.cast()) }
}

unsafe fn read_save(save: *const u8) -> Outcome<SavedGame> {
    // SAFETY: the caller gives null or that many bytes.
    unsafe { read::<[u8; SUDOKU_SAVE_SIZE]>(save.cast()) }
        .map(|bytes| SavedGame::from_bytes(*bytes))
}
