//! Text that has too few cells between its words for a row.

use crate::value::BoardShape;
use crate::value::reader::{fewest_among_words, is_plain_word};
use crate::word::{bits, bits_of_pairs, starts_of_runs};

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
        let doubtful =
            bits_of_pairs(block, next, |byte, next| (byte == next) | (byte | 32 == b'n'));
        let starts = all & !(all << 1) & all >> 1 & !doubtful;
        // A carry runs through the letters that follow each start.
        Self { starts, letters: all & !all.wrapping_add(starts) }
    }
}

/// From just after a word, moves on through a line as far as it has nothing but words with under
/// `too_many` bytes between them. Gives the start of the last such word, or else `at`.
#[inline(always)]
pub fn last_word_of_plain_text(text: &[u8], at: usize, too_many: u32) -> usize {
    let at = in_blocks_of::<64>(text, at, too_many);
    if text.len() - at <= 64 { in_blocks_of::<16>(text, at, too_many) } else { at }
}

#[inline(always)]
fn in_blocks_of<const N: usize>(text: &[u8], mut at: usize, too_many: u32) -> usize {
    while let Some((block, next)) =
        text[at..].first_chunk::<N>().zip(text.get(at + 1..).and_then(<[u8]>::first_chunk))
    {
        let words = Words::of(block, next);
        // Of these, only line ends, brackets, tags, `&` and backslashes must stop it.
        let is_special = |byte: u8| {
            (byte <= b'\r')
                | (byte | 32 == b'{')
                | (byte == b'<')
                | (byte == b'&')
                | (byte == b'\\')
        };
        let stops = bits(block, is_special)
            | starts_of_runs(!words.letters & u64::MAX >> (64 - N), too_many);
        let before_stop = stops.wrapping_sub(1) & !stops;
        let Some(last) = (words.starts & before_stop).checked_ilog2() else { break };
        at += last as usize;
        if stops != 0 || last == 0 {
            break;
        }
    }
    at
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
