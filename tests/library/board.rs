//! Making, printing and explaining boards.

use sudoku_check::{
    Backend, Batch, Board, Digit, Position, Positions, Summary, Verdict, check_text,
};

use crate::oracle;
use crate::samples::{self, PUZZLE};

const GRID: &str = "\
5 3 . | . 7 . | . . .
6 . . | 1 9 5 | . . .
. 9 8 | . . . | . 6 .
------+-------+------
8 . . | . 6 . | . . 3
4 . . | 8 . 3 | . . 1
7 . . | . 2 . | . . 6
------+-------+------
. 6 . | . . . | 2 8 .
. . . | 4 1 9 | . . 5
. . . | . 8 . | . 7 9";

#[test]
fn the_two_examples() {
    let mut cells = *PUZZLE;
    assert_eq!(check_text(&cells), Verdict::Partial);
    cells[0] = b'8';
    assert_eq!(check_text(&cells), Verdict::Conflict);
    let conflicts: Vec<String> = Board::from_text(&cells)
        .unwrap()
        .conflicts()
        .map(|conflict| conflict.to_string())
        .collect();
    assert_eq!(
        format!("{:?}", Board::from_text(&cells).unwrap().conflicting_cells()),
        "{r1c1, r3c3, r4c1}"
    );
    assert_eq!(conflicts, ["8 twice in column 1 (r1c1, r4c1)", "8 twice in box 1 (r1c1, r3c3)"]);
}

#[test]
fn prints_and_parses_as_a_line_and_a_grid() {
    let (board, line) = (Board::from_text(PUZZLE).unwrap(), str::from_utf8(PUZZLE).unwrap());
    assert_eq!(
        [format!("{board}"), format!("{board:#}"), format!("{board:?}")],
        [line, GRID, &format!("Board({line})")]
    );
    for text in
        [GRID, &GRID.replace('\n', "\r\n\n"), &format!(" {line}\n"), &line.replace('.', "0")]
    {
        assert_eq!(text.parse(), Ok(board));
    }
    assert_eq!(Board::try_from(<[[u8; 9]; 9]>::from(board)), Ok(board));
    assert_eq!(Board::default().as_digits(), &[0; 81]);
}

#[test]
fn errors_name_the_place() {
    let line = str::from_utf8(PUZZLE).unwrap();
    for (text, message) in [
        (&line[1..], "80 cells, expected 81"),
        (&format!("{line}1"), "82 cells, expected 81"),
        ("", "0 cells, expected 81"),
        (&line.replacen('9', "é", 1), "r2c5 is neither a digit 1-9 nor a blank"),
        (&line.replacen('.', "-", 1), "r1c3 is neither a digit 1-9 nor a blank"),
        (&GRID.replace("3\n4 ", "\n3 4 "), "row 4 has 8 cells, expected 9"),
    ] {
        assert_eq!(Board::parse(text).unwrap_err().to_string(), message);
    }
    let mut rows = [[0; 9]; 9];
    rows[8][8] = 257;
    assert_eq!(
        Board::try_from(rows).unwrap_err().to_string(),
        "r9c9 is neither a digit 1-9 nor a blank"
    );
}

#[test]
fn positions_and_digits_hold_their_ranges() {
    for (row, column) in (0..=255).flat_map(|row| (0..=255).map(move |column| (row, column))) {
        let (cell, index) =
            (Position::new(row, column), usize::from(row) * 9 + usize::from(column));
        assert_eq!(
            cell.map(|cell| (cell.row(), cell.column(), cell.index())),
            (row < 9 && column < 9).then_some((row, column, index))
        );
        assert!(column >= 9 || Position::from_index(index) == cell);
    }
    assert_eq!([usize::MAX, 2304].map(Position::from_index), [None; 2]);
    assert!((0..=255).filter_map(Digit::new).map(Digit::get).eq(1..=9));
}

#[test]
fn rows_come_in_any_collection() {
    let board = Board::from_text(PUZZLE).unwrap();
    let numbers = <[[u8; 9]; 9]>::from(board);
    let symbols: Vec<Vec<char>> =
        PUZZLE.chunks(9).map(|row| row.iter().map(|&cell| cell.into()).collect()).collect();
    let made = [
        Board::from_rows(&symbols),
        Board::from_rows(symbols.clone()),
        Board::from_rows(&numbers.map(Vec::from)[..]),
        Board::from_rows(numbers),
        Board::from_rows(board.as_digits().chunks(9)),
    ];
    assert_eq!(made, [Ok(board); 5]);
    for (rows, message) in [
        (vec![], "0 cells, expected 81"),
        (vec![vec![0; 9]; 10], "90 cells, expected 81"),
        (vec![vec![0; 81]], "row 1 has 81 cells, expected 9"),
        (
            [vec![vec![0; 9]; 7], vec![vec![0; 8], vec![0; 10]]].concat(),
            "row 8 has 8 cells, expected 9",
        ),
        (vec![vec![257; 9]; 9], "r1c1 is neither a digit 1-9 nor a blank"),
    ] {
        assert_eq!(Board::from_rows(&rows).unwrap_err().to_string(), message);
    }
}

#[test]
fn verdicts_clues_and_candidates() {
    let boards: Vec<Board> =
        samples::boards(5, 100).iter().filter_map(|text| Board::from_text(text).ok()).collect();
    let mut verdicts = vec![Verdict::Malformed; boards.len()];
    Batch::boards(&boards).check_into(&mut verdicts).unwrap();
    for ((board, &verdict), cell) in boards.iter().zip(&verdicts).zip(Positions::ALL.iter().cycle())
    {
        assert_eq!([board.verdict(), verdict], [oracle::verdict(&board.to_text()); 2]);
        assert_eq!(board.clue_count(), 81 - board.to_string().matches('.').count());
        let fits = |&digit: &Digit| {
            let mut tried = *board;
            tried.set(cell, Some(digit));
            !tried.conflicting_cells().contains(cell)
        };
        assert!(board.candidates(cell).iter().eq((1..=9).filter_map(Digit::new).filter(fits)));
    }
    let parts = [Batch::boards(&boards).summary(), Batch::text(&[[b'x'; 81]; 3]).summary()];
    let (all, valid) =
        (parts.iter().sum::<Summary>(), verdicts.iter().filter(|verdict| verdict.is_valid()));
    assert_eq!((all.valid(), all.total()), (valid.count() as u64, boards.len() as u64 + 3));
    assert_eq!(Backend::available().last(), Some(Backend::best()));
}

#[test]
fn conversions_hold_their_ranges() {
    let verdicts = (0..=255).filter_map(|number| Verdict::try_from(number).ok());
    assert_eq!(
        verdicts.map(|verdict| format!("{verdict:8}|")).collect::<String>(),
        "partial |solved  |conflict|malformed|"
    );
    assert!((0..=255).all(|value| Digit::try_from(value).ok() == Digit::new(value)));
    assert!(('\0'..='\u{FFFF}').filter(|&symbol| Digit::try_from(symbol).is_ok()).eq('1'..='9'));
    assert_eq!(Digit::try_from('0').unwrap_err().to_string(), "expected a digit from 1 to 9");
}
