//! What one quick look at the bytes of a text shows, for formats that must decide without reading it.

use super::{BoardShape, Notation};

/// The symbols that are blanks where an input uses them so.
pub(super) const MARKS: [u8; 6] = *b"xX?_*-";

#[inline]
pub(super) fn is_plain_cell(byte: u8) -> bool {
    byte.is_ascii_digit() | (byte == b'.')
}

#[inline]
pub(super) fn is_cell(byte: u8) -> bool {
    is_plain_cell(byte) | MARKS.iter().fold(false, |found, &symbol| found | (byte == symbol))
}

/// The most items that a counter of one byte can take, in whole vectors of 32.
pub const COUNTED_AT_ONCE: usize = 224;

/// Counts items, in stretches whose count fits in a byte so that it is vectorised.
#[inline]
pub fn count<T: Copy>(items: &[T], wanted: impl Fn(T) -> bool) -> usize {
    let count = |run: &[T]| run.iter().fold(0, |count, &item| count + u8::from(wanted(item)));
    let (runs, rest) = items.as_chunks::<COUNTED_AT_ONCE>();
    runs.iter().map(|run| usize::from(count(run))).sum::<usize>() + usize::from(count(rest))
}

/// How many items are `wanted` before the first that is not. Runs are tested with no early exit, so
/// that it is vectorised.
#[inline]
pub fn count_while<T: Copy>(items: &[T], wanted: impl Fn(T) -> bool) -> usize {
    const RUN: usize = 64;
    let is_all_wanted = |run: &&[T; RUN]| run.iter().fold(true, |all, &item| all & wanted(item));
    let in_runs = RUN * items.as_chunks().0.iter().take_while(is_all_wanted).count();
    in_runs + items[in_runs..].iter().take_while(|&&item| wanted(item)).count()
}

/// How many of these cells are no blanks.
#[inline]
pub fn count_clues(digits: &[u8]) -> usize {
    count(digits, |digit| digit != 0)
}

/// The highest of these cells. It has no early exit, so that it is vectorised.
#[inline]
pub fn highest_cell(digits: &[u8]) -> u8 {
    digits.iter().fold(0, |highest, &digit| digit.max(highest))
}

/// Whether an answer has the size of its puzzle, has no blank, and keeps the clues.
#[inline]
pub fn completes(answer: &[u8], puzzle: &[u8]) -> bool {
    let is_wrong = |(&digit, &clue): (&u8, &u8)| (digit == 0) | (clue != 0) & (clue != digit);
    let faults = answer.iter().zip(puzzle).fold(0, |any, cell| any | u8::from(is_wrong(cell)));
    faults == 0 && answer.len() == puzzle.len()
}

/// Whether it is all digits and dots.
#[inline]
pub fn is_plain(text: &[u8]) -> bool {
    text.iter().fold(true, |all, &byte| all & is_plain_cell(byte))
}

/// False only for a text that holds no whole board, however it is written.
#[inline]
pub fn may_hold_board(text: &[u8], notation: Notation) -> bool {
    // An empty field, a `·` or a `None` is a blank too, and an escape of JSON may be anything.
    let may_be_cell =
        |byte: u8| is_cell(byte) | matches!(byte, b',' | b';' | b'\t' | b'|' | b'&' | b'\\' | 0xB7);
    // A row of empty fields has one delimiter less than it has cells.
    let shape = notation.sizes.smallest();
    let fewest = shape.cells() - shape.side();
    // A told blank, and the digits of a large board, may be letters.
    let may_have_letters = notation.blank.is_some() || notation.shape().is_large();
    text.len() >= shape.cells() && (may_have_letters || count(text, may_be_cell) >= fewest)
}

/// The most cells that stand side by side.
pub fn longest_run(text: &[u8]) -> usize {
    text.split(|&byte| !is_cell(byte)).map(<[u8]>::len).max().unwrap_or(0)
}

/// Whether a row's worth of cells follow one another: side by side, or singly or by boxes with
/// punctuation between them. A date or a ruled line has none.
pub fn has_run_of_a_row(text: &[u8], shape: BoardShape) -> bool {
    let is_cell = |byte: u8| is_cell(byte) || shape.digit_of(byte).is_some();
    let mut cells = 0;
    for word in text.split(|&byte| !byte.is_ascii_alphanumeric() && !is_cell(byte)) {
        cells = match word {
            [] => cells,
            [cell] | [cell, b'.'] | [cell, b'.', b'0'] if is_cell(*cell) => cells + 1,
            [b'1' | b'2', b'0'..=b'9'] if shape.is_large() => cells + 1,
            _ if word.len() == shape.box_columns() && count(word, is_cell) == word.len() => {
                cells + word.len()
            }
            _ => 0,
        };
        let mut runs = word.split(|&byte| !is_cell(byte));
        if cells >= shape.side() || runs.any(|run| is_a_row_or_more(run, shape)) {
            return true;
        }
    }
    false
}

fn is_a_row_or_more(cells: &[u8], shape: BoardShape) -> bool {
    let is_a_date = || cells.contains(&b'0') && cells.iter().any(|cell| MARKS.contains(cell));
    cells.len() > shape.most_in_a_row()
        || cells.len() >= shape.side() && cells.iter().any(u8::is_ascii_digit) && !is_a_date()
}
