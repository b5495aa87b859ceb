//! `--unique`.

use serde_json::json;

use crate::support::*;

/// Records whose puzzles have one solution, several, none, a repeat and a lost cell.
fn boards() -> [String; 5] {
    let several = SOLUTION.replace(['1', '2'], ".");
    let none = PUZZLE.replacen("53.", "531", 1);
    [PUZZLE.into(), several, none, CLASH.into(), PUZZLE[1..].into()]
}

fn in_each_layout() -> Vec<String> {
    let written =
        |write: &dyn Fn(&String) -> String| boards().iter().map(write).collect::<String>();
    vec![
        written(&|board| format!("{board}\n")),
        written(&|board| format!("{}\n\n", rows(board, " ").join("\n"))),
        written(&|board| format!("{{\"prompt\": \"Solve {board} now.\"}}\n")),
        format!("puzzle,solution\n{}", written(&|board| format!("{board},{SOLUTION}\n"))),
    ]
}

#[test]
fn each_puzzle_has_one_reason_in_every_layout() {
    for text in in_each_layout() {
        let summary = run_on(&["--json", "--unique"], &text).summary();
        let reasons =
            json!({"malformed": 1, "conflict": 1, "no_solution": 1, "several_solutions": 1});
        assert_eq!((&summary["passed"], &summary["reasons"]), (&json!(1), &reasons), "{text}");
        let unasked = run_on(&["--json"], &text);
        assert!(!unasked.stdout().contains("_solution"), "{text}");
    }
}

#[test]
fn a_problem_names_a_cell_in_which_solutions_differ() {
    let objects = run_on(&["--json", "--unique"], boards()[..3].join("\n")).objects();
    let [several, none, summary] = &objects[..] else { panic!("{objects:?}") };
    assert_eq!(
        (&several["type"], &none["type"]),
        (&json!("several_solutions"), &json!("no_solution"))
    );
    let [row, column] = [0, 1].map(|axis| several["cell"][axis].as_u64().unwrap() as usize - 1);
    assert_eq!(boards()[1].as_bytes()[row * 9 + column], b'.');
    assert_eq!((&summary["valid"], none.get("cell")), (&json!(3), None));
}

#[test]
fn answers_are_not_judged_and_stay_right() {
    let [proper, several, ..] = boards();
    let text = format!("puzzle,solution\n{several},{SOLUTION}\n{proper},{several}\n");
    let summary = run_on(&["--json", "--unique"], text).summary();
    assert_eq!(summary["reasons"], json!({"incomplete": 1, "several_solutions": 1}));
    assert_eq!(summary["answers"][0]["right"], 1);
}

#[test]
fn with_keep_records_stats_and_duplicates() {
    let text = [&boards()[..3], &boards()[..2]].concat().join("\n");
    let run = |flags: &[&str]| run_on(&[flags, &["--unique"]].concat(), &text);
    assert_eq!(run(&["--keep", "valid"]).stdout(), fill("<P>\n<P>\n"));
    let records = run(&["--records", "--duplicates"]).objects();
    let reasons: Vec<_> = records.iter().map(|record| record["reason"].clone()).collect();
    let several = "several_solutions";
    assert_eq!(json!(reasons), json!([null, several, "no_solution", "duplicate", several]));
    let stats = &run(&["--json", "--stats"]).summary()["stats"];
    assert_eq!(stats["files"][0]["reasons"], json!({"no_solution": 1, "several_solutions": 2}));
    run(&["--each"]).refuses("--unique");
}

#[test]
fn the_result_is_the_same_on_any_threads_and_back_end() {
    let text = (boards().join("\n") + "\n").repeat(300);
    let run = |flags: &[&str]| run_on(&[flags, &["--unique", "--records", "-q"]].concat(), &text);
    let expected = run(&["--threads=1"]);
    assert_eq!(expected.stdout().matches("no_solution").count(), 300);
    assert_eq!(run(&["--threads=3"]), expected);
    assert_eq!(run(&["--backend=scalar"]), expected);
}

#[test]
fn binary_formats_are_judged_too() {
    for name in ["int8.npy", "pairs.npz", "columns.parquet", "file.arrow", "table.xlsx"] {
        let summary = |flags: &[&str]| {
            Scratch::new().run(&[flags, &["--json", &fixture(name)]].concat()).summary()
        };
        assert_eq!(summary(&["--unique"]), summary(&[]), "{name}");
    }
}

#[test]
fn with_no_puzzles_the_boards_that_are_read_are_searched() {
    assert_eq!(run_on(&["--unique"], format!("output\n{}\n", boards()[1])).code, 1);
    assert_eq!(
        run_on(&["--json", "--unique"], fill("solution\n<S>\n")).has([1, 0, 0, 0]).stderr,
        ""
    );
}
