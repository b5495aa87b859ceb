//! Sharing a batch out among threads, without the GIL.

use std::convert::identity;
use std::num::NonZero;
use std::ops::{ControlFlow, Range};
use std::thread;
use std::time::{Duration, Instant};

use numpy::{Element, PyArray1, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sudoku_check_data::unstable::{Grader, in_order};

use crate::source::Source;

/// Boards that a thread takes at a time. Fewer are not worth starting one for.
const SHARE: usize = 32_768;
/// Boards that are converted at a time: few enough to stay in cache.
const BLOCK: usize = 1024;
/// How long work goes on before Ctrl-C is looked for.
pub const SPELL: Duration = Duration::from_millis(100);

/// A thread's memory for a block of boards and their answers.
#[derive(Default)]
pub struct Room {
    pub boards: Vec<u8>,
    pub answers: Vec<u8>,
    pub grader: Option<Grader>,
    /// Whether the last block had a wrong answer, so that the next is likely to.
    pub has_met_faults: bool,
}

/// Work that gives one item for each board of a batch.
pub struct Shares {
    len: usize,
    /// Boards that a thread takes at a time.
    share: usize,
    threads: usize,
}

impl Shares {
    /// By default there is one thread for each core.
    pub fn of(source: &Source, most_threads: Option<NonZero<usize>>) -> Self {
        let useful = if source.needs_gil() { 1 } else { source.len() / SHARE };
        Self::new(source.len(), SHARE, useful, most_threads)
    }

    /// A search takes far longer than reading its puzzle does, even with the GIL. So its shares are
    /// small, and Ctrl-C is soon answered.
    pub fn of_searches(source: &Source, most_threads: Option<NonZero<usize>>) -> Self {
        Self::new(source.len(), BLOCK, source.len().div_ceil(BLOCK), most_threads)
    }

    fn new(len: usize, share: usize, useful: usize, most_threads: Option<NonZero<usize>>) -> Self {
        let allowed = || most_threads.or_else(|| thread::available_parallelism().ok());
        let threads = if useful > 1 { useful.min(allowed().map_or(1, NonZero::get)) } else { 1 };
        Self { len, share, threads }
    }

    /// Fails unless there are as many answers as puzzles.
    pub fn of_pairs(
        puzzles: &Source,
        answers: &Source,
        most_threads: Option<NonZero<usize>>,
    ) -> PyResult<Self> {
        if puzzles.len() != answers.len() {
            let message = format!("{} puzzles, but {} solutions", puzzles.len(), answers.len());
            return Err(PyValueError::new_err(message));
        }
        Ok(Self::of(if answers.needs_gil() { answers } else { puzzles }, most_threads))
    }

    /// Has `work` fill in each block of a new array.
    pub fn fill<'py, T: Element + Copy + Default>(
        &self,
        py: Python<'py>,
        work: impl Fn(Range<usize>, &mut Room, &mut [T]) -> PyResult<()> + Sync,
    ) -> PyResult<Bound<'py, PyArray1<T>>> {
        // NumPy raises MemoryError where Rust would abort.
        let array = py.import("numpy")?.call_method1("empty", (self.len, T::get_dtype(py)))?;
        let array = array.cast_into::<PyArray1<T>>()?;
        let mut borrowed = array.readwrite();
        let items = borrowed.as_slice_mut()?;
        self.run(py, work, identity, |start, share| {
            items[start..start + share.len()].copy_from_slice(&share);
            Ok(())
        })?;
        drop(borrowed);
        Ok(array)
    }

    /// Has `work` fill in each block, and the same thread `finish` each share. Gives those to `take` in
    /// order, each with its first index.
    pub fn run<T: Copy + Default, Share: Send>(
        &self,
        py: Python<'_>,
        work: impl Fn(Range<usize>, &mut Room, &mut [T]) -> PyResult<()> + Sync,
        finish: impl Fn(Vec<T>) -> Share + Sync,
        mut take: impl FnMut(usize, Share) -> PyResult<()> + Send,
    ) -> PyResult<()> {
        let make_share = |start: usize, room: &mut Room| {
            let mut share = vec![T::default(); self.share.min(self.len - start)];
            for (from, block) in (start..).step_by(BLOCK).zip(share.chunks_mut(BLOCK)) {
                work(from..from + block.len(), room, block)?;
            }
            PyResult::Ok(finish(share))
        };
        let mut taken = 0;
        // Each turn of this loop is one spell without the GIL.
        while taken < self.len {
            let (first, since) = (taken, Instant::now());
            let take_share = |share: PyResult<Share>| {
                let outcome = share.and_then(|share| take(taken, share));
                taken += self.share;
                if outcome.is_ok() && since.elapsed() < SPELL {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(outcome)
                }
            };
            let rooms = (0..self.threads).map(|_| Room::default()).collect();
            let jobs = (self.len - first).div_ceil(self.share);
            let stop = py.detach(|| {
                in_order(
                    rooms,
                    jobs,
                    |room, job, emit| _ = emit(make_share(first + job * self.share, room), 0),
                    take_share,
                )
            });
            stop.transpose()?;
            py.check_signals()?;
        }
        Ok(())
    }
}
