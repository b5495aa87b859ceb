//! Which board of a reply is the answer.

use super::answer::marked_answer;
use super::checks::checked_grid;
use super::search::{ProseSearch, QuotedBoard, has_many_digits, skim_prose};
use super::thinking::without_thinking;
use super::{ChosenBoard, Others};
use crate::value::{Blank, BoardShape, Damage, Notation, Reading};

const DIGITS_FOLLOW: Damage =
    Damage::Described("its last board is followed by many digits, in a form that is not read");

/// Takes the last board in the last answer tags, or with no tags the last board, leaving out the thinking.
pub fn answer_in(text: &[u8], notation: Notation, others: Others) -> ChosenBoard {
    let (spoken, thinking) = without_thinking(text);
    let tagged = marked_answer(&spoken, notation.shape());
    let answer = tagged.unwrap_or(&spoken);
    // Whatever comes before it, a full grid at the end is the answer.
    let is_full = |last: &QuotedBoard| last.digits().is_some_and(|digits| !digits.contains(&0));
    let search = match skim_prose(answer, notation, others == Others::Ignored) {
        Some(own) if own.is_whole || own.boards.last().is_some_and(is_full) => {
            ProseSearch::of_boards(own.boards)
        }
        _ => ProseSearch::with_care(answer, notation),
    };
    let reading = checked_grid(&search, answer, notation).or_else(|| match tagged {
        Some(_) => last_board(&search.boards, answer, notation.shape()),
        None => last_board_or_echo(&search.boards, answer, notation.shape()),
    });
    let whole_boards = match others {
        Others::Counted if answer.len() < text.len() => {
            count_around(answer, &search, text, notation)
                .unwrap_or_else(|| ProseSearch::new(text, notation).whole_boards())
        }
        _ => search.whole_boards(),
    };
    ChosenBoard { reading, whole_boards, thinking }
}

/// The whole boards of a text, without a second search of the part that is its answer.
fn count_around(
    answer: &[u8],
    search: &ProseSearch,
    text: &[u8],
    notation: Notation,
) -> Option<u64> {
    let start = text.element_offset(answer.first().filter(|_| search.pieces.is_empty())?)?;
    let count = |text: &[u8]| Some(skim_prose(text, notation, false)?.boards.len() as u64);
    Some(count(&text[..start])? + search.whole_boards() + count(&text[start + answer.len()..])?)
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
