//! One board in, one answer out.

use crate::kernel::Encoding;
use crate::{Backend, CellValue, Verdict};

/// Checks 81 bytes of text, row by row: `b'1'..=b'9'`, with `b'.'` or `b'0'` for a blank.
///
/// ```
/// use sudoku_check::{Verdict, check_text};
///
/// let mut cells = [b'.'; 81];
/// cells[0] = b'5';
/// assert_eq!(check_text(&cells), Verdict::Partial);
/// cells[10] = b'5';
/// assert_eq!(check_text(&cells), Verdict::Conflict);
/// cells[80] = b'x';
/// assert_eq!(check_text(&cells), Verdict::Malformed);
/// ```
#[inline]
#[must_use]
pub fn check_text(cells: &[u8; 81]) -> Verdict {
    Backend::best().check_one(cells, Encoding::Text)
}

/// Checks 81 numbers, row by row: `1..=9`, with `0` for a blank.
///
/// ```
/// use sudoku_check::{Verdict, check_digits};
///
/// let mut cells = [0; 81];
/// assert_eq!(check_digits(&cells), Verdict::Partial);
/// cells[80] = 17;
/// assert_eq!(check_digits(&cells), Verdict::Malformed);
/// ```
#[inline]
#[must_use]
pub fn check_digits(cells: &[u8; 81]) -> Verdict {
    Backend::best().check_one(cells, Encoding::Digits)
}

/// Whether no digit repeats. A blank is `'.'` or `'0'`; any other non-digit gives `false`.
///
/// For a `Vec<Vec<char>>`, which may have any size, see [`Board::from_rows`](crate::Board::from_rows).
///
/// ```
/// let mut board = [['.'; 9]; 9];
/// board[0][0] = '7';
/// assert!(sudoku_check::is_valid_sudoku(&board));
/// board[8][0] = '7';
/// assert!(!sudoku_check::is_valid_sudoku(&board));
/// ```
#[must_use]
pub fn is_valid_sudoku(board: &[[char; 9]; 9]) -> bool {
    let mut cells = [0; 81];
    for (cell, symbol) in cells.iter_mut().zip(board.as_flattened()) {
        *cell = symbol.to_cell();
    }
    check_digits(&cells).is_valid()
}
