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

/// What [`crate::Board::solutions`] decides, by plain backtracking: 0, 1, or 2 for two or more.
///
/// A board that is not valid has none. On a sparse board with no solution it can take minutes.
///
/// ```
/// assert_eq!(sudoku_check::reference::count_solutions(&[['.'; 9]; 9]), 2);
/// ```
#[must_use]
pub fn count_solutions(board: &[[char; 9]; 9]) -> usize {
    if !is_valid_sudoku(board) {
        return 0;
    }
    let mut digits = board.map(|row| row.map(|cell| cell.to_digit(10).unwrap_or(0) as usize));
    count_completions(&mut digits, 2)
}

/// Tries each digit in the blank that allows the fewest, until `enough` solutions are found.
fn count_completions(board: &mut [[usize; 9]; 9], enough: usize) -> usize {
    let cells = (0..9).flat_map(|row| (0..9).map(move |column| (row, column)));
    let blanks = cells.filter(|&(row, column)| board[row][column] == 0);
    let Some((row, column)) =
        blanks.min_by_key(|&(row, column)| allowed(board, row, column).count())
    else {
        return 1;
    };
    let mut count = 0;
    for digit in allowed(board, row, column) {
        if count < enough {
            board[row][column] = digit;
            count += count_completions(board, enough - count);
        }
    }
    board[row][column] = 0;
    count
}

/// The digits that are not yet in the row, the column or the box of a cell.
fn allowed(
    board: &[[usize; 9]; 9],
    row: usize,
    column: usize,
) -> impl Iterator<Item = usize> + use<> {
    let mut is_taken = [false; 10];
    for step in 0..9 {
        is_taken[board[row][step]] = true;
        is_taken[board[step][column]] = true;
        is_taken[board[row / 3 * 3 + step / 3][column / 3 * 3 + step % 3]] = true;
    }
    (1..=9).filter(move |&digit| !is_taken[digit])
}
