//! Lines and CSV.

#![no_main]

use sudoku_check_fuzz::command::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let flags: [&[&str]; 3] = [&[], &["--format", "lines"], &["--column", "2"]];
    assert_same_however_read(&expand(data), flags[data.len() % 3]);
    assert_round_trip(data, |boards, rng| {
        let (delimiter, end) =
            (pick(rng, &[",", ";", "\t", ":", " ", "|"]), pick(rng, &["\n", "\r\n", "\r"]));
        let (blank, quote) =
            (pick(rng, &[".", "0", "x", "X", "?", "_", "*", "-"]), pick(rng, &["", "\""]));
        let (fields, has_header) = (rng.usize(1..=3), rng.bool());
        let mut text = pick(rng, &["", "\u{FEFF}"]).to_owned();
        if has_header {
            text += &(["id", "puzzle", "note"][3 - fields - usize::from(fields == 1)..][..fields]
                .join(delimiter)
                + end);
        }
        for board in boards {
            let (id, board) =
                (rng.u32(..).to_string(), format!("{quote}{}{quote}", board.replace('.', blank)));
            // A few rows with spaces between their fields and a comma in most could as well be CSV.
            let quoted = if delimiter == " " { r#""a ""b""""# } else { r#""a, ""b""""# };
            let note = pick(rng, &["easy", "7.25", quoted, "\"two\nlines\""]).to_owned();
            text += &[id, board, note][3 - fields - usize::from(fields == 1)..][..fields]
                .join(delimiter);
            text += &pick(rng, &["\n", "\n", "\n\n", "\n# a \"comment\n"]).replace('\n', end);
        }
        text.into_bytes()
    });
});
