//! The nodes of a tree, in which each list of cells or rows has become one value.

use super::likeness::Likeness;
use super::text::Text;
use crate::value::Reading;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Null,
    Truth,
    Number(f64),
    Text,
    /// A value that is not looked into, such as a date.
    Opaque,
    /// A short list of cells. It keeps its items, since it may turn out to be a row of a board.
    Row,
    /// Cells or rows that have been read as one board, whole or not. They are no longer nodes.
    Board {
        /// Its index among the boards of the tree.
        index: u32,
        form: CellForm,
    },
    /// A list of boards or records.
    List,
    /// Boards or records under keys that are ids.
    Map,
    /// A list of the turns of a conversation.
    Chat,
    /// The parts of one message, of which all that is said aloud is read as one text.
    Parts,
    Object,
}

/// How the cells of a board were written.
#[derive(Clone, Copy, PartialEq)]
pub enum CellForm {
    /// In a list with no strings.
    Numbers,
    /// In a list with strings.
    Strings,
    /// Each as a member of the object around it. The board has the key of the first.
    Spread,
}

/// How the content of a message is spoken.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Voice {
    Unknown,
    Assistant,
    /// It is thought, and never said.
    Silent,
}

#[derive(Clone, Copy)]
pub struct Node {
    pub kind: Kind,
    pub(super) voice: Voice,
    pub key: Text,
    /// Where the value lies. For a string that is without its quotes.
    pub text: Text,
    /// The index of the first node that is not within it.
    pub(super) next: u32,
}

/// What a [`Kind::Board`] was read as.
pub(super) struct TreeBoard {
    pub reading: Reading,
    pub likeness: Likeness,
    /// How many cells or rows it was made of.
    pub items: usize,
    /// How many values those had, at any depth.
    pub cells: usize,
}

/// The nodes lie in the order of the text, so all that is within a node comes right after it.
#[derive(Default)]
pub struct Tree {
    pub nodes: Vec<Node>,
    pub(super) boards: Vec<TreeBoard>,
}

impl Tree {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.boards.clear();
    }

    /// Adds a value, or the start of a list or an object, and gives its index.
    #[inline]
    pub fn push(&mut self, kind: Kind, key: Text, text: Text) -> usize {
        self.nodes.push(Node {
            kind,
            voice: Voice::Unknown,
            key,
            text,
            next: self.nodes.len() as u32 + 1,
        });
        self.nodes.len() - 1
    }

    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> + Clone {
        let end = self.nodes[parent].next as usize;
        let within = move |index: usize| (index < end).then_some(index);
        std::iter::successors(within(parent + 1), move |&child| {
            within(self.nodes[child].next as usize)
        })
    }

    /// The node at `index`, and all within it.
    pub(super) fn subtree(&self, index: usize) -> &[Node] {
        &self.nodes[index..self.nodes[index].next as usize]
    }

    /// The key of a node, with any escapes as they are written.
    #[inline]
    pub(super) fn raw_key<'a>(&self, index: usize, source: &'a [u8]) -> &'a [u8] {
        &source[self.nodes[index].key.range()]
    }

    /// The member of an object that has one of these names. One that is null comes last, since Arrow
    /// gives each struct all the keys that any has.
    #[inline]
    pub(super) fn member(&self, object: usize, names: &[&str], source: &[u8]) -> Option<usize> {
        let mut null = None;
        for member in self.children(object).filter(|_| self.nodes[object].kind == Kind::Object) {
            let key = self.raw_key(member, source);
            if names.iter().any(|name| name.as_bytes() == key) {
                if self.nodes[member].kind != Kind::Null {
                    return Some(member);
                }
                null = null.or(Some(member));
            }
        }
        null
    }

    /// Whether it is a list of boards or records that all turned out to be null or empty.
    pub fn is_hollow(&self, index: usize) -> bool {
        let is_nothing = |node: &Node| {
            node.kind == Kind::Null || node.kind == Kind::Text && node.text.range().is_empty()
        };
        self.nodes[index].kind == Kind::Row
            && matches!(self.subtree(index), [_, items @ ..]
                if !items.is_empty() && items.iter().all(is_nothing))
    }
}
