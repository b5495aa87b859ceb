//! Which rows of an input are kept, at one bit each.

use std::ops::Range;

use crate::run::Results;
use crate::value::Sizes;

/// Which records a copy has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// The records that pass, and the comments between records.
    Valid,
    /// The records that fail.
    Invalid,
}

const WORD_BITS: u64 = u64::BITS as u64;

#[derive(PartialEq)]
pub struct Mask {
    keep: Keep,
    /// A bit for each row, which is set if it failed.
    failed: Vec<u64>,
    /// The number of rows.
    pub len: u64,
    /// The sizes of the boards, by which the rows of an array are known.
    pub sizes: Sizes,
}

impl Mask {
    pub fn new(keep: Keep) -> Self {
        Self { keep, failed: Vec::new(), len: 0, sizes: Sizes::CLASSIC }
    }

    /// Adds the next sheet of an input whose records are its rows.
    pub fn add(&mut self, results: &Results<'_>) {
        let rows = &results.sheet.rows;
        self.sizes = rows.plan.sizes;
        self.len = self.len.max(rows.extent.start.items + rows.extent.length.items);
        self.failed.resize(self.len.div_ceil(WORD_BITS) as usize, 0);
        let failed = results.judgement.failed.iter();
        for row in failed.flat_map(|failed| rows.numbers_of(failed.row as usize)) {
            self.failed[(row / WORD_BITS) as usize] |= 1 << (row % WORD_BITS);
        }
    }

    /// Adds one row.
    pub fn push(&mut self, is_kept: bool) {
        self.failed.resize((self.len / WORD_BITS) as usize + 1, 0);
        let has_failed = is_kept == (self.keep == Keep::Invalid);
        self.failed[(self.len / WORD_BITS) as usize] |=
            u64::from(has_failed) << (self.len % WORD_BITS);
        self.len += 1;
    }

    /// For so many rows, all of which are kept.
    pub fn whole(len: u64) -> Self {
        Self { failed: vec![0; len.div_ceil(WORD_BITS) as usize], len, ..Self::new(Keep::Valid) }
    }

    pub fn count_kept(&self) -> u64 {
        let failed = self.failed.iter().map(|word| u64::from(word.count_ones())).sum();
        if self.keep == Keep::Valid { self.len - failed } else { failed }
    }

    pub fn keeps(&self, row: u64) -> bool {
        let word = self.failed.get((row / WORD_BITS) as usize);
        let has_failed = word.is_none_or(|word| word >> (row % WORD_BITS) & 1 == 1);
        has_failed == (self.keep == Keep::Invalid)
    }

    /// The runs of kept rows among `rows`.
    pub fn runs(&self, mut rows: Range<u64>) -> impl Iterator<Item = Range<u64>> {
        std::iter::from_fn(move || {
            let (start, end) = (rows.find(|&row| self.keeps(row))?, rows.end);
            Some(start..rows.find(|&row| !self.keeps(row)).unwrap_or(end))
        })
    }
}
