//! Moves on a board whose cells the caller keeps.

use core::ffi::c_int;

use rules::{Digit, Masks, Position};

use crate::arguments::{Outcome, change, code, position, read, read_board, write};
use crate::{SUDOKU_ERROR_RANGE, SUDOKU_ERROR_REFUSED, SUDOKU_OK};

/// The digits in each row, column and box, not in each cell. All zeros is an empty board.
#[repr(C)]
pub struct sudoku_masks {
    pub opaque: [u16; 27],
}

const _: () = assert!(
    size_of::<sudoku_masks>() == size_of::<Masks>() && align_of::<Masks>() == align_of::<u16>()
);

/// Sets the masks to those of 81 digits, unless one repeats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_masks_init(masks: *mut sudoku_masks, cells: *const u8) -> c_int {
    let masks_of = |board| Masks::from_board(&board).or(Err(SUDOKU_ERROR_REFUSED));
    // SAFETY: the caller gives null or 81 bytes, and null or room for masks.
    code(unsafe { read_board(cells).and_then(masks_of).and_then(|made| write(masks.cast(), made)) })
}

/// Records a digit in a blank cell, unless its row, column or box has it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_masks_place(
    masks: *mut sudoku_masks,
    row: c_int,
    column: c_int,
    digit: c_int,
) -> c_int {
    // SAFETY: the caller's promise is passed on.
    code(unsafe {
        play(masks, row, column, digit, |masks, cell, digit| masks.place(cell, digit).is_ok())
    })
}

/// Takes out the digit that a cell holds, which the caller must know.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_masks_remove(
    masks: *mut sudoku_masks,
    row: c_int,
    column: c_int,
    digit: c_int,
) -> c_int {
    // SAFETY: the caller's promise is passed on.
    code(unsafe { play(masks, row, column, digit, Masks::remove) })
}

/// The digits that could be placed in a blank cell: bit 0 stands for 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_masks_candidates(
    masks: *const sudoku_masks,
    row: c_int,
    column: c_int,
) -> c_int {
    // SAFETY: the caller gives null or masks, and `Masks` is 27 integers of any value.
    let masks = unsafe { read::<Masks>(masks.cast()) };
    code(masks.and_then(|masks| Ok(masks.candidates(position(row, column)?).bits() as c_int)))
}

unsafe fn play(
    masks: *mut sudoku_masks,
    row: c_int,
    column: c_int,
    digit: c_int,
    make_move: impl FnOnce(&mut Masks, Position, Digit) -> bool,
) -> Outcome {
    // SAFETY: the caller gives null or masks, and `Masks` is 27 integers of any value.
    let masks = unsafe { change(masks.cast::<Masks>()) }?;
    let digit = u8::try_from(digit).ok().and_then(Digit::new).ok_or(SUDOKU_ERROR_RANGE)?;
    if make_move(masks, position(row, column)?, digit) {
        Ok(SUDOKU_OK)
    } else {
        Err(SUDOKU_ERROR_REFUSED)
    }
}
