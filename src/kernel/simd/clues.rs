//! Comparing a solution with its puzzle, a vector of cells at a time.

use super::vector::{Vector, cell_table, span};
use crate::kernel::{Boards, Encoding};

#[inline(always)]
pub(super) fn complete_many<V: Vector>(
    token: V::Token,
    solutions: Boards<'_>,
    puzzles: Boards<'_>,
    answers: &mut [bool],
) {
    // Each arm is compiled apart, so that its loop need not ask how the boards lie.
    match (solutions.are_strided(), puzzles.are_strided()) {
        (true, true) => complete_each::<V>(token, solutions, puzzles, answers),
        (false, false) => complete_each::<V>(token, solutions, puzzles, answers),
        _ => complete_each::<V>(token, solutions, puzzles, answers),
    }
}

#[inline(always)]
fn complete_each<V: Vector>(
    token: V::Token,
    solutions: Boards<'_>,
    puzzles: Boards<'_>,
    answers: &mut [bool],
) {
    let count = answers.len().min(solutions.len()).min(puzzles.len());
    for (index, answer) in answers[..count].iter_mut().enumerate() {
        if let (Some(solution), Some(puzzle)) = (solutions.get(index), puzzles.get(index)) {
            *answer =
                !faults::<V>(token, solution, solutions.encoding, puzzle, puzzles.encoding).any();
        }
    }
}

/// All zero only if `solution` [completes](crate::kernel::completes) `puzzle`.
#[inline(always)]
pub(in crate::kernel) fn faults<V: Vector>(
    token: V::Token,
    solution: &[u8; 81],
    solution_encoding: Encoding,
    puzzle: &[u8; 81],
    puzzle_encoding: Encoding,
) -> V {
    let blanks = match puzzle_encoding {
        Encoding::Text => &const { cell_table(Encoding::Text, 0) },
        Encoding::Digits => &const { cell_table(Encoding::Digits, 0) },
    };
    let (zero, recode) =
        (solution_encoding.zero(), solution_encoding.zero() ^ puzzle_encoding.zero());
    let (mut lowest, mut highest) = (V::splat(token, u8::MAX), V::splat(token, 0));
    let mut changed = V::splat(token, 0);
    unroll!(first in [0, 1, 2, 3, 4, 5] {
        if let (Some(answers), Some(clues)) = (span::<V>(token, solution, first), span::<V>(token, puzzle, first)) {
            let filled = V::table(token, blanks).lookup(clues).xor(clues);
            let differs = answers.xor(clues).xor(V::splat(token, recode));
            changed = changed.or(filled.min(differs));
            (lowest, highest) = (lowest.min(answers), highest.max(answers));
        }
    });
    let too_low = V::splat(token, zero + 1).saturating_sub(lowest);
    changed.or(too_low).or(highest.saturating_sub(V::splat(token, zero + 9)))
}
