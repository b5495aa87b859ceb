//! Only a game, for its size: starting it, moves, undo and a win.

#![no_std]
#![no_main]

use core::hint::black_box;

use sudoku_check::Play;

probes::entry!(|_cells| -> () {
    black_box([
        Play::new as *const (),
        Play::enter as _,
        Play::erase as _,
        Play::undo as _,
        Play::is_won as _,
    ]);
});
