//! Explaining what is wrong with one board.

use std::fmt;

use sudoku_check::{Board, Conflict, Position};

use crate::layout::{Damage, Field, Label, Place};

pub struct Problem<'a> {
    pub field: &'a Field,
    pub place: &'a Place,
    pub fault: Fault<'a>,
}

pub enum Fault<'a> {
    Invalid(Board, Conflict),
    Malformed(&'a Damage),
    /// The first cell that the solution leaves blank or changes.
    Mismatched {
        cell: Position,
        clue: u8,
        answer: u8,
    },
    /// Where the puzzle was first met.
    Duplicate(Field, Place),
}

impl Fault<'_> {
    pub fn invalid(digits: &[u8; 81]) -> Option<Self> {
        let board = Board::from_digits(digits).ok()?;
        Some(Self::Invalid(board, board.first_conflict()?))
    }

    pub fn mismatched(solution: &[u8; 81], puzzle: &[u8; 81]) -> Option<Self> {
        Position::all().find_map(|cell| {
            let (clue, answer) = (puzzle[cell.index()], solution[cell.index()]);
            (answer == 0 || clue != 0 && clue != answer).then_some(Self::Mismatched {
                cell,
                clue,
                answer,
            })
        })
    }
}

impl fmt::Display for Fault<'_> {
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
            Self::Duplicate(field, place) => {
                write!(f, "the same puzzle as {}", Location(field, place))
            }
        }
    }
}

/// A place as people read it: `train.csv:12: puzzle`.
pub struct Location<'a>(pub &'a Field, pub &'a Place);

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(Field { file, label, .. }, place) = self;
        match place {
            Place::Line(line) => write!(f, "{file}:{line}")?,
            Place::Index(index) => write!(f, "{file}[{index}]")?,
            Place::Path(Some(line), path) if &**path == "." => return write!(f, "{file}:{line}"),
            Place::Path(Some(line), path) => return write!(f, "{file}:{line}: {path}"),
            Place::Path(None, path) if &**path == "." => return f.write_str(file),
            Place::Path(None, path) => return write!(f, "{file}: {path}"),
        }
        if *label == Label::Sole { Ok(()) } else { write!(f, ": {label}") }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sole => f.write_str("field 1"),
            Self::Number(number) => write!(f, "field {number}"),
            Self::Name(name) => f.write_str(name),
        }
    }
}
