//! Going through a tree by its keys. Lists add no key: their items share that of the list.

use crate::place::key_step;
use crate::tree::nesting::LONGEST_TUPLE;
use crate::tree::{Kind, Tree, Unspoken};
use crate::value::Notation;

/// How one value is reached from the value around it.
#[derive(Clone, Copy)]
pub enum Hop {
    /// By the key of this node.
    Key(usize),
    Index(usize),
    /// By the index of a turn, and then the key of the node of its content.
    Turn {
        index: usize,
        content: usize,
    },
}

/// A node, with the key that a visitor knows it by.
#[derive(Clone, Copy)]
pub struct Stop {
    pub node: usize,
    pub key: usize,
}

pub trait Visitor {
    /// The key of a member. A tuple's members are named by their numbers from 1.
    fn child(&mut self, key: usize, name: &[u8], is_tuple: bool) -> usize;

    /// Whether short lists within the list at this key are lists of answers, and no records.
    fn holds_answers(&self, key: usize) -> bool;

    /// Visits what has no values within it.
    fn value(&mut self, stop: Stop, path: &[Hop]);

    /// Visits an object, a tuple or a conversation, before its members.
    fn object(&mut self, stop: Stop, path: &[Hop]);

    /// Visits a list or a map, before its items.
    fn list(&mut self, _: Stop) {}

    /// Visits one item of the list at `key`, by calling `walk`. `id` tells it from its siblings.
    fn item(
        &mut self,
        key: usize,
        id: &[u8],
        path: &mut Vec<Hop>,
        walk: impl FnOnce(&mut Self, &mut Vec<Hop>),
    );
}

/// A tree, with all that is needed to read it.
#[derive(Clone, Copy)]
pub struct Walk<'a> {
    pub tree: &'a Tree,
    pub source: &'a [u8],
    pub notation: Notation,
}

impl Walk<'_> {
    /// Visits a node and all within it. `is_item` if it is a line or an item of a list.
    pub fn visit(self, visitor: &mut impl Visitor, stop: Stop, is_item: bool, path: &mut Vec<Hop>) {
        let kind = self.tree.nodes[stop.node].kind;
        let is_list = kind == Kind::List || self.tree.is_hollow(stop.node);
        match kind {
            Kind::Object => self.members(visitor, stop, path),
            Kind::Chat => self.turns(visitor, stop, path),
            _ if is_list && is_item && self.is_tuple(visitor, stop) => {
                self.tuple(visitor, stop, path)
            }
            _ if is_list || kind == Kind::Map => self.items(visitor, stop, path),
            _ => visitor.value(stop, path),
        }
    }

    /// Whether a list within a list is a record, as `[puzzle, solution]` is.
    fn is_tuple(self, visitor: &impl Visitor, list: Stop) -> bool {
        let is_plain = |item: usize| {
            !matches!(
                self.tree.nodes[item].kind,
                Kind::Object | Kind::List | Kind::Map | Kind::Chat
            )
        };
        !visitor.holds_answers(list.key)
            && self.tree.children(list.node).nth(LONGEST_TUPLE).is_none()
            && self.tree.children(list.node).all(is_plain)
    }

    fn members(self, visitor: &mut impl Visitor, object: Stop, path: &mut Vec<Hop>) {
        visitor.object(object, path);
        for node in self.tree.children(object.node) {
            let key =
                visitor.child(object.key, &self.tree.nodes[node].key.bytes(self.source), false);
            path.push(Hop::Key(node));
            self.visit(visitor, Stop { node, key }, false, path);
            path.pop();
        }
    }

    fn tuple(self, visitor: &mut impl Visitor, tuple: Stop, path: &mut Vec<Hop>) {
        visitor.object(tuple, path);
        for (index, node) in self.tree.children(tuple.node).enumerate() {
            let key = visitor.child(tuple.key, &[b'1' + index as u8], true);
            path.push(Hop::Index(index));
            self.visit(visitor, Stop { node, key }, false, path);
            path.pop();
        }
    }

    fn turns(self, visitor: &mut impl Visitor, chat: Stop, path: &mut Vec<Hop>) {
        visitor.object(chat, path);
        let turns = self.tree.turns_that_count(chat.node, self.source, self.notation);
        for (name, turn) in [&b"user"[..], b"assistant"].into_iter().zip(turns) {
            let Some(turn) = turn else { continue };
            let key = visitor.child(chat.key, name, false);
            path.push(Hop::Turn { index: turn.index, content: turn.content });
            self.visit(visitor, Stop { node: turn.content, key }, false, path);
            path.pop();
        }
    }

    fn items(self, visitor: &mut impl Visitor, list: Stop, path: &mut Vec<Hop>) {
        visitor.list(list);
        let is_map = self.tree.nodes[list.node].kind == Kind::Map;
        for (index, node) in self.tree.children(list.node).enumerate() {
            let (name, number) =
                (self.tree.nodes[node].key.bytes(self.source), index.to_le_bytes());
            let (hop, id) =
                if is_map { (Hop::Key(node), &*name) } else { (Hop::Index(index), &number[..]) };
            path.push(hop);
            visitor.item(list.key, id, path, |visitor, path| {
                self.visit(visitor, Stop { node, key: list.key }, true, path)
            });
            path.pop();
        }
    }

    /// The boards of a conversation, or of a message that is in none, that are not read.
    pub fn unspoken(self, node: usize, path: &[Hop]) -> Option<Unspoken> {
        let read = match self.tree.nodes[node].kind {
            Kind::Chat => {
                let turns = self.tree.turns_that_count(node, self.source, self.notation);
                turns.into_iter().flatten().map(|turn| turn.content).collect()
            }
            Kind::Parts if !matches!(path.last(), Some(Hop::Turn { .. })) => vec![node],
            _ => return None,
        };
        Some(self.tree.unspoken(node, &read, self.source, self.notation))
    }

    /// Adds these hops to `text`, as the paths of JSON are written.
    pub fn write_path(self, text: &mut String, path: &[Hop]) {
        let step = |node: usize| key_step(&self.tree.nodes[node].key.string(self.source));
        for hop in path {
            *text += &match *hop {
                Hop::Key(node) => step(node),
                Hop::Index(index) => format!("[{index}]"),
                Hop::Turn { index, content } if self.tree.nodes[content].key.range().is_empty() => {
                    format!("[{index}]")
                }
                Hop::Turn { index, content } => format!("[{index}]{}", step(content)),
            };
        }
    }
}
