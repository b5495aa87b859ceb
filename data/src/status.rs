//! What is known about each value of a column, found with as few runs of the kernel as will do.

use std::hint::select_unpredictable;
use std::ops::{Deref, DerefMut, Range};

use sudoku_check::Verdict;

use crate::value::{self, Damage};

/// The kernel is about this many times as fast on a board of a batch as on a board alone.
const BATCH_SPEEDUP: usize = 8;

/// What is known about one value, taken by itself.
///
/// The first four are in the order of [`Verdict`], so that converting is only a copy.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Status {
    /// No digit repeats, and the board has a blank or is a puzzle that its answer vouches for.
    Partial,
    /// No digit repeats, and no cell is blank.
    Solved,
    /// A digit repeats.
    Conflict,
    /// The value is a damaged board.
    Malformed,
    /// The value is absent, or has no trace of a board.
    Missing,
    /// The field has no part in this row, which is no fault.
    Gap,
    /// The kernel has not seen the value yet.
    Unchecked,
}

// The questions use `|` and not `matches!`, whose branches would keep loops from being vectorised.
impl Status {
    /// The status of a value that is not a board.
    #[inline]
    pub fn of_damage(damage: &Damage) -> Self {
        if damage.is_missing() { Self::Missing } else { Self::Malformed }
    }

    #[inline]
    pub fn is_valid(self) -> bool {
        (self == Self::Partial) | (self == Self::Solved)
    }

    /// Whether the value is well formed, so that its digits mean something.
    #[inline]
    pub fn is_board(self) -> bool {
        self.is_valid() | (self == Self::Conflict)
    }

    /// Whether the value gives its record no cause to fail.
    #[inline]
    pub fn passes(self) -> bool {
        self.is_valid() | (self == Self::Gap)
    }
}

impl From<Verdict> for Status {
    #[inline]
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Partial => Self::Partial,
            Verdict::Solved => Self::Solved,
            Verdict::Conflict => Self::Conflict,
            Verdict::Malformed => Self::Malformed,
        }
    }
}

/// The status of each row of a column. It is started in one of two ways, and then
/// [`check_the_rest`](Self::check_the_rest) settles the rows that are still unchecked.
#[derive(Default)]
pub struct Statuses {
    rows: Vec<Status>,
    /// Room for the kernel to write in.
    verdicts: Vec<Verdict>,
}

impl Statuses {
    /// Starts `len` rows from the verdicts that a reader got for the first of them. A reader
    /// leaves `Malformed` where it got none.
    pub fn start_from_verdicts(&mut self, known: &[Verdict], len: usize) {
        self.rows.clear();
        // An `if` or a `match` here becomes a table, which keeps the loop from being vectorised.
        self.rows.extend(known.iter().map(|&verdict| {
            select_unpredictable(verdict == Verdict::Malformed, Status::Unchecked, verdict.into())
        }));
        self.rows.resize(len, Status::Unchecked);
    }

    /// Starts a column of puzzles from their answers. A puzzle is valid if a solved grid fills it
    /// in, so most puzzles need no check of their own.
    pub fn start_from_answers(&mut self, answers: &[Status], fits: &[bool]) {
        self.rows.clear();
        self.rows.extend(answers.iter().zip(fits).map(|(&answer, &fits)| {
            if (answer == Status::Solved) & fits { Status::Partial } else { Status::Unchecked }
        }));
    }

    /// Runs the kernel on the unchecked rows. `kernel` writes the verdicts on a range of rows, or
    /// gives `None` if those can hold no board.
    pub fn check_the_rest(&mut self, kernel: impl Fn(Range<usize>, &mut [Verdict]) -> Option<()>) {
        let len = self.rows.len();
        let unchecked = self.count(|status| status == Status::Unchecked) as usize;
        if unchecked > len / BATCH_SPEEDUP {
            self.check(0..len, &kernel);
        } else {
            let mut row = 0;
            for _ in 0..unchecked {
                row += value::count_while(&self.rows[row..], |own| own != Status::Unchecked);
                self.check(row..row + 1, &kernel);
            }
        }
    }

    fn check(
        &mut self,
        rows: Range<usize>,
        kernel: impl Fn(Range<usize>, &mut [Verdict]) -> Option<()>,
    ) {
        self.verdicts.resize(rows.len(), Verdict::Malformed);
        if kernel(rows.clone(), &mut self.verdicts).is_none() {
            self.verdicts.fill(Verdict::Malformed);
        }
        for (status, &verdict) in self.rows[rows].iter_mut().zip(&self.verdicts) {
            *status = verdict.into();
        }
    }

    /// How many rows have a status that `is_counted`.
    #[inline]
    pub fn count(&self, is_counted: impl Fn(Status) -> bool) -> u64 {
        value::count(&self.rows, is_counted) as u64
    }
}

impl Deref for Statuses {
    type Target = [Status];

    #[inline]
    fn deref(&self) -> &[Status] {
        &self.rows
    }
}

impl DerefMut for Statuses {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Status] {
        &mut self.rows
    }
}
