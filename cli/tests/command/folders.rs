//! The rules that a directory and an archive share.

use crate::arrays::{digits, npy};
use crate::containers::zip;
use crate::support::*;

/// Runs on these members as a directory and as a zip archive, which must agree.
#[track_caller]
pub fn check_members(flags: &[&str], members: &[(&str, &[u8])]) -> Run {
    let (folder, archive) = (Scratch::new(), Scratch::new());
    members.iter().for_each(|(name, content)| _ = folder.file(&format!("in/{name}"), content));
    archive.file("in", zip(members));
    let [from_folder, from_archive] =
        [folder, archive].map(|scratch| scratch.run(&[flags, &["--json", "in"]].concat()));
    assert_eq!(
        (from_folder.code, from_folder.stdout()),
        (from_archive.code, from_archive.stdout())
    );
    from_folder
}

pub fn array(boards: &[&str]) -> Vec<u8> {
    npy("|u1", &format!("({}, 81)", boards.len()), digits(&boards.concat()))
}

#[test]
fn arrays_pair_by_the_rest_of_their_names() {
    let (puzzles, right, wrong) =
        (array(&[PUZZLE; 2]), array(&[SOLUTION; 2]), array(&[SOLUTION, OTHER]));
    let members: [(&str, &[u8]); 8] = [
        (".old.npy", &wrong),
        ("README.md", CLASH.as_bytes()),
        ("Xtest.npy", &puzzles),
        ("Ytest.npy", &right),
        ("_metadata", b"PAR1"),
        ("all__inputs.npy", &puzzles),
        ("all__labels.npy", &wrong),
        ("mask.npy", &npy("|u1", "(2, 81)", [1; 162])),
    ];
    let run = check_members(&[], &members);
    let summary = run.has([8, 0, 0, 1]).says("all__labels.npy").says("only 0 and 1").summary();
    assert_eq!((&summary["records"], &summary["passed_over"]), (&4.into(), &4.into()));
    check_members(&["--puzzle", "Xtest", "--answer", "all__labels"], &members).has([4, 0, 0, 1]);
    check_members(&["--column", "Ztest"], &members).refuses("no field 'Ztest'");
    check_members(&[], &[("puzzles.npy", &puzzles), ("solutions.npy", &array(&[SOLUTION]))])
        .refuses("2 puzzles, but 1");
    let pickled = std::fs::read(fixture("pickled.npy")).unwrap();
    let with_seed: [(&str, &[u8]); 2] = [("puzzles.npy", &puzzles), ("seed.npy", &pickled)];
    check_members(&[], &with_seed).refuses("--exclude seed.npy");
    check_members(&["--exclude", "seed.npy"], &with_seed).has([2, 0, 0, 0]);
    check_members(&[], &[("puzzles.npy", &puzzles), ("solutions.npy", &pickled)])
        .refuses("pickled");
}

#[test]
fn a_file_is_a_field_too() {
    let members: [(&str, &[u8]); 2] = [("a.txt", PUZZLE.as_bytes()), ("b.txt", OTHER.as_bytes())];
    check_members(&[], &members).has([2, 0, 0, 0]);
    check_members(&["--puzzle", "a.txt", "--answer", "b.txt"], &members).has([2, 0, 0, 1]);
    check_members(&["--column", "b.txt"], &members).has([1, 0, 0, 0]);
}

#[test]
fn solutions_are_no_duplicates() {
    let (puzzles, solutions) = (array(&[PUZZLE, SOLUTION]), array(&[SOLUTION; 2]));
    let members: [(&str, &[u8]); 2] = [("puzzles.npy", &puzzles), ("solutions.npy", &solutions)];
    check_members(&["--duplicates"], &members).has([4, 0, 0, 0]);
}

#[test]
fn a_member_whose_boards_are_all_lost_is_an_error() {
    check_members(&[], &[("a.csv", PUZZLE.as_bytes()), ("b.csv", b"id,puzzle\n1,\n2,oops\n")])
        .refuses("b.csv");
}

#[test]
fn two_members_of_one_name_are_both_read() {
    let mut archive = zip(&[("1.txt", CLASH.as_bytes()), ("2.txt", PUZZLE.as_bytes())]);
    while let Some(at) = archive.windows(5).position(|name| name == b"2.txt") {
        archive[at] = b'1';
    }
    run_on(&["--json"], archive).has([1, 1, 0, 0]);
}

#[test]
fn a_binary_format_is_never_scanned_as_text() {
    for head in
        [&b"\x04\x22\x4D\x18\x60"[..], b"Obj\x01\x04\x14avro.codec\x00", b"\x82\xA6puzzle\xD9"]
    {
        run_on(&[], [head, fill("\n<P>\n<P>\n").as_bytes()].concat()).refuses("it is ");
    }
}
