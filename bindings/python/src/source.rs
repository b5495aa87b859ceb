//! Many boards, wherever they are, handed out a block at a time.

use std::ops::Range;

use numpy::PyUntypedArray;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PySlice;
use sudoku_check::{Batch, Board};
use sudoku_check_data::unstable::{
    Blank, BlankVotes, Notation, Seek, find_board, is_prose, read_text,
};

use crate::array::Array;
use crate::arrow::Column;
use crate::board;

/// Strings from which the blank is learnt.
const SAMPLE: usize = 256;

enum Kind {
    Array(Array),
    Arrow(Column),
    /// A sequence of Python objects, which can be read only with the GIL.
    Items {
        items: Py<PyAny>,
        len: usize,
    },
}

#[pyclass(frozen)]
pub struct Source {
    kind: Kind,
    notation: Notation,
    blank: Blank,
}

/// Room for one block.
pub type Scratch = Vec<[u8; 81]>;

#[pymethods]
impl Source {
    /// An array of numbers, or else any sequence of boards.
    #[new]
    fn new(items: &Bound<'_, PyAny>, offset: i8) -> PyResult<Self> {
        let array = items.cast::<PyUntypedArray>().ok().and_then(|array| Array::new(array, offset));
        let kind = match array {
            Some(array) => Kind::Array(array),
            None => Kind::Items { len: items.len()?, items: items.clone().unbind() },
        };
        Self::sampled(kind, offset)
    }

    /// Gives `None` unless the column holds strings.
    #[staticmethod]
    fn from_arrow(column: &Bound<'_, PyAny>, offset: i8) -> PyResult<Option<Self>> {
        Column::new(column)?.map(|column| Self::sampled(Kind::Arrow(column), offset)).transpose()
    }
}

impl Source {
    fn sampled(kind: Kind, offset: i8) -> PyResult<Self> {
        let source =
            Self { kind, notation: Notation { offset, blank: None }, blank: Blank::default() };
        let (mut votes, sample) = (BlankVotes::default(), 0..source.len().min(SAMPLE));
        let mut vote = |text: Option<&[u8]>| {
            text.filter(|text| !is_prose(text))
                .into_iter()
                .for_each(|text| votes.add(&read_text(text, source.notation)))
        };
        match &source.kind {
            Kind::Array(_) => {}
            Kind::Arrow(column) => column.for_each(sample, vote),
            Kind::Items { items, .. } => for_each_item(items, sample, |item| {
                vote(board::as_text(item).as_deref());
                Ok(())
            })?,
        }
        Ok(Self { blank: votes.winner(), ..source })
    }

    pub fn len(&self) -> usize {
        match &self.kind {
            Kind::Array(array) => array.len,
            Kind::Arrow(column) => column.len(),
            Kind::Items { len, .. } => *len,
        }
    }

    pub fn needs_gil(&self) -> bool {
        matches!(self.kind, Kind::Items { .. })
    }

    pub fn batch<'a>(
        &'a self,
        range: Range<usize>,
        scratch: &'a mut Scratch,
    ) -> PyResult<Batch<'a>> {
        scratch.resize(range.len(), [0; 81]);
        let mut slots = scratch.iter_mut();
        match &self.kind {
            Kind::Array(array) => return Ok(array.batch(range, scratch)),
            Kind::Arrow(column) => column.for_each(range, |text| {
                slots
                    .next()
                    .into_iter()
                    .for_each(|slot| self.write_text(text.unwrap_or_default(), slot));
            }),
            Kind::Items { items, .. } => for_each_item(items, range, |item| {
                slots.next().map_or(Ok(()), |slot| self.write_item(item, slot))
            })?,
        }
        Ok(Batch::text(scratch))
    }

    /// As digits, sought as `seek` says. A value that is no board has cells over 9, and its
    /// index is added to `missing` if it has no run of nine cells.
    pub fn digits<'a>(
        &'a self,
        range: Range<usize>,
        seek: Seek,
        scratch: &'a mut Scratch,
        missing: &mut Vec<usize>,
    ) -> PyResult<&'a [[u8; 81]]> {
        missing.clear();
        if let Kind::Array(array) = &self.kind {
            scratch.resize(range.len(), [0; 81]);
            return Ok(array.digits(range, scratch));
        }
        scratch.clear();
        let read = |text: &[u8]| {
            find_board(text, self.notation, seek)
                .resolve(self.blank)
                .copied()
                .map_err(|damage| damage.is_missing())
        };
        let mut push = |board: Result<[u8; 81], bool>| {
            missing.extend((board == Err(true)).then_some(scratch.len()));
            scratch.push(board.unwrap_or([u8::MAX; 81]));
        };
        match &self.kind {
            Kind::Array(_) => {}
            Kind::Arrow(column) => {
                column.for_each(range, |text| push(read(text.unwrap_or_default())))
            }
            Kind::Items { items, .. } => for_each_item(items, range, |item| {
                push(match board::as_text(item) {
                    Some(text) => read(&text),
                    None => self
                        .read_item(item)?
                        .map(|board| *board.as_digits())
                        .ok_or_else(|| !item.len().is_ok_and(|len| len > 0)),
                });
                Ok(())
            })?,
        }
        Ok(scratch)
    }

    /// A slot that is left with zero bytes is malformed.
    #[inline]
    fn write_text(&self, text: &[u8], slot: &mut [u8; 81]) {
        *slot = match text.try_into() {
            // The kernel reads these itself.
            Ok(cells) if self.blank.symbol().is_none() => cells,
            _ => read_text(text, self.notation)
                .resolve(self.blank)
                .map_or([0; 81], |digits| digits.map(|digit| b'0' + digit)),
        };
    }

    fn write_item(&self, item: &Bound<'_, PyAny>, slot: &mut [u8; 81]) -> PyResult<()> {
        match board::as_text(item) {
            Some(text) => self.write_text(&text, slot),
            None => *slot = self.read_item(item)?.map_or([0; 81], |board| board.to_text()),
        }
        Ok(())
    }

    /// `None` if it is no board.
    fn read_item(&self, item: &Bound<'_, PyAny>) -> PyResult<Option<Board>> {
        let is_malformed = |error: &PyErr| {
            error.is_instance_of::<PyValueError>(item.py())
                || error.is_instance_of::<PyTypeError>(item.py())
        };
        match board::read(item, self.notation.offset) {
            Err(error) if is_malformed(&error) => Ok(None),
            board => board.map(Some),
        }
    }
}

fn for_each_item(
    items: &Py<PyAny>,
    range: Range<usize>,
    mut visit: impl FnMut(&Bound<'_, PyAny>) -> PyResult<()>,
) -> PyResult<()> {
    Python::attach(|py| {
        py.check_signals()?;
        let block = items.bind(py).get_item(PySlice::new(
            py,
            range.start as isize,
            range.end as isize,
            1,
        ))?;
        let block = board::as_list(&block)?.filter(|block| block.len() == range.len());
        let block = block
            .ok_or_else(|| PyValueError::new_err("the boards changed while they were read"))?;
        block.iter().try_for_each(|item| visit(&item))
    })
}
