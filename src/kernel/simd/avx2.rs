//! AVX2: 32 lanes.

use core::arch::x86_64::*;

use super::Vector;

backend!(Avx2, Bytes, "avx2", is_x86_feature_detected);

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
