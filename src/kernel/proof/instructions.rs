//! The ties between what is proved and what runs, each by exhausting the cases.

use core::array::from_fn;

use super::ENCODINGS;
use super::symbolic::{Bytes, Memory};
use crate::kernel::scalar::{self, STRAY};
use crate::kernel::simd::{self, Vector};

fn results<V: Vector>(token: V::Token, operands: [[[u8; 16]; 2]; 2]) -> ([[u8; 32]; 11], bool) {
    let [a, b] = operands.map(|[low, high]| V::constant(token, [&low, &high]));
    let operations = [
        |a, _| a,
        V::and,
        V::or,
        V::xor,
        V::min,
        V::max,
        V::saturating_add,
        V::saturating_sub,
        V::lookup,
        V::zip_low,
        V::zip_high,
    ];
    (operations.map(|operation| operation(a, b).to_bytes()), a.any())
}

fn assert_matches_model<V: Vector, const BLOCKS: usize>(token: Option<V::Token>) {
    let Some(token) = token else { return };
    let compare = |operands| {
        assert_eq!(
            results::<V>(token, operands),
            results::<Bytes<BLOCKS>>(Memory { start: 0, distinct_boards: 1 }, operands)
        );
    };
    // The first block alone goes through every pair of bytes. No two lanes of `a` are alike.
    for (high, step) in (0..16).flat_map(|high| (0..256).map(move |step| (high, step))) {
        let vector = |shift: usize| {
            from_fn(|block| from_fn(|lane| ((high + block) * 16 + lane + shift) as u8))
        };
        compare([vector(0), vector(step)]);
    }
    for (lane, bit) in (0..=32).flat_map(|lane| (0..8).map(move |bit| (lane, bit))) {
        compare([from_fn(|block| from_fn(|index| u8::from(block * 16 + index == lane) << bit)); 2]);
    }
}

#[test]
fn each_instruction_does_what_its_model_does() {
    #[cfg(target_arch = "x86_64")]
    assert_matches_model::<simd::avx2::Bytes, 2>(simd::avx2::Avx2::detect());
    #[cfg(target_arch = "x86_64")]
    assert_matches_model::<simd::ssse3::Bytes, 1>(simd::ssse3::Ssse3::detect());
    #[cfg(target_arch = "aarch64")]
    assert_matches_model::<simd::neon::Bytes, 1>(simd::neon::Neon::detect());
    #[cfg(target_arch = "wasm32")]
    assert_matches_model::<simd::simd128::Bytes, 1>(simd::simd128::Simd128::detect());
}

#[test]
fn shifts_give_the_words_that_tables_do() {
    for encoding in ENCODINGS {
        let tables = scalar::tables(encoding);
        for [a, b, c, _] in (0..1u32 << 24).map(u32::to_le_bytes) {
            let word =
                tables[0][usize::from(a)] | tables[1][usize::from(b)] | tables[2][usize::from(c)];
            assert!(scalar::table_word([a, b, c], &tables) == word);
            assert!(
                scalar::shifted_word([a, b, c], encoding) == (word & STRAY == 0).then_some(word)
            );
        }
    }
}

/// The comparison treats each cell alone, and the tests change every cell.
#[test]
fn the_scalar_comparison_is_right_for_every_pair_of_bytes() {
    for (solution_encoding, puzzle_encoding) in
        ENCODINGS.into_iter().flat_map(|a| ENCODINGS.map(|b| (a, b)))
    {
        let digit = |byte: u8, encoding| match encoding {
            super::Encoding::Text if byte == b'.' => Some(0),
            super::Encoding::Text => char::from(byte).to_digit(10),
            super::Encoding::Digits => (byte <= 9).then_some(byte.into()),
        };
        for [answer, clue] in (0..=u16::MAX).map(u16::to_le_bytes) {
            let digits = (digit(answer, solution_encoding), digit(clue, puzzle_encoding));
            let fits =
                matches!(digits, (Some(answer @ 1..), Some(clue)) if clue == 0 || clue == answer);
            assert_eq!(
                scalar::completes(&[answer; 81], solution_encoding, &[clue; 81], puzzle_encoding),
                fits
            );
        }
    }
}
