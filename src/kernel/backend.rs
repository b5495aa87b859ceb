//! Choosing a kernel.

use core::fmt;

use super::{Boards, Encoding, Kernel, scalar::Scalar};
use crate::{Solutions, Verdict};

/// Declares the vector back ends, slowest first, each with the targets that it is built for.
macro_rules! backends {
    ($(#[$targets:meta] $name:literal => $variant:ident($token:ty),)+) => {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        enum Kind {
            Scalar,
            $(#[$targets] $variant($token),)+
        }

        /// For the engine, whose own vector code goes with a back end. It is not promised.
        #[doc(hidden)]
        #[derive(Clone, Copy)]
        pub enum InstructionSet {
            Scalar,
            $($variant,)+
        }

        impl Backend {
            /// The back ends that this CPU runs, from `scalar` up to the fastest.
            ///
            /// Without `std` the CPU is not asked: those that the target's features promise count.
            #[inline]
            pub fn available() -> impl Iterator<Item = Self> {
                let kinds = [Some(Kind::Scalar), $(#[$targets] <$token>::detect().map(Kind::$variant),)+];
                kinds.into_iter().flatten().map(Self)
            }

            /// `"scalar"`, `"ssse3"`, `"avx2"`, `"neon"` or `"simd128"`.
            #[must_use]
            pub fn name(self) -> &'static str {
                match self.0 {
                    Kind::Scalar => "scalar",
                    $(#[$targets] Kind::$variant(_) => $name,)+
                }
            }

            #[doc(hidden)]
            #[must_use]
            pub fn instruction_set(self) -> InstructionSet {
                match self.0 {
                    Kind::Scalar => InstructionSet::Scalar,
                    $(#[$targets] Kind::$variant(_) => InstructionSet::$variant,)+
                }
            }

            /// The last of [`available`](Self::available), which is used unless another is chosen.
            #[inline(always)]
            #[must_use]
            pub fn best() -> Self {
                let best = Kind::Scalar;
                $(#[$targets] let best = <$token>::detect().map_or(best, Kind::$variant);)+
                Self(best)
            }

            #[inline(always)]
            pub(crate) fn check_one(self, cells: &[u8; 81], encoding: Encoding) -> Verdict {
                match self.0 {
                    Kind::Scalar => Scalar.check_one(cells, encoding),
                    $(#[$targets] Kind::$variant(token) => token.check_one(cells, encoding),)+
                }
            }

            pub(crate) fn units_in_conflict(self, digits: &[u8; 81]) -> u8 {
                match self.0 {
                    Kind::Scalar => Scalar.units_in_conflict(digits),
                    $(#[$targets] Kind::$variant(token) => token.units_in_conflict(digits),)+
                }
            }

            pub(crate) fn check_many(self, boards: Boards<'_>, verdicts: &mut [Verdict]) {
                match self.0 {
                    Kind::Scalar => Scalar.check_many(boards, verdicts),
                    $(#[$targets] Kind::$variant(token) => token.check_many(boards, verdicts),)+
                }
            }

            pub(crate) fn check_lines(self, boards: Boards<'_>, verdicts: &mut [Verdict]) -> bool {
                match self.0 {
                    Kind::Scalar => Scalar.check_lines(boards, verdicts),
                    $(#[$targets] Kind::$variant(token) => token.check_lines(boards, verdicts),)+
                }
            }

            pub(crate) fn complete_many(self, solutions: Boards<'_>, puzzles: Boards<'_>, answers: &mut [bool]) {
                match self.0 {
                    Kind::Scalar => Scalar.complete_many(solutions, puzzles, answers),
                    $(#[$targets] Kind::$variant(token) => token.complete_many(solutions, puzzles, answers),)+
                }
            }

            pub(crate) fn count_solutions(self, puzzles: Boards<'_>, answers: &mut [Option<Solutions>]) {
                match self.0 {
                    Kind::Scalar => Scalar.count_solutions(puzzles, answers),
                    $(#[$targets] Kind::$variant(token) => token.count_solutions(puzzles, answers),)+
                }
            }
        }
    };
}

/// An instruction set to check boards with. A value can be had only on a CPU that runs it.
///
/// The fastest is chosen for you; this type is for benchmarks and tests.
///
/// ```
/// use sudoku_check::{Backend, Batch};
///
/// for backend in Backend::available() {
///     let summary = Batch::digits(&[[7; 81]; 100]).with_backend(backend).summary();
///     assert_eq!(summary.conflict, 100, "{}", backend.name());
/// }
/// assert_eq!(Backend::available().last(), Some(Backend::best()));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Backend(Kind);

// Targets without the baseline vector unit, such as those for kernels, must not touch its registers.
backends! {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    "ssse3" => Ssse3(super::simd::ssse3::Ssse3),
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    "avx2" => Avx2(super::simd::avx2::Avx2),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    "neon" => Neon(super::simd::neon::Neon),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    "simd128" => Simd128(super::simd::simd128::Simd128),
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
