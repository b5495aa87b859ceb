//! Which turns of a conversation hold the puzzle and the answer.

use super::prompt::puzzle_in_any_size;
use crate::value::{Notation, all_boards, looks_like_a_board};

/// The keys under which a turn has its speaker and what is said, as OpenAI, ShareGPT and Gemini
/// name them.
pub const ROLE_KEYS: &[&str] = &["role", "from"];
pub const CONTENT_KEYS: &[&str] = &["content", "value", "text", "parts"];

/// Whether a part of this type is said to the reader. Images and reasoning are not.
pub fn is_text_part(kind: &[u8]) -> bool {
    matches!(kind, b"text" | b"input_text" | b"output_text")
}

/// Who speaks a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    System,
    User,
    Assistant,
    /// A tool, or any role that is not known.
    Other,
}

impl Speaker {
    /// The speaker that a role such as `user` or `gpt` names, in any case.
    pub fn of(role: &[u8]) -> Self {
        match &role.to_ascii_lowercase()[..] {
            b"system" | b"developer" => Self::System,
            b"user" | b"human" => Self::User,
            b"assistant" | b"gpt" | b"model" | b"ai" | b"bot" => Self::Assistant,
            _ => Self::Other,
        }
    }
}

/// The indexes of the turns that count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exchange {
    /// The turn to read with [`Seek::Prompt`](super::Seek::Prompt).
    pub prompt: Option<usize>,
    /// The turn to read with [`Seek::Reply`](super::Seek::Reply).
    pub reply: Option<usize>,
}

/// Chooses the last turn of the system or the user that has a puzzle, since earlier ones are worked
/// examples, and the assistant's last turn after it.
pub fn choose_turns<T: AsRef<[u8]>>(turns: &[(Speaker, T)], notation: Notation) -> Exchange {
    let prompt = choose_prompt(turns, notation);
    let last_of = |speaker| {
        let later = (0..turns.len()).rev().take_while(|&turn| Some(turn) > prompt);
        later.filter(move |&turn| turns[turn].0 == speaker)
    };
    // With no assistant, a role such as `solver` takes its part.
    let has_a_board = |&turn: &usize| !all_boards(turns[turn].1.as_ref(), notation).is_empty();
    let reply = match turns.iter().any(|(speaker, _)| *speaker == Speaker::Assistant) {
        true => last_of(Speaker::Assistant).next(),
        false => last_of(Speaker::Other).find(has_a_board),
    };
    Exchange { prompt, reply }
}

/// With no board in any turn, it is the user's first.
fn choose_prompt<T: AsRef<[u8]>>(turns: &[(Speaker, T)], notation: Notation) -> Option<usize> {
    // With no user, a role such as `teacher` takes its part, up to the assistant's first turn.
    let first_of = |speaker| turns.iter().position(|turn| turn.0 == speaker);
    let first_reply = first_of(Speaker::Assistant).filter(|_| first_of(Speaker::User).is_none());
    let asks = |&turn: &usize| match turns[turn].0 {
        Speaker::System | Speaker::User => true,
        Speaker::Other => Some(turn) < first_reply,
        Speaker::Assistant => false,
    };
    let asking = (0..turns.len()).filter(asks);
    let text = |turn: usize| turns[turn].1.as_ref();
    let puzzle = |turn: usize| puzzle_in_any_size(&notation.with_dots(text(turn)), notation);
    let has_a_board = |&turn: &usize| puzzle(turn).choice.reading.is_some();

    // Most chats ask in one turn, which then need not be searched.
    let last = asking.clone().next_back()?;
    let first_of_user = asking.clone().find(|&turn| turns[turn].0 == Speaker::User).unwrap_or(last);
    if first_of_user == last && !asking.clone().any(|turn| turn != last && has_a_board(&turn)) {
        return Some(last);
    }
    // A puzzle that cannot be read is chosen too, so that no example stands in for it.
    let has_a_puzzle = |&turn: &usize| {
        let own = puzzle(turn);
        own.is_asked
            || own.choice.reading.is_none() && looks_like_a_board(text(turn), notation.sizes)
    };
    let with_a_puzzle = asking.clone().rfind(has_a_puzzle);
    with_a_puzzle.or_else(|| asking.clone().rfind(has_a_board)).or(Some(first_of_user))
}
