//! Whether one board was made from another, by their cells alone.
//!
//! A grid that has nothing to do with a puzzle agrees with a ninth of its clues, so one that agrees
//! with most of them is its answer.

use super::count_clues;

/// How well a board fills in a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Agreement {
    None,
    /// It is a full grid that keeps most of the clues, or an unfinished one that keeps nearly all.
    /// Two puzzles that were made from one grid may well share most.
    Nearly,
    /// It keeps every clue, and has more digits.
    Wholly,
}

impl Agreement {
    pub fn of(answer: &[u8], puzzle: &[u8]) -> Self {
        let (given, kept) = (count_clues(puzzle), clues_kept(answer, puzzle));
        // Chance could keep fewer clues than a row has.
        if answer.len() != puzzle.len()
            || count_clues(answer) <= given
            || kept * kept < puzzle.len()
        {
            Self::None
        } else if kept == given {
            Self::Wholly
        } else if is_most(kept, given) && (!answer.contains(&0) || is_nearly_all(kept, given)) {
            Self::Nearly
        } else {
            Self::None
        }
    }

    pub fn is_some(self) -> bool {
        self != Self::None
    }
}

/// Whether two boards have the same digit in most of the cells that the emptier one fills.
pub fn are_alike(one: &[u8], other: &[u8]) -> bool {
    let fewest = count_clues(one).min(count_clues(other));
    fewest == 0 || is_most(clues_kept(one, other), fewest)
}

fn clues_kept(answer: &[u8], puzzle: &[u8]) -> usize {
    puzzle.iter().zip(answer).filter(|&(clue, digit)| *clue > 0 && clue == digit).count()
}

/// Whether `count` is more than half of `all`, which is how most guesses are decided.
pub fn is_most(count: usize, all: usize) -> bool {
    count * 2 > all
}

/// Whether `count` is nine tenths of `all` or more.
pub fn is_nearly_all(count: usize, all: usize) -> bool {
    count * 10 >= all * 9
}
