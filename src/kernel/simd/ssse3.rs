//! SSSE3: 16 lanes, for x86-64 CPUs without AVX2.

use core::arch::x86_64::*;

use super::Vector;

backend!(Ssse3, Bytes, "ssse3", is_x86_feature_detected);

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
