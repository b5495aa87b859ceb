//! From the bytes of an array to boards.

use super::header::Header;
use crate::sheet::Column;
use crate::value::{
    Blank, Cells, Notation, Number, Reading, Seek, narrow, read_value, stray_number,
};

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
            match header.is_big_endian {
                true => push_numbers(bytes, <$type>::from_be_bytes, notation, column),
                false => push_numbers(bytes, <$type>::from_le_bytes, notation, column),
            }
        };
    }
    match (header.kind, header.size) {
        ('u', 1) => numbers!(u8),
        ('u', 2) => numbers!(u16),
        ('u', 4) => numbers!(u32),
        ('u', _) => numbers!(u64),
        ('i', 1) => numbers!(i8),
        ('i', 2) => numbers!(i16),
        ('i', 4) => numbers!(i32),
        ('i', _) => numbers!(i64),
        ('f', 2) => numbers!(half::f16),
        ('f', 4) => numbers!(f32),
        ('f', _) => numbers!(f64),
        _ => {
            let pushed = readings(bytes, header, notation, seek)
                .inspect(|(reading, _)| column.push(&[], 0..0, reading, blank));
            return pushed.map(|(_, others)| others).sum();
        }
    }
    0
}

fn push_numbers<N: Number, const SIZE: usize>(
    bytes: &[u8],
    decode: impl Fn([u8; SIZE]) -> N + Copy,
    notation: Notation,
    column: &mut Column,
) {
    for values in bytes.as_chunks::<SIZE>().0.as_chunks::<81>().0 {
        let digits = &mut column.spare(1)[0];
        if narrow(values, decode, notation, digits) {
            column.advance(1);
        } else {
            let damage = stray_number(digits, notation, |cell| decode(values[cell]).widen());
            column.push_damage(damage);
        }
    }
}

/// For an array of strings: one a board, or 81 of which an empty one is a blank.
pub fn readings(
    bytes: &[u8],
    header: &Header,
    notation: Notation,
    seek: Seek,
) -> impl Iterator<Item = (Reading, u64)> {
    let decode = if header.is_big_endian { u32::from_be_bytes } else { u32::from_le_bytes };
    let string = move |value: &[u8]| {
        let mut text: String = match header.kind {
            'U' => value
                .as_chunks()
                .0
                .iter()
                .map(|&code| char::from_u32(decode(code)).unwrap_or('\u{FFFD}'))
                .collect(),
            _ => String::from_utf8_lossy(value).into_owned(),
        };
        text.truncate(text.trim_end_matches('\0').len());
        text
    };
    bytes.chunks(header.board_size()).map(move |board| {
        if header.cells == 1 {
            return read_value(string(board).as_bytes(), notation, seek);
        }
        let mut cells = Cells::new(notation.without_offset());
        board.chunks(header.size).for_each(|value| cells.push_token(string(value).trim()));
        (cells.into_reading(), 0)
    })
}
