//! Grids.

#![no_main]

use sudoku_check_fuzz::command::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    assert_same_however_read(&expand(data), &["--format", "grid"][..data.len() % 2 * 2]);
    assert_round_trip(data, |boards, rng| {
        let (between, end) =
            (pick(rng, &["", " ", ",", ", ", "\t", ";"]), pick(rng, &["\n", "\r\n", "\r"]));
        let blank = pick(rng, &[".", "0", "x", "?", "_", "*", "-"]);
        let rule = pick(rng, &["", "\n", "---+---+---\n", "├───┼───┤\n"]);
        let title = pick(rng, &["", "\n", "Grid 01\n", "# easy\n\n"]);
        let grid = |board: &String| {
            let bands: Vec<String> =
                rows(board, blank, between).chunks(3).map(|band| band.join("\n") + "\n").collect();
            title.to_owned() + &bands.join(rule)
        };
        boards.iter().map(grid).collect::<String>().replace('\n', end).into_bytes()
    });
});
