//! Sequences of moves through `Masks` and `Game` against the reference.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| sudoku_check_fuzz::script::play(data));
