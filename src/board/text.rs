//! A board as text: a line of 81 characters, or a grid.

use core::fmt::{self, Write};
use core::str::FromStr;

use crate::{Board, BoardError, Position};

impl Board {
    /// Takes 81 bytes, row by row: `b'1'..=b'9'`, with `b'.'` or `b'0'` for a blank.
    ///
    /// # Errors
    /// Names the first cell that is none of those, or else the wrong length.
    pub const fn from_text(text: &[u8]) -> Result<Self, BoardError> {
        Self::read(text, false)
    }

    /// Parses one line of 81 cells, or a grid of nine lines.
    ///
    /// White space around the text is ignored, and within a grid so are spaces, `|`, `+` and `-`.
    ///
    /// ```
    /// use sudoku_check::Board;
    ///
    /// let error = Board::parse(&format!("12x{}", ".".repeat(78))).unwrap_err();
    /// assert_eq!(error.to_string(), "r1c3 is neither a digit 1-9 nor a blank");
    /// ```
    ///
    /// # Errors
    /// As [`from_text`](Self::from_text), and for a row of a grid that is short or long.
    pub const fn parse(text: &str) -> Result<Self, BoardError> {
        let text = text.as_bytes().trim_ascii();
        let mut rest = text;
        while let [byte, tail @ ..] = rest
            && *byte != b'\n'
        {
            rest = tail;
        }
        Self::read(text, !rest.is_empty())
    }

    /// The cells as [`from_text`](Self::from_text) takes them, with `b'.'` for a blank.
    #[must_use]
    pub fn to_text(&self) -> [u8; 81] {
        let mut text = self.0;
        for cell in &mut text {
            *cell = if *cell == 0 { b'.' } else { b'0' + *cell };
        }
        text
    }

    const fn read(mut text: &[u8], grid: bool) -> Result<Self, BoardError> {
        let mut board = Self::EMPTY;
        let (mut count, mut rows, mut in_row) = (0, 0, 0);
        while let [byte, rest @ ..] = text {
            text = rest;
            if grid && *byte == b'\n' && in_row != 0 {
                if in_row != 9 {
                    return Err(BoardError::Row { row: rows, cells: in_row });
                }
                (rows, in_row) = (rows + 1, 0);
            }
            if grid && (byte.is_ascii_whitespace() || matches!(byte, b'|' | b'+' | b'-')) {
                continue;
            }
            if let Some(position) = Position::from_index(count) {
                board.0[position.index()] = match byte {
                    b'.' => 0,
                    b'0'..=b'9' => *byte - b'0',
                    _ => return Err(BoardError::Cell { position }),
                };
            }
            (count, in_row) = (count + 1, in_row + 1);
        }
        if count != 81 {
            return Err(BoardError::Length { cells: count });
        }
        Ok(board)
    }
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        Self::parse(text)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, cell) in self.to_text().into_iter().enumerate() {
            if f.alternate() && index != 0 {
                f.write_str(match (index % 27, index % 9, index % 3) {
                    (0, _, _) => "\n------+-------+------\n",
                    (_, 0, _) => "\n",
                    (_, _, 0) => " | ",
                    _ => " ",
                })?;
            }
            f.write_char(cell.into())?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}

/// A [`Board`] that is parsed and checked when the program is compiled.
///
/// ```
/// use sudoku_check::{Board, puzzle};
///
/// const FIRST: Board =
///     puzzle!("53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79");
/// assert!(FIRST.is_valid());
/// ```
///
/// A malformed board does not compile, and nor does one that repeats a digit:
///
/// ```compile_fail,E0080
/// const TWO_EIGHTS: sudoku_check::Board = sudoku_check::puzzle!(
///     "83..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
/// );
/// ```
#[macro_export]
macro_rules! puzzle {
    ($text:expr $(,)?) => {{
        // An item, unlike a `const` block, is evaluated by `cargo check` too.
        const CHECKED_PUZZLE: $crate::Board = match $crate::Board::parse($text) {
            ::core::result::Result::Ok(board) => {
                let valid = $crate::Masks::from_board(&board).is_ok();
                ::core::assert!(valid, "the puzzle repeats a digit in a row, column or box");
                board
            }
            _ => ::core::panic!("a puzzle is 81 cells, each 1-9 or a blank ('.' or '0')"),
        };
        CHECKED_PUZZLE
    }};
}
