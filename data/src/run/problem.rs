//! Explaining what is wrong with one board.

use std::fmt;

use serde::Serialize;
use sudoku_check::{Board, Conflict, Position, Unit};

use crate::place::{Location, Place};
use crate::value::{Damage, Digits};

/// One thing that is wrong with one value. It is displayed as a line of the command's report, and
/// serialised as a line of `--json`.
#[derive(Clone)]
#[non_exhaustive]
pub struct Problem {
    #[doc(hidden)]
    pub location: Location,
    #[doc(hidden)]
    pub fault: Fault,
}

impl Problem {
    /// Where the value is.
    pub fn place(&self) -> &Place {
        &self.location.place
    }

    /// The field of the value, as [`Options::columns`](crate::Options::columns) takes it.
    pub fn field(&self) -> String {
        self.location.field.as_flag()
    }

    /// What is wrong, such as `80 cells, expected 81`. The words are for people, and may change.
    pub fn message(&self) -> String {
        self.fault.to_string()
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.location, self.fault)
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Problem").field(&self.to_string()).finish()
    }
}

/// What is wrong with a value. It is displayed as the message of its problem.
#[derive(Clone)]
pub enum Fault {
    /// A board that repeats a digit, and its first repeat.
    Invalid(Board, Conflict),
    /// A value that is no board.
    Malformed(Damage),
    /// The first cell that the answer leaves blank or changes.
    Mismatched {
        cell: Position,
        clue: u8,
        answer: u8,
    },
    NoSolution,
    /// A cell in which two solutions of a puzzle differ.
    SeveralSolutions {
        cell: Position,
    },
    /// A puzzle that was met before.
    Duplicate {
        /// Where the puzzle was first met.
        first: Location,
        is_symmetric: bool,
    },
}

impl Fault {
    /// `None` if no digit repeats.
    pub(super) fn invalid(board: Board) -> Option<Self> {
        Some(Self::Invalid(board, board.first_conflict()?))
    }

    /// `None` if the answer fills in the puzzle.
    pub(super) fn mismatched(answer: &Digits, puzzle: &Digits) -> Option<Self> {
        Position::all().find_map(|cell| {
            let (clue, answer) = (puzzle[cell.index()], answer[cell.index()]);
            let changes_clue = clue != 0 && clue != answer;
            (answer == 0 || changes_clue).then_some(Self::Mismatched { cell, clue, answer })
        })
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(_, conflict) => conflict.fmt(f),
            Self::Malformed(damage) => damage.fmt(f),
            Self::Mismatched { cell, answer: 0, .. } => {
                write!(f, "does not solve its puzzle: {cell} is blank")
            }
            Self::Mismatched { cell, clue, answer } => {
                write!(f, "does not solve its puzzle: {cell} is {answer}, but the clue is {clue}")
            }
            Self::NoSolution => f.write_str("it has no solution"),
            Self::SeveralSolutions { cell } => {
                write!(f, "it has several solutions: two differ in {cell}")
            }
            Self::Duplicate { first, is_symmetric: false } => {
                write!(f, "the same puzzle as {first}")
            }
            Self::Duplicate { first, is_symmetric: true } => {
                write!(f, "the same puzzle, up to symmetry, as {first}")
            }
        }
    }
}

impl Serialize for Problem {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (kind, detail) = match &self.fault {
            Fault::Invalid(board, first) => {
                ("invalid", Some(Detail::Clash(Clash::new(board, first))))
            }
            Fault::Malformed(_) => ("malformed", None),
            Fault::Mismatched { .. } => ("mismatched", None),
            Fault::NoSolution => ("no_solution", None),
            Fault::SeveralSolutions { cell } => {
                ("several_solutions", Some(Detail::Difference { cell: from_one(*cell) }))
            }
            Fault::Duplicate { first, .. } => ("duplicate", Some(Detail::Original { first })),
        };
        Line { kind, location: &self.location, message: self.message(), detail }
            .serialize(serializer)
    }
}

/// A problem as `--json` has it.
#[derive(Serialize)]
struct Line<'a> {
    #[serde(rename = "type")]
    kind: &'static str,
    #[serde(flatten)]
    location: &'a Location,
    message: String,
    #[serde(flatten)]
    detail: Option<Detail<'a>>,
}

/// The keys that only some types of problem have.
#[derive(Serialize)]
#[serde(untagged)]
enum Detail<'a> {
    Clash(Clash),
    Difference { cell: [u8; 2] },
    Original { first: &'a Location },
}

/// A cell as `--json` has it: its row and its column, from 1.
fn from_one(cell: Position) -> [u8; 2] {
    [cell.row() + 1, cell.column() + 1]
}

/// The repeats of a board as `--json` has them.
#[derive(Serialize)]
struct Clash {
    digit: u8,
    unit: &'static str,
    /// The two cells of the first repeat.
    cells: [[u8; 2]; 2],
    /// The cells of all repeats.
    conflicting_cells: Vec<[u8; 2]>,
}

impl Clash {
    fn new(board: &Board, first: &Conflict) -> Self {
        let conflicting = board.conflicting_cells();
        let conflicting = Position::all().filter(|&cell| conflicting.contains(cell));
        Self {
            digit: first.digit.get(),
            unit: match first.unit {
                Unit::Row(_) => "row",
                Unit::Column(_) => "column",
                Unit::Box(_) => "box",
            },
            cells: first.cells.map(from_one),
            conflicting_cells: conflicting.map(from_one).collect(),
        }
    }
}
