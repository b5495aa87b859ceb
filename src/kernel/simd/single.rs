//! One board: a row in a block, its cells as bits.
//!
//! Nine digits need two planes of bits, one for 1 to 8 and one for 9. A vector of two blocks
//! takes both at once.

use super::vector::{LOW_DIGITS, Vector, block, cell_table, join, span};
use crate::Verdict;
use crate::kernel::{Encoding, Findings};

/// An index that looks up zero.
const NONE: u8 = 0x80;
pub(super) const NINE: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0];

/// The shuffle that fills the first nine bytes from these, and clears the rest.
const fn pick(sources: [u8; 9]) -> [u8; 16] {
    let [a, b, c, d, e, f, g, h, i] = sources;
    [a, b, c, d, e, f, g, h, i, NONE, NONE, NONE, NONE, NONE, NONE, NONE]
}

const FIRST_NINE: [u8; 16] = pick([0, 1, 2, 3, 4, 5, 6, 7, 8]);
const LAST_NINE: [u8; 16] = pick([7, 8, 9, 10, 11, 12, 13, 14, 15]);
/// Each column's neighbour within its box, round the end.
pub(super) const NEXT_IN_BOX: [u8; 16] = pick([1, 2, 0, 4, 5, 3, 7, 8, 6]);
/// The three columns of the next box, round the end.
pub(super) const NEXT_BOX: [[u8; 16]; 3] = [
    pick([3, 3, 3, 6, 6, 6, 0, 0, 0]),
    pick([4, 4, 4, 7, 7, 7, 1, 1, 1]),
    pick([5, 5, 5, 8, 8, 8, 2, 2, 2]),
];

#[inline(always)]
pub(super) fn check<V: Vector>(token: V::Token, cells: &[u8; 81], encoding: Encoding) -> Verdict {
    let found = examine::<V>(token, cells, encoding);
    Verdict::of(found.stray.any(), found.repeat.any(), found.blank.any())
}

/// A finding may be in any byte.
#[inline(always)]
pub(in crate::kernel) fn examine<V: Vector>(
    token: V::Token,
    cells: &[u8; 81],
    encoding: Encoding,
) -> Findings<V> {
    let (known, one) = match encoding {
        Encoding::Text => &const { (cell_table(Encoding::Text, 9), [b'1'; 16]) },
        Encoding::Digits => &const { (cell_table(Encoding::Digits, 9), [1; 16]) },
    };
    let (mut stray, mut lowest) = (V::splat(token, 0), V::splat(token, u8::MAX));
    unroll!(first in [0, 1, 2, 3, 4, 5] {
        if let Some(bytes) = span::<V>(token, cells, first) {
            stray = stray.or(V::table(token, known).lookup(bytes).xor(bytes));
            lowest = lowest.min(bytes);
        }
    });

    let mut repeat = repeats(token, cells, V::constant(token, [&LOW_DIGITS, &NINE]));
    if V::BLOCKS == 1 {
        repeat = repeat.or(repeats(token, cells, V::table(token, &NINE)));
    }
    Findings { stray, repeat, blank: V::table(token, one).saturating_sub(lowest) }
}

/// The bits of `plane` that repeat in some unit.
#[inline(always)]
fn repeats<V: Vector>(token: V::Token, cells: &[u8; 81], plane: V) -> V {
    let zero = V::splat(token, 0);
    let (mut repeat, mut columns) = (zero, zero);
    unroll!(band in [0, 1, 2] {
        let mut box_columns = zero;
        unroll!(down in [0, 1, 2] {
            let row = plane.lookup(load_row(token, cells, band * 3 + down));
            // Pairs within a box are left to the box, so a cell need only meet the next box's three.
            let mut next_box = zero;
            unroll!(column in [0, 1, 2] {
                next_box = next_box.or(row.lookup(V::table(token, &NEXT_BOX[column])));
            });
            repeat = repeat.or(row.and(next_box));
            join(&mut box_columns, row, &mut repeat);
        });
        repeat = repeat.or(box_columns.and(box_columns.lookup(V::table(token, &NEXT_IN_BOX))));
        join(&mut columns, box_columns, &mut repeat);
    });
    // The other seven bytes of a row came from the row after it.
    repeat.lookup(V::table(token, &FIRST_NINE))
}

/// A row in the first nine bytes of each block.
#[inline(always)]
pub(super) fn load_row<V: Vector>(token: V::Token, cells: &[u8; 81], row: usize) -> V {
    if row < 8 {
        V::load(token, [block(cells, row * 9); 2])
    } else {
        V::load(token, [block(cells, 81 - 16); 2]).lookup(V::table(token, &LAST_NINE))
    }
}
