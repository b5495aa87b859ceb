//! Fetching boards from memory while earlier ones are checked.

use super::vector::Vector;

/// How far ahead of the group in hand memory is fetched, in bytes.
const DISTANCE: usize = 8192;
const CACHE_LINE: usize = 64;

/// Walks through the bytes of a later group, a few cache lines at each stage of the work on this
/// one. Asked for all at once, they would fill the CPU's queue of misses and stall it.
pub(super) struct Lookahead(*const u8);

impl Lookahead {
    #[inline(always)]
    pub(super) fn new(first: &[u8; 81]) -> Self {
        Self(first.as_ptr().wrapping_add(DISTANCE))
    }

    /// Moves on by `bytes` for each block of lanes. The callers share out the 16 x 81 that packed
    /// boards take, each by how long its stage lasts.
    #[inline(always)]
    pub(super) fn fetch<V: Vector>(&mut self, token: V::Token, bytes: usize) {
        for line in 0..(bytes * V::BLOCKS).div_ceil(CACHE_LINE) {
            V::prefetch(token, self.0.wrapping_add(line * CACHE_LINE));
        }
        self.0 = self.0.wrapping_add(bytes * V::BLOCKS);
    }
}
