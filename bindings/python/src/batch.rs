//! Checking many boards.

use std::num::NonZero;

use numpy::PyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sudoku_check::{BatchError, Verdict};
use sudoku_check_data::unstable::{BoardShape, Seek};

use crate::shares::Shares;
use crate::source::{Kind, Source};
use crate::values::Reader;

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

/// The same for boards that may not be 9x9.
#[pyfunction]
pub fn check_any_size<'py>(
    py: Python<'py>,
    boards: &Source,
    threads: Option<NonZero<usize>>,
) -> PyResult<Bound<'py, PyArray1<u8>>> {
    const SMALLEST: BoardShape = BoardShape::SMALLEST;
    let (reader, sizes) = (Reader::new(boards, Seek::Strictly)?, boards.notation.sizes);
    let check = |cells: &[u8]| sizes.nearest(BoardShape::cells, cells.len()).0.check(cells);
    Shares::of(boards, threads).fill(py, |range, room, numbers: &mut [u8]| {
        // The commonest case has a loop of its own, in which the size of a board is known.
        if let Kind::Array(array) = &boards.kind
            && array.shape == SMALLEST
        {
            let cells = array.digits(range, &mut room.boards).as_chunks::<{ SMALLEST.cells() }>().0;
            for (number, board) in numbers.iter_mut().zip(cells) {
                *number = SMALLEST.0.check(board) as u8;
            }
            return Ok(());
        }
        let mut numbers = numbers.iter_mut();
        reader.for_each(range, &mut room.boards, |board| {
            if let Some(number) = numbers.next() {
                *number = board.map_or(Verdict::Malformed, check) as u8;
            }
        })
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

pub fn to_python(error: BatchError) -> PyErr {
    PyValueError::new_err(error.to_string())
}
