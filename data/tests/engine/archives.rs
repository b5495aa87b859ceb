//! Archives in old forms, and with bzip2 around or within them.

use std::io::Write;

use bzip2::Compression;
use bzip2::write::BzEncoder;
use sudoku_check_data::{Options, check};

/// One board that passes, and one that fails.
fn boards() -> String {
    format!("{}\n{}\n", ".".repeat(81), "5".repeat(81))
}

fn assert_both_boards_are_read(archive: &[u8]) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, archive).unwrap();
    let summary = check([&file], &Options::default(), |_| {}).unwrap();
    assert_eq!((summary.records, summary.passed, summary.passed_over), (2, 1, 0));
}

#[test]
fn tar_in_bzip2() {
    let mut archive = tar::Builder::new(BzEncoder::new(Vec::new(), Compression::fast()));
    let mut header = tar::Header::new_ustar();
    header.set_size(boards().len() as u64);
    archive.append_data(&mut header, "boards.txt", boards().as_bytes()).unwrap();
    assert_both_boards_are_read(&archive.into_inner().unwrap().finish().unwrap());
}

#[test]
fn tar_in_the_form_of_v7() {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, content) in [("set/", String::new()), ("set/boards.txt", boards())] {
        let mut header = tar::Header::new_old();
        header.set_size(content.len() as u64);
        archive.append_data(&mut header, name, content.as_bytes()).unwrap();
    }
    let archive = archive.into_inner().unwrap();
    assert!(!archive.windows(5).any(|word| word == b"ustar"));
    assert_both_boards_are_read(&archive);
}

#[test]
fn bzip2_in_zip() {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    let file = archive.new_file("boards.txt").compression_method(rawzip::CompressionMethod::BZIP2);
    let (mut entry, config) = file.start().unwrap();
    let mut writer = config.wrap(BzEncoder::new(&mut entry, Compression::fast()));
    writer.write_all(boards().as_bytes()).unwrap();
    let (encoder, sizes) = writer.finish().unwrap();
    encoder.finish().unwrap();
    entry.finish(sizes).unwrap();
    assert_both_boards_are_read(&archive.finish().unwrap());
}
