//! Lines with which a reply checks its own answer.
//!
//! ```text
//! 5 3 4 6 7 8 9 1 2           the answer, which has eight more rows
//! Row 1: 5 3 4 6 7 8 9 1 2    a check, and no start of a second grid
//! Spalte 1: 5 6 1 8 4 7 9 2 3
//! ```

use super::search::{ProseSearch, QuotedBoard, has_many_digits};
use crate::value::reader::{Fit, Piece, Row};
use crate::value::{BoardShape, Notation, Reading};

/// The full grid whose rows, columns and boxes are all that the last lines of a text repeat.
pub fn checked_grid(search: &ProseSearch, text: &[u8], notation: Notation) -> Option<Reading> {
    let shape = notation.shape();
    let rows = search.pieces.iter().enumerate().filter_map(|(index, piece)| {
        Some((index, piece, piece.row().filter(|row| matches!(row.fit, Fit::Row | Fit::Board))?))
    });
    let labelled =
        rows.clone().rev().take_while(|(_, piece, row)| has_label(piece, row, text, shape));
    if let Some(end) = search.end_of_skimmed {
        // What is checked may be a skimmed board, which has no pieces.
        labelled.clone().next().filter(|(_, last, _)| last.span.start >= end)?;
        return checked_grid(&ProseSearch::with_care(text, notation), text, notation);
    }
    let (first, start, _) = labelled.last()?;

    let is_only_checked = |seen: &&QuotedBoard| {
        let Some(grid) = seen.digits().filter(|digits| !digits.contains(&0)) else { return false };
        let (mut end, mut checks) = (seen.span.end, 0);
        for (_, piece, row) in rows.clone().filter(|own| own.1.span.start >= seen.span.end) {
            let is_a_check = repeats_a_unit(row, grid, shape) || row.lists_the_digits(shape);
            if !is_a_check
                || has_many_digits(&text[end.min(piece.span.start)..piece.span.start], shape)
            {
                return false;
            }
            (end, checks) = (piece.span.end, checks + 1);
        }
        checks > 0 && !has_many_digits(&text[end..], shape)
    };
    // Checks that come right after a grid would spoil it, so it is sought without them. But the
    // grid may have labels too.
    let before = ProseSearch::among(search.pieces[..first].to_vec(), notation).boards.pop();
    let with_labels = search.boards.iter().filter(|seen| seen.span.end > start.span.start);
    // The checks make at most a grid each of rows, columns and boxes.
    let mut grids =
        before.iter().chain(with_labels.rev().take(4).collect::<Vec<_>>().into_iter().rev());
    grids.find(is_only_checked).map(|seen| seen.reading.clone())
}

/// A label may be words, or only a number as in `3:` and `3.`.
fn has_label(piece: &Piece, row: &Row, text: &[u8], shape: BoardShape) -> bool {
    let follows_a_number = || {
        let before = text[..piece.span.start].trim_ascii_end();
        matches!(before, [.., b'0'..=b'9', b':' | b')']) && text[piece.span.start - 1] != b'\n'
    };
    row.fit == Fit::Row
        && (!row.is_bare() || row.cells.len() == shape.side() + 1 || follows_a_number())
}

fn repeats_a_unit(row: &Row, grid: &[u8], shape: BoardShape) -> bool {
    let digits = || row.without_label(shape).iter().map(|cell| cell.digit());
    let Some(first) = digits().next() else { return false };
    let is_repeated = |start: usize, kind: usize| {
        let is_in_unit = |&cell: &usize| shape.units_of(cell)[kind] == shape.units_of(start)[kind];
        (0..grid.len()).filter(is_in_unit).map(|cell| grid[cell]).eq(digits())
    };
    let mut starts = (0..grid.len()).filter(|&cell| grid[cell] == first);
    starts.any(|start| (0..3).any(|kind| is_repeated(start, kind)))
}
