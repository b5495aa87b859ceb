//! Compression, archives, directories and UTF-16.

use std::io::{Cursor, Write};

use crate::support::*;

pub fn gzip(data: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(data.as_ref()).unwrap();
    encoder.finish().unwrap()
}

pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, data) in members {
        let stored = zip::write::SimpleFileOptions::default()
            .compression_method(zip::CompressionMethod::Stored);
        writer.start_file(*name, stored).unwrap();
        writer.write_all(data).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn compressed_with_several_members() {
    let (good, bad) = (fill("<P>\n"), fill("<C>\n"));
    let zstd = |text: &str| zstd::encode_all(text.as_bytes(), 0).unwrap();
    for packed in [[gzip(&good), gzip(&bad)].concat(), [zstd(&good), zstd(&bad)].concat()] {
        run_on(&["--json"], &packed).has([1, 1, 0, 0]);
        run_on(&["--json"], &packed[..packed.len() - 3]).refuses("cut off or corrupt");
    }
    run_on(&["--json"], gzip(std::fs::read(fixture("fortran.npy")).unwrap())).has([2, 1, 0, 0]);
}

#[test]
fn zeros_may_end_gzip_but_nothing_may_follow_them() {
    let stream = gzip(fill("<P>\n<C>\n"));
    for zeros in [1, 7, 512, 100_000] {
        let padded = [&stream[..], &stream, &vec![0; zeros]].concat();
        run_on(&["--json"], &padded).has([2, 2, 0, 0]);
        run_on(&[], [padded, stream.clone()].concat()).refuses("more after the zeros");
    }
    run_on(&[], [stream, fill("<C>\n").into_bytes()].concat()).refuses("cut off or corrupt");
}

/// `CLASH` and a line end, as libbz2 compresses them.
const CLASH_IN_BZIP2: &[u8] = b"\
    \x42\x5A\x68\x39\x31\x41\x59\x26\x53\x59\x0A\xEC\x53\x59\x00\x00\x29\xD8\x00\x40\x10\x00\
    \x01\x3F\xE0\x20\x00\x50\x81\xA0\x68\x09\x53\xF5\x08\x8D\x3F\x54\xA3\x51\x34\x1D\x91\x85\
    \x5D\xF7\xEB\xE1\xE2\x5E\xE5\xEA\x93\x68\x29\x69\xD7\x1D\xDD\x71\x29\x58\xFB\x95\x8C\xFB\
    \x86\x7E\x2E\xE4\x8A\x70\xA1\x20\x15\xD8\xA6\xB2";

#[test]
fn bzip2_is_read_to_its_last_stream() {
    let joined = CLASH_IN_BZIP2.repeat(3);
    run_on(&["--json"], &joined).has([0, 3, 0, 0]);
    run_on(&[], &joined[..joined.len() - 3]).refuses("the bzip2 data is cut off or corrupt");
}

#[test]
fn a_text_that_starts_as_bzip2_does_stays_text() {
    check("BZh9,puzzle\n1,<P>\n").has([1, 0, 0, 0]);
}

#[test]
fn the_copy_of_a_directory_has_bzip2_where_that_had() {
    let scratch = Scratch::new();
    scratch.file("d/a.txt.bz2", CLASH_IN_BZIP2).run(&["d", "--keep", "invalid", "-o", "out/"]);
    assert_eq!(std::fs::read(scratch.path("out/a.txt.bz2")).unwrap(), CLASH_IN_BZIP2);
}

#[test]
fn zip_members_are_named() {
    let archive = zip(&[
        ("README", b"Some puzzles."),
        ("a/b.txt", CLASH.as_bytes()),
        ("c.gz", &gzip(PUZZLE)),
    ]);
    run_on(&["--json"], &archive)
        .has([1, 1, 0, 0])
        .says(r#""file":"in/a/b.txt""#)
        .says("in/README: passed over");
    run_on(&[], &archive[..archive.len() - 30]).refuses("cut off or corrupt");
    run_on(&[], zip(&[("README", b"Nothing.")])).refuses("no 9x9 board");
    run_on(&[], zip(&[("[Content_Types].xml", PUZZLE.as_bytes())])).refuses("Office");

    let mut flipped = zip(&[("a", PUZZLE.as_bytes())]);
    let cell = flipped.windows(5).position(|window| window == b"53..7").unwrap();
    flipped[cell] = b'.';
    run_on(&[], flipped).refuses("in/a: the zip data is cut off or corrupt");
}

#[test]
fn nesting_and_windows_are_limited() {
    let nested = |depth| (0..depth).fold(PUZZLE.as_bytes().to_vec(), |data, _| gzip(data));
    run_on(&["--json"], nested(4)).has([1, 0, 0, 0]);
    run_on(&[], nested(5)).refuses("limit of 4");
    let mut wide = zstd::Encoder::new(Vec::new(), 0).unwrap();
    wide.window_log(27).unwrap();
    wide.write_all(PUZZLE.as_bytes()).unwrap();
    run_on(&[], wide.finish().unwrap()).refuses("limit of 32 MiB");
}

#[test]
fn utf16_is_read_and_kept() {
    for (encode, bom) in [
        (u16::to_le_bytes as fn(u16) -> [u8; 2], "\u{FEFF}"),
        (u16::to_be_bytes, "\u{FEFF}"),
        (u16::to_le_bytes, ""),
    ] {
        let utf16 = |text: &str| {
            fill(&format!("{bom}{text}")).encode_utf16().flat_map(encode).collect::<Vec<_>>()
        };
        let text = utf16("grille é\r\n<P>\r\n<C>\r\n");
        run_on(&["--json"], &text).has([1, 1, 0, 0]).says("grille é");
        assert_eq!(run_on(&["--keep", "valid"], &text).bytes, utf16("grille é\r\n<P>\r\n"));
    }
}

#[test]
fn directories_are_walked_in_order() {
    let scratch = Scratch::new();
    scratch
        .file("d/b.txt", CLASH)
        .file("d/a/z.txt", CLASH)
        .file("d/README.md", "Words.")
        .file("d/.git/x", CLASH);
    scratch.file("d/config.json", "{\"a\": 1}").file("d/logo.png", [0; 99]);
    let run = scratch.run(&["--json", "d"]);
    assert_eq!(run.has([0, 2, 0, 0]).says("README.md: passed over").summary()["passed_over"], 4);
    assert!(run.objects()[0]["file"].as_str().unwrap().ends_with("z.txt"));
    scratch
        .file("f/README.md", "Words.")
        .file("f/a.json", "{\"a\": 1}")
        .file("f/b", fill("p,q\n<P>,<C>"));
    scratch.run(&["--json", "--column", "p", "f"]).has([1, 0, 0, 0]);
    scratch.file("e/README.md", "Words.").run(&["e"]).refuses("e: no 9x9 board");
    scratch.file("d/cut.gz", &gzip(PUZZLE)[..30]).run(&["d"]).refuses("cut.gz");
}

#[test]
fn tar_and_xz_as_python_writes_them() {
    let archive = std::fs::read(fixture("set.tar.xz")).unwrap();
    run_on(&["--json"], &archive)
        .has([1, 1, 0, 0])
        .says(r#""file":"in/set/b.txt""#)
        .says("README: passed over");
    run_on(&[], &archive[..archive.len() - 20]).refuses("cut off or corrupt");
}

#[test]
fn a_tar_that_is_cut_between_members_is_not_whole() {
    let archive = std::fs::read(fixture("set.tar")).unwrap();
    run_on(&["--json"], &archive).has([1, 1, 0, 0]);
    run_on(&[], &archive[..4 * 512]).refuses("cut off or corrupt");
}

#[test]
fn a_format_that_is_not_read_names_a_way_in() {
    run_on(&[], b"\x04\x22\x4D\x18....").refuses("lz4 -dc");
    run_on(&[], b"SQLite format 3\0").refuses("sqlite3 -csv");
}

#[test]
fn a_volume_label_and_padding_are_no_damage() {
    for name in ["labelled.tar.gz", "padded.bz2"] {
        Scratch::new().run(&["--json", &fixture(name)]).has([1, 0, 0, 0]);
    }
}
