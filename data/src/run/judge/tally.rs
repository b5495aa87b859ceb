//! The counts that come of judging a sheet.

use crate::reason::ReasonCounts;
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
    /// Puzzles that have no solution, or several.
    pub improper: u64,
    pub asides: Asides,
    /// How many puzzles have each number of clues. It is empty unless stats are wanted.
    pub clues: Vec<u32>,
    /// The records of each side, if sizes were told.
    pub sizes: Vec<(u8, SizeCounts)>,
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
    /// Values that are no boards, missing ones too.
    pub malformed: u64,
    /// Answers that have a blank or change a clue, whether or not they also repeat a digit.
    pub mismatched: u64,
    /// The values with a flaw, by its reason.
    pub reasons: ReasonCounts,
    /// Answers that have no flaw, but cannot be called right because their puzzle is no board.
    pub unjudged: u64,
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
    }

    /// All the values, well formed or not.
    pub fn boards(&self) -> u64 {
        self.partial + self.solved + self.invalid + self.malformed
    }
}
