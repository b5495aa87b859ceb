//! One text that holds a prompt and its reply, as the `text` column of a fine-tuning set does.

use std::borrow::Cow;
use std::ops::Range;

use super::chat::{Speaker, choose_turns};
use super::search::ProseSearch;
use super::tags::{Tag, tags};
use super::thinking::{first_opening, names_thinking, start_of_thinking};
use crate::value::{Notation, is_prose};

/// The labels that start each half, before a colon or as a heading.
const PUZZLE_LABELS: [&str; 7] =
    ["puzzle", "sudoku", "problem", "question", "input", "instruction", "prompt"];
const ANSWER_LABELS: [&str; 5] = ["solution", "answer", "response", "output", "completion"];
pub struct Halves<'a> {
    pub prompt: Cow<'a, [u8]>,
    /// It is empty if the text ends before the reply.
    pub reply: Cow<'a, [u8]>,
    /// Whether turns or labels divide it. Otherwise only its boards do.
    pub is_marked: bool,
}

type TextTurn<'a> = (Speaker, Cow<'a, [u8]>);

/// Where a turn starts in a chat that is rendered as text.
struct Marker {
    speaker: Speaker,
    span: Range<usize>,
}

/// Divides a text by its turns, or failing those by its labels, since a reply may have labels too.
pub fn split_at_marks(text: &[u8], notation: Notation) -> Option<Halves<'_>> {
    match rendered_turns(text) {
        Some(turns) => split_at_turns(turns, notation),
        None => split_at_labels(text),
    }
}

/// Divides a text after its first board.
pub fn split_at_boards(text: &[u8], notation: Notation) -> Option<Halves<'static>> {
    notation.for_each_size().find_map(|own| split_after_puzzle(text, own))
}

fn split_at_turns(mut turns: Vec<TextTurn<'_>>, notation: Notation) -> Option<Halves<'_>> {
    let [prompt, reply] =
        choose_turns(turns.len(), |turn| turns[turn].0, |turn| &turns[turn].1, notation);
    let mut take = |turn: Option<usize>| turn.map(|turn| std::mem::take(&mut turns[turn].1));
    let (prompt, reply) = (take(prompt)?, take(reply).unwrap_or_default());
    Some(Halves { prompt, reply, is_marked: true })
}

/// For a text such as `PUZZLE <sep> SOLUTION`.
fn split_after_puzzle(text: &[u8], notation: Notation) -> Option<Halves<'static>> {
    let text = &*notation.with_dots(text);
    let boards = ProseSearch::new(text, notation).boards;
    let [first, later @ ..] = &boards[..] else { return None };
    let is_in_thinking = start_of_thinking(text).is_some_and(|at| at < first.span.start);
    if is_in_thinking || !first.digits()?.contains(&0) {
        return None;
    }
    let rest = &text[first.span.end..];
    let reply = match later {
        _ if is_prose(rest, notation.shape()) => rest,
        [only] => &text[only.span.clone()],
        _ => return None,
    };
    let prompt = text[first.span.clone()].to_vec().into();
    Some(Halves { prompt, reply: reply.to_vec().into(), is_marked: false })
}

/// Cuts a text at the tokens of a chat template, or failing those at labels such as `User:`.
fn rendered_turns(text: &[u8]) -> Option<Vec<TextTurn<'_>>> {
    let is_a_chat = |markers: &Vec<Marker>| {
        let has = |speaker| markers.iter().any(|marker| marker.speaker == speaker);
        has(Speaker::Assistant) && (has(Speaker::User) || has(Speaker::System))
    };
    let markers =
        [template_markers, role_labels].into_iter().map(|find| find(text)).find(is_a_chat)?;
    let mut turns = Vec::with_capacity(markers.len() + 1);
    turns.push((Speaker::System, text[..markers[0].span.start].into()));
    for (index, marker) in markers.iter().enumerate() {
        let end = markers.get(index + 1).map_or(text.len(), |next| next.span.start);
        turns.push((marker.speaker, text.get(marker.span.end..end).unwrap_or_default().into()));
    }
    Some(turns)
}

/// A turn starts at a special token beside the name of a role: `<|user|>`, or `<|im_start|>user`.
fn template_markers(text: &[u8]) -> Vec<Marker> {
    let (mut markers, mut before_roles) = (Vec::new(), None);
    for tag in tags(text).filter(|tag| !names_thinking(tag.name)) {
        let word = tag.next_word(text);
        let with_word = tag.span.start..tag.span.end + word.len();
        // A template ends the role with a line end or a token, where `<|message|>User wants…` goes on.
        let is_a_role = match text.get(with_word.end) {
            Some(b' ') => tag.is_special && word.iter().all(u8::is_ascii_lowercase),
            next => matches!(next, None | Some(b'\n' | b'\r' | b'<' | b'\\')),
        };
        let speaker = if is_a_role && !tag.closes { Speaker::of(word) } else { Speaker::Other };
        // The token that has come before one role comes before that of a tool too.
        if speaker != Speaker::Other || !word.is_empty() && before_roles == Some(tag.name) {
            markers.push(Marker { speaker, span: with_word });
            before_roles = Some(tag.name);
        } else if let Some(speaker) = speaker_in(&tag) {
            markers.push(Marker { speaker, span: tag.span });
        }
    }
    markers
}

/// Mistral names no role, and puts the turn of the user between `[INST]` and `[/INST]`.
fn speaker_in(tag: &Tag<'_>) -> Option<Speaker> {
    if tag.name == b"INST" {
        return Some(if tag.closes { Speaker::Assistant } else { Speaker::User });
    }
    tag.words().map(Speaker::of).find(|&speaker| speaker != Speaker::Other && !tag.closes)
}

fn role_labels(text: &[u8]) -> Vec<Marker> {
    let marker =
        |label: TurnLabel<'_>| Marker { speaker: Speaker::of(label.word), span: label.span };
    labels(text).map(marker).filter(|marker| marker.speaker != Speaker::Other).collect()
}

/// The reply starts at the first label or tag of an answer after the last label of a puzzle.
fn split_at_labels(text: &[u8]) -> Option<Halves<'_>> {
    // A label in the thinking is the model's own.
    let asked = &text[..start_of_thinking(text).unwrap_or(text.len())];
    let puzzle = labels(asked).rfind(|label| label.is_one_of(&PUZZLE_LABELS))?.span.end;
    let rest = &text[puzzle..];
    let label = labels(rest).find(|label| label.is_one_of(&ANSWER_LABELS));
    let start = label.map(|label| label.span.start).into_iter().chain(first_opening(rest)).min()?;
    let (prompt, reply) = text.split_at(puzzle + start);
    Some(Halves { prompt: prompt.into(), reply: reply.into(), is_marked: true })
}

/// The last word before a colon, or of a heading in Markdown.
struct TurnLabel<'a> {
    word: &'a [u8],
    /// From the word to the colon or the line's end.
    span: Range<usize>,
}

impl TurnLabel<'_> {
    fn is_one_of(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.word.eq_ignore_ascii_case(word.as_bytes()))
    }
}

fn labels(text: &[u8]) -> impl DoubleEndedIterator<Item = TurnLabel<'_>> {
    let ends_a_heading = |end: usize| {
        let start = memchr::memrchr(b'\n', &text[..end]).map_or(0, |before| before + 1);
        text[start] == b'#'
    };
    let ends = memchr::memchr2_iter(b':', b'\n', text);
    ends.filter(move |&end| text[end] == b':' || ends_a_heading(end)).filter_map(|end| {
        let wrapping = text[..end].iter().rev().take_while(|byte| b"*\"'\r".contains(byte)).count();
        let before = &text[..end - wrapping];
        let length = before.iter().rev().take_while(|byte| byte.is_ascii_alphabetic()).count();
        let start = before.len() - length;
        (length > 0).then(|| TurnLabel { word: &before[start..], span: start..end + 1 })
    })
}
