//! Finding the values of a checked column for which their records fail.

use super::{ColumnVerdicts, FieldTally};
use crate::reason::{Difference, Reason};
use crate::sheet::Sheet;
use crate::status::Status;
use crate::value::Digits;

/// Rows that are tested for flaws all at once, with vector instructions. Most runs have none.
const RUN: usize = 64;

/// A value for which its record fails.
#[derive(Clone, Copy)]
pub struct Flaw {
    pub row: u32,
    pub column: u32,
    /// The first reason that holds for the value.
    pub reason: Reason,
    /// For an answer that has a blank or changes a clue, the row of its puzzle.
    pub unsolved_puzzle: Option<u32>,
    /// How far an answer is from filling in its puzzle, if both are boards.
    pub difference: Difference,
}

impl Flaw {
    /// For a value that is compared with no puzzle.
    pub fn new(row: u32, column: u32, reason: Reason) -> Self {
        Self { row, column, reason, unsolved_puzzle: None, difference: Difference::default() }
    }
}

/// Adds the flaws of one column to `flaws`, in the order of its rows, and counts its values.
pub fn find_flaws(
    sheet: &Sheet,
    checked: &[ColumnVerdicts],
    column: usize,
    flaws: &mut Vec<Flaw>,
) -> FieldTally {
    let ColumnVerdicts { statuses, fits } = &checked[column];
    let solved = statuses.count(|status| status == Status::Solved);
    let partial = statuses.count(|status| status == Status::Partial);
    let are_valid = solved + partial == statuses.len() as u64;
    let invalid = if are_valid { 0 } else { statuses.count(|status| status == Status::Conflict) };
    let values = (sheet.rows.len - sheet.rows.columns[column].gaps.len()) as u64;
    let malformed = values - partial - solved - invalid;
    let is_answer = sheet.rows.plan.fields[column].puzzle().is_some();
    let steps = if is_answer { sheet.rows.steps().len() as u64 } else { 0 };
    let tally = FieldTally { partial, solved, invalid, malformed, steps, ..FieldTally::default() };
    if are_valid && !is_answer {
        return tally;
    }

    let mut search = SuspectWalk { sheet, checked, column, flaws, tally };
    let is_suspect = |status: Status, fits: bool| !status.passes() | !fits;
    for (number, (statuses, fits)) in statuses.chunks(RUN).zip(fits.chunks(RUN)).enumerate() {
        let run = statuses.iter().zip(fits);
        if !run.clone().fold(false, |any, (&status, &fits)| any | is_suspect(status, fits)) {
            continue;
        }
        for (row, (&status, &fits)) in (number * RUN..).zip(run) {
            if is_suspect(status, fits) {
                let may_differ = !fits && status.is_board();
                let comparison =
                    if may_differ { search.compare(row) } else { Comparison::Needless };
                search.note(row, status, comparison);
            }
        }
    }
    search.tally
}

/// What came of comparing a value with its puzzle, cell by cell.
enum Comparison {
    /// The value is not an answer, is not a board, or is known to fill in its puzzle.
    Needless,
    /// The puzzle is not a board.
    Impossible,
    Made {
        puzzle_row: usize,
        difference: Difference,
    },
}

/// A walk down the suspect rows of one column.
struct SuspectWalk<'a> {
    sheet: &'a Sheet,
    column: usize,
    checked: &'a [ColumnVerdicts],
    flaws: &'a mut Vec<Flaw>,
    tally: FieldTally,
}

impl SuspectWalk<'_> {
    #[inline]
    fn compare(&mut self, row: usize) -> Comparison {
        let Sheet { text, rows } = self.sheet;
        let is_board =
            |&(row, puzzles): &(usize, usize)| self.checked[puzzles].statuses[row].is_board();
        let Some((puzzle_row, puzzles)) = rows.puzzle_of(row, self.column).filter(is_board) else {
            return Comparison::Impossible;
        };
        let (puzzles, answers) = (&rows.columns[puzzles], &rows.columns[self.column]);
        if let Some(puzzle) = puzzles.classic_in_place(puzzle_row)
            && let Some(answer) = answers.classic_in_place(row)
        {
            let difference = Difference::between(puzzle, answer);
            return Comparison::Made { puzzle_row, difference };
        }
        let (puzzle, answer) = (puzzles.digits(text, puzzle_row), answers.digits(text, row));
        let difference = match (&puzzle, &answer) {
            // With a length that is known when it is compiled, the loop is much faster.
            (Digits::Classic(puzzle), Digits::Classic(answer)) => {
                Difference::between(puzzle, answer)
            }
            _ => Difference::between(&puzzle, &answer),
        };
        Comparison::Made { puzzle_row, difference }
    }

    /// Counts the value in `row`, and keeps its flaw if it has one.
    #[inline]
    fn note(&mut self, row: usize, status: Status, comparison: Comparison) {
        let (difference, unsolved_puzzle) = match comparison {
            Comparison::Made { puzzle_row, difference } => {
                (Some(difference), difference.reason().map(|_| puzzle_row as u32))
            }
            Comparison::Needless | Comparison::Impossible => (None, None),
        };
        self.tally.mismatched += u64::from(unsolved_puzzle.is_some());
        if let Some(reason) = Reason::of_value(status, difference) {
            self.tally.reasons[reason] += 1;
            let (row, column) = (row as u32, self.column as u32);
            self.flaws.push(Flaw {
                row,
                column,
                reason,
                unsolved_puzzle,
                difference: difference.unwrap_or_default(),
            });
        } else if let Comparison::Impossible = comparison {
            self.tally.unjudged += 1;
        }
    }
}
