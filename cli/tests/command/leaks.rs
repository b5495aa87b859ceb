//! `--against` and `--symmetric`.

use serde_json::json;

use crate::support::*;

fn relabelled_and_turned(board: &str) -> String {
    let next = |cell: u8| if cell == b'.' { '.' } else { char::from(b'1' + (cell - b'0') % 9) };
    (0..81).map(|cell| next(board.as_bytes()[(8 - cell % 9) * 9 + cell / 9])).collect()
}

#[test]
fn the_training_set_is_neither_judged_nor_written() {
    let scratch = Scratch::new();
    scratch
        .file("train", fill("id,quiz\n1,<C>\n2,<P>\n3,<P>\n"))
        .file("test", fill("puzzle,solution\n<S>,<S>\n<P>,<S>\n<S>,<S>\n"));
    let run = scratch.run(&["--json", "--against", "train", "test"]);
    let [problem, summary] = &run.objects()[..] else { panic!("{run:?}") };
    assert_eq!(
        (&problem["line"], &problem["first"]),
        (&json!(3), &json!({"file": "train", "line": 3, "field": "quiz"}))
    );
    assert_eq!(["records", "invalid", "duplicates"].map(|key| summary[key].clone()), [3, 0, 1]);
    assert_eq!(run.code, 1);
    let kept = |flags: &[&str]| {
        scratch.run(&[&["--against", "train", "test", "--keep", "valid"], flags].concat()).stdout()
    };
    assert_eq!(kept(&["--puzzle", "puzzle"]), fill("puzzle,solution\n<S>,<S>\n<S>,<S>\n"));
    assert_eq!(kept(&["--duplicates"]), fill("puzzle,solution\n<S>,<S>\n"));
}

#[test]
fn symmetric_copies_match_only_if_asked() {
    let scratch = Scratch::new();
    scratch
        .file("a", SOLUTION)
        .file("b", PUZZLE)
        .file("test", format!("{OTHER}\n{}\n", relabelled_and_turned(PUZZLE)));
    let count = |flags: &[&str]| {
        scratch.run(&[&["--json", "test"], flags].concat()).summary()["duplicates"].clone()
    };
    assert_eq!(count(&["--against", "a", "--against", "b"]), 0);
    assert_eq!(count(&["--against", "a", "--against", "b", "--symmetric"]), 1);
    assert_eq!(count(&["b", "--duplicates", "--symmetric"]), 1);
    scratch.run(&["--symmetric", "test"]).refuses("--duplicates");
}

#[test]
fn a_training_set_that_was_not_read_shows_no_test_set_clean() {
    let scratch = Scratch::new();
    scratch
        .file("test", PUZZLE)
        .file("words", "Nothing.")
        .file("damaged", fill("<S>\n<O>\n1<P>\n"));
    scratch.run(&["--against", "absent", "test"]).refuses("absent");
    scratch.run(&["--against", "words", "test"]).refuses("words");
    scratch.run(&["--against", "damaged", "test"]).refuses("could not be read");
    scratch
        .run(&["--against", "damaged", "test", "--keep", "valid", "-o", "damaged"])
        .refuses("overwrite");
}

/// The test set has one leak, and the training set one board that is not valid.
fn splits() -> Scratch {
    let scratch = Scratch::new();
    scratch.file("set/test/a", fill("<O>\n<P>\n")).file("set/train/a", fill("<P>\n<C>\n"));
    scratch
}

#[test]
fn a_training_set_among_the_inputs_is_neither_judged_nor_filtered() {
    for inputs in [&["set"][..], &["./set/"], &["set/test", "set/train"]] {
        for against in ["set/train/a", "set/train", "set/test/../train/"] {
            let scratch = splits();
            let flags = ["--json", "--against", against, "--keep", "valid", "-o", "out/"];
            let run = scratch.run(&[inputs, &flags].concat());
            let summary = run.stderr.lines().last().unwrap();
            assert!(summary.contains(r#""records":2,"passed":1,"#), "{summary}");
            assert_eq!(scratch.read("out/test/a"), fill("<O>\n"));
            assert_eq!(scratch.read("out/train/a"), scratch.read("set/train/a"));
        }
    }
}

#[test]
fn a_test_set_within_the_folder_of_against_does_not_match_itself() {
    let scratch = splits();
    let kept = scratch.run(&["set/test/a", "--against", "set", "--keep", "valid"]).stdout();
    assert_eq!(kept, fill("<O>\n"));
}

#[test]
fn inputs_that_are_all_named_by_against_are_compared_but_not_copied() {
    let scratch = splits();
    let run = scratch.run(&["--json", "set/test", "--against", "set/test"]);
    assert_eq!((run.code, &run.summary()["duplicates"]), (1, &json!(2)));
    scratch.run(&["set", "--against", "set", "--keep", "valid"]).refuses("--duplicates");
}

#[cfg(unix)]
#[test]
fn a_link_to_the_training_set_is_the_training_set() {
    let scratch = splits();
    std::os::unix::fs::symlink("set/train/a", scratch.path("link")).unwrap();
    let kept = scratch.run(&["set", "--against", "link", "--keep", "valid"]).stdout();
    assert_eq!(kept, fill("<O>\n"));
}

#[test]
fn with_no_puzzles_the_boards_that_are_read_are_asked_about() {
    run_on(&["--duplicates"], fill("solution\n<S>\n<O>\n<S>\n")).says("the same puzzle as in:2");
    run_on(&["--unique"], format!("answer\n{}\n", ".".repeat(81))).says("several solutions");
    let scratch = Scratch::new();
    let other_puzzle = SOLUTION.replace('5', ".");
    scratch.file("test.csv", fill("puzzle,solution\n<P>,<S>\n")).file("grids.txt", SOLUTION);
    scratch.file("train.csv", fill(&format!("puzzle,solution\n{other_puzzle},<S>\n")));
    scratch.file("renamed.csv", fill(&format!("quiz,target\n{other_puzzle},<S>\n")));
    for train in ["train.csv", "renamed.csv"] {
        assert_eq!(scratch.run(&["test.csv", "--against", train]).code, 0);
        assert_eq!(scratch.run(&["test.csv", "--against", train, "--column", "solution"]).code, 1);
        assert_eq!(scratch.run(&["grids.txt", "--against", train]).code, 1);
    }
}

#[test]
fn every_puzzle_of_a_reference_counts() {
    let asked = SOLUTION.replace('5', ".");
    let turn = |role: &str, text: &str| format!(r#"{{"role": "{role}", "content": "{text}"}}"#);
    let turns = [turn("user", "<P>"), turn("assistant", "<S>"), turn("user", &asked)];
    for reference in [
        format!("id,prompt\n1,\"As <P> gives <S>, solve {asked}\"\n"),
        format!(r#"{{"prompt": "As <P> gives <S>, solve {asked}"}}"#),
        format!(r#"{{"messages": [{}]}}"#, turns.join(",")),
        r#"{"text": "<P> <sep> <S>"}"#.into(),
    ] {
        let scratch = Scratch::new();
        scratch.file("test", PUZZLE).file("train", fill(&reference));
        assert_eq!(scratch.run(&["test", "--against", "train"]).code, 1, "{reference}");
    }
}

#[test]
fn a_reference_that_is_not_read_whole_is_an_error() {
    for reference in [format!("<C>\n{}\n", &PUZZLE[1..]), r#"{"<P>": "<S>"}"#.into()] {
        let scratch = Scratch::new();
        scratch.file("test", PUZZLE).file("train", fill(&reference));
        scratch.run(&["test", "--against", "train"]).refuses("train");
    }
}
