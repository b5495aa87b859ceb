//! Checking and scoring many 9x9 boards.

use std::num::NonZero;

use numpy::PyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sudoku_check::{BatchError, Verdict};
use sudoku_check_data::Reason;
use sudoku_check_data::unstable::{Counts, Seek, grade_wrong_answers};

use crate::reader::Reader;
use crate::shares::Shares;
use crate::source::Source;

/// The number of each board's verdict.
#[pyfunction]
pub fn check<'py>(
    py: Python<'py>,
    boards: &Source,
    threads: Option<NonZero<usize>>,
) -> PyResult<Bound<'py, PyArray1<u8>>> {
    let reader = Reader::new(boards, Seek::Strictly)?;
    Shares::of(boards, threads).fill(py, |range, room, numbers: &mut [u8]| {
        let mut verdicts = vec![Verdict::Malformed; range.len()];
        reader.batch(range, &mut room.boards)?.check_into(&mut verdicts).map_err(to_python)?;
        for (number, verdict) in numbers.iter_mut().zip(verdicts) {
            *number = verdict as u8;
        }
        Ok(())
    })
}

/// For each puzzle 0, 1, or 2 for several solutions; or -1 if it is malformed.
#[pyfunction]
pub fn count_solutions<'py>(
    py: Python<'py>,
    puzzles: &Source,
    threads: Option<NonZero<usize>>,
) -> PyResult<Bound<'py, PyArray1<i8>>> {
    let reader = Reader::new(puzzles, Seek::Strictly)?;
    Shares::of_searches(puzzles, threads).fill(py, |range, room, numbers: &mut [i8]| {
        let mut counts = vec![None; range.len()];
        reader.batch(range, &mut room.boards)?.solutions_into(&mut counts).map_err(to_python)?;
        for (number, count) in numbers.iter_mut().zip(counts) {
            *number = count.map_or(-1, |count| count as i8);
        }
        Ok(())
    })
}

/// Whether each solution solves its puzzle.
#[pyfunction]
pub fn solves<'py>(
    py: Python<'py>,
    puzzles: &Source,
    solutions: &Source,
    threads: Option<NonZero<usize>>,
) -> PyResult<Bound<'py, PyArray1<bool>>> {
    let shares = Shares::of_pairs(puzzles, solutions, threads)?;
    let puzzles = Reader::new(puzzles, Seek::Strictly)?;
    let solutions = Reader::new(solutions, Seek::Strictly)?;
    shares.fill(py, |range, room, are_solved| {
        let puzzles = puzzles.batch(range.clone(), &mut room.boards)?;
        let solutions = solutions.batch(range, &mut room.answers)?;
        solutions.solves_into(puzzles, are_solved).map_err(to_python)
    })
}

/// Four bytes for each answer, from the lowest: its reason, conflicts, blanks and changed clues.
#[pyfunction]
pub fn score<'py>(
    py: Python<'py>,
    puzzles: &Source,
    answers: &Source,
    threads: Option<NonZero<usize>>,
) -> PyResult<Bound<'py, PyArray1<u32>>> {
    let shares = Shares::of_pairs(puzzles, answers, threads)?;
    let puzzles = Reader::new(puzzles, Seek::Prompt)?;
    let answers = Reader::new(answers, Seek::Reply)?.answering(&puzzles);
    shares.fill(py, |range, room, scores: &mut [u32]| {
        let puzzles = puzzles.digits(range.clone(), &[], &mut room.boards)?;
        let answers = answers.digits(range, puzzles.digits, &mut room.answers)?;
        // The score of a right answer is 0, as all are to begin with.
        grade_wrong_answers(puzzles, answers, |index, mark| {
            scores[index] = u32::from_le_bytes(numbers_of(mark).map(|number| number as u8));
        })
        .map_err(to_python)
    })
}

/// The reason, conflicts, blanks and changed clues of an answer. A count that is not known is -1.
#[inline]
pub fn numbers_of((reason, counts): (Option<Reason>, Option<Counts>)) -> [i16; 4] {
    let reason = reason.map_or(0, |reason| reason as i16);
    match counts {
        Some(Counts { conflicts, difference }) => {
            [reason, conflicts.into(), difference.blanks as i16, difference.clues_changed as i16]
        }
        None => [reason, -1, -1, -1],
    }
}

fn to_python(error: BatchError) -> PyErr {
    PyValueError::new_err(error.to_string())
}
