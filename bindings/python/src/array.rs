//! NumPy arrays of numbers, of any byte order and strides.

use std::ops::Range;

use half::f16;
use numpy::{PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use sudoku_check::{Batch, CellValue};
use sudoku_check_data::unstable::{BoardShape, Notation, Number};

/// Converts the board at that address.
type Convert = unsafe fn(&Array, *const u8, &mut [u8]);

/// The bytes from one to the next.
#[derive(Clone, Copy)]
struct Strides {
    board: isize,
    row: isize,
    cell: isize,
}

pub struct Array {
    data: *const u8,
    pub len: usize,
    pub shape: BoardShape,
    strides: Strides,
    offset: i8,
    /// Whether the values have the other byte order than this machine.
    is_swapped: bool,
    convert: Convert,
    /// Whether the boards are bytes with no gaps between them, which the kernels take as they lie.
    is_digits_already: bool,
    _owner: Py<PyUntypedArray>,
}

// SAFETY: the data is only read, and lives as long as its owner. As with NumPy's own functions
// that release the GIL, the caller must not write to it meanwhile.
unsafe impl Send for Array {}
// SAFETY: the data is only read, so threads may share it.
unsafe impl Sync for Array {}

impl Array {
    /// Gives `None` for a shape or a type that it does not read.
    pub fn new(array: &Bound<'_, PyUntypedArray>, notation: Notation) -> Option<Self> {
        let Notation { offset, sizes, .. } = notation;
        let (len, shape, strides) = match (array.shape(), array.strides()) {
            (&[len, cells], &[board, cell]) => {
                let shape = sizes.with_cells(cells)?;
                (len, shape, Strides { board, row: cell.checked_mul(shape.side() as isize)?, cell })
            }
            (&[len, rows, columns], &[board, row, cell]) if rows == columns => {
                (len, sizes.with_side(rows)?, Strides { board, row, cell })
            }
            _ => return None,
        };
        macro_rules! converter {
            ($type:ty, $widen:expr) => {
                // SAFETY: the caller gives the address of a board, whose values have this type.
                |array, board, cells| unsafe {
                    array.convert_as(board, cells, |bytes| $widen(<$type>::from_ne_bytes(bytes)))
                }
            };
            ($type:ty) => {
                converter!($type, std::convert::identity)
            };
        }
        let dtype = array.dtype();
        let convert: Convert = match (dtype.kind(), dtype.itemsize()) {
            (b'u', 1) => converter!(u8),
            (b'u', 2) => converter!(u16),
            (b'u', 4) => converter!(u32),
            (b'u', 8) => converter!(u64),
            (b'i', 1) => converter!(i8),
            (b'i', 2) => converter!(i16),
            (b'i', 4) => converter!(i32),
            (b'i', 8) => converter!(i64),
            (b'f', 2) => converter!(f16, f32::from),
            (b'f', 4) => converter!(f32),
            (b'f', 8) => converter!(f64),
            _ => return None,
        };
        Some(Self {
            // SAFETY: the pointer is that of a live array.
            data: unsafe { (*numpy::npyffi::_PyArray_GET_ITEM_DATA(array.as_array_ptr())).data }
                .cast(),
            len,
            shape,
            strides,
            offset,
            is_swapped: dtype.is_native_byteorder() == Some(false),
            convert,
            is_digits_already: dtype.itemsize() == 1
                && offset == 0
                && (0..=shape.cells() as isize).contains(&strides.board)
                && [strides.row, strides.cell] == [shape.side() as isize, 1],
            _owner: array.clone().unbind(),
        })
    }

    /// The 9x9 boards in `range`, which is not empty: where they lie, or else converted into `scratch`.
    pub fn batch<'a>(&'a self, range: Range<usize>, scratch: &'a mut Vec<u8>) -> Batch<'a> {
        assert!(range.start < range.end && range.end <= self.len);
        assert_eq!(self.shape, BoardShape::CLASSIC);
        if self.is_digits_already {
            let stride = self.strides.board.unsigned_abs();
            // SAFETY: the boards are in range and leave no gaps, so all these bytes are the array's.
            let bytes = unsafe {
                std::slice::from_raw_parts(self.board(range.start), (range.len() - 1) * stride + 81)
            };
            if let Ok(batch) = Batch::digits_strided(bytes, stride, range.len()) {
                return batch;
            }
        }
        Batch::digits(self.digits(range, scratch).as_chunks().0)
    }

    /// The boards in `range`, which is not empty, end to end: where they lie, or else in `scratch`.
    pub fn digits<'a>(&'a self, range: Range<usize>, scratch: &'a mut Vec<u8>) -> &'a [u8] {
        assert!(range.start < range.end && range.end <= self.len);
        let cells = self.shape.cells();
        if self.is_digits_already && self.strides.board == cells as isize {
            // SAFETY: the boards are in range and lie end to end.
            return unsafe {
                std::slice::from_raw_parts(self.board(range.start), range.len() * cells)
            };
        }
        scratch.resize(range.len() * cells, 0);
        for (index, cells) in range.zip(scratch.chunks_exact_mut(cells)) {
            // SAFETY: the board is in range.
            unsafe { (self.convert)(self, self.board(index), cells) };
        }
        scratch
    }

    /// The address of the board with this index.
    fn board(&self, index: usize) -> *const u8 {
        self.data.wrapping_offset(index as isize * self.strides.board)
    }

    /// # Safety
    /// `board` must be the address of one of the boards, `cells` as long as a board, and `SIZE` the
    /// size of a value.
    #[inline(always)]
    unsafe fn convert_as<T: CellValue + Number, const SIZE: usize>(
        &self,
        board: *const u8,
        cells: &mut [u8],
        decode: impl Fn([u8; SIZE]) -> T,
    ) {
        let (Strides { row, cell: column, .. }, side) = (self.strides, self.shape.side());
        if !self.is_swapped && [row, column] == [(side * SIZE) as isize, SIZE as isize] {
            // SAFETY: the values lie together, and bytes need no alignment.
            let values =
                unsafe { std::slice::from_raw_parts(board.cast::<[u8; SIZE]>(), cells.len()) };
            if let Ok(cells) = <&mut [u8; 81]>::try_from(&mut *cells) {
                // The library's conversion is the fastest, but knows no digit over 9.
                for (cell, &value) in cells.iter_mut().zip(values) {
                    *cell = decode(value).to_cell_with_offset(self.offset);
                }
            } else {
                for (cell, &value) in cells.iter_mut().zip(values) {
                    *cell = decode(value).to_digit(self.offset);
                }
            }
            return;
        }
        for (down, cells) in (0..).zip(cells.chunks_exact_mut(side)) {
            for (across, cell) in (0..).zip(cells) {
                // SAFETY: the strides lead to a value of the board.
                let mut value = unsafe {
                    board.offset(down * row + across * column).cast::<[u8; SIZE]>().read()
                };
                if self.is_swapped {
                    value.reverse();
                }
                *cell = decode(value).to_digit(self.offset);
            }
        }
    }
}
