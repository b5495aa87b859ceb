//! The stencils take the records of a regular file. If they stopped, every result would still be
//! right, so only a count can show it.

use std::cell::Cell;
use std::num::NonZero;
use std::path::Path;

use crate::{Options, check};

const RECORDS: usize = 2000;
/// The careful reader must take the first records, and the last of each block.
const MOST_CAREFUL: usize = RECORDS / 20;
/// Small enough for scouts to be sent.
const BLOCK_SIZE: usize = 32 << 10;

thread_local!(static TAKEN: Cell<usize> = const { Cell::new(0) });

/// Notes that a stencil took some records on this thread.
pub fn count(records: usize) {
    TAKEN.set(TAKEN.get() + records);
}

/// A record is a template in which `P` is a puzzle, `S` its solution, and `N` its number.
struct Template {
    head: &'static str,
    record: &'static str,
    tail: &'static str,
    print: fn(&str) -> String,
}

impl Template {
    fn new(record: &'static str) -> Self {
        Self { head: "", record, tail: "", print: str::to_owned }
    }

    fn under(self, head: &'static str) -> Self {
        Self { head, ..self }
    }

    fn printing(self, print: fn(&str) -> String) -> Self {
        Self { print, ..self }
    }

    fn write(&self, path: &Path) {
        let record = |number: usize| {
            let (puzzle, solution) = pair(number);
            let record = self.record.replace('N', &number.to_string());
            record.replace('P', &(self.print)(&puzzle)).replace('S', &(self.print)(&solution))
        };
        let records: String = (0..RECORDS).map(record).collect();
        let records = records.strip_suffix(", ").unwrap_or(&records);
        std::fs::write(path, [self.head, records, self.tail].concat()).unwrap();
    }

    #[track_caller]
    fn assert_taken(&self) {
        let file = tempfile::NamedTempFile::new().unwrap();
        self.write(file.path());
        let taken = taken_from(file.path(), Options::default());
        assert!(taken >= RECORDS - MOST_CAREFUL, "stencils took {taken} of {RECORDS} records");
    }
}

/// A puzzle and its solution, whose digits and blanks change with `number`.
fn pair(number: usize) -> (String, String) {
    let digit =
        |cell: usize| char::from(b'1' + ((cell / 9 * 3 + cell / 27 + cell + number) % 9) as u8);
    let clue = |cell: usize| if (cell * cell + number) % 7 < 3 { digit(cell) } else { '0' };
    ((0..81).map(clue).collect(), (0..81).map(digit).collect())
}

fn rows(board: &str, between_cells: &str, between_rows: &str) -> String {
    let cells: Vec<String> = board.chars().map(String::from).collect();
    let rows: Vec<String> = cells.chunks(9).map(|row| row.join(between_cells)).collect();
    rows.join(between_rows)
}

/// Checks the file on this thread alone, and gives how many records the stencils took.
#[track_caller]
fn taken_from(path: &Path, mut options: Options) -> usize {
    options.threads = NonZero::new(1);
    options.unstable.block_size = BLOCK_SIZE;
    TAKEN.set(0);
    let summary = check([path], &options, |_| {}).unwrap();
    assert_eq!((summary.records, summary.passed), (RECORDS as u64, RECORDS as u64));
    TAKEN.get()
}

#[test]
fn lines() {
    Template::new("P\n").assert_taken();
    Template::new("P\r\n").printing(|board| board.replace('0', ".")).assert_taken();
    Template::new("P N easy\r").assert_taken();
}

#[test]
fn tables() {
    Template::new("P,S\n").under("puzzle,solution\n").assert_taken();
    Template::new("N,P,S,N.5\n").under("id,puzzle,solution,rating\n").assert_taken();
    Template::new("N;\"P\";\"a \"\"N\"\"\"\n").under("id;puzzle;note\n").assert_taken();
    Template::new("P\tS\n").printing(|board| board.replace('0', "x")).assert_taken();
}

#[test]
fn one_cell_a_column() {
    Template::new("P\n").printing(|board| rows(board, ",", ",")).assert_taken();
    Template::new("P.0\n").printing(|board| rows(board, ".0,", ".0,")).assert_taken();
    let with_empty_fields = |board: &str| (rows(board, ".0,", ".0,") + ".0").replace("0.0", "");
    Template::new("P\n").printing(with_empty_fields).assert_taken();
}

#[test]
fn grids() {
    Template::new("P\n\n").printing(|board| rows(board, "", "\n")).assert_taken();
    Template::new("grid N\nP\n").printing(|board| rows(board, " ", "\n")).assert_taken();
    Template::new("+--+\n|P|\n+--+\n").printing(|board| rows(board, " ", "|\n|")).assert_taken();
}

#[test]
fn json_lines() {
    Template::new("{\"id\": N, \"puzzle\": \"P\", \"solution\": \"S\"}\n").assert_taken();
    let lists = Template::new("{\"puzzle\": [[P]], \"solution\": [[S]]}\n");
    lists.printing(|board| rows(board, ", ", "], [")).assert_taken();
}

#[test]
fn json_documents() {
    for record in ["{\"puzzle\": \"P\", \"solution\": \"S\"}, ", "\"P\", "] {
        Template { tail: "]", ..Template::new(record).under("[") }.assert_taken();
    }
}

#[test]
fn puzzles_and_solutions_in_two_files() {
    let folder = tempfile::tempdir().unwrap();
    let (puzzles, solutions) = (folder.path().join("a"), folder.path().join("b"));
    Template::new("P\n").write(&puzzles);
    Template::new("S\n").write(&solutions);
    let taken = taken_from(&puzzles, Options { solutions: Some(solutions), ..Options::default() });
    assert!(taken >= 2 * (RECORDS - MOST_CAREFUL), "stencils took {taken} boards");
}
