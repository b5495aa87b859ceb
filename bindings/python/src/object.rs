//! A Python object as a tree, which the engine then reads as it reads a value of a file.

use std::borrow::Cow;

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyInt, PyList, PyMapping, PySequence, PyString};
use sudoku_check_data::unstable::{
    Builder, Digits, JSON_DEPTH, JSON_VALUES, Kind, Notation, Reading, Seek, Sought, Text, Tree,
};

use crate::known::plain_board;

/// Reads an object that is no string.
#[inline]
pub fn read_object(object: &Bound<'_, PyAny>, notation: Notation, seek: Seek) -> PyResult<Sought> {
    let items = as_list(object)?;
    if let Some(items) = &items
        && let Some(digits) = plain_board(items, notation)?
    {
        return Ok(Reading::Board(Digits::Classic(digits), None).into());
    }
    let (tree, source) = (&mut Tree::default(), &mut Vec::new());
    let mut builder = Builder { tree, source, notation };
    add(&mut builder, items.as_ref().map_or(object, |items| items), Text::default(), 0)?;
    tree.read_whole(source, notation, seek).map_err(PyTypeError::new_err)
}

/// Adds an object that lies within `depth` others. A list may hold itself, so both limits matter.
fn add(
    builder: &mut Builder<'_>,
    object: &Bound<'_, PyAny>,
    key: Text,
    depth: usize,
) -> PyResult<()> {
    let is_over_a_limit = depth >= JSON_DEPTH || builder.tree.nodes.len() > JSON_VALUES;
    let (kind, text) = if let Some(text) = as_text(object) {
        (Kind::Text, builder.text(&text))
    } else if let Ok(truth) = object.cast::<PyBool>() {
        (Kind::Truth, builder.text(if truth.is_true() { b"True" } else { b"False" }))
    } else if let Some(number) = as_number(object, depth) {
        (Kind::Number(number), Text::default())
    } else if is_null(object)? {
        (Kind::Null, Text::default())
    } else if is_over_a_limit {
        (Kind::Opaque, Text::default())
    } else if let Some(items) = as_list(object)? {
        let list = builder.open(Kind::List, key);
        items.iter().try_for_each(|item| add(builder, &item, Text::default(), depth + 1))?;
        builder.close(list);
        return Ok(());
    } else if let Ok(members) = object.cast::<PyMapping>() {
        let record = builder.open(Kind::Object, key);
        for member in members.items()? {
            let (name, value): (Bound<'_, PyAny>, Bound<'_, PyAny>) = member.extract()?;
            let name = builder.text(name.to_string().as_bytes());
            add(builder, &value, name, depth + 1)?;
        }
        builder.close(record);
        return Ok(());
    } else {
        let shown = object.repr().map_or("…".into(), |shown| shown.to_string());
        (Kind::Opaque, builder.text(shown.as_bytes()))
    };
    builder.tree.push(kind, key, text);
    Ok(())
}

/// A cell must not be rounded on its way to a float, but a number in place of a whole board may be.
fn as_number(object: &Bound<'_, PyAny>, depth: usize) -> Option<f64> {
    if !object.is_instance_of::<PyInt>() && (object.is_none() || object.len().is_ok()) {
        return None;
    }
    let is_exact =
        |&number: &f64| depth == 0 || number.is_nan() || object.eq(number).unwrap_or(false);
    object.extract().ok().filter(is_exact)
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

/// The items of a sequence or an array, or `None` for anything else. A string is a sequence too,
/// so callers try [`as_text`] first.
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

/// Whether it is `None` or pandas' `NA`, which is known by name so that pandas is not imported.
fn is_null(object: &Bound<'_, PyAny>) -> PyResult<bool> {
    Ok(object.is_none() || object.get_type().name()? == "NAType")
}

/// The error for an object that is not what was `expected`.
pub fn unexpected(object: &Bound<'_, PyAny>, expected: &str) -> PyErr {
    match object.get_type().name() {
        Ok(kind) => PyTypeError::new_err(format!("expected {expected}, not {kind}")),
        Err(error) => error,
    }
}
