//! One board, from a string, nested lists or an array.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sudoku_check::{Board, Unit};
use sudoku_check_data::unstable::{
    Blank, BoardShape, Damage, Digits, Notation, Others, Seek, read_string, read_text,
};

use crate::object::{as_list, as_text, read_object, unexpected};
use crate::size::sizes_of;

/// Whether no digit repeats in a row, a column or a 3x3 box. A valid board need not be solvable.
///
/// The board is 9 lists of 9 one-character strings or numbers, 9 strings, 81 cells, an array, or
/// one string: 81 characters, nine rows or a printed list. A blank is ".", "0", 0 or None, or
/// else one of x X ? _ * - throughout. For a board that is not 9x9, give its `size`, such as 4.
///
/// Raises ValueError, naming the cell, if it is malformed, and TypeError if it is none of those.
#[pyfunction]
#[pyo3(signature = (board, *, size = None))]
pub fn is_valid_sudoku(
    board: &Bound<'_, PyAny>,
    size: Option<&Bound<'_, PyAny>>,
) -> PyResult<bool> {
    let sizes = sizes_of(size)?;
    if sizes.is_classic() {
        return Ok(read_classic(board, 0)?.is_valid());
    }
    let digits = read(board, Notation { sizes, ..Notation::default() })?;
    Ok(sizes.nearest(BoardShape::cells, digits.len()).0.check(&digits).is_valid())
}

/// The fields of the Python class of this name: the digit, the unit, its index and the two cells.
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
    Ok(read_classic(board, offset)?.conflicts().map(describe).collect())
}

/// The board in a prompt or a reply, as 81 characters with "." for a blank.
///
/// It is the last within the last <answer> tags if there are any, and otherwise the last in the
/// text, but never within thinking. Gives None if there is none, or if that one is cut short.
///
/// With a `size`, it has a character for each cell of that size: "A" is 10, "B" is 11, and so on.
#[pyfunction]
#[pyo3(signature = (text, *, size = None))]
pub fn find_board(
    text: &Bound<'_, PyAny>,
    size: Option<&Bound<'_, PyAny>>,
) -> PyResult<Option<String>> {
    let text = as_text(text).ok_or_else(|| unexpected(text, "a string"))?;
    let notation = Notation { sizes: sizes_of(size)?, ..Notation::default() };
    let reading = read_string(&text, notation, Seek::Reply, Others::Ignored).reading;
    let cell = |&digit: &u8| BoardShape::symbol_of(digit);
    Ok(reading.resolve(Blank::of(&reading)).ok().map(|digits| digits.iter().map(cell).collect()))
}

/// `offset` is subtracted from numbers.
fn read_classic(board: &Bound<'_, PyAny>, offset: i8) -> PyResult<Board> {
    if let Some(board) = as_text(board).and_then(|text| Board::from_text(&text).ok()) {
        return Ok(board);
    }
    let digits = read(board, Notation { offset, ..Notation::default() })?;
    let digits = std::array::from_fn(|cell| digits[cell]);
    Board::from_digits(&digits).map_err(|error| PyValueError::new_err(error.to_string()))
}

#[inline]
fn read(board: &Bound<'_, PyAny>, notation: Notation) -> PyResult<Digits> {
    let reading = if let Some(text) = as_text(board) {
        read_text(&text, notation)
    } else if let Some(items) = as_list(board)? {
        read_object(&items, notation, Seek::Strictly)?.reading
    } else {
        return Err(unexpected(board, "a board as a string, a list or an array"));
    };
    // A board alone is its own sample, which is looked at only if it has an unusual blank.
    let digits =
        reading.resolve(Blank::default()).or_else(|_| reading.resolve(Blank::of(&reading)));
    digits.cloned().map_err(|damage| match damage {
        Damage::Size(side) => {
            PyValueError::new_err(format!("a {side}x{side} board: pass size={side}"))
        }
        _ => PyValueError::new_err(damage.to_string()),
    })
}
