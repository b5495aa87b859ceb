//! Knowing a puzzle again: exactly, or under the symmetries of Sudoku.

mod canonical;
mod colours;
mod index;
mod kept;
mod lines;
mod print;

pub use index::{Match, PuzzleIndex};
pub use print::{Packed, Printer, Prints};
