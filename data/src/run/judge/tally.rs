//! The counts that come of judging a sheet.

use super::{AnswerResult, CellCounts};
use crate::reason::{Reason, ReasonCounts};
use crate::sheet::Asides;
use crate::summary::SizeCounts;

/// The counts of one sheet.
#[derive(Default)]
pub struct Tally {
    /// One for each field of the plan.
    pub fields: Vec<FieldTally>,
    pub records: u64,
    /// The records that fail, by their reason.
    pub reasons: ReasonCounts,
    pub duplicates: u64,
    /// The values that fail, by their reason.
    pub flaws: ReasonCounts,
    pub asides: Asides,
    /// How many puzzles have each number of clues. It is empty unless stats are wanted.
    pub clues: Vec<u32>,
    /// The records of each side, if sizes were told.
    pub sizes: Vec<(u8, SizeCounts)>,
    /// The groups of `--by`.
    pub groups: Vec<GroupTally>,
    /// Whether the field of `--by` has a value that names no group, such as a list.
    pub has_unfit_tag: bool,
}

impl Tally {
    pub fn failed(&self) -> u64 {
        self.reasons.total()
    }
}

/// The counts of the values of one field.
#[derive(Clone, Copy, Default)]
pub struct FieldTally {
    pub partial: u64,
    pub solved: u64,
    /// Boards that repeat a digit.
    pub invalid: u64,
    /// Values that are not boards, missing ones too.
    pub malformed: u64,
    /// Answers that have a blank or change a clue, whether or not they also repeat a digit.
    pub mismatched: u64,
    /// The values with a flaw, by its reason.
    pub reasons: ReasonCounts,
    /// Answers that have no flaw, but cannot be called right because their puzzle is not a board.
    pub unjudged: u64,
    /// Valid boards among the answers that are only steps on the way to one.
    pub steps: u64,
    pub cells: CellCounts,
}

impl FieldTally {
    pub fn add(&mut self, more: &Self) {
        self.partial += more.partial;
        self.solved += more.solved;
        self.invalid += more.invalid;
        self.malformed += more.malformed;
        self.mismatched += more.mismatched;
        self.reasons += more.reasons;
        self.unjudged += more.unjudged;
        self.steps += more.steps;
        self.cells.add(more.cells);
    }

    pub fn as_answers(&self) -> AnswerTally {
        let (of, reasons) = (self.boards() - self.steps, self.reasons);
        AnswerTally { right: of - reasons.total() - self.unjudged, of, reasons, cells: self.cells }
    }

    /// All the values, well formed or not.
    pub fn boards(&self) -> u64 {
        self.partial + self.solved + self.invalid + self.malformed
    }
}

/// The counts of some answers in one field.
#[derive(Clone, Copy, Default)]
pub struct AnswerTally {
    pub right: u64,
    pub of: u64,
    pub reasons: ReasonCounts,
    pub cells: CellCounts,
}

impl AnswerTally {
    pub fn add(&mut self, mark: &AnswerResult) {
        self.right += u64::from(mark.is_right);
        self.of += 1;
        if let Some(reason) = mark.reason {
            self.reasons[reason] += 1;
        }
        self.cells.add(mark.cells.unwrap_or_default());
    }
}

/// The counts of the records that have one tag.
#[derive(Default)]
pub struct GroupTally {
    pub tag: Option<String>,
    pub records: u64,
    pub reasons: ReasonCounts,
    /// One for each field of the plan.
    pub answers: Vec<AnswerTally>,
}

impl GroupTally {
    pub fn add_record(&mut self, reason: Option<Reason>) {
        self.records += 1;
        if let Some(reason) = reason {
            self.reasons[reason] += 1;
        }
    }
}
