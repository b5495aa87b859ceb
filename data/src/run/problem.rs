//! Explaining what is wrong with one board.

use std::fmt;

use serde::Serialize;
use sudoku_check::{ShapeConflict, Unit};

use crate::place::{Location, Place};
use crate::value::{BoardShape, Damage, Digits, Spot};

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
    Invalid(Clash),
    /// A value that is not a board.
    Malformed(Damage),
    /// The first cell that the answer leaves blank or changes.
    Mismatched {
        cell: Spot,
        clue: u8,
        answer: u8,
    },
    NoSolution,
    /// A cell in which two solutions of a puzzle differ.
    SeveralSolutions {
        cell: Spot,
    },
    /// A puzzle that was met before.
    Duplicate {
        /// Where the puzzle was first met.
        first: Location,
        is_symmetric: bool,
    },
}

/// A board that repeats a digit, and its first repeat.
#[derive(Clone)]
pub struct Clash {
    pub board: Digits,
    pub shape: BoardShape,
    pub first: ShapeConflict,
}

impl Clash {
    /// The index of each cell that is in any repeat.
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        let repeated = self.shape.repeated_digits(&self.board);
        (0..self.board.len()).filter(move |&cell| {
            let mut units = self.shape.units_of(cell).into_iter().zip(&repeated);
            units.any(|(unit, digits)| digits[unit] >> self.board[cell] & 1 == 1)
        })
    }
}

impl Fault {
    /// `None` if no digit repeats.
    pub(super) fn invalid(board: Digits, shape: BoardShape) -> Option<Self> {
        Some(Self::Invalid(Clash { first: shape.0.first_conflict(&board)?, board, shape }))
    }

    /// `None` if the answer fills in the puzzle.
    pub(super) fn mismatched(answer: &[u8], puzzle: &[u8], shape: BoardShape) -> Option<Self> {
        puzzle.iter().zip(answer).enumerate().find_map(|(cell, (&clue, &answer))| {
            let cell = Spot::new(cell, shape);
            let changes_clue = clue != 0 && clue != answer;
            (answer == 0 || changes_clue).then_some(Self::Mismatched { cell, clue, answer })
        })
    }
}

/// With `{:#}` it has no hint, and does not say what its reason says already.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (unsolved, several) = match f.alternate() {
            true => ("", "two solutions"),
            false => ("does not solve its puzzle: ", "it has several solutions: two"),
        };
        match self {
            Self::Invalid(clash) => clash.first.fmt(f),
            Self::Malformed(damage) => damage.fmt(f),
            Self::Mismatched { cell, answer: 0, .. } => {
                write!(f, "{unsolved}{cell} is blank")
            }
            Self::Mismatched { cell, clue, answer } => {
                write!(f, "{unsolved}{cell} is {answer}, but the clue is {clue}")
            }
            Self::NoSolution => f.write_str("it has no solution"),
            Self::SeveralSolutions { cell } => {
                write!(f, "{several} differ in {cell}")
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
            Fault::Invalid(clash) => ("invalid", Some(ProblemKeys::Repeats(Repeats::of(clash)))),
            Fault::Malformed(_) => ("malformed", None),
            Fault::Mismatched { .. } => ("mismatched", None),
            Fault::NoSolution => ("no_solution", None),
            Fault::SeveralSolutions { cell } => {
                ("several_solutions", Some(ProblemKeys::Difference { cell: cell.row_and_column() }))
            }
            Fault::Duplicate { first, .. } => ("duplicate", Some(ProblemKeys::Original { first })),
        };
        ProblemLine { kind, location: &self.location, message: self.message(), detail }
            .serialize(serializer)
    }
}

/// A problem as `--json` has it.
#[derive(Serialize)]
struct ProblemLine<'a> {
    #[serde(rename = "type")]
    kind: &'static str,
    #[serde(flatten)]
    location: &'a Location,
    message: String,
    #[serde(flatten)]
    detail: Option<ProblemKeys<'a>>,
}

/// The keys that only some types of problem have.
#[derive(Serialize)]
#[serde(untagged)]
enum ProblemKeys<'a> {
    Repeats(Repeats),
    Difference { cell: [u16; 2] },
    Original { first: &'a Location },
}

/// The repeats of a board as `--json` has them. A cell is its row and its column, from 1.
#[derive(Serialize)]
struct Repeats {
    digit: u8,
    unit: &'static str,
    /// The two cells of the first repeat.
    cells: [[u8; 2]; 2],
    /// The cells of all repeats.
    conflicting_cells: Vec<[u16; 2]>,
}

impl Repeats {
    fn of(clash: &Clash) -> Self {
        let from_one = |cell: usize| Spot::new(cell, clash.shape).row_and_column();
        Self {
            digit: clash.first.digit,
            unit: match clash.first.unit {
                Unit::Row(_) => "row",
                Unit::Column(_) => "column",
                Unit::Box(_) => "box",
            },
            cells: clash.first.cells.map(|(row, column)| [row + 1, column + 1]),
            conflicting_cells: clash.cells().map(from_one).collect(),
        }
    }
}
