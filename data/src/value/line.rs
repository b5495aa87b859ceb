//! One row of a grid, or one line of cells, as people write them.

use super::{Cells, Notation};

/// One line of a grid.
pub enum Line {
    /// Anything with cells in it, a title too.
    Cells(Cells),
    /// Nine of one symbol, or nine empty fields: a row only if that is the file's blank.
    RowOrRule(Cells),
    Rule,
}

impl Line {
    pub fn read(text: &str, notation: Notation) -> Self {
        let text = &*notation.with_dots(text.as_bytes());
        let text = &*String::from_utf8_lossy(text);
        let cells = read_cells(text, 9, notation);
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
        let (mut cells, mut groups, mut is_apart) = (Self::new(Notation::default()), 0, true);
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
        self.len() == 9 && self.has_one_unknown_mark()
            || !is_lone_word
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
pub(super) fn read_cells(text: &str, expected: usize, notation: Notation) -> Cells {
    let (tokens, is_delimited) = tokens(text, expected);
    let mut cells = Cells::new(notation);
    // Three boxes of a row, as in `530 070 000`, are too few.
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
        let mut symbols = token.chars().peekable();
        while let Some(symbol) = symbols.next() {
            // HoDoKu marks a digit that is no given so.
            if symbol != '+' || !matches!(symbols.peek(), Some('1'..='9')) {
                cells.push_char(symbol);
            }
        }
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
