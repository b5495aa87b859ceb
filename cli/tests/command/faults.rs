//! A fault never gives exit 0, a panic or a harmed file.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

use crate::support::*;

fn spawn(scratch: &Scratch, args: &[&str], stdout: impl Into<Stdio>) -> Child {
    let mut command = Command::new(binary());
    command
        .current_dir(scratch.path(""))
        .args(args)
        .stdin(Stdio::piped())
        .stdout(stdout)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn finish(child: Child) -> Run {
    let output = child.wait_with_output().unwrap();
    Run {
        code: output.status.code().unwrap(),
        bytes: output.stdout,
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// More than a pipe holds, so that the command waits for its reader.
fn large() -> Scratch {
    let scratch = Scratch::new();
    scratch.file("in", fill("<P>\n").repeat(100_000));
    scratch
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk() {
    let scratch = Scratch::new();
    scratch.file("in", PUZZLE);
    for args in
        [&["in"][..], &["in", "--each"], &["in", "--keep", "valid"], &["--generate", "bash"]]
    {
        finish(spawn(&scratch, args, File::create("/dev/full").unwrap())).refuses("No space left");
    }
    scratch.run(&["in", "--keep", "valid", "-o", "/dev/full"]).refuses("No space left");
}

#[cfg(unix)]
#[test]
fn a_quota_reached_during_o() {
    let scratch = large();
    scratch.file("out", "old");
    let script = r#"trap '' XFSZ; ulimit -f 8; exec "$0" in --keep valid -o out"#;
    let mut shell = Command::new("sh");
    shell.current_dir(scratch.path("")).args(["-c", script, &binary()]).stderr(Stdio::piped());
    finish(shell.spawn().unwrap()).refuses("cannot write");
    assert_eq!(
        (scratch.read("out"), std::fs::read_dir(scratch.path("")).unwrap().count()),
        ("old".into(), 2)
    );
}

#[test]
fn a_closed_pipe_is_quiet() {
    let scratch = large();
    let mut child = spawn(&scratch, &["in", "--keep", "valid"], Stdio::piped());
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    assert_eq!(finish(child), Run { code: 2, bytes: Vec::new(), stderr: String::new() });
}

#[test]
fn an_unreadable_file_among_good_ones() {
    let scratch = Scratch::new();
    let run = scratch.file("a", PUZZLE).file("b", CLASH).run(&["--json", "a", "absent", "b"]);
    let summary = run.refuses("absent").summary();
    assert_eq!((&summary["boards"], &summary["errors"]), (&2.into(), &1.into()));
}

#[test]
fn a_file_that_shrinks_or_grows() {
    for lines in [50_000, 100_001] {
        let scratch = large();
        let mut child =
            spawn(&scratch, &["in", "--keep", "valid", "--threads", "2"], Stdio::piped());
        child.stdout.as_mut().unwrap().read_exact(&mut [0; 10]).unwrap();
        File::options().write(true).open(scratch.path("in")).unwrap().set_len(82 * lines).unwrap();
        finish(child).refuses("changed size");
    }
}

#[test]
fn a_kill_during_o() {
    let scratch = large();
    scratch.file("out", "old");
    let mut child = spawn(&scratch, &["--keep", "valid", "-o", "out"], Stdio::null());
    child.stdin.as_mut().unwrap().write_all(scratch.read("in").as_bytes()).unwrap();
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success());
    assert_eq!(scratch.read("out"), "old");
}

#[test]
fn an_output_that_is_an_input() {
    let scratch = Scratch::new();
    scratch.file("d/in", fill("<P>\n<C>\n"));
    std::fs::hard_link(scratch.path("d/in"), scratch.path("link")).unwrap();
    for (input, output) in [("d/in", "d/../d/in"), ("d/in", "link"), ("d", "d/in")] {
        scratch.run(&[input, "--keep", "valid", "-o", output]).refuses("overwrite");
    }
    let appended = File::options().append(true).open(scratch.path("d/in")).unwrap();
    finish(spawn(&scratch, &["d/in", "--keep", "valid"], appended)).refuses("overwrite");
    assert_eq!(scratch.read("d/in"), fill("<P>\n<C>\n"));
}
