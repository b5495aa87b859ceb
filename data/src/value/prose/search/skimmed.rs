//! Searching prose with no more of the reader than it needs.
//!
//! No board of prose goes on past a line of words, so those cut it into stretches. A stretch with
//! nothing but rules, one plain grid and boards on one line is skimmed. The reader gets any other.

use std::ops::Range;

use super::{ProseSearch, QuotedBoard};
use crate::value::reader::{self, Brief, Medium, Piece, PieceKind, fewest_among_words};
use crate::value::skim::{self, Margin};
use crate::value::{ClassicDigits, Digits, Notation, Reading};
use crate::word::line_length;

/// What a line with no cell is.
#[derive(Clone, Copy, PartialEq)]
enum Spacer {
    Title,
    Rule,
    Empty,
}

struct Skimmer<'a> {
    text: &'a [u8],
    brief: Brief,
    /// The last ruled line, which is likely to come again.
    rule: &'a [u8],
    search: ProseSearch,
}

/// Searches from the line at `start`. `None` if only the reader can tell, from all of the text.
pub fn skim_prose(text: &[u8], start: usize, notation: Notation) -> Option<ProseSearch> {
    skim::applies(notation).then_some(())?;
    let brief = Brief::new(notation, Medium::Prose);
    let mut skimmer = Skimmer { text, brief, rule: &[], search: ProseSearch::default() };
    let mut at = start;
    while at < text.len() {
        at = skimmer.stretch(at)?;
    }
    Some(skimmer.search)
}

/// The start of the line that follows the first line of words after `at`.
pub fn after_a_title(text: &[u8], mut at: usize, notation: Notation) -> Option<usize> {
    let brief = Brief::new(notation, Medium::Prose);
    loop {
        at += memchr::memchr(b'\n', &text[at..])? + 1;
        if let Some(length) = reader::sentence(&text[at..], brief) {
            return Some(at + length);
        }
    }
}

impl Skimmer<'_> {
    /// Takes the lines up to and with the next title, and gives where they end.
    #[inline(always)]
    fn stretch(&mut self, start: usize) -> Option<usize> {
        let (mut at, earlier) = (start, self.search.boards.len());
        while at < self.text.len() {
            // Rows that no title parts from other cells may belong with those.
            let is_first = self.search.boards.len() == earlier;
            if is_first && let Some(end) = self.grid(at) {
                at = end;
            } else if at == start
                && self.text[at] != b'\n'
                && let Some(end) = self.sentences(at)
            {
                return Some(end);
            } else if let Some((spacer, end)) = self.plain_spacer(at, at > start) {
                at = end;
                if spacer == Spacer::Title {
                    break;
                }
            } else if let Some(end) = self.boards_in_line(at) {
                at = end;
            } else {
                let first_piece = self.search.pieces.len();
                let end = match self.read_spacer(at) {
                    (Some(Spacer::Title), end) => return Some(end),
                    (Some(_), end) => {
                        at = end;
                        continue;
                    }
                    (None, end) if at == start => end,
                    (None, _) => {
                        self.search.pieces.truncate(first_piece);
                        start
                    }
                };
                self.search.boards.truncate(earlier);
                return self.read_with_care(end, first_piece);
            }
        }
        Some(at)
    }

    #[inline(never)]
    fn read_with_care(&mut self, at: usize, first_piece: usize) -> Option<usize> {
        let has_ended =
            |pieces: &[Piece]| matches!(pieces, [.., Piece { kind: PieceKind::Title, .. }]);
        let end = reader::read_lines(self.text, at, self.brief, &mut self.search.pieces, has_ended);
        // Any row of the text may show what its blank is.
        (!self.search.pieces[first_piece..].iter().any(Piece::is_in_doubt)).then_some(())?;
        self.search.gather(first_piece, self.brief);
        Some(end)
    }

    #[inline(always)]
    fn add(&mut self, digits: ClassicDigits, start: usize, end: usize) {
        let reading = Reading::Board(Digits::Classic(digits), None);
        self.search.boards.push(QuotedBoard { reading, span: start..end, is_sample: false });
        self.search.end_of_skimmed = Some(end);
    }

    #[inline]
    fn grid(&mut self, start: usize) -> Option<usize> {
        let (text, mut first_gap) = (self.text, None);
        (!text[..start].ends_with(b"\r")).then_some(())?;
        let grid = skim::grid(text, start, |at| {
            let (spacer, end) = self.plain_spacer(at, false).or_else(|| {
                let first_piece = self.search.pieces.len();
                let (spacer, end) = self.read_spacer(at);
                self.search.pieces.truncate(first_piece);
                spacer.map(|spacer| (spacer, end))
            })?;
            (spacer != Spacer::Title && *first_gap.get_or_insert(spacer) == spacer).then_some(end)
        })?;
        // The last row may go on with a token such as `<|im_end|>`.
        let end = match text[grid.end - 1..] {
            [b'\n', ..] | [_] => grid.end,
            _ => grid.end + reader::sentence(&text[grid.end..], self.brief)?,
        };
        // Labelled rows may only check an earlier board.
        let is_apart = grid.margin == Margin::Label && self.search.boards.is_empty();
        (grid.margin == Margin::None || is_apart).then(|| {
            self.add(grid.digits, start, grid.end);
            end
        })
    }

    /// Passes as many lines of words as it can, with the empty lines between them.
    #[inline]
    fn sentences(&self, at: usize) -> Option<usize> {
        let end = at + reader::sentence(&self.text[at..], self.brief)?;
        if !matches!(self.text[end..], [b'A'..=b'Z' | b'a'..=b'z' | b'\n', ..]) {
            return Some(end);
        }
        let too_many = fewest_among_words(self.brief.shape) as u32;
        let word = skim::plain_text::<true>(self.text, end - 1, too_many).last_word.unwrap_or(end);
        // The line of the last word may go on with cells.
        Some(memchr::memrchr(b'\n', &self.text[end..word]).map_or(end, |last| end + last + 1))
    }

    /// A line with boards of 81 characters or printed lists, and few other cells.
    fn boards_in_line(&mut self, at: usize) -> Option<usize> {
        let rest = &self.text[at..];
        let length = line_length(rest, true)?;
        let line = &rest[..length];
        let (mut from, earlier) = (0, self.search.boards.len());
        let next_bracket =
            |from| memchr::memchr(b'[', &line[from..]).map_or(length, |at| from + at);
        let mut bracket = next_bracket(0);
        loop {
            bracket = if bracket < from { next_bracket(from) } else { bracket };
            let next = next_board(line, from..bracket, self.brief.notation);
            if next.is_none() && from == 0 {
                return None;
            }
            let words = line[from..next.map_or(line.len(), |(_, start, _)| start)].trim_ascii();
            let words = words.strip_prefix(b"`").unwrap_or(words);
            let words = words.strip_suffix(b"`").unwrap_or(words);
            if !matches!(words, b"" | b".") && reader::sentence(words, self.brief).is_none() {
                self.search.boards.truncate(earlier);
                return None;
            }
            let Some((digits, start, end)) = next else { return Some(at + line.len()) };
            self.add(digits, at + start, at + end);
            from = end;
        }
    }

    /// The line at `at` and its end, if a glance shows that it has no cells.
    #[inline]
    fn plain_spacer(&self, at: usize, may_be_words: bool) -> Option<(Spacer, usize)> {
        let (spacer, length) = match self.text.get(at..)? {
            [b'\n', ..] => (Spacer::Empty, 1),
            [b'\r', b'\n', ..] => (Spacer::Empty, 2),
            [b'`', b'`', b'`', b'\n', ..] => (Spacer::Title, 4),
            b"```" => (Spacer::Title, 3),
            rest if !self.rule.is_empty() && rest.starts_with(self.rule) => {
                (Spacer::Rule, self.rule.len())
            }
            rest if may_be_words => (Spacer::Title, reader::sentence(rest, self.brief)?),
            _ => return None,
        };
        Some((spacer, at + length))
    }

    /// Reads the line at `at`, and gives its end. Its pieces are kept unless it has no cells.
    fn read_spacer(&mut self, at: usize) -> (Option<Spacer>, usize) {
        let (pieces, text) = (&mut self.search.pieces, self.text);
        if pieces.capacity() == 0 {
            *pieces = reader::room_for_pieces(self.brief);
        }
        let first = pieces.len();
        let end = reader::read_lines(text, at, self.brief, pieces, |_| true);
        let spacer = match pieces[first..] {
            [Piece { kind: PieceKind::Title, .. }] => Spacer::Title,
            [Piece { kind: PieceKind::Rule, .. }] => Spacer::Rule,
            [Piece { kind: PieceKind::Empty, .. }] => Spacer::Empty,
            _ => return (None, end),
        };
        pieces.pop();
        // An open bracket makes the reading of a line depend on the next.
        if spacer == Spacer::Rule
            && matches!(text[at..end], [.., b'\n'])
            && memchr::memchr3(b'[', b'(', b'{', &text[at..end]).is_none()
        {
            self.rule = &text[at..end];
        }
        (Some(spacer), end)
    }
}

/// The next board that stands apart in a line, with its start and its end. It lies `before_bracket`,
/// or is the list that starts there.
fn next_board(
    line: &[u8],
    before_bracket: Range<usize>,
    notation: Notation,
) -> Option<(ClassicDigits, usize, usize)> {
    let Range { start: from, end: bracket } = before_bracket;
    if let Some(start) = skim::next_flat_board(&line[..line.len().min(bracket + 1)], from).ok()? {
        let digits = std::array::from_fn(|cell| line[start + cell].saturating_sub(b'0'));
        return Some((digits, start, start + 81));
    }
    let is_apart = matches!(line[..bracket], [] | [.., b' ' | b'`' | b'>']);
    let listed = (is_apart && bracket < line.len())
        .then(|| skim::printed_list(line, bracket, notation))??;
    Some((listed.digits, bracket, listed.end))
}
