//! NumPy arrays and Parquet. `fixtures/make.py` writes the files.

use crate::support::*;

fn check_fixture(name: &str, flags: &[&str]) -> Run {
    run_on(&[flags, &["--json"]].concat(), std::fs::read(fixture(name)).unwrap())
}

pub fn npy(descr: &str, shape: &str, data: impl IntoIterator<Item = u8>) -> Vec<u8> {
    let header = format!("{{'shape': {shape}, 'fortran_order': False, 'descr': '{descr}'}}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes()]
        .concat()
        .into_iter()
        .chain(data)
        .collect()
}

pub fn digits(board: &str) -> impl Iterator<Item = u8> {
    board.bytes().map(|cell| cell.saturating_sub(b'0'))
}

#[test]
fn every_type_and_order() {
    for name in
        ["int8", "big_endian_flat", "fortran", "fortran_flat", "half", "strings", "version3"]
    {
        let run = check_fixture(&format!("{name}.npy"), &[]);
        assert_eq!(run.has([2, 1, 0, 0]).says("column 1 (r1c1, r4c1)").objects()[0]["index"], 1);
    }
    run_on(&["--json"], npy("|u1", "(9, 9)", digits(PUZZLE))).has([1, 0, 0, 0]);
    run_on(&["--json"], npy("|u1", "(81,)", digits(CLASH)).repeat(2)).has([0, 2, 0, 0]);
}

#[test]
fn values_never_wrap() {
    for (descr, value, text) in [
        ("<i8", 257i64.to_le_bytes(), "'257'"),
        ("<i8", (-1i64).to_le_bytes(), "'-1'"),
        ("<u8", (1u64 << 32 | 1).to_le_bytes(), "'4294967297'"),
        ("<f8", 2.5f64.to_le_bytes(), "'2.5'"),
        ("<f8", f64::NAN.to_le_bytes(), "'NaN'"),
    ] {
        let array = npy(descr, "(1, 81)", [0; 640].into_iter().chain(value));
        run_on(&["--json"], array).has([0, 0, 1, 0]).says(&format!("r9c9 is {text}"));
    }
}

#[test]
fn tokens() {
    let array = npy("|u1", "(1, 81)", digits(PUZZLE).map(|digit| digit + 1));
    run_on(&["--json"], &array).has([0, 0, 1, 0]).says("--offset 1");
    run_on(&["--json", "--offset", "1"], &array).has([1, 0, 0, 0]);
}

#[test]
fn what_is_refused() {
    check_fixture("pickled.npy", &[]).refuses("pickled");
    run_on(&[], npy("|u1", "(2, 81)", digits(PUZZLE))).refuses("cut off");
    run_on(&[], npy("|u1", "(1, 81)", digits(PUZZLE).chain([1]))).refuses("more after the array");
    run_on(&[], npy("|u1", "(3, 4, 4)", [0; 48])).refuses("4x4");
    run_on(&[], npy("|u1", "(2, 9, 9, 9)", [])).refuses("the shape is (2, 9, 9, 9)");
    run_on(&[], npy("<i8", "(18446744073709551615, 81)", [])).refuses("corrupt");
    run_on(&[], b"\x93NUMPY\x02\x00\xFF\xFF\xFF\x7F").refuses("limit of 64 KiB");
}

#[test]
fn npz_pairs_its_arrays() {
    check_fixture("splits.npz", &[]).has([6, 0, 0, 1]).says("y_train");
    check_fixture("pairs.npz", &[])
        .has([4, 0, 0, 1])
        .says("in/labels.npy")
        .says("rating.npy: passed over");
    check_fixture("pairs.npz", &["--no-pairs"]).has([4, 0, 0, 0]);
    check_fixture("pairs.npz", &["--column", "inputs"]).has([2, 0, 0, 0]);
    check_fixture("unequal.npz", &[]).refuses("2 puzzles, but 1 solutions");
}

#[test]
fn solutions_in_a_second_file() {
    let scratch = Scratch::new();
    scratch.file("inputs.npy", npy("|u1", "(5000, 81)", digits(&PUZZLE.repeat(5000))));
    scratch.file("labels.txt", fill(&("<S>\n".repeat(4999) + "<O>\n"))).file("few.txt", SOLUTION);
    let run = scratch.run(&["--json", "inputs.npy", "--solutions", "labels.txt"]);
    let problem = &run.has([10_000, 0, 0, 1]).objects()[0];
    assert_eq!((&problem["file"], &problem["line"]), (&"labels.txt".into(), &5000.into()));
    scratch
        .run(&["inputs.npy", "--solutions", "few.txt"])
        .refuses("5000 puzzles, but 1 solutions in few.txt");
    scratch.run(&["few.txt", "--solutions", "labels.txt"]).refuses("1 puzzles, but 5000 solutions");
    scratch.run(&["few.txt", "--solutions", "absent"]).refuses("absent");
}

#[cfg(feature = "parquet")]
#[test]
fn parquet_strings_and_lists() {
    check_fixture("columns.parquet", &["--column", "text"])
        .has([2, 1, 1, 0])
        .says(r#""index":2,"field":"text","message":"null"#);
    check_fixture("columns.parquet", &["--column", "flat"]).has([3, 0, 1, 0]);
    check_fixture("columns.parquet", &["--column", "rows"])
        .has([1, 1, 2, 0])
        .says("'257'")
        .says("8 rows");
    check_fixture("columns.parquet", &[]).has([6, 2, 4, 1]);
}

#[cfg(feature = "parquet")]
#[test]
fn damaged_parquet_never_panics() {
    let (whole, scratch) = (std::fs::read(fixture("columns.parquet")).unwrap(), Scratch::new());
    scratch.pipe(&[], &whole[..whole.len() - 9]).refuses("cut off or corrupt");
    for at in (4..whole.len()).step_by(3) {
        let mut damaged = whole.clone();
        damaged[at] ^= 0x55;
        scratch.file(&format!("all/{at}"), damaged);
    }
    assert!(!scratch.run(&["all"]).refuses("corrupt").stderr.contains("panicked"));
}

#[test]
fn a_puzzle_may_be_stacked_on_its_solution() {
    let run = Scratch::new().run(&["--json", &fixture("stacked.npy")]);
    assert_eq!(run.has([4, 0, 0, 1]).summary()["records"], 2);
}

#[test]
fn arrow_files_and_streams_are_read_as_parquet_is() {
    let report = |name| run_on(&["--json"], std::fs::read(fixture(name)).unwrap());
    for name in ["file.arrow", "stream.arrows"] {
        assert_eq!(report(name), report("columns.parquet"));
        let bytes = std::fs::read(fixture(name)).unwrap();
        run_on(&[], &bytes[..bytes.len() - 40]).refuses("cut off or corrupt");
    }
}
