//! The part of a reply that it marks as its answer.

use std::ops::Range;

use memchr::memchr_iter;

use super::tags::{Tag, tags};
use crate::value::reader::{Token, Tokens, is_numeral};
use crate::value::{BoardShape, count};

const ANSWERS: [&str; 3] = ["answer", "solution", "final_answer"];

/// Which of the tags of answers it is, if any.
pub fn kind_of_answer(tag: &Tag<'_>) -> Option<usize> {
    ANSWERS.iter().position(|name| tag.is_named(name))
}

/// What is inside the last answer tags or the last `\boxed{}`, whichever starts later.
pub fn marked_answer(text: &[u8], shape: BoardShape) -> Option<&[u8]> {
    let tagged = in_last_tags(text);
    let later = &text[tagged.as_ref().map_or(0, |span| span.start)..];
    in_last_box(later, shape).map(|span| &later[span]).or(tagged.map(|span| &text[span]))
}

/// An unclosed tag runs to the end. Empty tags do not count, and nor does an unclosed one with no
/// cell after it, since a reply may mention its tags.
fn in_last_tags(text: &[u8]) -> Option<Range<usize>> {
    // From here on, the text is known to have no cell.
    let mut searched_from = text.len();
    let mut closings = [None; ANSWERS.len()];
    for tag in tags(text).rev() {
        let Some(kind) = kind_of_answer(&tag) else { continue };
        if tag.closes {
            closings[kind] = Some(tag.span.start);
            continue;
        }
        match closings[kind].take().map(|end| tag.span.end..end) {
            Some(inner) if !text[inner.clone()].trim_ascii().is_empty() => return Some(inner),
            None if has_a_cell(&text[tag.span.end..searched_from]) => {
                return Some(tag.span.end..text.len());
            }
            Some(_) => {}
            None => searched_from = tag.span.start,
        }
    }
    None
}

/// A box around one row or less, as in `so r1c3 is \boxed{4}`, is a step and no answer.
fn in_last_box(text: &[u8], shape: BoardShape) -> Option<Range<usize>> {
    // A box that is never closed ends where a later one starts, so no byte is gone through twice.
    let mut limit = text.len();
    let mut braces = memchr_iter(b'{', text).rev();
    braces.find_map(|brace| {
        text[..brace].trim_ascii_end().strip_suffix(br"\boxed")?;
        let (rest, mut depth) = (&text[brace + 1..std::mem::replace(&mut limit, brace)], 1);
        let end = rest.iter().position(|&byte| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            depth == 0
        });
        let inner = &rest[..end.unwrap_or(rest.len())];
        let places = if shape.is_large() { 2 } else { 1 };
        let cells = count(inner, |byte| shape.digit_of(byte).is_some());
        // With smaller boxes within it, it goes on past them.
        let end = end.map_or(text.len(), |end| brace + 1 + end);
        (cells > places * shape.side()).then_some(brace + 1..end)
    })
}

/// Whether a digit stands outside any word, and outside the name of the board.
fn has_a_cell(text: &[u8]) -> bool {
    Tokens::new(text, BoardShape::CLASSIC).any(|token| match token {
        Token::Cells(b"9x9") => false,
        Token::Cells(cells) => String::from_utf8_lossy(cells).contains(is_numeral),
        _ => false,
    })
}
