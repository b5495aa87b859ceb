//! The two things that every reader is held to.

use std::io::{self, Read};

use clap::Parser;
use fastrand::Rng;
use serde_json::Value;
use sudoku_check_cli::{Args, Status, Stream, run};
use tempfile::NamedTempFile;

use crate::oracle::{self, Text};
use crate::samples::{self, PUZZLE, SOLUTION};

/// A pipe that gives a few bytes at a time.
struct Trickle(io::Cursor<Vec<u8>>, Rng);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = self.1.usize(1..300).min(buffer.len());
        self.0.read(&mut buffer[..most])
    }
}

fn file(content: &[u8]) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, content).unwrap();
    file
}

fn name(file: &NamedTempFile) -> &str {
    file.path().to_str().unwrap()
}

/// The exit code, standard output and standard error.
fn outcome(
    flags: &[&str],
    block_size: usize,
    stdin: Option<Box<dyn Read + Send>>,
) -> (Status, String, String) {
    let mut args = Args::parse_from([&["sudoku-check", "--json"], flags].concat());
    (args.block_size, args.careful) = (block_size, stdin.is_some());
    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
    let stream = |writer| Stream { writer, is_terminal: false };
    let status = run(&args, stdin, stream(&mut stdout), stream(&mut stderr));
    (status, String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

/// What `--each` says of a file.
pub fn verdicts(content: &[u8]) -> String {
    outcome(&["--each", name(&file(content))], 4096, None).1
}

/// Makes a few bytes stand for boards, rows and cells, which a fuzzer would be slow to find.
pub fn expand(data: &[u8]) -> Vec<u8> {
    let pieces = data.iter().flat_map(|byte| match byte {
        1 => PUZZLE.to_vec(),
        2 => SOLUTION.to_vec(),
        3 => [b"8", &PUZZLE[1..]].concat(),
        4 => PUZZLE[..40].to_vec(),
        5 => b"53..7....\n".to_vec(),
        6 => b"[0,0,1,0,0,0,0,0,0],".to_vec(),
        7 => b"0,".repeat(27),
        8 => [b"\"p\":\"", &PUZZLE[..], b"\""].concat(),
        _ => vec![*byte],
    });
    pieces.collect()
}

/// The report is valid JSON, and the same however the input arrives, is cut or is shared out.
pub fn assert_same_however_read(content: &[u8], flags: &[&str]) {
    let mut rng = Rng::with_seed(content.iter().map(|&byte| u64::from(byte)).sum());
    let file = file(content);
    let on_file = |more: &[&str], block_size| {
        outcome(&[flags, more, &[name(&file)]].concat(), block_size, None)
    };
    let expected = on_file(&["--threads", "1"], 1 << 18);
    assert!(expected.1.lines().all(|line| serde_json::from_str::<Value>(line).is_ok()));
    assert_eq!(
        on_file(&["--threads", ["1", "2", "3"][rng.usize(..3)]], rng.usize(16..700)),
        expected
    );

    // A pipe is read here without stencils.
    let block_size = rng.usize(16..700);
    let pipe = Trickle(io::Cursor::new(content.to_vec()), rng);
    let (status, _, report) =
        outcome(&[flags, &["--each"]].concat(), block_size, Some(Box::new(pipe)));
    let report = report.replace("<stdin>", name(&file));
    let problems = report.lines().filter(|line| {
        !["error", "passed_over", "warning"]
            .iter()
            .any(|kind| line.starts_with(&format!(r#"{{"type":"{kind}""#)))
    });
    assert_eq!((status, problems.collect::<Vec<_>>()), (expected.0, expected.1.lines().collect()));
}

/// Boards that `write` lays out come back with the right verdicts, and cell for cell the same.
pub fn assert_round_trip(data: &[u8], write: impl FnOnce(&[String], &mut Rng) -> Vec<u8>) {
    let mut rng =
        Rng::with_seed(data.iter().fold(0, |seed, &byte| seed.wrapping_mul(257) ^ u64::from(byte)));
    let mut texts: Vec<Text> = samples::boards(rng.u64(..), rng.usize(..12));
    texts.retain(|text| oracle::digits(text).iter().all(|&cell| cell <= 9));
    texts.insert(0, *PUZZLE);
    let boards: Vec<String> =
        texts.iter().map(|text| String::from_utf8_lossy(text).replace('0', ".")).collect();
    let content = write(&boards, &mut rng);
    let (written, plain) = (file(&content), file(boards.join("\n").as_bytes()));

    let (_, verdicts, report) = outcome(
        &["--each", "--duplicates", name(&written), name(&plain)],
        rng.usize(16..700),
        None,
    );
    let expected: String =
        texts.iter().map(|text| format!("{}\n", oracle::verdict(text).is_valid())).collect();
    let context = format!("{}\n{report}", String::from_utf8_lossy(&content));
    assert_eq!(verdicts, expected.repeat(2), "{context}");
    let distinct = boards.iter().collect::<std::collections::HashSet<_>>().len();
    assert!(
        report.contains(&format!(r#""duplicates":{},"#, 2 * boards.len() - distinct)),
        "{context}"
    );
}

/// The nine rows, with `blank` for a blank and `between` between cells.
pub fn rows(board: &str, blank: &str, between: &str) -> Vec<String> {
    let cells: Vec<String> =
        board.chars().map(|cell| cell.to_string().replace('.', blank)).collect();
    cells.chunks(9).map(|row| row.join(between)).collect()
}

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}
