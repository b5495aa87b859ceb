//! String columns, through the Arrow C data and stream interfaces.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::ops::Range;
use std::{mem, slice};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use sudoku_check::Batch;

#[repr(C)]
struct ArrowSchema {
    format: *const c_char,
    name: *const c_char,
    metadata: *const c_char,
    flags: i64,
    n_children: i64,
    children: *mut c_void,
    dictionary: *mut c_void,
    release: Option<unsafe extern "C" fn(*mut Self)>,
    private_data: *mut c_void,
}

#[repr(C)]
struct ArrowArray {
    length: i64,
    null_count: i64,
    offset: i64,
    n_buffers: i64,
    n_children: i64,
    buffers: *const *const u8,
    children: *mut c_void,
    dictionary: *mut c_void,
    release: Option<unsafe extern "C" fn(*mut Self)>,
    private_data: *mut c_void,
}

#[repr(C)]
struct ArrowArrayStream {
    get_schema: Option<unsafe extern "C" fn(*mut Self, *mut ArrowSchema) -> c_int>,
    get_next: Option<unsafe extern "C" fn(*mut Self, *mut ArrowArray) -> c_int>,
    get_last_error: Option<unsafe extern "C" fn(*mut Self) -> *const c_char>,
    release: Option<unsafe extern "C" fn(*mut Self)>,
    private_data: *mut c_void,
}

macro_rules! owned {
    ($($type:ident = $name:literal),+) => {$(
        impl $type {
            fn released() -> Self {
                // SAFETY: every field is a number or a pointer that may be null.
                unsafe { mem::zeroed() }
            }

            /// Moves it out of its capsule, which then releases nothing.
            fn take(capsule: &Bound<'_, PyAny>) -> PyResult<Self> {
                let pointer = capsule.cast::<PyCapsule>()?.pointer_checked(Some($name))?;
                // SAFETY: a capsule of that name holds this struct, which the interface lets move.
                let taken = unsafe { pointer.cast::<Self>().replace(Self::released()) };
                if taken.release.is_some() { Ok(taken) } else { Err(PyValueError::new_err("the Arrow data was used already")) }
            }
        }

        impl Drop for $type {
            fn drop(&mut self) {
                if let Some(release) = self.release {
                    // SAFETY: we own it, and it has not been released.
                    unsafe { release(self) };
                }
            }
        }
    )+};
}
owned!(
    ArrowSchema = c"arrow_schema",
    ArrowArray = c"arrow_array",
    ArrowArrayStream = c"arrow_array_stream"
);

#[derive(Clone, Copy)]
enum Layout {
    Offsets32,
    Offsets64,
    Views,
}

impl ArrowSchema {
    fn layout(&self) -> Option<Layout> {
        // SAFETY: a live schema has a format string.
        match self.release.map(|_| unsafe { CStr::from_ptr(self.format) })?.to_bytes() {
            b"u" | b"z" => Some(Layout::Offsets32),
            b"U" | b"Z" => Some(Layout::Offsets64),
            b"vu" | b"vz" => Some(Layout::Views),
            _ => None,
        }
    }
}

pub struct Column {
    layout: Layout,
    /// Each chunk that is not empty, with the index after its last string.
    chunks: Vec<(ArrowArray, usize)>,
}

// SAFETY: exported Arrow data is immutable, and may be released from any thread.
unsafe impl Send for Column {}
// SAFETY: as above.
unsafe impl Sync for Column {}

impl Column {
    /// Gives `None` unless `object` exports a column of strings.
    pub fn new(object: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        if object.hasattr("__arrow_c_array__")? {
            let (schema, array): (Bound<'_, PyAny>, Bound<'_, PyAny>) =
                object.call_method0("__arrow_c_array__")?.extract()?;
            let (schema, array) = (ArrowSchema::take(&schema)?, ArrowArray::take(&array)?);
            return Ok(schema
                .layout()
                .map(|layout| Self { layout, chunks: Vec::new() }.with(array)));
        }
        let failed = || PyValueError::new_err("the Arrow stream could not be read");
        let mut stream = ArrowArrayStream::take(&object.call_method0("__arrow_c_stream__")?)?;
        let (get_schema, get_next) = stream.get_schema.zip(stream.get_next).ok_or_else(failed)?;
        let mut schema = ArrowSchema::released();
        // SAFETY: the stream is live, and is given a struct to fill.
        if unsafe { get_schema(&mut stream, &mut schema) } != 0 {
            return Err(failed());
        }
        let Some(mut column) = schema.layout().map(|layout| Self { layout, chunks: Vec::new() })
        else {
            return Ok(None);
        };
        loop {
            let mut array = ArrowArray::released();
            // SAFETY: as above.
            match unsafe { get_next(&mut stream, &mut array) } {
                0 if array.release.is_none() => return Ok(Some(column)),
                0 => column = column.with(array),
                _ => return Err(failed()),
            }
        }
    }

    fn with(mut self, array: ArrowArray) -> Self {
        if let Ok(length @ 1..) = usize::try_from(array.length) {
            self.chunks.push((array, self.len() + length));
        }
        self
    }

    pub fn len(&self) -> usize {
        self.chunks.last().map_or(0, |(_, end)| *end)
    }

    /// The chunk with the string at `index`, and where it ends.
    fn chunk(&self, index: usize) -> &(ArrowArray, usize) {
        &self.chunks[self.chunks.partition_point(|(_, end)| *end <= index)]
    }

    pub fn chunk_end(&self, index: usize) -> usize {
        self.chunk(index).1
    }

    /// The boards in `range`, which lies within one chunk. They stay where they are, unless one is
    /// null or of the wrong length, or they are in several buffers.
    pub fn batch<'a>(
        &'a self,
        range: Range<usize>,
        offsets: &'a mut Vec<usize>,
        scratch: &'a mut [[u8; 81]],
    ) -> Batch<'a> {
        let (array, end) = self.chunk(range.start);
        assert!(range.end <= *end);
        let first = (array.offset + array.length) as usize - (end - range.start);
        // SAFETY: the slots are in the chunk, which has this layout.
        let boards =
            (first..first + range.len()).map(|slot| unsafe { array.board(slot, self.layout) });

        let buffer = boards.clone().next().flatten().map_or(&[][..], |(buffer, _)| buffer);
        offsets.clear();
        offsets.extend(boards.clone().map(|board| match board {
            Some((own, start)) if own.as_ptr() == buffer.as_ptr() => start,
            _ => usize::MAX,
        }));
        Batch::text_at(buffer, offsets).unwrap_or_else(|_| {
            for (cells, board) in scratch.iter_mut().zip(boards) {
                *cells = *board
                    .and_then(|(buffer, start)| buffer.get(start..)?.first_chunk())
                    .unwrap_or(&[0; 81]);
            }
            Batch::text(&scratch[..range.len()])
        })
    }
}

impl ArrowArray {
    /// The buffer and the offset of a string, if it is not null and has 81 bytes.
    ///
    /// # Safety
    /// The array must have that layout, and `slot`, which includes its offset, be within it.
    #[inline(always)]
    unsafe fn board(&self, slot: usize, layout: Layout) -> Option<(&[u8], usize)> {
        // SAFETY: each read is one that the Arrow format promises for this layout and slot. The
        // number of a view's buffer is checked, and the caller checks the offset.
        unsafe {
            let buffers = slice::from_raw_parts(self.buffers, self.n_buffers as usize);
            if self.null_count != 0
                && !buffers[0].is_null()
                && *buffers[0].add(slot / 8) >> (slot % 8) & 1 == 0
            {
                return None;
            }
            let narrow =
                |index: usize| buffers[1].cast::<i32>().add(index).read_unaligned() as usize;
            let wide = |buffer: usize, index: usize| {
                buffers[buffer].cast::<i64>().add(index).read_unaligned() as usize
            };
            let last = (self.offset + self.length) as usize;
            let (length, buffer, size, start) = match layout {
                Layout::Offsets32 => {
                    (narrow(slot + 1).wrapping_sub(narrow(slot)), 2, narrow(last), narrow(slot))
                }
                Layout::Offsets64 => {
                    (wide(1, slot + 1).wrapping_sub(wide(1, slot)), 2, wide(1, last), wide(1, slot))
                }
                Layout::Views => {
                    // The last buffer has the sizes of those from the third on.
                    let (length, number) = (narrow(slot * 4), narrow(slot * 4 + 2));
                    if length != 81 || number >= buffers.len().saturating_sub(3) {
                        return None;
                    }
                    (length, 2 + number, wide(buffers.len() - 1, number), narrow(slot * 4 + 3))
                }
            };
            (length == 81).then(|| (slice::from_raw_parts(buffers[buffer], size), start))
        }
    }
}
