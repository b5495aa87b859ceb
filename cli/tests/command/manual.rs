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
