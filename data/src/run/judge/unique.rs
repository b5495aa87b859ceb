//! Finding the puzzles that have no solution, or several.

use std::ops::{ControlFlow, Range};

use sudoku_check::{Batch, Solutions};

use super::Flaw;
use crate::order::in_order;
use crate::reason::Reason;
use crate::sheet::ColumnBoards;
use crate::small_search::SmallSearch;
use crate::status::Status;

/// Fewer puzzles than this are not worth a thread of their own.
const LEAST_SHARE: usize = 256;

/// Adds a flaw for each valid puzzle of a column that has not exactly one solution.
pub fn find_flaws(
    boards: ColumnBoards<'_>,
    column: usize,
    statuses: &[Status],
    threads: usize,
    flaws: &mut Vec<Flaw>,
) {
    let share = statuses.len().div_ceil(threads).max(LEAST_SHARE);
    let search = |part: usize| {
        let rows = part * share..statuses.len().min((part + 1) * share);
        rows.clone().zip(solutions(boards, statuses, rows))
    };
    in_order(
        vec![(); threads],
        statuses.len().div_ceil(share),
        |(), part, emit| _ = emit(search(part), 0),
        |counts| {
            for (row, count) in counts {
                if let Some(reason) = reason_for(count).filter(|_| statuses[row].is_valid()) {
                    flaws.push(Flaw::new(row as u32, column as u32, reason));
                }
            }
            ControlFlow::<()>::Continue(())
        },
    );
}

/// The count for each of the rows. It means nothing where there is no valid board, and any error
/// leaves it `None`.
fn solutions(
    boards: ColumnBoards<'_>,
    statuses: &[Status],
    rows: Range<usize>,
) -> Vec<Option<Solutions>> {
    let mut counts = vec![None; rows.len()];
    if let Some(puzzles) = boards.batch(rows.clone()) {
        let _ = puzzles.solutions_into(&mut counts);
        return counts;
    }
    let (mut classic, mut places, mut searches) =
        (Vec::new(), Vec::new(), Vec::<SmallSearch>::new());
    for (place, row) in rows.enumerate().filter(|&(_, row)| statuses[row].is_valid()) {
        let (cells, shape) = (boards.column.gathered(row), boards.column.shape(row));
        if let Ok(cells) = <[u8; 81]>::try_from(cells) {
            classic.push(cells);
            places.push(place);
            continue;
        }
        let known = searches.iter().position(|search| search.shape == shape).unwrap_or_else(|| {
            searches.push(SmallSearch::new(shape));
            searches.len() - 1
        });
        counts[place] = Some(searches[known].count(cells).0);
    }
    let mut found = vec![None; classic.len()];
    let _ = Batch::digits(&classic).with_backend(boards.backend).solutions_into(&mut found);
    for (place, count) in places.into_iter().zip(found) {
        counts[place] = count;
    }
    counts
}

/// A puzzle that could not be searched must not pass.
fn reason_for(count: Option<Solutions>) -> Option<Reason> {
    match count {
        Some(Solutions::One) => None,
        Some(Solutions::Several) => Some(Reason::SeveralSolutions),
        Some(Solutions::None) | None => Some(Reason::NoSolution),
    }
}
