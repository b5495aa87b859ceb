//! Finding a board among words.

#![no_main]

use sudoku_check_data::unstable::{Blank, Notation, Others, Seek, read_string};
use sudoku_check_fuzz::command::*;
use sudoku_check_fuzz::{oracle, samples};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let noise = expand(data);
    let found = |parts: &[&[u8]], seek| {
        read_string(&parts.concat(), Notation::default(), seek, Others::Ignored)
            .reading
            .resolve(Blank::default())
            .ok()
            .map(|digits| digits.to_vec())
    };
    for seek in [Seek::Prompt, Seek::Reply] {
        assert!(found(&[&noise], seek).is_none_or(|digits| digits.iter().all(|&digit| digit <= 9)));
    }
    let between = ["", " ", ", "][data.len() % 3];
    let grid = rows(str::from_utf8(samples::PUZZLE).unwrap(), "_", between).join("\n");
    let (grid, expected) = (grid.as_bytes(), Some(oracle::digits(samples::PUZZLE).to_vec()));
    assert_eq!(found(&[&noise, b"\nand\nso:\n", grid], Seek::Prompt), expected);
    // Thinking that is not closed hides all that follows it.
    if !String::from_utf8_lossy(&noise).to_lowercase().contains("<think") {
        assert_eq!(found(&[&noise, b"<answer>", grid, b"</answer>", grid], Seek::Reply), expected);
    }
    assert_eq!(
        found(&[grid, &noise, b"\nand\nso:\n", &grid[..grid.len() / 2]], Seek::Prompt),
        None
    );
    let reply = serde_json::Value::from(String::from_utf8_lossy(&noise));
    assert_same_however_read(format!("{{\"response\": {reply}}}\n").repeat(3).as_bytes(), &[]);
});
