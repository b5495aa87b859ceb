//! From sheets of boards to verdicts and problems, in input order.

mod blocks;
mod duplicates;
mod problem;
mod solutions;
mod tally;
mod verdicts;

use duplicates::Duplicates;
pub use problem::{Fault, Location, Problem};
pub use solutions::read_with_solutions;
use sudoku_check::{Backend, Board, Verdict};
pub use tally::Tally;
use verdicts::{Verdicts, check_sheet};

use crate::failure::{Failure, Result};
use crate::input::Input;
use crate::layout::table::Table;
use crate::layout::{Opening, Sheet, Sink};
use crate::output::Output;

/// How much must be known of the boards to come.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Counts,
    Problems,
    Everything,
}

pub struct Checker<'a> {
    pub tally: Tally,
    pub output: Output<'a>,
    backend: Backend,
    threads: usize,
    duplicates: Option<Duplicates>,
}

impl<'a> Checker<'a> {
    pub fn new(output: Output<'a>, backend: Backend, threads: usize, duplicates: bool) -> Self {
        Self {
            tally: Tally::default(),
            output,
            backend,
            threads,
            duplicates: duplicates.then(Duplicates::default),
        }
    }

    fn detail(&self) -> Detail {
        if self.duplicates.is_some() || self.output.wants_every_board() {
            Detail::Everything
        } else if self.output.wants_problems() {
            Detail::Problems
        } else {
            Detail::Counts
        }
    }

    fn count(&mut self, tally: &Tally) {
        self.tally.add(tally);
        self.output.show_progress(self.tally.boards());
    }

    fn commit(&mut self, sheet: &Sheet, verdicts: &Verdicts) -> Result<()> {
        if self.detail().covers(&verdicts.tally) {
            let is_sound = self.explain(sheet, verdicts).map_err(Failure::Output)?;
            self.output
                .write_boards(sheet, &verdicts.boards, &is_sound)
                .map_err(Failure::Output)?;
        }
        self.count(&verdicts.tally);
        Ok(())
    }

    /// Reports each problem, and gives for each board whether it has none.
    fn explain(&mut self, sheet: &Sheet, verdicts: &Verdicts) -> std::io::Result<Vec<bool>> {
        let numbers: Vec<u32> = match &mut self.duplicates {
            Some(duplicates) => sheet.fields.iter().map(|field| duplicates.number(field)).collect(),
            None => Vec::new(),
        };
        let mut is_sound = Vec::with_capacity(sheet.entries.len());
        for (index, (entry, digits)) in sheet.entries.iter().zip(&sheet.boards).enumerate() {
            let (field, place) = (sheet.field_of(entry), &entry.place);
            let mut first = None;
            if let Some(duplicates) = self.duplicates.as_mut().filter(|_| !field.holds_solutions)
                && let Ok(board) = Board::from_digits(digits)
            {
                first = duplicates.note(&board, numbers[entry.field], place)?;
                self.tally.duplicates += u64::from(first.is_some());
            }
            let (verdict, is_mismatched) = (verdicts.boards[index], verdicts.mismatched[index]);
            is_sound.push(verdict.is_valid() && !is_mismatched && first.is_none());
            if is_sound[index] || !self.output.wants_problems() {
                continue;
            }
            let faults = [
                entry.damage.as_deref().map(Fault::Malformed),
                (verdict == Verdict::Conflict).then(|| Fault::invalid(digits)).flatten(),
                entry
                    .puzzle
                    .filter(|_| is_mismatched)
                    .and_then(|puzzle| Fault::mismatched(digits, &sheet.boards[puzzle])),
                first.map(|(field, place)| Fault::Duplicate(field, place)),
            ];
            for fault in faults.into_iter().flatten() {
                self.output.problem(&Problem { field, place, fault })?;
            }
        }
        Ok(is_sound)
    }
}

impl Detail {
    /// Whether boards with this tally must be looked at one by one.
    fn covers(self, tally: &Tally) -> bool {
        self == Self::Everything || self == Self::Problems && tally.problems() > 0
    }
}

impl Sink for Checker<'_> {
    fn open(&mut self, opening: Option<Opening<'_>>) -> Result<()> {
        self.output.open(opening)
    }

    fn take(&mut self, sheet: &mut Sheet) -> Result<()> {
        let outcome =
            check_sheet(sheet, self.backend).and_then(|verdicts| self.commit(sheet, &verdicts));
        sheet.clear();
        outcome
    }

    fn take_table(&mut self, table: &Table, input: &mut Input<'_>) -> Result<u64> {
        blocks::check_table(self, table, input)
    }

    fn skip(&mut self, name: &str, failure: Failure) -> Result<()> {
        match failure {
            Failure::NoBoards(cause) => {
                self.output.pass_over(name, &cause).map_err(Failure::Output)
            }
            Failure::Input(cause) => self.output.fail(name, &cause).map_err(Failure::Output),
            Failure::Output(_) => Err(failure),
        }
    }
}
