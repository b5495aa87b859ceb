//! How near an answer comes, in the counts that reward functions use.

use sudoku_check::Verdict;

use crate::summary::Reason;
use crate::value::Digits;

/// Of a well-formed answer to a well-formed puzzle.
pub struct Grade {
    pub reason: Option<Reason>,
    /// How many of the 27 units repeat a digit.
    pub conflicts: u8,
    pub blanks: u8,
    /// Clues that it changes or leaves blank.
    pub clues_changed: u8,
}

/// `verdict` is that on the answer. `is_puzzle_valid` is asked only if the answer does not show it.
#[inline]
pub fn grade(
    puzzle: &Digits,
    answer: &Digits,
    verdict: Verdict,
    is_puzzle_valid: impl FnOnce() -> bool,
) -> Grade {
    let (mut blanks, mut clues_changed) = (0, 0);
    for (&clue, &digit) in puzzle.iter().zip(answer) {
        blanks += u8::from(digit == 0);
        clues_changed += u8::from((clue != 0) & (clue != digit));
    }
    let reason = match verdict {
        Verdict::Conflict => Some(Reason::Conflict),
        _ if clues_changed > 0 && !is_puzzle_valid() => Some(Reason::Conflict),
        _ if blanks > 0 => Some(Reason::Incomplete),
        _ => (clues_changed > 0).then_some(Reason::ClueChanged),
    };
    let conflicts = if verdict == Verdict::Conflict { units_with_a_repeat(answer) } else { 0 };
    Grade { reason, conflicts, blanks, clues_changed }
}

/// Each digit has a counter of four bits, so the sum over a unit counts all nine at once.
fn units_with_a_repeat(digits: &Digits) -> u8 {
    const ONES: [u64; 256] = {
        let (mut ones, mut digit) = ([0; 256], 1);
        while digit <= 9 {
            ones[digit] = 1 << (4 * digit);
            digit += 1;
        }
        ones
    };
    let repeats = |counters: u64| u8::from(counters & 0xEEEE_EEEE_EEEE != 0);
    let (mut columns, mut count) = ([0; 9], 0);
    for band in digits.as_chunks::<27>().0 {
        let mut in_band = [0; 9];
        for cells in band.as_chunks::<9>().0 {
            let mut row = 0;
            for (column, &digit) in in_band.iter_mut().zip(cells) {
                row += ONES[usize::from(digit)];
                *column += ONES[usize::from(digit)];
            }
            count += repeats(row);
        }
        for stack in in_band.as_chunks::<3>().0 {
            count += repeats(stack[0] + stack[1] + stack[2]);
        }
        columns.iter_mut().zip(in_band).for_each(|(column, more)| *column += more);
    }
    count + columns.into_iter().map(repeats).sum::<u8>()
}
