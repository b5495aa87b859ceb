//! The rules that choose the board of a prompt or a reply.

use super::find_board;
use serde_json::json;
use sudoku_check_data::unstable::{
    Blank, Notation, SampledValue, Seek, Speaker, choose_turns, looks_like_a_board, read_row,
};
use sudoku_check_data::{ErrorKind, Format, Options, Reason, Sizes, check, grade};

use super::printed::{PUZZLE, SOLUTION};
use super::size::{Size, digits};

/// A full grid that does not solve `PUZZLE`.
const OTHER: &str =
    "123456789456789123789123456234567891567891234891234567345678912678912345912345678";
/// A puzzle that `OTHER` solves.
const EXAMPLE: &str =
    "1.3.5.7.94.6.8.1.37.9.2.4.62.4.6.8.15.7.9.2.48.1.3.5.73.5.7.9.26.8.1.3.59.2.4.6.8";

fn grid(board: &str) -> String {
    let cells: Vec<String> = board.chars().map(String::from).collect();
    cells.chunks(9).map(|row| row.join(" ")).collect::<Vec<_>>().join("\n")
}

/// Puts grids in place of `{P}`, `{S}`, `{O}`, `{E}` and, for an empty one, `{0}`.
fn fill(template: &str) -> String {
    let empty = "0".repeat(81);
    let boards =
        [("{P}", PUZZLE), ("{S}", SOLUTION), ("{O}", OTHER), ("{E}", EXAMPLE), ("{0}", &empty)];
    boards.iter().fold(template.into(), |text, (name, board)| {
        text.replace(name, &format!("\n{}\n", grid(board)))
    })
}

/// The board with its digits moved to the script whose zero this is.
fn in_script(board: &str, zero: char) -> String {
    board.chars().filter_map(|digit| char::from_u32(zero as u32 + digit.to_digit(10)?)).collect()
}

/// Checks the reason for each reply to `PUZZLE`, from a file and from `grade` alike.
#[track_caller]
fn assert_replies(expected: Option<Reason>, replies: &[&str]) {
    let replies: Vec<String> = replies.iter().map(|reply| fill(reply)).collect();
    let record = |reply: &str| format!("{}\n", json!({"prompt": PUZZLE, "response": reply}));
    let file = tempfile::NamedTempFile::new().unwrap();
    let records: String = replies.iter().map(|reply| record(reply)).collect();
    std::fs::write(&file, records + &record(SOLUTION)).unwrap();
    let (options, mut reasons) = (Options::default(), Vec::new());
    check([file.path()], &options, |record| reasons.push(record.reason)).unwrap();
    assert_eq!(reasons.len(), replies.len() + 1);
    for (reply, reason) in replies.iter().zip(reasons) {
        assert_eq!([reason, grade(PUZZLE, reply, &options).reason], [expected; 2], "{reply}");
    }
}

#[test]
fn thinking_is_never_the_answer() {
    assert_replies(
        None,
        &[
            "<think>{O}</think>{S}",
            "{O}</THINK>So:{S}",
            "{S}<think>Or is it {O}",
            "<answer>{S}</answer><think><answer>{O}</answer></think>",
        ],
    );
    assert_replies(
        Some(Reason::Missing),
        &[
            "<think>{S}",
            "<think>{S}</think>",
            "{S}</think>I give up.",
            "<think>a</think>{S}</think>",
            "<think><answer>{S}</answer> Let me check",
            "<think><think></think>{S}",
            "<thinking>{S}",
        ],
    );
}

#[test]
fn the_last_tags_hold_the_answer() {
    assert_replies(
        None,
        &[
            "<answer>{O}</answer> No: <solution>{S}</solution> and not {O}",
            "{O}<final_answer>{S}",
            "<answer>{S}</answer> I used the <answer> tags, for this 9x9 grid.",
            "<answer>{S}</answer><answer> </answer>",
            "It goes in <answer></answer>:{S}",
            "<answer><solution>{S}</solution></answer>",
        ],
    );
    assert_replies(Some(Reason::ClueChanged), &["<solution>{S}</solution><answer>{O}</answer>{S}"]);
    assert_replies(Some(Reason::Missing), &["{S}<answer>unsure</answer>", "{S}<answer>5 3 4"]);
}

#[test]
fn no_draft_stands_in_for_digits_that_cannot_be_read() {
    let each = |frame: &str| {
        OTHER.chars().map(|digit| frame.replace('@', &digit.to_string())).collect::<String>()
    };
    let wide = in_script(OTHER, '０');
    let labelled = (1..)
        .zip(grid(&wide).lines())
        .map(|(row, cells)| format!("Row {row}: {cells}\n"))
        .collect();
    let han = OTHER
        .bytes()
        .filter_map(|digit| "〇一二三四五六七八九".chars().nth((digit - b'0').into()))
        .collect();
    let unread = [
        in_script(OTHER, '٠'),
        han,
        labelled,
        each("<td class=\"cell\">@</td>"),
        each("@\n"),
        each("`@` "),
        each("@:"),
        OTHER[..27].into(),
        wide,
    ];
    for answer in unread {
        assert_replies(
            Some(Reason::Malformed),
            &[
                &format!("Draft:{{S}}No, it is:\n{answer}"),
                &format!("<answer>{{S}}No, it is:\n{answer}</answer>"),
                &format!("Draft:{{S}}No, it is:\n{answer}\nfor the puzzle {{P}}"),
            ],
        );
    }
    assert_replies(None, &[&format!("So:{{S}}Took {} steps", &OTHER[..26])]);
}

#[test]
fn columns_and_boxes_do_not_count() {
    for unit in ["Column #:", "Col #:", "**Box #**:", "C#", "- The next box:"] {
        let line = |(number, cells): (u8, &str)| {
            format!("{} {cells}\n", unit.replace('#', &number.to_string()))
        };
        let lines: String = (1..).zip(grid(OTHER).lines()).map(line).collect();
        assert_replies(None, &[&format!("So:{{S}}{lines}")]);
    }
    let lists: Vec<Vec<u8>> = digits(SOLUTION).chunks(9).map(<[u8]>::to_vec).collect();
    assert_replies(
        None,
        &[
            &format!("Every column and box is right in {lists:?}"),
            &format!("Every column and box is right in {SOLUTION}."),
        ],
    );
}

#[test]
fn an_echo_of_the_puzzle_is_left_out() {
    assert_replies(
        None,
        &["It is {S} which solves {P}", "Given {P} it is {S} for {P} that is {P}"],
    );
    assert_replies(Some(Reason::ClueChanged), &["First {S} then {O} which solves {P}"]);
    assert_replies(
        Some(Reason::Incomplete),
        &["It is {P}", "It is {S} or {E}", "<answer>{S} for {P}</answer>"],
    );
    assert_replies(
        Some(Reason::Malformed),
        &[&format!("First {{S}} then {} for {{P}}", &OTHER[..60])],
    );
}

/// The puzzle of a prompt, or the words for what is wrong with it.
fn puzzle_in(prompt: &str) -> Result<Vec<u8>, String> {
    let reading = find_board(fill(prompt).as_bytes(), Notation::default(), Seek::Prompt);
    reading
        .resolve(Blank::default())
        .map(|digits| digits.to_vec())
        .map_err(|damage| damage.to_string())
}

#[test]
fn the_puzzle_is_the_last_board_that_is_no_example() {
    for prompt in [
        "Not {E} but {P}",
        "Solve {P} and write it like {O}",
        "Solve {P} and fill in {0}",
        "Solve {P} as {E} gives <answer>{O}</answer>",
        "As {E} gives {O} what does {P} give?",
    ] {
        assert_eq!(puzzle_in(prompt), Ok(digits(PUZZLE)), "{prompt}");
    }
}

#[test]
fn an_example_is_the_puzzle_only_if_it_is_alone() {
    assert_eq!(puzzle_in("Is this valid? {S}"), Ok(digits(SOLUTION)));
    assert_eq!(puzzle_in("Use 1 2 3 4 5 6 7 8 9 to fill {0}"), Ok(vec![0; 81]));
    let letters = grid(&in_script(PUZZLE.replace('.', "0").as_str(), 'j'));
    let clues: String = (0..81)
        .zip(digits(PUZZLE))
        .filter(|(_, digit)| *digit > 0)
        .map(|(cell, digit)| format!("r{}c{}={digit} ", cell / 9 + 1, cell % 9 + 1))
        .collect();
    for prompt in [
        "As {E} gives {O} solve the one in the picture".to_owned(),
        format!("Solve\n{letters}\nand write it like {{O}}"),
        format!("Fill in {{0}} with {clues}"),
    ] {
        assert!(puzzle_in(&prompt).is_err(), "{prompt}");
    }
}

#[test]
fn an_unknown_blank_is_malformed_and_the_flag_is_suggested() {
    let hollow = format!(".........{}", &PUZZLE[9..]);
    for blank in ["□", "o", "#", "-1", "–"] {
        for board in [grid(PUZZLE), grid(&hollow)] {
            let prompt = format!("Not {{E}} but\n{}\nGo.", board.replace('.', blank));
            let fault = puzzle_in(&prompt).unwrap_err();
            assert!(fault.contains("--blank"), "{fault}: {prompt}");
        }
    }
}

#[test]
fn the_system_starts_the_prompt_and_the_last_turn_answers() {
    let chosen = |turns: &[(&str, &str)]| {
        let speaker = |turn: usize| Speaker::of(turns[turn].0.as_bytes());
        choose_turns(turns.len(), speaker, |turn| fill(turns[turn].1), Notation::default())
    };
    assert_eq!(
        chosen(&[("system", "Solve {P}"), ("user", "Go."), ("assistant", "{S}")]),
        [Some(0), Some(2)]
    );
    assert_eq!(
        chosen(&[("system", "Solve {P}"), ("user", "Like {O}"), ("solver", "{S}")]),
        [Some(0), Some(2)]
    );
    assert_eq!(
        chosen(&[
            ("system", "Like {E}"),
            ("human", "{P}"),
            ("gpt", "{O}"),
            ("human", "No."),
            ("gpt", "{S}")
        ]),
        [Some(1), Some(4)]
    );
    assert_eq!(chosen(&[("user", "{E}"), ("assistant", "{O}"), ("user", "{P}")]), [Some(2), None]);
    let letters = grid(&in_script(SOLUTION, 'j'));
    assert_eq!(
        chosen(&[("user", "{E}"), ("assistant", "{O}"), ("user", &letters), ("assistant", "{O}")]),
        [Some(2), Some(3)]
    );
}

#[test]
fn one_text_may_hold_both_halves() {
    let turn = |role, text| json!({"content": fill(text), "role": role});
    for text in [
        fill("### Puzzle:{P}### Solution:{S}"),
        fill("## Puzzle{P}## Solution{S}"),
        fill("**Puzzle**:{E}**Answer**:{O}**Puzzle**:{P}**Answer**:{S}"),
        fill("Puzzle:{P}<think>Puzzle:{E}Answer:{O}</think>{S}"),
        fill("User:{P}Assistant: Puzzle:{E}Solution:{S}"),
        fill("<|im_start|>user{P}<|im_end|>\n<|im_start|>assistant{S}<|im_end|>"),
        fill("<s>[INST]{P}[/INST]{S}</s>"),
        json!([turn("user", "{P}"), turn("assistant", "{S}")]).to_string(),
        json!({"messages": [turn("system", "{P}"), turn("assistant", "{S}")]}).to_string(),
        json!([turn("user", "{P}"), turn("assistant", "{S}")]).to_string().replace('"', "\"\""),
        json!({"puzzle": PUZZLE, "solution": SOLUTION}).to_string(),
    ] {
        let (bytes, notation) = (text.as_bytes(), Notation::default());
        let halves =
            SampledValue::of_text(bytes, notation).halves.unwrap_or_else(|| panic!("{text}"));
        let [puzzle, answer] =
            [Seek::PuzzleHalf, Seek::AnswerHalf].map(|seek| find_board(bytes, notation, seek));
        let found = [halves.puzzle, halves.answer, puzzle, answer]
            .map(|half| half.resolve(Blank::default()).ok().map(|digits| digits.to_vec()));
        assert_eq!(
            found,
            [PUZZLE, SOLUTION, PUZZLE, SOLUTION].map(|board| Some(digits(board))),
            "{text}"
        );
    }
    let unlabelled = |text: &str| SampledValue::of_text(fill(text).as_bytes(), Notation::default());
    assert!(unlabelled("From {P} I get {S}").halves.is_some());
    let unrelated = unlabelled("From {S} I get {P}");
    assert!(unrelated.halves.is_none() && unrelated.boards.len() == 2);
}

#[test]
fn unknown_notations_look_like_boards() {
    let cells =
        || (0..81).zip(digits(PUZZLE)).map(|(cell, digit)| (cell / 9 + 1, cell % 9 + 1, digit));
    let all = |write: fn(u8, u8, u8) -> String| {
        cells().map(|(row, column, digit)| write(row, column, digit)).collect()
    };
    let clues = |write: fn(u8, u8, u8) -> String| {
        cells()
            .filter(|(.., digit)| *digit > 0)
            .map(|(row, column, digit)| write(row, column, digit))
            .collect()
    };
    let letters = in_script(&PUZZLE.replace('.', "0"), 'j');
    let objects = |print: fn(&[u8]) -> String| {
        let object = |(row, cells)| format!("{{\"row\": {row}, \"cells\": {}}}", print(cells));
        digits(PUZZLE).chunks(9).enumerate().map(object).collect()
    };
    let texts: [String; 17] = [
        all(|_, _, digit| if digit == 0 { "[1, 2, 4], ".into() } else { format!("[{digit}], ") }),
        objects(|cells| format!("{cells:?}")),
        objects(|cells| cells.iter().map(u8::to_string).collect()),
        format!(
            "rows: {} columns: {} digits: {}",
            clues(|row, _, _| format!("{row}, ")),
            clues(|_, column, _| format!("{column}, ")),
            clues(|_, _, digit| format!("{digit}, "))
        ),
        format!("Solve this:\n{}\nThanks", grid(&letters)),
        format!("Solve {}", grid(PUZZLE).replace('.', "口")),
        grid(&letters).replace(' ', ""),
        letters,
        all(|_, _, digit| format!("<cell>{digit}</cell>")),
        all(|_, _, digit| format!("{{\"type\": \"given\", \"entry\": {digit}}}, ")),
        all(|row, column, _| format!("0.{row}{column}, ")),
        all(|_, _, digit| {
            format!("{} ", ["none", "one", "two", "three", "many"][usize::from(digit.min(4))])
        }),
        clues(|row, column, digit| format!("{}{column}={digit} ", char::from(b'@' + row))),
        clues(|row, column, digit| format!("r{row}c{column}: {digit}\n")),
        clues(|row, column, digit| format!("({row}, {column}, {digit}), ")),
        clues(|row, column, digit| {
            format!("{{\"row\": {row}, \"col\": {column}, \"value\": {digit}}}, ")
        }),
        clues(|row, column, digit| format!("\"{}\": {digit}, ", row * 9 + column - 10)),
    ];
    for text in texts {
        assert!(looks_like_a_board(text.as_bytes(), Sizes::CLASSIC), "{text}");
    }
}

#[test]
fn numbers_words_masks_and_hashes_do_not() {
    let mask: String = PUZZLE.chars().map(|cell| if cell == '.' { '0' } else { '1' }).collect();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut blob = |symbols: &[u8], length| {
        (0..length).map(|_| char::from(symbols[rng.usize(..symbols.len())])).collect::<String>()
    };
    let hex = b"0123456789abcdef";
    for text in [
        "3.25".into(),
        "true".into(),
        "hard".into(),
        "550e8400-e29b-41d4-a716-446655440000".into(),
        "Each of the 9 rows has the digits 1 to 9, and so has each of the 9 columns. ".repeat(30),
        grid(&mask),
        grid(&mask).replace('0', "false").replace('1', "true"),
        mask,
        blob(hex, 64),
        blob(hex, 81),
        blob(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", 4000),
        format!("{:?}", (0..200).map(|token| token * 37 % 5000).collect::<Vec<_>>()),
    ] {
        assert!(!looks_like_a_board(text.as_bytes(), Sizes::CLASSIC), "{text}");
    }
}

#[test]
fn no_jumble_of_tokens_makes_a_panic() {
    let tokens: Vec<&str> = "5¬0¬.¬_¬-¬**¬x¬10¬5.0¬+5¬534678912¬5 3 4 6 7 8 9 1 2¬1, 2, 3, 4¬ ¬,¬;¬\t¬|¬&¬:¬=¬->¬\n¬\n¬\n\n¬\r¬\\n¬\\\\¬\\¬/¬[¬]¬(¬)¬{¬}¬\"¬`¬<¬>¬#¬so¬a¬Row 1¬R1¬box¬None¬np.int64(¬\\begin{¬\\textbf{¬<think>¬</think>¬<answer>¬</answer>¬Puzzle:¬Answer:¬User:¬AI:¬[INST]¬□¬é¬答¬│¬───"
        .split('¬')
        .chain([PUZZLE, SOLUTION])
        .collect();
    let mut rng = fastrand::Rng::with_seed(1);
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut all = String::new();
    for round in 0..4000 {
        // A few kinds of token at a time meet in every order.
        let few: Vec<&str> =
            (0..rng.usize(2..12)).map(|_| tokens[rng.usize(..tokens.len())]).collect();
        let text: String = (0..rng.usize(..60)).map(|_| few[rng.usize(..few.len())]).collect();
        let blank = [None, None, "o".parse().ok(), "-1".parse().ok()][round % 4];
        let sizes = ["9", "9", "4", "6,16", "4,9,25", "9", "12"][round % 7].parse().unwrap();
        let notation = Notation { offset: (round % 5 == 0).into(), blank, sizes };
        for seek in [Seek::Strictly, Seek::Prompt, Seek::Either, Seek::AnswerHalf] {
            let reading = find_board(text.as_bytes(), notation, seek);
            assert!(
                reading
                    .resolve(Blank::default())
                    .iter()
                    .all(|board| board.iter().all(|&digit| usize::from(digit) <= board.side())),
                "{text}"
            );
        }
        read_row(&text, notation);
        looks_like_a_board(text.as_bytes(), sizes);
        all += &text;
    }
    for format in [Format::Grid, Format::Embedded] {
        let mut options = Options::default();
        options.format = Some(format);
        for part in all.as_bytes().chunks(50_000) {
            std::fs::write(&file, [format!("{PUZZLE}\n").repeat(20).as_bytes(), part].concat())
                .unwrap();
            let outcome = check([file.path()], &options, drop);
            assert!(
                outcome.is_ok()
                    || outcome.is_err_and(|error| error.kind() == ErrorKind::Unsupported)
            );
        }
    }
}

#[test]
fn the_words_around_a_small_board_are_no_rows() {
    let (puzzle, solution) =
        ("3 _ 1 4\n1 _ 3 2\n4 3 _ _\n2 1 4 _", "3 2 1 4\n1 4 3 2\n4 3 2 1\n2 1 4 3");
    for words in [
        "Solve this 4x4 Sudoku, with 2x2 boxes:",
        "Each row has 1-4.\nEach column has 1-4.\nEach box is 2x2.",
        "- Rows need 1, 2, 3, 4\n- Columns need 1, 2, 3, 4\n- Boxes need 1, 2, 3, 4.",
        "Row 1 needs 1 2 3 4.",
    ] {
        for frame in
            [format!("{words}\n@"), format!("@\n{words}"), format!("{words}\n\n@\n\n{words}")]
        {
            let grade = grade(
                &frame.replace('@', puzzle),
                &frame.replace('@', solution),
                &Size(2, 2).options(),
            );
            assert_eq!(grade.reason, None, "{frame}");
        }
    }
}
