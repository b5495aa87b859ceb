//! What one Python object holds. The engine then reads it, as it reads a value of a file.

use std::borrow::Cow;

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyMapping, PySequence, PyString};
use sudoku_check_data::unstable::{Damage, Notation, Reading, Seek, find_board, read_number};

use crate::cells::read_list;
use crate::chat;

/// Lists within lists are searched this deep for what cannot be cells: a board has two levels.
const DEEPEST: usize = 3;

/// An item of a batch.
pub enum Value<'a> {
    /// A string, or the turn of a conversation that counts. It is not read yet.
    Text(Cow<'a, [u8]>),
    /// Anything else, which is read at once since that needs the GIL.
    Read(Reading),
}

impl<'a> Value<'a> {
    pub const NULL: Self = Self::Read(Reading::Other(Damage::Null));

    /// Where boards are sought in prose, a structure that is not known is a `TypeError`: it may
    /// hold a right answer, which must not be scored as a wrong one.
    #[inline]
    pub fn of(object: &'a Bound<'_, PyAny>, notation: Notation, seek: Seek) -> PyResult<Self> {
        if let Some(text) = as_text(object) {
            return Ok(Self::Text(text));
        }
        let Some(items) = as_list(object)? else {
            return read_scalar(object, notation, seek).map(Self::Read);
        };
        if seek != Seek::Strictly && chat::is_conversation(&items) {
            let turn = chat::turn_that_counts(&items, notation, seek)?;
            return Ok(turn.map_or(Self::NULL, |text| Self::Text(text.into())));
        }
        let reading = read_list(&items, notation)?;
        if seek != Seek::Strictly && !reading.is_board() {
            expect_only_cells(&items, notation, DEEPEST)?;
        }
        Ok(Self::Read(reading))
    }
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
pub fn is_null(object: &Bound<'_, PyAny>) -> PyResult<bool> {
    Ok(object.is_none() || object.get_type().name()? == "NAType")
}

/// The error for an object that is not what was `expected`.
pub fn unexpected(object: &Bound<'_, PyAny>, expected: &str) -> PyErr {
    match object.get_type().name() {
        Ok(kind) => PyTypeError::new_err(format!("expected {expected}, not {kind}")),
        Err(error) => error,
    }
}

fn read_scalar(object: &Bound<'_, PyAny>, notation: Notation, seek: Seek) -> PyResult<Reading> {
    if is_null(object)? {
        Ok(Reading::Other(Damage::Null))
    } else if let Ok(number) = object.extract::<f64>() {
        Ok(read_number(number, notation.sizes))
    } else if seek == Seek::Strictly {
        Ok(Reading::Other(Damage::Type("an object")))
    } else {
        Err(unexpected(object, "a string, a board or a list of turns"))
    }
}

/// Fails if a list that is not a board has a mapping in it, or a string with a board of its own.
fn expect_only_cells(items: &Bound<'_, PyList>, notation: Notation, depth: usize) -> PyResult<()> {
    const EXPECTED: &str = "cells, rows, or turns such as {'role': 'user', 'content': ...}";
    for item in items {
        if let Some(text) = as_text(&item) {
            if find_board(&text, notation, Seek::Reply).is_board() {
                let message = format!("expected {EXPECTED}, not a list of texts with boards");
                return Err(PyTypeError::new_err(message));
            }
        } else if item.cast::<PyMapping>().is_ok() {
            return Err(unexpected(&item, "a cell or a row"));
        } else if let Some(inner) = as_list(&item)? {
            if depth > 1 {
                expect_only_cells(&inner, notation, depth - 1)?;
            }
        } else if !is_null(&item)? && !item.hasattr(intern!(item.py(), "__float__"))? {
            return Err(unexpected(&item, EXPECTED));
        }
    }
    Ok(())
}
