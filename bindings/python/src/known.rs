//! A short cut past the tree for the commonest list: a 9x9 board of plain digits and dots.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyList;
use pyo3::{IntoPyObjectExt, ffi};
use sudoku_check::CellValue;
use sudoku_check_data::unstable::{ClassicDigits, Notation};

const SIDE: usize = 9;
const CELLS: usize = SIDE * SIDE;

#[inline]
pub fn plain_board(
    items: &Bound<'_, PyList>,
    notation: Notation,
) -> PyResult<Option<ClassicDigits>> {
    let is_plain = notation.offset == 0 && notation.sizes.is_classic();
    Ok(if is_plain { KnownCells::get(items.py())?.read_board(items) } else { None })
}

/// CPython has one object for each small number and each one-character string, so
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
