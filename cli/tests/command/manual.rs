//! The transcripts in the manual are what the command prints. `UPDATE_MANUAL=1` rewrites them.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use crate::support::*;

const START: &str = "```console\n$ sudoku-check ";

/// Both streams, in the order in which a terminal shows them.
fn printed(scratch: &Scratch, arguments: &str) -> String {
    let log = File::create(scratch.path("log")).unwrap();
    let mut command = Command::new(binary());
    command.current_dir(scratch.path("")).args(arguments.split(' '));
    command.stdout(log.try_clone().unwrap()).stderr(log).status().unwrap();
    scratch.read("log")
}

#[test]
fn every_transcript_is_true() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|end| end == "md"));
    let mut transcripts = 0;
    for page in pages.chain([root.join("README.md")]) {
        // Later commands of a page read the files that earlier ones write.
        let scratch = Scratch::new();
        std::os::unix::fs::symlink(root.join("samples"), scratch.path("samples")).unwrap();
        let text = fs::read_to_string(&page).unwrap();
        let mut parts = text.split(START);
        let mut true_text = parts.next().unwrap().to_owned();
        for part in parts {
            let (arguments, rest) = part.split_once('\n').unwrap();
            let after = &rest[rest.find("```").unwrap()..];
            true_text += &format!("{START}{arguments}\n{}{after}", printed(&scratch, arguments));
            transcripts += 1;
        }
        if std::env::var_os("UPDATE_MANUAL").is_some() {
            fs::write(&page, true_text).unwrap();
        } else {
            assert!(text == true_text, "{} should be:\n{true_text}", page.display());
        }
    }
    assert!(transcripts > 10);
}

#[test]
fn the_hook_guards_a_bank_of_puzzles() {
    use std::os::unix::fs::PermissionsExt;
    let page =
        fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/datasets.md")).unwrap();
    let hook = &page[page.find("#!/bin/sh").unwrap()..];
    let scratch = Scratch::new();
    let folder = Path::new(&binary()).parent().unwrap().display().to_string();
    let git = |arguments: &str| {
        let mut git = Command::new("git");
        git.current_dir(scratch.path(""))
            .env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.org"]);
        git.args(arguments.split(' ')).output().unwrap().status.success()
    };
    scratch.file("bank/first.txt", PUZZLE);
    assert!(git("init") && git("add bank") && git("commit -m first"));
    scratch.file(".git/hooks/pre-commit", &hook[..hook.find("```").unwrap()]);
    let runnable = fs::Permissions::from_mode(0o755);
    fs::set_permissions(scratch.path(".git/hooks/pre-commit"), runnable).unwrap();

    let (disguised, new) = (PUZZLE.chars().rev().collect::<String>(), SOLUTION.replace('5', "."));
    for (puzzle, is_taken) in
        [(CLASH, false), (&".".repeat(81), false), (&disguised, false), (&new, true)]
    {
        scratch.file("bank/new one.txt", puzzle);
        assert!(git("add bank"));
        // It is what was staged that counts.
        scratch.file("bank/new one.txt", &new);
        assert_eq!(git("commit -m next"), is_taken, "{puzzle}");
    }
    scratch.file("notes.md", "No puzzle.");
    assert!(git("add notes.md") && git("commit -m notes"));
}
