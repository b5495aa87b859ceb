//! Conversations: lists of turns such as `{"role": "user", "content": "…"}`.

use std::borrow::Cow;

use super::tree::{Kind, Tree};
use crate::value::{
    CONTENT_KEYS, Digits, Notation, ROLE_KEYS, Reading, Seek, Speaker, choose_turns, is_text_part,
};

/// A turn that counts, as if it were a member of an object.
pub struct Turn {
    pub name: &'static [u8],
    /// Its place in the conversation.
    pub index: usize,
    /// The node of what is said.
    pub content: usize,
}

impl Tree {
    /// Whether every item has a role, and those say who asks or who answers. Other turns are a list
    /// like any other, whose boards pair by their order.
    pub(super) fn is_chat(&self, list: usize, source: &[u8]) -> bool {
        let speakers = self.children(list).map(|turn| self.speaker(turn, source));
        let has = |speaker| speakers.clone().any(|own| own == speaker);
        !has(None)
            && (has(Some(Speaker::User))
                || has(Some(Speaker::Assistant))
                || has(Some(Speaker::System)) && !has(Some(Speaker::Other)))
    }

    /// The whole boards in a conversation that lie outside the two turns that count.
    pub(super) fn boards_of_other_turns(
        &self,
        chat: usize,
        source: &[u8],
        notation: Notation,
    ) -> Vec<Digits> {
        let within = |node: usize| node..node + self.subtree(node).len();
        let read: Vec<_> =
            self.turns(chat, source, notation).map(|turn| within(turn.content)).collect();
        let others = within(chat).filter(|node| !read.iter().any(|own| own.contains(node)));
        others.flat_map(|node| self.all_boards(node, source, notation)).collect()
    }

    /// Ends a list that [`is_chat`](Self::is_chat).
    pub(super) fn close_chat(&mut self, chat: usize, source: &[u8]) {
        self.nodes[chat].kind = Kind::Chat;
        let contents: Vec<usize> =
            self.children(chat).map(|turn| self.content(turn, source)).collect();
        for content in contents {
            if self.nodes[content].kind == Kind::List && self.has_only_parts(content, source) {
                self.nodes[content].kind = Kind::Parts;
            }
        }
    }

    /// The turn with the puzzle, and the turn that answers it.
    pub(super) fn turns(
        &self,
        chat: usize,
        source: &[u8],
        notation: Notation,
    ) -> impl Iterator<Item = Turn> {
        let contents: Vec<usize> =
            self.children(chat).map(|turn| self.content(turn, source)).collect();
        let speakers =
            self.children(chat).map(|turn| self.speaker(turn, source).unwrap_or(Speaker::Other));
        let texts = contents.iter().map(|&content| self.as_text(content, source, notation));
        let exchange = choose_turns(&speakers.zip(texts).collect::<Vec<_>>(), notation);
        let named = [(&b"user"[..], exchange.prompt), (b"assistant", exchange.reply)];
        named.into_iter().filter_map(move |(name, index)| {
            index.map(|index| Turn { name, index, content: contents[index] })
        })
    }

    /// The texts of the parts of a turn, each on lines of its own.
    pub(super) fn joined_parts(&self, parts: usize, source: &[u8]) -> Vec<u8> {
        let texts = self.children(parts).filter_map(|part| self.text_of_part(part, source));
        texts.map(|text| self.nodes[text].text.bytes(source)).collect::<Vec<_>>().join(&b'\n')
    }

    fn member(&self, object: usize, names: &[&str], source: &[u8]) -> Option<usize> {
        if self.nodes[object].kind != Kind::Object {
            return None;
        }
        self.children(object).find(|&member| {
            let key = self.raw_key(member, source);
            names.iter().any(|name| name.as_bytes() == key)
        })
    }

    fn string_member(&self, object: usize, names: &[&str], source: &[u8]) -> Option<usize> {
        self.member(object, names, source).filter(|&member| self.nodes[member].kind == Kind::Text)
    }

    fn speaker(&self, turn: usize, source: &[u8]) -> Option<Speaker> {
        let role = self.string_member(turn, ROLE_KEYS, source)?;
        Some(Speaker::of(&self.nodes[role].text.bytes(source)))
    }

    /// A turn with no content is searched for boards as any other object is.
    fn content(&self, turn: usize, source: &[u8]) -> usize {
        self.member(turn, CONTENT_KEYS, source).unwrap_or(turn)
    }

    fn has_only_parts(&self, list: usize, source: &[u8]) -> bool {
        self.children(list).all(|part| {
            self.nodes[part].kind == Kind::Text
                || self.member(part, &["type", "text"], source).is_some()
        }) || self.children(list).any(|part| self.string_member(part, &["text"], source).is_some())
    }

    fn text_of_part(&self, part: usize, source: &[u8]) -> Option<usize> {
        if self.nodes[part].kind == Kind::Text {
            return Some(part);
        }
        let is_text = self
            .string_member(part, &["type"], source)
            .is_none_or(|own| is_text_part(&source[self.nodes[own].text.range()]));
        self.string_member(part, &["text"], source).filter(|_| is_text)
    }

    /// Content that is a list of cells stands as its 81 characters.
    fn as_text<'a>(&self, content: usize, source: &'a [u8], notation: Notation) -> Cow<'a, [u8]> {
        if !matches!(self.nodes[content].kind, Kind::Board { .. }) {
            return self.text(content, source);
        }
        match self.reading(content, source, notation, Seek::Prompt).0 {
            Reading::Board(digits, _) => digits.iter().map(|digit| b'0' + digit).collect(),
            _ => self.text(content, source),
        }
    }
}
