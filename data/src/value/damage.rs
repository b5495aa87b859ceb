//! Why a value is not a board, and the likely cause. No words are made until it is reported.

use std::fmt;

use super::BoardShape;

#[derive(Clone, Copy, Debug)]
pub enum Damage {
    Empty,
    Absent,
    Null,
    /// A small number or a truth value.
    Scalar(Excerpt),
    /// Any other text with no run of a row's cells.
    NoCells(Excerpt),
    /// A value of another type, such as `an object`.
    Type(&'static str),
    /// `zeros_lost` if it is all digits and starts with no zero. Here and below, `side` is that of
    /// the board that was expected.
    Length {
        cells: u32,
        side: u8,
        zeros_lost: bool,
    },
    Rows {
        rows: u32,
        side: u8,
    },
    /// The row counts from 0.
    Row {
        row: u32,
        cells: u32,
        side: u8,
    },
    Stray {
        cell: Spot,
        text: Excerpt,
    },
    /// The first of many like it, in a board with no blank.
    UnknownMark {
        cell: Spot,
        text: Excerpt,
    },
    /// `tokens` if each value is one more than a cell can be.
    StrayNumber {
        cell: Spot,
        number: f64,
        tokens: bool,
    },
    Number(Excerpt),
    Fields {
        found: u32,
        expected: u32,
    },
    /// The side of a board of another size.
    Size(u32),
    /// The sides of an answer, and of its puzzle, which differ.
    OtherSizeThanPuzzle {
        answer: u8,
        puzzle: u8,
    },
    PencilMarks,
    /// A large board in which 0 may be a digit.
    CountsFromZero,
    /// Text with cells in it that is nothing like a board.
    NotABoard(Excerpt),
    /// A cause that one format alone knows.
    Described(&'static str),
}

/// One cell of a board with this side. It is displayed as `r1c3`.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    index: u16,
    side: u8,
}

impl Spot {
    #[inline]
    pub fn new(index: usize, shape: BoardShape) -> Self {
        Self { index: index.try_into().unwrap_or(u16::MAX), side: shape.0.side() }
    }

    /// Its row and its column, from 1.
    pub fn row_and_column(self) -> [u16; 2] {
        [self.index / u16::from(self.side) + 1, self.index % u16::from(self.side) + 1]
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.row_and_column() {
            [row, column] if row <= self.side.into() => write!(f, "r{row}c{column}"),
            _ => write!(f, "cell {}", u32::from(self.index) + 1),
        }
    }
}

impl Damage {
    /// Its side, if it is a whole board of a size that was not asked for.
    pub fn size(&self) -> Option<usize> {
        if let Self::Size(side) = *self { Some(side as usize) } else { None }
    }

    /// Its likely cause, or the flag that would read it.
    pub fn hint(&self) -> Option<String> {
        Some(match self {
            Self::UnknownMark { text, .. } => {
                let mark = text.to_string();
                let is_bare = mark.chars().all(|symbol| symbol.is_alphanumeric() || symbol == '-');
                let quote = if is_bare { "" } else { "'" };
                format!("it fills all the gaps: try --blank {quote}{mark}{quote}")
            }
            Self::StrayNumber { number, tokens: true, .. } => {
                format!("values run from 1 to {number}: try --offset 1")
            }
            Self::Length { zeros_lost: true, .. } => "were leading zeros lost?".into(),
            Self::Number(_) => "was it saved by a spreadsheet?".into(),
            Self::Size(side) => format!("to check that size, say --size {side}"),
            _ => return None,
        })
    }

    /// Whether it has cells, and fewer than one row has.
    fn is_under_a_row(&self) -> bool {
        matches!(*self, Self::Length { cells, side, .. } if cells < side.into())
    }

    /// Whether it has as few cells as an id or a rating. Those may be two rows of a small board.
    pub fn is_like_a_small_number(&self) -> bool {
        self.is_under_a_row() || matches!(self, Self::Length { cells: ..9, .. })
    }

    /// Whether it is a whole puzzle of a kind that is not checked.
    pub fn is_foreign(&self) -> bool {
        matches!(self, Self::Size(_) | Self::PencilMarks | Self::CountsFromZero)
    }

    /// Whether it may be whole boards that are laid out in a way that is not known: its rows are
    /// uneven, or it has the cells of several boards with nothing between them.
    pub fn is_misshapen(&self) -> bool {
        match *self {
            Self::Length { cells, side, .. } => {
                cells > 0 && cells.is_multiple_of(u32::from(side).pow(2))
            }
            Self::Row { .. } | Self::Rows { .. } => true,
            _ => false,
        }
    }

    /// Whether it is a value with nothing like a board in it, such as a word or an id.
    pub fn is_words(&self) -> bool {
        self.is_missing() && !self.is_nothing()
    }

    /// Whether there is no value at all.
    pub fn is_nothing(&self) -> bool {
        matches!(self, Self::Empty | Self::Absent | Self::Null)
    }

    /// Whether there is no run of a row's cells.
    pub fn is_missing(&self) -> bool {
        self.is_nothing()
            || self.is_under_a_row()
            || matches!(self, Self::Scalar(_) | Self::NoCells(_) | Self::Type(_))
    }
}

/// The start of a text.
#[derive(Clone, Copy, PartialEq)]
pub struct Excerpt {
    bytes: [u8; Self::MOST],
    /// One more than `MOST` if the text goes on.
    len: u8,
}

impl Excerpt {
    const MOST: usize = 24;

    #[inline(always)]
    pub fn new(text: &[u8]) -> Self {
        let mut bytes = [0; Self::MOST];
        bytes.iter_mut().zip(text).for_each(|(slot, &byte)| *slot = byte);
        Self { bytes, len: text.len().min(Self::MOST + 1) as u8 }
    }

    /// The text, if it is one byte.
    pub fn as_byte(&self) -> Option<u8> {
        (self.len == 1).then_some(self.bytes[0])
    }
}

impl fmt::Debug for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "'{self}'")
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.bytes.get(..self.len.into()) {
            Some(whole) => String::from_utf8_lossy(whole).fmt(f),
            None => {
                let start = String::from_utf8_lossy(&self.bytes);
                write!(f, "{}…", start.trim_end_matches(char::REPLACEMENT_CHARACTER))
            }
        }
    }
}

/// With `{:#}`, it leaves out its hint.
impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.describe(f)?;
        self.hint().filter(|_| !f.alternate()).map_or(Ok(()), |hint| write!(f, " ({hint})"))
    }
}

impl Damage {
    fn describe(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |count: &u32| if *count == 1 { "" } else { "s" };
        let mut stray = |cell: Spot, text: &Excerpt| {
            write!(f, "{cell} is '{text}', neither a digit 1-{} nor a blank", cell.side)
        };
        match self {
            Self::Stray { cell, text } | Self::UnknownMark { cell, text } => stray(*cell, text),
            Self::StrayNumber { cell, number, .. } => {
                stray(*cell, &Excerpt::new(number.to_string().as_bytes()))
            }
            Self::Empty => write!(f, "empty, expected a board"),
            Self::Absent => write!(f, "missing, expected a board"),
            Self::Null => write!(f, "null, expected a board"),
            Self::Type(kind) => write!(f, "{kind}, expected a board"),
            Self::Length { cells, side, .. } => {
                write!(f, "{cells} cell{}, expected {}", plural(cells), u32::from(*side).pow(2))
            }
            Self::Rows { rows, side } => write!(f, "{rows} row{}, expected {side}", plural(rows)),
            Self::Row { row, cells, side } => {
                write!(f, "row {} has {cells} cell{}, expected {side}", row + 1, plural(cells))
            }
            Self::Number(text) => {
                write!(f, "the board was turned into the number {text}")
            }
            Self::Fields { found, expected } => {
                write!(f, "{found} field{}, expected {expected}", plural(found))
            }
            Self::Size(side) => {
                write!(f, "a {side}x{side} board")
            }
            Self::OtherSizeThanPuzzle { answer, puzzle } => {
                write!(f, "a {answer}x{answer} board, but its puzzle is {puzzle}x{puzzle}")
            }
            Self::PencilMarks => {
                write!(f, "pencil marks, with several candidates a cell, are not checked")
            }
            Self::CountsFromZero => f.write_str(
                "its digits seem to count from 0, which is read as a blank: add 1 to each, as \
                 `tr 0-9A-F 1-9A-G` does for text",
            ),
            Self::Scalar(text) | Self::NoCells(text) | Self::NotABoard(text) => {
                write!(f, "'{text}' is not a board")
            }
            Self::Described(cause) => f.write_str(cause),
        }
    }
}
