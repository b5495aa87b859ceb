//! Testing in one step whether a short number is written like the one before it.

use crate::word::{HIGH_BITS, ONES, below};

const WORD: usize = size_of::<u64>();

/// The start of a word: digits and dots in their places, and the byte that ends them.
#[derive(Clone, Copy)]
pub struct NumberPattern {
    pub length: usize,
    example: u64,
    /// The bits that must be as in the example. Of a digit, those are the high four.
    fixed: u64,
    /// A 6 for each digit, which carries any byte after `9` into its high bits.
    sixes: u64,
}

impl NumberPattern {
    /// No word fits it, since none is unchanged by adding to it.
    pub const NONE: Self = Self { length: 0, example: 0, fixed: u64::MAX, sixes: 6 };

    #[inline(always)]
    pub fn of(word: u64, follower: u8) -> Option<Self> {
        // With its lowest bit flipped, a dot is the byte just below the digits.
        let flipped = word ^ ONES;
        let others = below(flipped, b'/') | flipped.wrapping_add(ONES * 0x46) | flipped;
        let length = (others & HIGH_BITS).trailing_zeros() as usize / 8;
        if length == 0 || word.to_le_bytes().get(length) != Some(&follower) {
            return None;
        }
        let with_follower = u64::MAX >> (8 * (WORD - 1 - length));
        // Unlike a dot, a digit has bit 4.
        let digits = word >> 4 & ONES & with_follower >> 8;
        let fixed = with_follower ^ (digits * 0x0F);
        Some(Self { length, example: word, fixed, sixes: digits * 6 })
    }

    #[inline(always)]
    pub fn fits(self, word: u64) -> bool {
        ((word ^ self.example) | (word ^ word.wrapping_add(self.sixes))) & self.fixed == 0
    }
}

#[cfg(test)]
#[test]
fn a_digit_may_be_any_other_and_the_rest_must_stay() {
    for example in [b"7,abcdef", b"12.5,9.,", b"1234567,", b".,123456"] {
        let pattern = NumberPattern::of(u64::from_le_bytes(*example), b',').unwrap();
        assert_eq!(Some(pattern.length), example.iter().position(|&byte| byte == b','));
        for (at, byte) in (0..WORD).flat_map(|at| (0..=255).map(move |byte: u8| (at, byte))) {
            let mut word = *example;
            word[at] = byte;
            let are_digits = byte.is_ascii_digit() && example[at].is_ascii_digit();
            let is_alike = at > pattern.length || byte == example[at] || are_digits;
            assert_eq!(pattern.fits(u64::from_le_bytes(word)), is_alike, "{word:?}");
            assert!(!NumberPattern::NONE.fits(u64::from_le_bytes(word)));
        }
    }
    for other in [b",1234567", b"12345678", b"12/,4567", b"12:,4567", b"12;45678"] {
        assert!(NumberPattern::of(u64::from_le_bytes(*other), b',').is_none());
    }
}
