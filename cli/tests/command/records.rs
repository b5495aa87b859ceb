//! One result for each record, the fields that are checked, and their roles.

use serde_json::{Value, json};

use crate::support::*;

#[test]
fn each_record_has_one_reason() {
    let text = fill(
        "puzzle,solution\n<P>,<S>\n<C>,\n<P>,no idea\n<P>,<P>\n<P>,<O>\n<S>,5346789126\n<P>,<S>\n",
    );
    let run = run_on(&["--records", "--duplicates"], &text);
    let objects = run.says("FAILED: 6 of 7 records").objects();
    assert_eq!(
        objects[0],
        json!({"type": "record", "file": "in", "line": 2, "record": 0, "passed": true})
    );
    assert_eq!(
        objects[1],
        json!({"type": "record", "file": "in", "line": 3, "record": 1, "passed": false, "field": "puzzle", "reason": "conflict"})
    );
    let reasons: Vec<&Value> = objects[2..].iter().map(|record| &record["reason"]).collect();
    assert_eq!(reasons, ["missing", "incomplete", "clue_changed", "malformed", "duplicate"]);
    let summary = run_on(&["--json"], &text).summary();
    assert_eq!(
        (&summary["records"], &summary["passed"], &summary["reasons"]["missing"]),
        (&json!(7), &json!(2), &json!(1))
    );
}

#[test]
fn in_json_a_record_is_the_smallest_object_with_a_puzzle() {
    let text = fill(
        r#"{"a": [{"puzzle": "<P>", "answers": ["<S>", "<O>"]}], "b": {"puzzle": "<P>", "answer": "<S>"}}"#,
    );
    let records = run_on(&["--records"], text).objects();
    let outcomes: Vec<Value> =
        records.iter().map(|record| json!([record["path"], record["passed"]])).collect();
    assert_eq!(outcomes, [json!([".a[0]", false]), json!([".b", true])]);
}

#[test]
fn objects_one_after_another_are_records_of_one_kind() {
    check("{\n\"p\": \"<P>\", \"s\": \"<S>\"\n}\n# next\n{\n\"p\": \"<P>\"\n}\n").has([3, 0, 1, 0]);
    check("{\n\"p\": \"<P>\"}{\"p\": \"<P>\"}\n{\"p\"").refuses("line 3: the JSON is cut off");
}

#[test]
fn a_hash_starts_a_record_or_a_header_only_with_all_its_fields() {
    let text = fill("id,puzzle\n# a note\n#2,<C>\n3,<P>\n");
    assert_eq!(run_on(&["--keep", "valid"], &text).stdout(), fill("id,puzzle\n# a note\n3,<P>\n"));
    assert_eq!(run_on(&["--json"], text).has([1, 1, 0, 0]).summary()["other_lines"], 1);
    check("# solution,puzzle\n<O>,<P>\n").has([2, 0, 0, 1]);
    check("# solution puzzle\n<O> <P>\n").has([2, 0, 0, 1]);
    check("<P>\n#<C>\n").has([1, 0, 0, 0]);
}

#[test]
fn a_table_stays_a_table() {
    let rows: String =
        (0..9).map(|row| format!("{row},the generator gave up, after {row} tries\n")).collect();
    check(&format!("id,puzzle,note\n9,<P>,fine\n{rows}")).has([1, 0, 9, 0]);
    check(&format!("<P>\n{}", "the generator gave up\n".repeat(9))).has([1, 0, 9, 0]);
    check("<P>\n\0\0\0\0\0\0\n<P>\n").has([2, 0, 1, 0]);
    check(&"<P>\ntimeout\n".repeat(3)).has([3, 0, 3, 0]);
}

#[test]
fn a_board_beyond_the_header_fails_its_record() {
    check("puzzle,rating\n<P>,1.5\n<P>,1.5<C>,1.5\n<P>,2\n").has([3, 0, 1, 0]).says("glued");
    check("id,puzzle\n1,<P>\n2,<P>,<S>\n3,<P>\n").has([3, 0, 1, 0]).says("header");
    // R leaves the column of row names out of the header.
    check("puzzle,solution\n1,<P>,<S>\n2,<P>,<O>\n").has([4, 0, 0, 1]);
}

#[test]
fn names_make_board_fields_and_give_roles() {
    check("puzzle,prediction\n<P>,timeout\n").has([1, 0, 1, 0]).says("--column");
    check("puzzle,solutions,solved,puzzle_id\n<P>,1,True,a7\n").has([1, 0, 0, 0]);
    check("puzzle,solution\n<P>\n<P>\n").has([2, 0, 2, 0]);
    check("puzzle,label\n<P>,easy\n").has([1, 0, 0, 0]);
    check("solved,not_solved\n<O>,<P>\n").has([2, 0, 0, 1]);
    check(r#"{"solution": {"grid": "<O>"}, "puzzle": {"grid": "<P>"}}"#)
        .has([2, 0, 0, 1])
        .says("solution.grid");
    check(r#"{"prediction": "<O>", "solution": "<S>"}"#).has([2, 0, 0, 0]);
    // An answer keeps the clues of its puzzle, whichever comes first.
    check("a,b\n<S>,<P>\n<O>,<P>\n").has([4, 0, 0, 1]);
}

#[test]
fn doubt_is_never_silent() {
    check("a,b\n<O>,<P>\n<O>,<P>\n").refuses("--puzzle b --answer a");
    for (head, record) in [("a,b\n", "<P>,?\n"), ("", "{\"a\": \"<P>\", \"b\": \"?\"}\n")] {
        let late = head.to_owned()
            + &record.replace('?', "soon").repeat(1000)
            + &record.replace('?', "<S>");
        check(&late).refuses("--puzzle a --answer b");
        run_on(&["--json", "--puzzle", "a", "--answer", "b"], fill(&late)).has([1002, 0, 1000, 0]);
    }
}

#[test]
fn flags_mean_the_same_in_every_format() {
    for text in [
        "a,b,c\n<P>,<P>,<C>\n",
        "{\"a\": \"<P>\", \"b\": \"<P>\", \"c\": \"<C>\"}\n",
        r#"{"x": [{"a": {"grid": "<P>"}, "b": "<P>", "c": "<C>"}]}"#,
    ] {
        for (puzzle, answer) in [("a", "b"), ("1", "2"), ("A", "B")] {
            run_on(&["--json", "--puzzle", puzzle, "--answer", answer], fill(text))
                .has([2, 0, 0, 1]);
        }
        run_on(&["--json", "--column", "3"], fill(text)).has([0, 1, 0, 0]);
        run_on(&["--puzzle", "a", "--answer", "d"], fill(text)).refuses("no field 'd'");
    }
    for content in
        [rows(PUZZLE, " ").join("\n").into_bytes(), std::fs::read(fixture("half.npy")).unwrap()]
    {
        run_on(&["--column", "a"], &content).refuses("no field 'a'");
        run_on(&["--column", "1"], &content).says("1 ").says(" valid");
    }
}

#[test]
fn an_offset_is_for_numbers_and_never_for_a_string_of_digits() {
    let tokens: Vec<u32> = CLASH.chars().map(|cell| cell.to_digit(10).unwrap_or(0) + 1).collect();
    let line = |cells: &[u32]| format!("{cells:?}").replace(['[', ']'], "") + "\n";
    for text in [
        line(&tokens),
        tokens.chunks(9).map(line).collect(),
        format!("{tokens:?}"),
        format!("id,p\n1,\"{tokens:?}\"\n"),
    ] {
        run_on(&["--json", "--offset", "1"], text).has([0, 1, 0, 0]).says("8 twice");
    }
    for text in
        [CLASH.replace('.', "0"), rows(&CLASH.replace('.', "0"), "").join("\n"), fill(r#"["<C>"]"#)]
    {
        run_on(&["--json", "--offset", "1"], text).has([0, 1, 0, 0]).says("8 twice");
    }
}

#[test]
fn in_a_log_a_label_says_that_a_board_follows() {
    let run =
        check("in: <P>\nout: <S>\nscore = 100/100\nin: <P>\nout: gave up\nnote: 5346789126\n");
    assert_eq!(run.has([3, 0, 2, 0]).summary()["other_lines"], 1);
}

#[test]
fn a_line_of_yaml_is_no_header() {
    for start in ["- id: 7\n  level: easy\n  puzzle", "- puzzle"] {
        let record = |answer: &str| format!("{start}: \"<P>\"\n  solution: '{answer}'\n");
        check(&record("<S>").repeat(3)).has([6, 0, 0, 0]);
        check(&[record("<S>"), record("oops"), record("<S>")].concat()).has([5, 0, 1, 0]);
        let lost = record("<S>").replace("<P>", "");
        check(&[record("<S>"), lost, record("<S>")].concat()).has([5, 0, 1, 0]);
    }
}
