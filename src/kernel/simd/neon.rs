//! NEON: 16 lanes to check, and 8 to search, on 64-bit Arm.

use core::arch::aarch64::*;

use super::Vector;
use crate::kernel::search::Lanes;

backend!(Neon, Bytes, Words, "neon", std::arch::is_aarch64_feature_detected!("neon"));

#[derive(Clone, Copy)]
pub(in crate::kernel) struct Bytes(uint8x16_t);

impl Vector for Bytes {
    type Token = Neon;
    const BLOCKS: usize = 1;

    #[inline(always)]
    fn constant(_: Neon, [block, _]: [&[u8; 16]; 2]) -> Self {
        // SAFETY: the token shows NEON, and the load reads the 16 bytes borrowed.
        Self(unsafe { vld1q_u8(block.as_ptr()) })
    }

    #[inline(always)]
    fn to_bytes(self) -> [u8; 32] {
        let mut bytes = [0; 32];
        // SAFETY: a vector is only made from a token, and the store writes 16 of the 32 bytes.
        unsafe { vst1q_u8(bytes.as_mut_ptr(), self.0) };
        bytes
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: a vector is only made from a token, which shows NEON.
        unsafe { vmaxvq_u8(self.0) != 0 }
    }

    /// Arm's prefetch intrinsic is not stable, so this is left to the hardware.
    #[inline(always)]
    fn prefetch(_: Neon, _: *const u8) {}

    /// `tbl` gives 0 for every index past 15, so the three bits that must not count are cleared.
    #[inline(always)]
    fn lookup(self, indexes: Self) -> Self {
        // SAFETY: a vector is only made from a token, which shows NEON.
        Self(unsafe { vqtbl1q_u8(self.0, vandq_u8(indexes.0, vdupq_n_u8(0x8F))) })
    }

    intrinsics! {
        and => vandq_u8,
        or => vorrq_u8,
        xor => veorq_u8,
        min => vminq_u8,
        max => vmaxq_u8,
        saturating_add => vqaddq_u8,
        saturating_sub => vqsubq_u8,
        zip_low => vzip1q_u8,
        zip_high => vzip2q_u8,
    }
}

#[derive(Clone, Copy)]
struct Words(uint16x8_t);

impl Lanes for Words {
    type Token = Neon;
    const COUNT: usize = 8;

    #[inline(always)]
    fn splat(_: Neon, number: u16) -> Self {
        // SAFETY: the token shows NEON.
        Self(unsafe { vdupq_n_u16(number) })
    }

    #[inline(always)]
    fn numbers(&mut self) -> &mut [u16] {
        // SAFETY: both types are 16 bytes of any value, and the vector is the more aligned.
        unsafe { &mut *(&raw mut self.0).cast::<[u16; 8]>() }
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        const BITS: [u16; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
        // SAFETY: a vector is only made from a token, and the load reads the 8 numbers.
        unsafe { vaddvq_u16(vandq_u16(vceqzq_u16(self.0), vld1q_u16(BITS.as_ptr()))).into() }
    }

    #[inline(always)]
    fn but_lowest(self) -> Self {
        // SAFETY: a vector is only made from a token, which shows NEON.
        self.and(Self(unsafe { vsubq_u16(self.0, vdupq_n_u16(1)) }))
    }

    #[inline(always)]
    fn if_single(self) -> Self {
        // SAFETY: a vector is only made from a token, which shows NEON.
        unsafe {
            let less = vsubq_u16(self.0, vdupq_n_u16(1));
            Self(vqsubq_u16(veorq_u16(self.0, less), less))
        }
    }

    #[inline(always)]
    fn if_any(self, condition: Self) -> Self {
        // SAFETY: a vector is only made from a token, which shows NEON.
        self.without(Self(unsafe { vceqzq_u16(condition.0) }))
    }

    intrinsics! {
        and => vandq_u16,
        or => vorrq_u16,
        xor => veorq_u16,
        add => vaddq_u16,
        min => vminq_u16,
        max => vmaxq_u16,
        without => vbicq_u16,
    }
}
