//! Many boards, wherever they are.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use numpy::PyUntypedArray;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PySlice;
use sudoku_check_data::unstable::{Damage, Notation, Seek, Sought};

use crate::array::Array;
use crate::arrow::Column;
use crate::object::{as_list, as_text, read_object};
use crate::size::sizes_of;

/// An item of a batch.
pub enum Value<'a> {
    /// A string, which is not read yet.
    Text(&'a [u8]),
    /// Anything else, which is read at once since that needs the GIL.
    Read(Sought),
}

pub enum Kind {
    /// Numbers, which are cells as they stand.
    Array(Array),
    /// Anything that is read one value at a time.
    Values(Values),
}

pub enum Values {
    Arrow(Column),
    /// A sequence of Python objects, which can be read only with the GIL.
    Objects {
        items: Py<PyAny>,
        len: usize,
    },
}

#[pyclass(frozen)]
pub struct Source {
    pub kind: Kind,
    pub notation: Notation,
    /// Whether a text was called malformed that has a board among words.
    pub has_prose: AtomicBool,
    /// How many boards were called malformed for their size, and the side of the last.
    pub of_another_size: AtomicUsize,
    pub other_side: AtomicUsize,
    /// How many puzzles could not be read when they were scored, and the first of them.
    unread: Mutex<Option<(usize, usize, Damage)>>,
}

#[pymethods]
impl Source {
    /// An array of numbers, or else any sequence of boards.
    #[new]
    fn new(
        items: &Bound<'_, PyAny>,
        offset: i8,
        size: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let notation = Notation { offset, blank: None, sizes: sizes_of(size)? };
        let array =
            items.cast::<PyUntypedArray>().ok().and_then(|array| Array::new(array, notation));
        let kind = match array {
            Some(array) => Kind::Array(array),
            None => {
                Kind::Values(Values::Objects { len: items.len()?, items: items.clone().unbind() })
            }
        };
        Ok(Self::of(kind, notation))
    }

    /// Gives `None` unless the column holds strings.
    #[staticmethod]
    fn from_arrow(
        column: &Bound<'_, PyAny>,
        offset: i8,
        size: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Option<Self>> {
        let notation = Notation { offset, blank: None, sizes: sizes_of(size)? };
        Ok(Column::new(column)?
            .map(|column| Self::of(Kind::Values(Values::Arrow(column)), notation)))
    }

    /// Whether a board among words has been called malformed, since it was not sought.
    #[getter]
    fn has_prose(&self) -> bool {
        self.has_prose.load(Ordering::Relaxed)
    }

    /// How many puzzles could not be read, the index of the first, and the cause.
    #[getter]
    fn unread(&self) -> Option<(usize, usize, String)> {
        let unread = *self.unread.lock().unwrap_or_else(PoisonError::into_inner);
        unread.map(|(count, index, damage)| (count, index, format!("{damage:#}")))
    }

    /// The side of the boards, if most have been called malformed for a size that was not told.
    #[getter]
    fn untold_side(&self) -> Option<usize> {
        let is_most = self.of_another_size.load(Ordering::Relaxed) > self.len() / 2;
        is_most.then(|| self.other_side.load(Ordering::Relaxed))
    }
}

impl Source {
    fn of(kind: Kind, notation: Notation) -> Self {
        Self {
            kind,
            notation,
            has_prose: false.into(),
            of_another_size: 0.into(),
            other_side: 0.into(),
            unread: Mutex::default(),
        }
    }

    pub fn len(&self) -> usize {
        match &self.kind {
            Kind::Array(array) => array.len,
            Kind::Values(Values::Arrow(column)) => column.len(),
            Kind::Values(Values::Objects { len, .. }) => *len,
        }
    }

    pub fn note_unread(&self, index: usize, damage: Damage) {
        let mut unread = self.unread.lock().unwrap_or_else(PoisonError::into_inner);
        let (count, first, cause) = unread.get_or_insert((0, index, damage));
        *count += 1;
        if index < *first {
            (*first, *cause) = (index, damage);
        }
    }

    pub fn needs_gil(&self) -> bool {
        matches!(self.kind, Kind::Values(Values::Objects { .. }))
    }
}

impl Values {
    /// Calls `visit` with each value in `range`, in order.
    #[inline]
    pub fn for_each(
        &self,
        range: Range<usize>,
        notation: Notation,
        seek: Seek,
        mut visit: impl FnMut(Value<'_>),
    ) -> PyResult<()> {
        match self {
            Self::Arrow(column) => {
                column.for_each(range, |text| visit(Value::Text(text.unwrap_or_default())));
                Ok(())
            }
            Self::Objects { items, .. } => Python::attach(|py| {
                py.check_signals()?;
                let slice = PySlice::new(py, range.start as isize, range.end as isize, 1);
                let block = as_list(&items.bind(py).get_item(slice)?)?;
                let block = block.filter(|block| block.len() == range.len()).ok_or_else(|| {
                    PyValueError::new_err("the boards changed while they were read")
                })?;
                for (index, item) in range.zip(block) {
                    match as_text(&item) {
                        Some(text) => visit(Value::Text(&text)),
                        None => visit(Value::Read(
                            read_object(&item, notation, seek)
                                .map_err(|error| at(index, error, py))?,
                        )),
                    }
                }
                Ok(())
            }),
        }
    }
}

/// Says which item a `TypeError` is about.
fn at(index: usize, error: PyErr, py: Python<'_>) -> PyErr {
    if error.is_instance_of::<PyTypeError>(py) {
        PyTypeError::new_err(format!("item {index}: {}", error.value(py)))
    } else {
        error
    }
}
