//! Finding the puzzles that have no solution, or several.

use std::ops::ControlFlow;

use sudoku_check::Solutions;

use super::{Boards, Flaw};
use crate::order::in_order;
use crate::reason::Reason;
use crate::status::Status;

/// Fewer puzzles than this are not worth a thread of their own.
const LEAST_SHARE: usize = 256;

/// Adds a flaw for each valid puzzle of a column that has not exactly one solution.
pub fn find_flaws(
    boards: Boards<'_>,
    column: usize,
    statuses: &[Status],
    threads: usize,
    flaws: &mut Vec<Flaw>,
) {
    let share = statuses.len().div_ceil(threads).max(LEAST_SHARE);
    let search = |part: usize| {
        let rows = part * share..statuses.len().min((part + 1) * share);
        let counts = boards.solutions(column, rows.clone());
        let flaw = |(row, count): (usize, Option<Solutions>)| {
            let reason = statuses[row].is_valid().then(|| reason_for(count))??;
            Some(Flaw { row: row as u32, column: column as u32, reason, unsolved_puzzle: None })
        };
        rows.zip(counts).filter_map(flaw).collect::<Vec<Flaw>>()
    };
    in_order(
        vec![(); threads],
        statuses.len().div_ceil(share),
        |(), part, emit| _ = emit(search(part), 0),
        |found| {
            flaws.extend(found);
            ControlFlow::<()>::Continue(())
        },
    );
}

/// A puzzle that could not be searched must not pass.
fn reason_for(count: Option<Solutions>) -> Option<Reason> {
    match count {
        Some(Solutions::One) => None,
        Some(Solutions::Several) => Some(Reason::SeveralSolutions),
        Some(Solutions::None) | None => Some(Reason::NoSolution),
    }
}
