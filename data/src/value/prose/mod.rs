//! A string that may hold its board among other text, as a prompt or a model's reply does.
//!
//! The reader finds every board, and the rules of `prompt` or `reply` choose one. A model in
//! training will find any rule that pays for a wrong reply, so a doubtful reply is wrong.

mod answer;
mod chat;
mod checks;
mod halves;
mod prompt;
mod reply;
mod search;
mod tags;
mod thinking;

use std::cell::Cell;

pub use chat::{Speaker, choose_turns};
pub use halves::{Halves, split_at_boards, split_at_marks};
use search::{ProseSearch, QuotedBoard};
pub use thinking::{Thinking, names_thinking};

use super::choice::in_any_size;
use super::field::{as_written_or_offset, read_dotted};
use super::{BoardShape, Damage, Digits, Excerpt, Notation, Reading, glance, is_prose, quick};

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

impl Seek {
    #[inline]
    pub fn is_for_a_puzzle(self) -> bool {
        matches!(self, Self::Prompt | Self::PuzzleHalf)
    }
}

/// Whether the boards that are passed over are counted, for which all of a reply must be read.
#[derive(Clone, Copy, PartialEq)]
pub enum Others {
    Counted,
    Ignored,
}

/// What a value reads as, and what else its text has shown.
pub struct Sought {
    pub reading: Reading,
    /// The whole boards in it that are passed over.
    pub other_boards: u64,
    pub thinking: Option<Thinking>,
}

impl From<Reading> for Sought {
    #[inline(always)]
    fn from(reading: Reading) -> Self {
        Self { reading, other_boards: 0, thinking: None }
    }
}

/// The board that a rule chose, if there was any, and how many whole boards the rule saw.
#[derive(Default)]
struct ChosenBoard {
    reading: Option<Reading>,
    whole_boards: u64,
    thinking: Option<Thinking>,
}

/// Every whole board in a text, in the smallest size that gives any.
pub fn all_boards(text: &[u8], notation: Notation) -> Vec<Digits> {
    if !glance::may_hold_board(text, notation) {
        return Vec::new();
    }
    let text = notation.with_dots(text);
    let in_one_size = |notation| -> Vec<Digits> {
        let found = ProseSearch::new(&text, notation).boards;
        found.iter().filter_map(|seen| seen.digits().cloned()).collect()
    };
    let mut in_each = notation.for_each_size().map(in_one_size);
    in_each.find(|boards| !boards.is_empty()).unwrap_or_default()
}

/// Seeks the board in a text that is not divided any further: all of it is the half that is sought.
#[inline(always)]
pub fn seek_board(text: &[u8], notation: Notation, seek: Seek, others: Others) -> Sought {
    let mut sought = if notation.sizes.are_several() {
        let (reading, (other_boards, thinking)) = in_any_size(notation, |notation| {
            let own = read_in_one_size(text, notation, seek, others);
            (own.reading, (own.other_boards, own.thinking))
        });
        Sought { reading, other_boards, thinking }
    } else {
        read_in_one_size(text, notation, seek, others)
    };
    if seek.is_for_a_puzzle() && !sought.reading.is_board() {
        sought.reading = or_another_size(sought.reading, text, notation, seek);
    }
    sought
}

/// Where a text has no whole board, it may have one of a size that was not asked for. Among words,
/// the reader would take a small one for a few numbers.
#[inline(always)]
pub fn or_another_size(reading: Reading, text: &[u8], notation: Notation, seek: Seek) -> Reading {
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
        let read =
            || read_in_one_size(text, notation.in_shape(*shape), seek, Others::Ignored).reading;
        text.len() >= shape.cells() && digits >= shape.side() && read().digits().is_some()
    };
    notation.sizes.others().find(has_a_board).map(|shape| Damage::Size(shape.side() as u32))
}

#[inline(always)]
fn read_in_one_size(text: &[u8], notation: Notation, seek: Seek, others: Others) -> Sought {
    let text = &*notation.with_dots(text);
    if let Some(reading) = quick::read_printed(text, notation) {
        return reading.into();
    }
    if seek == Seek::Strictly || !has_words_and_room(text, notation.shape()) {
        return read_dotted(text, notation).into();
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

#[inline]
fn read_prose(text: &[u8], notation: Notation, seek: Seek, others: Others) -> Sought {
    if notation.offset == 0 {
        return choose(text, notation, seek, others);
    }
    let (whole_boards, thinking) = (Cell::new(0), Cell::new(None));
    let reading = as_written_or_offset(notation, |notation| {
        let own = choose(text, notation, seek, others);
        let boards = own.other_boards + u64::from(own.reading.digits().is_some());
        whole_boards.set(boards.max(whole_boards.get()));
        thinking.set(own.thinking);
        own.reading
    });
    let other_boards = whole_boards.get().saturating_sub(reading.digits().is_some().into());
    Sought { reading, other_boards, thinking: thinking.get() }
}

#[inline(never)]
fn choose(text: &[u8], notation: Notation, seek: Seek, others: Others) -> Sought {
    let ChosenBoard { reading, whole_boards, thinking } = match seek {
        Seek::Prompt | Seek::PuzzleHalf => prompt::puzzle_in(text, notation).choice,
        Seek::Reply | Seek::AnswerHalf => reply::answer_in(text, notation, others),
        Seek::Either | Seek::Strictly => either(text, notation),
    };
    let nothing = || Reading::Other(Damage::NoCells(Excerpt::new(text.trim_ascii())));
    let reading = reading.unwrap_or_else(nothing);
    let other_boards = whole_boards.saturating_sub(reading.digits().is_some().into());
    Sought { reading, other_boards, thinking }
}

fn either(text: &[u8], notation: Notation) -> ChosenBoard {
    let choice = reply::answer_in(text, notation, Others::Counted);
    let reading = match choice.reading {
        Some(reading) if reading.is_board() => Some(reading),
        in_a_reply => {
            let boards = ProseSearch::new(text, notation).boards;
            let is_a_puzzle =
                |seen: &&QuotedBoard| seen.digits().is_some_and(|own| own.contains(&0));
            // A prompt may end with a sample of the format.
            let before_a_sample = boards
                .last()
                .filter(|last| last.is_sample)
                .and_then(|_| boards.iter().rfind(|seen| !seen.is_sample).filter(is_a_puzzle));
            let reading_of = |seen: &QuotedBoard| seen.reading.clone();
            before_a_sample.map(reading_of).or(in_a_reply).or(boards.last().map(reading_of))
        }
    };
    let reading = reading.map(|reading| match reading.digits() {
        Some(digits) if digits.contains(&0) => Reading::Mentioned(digits.clone()),
        _ => reading,
    });
    ChosenBoard { reading, ..choice }
}
