//! SSSE3: 16 lanes to check, and 8 to search, for x86-64 CPUs without AVX2.

use core::arch::x86_64::*;

use super::Vector;
use crate::kernel::search::Lanes;

backend!(Ssse3, Bytes, Words, "ssse3", std::arch::is_x86_feature_detected!("ssse3"));

#[derive(Clone, Copy)]
pub(in crate::kernel) struct Bytes(__m128i);

impl Vector for Bytes {
    type Token = Ssse3;
    const BLOCKS: usize = 1;

    #[inline(always)]
    fn constant(_: Ssse3, [block, _]: [&[u8; 16]; 2]) -> Self {
        // SAFETY: the unaligned load reads the 16 bytes borrowed.
        Self(unsafe { _mm_loadu_si128(block.as_ptr().cast()) })
    }

    #[inline(always)]
    fn to_bytes(self) -> [u8; 32] {
        // SAFETY: both types are 32 bytes of any value.
        unsafe { core::mem::transmute([self.0, _mm_setzero_si128()]) }
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: these are SSE2, without which this module is not built.
        unsafe { _mm_movemask_epi8(_mm_cmpeq_epi8(self.0, _mm_setzero_si128())) != 0xFFFF }
    }

    #[inline(always)]
    fn prefetch(_: Ssse3, address: *const u8) {
        // SAFETY: a prefetch never faults, whatever the address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
    }

    intrinsics! {
        and => _mm_and_si128,
        or => _mm_or_si128,
        xor => _mm_xor_si128,
        min => _mm_min_epu8,
        max => _mm_max_epu8,
        saturating_add => _mm_adds_epu8,
        saturating_sub => _mm_subs_epu8,
        lookup => _mm_shuffle_epi8,
        zip_low => _mm_unpacklo_epi8,
        zip_high => _mm_unpackhi_epi8,
    }
}

#[derive(Clone, Copy)]
struct Words(__m128i);

impl Lanes for Words {
    type Token = Ssse3;
    const COUNT: usize = 8;

    #[inline(always)]
    fn splat(_: Ssse3, number: u16) -> Self {
        // SAFETY: the token shows SSSE3.
        Self(unsafe { _mm_set1_epi16(number.cast_signed()) })
    }

    #[inline(always)]
    fn numbers(&mut self) -> &mut [u16] {
        // SAFETY: both types are 16 bytes of any value, and the vector is the more aligned.
        unsafe { &mut *(&raw mut self.0).cast::<[u16; 8]>() }
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        // SAFETY: a vector is only made from a token, which shows SSSE3.
        unsafe {
            let zeros = _mm_cmpeq_epi16(self.0, _mm_setzero_si128());
            _mm_movemask_epi8(_mm_packs_epi16(zeros, _mm_setzero_si128())).cast_unsigned()
        }
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: a vector is only made from a token, which shows SSSE3.
        Self(unsafe { _mm_andnot_si128(other.0, self.0) })
    }

    #[inline(always)]
    fn but_lowest(self) -> Self {
        // SAFETY: a vector is only made from a token, which shows SSSE3.
        self.and(self.add(Self(unsafe { _mm_set1_epi16(-1) })))
    }

    #[inline(always)]
    fn if_single(self) -> Self {
        // SAFETY: a vector is only made from a token, which shows SSSE3.
        unsafe {
            let less = _mm_add_epi16(self.0, _mm_set1_epi16(-1));
            Self(_mm_subs_epu16(_mm_xor_si128(self.0, less), less))
        }
    }

    intrinsics! {
        and => _mm_and_si128,
        or => _mm_or_si128,
        xor => _mm_xor_si128,
        add => _mm_add_epi16,
        min => _mm_min_epi16,
        max => _mm_max_epi16,
        if_any => _mm_sign_epi16,
    }
}
