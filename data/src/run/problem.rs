//! Explaining what is wrong with one board.

use std::fmt;

use serde::Serialize;
use sudoku_check::{Board, Conflict, Position, Unit};

use crate::place::Location;
use crate::value::{Damage, Digits};

pub struct Problem {
    pub location: Location,
    pub fault: Fault,
}

pub enum Fault {
    Invalid(Board, Conflict),
    Malformed(Damage),
    /// The first cell that the answer leaves blank or changes.
    Mismatched {
        cell: Position,
        clue: u8,
        answer: u8,
    },
    Duplicate {
        /// Where the puzzle was first met.
        first: Location,
        is_symmetric: bool,
    },
}

impl Fault {
    pub(super) fn invalid(board: Board) -> Option<Self> {
        Some(Self::Invalid(board, board.first_conflict()?))
    }

    pub(super) fn mismatched(answer: &Digits, puzzle: &Digits) -> Option<Self> {
        Position::all().find_map(|cell| {
            let (clue, answer) = (puzzle[cell.index()], answer[cell.index()]);
            (answer == 0 || clue != 0 && clue != answer).then_some(Self::Mismatched {
                cell,
                clue,
                answer,
            })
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
            Self::Duplicate { first, is_symmetric: false } => {
                write!(f, "the same puzzle as {first}")
            }
            Self::Duplicate { first, .. } => {
                write!(f, "the same puzzle, up to symmetry, as {first}")
            }
        }
    }
}

/// As a line of `--json`.
impl Serialize for Problem {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Line<'a> {
            r#type: &'a str,
            #[serde(flatten)]
            location: &'a Location,
            message: String,
            #[serde(flatten)]
            clash: Option<Clash>,
            #[serde(skip_serializing_if = "Option::is_none")]
            first: Option<&'a Location>,
        }
        #[derive(Serialize)]
        struct Clash {
            digit: u8,
            unit: &'static str,
            cells: [[u8; 2]; 2],
            conflicting_cells: Vec<[u8; 2]>,
        }
        let from_one = |cell: Position| [cell.row() + 1, cell.column() + 1];
        let (r#type, clash, first) = match &self.fault {
            Fault::Invalid(board, Conflict { digit, unit, cells, .. }) => {
                let clashing = board.conflicting_cells();
                let conflicting_cells =
                    Position::all().filter(|&cell| clashing.contains(cell)).map(from_one).collect();
                let unit = match unit {
                    Unit::Row(_) => "row",
                    Unit::Column(_) => "column",
                    Unit::Box(_) => "box",
                };
                (
                    "invalid",
                    Some(Clash {
                        digit: digit.get(),
                        unit,
                        cells: cells.map(from_one),
                        conflicting_cells,
                    }),
                    None,
                )
            }
            Fault::Malformed(_) => ("malformed", None, None),
            Fault::Mismatched { .. } => ("mismatched", None, None),
            Fault::Duplicate { first, .. } => ("duplicate", None, Some(first)),
        };
        Line { r#type, location: &self.location, message: self.fault.to_string(), clash, first }
            .serialize(serializer)
    }
}
