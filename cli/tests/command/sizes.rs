//! `--size`. The engine's tests run every format over every size.

use serde_json::json;

use crate::support::*;

const FOUR: &str = "3.141.3243..214.";
const FOUR_SOLVED: &str = "3214143243212143";
const SIX_SOLVED: &str = "123456456123231564564231312645645312";

fn sized(size: &str, flags: &[&str], content: &str) -> Run {
    let content =
        fill(content).replace("<4>", FOUR).replace("<4S>", FOUR_SOLVED).replace("<6S>", SIX_SOLVED);
    run_on(&[&["--json", "--size", size], flags].concat(), content)
}

fn sixteen(between: &str) -> String {
    let digit = |cell: usize| ((cell / 16 * 4 + cell / 64 + cell) % 16 + 1).to_string();
    (0..256).map(digit).collect::<Vec<_>>().join(between)
}

#[test]
fn answers_are_paired_and_repeats_are_placed() {
    let run =
        sized("4", &[], "puzzle,solution\n<4>,<4S>\n<4>,1234341221434321\n33..............,<4S>\n");
    run.has([5, 1, 0, 2]).says("3 twice in row 1 (r1c1, r1c2)");
    assert_eq!(run.summary()["sizes"], json!({"4": {"records": 3, "passed": 1}}));
}

#[test]
fn times_and_dates_are_no_small_boards() {
    sized("4", &[], "time,day,puzzle\n1710000000,2024-03-14,<4>\n1712341234,2024-03-12,<4>\n")
        .has([2, 0, 0, 0]);
}

#[test]
fn an_answer_with_a_row_or_more_is_malformed_and_a_shorter_one_is_missing() {
    let rows = [FOUR_SOLVED, "32141432", "3214", "321"]
        .map(|answer| format!("{FOUR},{answer},1234\n"))
        .concat();
    let summary = sized("4", &[], &format!("puzzle,answer,is_answer\n{rows}")).summary();
    assert_eq!(summary["reasons"], json!({"malformed": 2, "missing": 1}));
    assert_eq!(summary["fields"], json!(["puzzle", "answer"]));
}

#[test]
fn each_small_board_in_a_list_on_one_line_is_a_record() {
    let list = [r#""<6S>""#; 8].join(", ");
    let run = sized("6", &[], &format!(r#"{{"puzzle": [{list}]}}"#));
    assert_eq!(run.has([8, 0, 0, 0]).summary()["records"], 8);
}

#[test]
fn two_quoted_grids_that_were_cut_short_are_not_joined() {
    let (top, bottom) = ("3 2 1 4\n1 4 3 2", "4 3 2 1\n2 1 4 3");
    let content = format!("a\n\"{top}\n{bottom}\"\n\"{top}\"\n\"{bottom}\"\n");
    sized("4", &[], &content).has([1, 0, 2, 0]);
}

#[test]
fn the_box_decides_a_six() {
    sized("6", &[], "<6S>\n").has([1, 0, 0, 0]);
    sized("3x2", &[], "<6S>\n").has([0, 1, 0, 0]).says("box");
}

#[test]
fn a_large_board_has_numbers_or_letters() {
    let letter =
        |number: &str| char::from_digit(number.parse().unwrap(), 17).unwrap().to_ascii_uppercase();
    let letters: String = sixteen(" ").split(' ').map(letter).collect();
    sized("16", &[], &format!("{letters}\n{}\n", letters.replace('G', "."))).has([2, 0, 0, 0]);
    let lists = format!("[{}]\n[{}]\n", sixteen(", "), sixteen(", ").replacen("16", "17", 1));
    sized("16", &[], &lists).has([1, 0, 1, 0]).says("r1c16");
}

#[test]
fn in_a_mixed_file_each_answer_has_the_size_of_its_puzzle() {
    let run = sized("4,6,9", &[], "puzzle,solution\n<4>,<4S>\n<P>,<S>\n<6S>,<6S>\n<4>,<S>\n");
    run.has([7, 0, 1, 0]).says("a 9x9 board, but its puzzle is 4x4");
    let counts = |records, passed| json!({"records": records, "passed": passed});
    assert_eq!(
        run.summary()["sizes"],
        json!({"4": counts(2, 1), "6": counts(1, 1), "9": counts(1, 1)})
    );
}

#[test]
fn without_the_flag_it_is_named_and_no_answer_is_scored() {
    let grid = "3 _ 1 4\n1 _ 3 2\n4 3 _ _\n2 1 4 _";
    let prompts =
        json!({"question": format!("Solve this 4x4 Sudoku:\n{grid}"), "response": FOUR_SOLVED});
    for content in [
        format!("{FOUR}\n"),
        format!("puzzle,solution\n{FOUR},{FOUR_SOLVED}\n"),
        format!("{grid}\n"),
        format!("{prompts}\n"),
    ] {
        assert_eq!(run_on(&["--json"], &content).refuses("--size 4").summary()["records"], 0);
        assert_eq!(sized("4", &[], &content).code, 0, "{content}");
    }
}

#[test]
fn a_small_board_among_classic_ones_is_malformed() {
    let run = check(&format!("<P>\n<P>\n{FOUR}\n"));
    assert_eq!(run.has([2, 0, 1, 0]).says("--size 4").summary().get("sizes"), None);
}

#[test]
fn the_other_flags_hold() {
    let text = format!("{FOUR}\n{}\n1...............\n12....3...4.....\n", FOUR.replace('.', "0"));
    let summary = sized("4", &["--duplicates", "--unique", "--stats"], &text).summary();
    assert_eq!(
        summary["reasons"],
        json!({"duplicate": 1, "no_solution": 1, "several_solutions": 1})
    );
    assert_eq!(summary["stats"]["clues"], json!({"1": 1, "4": 1, "11": 2}));

    let scratch = Scratch::new();
    scratch.file("train", FOUR).file("test", format!("{FOUR_SOLVED}\n{FOUR}\n"));
    let kept = scratch.run(&["--size", "4", "test", "--against", "train", "--keep", "valid"]);
    assert_eq!(kept.stdout(), format!("{FOUR_SOLVED}\n"));
}

#[test]
fn what_cannot_be_done_is_refused_by_name() {
    sized("4", &["--duplicates", "--symmetric"], "<4>").refuses("--symmetric");
    sized("9,16", &["--unique"], "<P>").refuses("--unique");
    sized("4x4", &[], "<4>").refuses("--size 4");
    sized("6,3x2", &[], "<6S>").refuses("one shape");
    sized("7", &[], "<4>").refuses("no size");
}

#[test]
fn a_zero_that_may_be_a_digit_is_no_blank() {
    let digit = |at: u32| (at % 16 + at / 16 * 4 + at / 64) % 16;
    let grid = |first: u32| -> String {
        (0..256).map(|at| char::from_digit(digit(at) + first, 17).unwrap()).collect()
    };
    let run = |board: String| run_on(&["--json", "--size", "16"], board.to_uppercase());
    run(grid(0)).refuses("count from 0");
    run(grid(0).replace(['3', '4'], ".")).refuses("count from 0");
    run(grid(1).replace(['3', '4'], "0")).has([1, 0, 0, 0]);
    run(format!("{:0<256}", "12")).has([1, 0, 0, 0]);
}

#[test]
fn numbered_columns_are_no_cells_of_a_board_that_is_too_small_for_them() {
    let table = |scores: &str| {
        format!("puzzle,s1,s2,s3,s4,s5,s6\n{}", format!("1..4.41.2..3.32.,{scores}\n").repeat(3))
    };
    run_on(&["--json", "--size", "4"], table("7,9,2,8,1,3")).has([3, 0, 0, 0]);
    run_on(&["--json", "--size", "4"], table("1,4,2,3,1,3")).refuses("looks like boards");
}
