//! Checking many boards, without the GIL and on several threads.

use std::num::NonZero;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};
use std::thread;

use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sudoku_check::{BatchError, Verdict};

use crate::source::{Scratch, Source};

/// Boards that a thread takes at a time. Fewer are not worth starting one for.
const SHARE: usize = 32_768;

#[pyfunction]
pub fn check<'py>(
    py: Python<'py>,
    boards: &Source,
    threads: Option<NonZero<usize>>,
) -> PyResult<Bound<'py, PyArray1<u8>>> {
    let numbers = py.detach(|| {
        fill(&[boards], threads, |range, [scratch, _], numbers: &mut [u8]| {
            let mut verdicts = vec![Verdict::Malformed; range.len()];
            boards.batch(range, scratch)?.check_into(&mut verdicts).map_err(to_python)?;
            numbers.iter_mut().zip(verdicts).for_each(|(number, verdict)| *number = verdict as u8);
            Ok(())
        })
    })?;
    Ok(numbers.into_pyarray(py))
}

#[pyfunction]
pub fn solves<'py>(
    py: Python<'py>,
    puzzles: &Source,
    solutions: &Source,
    threads: Option<NonZero<usize>>,
) -> PyResult<Bound<'py, PyArray1<bool>>> {
    if puzzles.len() != solutions.len() {
        return Err(PyValueError::new_err(format!(
            "{} puzzles, but {} solutions",
            puzzles.len(),
            solutions.len()
        )));
    }
    let answers = py.detach(|| {
        fill(&[puzzles, solutions], threads, |range, [first, second], answers| {
            solutions
                .batch(range.clone(), first)?
                .solves_into(puzzles.batch(range, second)?, answers)
                .map_err(to_python)
        })
    })?;
    Ok(answers.into_pyarray(py))
}

fn to_python(error: BatchError) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Has `answer` fill in each block. Threads last only for the call, since a pool would be left
/// without them in a forked worker.
fn fill<T: Copy + Default + Send>(
    sources: &[&Source],
    threads: Option<NonZero<usize>>,
    answer: impl Fn(Range<usize>, &mut [Scratch; 2], &mut [T]) -> PyResult<()> + Sync,
) -> PyResult<Vec<T>> {
    let mut answers = vec![T::default(); sources[0].len()];
    let useful =
        if sources.iter().any(|source| source.needs_gil()) { 1 } else { answers.len() / SHARE };
    let allowed =
        || threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get);
    let threads = if useful > 1 { useful.min(allowed()) } else { 1 };

    let shares = Mutex::new(answers.chunks_mut(SHARE).enumerate());
    let next_share = || shares.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || {
        let mut scratch = Default::default();
        while let Some((number, share)) = next_share() {
            let (first, mut start) = (number * SHARE, number * SHARE);
            while start < first + share.len() {
                let end = sources
                    .iter()
                    .fold(first + share.len(), |end, source| end.min(source.block_end(start)));
                answer(start..end, &mut scratch, &mut share[start - first..end - first])?;
                start = end;
            }
        }
        PyResult::Ok(())
    };
    thread::scope(|scope| {
        // If no thread can be had, this one does the work.
        let helpers: Vec<_> = (1..threads)
            .filter_map(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
            .collect();
        work()?;
        helpers.into_iter().try_for_each(|helper| {
            helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    })?;
    Ok(answers)
}
