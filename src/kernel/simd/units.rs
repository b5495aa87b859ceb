//! Counting the units of one board that repeat a digit, with a row in a block as in `single.rs`.

use super::single::{NEXT_BOX, NEXT_IN_BOX, NINE, load_row};
use super::vector::{LOW_DIGITS, Vector, join};

/// For each band, one column of each of its boxes, so that all nine boxes have bytes of their own.
const OF_BAND: [[u8; 16]; 3] = [
    [1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    [0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0],
];

#[inline(always)]
pub(super) fn in_conflict<V: Vector>(token: V::Token, digits: &[u8; 81]) -> u8 {
    let [mut rows, mut others] = flags(token, digits, V::constant(token, [&LOW_DIGITS, &NINE]));
    if V::BLOCKS == 1 {
        let of_nines = flags(token, digits, V::table(token, &NINE));
        (rows, others) = (rows.or(of_nines[0]), others.or(of_nines[1]));
    }
    let (rows, others) = (first_nine(rows), first_nine(others));
    let in_any_byte = |(eight, ninth): (u64, u8)| {
        let four = eight | eight >> 32;
        let two = four | four >> 16;
        (two | two >> 8) as u8 | ninth
    };
    let last_row = in_any_byte(others) & 4;
    let (columns_and_boxes, ninth) = (others.0 & 0x0303_0303_0303_0303, others.1 & 3);
    let more = u32::from(in_any_byte(rows)) << 8 | u32::from(ninth | last_row);
    (columns_and_boxes.count_ones() + more.count_ones()) as u8
}

/// The first eight bytes and the ninth, of both blocks together.
#[inline(always)]
fn first_nine<V: Vector>(flags: V) -> (u64, u8) {
    let (bytes, mut both) = (flags.to_bytes(), 0);
    for &block in bytes.as_chunks().0 {
        both |= u128::from_le_bytes(block);
    }
    (both as u64, (both >> 64) as u8)
}

/// In the first vector, each of eight rows has a bit in any byte. In the second, a column has bit 0
/// of its own byte, a box has bit 1 of its own, and the last row has bit 2 of any.
#[inline(always)]
fn flags<V: Vector>(token: V::Token, digits: &[u8; 81], plane: V) -> [V; 2] {
    let (zero, one) = (V::splat(token, 0), V::splat(token, 1));
    let (next, no_digit) = (V::table(token, &NEXT_IN_BOX), V::splat(token, 10));
    let (mut rows, mut last_row, mut boxes) = (zero, zero, zero);
    let (mut columns, mut in_columns) = (zero, zero);
    unroll!(band in [0, 1, 2] {
        let (mut box_columns, mut in_boxes) = (zero, zero);
        unroll!(down in [0, 1, 2] {
            let row = plane.lookup(load_row::<V>(token, digits, band * 3 + down).min(no_digit));
            let beside = row.lookup(next);
            let triads = row.or(beside).or(beside.lookup(next));
            let in_row = row.and(beside.or(triads.lookup(V::table(token, &NEXT_BOX[0])))).min(one);
            if band * 3 + down < 8 {
                rows = rows.saturating_add(rows).or(in_row);
            } else {
                last_row = in_row;
            }
            join(&mut box_columns, row, &mut in_boxes);
        });
        in_columns = in_columns.or(in_boxes);
        join(&mut columns, box_columns, &mut in_columns);
        in_boxes = in_boxes.or(box_columns.and(box_columns.lookup(next)));
        in_boxes = in_boxes.or(in_boxes.lookup(next));
        boxes = boxes.or(in_boxes.or(in_boxes.lookup(next)).min(V::table(token, &OF_BAND[band])));
    });
    let higher = last_row.saturating_add(last_row).or(boxes);
    [rows, higher.saturating_add(higher).or(in_columns.min(one))]
}
