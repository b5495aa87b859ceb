//! Pointers and numbers from C, as references and values or an error code.

use core::ffi::c_int;

use rules::{Board, Position};

use crate::{SUDOKU_ERROR_MALFORMED, SUDOKU_ERROR_NULL, SUDOKU_ERROR_RANGE, SUDOKU_OK};

pub type Outcome<T = c_int> = Result<T, c_int>;

pub fn code(outcome: Outcome) -> c_int {
    outcome.unwrap_or_else(|error| error)
}

pub fn position(row: c_int, column: c_int) -> Outcome<Position> {
    let narrow = u8::try_from(row).ok().zip(u8::try_from(column).ok());
    narrow.and_then(|(row, column)| Position::new(row, column)).ok_or(SUDOKU_ERROR_RANGE)
}

pub unsafe fn read<'a, T>(pointer: *const T) -> Outcome<&'a T> {
    // SAFETY: the caller gives null or a `T`.
    unsafe { pointer.as_ref() }.ok_or(SUDOKU_ERROR_NULL)
}

pub unsafe fn read_board(cells: *const u8) -> Outcome<Board> {
    // SAFETY: the caller gives null or 81 bytes.
    Board::from_digits(unsafe { read(cells.cast()) }?).or(Err(SUDOKU_ERROR_MALFORMED))
}

pub unsafe fn write<T>(pointer: *mut T, value: T) -> Outcome {
    let pointer = core::ptr::NonNull::new(pointer).ok_or(SUDOKU_ERROR_NULL)?;
    // SAFETY: the caller gives room for a `T`.
    unsafe { pointer.write(value) };
    Ok(SUDOKU_OK)
}

pub unsafe fn change<'a, T>(pointer: *mut T) -> Outcome<&'a mut T> {
    // SAFETY: the caller gives null or a `T`.
    unsafe { pointer.as_mut() }.ok_or(SUDOKU_ERROR_NULL)
}
