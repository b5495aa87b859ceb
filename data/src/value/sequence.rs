//! Pairs by order: cutting values that follow one another into records. The plan tries this on its
//! sample, and the run then does it to every sheet.
//!
//! With `P` for a puzzle, `A` for a full grid, `u` for an unfinished board that keeps the clues of
//! its puzzle, and `?` for a value that is no board:
//!
//! ```text
//! P A | P A A | P u u A | P u | P | P ? | ? A | P A u
//! ```

use std::ops::Range;

use super::{Agreement, Digits, count_while};

/// How far a value is filled in.
#[derive(Clone, Copy, PartialEq)]
pub enum Filling {
    Unfinished,
    Full,
    /// It is no board.
    Spoilt,
}

impl Filling {
    #[inline]
    pub fn of(digits: &[u8]) -> Self {
        // A minimum, unlike a search, is vectorised.
        let lowest = digits.iter().fold(u8::MAX, |lowest, &digit| lowest.min(digit));
        if lowest == 0 { Self::Unfinished } else { Self::Full }
    }
}

pub struct Sequence<'a, F> {
    pub fillings: &'a [Filling],
    /// Gives the board at an index.
    pub board: F,
}

impl<F: Fn(usize) -> Digits> Sequence<'_, F> {
    /// The records among these values, the first of which must start one.
    pub fn records(&self, values: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let mut start = values.start;
        std::iter::from_fn(move || {
            let record = (start < values.end).then(|| start..self.end_of(start, values.end))?;
            start = record.end;
            Some(record)
        })
    }

    /// How many of the first records among these values are surely a puzzle and one full grid.
    #[inline]
    pub fn plain_pairs(&self, values: Range<usize>) -> usize {
        // As one number, a pair need not be taken apart.
        let number = |[one, next]: [Filling; 2]| u16::from_le_bytes([one as u8, next as u8]);
        let is_plain = |pair| number(pair) == number([Filling::Unfinished, Filling::Full]);
        let count = count_while(self.fillings[values].as_chunks().0, is_plain);
        // What follows the last may belong to it.
        count.saturating_sub(1)
    }

    /// Where the record that starts at this value ends.
    #[inline]
    pub fn end_of(&self, start: usize, limit: usize) -> usize {
        let (mut has_grid, mut has_answer) = (self.is(start, Filling::Full), false);
        for next in start + 1..limit {
            let joins = match self.fillings[next] {
                Filling::Full => true,
                Filling::Spoilt => !has_grid && !has_answer,
                // After its answer, the same puzzle is one more record.
                Filling::Unfinished if has_grid => {
                    !self.is_answered(next) && self.adds_to(next, start)
                }
                Filling::Unfinished => self.works_on(next, start),
            };
            if !joins {
                return next;
            }
            has_grid |= self.is(next, Filling::Full);
            has_answer |= self.is(next, Filling::Spoilt);
        }
        limit
    }

    /// Whether a record starts here whatever came before, so that threads can part their work.
    pub fn is_fresh_start(&self, index: usize) -> bool {
        index > 0
            && self.is(index - 1, Filling::Full)
            && self.is(index, Filling::Unfinished)
            && self.is_answered(index)
    }

    #[inline]
    pub fn is(&self, index: usize, filling: Filling) -> bool {
        self.fillings.get(index) == Some(&filling)
    }

    #[inline]
    fn is_answered(&self, puzzle: usize) -> bool {
        self.is(puzzle + 1, Filling::Full) || self.works_on(puzzle + 1, puzzle)
    }

    /// Whether an unfinished board repeats a puzzle, or adds to it.
    fn works_on(&self, index: usize, puzzle: usize) -> bool {
        self.are_unfinished(index, puzzle) && (self.board)(index) == (self.board)(puzzle)
            || self.adds_to(index, puzzle)
    }

    fn adds_to(&self, index: usize, puzzle: usize) -> bool {
        self.are_unfinished(index, puzzle)
            && Agreement::of(&(self.board)(index), &(self.board)(puzzle)).is_some()
    }

    fn are_unfinished(&self, one: usize, other: usize) -> bool {
        self.is(one, Filling::Unfinished) && self.is(other, Filling::Unfinished)
    }
}
