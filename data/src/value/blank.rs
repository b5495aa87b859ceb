//! Which symbol, beside `.` and `0`, an input uses for a blank.

use super::{Notation, Reading, ToldBlank};

pub(super) const SYMBOLS: [u8; 6] = *b"xX?_*-";

#[derive(Clone, Copy, Default)]
pub struct Blank(Option<u8>);

impl Blank {
    pub fn is(self, symbol: u8) -> bool {
        self.0 == Some(symbol)
    }

    pub fn symbol(self) -> Option<u8> {
        self.0
    }

    /// Failing any other, the one that was told, if a stencil can take it for a cell.
    pub fn or_told(self, notation: Notation) -> Self {
        let Some(ToldBlank::Symbol(told)) = notation.blank else { return self };
        let is_safe = |symbol: &u8| symbol.is_ascii_alphabetic() || SYMBOLS.contains(symbol);
        Self(self.0.or(u8::try_from(told).ok().filter(is_safe)))
    }

    /// The blank of a board that stands alone: whichever it uses, unless that is a stray.
    pub fn of(reading: &Reading) -> Self {
        let mut votes = BlankVotes::default();
        votes.add(reading);
        votes.winner()
    }
}

#[derive(Clone, Copy, Default)]
pub struct BlankVotes {
    cells: usize,
    usual: usize,
    symbols: [usize; SYMBOLS.len()],
}

impl BlankVotes {
    pub fn add(&mut self, reading: &Reading) {
        if let Reading::Board(digits, mark) = reading {
            self.add_cells(digits, mark.map(|mark| mark.symbol));
        }
    }

    /// `symbol` is how the blanks among `digits` were written.
    pub(super) fn add_cells(&mut self, digits: &[u8], symbol: Option<u8>) {
        let blanks = digits.iter().filter(|&&digit| digit == 0).count();
        self.cells += digits.len();
        match SYMBOLS.iter().position(|&known| Some(known) == symbol) {
            // With no digit it is more likely a ruled line.
            Some(_) if blanks == digits.len() => {}
            Some(index) => self.symbols[index] += blanks,
            None => self.usual += blanks,
        }
    }

    pub fn join(&mut self, more: &Self) {
        self.cells += more.cells;
        self.usual += more.usual;
        self.symbols.iter_mut().zip(more.symbols).for_each(|(count, more)| *count += more);
    }

    /// A symbol must outnumber the usual blanks, and be more than a stray among full grids.
    pub fn winner(&self) -> Blank {
        let best = self.symbols.into_iter().zip(SYMBOLS).max();
        let wins = |&(count, _): &(usize, u8)| count > self.usual && count * 2 * 81 >= self.cells;
        Blank(best.filter(wins).map(|(_, symbol)| symbol))
    }
}
