//! The portable kernel: three 9-bit masks in each `u32`, one for each stack of boxes.
//!
//! A word holds columns `j`, `j + 3` and `j + 6` of a row, so one operation serves three columns,
//! or the three boxes of a band. Words come from tables, or on small chips from shifts.

use core::num::Wrapping;
use core::ops::{Add, BitAnd, BitOr, BitXor, Shl};

use super::search::{count, without_search};
use super::{Boards, Encoding, Findings, Kernel};
use crate::{Solutions, Verdict};

/// Tables are faster where there is a cache, but would take 3 KiB of a microcontroller's flash.
/// No feature has a say, since any crate in a build could turn it on.
const SMALL_CHIP: bool = !cfg!(any(
    target_pointer_width = "64",
    target_arch = "x86",
    target_family = "wasm",
    target_os = "linux",
    target_os = "android",
));

/// The distance between the masks in a word. The tenth bit is where a blank lands.
const FIELD: usize = 10;
const BLANK: u32 = 1 << 9;
const ALL_DIGITS: u32 = 0x1FF * (1 | 1 << FIELD | 1 << (2 * FIELD));
/// What the tables give for a byte that is not a cell.
pub(super) const STRAY: u32 = 1 << 31;

/// A 32-bit word: a number, or in the proof a formula.
pub(super) trait Word:
    Copy
    + Add<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<usize, Output = Self>
{
    fn constant(value: u32) -> Self;

    /// Has the word worked out here. The compiler would put that off until a whole row is range
    /// checked, and with few registers keep the nine cells on the stack.
    #[inline(always)]
    fn settled(self) -> Self {
        self
    }
}

impl Word for Wrapping<u32> {
    #[inline(always)]
    fn constant(value: u32) -> Self {
        Self(value)
    }

    // ARMv6-M, whose instructions reach only eight registers, is the Arm without atomics.
    #[cfg(all(target_arch = "arm", not(target_has_atomic = "8")))]
    #[inline(always)]
    fn settled(self) -> Self {
        // SAFETY: it is only a comment.
        unsafe {
            core::arch::asm!("/* {} */", in(reg) self.0, options(nomem, nostack, preserves_flags))
        };
        self
    }
}

/// Gives `None` if `word` does.
#[inline(always)]
pub(super) fn examine<W: Word>(
    cells: &[u8; 81],
    word: impl Fn([u8; 3]) -> Option<W>,
) -> Option<Findings<W>> {
    let zero = W::constant(0);
    let (mut repeat, mut in_boxes, mut columns) = (zero, zero, [zero; 3]);
    // Unlike `as_chunks`, this leaves a small chip no index to keep.
    for band in cells.as_chunks::<9>().0.chunks(3) {
        let (mut sum, mut band_columns) = (zero, [zero; 3]);
        for row in band {
            // A sum stands in for the union: they differ only if a box has a repeat anyway.
            let mut thirds = zero;
            unroll!(column in [0, 1, 2] {
                let bits = word([row[column], row[column + 3], row[column + 6]])?;
                thirds = (thirds + bits).settled();
                band_columns[column] = (band_columns[column] | bits).settled();
            });
            // A repeat in the row makes the sum too large, as one in a box does.
            sum = sum + thirds + (thirds & ((thirds + (thirds << FIELD)) << FIELD));
        }
        // Bits add up to their union only if none repeats. The proof shows that no sum wraps
        // round to it.
        let boxes = band_columns[0] | band_columns[1] | band_columns[2];
        (repeat, in_boxes) = (repeat | (sum ^ boxes), in_boxes + boxes);
        unroll!(column in [0, 1, 2] {
            columns[column] = columns[column] | band_columns[column];
        });
    }
    // The columns add up to as much as the boxes only if none of them lost a repeat either.
    let in_columns = columns[0] + columns[1] + columns[2];
    Some(Findings {
        stray: (columns[0] | columns[1] | columns[2]) & W::constant(STRAY),
        repeat: repeat | (in_boxes ^ in_columns),
        blank: in_columns ^ W::constant(3 * ALL_DIGITS),
    })
}

/// For each stack, the bit of each byte.
pub(super) const fn tables(encoding: Encoding) -> [[u32; 256]; 3] {
    let mut tables = [[STRAY; 256]; 3];
    unroll!(stack in [0, 1, 2] {
        tables[stack][encoding.dot() as usize] = 0;
        let mut digit = 0;
        while digit <= 9 {
            tables[stack][encoding.zero() as usize + digit] = (BLANK >> digit << (stack * FIELD)) & ALL_DIGITS;
            digit += 1;
        }
    });
    tables
}

#[inline(always)]
pub(super) fn table_word([a, b, c]: [u8; 3], [left, centre, right]: &[[u32; 256]; 3]) -> u32 {
    left[usize::from(a)] | centre[usize::from(b)] | right[usize::from(c)]
}

/// The word of three cells without a table, or `None` if one is stray.
#[inline(always)]
pub(super) fn shifted_word(cells: [u8; 3], encoding: Encoding) -> Option<u32> {
    let mut word = 0;
    unroll!(stack in [0, 1, 2] {
        let cell = cells[stack];
        let digit = if cell == encoding.dot() { 0 } else { cell.wrapping_sub(encoding.zero()) };
        if digit > 9 {
            return None;
        }
        word |= BLANK << (stack * FIELD) >> digit;
    });
    Some(word & ALL_DIGITS)
}

#[inline(always)]
fn verdict(found: Option<Findings<Wrapping<u32>>>) -> Verdict {
    match found {
        Some(found) => Verdict::of(found.stray.0 != 0, found.repeat.0 != 0, found.blank.0 != 0),
        None => {
            // Or this verdict is made ready in every turn of the loop.
            core::hint::black_box(());
            Verdict::Malformed
        }
    }
}

fn check_by_tables(cells: &[u8; 81], tables: &[[u32; 256]; 3]) -> Verdict {
    verdict(examine(cells, |three| Some(Wrapping(table_word(three, tables)))))
}

#[inline(always)]
fn check_by_shifts(cells: &[u8; 81], encoding: Encoding) -> Verdict {
    verdict(examine(
        cells,
        #[inline(always)]
        |three| shifted_word(three, encoding).map(Wrapping),
    ))
}

// One function for each encoding, so that firmware links only the one that it uses.
fn check_text_by_shifts(cells: &[u8; 81]) -> Verdict {
    check_by_shifts(cells, Encoding::Text)
}

fn check_digits_by_shifts(cells: &[u8; 81]) -> Verdict {
    check_by_shifts(cells, Encoding::Digits)
}

/// Whether `solution` is all digits, and each cell of `puzzle` is blank or the same digit.
pub(crate) fn completes(
    solution: &[u8; 81],
    solution_encoding: Encoding,
    puzzle: &[u8; 81],
    puzzle_encoding: Encoding,
) -> bool {
    let (zero, dot) = (puzzle_encoding.zero(), puzzle_encoding.dot());
    let one = solution_encoding.zero() + 1;
    let mut wrong = false;
    for (&answer, &clue) in solution.iter().zip(puzzle) {
        let answer = answer.wrapping_sub(one);
        let kept = (clue == zero) | (clue == dot) | (clue == answer.wrapping_add(zero + 1));
        wrong |= (answer > 8) | !kept;
    }
    !wrong
}

/// The back end that every CPU runs.
#[derive(Clone, Copy)]
pub(super) struct Scalar;

impl Kernel for Scalar {
    #[inline(always)]
    fn check_one(self, cells: &[u8; 81], encoding: Encoding) -> Verdict {
        match encoding {
            Encoding::Text if SMALL_CHIP => check_text_by_shifts(cells),
            Encoding::Digits if SMALL_CHIP => check_digits_by_shifts(cells),
            Encoding::Text => check_by_tables(cells, &const { tables(Encoding::Text) }),
            Encoding::Digits => check_by_tables(cells, &const { tables(Encoding::Digits) }),
        }
    }

    fn units_in_conflict(self, digits: &[u8; 81]) -> u8 {
        super::units::in_conflict(digits)
    }

    fn check_many(self, boards: Boards<'_>, verdicts: &mut [Verdict]) {
        for (verdict, cells) in verdicts.iter_mut().zip(boards.iter()) {
            *verdict = self.check_one(cells, boards.encoding);
        }
    }

    fn complete_many(self, solutions: Boards<'_>, puzzles: Boards<'_>, answers: &mut [bool]) {
        for (answer, (solution, puzzle)) in
            answers.iter_mut().zip(solutions.iter().zip(puzzles.iter()))
        {
            *answer = completes(solution, solutions.encoding, puzzle, puzzles.encoding);
        }
    }

    fn count_solutions(self, puzzles: Boards<'_>, answers: &mut [Option<Solutions>]) {
        for (answer, puzzle) in answers.iter_mut().zip(puzzles.iter()) {
            *answer = match self.check_one(puzzle, puzzles.encoding) {
                Verdict::Partial => Some(count(puzzle)),
                verdict => without_search(verdict),
            };
        }
    }
}
