//! The boards of a text that has nothing but sentences, plain grids and boards of 81 characters.

use super::QuotedBoard;
use crate::value::reader::{self, Brief, Medium, Piece, PieceKind};
use crate::value::{Digits, Notation, Reading, count, skim};

/// What a line with no cell is.
#[derive(Clone, Copy, PartialEq)]
enum Spacer {
    Title,
    Rule,
    Empty,
}

pub struct Skimmed {
    /// Those after the last line that needs the reader.
    pub boards: Vec<QuotedBoard>,
    /// Whether no line does.
    pub is_whole: bool,
}

struct Skimmer<'a> {
    text: &'a [u8],
    brief: Brief,
    /// The last ruled line, which is likely to come again.
    rule: &'a [u8],
    pieces: Vec<Piece>,
}

/// Unless it `goes_on`, it stops at the first line that needs the reader.
pub fn skim_prose(text: &[u8], notation: Notation, goes_on: bool) -> Option<Skimmed> {
    skim::applies(notation).then_some(())?;
    let brief = Brief::new(notation, Medium::Prose);
    let mut skimmer = Skimmer { text, brief, rule: &[], pieces: Vec::new() };
    let mut skimmed = Skimmed { boards: Vec::new(), is_whole: true };
    // Rows that no title parts from other cells may belong with those.
    let (mut at, mut is_after_cells, mut is_after_doubt) = (0, false, false);
    while at < text.len() {
        if !is_after_cells && let Some(end) = skimmer.grid(at, &mut skimmed) {
            (at, is_after_cells) = (end, true);
        } else if let Some((spacer, end)) = skimmer.spacer(at) {
            is_after_cells &= spacer != Spacer::Title;
            is_after_doubt &= is_after_cells;
            at = end;
        } else if !is_after_doubt && let Some(end) = skimmer.flat_boards(at, &mut skimmed) {
            (at, is_after_cells) = (end, true);
        } else {
            goes_on.then_some(())?;
            skimmed.boards.clear();
            (at, skimmed.is_whole) = (skimmer.end_of_line(at), false);
            (is_after_cells, is_after_doubt) = (true, true);
        }
    }
    Some(skimmed)
}

impl Skimmer<'_> {
    fn end_of_line(&self, at: usize) -> usize {
        memchr::memchr2(b'\n', b'\r', &self.text[at..]).map_or(self.text.len(), |length| {
            at + length + 1 + usize::from(self.text[at + length..].starts_with(b"\r\n"))
        })
    }

    #[inline]
    fn grid(&mut self, start: usize, skimmed: &mut Skimmed) -> Option<usize> {
        let text = self.text;
        if !matches!(text[start], b'0'..=b'9' | b'.' | b'_' | b'|' | b' ')
            || text[..start].ends_with(b"\r")
        {
            return None;
        }
        let mut first_gap = None;
        let (digits, end) = skim::grid(text, start, |at| {
            let (spacer, end) = self.spacer(at)?;
            (spacer != Spacer::Title && *first_gap.get_or_insert(spacer) == spacer).then_some(end)
        })?;
        skimmed
            .boards
            .push(QuotedBoard::whole(Reading::Board(Digits::Classic(digits), None), start..end));
        Some(end)
    }

    /// A line with boards of 81 characters, and few other cells.
    fn flat_boards(&self, at: usize, skimmed: &mut Skimmed) -> Option<usize> {
        let line = &self.text[at..self.end_of_line(at)];
        let mut from = 0;
        loop {
            let start = skim::next_flat_board(line, from).ok()?;
            let words = line[from..start.unwrap_or(line.len())].trim_ascii();
            let words = words.strip_prefix(b"`").unwrap_or(words);
            let words = words.strip_suffix(b"`").unwrap_or(words);
            if !matches!(words, b"" | b".") && reader::sentence(words, self.brief).is_none() {
                return None;
            }
            let Some(start) = start else { return (from > 0).then_some(at + line.len()) };
            from = start + 81;
            let digits = std::array::from_fn(|cell| line[start + cell].saturating_sub(b'0'));
            skimmed.boards.push(QuotedBoard::whole(
                Reading::Board(Digits::Classic(digits), None),
                at + start..at + from,
            ));
        }
    }

    /// The line at `at` and its end, if it has no cells.
    #[inline]
    fn spacer(&mut self, at: usize) -> Option<(Spacer, usize)> {
        let rest = self.text.get(at..)?;
        match rest {
            [b'\n', ..] => return Some((Spacer::Empty, at + 1)),
            [b'\r', b'\n', ..] => return Some((Spacer::Empty, at + 2)),
            [b'`', b'`', b'`', b'\n', ..] => return Some((Spacer::Title, at + 4)),
            b"```" => return Some((Spacer::Title, at + 3)),
            _ if !self.rule.is_empty() && rest.starts_with(self.rule) => {
                return Some((Spacer::Rule, at + self.rule.len()));
            }
            _ => {}
        }
        if let Some(length) = reader::sentence(rest, self.brief) {
            return Some((Spacer::Title, at + length));
        }
        let line = &self.text[at..self.end_of_line(at)];
        // A bracket or a backslash may join this line to the next, or part it.
        let is_plain =
            memchr::memchr3(b'[', b'(', b'{', line).or(memchr::memchr(b'\\', line)).is_none();
        // With more digits than the numbers of the columns it is surely no spacer, so time is saved.
        if !is_plain || count(line, |byte| byte.is_ascii_digit()) > 9 {
            return None;
        }
        self.pieces.clear();
        reader::read_rows(line, self.brief, &mut self.pieces);
        let spacer = match self.pieces[..] {
            [Piece { kind: PieceKind::Title, .. }] => Spacer::Title,
            [Piece { kind: PieceKind::Rule, .. }] => Spacer::Rule,
            [Piece { kind: PieceKind::Empty, .. }] => Spacer::Empty,
            _ => return None,
        };
        if spacer == Spacer::Rule && line.ends_with(b"\n") {
            self.rule = line;
        }
        Some((spacer, at + line.len()))
    }
}
