//! Lines and CSV.

use serde_json::json;

use crate::support::*;

#[test]
fn the_two_examples() {
    check("<P>").has([1, 0, 0, 0]);
    check("<C>\n").has([0, 1, 0, 0]).says("8 twice in column 1 (r1c1, r4c1)");
}

#[test]
fn any_delimiter_and_line_end() {
    for delimiter in [",", ";", "\t", ":", " ", "   ", "|", ", "] {
        for end in ["\n", "\r\n", "\r"] {
            let text = "\u{FEFF}id,puzzle,solution\n1,<P>,<S>\n\n# note\n2,<C>,<S>"
                .replace(',', delimiter);
            let run = check(&text.replace('\n', end));
            assert_eq!(run.has([3, 1, 0, 1]).objects()[0]["line"], 5);
        }
    }
}

#[test]
fn the_commas_of_a_list_do_not_divide_a_table_that_has_tabs() {
    let list = format!("[[{}]]", rows(CLASH, ",").join("],["));
    let record = format!("{list}\t<S>\n");
    check(&format!("puzzle\tsolution\n{record}{record}")).has([2, 2, 0, 2]);
    check(&record.repeat(2)).has([2, 2, 0, 2]);
}

#[test]
fn records_whose_ids_look_like_comments_fail_when_they_have_no_board() {
    for lost in [8, 100] {
        let records: String = (0..lost).map(|id| format!("#{id},gave up\n")).collect();
        check(&format!("ref,puzzle\n{records}#last,<P>\n")).has([1, 0, lost, 0]);
    }
}

#[test]
fn quoted_fields_hold_delimiters_quotes_and_line_ends() {
    let run = check("note,puzzle\n\"a, \"\"b\"\"\nc\",\"<P>\"\nd,<C>\n");
    assert_eq!(run.has([1, 1, 0, 0]).objects()[0]["line"], 4);
    let grid = rows(PUZZLE, " ").join("\n");
    check(&format!("id,grid,list\n1,\"{grid}\",\"[[{}]]\"\n", rows(SOLUTION, ", ").join("], [")))
        .has([2, 0, 0, 0]);
}

#[test]
fn an_unclosed_quote_swallows_no_record() {
    check("puzzle,note\n<P>,\"oops\n<C>,x\n<P>,\"fine\"\n").has([2, 1, 0, 0]);
}

#[test]
fn another_blank_counts_only_where_the_file_uses_it() {
    for blank in ["x", "X", "?", "_", "*", "-"] {
        check(&format!("{}\n{}\n", PUZZLE.replace('.', blank), CLASH.replace('.', blank)))
            .has([1, 1, 0, 0]);
        check(&format!("<P>\n<P>\n{}\n", PUZZLE.replace('.', blank))).has([2, 0, 1, 0]);
        check(&format!("<S>\n<O>\n{blank}{}\n", &SOLUTION[1..])).has([2, 0, 1, 0]).says("r1c1");
    }
}

#[test]
fn damage_is_never_a_header() {
    for first in [
        &PUZZLE[1..],
        &PUZZLE[..30],
        "53..7",
        "4.3E+78",
        "#N/A",
        "#DIV/0!",
        "NaN",
        "\"\"",
        "530070",
    ] {
        let run = check(&format!("{first}\n<P>\n<P>\n"));
        assert_eq!(run.has([2, 0, 1, 0]).objects()[0]["line"], 1, "{first}");
    }
    check("1,abc\n2,<P>\n").has([1, 0, 1, 0]);
    check("id,puzzle\nfirst,broken\nsecond,<P>\n").has([1, 0, 1, 0]);
    check("<P>\nnot a board\n<P>\n").has([2, 0, 1, 0]);
    check("puzzle\n<P>\nnot a board\n<P>\n").has([2, 0, 1, 0]);
}

#[test]
fn an_id_and_a_short_board_do_not_add_up() {
    for delimiter in [",", ";", " "] {
        check(&format!("1{delimiter}{}\n", &PUZZLE[1..])).has([0, 0, 1, 0]).says("80 cells");
    }
    check(&format!("<P>\n{}\n{}\n<P>\n", &PUZZLE[..40], &PUZZLE[41..])).has([2, 0, 2, 0]);
}

#[test]
fn titles_headers_and_counts_are_no_records() {
    check("Exported puzzles\nsep=,\n\nid,puzzle\n1,<P>\n,\nid,puzzle\n2,<P>\n\u{1A}")
        .has([2, 0, 0, 0]);
    check("```csv\n,0,1\n0,<P>,<S>\n```\n").has([2, 0, 0, 0]);
    check("| id | puzzle |\n|--:|---|\n| 1 | <P> |\n").has([1, 0, 0, 0]);
    check("2\n<P>\n<P>\n").has([2, 0, 0, 0]);
    check(&format!("2000\n{}", "<P>\n".repeat(1999)))
        .refuses("counts 2000 records, but there are 1999");
}

#[test]
fn likely_causes_are_named() {
    let short = format!("7{}", &PUZZLE.replace('.', "0")[5..]);
    check(&format!("{short}\n"))
        .has([0, 0, 1, 0])
        .says("77 cells, expected 81 (were leading zeros lost?)");
    check("a;b\n4,3E+78;8,6E+80\n").has([0, 0, 2, 0]).says("number");
    check("version https://git-lfs.github.com/spec/v1\nsize 3\n").refuses("LFS");
    check("quiz,answer\n1000000240030000,1234341241232341\n").refuses("4x4");
    check("just some words\n").refuses("no 9x9 board");
    check("").refuses("empty");
}

#[test]
fn empty_and_missing_fields() {
    check("puzzle,solution\n<P>,<S>\n<P>,\n<P>\n").has([4, 0, 2, 0]).says("empty").says("missing");
    check("puzzle,solution\n<P>,\n").has([1, 0, 1, 0]);
    let run = check("<P>:1:<S>\n<P>:0\n");
    assert_eq!(run.has([3, 0, 0, 0]).summary()["short_records"], 1);
}

#[test]
fn fields_are_found_and_paired_by_content() {
    let run = check("level,clues,prompt,out\nhard,<P>,Solve <P>,<O>\n");
    assert_eq!(run.has([3, 0, 0, 1]).summary()["fields"], json!(["clues", "prompt", "out"]));
    assert_eq!(run.summary()["pairs"], json!([{"puzzle": "prompt", "solution": "out"}]));
    check("answer,question\n<O>,<P>\n").has([2, 0, 0, 1]);
    check("puzzle,solution\n<P>,<P>\n").has([2, 0, 0, 1]).says("r1c3 is blank");
    check("a,b\n<O>,<P>\n").has([2, 0, 0, 0]);
    check("puzzle,unsolved\n<P>,<P>\n").has([2, 0, 0, 0]);
    run_on(&["--json", "--no-pairs"], fill("<P>,<O>\n")).has([2, 0, 0, 0]);
}

#[test]
fn column_overrides() {
    let text = fill("id,a,b\n1,<P>,<C>\n");
    run_on(&["--json", "--column", "a"], &text).has([1, 0, 0, 0]);
    run_on(&["--json", "--column", "3"], &text).has([0, 1, 0, 0]);
    run_on(&["--json", "--column", "id", "--column", "a"], &text).has([1, 0, 1, 0]);
    run_on(&["--column", "c"], &text).refuses("no field 'c' among id, a, b");
    run_on(&["--column", "4"], &text).refuses("no field '4'");
    run_on(&["--json", "--column", "a"], "id,a\n1,12345\n").has([0, 0, 1, 0]);
}

#[test]
fn a_board_in_a_field_that_the_start_did_not_show_is_checked() {
    check(&format!("{}<P>:1:<O>\n", "<P>:0\n".repeat(9000))).has([9002, 0, 0, 1]);
    check(&format!("{}<P>,<C>\n", "<P>\n".repeat(9000))).has([9001, 1, 0, 0]);
    check(&format!("{}<C>\n", "# a long licence\n".repeat(9000))).has([0, 1, 0, 0]);
}

#[test]
fn one_cell_a_field() {
    let spread = |board: &str| rows(&board.replace('.', "0"), ",").join(",");
    let (puzzle, other) = (spread(PUZZLE), spread(OTHER));
    let numbers = (0..81).map(|cell| cell.to_string()).collect::<Vec<_>>().join(",");
    let names =
        |stem: &str| (0..81).map(|cell| format!("{stem}{cell}")).collect::<Vec<_>>().join(",");
    check(&format!("{puzzle}\n{}\n", spread(CLASH))).has([1, 1, 0, 0]);
    check(&format!(",{numbers}\n0,{puzzle}\n")).has([1, 0, 0, 0]);
    check(&format!("{numbers}\n{puzzle}\n")).has([1, 0, 0, 0]);
    check(&format!("0,{puzzle}\n1,{puzzle}\n")).has([2, 0, 0, 0]);
    check(&format!("{},{},level\n{puzzle},{other},3\n", names("p"), names("s"))).has([2, 0, 0, 1]);
    check(&format!("{puzzle}\n{puzzle}\n{}\n17{}\n", &puzzle[2..], &puzzle[1..])).has([2, 0, 2, 0]);
    check(&format!("{puzzle},3\n")).has([0, 0, 1, 0]).says("82 cells");
    run_on(&["--json", "--column", "1"], format!("{puzzle},3\n")).has([1, 0, 0, 0]);
    check(&puzzle.replace(',', " ")).has([1, 0, 0, 0]);
}

#[test]
fn a_large_file_gives_the_same_on_any_threads_and_back_end() {
    let record = |index: usize| match index % 4999 {
        7 => format!("{index},<C>,<S>,1\n"),
        8 => format!("{index},<P>,<S>,\"two\n<P>,<P>,<P>\"\n"),
        9 => format!("{index},{},<S>,1\n", &PUZZLE[1..]),
        _ => format!("{index},<P>,<S>,{}\n", index % 13),
    };
    let text =
        fill(&format!("id,puzzle,solution,note\n{}", (0..15_000).map(record).collect::<String>()));
    let expected = run_on(&["--json", "--threads", "1"], &text);
    assert_eq!(expected.has([29_994, 3, 3, 3]).objects()[8]["line"], 10_012);
    assert_eq!(run_on(&["--json", "--threads", "5", "--backend", "scalar"], &text), expected);
}

#[test]
fn limits_are_refused_by_name() {
    check(&format!("puzzle,note\n<P>,{}\n", "a".repeat(1 << 20))).has([1, 0, 0, 0]);
    check(&format!("<P>\n<P>\n{}\n", "1".repeat(3 << 20)))
        .refuses("line 3: a record is longer than the limit of 2 MiB");
    let run = check(&format!("puzzle,note,solution\n<P>,\"{}\",<O>\n", "a\n".repeat(1 << 19)));
    run.has([2, 0, 0, 1]);
    check(&"a".repeat(5 << 20)).refuses("limit of 2 MiB");
    check(&format!("puzzle,a\n<P>,a\n<P>{}\n", ",".repeat(20_000)))
        .refuses("line 3: a record has more fields");
}

#[test]
fn one_title_above_one_board_is_no_record() {
    for title in ["Grid 01", "Level 3", "Easy"] {
        check(&format!("{title}\n<P>\n")).has([1, 0, 0, 0]);
    }
    check("error 500\n<P>\n").has([1, 0, 1, 0]);
}

#[test]
fn an_entry_of_a_library_may_stand_among_plain_lines() {
    check("<P>\n:0604:3:<C>:111 140::\n<P>\n").has([2, 1, 0, 0]);
    check(":0604:3:<C>:::\n<P>\n<P>\n").has([2, 1, 0, 0]);
}

#[test]
fn words_among_bare_boards_are_no_repeated_header() {
    check("puzzle\nthe model gave up\n<P>\nthe model gave up\n").has([1, 0, 2, 0]);
    check("timeout\n<P>\n<P>\ntimeout\n<P>\n").has([3, 0, 1, 0]);
    check("puzzle\n<P>\n<P>\npuzzle\n<P>\n").has([3, 0, 0, 0]);
}

#[test]
fn a_row_that_starts_as_a_comment_is_a_record_if_it_has_the_columns() {
    for start in ["#1", "// one", "```text", "//host/path"] {
        check(&format!("note,puzzle\n{start},<C>\n{start}\nplain,<P>\n")).has([1, 1, 0, 0]);
        check(&format!("{start},<C>\nplain,<P>\n")).has([1, 1, 0, 0]);
    }
    check("// two words\n<P> a b\n").has([1, 0, 0, 0]);
    assert_eq!(check("<P>\n```<C>```\n").code, 1);
}
