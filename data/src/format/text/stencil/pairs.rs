//! Puzzles and solutions, side by side or in turn, of which only the solutions go through the check.
//!
//! A puzzle that a solved grid fills in has only cells, and repeats no digit. So comparing the two is
//! the test of the stencil too.

use std::ops::Range;

use sudoku_check::{Backend, Batch, Verdict};

use super::LARGEST_BATCH;
use crate::plan::Plan;
use crate::sheet::{Column, ColumnBoards, Rows};
use crate::value::{count as count_of, count_while};

/// A column of puzzles and one of their answers, whose boards both stay in the text.
#[derive(Clone, Copy)]
pub struct SolvedPair {
    puzzles: usize,
    answers: usize,
}

impl SolvedPair {
    pub fn among(columns: &[usize], plan: &Plan) -> Option<Self> {
        columns.iter().find_map(|&answers| {
            let puzzles = plan.fields[answers].puzzle()?;
            columns.contains(&puzzles).then_some(Self { puzzles, answers })
        })
    }

    #[inline(always)]
    pub fn has(self, column: usize) -> bool {
        column == self.puzzles || column == self.answers
    }

    #[inline(always)]
    pub fn is_in_text(self, rows: &Rows) -> bool {
        !rows.columns[self.puzzles].is_gathered() && !rows.columns[self.answers].is_gathered()
    }

    /// Tests the boards that both columns have in these rows, and notes the answers that are solutions.
    pub fn test(self, backend: Backend, text: &[u8], new: Range<usize>, rows: &mut Rows) -> Tested {
        let mut fits = std::mem::take(&mut rows.columns[self.answers].known_to_fit);
        fits.resize(new.end, false);
        let are_solved = &mut fits[new.clone()];
        let boards = |column: usize| ColumnBoards { column: &rows.columns[column], text, backend };
        let (puzzles, answers) = (boards(self.puzzles), boards(self.answers));
        if let Some((answers, puzzles)) = answers.batch(new.clone()).zip(puzzles.batch(new.clone()))
        {
            let _ = answers.solves_into(puzzles, are_solved);
        }
        let are_plain = |row: usize| puzzles.is_plain(row) && answers.is_plain(row);
        let tested = Tested::new(are_solved, |index| are_plain(new.start + index));

        let column = &mut rows.columns[self.answers];
        let verdict = |&is_solved| if is_solved { Verdict::Solved } else { Verdict::Malformed };
        column.known.resize(new.start, Verdict::Malformed);
        column.known.extend(are_solved.iter().map(verdict));
        column.known_to_fit = fits;
        tested
    }
}

pub struct Tested {
    /// The pairs before the first that has a byte which is no cell.
    pub plain: usize,
    /// How many of those are solved.
    pub solved: usize,
}

impl Tested {
    fn new(are_solved: &[bool], is_plain: impl Fn(usize) -> bool) -> Self {
        let (mut plain, mut solved) = (0, 0);
        loop {
            let run = count_while(&are_solved[plain..], |is_solved| is_solved);
            (plain, solved) = (plain + run, solved + run);
            if plain == are_solved.len() || !is_plain(plain) {
                return Self { plain, solved };
            }
            plain += 1;
        }
    }
}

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
    let is_same = |pair: &[u8]| {
        let (puzzle, solution) = pair.split_at(stride);
        puzzle[..8] == solution[..8] && puzzle[..81] == solution[..81]
    };
    let mut each_pair =
        text.get(first * stride..)?.get(..2 * pairs * stride)?.chunks_exact(2 * stride);
    let has_no_blank = each_pair.any(is_same);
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
