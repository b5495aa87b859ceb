//! Putting boards through the kernels.

use sudoku_check::{Backend, Batch, BatchError, Verdict};

use super::Tally;
use crate::failure::{Failure, Result};
use crate::layout::Sheet;
use crate::layout::table::{Skim, Table};

impl From<BatchError> for Failure {
    fn from(error: BatchError) -> Self {
        Self::Input(format!("internal error: {error}"))
    }
}

/// What the kernels said of a sheet.
pub struct Verdicts {
    pub boards: Vec<Verdict>,
    /// Whether each board is a solution that does not fit its puzzle.
    pub mismatched: Vec<bool>,
    pub tally: Tally,
}

pub fn check_sheet(sheet: &Sheet, backend: Backend) -> Result<Verdicts> {
    let mut boards = vec![Verdict::Malformed; sheet.boards.len()];
    Batch::digits(&sheet.boards).with_backend(backend).check_into(&mut boards)?;
    let count =
        |wanted: Verdict| boards.iter().filter(|&&verdict| verdict == wanted).count() as u64;
    let (invalid, malformed) = (count(Verdict::Conflict), count(Verdict::Malformed));
    let valid = boards.len() as u64 - invalid - malformed;
    let mut tally = Tally { valid, invalid, malformed, notes: sheet.notes, ..Tally::default() };
    sheet.fields.iter().for_each(|field| tally.name_field(field));

    let (mut solutions, mut puzzles, mut named) = (Vec::new(), Vec::new(), Vec::new());
    for (index, entry) in sheet.entries.iter().enumerate() {
        let Some(puzzle) = entry.puzzle else { continue };
        let fields = (sheet.entries[puzzle].field, entry.field);
        if !named.contains(&fields) {
            named.push(fields);
            tally.name_pair(&sheet.fields[fields.0], &sheet.fields[fields.1]);
        }
        if boards[index] != Verdict::Malformed && boards[puzzle] != Verdict::Malformed {
            solutions.push(index * 81);
            puzzles.push(puzzle * 81);
        }
    }
    let (cells, mut fits) = (sheet.boards.as_flattened(), vec![false; solutions.len()]);
    Batch::digits_at(cells, &solutions)?
        .with_backend(backend)
        .completes_into(Batch::digits_at(cells, &puzzles)?, &mut fits)?;
    let mut mismatched = vec![false; boards.len()];
    for (start, _) in solutions.iter().zip(fits).filter(|(_, fits)| !fits) {
        mismatched[start / 81] = true;
        tally.mismatched += 1;
    }
    Ok(Verdicts { boards, mismatched, tally })
}

/// Counts the boards where they lie in `text`. Gives `None` if one is malformed, since then the
/// skim may have gone wrong.
pub fn check_skim(table: &Table, skim: &Skim, text: &[u8], backend: Backend) -> Option<Tally> {
    let mut tally = Tally::default();
    for (index, column) in table.columns.iter().enumerate() {
        let boards = skim.column(index, text).ok()?.with_backend(backend);
        tally.count(boards.summary());
        tally.name_field(&column.field);
        if let Some(puzzle) = column.puzzle {
            let mut fits = vec![false; boards.len()];
            boards.completes_into(skim.column(puzzle, text).ok()?, &mut fits).ok()?;
            tally.mismatched += fits.iter().filter(|&&fits| !fits).count() as u64;
            tally.name_pair(&table.columns[puzzle].field, &column.field);
        }
    }
    (tally.malformed == 0).then_some(tally)
}
