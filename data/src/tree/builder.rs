//! Building a tree of values that lie in no one text, as those of Arrow and Python do.

use super::node::{Kind, Tree};
use super::text::Text;
use crate::value::Notation;

/// A tree, and the text that its strings are copied to.
pub struct Builder<'a> {
    pub tree: &'a mut Tree,
    pub source: &'a mut Vec<u8>,
    pub notation: Notation,
}

impl Builder<'_> {
    pub fn clear(&mut self) {
        self.tree.clear();
        self.source.clear();
    }

    pub fn text(&mut self, bytes: &[u8]) -> Text {
        let start = self.source.len() as u32;
        self.source.extend_from_slice(bytes);
        Text { start, end: self.source.len() as u32, is_escaped: false }
    }

    /// Starts a list or an object, and gives its index.
    pub fn open(&mut self, kind: Kind, key: Text) -> usize {
        self.tree.push(kind, key, Text::default())
    }

    pub fn close(&mut self, index: usize) {
        self.tree.close(index, 0, self.source, self.notation);
    }
}
