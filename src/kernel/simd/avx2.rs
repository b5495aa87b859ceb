//! AVX2: 32 lanes to check, and 16 to search.

use core::arch::x86_64::*;

use super::Vector;
use crate::kernel::search::Lanes;

backend!(Avx2, Bytes, Words, "avx2", std::arch::is_x86_feature_detected!("avx2"));

#[derive(Clone, Copy)]
pub(in crate::kernel) struct Bytes(__m256i);

impl Vector for Bytes {
    type Token = Avx2;
    const BLOCKS: usize = 2;

    #[inline(always)]
    fn constant(_: Avx2, [low, high]: [&[u8; 16]; 2]) -> Self {
        // SAFETY: the token shows AVX2, and each unaligned load reads the 16 bytes borrowed.
        Self(unsafe { _mm256_loadu2_m128i(high.as_ptr().cast(), low.as_ptr().cast()) })
    }

    #[inline(always)]
    fn to_bytes(self) -> [u8; 32] {
        // SAFETY: both types are 32 bytes of any value.
        unsafe { core::mem::transmute(self.0) }
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: a vector is only made from a token, which shows AVX2.
        unsafe { _mm256_testz_si256(self.0, self.0) == 0 }
    }

    #[inline(always)]
    fn prefetch(_: Avx2, address: *const u8) {
        // SAFETY: a prefetch never faults, whatever the address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
    }

    intrinsics! {
        and => _mm256_and_si256,
        or => _mm256_or_si256,
        xor => _mm256_xor_si256,
        min => _mm256_min_epu8,
        max => _mm256_max_epu8,
        saturating_add => _mm256_adds_epu8,
        saturating_sub => _mm256_subs_epu8,
        lookup => _mm256_shuffle_epi8,
        zip_low => _mm256_unpacklo_epi8,
        zip_high => _mm256_unpackhi_epi8,
    }
}

#[derive(Clone, Copy)]
struct Words(__m256i);

impl Lanes for Words {
    type Token = Avx2;
    const COUNT: usize = 16;

    #[inline(always)]
    fn splat(_: Avx2, number: u16) -> Self {
        // SAFETY: the token shows AVX2.
        Self(unsafe { _mm256_set1_epi16(number.cast_signed()) })
    }

    #[inline(always)]
    fn numbers(&mut self) -> &mut [u16] {
        // SAFETY: both types are 32 bytes of any value, and the vector is the more aligned.
        unsafe { &mut *(&raw mut self.0).cast::<[u16; 16]>() }
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        // SAFETY: a vector is only made from a token, which shows AVX2.
        unsafe {
            let zeros = _mm256_cmpeq_epi16(self.0, _mm256_setzero_si256());
            let (low, high) = (_mm256_castsi256_si128(zeros), _mm256_extracti128_si256::<1>(zeros));
            _mm_movemask_epi8(_mm_packs_epi16(low, high)).cast_unsigned()
        }
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: a vector is only made from a token, which shows AVX2.
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn but_lowest(self) -> Self {
        // SAFETY: a vector is only made from a token, which shows AVX2.
        self.and(self.add(Self(unsafe { _mm256_set1_epi16(-1) })))
    }

    #[inline(always)]
    fn if_single(self) -> Self {
        // SAFETY: a vector is only made from a token, which shows AVX2.
        unsafe {
            let less = _mm256_add_epi16(self.0, _mm256_set1_epi16(-1));
            Self(_mm256_subs_epu16(_mm256_xor_si256(self.0, less), less))
        }
    }

    intrinsics! {
        and => _mm256_and_si256,
        or => _mm256_or_si256,
        xor => _mm256_xor_si256,
        add => _mm256_add_epi16,
        min => _mm256_min_epi16,
        max => _mm256_max_epi16,
        if_any => _mm256_sign_epi16,
    }
}
