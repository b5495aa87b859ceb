//! What only the whole record shows of an answer: that it echoes its puzzle, or has another size.

use crate::sheet::{Column, Sheet};
use crate::value::Damage;

/// Takes the board before the echo for the answer, in every reply that ends with one.
pub fn leave_out_echoes(Sheet { text, rows }: &mut Sheet) {
    for (column, field) in rows.plan.fields.iter().enumerate() {
        if rows.columns[column].may_have_echoes()
            && let Some(puzzle) = field.puzzle()
            && let Ok([answers, puzzles]) = rows.columns.get_disjoint_mut([column, puzzle])
        {
            let puzzle_rows = puzzle_rows(puzzles);
            answers.leave_out_echoes(|row| Some(puzzles.digits(text, puzzle_rows[row]?)));
        }
    }
}

/// With several sizes, an answer is malformed unless it has the size of its puzzle.
pub fn expect_size_of_puzzle(Sheet { rows, .. }: &mut Sheet) {
    for (column, field) in rows.plan.fields.iter().enumerate() {
        if rows.plan.sizes.are_several()
            && let Some(puzzle) = field.puzzle()
            && let Ok([answers, puzzles]) = rows.columns.get_disjoint_mut([column, puzzle])
        {
            for (row, puzzle_row) in puzzle_rows(puzzles).into_iter().enumerate() {
                let Some(puzzle_row) = puzzle_row.filter(|_| answers.has_board(row)) else {
                    continue;
                };
                let (answer, puzzle) =
                    (answers.shape(row).0.side(), puzzles.shape(puzzle_row).0.side());
                if answer != puzzle {
                    answers.spoil(row, Damage::OtherSizeThanPuzzle { answer, puzzle });
                }
            }
        }
    }
}

/// For each row, the row of its puzzle if that is a board. A gap continues the puzzle above it.
fn puzzle_rows(puzzles: &Column) -> Vec<Option<usize>> {
    let mut latest = None;
    let puzzle_row = |row: usize| {
        if !puzzles.is_gap(row) {
            latest = puzzles.damage(row).is_none().then_some(row);
        }
        latest
    };
    (0..puzzles.len()).map(puzzle_row).collect()
}
