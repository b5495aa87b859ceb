//! Counting verdicts.

use core::iter::Sum;
use core::ops::{Add, AddAssign};

use crate::Verdict;

/// How many boards had each [`Verdict`]. Summaries of several batches add up.
///
/// ```
/// use sudoku_check::{Batch, Board, Summary};
///
/// let shelves = [vec![Board::EMPTY; 2], vec![Board::from_digits(&[5; 81])?]];
/// let all: Summary = shelves.iter().map(|boards| Batch::boards(boards).summary()).sum();
/// assert_eq!((all.valid(), all.total()), (2, 3));
/// # Ok::<(), sudoku_check::BoardError>(())
/// ```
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
    /// The boards that are partial or solved.
    #[must_use]
    pub const fn valid(&self) -> u64 {
        self.partial + self.solved
    }

    /// All the boards.
    #[must_use]
    pub const fn total(&self) -> u64 {
        self.valid() + self.conflict + self.malformed
    }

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

impl Add for Summary {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self += other;
        self
    }
}

impl Sum for Summary {
    fn sum<I: Iterator<Item = Self>>(summaries: I) -> Self {
        summaries.fold(Self::default(), Add::add)
    }
}

impl<'a> Sum<&'a Self> for Summary {
    fn sum<I: Iterator<Item = &'a Self>>(summaries: I) -> Self {
        summaries.copied().sum()
    }
}
