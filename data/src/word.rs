//! Finding bytes: among the eight of a word, as the bits of a block, or at the end of a line.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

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

/// A bit for each of 16, 32, 48 or 64 bytes, which is set if it is `wanted`. That must have no
/// branch, so that it is vectorised.
#[inline(always)]
pub fn bits<const N: usize>(block: &[u8; N], wanted: impl Fn(u8) -> bool) -> u64 {
    bits_of_pairs(block, block, |byte, _| wanted(byte))
}

/// The same for the bytes at each place of two blocks.
#[inline(always)]
pub fn bits_of_pairs<const N: usize>(
    one: &[u8; N],
    other: &[u8; N],
    wanted: impl Fn(u8, u8) -> bool,
) -> u64 {
    let mut bits = 0;
    for part in 0..N / 16 {
        let mut lanes = [0; 16];
        for (index, lane) in lanes.iter_mut().enumerate() {
            *lane =
                u8::from(wanted(one[16 * part + index], other[16 * part + index])).wrapping_neg();
        }
        let found = dispatch!(Level::baseline(), simd => u8x16::load_array(simd, lanes).simd_gt(127).to_bitmask());
        bits |= found << (16 * part);
    }
    bits
}

/// Whether any of the 81 cells of a board is `wanted`, which must have no branch either. A plain loop
/// would leave the last 17 to slower code.
#[inline(always)]
pub fn has_a_cell(board: &[u8; 81], wanted: impl Fn(u8) -> bool) -> bool {
    let mut lanes = [0; 16];
    for block in board.as_chunks::<16>().0 {
        for (lane, &cell) in lanes.iter_mut().zip(block) {
            *lane |= u8::from(wanted(cell)).wrapping_neg();
        }
    }
    (bits(&lanes, |lane| lane > 127) != 0) | wanted(board[80])
}

/// The bytes from `at` on, with zeros after the end of the text.
#[inline(always)]
pub fn block_at<const N: usize>(text: &[u8], at: usize) -> [u8; N] {
    #[inline(never)]
    fn padded<const N: usize>(rest: &[u8]) -> [u8; N] {
        let mut block = [0; N];
        block[..rest.len()].copy_from_slice(rest);
        block
    }
    let rest = text.get(at..).unwrap_or_default();
    rest.first_chunk().copied().unwrap_or_else(|| padded(rest))
}

/// The bits at which so many set bits in a row start. `length` is from 1 to 32.
#[inline(always)]
pub fn starts_of_runs(mut bits: u64, length: u32) -> u64 {
    let mut covered = 1;
    while covered < length {
        let step = covered.min(length - covered);
        (bits, covered) = (bits & bits >> step, covered + step);
    }
    bits
}

/// The length of the first line with its LF, CRLF or CR, or `None` if more text must be seen.
#[inline]
pub fn line_length(text: &[u8], is_all: bool) -> Option<usize> {
    let Some(end) = memchr::memchr2(b'\n', b'\r', text) else {
        return is_all.then_some(text.len());
    };
    match text[end..] {
        [b'\r', b'\n', ..] => Some(end + 2),
        [b'\r'] if !is_all => None,
        _ => Some(end + 1),
    }
}

#[cfg(test)]
#[test]
fn a_cell_is_seen_at_every_place_of_a_board() {
    assert!(!has_a_cell(&[b'5'; 81], |cell| cell == b'.'));
    for place in 0..81 {
        let board = std::array::from_fn(|index| if index == place { b'.' } else { b'5' });
        assert!(has_a_cell(&board, |cell| cell == b'.'), "{place}");
    }
}
