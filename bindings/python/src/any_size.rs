//! Checking and scoring many boards of any size, one at a time.

use std::num::NonZero;

use numpy::PyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sudoku_check::Verdict;
use sudoku_check_data::unstable::{self, BoardShape, Seek, grade_readings, highest_cell};

use crate::batch::numbers_of;
use crate::reader::{Block, Reader};
use crate::shares::Shares;
use crate::source::{Kind, Source};

const SMALLEST: BoardShape = BoardShape::SMALLEST;

/// The number of each board's verdict.
#[pyfunction]
pub fn check_any_size<'py>(
    py: Python<'py>,
    boards: &Source,
    threads: Option<NonZero<usize>>,
) -> PyResult<Bound<'py, PyArray1<u8>>> {
    let (reader, sizes) = (Reader::new(boards, Seek::Strictly)?, boards.notation.sizes);
    let check = |cells: &[u8]| sizes.nearest(BoardShape::cells, cells.len()).0.check(cells);
    Shares::of(boards, threads).fill(py, |range, room, numbers: &mut [u8]| {
        // The commonest case has a loop of its own, in which the size of a board is known.
        if let Kind::Array(array) = &boards.kind
            && array.shape == SMALLEST
        {
            let cells = array.digits(range, &mut room.boards.cells);
            for (number, board) in
                numbers.iter_mut().zip(cells.as_chunks::<{ SMALLEST.cells() }>().0)
            {
                *number = SMALLEST.0.check(board) as u8;
            }
            return Ok(());
        }
        let block = reader.block(range, Block::default(), &mut room.boards)?;
        for (number, board) in numbers.iter_mut().zip(block.boards()) {
            *number = board.map_or(Verdict::Malformed, check) as u8;
        }
        Ok(())
    })
}

/// Four numbers of 16 bits for each answer, from the lowest: its reason, conflicts, blanks and
/// changed clues. Boards are sought among words only if it `searches`.
#[pyfunction]
pub fn score_any_size<'py>(
    py: Python<'py>,
    puzzles: &Source,
    answers: &Source,
    searches: bool,
    threads: Option<NonZero<usize>>,
) -> PyResult<Bound<'py, PyArray1<u64>>> {
    let (shares, sizes) = (Shares::of_pairs(puzzles, answers, threads)?, puzzles.notation.sizes);
    let seek = |among_words| if searches { among_words } else { Seek::Strictly };
    let puzzles = Reader::new(puzzles, seek(Seek::Prompt))?;
    let answers = Reader::new(answers, seek(Seek::Reply))?.answering(&puzzles);
    shares.fill(py, |range, room, scores: &mut [u64]| {
        let puzzles = puzzles.block(range.clone(), Block::default(), &mut room.boards)?;
        let answers = answers.block(range, puzzles, &mut room.answers)?;
        for (score, (puzzle, answer)) in
            scores.iter_mut().zip(puzzles.boards().zip(answers.boards()))
        {
            let numbers = numbers_of(grade_readings(puzzle, answer, sizes));
            *score =
                numbers.iter().rfold(0, |higher, &number| higher << 16 | u64::from(number as u16));
        }
        Ok(())
    })
}

/// How many of its puzzle's blanks each answer fills in as the key does, or -1 if the puzzle or the
/// key is not a board.
#[pyfunction]
pub fn cells_right<'py>(
    py: Python<'py>,
    puzzles: &Source,
    answers: &Source,
    keys: &Source,
    threads: Option<NonZero<usize>>,
) -> PyResult<Bound<'py, PyArray1<i16>>> {
    if keys.len() != puzzles.len() {
        return Err(PyValueError::new_err(format!(
            "{} puzzles, but {} keys",
            puzzles.len(),
            keys.len()
        )));
    }
    let shares = Shares::of_pairs(puzzles, answers, threads)?;
    let puzzles = Reader::new(puzzles, Seek::Prompt)?;
    let answers = Reader::new(answers, Seek::Reply)?.answering(&puzzles);
    let keys = Reader::new(keys, Seek::Reply)?.answering(&puzzles);
    shares.fill(py, |range, room, counts: &mut [i16]| {
        let puzzles = puzzles.block(range.clone(), Block::default(), &mut room.boards)?;
        let answers = answers.block(range.clone(), puzzles, &mut room.answers)?;
        let keys = keys.block(range, puzzles, &mut room.keys)?;
        let records = well_formed(puzzles).zip(well_formed(keys)).zip(well_formed(answers));
        for (count, (known, answer)) in counts.iter_mut().zip(records) {
            *count = match known {
                (Some(puzzle), Some(key)) if puzzle.len() == key.len() => {
                    unstable::cells_right(puzzle, key, answer.unwrap_or_default()) as i16
                }
                _ => -1,
            };
        }
        Ok(())
    })
}

fn well_formed(block: Block<'_>) -> impl Iterator<Item = Option<&[u8]>> {
    let has_no_stray = |cells: &&[u8]| usize::from(highest_cell(cells)).pow(2) <= cells.len();
    block.boards().map(move |board| board.ok().filter(has_no_stray))
}
