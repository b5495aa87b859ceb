//! WebAssembly's vectors: 16 lanes to check, and 8 to search.

#![allow(
    unused_unsafe,
    reason = "these intrinsics are safe, and the macros that call them are shared"
)]

use core::arch::wasm32::*;

use super::Vector;
use crate::kernel::search::Lanes;

// An engine that lacks the feature refuses the whole module, so there is nothing to detect.
backend!(Simd128, Bytes, Words, "simd128", true);

#[derive(Clone, Copy)]
pub(in crate::kernel) struct Bytes(v128);

impl Vector for Bytes {
    type Token = Simd128;
    const BLOCKS: usize = 1;

    #[inline(always)]
    fn constant(_: Simd128, [block, _]: [&[u8; 16]; 2]) -> Self {
        // SAFETY: the unaligned load reads the 16 bytes borrowed.
        Self(unsafe { v128_load(block.as_ptr().cast()) })
    }

    #[inline(always)]
    fn to_bytes(self) -> [u8; 32] {
        let mut bytes = [0; 32];
        // SAFETY: the unaligned store writes 16 of the 32 bytes.
        unsafe { v128_store(bytes.as_mut_ptr().cast(), self.0) };
        bytes
    }

    #[inline(always)]
    fn any(self) -> bool {
        v128_any_true(self.0)
    }

    /// WebAssembly has no such hint.
    #[inline(always)]
    fn prefetch(_: Simd128, _: *const u8) {}

    /// A swizzle gives 0 for every index past 15, so the three bits that must not count are cleared.
    #[inline(always)]
    fn lookup(self, indexes: Self) -> Self {
        Self(u8x16_swizzle(self.0, v128_and(indexes.0, u8x16_splat(0x8F))))
    }

    #[inline(always)]
    fn zip_low(self, other: Self) -> Self {
        Self(u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(
            self.0, other.0,
        ))
    }

    #[inline(always)]
    fn zip_high(self, other: Self) -> Self {
        Self(u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(
            self.0, other.0,
        ))
    }

    intrinsics! {
        and => v128_and,
        or => v128_or,
        xor => v128_xor,
        min => u8x16_min,
        max => u8x16_max,
        saturating_add => u8x16_add_sat,
        saturating_sub => u8x16_sub_sat,
    }
}

#[derive(Clone, Copy)]
struct Words(v128);

impl Lanes for Words {
    type Token = Simd128;
    const COUNT: usize = 8;

    #[inline(always)]
    fn splat(_: Simd128, number: u16) -> Self {
        Self(u16x8_splat(number))
    }

    #[inline(always)]
    fn numbers(&mut self) -> &mut [u16] {
        // SAFETY: both types are 16 bytes of any value, and the vector is the more aligned.
        unsafe { &mut *(&raw mut self.0).cast::<[u16; 8]>() }
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        u16x8_bitmask(u16x8_eq(self.0, u16x8_splat(0))).into()
    }

    #[inline(always)]
    fn but_lowest(self) -> Self {
        self.and(Self(u16x8_sub(self.0, u16x8_splat(1))))
    }

    #[inline(always)]
    fn if_single(self) -> Self {
        let less = u16x8_sub(self.0, u16x8_splat(1));
        Self(u16x8_sub_sat(v128_xor(self.0, less), less))
    }

    #[inline(always)]
    fn if_any(self, condition: Self) -> Self {
        self.without(Self(u16x8_eq(condition.0, u16x8_splat(0))))
    }

    intrinsics! {
        and => v128_and,
        or => v128_or,
        xor => v128_xor,
        add => u16x8_add,
        min => u16x8_min,
        max => u16x8_max,
        without => v128_andnot,
    }
}
