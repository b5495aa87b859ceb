//! What is kept of a puzzle. Any thread can work it out.

use std::hash::BuildHasher;

use super::canonical::canonical;
use crate::value::Digits;

/// Two puzzles match exactly when their boards here are equal.
#[derive(Clone, Copy)]
pub struct Print {
    /// Cell `i` in the low half of byte `i`, and cell `41 + i` in the high half.
    pub(super) board: [u8; 41],
    pub(super) hash: u32,
}

/// Prints can be compared only if they come from one of these, or from its clones.
#[derive(Clone)]
pub struct Printer {
    hasher: foldhash::fast::RandomState,
    is_symmetric: bool,
}

impl Printer {
    pub fn new(is_symmetric: bool) -> Self {
        Self { hasher: Default::default(), is_symmetric }
    }

    /// No cell may be over 9.
    #[inline]
    pub fn print(&self, digits: &Digits) -> Print {
        let digits = if self.is_symmetric { &canonical(digits) } else { digits };
        let mut board = [digits[40]; 41];
        for (byte, (low, high)) in board.iter_mut().zip(digits.iter().zip(&digits[41..])) {
            *byte = low | high << 4;
        }
        Print { board, hash: (self.hasher.hash_one(&board[..]) >> 32) as u32 }
    }
}
