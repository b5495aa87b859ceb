//! What is needed to know a puzzle again. It is worked out on the thread that has the sheet.

use std::hash::BuildHasher;

use sudoku_check::Verdict;

use crate::plan::Role;
use crate::sheet::Sheet;
use crate::value::Digits;

/// Cell `i` in the low half of byte `i`, and cell `41 + i` in the high half.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Packed([u8; 41]);

impl Packed {
    #[inline]
    fn new(digits: &Digits) -> Self {
        let mut bytes = [digits[40]; 41];
        for (byte, (low, high)) in bytes.iter_mut().zip(digits.iter().zip(&digits[41..])) {
            *byte = low | high << 4;
        }
        Self(bytes)
    }
}

pub struct Print {
    pub board: Packed,
    pub hash: u32,
    pub row: u32,
    pub column: u32,
}

#[derive(Clone, Default)]
pub struct Printer(foldhash::fast::RandomState);

impl Printer {
    /// Replaces `prints` by those of the well-formed puzzles, by row and column.
    pub fn print(
        &self,
        Sheet { text, rows }: &Sheet,
        verdicts: &[Vec<Verdict>],
        prints: &mut Vec<Print>,
    ) {
        let puzzles: Vec<usize> = (0..rows.columns.len())
            .filter(|&column| rows.plan.fields[column].role == Role::Puzzle)
            .collect();
        prints.clear();
        let is_board = |row: usize, column: usize| {
            verdicts[column][row] != Verdict::Malformed && !rows.columns[column].is_gap(row)
        };
        for row in 0..rows.len {
            for &column in puzzles.iter().filter(|&&column| is_board(row, column)) {
                let board = Packed::new(&rows.columns[column].digits(text, row));
                prints.push(Print {
                    board,
                    hash: (self.0.hash_one(&board.0[..]) >> 32) as u32,
                    row: row as u32,
                    column: column as u32,
                });
            }
        }
    }
}
