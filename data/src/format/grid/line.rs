//! What each line of a file of grids is.

use crate::format::embedded;
use crate::format::text::is_comment;
use crate::source::without_bom;
use crate::value::{Blank, BlankVotes, Cells, Line, Notation, Reading, read_text};

pub enum Kind {
    Row(Cells),
    /// A few cells: a damaged row within a grid, and a title elsewhere.
    Short(Cells),
    /// Text, with the cells that it would be as a row of a larger board.
    Title(Cells),
    Rule,
    Empty,
    /// One or more whole boards.
    Boards(Vec<Reading>),
}

/// How a file writes a blank, which decides whether `---------` or `,,,,,,,,` is a row.
#[derive(Clone, Copy, Default)]
pub struct Style {
    pub blank: Blank,
    pub notation: Notation,
    has_empty_fields: bool,
}

impl Style {
    pub fn learn<'a>(lines: impl Iterator<Item = &'a [u8]>, notation: Notation) -> Self {
        let (mut votes, mut written, mut empty) = (BlankVotes::default(), 0, 0);
        for line in lines {
            match (Self { notation, ..Self::default() }).classify(line) {
                Kind::Row(row) if row.has_digit() => {
                    row.vote(&mut votes);
                    written += usize::from(row.has_written_blank());
                    empty += usize::from(row.has_empty_field() && !row.has_written_blank());
                }
                Kind::Boards(boards) => boards.iter().for_each(|board| votes.add(board)),
                _ => {}
            }
        }
        Self {
            blank: votes.winner().or_told(notation),
            notation,
            has_empty_fields: empty >= written,
        }
    }

    pub fn classify(self, line: &[u8]) -> Kind {
        let line = &*self.notation.with_dots(line);
        if let Some(row) = Cells::read_plain_row(line).filter(|_| self.notation.offset == 0) {
            return Kind::Row(row);
        }
        if line.trim_ascii().is_empty() {
            return Kind::Empty;
        }
        if is_plain_title(line) {
            return Kind::Title(Cells::new(self.notation));
        }
        let text = String::from_utf8_lossy(without_bom(line));
        if text.trim().is_empty() {
            return Kind::Empty;
        }
        let text = bare(&text);
        let whole = (text.len() >= 64)
            .then(|| read_text(text.as_bytes(), self.notation))
            .filter(|whole| !whole.is_other());
        if let Some(board) = whole.filter(Reading::is_board) {
            return Kind::Boards(vec![board]);
        }
        match Line::read(if text.len() > 4096 { "long text" } else { text }, self.notation) {
            Line::Rule => Kind::Rule,
            Line::RowOrRule(row) => match row.symbol() {
                Some(symbol) if self.blank.is(symbol) => Kind::Row(row),
                None if self.has_empty_fields => Kind::Row(row),
                _ => Kind::Rule,
            },
            Line::Cells(row)
                if row.is_like_a_row()
                    && row.len() < 40
                    && (whole.is_none() || row.len() <= 10) =>
            {
                Kind::Row(row)
            }
            Line::Cells(row) if row.len() < 5 && !row.has_stray() => Kind::Short(row),
            Line::Cells(row) => {
                let quoted: Vec<Reading> = embedded::find(line).collect();
                match whole {
                    _ if !quoted.is_empty() => Kind::Boards(quoted),
                    Some(damaged) => Kind::Boards(vec![damaged]),
                    None if row.is_like_a_row() && row.len() <= 2 * 81 => {
                        Kind::Boards(vec![row.into_reading()])
                    }
                    None => Kind::Title(row),
                }
            }
        }
    }
}

/// Whether it is a comment, or words with too few cells among them to be a row.
#[inline]
pub fn is_plain_title(line: &[u8]) -> bool {
    let (mut letters, mut small_letters, mut cells) = (0, 0, 0);
    for byte in line.iter().take(256) {
        match byte {
            b'0'..=b'9' | b'.' | b'x' | b'X' | b'?' | b'_' | b'*' | b'-' | b',' | b';' | b'\t' => {
                cells += 1
            }
            b'[' | b']' => cells += 9,
            b'a'..=b'z' => (letters, small_letters) = (letters + 1, small_letters + 1),
            _ => letters += usize::from(byte.is_ascii_uppercase()),
        }
    }
    // One letter again and again may be a blank.
    let has_words = || {
        let mut letters = line.iter().filter(|byte| byte.is_ascii_alphabetic());
        letters.next().is_some_and(|first| letters.any(|letter| letter != first))
    };
    line.len() <= 256 && letters >= 4 && small_letters >= 3 && cells < 9 && has_words()
        || is_comment(line)
}

/// Without a label before the cells, a comment after them, or the `array(` around a list.
fn bare(line: &str) -> &str {
    let line =
        [" #", " //"].iter().fold(line, |line, start| line.split(start).next().unwrap_or(line));
    let line = line.trim_end_matches(['\r', '\n']);
    let line = line.rfind(']').map_or(line, |end| &line[..=end]);
    match (line.find('['), line.split_once(": ")) {
        (Some(start), _) if line[start..].contains([' ', ',']) => &line[start..],
        (_, Some((label, cells))) if label.contains(char::is_alphabetic) && cells.len() >= 17 => {
            cells
        }
        _ => line,
    }
}

/// Whether the line starts a list of cells that goes on in the next, as NumPy wraps a long one.
pub fn is_wrapped(line: &[u8]) -> bool {
    let tail =
        memchr::memrchr(b'[', line).map(|open| &line[open..]).filter(|tail| !tail.contains(&b']'));
    tail.is_some_and(|tail| {
        tail.len() < 1024 && tail.iter().filter(|byte| byte.is_ascii_digit()).count() >= 3
    })
}
