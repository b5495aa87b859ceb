//! A field or a string, read strictly: all of it must be the board.

use super::blank::SYMBOLS;
use super::line::read_cells;
use super::{Cells, Damage, Digits, Excerpt, Line, Mark, Notation, Reading};

/// Reads 81 characters, a grid, or a list as a program prints it.
#[inline(always)]
pub fn read_text(text: &[u8], notation: Notation) -> Reading {
    let text = &*notation.with_dots(text);
    let quick = match text.try_into() {
        Ok(text) => read_compact(text),
        Err(_) => read_plainly_wrong(text),
    };
    quick.unwrap_or_else(|| read_loose(&String::from_utf8_lossy(text), notation))
}

#[inline]
fn is_plain_cell(byte: u8) -> bool {
    byte.is_ascii_digit() | (byte == b'.')
}

#[inline]
fn is_cell(byte: u8) -> bool {
    is_plain_cell(byte) | SYMBOLS.iter().fold(false, |found, &symbol| found | (byte == symbol))
}

/// With no early exit, so that it is vectorised.
#[inline]
fn count(text: &[u8], wanted: impl Fn(u8) -> bool) -> usize {
    let count = |run: &[u8]| run.iter().fold(0, |count, &byte| count + u8::from(wanted(byte)));
    text.chunks(224).map(|run| usize::from(count(run))).sum()
}

/// Whether it is all digits and dots.
#[inline]
pub fn is_plain(text: &[u8]) -> bool {
    text.iter().fold(true, |all, &byte| all & is_plain_cell(byte))
}

/// Writes the digits of a board, and gives whether it is all digits and dots.
#[inline]
#[cfg(feature = "parquet")]
pub fn to_plain_digits(text: &[u8; 81], digits: &mut Digits) -> bool {
    let strays;
    (*digits, strays) = to_digits(text, b'.');
    strays == 0
}

/// False only for a text that holds no whole board, however it is written.
#[inline]
pub fn may_hold_board(text: &[u8], notation: Notation) -> bool {
    // An empty field, a `·` or a `None` is a blank too, and an escape of JSON may be anything.
    let may_be_cell =
        |byte: u8| is_cell(byte) | matches!(byte, b',' | b';' | b'\t' | b'|' | b'\\' | 0xB7);
    text.len() > 80 && (notation.blank.is_some() || count(text, may_be_cell) >= 72)
}

/// The most cells that stand side by side.
pub fn longest_run(text: &[u8]) -> usize {
    text.split(|&byte| !is_cell(byte)).map(<[u8]>::len).max().unwrap_or(0)
}

/// Whether nine cells follow one another: side by side, or singly or in threes with punctuation
/// between them. A date or a ruled line has none.
pub fn has_run_of_nine(text: &[u8]) -> bool {
    let mut cells = 0;
    text.split(|&byte| !byte.is_ascii_alphanumeric() && !is_cell(byte)).any(|word| {
        let is_run = |run: &[u8]| {
            let has_two_blanks = run.contains(&b'0') && count(run, is_plain_cell) < run.len();
            run.len() >= 9 && run.iter().any(u8::is_ascii_digit) && !has_two_blanks
                || run.len() > 27
        };
        cells = match word {
            [] => cells,
            [cell] | [cell, b'.'] | [cell, b'.', b'0'] if is_cell(*cell) => cells + 1,
            [_, _, _] if count(word, is_cell) == 3 => cells + 3,
            _ => 0,
        };
        cells >= 9 || word.len() >= 9 && word.split(|&byte| !is_cell(byte)).any(is_run)
    })
}

/// The words of a line that may be boards of 81 characters, each with the text before it.
pub fn words_like_boards(line: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    let mut start = 0;
    line.split(|&byte| !byte.is_ascii_alphanumeric() && !is_cell(byte)).map(move |word| {
        let before = &line[..start];
        start += word.len() + 1;
        // A sentence may end right after a board, unless dots are its blanks.
        match word.split_last() {
            Some((b'.', rest)) if rest.len() == 81 && !rest.contains(&b'.') => (before, rest),
            _ => (before, word),
        }
    })
}

/// The usual cases, quickly: 81 cells with one kind of blank, or with one stray among them.
#[inline(always)]
fn read_compact(text: &[u8; 81]) -> Option<Reading> {
    let (digits, strays) = to_digits(text, b'.');
    if strays == 0 {
        return Some(Reading::Board(digits, None));
    }
    let first_cell = (0..81)
        .zip(digits)
        .fold(81u8, |first, (cell, digit)| first.min(if digit > 9 { cell } else { 81 }));
    let first_cell = usize::from(first_cell);
    let symbol = text[first_cell];
    let mark = Mark { symbol, first_cell: first_cell as u8 };
    if SYMBOLS.contains(&symbol) {
        let (digits, strays) = to_digits(text, symbol);
        if strays == 0 && !text.contains(&b'0') {
            return Some(Reading::Board(digits, Some(mark)));
        }
    }
    let is_glyph = symbol.is_ascii_alphabetic() && !matches!(symbol, b'e' | b'E');
    (strays == 1 && is_glyph).then(|| Reading::Damaged(mark.as_stray()))
}

/// Also counts the bytes that are neither a digit, `0` nor `blank`.
#[inline]
fn to_digits(text: &[u8; 81], blank: u8) -> (Digits, u8) {
    let (mut digits, mut strays) = ([0; 81], 0);
    for (digit, &byte) in digits.iter_mut().zip(text) {
        *digit = if byte == blank { 0 } else { byte.wrapping_sub(b'0') };
        strays += u8::from(*digit > 9);
    }
    (digits, strays)
}

/// The usual faults, quickly: a few cells too few or too many, or a word.
#[inline(always)]
fn read_plainly_wrong(text: &[u8]) -> Option<Reading> {
    match text.len() {
        0 => Some(Reading::Other(Damage::Empty)),
        1..16 => read_short(text.trim_ascii()),
        _ => usual_damage(text).map(Reading::Damaged),
    }
}

/// A few plain cells too few or too many, or one letter among 81.
#[inline(always)]
pub fn usual_damage(text: &[u8]) -> Option<Damage> {
    if let Ok(text) = text.try_into() {
        let cell = only_stray(text)?;
        let is_glyph = text[cell].is_ascii_alphabetic() && !b"eExX".contains(&text[cell]);
        return is_glyph
            .then(|| Damage::Stray { cell: cell as u32, text: Excerpt::new(&[text[cell]]) });
    }
    matches!(text.len(), 40..=90).then_some(())?;
    let (lowest, highest) = range_of_bytes(text);
    let zeros_lost = text.len() < 81 && text[0] != b'0' && lowest == b'0';
    (lowest >= b'.' && matches!(highest, b'1'..=b'9') && !text.ends_with(b".0"))
        .then_some(Damage::Length { cells: text.len() as u32, zeros_lost })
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

/// Text that is too short to be even a 4x4 board.
fn read_short(text: &[u8]) -> Option<Reading> {
    let is_one_of =
        |words: &[&str]| words.iter().any(|word| text.eq_ignore_ascii_case(word.as_bytes()));
    let is_number = || str::from_utf8(text).is_ok_and(|text| text.parse::<f64>().is_ok());
    let damage = match text {
        [] => Damage::Empty,
        [b'0'..=b'9', .., b'0'..=b'9'] if text.contains(&b'E') || text.contains(&b'e') => {
            return None;
        }
        _ if count(text, is_cell) >= 9 || text.contains(&b'"') => return None,
        _ if is_one_of(&["null", "none", "nan", "na", "n/a"]) => Damage::Null,
        _ if is_one_of(&["true", "false", "yes", "no", "t", "f", "y", "n"]) || is_number() => {
            Damage::Scalar(Excerpt::new(text))
        }
        _ => Damage::NoCells(Excerpt::new(text)),
    };
    Some(Reading::Other(damage))
}

fn read_loose(text: &str, notation: Notation) -> Reading {
    // Spreadsheets keep leading zeros if a field is written as '004 or ="004".
    let text = text.trim_matches(|symbol: char| symbol.is_whitespace() || "'\"=".contains(symbol));
    let excerpt = Excerpt::new(text.as_bytes());
    if text.is_empty() {
        return Reading::Other(Damage::Empty);
    }
    if is_board_as_number(text) {
        return Reading::Damaged(Damage::Number(excerpt));
    }
    // The longest board that anyone prints has a float of 25 bytes in each cell.
    let reading = match text.len() {
        ..=8192 => read_shapes(text, notation),
        _ => Reading::Other(Damage::NotABoard(excerpt)),
    };
    match reading {
        Reading::Damaged(damage) if quotes_a_board(text) => Reading::Other(damage),
        Reading::Other(_) if !has_run_of_nine(text.as_bytes()) => {
            Reading::Other(Damage::NoCells(excerpt))
        }
        Reading::Other(_) if text.contains(char::is_alphabetic) => {
            Reading::Other(Damage::NotABoard(excerpt))
        }
        reading => reading,
    }
}

fn read_shapes(text: &str, notation: Notation) -> Reading {
    let is_list = text.contains(']');
    let parts: Vec<&str> = text
        .split(['\n', '\r', ']', '/'])
        .map(|part| if is_list { part.trim_start_matches([',', ' ']) } else { part })
        .filter(|part| !part.is_empty())
        .collect();
    let flat = || read_cells(text, 81, notation).into_reading();
    match parts[..] {
        // With 81 characters, a `/` is a stray cell and no break between rows.
        _ if text.len() == 81 && !text.contains([' ', '\n', ',']) => {
            let mut cells = Cells::new(notation);
            text.chars().for_each(|symbol| cells.push_char(symbol));
            cells.into_reading()
        }
        [] | [_] => flat(),
        // NumPy wraps a long flat array.
        _ if text.contains('[')
            && !text.trim_end_matches([']', ',']).contains([']', '\'', '"']) =>
        {
            flat()
        }
        // A printed list holds numbers, but nine rows in a string are digits as people write them.
        _ => read_rows(&parts, if is_list { notation } else { notation.without_offset() }),
    }
}

/// Whether it is a whole board with more beside it, as in a prompt or an XML attribute.
fn quotes_a_board(text: &str) -> bool {
    text.len() > 82 && words_like_boards(text.as_bytes()).any(|(_, word)| word.len() == 81)
}

fn read_rows(parts: &[&str], notation: Notation) -> Reading {
    let lines: Vec<Line> = parts.iter().map(|part| Line::read(part, notation)).collect();
    let symbol = lines.iter().find_map(|line| match line {
        Line::Cells(row) => row.symbol(),
        _ => None,
    });
    let rows = lines.into_iter().filter_map(|line| match line {
        Line::Cells(row) => Some(row),
        Line::RowOrRule(row) if row.symbol().is_none() || row.symbol() == symbol => Some(row),
        _ => None,
    });
    let mut rows: Vec<Cells> = rows.collect();
    let has_header = rows.len() == 10 && rows[1].len() == 10 && rows[0].is_header_of(&rows[1]);
    Cells::join(&mut rows[usize::from(has_header)..])
}

/// Whether it is like `4.3E+78`, or is a long whole number with points in it or `.0` after it.
fn is_board_as_number(text: &str) -> bool {
    if let Some((mantissa, exponent)) = text.split_once(['E', 'e']) {
        return mantissa.replace(',', ".").parse::<f64>().is_ok()
            && (mantissa.contains(['.', ',']) || exponent.starts_with('+'))
            && matches!(exponent.parse(), Ok(40..=81));
    }
    let groups = || text.split('.').skip(1);
    if groups().count() >= 23
        && groups().all(|group| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit()))
        && text.len() > 90
    {
        return true;
    }
    let whole =
        text.strip_suffix(".0").filter(|whole| whole.bytes().all(|byte| byte.is_ascii_digit()));
    whole.is_some_and(|whole| (80..=81).contains(&whole.len()))
}
