//! What `-o` does to the file that it names.

#![cfg(unix)]

use std::fs::{self, File, Permissions};
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::process::{Command, Stdio};

use crate::support::*;

fn keep_in(scratch: &Scratch, output: &str) -> Run {
    scratch.file("in", fill("<P>\n<C>\n")).run(&["in", "--keep", "valid", "-o", output])
}

#[cfg(target_os = "linux")]
#[test]
fn a_link_to_an_open_descriptor_is_written_through() {
    for descriptor in [1, 3] {
        let scratch = Scratch::new();
        scratch.file("in", fill("<P>\n<C>\n")).file("log", "old\n");
        symlink(format!("/proc/self/fd/{descriptor}"), scratch.path("link")).unwrap();
        let script = format!(r#""$0" in --keep valid -o link {descriptor}>> log"#);
        Command::new("sh")
            .current_dir(scratch.path(""))
            .args(["-c", &script, &binary()])
            .output()
            .unwrap();
        assert_eq!(scratch.read("log"), fill("old\n<P>\n"));
        assert!(scratch.path("link").is_symlink());
    }
}

#[test]
fn a_dangling_link_is_followed() {
    let scratch = Scratch::new();
    symlink("target", scratch.path("link")).unwrap();
    keep_in(&scratch, "link");
    assert_eq!((scratch.read("target"), scratch.path("link").is_symlink()), (fill("<P>\n"), true));
}

#[test]
fn owner_and_mode_are_kept_and_a_read_only_file_is_refused() {
    let (scratch, about) =
        (Scratch::new(), |about: fs::Metadata| (about.uid(), about.gid(), about.mode()));
    let out = scratch.file("out", "old").path("out");
    fs::set_permissions(&out, Permissions::from_mode(0o440)).unwrap();
    keep_in(&scratch, "out").refuses("read-only");
    fs::set_permissions(&out, Permissions::from_mode(0o640)).unwrap();
    // Only root can give a file away.
    let _ = chown(&out, Some(1234), Some(4321));
    let before = about(out.metadata().unwrap());
    keep_in(&scratch, "out");
    assert_eq!((scratch.read("out"), about(out.metadata().unwrap())), (fill("<P>\n"), before));
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_run_leaves_nothing() {
    let scratch = Scratch::new();
    let mut command = Command::new(binary());
    command
        .current_dir(scratch.path(""))
        .args(["--keep", "valid", "-o", "out"])
        .stdin(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(fill("<P>\n").repeat(20_000).as_bytes()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 0);
}

#[test]
fn nor_does_one_that_writes_a_directory() {
    let scratch = Scratch::new();
    let mut command = Command::new(binary());
    command
        .current_dir(scratch.path(""))
        .args(["--keep", "valid", "-o", "out/"])
        .stdin(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(fill("<P>\n").repeat(20_000).as_bytes()).unwrap();
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 1);
    Command::new("sh").args(["-c", &format!("kill -TERM {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), None);
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 0);
}

#[test]
fn zstd_has_a_checksum() {
    let scratch = Scratch::new();
    keep_in(&scratch, "out.zst");
    assert_eq!(fs::read(scratch.path("out.zst")).unwrap()[4] & 4, 4);
}

#[test]
fn text_never_gets_the_name_of_a_binary_format() {
    let scratch = Scratch::new();
    for name in ["x.parquet", "x.NPY", "x.npz", "x.npy.gz"] {
        keep_in(&scratch, name).refuses("text");
        assert!(File::open(scratch.path(name)).is_err());
    }
}

#[test]
fn what_compresses_itself_is_not_wrapped() {
    let scratch = Scratch::new();
    for (input, name) in [
        ("columns.parquet", "x.parquet.gz"),
        ("columns.parquet", "x.zst"),
        ("file.arrow", "x.arrow.xz"),
        ("pairs.npz", "x.npz.bz2"),
    ] {
        scratch.run(&[&fixture(input), "--keep", "valid", "-o", name]).refuses("compress");
        assert!(!scratch.path(name).exists());
    }
}

#[test]
fn a_link_from_an_input_to_the_output_is_refused() {
    let scratch = Scratch::new();
    scratch.file("out", fill("<P>\n<C>\n")).file("set/deep/other", PUZZLE);
    fs::create_dir(scratch.path("empty")).unwrap();
    let link = scratch.path("set/deep/link");
    let refuses = |output| {
        scratch.run(&["set", "--keep", "valid", "-o", output]).refuses("set/deep/link");
        fs::remove_file(&link).unwrap();
    };
    symlink("../../out", &link).unwrap();
    refuses("out");
    fs::hard_link(scratch.path("out"), &link).unwrap();
    refuses("out");
    symlink("../../empty", &link).unwrap();
    refuses("empty/");
    assert_eq!(scratch.read("out"), fill("<P>\n<C>\n"));
}

#[test]
fn an_empty_directory_is_filled_and_not_replaced() {
    let inputs = Scratch::new();
    let input = inputs.file("in", fill("<P>\n<C>\n")).path("in");
    let scratch = Scratch::new();
    fs::set_permissions(scratch.path(""), Permissions::from_mode(0o2750)).unwrap();
    let about = || {
        let about = scratch.path("").metadata().unwrap();
        (about.ino(), about.uid(), about.mode())
    };
    let before = about();
    scratch.run(&[input.to_str().unwrap(), "absent", "--keep", "valid", "-o", "./"]);
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 0);
    scratch.run(&[input.to_str().unwrap(), "--keep", "valid", "-o", "./"]);
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 1);
    assert_eq!((scratch.read("in"), about()), (fill("<P>\n"), before));
}

#[test]
fn a_name_that_says_another_format_is_refused() {
    let inputs = [
        ("id,puzzle\n1,<P>\n", "csv"),
        ("id\tpuzzle\n1\t<P>\n", "tsv"),
        ("{\"p\": \"<P>\"}\n{\"p\": \"<P>\"}\n", "jsonl"),
        ("[{\"p\": \"<P>\"}]", "json"),
        ("{\"all\": [{\"p\": \"<P>\"}]}", "json"),
    ];
    let scratch = Scratch::new();
    for (text, own) in inputs {
        scratch.file("in", fill(text));
        for suffix in ["csv", "tsv", "jsonl", "json", "xml", "txt"] {
            let run = scratch.run(&["in", "--keep", "valid", "-o", &format!("x.{suffix}.gz")]);
            assert_eq!(
                run.code,
                if [own, "txt"].contains(&suffix) { 0 } else { 2 },
                "{text} {suffix}"
            );
        }
    }
    scratch.file("lines.json", fill(inputs[2].0));
    assert_eq!(scratch.run(&["lines.json", "--keep", "valid", "-o", "x.json"]).code, 0);
}

/// Starts a copy of many files, which then waits for its standard input. Returns once it has written so many.
fn copy_in_progress(scratch: &Scratch, files: usize) -> std::process::Child {
    let mut command = Command::new(binary());
    command
        .current_dir(scratch.path(""))
        .args(["-q", "set", "-", "--keep", "valid", "-o", "to/out/"]);
    let child = command.stdin(Stdio::piped()).spawn().unwrap();
    fn count(folder: &std::path::Path) -> usize {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.map(|entry| 1 + count(&entry.path())).sum()
    }
    while count(&scratch.path("to")) < files {
        std::thread::yield_now();
    }
    child
}

#[test]
fn a_signal_among_many_files_leaves_nothing_and_a_kill_blocks_nothing() {
    let scratch = Scratch::new();
    for number in 0..400 {
        scratch.file(&format!("set/{number}"), PUZZLE);
    }
    fs::create_dir(scratch.path("to")).unwrap();
    for files in [1, 100, 150, 200] {
        let mut child = copy_in_progress(&scratch, files);
        let _open = child.stdin.take();
        Command::new("sh").args(["-c", &format!("kill -TERM {}", child.id())]).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), None);
        assert_eq!(fs::read_dir(scratch.path("to")).unwrap().count(), 0);
    }
    fs::create_dir(scratch.path("to/out")).unwrap();
    let mut child = copy_in_progress(&scratch, 10);
    let again = || scratch.run(&["set", "--keep", "valid", "-o", "to/out/"]);
    again().refuses("it exists");
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(again().code, 0);
    assert_eq!(fs::read_dir(scratch.path("to/out")).unwrap().count(), 400);
}
