//! The same answers from all cores.

use rayon::prelude::*;

use crate::{Batch, BatchError, Solutions, Summary, Verdict};

/// Boards in one task.
const CHUNK: usize = 8192;
/// Fewer boards than this are checked sooner than sleeping threads wake.
const WORTH_SHARING: usize = 8 * CHUNK;
/// Puzzles in one task of a search. With fewer, lanes would often idle at the end of a task.
const SEARCH_CHUNK: usize = 512;

/// These run on the current [`rayon`] pool, or on the calling thread if the batch is small.
impl Batch<'_> {
    /// [`check_into`](Self::check_into), in parallel.
    ///
    /// # Errors
    /// As `check_into`.
    pub fn par_check_into(self, verdicts: &mut [Verdict]) -> Result<(), BatchError> {
        if self.len() < WORTH_SHARING {
            return self.check_into(verdicts);
        }
        self.expect_len(verdicts.len())?;
        let chunks = verdicts.par_chunks_mut(CHUNK).enumerate();
        chunks.try_for_each(|(index, verdicts)| self.chunk(index).check_into(verdicts))
    }

    /// [`summary`](Self::summary), in parallel.
    #[must_use]
    pub fn par_summary(self) -> Summary {
        if self.len() < WORTH_SHARING {
            return self.summary();
        }
        (0..self.len().div_ceil(CHUNK))
            .into_par_iter()
            .map(|index| self.chunk(index).summary())
            .reduce(Summary::default, |mut total, part| {
                total += part;
                total
            })
    }

    /// [`solves_into`](Self::solves_into), in parallel.
    ///
    /// # Errors
    /// As `solves_into`.
    pub fn par_solves_into(
        self,
        puzzles: Batch<'_>,
        answers: &mut [bool],
    ) -> Result<(), BatchError> {
        if self.len() < WORTH_SHARING {
            return self.solves_into(puzzles, answers);
        }
        self.expect_len(puzzles.len())?;
        self.expect_len(answers.len())?;
        let chunks = answers.par_chunks_mut(CHUNK).enumerate();
        chunks.try_for_each(|(index, answers)| {
            self.chunk(index).solves_into(puzzles.chunk(index), answers)
        })
    }

    /// [`solutions_into`](Self::solutions_into), in parallel.
    ///
    /// # Errors
    /// As `solutions_into`.
    pub fn par_solutions_into(self, counts: &mut [Option<Solutions>]) -> Result<(), BatchError> {
        if self.len() <= SEARCH_CHUNK {
            return self.solutions_into(counts);
        }
        self.expect_len(counts.len())?;
        counts.par_chunks_mut(SEARCH_CHUNK).enumerate().try_for_each(|(index, counts)| {
            let boards = self.boards.window(index * SEARCH_CHUNK, SEARCH_CHUNK);
            Self { boards, ..self }.solutions_into(counts)
        })
    }

    fn chunk(self, index: usize) -> Self {
        let boards = self.boards.window(index * CHUNK, CHUNK);
        Self { boards, ..self }
    }
}
