//! Choosing the vector code of the engine that goes with a back end of the kernels.

use fearless_simd::prelude::*;
use fearless_simd::{Level, u8x32};
use sudoku_check::{Backend, InstructionSet};

/// Work that is written once for all instruction sets. Its `run` must be `#[inline(always)]`, and so
/// must all that it calls with `simd`, or that loses the CPU's features.
pub trait VectorJob {
    type Output;

    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

#[derive(Clone, Copy)]
pub enum Engine {
    /// What every CPU of the target has.
    Baseline,
    #[cfg(target_arch = "x86_64")]
    Sse4(fearless_simd::Sse4_2),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
}

impl Engine {
    pub fn new(backend: Backend) -> Self {
        let engine = match backend.instruction_set() {
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Ssse3 => Level::new().as_sse4_2().map(Self::Sse4),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => Level::new().as_avx2().map(Self::Avx2),
            #[cfg(not(target_arch = "x86_64"))]
            InstructionSet::Ssse3 | InstructionSet::Avx2 => None,
            InstructionSet::Scalar | InstructionSet::Neon | InstructionSet::Simd128 => None,
        };
        engine.unwrap_or(Self::Baseline)
    }

    pub fn run<J: VectorJob>(self, job: J) -> J::Output {
        macro_rules! with {
            ($simd:expr) => {
                $simd.vectorize(
                    #[inline(always)]
                    || job.run($simd),
                )
            };
        }
        match self {
            Self::Baseline => fearless_simd::dispatch!(Level::baseline(), simd => with!(simd)),
            #[cfg(target_arch = "x86_64")]
            Self::Sse4(simd) => with!(simd),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => with!(simd),
        }
    }
}

/// Where the three vectors start that cover 81 cells.
pub const THIRDS: [usize; 3] = [0, 32, 49];

/// Whether a board is all digits and dots.
#[inline(always)]
pub fn is_plain<S: Simd>(simd: S, board: &[u8; 81]) -> bool {
    // With its lowest bit flipped, a dot is the byte just below the digits.
    let mut highest = u8x32::splat(simd, 0);
    for at in THIRDS {
        let bytes = u8x32::from_slice(simd, &board[at..at + 32]);
        highest = highest.max((bytes ^ 1) - b'/');
    }
    highest.simd_le(b'9' - b'/').all_true()
}
