//! JSON and JSON Lines.

#![no_main]

use sudoku_check_fuzz::command::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    assert_same_however_read(&expand(data), &["--format", "json"][..data.len() % 2 * 2]);
    assert_round_trip(data, |boards, rng| {
        let (form, blank) = (rng.u8(..5), pick(rng, &["0", "null", "\"\"", "\".\"", "0.0"]));
        let record =
            pick(rng, &["@", r#"{"id": 7, "x": @}"#, r#"{"a": {"b": @, "c": [1, null]}}"#]);
        let value = |board: &String| match form {
            0 => format!("\"{board}\""),
            1 => format!("[\"{}\"]", rows(board, ".", "").join("\", \"")),
            2 => format!("[[\"{}\"]]", rows(board, ".", "\",\"").join("\"],[\"")),
            3 => format!("[[{}]]", rows(board, blank, ",").join("],[")),
            _ => format!("[{}]", rows(board, blank, ",").join(",")),
        };
        let records: Vec<String> =
            boards.iter().map(|board| record.replace('@', &value(board))).collect();
        let (frame, between) =
            pick(rng, &[("@", "\n"), ("[@]", ","), ("{\"data\": [\n@\n]}", ",\n")]);
        frame.replace('@', &records.join(between)).into_bytes()
    });
});
