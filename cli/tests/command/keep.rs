//! `--keep` and `-o`.

use crate::containers::{gzip, zip};
use crate::support::*;

/// Each part is marked as the header, valid or invalid.
#[track_caller]
fn splits(parts: &[(char, &str)]) {
    let of = |kinds: &str| {
        fill(
            &parts
                .iter()
                .filter(|(kind, _)| kinds.contains(*kind))
                .map(|(_, text)| *text)
                .collect::<String>(),
        )
    };
    for input in [of("hvi").into_bytes(), gzip(of("hvi"))] {
        for (keep, kinds) in [("valid", "hv"), ("invalid", "hi")] {
            let run = run_on(&["--keep", keep], &input);
            assert_eq!((run.says("boards").code, run.stdout()), (1, of(kinds)));
        }
    }
}

#[test]
fn csv() {
    splits(&[
        ('h', "\u{FEFF}note,puzzle,solution\r\n"),
        ('v', "\"a\nb\",<P>,<S>\r\n"),
        ('i', "b,<P>,<O>\n"),
        ('v', "# comment\n\n"),
        ('i', "c,123,<S>\r\n"),
        ('v', "d,<P>,<S>"),
    ]);
}

#[test]
fn grids_keep_their_titles_and_rules() {
    let grid = |board| format!("Title\n+---+\n{}\n+---+\n\n", rows(board, " ").join("\n"));
    splits(&[
        ('i', &grid(CLASH)),
        ('v', &grid(PUZZLE)),
        ('i', &grid(&PUZZLE[9..])),
        ('v', &grid(SOLUTION)),
    ]);
}

#[test]
fn json_lines() {
    let long = |board| format!("{{\"p\": \"{board}\", \"log\": \"{}\"}}\n", "a".repeat(1 << 20));
    assert!(run_on(&["--keep", "invalid"], long(PUZZLE) + &long(CLASH)).stdout() == long(CLASH));
    splits(&[
        ('v', "{ \"p\":  \"<P>\" }\r\n"),
        ('i', "{\"p\": null}\n"),
        ('i', "{\"p\n"),
        ('v', "{\"p\": \"<S>\"}"),
    ]);
    assert_eq!(
        run_on(&["--keep", "valid"], fill("{\"p\": \"<P>\"}\n")).stdout(),
        fill("{\"p\": \"<P>\"}\n")
    );
}

#[test]
fn a_json_list_stays_a_list() {
    let list = fill("[\n {\"p\": \"<C>\"},\n {\"p\": \"<P>\", \"n\": 1.50},\n {\"p\": \"<C>\"}\n]");
    let kept = |keep, text: &str| run_on(&["--keep", keep], text).stdout();
    assert_eq!(kept("valid", &list), fill("[{\"p\": \"<P>\", \"n\": 1.50}]\n"));
    assert_eq!(kept("invalid", &list), fill("[\n {\"p\": \"<C>\"},\n {\"p\": \"<C>\"}\n]\n"));
    assert_eq!(kept("valid", &fill(r#"["<C>"]"#)), "[]\n");
    let scratch = Scratch::new();
    scratch.file("a", fill(r#"["<P>", "<C>"]"#)).file("b", fill(r#"["<O>"]"#));
    assert_eq!(scratch.run(&["--keep", "valid", "a", "b"]).stdout(), fill("[\"<P>\", \"<O>\"]\n"));
}

#[test]
fn binary_formats_split_into_what_passes_and_what_fails() {
    for name in [
        "int8.npy",
        "fortran.npy",
        "strings.npy",
        "stacked.npy",
        "pairs.npz",
        "columns.parquet",
        "file.arrow",
        "stream.arrows",
    ] {
        let input = std::fs::read(fixture(name)).unwrap();
        let counts = |bytes: &[u8]| {
            // Without the board between them, a puzzle and its solution would be one record.
            let flags: &[&str] = if name.ends_with(".npy") && name != "stacked.npy" {
                &["--json", "--no-pairs"]
            } else {
                &["--json"]
            };
            let summary = run_on(flags, bytes).summary();
            ["records", "passed"].map(|key| summary[key].as_u64().unwrap())
        };
        let ([records, passed], kept) =
            (counts(&input), |keep| run_on(&["--keep", keep], &input).bytes);
        assert_eq!(counts(&kept("valid")), [passed, passed], "{name}");
        assert_eq!(counts(&kept("invalid")), [records - passed, 0], "{name}");
    }
}

#[test]
fn other_inputs_point_to_records() {
    for input in [
        fill(r#"{"ids": [7, 8], "puzzles": ["<P>", "<C>"]}"#).into_bytes(),
        fill(r#"{"of_the_day": "<C>", "puzzles": ["<P>"]}"#).into_bytes(),
        fill(r#"{"puzzles": [{"a": {"puzzle": "<P>"}, "b": {"puzzle": "<C>"}}]}"#).into_bytes(),
        fill("<a b='<P>'/>").into_bytes(),
        std::fs::read(fixture("grids.xlsx")).unwrap(),
    ] {
        assert_eq!(run_on(&["--keep", "valid"], input).refuses("--records").stdout(), "");
    }
}

#[test]
fn a_directory_is_laid_out_as_the_input_is() {
    let scratch = Scratch::new();
    scratch
        .file("set/README.md", "Words.")
        .file("set/a.csv", fill("puzzle\n<P>\n<C>\n"))
        .file("set/deep/b.jsonl.gz", gzip(fill("{\"p\": \"<C>\"}\n{\"p\": \"<P>\"}\n")))
        .file("set/c.npz", std::fs::read(fixture("pairs.npz")).unwrap())
        .file("set/d.zip", zip(&[("e.txt", fill("<C>\n<P>\n").as_bytes())]));
    scratch.run(&["--keep", "valid", "-o", "out/", "set", "absent"]).refuses("absent");
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 1);

    assert_eq!(scratch.run(&["--keep", "valid", "-o", "out/", "set"]).code, 1);
    assert_eq!(
        ["out/README.md", "out/a.csv", "out/d/e.txt"].map(|name| scratch.read(name)),
        ["Words.", "puzzle\n<P>\n", "<P>\n"].map(fill)
    );
    scratch.run(&["--json", "out/deep/b.jsonl.gz", "out/c.npz"]).has([3, 0, 0, 0]);
    scratch.run(&["--keep", "valid", "-o", "out/", "set"]).refuses("it exists");
    scratch.run(&["--keep", "valid", "-o", "one", "set"]).refuses("for a directory");
}

#[test]
fn no_member_is_written_outside_the_directory() {
    let scratch = Scratch::new();
    scratch.file("in.zip", zip(&[("a/../../escaped", PUZZLE.as_bytes())]));
    scratch.run(&["--keep", "valid", "-o", "out/", "in.zip"]).refuses("leads out");
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 1);
}

#[test]
fn several_files_share_one_header() {
    let scratch = Scratch::new();
    scratch
        .file("a", fill("puzzle\n<P>"))
        .file("b", fill("puzzle\n<O>\n<P>\n"))
        .file("c", fill("board\n<P>\n"));
    assert_eq!(
        scratch.run(&["--keep", "valid", "a", "b"]).stdout(),
        fill("puzzle\n<P>\n<O>\n<P>\n")
    );
    assert_eq!(
        scratch.run(&["--keep", "valid", "--duplicates", "a", "b"]).stdout(),
        fill("puzzle\n<P>\n<O>\n")
    );
    scratch.run(&["--keep", "valid", "a", "c"]).refuses("header");
}

#[test]
fn the_output_file_is_replaced_only_by_a_complete_run() {
    let scratch = Scratch::new();
    scratch.file("in", fill("<P>\n<C>\n")).file("out", "old");
    scratch.run(&["--keep", "valid", "-o", "out", "in", "absent"]).refuses("absent");
    assert_eq!(scratch.read("out"), "old");
    let run = scratch.run(&["--keep", "valid", "-o", "out", "in"]);
    assert_eq!((run.code, run.stdout(), scratch.read("out")), (1, String::new(), fill("<P>\n")));
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 2);
    for (name, first_byte) in
        [("out.gz", 0x1F), ("out.zst", 0x28), ("out.xz", 0xFD), ("out.csv.bz2", b'B')]
    {
        scratch.run(&["--keep", "invalid", "-o", name, "in"]);
        scratch.run(&["--json", name]).has([0, 1, 0, 0]);
        assert_eq!(std::fs::read(scratch.path(name)).unwrap()[0], first_byte);
    }
}

#[test]
fn the_report_says_what_was_written() {
    let scratch = Scratch::new();
    scratch.file("set/a", fill("<P>\n<C>\n<S>\n")).file("set/README.md", "Words.");
    let run = |args: &str| scratch.run(&args.split(' ').collect::<Vec<_>>());
    run("set/a --keep valid -o out").says("wrote out: 2 valid records kept, 1 dropped");
    run("set/a --keep invalid").says("standard output: 1 invalid record kept, 2 dropped");
    run("set --keep valid -o dir/").says("1 dropped; 1 other file copied");
    run("set/a absent --keep valid -o new").says("nothing was written to new");
}

#[test]
fn files_that_a_directory_loses_are_named() {
    let scratch = Scratch::new();
    scratch.file("set/a", PUZZLE).file("set/.gitattributes", "*.csv text");
    scratch
        .run(&["set", "--keep", "valid", "-o", "out/"])
        .says(".gitattributes: warning: it is not in");
}

#[test]
fn text_is_not_merged_without_the_column_of_its_folder() {
    let scratch = Scratch::new();
    scratch
        .file("set/split=train/a.csv", fill("puzzle,id\n<P>,1\n"))
        .file("both/split=train/a.csv", fill("puzzle,split\n<P>,train\n"));
    scratch.run(&["set", "--keep", "valid", "-o", "one"]).refuses("the column split");
    for args in [["set", "-o", "out/"], ["both", "-o", "one"], ["set/split=train", "-o", "one"]] {
        assert_eq!(scratch.run(&[&args[..], &["--keep", "valid"]].concat()).code, 0);
    }
}

#[test]
fn a_saved_dataset_is_what_its_state_lists() {
    let (scratch, shard) = (Scratch::new(), std::fs::read(fixture("stream.arrows")).unwrap());
    let records = |path: &str| scratch.run(&["--json", path]).summary()["records"].clone();
    scratch
        .file("set/state.json", r#"{"_data_files": [{"filename": "data-0.arrow"}]}"#)
        .file("set/cache-1.arrow", &shard);
    scratch.run(&["set"]).refuses("it lists data-0.arrow, which is not there");
    scratch.file("set/data-0.arrow", &shard);
    assert_eq!(records("set"), records("set/data-0.arrow"));
    scratch.run(&["set", "--keep", "valid", "-o", "out/"]).says("state.json does not list it");
    assert!(
        scratch.path("out/data-0.arrow").exists() && !scratch.path("out/cache-1.arrow").exists()
    );
}

#[test]
fn a_document_loses_items_and_no_other_byte() {
    // What is between `«` and `»` must go.
    let documents = [
        r#"{"version": 2, "puzzles": [«"<C>", »"<P>"«, "<C>"»], "é": [1.50, {"a": "]\""}]}"#,
        "\u{FEFF}{\r\n \"a b\": {\"list\": [\r\n  {\"p\": \"<P>\"},«\r\n  {\"p\": \"<C>\"},»\r\n  {\"p\": \"<O>\"}\r\n ]}\r\n}\r\n",
        r#"{"levels": [{"n": 1, "all": [«"<C>"»]}, {"n": 2, "all": ["<P>"«, "<C>"»]}]}"#,
        r#"{"puzzles": ["<P>"«, "<P>"», "<P>"], "solutions": ["<S>"«, "<O>"», "<S>"]}"#,
        r#"{"boards": ["<P>", "<S>"«, "<P>", "<O>"», "<P>", "<S>", "<P>", "<S>"]}"#,
    ];
    // A large document is read in another way.
    let padding = format!(r#"{{"notes": {}, "#, serde_json::json!(vec![[0.5; 3]; 40_000]));
    let large = documents.map(|own| own.replacen('{', &padding, 1));
    for document in documents.iter().copied().chain(large.iter().map(String::as_str)).map(fill) {
        let parts = || document.split(['«', '»']);
        let (whole, kept): (String, String) = (parts().collect(), parts().step_by(2).collect());
        let run = run_on(&["--keep", "valid"], &whole);
        assert!(run.stdout() == kept, "{:.200}\n{}", document, run.stderr);
    }
    let rejects = run_on(&["--keep", "invalid"], fill(r#"{"v": 2, "all": ["<P>", "<C>"]}"#));
    assert_eq!(rejects.stdout(), fill(r#"{"v": 2, "all": ["<C>"]}"#));
}

#[test]
fn a_shard_that_keeps_nothing_is_left_out() {
    let scratch = Scratch::new();
    scratch.file("set/a/0.csv", fill("puzzle\n<C>\n")).file("set/b.csv", fill("puzzle\n<P>\n"));
    scratch
        .run(&["set", "--keep", "valid", "-o", "out/"])
        .says("0.csv: warning: it keeps no record");
    assert!(!scratch.path("out/a").exists());
    scratch.run(&["--json", "out"]).has([1, 0, 0, 0]);

    scratch.file("set/README.md", "---\nconfigs:\n- data_files:\n  - path: a/*\n---\n");
    scratch.run(&["set", "--keep", "valid", "-o", "again/"]).refuses("no record in a/*");
}

#[test]
fn what_spark_leaves_unfinished_is_no_data() {
    let scratch = Scratch::new();
    let rows = fill("puzzle\n<P>\n");
    scratch.file("set/a.csv", &rows).file("set/_temporary/0/a.csv", &rows).file("set/_SUCCESS", "");
    assert_eq!(scratch.run(&["set", "--keep", "valid"]).stdout(), rows);
    scratch.run(&["set", "--keep", "valid", "-o", "out/"]).says("is not in the copy");
    assert!(scratch.path("out/_SUCCESS").exists() && !scratch.path("out/_temporary").exists());
}
