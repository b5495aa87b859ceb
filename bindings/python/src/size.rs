//! The argument `size=`.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use sudoku_check_data::Sizes;
use sudoku_check_data::unstable::BoardShape;

use crate::object::as_list;

/// Reads a number, a string as `--size` takes it, or a list of those.
pub fn sizes_of(size: Option<&Bound<'_, PyAny>>) -> PyResult<Sizes> {
    let Some(size) = size else { return Ok(Sizes::CLASSIC) };
    let list = if size.is_instance_of::<PyString>() { None } else { as_list(size)? };
    let names: Vec<String> = match list {
        Some(list) => list.iter().map(|name| name.to_string()).collect(),
        None => vec![size.to_string()],
    };
    let refuse = |error: sudoku_check_data::Error| error.to_string().replace("--size ", "size=");
    names.join(",").parse().map_err(refuse).map_err(PyValueError::new_err)
}

/// The side of each size.
#[pyfunction]
pub fn sides(size: Option<&Bound<'_, PyAny>>) -> PyResult<Vec<usize>> {
    Ok(sizes_of(size)?.shapes().map(BoardShape::side).collect())
}
