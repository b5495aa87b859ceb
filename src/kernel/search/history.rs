//! The guesses that a search can still take back, in under a kilobyte.

use crate::Position;
use crate::position::within;

/// One digit in one cell.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    pub(super) position: Position,
    /// The bit of the digit.
    pub(super) digit: u16,
}

/// A copy of the board for each guess could take 13 KB. But each board has only candidates of the
/// one before it, so it is enough to count the boards that have each candidate.
pub(super) struct History {
    /// For each digit, and each cell.
    boards_with: [[u8; 81]; 9],
    /// Each guess fills a cell, so there are never more than these.
    guesses: [Guess; 81],
    depth: u8,
    last_changed: Position,
}

impl History {
    pub(super) const EMPTY: Self = Self {
        boards_with: [[0; 81]; 9],
        guesses: [Guess { position: Position::FIRST, digit: 0 }; 81],
        depth: 0,
        last_changed: Position::FIRST,
    };

    /// How many guesses there are to take back.
    pub(super) fn depth(&self) -> u8 {
        self.depth
    }

    /// The cell in which a guess was last made or taken back.
    pub(super) fn last_changed(&self) -> Position {
        self.last_changed
    }

    /// Remembers the cells, and then puts the guess in them.
    pub(super) fn guess(&mut self, guess: Guess, cells: &mut [u16; 81]) {
        let (before, after) = (self.depth, self.depth.wrapping_add(1));
        for (digit, counts) in self.boards_with.iter_mut().enumerate() {
            for (count, &cell) in counts.iter_mut().zip(&*cells) {
                *count = if cell & 1 << digit != 0 { after } else { before.min(*count) };
            }
        }
        self.guesses[within(81, before.into())] = guess;
        (self.depth, self.last_changed) = (after, guess.position);
        cells[guess.position.index()] = guess.digit;
    }

    /// Makes the cells what they were before the last guess, but with that guess ruled out. Gives
    /// whether there was one.
    pub(super) fn take_back(&mut self, cells: &mut [u16; 81]) -> bool {
        let Some(depth) = self.depth.checked_sub(1) else { return false };
        *cells = [0; 81];
        for (digit, counts) in self.boards_with.iter().enumerate() {
            for (cell, &count) in cells.iter_mut().zip(counts) {
                *cell |= u16::from(count > depth) << digit;
            }
        }
        let guess = self.guesses[within(81, depth.into())];
        (self.depth, self.last_changed) = (depth, guess.position);
        cells[guess.position.index()] &= !guess.digit;
        true
    }
}
