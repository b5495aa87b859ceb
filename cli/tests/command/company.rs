//! A member that is an error alone is an error among others, until `--exclude` leaves it out.

use crate::arrays::npy;
use crate::containers::{gzip, zip};
use crate::laws::hints;
use crate::support::*;

fn beside_a_good_file(name: &str, bytes: impl AsRef<[u8]>) -> Scratch {
    let scratch = Scratch::new();
    scratch
        .file("d/good.csv", fill("puzzle,solution\n<P>,<S>\n"))
        .file(&format!("d/{name}"), bytes);
    scratch
}

#[test]
fn what_cannot_be_read_is_never_passed_over() {
    let binary = |start: &[u8]| [start, &[0; 40]].concat();
    let members: [(&str, Vec<u8>, &str); 17] = [
        ("a.pkl", b"\x80\x04\x95rest".into(), "pickled"),
        ("a.h5", binary(b"\x89HDF"), "HDF5"),
        ("a.parquet", binary(b"PARE"), "encrypted Parquet"),
        ("a.orc", binary(b"ORC"), "ORC"),
        ("a.feather", binary(b"FEA1"), "Feather"),
        ("a.db", binary(b"12345678DUCK"), "DuckDB"),
        ("empty.csv", vec![], "it is empty"),
        ("empty.jsonl.gz", gzip("\n"), "it is empty"),
        ("empty [1].json", b"[]".into(), "it is empty"),
        ("empty.parquet", vec![], "it is empty"),
        ("page.csv", b"<!DOCTYPE html><p>Not found</p>".into(), "no csv file"),
        ("lost.parquet", b"Entry not found".into(), "no parquet file"),
        ("lost.zip", b"Entry not found".into(), "no zip file"),
        ("logits.npy", npy("|u1", "(1, 81, 9)", [0; 729]), "argmax"),
        ("hot.npy", npy("|b1", "(1, 9, 9, 9)", [0; 729]), "argmax"),
        ("three.npy", npy("|u1", "(2, 3, 81)", [0; 486]), "reshape"),
        ("letters.txt", SOLUTION.bytes().map(|cell| cell + 16).collect(), "looks like boards"),
    ];
    for (name, bytes, cause) in members {
        let scratch = beside_a_good_file(name, bytes);
        assert_eq!(scratch.run(&[&format!("d/{name}")]).code, 2, "{name}");
        let run = scratch.run(&["d"]);
        let (_, glob) = run.refuses(cause).stderr.split_once("--exclude ").unwrap();
        let glob = glob.trim_end().trim_end_matches(')').trim_matches('\'');
        scratch.run(&["--json", "d", "--exclude", glob]).has([2, 0, 0, 0]);
        assert_eq!(scratch.run(&["--quiet", "d"]).code, 2, "{name}");
    }
}

#[test]
fn what_is_no_data_is_still_passed_over() {
    let weights =
        zip(&[("m/data.pkl", b"\x80\x02}fc1.weight torch._utils"), ("m/data/0", &[0; 9])]);
    let members: [(&str, &[u8]); 8] = [
        ("__init__.py", b""),
        ("train.py", b"import sys\n"),
        ("cover.png", b"\x89PNG\r\n\x1A\n\0\0\0\r"),
        ("model.pt", &weights),
        ("config.json", b"{}"),
        ("notes.csv", b"PARENT,ORCID\n1,2\n"),
        ("mask.npy", &npy("|b1", "(1, 9, 9)", [1; 81])),
        ("README.txt", b""),
    ];
    for (name, bytes) in members {
        beside_a_good_file(name, bytes).run(&["--json", "d"]).has([2, 0, 0, 0]).says("passed over");
    }
}

#[test]
fn the_size_that_is_suggested_reads_all_the_files() {
    let small = "puzzle,solution\n".to_owned() + &"1.3.3.1.2.4.4.2.,1234341221434321\n".repeat(8);
    let scratch = beside_a_good_file("small.csv", small);
    for (inputs, size) in
        [(&["d/small.csv"][..], "4"), (&["d"], "4,9"), (&["d/good.csv", "d/small.csv"], "4,9")]
    {
        assert_eq!(hints(&scratch.run(inputs).refuses("4x4").stderr)[0], ["--size", size]);
        assert_eq!(scratch.run(&[inputs, &["--size", size]].concat()).code, 0);
    }
}

#[test]
fn a_glob_names_a_file_or_a_folder_at_any_depth() {
    let scratch = beside_a_good_file(
        "old/set.zip",
        zip(&[("v1/bad.txt", CLASH.as_bytes()), ("ok.txt", PUZZLE.as_bytes())]),
    );
    for glob in ["old", "old/", "*.zip", "bad.*", "v1/*.txt", "**/bad.txt", "d/old/set.zip/v1"] {
        assert_eq!(scratch.run(&["d", "--exclude", glob]).code, 0, "{glob}");
    }
    for glob in ["d", "ol", "old/*.txt", "**/d/**"] {
        assert_eq!(scratch.run(&["d", "--exclude", glob]).code, 1, "{glob}");
    }
    scratch.run(&["d", "--exclude", "[a"]).refuses("--exclude [a");
}

#[test]
fn a_copy_leaves_out_what_is_excluded_and_says_so() {
    let scratch = beside_a_good_file("bad.txt", CLASH);
    scratch.file("d/README.md", "Some boards.");
    let run = scratch.run(&[
        "d",
        "--exclude",
        "bad.txt",
        "--exclude",
        "*.md",
        "--keep",
        "valid",
        "-o",
        "out/",
    ]);
    assert_eq!(run.says("not in the copy").code, 0);
    let copied =
        std::fs::read_dir(scratch.path("out")).unwrap().map(|own| own.unwrap().file_name());
    assert_eq!(copied.collect::<Vec<_>>(), ["good.csv"]);
}

#[test]
#[cfg(unix)]
fn a_hard_link_in_a_tar_is_its_file() {
    let scratch = Scratch::new();
    scratch.file("README", CLASH).file("good.txt", PUZZLE);
    std::fs::hard_link(scratch.path("README"), scratch.path("test.txt")).unwrap();
    let mut tar = std::process::Command::new("tar");
    tar.current_dir(scratch.path("")).args(["cf", "set.tar", "README", "good.txt", "test.txt"]);
    assert!(tar.status().unwrap().success());
    scratch.run(&["--json", "set.tar"]).has([1, 1, 0, 0]).says("set.tar/test.txt");
}

#[test]
fn a_list_of_members_that_is_too_long_is_refused() {
    let names: Vec<String> = (0..700).map(|at| format!("{at:030000}")).collect();
    let members: Vec<(&str, &[u8])> = names.iter().map(|name| (&name[..], &b""[..])).collect();
    Scratch::new().pipe(&[], zip(&members)).refuses("over the limit of 40 MiB");
}
