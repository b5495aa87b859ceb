//! The C interface. The first line of each doc comment goes into the header.
//!
//! # Safety
//! Every pointer must be null, or be aligned and point to as much memory as its function says.
//! Memory that is written must not overlap memory that is read.

#![cfg_attr(target_os = "none", no_std)]
#![allow(non_camel_case_types, clippy::missing_safety_doc)]

mod arguments;
mod boards;
mod game;
mod masks;

use core::ffi::c_int;

/// Verdict: no digit repeats, and some cell is blank.
pub const SUDOKU_PARTIAL: c_int = 0;
/// Verdict: no digit repeats, and no cell is blank.
pub const SUDOKU_SOLVED: c_int = 1;
/// Verdict: a digit repeats in a row, a column or a box.
pub const SUDOKU_CONFLICT: c_int = 2;
/// Verdict: a cell is neither a digit nor a blank. It outranks a conflict.
pub const SUDOKU_MALFORMED: c_int = 3;

pub const SUDOKU_OK: c_int = 0;
/// A pointer is null.
pub const SUDOKU_ERROR_NULL: c_int = -1;
/// A row, column, digit, stride or count is out of range.
pub const SUDOKU_ERROR_RANGE: c_int = -2;
/// A cell is neither a digit nor a blank, or stored bytes do not fit their format.
pub const SUDOKU_ERROR_MALFORMED: c_int = -3;
/// A digit would repeat or is not there to be removed, a cell is a clue, or no move is left to undo.
pub const SUDOKU_ERROR_REFUSED: c_int = -4;

/// `bindings/c/test` shows that no call reaches it.
#[cfg(target_os = "none")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {}
}
