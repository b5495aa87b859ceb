//! Many boards, wherever they are, handed out a block at a time.

use std::ops::Range;

use numpy::PyUntypedArray;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PySlice;
use sudoku_check::Batch;

use crate::array::Array;
use crate::arrow::Column;
use crate::board;

/// Boards in a block: few enough to stay in cache once converted.
const BLOCK: usize = 1024;

enum Kind {
    Array(Array),
    Arrow(Column),
    /// A sequence of Python objects, which can be read only with the GIL.
    Items {
        items: Py<PyAny>,
        len: usize,
        offset: i8,
    },
}

#[pyclass(frozen)]
pub struct Source(Kind);

/// Room for one block.
#[derive(Default)]
pub struct Scratch {
    boards: Vec<[u8; 81]>,
    offsets: Vec<usize>,
}

#[pymethods]
impl Source {
    /// An array of numbers, or else any sequence of boards.
    #[new]
    fn new(items: &Bound<'_, PyAny>, offset: i8) -> PyResult<Self> {
        Ok(Self(
            match items.cast::<PyUntypedArray>().ok().and_then(|array| Array::new(array, offset)) {
                Some(array) => Kind::Array(array),
                None => Kind::Items { len: items.len()?, items: items.clone().unbind(), offset },
            },
        ))
    }

    /// Gives `None` unless the column holds strings.
    #[staticmethod]
    fn from_arrow(column: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        Ok(Column::new(column)?.map(|column| Self(Kind::Arrow(column))))
    }
}

impl Source {
    pub fn len(&self) -> usize {
        match &self.0 {
            Kind::Array(array) => array.len,
            Kind::Arrow(column) => column.len(),
            Kind::Items { len, .. } => *len,
        }
    }

    pub fn needs_gil(&self) -> bool {
        matches!(self.0, Kind::Items { .. })
    }

    /// How far a block that starts there may reach.
    pub fn block_end(&self, start: usize) -> usize {
        match &self.0 {
            Kind::Arrow(column) => column.chunk_end(start).min(start + BLOCK),
            _ => start + BLOCK,
        }
    }

    pub fn batch<'a>(
        &'a self,
        range: Range<usize>,
        scratch: &'a mut Scratch,
    ) -> PyResult<Batch<'a>> {
        let Scratch { boards, offsets } = scratch;
        boards.resize(boards.len().max(range.len()), [0; 81]);
        match &self.0 {
            Kind::Array(array) => Ok(array.batch(range, boards)),
            Kind::Arrow(column) => Ok(column.batch(range, offsets, boards)),
            Kind::Items { items, offset, .. } => {
                let boards = &mut boards[..range.len()];
                Python::attach(|py| read_items(items.bind(py), range, *offset, boards))?;
                Ok(Batch::digits(boards))
            }
        }
    }
}

fn read_items(
    items: &Bound<'_, PyAny>,
    range: Range<usize>,
    offset: i8,
    boards: &mut [[u8; 81]],
) -> PyResult<()> {
    let py = items.py();
    py.check_signals()?;
    let block = items.get_item(PySlice::new(py, range.start as isize, range.end as isize, 1))?;
    let block = board::as_list(&block)?.filter(|block| block.len() == boards.len());
    let block =
        block.ok_or_else(|| PyValueError::new_err("the boards changed while they were read"))?;
    for (item, cells) in block.iter().zip(boards) {
        *cells = match board::read(&item, offset) {
            Ok(board) => *board.as_digits(),
            Err(error)
                if error.is_instance_of::<PyValueError>(py)
                    || error.is_instance_of::<PyTypeError>(py) =>
            {
                [u8::MAX; 81]
            }
            Err(error) => return Err(error),
        };
    }
    Ok(())
}
