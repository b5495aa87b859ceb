//! Layouts that are not known fail safe, and what only resembles them a little raises no alarm.

use serde_json::{Value, json};

use crate::arrays::npy;
use crate::folders::{array, check_members};
use crate::support::*;

fn cells(board: &str) -> impl Iterator<Item = (usize, usize, u32)> + Clone {
    board.chars().enumerate().map(|(at, cell)| (at / 9, at % 9, cell.to_digit(10).unwrap_or(0)))
}

fn letters(board: &str) -> String {
    cells(board).map(|(.., digit)| b".ABCDEFGHI"[digit as usize] as char).collect()
}

/// A board in each of some notations that are not read.
fn unknown_notations(board: &str) -> Vec<Value> {
    let all = cells(board);
    let clues = all.clone().filter(|&(.., digit)| digit > 0);
    let name = |row: usize, column: usize| format!("{}{}", (b'A' + row as u8) as char, column + 1);
    let objects: Vec<Value> = all.clone().map(|(.., digit)| json!({"value": digit})).collect();
    let one_hot = all.clone().map(|(.., digit)| (1..=9).map(move |own| u8::from(own == digit)));
    let one_hot: Vec<Vec<u8>> = one_hot.map(Iterator::collect).collect();
    let row_of = |row: usize| -> Value {
        let own = clues.clone().filter(|clue| clue.0 == row);
        own.map(|(_, column, digit)| (column.to_string(), digit)).collect()
    };
    vec![
        letters(board).into(),
        all.clone().map(|(.., digit)| format!("<cell>{digit}</cell>")).collect::<String>().into(),
        json!(objects),
        json!(objects.chunks(9).collect::<Vec<_>>()),
        json!(one_hot),
        json!(one_hot.chunks(9).collect::<Vec<_>>()),
        json!(one_hot.concat()),
        letters(board).chars().map(String::from).collect(),
        clues.clone().map(|(row, column, digit)| (name(row, column), digit)).collect(),
        clues.clone().map(|(row, column, digit)| ((row * 9 + column).to_string(), digit)).collect(),
        clues.clone().map(|(row, column, digit)| json!([row, column, digit])).collect(),
        clues
            .clone()
            .map(|(row, column, digit)| json!({"r": row, "c": column, "v": digit}))
            .collect(),
        clues.clone().map(|(row, column, digit)| format!("r{row}c{column}={digit}")).collect(),
        (0..9).map(|row| (name(row, 0)[..1].to_owned(), row_of(row))).collect(),
        (0..9).map(|row| json!({"row": row, "cells": &board[row * 9..][..9]})).collect(),
        json!({
            "rows": clues.clone().map(|(row, ..)| row).collect::<Vec<_>>(),
            "columns": clues.clone().map(|(_, column, _)| column).collect::<Vec<_>>(),
            "digits": clues.clone().map(|(.., digit)| digit).collect::<Vec<_>>(),
        }),
        (0..9).map(|row| (format!("row{row}"), &board[row * 9..][..9])).collect(),
    ]
}

fn lines(flags: &[&str], record: Value) -> Run {
    run_on(&[flags, &["--json"]].concat(), format!("{record}\n").repeat(2))
}

#[test]
fn a_puzzle_that_is_not_read_never_lets_an_answer_pass() {
    for puzzle in unknown_notations(PUZZLE) {
        for (name, answers) in [("board", "answer"), ("puzzle", "gpt")] {
            let run = lines(&[], json!({name: puzzle, answers: OTHER}));
            assert_ne!(run.code, 0, "{name}: {puzzle}");
        }
    }
}

#[test]
fn an_answer_that_is_not_read_is_never_passed() {
    for answer in unknown_notations(OTHER) {
        assert_ne!(lines(&[], json!({"puzzle": PUZZLE, "output": answer})).code, 0, "{answer}");
    }
}

#[test]
fn the_error_names_the_field_and_the_flags_that_settle_it() {
    let record = json!({"board": letters(PUZZLE), "answer": OTHER});
    lines(&[], record.clone()).refuses("board looks like boards").refuses("--column answer");
    lines(&["--answer", "answer"], record.clone()).refuses("board looks like boards");
    lines(&["--column", "answer"], record.clone()).has([2, 0, 0, 0]);
    lines(&["--no-pairs"], record).has([2, 0, 0, 0]);

    let record = json!({"puzzle": PUZZLE, "solution": SOLUTION, "prediction": letters(OTHER)});
    lines(&[], record.clone()).refuses("prediction").refuses("--puzzle puzzle --answer solution");
    lines(&["--puzzle", "puzzle", "--answer", "solution"], record).has([4, 0, 0, 0]);
}

#[test]
fn a_table_has_the_same_net() {
    check(&format!("board,answer\n{},<O>\n", letters(PUZZLE))).refuses("board looks like boards");
    let names: Vec<String> = (1..=9).map(|row| format!("row{row}")).collect();
    let by_row = format!("{},answer\n{},<O>\n", names.join(","), rows(PUZZLE, "").join(","));
    check(&by_row).refuses("row1 looks like boards");
}

#[test]
fn beside_a_pair_it_is_only_a_warning() {
    let candidates: Vec<[u8; 2]> = vec![[1, 2]; 81];
    for extra in [json!(vec![0.5; 81]), json!((0..81).collect::<Vec<u8>>()), json!(candidates)] {
        let run = lines(&[], json!({"puzzle": PUZZLE, "solution": SOLUTION, "extra": extra}));
        run.has([4, 0, 0, 0]).says("warning: extra looks like boards");
    }
}

#[test]
fn other_values_raise_no_alarm() {
    let mask: Vec<u8> = cells(PUZZLE).map(|(.., digit)| u8::from(digit > 0)).collect();
    let counts: Value = ('a'..='z').map(|letter| (format!("uses_{letter}"), 3)).collect();
    for other in [
        json!(7),
        json!(true),
        json!("hard"),
        json!("e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"),
        json!(mask),
        json!(mask.iter().map(|&cell| cell > 0).collect::<Vec<_>>()),
        json!(mask.iter().map(u8::to_string).collect::<String>()),
        json!((0..200).collect::<Vec<_>>()),
        json!(vec![json!({"model": "a", "score": 3}); 20]),
        counts,
    ] {
        let run = lines(&[], json!({"other": other, "solution": SOLUTION}));
        assert_eq!(run.has([2, 0, 0, 0]).stderr, "", "{other}");
    }
}

#[test]
fn a_document_with_few_records_is_not_taken_for_a_board() {
    let whole = format!("[[{}]]", rows(SOLUTION, ",").join("],["));
    let short = whole.replace(",9]]", "]]");
    let data = format!(r#"{{"0": {{"puzzle": {whole}}}, "1": {{"puzzle": {short}}}}}"#);
    check(&format!("{{\"version\": 2,\n\"data\": {data}}}")).has([1, 0, 1, 0]);
}

#[test]
fn full_grids_under_a_puzzles_name_are_not_left_unpaired() {
    let table = "puzzle,solution,completed_puzzle\n<P>,<S>,<S>\n<P>,<S>,<O>\n";
    check(table).refuses("--puzzle puzzle --answer completed_puzzle");
    run_on(&["--json", "--no-pairs"], fill(table)).has([6, 0, 0, 0]);
}

#[test]
fn answers_in_another_file_are_not_left_unpaired() {
    let members: [(&str, &[u8]); 2] =
        [("puzzles.txt", PUZZLE.as_bytes()), ("solutions.txt", OTHER.as_bytes())];
    check_members(&[], &members).refuses("was not compared with");
    check_members(&["--answer", "solutions.txt"], &members).refuses("--puzzle");
    check_members(&["--no-pairs"], &members).has([2, 0, 0, 0]);
    check_members(&["--puzzle", "puzzles", "--answer", "solutions"], &members).has([2, 0, 0, 1]);
}

#[test]
fn arrays_have_the_same_net() {
    let one_hot = npy("|u1", "(1, 9, 9, 10)", [0; 810]);
    check_members(&[], &[("x.npy", &one_hot), ("y.npy", &array(&[OTHER]))]).refuses("x.npy");

    let confidences = npy("<f4", "(1, 81)", 0.5f32.to_le_bytes().repeat(81));
    let (x, y) = (array(&[PUZZLE]), array(&[SOLUTION]));
    let members: [(&str, &[u8]); 3] = [("sure.npy", &confidences), ("x.npy", &x), ("y.npy", &y)];
    check_members(&[], &members).has([2, 0, 0, 0]).says("warning: sure looks like boards");
}

#[test]
fn a_member_with_a_strong_header_must_have_records() {
    let whole = fill("puzzle,solution\n<P>,<S>\n");
    let with = |flags, other: &str| {
        check_members(flags, &[("a.csv", whole.as_bytes()), ("b.csv", other.as_bytes())])
    };
    with(&[], "puzzle,solution\n").refuses("b.csv").refuses("no record");
    with(&["--column", "puzzle"], "puzzle,solution\n").has([1, 0, 0, 0]);
    with(&[], "name,rating\n").has([2, 0, 0, 0]);
}

#[test]
fn a_model_that_never_answered_gets_a_warning() {
    let with = |name: &str, text: &str| lines(&[], json!({"prompt": PUZZLE, name: text}));
    with("completion", "I cannot.").has([2, 0, 0, 0]).says("warning: completion has an answer's");
    with("response", "I cannot.").has([2, 0, 2, 0]);
    assert_eq!(with("output_format", "grid").has([2, 0, 0, 0]).stderr, "");
}

#[test]
fn the_report_names_the_fields_that_were_not_read() {
    run_on(&[], fill("id,puzzle,rating\n1,<P>,2.5\n")).says("not read: id, rating\n");
}
