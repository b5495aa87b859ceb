//! Why a record fails. Files, Python and single replies are all decided here.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{AddAssign, Index, IndexMut};

use serde::Serialize;

use crate::status::Status;
use crate::value::COUNTED_AT_ONCE;

/// Why a record fails: the first of these that holds, for its puzzle and then for its answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// The value is absent, null or empty, or has no run of a row's cells.
    Missing = 1,
    /// It is any other value that is not a board.
    Malformed,
    /// A digit repeats in a row, a column or a box.
    Conflict,
    /// An answer has a blank.
    Incomplete,
    /// An answer changes a clue of its puzzle.
    ClueChanged,
    /// The puzzle came before, or is among those that it is compared with.
    Duplicate,
    /// No way to fill in the puzzle gives a solved board. It ranks just after the puzzle's conflict.
    NoSolution,
    /// Two or more ways do.
    SeveralSolutions,
}

impl Reason {
    const ALL: [Self; 8] = [
        Self::Missing,
        Self::Malformed,
        Self::Conflict,
        Self::Incomplete,
        Self::ClueChanged,
        Self::Duplicate,
        Self::NoSolution,
        Self::SeveralSolutions,
    ];

    /// What is wrong with one value. `difference` is given for an answer that has a puzzle.
    #[inline]
    pub(crate) fn of_value(status: Status, difference: Option<Difference>) -> Option<Self> {
        match status {
            Status::Gap => None,
            Status::Missing => Some(Self::Missing),
            // A value that was never checked must not pass.
            Status::Malformed | Status::Unchecked => Some(Self::Malformed),
            Status::Conflict => Some(Self::Conflict),
            Status::Partial | Status::Solved => difference?.reason(),
        }
    }

    /// Its index in [`ALL`](Self::ALL). The numbers start at 1, since Python has 0 for "none".
    fn position(self) -> usize {
        self as usize - Self::Missing as usize
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Missing => "missing",
            Self::Malformed => "malformed",
            Self::Conflict => "conflict",
            Self::Incomplete => "incomplete",
            Self::ClueChanged => "clue_changed",
            Self::Duplicate => "duplicate",
            Self::NoSolution => "no_solution",
            Self::SeveralSolutions => "several_solutions",
        })
    }
}

/// How far an answer is from filling in its puzzle.
#[derive(Clone, Copy, Default)]
pub struct Difference {
    pub blanks: u16,
    /// Clues that the answer changes or leaves blank.
    pub clues_changed: u16,
}

impl Difference {
    #[inline(always)]
    pub fn between(puzzle: &[u8], answer: &[u8]) -> Self {
        let mut difference = Self::default();
        // Counters of one byte let the compiler count a vector of cells at a time.
        for (puzzle, answer) in puzzle.chunks(COUNTED_AT_ONCE).zip(answer.chunks(COUNTED_AT_ONCE)) {
            let (mut blanks, mut clues_changed) = (0, 0);
            for (&clue, &digit) in puzzle.iter().zip(answer) {
                blanks += u8::from(digit == 0);
                clues_changed += u8::from((clue != 0) & (clue != digit));
            }
            difference.blanks += u16::from(blanks);
            difference.clues_changed += u16::from(clues_changed);
        }
        difference
    }

    /// `None` if the answer fills in the puzzle.
    #[inline]
    pub fn reason(self) -> Option<Reason> {
        if self.blanks > 0 {
            Some(Reason::Incomplete)
        } else if self.clues_changed > 0 {
            Some(Reason::ClueChanged)
        } else {
            None
        }
    }
}

/// The part of a record in which a value is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    /// A puzzle, or any other board that answers nothing.
    Puzzle,
    Answer,
}

/// Picks, among all that is wrong with a record, the flaw that gives the record its reason.
///
/// A bad puzzle comes before a bad answer, since nothing can answer it. A duplicate comes last, so
/// that seeking duplicates changes the reason of no record that fails anyway.
#[inline]
pub fn deciding_flaw<T>(
    flaws: impl IntoIterator<Item = T>,
    describe: impl Fn(&T) -> (Side, Reason),
) -> Option<T> {
    flaws.into_iter().min_by_key(|flaw| {
        let (side, reason) = describe(flaw);
        (reason == Reason::Duplicate, side, reason)
    })
}

/// A count for each reason.
#[derive(Clone, Copy, Default)]
pub struct ReasonCounts([u64; Reason::ALL.len()]);

impl ReasonCounts {
    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    /// Adds these counts to a map, which holds only the reasons that occur.
    pub fn add_to(&self, counts: &mut BTreeMap<Reason, u64>) {
        for reason in Reason::ALL {
            if self[reason] > 0 {
                *counts.entry(reason).or_default() += self[reason];
            }
        }
    }
}

impl Index<Reason> for ReasonCounts {
    type Output = u64;

    fn index(&self, reason: Reason) -> &u64 {
        &self.0[reason.position()]
    }
}

impl IndexMut<Reason> for ReasonCounts {
    fn index_mut(&mut self, reason: Reason) -> &mut u64 {
        &mut self.0[reason.position()]
    }
}

impl AddAssign for ReasonCounts {
    fn add_assign(&mut self, more: Self) {
        for reason in Reason::ALL {
            self[reason] += more[reason];
        }
    }
}
