//! `--explain`.

use serde_json::json;

use crate::support::*;

#[test]
fn the_plan_comes_before_the_report() {
    let run = run_on(&["--json", "--explain"], fill("id,puzzle,my model\n1,<P>,<S>\n2,<P>,<O>\n"));
    let plan = json!({
        "type": "plan",
        "file": "in",
        "format": "lines",
        "fields": [
            {"field": "puzzle", "role": "puzzle", "rule": "name"},
            {"field": "my model", "role": "answer", "answers": "puzzle", "rule": "fills_in"},
        ],
        "unread": [{"field": "id", "rule": "no_boards"}],
        "judged": 4,
        "recount": [],
        "flags": ["--format", "lines", "--puzzle", "puzzle", "--answer", "my model"],
    });
    assert_eq!(run.has([4, 0, 0, 1]).objects()[0], plan);
    run_on(&["--explain"], fill("puzzle,my model\n<P>,<S>\n")).says("--answer 'my model'\n");
}

#[test]
fn its_flags_give_the_same_reading() {
    let texts = [
        "<P>\n<C>\n",
        "<P>,<O>\n",
        "a,b,c,d\n<P>,<S>,<C>,<O>\n",
        "<a b='<P>'/>",
        r#"{"x": {"grid": "<P>"}, "y": {"grid": "<O>"}}"#,
        r#"{"text": "Puzzle: <P> Solution: <O>"}"#,
        r#"{"x_a": ["<P>", "<P>"], "y_a": ["<S>", "<O>"], "x_b": ["<C>"], "y_b": ["<S>"]}"#,
    ];
    let files = ["int8.npy", "stacked.npy", "pairs.npz", "columns.parquet", "file.arrow"];
    let files = files.map(|name| std::fs::read(fixture(name)).unwrap());
    for input in texts.map(|text| fill(text).into_bytes()).into_iter().chain(files) {
        let found = run_on(&["--json", "--explain"], &input);
        let plan = &found.objects()[0];
        let flags = plan["flags"].as_array().unwrap().iter().map(|flag| flag.as_str().unwrap());
        let pinned = run_on(&flags.chain(["--json"]).collect::<Vec<_>>(), &input);
        for key in ["fields", "pairs", "boards", "records", "reasons", "errors"] {
            assert_eq!(found.summary()[key], pinned.summary()[key], "{plan}");
        }
    }
}

#[test]
fn each_input_has_a_plan() {
    let scratch = Scratch::new();
    scratch.file("set/a.txt", rows(PUZZLE, " ").join("\n")).file("set/b.json", fill(r#"["<P>"]"#));
    let objects = scratch.run(&["--json", "--explain", "set"]).objects();
    assert_eq!((&objects[0]["format"], &objects[1]["format"]), (&"grid".into(), &"json".into()));
    assert_eq!(objects.len(), 3);
}
