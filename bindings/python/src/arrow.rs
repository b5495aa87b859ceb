//! String columns, through the Arrow C data and stream interfaces.

use std::ffi::CStr;
use std::ops::Range;

use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi_and_data_type};
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{ArrayRef, make_array};
use arrow_schema::DataType;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use sudoku_check_data::unstable::{for_each_text, holds_text};

/// Each chunk that is not empty, with the index after its last string.
#[derive(Default)]
pub struct Column(Vec<(ArrayRef, usize)>);

/// Moves a struct out of its capsule, and leaves `released` there.
///
/// # Safety
/// A capsule of that name must hold a `T`.
unsafe fn take<T>(capsule: &Bound<'_, PyAny>, name: &CStr, released: T) -> PyResult<T> {
    let pointer = capsule.cast::<PyCapsule>()?.pointer_checked(Some(name))?;
    // SAFETY: the caller vouches for the type, and the interface lets its structs be moved.
    Ok(unsafe { pointer.cast::<T>().replace(released) })
}

fn unreadable() -> PyErr {
    PyValueError::new_err("the Arrow data could not be read, or was used already")
}

/// `None` unless it is one of strings.
fn text_type(schema: &FFI_ArrowSchema) -> Option<DataType> {
    DataType::try_from(schema).ok().filter(holds_text)
}

impl Column {
    /// Gives `None` unless `object` exports a column of strings.
    pub fn new(object: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        let mut column = Self::default();
        if object.hasattr("__arrow_c_array__")? {
            let (schema, array): (Bound<'_, PyAny>, Bound<'_, PyAny>) =
                object.call_method0("__arrow_c_array__")?.extract()?;
            // SAFETY: the PyCapsule interface gives these names to these structs.
            let (schema, array) = unsafe {
                (
                    take(&schema, c"arrow_schema", FFI_ArrowSchema::empty())?,
                    take(&array, c"arrow_array", FFI_ArrowArray::empty())?,
                )
            };
            if array.is_released() {
                return Err(unreadable());
            }
            return text_type(&schema)
                .map(|kind| column.push(array, kind).map(|()| column))
                .transpose();
        }
        let capsule = object.call_method0("__arrow_c_stream__")?;
        // SAFETY: as above.
        let mut stream =
            unsafe { take(&capsule, c"arrow_array_stream", FFI_ArrowArrayStream::empty())? };
        let callbacks = stream.release().and(stream.get_schema().zip(stream.get_next()));
        let ((get_schema, get_next), mut schema) =
            (callbacks.ok_or_else(unreadable)?, FFI_ArrowSchema::empty());
        // SAFETY: the stream is live, and is given a struct to fill.
        if unsafe { get_schema(&mut stream, &mut schema) } != 0 {
            return Err(unreadable());
        }
        let Some(kind) = text_type(&schema) else { return Ok(None) };
        loop {
            let mut array = FFI_ArrowArray::empty();
            // SAFETY: as above.
            match unsafe { get_next(&mut stream, &mut array) } {
                0 if array.is_released() => return Ok(Some(column)),
                0 => column.push(array, kind.clone())?,
                _ => return Err(unreadable()),
            }
        }
    }

    fn push(&mut self, array: FFI_ArrowArray, kind: DataType) -> PyResult<()> {
        if !array.is_empty() {
            // SAFETY: the array is live, and its exporter gave this type for it.
            let array = make_array(
                unsafe { from_ffi_and_data_type(array, kind) }.map_err(|_| unreadable())?,
            );
            let end = self.len() + array.len();
            self.0.push((array, end));
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.0.last().map_or(0, |(_, end)| *end)
    }

    /// Calls `visit` for each of `rows`, with `None` for a null.
    pub fn for_each(&self, rows: Range<usize>, mut visit: impl FnMut(Option<&[u8]>)) {
        let chunks = &self.0[self.0.partition_point(|(_, end)| *end <= rows.start)..];
        for (array, end) in chunks.iter().take_while(|(array, end)| end - array.len() < rows.end) {
            let start = end - array.len();
            for_each_text(
                array,
                rows.start.saturating_sub(start)..rows.end.min(*end) - start,
                &mut visit,
            );
        }
    }
}
