//! The result of each answer by itself, where the counts of a whole field are not enough.

use std::ops::Range;

use super::Judgement;
use crate::reason::Reason;
use crate::sheet::Sheet;
use crate::status::Status;
use crate::value::count_clues;

/// How one answer did.
#[derive(Clone, Copy)]
pub struct AnswerResult {
    pub row: usize,
    pub column: usize,
    /// An answer to a puzzle that is not a board is not right, though it may have no `reason`.
    pub is_right: bool,
    pub reason: Option<Reason>,
    /// `None` unless its puzzle and a key to that are boards.
    pub cells: Option<CellCounts>,
}

/// The blanks of the puzzles that have a key, and how many of them are filled in as the key does.
#[derive(Clone, Copy, Default)]
pub struct CellCounts {
    pub all: u64,
    pub right: u64,
}

impl CellCounts {
    pub fn add(&mut self, more: Self) {
        self.all += more.all;
        self.right += more.right;
    }
}

impl Judgement {
    /// Marks each answer in these rows, which must start with a record.
    pub fn marks(&self, sheet: &Sheet, rows: Range<usize>) -> Vec<AnswerResult> {
        let plan = &sheet.rows.plan;
        let keys: Vec<_> = (0..plan.fields.len()).map(|puzzle| plan.key_to(puzzle)).collect();
        let first_flaw = self.flaws.partition_point(|flaw| (flaw.row as usize) < rows.start);
        let mut flaws = self.flaws[first_flaw..].iter().peekable();
        let mut marks = Vec::new();
        for row in rows {
            let values =
                self.columns.iter().enumerate().filter(|(_, own)| own.statuses[row] != Status::Gap);
            for (column, _) in values {
                let place = (row as u32, column as u32);
                while flaws.next_if(|flaw| (flaw.row, flaw.column) < place).is_some() {}
                let flaw = flaws.next_if(|flaw| (flaw.row, flaw.column) == place);
                let is_step = sheet.rows.steps().binary_search(&(row as u32)).is_ok();
                let Some(puzzle) = plan.fields[column].puzzle().filter(|_| !is_step) else {
                    continue;
                };
                let board_in = |column: usize| {
                    let row = sheet.rows.columns[column].latest_value(row)?;
                    self.columns[column].statuses[row].is_board().then_some(row)
                };
                // A key from before the puzzle is that of an earlier record.
                let key = keys[puzzle].filter(|&key| board_in(key) >= board_in(puzzle));
                marks.push(AnswerResult {
                    row,
                    column,
                    is_right: flaw.is_none() && board_in(puzzle).is_some(),
                    reason: flaw.map(|flaw| flaw.reason),
                    cells: key.and_then(|key| count_cells(sheet, board_in, [puzzle, key, column])),
                });
            }
        }
        marks
    }
}

/// Takes the columns of a puzzle, its key and an answer, and for each column the row of its board.
fn count_cells(
    sheet: &Sheet,
    row_of: impl Fn(usize) -> Option<usize>,
    columns: [usize; 3],
) -> Option<CellCounts> {
    let board =
        |column: usize| Some(sheet.rows.columns[column].digits(&sheet.text, row_of(column)?));
    let [Some(puzzle), Some(key), answer] = columns.map(board) else { return None };
    let is_right =
        |((&clue, &key), &digit): ((&u8, &u8), &u8)| (clue == 0) & (digit != 0) & (digit == key);
    let cells = puzzle.iter().zip(key.iter()).zip(answer.as_deref().unwrap_or_default());
    Some(CellCounts {
        all: (puzzle.len() - puzzle.with(count_clues)) as u64,
        right: cells.map(|cell| u16::from(is_right(cell))).sum::<u16>().into(),
    })
}
