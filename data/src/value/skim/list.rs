//! A list of the cells of a board or of its rows, as JSON and Python write one.

use std::hint::select_unpredictable as pick;

use crate::value::{ClassicDigits, Notation, ToldBlank, highest_cell};
use crate::word::bits;

/// Each row is read through a window, in which no offset of one byte needs a test of its bounds.
const WINDOW: usize = 256 + 16;
/// With fewer bytes than this left, the last rows may have no whole window.
const NEAR_THE_END: usize = 768;

pub(super) const MINUS_ONE: ToldBlank = ToldBlank::Number(-1.0);

pub struct Listed<D = ClassicDigits> {
    pub digits: D,
    /// After its last bracket.
    pub end: usize,
    pub has_rows: bool,
    pub has_strings: bool,
}

/// Reads the list whose bracket is at `at`. `null` is the word for a blank, unless -1 was told to be.
/// Line ends count as spaces only if it `may_wrap`.
#[inline]
pub fn list(
    text: &[u8],
    at: usize,
    null: [u8; 4],
    notation: Notation,
    may_wrap: bool,
) -> Option<Listed> {
    let spaces = Spaces { text, may_wrap };
    let (start, has_rows) = spaces.first_cell(at);
    let (null, has_strings) = (u32::from_le_bytes(null), text.get(start) == Some(&b'"'));
    let read = |spaces: Spaces<'_>, start: usize| match (has_strings, notation.offset) {
        (true, 0) => spaces.cells(start, has_rows, quoted),
        (false, 0) if notation.blank == Some(MINUS_ONE) => {
            spaces.cells(start, has_rows, or_minus_one)
        }
        (false, 0) => spaces.cells(start, has_rows, |word| bare(word, null)),
        (false, 1) => spaces.cells(start, has_rows, token),
        _ => None,
    };
    let (digits, end) = match text.get(start..)? {
        // Most lists that are no board are too short, or show it at once.
        rest if rest.len() < 2 * 81 || matches!(rest[0], b'{' | b'[' | b']') => None,
        rest if rest.len() < NEAR_THE_END => {
            let mut padded = [0; NEAR_THE_END + WINDOW];
            padded[..rest.len()].copy_from_slice(rest);
            read(Spaces { text: &padded, may_wrap }, 0).map(|(digits, end)| (digits, start + end))
        }
        _ => read(spaces, start),
    }?;
    Some(Listed { digits, end, has_rows, has_strings })
}

/// The same for a list of numbers on one line, as Python or JSON prints it.
#[inline]
pub fn printed_list(text: &[u8], at: usize, notation: Notation) -> Option<Listed> {
    let near = &text[at..text.len().min(at + NEAR_THE_END)];
    let null = if memchr::memchr(b'N', near).is_some() { b"None" } else { b"null" };
    list(text, at, *null, notation, false).filter(|listed| !listed.has_strings)
}

/// The same for a 16x16 board in JSON, whose cells are numbers or null. There must be room after it.
pub fn list_of_sixteen(
    text: &[u8],
    at: usize,
    notation: Notation,
    may_wrap: bool,
) -> Option<Listed<[u8; 256]>> {
    let is_plain = notation.offset == 0 && notation.blank.is_none();
    (is_plain && notation.shape().side() == 16 && !notation.sizes.are_several()).then_some(())?;
    let spaces = Spaces { text, may_wrap };
    let (start, has_rows) = spaces.first_cell(at);
    let (digits, end) = match spaces.joint(start, 16, up_to_two_digits)? {
        joint @ [_] => spaces.rows::<1, 16, _>(start, has_rows, joint, up_to_two_digits),
        joint @ [_, _] => spaces.rows::<2, 16, _>(start, has_rows, joint, up_to_two_digits),
        _ => None,
    }?;
    Some(Listed { digits, end, has_rows, has_strings: false })
}

/// The digit and the length of `5` or a null. It has no branch, since blanks come at random. Anything
/// else gives over 9, but a second digit is left for the caller to see.
#[inline(always)]
fn bare(word: u32, null: u32) -> (u8, usize) {
    (pick(word == null, 0, (word as u8).wrapping_sub(b'0')), pick(word == null, 4, 1))
}

/// The same for `5`, `12` or a null.
#[inline(always)]
fn up_to_two_digits(word: u32) -> (u8, usize) {
    let (digit, length) = bare(word, u32::from_le_bytes(*b"null"));
    let second = ((word >> 8) as u8).wrapping_sub(b'0');
    let has_two = (digit == 1) & (second < 10);
    let alone = pick(digit < 10, digit, u8::MAX);
    (pick(has_two, second.wrapping_add(10), alone), length + usize::from(has_two))
}

/// The same for `5` or `10`, with an offset of 1.
#[inline(always)]
pub(super) fn token(word: u32) -> (u8, usize) {
    let first = (word as u8).wrapping_sub(b'0');
    let is_ten = word as u16 == u16::from_le_bytes(*b"10");
    (pick(is_ten, 9, pick(first < 10, first.wrapping_sub(1), u8::MAX)), 1 + usize::from(is_ten))
}

/// The same for `5` or `-1`.
#[inline(always)]
pub(super) fn or_minus_one(word: u32) -> (u8, usize) {
    let is_blank = word as u16 == u16::from_le_bytes(*b"-1");
    (pick(is_blank, 0, (word as u8).wrapping_sub(b'0')), 1 + usize::from(is_blank))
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

impl<'a> Spaces<'a> {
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

    /// Where the first cell is in the list whose bracket is at `at`, and whether that has rows.
    #[inline(always)]
    fn first_cell(self, at: usize) -> (usize, bool) {
        let first = self.after(at + 1);
        let has_rows = self.text.get(first) == Some(&b'[');
        (if has_rows { self.after(first + 1) } else { first }, has_rows)
    }

    /// What parts the cell at `at` from the next. All cells of its list must be parted so.
    #[inline(always)]
    fn joint(self, at: usize, side: u8, cell_at: impl Fn(u32) -> (u8, usize)) -> Option<&'a [u8]> {
        let (digit, length) = cell_at(u32::from_le_bytes(*self.text.get(at..)?.first_chunk()?));
        let after_comma = (digit <= side).then(|| self.past(b',', at + length))??;
        Some(&self.text[at + length..self.after(after_comma)])
    }

    #[inline(always)]
    fn cells(
        self,
        at: usize,
        has_rows: bool,
        cell_at: impl Fn(u32) -> (u8, usize),
    ) -> Option<(ClassicDigits, usize)> {
        let joint = self.joint(at, 9, &cell_at)?;
        match joint.len() {
            1 => self.rows::<1, 9, _>(at, has_rows, joint, cell_at),
            2 => self.rows::<2, 9, _>(at, has_rows, joint, cell_at),
            3..=16 => self.rows::<16, 9, _>(at, has_rows, joint, cell_at),
            _ => None,
        }
    }

    /// The `joint` between two cells has at most `N` bytes, and so few that a row fits its window.
    #[inline(never)]
    fn rows<const N: usize, const SIDE: usize, const CELLS: usize>(
        self,
        mut at: usize,
        has_rows: bool,
        joint: &[u8],
        cell_at: impl Fn(u32) -> (u8, usize),
    ) -> Option<([u8; CELLS], usize)> {
        let width = if N < 16 { N } else { joint.len() };
        let as_number = |bytes: &[u8]| {
            let mut all = [0; 16];
            all[..bytes.len()].copy_from_slice(bytes);
            u128::from_le_bytes(all)
        };
        // Where a row fits one block, its joints are found first, so no cell waits for the one before.
        let (fits_a_block, mark) = (SIDE * ("null".len() + N) <= 64, joint[0]);
        let (joint, mask) = (as_number(&joint[..width]), u128::MAX >> (8 * (16 - width)));
        let mut digits = [0; CELLS];
        for (index, row) in digits.as_chunks_mut::<SIDE>().0.iter_mut().enumerate() {
            let window: &[u8; WINDOW] = self.text.get(at..)?.first_chunk()?;
            let (mut within, mut differences, mut misplaced) = (0, 0, 0);
            let mut marks = bits::<64>(window.first_chunk()?, |byte| byte == mark);
            for (column, digit) in row.iter_mut().enumerate() {
                let length;
                (*digit, length) =
                    cell_at(u32::from_le_bytes(*window[within % 256..].first_chunk()?));
                within += length;
                if column < SIDE - 1 || !has_rows && index < SIDE - 1 {
                    if fits_a_block {
                        let next = marks.trailing_zeros() as usize;
                        misplaced |= within ^ next;
                        (within, marks) = (next, marks & marks.wrapping_sub(1));
                    }
                    differences |= as_number(&window[within % 256..][..N]) ^ joint;
                    within += width;
                }
            }
            (differences & mask == 0 && misplaced == 0).then_some(())?;
            at += within;
            if has_rows {
                at = self.past(b']', at)?;
            }
            if has_rows && index < SIDE - 1 {
                at = self.after(self.past(b'[', self.past(b',', at)?)?);
            }
        }
        (usize::from(highest_cell(&digits)) <= SIDE).then_some((digits, self.past(b']', at)?))
    }
}
