//! Finding the boards that are copies of others.

use std::ops::Range;

use numpy::PyArray1;
use pyo3::prelude::*;
use sudoku_check_data::unstable::{Index, Print, Printer, Seek};

use crate::batch::{fill, in_shares};
use crate::source::{Scratch, Source};

/// For each board, the index of its first match in `against`, or without that among the earlier ones.
#[pyfunction]
pub fn duplicates<'py>(
    py: Python<'py>,
    boards: &Source,
    against: Option<&Source>,
    symmetric: bool,
) -> PyResult<Bound<'py, PyArray1<i64>>> {
    let (printer, mut index) = (Printer::new(symmetric), Index::<i64>::default());
    let prints = |source: &Source, range: Range<usize>, scratch: &mut Scratch| {
        let boards = source.digits(range, Seek::Strictly, scratch, &mut Vec::new())?;
        let is_well_formed =
            |digits: &[u8; 81]| digits.iter().fold(0, |most, &cell| cell.max(most)) <= 9;
        let prints =
            boards.iter().map(|digits| is_well_formed(digits).then(|| printer.print(digits)));
        PyResult::Ok(prints.collect::<Vec<Option<Print>>>())
    };
    let (known, mut firsts, mut count) = (against.unwrap_or(boards), Vec::new(), 0);
    firsts
        .try_reserve(if against.is_none() { boards.len() } else { 0 })
        .map_err(std::io::Error::from)?;
    let work = |range, [scratch, _]: &mut [Scratch; 2], share: &mut [Option<Print>]| {
        prints(known, range, scratch).map(|prints| share.copy_from_slice(&prints))
    };
    in_shares(py, &[known], None, work, |share| {
        index.reserve(share.len())?;
        for prints in share.chunks(64) {
            index.fetch_ahead(prints.iter().flatten());
            for print in prints {
                let first = print.and_then(|print| {
                    index
                        .find(&print)
                        .copied()
                        .map_err(|vacancy| index.insert(vacancy, &print, count))
                        .ok()
                });
                firsts.extend(against.is_none().then_some(first.unwrap_or(-1)));
                count += 1;
            }
        }
        Ok(())
    })?;
    if against.is_none() {
        return Ok(PyArray1::from_vec(py, firsts));
    }
    fill(py, &[boards], None, |range, [scratch, _], firsts: &mut [i64]| {
        for (first, print) in firsts.iter_mut().zip(prints(boards, range, scratch)?) {
            *first = print.and_then(|print| index.find(&print).ok().copied()).unwrap_or(-1);
        }
        Ok(())
    })
}
