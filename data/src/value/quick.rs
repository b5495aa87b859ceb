//! Short cuts past the reader for the commonest values: a 9x9 board of 81 characters, the same
//! with a slip in it, and a short word or number.

use super::glance::MARKS;
use super::glance::{count, highest_cell, is_cell, is_plain_cell};
use super::skim::Margin;
use super::{
    BoardShape, ClassicDigits, Damage, Digits, Excerpt, Mark, Notation, Reading, Spot,
    is_nearly_a_board, is_null, skim,
};

const SHAPE: BoardShape = BoardShape::CLASSIC;

const FEWEST_CELLS: usize = BoardShape::SMALLEST.cells();

/// `None` leaves the text to the reader.
#[inline(always)]
pub(super) fn read(text: &[u8], shape: BoardShape) -> Option<Reading> {
    // Two rows of a small board are no longer than a word.
    if shape != SHAPE && (text.len() >= FEWEST_CELLS || text.contains(&b'\n')) {
        return read_characters(text, shape);
    }
    if let Ok(text) = text.try_into() {
        return read_compact(text);
    }
    match text.len() {
        0 => Some(Reading::Other(Damage::Empty)),
        1..FEWEST_CELLS => read_short(text.trim_ascii(), shape).map(Reading::Other),
        _ => usual_damage(text).map(Reading::Damaged),
    }
}

/// Reads a text that is all one plain grid, or one list as Python or JSON prints it.
#[inline(always)]
pub(super) fn read_printed(text: &[u8], notation: Notation) -> Option<Reading> {
    if !notation.sizes.is_classic() || text.len() <= SHAPE.cells() {
        return None;
    }
    if text[0] != b'[' {
        // Whether an underscore is a blank depends on the other values of its field.
        skim::applies(notation).then_some(())?;
        let grid = skim::grid(text, 0, |_| None)?;
        let is_all =
            grid.end == text.len() && grid.odd_blank.is_none() && grid.margin == Margin::None;
        return is_all.then(|| grid.reading());
    }
    let listed = skim::printed_list(text, 0, notation)?;
    (listed.end == text.len()).then_some(Reading::Board(Digits::Classic(listed.digits), None))
}

/// Reads a whole board of another size, with one character for each cell and the usual blanks.
fn read_characters(text: &[u8], shape: BoardShape) -> Option<Reading> {
    // With no highest digit, a 0 may be no blank.
    let may_count_from_zero = || {
        let highest = BoardShape::symbol_of(shape.0.side()) as u8;
        shape.is_large() && text.contains(&b'0') && !text.contains(&highest)
    };
    if text.len() != shape.cells() || may_count_from_zero() {
        return None;
    }
    // With no early exit and no branch, it is vectorised.
    let digit = |&byte: &u8| {
        let of_letter = byte.wrapping_sub(b'A').saturating_add(10);
        let digit = if byte.is_ascii_digit() { byte - b'0' } else { of_letter };
        if byte == b'.' { 0 } else { digit }
    };
    let digits: Box<[u8]> = text.iter().map(digit).collect();
    (highest_cell(&digits) <= shape.0.side()).then_some(Reading::Board(Digits::Other(digits), None))
}

/// Reads 81 cells with one kind of blank, or with one stray letter among them.
#[inline(always)]
fn read_compact(text: &[u8; 81]) -> Option<Reading> {
    let (digits, strays) = to_digits(text, b'.');
    if strays == 0 {
        return Some(Reading::Board(Digits::Classic(digits), None));
    }
    // A minimum, unlike a search, is vectorised.
    let first_cell = (0..81)
        .zip(digits)
        .fold(81u8, |first, (cell, digit)| first.min(if digit > 9 { cell } else { 81 }));
    let symbol = text[usize::from(first_cell)];
    let mark = Mark::new(symbol, Spot::new(first_cell.into(), SHAPE));
    if MARKS.contains(&symbol) {
        let (digits, strays) = to_digits(text, symbol);
        if strays == 0 && !text.contains(&b'0') {
            return Some(Reading::Board(Digits::Classic(digits), Some(mark)));
        }
    }
    (strays == 1 && is_stray_letter(symbol)).then(|| Reading::Damaged(mark.as_stray()))
}

/// An `e` is left to the reader, for it may be the exponent of a board that became a number.
#[inline]
fn is_stray_letter(byte: u8) -> bool {
    byte.is_ascii_alphabetic() && !matches!(byte, b'e' | b'E')
}

/// Also counts the bytes that are neither a digit, `0` nor `blank`.
#[inline]
fn to_digits(text: &[u8; 81], blank: u8) -> (ClassicDigits, u8) {
    let (mut digits, mut strays) = ([0; 81], 0);
    for (digit, &byte) in digits.iter_mut().zip(text) {
        *digit = if byte == blank { 0 } else { byte.wrapping_sub(b'0') };
        strays += u8::from(*digit > 9);
    }
    (digits, strays)
}

/// On a 9x9 board, a few plain cells too few or too many, or one letter among 81.
#[inline(always)]
pub fn usual_damage(text: &[u8]) -> Option<Damage> {
    if let Ok(text) = text.try_into() {
        let cell = only_stray(text)?;
        return (is_stray_letter(text[cell]) && !MARKS.contains(&text[cell])).then(|| {
            Damage::Stray { cell: Spot::new(cell, SHAPE), text: Excerpt::new(&[text[cell]]) }
        });
    }
    if !is_nearly_a_board(text.len(), SHAPE.side()) || text.len() > 96 {
        return None;
    }
    let (lowest, highest) = range_of_bytes(text);
    let zeros_lost = text.len() < 81 && text[0] != b'0' && lowest == b'0';
    (lowest >= b'.' && matches!(highest, b'1'..=b'9') && !text.ends_with(b".0"))
        .then_some(Damage::Length { cells: text.len() as u32, side: SHAPE.0.side(), zeros_lost })
}

/// The lowest and highest of 32 to 96 bytes. A `/`, which lies among the cells, counts as the highest.
#[inline(never)]
fn range_of_bytes(text: &[u8]) -> (u8, u8) {
    // Runs of a fixed length, which may overlap, are vectorised with no loop left over.
    let (mut lowest, mut highest) = ([u8::MAX; 32], [0; 32]);
    for start in [0, text.len() / 2 - 16, text.len() - 32] {
        for ((lowest, highest), &byte) in
            lowest.iter_mut().zip(&mut highest).zip(&text[start..start + 32])
        {
            *lowest = byte.min(*lowest);
            *highest = (byte | u8::from(byte == b'/').wrapping_neg()).max(*highest);
        }
    }
    (
        lowest.iter().fold(u8::MAX, |all, &byte| all.min(byte)),
        highest.iter().fold(0, |all, &byte| all.max(byte)),
    )
}

/// The cell that is no digit or dot, if there is just one.
#[inline(always)]
fn only_stray(text: &[u8; 81]) -> Option<usize> {
    let (mut strays, mut places) = (0u8, 0u8);
    for (cell, &byte) in (0..81).zip(text) {
        let is_stray = u8::from(!is_plain_cell(byte));
        (strays, places) = (strays + is_stray, places | cell & is_stray.wrapping_neg());
    }
    (strays == 1).then_some(usize::from(places).min(80))
}

/// Says what a text is that is too short for any board, unless it may be a row or a large number.
fn read_short(text: &[u8], shape: BoardShape) -> Option<Damage> {
    let is_one_of =
        |words: &[&str]| words.iter().any(|word| text.eq_ignore_ascii_case(word.as_bytes()));
    let is_number = || str::from_utf8(text).is_ok_and(|text| text.parse::<f64>().is_ok());
    let has_exponent = || text.contains(&b'E') || text.contains(&b'e');
    let is_own_cell = |&byte: &u8| byte == b'.' || shape.digit_of(byte).is_some();
    Some(match text {
        [] => Damage::Empty,
        [b'0'..=b'9', .., b'0'..=b'9'] if has_exponent() => return None,
        _ if count(text, is_cell) >= 9 || text.contains(&b'"') => return None,
        _ if text.len() >= shape.side() && text.iter().all(is_own_cell) => {
            Damage::Length { cells: text.len() as u32, side: shape.0.side(), zeros_lost: false }
        }
        _ if is_null(text) => Damage::Null,
        _ if is_one_of(&["true", "false", "yes", "no", "t", "f", "y", "n"]) || is_number() => {
            Damage::Scalar(Excerpt::new(text))
        }
        _ => Damage::NoCells(Excerpt::new(text)),
    })
}
