//! From the bytes of an array to boards.

use super::header::{Header, ValueKind};
use crate::sheet::Column;
use crate::tree::read_counting;
use crate::value::{Blank, Cells, Notation, Number, Seek, Sought, stray_number};

/// Adds the boards in `bytes`, which are in C order, to a gathered column. Gives how many others
/// it passed over in strings.
pub fn decode(
    bytes: &[u8],
    header: &Header,
    notation: Notation,
    (blank, seek): (Blank, Seek),
    column: &mut Column,
) -> u64 {
    macro_rules! numbers {
        ($type:ty) => {
            if header.is_big_endian {
                push_numbers(bytes, <$type>::from_be_bytes, notation, column)
            } else {
                push_numbers(bytes, <$type>::from_le_bytes, notation, column)
            }
        };
    }
    let mut other_boards = 0;
    match (header.kind, header.size) {
        (ValueKind::Unsigned, 1) => numbers!(u8),
        (ValueKind::Unsigned, 2) => numbers!(u16),
        (ValueKind::Unsigned, 4) => numbers!(u32),
        (ValueKind::Unsigned, _) => numbers!(u64),
        (ValueKind::Signed, 1) => numbers!(i8),
        (ValueKind::Signed, 2) => numbers!(i16),
        (ValueKind::Signed, 4) => numbers!(i32),
        (ValueKind::Signed, _) => numbers!(i64),
        (ValueKind::Float, 2) => numbers!(half::f16),
        (ValueKind::Float, 4) => numbers!(f32),
        (ValueKind::Float, _) => numbers!(f64),
        (ValueKind::Bytes | ValueKind::Unicode, _) => {
            for sought in readings(bytes, header, notation, seek) {
                column.push(&[], 0..0, &sought, blank);
                other_boards += sought.other_boards;
            }
        }
    }
    other_boards
}

fn push_numbers<N: Number, const SIZE: usize>(
    bytes: &[u8],
    decode: impl Fn([u8; SIZE]) -> N + Copy,
    notation: Notation,
    column: &mut Column,
) {
    let values = bytes.as_chunks::<SIZE>().0;
    // Mostly all are cells, and one pass over many boards is the fastest.
    if !column.has_several_sizes() && column.try_numbers(values, decode, notation) {
        return;
    }
    for values in values.chunks_exact(notation.shape().cells()) {
        if !column.try_numbers(values, decode, notation) {
            let digits = &column.room(1)[..values.len()];
            let damage = stray_number(digits, notation, &|cell| decode(values[cell]).widen());
            column.push_damage(damage);
        }
    }
}

/// The boards of an array of strings. A board is
/// one string, or one for each cell, of which an empty one is a blank.
pub fn readings(
    bytes: &[u8],
    header: &Header,
    notation: Notation,
    seek: Seek,
) -> impl Iterator<Item = Sought> {
    bytes.chunks(header.board_size()).map(move |board| {
        if header.cells == 1 {
            return read_counting(string(board, header).as_bytes(), notation, seek);
        }
        let mut cells = Cells::new(notation.without_offset());
        for value in board.chunks(header.size) {
            cells.push_token(string(value, header).trim());
        }
        cells.into_reading().into()
    })
}

/// One value, without the zeros that pad it.
pub fn string(value: &[u8], header: &Header) -> String {
    let mut text: String = if header.kind == ValueKind::Unicode {
        let code = if header.is_big_endian { u32::from_be_bytes } else { u32::from_le_bytes };
        let character = |&bytes| char::from_u32(code(bytes)).unwrap_or(char::REPLACEMENT_CHARACTER);
        value.as_chunks().0.iter().map(character).collect()
    } else {
        String::from_utf8_lossy(value).into_owned()
    };
    text.truncate(text.trim_end_matches('\0').len());
    text
}
