//! Which field is compared with which.

use serde_json::{Value, json};

use crate::arrays::npy;
use crate::folders::{array, check_members};
use crate::support::*;

/// `PUZZLE` with its first row filled in.
fn state() -> String {
    [&SOLUTION[..9], &PUZZLE[9..]].concat()
}

fn pairs(run: &Run) -> Vec<String> {
    let name = |field: &Value| field.as_str().unwrap().to_owned();
    let pair = |pair: &Value| name(&pair["puzzle"]) + "/" + &name(&pair["solution"]);
    run.summary()["pairs"].as_array().unwrap().iter().map(pair).collect()
}

#[test]
fn the_last_of_many_models_is_compared_with_the_puzzle() {
    let names: Vec<String> = (0..200).map(|model| format!("m{model}")).collect();
    for first in ["puzzle", "start"] {
        let table = format!("{first},{}\n<P>,{}<O>\n", names.join(","), "<S>,".repeat(199));
        check(&table).has([201, 0, 0, 1]).says("\"m199\"");
    }
}

#[test]
fn an_answer_that_changes_a_clue_still_finds_its_puzzle() {
    let changed = PUZZLE.replacen("53.", "5.2", 1);
    check(&format!("a,b\n<S>,{changed}\n")).has([2, 0, 0, 1]);
}

#[test]
fn a_state_takes_no_solution_from_its_puzzle() {
    for name in ["state", "current_puzzle", "input", "partial_board"] {
        let table = |solution: &str| format!("board,{name},solution\n<P>,{},{solution}\n", state());
        assert_eq!(pairs(check(&table("<S>")).has([3, 0, 0, 0])), ["board/solution"], "{name}");
        check(&table("<O>")).has([3, 0, 0, 1]);
    }
}

#[test]
fn a_board_that_only_lies_nearer_takes_no_solution() {
    let other = [&OTHER[..30], &".".repeat(51)].concat();
    let record = json!({"puzzle": PUZZLE, "search": {"node": other, "solution": SOLUTION}});
    assert_eq!(pairs(check(&record.to_string()).has([3, 0, 0, 0])), ["puzzle/solution"]);
}

#[test]
fn a_worked_example_does_not_divide_a_prompt() {
    let example = format!("Puzzle: {}{}\nSolution: {OTHER}\n", &OTHER[..30], ".".repeat(51));
    let prompt = format!("{example}Now this one: {PUZZLE}");
    for name in ["prompt", "text"] {
        for (reply, wrong) in [(SOLUTION, 0), (OTHER, 1), (&example, 1)] {
            check(&json!({name: prompt, "response": reply}).to_string()).has([2, 0, 0, wrong]);
        }
    }
}

#[test]
fn an_unfinished_answer_is_no_state() {
    for name in ["gpt", "final_state", "partial_answer"] {
        check(&format!("puzzle,{name},solution\n<P>,{},<S>\n", state())).has([3, 0, 0, 1]);
    }
}

#[test]
fn an_answer_that_is_named_alone_finds_its_puzzle() {
    let table = fill("prompt,key,response\n<P>,<C>,<S>\n<P>,<C>,<O>\n");
    let run = run_on(&["--json", "--answer", "response"], &table);
    assert_eq!(pairs(run.has([4, 0, 0, 1])), ["prompt/response"]);
    run_on(&["--json", "--column", "response"], &table).has([2, 0, 0, 0]);

    let (x, y) = (array(&[PUZZLE]), array(&[OTHER]));
    check_members(&["--answer", "y"], &[("x.npy", &x), ("y.npy", &y)]).has([2, 0, 0, 1]);
}

#[test]
fn long_lists_are_paired_by_the_same_rules() {
    let count = 52_000;
    let answers = [vec![SOLUTION; count - 1], vec![OTHER]].concat();
    let scratch = Scratch::new();
    scratch.file("in", json!({"a": vec![PUZZLE; count], "b": answers}).to_string());
    scratch.run(&["--json", "--answer", "b", "in"]).has([2 * count as u64, 0, 0, 1]);
}

#[test]
fn reasoning_is_not_read() {
    let draft = format!("Perhaps {OTHER} will do.");
    let record = json!({"prompt": PUZZLE, "reasoning_content": draft, "response": SOLUTION});
    check(&format!("{record}\n{record}\n")).has([4, 0, 0, 0]);
    check(&format!("prompt,thinking,response\n<P>,{draft},<S>\n<P>,<O>,<S>\n")).has([4, 0, 0, 0]);
    check(&format!("prompt,response_with_reasoning\n<P>,{draft}\n")).refuses("is reasoning");
}

#[test]
fn one_text_may_hold_a_prompt_and_its_reply() {
    let text = |answer: &str| format!("Puzzle: {PUZZLE}\nSolution: {answer}");
    let records =
        format!("{}\n{}\n", json!({"text": text(SOLUTION)}), json!({"text": text(OTHER)}));
    check(&records).has([4, 0, 0, 1]);
    run_on(&["--json", "--puzzle", "text", "--answer", "text"], &records).has([4, 0, 0, 1]);
    check(&format!("id,text\n1,\"{}\"\n2,\"{}\"\n", text(SOLUTION), text(OTHER))).has([4, 0, 0, 1]);

    let unlabelled = json!({"text": format!("From {PUZZLE} we get {OTHER} at last.")});
    check(&unlabelled.to_string()).refuses("text has texts with several");
}

#[test]
fn a_reply_that_restates_the_puzzle_is_compared_with_the_real_one() {
    let reply = format!("Puzzle: {}{}\nSolution: {OTHER}", &OTHER[..30], ".".repeat(51));
    check(&json!({"puzzle": PUZZLE, "gpt": reply}).to_string()).has([2, 0, 0, 1]);
}

#[test]
fn cells_that_were_sorted_by_name_are_put_in_order() {
    let mut cells: Vec<(String, char)> =
        SOLUTION.chars().enumerate().map(|(at, cell)| (format!("c{at}"), cell)).collect();
    cells.sort();
    let (names, values): (Vec<&str>, Vec<String>) =
        cells.iter().map(|(name, cell)| (name.as_str(), cell.to_string())).unzip();
    let row = format!("<P>,{}\n", values.join(","));
    check(&format!("puzzle,{}\n{}", names.join(","), row.repeat(3))).has([6, 0, 0, 0]);

    let members: Vec<String> =
        cells.iter().map(|(name, cell)| format!("\"{name}\":{cell}")).collect();
    check(&format!("{{\"puzzle\":\"<P>\",{}}}\n", members.join(",")).repeat(3)).has([6, 0, 0, 0]);
}

#[test]
fn an_id_for_each_of_81_records_is_no_board() {
    let (ids, puzzles) = (npy("|u1", "(81,)", 0..81), array(&[PUZZLE; 81]));
    check_members(&[], &[("id.npy", &ids), ("x.npy", &puzzles)]).has([81, 0, 0, 0]);
}
