//! One table of prompts and replies gives the same by every way in. Python's tests read it too.

use serde_json::{Value, json};
use sudoku_check_data::{Options, grade};

use crate::support::*;

/// Fills in boards, and grids for `<PG>`, `<SG>` and `<OG>`, within a text of JSON.
fn with_boards(json: &str) -> String {
    let grids = [("<PG>", PUZZLE), ("<SG>", SOLUTION), ("<OG>", OTHER)];
    grids
        .iter()
        .fold(fill(json), |json, (mark, board)| json.replace(mark, &rows(board, "").join(" / ")))
}

fn as_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

const RIGHT: &str = r#"{"prompt": "Solve <P>", "response": "It is <S>"}"#;

fn made_right(reply: &Value) -> Value {
    match reply {
        Value::String(text) if text.len() > 16 && !text.starts_with('{') => {
            format!("It is {SOLUTION}").into()
        }
        Value::Array(items) => items.iter().map(made_right).collect(),
        Value::Object(members) => members.iter().map(|(key, own)| (key, made_right(own))).collect(),
        _ => reply.clone(),
    }
}

#[track_caller]
fn first_reason(file: String) -> Value {
    let run = run_on(&["--records", "--quiet"], file);
    let reasons: Vec<Value> = run.objects().iter().map(|own| own["reason"].clone()).collect();
    match &reasons[..] {
        [first, _] if run.code < 2 => first.clone(),
        _ => format!("{} {}", run.stdout(), run.stderr).into(),
    }
}

#[test]
fn every_door_gives_the_reason_of_the_table() {
    let table = std::fs::read_to_string(fixture("conversations.jsonl")).unwrap();
    let mut faults = Vec::new();
    for line in with_boards(&table).lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let (prompt, reply) = (as_text(&case["prompt"]), as_text(&case["reply"]));
        let record = json!({"prompt": case["prompt"], "response": case["reply"]});
        let in_strings = json!({"prompt": prompt, "response": reply});
        let row =
            [&prompt, &reply].map(|text| format!("\"{}\"", text.replace('"', "\"\""))).join(",");
        // A second record, with a right reply of the same shape, shows what the fields are for.
        let right = json!({"prompt": case["prompt"], "response": made_right(&case["reply"])});
        let right_row = format!("Solve {PUZZLE},It is {SOLUTION}");
        let doors = [
            ("JSON Lines", first_reason(format!("{record}\n{right}\n"))),
            ("strings", first_reason(format!("{in_strings}\n{}\n", with_boards(RIGHT)))),
            ("CSV", first_reason(format!("prompt,response\n{row}\n{right_row}\n"))),
            ("grade", json!(grade(&prompt, &reply, &Options::default()).reason)),
        ];
        let wrong = doors.iter().filter(|(_, reason)| *reason != case["reason"]);
        faults
            .extend(wrong.map(|(door, reason)| format!("{}: {door} gives {reason}", case["why"])));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn lines(records: &[Value]) -> String {
    with_boards(&records.iter().map(|record| format!("{record}\n")).collect::<String>())
}

#[track_caller]
fn passed(run: &Run) -> [u64; 2] {
    assert!(run.code < 2, "{}", run.stderr);
    ["passed", "records"].map(|key| run.summary()[key].as_u64().unwrap())
}

#[test]
fn any_template_is_split_at_its_roles() {
    let templates = [
        ["<|start|>user<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"],
        ["<|start_of_role|>user<|end_of_role|>", "<|start_of_role|>assistant<|end_of_role|>"],
        ["<|START_OF_TURN_TOKEN|><|USER_TOKEN|>", "<|START_OF_TURN_TOKEN|><|CHATBOT_TOKEN|>"],
        ["<seed:bos>user\n", "<seed:eos><seed:bos>assistant\n"],
        ["[|user|]", "\n[|assistant|]"],
    ];
    for [user, assistant] in templates {
        let text = |reply| json!({"text": format!("{user}Solve <P>{assistant}{reply}")});
        let replies = ["It is <S>", "<think>User wants <S></think>No.", "It is <O>"];
        assert_eq!(passed(&run_on(&["--json"], lines(&replies.map(text)))), [1, 3], "{user}");
    }
}

#[test]
fn the_logs_of_harnesses_are_scored_by_their_replies() {
    let replies = ["Hm.</think>It is <S>", "Hm.</think>It is <O>", "Perhaps <S>, but"];
    let prompt = "user\nSolve <PG>\nassistant\n<think>\n";
    let of_lm_eval = |reply: &str| {
        json!({"doc_id": 0, "doc": {"puzzle": "<P>", "solution": "<S>"}, "target": "<S>",
            "arguments": {"gen_args_0": {"arg_0": prompt, "arg_1": {"until": []}}},
            "resps": [[reply]], "filtered_resps": [reply], "exact_match": 0.0})
    };
    let of_verl = |reply: &str| json!({"input": prompt, "output": reply, "gts": "<S>", "score": 0.0, "step": 1});
    for log in [&of_lm_eval as &dyn Fn(&str) -> Value, &of_verl] {
        assert_eq!(passed(&run_on(&["--json"], lines(&replies.map(log)))), [1, 3]);
        assert_eq!(passed(&run_on(&["--json"], lines(&["I give up."; 2].map(log)))), [0, 2]);
    }
    for name in ["inspect.eval", "inspect.json.zst"] {
        let run = Scratch::new().run(&["--json", &fixture(name)]);
        assert_eq!(passed(&run), [2, 4], "{name}");
        assert_eq!(run.summary()["reasons"], json!({"missing": 1, "clue_changed": 1}));
    }
}

fn result(id: &str, said: &str) -> Value {
    let message = json!({"role": "assistant", "content": said});
    json!({"id": "batch_req", "custom_id": id, "response": {"body": {"choices": [{"message": message}]}}})
}

#[test]
fn messages_that_cannot_be_scored_are_refused() {
    let echoes = lines(&[result("a", "It is <S>"), result("b", "Here: <P>")]);
    run_on(&[], &echoes).refuses("no prompts");
    assert_eq!(passed(&run_on(&["--json", "--no-pairs"], &echoes)), [2, 2]);

    let call = json!({"type": "tool_use", "name": "submit", "input": {"grid": "<S>"}});
    let game = json!({"prompt": "<P>", "response": {"role": "assistant", "content": [call]}});
    run_on(&[], lines(&[game.clone(), game])).refuses("other turns");
}

#[test]
fn a_path_into_a_message_names_the_message() {
    let parts = json!([{"type": "text", "text": "It is <O>"}]);
    let record = json!({"prompt": "<P>", "reply": {"role": "assistant", "content": parts}});
    let run = run_on(&["--json", "--answer", "reply.content.text"], lines(&[record]));
    assert_eq!(passed(&run), [0, 1]);
}

#[test]
fn answers_are_matched_by_their_ids() {
    let scratch = Scratch::new();
    let swapped = |board: &str| board.replace('1', "x").replace('2', "1").replace('x', "2");
    let puzzles = format!("custom_id,level,puzzle\na,easy,{PUZZLE}\nb,hard,{}\n", swapped(PUZZLE));
    scratch.file("in.csv", &puzzles).file("twice.csv", puzzles.replace("\nb,", "\na,"));
    let run = |file: &str, results: &[Value], flags: &[&str]| {
        scratch.file("out.jsonl", lines(results));
        scratch.run(&[&[file, "--solutions", "out.jsonl"], flags].concat())
    };
    let on = &["--on", "custom_id", "--json"][..];
    let (a, b) = (result("a", "It is <S>"), result("b", &swapped(SOLUTION)));
    let wrong = result("a", "It is <O>");

    let shuffled = [b.clone(), a.clone()];
    run("in.csv", &shuffled, &[]).refuses("say --on custom_id");
    assert_eq!(passed(&run("in.csv", &shuffled, on)), [2, 2]);
    assert_eq!(passed(&run("in.csv", &[a.clone(), b.clone()], &["--json"])), [2, 2]);

    let several = [a.clone(), b.clone(), wrong];
    let by_level = run("in.csv", &several, &[on, &["--by", "level"]].concat());
    assert_eq!(passed(by_level.says(r#""file":"out.jsonl","line":3"#)), [1, 2]);
    let groups = &by_level.summary()["groups"];
    assert_eq!([&groups[0]["passed"], &groups[1]["passed"]], [0, 1]);
    let kept = run("in.csv", &several, &["--on", "custom_id", "--keep", "valid"]);
    assert_eq!(kept.stdout(), puzzles.replace(&format!("a,easy,{PUZZLE}\n"), ""));

    let lacking = run("in.csv", &shuffled[..1], on);
    assert_eq!(
        lacking.says(r#""file":"in.csv","line":2"#).summary()["reasons"],
        json!({"missing": 1})
    );
    run("in.csv", &[a, b, result("c", "<S>")], &on[..2])
        .refuses("no puzzle has the custom_id of out.jsonl:3");
    run("twice.csv", &shuffled[1..], &on[..2]).refuses("twice.csv:3 has the same custom_id");
    run("in.csv", &shuffled, &["--on", "level"]).refuses("has no field 'level'");
}
