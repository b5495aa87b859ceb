//! The door to the library's checks. 9x9 boards go through its kernels, and others one at a time.

use std::ops::Range;

use sudoku_check::{Backend, Batch, Verdict};

use super::{Column, Home};
use crate::value::{BoardShape, completes, is_plain};

/// The smallest board, whose loops are compiled apart since a loop's overhead would outweigh its work.
const SMALLEST: BoardShape = BoardShape::SMALLEST;

/// A column, with all that is needed to check its boards.
#[derive(Clone, Copy)]
pub struct ColumnBoards<'a> {
    pub column: &'a Column,
    pub text: &'a [u8],
    pub backend: Backend,
}

impl<'a> ColumnBoards<'a> {
    /// `None` unless all are 9x9, or if the text is too short for any row to have a board.
    pub fn batch(self, rows: Range<usize>) -> Option<Batch<'a>> {
        let Self { column, text, backend } = self;
        let batch = match column.home {
            _ if !column.sizes.is_classic() => return None,
            Home::Text => Batch::text_at(text, &column.starts[rows]).ok()?,
            Home::EvenlyInText { first, stride } => {
                Batch::text_strided(text.get(first + rows.start * stride..)?, stride, rows.len())
                    .ok()?
            }
            Home::Gathered | Home::Raw { .. } => {
                Batch::digits(column.gathered_rows(rows).as_chunks().0)
            }
        };
        Some(batch.with_backend(backend))
    }

    /// Writes the verdict on each of the rows, or gives `None` if those can hold no board.
    pub fn check(self, rows: Range<usize>, verdicts: &mut [Verdict]) -> Option<()> {
        let column = self.column;
        if column.sizes.is_classic() {
            return self.batch(rows)?.check_into(verdicts).ok();
        }
        if let Some(boards) = self.smallest(rows.clone()) {
            for (verdict, board) in verdicts.iter_mut().zip(boards) {
                *verdict = SMALLEST.0.check(board);
            }
        } else {
            for (verdict, row) in verdicts.iter_mut().zip(rows) {
                *verdict = column.shape(row).0.check(column.gathered(row));
            }
        }
        Some(())
    }

    /// Writes whether each board has no blank, and keeps the clues of the puzzle in its row. Where
    /// there can be no board, `fits` stays as it is.
    pub fn compare(self, puzzles: Self, fits: &mut [bool]) {
        let rows = 0..fits.len();
        if self.column.sizes.is_classic() {
            if let Some((answers, puzzles)) = self.batch(rows.clone()).zip(puzzles.batch(rows)) {
                let _ = answers.completes_into(puzzles, fits);
            }
        } else if let Some((answers, puzzles)) =
            self.smallest(rows.clone()).zip(puzzles.smallest(rows))
        {
            for (fits, (answer, puzzle)) in fits.iter_mut().zip(answers.iter().zip(puzzles)) {
                *fits = completes_smallest(answer, puzzle);
            }
        } else {
            for (row, fits) in fits.iter_mut().enumerate() {
                *fits = completes(self.column.gathered(row), puzzles.column.gathered(row));
            }
        }
    }

    /// Whether the board that a row has in the text is all digits and dots.
    pub fn is_plain(self, row: usize) -> bool {
        let Some(start) = self.column.start_in_text(row) else { return false };
        self.text.get(start..start + BoardShape::CLASSIC.cells()).is_some_and(is_plain)
    }

    fn smallest(self, rows: Range<usize>) -> Option<&'a [[u8; SMALLEST.cells()]]> {
        let is_all = self.column.sizes.largest() == SMALLEST;
        is_all.then(|| self.column.gathered_rows(rows).as_chunks().0)
    }
}

/// Eight cells at a time, in the high bit of each byte of a word.
#[inline(always)]
fn completes_smallest(answer: &[u8; 16], puzzle: &[u8; 16]) -> bool {
    const LOW_BITS: u64 = u64::MAX / 255 * 0x7F;
    let is_not_zero = |cells: u64| ((cells & LOW_BITS) + LOW_BITS) | cells;
    let faults = |half: usize| {
        let [answer, puzzle] =
            [answer, puzzle].map(|board| u64::from_le_bytes(board.as_chunks().0[half]));
        !is_not_zero(answer) | is_not_zero(puzzle) & is_not_zero(answer ^ puzzle)
    };
    (faults(0) | faults(1)) & !LOW_BITS == 0
}
