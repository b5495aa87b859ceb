//! Only `check_digits`, for its size.

#![no_std]
#![no_main]

probes::entry!(|cells| -> sudoku_check::Verdict { sudoku_check::check_digits(cells) });
