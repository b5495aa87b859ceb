//! Each step by itself, and boards of several shapes.

use super::*;
use crate::value::cells::CellSum;

const SHAPES: [BoardShape; 4] =
    [BoardShape::new(2, 2), BoardShape::new(2, 3), BoardShape::CLASSIC, BoardShape::new(4, 4)];

fn brief(shape: BoardShape) -> Brief {
    Brief::new(Notation::default().in_shape(shape), Medium::Data)
}

/// The rows of a puzzle in which every third cell is a blank.
fn puzzle(shape: BoardShape) -> Vec<Vec<u8>> {
    let side = shape.side();
    let digit = |row: usize, column: usize| match (row + column) % 3 {
        0 => 0,
        _ => ((row * shape.box_columns() + row / shape.boxes_in_a_row() + column) % side + 1) as u8,
    };
    (0..side).map(|row| (0..side).map(|column| digit(row, column)).collect()).collect()
}

fn forms(rows: &[Vec<u8>], shape: BoardShape) -> Vec<String> {
    let symbol = |&digit: &u8| char::from(b".123456789ABCDEFG"[usize::from(digit)]);
    let packed = |row: &[u8]| row.iter().map(symbol).collect::<String>();
    let apart =
        |row: &[u8], between| row.iter().map(u8::to_string).collect::<Vec<_>>().join(between);
    let boxes =
        |row: &[u8]| row.chunks(shape.box_columns()).map(packed).collect::<Vec<_>>().join("|");
    let each = |print: &dyn Fn(&[u8]) -> String, between: &str| {
        rows.iter().map(|row| print(row)).collect::<Vec<_>>().join(between)
    };
    vec![
        each(&packed, "\n"),
        each(&packed, "/"),
        each(&boxes, "\n"),
        each(&|row| apart(row, " "), "\n"),
        each(&|row| format!("| {} |", apart(row, " | ")), "\n+---+\n"),
        each(&|row| apart(row, " & "), " \\\\ \\hline\n"),
        format!("{rows:?}"),
    ]
}

/// The digits of each board in a text, or `None` for a damaged one.
fn boards(text: &str, shape: BoardShape) -> Vec<Option<Vec<u8>>> {
    let digits = |FoundBoard { grid, .. }| {
        let is_whole = matches!(grid.outcome, CellSum::Whole(_));
        is_whole.then(|| grid.cells.iter().map(|cell| cell.digit()).collect())
    };
    Gatherer::new(&pieces_of(text.as_bytes(), brief(shape)), brief(shape)).map(digits).collect()
}

#[test]
fn every_shape_is_read_in_every_form() {
    for shape in SHAPES {
        let rows = puzzle(shape);
        let mut texts = forms(&rows, shape);
        texts.extend([texts[0].replace('\n', ""), format!("{:?}", rows.concat())]);
        for text in texts {
            assert_eq!(boards(&text, shape), [Some(rows.concat())], "{text}");
        }
    }
}

#[test]
fn damage_spoils_one_board_of_every_shape() {
    let spoilers: [fn(&mut Vec<Vec<u8>>); 4] = [
        |rows| drop(rows.remove(1)),
        |rows| rows.insert(1, rows[1].clone()),
        |rows| rows[1].push(1),
        |rows| rows[1].truncate(3),
    ];
    for shape in SHAPES {
        for spoil in spoilers {
            let (whole, mut spoilt) = (puzzle(shape), puzzle(shape));
            spoil(&mut spoilt);
            for (first, second) in forms(&spoilt, shape).iter().zip(forms(&whole, shape)) {
                let text = format!("{first}\n\n{second}");
                assert_eq!(boards(&text, shape), [None, Some(whole.concat())], "{text}");
            }
        }
    }
}

#[test]
fn a_digit_beyond_the_side_is_a_stray() {
    assert_eq!(boards("1234\n3412\n2153\n4321", SHAPES[0]), [None]);
}

#[test]
fn each_step_can_be_printed() {
    let (text, brief) = (b"Row 1: [1, x, 3.0, 4]\nok", brief(SHAPES[0]));
    let tokens: Vec<Token<'_>> = Tokens::new(text, brief.shape).collect();
    let start = [Separator::RowLabel, Separator::LabelEnd].map(Token::Separator);
    assert_eq!(tokens[..4], [start[0], start[1], Token::Open, Token::Cells(b"1")]);
    assert_eq!(tokens[10..], [Token::Close, Token::RowEnd(RowEnd::Line), Token::Word(b"ok")]);
    let pieces = pieces_of(text, brief);
    assert!(format!("{pieces:?}").contains("cells: [1, x, 3, 4], fit: Row"), "{pieces:?}");
    let found = Gatherer::new(&pieces, brief).next();
    assert!(format!("{found:?}").contains("rows: 1, side: 4"), "{found:?}");
}

#[test]
fn the_short_cuts_for_lists_and_sentences_take_only_those() {
    let brief = brief(BoardShape::CLASSIC);
    let list = |text: &str| plain::list(text.as_bytes(), brief).map(|row| row.length);
    assert_eq!(list("5, 3, 0, 0, 7, 0, 0, 0, 0], ["), Some(25));
    assert_eq!(["5 3 0 0 7 0 0 0]", "5,3,,0,7,0,0,0,0]", "5,3,10,7,0,0,0,0]"].map(list), [None; 3]);
    let sentence = |text: &str| plain::sentence(text.as_bytes(), brief);
    assert_eq!(sentence("It lacks 2, 5 and 9.\r\nSo"), Some(22));
    let rows = ["So 5 3 o o 7 o o o o", "So 5, None, None, 1, None, 2, None, 3, 4", "So 5,,,,,,,,"];
    assert_eq!(rows.map(sentence), [None; 3]);
}

#[test]
fn the_short_cut_reads_a_row_as_the_careful_steps_do() {
    let (mut rng, brief) = (fastrand::Rng::with_seed(1), brief(BoardShape::CLASSIC));
    let mut taken = 0;
    for _ in 0..20_000 {
        let gaps = [["", "", "", "", "|"], [" ", " ", " ", " | ", " | | "]][rng.usize(..2)];
        let cell =
            |_| format!("{}{}", ["0", "5", "7", ".", "_"][rng.usize(..5)], gaps[rng.usize(..5)]);
        let line: String = (0..9).map(cell).collect();
        let Some(cells) = plain_row(line.as_bytes(), brief) else { continue };
        // A quote means nothing, but only the careful steps know that.
        let careful = pieces_of(format!("'{line}").as_bytes(), brief);
        let row = careful[0].row().filter(|row| row.fit == Fit::Row && careful.len() == 1);
        assert_eq!(row.map(|row| &row.cells[..]), Some(&cells[..]), "{line}");
        taken += 1;
    }
    assert!(taken > 1000);
}
