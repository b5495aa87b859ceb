//! Each quick way gives what the slow one does, on texts with a byte changed here and there.

use fastrand::Rng;

use super::{each_flat_board, fields, list, list_of_sixteen, plain_text};
use crate::tree::Tree;
use crate::tree::json::Parser;
use crate::value::reader::{BoardForm, Brief, Gatherer, Medium, pieces_of, plain_row};
use crate::value::{Cells, Notation, Seek, read_text};

fn damaged(text: String, rng: &mut Rng) -> Vec<u8> {
    let mut text = text.into_bytes();
    if rng.bool() {
        let (at, byte) = (rng.usize(..text.len()), *rng.choice(b"\n ,[]\".019/:n-").unwrap());
        text.splice(at..at + rng.usize(..2), rng.bool().then_some(byte));
    }
    text
}

#[test]
fn a_list_is_what_the_parser_and_the_reader_make_of_it() {
    let mut taken = 0;
    for seed in 0..10_000 {
        let rng = &mut Rng::with_seed(seed);
        let (offset, comma) = (rng.i8(0..2), rng.choice([",", ", ", ",\n    "]).unwrap());
        let (blank, quote) = rng
            .choice([("null", ""), ("1", ""), ("-1", ""), ("\"\"", "\""), ("\".\"", "\"")])
            .unwrap();
        let mut cell = |_| {
            if rng.bool() {
                blank.into()
            } else {
                format!("{quote}{}{quote}", rng.i8(1..10) + offset)
            }
        };
        let rows: Vec<String> =
            (0..9).map(|_| (0..9).map(&mut cell).collect::<Vec<_>>().join(comma)).collect();
        let text = match rng.bool() {
            true => format!("[{}]", rows.join(comma)),
            false => format!("[[{}]]", rows.join(&format!("]{comma}["))),
        };
        let blank = blank.parse().ok().filter(|_| blank == "-1");
        let (text, notation) =
            (damaged(text, rng), Notation { offset, blank, ..Notation::default() });
        let Some(listed) = list(&text, 0, *b"null", notation, true).filter(|_| text[0] == b'[')
        else {
            continue;
        };
        // With a second size, the parser takes no quick way.
        let (mut tree, careful) =
            (Tree::default(), Notation { sizes: "9,25".parse().unwrap(), ..notation });
        let mut parser = Parser::new(&text, careful);
        assert!(parser.parse(&mut tree, 0).is_ok() && parser.at == listed.end, "{seed}");
        let reading = tree.reading(0, &text, careful, Seek::Strictly).reading;
        assert_eq!(reading.digits().map(|own| &own[..]), Some(&listed.digits[..]), "{seed}");
        if !listed.has_strings && !text.contains(&b'\n') {
            let reading = read_text(&text[..listed.end], notation);
            assert_eq!(reading.digits().map(|own| &own[..]), Some(&listed.digits[..]), "{seed}");
        }
        taken += 1;
    }
    assert!(taken > 2500, "only {taken} lists were taken");
}

#[test]
fn a_list_of_sixteen_is_what_the_parser_makes_of_it() {
    let notation = Notation { sizes: "16".parse().unwrap(), ..Notation::default() };
    let mut taken = 0;
    for seed in 0..3000 {
        let rng = &mut Rng::with_seed(seed);
        let (comma, blank) = (rng.choice([",", ", "]).unwrap(), rng.choice(["0", "null"]).unwrap());
        let (highest, blanks) = (rng.choice([1, 9, 15, 16, 16, 17]).unwrap(), rng.u8(..5));
        let mut cell =
            |_| if rng.u8(..4) < blanks { blank.into() } else { rng.u8(1..=highest).to_string() };
        let rows: Vec<String> =
            (0..16).map(|_| (0..16).map(&mut cell).collect::<Vec<_>>().join(comma)).collect();
        let text = match rng.bool() {
            true => format!("[{}]", rows.join(comma)),
            false => format!("[[{}]]", rows.join(&format!("]{comma}["))),
        };
        let text = damaged(text, rng);
        let with_room = [&text[..], &[b' '; 300]].concat();
        let Some(listed) =
            list_of_sixteen(&with_room, 0, notation, true).filter(|_| text[0] == b'[')
        else {
            continue;
        };
        // With no room after the list, the parser takes no quick way.
        assert!(list_of_sixteen(&text, 0, notation, true).is_none());
        let [quick, careful] = [&with_room, &text].map(|text| {
            let (mut tree, mut parser) = (Tree::default(), Parser::new(text, notation));
            assert!(parser.parse(&mut tree, 0).is_ok() && parser.at == listed.end, "{seed}");
            format!("{:?}", tree.reading(0, text, notation, Seek::Strictly).reading)
        });
        assert_eq!(quick, careful, "{seed}");
        taken += 1;
    }
    assert!(taken > 1000, "only {taken} lists were taken");
}

#[test]
fn all_that_is_skipped_has_few_bytes_between_its_words() {
    const WORDS: [&str; 15] = [
        "look", "row", "not", "at", "all", "None", "null", "xx", "a", "3", "1, 2,", "oo", "[",
        "\n", "ééé",
    ];
    let mut skipped = 0;
    for seed in 0..10_000 {
        let rng = &mut Rng::with_seed(seed);
        let mut word = |_| WORDS[rng.usize(..WORDS.len()).min(rng.usize(..WORDS.len()))];
        let text = (0..seed % 60).map(&mut word).collect::<Vec<_>>().join(" ");
        let plain = plain_text::<false>(text.as_bytes(), 0, 7);
        let passed = &text[..plain.line_end.or(plain.last_word).unwrap_or(0)];
        let is_a_word = |word: &&str| WORDS[..5].contains(word);
        let words: Vec<&str> = passed.split(' ').collect();
        let widest_gap = words.split(is_a_word).map(|gap| gap.join(" ").len()).max();
        assert!(widest_gap < Some(7) && !passed.contains(['[', '\n']), "{text}");
        skipped += passed.len();
    }
    assert!(skipped > 100_000, "only {skipped} bytes were skipped");
}

#[test]
fn flat_boards_are_all_that_the_reader_finds_in_their_line() {
    const CELLS: [&str; 14] = [
        "1",
        "12345",
        "1234567",
        "530070000",
        "53ab70000",
        "5 3 . . 7 . . . .",
        "1,2,ab,4,5,cd,7,ef,9",
        ",,,,",
        "2026-01-02",
        "12",
        "3.5",
        "None",
        "",
        "....",
    ];
    const JOINTS: [&str; 18] = [
        " ", "/", "/ :", ":", " : ", " id=", "\" at=\"", " INFO ", ", ", "|", "[", "]", "] [",
        "\\n", "<br>", "<td>", " row 2 ", ";",
    ];
    let brief = Brief::new(Notation::default(), Medium::Data);
    let (mut beside_many_cells, mut with_another_board) = (0, 0);
    for seed in 0..60_000 {
        let rng = &mut Rng::with_seed(seed);
        // A few kinds of each make rows that are alike, as those of a grid are.
        let (cells, joints) = (rng.choose_multiple(CELLS, 3), rng.choose_multiple(JOINTS, 2));
        let mut words = || -> String {
            let items = 0..rng.choice([2, 4, 6, 14]).map(|most| rng.usize(..most)).unwrap();
            items.flat_map(|_| [cells[rng.usize(..3)], joints[rng.usize(..2)]]).collect()
        };
        // Chance seldom gives eleven short rows, of which the last two are left over as a board.
        let short_rows = "12345/ :1/1/1/1/ :1/1/1/1/ :12345/ :12345/ :";
        let (before, after) = (if seed == 0 { short_rows.into() } else { words() }, words());
        let line = format!("{before} \"{}\" {after}", "530070.00".repeat(9));
        let pieces = pieces_of(line.as_bytes(), brief);
        let found = Gatherer::new(&pieces, brief).filter(|own| own.form != BoardForm::Fragment);
        let careful: Vec<usize> = found.map(|own| own.span(&pieces).start).collect();
        with_another_board += usize::from(careful.len() > 1);
        let mut starts = Vec::new();
        if each_flat_board(line.as_bytes(), |start| starts.push(start)).is_some() {
            assert_eq!(starts, careful, "{line}");
            beside_many_cells += usize::from(before.matches(char::is_numeric).count() > 14);
        }
    }
    assert!(beside_many_cells > 500, "only {beside_many_cells} lines had many cells");
    assert!(with_another_board > 1000, "only {with_another_board} lines had another board");
}

#[test]
fn a_row_of_a_large_board_is_what_its_tokens_make() {
    let brief =
        Brief::new(Notation { sizes: "16".parse().unwrap(), ..Notation::default() }, Medium::Data);
    let mut taken = 0;
    for seed in 0..10_000 {
        let rng = &mut Rng::with_seed(seed);
        let symbols = rng.choice([". 1 2 9 A B C G", "0 1 9 10 16", ". 0"]).unwrap().split(' ');
        let symbols: Vec<&str> = symbols.collect();
        let row = (0..16).map(|_| *rng.choice(&symbols).unwrap()).collect::<Vec<_>>().join(" ");
        let text = damaged(row, rng);
        let Some(cells) = plain_row(&text, brief) else { continue };
        // A quote means nothing, but leaves the row to the tokens.
        let pieces = pieces_of(&[b"'", &text[..]].concat(), brief);
        let rows: Vec<_> =
            pieces.iter().filter_map(|own| own.row()).map(|own| &own.cells[..]).collect();
        assert_eq!(rows, [&cells[..]], "{}", String::from_utf8_lossy(&text));
        taken += 1;
    }
    assert!(taken > 4000, "only {taken} rows were taken");
}

#[test]
fn fields_are_the_cells_that_each_is_alone() {
    let mut taken = 0;
    for seed in 0..10_000 {
        let rng = &mut Rng::with_seed(seed);
        let (blank, ending, offset) =
            rng.choice([("", "", 0), ("", ".0", 0), ("-1", "", 0), ("1", "", 1)]).unwrap();
        let mut cell = |_| {
            if rng.bool() { blank.into() } else { format!("{}{ending}", rng.i8(1..10) + offset) }
        };
        let text = damaged((0..81).map(&mut cell).collect::<Vec<_>>().join(","), rng);
        let blank = blank.parse().ok().filter(|_| blank == "-1");
        let notation = Notation { offset, blank, ..Notation::default() };
        let Some(digits) = fields(&text, b',', notation) else { continue };
        let (mut cells, text) = (Cells::new(notation), String::from_utf8_lossy(&text));
        text.split(',').for_each(|field| cells.push_token(field));
        assert_eq!(
            cells.into_spread_reading().digits().map(|own| &own[..]),
            Some(&digits[..]),
            "{text}"
        );
        taken += 1;
    }
    assert!(taken > 5000, "only {taken} boards were taken");
}
