//! What a Rust program gets: all that the command does.

use std::fs;
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::{Path, PathBuf};

use fastrand::Rng;
use sudoku_check_data::{
    Board, ErrorKind, Format, Keep, Options, Reason, RecordView, check, grade, inspect, keep,
};
use tempfile::TempDir;

use super::dataset::{Dataset, Fault};
use super::layouts::LAYOUTS;
use super::size::Size;

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

fn clash() -> String {
    PUZZLE.replacen('5', "3", 1)
}

fn write(folder: &TempDir, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.path().join(name);
    fs::write(&path, content).unwrap();
    path
}

/// What `look` gives for each record.
fn each<T: Send>(path: &Path, options: &Options, look: fn(RecordView<'_>) -> T) -> Vec<T> {
    let mut found = Vec::new();
    let outcome = inspect([path], options, |record| {
        found.push(look(record));
        ControlFlow::<()>::Continue(())
    });
    assert_eq!(outcome.unwrap().continue_value().unwrap().records, found.len() as u64);
    found
}

#[test]
fn a_record_has_its_own_boards_and_problems() {
    let folder = TempDir::new().unwrap();
    let line = |answers: &[&str]| format!("{{\"puzzle\": {PUZZLE:?}, \"answers\": {answers:?}}}\n");
    let lines =
        [line(&[SOLUTION, SOLUTION]), line(&[SOLUTION, PUZZLE, &SOLUTION[1..]]), line(&[SOLUTION])];
    let path = write(&folder, "tries.jsonl", lines.concat());

    let [puzzle, solution] = [PUZZLE, SOLUTION].map(|text| text.parse::<Board>().ok());
    let values = each(&path, &Options::default(), |record| {
        record.values().map(|value| (value.is_answer(), value.board())).collect::<Vec<_>>()
    });
    assert_eq!(values[1], [(false, puzzle), (true, solution), (true, puzzle), (true, None)]);
    assert_eq!((values[0].len(), values[2].len()), (3, 2));

    let problems = each(&path, &Options::default(), |record| record.problems().collect::<Vec<_>>());
    let ([], [blank, short], []) = (&problems[0][..], &problems[1][..], &problems[2][..]) else {
        panic!("{problems:?}")
    };
    assert_eq!(blank.message(), "does not solve its puzzle: r1c3 is blank");
    assert_eq!((short.place().line, short.field()), (Some(2), "answers".into()));
    assert!(short.to_string().ends_with("tries.jsonl:2: .answers[2]: 80 cells, expected 81"));
}

#[test]
fn a_duplicate_names_its_original() {
    let folder = TempDir::new().unwrap();
    let path = write(&folder, "twice.txt", format!("{PUZZLE}\n{PUZZLE}\n"));
    let mut options = Options::default();
    options.duplicates = true;
    let problems = each(&path, &options, |record| record.problems().next());
    assert!(problems[0].is_none());
    assert!(problems[1].as_ref().unwrap().message().ends_with("twice.txt:1"));
}

#[test]
fn a_run_that_is_stopped_sees_no_more_and_has_no_summary() {
    let folder = TempDir::new().unwrap();
    let many_files = folder.path().join("many");
    fs::create_dir(&many_files).unwrap();
    for number in 0..30 {
        fs::write(many_files.join(format!("{number}.txt")), format!("{PUZZLE}\n").repeat(100))
            .unwrap();
    }
    let one_file = write(&folder, "one.txt", format!("{PUZZLE}\n").repeat(3000));
    let mut options = Options::default();
    options.unstable.block_size = 4096;
    for (path, threads) in [(&one_file, 1), (&one_file, 3), (&many_files, 1), (&many_files, 3)] {
        options.threads = threads.try_into().ok();
        for last in [1, 1234, 3000] {
            let mut seen = 0;
            let outcome = inspect([path], &options, |_| {
                seen += 1;
                if seen == last { Break("enough") } else { Continue(()) }
            });
            assert_eq!((outcome.unwrap().break_value(), seen), (Some("enough"), last));
        }
    }
}

#[test]
fn warnings_and_skipped_members_are_in_the_summary() {
    let folder = TempDir::new().unwrap();
    write(&folder, "notes.txt", "Nothing here.");
    let replies = write(&folder, "replies.csv", format!("puzzle,answer\n{PUZZLE},I give up\n"));
    let summary = check([folder.path()], &Options::default(), |_| {}).unwrap();
    let ([warning], [skipped]) = (&summary.warnings[..], &summary.skipped[..]) else {
        panic!("{summary:?}")
    };
    assert!(Path::new(&warning.file) == replies && warning.message.contains("answer"));
    assert!(skipped.file.ends_with("notes.txt") && summary.passed_over == 1);
}

#[test]
fn errors_have_kinds() {
    let folder = TempDir::new().unwrap();
    let pairs = write(&folder, "pairs.csv", format!("puzzle,solution\n{PUZZLE},{SOLUTION}\n"));
    let kind = |path: &Path, set: &dyn Fn(&mut Options)| {
        let mut options = Options::default();
        set(&mut options);
        check([path], &options, |_| {}).unwrap_err().kind()
    };
    assert_eq!(kind(&folder.path().join("absent"), &|_| {}), ErrorKind::Io);
    assert_eq!(kind(&write(&folder, "words", "Nothing."), &|_| {}), ErrorKind::NoBoards);
    let cut_off = write(&folder, "cut.json", format!("[\n{PUZZLE:?},\n{PUZZLE:?},\n"));
    assert_eq!(kind(&cut_off, &|_| {}), ErrorKind::Corrupt);
    assert_eq!(kind(&pairs, &|options| options.columns = vec!["x".into()]), ErrorKind::NoSuchField);
    assert_eq!(kind(&pairs, &|options| options.blank = "5".parse().ok()), ErrorKind::Usage);
    assert_eq!(kind(&pairs, &|options| options.format = Some(Format::Json)), ErrorKind::Corrupt);
    let two = write(&folder, "two.txt", format!("{SOLUTION}\n{SOLUTION}\n"));
    let one = write(&folder, "one.txt", PUZZLE);
    assert_eq!(kind(&one, &|options| options.solutions = Some(two.clone())), ErrorKind::Unequal);
}

#[test]
fn a_copy_is_whole_or_is_not_written() {
    let folder = TempDir::new().unwrap();
    let content = format!("{PUZZLE}\n{}\n", clash());
    let (input, output) = (write(&folder, "in.txt", &content), folder.path().join("out.txt"));
    let options = Options::default();
    keep([&input], &options, Keep::Invalid, &output).unwrap();
    assert_eq!(fs::read_to_string(&output).unwrap(), clash() + "\n");

    let error = keep([&input, &folder.path().join("absent")], &options, Keep::Valid, &output);
    assert_eq!(error.unwrap_err().kind(), ErrorKind::Io);
    assert_eq!(fs::read_to_string(&output).unwrap(), clash() + "\n");

    let error = keep([&input], &options, Keep::Valid, &input);
    assert_eq!(error.unwrap_err().kind(), ErrorKind::Usage);
    assert_eq!(fs::read_to_string(&input).unwrap(), content);
}

#[test]
fn formats_that_are_read_twice_are_copied_too() {
    let rng = &mut Rng::with_seed(1);
    let mut dataset = Dataset::clean(Size::NINE, 5, 0, rng);
    Fault::Repeat.plant(&mut dataset.records[2][0], Size::NINE, rng);
    for layout in LAYOUTS.iter().filter(|layout| ["npz", "arrow stream"].contains(&layout.name)) {
        let folder = TempDir::new().unwrap();
        let [input, output] = ["in", "out"].map(|name| folder.path().join(name));
        (layout.write)(&layout.notations[0].fields("puzzle", &dataset, 0), &input);
        keep([&input], &Options::default(), Keep::Valid, &output).unwrap();
        let copy = check([&output], &Options::default(), |_| {}).unwrap();
        assert_eq!((copy.records, copy.passed), (4, 4), "{}", layout.name);
    }
}

#[test]
fn a_directory_is_copied_with_its_notes() {
    let (folder, elsewhere) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    write(&folder, "train.txt", format!("{}\n{PUZZLE}\n", clash()));
    write(&folder, "README.md", "Hello.");
    let output = elsewhere.path().join("clean/");
    keep([folder.path()], &Options::default(), Keep::Valid, &output).unwrap();
    assert_eq!(fs::read_to_string(output.join("train.txt")).unwrap(), format!("{PUZZLE}\n"));
    assert_eq!(fs::read_to_string(output.join("README.md")).unwrap(), "Hello.");
}

#[test]
fn one_reply_gets_the_reason_that_its_record_would() {
    let [_, other] = Size::NINE.pair(&mut Rng::with_seed(1));
    let prompts = [format!("Solve {PUZZLE} now."), format!("Solve {}", clash()), "Hello.".into()];
    let replies = [
        (format!("<answer>{SOLUTION}</answer>"), None),
        (format!("It is {SOLUTION}, I think."), None),
        ("No idea.".into(), Some(Reason::Missing)),
        (format!("<answer>{}</answer>", &SOLUTION[1..]), Some(Reason::Malformed)),
        (SOLUTION.replacen('5', "3", 1), Some(Reason::Conflict)),
        (PUZZLE.into(), Some(Reason::Incomplete)),
        (other, Some(Reason::ClueChanged)),
    ];
    let options = Options::default();
    let (mut lines, mut graded) = (String::new(), Vec::new());
    for (prompt, own) in prompts.iter().zip([None, Some(Reason::Conflict), Some(Reason::Missing)]) {
        for (reply, expected) in &replies {
            lines += &format!("{{\"prompt\": {prompt:?}, \"response\": {reply:?}}}\n");
            graded.push(grade(prompt, reply, &options).reason);
            assert_eq!(graded.last(), Some(&own.or(*expected)), "{prompt} {reply}");
        }
    }
    let folder = TempDir::new().unwrap();
    assert_eq!(each(&write(&folder, "replies", lines), &options, |record| record.reason()), graded);
}
