//! The C interface. The first line of each doc comment goes into the header.
//!
//! # Safety
//! Every pointer must be null, or be aligned and point to as much memory as its function says.
//! Memory that is written must not overlap memory that is read.

#![cfg_attr(target_os = "none", no_std)]
#![allow(non_camel_case_types, clippy::missing_safety_doc)]

use core::ffi::{c_char, c_int};

use rules::{Batch, BatchError, Board, Digit, Masks, PackedBoard, Position, Unit, Verdict};

/// Verdict: no digit repeats, and some cell is blank.
pub const SUDOKU_PARTIAL: c_int = 0;
/// Verdict: no digit repeats, and no cell is blank.
pub const SUDOKU_SOLVED: c_int = 1;
/// Verdict: a digit repeats in a row, a column or a box.
pub const SUDOKU_CONFLICT: c_int = 2;
/// Verdict: a cell is neither a digit nor a blank. It outranks a conflict.
pub const SUDOKU_MALFORMED: c_int = 3;

pub const SUDOKU_OK: c_int = 0;
/// A pointer is null.
pub const SUDOKU_ERROR_NULL: c_int = -1;
/// A row, column, digit, stride or count is out of range.
pub const SUDOKU_ERROR_RANGE: c_int = -2;
/// A cell is above 9, or packed bytes are erased, damaged or of an unknown version.
pub const SUDOKU_ERROR_MALFORMED: c_int = -3;
/// A digit would repeat, or is not there to be removed.
pub const SUDOKU_ERROR_REFUSED: c_int = -4;

pub const SUDOKU_UNIT_ROW: u8 = 0;
pub const SUDOKU_UNIT_COLUMN: u8 = 1;
pub const SUDOKU_UNIT_BOX: u8 = 2;

/// `digit` is twice in the `unit` numbered `index`, in the `cells` given as `row * 9 + column`.
#[repr(C)]
pub struct sudoku_conflict {
    pub digit: u8,
    pub unit: u8,
    pub index: u8,
    pub cells: [u8; 2],
}

/// The digits in each row, column and box, not in each cell. All zeros is an empty board.
#[repr(C)]
pub struct sudoku_masks {
    pub opaque: [u16; 27],
}

const _: () = assert!(
    size_of::<sudoku_masks>() == size_of::<Masks>() && align_of::<Masks>() == align_of::<u16>()
);

/// The verdict on 81 characters, which need no terminator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_check_text(cells: *const c_char) -> c_int {
    // SAFETY: the caller gives null or 81 bytes.
    code(unsafe { read(cells.cast()) }.map(|cells| rules::check_text(cells) as c_int))
}

/// The verdict on 81 digits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_check_digits(cells: *const u8) -> c_int {
    // SAFETY: the caller gives null or 81 bytes.
    code(unsafe { read(cells.cast()) }.map(|cells| rules::check_digits(cells) as c_int))
}

/// The verdict on 81 digits. If it is `SUDOKU_CONFLICT`, the first conflict is written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_first_conflict(
    cells: *const u8,
    conflict: *mut sudoku_conflict,
) -> c_int {
    // SAFETY: the caller gives null or 81 bytes.
    let (Ok(cells), false) = (unsafe { read(cells.cast()) }, conflict.is_null()) else {
        return SUDOKU_ERROR_NULL;
    };
    if let Some(found) = Board::from_digits(cells).ok().and_then(|board| board.first_conflict()) {
        let (unit, index) = match found.unit {
            Unit::Row(index) => (SUDOKU_UNIT_ROW, index),
            Unit::Column(index) => (SUDOKU_UNIT_COLUMN, index),
            Unit::Box(index) => (SUDOKU_UNIT_BOX, index),
        };
        let cells = found.cells.map(|cell| cell.index() as u8);
        // SAFETY: the caller gives room for one conflict.
        unsafe { conflict.write(sudoku_conflict { digit: found.digit.get(), unit, index, cells }) };
    }
    rules::check_digits(cells) as c_int
}

/// Writes `count` verdicts, on boards of text that start `stride` (81 or more) bytes apart.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_check_text_batch(
    boards: *const c_char,
    stride: usize,
    count: usize,
    verdicts: *mut u8,
) -> c_int {
    // SAFETY: the caller's promise is passed on.
    code(unsafe { check_batch(Batch::text_strided, boards.cast(), stride, count, verdicts) })
}

/// The same for boards of digits. The verdicts must not overlap the boards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_check_digits_batch(
    boards: *const u8,
    stride: usize,
    count: usize,
    verdicts: *mut u8,
) -> c_int {
    // SAFETY: the caller's promise is passed on.
    code(unsafe { check_batch(Batch::digits_strided, boards, stride, count, verdicts) })
}

/// Packs 81 digits into 41 bytes, in format version 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_pack(cells: *const u8, packed: *mut u8) -> c_int {
    // SAFETY: the caller gives null or 81 bytes, and null or room for 41.
    code(unsafe {
        read_board(cells)
            .and_then(|board| write(packed.cast(), *PackedBoard::pack(&board).as_bytes()))
    })
}

/// Unpacks 41 bytes into 81 digits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_unpack(packed: *const u8, cells: *mut u8) -> c_int {
    let unpack =
        |bytes: &[u8; 41]| PackedBoard::from_bytes(*bytes).unpack().or(Err(SUDOKU_ERROR_MALFORMED));
    // SAFETY: the caller gives null or 41 bytes, and null or room for 81.
    code(unsafe {
        read(packed.cast())
            .and_then(unpack)
            .and_then(|board| write(cells.cast(), *board.as_digits()))
    })
}

/// Sets the masks to those of 81 digits, unless one repeats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_masks_init(masks: *mut sudoku_masks, cells: *const u8) -> c_int {
    let masks_of = |board| Masks::from_board(&board).or(Err(SUDOKU_ERROR_REFUSED));
    // SAFETY: the caller gives null or 81 bytes, and null or room for masks.
    code(unsafe { read_board(cells).and_then(masks_of).and_then(|made| write(masks.cast(), made)) })
}

/// Records a digit in a blank cell, unless its row, column or box has it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_masks_place(
    masks: *mut sudoku_masks,
    row: c_int,
    column: c_int,
    digit: c_int,
) -> c_int {
    // SAFETY: the caller's promise is passed on.
    code(unsafe {
        play(masks, row, column, digit, |masks, cell, digit| masks.place(cell, digit).is_ok())
    })
}

/// Takes out the digit that a cell holds, which the caller must know.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_masks_remove(
    masks: *mut sudoku_masks,
    row: c_int,
    column: c_int,
    digit: c_int,
) -> c_int {
    // SAFETY: the caller's promise is passed on.
    code(unsafe { play(masks, row, column, digit, Masks::remove) })
}

/// The digits that could be placed in a blank cell: bit 0 stands for 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_masks_candidates(
    masks: *const sudoku_masks,
    row: c_int,
    column: c_int,
) -> c_int {
    // SAFETY: the caller gives null or masks, and `Masks` is 27 integers of any value.
    let masks = unsafe { read::<Masks>(masks.cast()) };
    code(masks.and_then(|masks| Ok(masks.candidates(position(row, column)?).bits() as c_int)))
}

type Outcome<T = c_int> = Result<T, c_int>;

fn code(outcome: Outcome) -> c_int {
    outcome.unwrap_or_else(|error| error)
}

fn position(row: c_int, column: c_int) -> Outcome<Position> {
    let narrow = u8::try_from(row).ok().zip(u8::try_from(column).ok());
    narrow.and_then(|(row, column)| Position::new(row, column)).ok_or(SUDOKU_ERROR_RANGE)
}

unsafe fn read<'a, T>(pointer: *const T) -> Outcome<&'a T> {
    // SAFETY: the caller gives null or a `T`.
    unsafe { pointer.as_ref() }.ok_or(SUDOKU_ERROR_NULL)
}

unsafe fn read_board(cells: *const u8) -> Outcome<Board> {
    // SAFETY: the caller gives null or 81 bytes.
    Board::from_digits(unsafe { read(cells.cast()) }?).or(Err(SUDOKU_ERROR_MALFORMED))
}

unsafe fn write<T>(pointer: *mut T, value: T) -> Outcome {
    let pointer = core::ptr::NonNull::new(pointer).ok_or(SUDOKU_ERROR_NULL)?;
    // SAFETY: the caller gives room for a `T`.
    unsafe { pointer.write(value) };
    Ok(SUDOKU_OK)
}

unsafe fn play(
    masks: *mut sudoku_masks,
    row: c_int,
    column: c_int,
    digit: c_int,
    make_move: impl FnOnce(&mut Masks, Position, Digit) -> bool,
) -> Outcome {
    // SAFETY: the caller gives null or masks, and `Masks` is 27 integers of any value.
    let masks = unsafe { masks.cast::<Masks>().as_mut() }.ok_or(SUDOKU_ERROR_NULL)?;
    let digit = u8::try_from(digit).ok().and_then(Digit::new).ok_or(SUDOKU_ERROR_RANGE)?;
    if make_move(masks, position(row, column)?, digit) {
        Ok(SUDOKU_OK)
    } else {
        Err(SUDOKU_ERROR_REFUSED)
    }
}

unsafe fn check_batch<'a>(
    batch: impl FnOnce(&'a [u8], usize, usize) -> Result<Batch<'a>, BatchError>,
    boards: *const u8,
    stride: usize,
    count: usize,
    verdicts: *mut u8,
) -> Outcome {
    if boards.is_null() || verdicts.is_null() {
        return Err(SUDOKU_ERROR_NULL);
    }
    let Some(last) = count.checked_sub(1) else { return Ok(SUDOKU_OK) };
    let length = last.saturating_mul(stride).saturating_add(81);
    if stride < 81 || length > isize::MAX as usize {
        return Err(SUDOKU_ERROR_RANGE);
    }
    // SAFETY: the caller gives the boards, and apart from them room for `count` verdicts. That
    // room is zeroed first, since it may hold bytes that are no `Verdict`.
    let (bytes, verdicts) = unsafe {
        verdicts.write_bytes(0, count);
        (
            core::slice::from_raw_parts(boards, length),
            core::slice::from_raw_parts_mut(verdicts.cast::<Verdict>(), count),
        )
    };
    batch(bytes, stride, count)
        .and_then(|batch| batch.check_into(verdicts))
        .map(|()| SUDOKU_OK)
        .or(Err(SUDOKU_ERROR_RANGE))
}

/// `bindings/c/test` shows that no call reaches it.
#[cfg(target_os = "none")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {}
}
