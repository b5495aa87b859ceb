//! Finding a byte among the eight of a word, with no branch.

/// A 1 in each byte.
pub const ONES: u64 = u64::MAX / 255;
pub const HIGH_BITS: u64 = ONES << 7;

/// The lowest of the [`HIGH_BITS`] that this sets marks the first byte below `limit`.
#[inline(always)]
pub fn below(word: u64, limit: u8) -> u64 {
    word.wrapping_sub(ONES * u64::from(limit)) & !word
}

/// The same for the first byte that is `byte`.
#[inline(always)]
pub fn equal(word: u64, byte: u8) -> u64 {
    below(word ^ (ONES * u64::from(byte)), 1)
}
