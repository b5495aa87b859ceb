//! The definition, written to be read. It shares no code with the rest of the crate, so that a
//! slip in either shows up as a disagreement.

use std::collections::HashSet;

/// What [`crate::is_valid_sudoku`] decides, by 27 hash sets and one scan.
///
/// ```
/// let mut board = [['.'; 9]; 9];
/// (board[0][0], board[2][2]) = ('3', '3');
/// assert!(!sudoku_check::reference::is_valid_sudoku(&board));
/// ```
#[must_use]
pub fn is_valid_sudoku(board: &[[char; 9]; 9]) -> bool {
    let mut rows: [HashSet<char>; 9] = Default::default();
    let mut columns: [HashSet<char>; 9] = Default::default();
    let mut boxes: [HashSet<char>; 9] = Default::default();

    for (row, cells) in board.iter().enumerate() {
        for (column, &cell) in cells.iter().enumerate() {
            if cell == '.' || cell == '0' {
                continue;
            }
            let new_everywhere = rows[row].insert(cell)
                && columns[column].insert(cell)
                && boxes[row / 3 * 3 + column / 3].insert(cell);
            if !cell.is_ascii_digit() || !new_everywhere {
                return false;
            }
        }
    }
    true
}
