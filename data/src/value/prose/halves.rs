//! One text that holds a prompt and its reply, as the `text` column of a fine-tuning set does.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memmem;
use serde_json::Value;

use super::chat::{CONTENT_KEYS, ROLE_KEYS, Speaker, choose_turns, is_text_part};
use super::tags;
use crate::value::Notation;

/// The labels that start each half, before a colon or as a heading.
const PUZZLE_LABELS: [&str; 7] =
    ["puzzle", "sudoku", "problem", "question", "input", "instruction", "prompt"];
const ANSWER_LABELS: [&str; 5] = ["solution", "answer", "response", "output", "completion"];
/// Chat templates put the name of a role after one of these.
const BEFORE_A_ROLE: [&str; 3] = ["<|im_start|>", "<|start_header_id|>", "<start_of_turn>"];
/// Other templates have one token for each role.
const ROLE_TOKENS: [(&str, Speaker); 7] = [
    ("<|system|>", Speaker::System),
    ("<|user|>", Speaker::User),
    ("<|assistant|>", Speaker::Assistant),
    ("<｜User｜>", Speaker::User),
    ("<｜Assistant｜>", Speaker::Assistant),
    ("[INST]", Speaker::User),
    ("[/INST]", Speaker::Assistant),
];

pub struct Split<'a> {
    pub prompt: Cow<'a, [u8]>,
    /// It is empty if the text ends before the reply.
    pub reply: Cow<'a, [u8]>,
}

type Turn<'a> = (Speaker, Cow<'a, [u8]>);

/// Where a turn starts in a chat that is rendered as text.
struct Marker {
    speaker: Speaker,
    span: Range<usize>,
}

/// Divides a text by its turns, or failing those by its labels, since a reply may have labels too.
pub fn split(text: &[u8], notation: Notation) -> Option<Split<'_>> {
    let turns = turns_in_json(text).or_else(|| rendered_turns(text));
    let Some(mut turns) = turns else { return split_at_labels(text) };
    let exchange = choose_turns(&turns, notation);
    let mut take = |turn: Option<usize>| turn.map(|turn| std::mem::take(&mut turns[turn].1));
    Some(Split { prompt: take(exchange.prompt)?, reply: take(exchange.reply).unwrap_or_default() })
}

/// Reads a list of turns, or an object that has one.
fn turns_in_json(text: &[u8]) -> Option<Vec<Turn<'static>>> {
    if !matches!(text.trim_ascii_start().first()?, b'[' | b'{') || !text.contains(&b'"') {
        return None;
    }
    let turns_of = |list: &Value| {
        let turns: Vec<_> = list.as_array()?.iter().map(turn_in_json).collect::<Option<_>>()?;
        (!turns.is_empty()).then_some(turns)
    };
    // A field of a CSV file comes with its quotes doubled.
    let undoubled = || serde_json::from_str(&String::from_utf8_lossy(text).replace("\"\"", "\""));
    match serde_json::from_slice(text).or_else(|_| undoubled()).ok()? {
        Value::Object(members) => members.values().find_map(turns_of),
        list => turns_of(&list),
    }
}

fn turn_in_json(turn: &Value) -> Option<Turn<'static>> {
    let role = ROLE_KEYS.iter().find_map(|key| turn[key].as_str())?;
    let content = CONTENT_KEYS.iter().find_map(|key| turn.get(key));
    Some((
        Speaker::of(role.as_bytes()),
        content.map(said_in).unwrap_or_default().into_bytes().into(),
    ))
}

/// The text of a turn. Among its parts, those of another type, such as thinking, are left out.
fn said_in(content: &Value) -> String {
    let is_text =
        |part: &Value| part["type"].as_str().is_none_or(|kind| is_text_part(kind.as_bytes()));
    match content {
        Value::String(text) => text.clone(),
        Value::Object(_) if is_text(content) => said_in(&content["text"]),
        Value::Array(parts) if parts.iter().all(|part| part.is_string() || part.is_object()) => {
            parts.iter().map(said_in).collect::<Vec<_>>().join("\n")
        }
        Value::Array(_) => content.to_string(),
        _ => String::new(),
    }
}

/// Cuts a text at the tokens of a chat template, or failing those at labels such as `User:`.
fn rendered_turns(text: &[u8]) -> Option<Vec<Turn<'_>>> {
    let is_a_chat = |markers: &Vec<Marker>| {
        let has = |speaker| markers.iter().any(|marker| marker.speaker == speaker);
        has(Speaker::Assistant) && (has(Speaker::User) || has(Speaker::System))
    };
    let markers =
        [template_markers, role_labels].into_iter().map(|find| find(text)).find(is_a_chat)?;
    let mut turns = vec![(Speaker::System, text[..markers[0].span.start].into())];
    for (index, marker) in markers.iter().enumerate() {
        let end = markers.get(index + 1).map_or(text.len(), |next| next.span.start);
        turns.push((marker.speaker, text.get(marker.span.end..end).unwrap_or_default().into()));
    }
    Some(turns)
}

fn template_markers(text: &[u8]) -> Vec<Marker> {
    let mut markers = Vec::new();
    for token in BEFORE_A_ROLE {
        for start in memmem::find_iter(text, token) {
            let rest = &text[start + token.len()..];
            let role = &rest[..rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count()];
            let span = start..start + token.len() + role.len();
            markers.push(Marker { speaker: Speaker::of(role), span });
        }
    }
    for (token, speaker) in ROLE_TOKENS {
        let marker = |start| Marker { speaker, span: start..start + token.len() };
        markers.extend(memmem::find_iter(text, token).map(marker));
    }
    markers.sort_by_key(|marker| marker.span.start);
    markers
}

fn role_labels(text: &[u8]) -> Vec<Marker> {
    let marker = |label: Label<'_>| Marker { speaker: Speaker::of(label.word), span: label.span };
    labels(text).map(marker).filter(|marker| marker.speaker != Speaker::Other).collect()
}

/// The reply starts at the first label or tag of an answer after the last label of a puzzle.
fn split_at_labels(text: &[u8]) -> Option<Split<'_>> {
    // A label in the thinking is the model's own.
    let asked = &text[..tags::start_of_thinking(text).unwrap_or(text.len())];
    let puzzle = labels(asked).rfind(|label| label.is_one_of(&PUZZLE_LABELS))?.span.end;
    let rest = &text[puzzle..];
    let label = labels(rest).find(|label| label.is_one_of(&ANSWER_LABELS));
    let start =
        label.map(|label| label.span.start).into_iter().chain(tags::first_opening(rest)).min()?;
    let (prompt, reply) = text.split_at(puzzle + start);
    Some(Split { prompt: prompt.into(), reply: reply.into() })
}

/// The last word before a colon, or of a heading in Markdown.
struct Label<'a> {
    word: &'a [u8],
    /// From the word to the colon or the line's end.
    span: Range<usize>,
}

impl Label<'_> {
    fn is_one_of(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.word.eq_ignore_ascii_case(word.as_bytes()))
    }
}

fn labels(text: &[u8]) -> impl DoubleEndedIterator<Item = Label<'_>> {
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
        (length > 0).then(|| Label { word: &before[start..], span: start..end + 1 })
    })
}
