//! Conversations and messages: who speaks each turn, and what it says aloud.
//!
//! ```text
//! [{"role": "user", "content": "…"},                                  a turn
//!  {"role": "model", "parts": [{"text": "…", "thought": true},        a part that is thinking
//!                              {"text": "…"}]}]                       a part that is said
//! ```

use std::borrow::Cow;

use super::node::{Kind, Tree, Voice};
use super::string::parsed;
use crate::value::{BoardShape, Digits, Notation, Seek, Speaker, choose_turns, names_thinking};

/// The keys under which a turn has its speaker and what is said, as OpenAI, ShareGPT and Gemini
/// name them.
pub const ROLE_KEYS: &[&str] = &["role", "from"];
pub const CONTENT_KEYS: &[&str] = &["content", "value", "text", "parts"];

#[derive(Clone, Copy)]
pub struct Turn {
    /// Its place in the conversation.
    pub index: usize,
    pub speaker: Speaker,
    /// The node of what is said.
    pub content: usize,
}

/// The boards of a conversation or a message that are not read.
#[derive(Default)]
pub struct Unspoken {
    pub in_thinking: Vec<Digits>,
    /// In earlier turns, or in the calls of tools.
    pub elsewhere: Vec<Digits>,
}

/// Deciding what an object or a list is, when it is closed.
impl Tree {
    /// Whether it has a role and content, so that its other strings may change what that is.
    pub fn is_message(&self, object: usize, source: &[u8]) -> bool {
        self.member(object, ROLE_KEYS, source)
            .and(self.member(object, CONTENT_KEYS, source))
            .is_some()
    }

    #[inline]
    pub(super) fn close_message(&mut self, object: usize, source: &[u8]) {
        let Some(role) = self.string_member(object, ROLE_KEYS, source) else { return };
        let Some(content) = self.member(object, CONTENT_KEYS, source) else { return };
        if self.is_thinking(object, source) {
            return self.silence(content);
        }
        if Speaker::of(role) == Speaker::Assistant {
            self.nodes[content].voice = Voice::Assistant;
        }
        let is_a_part = |part: usize| {
            self.nodes[part].kind == Kind::Text || self.member(part, &["type"], source).is_some()
        };
        let has_text = |part: usize| self.string_member(part, &["text"], source).is_some();
        if self.nodes[content].kind == Kind::List
            && (self.children(content).all(is_a_part) || self.children(content).any(has_text))
        {
            self.nodes[content].kind = Kind::Parts;
        }
    }

    fn silence(&mut self, node: usize) {
        (self.nodes[node].kind, self.nodes[node].voice) = (Kind::Parts, Voice::Silent);
    }

    pub(super) fn close_turns_or_parts(&mut self, list: usize, source: &[u8]) {
        // A message that counts its own tokens is a whole response, and no turn.
        if self.children(list).any(|item| self.member(item, &["usage"], source).is_some()) {
            return;
        }
        if self.has_only_parts(list, source) {
            let is_a_reply = self.children(list).any(|item| self.speaker(item, source).is_some());
            self.nodes[list].kind = Kind::Parts;
            self.nodes[list].voice = if is_a_reply { Voice::Assistant } else { Voice::Unknown };
        } else if self.is_chat(list, source) {
            self.nodes[list].kind = Kind::Chat;
            let is_all_thought =
                |&turn: &usize| self.is_thinking(turn, source) && !self.is_message(turn, source);
            for turn in self.children(list).filter(is_all_thought).collect::<Vec<_>>() {
                self.silence(turn);
            }
        }
    }

    /// Whether a list with no role around it is one message, as the `output` of OpenAI's Responses
    /// and the `content` of Anthropic are.
    fn has_only_parts(&self, list: usize, source: &[u8]) -> bool {
        let is_of_a_reply = |item: usize| {
            let kind = self.string_member(item, &["type"], source);
            match self.string_member(item, ROLE_KEYS, source) {
                Some(role) => (Speaker::of(role) == Speaker::Assistant).then(|| kind.is_some()),
                None => Some(self.is_thinking(item, source) || kind.is_some_and(is_text)),
            }
        };
        let is_a_part = |item: usize| {
            is_of_a_reply(item).is_some() && self.member(item, &["type", "text"], source).is_some()
        };
        let mut items = self.children(list);
        items.clone().all(is_a_part)
            && (self.raw_key(list, source) == b"parts"
                || items.any(|item| is_of_a_reply(item) == Some(true)))
    }

    /// Whether every item is a turn, and those say who asks or who answers. Other turns are a list
    /// like any other, whose boards pair by their order.
    fn is_chat(&self, list: usize, source: &[u8]) -> bool {
        let mut has = [false; 4];
        for turn in self.children(list) {
            // Among the items of OpenAI, the call of a tool has a type and no role.
            let has_a_type = || self.member(turn, &["type"], source).map(|_| Speaker::Other);
            let Some(speaker) = self.speaker(turn, source).or_else(has_a_type) else {
                return false;
            };
            has[speaker as usize] |= speaker == Speaker::Other || !self.is_thinking(turn, source);
        }
        let has = |speaker: Speaker| has[speaker as usize];
        has(Speaker::User)
            || has(Speaker::Assistant)
            || has(Speaker::System) && !has(Speaker::Other)
    }

    fn string_member<'a>(
        &self,
        object: usize,
        names: &[&str],
        source: &'a [u8],
    ) -> Option<&'a [u8]> {
        let node = &self.nodes[self.member(object, names, source)?];
        (node.kind == Kind::Text).then(|| &source[node.text.range()])
    }

    /// Whether its type, its role, its channel or a flag says so.
    fn is_thinking(&self, item: usize, source: &[u8]) -> bool {
        let says_so = |member: usize| {
            let (key, node) = (self.raw_key(member, source), &self.nodes[member]);
            let value = &source[node.text.range()];
            match node.kind {
                Kind::Text => {
                    matches!(key, b"type" | b"role" | b"from" | b"channel") && names_thinking(value)
                }
                // Beside what is said, `enable_thinking` tells of the request, and not of this text.
                Kind::Truth => {
                    let flag = key.strip_prefix(b"is_").unwrap_or(key);
                    value.eq_ignore_ascii_case(b"true")
                        && names_thinking(flag)
                        && !flag.contains(&b'_')
                }
                _ => false,
            }
        };
        self.nodes[item].voice == Voice::Silent
            || self.nodes[item].kind == Kind::Object && self.children(item).any(says_so)
    }

    /// `None` if it is no turn. Only an assistant thinks.
    pub(super) fn speaker(&self, turn: usize, source: &[u8]) -> Option<Speaker> {
        if self.nodes[turn].kind == Kind::Text {
            let text = &self.nodes[turn].text;
            let of_inner = |tree: &Tree, source: &[u8]| tree.speaker(0, source);
            return source[text.range()]
                .starts_with(b"{")
                .then(|| parsed(&text.bytes(source), Notation::default(), of_inner))??;
        }
        match self.string_member(turn, ROLE_KEYS, source).map(Speaker::of) {
            None | Some(Speaker::Other) if self.is_thinking(turn, source) => {
                Some(Speaker::Assistant)
            }
            speaker => speaker,
        }
    }
}

/// Reading what has been closed.
impl Tree {
    /// A turn with no content is searched for boards as any other object is.
    pub(super) fn turn(&self, index: usize, node: usize, source: &[u8]) -> Turn {
        let speaker = self.speaker(node, source).unwrap_or(Speaker::Other);
        Turn { index, speaker, content: self.member(node, CONTENT_KEYS, source).unwrap_or(node) }
    }

    /// The turn of a conversation that has the puzzle, and the turn that answers it.
    pub fn turns_that_count(
        &self,
        chat: usize,
        source: &[u8],
        notation: Notation,
    ) -> [Option<Turn>; 2] {
        let turns = self.children(chat).enumerate();
        let turns: Vec<Turn> = turns.map(|(index, node)| self.turn(index, node, source)).collect();
        self.exchange(&turns, source, notation)
    }

    /// Whether a conversation has the same turns that count, whatever those say: one of the user and
    /// perhaps one of the assistant, after any of the system that have no board.
    pub fn has_one_exchange(&self, chat: usize, source: &[u8], notation: Notation) -> bool {
        let is_a_rule = |turn: &Turn| {
            turn.speaker == Speaker::System
                && self.reading(turn.content, source, notation, Seek::Prompt).reading.is_other()
        };
        let turns = self.children(chat).map(|node| self.turn(0, node, source));
        let speakers: Vec<Speaker> = turns.skip_while(is_a_rule).map(|turn| turn.speaker).collect();
        self.children(chat).all(|turn| self.nodes[turn].kind == Kind::Object)
            && matches!(
                speakers[..],
                [Speaker::User] | [Speaker::Assistant] | [Speaker::User, Speaker::Assistant]
            )
    }

    pub(super) fn exchange(
        &self,
        turns: &[Turn],
        source: &[u8],
        notation: Notation,
    ) -> [Option<Turn>; 2] {
        let said = |turn: usize| self.said(turns[turn].content, source);
        let [prompt, mut reply] =
            choose_turns(turns.len(), |turn| turns[turn].speaker, said, notation);
        // A turn that only thinks is the reply only if the assistant has said nothing since the prompt.
        let is_aloud = |&turn: &usize| {
            turns[turn].speaker == Speaker::Assistant
                && self.nodes[turns[turn].content].voice != Voice::Silent
        };
        if let Some(last) = reply.filter(|&last| turns[last].speaker == Speaker::Assistant) {
            reply = (prompt.unwrap_or(0)..=last).rfind(is_aloud).or(reply);
        }
        [prompt, reply].map(|turn| turn.map(|turn| turns[turn]))
    }

    /// The turns of all the conversations and messages in the tree, as a request and its response have
    /// them. `None` if several messages answer side by side.
    pub(super) fn all_turns(&self, source: &[u8]) -> Option<Vec<Turn>> {
        let (mut turns, mut replies, mut node) = (Vec::new(), 0, 0);
        while node < self.nodes.len() {
            let is_a_message = self.is_message(node, source)
                && self.speaker(node, source).is_some_and(|speaker| speaker != Speaker::Other);
            match self.nodes[node].kind {
                Kind::Chat => {
                    turns.extend(self.children(node).map(|turn| self.turn(0, turn, source)))
                }
                Kind::Parts if self.nodes[node].voice != Voice::Unknown => {
                    turns.push(Turn { index: 0, speaker: Speaker::Assistant, content: node });
                    replies += 1;
                }
                Kind::Object if is_a_message => {
                    turns.push(self.turn(0, node, source));
                    replies += usize::from(self.speaker(node, source) == Some(Speaker::Assistant));
                }
                Kind::Opaque => {}
                _ => {
                    node += 1;
                    continue;
                }
            }
            node += self.subtree(node).len();
        }
        (replies <= 1).then_some(turns)
    }

    /// The text of a string, or what a message or a part says aloud, each part on lines of its own.
    #[inline]
    pub fn said<'a>(&self, index: usize, source: &'a [u8]) -> Cow<'a, [u8]> {
        match self.nodes[index].kind {
            Kind::Text | Kind::Number(_) | Kind::Truth => self.nodes[index].text.bytes(source),
            _ => self.said_within(index, source).into(),
        }
    }

    fn said_within(&self, index: usize, source: &[u8]) -> Vec<u8> {
        let of_part = |part: usize| {
            let said = self.said(part, source);
            let is_a_part = |tree: &Tree, source: &[u8]| {
                tree.member(0, &["type"], source).map(|_| tree.said(0, source).into_owned())
            };
            let inner =
                said.starts_with(b"{").then(|| parsed(&said, Notation::default(), is_a_part));
            inner.flatten().flatten().unwrap_or(said.into())
        };
        match self.nodes[index].kind {
            _ if self.is_thinking(index, source) => Vec::new(),
            Kind::Parts => {
                let texts = self.children(index).map(of_part).filter(|text| !text.is_empty());
                texts.collect::<Vec<_>>().join(&b'\n')
            }
            Kind::Board { index, .. } => {
                let digits =
                    self.boards[index as usize].reading.digits().map_or(&[][..], |own| own);
                digits.iter().map(|&digit| BoardShape::symbol_of(digit) as u8).collect()
            }
            _ => self.spoken_member(index, source).map(of_part).unwrap_or_default(),
        }
    }

    /// The member of a part or a message that is said. An image or the call of a tool has none.
    pub(super) fn spoken_member(&self, object: usize, source: &[u8]) -> Option<usize> {
        let kind = self.string_member(object, &["type"], source);
        let is_spoken = kind.is_none_or(|kind| is_text(kind) || kind == b"message");
        self.member(object, CONTENT_KEYS, source).filter(|_| is_spoken)
    }

    /// The boards within a conversation or a message, but for those that are said in the nodes that
    /// are `read`.
    pub fn unspoken(
        &self,
        index: usize,
        read: &[usize],
        source: &[u8],
        notation: Notation,
    ) -> Unspoken {
        let mut unspoken = Unspoken::default();
        let (mut node, mut thinking_ends) = (index, 0);
        let said: Vec<Digits> =
            read.iter().flat_map(|&own| self.all_boards(own, source, notation)).collect();
        while node < index + self.subtree(index).len() {
            if self.is_thinking(node, source) || names_thinking(self.raw_key(node, source)) {
                thinking_ends = thinking_ends.max(node + self.subtree(node).len());
            }
            let boards = match self.nodes[node].kind {
                Kind::Parts if self.subtree(node).len() > 1 => Vec::new(),
                Kind::Parts | Kind::Text => {
                    crate::value::all_boards(&self.nodes[node].text.bytes(source), notation)
                }
                _ => self.all_boards(node, source, notation),
            };
            let list = if node < thinking_ends {
                &mut unspoken.in_thinking
            } else {
                &mut unspoken.elsewhere
            };
            list.extend(boards.into_iter().filter(|board| !said.contains(board)));
            node += 1;
        }
        unspoken
    }
}

/// Whether a part of this type is said to the reader, as `text` and `output_text` are.
fn is_text(kind: &[u8]) -> bool {
    matches!(kind, b"text" | b"input_text" | b"output_text")
}
