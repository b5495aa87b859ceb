//! Text that has too few cells between its words for a row.

use crate::value::BoardShape;
use crate::value::reader::{fewest_among_words, is_plain_word};
use crate::word::{bits, bits_of_pairs, block_at, starts_of_runs};

/// Where the words of a block are.
pub(super) struct Words {
    pub starts: u64,
    pub letters: u64,
}

impl Words {
    /// Only those that are surely words: two different letters start them, and no `None`, `null` or
    /// `NaN` does. An `x` may be a blank. `next` is the block from one byte later.
    #[inline(always)]
    pub fn of<const N: usize>(block: &[u8; N], next: &[u8; N]) -> Self {
        let all = bits(block, |byte| ((byte | 32).wrapping_sub(b'a') < 26) & (byte | 32 != b'x'));
        let doubled = bits_of_pairs(block, next, |byte, next| byte == next);
        // The third letter of a null is `n` or `l`, and in the last two places it cannot be seen.
        let l_or_n = bits(block, |byte| byte | 0x22 == b'n');
        let nulls = l_or_n & (l_or_n >> 2 | 3 << (N - 2));
        let starts = all & !(all << 1) & all >> 1 & !doubled & !nulls;
        // A carry runs through the letters that follow each start.
        Self { starts, letters: all & !all.wrapping_add(starts) }
    }
}

/// How far a text is words, with few bytes between them.
pub struct PlainText {
    /// The start of the last such word, if there is any.
    pub last_word: Option<usize>,
    /// The end of its line, if there are few bytes up to that too.
    pub line_end: Option<usize>,
}

/// From the start of a line or a word, goes on as long as there are under `too_many` bytes between
/// words. It stops at markup, and unless it `CROSSES_LINES`, at a line end.
#[inline(always)]
pub fn plain_text<const CROSSES_LINES: bool>(
    text: &[u8],
    mut at: usize,
    too_many: u32,
) -> PlainText {
    let mut last_word = None;
    loop {
        let padded: [u8; 65];
        let bytes = match text[at..].first_chunk() {
            Some(bytes) => bytes,
            None => {
                padded = block_at(text, at);
                &padded
            }
        };
        let ([block @ .., _], [_, next @ ..]) = (bytes, bytes);
        let words = Words::of(block, next);
        // Of these, only line ends, brackets, tags, `&` and backslashes must stop it.
        let is_special = |byte: u8| {
            (byte <= b'\r') & !(CROSSES_LINES & (byte == b'\n'))
                | (byte | 32 == b'{')
                | (byte == b'<')
                | (byte == b'&')
                | (byte == b'\\')
        };
        let specials = bits(block, is_special);
        let before_special = specials.wrapping_sub(1) & !specials;
        let gaps = starts_of_runs(!words.letters & before_special, too_many);
        let last = (words.starts & before_special & gaps.wrapping_sub(1) & !gaps).checked_ilog2();
        let (start, step) = (at, last.unwrap_or(0));
        at += step as usize;
        last_word = last.map(|_| at).or(last_word);
        if specials | gaps != 0 || step == 0 {
            let is_an_end = |&end: &usize| matches!(text.get(end), None | Some(b'\n' | b'\r'));
            let special = start + specials.trailing_zeros() as usize;
            let line_end = (specials != 0 && gaps == 0).then_some(special).filter(is_an_end);
            return PlainText { last_word, line_end };
        }
    }
}

/// A line above a grid that starts with a word, and is no row.
#[derive(Clone, Copy, PartialEq)]
pub enum Title {
    Plain,
    /// It has one number as long as a row, as `Puzzle 1000000` has. Two such lines could be rows.
    WithLongNumber,
}

/// For a line without its end, among boards whose digits are no letters.
#[inline]
pub fn title(line: &[u8], shape: BoardShape) -> Option<Title> {
    let too_many = fewest_among_words(shape);
    let (mut at, mut title, mut brackets) = (0, Title::Plain, [false; 2]);
    // Since the last word.
    let (mut cells, mut tokens, mut has_digit, mut is_after_comma) = (0, 0, false, false);
    loop {
        let is_in_token =
            |byte: &&u8| byte.is_ascii_alphanumeric() | matches!(byte, b'#' | b'.' | b'_' | b'-');
        let token = &line[at..at + line[at..].iter().take_while(is_in_token).count()];
        let (is_first, next) = (at == 0, line.get(at + token.len()));
        // After a comma, a word may stand where a cell should.
        let is_a_word = !is_after_comma && is_plain_word(token);
        if !is_a_word
            && (is_first
                || matches!(token, [b'r' | b'R' | b'h' | b'H' | b'n' | b'N', ..])
                    && !is_plain_word(token))
        {
            return None;
        }
        if !is_a_word && !token.is_empty() {
            (cells, tokens, is_after_comma) = (cells + token.len(), tokens + 1, false);
            has_digit |= token.iter().all(u8::is_ascii_digit);
        }
        if is_a_word || next.is_none() {
            if cells >= too_many {
                let is_one_number = has_digit && tokens <= 3 && cells < 2 * too_many;
                (is_one_number && title == Title::Plain && shape == BoardShape::CLASSIC)
                    .then_some(())?;
                title = Title::WithLongNumber;
            }
            (cells, tokens, has_digit) = (0, 0, false);
        }
        match next {
            None => return Some(title),
            Some(b' ' | b':') => {}
            Some(b',') => (cells, is_after_comma) = (cells + 1, true),
            Some(&bracket @ (b'(' | b')')) if !brackets[usize::from(bracket - b'(')] => {
                brackets[usize::from(bracket - b'(')] = true;
            }
            Some(_) => return None,
        }
        at += token.len() + 1;
    }
}
