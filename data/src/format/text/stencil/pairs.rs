//! Puzzles and their solutions in turn, of which only the solutions go through the check.
//!
//! A puzzle that a solved grid fills in has only cells, and repeats no digit. So comparing the two is
//! the test of the stencil too.

use sudoku_check::{Backend, Batch, Verdict};

use super::LARGEST_BATCH;
use crate::sheet::Column;
use crate::value::count as count_of;

/// Notes the verdicts on `count` boards that are `stride` apart in `text`, if each solves the one
/// before it or is solved by the one after. Gives their number.
pub fn take_pairs(
    backend: Backend,
    text: &[u8],
    stride: usize,
    count: usize,
    column: &mut Column,
) -> Option<usize> {
    let every = |step: usize, first: usize, count: usize| {
        let boards = Batch::text_strided(&text[first * stride..], step * stride, count);
        boards.ok().map(|boards| boards.with_backend(backend))
    };
    let alone = |index: usize| {
        let mut verdict = [Verdict::Malformed];
        every(1, index, 1)?.check_into(&mut verdict).ok()?;
        verdict[0].is_valid().then_some(verdict[0])
    };
    // The batch may start with the solution of an earlier puzzle, and end with a puzzle.
    let ends = [alone(0)?, alone(count - 1)?];
    let first = usize::from(ends[0] == Verdict::Solved);
    let pairs = (count - first) / 2;

    let solutions = every(2, first + 1, pairs)?;
    let are_solved = &mut [false; LARGEST_BATCH][..pairs];
    solutions.solves_into(every(2, first, pairs)?, are_solved).ok()?;
    // A puzzle has a blank if it differs from its solution, which its first cells nearly always show.
    let each_pair = || text[first * stride..].chunks(2 * stride).take(pairs);
    let starts_alike = |pair: &[u8]| pair.first_chunk::<16>() == pair[stride..].first_chunk();
    let has_no_blank = each_pair().fold(false, |any, pair| any | starts_alike(pair))
        && each_pair().any(|pair| pair[..81] == pair[stride..][..81]);
    if count_of(are_solved, |own| own) < pairs || has_no_blank {
        return None;
    }

    let start = column.len();
    column.known.resize(start + count, Verdict::Malformed);
    let known = &mut column.known[start..];
    known[first..].as_chunks_mut().0.fill([Verdict::Partial, Verdict::Solved]);
    [known[0], known[count - 1]] = ends;
    column.known_to_fit.resize(start + count, false);
    column.known_to_fit[start + first..].as_chunks_mut().0.fill([false, true]);
    Some(count)
}
