//! Only `Board::solutions`, for its size.

#![no_std]
#![no_main]

use sudoku_check::{Board, Solutions};

probes::entry!(|puzzle: &Board| -> Solutions { puzzle.solutions() });
