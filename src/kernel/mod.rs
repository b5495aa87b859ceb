//! The kernels, which only decide. `docs/kernels.md` explains them.

/// Repeats a block for each listed index. A loop left rolled keeps its vectors in memory, and a
/// closure that is not inlined loses the caller's CPU features.
macro_rules! unroll {
    ($index:ident in [$($value:literal),+] $body:block) => {
        $({
            let $index: usize = $value;
            $body
        })+
    };
}

mod backend;
mod boards;
mod encoding;
#[cfg(all(test, any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")))]
mod proof;
mod scalar;
mod search;
#[cfg(any(
    all(target_arch = "x86_64", target_feature = "sse2"),
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128"),
))]
mod simd;
mod units;

pub use backend::{Backend, InstructionSet};
pub(crate) use boards::Boards;
pub(crate) use encoding::Encoding;
pub(crate) use scalar::completes;
pub(crate) use search::{count, search};

use crate::{Solutions, Verdict};

/// What a kernel found. Each is zero where there is no such thing.
///
/// `repeat` means nothing beside a `stray`, and `blank` nothing beside either.
struct Findings<V> {
    stray: V,
    repeat: V,
    blank: V,
}

/// What a back end does. Where lengths differ, the work stops at the shortest.
trait Kernel: Copy {
    fn check_one(self, cells: &[u8; 81], encoding: Encoding) -> Verdict;

    /// How many units repeat a digit. A byte that is no digit counts as a blank.
    fn units_in_conflict(self, digits: &[u8; 81]) -> u8;

    fn check_many(self, boards: Boards<'_>, verdicts: &mut [Verdict]);

    /// The same, and `true` if it saw on the way that a line feed follows every board.
    fn check_lines(self, boards: Boards<'_>, verdicts: &mut [Verdict]) -> bool {
        self.check_many(boards, verdicts);
        false
    }

    /// Writes whether each solution [`completes`] its puzzle.
    fn complete_many(self, solutions: Boards<'_>, puzzles: Boards<'_>, answers: &mut [bool]);

    /// Writes `None` for a malformed puzzle.
    fn count_solutions(self, puzzles: Boards<'_>, answers: &mut [Option<Solutions>]);
}
