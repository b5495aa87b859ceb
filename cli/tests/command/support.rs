//! Running the binary in a scratch directory.

use std::path::PathBuf;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

pub const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub const CLASH: &str =
    "83..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
/// A full grid that is not the solution of `PUZZLE`.
pub const OTHER: &str =
    "123456789456789123789123456234567891567891234891234567345678912678912345912345678";

/// The command under test. `SUDOKU_CHECK_BINARY` may name another build, such as an installed one.
pub fn binary() -> String {
    std::env::var("SUDOKU_CHECK_BINARY").unwrap_or(env!("CARGO_BIN_EXE_sudoku-check").into())
}

/// Puts boards in place of `<P>`, `<C>`, `<S>` and `<O>`.
pub fn fill(template: &str) -> String {
    template
        .replace("<P>", PUZZLE)
        .replace("<C>", CLASH)
        .replace("<S>", SOLUTION)
        .replace("<O>", OTHER)
}

/// The nine rows, each with `between` between its cells.
pub fn rows(board: &str, between: &str) -> Vec<String> {
    let cells: Vec<String> = board.chars().map(String::from).collect();
    cells.chunks(9).map(|row| row.join(between)).collect()
}

pub fn fixture(name: &str) -> String {
    format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[derive(Debug, PartialEq)]
pub struct Run {
    pub code: i32,
    pub bytes: Vec<u8>,
    pub stderr: String,
}

impl Run {
    pub fn stdout(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    pub fn objects(&self) -> Vec<Value> {
        self.stdout().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn summary(&self) -> Value {
        self.objects().pop().unwrap()
    }

    /// Valid, invalid, malformed and mismatched, with the exit code that goes with them.
    #[track_caller]
    pub fn has(&self, counts: [u64; 4]) -> &Self {
        let summary = self.summary();
        let found = ["valid", "invalid", "malformed", "mismatched"]
            .map(|key| summary[key].as_u64().unwrap());
        let code = i32::from(counts[1..] != [0; 3]);
        assert_eq!((found, self.code), (counts, code), "{:.2000}{}", self.stdout(), self.stderr);
        assert_eq!(summary["boards"], counts[..3].iter().sum::<u64>());
        self
    }

    #[track_caller]
    pub fn says(&self, words: &str) -> &Self {
        let all = self.stdout() + &self.stderr;
        assert!(all.contains(words), "no {words:?} in {all}");
        self
    }

    #[track_caller]
    pub fn refuses(&self, words: &str) -> &Self {
        assert_eq!(self.code, 2, "{}{}", self.stdout(), self.stderr);
        assert!(self.stderr.contains(words), "no {words:?} in {}", self.stderr);
        self
    }
}

pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn run(&self, args: &[&str]) -> Run {
        self.pipe(args, "")
    }

    pub fn pipe(&self, args: &[&str], stdin: impl Into<Vec<u8>>) -> Run {
        let output = Command::new(binary())
            .current_dir(self.0.path())
            .args(args)
            .write_stdin(stdin)
            .output()
            .unwrap();
        Run {
            code: output.status.code().unwrap(),
            bytes: output.stdout,
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

/// Runs on `content` as the file `in`, and makes sure that a pipe gives the same.
#[track_caller]
pub fn run_on(args: &[&str], content: impl AsRef<[u8]>) -> Run {
    let scratch = Scratch::new();
    let from_file = scratch.file("in", &content).run(&[args, &["in"]].concat());
    let from_pipe = scratch.pipe(args, content.as_ref());
    assert_eq!(
        (from_file.code, from_file.stdout()),
        (from_pipe.code, from_pipe.stdout().replace("<stdin>", "in"))
    );
    from_file
}

/// Checks a template with `--json`.
#[track_caller]
pub fn check(template: &str) -> Run {
    run_on(&["--json"], fill(template))
}
