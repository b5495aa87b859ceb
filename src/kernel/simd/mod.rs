//! The vector kernels, written once over [`Vector`], and the instruction sets that run them.

/// Makes `$token` a back end that runs the generic kernels on `$vector`, and the search on `$lanes`.
/// A token is evidence that the CPU has `$feature`: only `detect` gives one.
macro_rules! backend {
    ($token:ident, $vector:ty, $lanes:ty, $feature:tt, $is_detected:expr) => {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub(in crate::kernel) struct $token(());

        const _: () = {
            use crate::kernel::search::many;
            use crate::kernel::simd::{clues, lanes, single, units};
            use crate::kernel::{Boards, Encoding, Kernel};
            use crate::{Solutions, Verdict};

            impl $token {
                #[inline(always)]
                pub(in crate::kernel) fn detect() -> Option<Self> {
                    #[cfg(feature = "std")]
                    let present = $is_detected;
                    #[cfg(not(feature = "std"))]
                    let present = cfg!(target_feature = $feature);
                    present.then_some(Self(()))
                }
            }

            #[target_feature(enable = $feature)]
            fn check_one(token: $token, cells: &[u8; 81], encoding: Encoding) -> Verdict {
                single::check::<$vector>(token, cells, encoding)
            }

            #[target_feature(enable = $feature)]
            fn units_in_conflict(token: $token, digits: &[u8; 81]) -> u8 {
                units::in_conflict::<$vector>(token, digits)
            }

            #[target_feature(enable = $feature)]
            fn check_many(token: $token, boards: Boards<'_>, verdicts: &mut [Verdict]) {
                lanes::check::<$vector>(token, boards, None, verdicts);
            }

            #[target_feature(enable = $feature)]
            fn check_lines(token: $token, boards: Boards<'_>, verdicts: &mut [Verdict]) -> bool {
                let Some(shifted) = boards.shifted() else {
                    check_many(token, boards, verdicts);
                    return false;
                };
                lanes::check::<$vector>(token, boards, Some(shifted), verdicts)
            }

            #[target_feature(enable = $feature)]
            fn complete_many(
                token: $token,
                solutions: Boards<'_>,
                puzzles: Boards<'_>,
                answers: &mut [bool],
            ) {
                clues::complete_many::<$vector>(token, solutions, puzzles, answers);
            }

            #[target_feature(enable = $feature)]
            fn count_solutions(
                token: $token,
                puzzles: Boards<'_>,
                answers: &mut [Option<Solutions>],
            ) {
                many::count_solutions::<$lanes>(token, puzzles, answers);
            }

            impl Kernel for $token {
                #[inline(always)]
                fn check_one(self, cells: &[u8; 81], encoding: Encoding) -> Verdict {
                    // SAFETY: `self` shows that the CPU has the feature.
                    unsafe { check_one(self, cells, encoding) }
                }

                fn units_in_conflict(self, digits: &[u8; 81]) -> u8 {
                    // SAFETY: `self` shows that the CPU has the feature.
                    unsafe { units_in_conflict(self, digits) }
                }

                fn check_many(self, boards: Boards<'_>, verdicts: &mut [Verdict]) {
                    // SAFETY: `self` shows that the CPU has the feature.
                    unsafe { check_many(self, boards, verdicts) }
                }

                fn check_lines(self, boards: Boards<'_>, verdicts: &mut [Verdict]) -> bool {
                    // SAFETY: `self` shows that the CPU has the feature.
                    unsafe { check_lines(self, boards, verdicts) }
                }

                fn complete_many(
                    self,
                    solutions: Boards<'_>,
                    puzzles: Boards<'_>,
                    answers: &mut [bool],
                ) {
                    // SAFETY: `self` shows that the CPU has the feature.
                    unsafe { complete_many(self, solutions, puzzles, answers) }
                }

                fn count_solutions(self, puzzles: Boards<'_>, answers: &mut [Option<Solutions>]) {
                    // SAFETY: `self` shows that the CPU has the feature.
                    unsafe { count_solutions(self, puzzles, answers) }
                }
            }
        };
    };
}

/// Implements methods that are one intrinsic each, for a struct around one register.
macro_rules! intrinsics {
    ($($method:ident => $intrinsic:ident,)+) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            // SAFETY: a vector is only made from a token, which shows that the CPU has the feature.
            Self(unsafe { $intrinsic(self.0, other.0) })
        }
    )+};
}

#[cfg(target_arch = "x86_64")]
pub(super) mod avx2;
pub(super) mod clues;
pub(super) mod lanes;
mod lookahead;
#[cfg(target_arch = "aarch64")]
pub(super) mod neon;
#[cfg(target_arch = "wasm32")]
pub(super) mod simd128;
pub(super) mod single;
#[cfg(target_arch = "x86_64")]
pub(super) mod ssse3;
mod transpose;
mod units;
mod vector;

pub(super) use vector::Vector;
