//! Choosing the vector code of the stencils that goes with a back end of the kernels.

use fearless_simd::{Level, Simd};
use sudoku_check::{Backend, InstructionSet};

use super::Starts;
use super::window::CellPlaces;
use crate::sheet::Column;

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

    /// Runs [`CellPlaces::take`].
    pub fn take(
        self,
        cells: &CellPlaces,
        text: &[u8],
        starts: Starts<'_>,
        column: &mut Column,
    ) -> usize {
        macro_rules! with {
            ($simd:expr) => {
                $simd.vectorize(
                    #[inline(always)]
                    || cells.take($simd, text, starts, column),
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
