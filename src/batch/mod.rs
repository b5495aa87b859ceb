//! Many boards, checked where they lie.

mod error;
#[cfg(feature = "rayon")]
mod parallel;
mod summary;

pub use error::BatchError;
pub use summary::Summary;

use crate::kernel::{Boards, Encoding};
use crate::{Backend, Board, Solutions, Verdict};

/// How many verdicts are held on the stack by the methods that do not hand them out.
const BLOCK: usize = if cfg!(target_pointer_width = "64") { 1024 } else { 16 };

/// Borrowed boards of 81 bytes each: packed, evenly spaced or at given offsets. Nothing is copied
/// or allocated.
///
/// `text` boards are as [`check_text`](crate::check_text) takes them, and `digits` boards as
/// [`check_digits`](crate::check_digits) does. [`CellValue`](crate::CellValue) narrows wider types.
///
/// ```
/// use sudoku_check::{Batch, Verdict};
///
/// let boards = [[b'.'; 81], [b'5'; 81], [b'x'; 81]];
/// let mut verdicts = [Verdict::Malformed; 3];
/// Batch::text(&boards).check_into(&mut verdicts)?;
/// assert_eq!(verdicts, [Verdict::Partial, Verdict::Conflict, Verdict::Malformed]);
/// # Ok::<(), sudoku_check::BatchError>(())
/// ```
///
/// For the lines of a file, find where each starts: with a fixed stride, one short line would
/// shift all that follow.
///
/// ```
/// use sudoku_check::Batch;
///
/// let file = format!("{0}\r\n123\r\n{0}\n{0}", ".".repeat(81)).into_bytes();
///
/// let (mut starts, mut other_lines, mut start) = (Vec::new(), Vec::new(), 0);
/// for (number, line) in (1..).zip(file.split_inclusive(|&byte| byte == b'\n')) {
///     match line.trim_ascii_end().len() {
///         81 => starts.push(start),
///         _ => other_lines.push(number),
///     }
///     start += line.len();
/// }
/// assert_eq!(Batch::text_at(&file, &starts)?.summary().valid(), 3);
/// assert_eq!(other_lines, [2]);
/// # Ok::<(), sudoku_check::BatchError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    boards: Boards<'a>,
    backend: Backend,
}

impl<'a> Batch<'a> {
    fn new(boards: Boards<'a>) -> Self {
        Self { boards, backend: Backend::best() }
    }

    /// Packed boards of text.
    #[must_use]
    pub fn text(boards: &'a [[u8; 81]]) -> Self {
        Self::new(Boards::packed(boards, Encoding::Text))
    }

    /// Packed boards of numbers.
    #[must_use]
    pub fn digits(boards: &'a [[u8; 81]]) -> Self {
        Self::new(Boards::packed(boards, Encoding::Digits))
    }

    /// Boards that are already [`Board`]s.
    #[must_use]
    pub fn boards(boards: &'a [Board]) -> Self {
        Self::new(Boards::well_formed(boards))
    }

    /// `count` boards of text, of which board `i` starts at `bytes[i * stride]`.
    ///
    /// # Errors
    /// If a board would end past `bytes`.
    pub fn text_strided(bytes: &'a [u8], stride: usize, count: usize) -> Result<Self, BatchError> {
        Boards::strided(bytes, stride, count, Encoding::Text).map(Self::new)
    }

    /// `count` boards of numbers, of which board `i` starts at `bytes[i * stride]`.
    ///
    /// # Errors
    /// If a board would end past `bytes`.
    pub fn digits_strided(
        bytes: &'a [u8],
        stride: usize,
        count: usize,
    ) -> Result<Self, BatchError> {
        Boards::strided(bytes, stride, count, Encoding::Digits).map(Self::new)
    }

    /// Boards of text, of which board `i` starts at `bytes[offsets[i]]`.
    ///
    /// # Errors
    /// If a board would end past `bytes`.
    pub fn text_at(bytes: &'a [u8], offsets: &'a [usize]) -> Result<Self, BatchError> {
        Boards::at(bytes, offsets, Encoding::Text).map(Self::new)
    }

    /// Boards of numbers, of which board `i` starts at `bytes[offsets[i]]`.
    ///
    /// # Errors
    /// If a board would end past `bytes`.
    pub fn digits_at(bytes: &'a [u8], offsets: &'a [usize]) -> Result<Self, BatchError> {
        Boards::at(bytes, offsets, Encoding::Digits).map(Self::new)
    }

    /// Uses `backend` in place of the fastest. The answers are the same.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// The number of boards.
    #[must_use]
    pub fn len(self) -> usize {
        self.boards.len()
    }

    /// Whether there are no boards.
    #[must_use]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Writes the verdict on each board.
    ///
    /// # Errors
    /// If `verdicts` is not as long as the batch. Nothing is written then.
    pub fn check_into(self, verdicts: &mut [Verdict]) -> Result<(), BatchError> {
        self.expect_len(verdicts.len())?;
        self.backend.check_many(self.boards, verdicts);
        Ok(())
    }

    /// The same, and `true` if it saw on the way that a line feed follows every board. After `false`,
    /// the caller must look for itself. It is for the engine, and is not promised.
    #[doc(hidden)]
    pub fn check_lines_into(self, verdicts: &mut [Verdict]) -> Result<bool, BatchError> {
        self.expect_len(verdicts.len())?;
        Ok(self.backend.check_lines(self.boards, verdicts))
    }

    /// Counts the verdicts.
    #[must_use]
    pub fn summary(self) -> Summary {
        let mut summary = Summary::default();
        self.for_each_block(|_, verdicts| summary.count(verdicts));
        summary
    }

    /// Writes whether each board solves its puzzle: it is [`Solved`](Verdict::Solved), and the
    /// puzzle is well formed and has no clue that it changes.
    ///
    /// ```
    /// use sudoku_check::Batch;
    ///
    /// let solution =
    ///     *b"534678912672195348198342567859761423426853791713924856961537284287419635345286179";
    /// let mut puzzles = [[0; 81]; 2];
    /// (puzzles[0][0], puzzles[1][0]) = (5, 6);
    ///
    /// let mut solved = [false; 2];
    /// Batch::text(&[solution; 2]).solves_into(Batch::digits(&puzzles), &mut solved)?;
    /// assert_eq!(solved, [true, false]);
    /// # Ok::<(), sudoku_check::BatchError>(())
    /// ```
    ///
    /// # Errors
    /// If `puzzles` or `answers` is not as long as the batch. Nothing is written then.
    pub fn solves_into(self, puzzles: Batch<'_>, answers: &mut [bool]) -> Result<(), BatchError> {
        self.expect_len(puzzles.len())?;
        self.expect_len(answers.len())?;
        self.for_each_block(|start, verdicts| {
            let answers = answers.get_mut(start..).unwrap_or_default();
            let solutions = self.boards.window(start, verdicts.len());
            let puzzles = puzzles.boards.window(start, verdicts.len());
            self.backend.complete_many(solutions, puzzles, answers);
            for (answer, &verdict) in answers.iter_mut().zip(verdicts) {
                *answer &= verdict == Verdict::Solved;
            }
        });
        Ok(())
    }

    /// As [`solves_into`](Self::solves_into), but conflicts are not sought: writes whether each
    /// board is all digits, and each cell of its puzzle is blank or the same digit.
    ///
    /// # Errors
    /// If `puzzles` or `answers` is not as long as the batch. Nothing is written then.
    pub fn completes_into(
        self,
        puzzles: Batch<'_>,
        answers: &mut [bool],
    ) -> Result<(), BatchError> {
        self.expect_len(puzzles.len())?;
        self.expect_len(answers.len())?;
        self.backend.complete_many(self.boards, puzzles.boards, answers);
        Ok(())
    }

    /// Writes how many solutions each puzzle has, as [`Board::solutions`] gives it, or `None` if
    /// the puzzle is malformed. With a vector back end this takes about 60 KB of stack.
    ///
    /// ```
    /// use sudoku_check::{Batch, Solutions};
    ///
    /// let mut counts = [None; 3];
    /// Batch::text(&[[b'.'; 81], [b'5'; 81], [b'x'; 81]]).solutions_into(&mut counts)?;
    /// assert_eq!(counts, [Some(Solutions::Several), Some(Solutions::None), None]);
    /// # Ok::<(), sudoku_check::BatchError>(())
    /// ```
    ///
    /// # Errors
    /// If `counts` is not as long as the batch. Nothing is written then.
    pub fn solutions_into(self, counts: &mut [Option<Solutions>]) -> Result<(), BatchError> {
        self.expect_len(counts.len())?;
        self.backend.count_solutions(self.boards, counts);
        Ok(())
    }

    /// Calls `visit` with the index of each block's first board, and the block's verdicts.
    fn for_each_block(self, mut visit: impl FnMut(usize, &[Verdict])) {
        let mut verdicts = [Verdict::Malformed; BLOCK];
        let mut start = 0;
        while start < self.len() {
            let block = self.boards.window(start, BLOCK);
            let verdicts = verdicts.get_mut(..block.len()).unwrap_or_default();
            self.backend.check_many(block, verdicts);
            visit(start, verdicts);
            start += block.len();
        }
    }

    fn expect_len(self, found: usize) -> Result<(), BatchError> {
        match self.len() {
            expected if expected == found => Ok(()),
            expected => Err(BatchError::Length { expected, found }),
        }
    }
}

impl core::fmt::Debug for Batch<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Batch")
            .field("len", &self.len())
            .field("backend", &self.backend)
            .finish_non_exhaustive()
    }
}
