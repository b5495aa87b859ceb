//! A model's thinking, which is never its answer.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::answer::kind_of_answer;
use super::tags::{Tag, tags};

/// A name with one of these in it is that of thinking.
const STEMS: [&str; 4] = ["think", "thought", "reason", "analysis"];
/// It stands where thinking was cut out, so that the rows on either side make no grid.
const CUT: &[u8] = b"\n```\n";

/// What a prompt or a reply says about thinking that runs from the one into the other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Thinking {
    /// The prompt ends by opening it.
    Opened { ends_at_an_answer: bool },
    /// The reply closes it.
    Closed,
    /// The reply does not, but has an answer tag.
    LeftForAnAnswer,
}

impl Thinking {
    /// Whether all of a reply lies within the thinking that this prompt has opened.
    pub fn covers(self, reply: Option<Self>) -> bool {
        match (self, reply) {
            (Self::Opened { ends_at_an_answer }, Some(Self::LeftForAnAnswer)) => !ends_at_an_answer,
            (Self::Opened { .. }, reply) => reply != Some(Self::Closed),
            _ => false,
        }
    }
}

/// Whether a key, a role, or the type of a part names thinking, as `reasoning_content` does.
pub fn names_thinking(name: &[u8]) -> bool {
    stem_of(name).is_some()
}

fn stem_of(name: &[u8]) -> Option<usize> {
    let has = |stem: &&str| {
        let is_it = |own: &[u8]| {
            own[0] | 32 == stem.as_bytes()[0] && own.eq_ignore_ascii_case(stem.as_bytes())
        };
        name.windows(stem.len()).any(is_it)
    };
    STEMS.iter().position(has)
}

/// The start of some thinking.
#[derive(Clone, Copy)]
struct Opening {
    /// Its counterpart has the same. A channel has none, and runs to the next.
    stem: Option<usize>,
    ends_at_an_answer: bool,
}

const CHANNEL: Opening = Opening { stem: None, ends_at_an_answer: true };

/// What a tag does to thinking.
enum Effect {
    Opens(Opening),
    /// With no stem it closes any, as the start of a final channel does.
    Closes(Option<usize>),
    StartsAnswer,
}

/// The effect of a tag, and the span of all that has it.
fn effect(tag: &Tag<'_>, text: &[u8]) -> Option<(Effect, Range<usize>)> {
    if kind_of_answer(tag).is_some() {
        return (!tag.closes).then(|| (Effect::StartsAnswer, tag.span.clone()));
    }
    if tag.is_special && tag.is_named("channel") {
        let name = if tag.closes { b"" } else { tag.next_word(text) };
        let is_spoken = tag.closes || name == b"final";
        let effect = if is_spoken { Effect::Closes(None) } else { Effect::Opens(CHANNEL) };
        return Some((effect, tag.span.start..tag.span.end + name.len()));
    }
    // Some templates say `<no_think>` to turn it off.
    let stem = Some(stem_of(tag.name).filter(|_| !tag.has_word("no"))?);
    let ends_at_an_answer = !text[tag.span.clone()].eq_ignore_ascii_case(b"<think>");
    let opening = Opening { stem, ends_at_an_answer };
    Some((if tag.closes { Effect::Closes(stem) } else { Effect::Opens(opening) }, tag.span.clone()))
}

fn effects(text: &[u8]) -> impl DoubleEndedIterator<Item = (Effect, Range<usize>)> {
    tags(text).filter_map(|tag| effect(&tag, text))
}

/// Where the last thinking starts.
pub fn start_of_thinking(text: &[u8]) -> Option<usize> {
    effects(text)
        .rfind(|(effect, _)| matches!(effect, Effect::Opens(_)))
        .map(|(_, span)| span.start)
}

/// Where the first thinking or answer starts.
pub fn first_opening(text: &[u8]) -> Option<usize> {
    effects(text)
        .find(|(effect, _)| !matches!(effect, Effect::Closes(_)))
        .map(|(_, span)| span.start)
}

/// The thinking that a prompt ends by opening, as chat templates do with `assistant\n<think>\n`.
#[inline]
pub fn opened_by(prompt: &[u8]) -> Option<Thinking> {
    let prompt = prompt.trim_ascii_end();
    // Most end with a sentence or a cell.
    if matches!(prompt, [.., b'.' | b'0'..=b'9']) {
        return None;
    }
    let prompt = prompt.strip_suffix(b"<|message|>").unwrap_or(prompt);
    let last_line = &prompt[memchr::memrchr(b'\n', prompt).unwrap_or(0)..];
    match effects(last_line).next_back()? {
        (Effect::Opens(Opening { ends_at_an_answer, .. }), span) if span.end == last_line.len() => {
            Some(Thinking::Opened { ends_at_an_answer })
        }
        _ => None,
    }
}

/// What a reply says aloud: all but what is inside thinking, closed or not, or before a lone end of it.
pub fn without_thinking(text: &[u8]) -> (Cow<'_, [u8]>, Option<Thinking>) {
    let (text, mut open, mut exit) = without_bare_channels(text);
    let mut spoken: Vec<&[u8]> = Vec::new();
    let (mut depth, mut start) = (usize::from(open.is_some()), 0);
    for (effect, span) in effects(text) {
        match (effect, open) {
            (Effect::Opens(opening), None) => {
                spoken.push(&text[start..span.start]);
                (open, depth) = (Some(opening), 1);
            }
            // Within thinking, tags of another name are only mentioned.
            (Effect::Opens(inner), Some(outer)) => {
                depth += usize::from(inner.stem.is_some() && inner.stem == outer.stem);
            }
            (Effect::Closes(_), None) => {
                spoken.clear();
                (start, exit) = (span.end, Some(Thinking::Closed));
            }
            (Effect::Closes(stem), Some(outer)) if stem.is_none() || stem == outer.stem => {
                depth = if stem.is_none() { 0 } else { depth - 1 };
                if depth == 0 {
                    (open, start, exit) = (None, span.end, Some(Thinking::Closed));
                }
            }
            (Effect::Closes(_), Some(_)) => {}
            (Effect::StartsAnswer, outer) => {
                exit = exit.or(Some(Thinking::LeftForAnAnswer));
                if outer.is_some_and(|outer| outer.ends_at_an_answer) {
                    (open, start) = (None, span.start);
                }
            }
        }
    }
    let last = if open.is_none() { &text[start..] } else { &[] };
    if spoken.iter().all(|part| part.trim_ascii().is_empty()) {
        return (last.into(), exit);
    }
    spoken.push(last);
    (spoken.join(CUT).into(), exit)
}

/// With its tokens stripped, Harmony reads `analysisWe try…assistantfinalHere it is`. Gives the text of
/// its last channel, whether that is thinking, and whether it has closed any.
fn without_bare_channels(text: &[u8]) -> (&[u8], Option<Opening>, Option<Thinking>) {
    static FINAL: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("assistantfinal"));
    if let Some(at) = FINAL.find_iter(text).last() {
        return (&text[at + FINAL.needle().len()..], None, Some(Thinking::Closed));
    }
    // A reply may well start with `analysis of row 1` or `analysis:`.
    let rest = text.trim_ascii_start().strip_prefix(b"analysis");
    let is_open = rest.is_some_and(|rest| !matches!(rest, [b' ' | b':', ..]));
    (text, is_open.then_some(CHANNEL), None)
}
