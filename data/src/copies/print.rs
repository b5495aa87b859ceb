//! What is kept of a puzzle. Any thread can work it out.

use std::hash::BuildHasher;

use sha2::{Digest, Sha256};

use super::canonical::canonical;
use crate::value::{ClassicDigits, Digits};

const PACKED_BYTES: usize = size_of::<ClassicDigits>().div_ceil(2);

/// For a 9x9 board, the first 41 cells in the low halves of the bytes, and the other 40 in the high halves.
pub(super) type Packed = [u8; PACKED_BYTES];

/// Two puzzles match exactly when their boards here are equal.
#[derive(Clone, Copy)]
pub struct Print {
    pub(super) board: Packed,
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

    #[inline(always)]
    pub fn print(&self, digits: &Digits) -> Print {
        match digits {
            Digits::Classic(digits) => self.print_classic(digits),
            Digits::Other(digits) => self.print_other(digits),
        }
    }

    /// A smaller board is packed too, and a larger one is known by its SHA-256. The last byte has
    /// the side, and a bit that is never set for a 9x9 board.
    fn print_other(&self, digits: &[u8]) -> Print {
        let mut board = [0; PACKED_BYTES];
        if digits.len() < size_of::<ClassicDigits>() {
            for (byte, pair) in board.iter_mut().zip(digits.as_chunks::<2>().0) {
                *byte = pair[0] | pair[1] << 4;
            }
        } else {
            let digest = Sha256::digest(digits);
            board[..digest.len()].copy_from_slice(&digest);
        }
        board[PACKED_BYTES - 1] = 0x80 | digits.len().isqrt() as u8;
        self.with_hash(board)
    }

    /// No cell may be over 9.
    #[inline]
    pub fn print_classic(&self, digits: &ClassicDigits) -> Print {
        let digits = if self.is_symmetric { &canonical(digits) } else { digits };
        let mut board = [digits[PACKED_BYTES - 1]; PACKED_BYTES];
        for (byte, (low, high)) in board.iter_mut().zip(digits.iter().zip(&digits[PACKED_BYTES..]))
        {
            *byte = low | high << 4;
        }
        self.with_hash(board)
    }

    #[inline]
    fn with_hash(&self, board: Packed) -> Print {
        Print { board, hash: (self.hasher.hash_one(&board[..]) >> 32) as u32 }
    }
}
