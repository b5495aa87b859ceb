//! Only saving and loading, with the part of a game that they need, for their size.

#![no_std]
#![no_main]

use core::hint::black_box;

use sudoku_check::{Play, SavedGame};

probes::entry!(|_cells| -> () {
    black_box([Play::save as *const (), SavedGame::load as _, SavedGame::serial as _]);
});
