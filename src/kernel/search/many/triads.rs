//! Counting the digits of each triad, which must be three.
//!
//! A sparse board with no solution mostly has four digits that can go only in one triad. No round sees
//! that, and guesses find it only by trying all that is around it.

use crate::kernel::search::deduce::{at, others};
use crate::kernel::search::{ALL_DIGITS, Lanes};

/// Takes away what the counts rule out, and leaves a cell empty where they allow nothing. It is
/// zero in a lane that has lost no candidate.
#[inline(always)]
pub(super) fn narrow<L: Lanes>(token: L::Token, cells: &mut [L; 81]) -> L {
    let mut lost = L::splat(token, 0);
    for chute in 0..3 {
        lost =
            lost.or(narrow_chute(token, cells, |line, place, cell| at(chute, line, place, cell)));
        lost =
            lost.or(narrow_chute(token, cells, |line, place, cell| at(place, cell, chute, line)));
    }
    lost
}

/// `index` takes a line of the chute, a box, and a cell of the triad that they share.
#[inline(always)]
fn narrow_chute<L: Lanes>(
    token: L::Token,
    cells: &mut [L; 81],
    index: impl Fn(usize, usize, usize) -> usize,
) -> L {
    let (zero, all) = (L::splat(token, 0), L::splat(token, ALL_DIGITS));
    let (mut possible, mut certain, mut lost) = ([[zero; 3]; 3], [[zero; 3]; 3], zero);
    for (line, possible) in possible.iter_mut().enumerate() {
        for (place, digits) in possible.iter_mut().enumerate() {
            *digits = cells[index(line, place, 0)]
                .or(cells[index(line, place, 1)])
                .or(cells[index(line, place, 2)]);
        }
    }
    for (line, certain) in certain.iter_mut().enumerate() {
        for (place, digits) in certain.iter_mut().enumerate() {
            // A digit is certain if its line has no other place for it, or if there are only three.
            let ([left, right], own) = (others(place), possible[line][place]);
            let elsewhere = possible[line][left].or(possible[line][right]);
            *digits = own.without(elsewhere.if_any(beyond_two(own).but_lowest()));
        }
    }
    for line in 0..3 {
        for place in 0..3 {
            let ([upper, lower], [left, right], own) =
                (others(line), others(place), certain[line][place]);
            let taken = certain[line][left]
                .or(certain[line][right])
                .or(certain[upper][place])
                .or(certain[lower][place]);
            let banned = taken
                .or(all.without(own).if_any(beyond_two(own)))
                .or(all.if_any(beyond_two(own).but_lowest()));
            lost = lost.or(possible[line][place].and(banned));
            for cell in 0..3 {
                cells[index(line, place, cell)] = cells[index(line, place, cell)].without(banned);
            }
        }
    }
    lost
}

#[inline(always)]
fn beyond_two<L: Lanes>(digits: L) -> L {
    digits.but_lowest().but_lowest()
}
