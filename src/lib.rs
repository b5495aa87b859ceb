//! Does this 9x9 Sudoku board, full or partly filled, repeat a digit in a row, a column or a box?
//!
//! A valid board need not be solvable. [`Board::solutions`] says whether it has no solution, one or
//! several, and never gives one.
//!
//! ```
//! use sudoku_check::{Board, Verdict, check_text};
//!
//! let mut cells =
//!     *b"53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
//! assert_eq!(check_text(&cells), Verdict::Partial);
//!
//! cells[0] = b'8';
//! assert_eq!(check_text(&cells), Verdict::Conflict);
//!
//! let conflict = Board::from_text(&cells)?.first_conflict().unwrap();
//! assert_eq!(conflict.to_string(), "8 twice in column 1 (r1c1, r4c1)");
//! # Ok::<(), sudoku_check::BoardError>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | get one verdict | [`check_text`], [`check_digits`], [`is_valid_sudoku`] |
//! | get millions | [`Batch`] |
//! | learn whether a puzzle has exactly one solution | [`Board::solutions`], [`Batch::solutions_into`] |
//! | check a board of another size, from 4x4 to 25x25 | [`Shape`] |
//! | make a board from rows, parse, print or explain it | [`Board`], [`Conflict`], [`puzzle!`] |
//! | write a game, with clues, clashes and undo | [`Play`], and [`Digits`] for pencil marks |
//! | refuse any move that repeats a digit | [`Masks`], [`Game`] |
//! | store a game in 64 bytes, or a board in 41 | [`SavedGame`], [`PackedBoard`] |
//!
//! Rows, columns and boxes count from 0 in the API, and from 1 in what is printed for people.
//!
//! # Features
//!
//! The crate never allocates outside `reference` and `rayon`, and has no mandatory dependency.
//!
//! - `std` (default): picks the [`Backend`] at run time, and adds the `reference` module.
//!   Without it the crate is `no_std`, and the target's features pick the back end.
//! - `rayon`: the `par_` methods of [`Batch`].
//! - `serde`: [`Board`] as its 81 characters, [`PackedBoard`] as its 41 bytes and [`Verdict`] as
//!   its number. Damaged data is refused on the way in. Works without `std`.
//! - `defmt`: `Format` for the boards, verdicts, conflicts and errors.

#![no_std]

#[cfg(any(feature = "std", test))]
extern crate std;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/firmware.md")]
#[doc = include_str!("../docs/game.md")]
struct ManualExamples;

mod batch;
mod board;
mod cell_value;
mod check;
mod conflict;
#[cfg(feature = "defmt")]
mod defmt_support;
mod digit;
mod game;
#[allow(unsafe_code)]
mod kernel;
mod masks;
mod packed;
mod play;
mod position;
mod range_error;
#[cfg(feature = "std")]
pub mod reference;
mod save;
#[cfg(feature = "serde")]
mod serde_support;
mod set;
mod shape;
mod solutions;
mod verdict;

pub use batch::{Batch, BatchError, Summary};
pub use board::{Board, BoardError};
pub use cell_value::CellValue;
pub use check::{check_digits, check_text, is_valid_sudoku};
pub use conflict::Conflict;
pub use digit::Digit;
pub use game::Game;
pub use kernel::{Backend, InstructionSet};
pub use masks::{Masks, Refused};
pub use packed::{PackedBoard, PackedError};
pub use play::{FixedClue, Play};
pub use position::{Position, Unit};
pub use range_error::RangeError;
pub use save::{SaveError, SavedGame};
pub use set::{Digits, DigitsIter, Positions, PositionsIter};
pub use shape::{Shape, ShapeConflict};
pub use solutions::Solutions;
pub use verdict::Verdict;
