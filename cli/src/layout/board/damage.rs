//! Why a value is no board, and the likely cause.

use std::fmt;

use sudoku_check::Position;

#[derive(Clone)]
pub enum Damage {
    Empty,
    Missing,
    Null,
    /// `zeros_lost` if it is all digits and starts with no zero.
    Length {
        cells: usize,
        zeros_lost: bool,
    },
    Rows(usize),
    /// The row counts from 0.
    Row {
        row: usize,
        cells: usize,
    },
    /// `tokens` if each value is one more than a cell can be.
    Stray {
        cell: usize,
        text: String,
        tokens: bool,
    },
    Number(String),
    Fields {
        found: usize,
        expected: usize,
    },
    /// The side of a board of another size.
    Size(usize),
    PencilMarks,
    /// The start of a value that is nothing like a board.
    NotABoard(String),
    /// A cause that one layout alone knows.
    Described(String),
}

impl Damage {
    pub fn stray(cell: usize, text: &str) -> Self {
        Self::stray_value(cell, text, false)
    }

    pub fn stray_value(cell: usize, text: &str, tokens: bool) -> Self {
        Self::Stray { cell, text: excerpt(text), tokens }
    }

    pub fn not_a_board(text: &str) -> Self {
        Self::NotABoard(excerpt(text))
    }

    /// Whether it is a whole puzzle of a kind that is not checked.
    pub fn is_foreign(&self) -> bool {
        matches!(self, Self::Size(_) | Self::PencilMarks)
    }
}

pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |count: &usize| if *count == 1 { "" } else { "s" };
        match self {
            Self::Empty => write!(f, "empty, expected a board"),
            Self::Missing => write!(f, "missing, expected a board"),
            Self::Null => write!(f, "null, expected a board"),
            Self::Length { cells, zeros_lost } => {
                let cause = if *zeros_lost { " (were leading zeros lost?)" } else { "" };
                write!(f, "{cells} cell{}, expected 81{cause}", plural(cells))
            }
            Self::Rows(rows) => write!(f, "{rows} row{}, expected 9", plural(rows)),
            Self::Row { row, cells } => {
                write!(f, "row {} has {cells} cell{}, expected 9", row + 1, plural(cells))
            }
            Self::Stray { cell, text, tokens } => {
                match Position::from_index(*cell) {
                    Some(position) => write!(f, "{position}")?,
                    None => write!(f, "cell {}", cell + 1)?,
                }
                let cause = if *tokens { " (values run from 1 to 10: try --offset 1)" } else { "" };
                write!(f, " is '{text}', neither a digit 1-9 nor a blank{cause}")
            }
            Self::Number(text) => {
                write!(f, "the board was turned into the number {text} (by a spreadsheet?)")
            }
            Self::Fields { found, expected } => {
                write!(f, "{found} field{}, expected {expected}", plural(found))
            }
            Self::Size(side) => write!(f, "a {side}x{side} board: only 9x9 boards are checked"),
            Self::PencilMarks => {
                write!(f, "pencil marks, with several candidates a cell, are not checked")
            }
            Self::NotABoard(text) => write!(f, "'{text}' is no board"),
            Self::Described(cause) => f.write_str(cause),
        }
    }
}
