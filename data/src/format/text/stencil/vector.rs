//! The few operations on 16 bytes that stencils need, for each instruction set.

#![allow(unsafe_code)]

use sudoku_check::Backend;

use super::Starts;
use super::window::CellPlaces;
use crate::sheet::Column;

/// Every method is `#[inline(always)]`, so that it takes on the CPU features of its caller.
pub trait Vector: Copy {
    /// Evidence that the CPU can run the operations. No vector can be made without it.
    type Token: Copy;

    fn load(token: Self::Token, bytes: &[u8; 16]) -> Self;
    fn to_bytes(self) -> [u8; 16];
    /// Whether any byte is not zero.
    fn any(self) -> bool;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// The bits that `other` lacks.
    fn without(self, other: Self) -> Self;
    /// 255 where the bytes are equal, and otherwise 0.
    fn equals(self, other: Self) -> Self;
    /// For each index, the byte at its low four bits; or 0 if it is 128 or more.
    fn lookup(self, indexes: Self) -> Self;
}

/// The instructions that go with a back end of the kernels.
#[derive(Clone, Copy)]
pub enum Engine {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Ssse3(x86::Ssse3),
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
}

impl Engine {
    pub fn new(backend: Backend) -> Self {
        match backend.name() {
            #[cfg(target_arch = "x86_64")]
            "ssse3" => x86::Ssse3::detect().map_or(Self::Portable, Self::Ssse3),
            #[cfg(target_arch = "x86_64")]
            "avx2" => x86::Avx2::detect().map_or(Self::Portable, Self::Avx2),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            "neon" => Self::Neon,
            _ => Self::Portable,
        }
    }

    /// Runs [`Cells::take`].
    pub fn take(
        self,
        cells: &CellPlaces,
        text: &[u8],
        starts: Starts<'_>,
        column: &mut Column,
    ) -> usize {
        match self {
            Self::Portable => cells.take::<[u8; 16]>((), text, starts, column),
            // SAFETY: the token shows that the CPU has the feature.
            #[cfg(target_arch = "x86_64")]
            Self::Ssse3(token) => unsafe { x86::take_ssse3(token, cells, text, starts, column) },
            // SAFETY: the token shows that the CPU has the feature.
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(token) => unsafe { x86::take_avx2(token, cells, text, starts, column) },
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Self::Neon => cells.take::<neon::Bytes>((), text, starts, column),
        }
    }
}

/// Implements the methods that take two vectors, each by an expression in both.
macro_rules! pairwise {
    ($wrap:ident: $($method:ident => |$a:ident, $b:ident| $body:expr,)+) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            $wrap!(self, other, |$a, $b| $body)
        }
    )+};
}

macro_rules! bytewise {
    ($one:expr, $other:expr, |$a:ident, $b:ident| $body:expr) => {
        std::array::from_fn(|lane| {
            let ($a, $b) = ($one[lane], $other[lane]);
            $body
        })
    };
}

#[allow(unused_macros, reason = "not every target has vector code")]
macro_rules! intrinsic {
    ($one:expr, $other:expr, |$a:ident, $b:ident| $body:expr) => {{
        let ($a, $b) = ($one.0, $other.0);
        // SAFETY: a vector is only made from a token, which shows that the CPU has the feature.
        Self(unsafe { $body })
    }};
}

impl Vector for [u8; 16] {
    type Token = ();

    #[inline(always)]
    fn load((): (), bytes: &[u8; 16]) -> Self {
        *bytes
    }

    #[inline(always)]
    fn to_bytes(self) -> [u8; 16] {
        self
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != [0; 16]
    }

    #[inline(always)]
    fn lookup(self, indexes: Self) -> Self {
        indexes.map(|index| if index < 128 { self[usize::from(index % 16)] } else { 0 })
    }

    pairwise! { bytewise:
        and => |a, b| a & b,
        or => |a, b| a | b,
        xor => |a, b| a ^ b,
        without => |a, b| a & !b,
        equals => |a, b| if a == b { 255 } else { 0 },
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::{CellPlaces, Column, Starts, Vector};
    use crate::format::text::stencil::window::PLAIN;

    #[derive(Clone, Copy)]
    pub struct Ssse3(());

    #[derive(Clone, Copy)]
    pub struct Avx2(Ssse3);

    impl Ssse3 {
        pub fn detect() -> Option<Self> {
            is_x86_feature_detected!("ssse3").then_some(Self(()))
        }
    }

    impl Avx2 {
        pub fn detect() -> Option<Self> {
            Ssse3::detect().filter(|_| is_x86_feature_detected!("avx2")).map(Self)
        }
    }

    #[target_feature(enable = "ssse3")]
    pub fn take_ssse3(
        token: Ssse3,
        cells: &CellPlaces,
        text: &[u8],
        starts: Starts<'_>,
        column: &mut Column,
    ) -> usize {
        cells.take::<Bytes>(token, text, starts, column)
    }

    /// Boards that stay in place are tested 32 bytes at a time. No shuffle crosses 16.
    #[target_feature(enable = "avx2")]
    pub fn take_avx2(
        token: Avx2,
        cells: &CellPlaces,
        text: &[u8],
        starts: Starts<'_>,
        column: &mut Column,
    ) -> usize {
        let symbols = _mm256_broadcastsi128_si256(Bytes::load(token.0, &PLAIN).0);
        let strays = |bytes: &[u8]| {
            // SAFETY: the unaligned load reads the 32 bytes borrowed.
            let bytes = unsafe { _mm256_loadu_si256(bytes[..32].as_ptr().cast()) };
            _mm256_xor_si256(_mm256_shuffle_epi8(symbols, bytes), bytes)
        };
        let is_plain = |board: &[u8; 81]| {
            let strays = _mm256_or_si256(
                _mm256_or_si256(strays(board), strays(&board[32..])),
                strays(&board[49..]),
            );
            _mm256_testz_si256(strays, strays) != 0
        };
        cells.take_with::<Bytes>(token.0, is_plain, text, starts, column)
    }

    #[derive(Clone, Copy)]
    struct Bytes(__m128i);

    impl Vector for Bytes {
        type Token = Ssse3;

        #[inline(always)]
        fn load(_: Ssse3, bytes: &[u8; 16]) -> Self {
            // SAFETY: the unaligned load reads the 16 bytes borrowed.
            Self(unsafe { _mm_loadu_si128(bytes.as_ptr().cast()) })
        }

        #[inline(always)]
        fn to_bytes(self) -> [u8; 16] {
            // SAFETY: both types are 16 bytes of any value.
            unsafe { std::mem::transmute(self.0) }
        }

        #[inline(always)]
        fn any(self) -> bool {
            // SAFETY: every x86-64 CPU has SSE2.
            unsafe { _mm_movemask_epi8(_mm_cmpeq_epi8(self.0, _mm_setzero_si128())) != 0xFFFF }
        }

        pairwise! { intrinsic:
            and => |a, b| _mm_and_si128(a, b),
            or => |a, b| _mm_or_si128(a, b),
            xor => |a, b| _mm_xor_si128(a, b),
            without => |a, b| _mm_andnot_si128(b, a),
            equals => |a, b| _mm_cmpeq_epi8(a, b),
            lookup => |table, indexes| _mm_shuffle_epi8(table, indexes),
        }
    }
}

/// The target promises NEON, so there is no token.
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon {
    use std::arch::aarch64::*;

    use super::Vector;

    #[derive(Clone, Copy)]
    pub struct Bytes(uint8x16_t);

    impl Vector for Bytes {
        type Token = ();

        #[inline(always)]
        fn load((): (), bytes: &[u8; 16]) -> Self {
            // SAFETY: the load reads the 16 bytes borrowed.
            Self(unsafe { vld1q_u8(bytes.as_ptr()) })
        }

        #[inline(always)]
        fn to_bytes(self) -> [u8; 16] {
            // SAFETY: both types are 16 bytes of any value.
            unsafe { std::mem::transmute(self.0) }
        }

        #[inline(always)]
        fn any(self) -> bool {
            // SAFETY: the target has NEON.
            unsafe { vmaxvq_u32(vreinterpretq_u32_u8(self.0)) != 0 }
        }

        pairwise! { intrinsic:
            and => |a, b| vandq_u8(a, b),
            or => |a, b| vorrq_u8(a, b),
            xor => |a, b| veorq_u8(a, b),
            without => |a, b| vbicq_u8(a, b),
            equals => |a, b| vceqq_u8(a, b),
            lookup => |table, indexes| vqtbl1q_u8(table, vandq_u8(indexes, vdupq_n_u8(0x8F))),
        }
    }
}
