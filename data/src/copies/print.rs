//! What is kept of a puzzle. Any thread can work it out.

use std::hash::BuildHasher;

use sha2::{Digest, Sha256};

use super::canonical::canonical;
use crate::value::{ClassicDigits, Digits};

const PACKED_BYTES: usize = size_of::<ClassicDigits>().div_ceil(2);

/// A board with two cells in a byte. Two puzzles match exactly when these are equal.
pub type Packed = [u8; PACKED_BYTES];

/// Puzzles as the index takes them: each packed, and with its hash.
#[derive(Default)]
pub struct Prints {
    pub(super) boards: Vec<Packed>,
    pub(super) hashes: Vec<u32>,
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

    /// The index keeps the memory of `boards`, unless that has room to spare.
    pub fn print(&self, boards: Vec<Packed>) -> Prints {
        Prints { hashes: boards.iter().map(|board| self.hash(board)).collect(), boards }
    }

    #[inline(always)]
    pub fn pack(&self, digits: &Digits) -> Packed {
        match digits {
            Digits::Classic(digits) => self.pack_classic(digits),
            Digits::Other(digits) => pack_other(digits),
        }
    }

    /// No cell may be over 9.
    #[inline(always)]
    pub fn pack_classic(&self, digits: &ClassicDigits) -> Packed {
        let digits = if self.is_symmetric { &canonical(digits) } else { digits };
        // The cells were just stored. A load that lay across two of those stores would wait for both.
        let word = |index: usize| u64::from_le_bytes(digits.as_chunks().0[index]);
        let mut board = [digits[digits.len() - 1]; PACKED_BYTES];
        for (index, bytes) in board.as_chunks_mut().0.iter_mut().enumerate() {
            *bytes = (word(2 * index) | word(2 * index + 1) << 4).to_le_bytes();
        }
        board
    }

    /// As numbers, and not as a slice, the bytes are hashed with no call and no loop.
    #[inline]
    fn hash(&self, board: &Packed) -> u32 {
        let word = |index: usize| u64::from_le_bytes(board.as_chunks().0[index]);
        let numbers = (word(0), word(1), word(2), word(3), word(4), board[PACKED_BYTES - 1]);
        (self.hasher.hash_one(numbers) >> 32) as u32
    }
}

/// A smaller board is packed too, and a larger one is known by its SHA-256. The last byte has
/// the side, and a bit that is never set for a 9x9 board.
fn pack_other(digits: &[u8]) -> Packed {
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
    board
}
