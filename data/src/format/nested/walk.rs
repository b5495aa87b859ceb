//! Going through a tree by its keys. Lists add no key: their items share that of the list.

use super::tree::{Kind, Speaker, Tree};
use crate::value::{Notation, Seek};

/// A list of at most this many items, within a list, is a record whose fields have numbers.
const LONGEST_TUPLE: usize = 8;

/// How one value is reached from the value around it.
#[derive(Clone, Copy)]
pub enum Hop {
    /// By the key of this node.
    Key(usize),
    Index(usize),
    /// By the index of a turn, and then the key of this node.
    Turn(usize, usize),
}

pub trait Visitor {
    /// The key of a member. A tuple's members are named by their numbers from 1.
    fn child(&mut self, key: usize, name: &[u8], is_tuple: bool) -> usize;

    /// Whether short lists within the list at this key are lists of answers, and no records.
    fn holds_answers(&self, key: usize) -> bool;

    fn value(&mut self, key: usize, node: usize, path: &[Hop]);

    fn object(&mut self, _key: usize, _node: usize, _path: &[Hop]) {}

    /// Visits one item of the list at `key`, by calling `walk`. `id` tells it from its siblings.
    fn item(
        &mut self,
        key: usize,
        id: &[u8],
        path: &mut Vec<Hop>,
        walk: impl FnOnce(&mut Self, &mut Vec<Hop>),
    );
}

/// Visits the value at `node`, which has `key`. `is_item` if it is a line or an item of a list.
pub fn walk<V: Visitor>(
    tree: &Tree,
    source: &[u8],
    visitor: &mut V,
    (node, key): (usize, usize),
    is_item: bool,
    path: &mut Vec<Hop>,
) {
    let kind = if tree.is_hollow(node) { Kind::List } else { tree.nodes[node].kind };
    if kind == Kind::Chat {
        visitor.object(key, node, path);
        for (name, index, content) in turns(tree, source, node) {
            let key = visitor.child(key, name, false);
            path.push(Hop::Turn(index, content));
            walk(tree, source, visitor, (content, key), false, path);
            path.pop();
        }
        return;
    }
    let is_tuple = kind == Kind::List
        && is_item
        && !visitor.holds_answers(key)
        && tree.children(node).nth(LONGEST_TUPLE).is_none()
        && tree.children(node).all(|child| {
            !matches!(tree.nodes[child].kind, Kind::Object | Kind::List | Kind::Map | Kind::Chat)
        });
    if !matches!(kind, Kind::Object | Kind::List | Kind::Map) {
        return visitor.value(key, node, path);
    }
    if kind == Kind::Object || is_tuple {
        visitor.object(key, node, path);
    }
    for (index, child) in tree.children(node).enumerate() {
        let name = tree.nodes[child].key.bytes(source);
        path.push(if kind == Kind::List { Hop::Index(index) } else { Hop::Key(child) });
        if kind == Kind::Object || is_tuple {
            let name = if is_tuple { &[b'1' + index as u8] } else { &*name };
            let key = visitor.child(key, name, is_tuple);
            walk(tree, source, visitor, (child, key), false, path);
        } else {
            let index = index.to_le_bytes();
            let id = if kind == Kind::Map { &*name } else { &index };
            visitor.item(key, id, path, |visitor, path| {
                walk(tree, source, visitor, (child, key), true, path)
            });
        }
        path.pop();
    }
}

/// The turns that count, as if they were members: the user's last that has a board, since earlier
/// ones are worked examples, and the assistant's last after that.
fn turns(
    tree: &Tree,
    source: &[u8],
    chat: usize,
) -> impl Iterator<Item = (&'static [u8], usize, usize)> {
    let turns: Vec<(Speaker, usize)> =
        tree.children(chat).filter_map(|turn| tree.turn(turn, source)).collect();
    let of = |speaker: Speaker| -> Vec<usize> {
        (0..turns.len()).filter(|&index| turns[index].0 == speaker).collect()
    };
    let has_board = |&index: &usize| {
        !tree.reading(turns[index].1, source, Notation::default(), Seek::Prompt).0.is_other()
    };
    let asking = of(Speaker::User);
    let user = asking.iter().skip(1).copied().rfind(has_board).or(asking.first().copied());
    let assistant = of(Speaker::Assistant).pop().filter(|&index| Some(index) > user);
    let named = [(&b"user"[..], user), (b"assistant", assistant)];
    named.into_iter().filter_map(move |(name, index)| Some((name, index?, turns[index?].1)))
}

/// How a key is written in a path: `.name`, or `["any other"]`.
pub fn key_step(key: &str) -> String {
    let key = &key[..key.floor_char_boundary(200)];
    let is_plain = key.starts_with(char::is_alphabetic)
        && key.chars().all(|symbol| symbol.is_alphanumeric() || symbol == '_');
    if is_plain { format!(".{key}") } else { format!("[{}]", serde_json::Value::from(key)) }
}

pub fn write_path(text: &mut String, path: &[Hop], tree: &Tree, source: &[u8]) {
    for hop in path {
        *text += &match *hop {
            Hop::Key(node) => key_step(&tree.nodes[node].key.string(source)),
            Hop::Index(index) => format!("[{index}]"),
            Hop::Turn(index, node) => {
                format!("[{index}]{}", key_step(&tree.nodes[node].key.string(source)))
            }
        };
    }
}
