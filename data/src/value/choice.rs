//! Which of several sizes a value has.

use super::{Damage, Notation, Reading, Sizes};

/// Reads a value in each size until it is a whole board, and otherwise gives its likeliest damage.
///
/// The smallest is tried first, since to it a larger board is a damaged one, while a larger size
/// may take a small board for a few numbers in a sentence.
pub(super) fn in_any_size<T>(
    notation: Notation,
    read: impl Fn(Notation) -> (Reading, T),
) -> (Reading, T) {
    let mut best = read(notation.in_shape(notation.sizes.smallest()));
    for shape in notation.sizes.shapes().skip(1) {
        if best.0.digits().is_some() {
            break;
        }
        let next = read(notation.in_shape(shape));
        if misfit(&next.0, notation.sizes) <= misfit(&best.0, notation.sizes) {
            best = next;
        }
    }
    best
}

/// How badly a size suits a value. Earlier members outrank later ones, and a whole board has none.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Misfit {
    /// It is a board of a size that is read too, and that size will say more.
    has_another_told_size: bool,
    is_of_no_other_kind: bool,
    is_unlike_a_board: bool,
    /// By how many hundredths its number of cells or rows is wrong.
    distance: u32,
}

pub fn misfit(reading: &Reading, sizes: Sizes) -> Option<Misfit> {
    /// A stray in a board of the right length is about as bad as a tenth of its cells lost.
    const STRAY: u32 = 10;
    let (Reading::Damaged(damage) | Reading::Other(damage)) = reading else { return None };
    let off = |found: u32, expected: u32| found.abs_diff(expected).saturating_mul(100) / expected;
    Some(Misfit {
        has_another_told_size: damage.size().is_some_and(|side| sizes.with_side(side).is_some()),
        is_of_no_other_kind: !damage.is_foreign(),
        is_unlike_a_board: reading.is_other(),
        distance: match *damage {
            Damage::Length { cells, side, .. } => off(cells, u32::from(side).pow(2)),
            Damage::Rows { rows: found, side } | Damage::Row { cells: found, side, .. } => {
                off(found, side.into())
            }
            _ => STRAY,
        },
    })
}
