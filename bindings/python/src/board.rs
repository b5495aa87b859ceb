//! One board, from a string, nested lists or an array.

use std::borrow::Cow;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyBytes, PyList, PySequence, PyString};
use pyo3::{IntoPyObjectExt, ffi, intern};
use sudoku_check::{Board, BoardError, CellValue, Position, Unit};
use sudoku_check_data::unstable::{self, Blank, Notation, Seek, read_text};

/// Whether no digit repeats in a row, a column or a 3x3 box. Solvability is not checked.
///
/// The board is 9 lists of 9 one-character strings or numbers, 9 strings, 81 cells, an array, or
/// one string: 81 characters, nine rows or a printed list. A blank is ".", "0" or the number 0.
///
/// Raises ValueError, naming the cell, if it is malformed, and TypeError if it is none of those.
#[pyfunction]
pub fn is_valid_sudoku(board: &Bound<'_, PyAny>) -> PyResult<bool> {
    Ok(read(board, 0)?.is_valid())
}

type Conflict = (u8, &'static str, u8, ((u8, u8), (u8, u8)));

#[pyfunction]
pub fn conflicts(board: &Bound<'_, PyAny>, offset: i8) -> PyResult<Vec<Conflict>> {
    let describe = |conflict: sudoku_check::Conflict| {
        let (unit, index) = match conflict.unit {
            Unit::Row(index) => ("row", index),
            Unit::Column(index) => ("column", index),
            Unit::Box(index) => ("box", index),
        };
        (
            conflict.digit.get(),
            unit,
            index,
            conflict.cells.map(|cell| (cell.row(), cell.column())).into(),
        )
    };
    Ok(read(board, offset)?.conflicts().map(describe).collect())
}

/// The board in a prompt or a reply, as 81 characters with "." for a blank.
///
/// It is the last within the last <answer> tags if there are any, and otherwise the last in the
/// text. Gives None if there is none, or if that one is cut short.
#[pyfunction]
pub fn find_board(text: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
    let text = as_text(text).ok_or_else(|| PyTypeError::new_err("expected a string"))?;
    let reading = unstable::find_board(&text, Notation::default(), Seek::Reply);
    let cell = |&digit: &u8| if digit == 0 { '.' } else { char::from(b'0' + digit) };
    Ok(reading.resolve(Blank::of(&reading)).ok().map(|digits| digits.iter().map(cell).collect()))
}

/// `offset` is subtracted from numbers.
pub fn read(board: &Bound<'_, PyAny>, offset: i8) -> PyResult<Board> {
    let malformed = |error: BoardError| PyValueError::new_err(error.to_string());
    if let Some(text) = as_text(board) {
        if let Ok(board) = Board::from_text(&text) {
            return Ok(board);
        }
        let reading = read_text(&text, Notation { offset, blank: None });
        let digits = reading
            .resolve(Blank::of(&reading))
            .map_err(|damage| PyValueError::new_err(damage.to_string()))?;
        return Board::from_digits(digits).map_err(malformed);
    }
    let Some(items) = as_list(board)? else {
        let kind = board.get_type().name()?;
        return Err(PyTypeError::new_err(format!(
            "a board is a string, a list or an array, not {kind}"
        )));
    };
    let mut cells = [0; 81];
    match items.len() {
        81 => read_cells(&items, &mut cells, 0, offset)?,
        9 => {
            for (row, (item, cells)) in items.iter().zip(cells.as_chunks_mut::<9>().0).enumerate() {
                let found = as_list(&item)?;
                let count = found.as_ref().map_or(1, |found| found.len());
                let Some(found) = found.filter(|_| count == 9) else {
                    return Err(PyValueError::new_err(format!(
                        "row {} has {count} cells, expected 9",
                        row + 1
                    )));
                };
                read_cells(&found, cells, row * 9, offset)?;
            }
        }
        count => {
            return Err(PyValueError::new_err(format!(
                "{count} items, expected 9 rows or 81 cells"
            )));
        }
    }
    Board::from_digits(&cells).map_err(malformed)
}

/// The bytes of a `str` or a `bytes`.
#[inline]
pub fn as_text<'a>(object: &'a Bound<'_, PyAny>) -> Option<Cow<'a, [u8]>> {
    match object.cast::<PyString>().map(|text| text.to_string_lossy()) {
        Ok(Cow::Borrowed(text)) => Some(text.as_bytes().into()),
        Ok(Cow::Owned(text)) => Some(text.into_bytes().into()),
        Err(_) => object.cast::<PyBytes>().ok().map(|bytes| bytes.as_bytes().into()),
    }
}

/// The items of a sequence or an array, or `None` for anything else.
#[inline]
pub fn as_list<'py>(object: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyList>>> {
    if let Ok(list) = object.cast::<PyList>() {
        return Ok(Some(list.clone()));
    }
    if object.hasattr(intern!(object.py(), "__array__"))? {
        let array = object.py().import("numpy")?.call_method1("asanyarray", (object,))?;
        return Ok(array.call_method0("tolist")?.cast_into().ok());
    }
    object.cast::<PySequence>().ok().map(|sequence| sequence.to_list()).transpose()
}

fn read_cells(
    items: &Bound<'_, PyList>,
    cells: &mut [u8],
    first: usize,
    offset: i8,
) -> PyResult<()> {
    let known = KnownCells::get(items.py())?;
    for (index, cell) in cells.iter_mut().enumerate() {
        // SAFETY: it is a list, and the borrowed pointer is only compared. If the list has shrunk
        // meanwhile it is null, which is not known, and `get_item` raises the error.
        let address = unsafe { ffi::PyList_GetItem(items.as_ptr(), index as isize) }.addr();
        *cell = match known.find(address) {
            Some(cell) if offset == 0 => cell,
            _ => read_cell(&items.get_item(index)?, first + index, offset)?,
        };
    }
    Ok(())
}

fn read_cell(item: &Bound<'_, PyAny>, index: usize, offset: i8) -> PyResult<u8> {
    let cell = if let Ok(text) = item.cast::<PyString>() {
        text.to_string_lossy().parse::<char>().ok().map(CellValue::to_cell)
    } else if let Ok(bytes) = item.cast::<PyBytes>() {
        <[u8; 1]>::try_from(bytes.as_bytes()).ok().map(|[byte]| char::from(byte).to_cell())
    } else if item.is_instance_of::<PyBool>() {
        None
    } else {
        // The comparison catches a number that was rounded on its way to a float.
        let number = item.extract::<f64>().ok().filter(|&number| item.eq(number).unwrap_or(false));
        number.map(|number| number.to_cell_with_offset(offset))
    };
    match (cell, Position::from_index(index)) {
        (Some(cell @ 0..=9), _) => Ok(cell),
        (_, position) => {
            let name = position.map(|position| position.to_string()).unwrap_or_default();
            Err(PyValueError::new_err(format!(
                "{name} is {}, neither a digit 1-9 nor a blank",
                item.repr()?
            )))
        }
    }
}

/// CPython has one object for each small number and each one-character string, so most cells are
/// known by their address, with no call and no branch to mispredict.
struct KnownCells {
    slots: [(usize, u8); 256],
    /// Keeps the addresses from being used again.
    _objects: Vec<Py<PyAny>>,
}

impl KnownCells {
    fn get(py: Python<'_>) -> PyResult<&'static Self> {
        static KNOWN: PyOnceLock<KnownCells> = PyOnceLock::new();
        KNOWN.get_or_try_init(py, || {
            let (mut slots, mut objects) = ([(usize::MAX, 0); 256], Vec::new());
            for symbol in ".0123456789".chars() {
                for object in [symbol.into_py_any(py)?, symbol.to_cell().into_py_any(py)?] {
                    slots[Self::slot(object.as_ptr().addr())] =
                        (object.as_ptr().addr(), symbol.to_cell());
                    objects.push(object);
                }
            }
            Ok(Self { slots, _objects: objects })
        })
    }

    /// An object that loses its slot to another is only slower to read.
    fn slot(address: usize) -> usize {
        (address >> 3) % 251
    }

    fn find(&self, address: usize) -> Option<u8> {
        let (known, cell) = self.slots[Self::slot(address)];
        (known == address).then_some(cell)
    }
}
