//! A board as a list of cells or of rows. The engine's `Cells` has the rules.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyList};
use pyo3::{IntoPyObjectExt, ffi};
use sudoku_check::CellValue;
use sudoku_check_data::unstable::{
    Cells, ClassicDigits, Damage, Digits, LONGEST_CELL, Notation, Reading, read_row,
};

use crate::value::{as_list, as_text, is_null};

const SIDE: usize = 9;
const CELLS: usize = SIDE * SIDE;

#[inline]
pub fn read_list(items: &Bound<'_, PyList>, notation: Notation) -> PyResult<Reading> {
    if notation.offset == 0
        && notation.sizes.is_classic()
        && let Some(digits) = KnownCells::get(items.py())?.read_board(items)
    {
        return Ok(Reading::Board(Digits::Classic(digits), None));
    }
    // 16 items are the cells of one size, and the rows of another.
    let (sizes, len) = (notation.sizes, items.len());
    let may_be_rows = sizes.with_cells(len).is_none() || sizes.with_side(len).is_some();
    match items.iter().next() {
        None => Ok(Reading::Other(Damage::Empty)),
        Some(first) if may_be_rows && is_row(&first)? => {
            let rows = items.iter().map(|row| gather_row(&row, notation));
            Ok(Cells::join(&rows.collect::<PyResult<Vec<_>>>()?, sizes))
        }
        Some(_) => Ok(gather(items, notation)?.into_reading()),
    }
}

fn is_row(item: &Bound<'_, PyAny>) -> PyResult<bool> {
    match as_text(item) {
        Some(text) => Ok(text.len() > LONGEST_CELL),
        None => Ok(as_list(item)?.is_some()),
    }
}

/// What is neither a string nor a list is a row with no cells.
fn gather_row(row: &Bound<'_, PyAny>, notation: Notation) -> PyResult<Cells> {
    if let Some(text) = as_text(row) {
        return Ok(read_row(&String::from_utf8_lossy(&text), notation));
    }
    as_list(row)?.map_or(Ok(Cells::new(notation)), |items| gather(&items, notation))
}

fn gather(items: &Bound<'_, PyList>, notation: Notation) -> PyResult<Cells> {
    let known = KnownCells::get(items.py())?;
    let mut cells = Cells::new(notation);
    for item in items {
        match known.find(item.as_ptr()) {
            Some(digit) if notation.offset == 0 => cells.push_char(char::from(b'0' + digit)),
            _ => push(&item, &mut cells)?,
        }
    }
    Ok(cells)
}

fn push(item: &Bound<'_, PyAny>, cells: &mut Cells) -> PyResult<()> {
    if let Some(text) = as_text(item) {
        match *text {
            [symbol] if symbol.is_ascii_graphic() => cells.push_char(symbol.into()),
            _ => cells.push_token(String::from_utf8_lossy(&text).trim()),
        }
    } else if let Some(number) = as_exact_number(item) {
        cells.push_number(number);
    } else if is_null(item)? {
        cells.push_empty();
    } else {
        cells.push_word(&item.repr().map_or("…".into(), |shown| shown.to_string()));
    }
    Ok(())
}

/// `None` for a truth value, and for a number that would be rounded on its way to a float.
fn as_exact_number(item: &Bound<'_, PyAny>) -> Option<f64> {
    if item.is_none() || item.is_instance_of::<PyBool>() {
        return None;
    }
    item.extract().ok().filter(|&number: &f64| item.eq(number).unwrap_or(false))
}

/// The fast path. CPython has one object for each small number and each one-character string, so
/// most cells are known by their address, with no call and no branch to mispredict.
struct KnownCells {
    slots: [Slot; Self::SLOTS],
    /// Keeps the addresses from being used again.
    _objects: Vec<Py<PyAny>>,
}

#[derive(Clone, Copy)]
struct Slot {
    address: usize,
    digit: u8,
}

impl KnownCells {
    /// A prime, so that objects at even distances get different slots.
    const SLOTS: usize = 251;

    fn get(py: Python<'_>) -> PyResult<&'static Self> {
        static KNOWN: PyOnceLock<KnownCells> = PyOnceLock::new();
        KNOWN.get_or_try_init(py, || {
            let mut slots = [Slot { address: usize::MAX, digit: 0 }; Self::SLOTS];
            let mut objects = Vec::new();
            for symbol in ".0123456789".chars() {
                let digit = symbol.to_cell();
                for object in [symbol.into_py_any(py)?, digit.into_py_any(py)?] {
                    let address = object.as_ptr().addr();
                    slots[Self::slot(address)] = Slot { address, digit };
                    objects.push(object);
                }
            }
            Ok(Self { slots, _objects: objects })
        })
    }

    /// An object that loses its slot to another is only slower to read.
    fn slot(address: usize) -> usize {
        address / align_of::<ffi::PyObject>() % Self::SLOTS
    }

    fn find(&self, object: *mut ffi::PyObject) -> Option<u8> {
        let Slot { address, digit } = self.slots[Self::slot(object.addr())];
        (address == object.addr()).then_some(digit)
    }

    /// `None` unless it is 81 known cells, flat or in nine lists.
    #[inline]
    fn read_board(&self, items: &Bound<'_, PyList>) -> Option<ClassicDigits> {
        let mut digits = [0; CELLS];
        if items.len() != SIDE {
            return self.read_into(items, &mut digits).map(|()| digits);
        }
        for (row, digits) in items.iter().zip(digits.as_chunks_mut::<SIDE>().0) {
            self.read_into(row.cast().ok()?, digits)?;
        }
        Some(digits)
    }

    /// `None` unless there is a known cell for each of `digits`, and no more.
    #[inline]
    fn read_into(&self, items: &Bound<'_, PyList>, digits: &mut [u8]) -> Option<()> {
        if items.len() != digits.len() {
            return None;
        }
        for (index, digit) in (0..).zip(digits) {
            // SAFETY: it is a list with that many items, which cannot change while the GIL is held
            // and no Python code runs. The borrowed pointer is only compared.
            *digit = self.find(unsafe { ffi::PyList_GetItem(items.as_ptr(), index) })?;
        }
        Some(())
    }
}
