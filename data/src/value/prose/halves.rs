//! One text that holds a prompt and its reply, as the `text` column of a fine-tuning set does.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memmem;
use serde_json::Value;

use super::chat::{CONTENT_KEYS, ROLE_KEYS, Speaker, choose_turns, is_text_part};
use super::search::Search;
use super::tags;
use crate::value::{BoardShape, Notation, is_prose};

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
    /// Whether turns or labels divide it. Otherwise only its boards do.
    pub is_marked: bool,
}

type Turn<'a> = (Speaker, Cow<'a, [u8]>);

/// Where a turn starts in a chat that is rendered as text.
struct Marker {
    speaker: Speaker,
    span: Range<usize>,
}

/// Divides a text by its turns, or failing those by its labels, since a reply may have labels too.
/// With neither, it is divided after its first board.
pub fn split(text: &[u8], notation: Notation) -> Option<Split<'_>> {
    let json = parse_json(text);
    let turns = json.as_ref().and_then(turns_in_json).or_else(|| rendered_turns(text));
    let by_marks = match turns {
        Some(turns) => split_at_turns(turns, notation),
        None => split_at_labels(text),
    };
    let by_boards =
        |text: &[u8]| notation.for_each_size().find_map(|own| split_after_puzzle(text, own));
    by_marks.or_else(|| by_boards(as_plain_text(&json?).as_bytes())).or_else(|| by_boards(text))
}

fn split_at_turns(mut turns: Vec<Turn<'_>>, notation: Notation) -> Option<Split<'_>> {
    let exchange = choose_turns(&turns, notation);
    let mut take = |turn: Option<usize>| turn.map(|turn| std::mem::take(&mut turns[turn].1));
    let (prompt, reply) = (take(exchange.prompt)?, take(exchange.reply).unwrap_or_default());
    Some(Split { prompt, reply, is_marked: true })
}

/// For a text such as `PUZZLE <sep> SOLUTION`.
fn split_after_puzzle(text: &[u8], notation: Notation) -> Option<Split<'static>> {
    let text = &*notation.with_dots(text);
    let boards = Search::new(text, notation).boards;
    let [first, later @ ..] = &boards[..] else { return None };
    let is_in_thinking = tags::start_of_thinking(text).is_some_and(|at| at < first.span.start);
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
    Some(Split { prompt, reply: reply.to_vec().into(), is_marked: false })
}

/// The value of a text that is JSON with strings in it.
fn parse_json(text: &[u8]) -> Option<Value> {
    if !matches!(text.trim_ascii_start().first()?, b'[' | b'{' | b'"') || !text.contains(&b'"') {
        return None;
    }
    // A field of a CSV file comes with its quotes doubled.
    let undoubled = || serde_json::from_str(&String::from_utf8_lossy(text).replace("\"\"", "\""));
    serde_json::from_slice(text).or_else(|_| undoubled()).ok()
}

/// The values within some JSON, with a word between them so that their rows make no one grid.
fn as_plain_text(json: &Value) -> String {
    let joined = |values: Vec<String>| values.join("\nand\n");
    let is_several = |item: &Value| {
        item.is_object() || item.as_str().is_some_and(|own| own.len() > BoardShape::WIDEST)
    };
    match json {
        Value::String(text) => {
            parse_json(text.as_bytes()).as_ref().map_or(text.clone(), as_plain_text)
        }
        Value::Array(items) if items.iter().any(is_several) => {
            joined(items.iter().map(as_plain_text).collect())
        }
        Value::Object(members) => joined(
            members.iter().flat_map(|(key, own)| [key.clone(), as_plain_text(own)]).collect(),
        ),
        _ => json.to_string(),
    }
}

/// Reads a list of turns, or an object that has one.
fn turns_in_json(json: &Value) -> Option<Vec<Turn<'static>>> {
    let turns_of = |list: &Value| {
        let turns: Vec<_> = list.as_array()?.iter().map(turn_in_json).collect::<Option<_>>()?;
        (!turns.is_empty()).then_some(turns)
    };
    match json {
        Value::Object(members) => members.values().find_map(turns_of),
        list => turns_of(list),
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
    Some(Split { prompt: prompt.into(), reply: reply.into(), is_marked: true })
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
