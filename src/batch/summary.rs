//! Counting verdicts.

use core::ops::AddAssign;

use crate::Verdict;

/// How many boards had each [`Verdict`]. Summaries of several batches add up with `+=`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Summary {
    /// Valid boards with a blank.
    pub partial: u64,
    /// Valid boards with no blank.
    pub solved: u64,
    /// Boards that repeat a digit.
    pub conflict: u64,
    /// Boards with a cell that is neither a digit nor a blank.
    pub malformed: u64,
}

impl Summary {
    pub(super) fn count(&mut self, verdicts: &[Verdict]) {
        // Counters of one byte let the compiler count a vector of verdicts at a time.
        for run in verdicts.chunks(128) {
            let [mut solved, mut conflict, mut malformed] = [0u8; 3];
            for &verdict in run {
                solved += u8::from(verdict == Verdict::Solved);
                conflict += u8::from(verdict == Verdict::Conflict);
                malformed += u8::from(verdict == Verdict::Malformed);
            }
            self.partial += run.len() as u64 - u64::from(solved + conflict + malformed);
            self.solved += u64::from(solved);
            self.conflict += u64::from(conflict);
            self.malformed += u64::from(malformed);
        }
    }
}

impl AddAssign for Summary {
    fn add_assign(&mut self, other: Self) {
        self.partial += other.partial;
        self.solved += other.solved;
        self.conflict += other.conflict;
        self.malformed += other.malformed;
    }
}
