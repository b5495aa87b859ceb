//! Counting the solutions of a puzzle, up to two. `docs/kernels.md` explains how.
//!
//! The deductions are written once, over [`Lanes`]. A vector runs them on many puzzles at once, and
//! a `u16` on one.

mod careful;
mod choice;
mod deduce;
mod history;
mod lanes;
#[cfg(any(
    all(target_arch = "x86_64", target_feature = "sse2"),
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128"),
))]
pub(super) mod many;
#[cfg(test)]
mod tests;

pub(crate) use careful::{count, search};
pub(super) use lanes::Lanes;

use crate::{Solutions, Verdict};

/// The candidates of a blank cell: a bit for each digit, of which 1 has the lowest.
const ALL_DIGITS: u16 = 0x1FF;

/// No puzzle with fewer clues has exactly one solution, as McGuire, Tugemann and Civario showed in
/// 2012. So its first solution settles the count.
const FEWEST_CLUES: u8 = 17;

/// The candidates of a well-formed cell in either encoding, by its low four bits.
#[inline(always)]
fn candidates(cell: u8) -> u16 {
    const ALL: u16 = ALL_DIGITS;
    const TABLE: [u16; 16] = [ALL, 1, 2, 4, 8, 16, 32, 64, 128, 256, ALL, ALL, ALL, ALL, ALL, ALL];
    TABLE[usize::from(cell % 16)]
}

#[inline(always)]
fn count_clues(puzzle: &[u8; 81]) -> u8 {
    puzzle.iter().fold(0, |clues, &cell| clues + u8::from(matches!(cell % 16, 1..=9)))
}

/// The answer for a board that needs no search: one that is not [`Verdict::Partial`].
#[inline(always)]
pub(super) fn without_search(verdict: Verdict) -> Option<Solutions> {
    match verdict {
        Verdict::Solved => Some(Solutions::One),
        Verdict::Conflict => Some(Solutions::None),
        Verdict::Partial | Verdict::Malformed => None,
    }
}
