//! Finding the boards that are copies of others.

use std::io;
use std::ops::Range;

use numpy::PyArray1;
use pyo3::prelude::*;
use sudoku_check_data::unstable::{
    Match, Packed, Printer, Prints, PuzzleIndex, Seek, highest_cell,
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
        Known::learn(py, &reader, &printer, |share| firsts.extend_from_slice(share))?;
        return Ok(PyArray1::from_vec(py, firsts));
    };
    let known = Known::learn(py, &Reader::new(against, Seek::Strictly)?, &printer, |_| {})?;
    Shares::of(boards, None).fill(py, |range, room, firsts: &mut [i64]| {
        let mut packed = vec![None; range.len()];
        pack(&reader, &printer, range, room, &mut packed)?;
        let (places, prints) = well_formed(&packed, &printer);
        firsts.fill(NO_MATCH);
        for Match { at, number } in known.index.find(&prints) {
            firsts[places[at]] = known.firsts[number];
        }
        Ok(())
    })
}

/// The distinct boards of a source.
#[derive(Default)]
struct Known {
    index: PuzzleIndex,
    /// For each number of `index`, where in the source that board first is.
    firsts: Vec<i64>,
}

impl Known {
    /// Tells `visit`, a share at a time, the first match of each board among the earlier ones.
    fn learn(
        py: Python<'_>,
        boards: &Reader<'_>,
        printer: &Printer,
        mut visit: impl FnMut(&[i64]) + Send,
    ) -> PyResult<Self> {
        let mut known = Self::default();
        let work =
            |range, room: &mut Room, packed: &mut _| pack(boards, printer, range, room, packed);
        let finish = |share: Vec<_>| (share.len(), well_formed(&share, printer));
        Shares::of(boards.source, None).run(py, work, finish, |start, share| {
            let (length, (places, prints)) = share;
            known.firsts.try_reserve(places.len()).map_err(io::Error::from)?;
            let mut matches = known.index.learn(prints)?.into_iter().peekable();
            let mut firsts = vec![NO_MATCH; length];
            for (at, place) in places.into_iter().enumerate() {
                match matches.next_if(|found| found.at == at) {
                    Some(found) => firsts[place] = known.firsts[found.number],
                    None => known.firsts.push((start + place) as i64),
                }
            }
            visit(&firsts);
            Ok(())
        })?;
        Ok(known)
    }
}

/// Where the boards are that could be packed, and their prints.
fn well_formed(boards: &[Option<Packed>], printer: &Printer) -> (Vec<usize>, Prints) {
    let mut both = (Vec::with_capacity(boards.len()), Vec::with_capacity(boards.len()));
    both.extend(boards.iter().enumerate().filter_map(|(place, board)| Some((place, (*board)?))));
    let (places, packed) = both;
    (places, printer.print(packed))
}

/// Writes the form by which the copies of each board are known. A malformed board has none.
fn pack(
    boards: &Reader<'_>,
    printer: &Printer,
    range: Range<usize>,
    room: &mut Room,
    packed: &mut [Option<Packed>],
) -> PyResult<()> {
    let mut packed = packed.iter_mut();
    boards.for_each(range, &mut room.boards, |cells| {
        let digits = cells.filter(|cells| highest_cell(cells) <= 9).and_then(<[u8]>::first_chunk);
        if let Some(board) = packed.next() {
            *board = digits.map(|digits| printer.pack_classic(digits));
        }
    })
}
