//! Which symbol, beside `.` and `0`, an input uses for a blank.

use super::glance::MARKS;
use super::{BoardShape, Cell, Notation, Reading, ToldBlank, count_clues};

/// The mark that an input uses for a blank, if it uses one.
#[derive(Clone, Copy, Default)]
pub struct Blank(Option<u8>);

impl Blank {
    pub fn is(self, symbol: u8) -> bool {
        self.0 == Some(symbol)
    }

    pub fn symbol(self) -> Option<u8> {
        self.0
    }

    /// This blank, or if there is none, the one that the user named, if a stencil can take that for a cell.
    pub fn or_told(self, notation: Notation) -> Self {
        let Some(ToldBlank::Symbol(told)) = notation.blank else { return self };
        let is_safe = |symbol: &u8| symbol.is_ascii_alphabetic() || MARKS.contains(symbol);
        Self(self.0.or(u8::try_from(told).ok().filter(is_safe)))
    }

    /// The blank of a board that stands alone: whichever it uses, unless that is a stray.
    pub fn of(reading: &Reading) -> Self {
        let mut votes = BlankVotes::default();
        votes.add(reading);
        votes.winner()
    }
}

/// How the blanks of a sample were written.
#[derive(Clone, Copy, Default)]
pub struct BlankVotes {
    cells: usize,
    /// The cells of one of the largest boards among them.
    cells_in_a_board: usize,
    /// Dots and zeros.
    usual: usize,
    /// The count for each of `MARKS`.
    symbols: [usize; MARKS.len()],
}

impl BlankVotes {
    pub fn add(&mut self, reading: &Reading) {
        if let Reading::Board(digits, mark) = reading {
            let blanks = digits.len() - digits.with(count_clues);
            self.cells_in_a_board = self.cells_in_a_board.max(digits.len());
            self.count(digits.len(), blanks, mark.map(|mark| mark.symbol));
        }
    }

    /// Adds a row, or any other cells.
    pub fn add_cells(&mut self, cells: &[Cell], shape: BoardShape) {
        self.cells_in_a_board = self.cells_in_a_board.max(shape.cells());
        let blanks = cells.iter().filter(|cell| !cell.is_digit() && !cell.is_stray()).count();
        self.count(cells.len(), blanks, cells.iter().find_map(|cell| cell.mark()));
    }

    /// `symbol` is how the blanks were written.
    fn count(&mut self, cells: usize, blanks: usize, symbol: Option<u8>) {
        self.cells += cells;
        match MARKS.iter().position(|&known| Some(known) == symbol) {
            // With no digit it is more likely a ruled line.
            Some(_) if blanks == cells => {}
            Some(index) => self.symbols[index] += blanks,
            None => self.usual += blanks,
        }
    }

    pub fn join(&mut self, more: &Self) {
        self.cells += more.cells;
        self.cells_in_a_board = self.cells_in_a_board.max(more.cells_in_a_board);
        self.usual += more.usual;
        for (count, more) in self.symbols.iter_mut().zip(more.symbols) {
            *count += more;
        }
    }

    /// A symbol must outnumber the usual blanks, and be in every other board at least: less often,
    /// it is a stray among full grids.
    pub fn winner(&self) -> Blank {
        let best = self.symbols.into_iter().zip(MARKS).max();
        let two_boards = 2 * self.cells_in_a_board;
        let wins =
            |&(count, _): &(usize, u8)| count > self.usual && count * two_boards >= self.cells;
        Blank(best.filter(wins).map(|(_, symbol)| symbol))
    }
}
