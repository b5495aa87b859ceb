//! Boards that come one after another, and pair by their order.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::arrays::{digits, npy};
use crate::oracle::{Cells, Pair};
use crate::support::*;

fn line(cells: &Cells) -> String {
    cells.iter().map(u8::to_string).collect()
}

/// Boards by a letter each: `P` starts a new pair, `A` is its answer, `u` that with a blank, `O` an
/// unrelated grid, and `?` a damaged board.
fn boards(letters: &str) -> Vec<String> {
    let mut rng = Rng::with_seed(1);
    let mut pair = Pair::random(&mut rng);
    let board = |letter: char| {
        if letter == 'P' {
            pair = Pair::random(&mut rng);
        }
        let mut unfinished = pair.answer;
        unfinished[pair.puzzle.iter().position(|&cell| cell == 0).unwrap()] = 0;
        match letter {
            'P' => line(&pair.puzzle),
            'A' => line(&pair.answer),
            'u' => line(&unfinished),
            'O' => OTHER.into(),
            _ => SOLUTION[..80].into(),
        }
    };
    letters.chars().filter(|&letter| letter != ' ').map(board).collect()
}

fn lines(letters: &str) -> String {
    boards(letters).join("\n") + "\n"
}

/// The first line of each record, and why it fails.
fn records(letters: &str) -> Value {
    let objects = run_on(&["--records"], lines(letters)).objects();
    objects.iter().map(|record| json!([record["line"], record["reason"]])).collect()
}

#[test]
fn a_puzzle_starts_a_record_and_what_follows_answers_it() {
    for (middle, reason) in [
        ("PA", None),
        ("PAA", None),
        ("PuuA", None),
        ("PAO", Some("clue_changed")),
        ("Pu", Some("incomplete")),
        ("PAu", Some("incomplete")),
        ("P", Some("missing")),
        ("P?", Some("malformed")),
        ("?A", Some("malformed")),
    ] {
        let expected =
            json!([[1, null], [3, reason], [3 + middle.len(), null], [5 + middle.len(), null]]);
        assert_eq!(records(&format!("PA {middle} PA PA")), expected, "{middle}");
    }
    assert_eq!(records("O PA PA P"), json!([[1, "missing"], [2, null], [4, null], [6, "missing"]]));
}

#[test]
fn a_step_is_a_board_and_no_answer() {
    let summary = run_on(&["--json", "--by", "file"], lines("PuuA PA")).has([6, 0, 0, 0]).summary();
    for score in [&summary["answers"][0], &summary["groups"][0]["answers"][0]] {
        assert_eq!((&score["right"], &score["of"]), (&json!(2), &json!(2)));
    }
}

#[test]
fn a_problem_has_the_line_of_its_own_board() {
    run_on(&[], lines("PA PO PA")).says("in:4: r1c1 is 1");
    let document = format!("{:#}", json!(boards("PA PO PA")));
    run_on(&[], document).says("in:5: .[3]: r1c1 is 1");
}

#[test]
fn what_may_be_pairs_and_is_none_is_an_error() {
    for (letters, cause) in
        [("PO PO PO", "alternate"), ("O PO PO P", "alternate"), ("Pu Pu Pu", "unfinished")]
    {
        run_on(&[], lines(letters)).refuses(cause).refuses("--no-pairs");
        assert_eq!(run_on(&["--no-pairs"], lines(letters)).code, 0);
    }
    let all = boards(&"PA".repeat(100));
    let (puzzles, answers) = (all.iter().step_by(2), all.iter().skip(1).step_by(2));
    let blocks: String = puzzles.chain(answers).map(|board| format!("{board}\n")).collect();
    run_on(&[], blocks).refuses("do not follow them");
}

#[test]
fn a_file_that_only_starts_as_its_neighbours_do_is_an_error() {
    let scratch = Scratch::new();
    scratch.file("d/a", lines("PA")).file("d/b", &lines("PPO")[82..]);
    assert_eq!(scratch.run(&["d/b"]).code, 0);
    scratch.run(&["d"]).refuses("d/b: its full grids do not fill in");
}

#[test]
fn an_answer_that_has_lost_a_clue_is_still_the_answer() {
    let mut all = boards("PA PA PA");
    let clue = all[2].find(|cell| cell != '0').unwrap();
    all[3].replace_range(clue..=clue, "0");
    let summary = run_on(&["--json"], all.join("\n")).summary();
    assert_eq!((&summary["records"], &summary["reasons"]), (&json!(3), &json!({"incomplete": 1})));
}

#[test]
fn a_dataset_in_one_text_is_no_set_of_examples() {
    let in_one_text = |letters: &str| {
        let pair = |own: &[String]| format!("Puzzle: {}\nSolution: {}\n", own[0], own[1]);
        let text: String = boards(letters).chunks(2).map(pair).collect();
        run_on(&[], json!({"text": text}).to_string())
    };
    assert_eq!(in_one_text("PA PA PA PA").code, 0);
    in_one_text("PA PO PA PA").refuses("several boards");
}

#[test]
fn a_mixed_list_stays_a_list() {
    assert_eq!(
        run_on(&["--json"], lines("P P O P P P O O")).has([8, 0, 0, 0]).summary()["records"],
        8
    );
    let summary = run_on(&["--json", "--no-pairs"], lines("PA PO PA")).has([6, 0, 0, 0]).summary();
    assert_eq!(summary["records"], 6);
}

#[test]
fn a_pair_is_kept_or_dropped_whole() {
    let all = boards("PA PO PA");
    let kept = |keep: &str, input: Vec<u8>| run_on(&["--keep", keep], input).bytes;
    let text = |boards: &[String]| (boards.join("\n") + "\n").into_bytes();
    let good = [&all[..2], &all[4..]].concat();
    assert_eq!(kept("valid", text(&all)), text(&good));
    assert_eq!(kept("invalid", text(&all)), text(&all[2..4]));

    let list = kept("valid", json!(all).to_string().into_bytes());
    assert_eq!(serde_json::from_slice::<Value>(&list).unwrap(), json!(good));
    let array = kept("valid", npy("|u1", "(6, 81)", digits(&all.concat())));
    assert!(array.ends_with(&digits(&good.concat()).collect::<Vec<u8>>()));
    run_on(&["--json"], array).has([4, 0, 0, 0]);
}

#[test]
fn records_are_the_same_wherever_sheets_and_threads_part_them() {
    let mut rng = Rng::with_seed(2);
    let kinds =
        [("PA", true), ("PuA", true), ("PAA", true), ("PO", false), ("Pu", false), ("P", false)];
    let kinds = kinds.map(|(letters, passes)| {
        (
            letters,
            passes,
            (1..=8)
                .map(|at| lines(&("P".repeat(at) + letters))[at * 82..].to_owned())
                .collect::<Vec<_>>(),
        )
    });
    let (mut text, mut good, mut count) = (String::new(), String::new(), 0);
    for at in 0..30_000 {
        // Long stretches with no answer have no sure start of a record in them.
        let kind = match at {
            10_000..19_000 => 5,
            _ if at > 100 && rng.u8(..4) == 0 => rng.usize(..6),
            _ => 0,
        };
        let (_, passes, texts) = &kinds[kind];
        text += &texts[at % 8];
        good += if *passes { &texts[at % 8] } else { "" };
        count += u64::from(*passes);
    }
    for threads in ["1", "3"] {
        let summary = run_on(&["--json", "--threads", threads], &text).summary();
        assert_eq!((&summary["records"], &summary["passed"]), (&json!(30_000), &json!(count)));
        assert!(run_on(&["--keep", "valid", "--threads", threads], &text).stdout() == good);
    }
}

#[test]
fn answers_without_end_are_refused() {
    Scratch::new()
        .pipe(&[], lines("PA PA") + &fill("<S>\n").repeat(40_000))
        .refuses("more than 10000 answers");
}

#[test]
fn words_between_all_pairs_are_other_text() {
    let turn = |role: &str, text: &str| json!({"role": role, "content": text});
    let chat = |pair: &[String]| {
        json!([turn("system", "Be brief."), turn("setter", &pair[0]), turn("solver", &pair[1])])
            .to_string()
            + "\n"
    };
    let run = run_on(&["--json"], boards("PA PO PA").chunks(2).map(chat).collect::<String>());
    assert_eq!(run.has([6, 0, 0, 1]).summary()["records"], 3);
}

#[test]
fn pairs_beside_another_field_must_be_named() {
    let document =
        json!({"all": boards("PA PO PA"), "start": CLASH.replace("83", "..")}).to_string();
    run_on(&[], &document).refuses("--column all");
    run_on(&["--json", "--column", "all"], &document).has([6, 0, 0, 1]);
}
