//! Finding the boards that are copies of others.

use std::io;
use std::ops::Range;

use numpy::PyArray1;
use pyo3::prelude::*;
use sudoku_check_data::unstable::{
    FETCHED_AT_ONCE, Print, Printer, PuzzleIndex, Seek, highest_cell,
};

use crate::shares::{Room, Shares};
use crate::source::Source;
use crate::values::Reader;

/// What stands for an index where a board has no match.
const NO_MATCH: i64 = -1;

/// For each board, the index of its first match in `against`, or without that among the earlier ones.
#[pyfunction]
pub fn duplicates<'py>(
    py: Python<'py>,
    boards: &Source,
    against: Option<&Source>,
    symmetric: bool,
) -> PyResult<Bound<'py, PyArray1<i64>>> {
    let printer = Printer::new(symmetric);
    let reader = Reader::new(boards, Seek::Strictly)?;
    let Some(against) = against else {
        let mut firsts = Vec::new();
        firsts.try_reserve(boards.len()).map_err(io::Error::from)?;
        learn(py, &reader, &printer, |first| firsts.push(first))?;
        return Ok(PyArray1::from_vec(py, firsts));
    };
    let index = learn(py, &Reader::new(against, Seek::Strictly)?, &printer, |_| {})?;
    Shares::of(boards, None).fill(py, |range, room, firsts: &mut [i64]| {
        let mut prints = vec![None; range.len()];
        print(&reader, &printer, range, room, &mut prints)?;
        for (first, print) in firsts.iter_mut().zip(prints) {
            *first = print.and_then(|print| index.find(&print).ok().copied()).unwrap_or(NO_MATCH);
        }
        Ok(())
    })
}

/// Indexes all the boards, and tells `visit` the first match of each among the earlier ones.
fn learn(
    py: Python<'_>,
    boards: &Reader<'_>,
    printer: &Printer,
    mut visit: impl FnMut(i64) + Send,
) -> PyResult<PuzzleIndex<i64>> {
    let mut index = PuzzleIndex::default();
    let work = |range, room: &mut Room, prints: &mut _| print(boards, printer, range, room, prints);
    Shares::of(boards.source, None).run(py, work, |start, share| {
        index.reserve(share.len())?;
        let mut numbers = start as i64..;
        for prints in share.chunks(FETCHED_AT_ONCE) {
            index.fetch_ahead(prints.iter().flatten());
            for (print, number) in prints.iter().zip(&mut numbers) {
                visit(print.as_ref().map_or(NO_MATCH, |print| meet(&mut index, print, number)));
            }
        }
        Ok(())
    })?;
    Ok(index)
}

/// Gives the number under which a board is known, or else makes it known under its own.
#[inline]
fn meet(index: &mut PuzzleIndex<i64>, print: &Print, number: i64) -> i64 {
    match index.find(print) {
        Ok(&first) => first,
        Err(vacancy) => {
            index.insert(vacancy, print, number);
            NO_MATCH
        }
    }
}

/// Writes the form by which the copies of each board are known. A malformed board has none.
fn print(
    boards: &Reader<'_>,
    printer: &Printer,
    range: Range<usize>,
    room: &mut Room,
    prints: &mut [Option<Print>],
) -> PyResult<()> {
    let mut prints = prints.iter_mut();
    boards.for_each(range, &mut room.boards, |cells| {
        let digits = cells.filter(|cells| highest_cell(cells) <= 9).and_then(<[u8]>::first_chunk);
        if let Some(print) = prints.next() {
            *print = digits.map(|digits| printer.print_classic(digits));
        }
    })
}
