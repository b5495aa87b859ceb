//! `--blank`, and the marks that HoDoKu adds.

use crate::support::*;

/// A valid and an invalid board in each layout. With `between`, cells may be longer than a character.
fn layouts(mark: &str, between: &str) -> [String; 4] {
    let both = |write: &dyn Fn(Vec<String>) -> String| {
        [PUZZLE, CLASH].map(|board| write(rows(board, between)).replace('.', mark)).concat()
    };
    [
        both(&|rows| rows.join(between) + "\n"),
        both(&|rows| rows.join("\n") + "\n\n"),
        format!("puzzle;n\n{}", both(&|rows| format!("\"{}\";1\n", rows.join(between)))),
        both(&|rows| match between {
            "" => format!("{{\"p\": \"{}\"}}\n", rows.concat()),
            _ => format!("{{\"p\": [[{}]]}}\n", rows.join("],[")),
        }),
    ]
}

#[test]
fn any_mark_can_be_a_blank() {
    for (mark, between) in [("o", ""), ("#", ""), ("·", ""), ("□", ""), ("-1", ","), ("10", ",")]
    {
        for text in layouts(mark, between) {
            run_on(&["--json", "--blank", mark], &text).has([1, 1, 0, 0]);
            assert_ne!(run_on(&[], &text).code, 0);
        }
    }
}

#[test]
fn one_unknown_mark_suggests_the_flag() {
    for (mark, between) in [("o", ""), ("□", ""), ("-1", ",")] {
        for text in layouts(mark, between) {
            run_on(&[], text).says("--blank");
        }
    }
    assert!(!run_on(&[], fill("<P>\n").replacen('.', "o", 1)).stdout().contains("--blank"));
}

#[test]
fn a_digit_or_a_separator_is_no_blank() {
    run_on(&["--blank", "5"], PUZZLE).refuses("one of the digits");
    run_on(&["--blank", ","], PUZZLE).refuses("divides");
}

#[test]
fn hodoku_marks_placed_digits() {
    let placed = |digit: &str| PUZZLE.replacen('.', &format!("+{digit}"), 1);
    check(&format!("{}\n{}\n<P>\n", placed("4"), placed("5"))).has([2, 1, 0, 0]);
    check(&format!(":0100:4:{}:113:214:\n", placed("5"))).has([0, 1, 0, 0]);
    check(&format!("<P>\n{}\n", placed("."))).has([1, 0, 1, 0]);
}
