//! `--keep` and `-o`.

use crate::containers::gzip;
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
fn other_inputs_point_to_each() {
    for input in [
        fill(r#"["<P>", "<C>"]"#).into_bytes(),
        fill("<a b='<P>'/>").into_bytes(),
        std::fs::read(fixture("int8.npy")).unwrap(),
    ] {
        assert_eq!(run_on(&["--keep", "valid"], input).refuses("--each").stdout(), "");
    }
}

#[test]
fn several_files_share_one_header() {
    let scratch = Scratch::new();
    scratch
        .file("a", fill("puzzle\n<P>"))
        .file("b", fill("puzzle\n<P>\n<S>\n"))
        .file("c", fill("board\n<P>\n"));
    assert_eq!(
        scratch.run(&["--keep", "valid", "a", "b"]).stdout(),
        fill("puzzle\n<P>\n<P>\n<S>\n")
    );
    assert_eq!(
        scratch.run(&["--keep", "valid", "--duplicates", "a", "b"]).stdout(),
        fill("puzzle\n<P>\n<S>\n")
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
    for (name, first_byte) in [("out.gz", 0x1F), ("out.zst", 0x28)] {
        scratch.run(&["--keep", "invalid", "-o", name, "in"]);
        scratch.run(&["--json", name]).has([0, 1, 0, 0]);
        assert_eq!(std::fs::read(scratch.path(name)).unwrap()[0], first_byte);
    }
}
