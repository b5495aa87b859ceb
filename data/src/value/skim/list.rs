//! A list of 81 cells or of nine rows, as JSON and Python write one.

use std::hint::select_unpredictable as pick;

use crate::value::ClassicDigits;
use crate::word::block_at;

pub struct Listed {
    pub digits: ClassicDigits,
    /// After its last bracket.
    pub end: usize,
    pub has_rows: bool,
    pub has_strings: bool,
}

/// Reads the list whose bracket is at `at`. `null` is the word for a blank, and `offset` is taken
/// from each number. Line ends count as spaces only if it `may_wrap`.
#[inline]
pub fn list(text: &[u8], at: usize, null: [u8; 4], offset: i8, may_wrap: bool) -> Option<Listed> {
    let spaces = Spaces { text, may_wrap };
    let first = spaces.after(at + 1);
    let has_rows = text.get(first) == Some(&b'[');
    let start = if has_rows { spaces.after(first + 1) } else { first };
    let (null, offset) =
        (u32::from_le_bytes(null), u8::try_from(offset).ok().filter(|&own| own < 90)?);
    let has_strings = text.get(start) == Some(&b'"');
    let (digits, end) = match has_strings {
        true if offset == 0 => spaces.cells(start, has_rows, quoted),
        true => None,
        false => spaces.cells(start, has_rows, |word| bare(word, null, offset)),
    }?;
    Some(Listed { digits, end, has_rows, has_strings })
}

/// The digit and the length of `5`, `10` or a null. With no branch, since blanks come at random.
/// Anything else gives over 9.
#[inline(always)]
fn bare(word: u32, null: u32, offset: u8) -> (u8, usize) {
    let [first, second, ..] = word.to_le_bytes().map(|byte| byte.wrapping_sub(b'0'));
    let (is_null, is_long) = (word == null, second < 10);
    let number = pick(is_long, first.wrapping_mul(10).wrapping_add(second), first);
    let is_a_number = (first < 10) & !(is_long & (first == 0));
    let digit = pick(is_a_number, number.wrapping_sub(offset), u8::MAX);
    (pick(is_null, 0, digit), pick(is_null, 4, 1 + usize::from(is_long)))
}

/// The same for `"5"`, `"."` or `""`.
#[inline(always)]
fn quoted(word: u32) -> (u8, usize) {
    let [open, cell, close, _] = word.to_le_bytes();
    let is_empty = cell == b'"';
    let digit = pick(is_empty | (cell == b'.'), 0, cell.wrapping_sub(b'0'));
    (pick((open == b'"') & (is_empty | (close == b'"')), digit, u8::MAX), 3 - usize::from(is_empty))
}

#[derive(Clone, Copy)]
struct Spaces<'a> {
    text: &'a [u8],
    may_wrap: bool,
}

impl Spaces<'_> {
    #[inline(always)]
    fn after(self, mut at: usize) -> usize {
        while self.text.get(at).is_some_and(|&byte| {
            byte == b' ' || self.may_wrap && matches!(byte, b'\n' | b'\r' | b'\t')
        }) {
            at += 1;
        }
        at
    }

    /// After this mark, which must come next.
    #[inline(always)]
    fn past(self, mark: u8, at: usize) -> Option<usize> {
        let at = self.after(at);
        (self.text.get(at) == Some(&mark)).then_some(at + 1)
    }

    /// All cells of a list must be parted as its first two are.
    #[inline(always)]
    fn cells(
        self,
        mut at: usize,
        has_rows: bool,
        cell_at: impl Fn(u32) -> (u8, usize),
    ) -> Option<(ClassicDigits, usize)> {
        let cell = |at: usize| cell_at(u32::from_le_bytes(block_at(self.text, at)));
        let word_at = |at: usize| u128::from_le_bytes(block_at(self.text, at));
        let (digit, length) = cell(at);
        let joint = (digit <= 9).then(|| self.past(b',', at + length))??;
        let width = Some(self.after(joint) - (at + length)).filter(|&width| width <= 16)?;
        let mask = u128::MAX >> (8 * (16 - width));
        let joint = word_at(at + length);

        let mut digits = [0; 81];
        for (index, row) in digits.as_chunks_mut::<9>().0.iter_mut().enumerate() {
            let (mut highest, mut differences) = (0, 0);
            for (column, digit) in row.iter_mut().enumerate() {
                let length;
                (*digit, length) = cell(at);
                highest = highest.max(*digit);
                at += length;
                if column < 8 || !has_rows && index < 8 {
                    differences |= word_at(at) ^ joint;
                    at += width;
                }
            }
            (highest <= 9 && differences & mask == 0).then_some(())?;
            if has_rows {
                at = self.past(b']', at)?;
            }
            if has_rows && index < 8 {
                at = self.after(self.past(b'[', self.past(b',', at)?)?);
            }
        }
        Some((digits, self.past(b']', at)?))
    }
}
