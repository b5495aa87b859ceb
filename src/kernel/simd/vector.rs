//! The few operations on vectors of bytes that the kernels need, and what both kernels share.

use crate::kernel::Encoding;

/// One or two blocks of 16 unsigned bytes. No operation moves a byte from block to block.
///
/// Every method is `#[inline(always)]`, so that it takes on the CPU features of its caller.
pub(in crate::kernel) trait Vector: Copy {
    /// Evidence that the CPU can run the operations. No vector can be made without it.
    type Token: Copy;
    /// The number of 16-byte blocks: 1 or 2.
    const BLOCKS: usize;

    /// A vector of these blocks. With room for one, it is the first.
    fn constant(token: Self::Token, blocks: [&[u8; 16]; 2]) -> Self;

    /// The same, for the bytes of boards. Only the proof tells the two apart.
    #[inline(always)]
    fn load(token: Self::Token, blocks: [&[u8; 16]; 2]) -> Self {
        Self::constant(token, blocks)
    }

    /// The bytes, padded with zeros.
    fn to_bytes(self) -> [u8; 32];
    /// Whether any byte is not zero.
    fn any(self) -> bool;
    /// Hints that `address` will soon be read. It need not be readable.
    fn prefetch(token: Self::Token, address: *const u8);

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    /// For each index, the byte of this block at its low four bits; or 0 if it is 128 or more.
    fn lookup(self, indexes: Self) -> Self;
    /// The first eight bytes of each block, taken in turn from `self` and `other`.
    fn zip_low(self, other: Self) -> Self;
    /// The same of the last eight.
    fn zip_high(self, other: Self) -> Self;

    /// The same block throughout.
    #[inline(always)]
    fn table(token: Self::Token, block: &[u8; 16]) -> Self {
        Self::constant(token, [block; 2])
    }

    /// The same byte throughout.
    #[inline(always)]
    fn splat(token: Self::Token, byte: u8) -> Self {
        Self::table(token, &[byte; 16])
    }
}

/// A bit for each of the digits 1 to 8, by the low four bits of a cell. A byte has none for 9.
pub(super) const LOW_DIGITS: [u8; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];

/// The 16 cells from `start`, which is a constant, so that no bounds check is left.
#[inline(always)]
pub(super) fn block(cells: &[u8; 81], start: usize) -> &[u8; 16] {
    &cells[start..].as_chunks().0[0]
}

/// All 81 cells, some twice, in six blocks: `V::BLOCKS` of them from `first`, or `None` if those
/// were in an earlier vector.
#[inline(always)]
pub(super) fn span<V: Vector>(token: V::Token, cells: &[u8; 81], first: usize) -> Option<V> {
    const STARTS: [usize; 7] = [0, 16, 32, 48, 49, 65, 65];
    if !first.is_multiple_of(V::BLOCKS) {
        return None;
    }
    Some(V::load(token, [block(cells, STARTS[first]), block(cells, STARTS[first + 1])]))
}

/// A table of the bytes of `encoding` that stand for `0..=most`, each at its low four bits.
/// Looking a byte up gives it back only if it is one of them, as no 128 can come of a 128.
pub(super) const fn cell_table(encoding: Encoding, most: u8) -> [u8; 16] {
    let mut table = [128; 16];
    table[encoding.dot() as usize % 16] = encoding.dot();
    let mut digit = 0;
    while digit <= most {
        table[digit as usize] = encoding.zero() + digit;
        digit += 1;
    }
    table
}

/// Adds `bits` to `union`, and those that it had already to `repeat`.
#[inline(always)]
pub(super) fn join<V: Vector>(union: &mut V, bits: V, repeat: &mut V) {
    *repeat = repeat.or(union.and(bits));
    *union = union.or(bits);
}
