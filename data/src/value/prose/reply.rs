//! Which board of a reply is the answer.

use super::answer::marked_answer;
use super::checks::checked_grid;
use super::search::{ProseSearch, QuotedBoard, has_many_digits};
use super::thinking::without_thinking;
use super::{ChosenBoard, Others};
use crate::value::{Blank, BoardShape, Damage, Notation, Reading};

const DIGITS_FOLLOW: Damage =
    Damage::Described("its last board is followed by many digits, in a form that is not read");

/// Takes the last board in the last answer tags, or with no tags the last board, leaving out the thinking.
#[inline]
pub fn answer_in(text: &[u8], notation: Notation, others: Others) -> ChosenBoard {
    let (spoken, thinking) = without_thinking(text);
    let tagged = marked_answer(&spoken, notation.shape());
    let answer = tagged.unwrap_or(&spoken);
    // Whatever comes before it, a full grid at the end is the answer.
    let ending =
        (others == Others::Ignored).then(|| ProseSearch::ending_in_a_full_grid(answer, notation));
    let search = ending.flatten().unwrap_or_else(|| ProseSearch::new(answer, notation));
    let reading = checked_grid(&search, answer, notation).or_else(|| match tagged {
        Some(_) => last_board(&search.boards, answer, notation.shape()),
        None => last_board_or_echo(&search.boards, answer, notation.shape()),
    });
    let whole_boards = match others {
        Others::Counted if answer.len() < text.len() => {
            count_around(answer, &search, text, notation)
        }
        _ => search.whole_boards(),
    };
    ChosenBoard { reading, whole_boards, thinking }
}

/// The whole boards of a text. Its answer is not searched again, unless that was put together from parts.
#[inline]
fn count_around(answer: &[u8], search: &ProseSearch, text: &[u8], notation: Notation) -> u64 {
    let count = |text: &[u8]| match text.len() >= notation.shape().cells() {
        true => ProseSearch::new(text, notation).whole_boards(),
        false => 0,
    };
    let Some(start) = answer.first().and_then(|first| text.element_offset(first)) else {
        return count(text);
    };
    // The tag that opens the answer would only slow the search of its line.
    let tag = text[..start].strip_suffix(b">").and_then(|before| memchr::memrchr(b'<', before));
    let (before, after) = (&text[..tag.unwrap_or(start)], &text[start + answer.len()..]);
    count(before) + search.whole_boards() + count(after)
}

/// No draft stands in for an answer that cannot be read.
fn last_board(boards: &[QuotedBoard], text: &[u8], shape: BoardShape) -> Option<Reading> {
    let last = boards.last()?;
    let is_a_draft = last.reading.is_board() && has_many_digits(&text[last.span.end..], shape);
    Some(if is_a_draft { Reading::Damaged(DIGITS_FOLLOW) } else { last.reading.clone() })
}

/// A last board with blanks may echo the puzzle, which is not known here, so both are given.
fn last_board_or_echo(boards: &[QuotedBoard], text: &[u8], shape: BoardShape) -> Option<Reading> {
    let reading = last_board(boards, text, shape)?;
    let Reading::Board(last, None) = &reading else { return Some(reading) };
    let before = boards.iter().rposition(|seen| seen.digits() != Some(last));
    let Some(before) = before.filter(|_| last.contains(&0)) else { return Some(reading) };
    let has_digits_between = |pair: &[QuotedBoard]| {
        text.get(pair[0].span.end..pair[1].span.start)
            .is_some_and(|between| has_many_digits(between, shape))
    };
    let earlier = match boards[before..].windows(2).any(has_digits_between) {
        true => Err(DIGITS_FOLLOW),
        false => boards[before].reading.resolve(Blank::default()).cloned(),
    };
    Some(Reading::MaybeEcho { last: last.clone(), earlier: earlier.into() })
}
