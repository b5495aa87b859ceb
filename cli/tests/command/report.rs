//! What is printed.

use serde_json::json;

use crate::support::*;

#[test]
fn problems_in_json() {
    let objects = check("id,puzzle\n1,<C>\n").objects();
    let message = "8 twice in column 1 (r1c1, r4c1)";
    assert_eq!(
        objects[0],
        json!({"type": "invalid", "file": "in", "line": 2, "field": "puzzle", "message": message,
               "digit": 8, "unit": "column", "cells": [[1, 1], [4, 1]],
               "conflicting_cells": [[1, 1], [3, 3], [4, 1]]})
    );
    assert_eq!(check("1,<C>\n").objects()[0]["field"], 2);
}

#[test]
fn a_flood_is_cut_short_only_for_people() {
    let text = fill(&"<C>\n".repeat(10_000));
    let run = Scratch::new().file("in", &text).run(&["in"]);
    run.says("Not shown: 9,990 conflict").says("10,000 invalid");
    assert_eq!(run.stdout().matches("twice").count(), 10);
    let objects = run_on(&["--json"], &text).objects();
    assert!((0..10_000).all(|index| objects[index]["line"] == index + 1));
    assert_eq!(
        run_on(&["--quiet"], &text),
        Run { code: 1, bytes: Vec::new(), stderr: String::new() }
    );
}

#[test]
fn problems_are_grouped_and_every_file_that_fails_is_named() {
    let (scratch, short) = (Scratch::new(), &PUZZLE.replace('.', "0")[..80]);
    let both_ways = SOLUTION.replacen('5', "3", 1);
    scratch.file(
        "d/a",
        fill(&format!("puzzle,solution\n{}", format!("{short},<S>\n<C>,<S>\n").repeat(30))),
    );
    scratch.file("d/b", fill("<P>\n")).file("d/c", fill("puzzle,solution\n<P>,<S>\n<P>,\n"));
    let report = scratch.run(&["d"]).stdout();
    for once in ["hint: were leading", "malformed: the", "conflict: a", "d/c:3: solution: empty"] {
        assert_eq!(report.matches(once).count(), 1, "{once} in {report}");
    }
    assert!(
        report.contains(
            "\nd/a        60      60  30 malformed, 30 conflict\nd/c         2       1  1 missing\n"
        ),
        "{report}"
    );
    assert!(report.ends_with("\nFAILED: 61 of 63 records in 2 of 3 files\n"), "{report}");

    let report = run_on(&[], format!("{PUZZLE},{both_ways}\n")).stdout();
    assert_eq!(report.matches("in:1").count(), 1, "{report}");
    assert!(report.contains("(r1c1, r1c2); r1c1 is 3, but the clue is 5"), "{report}");
}

#[test]
fn the_last_line_goes_with_the_exit_code() {
    let scratch = Scratch::new();
    scratch.file("good", PUZZLE).file("bad", CLASH);
    for (files, code, line) in [
        (&["good"][..], 0, "OK: 1 record"),
        (&["good", "bad"], 1, "FAILED: 1 of 2 records in 1 of 2 files"),
        (&["good", "absent"], 2, "NOT FULLY CHECKED: 1 error; 1 record passed"),
    ] {
        let run = scratch.run(files);
        assert_eq!((run.code, run.stdout().lines().last()), (code, Some(line)));
    }
}

#[test]
fn each_prints_only_verdicts() {
    let run = run_on(&["--each"], fill("<P>,<S>\n<C>,123\n"));
    assert_eq!(run.says("4 boards").stdout(), "true\ntrue\nfalse\nfalse\n");
}

#[test]
fn duplicates_give_both_places() {
    let scratch = Scratch::new();
    scratch
        .file("train", fill("puzzle,solution\n<P>,<S>\n<S>,<S>\n"))
        .file("test", PUZZLE.replace('.', "x"));
    scratch
        .run(&["--duplicates", "train", "test"])
        .says("test:1: the same puzzle as train:2: puzzle")
        .says("1 duplicate (exact matches only)");
    let run = scratch.file("j", fill(r#"{"a": ["<O>", "<P>", "<P>", "<O>"]}"#)).run(&[
        "--duplicates",
        "--json",
        "j",
    ]);
    let firsts: Vec<_> =
        run.objects().iter().map(|problem| problem["first"]["path"].clone()).collect();
    assert_eq!((run.code, firsts), (1, vec![json!(".a[1]"), json!(".a[0]"), json!(null)]));
}

#[test]
fn users_text_stays_text() {
    let text = fill("a\u{1b}[2J\u{9b}\u{202e}name\n<P>\nbad\u{1b}]0;x\u{7}\n");
    let (scratch, name) = (Scratch::new(), if cfg!(unix) { "a\n\u{1b}b" } else { "ab" });
    scratch.file(name, text.replace(';', ""));
    for flags in [&[name, "no\u{1b}file"][..], &["--json", name]] {
        let run = scratch.run(flags);
        let all = run.stdout() + &run.stderr;
        assert!(
            all.contains("2J") && !all.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\u{7}']),
            "{all}"
        );
    }
    assert_eq!(scratch.run(&["--json", name]).objects()[0]["file"], name);
}

#[test]
fn a_terminal_gets_the_clashing_cells_drawn() {
    use clap::Parser;
    use sudoku_check_cli::{Args, Stream, run};
    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
    let stdin = std::io::Cursor::new(fill(&"<C>\n".repeat(5)));
    let terminal = Stream { writer: &mut stdout, is_terminal: true };
    run(
        &Args::parse_from([""]),
        Some(Box::new(stdin)),
        terminal,
        Stream { writer: &mut stderr, is_terminal: false },
    );
    assert_eq!(String::from_utf8(stdout).unwrap().matches("[8]").count(), 3 * 3);
}

#[test]
fn help_man_page_and_completions() {
    let scratch = Scratch::new();
    scratch.run(&["-h"]).says("exactly one solution is checked only");
    for what in ["man", "bash", "zsh", "fish", "powershell"] {
        assert_eq!(scratch.run(&["--generate", what]).says("duplicates").code, 0);
    }
    scratch.run(&["--backend", "abacus"]).refuses("scalar");
    scratch.run(&["-", "-"]).refuses("only once");
}

#[test]
fn stats_show_empty_and_full_puzzles() {
    let scratch = Scratch::new();
    scratch
        .file("a", fill(&format!("puzzle,solution\n<P>,<S>\n<S>,<S>\n{},<O>\n", ".".repeat(81))))
        .file("b", fill("<P>\n<C>\n"));
    assert_eq!(
        scratch.run(&["--json", "--stats", "a", "b"]).summary()["stats"],
        json!({"files": [{"file": "a", "records": 3, "passed": 3, "reasons": {}},
                         {"file": "b", "records": 2, "passed": 1, "reasons": {"conflict": 1}}],
               "solved": 4, "partial": 3, "clues": {"0": 1, "30": 3, "81": 1}})
    );
    scratch.run(&["--stats", "a"]).says("#  empty").says("#  already full");
    assert_eq!(scratch.run(&["--json", "a"]).summary().get("stats"), None);
}

#[test]
fn a_board_may_be_an_argument() {
    let scratch = Scratch::new();
    assert_eq!(scratch.run(&[PUZZLE]).says("partial").code, 0);
    assert_eq!(scratch.run(&[SOLUTION]).says("solved").code, 0);
    let dashes = format!("--{}", PUZZLE[2..].replace('.', "-"));
    scratch.run(&[&dashes, "--json", CLASH, &PUZZLE[1..]]).has([1, 1, 1, 0]).says("<board 1>");
    scratch.file(PUZZLE, CLASH).run(&["--json", PUZZLE]).has([0, 1, 0, 0]);
}
