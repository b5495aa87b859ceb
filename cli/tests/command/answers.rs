//! Boards in prompts and replies.

use serde_json::{Value, json};

use crate::support::*;

/// The reason for each reply to `PUZZLE`, which must be the same in JSON Lines and in CSV.
#[track_caller]
fn reasons(replies: &[String]) -> Vec<Value> {
    let prompt =
        fill(&format!("Like this: <answer><O></answer>\nNow:\n{}", rows(PUZZLE, " ").join("\n")));
    let lines = replies
        .iter()
        .map(|reply| format!("{}\n", json!({"prompt": prompt, "response": fill(reply)})));
    let records = replies
        .iter()
        .map(|reply| format!("\"{prompt}\",\"{}\"\n", fill(reply).replace('"', "\"\"")));
    let [from_lines, from_table] =
        [lines.collect(), "prompt,response\n".to_owned() + &records.collect::<String>()].map(
            |text| {
                run_on(&["--records"], text)
                    .objects()
                    .iter()
                    .map(|record| record["reason"].clone())
                    .collect::<Vec<_>>()
            },
        );
    assert_eq!(from_lines, from_table);
    from_lines
}

fn forms(board: &str) -> Vec<String> {
    let each = |between: &str, write: &dyn Fn(usize, &String) -> String| {
        rows(board, between)
            .iter()
            .enumerate()
            .map(|(index, row)| write(index + 1, row))
            .collect::<String>()
    };
    vec![
        board.into(),
        format!("`{board}`."),
        rows(board, "").join(" "),
        rows(board, "").join("\r\n"),
        rows(board, " ").join("\\n"),
        rows(board, ",").join("\n\n"),
        format!("```text\n{}\n```", rows(board, " ").join("\n")),
        format!("[[{}]]", rows(board, ", ").join("], [")),
        format!("[\n [{}]\n]", rows(board, ",\n  ").join("],\n [")),
        format!("['{}']", rows(board, "").join("', '")),
        each(" ", &|number, row| format!("Row {number}: {row}\n")),
        each(" ", &|number, row| format!("{number}. {row}\n")),
        each("** **", &|_, row| format!("- **{row}**\n")),
        each(" & ", &|_, row| format!("{row} \\\\ \\hline\n")),
        each(" ", &|number, row| {
            format!(
                "{} │ {} │ {}\n{}",
                &row[..5],
                &row[6..11],
                &row[12..],
                if number % 3 == 0 { "------+------\n" } else { "" }
            )
        }),
        "| | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n|-|-|-|-|-|-|-|-|-|-|\n".to_owned()
            + &each(" | ", &|number, row| format!("| {number} | {row} |\n")),
        "|   | C1 | C2 |\n|:-:|:-:|\n".to_owned()
            + &each(" | ", &|number, row| format!("| R{number} | {row} |\n")),
    ]
}

#[test]
fn the_last_board_is_judged_in_every_form() {
    for (draft, last, reason) in [
        (OTHER, SOLUTION, json!(null)),
        (SOLUTION, OTHER, json!("clue_changed")),
        (SOLUTION, &PUZZLE.replacen('.', "4", 1), json!("incomplete")),
    ] {
        let replies = forms(draft).into_iter().zip(forms(last)).flat_map(|(draft, last)| {
            [
                format!(
                    "First:\n{draft}\nNo, rather:\n{last}\nIt has 1, 2, 3, 4, 5, 6, 7, 8, 9 in all."
                ),
                format!("<ANSWER>{last}</ANSWER> and not\n{draft}"),
            ]
        });
        let replies: Vec<String> = replies.collect();
        for (found, reply) in reasons(&replies).into_iter().zip(&replies) {
            assert_eq!(found, reason, "{reply}");
        }
    }
}

#[test]
fn no_draft_stands_in_for_a_board_that_is_cut_short() {
    let mut uneven = rows(SOLUTION, ", ");
    (uneven[0], uneven[1]) = (uneven[0][..22].into(), format!("2, {}", uneven[1]));
    let spoilt = [
        rows(SOLUTION, " ")[..2].join("\n"),
        SOLUTION[..28].into(),
        SOLUTION.replacen('7', "a", 1),
        rows(SOLUTION, " ").join("\n").replacen('7', "17", 1),
        format!("[[{}]]", uneven.join("], [")),
        format!("<answer>[[{}", &rows(SOLUTION, ", ").join("], [")[..70]),
    ];
    assert_eq!(
        reasons(&spoilt.map(|last| format!("Draft <S>, and then\n{last}"))),
        ["malformed"; 6]
    );
    let odd = [
        "<S> <answer>I give up</answer>",
        "Row 1 is 5 3 4 6 7 8 9 1 2, I think.",
        "<S> <S>",
        "Draft <S> then 534678912",
    ];
    assert_eq!(
        reasons(&odd.map(String::from)),
        [json!("missing"), json!("missing"), json!("malformed"), json!(null)]
    );
}

#[test]
fn the_summary_scores_each_field() {
    let text = "puzzle,key,reply\n<P>,<S>,Maybe <O> or <S>\n<P>,<S>,Surely <O>\n123,<S>,So <S>\n";
    let summary = check(text).summary();
    assert_eq!(
        summary["answers"],
        json!([{"field": "key", "right": 2, "of": 3, "reasons": {}}, {"field": "reply", "right": 1, "of": 3, "reasons": {"clue_changed": 1}}])
    );
    assert_eq!(summary["other_boards"], 1);
    run_on(&[], fill(text)).says("1   3     33.3%  1 clue changed, 1 with an unreadable puzzle");
    assert_eq!(
        check("prediction,solution\n<O>,<S>\n").has([2, 0, 0, 0]).summary()["answers"],
        json!([])
    );
}

#[test]
fn the_user_asks_and_the_assistant_answers() {
    let chat = |turns: &[(&str, &str)]| {
        let turns: Vec<Value> =
            turns.iter().map(|(role, content)| json!({"role": role, "content": content})).collect();
        format!("{}\n", json!({"messages": turns}))
    };
    let text = chat(&[
        ("system", "Like <C>"),
        ("user", "Do <O>"),
        ("assistant", "<O>"),
        ("user", "Do <P>"),
        ("assistant", "<S>"),
    ]) + &chat(&[
        ("user", "Do <P>"),
        ("assistant", "<S>"),
        ("user", "Sure?"),
        ("assistant", "No: <O>"),
    ]);
    assert_eq!(check(&text).has([4, 0, 0, 1]).objects()[0]["path"], ".messages[3].content");
    check(&chat(&[("user", "Do <P>"), ("assistant", "I cannot.")])).has([1, 0, 1, 0]);
    check(r#"[{"from": "human", "value": [{"type": "text", "text": "Do <P>"}]}, {"from": "gpt", "value": "<O>"}]"#).has([2, 0, 0, 1]);
}

#[test]
fn a_part_of_reasoning_is_no_reply_in_a_chat_or_in_its_text() {
    let chat = |kind: &str| {
        let parts = [("output_text", "I give up."), (kind, SOLUTION)]
            .map(|(kind, text)| serde_json::json!({"type": kind, "text": text}));
        serde_json::json!([
            {"role": "user", "content": format!("Solve {PUZZLE}")},
            {"role": "assistant", "content": parts},
        ])
    };
    for (kind, counts) in [("output_text", [2, 0, 0, 0]), ("reasoning_text", [1, 0, 1, 0])] {
        check(&serde_json::json!({"messages": chat(kind)}).to_string()).has(counts);
        check(&serde_json::json!({"messages": chat(kind).to_string()}).to_string()).has(counts);
    }
}

#[test]
fn plain_text_has_all_its_boards_checked_and_its_labels_left_out() {
    check("It tried <C> and then <P>, at last\n").has([1, 1, 0, 0]);
    for (header, label) in [("   C1 C2 C3 C4 C5 C6 C7 C8 C9", "R"), ("  1 2 3 4 5 6 7 8 9", "")] {
        let rows: String = rows(CLASH, " ")
            .iter()
            .zip(1..)
            .map(|(row, number)| format!("{label}{number} {row}\n"))
            .collect();
        check(&format!("{header}\n{rows}")).has([0, 1, 0, 0]).says("column 1");
    }
}
