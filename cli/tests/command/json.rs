//! JSON and JSON Lines.

use serde_json::{Value, json};

use crate::support::*;

fn nested(board: &str, cell: impl Fn(char) -> Value) -> Value {
    rows(board, "").iter().map(|row| row.chars().map(&cell).collect::<Value>()).collect()
}

fn numbers(board: &str) -> Value {
    nested(board, |cell| cell.to_digit(10).unwrap_or(0).into())
}

#[test]
fn every_form_at_every_depth() {
    let forms: [fn(&str) -> Value; 9] = [
        |board| nested(board, |cell| cell.to_string().into()),
        |board| nested(board, |cell| cell.to_string().replace('.', "").into()),
        |board| nested(board, |cell| cell.to_digit(10).into()),
        |board| nested(board, |cell| f64::from(cell.to_digit(10).unwrap_or(0)).into()),
        numbers,
        |board| rows(board, "").into(),
        |board| board.chars().map(|cell| cell.to_digit(10).unwrap_or(0)).collect(),
        |board| board.into(),
        |board| rows(board, " ").join("\n").into(),
    ];
    for form in forms {
        let (good, bad) = (form(PUZZLE), form(CLASH));
        let run = check(&json!({"a": {"b c": [{"x": good, "n": [1, 2]}, {"x": bad}]}}).to_string());
        assert_eq!(run.has([1, 1, 0, 0]).objects()[0]["path"], r#".a["b c"][1].x"#);
        check(&format!("{:#}", json!([good, bad, good]))).has([2, 1, 0, 0]).says("column 1");
        check(&json!({"0": good, "1": bad}).to_string()).has([1, 1, 0, 0]);
        let run = check(&format!("{}\n\n{}\n", json!({"x": good}), json!({"x": bad})));
        assert_eq!(run.has([1, 1, 0, 0]).objects()[0]["line"], 3);
    }
    check(&numbers(PUZZLE).to_string()).has([1, 0, 0, 0]);
    check(&json!(vec![PUZZLE; 9]).to_string()).has([9, 0, 0, 0]);
    check(&json!(vec![numbers(PUZZLE); 81]).to_string()).has([81, 0, 0, 0]);
}

#[test]
fn damaged_boards() {
    let spoilers: [fn(&mut Value); 7] = [
        |board| board[0][0] = 17.into(),
        |board| board[0][0] = 257.into(),
        |board| board[0][0] = (-1).into(),
        |board| board[0][0] = 2.5.into(),
        |board| board[0][0] = true.into(),
        |board| drop(board.as_array_mut().unwrap().pop()),
        |board| {
            let cell = board[0].as_array_mut().unwrap().pop().unwrap();
            board[1].as_array_mut().unwrap().insert(0, cell);
        },
    ];
    for spoil in spoilers {
        let mut board = numbers(PUZZLE);
        spoil(&mut board);
        check(&board.to_string()).has([0, 0, 1, 0]);
        check(&json!([numbers(PUZZLE), board]).to_string()).has([1, 0, 1, 0]);
    }
}

#[test]
fn null_or_nothing_where_siblings_have_a_board() {
    let run = check(
        r#"[null, {"p": null}, {"p": "<P>", "note": null}, {"p": "<P>"}, {"p": {}}, {"id": 1}]"#,
    );
    let paths: Vec<Value> =
        run.has([2, 0, 4, 0]).objects().iter().map(|problem| problem["path"].clone()).collect();
    assert_eq!(paths[..4], [".[0].p", ".[1].p", ".[4].p", ".[5].p"]);
    check(r#"["<P>", null, "<P>"]"#).has([2, 0, 1, 0]);
    let late =
        "{\"p\": \"<P>\", \"s\": null}\n".repeat(12_000) + "{\"p\": \"<P>\", \"s\": \"<O>\"}\n";
    check(&late).has([12_002, 0, 12_000, 1]);
}

#[test]
fn solutions_meet_their_puzzles() {
    check(r#"[{"answer": "<O>", "question": "<P>"}, {"answer": "<S>", "question": "<P>"}]"#)
        .has([4, 0, 0, 1]);
    check(r#"{"input": "<P>", "result": {"output": "<O>"}}"#).has([2, 0, 0, 1]);
    check(r#"{"puzzles": ["<P>", "<P>"], "solutions": ["<S>", "<O>"]}"#).has([4, 0, 0, 1]);
    check(r#"[["<P>", "<S>"], ["<P>", "<O>"]]"#).has([4, 0, 0, 1]);
    check(r#"["<O>", "<P>"]"#).has([2, 0, 0, 0]);
    check(r#"{"0": "<O>", "1": "<P>"}"#).has([2, 0, 0, 0]);
    check(r#"{"puzzles": ["<P>", "<P>"], "solutions": ["<S>", "<O>", "<O>"]}"#)
        .refuses("2 puzzles, but 3 solutions");
    let run = check(r#"{"solution": "<S>", "steps": ["<P>", "<P>"]}"#);
    assert_eq!(run.refuses("--answer solution").summary()["unpaired"], 1);
}

#[test]
fn column_names_a_key() {
    let text = fill(r#"[{"a": "<P>", "b": "<C>"}]"#);
    run_on(&["--json", "--column", "a"], &text).has([1, 0, 0, 0]);
    run_on(&["--column", "c"], &text).refuses("no field 'c'");
}

#[test]
fn a_broken_line_is_malformed_and_a_broken_document_is_refused() {
    check("{\"p\": \"<P>\"}\n{\"p\": \"<P>\n{\"p\": \"<C>\"}\n").has([1, 1, 1, 0]).says("cut off");
    check("{\"p\": \"53..\n{\"p\": \"<P>\"}\n").has([1, 0, 1, 0]);
    check("[\n{\"p\": \"<C>\"},\n{\"p\": ").refuses("line 3: the JSON is cut off").says("column 1");
    check("{\"data\": [\n{\"p\": \"<P>\"}\n]}").has([1, 0, 0, 0]);
    check("```json\n{\n\"p\": \"<P>\"\n}\n```\n").has([1, 0, 0, 0]);
    check(r#"{"name": "no boards"}"#).refuses("no 9x9 board");
    check(r#"{"input": "1000\n0002\n4003\n0000"}"#).refuses("4x4");
}

#[test]
fn pythons_nan_is_a_missing_value() {
    let records = [r#"{"p": "<P>", "NaN \" NaN": NaN}"#, r#"{"p": NaN}"#];
    check(&records.join("\n")).has([1, 0, 1, 0]);
    check(&format!("[{}]", records.join(","))).has([1, 0, 1, 0]);
    check(&format!("{{\"p\": {}}}", numbers(PUZZLE)).replacen('0', "NaN", 1)).has([0, 0, 1, 0]);
}

#[test]
fn one_huge_array_streams() {
    let record = fill(r#"{"puzzle":"<P>","solution":"<S>"},"#);
    let text = format!(r#"[{}{{"puzzle":"<P>","solution":"<O>"}}]"#, record.repeat(25_000));
    check(&text).has([50_002, 0, 0, 1]).says(".[25000].solution");
}

#[test]
fn limits_are_refused_by_name() {
    check(&format!("{}\"<P>\"{}", "[".repeat(100), "]".repeat(100))).has([1, 0, 0, 0]);
    check(&"[".repeat(100_000)).refuses("nested deeper than the limit");
    check(&format!(r#"{{"p": "<P>", "a": "{}"}}"#, "a".repeat(3 << 20))).refuses("limit of 2 MiB");
}

#[test]
fn broken_lines_before_the_first_record_are_each_malformed() {
    let (broken, whole) = ("{\"id\": 1}}\n", "{\"p\": \"<P>\"}\n");
    check(&(broken.repeat(5) + &whole.repeat(5))).has([5, 0, 5, 0]);
}

#[test]
fn a_first_or_last_line_that_is_unlike_the_records_is_other_text() {
    let (record, other) = (r#"{"id": 1, "puzzle": "<P>"}"#, r#"{"run": {"model": "small"}}"#);
    let run = check(&[other, record, record, other, ""].join("\n"));
    assert_eq!(run.has([2, 0, 0, 0]).summary()["other_lines"], 2);
    check(&[record, other, record].join("\n")).has([2, 0, 1, 0]);
    check(&[r#"{"id": 0}"#, record, r#"{"id": 2}"#].join("\n")).has([1, 0, 2, 0]);
    assert_ne!(check(&[record, record, r#"{"last": "<C>"}"#].join("\n")).code, 0);
}

#[test]
fn a_problem_in_a_document_has_the_line_of_its_value() {
    use serde_json::json;
    for count in [4, 4000, 120_000] {
        let board = |at: usize| if at + 2 == count { CLASH } else { PUZZLE };
        let boards: Vec<&str> = (0..count).map(board).collect();
        let records: Vec<_> = boards.iter().map(|own| json!({"id": 1, "puzzle": own})).collect();
        let by_id: serde_json::Value =
            (0..).zip(&records).map(|(at, own)| (format!("p{at}"), own.clone())).collect();
        for document in [
            json!(records),
            json!({"a": 1, "games": records}),
            json!({"puzzles": boards, "solutions": vec![SOLUTION; count]}),
            json!({"a": vec!["padding"; count * 10], "b": 2, "puzzle": CLASH}),
            by_id,
        ] {
            let text = format!("\n{document:#}");
            let line = text.lines().position(|line| line.contains(CLASH)).unwrap() + 1;
            let run = Scratch::new().file("in", &text).run(&["--json", "in"]);
            assert_eq!(run.objects()[0]["line"], line, "{count}: {text:.60}");
        }
    }
}

#[test]
fn a_list_with_a_number_for_each_record_is_a_column() {
    let column = |records: usize, value: &dyn Fn(usize) -> String| {
        (0..records).map(value).collect::<Vec<_>>().join(",")
    };
    // With the padding, the object is too large to be held whole.
    for (records, padding) in [(80, 0), (162, 0), (80, 9 << 20), (12, 9 << 20)] {
        let puzzles = column(records, &|_| "\"<P>\"".into());
        let levels = column(records, &|row| (row % 9 + 1).to_string());
        let others: String =
            "abcde".chars().map(|name| format!(",\"{name}\":[{levels}]")).collect();
        let text = format!("{{\"puzzle\":[{puzzles}]{others}{}}}", " ".repeat(padding));
        check(&text).has([records as u64, 0, 0, 0]);
    }
    // A list of another length has lost a cell.
    let short = column(80, &|cell| PUZZLE[cell..=cell].replace('.', "0"));
    check(&format!("{{\"puzzles\":[{}],\"a\":[{short}]}}", column(79, &|_| "\"<P>\"".into())))
        .has([79, 0, 1, 0]);
}

#[test]
fn the_order_of_a_list_means_nothing_if_it_pairs_with_another() {
    let (puzzles, answers) = (["\"<P>\""; 12].join(","), ["\"<P>\",\"<O>\""; 6].join(","));
    for padding in [0, 9 << 20].map(|bytes| " ".repeat(bytes)) {
        let both = format!("{{\"puzzles\":[{puzzles}],\"answers\":[{answers}]{padding}}}");
        check(&both).has([24, 0, 0, 12]);
        check(&format!("{{\"boards\":[{answers}]{padding}}}")).refuses("alternate");
    }
}
