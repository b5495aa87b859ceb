//! Tokens of one or two bytes, which nearly all cells are.

use std::hint::select_unpredictable as pick;

use super::{Cell, Cells};
use crate::value::ToldBlank;

/// Cells that are added at a time.
const RUN: usize = 64;

impl Cells {
    /// Adds a cell for each token, as [`push_token`](Self::push_token) does.
    #[inline]
    pub fn push_tokens<'a>(&mut self, tokens: impl Iterator<Item = &'a [u8]>) {
        let (mut run, mut count) = ([Cell::ZERO; RUN], 0);
        let reader = ShortTokens::of(self);
        for token in tokens {
            let cell = reader.cell(token);
            if cell.is_none() || count == RUN {
                self.extend(&run[..std::mem::take(&mut count)]);
            }
            match cell {
                Some(cell) => (run[count % RUN], count) = (cell, count + 1),
                None => self.push_token(&String::from_utf8_lossy(token)),
            }
        }
        self.extend(&run[..count]);
    }
}

struct ShortTokens {
    side: u8,
    offset: i16,
    /// The number that was told to be the blank, or else one that no such token is.
    blank: i16,
}

impl ShortTokens {
    #[inline]
    fn of(cells: &Cells) -> Self {
        let blank = match cells.notation.blank {
            Some(ToldBlank::Number(number)) if number.is_finite() => number as i16,
            _ => i16::MAX,
        };
        Self { side: cells.shape.0.side(), offset: cells.notation.offset.into(), blank }
    }

    /// The cell of a token such as `5`, `12`, `-1`, `B` or `.`. These come at random, so it has no
    /// branch to tell them apart.
    #[inline(always)]
    fn cell(&self, token: &[u8]) -> Option<Cell> {
        let (&[first, ..], &[.., last]) = (token, token) else { return Some(Cell::EMPTY) };
        let (is_one, is_two) = (token.len() == 1, token.len() == 2);
        let [tens, units] = [first, last].map(|byte| i16::from(byte.wrapping_sub(b'0')));
        let is_number = (units < 10) & (is_one | is_two & ((tens < 10) | (first == b'-')));
        let number = pick(is_one, units, pick(first == b'-', -units, 10 * tens + units));
        let is_letter = is_one & last.is_ascii_uppercase();
        let digit = pick(is_number, number - self.offset, i16::from(last) - i16::from(b'A') + 10);
        let is_digit = (is_number | is_letter) & (digit.cast_unsigned() <= self.side.into());
        let blank = pick(is_number, Cell::ZERO, Cell::DOT);
        let is_blank = is_number & (number == self.blank) | is_one & (last == b'.');
        (is_digit | is_blank).then_some(pick(is_digit, Cell::of_digit(digit as u8), blank))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::Notation;

    #[test]
    fn every_short_token_is_the_cell_that_it_is_alone() {
        let symbols: Vec<String> = "0123456789AGHPZa.-_x+ ".chars().map(String::from).collect();
        let pairs = symbols.iter().flat_map(|one| symbols.iter().map(move |two| one.clone() + two));
        let others = ["", "5.0", "100", "None"].map(String::from);
        let tokens: Vec<String> = pairs.chain(symbols.clone()).chain(others).collect();
        for (size, offset, blank) in [
            ("9", 0, None),
            ("9", 1, Some("11")),
            ("4", -1, Some("-1")),
            ("16", 0, Some("-1")),
            ("25", 1, Some("nan")),
            ("9", 0, Some("Z")),
        ] {
            let blank = blank.map(|blank| blank.parse().unwrap());
            let notation = Notation { sizes: size.parse().unwrap(), offset, blank };
            let [mut together, mut alone] = [(); 2].map(|()| Cells::new(notation));
            together.push_tokens(tokens.iter().map(String::as_bytes));
            tokens.iter().for_each(|token| alone.push_token(token));
            assert_eq!((&together[..], &together.strays), (&alone[..], &alone.strays), "{size}");
        }
    }
}
