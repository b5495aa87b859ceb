//! Boards inside other text.

#![no_main]

use sudoku_check_fuzz::command::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    assert_same_however_read(&expand(data), &["--format", "embedded"]);
    assert_round_trip(data, |boards, rng| {
        let frame = pick(
            rng,
            &[
                "<game data='@' />\n",
                "<g d=\"@\"/>",
                "  <board>@</board>\r\n",
                "2026-01-02 12:00:05 INFO id=1234567 board=@\n",
                "INSERT INTO t VALUES ('@');\n",
            ],
        );
        let blank = pick(rng, &[".", "0", "x"]);
        boards
            .iter()
            .map(|board| frame.replace('@', &board.replace('.', blank)))
            .collect::<String>()
            .into_bytes()
    });
});
