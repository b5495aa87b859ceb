//! Knowing a puzzle again: exactly, or under the symmetries of Sudoku.

mod canonical;
mod colours;
mod index;
mod lines;
mod print;

pub use index::{FETCHED_AT_ONCE, PuzzleIndex};
pub use print::{Print, Printer};
