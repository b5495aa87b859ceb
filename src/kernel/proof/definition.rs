//! The rules as formulas over 81 unknown bytes, with no shortcut.

use std::vec::Vec;

use super::circuit::Bit;
use super::symbolic::cell;
use crate::kernel::{Encoding, Findings};

fn holds(number: usize, digit: u8, encoding: Encoding) -> Bit {
    match (encoding, digit) {
        (Encoding::Text, 0) => cell(number).is(b'.') | cell(number).is(b'0'),
        (Encoding::Text, _) => cell(number).is(b'0' + digit),
        (Encoding::Digits, _) => cell(number).is(digit),
    }
}

/// The cells of the nine rows, the nine columns and the nine boxes.
pub fn units() -> impl Iterator<Item = Vec<usize>> {
    let unit_of: [fn(usize) -> usize; 3] =
        [|cell| cell / 9, |cell| cell % 9, |cell| cell / 27 * 3 + cell % 9 / 3];
    unit_of.into_iter().flat_map(|unit_of| {
        (0..9).map(move |unit| (0..81).filter(|&cell| unit_of(cell) == unit).collect())
    })
}

/// What there is to find in one unit.
pub fn in_unit(cells: &[usize], encoding: Encoding) -> Findings<Bit> {
    let pairs =
        (0..9).flat_map(|second| (0..second).map(move |first| (cells[first], cells[second])));
    let clash = |(a, b)| {
        Bit::any((1..=9).map(|digit| holds(a, digit, encoding) & holds(b, digit, encoding)))
    };
    let is_stray = |&number: &usize| !Bit::any((0..=9).map(|digit| holds(number, digit, encoding)));
    Findings {
        stray: Bit::any(cells.iter().map(is_stray)),
        repeat: Bit::any(pairs.map(clash)),
        blank: Bit::any(cells.iter().map(|&number| holds(number, 0, encoding))),
    }
}

pub fn lacks_a_digit(cells: &[usize], encoding: Encoding) -> Bit {
    Bit::any(
        (1..=9).map(|digit| !Bit::any(cells.iter().map(|&number| holds(number, digit, encoding)))),
    )
}

/// Whether the first board is all digits, and the second has a blank or the same in each cell.
pub fn completes(solution: Encoding, puzzle: Encoding) -> Bit {
    let fits = |number: usize| {
        let is_kept = |digit| holds(81 + number, 0, puzzle) | holds(81 + number, digit, puzzle);
        Bit::any((1..=9).map(|digit| holds(number, digit, solution) & is_kept(digit)))
    };
    !Bit::any((0..81).map(|number| !fits(number)))
}
