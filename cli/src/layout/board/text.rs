//! Boards and rows as people write them.

use super::blank::SYMBOLS;
use super::damage::excerpt;
use super::{Cells, Damage, Digits, Mark, Reading};

/// Reads a field or a string: 81 characters, a grid, or a list as a program prints it.
#[inline]
pub fn read_text(text: &[u8]) -> Reading {
    let compact = text.try_into().ok().and_then(read_compact);
    compact.unwrap_or_else(|| read_loose(&String::from_utf8_lossy(text)))
}

/// The usual cases, quickly: 81 cells with one kind of blank, or with one stray among them.
#[inline]
fn read_compact(text: &[u8; 81]) -> Option<Reading> {
    let (digits, strays) = to_digits(text, b'.');
    if strays == 0 {
        return Some(Reading::Board(digits, None));
    }
    let first_cell = digits.iter().position(|&digit| digit > 9)?;
    let symbol = text[first_cell];
    if SYMBOLS.contains(&symbol) {
        let (digits, strays) = to_digits(text, symbol);
        let mark = Mark { symbol, first_cell: first_cell as u8 };
        return (strays == 0 && !text.contains(&b'0'))
            .then_some(Reading::Board(digits, Some(mark)));
    }
    let stray = || Damage::stray(first_cell, char::from(symbol).encode_utf8(&mut [0; 4]));
    (strays == 1 && symbol.is_ascii_alphabetic()).then(|| Reading::Damaged(stray()))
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

fn read_loose(text: &str) -> Reading {
    // Spreadsheets keep leading zeros if a field is written as '004 or ="004".
    let text = text.trim_matches(|symbol: char| symbol.is_whitespace() || "'\"=".contains(symbol));
    if text.is_empty() {
        return Reading::Other(Damage::Empty);
    }
    if is_board_as_number(text) {
        return Reading::Damaged(Damage::Number(excerpt(text)));
    }
    // The longest board that anyone prints has a float of 25 bytes in each cell.
    if text.len() > 8192 {
        return Reading::Other(Damage::not_a_board(text));
    }
    let parts: Vec<&str> = text
        .split(['\n', '\r', ']', '/'])
        .map(|part| if text.contains(']') { part.trim_start_matches([',', ' ']) } else { part })
        .filter(|part| !part.is_empty())
        .collect();
    let flat = || read_cells(text, 81).into_reading();
    let reading = match parts[..] {
        // With 81 characters, a `/` is a stray cell and no break between rows.
        _ if text.len() == 81 && !text.contains([' ', '\n', ',']) => {
            let mut cells = Cells::default();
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
        _ => read_rows(&parts),
    };
    match reading {
        Reading::Damaged(damage) if quotes_a_board(text) => Reading::Other(damage),
        Reading::Other(Damage::Stray { .. } | Damage::Rows(_) | Damage::Row { .. })
            if text.contains(char::is_alphabetic) =>
        {
            Reading::Other(Damage::not_a_board(text))
        }
        reading => reading,
    }
}

/// Whether it is a whole board with more beside it, as in a prompt or an XML attribute.
fn quotes_a_board(text: &str) -> bool {
    let mut words =
        text.split(|symbol: char| !symbol.is_alphanumeric() && !".?_*-".contains(symbol));
    text.len() > 82 && words.any(|word| word.len() == 81)
}

fn read_rows(parts: &[&str]) -> Reading {
    let lines: Vec<Line> = parts.iter().map(|part| Line::read(part)).collect();
    let symbol = lines.iter().find_map(|line| match line {
        Line::Cells(row) => row.symbol(),
        _ => None,
    });
    let rows = lines.into_iter().filter_map(|line| match line {
        Line::Cells(row) => Some(row),
        Line::RowOrRule(row) if row.symbol().is_none() || row.symbol() == symbol => Some(row),
        _ => None,
    });
    Cells::join(&mut rows.collect::<Vec<_>>())
}

/// Whether it is like `4.3E+78`, or is a long whole number with points in it or `.0` after it.
fn is_board_as_number(text: &str) -> bool {
    if let Some((mantissa, exponent)) = text.split_once(['E', 'e']) {
        return mantissa.replace(',', ".").parse::<f64>().is_ok()
            && (mantissa.contains(['.', ',']) || exponent.starts_with('+'))
            && matches!(exponent.parse(), Ok(40..=81));
    }
    let groups = || text.split('.').skip(1);
    if groups().count() >= 23 && groups().all(|group| group.len() == 3) && text.len() > 90 {
        return true;
    }
    let whole =
        text.strip_suffix(".0").filter(|whole| whole.bytes().all(|byte| byte.is_ascii_digit()));
    whole.is_some_and(|whole| (80..=81).contains(&whole.len()))
}

/// One line of a grid.
pub enum Line {
    /// Anything with cells in it, a title too.
    Cells(Cells),
    /// Nine of one symbol, or nine empty fields: a row only if that is the file's blank.
    RowOrRule(Cells),
    Rule,
}

impl Line {
    pub fn read(text: &str) -> Self {
        let cells = read_cells(text, 9);
        if text.contains(char::is_alphanumeric) {
            return Self::Cells(cells);
        }
        let strokes = text.matches(['-', '=', '_', '*', '~']).count();
        let is_bare = cells.counts.dots == 0 && !cells.has_stray() && !text.contains('+');
        match cells.len() - usize::from(cells.dangling && cells.len() == 10) {
            9 if is_bare && (strokes == 9 || !cells.has_written_blank()) => Self::RowOrRule(cells),
            9 if cells.counts.dots > 0 && strokes < 3 => Self::Cells(cells),
            _ if strokes >= 3 || !cells.has_written_blank() => Self::Rule,
            _ => Self::Cells(cells),
        }
    }
}

impl Cells {
    /// The usual row, quickly: nine digits or dots, with spaces and bars between them or not.
    pub fn read_plain_row(line: &[u8]) -> Option<Self> {
        let (mut cells, mut groups, mut is_apart) = (Self::default(), 0, true);
        for &byte in line {
            let is_cell = matches!(byte, b'0'..=b'9' | b'.');
            if is_cell {
                groups += usize::from(is_apart);
                cells.push_char(byte.into());
            } else if !matches!(byte, b' ' | b'|' | b'\r' | b'\n') {
                return None;
            }
            is_apart = !is_cell;
        }
        (cells.len() == 9 && matches!(groups, 1 | 3 | 9)).then_some(cells)
    }

    /// Whether a line with these cells is a row of a grid, whole or damaged, and no title.
    pub fn is_like_a_row(&self) -> bool {
        let counts = self.counts;
        let is_lone_word = counts.words > 0 && counts.words + counts.empty == self.len();
        // With zeros, a symbol makes it a date or a size, such as `640x480`.
        let strays = counts.words + 2 * usize::from(self.symbol().is_some() && counts.zeros > 0);
        !is_lone_word
            && if self.len() == 9 { counts.words <= 3 } else { self.len() >= 5 && strays <= 1 }
    }
}

fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '!' | '\u{2500}'..='\u{257F}')
}

fn is_wrapping(symbol: char) -> bool {
    symbol.is_whitespace()
        || is_bar(symbol)
        || matches!(symbol, '[' | ']' | '(' | ')' | '{' | '}' | '\'' | '"')
}

/// Splits text that should have `expected` cells. Tokens are cells if they are many, as in
/// `5 3 10`; if few, as in `53. .7. ...`, their characters are.
fn read_cells(text: &str, expected: usize) -> Cells {
    let (tokens, is_delimited) = tokens(text, expected);
    let mut cells = Cells::default();
    if tokens.len() * 3 > expected {
        tokens.iter().for_each(|token| cells.push_token(token));
        cells.dangling = is_delimited && tokens.last() == Some(&"");
        if cells.len() == expected + 1 && cells.counts.empty == 1 {
            cells.drop_dangling();
        }
        return cells;
    }
    // Uneven groups are no way to write a board: an id and 80 cells must not pass for one.
    let mut widths = tokens.iter().map(|token| token.chars().count()).filter(|&width| width > 0);
    let first = widths.next();
    let is_uneven = expected == 81 && widths.any(|width| Some(width) != first);
    for token in if is_uneven { vec![text] } else { tokens } {
        token.chars().for_each(|symbol| cells.push_char(symbol));
    }
    cells
}

/// The tokens, and whether they are fields, of which an empty one is a blank.
fn tokens(text: &str, expected: usize) -> (Vec<&str>, bool) {
    fn unwrapped(field: &str) -> &str {
        let field = field.trim_matches(is_wrapping);
        // NumPy 2 prints a list of its scalars as `np.int64(5)`.
        field
            .strip_prefix("np.")
            .and_then(|call| call.split_once('('))
            .map_or(field, |(_, value)| value)
    }
    let is_field = |field: &&str| !field.contains(is_bar) || !unwrapped(field).is_empty();
    if let Some(delimiter) =
        [',', ';', '\t'].into_iter().find(|&byte| text.matches(byte).count() >= 3)
    {
        return (text.split(delimiter).filter(is_field).map(unwrapped).collect(), true);
    }
    let inner = text.trim().strip_prefix(is_bar).and_then(|text| text.strip_suffix(is_bar));
    if let Some(inner) = inner.filter(|inner| inner.contains(' ') && !inner.contains('─')) {
        let fields: Vec<&str> = inner.split(is_bar).filter(|field| !field.is_empty()).collect();
        if fields.len() == expected {
            return (fields.into_iter().map(unwrapped).collect(), false);
        }
    }
    let words = text.split(|symbol| is_wrapping(symbol) || matches!(symbol, ',' | ';'));
    (words.filter(|word| !matches!(*word, "" | ":" | "+")).collect(), false)
}
