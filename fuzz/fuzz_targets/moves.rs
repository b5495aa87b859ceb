//! Sequences of moves through `Masks`, `Game` and `Play` against the reference.

#![no_main]

use sudoku_check_fuzz::{play, script};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let [spacing, moves @ ..] = data {
        play::play(*spacing, moves);
        script::play(moves);
    }
});
