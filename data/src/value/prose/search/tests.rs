//! Skimming finds what the reader finds.

use fastrand::Rng;

use super::{ProseSearch, QuotedBoard, skim_prose};
use crate::value::Notation;

#[rustfmt::skip]
const LINES: &[&str] = &[
    "", "", "So it is:", "Row 3 lacks 2, 5 and 9.", "<answer>", "</answer>", "Done. <answer>", "```", "```text",
    "------+-------+------", "|---|---|", "| C1 | C2 | C3 |", "- - - - - - - - -", "1 2 3 4 5 6 7 8 9", "5 3 4",
    "Row 1: 5 3 4 6 7 8 9 1 2", "It has [1, 2,", "3]", "12345678", "It is 1 2 3 4 5 6 7", "| | | | | | | | | |", "  ",
    "Let me look at row 3 and column 7 first, where no number is, and then at all of the boxes. Hm, yes, so.",
    "A long line that goes on and on until at last it has a row in it, 5 3 4 6 7 8 9 1 2 and a few more words, as here.",
    "A long line that goes on and on until it has None None None None None None None 1 2 and a few more words, as here.",
];

fn board(rng: &mut Rng) -> String {
    let (blank, rarity) =
        (rng.choice(['.', '0', '_']).unwrap(), rng.choice([1, 2, 40, 999]).unwrap());
    let cells: Vec<char> =
        (0..81).map(|_| if rng.u32(..rarity) == 0 { blank } else { rng.char('1'..='9') }).collect();
    let row = rng
        .choice([
            "#########",
            "# # # # # # # # #",
            "# # # | # # # | # # #",
            "| # | # | # | # | # | # | # | # | # |",
            " ### ### ###",
        ])
        .unwrap();
    let (rule, every) = (LINES[rng.usize(..12)], rng.choice([1, 3, 9, 9, 9]).unwrap());
    if rng.u8(..5) == 0 {
        let [before, after] = [(); 2].map(|()| {
            rng.choice(["", "", "It is ", "It is `", "` then", ".", " 1 2", ": "]).unwrap()
        });
        return format!("{before}{}{after}", String::from_iter(cells));
    }
    let mut lines = Vec::new();
    for (index, cells) in cells.chunks(9).enumerate() {
        if index > 0 && index % every == 0 {
            lines.push(rule.to_owned());
        }
        lines.push(
            cells.iter().fold(row.to_owned(), |row, &cell| row.replacen('#', &cell.to_string(), 1)),
        );
    }
    lines.join("\n")
}

fn text(rng: &mut Rng) -> Vec<u8> {
    let line_end = if rng.u8(..8) == 0 { "\r\n" } else { "\n" };
    let part = |rng: &mut Rng| {
        if rng.u8(..3) == 0 { board(rng) } else { LINES[rng.usize(..LINES.len())].into() }
    };
    let parts: Vec<String> = (0..rng.u8(1..6)).map(|_| part(rng)).collect();
    let mut text = parts.join("\n").replace('\n', line_end).into_bytes();
    if !text.is_empty() && rng.u8(..3) == 0 {
        let (at, byte) = (rng.usize(..text.len()), *rng.choice(b"\n\r |.,_-07ax<[").unwrap());
        text.splice(at..at + rng.usize(..2), rng.bool().then_some(byte));
    }
    text
}

#[test]
fn skimming_finds_the_boards_that_the_reader_finds() {
    let (notation, mut skimmed_boards) = (Notation::default(), 0);
    let readings = |boards: &[QuotedBoard]| -> Vec<String> {
        boards.iter().map(|board| format!("{:?}", board.reading)).collect()
    };
    for seed in 0..std::env::var("ROUNDS").map_or(20_000, |rounds| rounds.parse().unwrap()) {
        let text = text(&mut Rng::with_seed(seed));
        let skimmed = skim_prose(&text, notation, true).unwrap();
        let (found, expected) =
            (readings(&skimmed.boards), readings(&ProseSearch::with_care(&text, notation).boards));
        let is_right =
            if skimmed.is_whole { found == expected } else { expected.ends_with(&found) };
        assert!(is_right, "{found:?}\n{expected:?}\n{}", String::from_utf8_lossy(&text));
        skimmed_boards += found.len();
    }
    assert!(skimmed_boards > 2000, "only {skimmed_boards} boards were skimmed");
}
