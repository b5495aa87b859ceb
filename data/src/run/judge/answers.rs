//! What only the whole record shows of an answer: that it echoes its puzzle, never leaves the thinking
//! that its prompt opened, or has another size.

use crate::sheet::{Rows, Sheet};
use crate::value::Damage;

/// The row and the column of an answer's puzzle, if that is a board.
fn whole_puzzle(rows: &Rows, row: usize, column: usize) -> Option<(usize, usize)> {
    rows.puzzle_of(row, column).filter(|&(row, puzzles)| rows.columns[puzzles].has_board(row))
}

/// Takes the board before the echo for the answer, in every reply that ends with one.
pub fn leave_out_echoes(Sheet { text, rows }: &mut Sheet) {
    for column in 0..rows.columns.len() {
        for (row, reading) in rows.columns[column].take_echoes() {
            if let Some((puzzle_row, puzzles)) = whole_puzzle(rows, row as usize, column) {
                let puzzle = rows.columns[puzzles].digits(text, puzzle_row);
                rows.columns[column].replace(row as usize, &reading.beside(&puzzle));
            }
        }
    }
}

/// A log may have the puzzle in one field, and the prompt that the model saw in another. So any field
/// of puzzles may open the thinking.
pub fn leave_out_thinking(Sheet { rows, .. }: &mut Sheet) {
    let plan = rows.plan.clone();
    for prompts in
        plan.puzzles().filter(|&own| !rows.columns[own].thinking.is_empty()).collect::<Vec<_>>()
    {
        let is_reply =
            |&own: &usize| plan.fields[own].puzzle().is_some() && plan.fields[own].holds_replies();
        for column in (0..plan.fields.len()).filter(is_reply) {
            for row in 0..rows.len {
                let (prompts, replies) = (&rows.columns[prompts], &rows.columns[column]);
                let opened = prompts.latest_value(row).and_then(|row| prompts.thinking(row));
                if opened.is_some_and(|opened| opened.covers(replies.thinking(row)))
                    && !replies.is_gap(row)
                {
                    rows.columns[column].spoil(row, Damage::Type("only thinking"));
                }
            }
        }
    }
}

/// With several sizes, an answer is malformed unless it has the size of its puzzle.
pub fn expect_size_of_puzzle(Sheet { rows, .. }: &mut Sheet) {
    if !rows.plan.sizes.are_several() {
        return;
    }
    for column in 0..rows.columns.len() {
        for row in 0..rows.len {
            let Some((puzzle_row, puzzles)) = whole_puzzle(rows, row, column) else { continue };
            let puzzle = rows.columns[puzzles].shape(puzzle_row).0.side();
            let answers = &mut rows.columns[column];
            let answer = answers.shape(row).0.side();
            if answer != puzzle && answers.has_board(row) {
                answers.spoil(row, Damage::OtherSizeThanPuzzle { answer, puzzle });
            }
        }
    }
}
