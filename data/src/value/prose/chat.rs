//! Which turns of a conversation hold the puzzle and the answer.

use super::prompt::puzzle_in_any_size;
use crate::value::{Notation, all_boards, looks_like_a_board};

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
        let mut room = [0; "assistant".len()];
        let Some(lower) = room.get_mut(..role.len()) else { return Self::Other };
        lower.copy_from_slice(role);
        lower.make_ascii_lowercase();
        match &*lower {
            b"system" | b"developer" => Self::System,
            b"user" | b"human" => Self::User,
            b"assistant" | b"gpt" | b"model" | b"ai" | b"bot" | b"chatbot" => Self::Assistant,
            _ => Self::Other,
        }
    }
}

/// Chooses the last turn of the system or the user that has a puzzle, since earlier ones are worked
/// examples, and the assistant's last turn after it. Gives the indexes of the two.
pub fn choose_turns<T: AsRef<[u8]>>(
    count: usize,
    speaker: impl Fn(usize) -> Speaker + Copy,
    said: impl Fn(usize) -> T + Copy,
    notation: Notation,
) -> [Option<usize>; 2] {
    let prompt = choose_prompt(count, speaker, said, notation);
    let last_of = |wanted| {
        let later = (0..count).rev().take_while(|&turn| Some(turn) > prompt);
        later.filter(move |&turn| speaker(turn) == wanted)
    };
    // With no assistant, a role such as `solver` takes its part.
    let has_a_board = |&turn: &usize| !all_boards(said(turn).as_ref(), notation).is_empty();
    let reply = match (0..count).any(|turn| speaker(turn) == Speaker::Assistant) {
        true => last_of(Speaker::Assistant).next(),
        false => last_of(Speaker::Other).find(has_a_board),
    };
    [prompt, reply]
}

/// With no board in any turn, it is the user's first.
fn choose_prompt<T: AsRef<[u8]>>(
    count: usize,
    speaker: impl Fn(usize) -> Speaker + Copy,
    said: impl Fn(usize) -> T + Copy,
    notation: Notation,
) -> Option<usize> {
    // With no user, a role such as `teacher` takes its part, up to the assistant's first turn.
    let first_of = |wanted| (0..count).find(|&turn| speaker(turn) == wanted);
    let first_reply = first_of(Speaker::Assistant).filter(|_| first_of(Speaker::User).is_none());
    let asks = |&turn: &usize| match speaker(turn) {
        Speaker::System | Speaker::User => true,
        Speaker::Other => Some(turn) < first_reply,
        Speaker::Assistant => false,
    };
    let asking = (0..count).filter(asks);
    let puzzle =
        |turn: usize| puzzle_in_any_size(&notation.with_dots(said(turn).as_ref()), notation);
    let has_a_board = |&turn: &usize| puzzle(turn).choice.reading.is_some();

    // Most chats ask in one turn, which then need not be searched.
    let last = asking.clone().next_back()?;
    let first_of_user = first_of(Speaker::User).unwrap_or(last);
    if first_of_user == last && !asking.clone().any(|turn| turn != last && has_a_board(&turn)) {
        return Some(last);
    }
    // A puzzle that cannot be read is chosen too, so that no example stands in for it.
    let has_a_puzzle = |&turn: &usize| {
        let own = puzzle(turn);
        own.is_asked
            || own.choice.reading.is_none()
                && looks_like_a_board(said(turn).as_ref(), notation.sizes)
    };
    let with_a_puzzle = asking.clone().rfind(has_a_puzzle);
    with_a_puzzle.or_else(|| asking.clone().rfind(has_a_board)).or(Some(first_of_user))
}
