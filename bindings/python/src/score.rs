//! Scoring answers. Each block is a sheet, which the engine judges as it judges those of a file.

use std::num::NonZero;
use std::ops::Range;

use numpy::{Element, PyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sudoku_check_data::unstable::{Grader, MistakeCounts, Seek};

use crate::batch::to_python;
use crate::shares::{Room, Shares};
use crate::source::{Kind, Source};
use crate::values::Reader;

/// Four bytes for each answer, from the lowest: its reason, conflicts, blanks and changed clues.
#[pyfunction]
pub fn score<'py>(
    py: Python<'py>,
    puzzles: &Source,
    answers: &Source,
    threads: Option<NonZero<usize>>,
) -> PyResult<Bound<'py, PyArray1<u32>>> {
    let pack = |numbers: [i16; 4]| u32::from_le_bytes(numbers.map(|number| number as u8));
    score_as(py, [puzzles, answers], true, threads, pack)
}

/// The same in four numbers of 16 bits. Boards are sought among words only if it `searches`.
#[pyfunction]
pub fn score_any_size<'py>(
    py: Python<'py>,
    puzzles: &Source,
    answers: &Source,
    searches: bool,
    threads: Option<NonZero<usize>>,
) -> PyResult<Bound<'py, PyArray1<u64>>> {
    let add = |higher: u64, &number: &i16| higher << 16 | u64::from(number.cast_unsigned());
    score_as(py, [puzzles, answers], searches, threads, |numbers| numbers.iter().rfold(0, add))
}

/// A count that is not known is -1. The score of a right answer is 0, as all are to begin with.
fn score_as<'py, T: Element + Copy + Default>(
    py: Python<'py>,
    [puzzles, answers]: [&Source; 2],
    searches: bool,
    threads: Option<NonZero<usize>>,
    pack: impl Fn([i16; 4]) -> T + Sync,
) -> PyResult<Bound<'py, PyArray1<T>>> {
    let shares = Shares::of_pairs(puzzles, answers, threads)?;
    let seek = |among_words| if searches { among_words } else { Seek::Strictly };
    let prompts = Reader::new(puzzles, seek(Seek::Prompt))?;
    let replies = Reader::new(answers, seek(Seek::Reply))?.answering(&prompts);
    shares.fill(py, |range, room, scores: &mut [T]| {
        if !room.has_met_faults && are_all_right([puzzles, answers], range.clone(), room)? {
            return Ok(());
        }
        let (grader, mut has_faults) = (filled(&[&prompts, &replies], range.clone(), room)?, false);
        grader.grade(|row, reason, counts| {
            let [conflicts, blanks, clues_changed] = match counts {
                Ok(MistakeCounts { conflicts, difference }) => {
                    [conflicts.into(), difference.blanks, difference.clues_changed]
                        .map(u16::cast_signed)
                }
                Err(of_puzzle) => {
                    of_puzzle
                        .into_iter()
                        .for_each(|damage| puzzles.note_unread(range.start + row, damage));
                    [-1; 3]
                }
            };
            scores[row] = pack([reason as i16, conflicts, blanks, clues_changed]);
            has_faults = true;
        });
        room.has_met_faults = has_faults;
        Ok(())
    })
}

/// Arrays of numbers go straight to the kernels, which leaves nothing to judge if all are solved.
fn are_all_right(sources: [&Source; 2], range: Range<usize>, room: &mut Room) -> PyResult<bool> {
    let [Kind::Array(puzzles), Kind::Array(answers)] = sources.map(|source| &source.kind) else {
        return Ok(false);
    };
    if !sources[0].notation.sizes.is_classic() {
        return Ok(false);
    }
    let mut are_solved = vec![false; range.len()];
    let puzzles = puzzles.batch(range.clone(), &mut room.boards);
    answers
        .batch(range, &mut room.answers)
        .solves_into(puzzles, &mut are_solved)
        .map_err(to_python)?;
    Ok(are_solved.iter().fold(true, |all, own| all & own))
}

/// The thread's grader, with a block of the puzzles, the answers and perhaps the keys.
fn filled<'a>(
    readers: &[&Reader<'_>],
    range: Range<usize>,
    room: &'a mut Room,
) -> PyResult<&'a mut Grader> {
    let new = || Grader::new(readers[0].source.notation.sizes, readers.len() > 2);
    let grader = room.grader.get_or_insert_with(new);
    for (reader, column) in readers.iter().zip(grader.empty_columns()) {
        reader.fill(range.clone(), &mut room.boards, column)?;
    }
    Ok(grader)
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
        let message = format!("{} puzzles, but {} keys", puzzles.len(), keys.len());
        return Err(PyValueError::new_err(message));
    }
    let shares = Shares::of_pairs(puzzles, answers, threads)?;
    let puzzles = Reader::new(puzzles, Seek::Prompt)?;
    let answers = Reader::new(answers, Seek::Reply)?.answering(&puzzles);
    let keys = Reader::new(keys, Seek::Reply)?.answering(&puzzles);
    shares.fill(py, |range, room, counts: &mut [i16]| {
        let grader = filled(&[&puzzles, &answers, &keys], range, room)?;
        grader.grade(|_, _, _| {});
        for (count, right) in counts.iter_mut().zip(grader.cells_right()) {
            *count = right.map_or(-1, |right| right as i16);
        }
        Ok(())
    })
}
