//! Whole boards: checking, explaining and packing them.

use core::ffi::{c_char, c_int};

use rules::{Batch, BatchError, Board, CellValue, PackedBoard, Unit, Verdict};

use crate::arguments::{Outcome, code, read, read_board, write};
use crate::{SUDOKU_ERROR_MALFORMED, SUDOKU_ERROR_NULL, SUDOKU_ERROR_RANGE, SUDOKU_OK};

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

/// Turns 81 characters into digits. It reads no further than one that is not a cell, such as a NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_text_to_digits(text: *const c_char, cells: *mut u8) -> c_int {
    if text.is_null() {
        return SUDOKU_ERROR_NULL;
    }
    let mut digits = [0; 81];
    for (index, digit) in digits.iter_mut().enumerate() {
        // SAFETY: the caller gives 81 bytes, or fewer that end in one that is not a cell.
        *digit = char::from(unsafe { text.cast::<u8>().add(index).read() }).to_cell();
        if *digit > 9 {
            return SUDOKU_ERROR_MALFORMED;
        }
    }
    // SAFETY: the caller gives null or room for 81 bytes.
    code(unsafe { write(cells.cast(), digits) })
}

/// Writes 81 flags, 1 for each cell that is in a conflict and else 0, and gives how many are 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_conflicting_cells(cells: *const u8, flags: *mut u8) -> c_int {
    // SAFETY: the caller gives null or 81 bytes.
    code(unsafe { read_board(cells) }.and_then(|board| {
        let (clashing, mut found) = (board.conflicting_cells(), [0u8; 81]);
        clashing.iter().for_each(|cell| found[cell.index()] = 1);
        // SAFETY: the caller gives null or room for 81 bytes.
        unsafe { write(flags.cast(), found) }.map(|_| clashing.len() as c_int)
    }))
}

/// 1 if the digits of `solution` are complete, repeat none and keep the clues of `puzzle`, or else 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_solves(solution: *const u8, puzzle: *const u8) -> c_int {
    // SAFETY: the caller gives null or 81 bytes, twice.
    match unsafe { [read_board(solution), read_board(puzzle)] } {
        [Err(SUDOKU_ERROR_NULL), _] | [_, Err(SUDOKU_ERROR_NULL)] => SUDOKU_ERROR_NULL,
        [Ok(solution), Ok(puzzle)] => solution.solves(&puzzle).into(),
        // An error would be true in C.
        _ => 0,
    }
}

/// How many solutions a puzzle of 81 digits has: 0, 1, or 2 for several. It takes up to 2 KB of stack.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_solutions(cells: *const u8) -> c_int {
    // SAFETY: the caller gives null or 81 bytes.
    code(unsafe { read_board(cells) }.map(|puzzle| puzzle.solutions() as c_int))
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

/// Unpacks 41 bytes into 81 digits. There is no checksum: a flipped bit can give another board.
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
