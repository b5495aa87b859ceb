//! Texts for the tests of skimming: grids in many styles, other lines, and a byte changed here and there.

use fastrand::Rng;

/// The first twelve may stand between the rows of a grid.
#[rustfmt::skip]
const LINES: &[&str] = &[
    "", "", "So it is:", "Row 3 lacks 2, 5 and 9.", "<answer>", "</answer>", "Done. <answer>", "```", "\\hline",
    "------+-------+------", "|---|---|", "├───┼───┤", "| C1 | C2 | C3 |", "- - - - - - - - -", "1 2 3 4 5 6 7 8 9",
    "5 3 4", "12345", "Row 1: 5 3 4 6 7 8 9 1 2", "It has [1, 2,", "3]", "[", "]", "12345678", "It is 1 2 3 4 5 6 7", "  ",
    "| | | | | | | | | |", ",,,,,,,,", "- id: 1234567", "Puzzle 1234567890", "  solution:", "# hard", "So \\textbf{5",
    "It is {1, 4} or [2, 5].", "It is np.int64(", "\\begin{array}{ccc}", "Column 2 has [1, 2, 3, 4, 5] & more",
    "Let me look at row 3 and column 7 first, where no number is, and then at all of the boxes. Hm, yes, so.",
    "A long line that goes on and on until at last it has a row in it, 5 3 4 6 7 8 9 1 2 and a few more words, as here.",
    "A long line that goes on and on until it has None None None None None None None 1 2 and a few more words, as here.",
];

/// A `#` is a cell, and an `@` the number of the row.
#[rustfmt::skip]
const ROWS: &[&str] = &[
    "#########", "# # # # # # # # #", "# # # | # # # | # # #", " ### ### ###", "'#########'", "\"#########\"",
    "| # | # | # | # | # | # | # | # | # |", "|#|#|#|#|#|#|#|#|#|", "│ # # # │ # # # │ # # # │",
    "│ # │ # │ # │ # │ # │ # │ # │ # │ # │", "#,#,#,#,#,#,#,#,#", "#, #, #, #, #, #, #, #, #", "#;#;#;#;#;#;#;#;#",
    "#\t#\t#\t#\t#\t#\t#\t#\t#", "# & # & # & # & # & # & # & # & # \\\\", "[#, #, #, #, #, #, #, #, #]",
    "[#, #, #, #, #, #, #, #, #],", "[#,#,#,#,#,#,#,#,#],", "[# # # # # # # # #]", "<row>#########</row>",
];
const MARGINS: &[&str] = &["", "", "", "", "", "", " ", "  - ", "Row @: ", "R@: ", "| R@ "];

fn board(rng: &mut Rng) -> String {
    let blank = rng.choice([".", ".", "0", "0", "_", "", " ", "None", "null"]).unwrap();
    let rarity = rng.choice([1, 2, 2, 40, 999]).unwrap();
    let empty_row = rng.usize(..40);
    let cell = |cell: usize| match rng.u32(..rarity) == 0 || cell / 9 == empty_row {
        true => blank.to_owned(),
        false => rng.char('1'..='9').to_string(),
    };
    let cells: Vec<String> = (0..81).map(cell).collect();
    if rng.u8(..5) == 0 {
        let [before, after] = [(); 2].map(|()| {
            rng.choice(["", "", "It is ", "It is `", "` then", ".", " 1 2", "1 2 ", ": "]).unwrap()
        });
        let rows: Vec<String> = cells.chunks(9).map(|row| row.join(", ")).collect();
        let board = match rng.u8(..3) {
            0 => cells.concat(),
            1 => format!("[{}]", rows.join(", ")),
            _ => format!("[[{}]]", rows.join("], [")),
        };
        return format!("{before}{board}{after}");
    }
    let row = [*rng.choice(MARGINS).unwrap(), rng.choice(ROWS).unwrap()].concat();
    let (rule, every) = (LINES[rng.usize(..12)], rng.choice([1, 3, 9, 9, 9]).unwrap());
    let mut lines = Vec::new();
    for (index, cells) in cells.chunks(9).enumerate() {
        if index > 0 && index % every == 0 {
            lines.push(rule.to_owned());
        }
        let row = row.replace('@', &(index + 1).to_string());
        lines.push(cells.iter().fold(row, |row, cell| row.replacen('#', cell, 1)));
    }
    let grid = lines.join("\n");
    match rng.u8(..4) {
        0 if row.contains('[') => format!("[{}]", grid.trim_end_matches(',')),
        1 if row.contains('[') => format!("[\n{}\n]", grid.trim_end_matches(',')),
        0 => grid.trim_end_matches(['\\', ' ']).to_owned(),
        1 => grid + rng.choice(["<|im_end|>", "</answer> So 5", "<b>"]).unwrap(),
        _ => grid,
    }
}

pub fn text(rng: &mut Rng) -> Vec<u8> {
    let line_end = if rng.u8(..8) == 0 { "\r\n" } else { "\n" };
    let part = |rng: &mut Rng| match rng.u8(..6) {
        0 | 1 => board(rng),
        2 => LINES[rng.usize(..4)].into(),
        _ => LINES[rng.usize(..LINES.len())].into(),
    };
    let parts: Vec<String> = (0..rng.u8(1..8)).map(|_| part(rng)).collect();
    let mut text = parts.join("\n").replace('\n', line_end).into_bytes();
    if !text.is_empty() && rng.u8(..3) == 0 {
        let (at, byte) = (rng.usize(..text.len()), *rng.choice(b"\n\r |.,_-07ax<[]").unwrap());
        text.splice(at..at + rng.usize(..2), rng.bool().then_some(byte));
    }
    text
}

/// A seed for each text of a test. `ROUNDS` asks for a longer run.
pub fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("ROUNDS").map_or(10_000, |rounds| rounds.parse().unwrap())
}
