//! `--by`, `--key`, and the result of each answer.

use serde_json::{Value, json};

use crate::support::*;

/// The value, the records and the passed records of each group.
fn groups(run: &Run) -> Value {
    let brief = |group: &Value| json!([group["value"], group["records"], group["passed"]]);
    run.summary()["groups"].as_array().unwrap().iter().map(brief).collect()
}

fn by_model(template: &str) -> Run {
    run_on(&["--json", "--by", "model"], fill(template))
}

#[test]
fn groups_are_the_same_in_every_layout() {
    let objects = [("b", "<S>"), ("a", "<O>"), ("b", "<O>"), ("a", "<S>"), ("a", "<S>")].map(
        |(model, answer)| {
            format!(r#"{{"puzzle": "<P>", "model": "{model}", "answer": "{answer}"}}"#)
        },
    );
    for template in [
        "puzzle,model,answer\n<P>,b,<S>\n<P>,\"a\",<O>\n<P>,b,<O>\n<P>,a,<S>\n<P>,a,<S>\n",
        &objects.join("\n"),
        &objects
            .join("\n")
            .replace(r#""model": "a""#, r#""meta": {"model": "\u0061"}"#)
            .replace(r#""model": "b""#, r#""meta": {"model": "b"}"#),
        &format!("[{}]", objects.join(",")),
        &format!(r#"{{"results": [{}]}}"#, objects.join(",")),
        r#"{"puzzle": ["<P>", "<P>", "<P>", "<P>", "<P>"], "model": ["b", "a", "b", "a", "a"], "answer": ["<S>", "<O>", "<O>", "<S>", "<S>"]}"#,
        r#"[{"model": "a", "runs": [{"puzzle": "<P>", "answer": "<O>"}, {"puzzle": "<P>", "answer": "<S>"}, {"puzzle": "<P>", "answer": "<S>"}]},
            {"model": "b", "runs": [{"puzzle": "<P>", "answer": "<O>"}, {"puzzle": "<P>", "answer": "<S>"}]}]"#,
    ] {
        let run = by_model(template);
        assert_eq!(groups(&run), json!([["a", 3, 2], ["b", 2, 1]]), "{template}");
        let score = json!({"field": "answer", "right": 2, "of": 3, "reasons": {"clue_changed": 1}});
        assert_eq!(run.summary()["groups"][0]["answers"], json!([score]), "{template}");
    }
}

#[test]
fn each_attempt_in_a_list_has_its_own_group() {
    let line = r#"{"puzzle": "<P>", "tries": [{"model": "a", "answer": "<S>"}, {"model": "b", "answer": "<O>"}]}"#;
    let summary = by_model(&format!("{line}\n{line}\n")).summary();
    let right = |group: usize| summary["groups"][group]["answers"][0]["right"].clone();
    assert_eq!([right(0), right(1)], [2, 0]);
}

#[test]
fn values_stay_text_and_numbers_come_in_order() {
    let lines = ["10", "9", "1.50", "null", "true", r#""\u001b[2J""#]
        .map(|value| format!("{{\"model\": {value}, \"puzzle\": \"<P>\"}}\n"))
        .concat();
    let values: Vec<Value> = groups(&by_model(&lines))
        .as_array()
        .unwrap()
        .iter()
        .map(|group| group[0].clone())
        .collect();
    assert_eq!(json!(values), json!(["1.50", "9", "10", "\u{1b}[2J", "true", null]));
    assert!(
        !run_on(&["--by", "model"], fill(&lines))
            .says("(none)")
            .says("2J")
            .stdout()
            .contains('\u{1b}')
    );
    assert_eq!(
        groups(&by_model("model,puzzle\n\"a \"\"b\"\"\",<P>\n007,<P>\n")),
        json!([["007", 1, 1], ["a \"b\"", 1, 1]])
    );
}

#[test]
fn files_are_groups_too_and_duplicates_count() {
    let scratch = Scratch::new();
    scratch.file("d/a", fill("<P>\n<C>\n")).file("d/b", fill("<O>\n<P>\n"));
    let run = scratch.run(&["--json", "--by", "file", "--duplicates", "d"]);
    assert_eq!(groups(&run), json!([["d/a", 2, 1], ["d/b", 2, 1]]));
}

#[test]
fn what_cannot_be_grouped_is_refused() {
    by_model("id,puzzle\n1,<P>\n").refuses("no field 'model'").says("id");
    by_model(
        "{\"model\": [\"a\", \"b\"], \"puzzle\": \"<P>\"}\n{\"model\": [], \"puzzle\": \"<P>\"}",
    )
    .refuses("one string");
    let rows = |count: usize| (0..count).map(|id| format!("{id},<P>\n")).collect::<String>();
    assert_eq!(by_model(&format!("model,puzzle\n{}", rows(10_000))).code, 0);
    let scratch = Scratch::new();
    let run = scratch
        .file("many", fill(&format!("model,puzzle\n{}", rows(10_001))))
        .run(&["--json", "--by", "model", "many"]);
    assert_eq!(run.refuses("10000 groups").summary().get("groups"), None);
}

#[test]
fn cells_are_the_blanks_of_the_puzzle() {
    let two_wrong = format!("{}1{}", &SOLUTION[..2], &SOLUTION[3..]).replacen('6', ".", 1);
    let text = fill(&format!(
        "puzzle,gold,guess\n<P>,<S>,<S>\n<P>,<S>,{two_wrong}\n<P>,<S>,no idea\n<P>,,<S>\n"
    ));
    for flags in [&["--key", "gold"][..], &["--key", "gold", "--answer", "guess"]] {
        let summary = run_on(&[&["--json", "--by", "file"], flags].concat(), &text).summary();
        let guess = &summary["answers"][1];
        assert_eq!((&guess["cells"], &guess["cells_right"]), (&json!(3 * 51), &json!(51 + 49)));
        assert_eq!(summary["groups"][0]["answers"], summary["answers"]);
    }
    run_on(&["--key", "truth"], &text).refuses("no field 'truth'");
    assert_eq!(run_on(&["--json"], &text).summary()["answers"][0].get("cells"), None);
}

#[test]
fn the_key_may_be_a_file() {
    let scratch = Scratch::new();
    scratch.file("d/p.txt", PUZZLE).file("d/k.txt", SOLUTION).file("d/a.txt", PUZZLE);
    let run =
        scratch.run(&["--json", "d", "--puzzle", "p.txt", "--answer", "a.txt", "--key", "k.txt"]);
    assert_eq!((run.code, &run.summary()["answers"][0]["cells"]), (1, &json!(2 * 51)));
}

#[test]
fn records_are_numbered_in_their_file_and_list_their_answers() {
    let scratch = Scratch::new();
    scratch.file("a", fill(&format!("# a comment\n{}", "<P>\n".repeat(20_000))));
    scratch.file("b", fill("{\"puzzle\": \"<P>\", \"answers\": [\"<S>\", \"<O>\"]}\n{\"puzzle\": \"<P>\", \"answers\": [\"\", \"<S>\"]}"));
    let records = scratch.run(&["--records", "a", "a", "b"]).objects();
    let numbers = (0..20_000).chain(0..20_000).chain(0..2);
    assert!(records.iter().map(|record| record["record"].as_u64().unwrap()).eq(numbers));
    let wrong = json!({"field": "answers", "passed": false, "reason": "clue_changed"});
    assert_eq!(records[40_000]["answers"], json!([{"field": "answers", "passed": true}, wrong]));
    assert_eq!(records[0].get("answers"), None);
}

#[test]
fn too_many_scores_are_refused() {
    let names: String = (0..20).map(|model| format!(",answer_{model}")).collect();
    let rows = (0..4100).map(|id| format!("{id},<P>{}\n", ",<S>".repeat(20)));
    let table = fill(&format!("id,puzzle{names}\n{}", rows.collect::<String>()));
    Scratch::new().pipe(&["--by", "id"], table).refuses("more than 80000 scores");
}
