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
fn a_table_is_recounted_too() {
    check(&format!("board,answer\n{},<O>\n", letters(PUZZLE))).refuses("board looks like boards");
    let names: Vec<String> = (1..=9).map(|row| format!("row{row}")).collect();
    let by_row = format!("{},answer\n{},<O>\n", names.join(","), rows(PUZZLE, "").join(","));
    check(&by_row).refuses("row1 looks like boards");
}

#[test]
fn beside_a_pair_only_measures_are_let_go() {
    let with = |name: &str, extra: &Value| {
        lines(&[], json!({"puzzle": PUZZLE, "solution": SOLUTION, name: extra}))
    };
    for measures in [json!(vec![0.5; 81]), json!(format!("{:?}", [0.5; 81]))] {
        for name in ["extra", "prediction_confidence"] {
            assert_eq!(with(name, &measures).has([4, 0, 0, 0]).stderr, "", "{measures}");
        }
    }
    for other in [json!(vec![[1, 2]; 81]), json!(vec![0.5; 729]), json!(vec![[0.5; 9]; 81])] {
        with("extra", &other).refuses("extra looks like boards");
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
fn the_boards_of_two_fields_outrank_their_names() {
    check("puzzle,completed_puzzle\n<P>,<S>\n<P>,<S>\n<P>,<O>\n").has([6, 0, 0, 1]);
    check("puzzle,solution\n<S>,<P>\n<S>,<P>\n").refuses("--puzzle solution --answer puzzle");
    check("target,grid\n<P>,<S>\n<P>,<S>\n").refuses("--puzzle target --answer grid");
    check("puzzle,qwen_thinking\n<P>,<S>\n<P>,<O>\n").has([4, 0, 0, 1]);
}

#[test]
fn a_clean_file_that_is_not_understood_does_not_fail() {
    let boxes: String = (0..81).map(|at| (at / 27 * 3 + at % 9 / 3 + 1).to_string()).collect();
    let jigsaw = json!({"puzzle": PUZZLE, "regions": boxes, "solution": SOLUTION});
    lines(&[], jigsaw)
        .refuses("regions are never valid")
        .refuses("--puzzle puzzle --answer solution");
    check(&"{\"puzzle\": \"<P>\"}\n{\"solution\": \"<S>\"}\n".repeat(2))
        .refuses("in other records");
    check("<P><S>\n<P><S>\n").refuses("162 cells");
}

#[test]
fn a_board_outside_every_field_is_not_left_out() {
    check(r#"{"<C>": "<O>"}"#).refuses("in its keys");
    check(r#"{"<C>": 3}"#).refuses("in its keys");
    check(r#"{"<P>": {"puzzle": "<P>"}}"#).has([1, 0, 0, 0]);
    check("<P> # <O>\n<P> # <O>\n").refuses("the remarks that end its lines");
    assert_ne!(check("<P>,it is <O> I think\n<P>,it is <O> I think\n").code, 0);
    let turns = json!([{"role": "user", "content": "Solve it.", "grid": PUZZLE}, {"role": "assistant", "content": SOLUTION}]);
    lines(&[], json!({"chat": turns})).refuses("other turns");
}

#[test]
fn one_text_is_a_pair_or_an_error() {
    let texts = |flags, texts: &[&str]| {
        let records = texts.iter().map(|text| format!("{}\n", json!({"t": fill(text)})));
        run_on(&[flags, &["--json"][..]].concat(), records.collect::<String>())
    };
    for between in [" <sep> ", " ", ",", " and so "] {
        let [right, wrong] = ["<S>", "<O>"].map(|answer| format!("<P>{between}{answer}"));
        texts(&[], &[&right, &wrong, &right]).has([6, 0, 0, 1]);
        texts(&["--column", "t"], &[&right, &wrong, &right]).has([6, 0, 0, 1]);
    }
    texts(&[], &["First <C> and then <O>."]).refuses("several boards");
    let late = [vec!["Take <S> now."; 9000], vec!["Take <C> or <S> now."]].concat();
    texts(&[], &late).refuses("far into it");
}

#[test]
fn explain_gives_the_excuse_for_each_board() {
    let record = json!({"prompt": fill("Like <O>, solve <P>"), "reasoning": fill("Maybe <O>."), "reply": SOLUTION, "key": SOLUTION});
    let flags = ["--explain", "--answer", "reply"];
    let plan = &lines(&flags, record).has([4, 0, 0, 0]).objects()[0];
    let let_go = |part, excuse| json!({"part": part, "boards": 2, "excuse": excuse});
    let expected =
        [let_go("key", "flag"), let_go("reasoning", "reasoning"), let_go("prompt", "example")];
    assert_eq!((&plan["judged"], &plan["recount"]), (&json!(4), &json!(expected)));
    run_on(&["--explain"], fill("# <C>\n<P>\n"))
        .says("1 board let go in its comments: a line that is all comment [comment]");
}

#[test]
fn reasoning_is_let_go_only_beside_its_reply() {
    let draft = fill("It must be <O>.");
    lines(&[], json!({"puzzle": PUZZLE, "thinking": draft})).refuses("--answer thinking");
    lines(&[], json!({"puzzle": PUZZLE, "solution": SOLUTION, "r1_thinking": draft}))
        .refuses("--puzzle puzzle --answer solution --answer r1_thinking");
}

#[test]
fn answers_in_another_file_are_not_left_unpaired() {
    let members: [(&str, &[u8]); 2] =
        [("puzzles.txt", PUZZLE.as_bytes()), ("solutions.txt", OTHER.as_bytes())];
    check_members(&[], &members).refuses("was not compared with");
    let unnamed: [(&str, &[u8]); 2] =
        [("a.src", PUZZLE.as_bytes()), ("a.tgt", SOLUTION.as_bytes())];
    check_members(&[], &unnamed).refuses("--puzzle a.src --answer a.tgt");
    assert_eq!(
        check_members(&[], &[unnamed[0], ("b", OTHER.as_bytes())]).has([2, 0, 0, 0]).stderr,
        ""
    );
    check_members(&["--answer", "solutions.txt"], &members).refuses("--puzzle");
    check_members(&["--no-pairs"], &members).has([2, 0, 0, 0]);
    check_members(&["--puzzle", "puzzles", "--answer", "solutions"], &members).has([2, 0, 0, 1]);
}

#[test]
fn arrays_are_recounted_too() {
    let one_hot = npy("|u1", "(1, 9, 9, 10)", [0; 810]);
    check_members(&[], &[("x.npy", &one_hot), ("y.npy", &array(&[OTHER]))]).refuses("x.npy");

    let confidences = npy("<f4", "(1, 81)", 0.5f32.to_le_bytes().repeat(81));
    let (x, y) = (array(&[PUZZLE]), array(&[SOLUTION]));
    let members: [(&str, &[u8]); 3] = [("sure.npy", &confidences), ("x.npy", &x), ("y.npy", &y)];
    check_members(&[], &members).refuses("--exclude sure.npy");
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
fn a_field_with_no_board_is_judged_by_its_name_and_its_values() {
    let with = |name: &str, text: &str| lines(&[], json!({"prompt": PUZZLE, name: text}));
    for (name, text) in [("response", "timeout"), ("completion", "I cannot."), ("output", "")] {
        with(name, text).has([2, 0, 2, 0]);
    }
    for (name, text) in [
        ("time_to_solution", "0.5 s"),
        ("label", "very hard"),
        ("output_format", "Give one line."),
        ("puzzle", "https://example.org/7"),
    ] {
        assert_eq!(with(name, text).has([2, 0, 0, 0]).stderr, "", "{name}");
    }
    lines(&[], json!({"puzzle": PUZZLE, "solution": SOLUTION, "label": ""})).has([4, 0, 0, 0]);
}

#[test]
fn the_report_names_the_fields_that_were_not_read() {
    run_on(&[], fill("id,puzzle,rating\n1,<P>,2.5\n")).says("not read: id, rating\n");
}

#[test]
fn layouts_that_would_be_misread_are_refused() {
    let abreast = |within: &str, between: &str| -> String {
        let (puzzle, solution) = (rows(PUZZLE, within), rows(SOLUTION, within));
        puzzle
            .iter()
            .zip(solution)
            .map(|(left, right)| format!("{left}{between}{right}\n"))
            .collect()
    };
    check(&(abreast("", "   ") + "\n").repeat(2)).refuses("rows of digits");
    check(&abreast(" ", "  |  ")).refuses("rows of digits");
    check(&"<P>-><S>\n".repeat(9)).has([18, 0, 0, 0]).says("\"records\":9");
    check("1. <P>\n   <S>\n2. <P>\n   <S>\n").refuses("in other records");
    check("pairs = [\n  ('<P>', '<S>'),\n  ('<P>', '<S>'),\n]\n").has([4, 0, 0, 0]);

    let classes = cells(SOLUTION).map(|(.., digit)| digit as u8 - 1).cycle().take(810);
    run_on(&[], npy("|u1", "(10, 81)", classes)).refuses("count from 0");
    let tokens: Vec<u32> =
        cells(PUZZLE).chain(cells(OTHER)).map(|cell| cell.2).chain([11]).collect();
    lines(&[], json!({"puzzle": PUZZLE, "tokens": tokens})).refuses("tokens looks like boards");
    lines(&[], json!({"puzzle": PUZZLE, "prediction": vec![[0.5; 9]; 81]}))
        .refuses("looks like boards");
    let call = json!({"role": "assistant", "content": null, "call": {"grid": SOLUTION}});
    lines(&[], json!([{"role": "user", "content": PUZZLE}, call])).refuses("other turns");
}
