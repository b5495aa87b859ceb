//! A string that may hold its board among other text, as a prompt or a model's reply does.
//!
//! The reader finds every board, and the rules of `prompt` or `reply` choose one. A model in
//! training will find any rule that pays for a wrong reply, so a doubtful reply is wrong.

mod chat;
mod halves;
mod prompt;
mod reply;
mod search;
mod tags;

use std::cell::Cell;

pub use chat::{CONTENT_KEYS, Exchange, ROLE_KEYS, Speaker, choose_turns, is_text_part};
use search::Search;

use super::choice::in_any_size;
use super::field::{as_written_or_offset, read_dotted};
use super::{Agreement, BoardShape, Damage, Digits, Excerpt, Notation, Reading, glance, is_prose};

/// Where the board of a string is sought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seek {
    /// All of it must be the board.
    Strictly,
    /// It is the puzzle, among worked examples and samples of the format.
    Prompt,
    /// It is the answer, among thinking and drafts.
    Reply,
    /// As in a reply if that gives a board, and otherwise the last board anywhere.
    Either,
    /// In the first half of a text that holds a prompt and its reply.
    PuzzleHalf,
    /// In the second half of such a text.
    AnswerHalf,
}

/// What one text shows while the role of its field is not known.
pub struct Sampled {
    /// What it reads as with [`Seek::Either`].
    pub reading: Reading,
    /// All its whole boards, if it has any besides that one.
    pub boards: Vec<Digits>,
    /// What its halves read as, if it holds both a prompt and a reply.
    pub halves: Option<Halves>,
}

pub struct Halves {
    pub puzzle: Reading,
    pub answer: Reading,
}

/// Whether the boards that are passed over are counted, for which all of a reply must be read.
#[derive(Clone, Copy, PartialEq)]
enum Others {
    Counted,
    Ignored,
}

/// The board that a rule chose, if there was any, and how many whole boards the rule saw.
struct Choice {
    reading: Option<Reading>,
    whole_boards: u64,
}

/// Reads a string, and counts the whole boards in it that are passed over.
#[inline(always)]
pub fn read_value(text: &[u8], notation: Notation, seek: Seek) -> (Reading, u64) {
    read(text, notation, seek, Others::Counted)
}

/// The same with no count, which is faster for a reply with tags.
pub fn find_board(text: &[u8], notation: Notation, seek: Seek) -> Reading {
    read(text, notation, seek, Others::Ignored).0
}

pub fn sample_text(text: &[u8], notation: Notation) -> Sampled {
    let (reading, other_boards) = read_value(text, notation, Seek::Either);
    let reading = or_another_size(reading, text, notation, Seek::Either);
    let has_words = is_prose(text, notation.shape());
    // Two boards with only a space or a comma between them read as no board.
    let may_have_more = other_boards > 0 || !has_words && reading.digits().is_none();
    let boards = may_have_more.then(|| all_boards(text, notation));
    let boards = boards
        .filter(|boards| boards.len() > reading.digits().is_some().into())
        .unwrap_or_default();
    let may_have_halves =
        has_words && (!reading.is_other() || text.contains(&b'\\')) || !boards.is_empty();
    let halves = may_have_halves.then(|| sample_halves(text, notation)).flatten();
    let reading = match &halves {
        Some(halves) if reading.digits().is_none() && halves.answer.is_board() => {
            halves.answer.clone()
        }
        _ => reading,
    };
    Sampled { reading, boards, halves }
}

fn sample_halves(text: &[u8], notation: Notation) -> Option<Halves> {
    let split = halves::split(text, notation)?;
    let puzzle = find_board(&split.prompt, notation, Seek::Prompt);
    let answer = find_board(&split.reply, notation, Seek::Reply);
    let boards = answer.digits().zip(puzzle.digits());
    let agree = boards.is_some_and(|(answer, puzzle)| Agreement::of(answer, puzzle).is_some());
    (if split.is_marked { !puzzle.is_other() } else { agree }).then_some(Halves { puzzle, answer })
}

/// Every whole board in a text, in the smallest size that gives any.
pub fn all_boards(text: &[u8], notation: Notation) -> Vec<Digits> {
    if !glance::may_hold_board(text, notation) {
        return Vec::new();
    }
    let text = notation.with_dots(text);
    let in_one_size = |notation| -> Vec<Digits> {
        let found = Search::new(&text, notation).boards;
        found.iter().filter_map(|seen| seen.digits().cloned()).collect()
    };
    let mut in_each = notation.for_each_size().map(in_one_size);
    in_each.find(|boards| !boards.is_empty()).unwrap_or_default()
}

#[inline(always)]
fn read(text: &[u8], notation: Notation, seek: Seek, others: Others) -> (Reading, u64) {
    let (reading, other_boards) = if notation.sizes.are_several() {
        in_any_size(notation, |notation| read_in_one_size(text, notation, seek, others))
    } else {
        read_in_one_size(text, notation, seek, others)
    };
    match seek {
        Seek::Prompt | Seek::PuzzleHalf => {
            (or_another_size(reading, text, notation, seek), other_boards)
        }
        _ => (reading, other_boards),
    }
}

/// Where a text has no whole board, it may have one of a size that was not asked for. Among words,
/// the reader would take a small one for a few numbers.
#[inline(always)]
fn or_another_size(reading: Reading, text: &[u8], notation: Notation, seek: Seek) -> Reading {
    match reading {
        Reading::Damaged(damage) | Reading::Other(damage) if !damage.is_foreign() => {
            other_size(text, notation, seek).map_or(reading, Reading::Damaged)
        }
        _ => reading,
    }
}

#[inline(never)]
fn other_size(text: &[u8], notation: Notation, seek: Seek) -> Option<Damage> {
    if !is_prose(text, notation.shape()) {
        return None;
    }
    let digits = glance::count(text, |byte| byte.is_ascii_digit());
    let has_a_board = |shape: &BoardShape| {
        let read = || read_in_one_size(text, notation.in_shape(*shape), seek, Others::Ignored).0;
        text.len() >= shape.cells() && digits >= shape.side() && read().digits().is_some()
    };
    notation.sizes.others().find(has_a_board).map(|shape| Damage::Size(shape.side() as u32))
}

#[inline(always)]
fn read_in_one_size(text: &[u8], notation: Notation, seek: Seek, others: Others) -> (Reading, u64) {
    if matches!(seek, Seek::PuzzleHalf | Seek::AnswerHalf) {
        return read_half(text, notation, seek, others);
    }
    let text = &*notation.with_dots(text);
    if seek == Seek::Strictly || !has_words_and_room(text, notation.shape()) {
        return (read_dotted(text, notation), 0);
    }
    read_prose(text, notation, seek, others)
}

/// Whether a text is searched for a board among words.
#[inline]
pub fn has_words_and_room(text: &[u8], shape: BoardShape) -> bool {
    /// Bytes of two rows and a word, or on the smallest board of all its cells and a letter.
    const SHORTEST: usize = 20;
    text.len() >= SHORTEST.min(shape.cells() + 1) && is_prose(text, shape)
}

/// A text that is not divided is all prompt.
#[inline(never)]
fn read_half(text: &[u8], notation: Notation, half: Seek, others: Others) -> (Reading, u64) {
    let read = |text: &[u8], seek| read_in_one_size(text, notation, seek, others);
    match (halves::split(text, notation), half) {
        (Some(split), Seek::PuzzleHalf) => read(&split.prompt, Seek::Prompt),
        (None, Seek::PuzzleHalf) => read(text, Seek::Prompt),
        (Some(split), _) => read(&split.reply, Seek::Reply),
        (None, _) => (Reading::Other(Damage::Absent), 0),
    }
}

#[inline(never)]
fn read_prose(text: &[u8], notation: Notation, seek: Seek, others: Others) -> (Reading, u64) {
    let whole_boards = Cell::new(0);
    let reading = as_written_or_offset(notation, |notation| {
        let choice = match seek {
            Seek::Prompt => prompt::puzzle_in(text, notation).choice,
            Seek::Reply => reply::answer_in(text, notation, others),
            _ => either(text, notation),
        };
        whole_boards.set(choice.whole_boards.max(whole_boards.get()));
        choice.reading.unwrap_or(Reading::Other(Damage::NoCells(Excerpt::new(text.trim_ascii()))))
    });
    let others = whole_boards.get().saturating_sub(reading.digits().is_some().into());
    (reading, others)
}

fn either(text: &[u8], notation: Notation) -> Choice {
    let choice = reply::answer_in(text, notation, Others::Counted);
    let anywhere = || Search::new(text, notation).boards.pop().map(|last| last.reading);
    let reading = choice.reading.or_else(anywhere).map(|reading| match reading.digits() {
        Some(digits) if digits.contains(&0) => Reading::Mentioned(digits.clone()),
        _ => reading,
    });
    Choice { reading, ..choice }
}
