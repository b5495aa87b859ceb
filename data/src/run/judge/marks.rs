//! The result of each answer by itself, where the counts of a whole field are not enough.

use std::ops::Range;

use super::Judgement;
use crate::grade::cells_right;
use crate::reason::Reason;
use crate::sheet::Sheet;
use crate::status::Status;
use crate::value::count_clues;

/// How one answer did.
#[derive(Clone, Copy)]
pub struct Mark {
    pub row: usize,
    pub column: usize,
    /// An answer to a puzzle that is not a board is not right, though it may have no `reason`.
    pub is_right: bool,
    pub reason: Option<Reason>,
    pub cells: CellCounts,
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
    pub fn marks(&self, sheet: &Sheet, rows: Range<usize>) -> Vec<Mark> {
        let plan = &sheet.rows.plan;
        let keys: Vec<_> = (0..plan.fields.len()).map(|puzzle| plan.key_to(puzzle)).collect();
        let first_flaw = self.flaws.partition_point(|flaw| (flaw.row as usize) < rows.start);
        let mut flaws = self.flaws[first_flaw..].iter().peekable();
        // A puzzle and its key hold for all further answers of their record.
        let mut latest = vec![None; plan.fields.len()];
        let mut marks = Vec::new();
        for row in rows {
            let values =
                self.columns.iter().enumerate().filter(|(_, own)| own.statuses[row] != Status::Gap);
            for (column, own) in values.clone() {
                latest[column] = own.statuses[row].is_board().then_some(row);
            }
            for (column, _) in values {
                let place = (row as u32, column as u32);
                while flaws.next_if(|flaw| (flaw.row, flaw.column) < place).is_some() {}
                let flaw = flaws.next_if(|flaw| (flaw.row, flaw.column) == place);
                let is_step = sheet.rows.steps().binary_search(&(row as u32)).is_ok();
                let Some(puzzle) = plan.fields[column].puzzle().filter(|_| !is_step) else {
                    continue;
                };
                // A key from before the puzzle is that of an earlier record.
                let key = keys[puzzle].filter(|&key| latest[key] >= latest[puzzle]);
                marks.push(Mark {
                    row,
                    column,
                    is_right: flaw.is_none() && latest[puzzle].is_some(),
                    reason: flaw.map(|flaw| flaw.reason),
                    cells: key.map_or(CellCounts::default(), |key| {
                        count_cells(sheet, &latest, [puzzle, key, column])
                    }),
                });
            }
        }
        marks
    }
}

/// Takes the columns of a puzzle, its key and an answer, and for each column the row of its board.
fn count_cells(sheet: &Sheet, rows: &[Option<usize>], columns: [usize; 3]) -> CellCounts {
    let board = |column: usize| Some(sheet.rows.columns[column].digits(&sheet.text, rows[column]?));
    let [Some(puzzle), Some(key), answer] = columns.map(board) else {
        return CellCounts::default();
    };
    CellCounts {
        all: (puzzle.len() - puzzle.with(count_clues)) as u64,
        right: answer.map_or(0, |answer| cells_right(&puzzle, &key, &answer)).into(),
    }
}
