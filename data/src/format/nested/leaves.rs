//! Finding the values of each column in a tree.
//!
//! Each value has a slot, which stands for the indexes of the lists around it.

use std::ops::Range;

use foldhash::HashMap;

use super::keys::{ROOT, UNKNOWN};
use super::layout::{Grouping, Layout, Trouble};
use super::tree::{Kind, Tree};
use super::walk::{Hop, Visitor, walk, write_path};
use crate::value::{Reading, Seek, may_hold_board};

pub struct Leaf {
    pub column: usize,
    /// `None` if the key is absent.
    pub node: Option<usize>,
    pub(super) slot: usize,
    pub(super) record: usize,
    /// Unless it is where its field usually is: its path, and the length of its record's.
    pub(super) path: Option<(String, usize)>,
}

#[derive(Default)]
pub struct Scratch {
    pub tree: Tree,
    pub leaves: Vec<Leaf>,
    /// The slot around each slot but the first.
    pub(super) slots: Vec<usize>,
    slot_ids: HashMap<(usize, Vec<u8>), usize>,
    /// For each column, how many values had been met at its last.
    last_met: Vec<usize>,
    path: Vec<Hop>,
}

impl Scratch {
    /// Whether the last tree had one value for each column, and no lists of boards.
    pub fn is_flat(&self) -> bool {
        self.leaves.len() == self.last_met.len()
            && self.leaves.iter().all(|leaf| leaf.path.is_none())
    }
}

impl Layout {
    pub(super) fn find_leaves(
        &self,
        scratch: &mut Scratch,
        source: &[u8],
        base: &str,
    ) -> Result<(), Trouble> {
        let Scratch { tree, leaves, slots, slot_ids, last_met, path } = scratch;
        leaves.clear();
        slots.clear();
        slot_ids.clear();
        last_met.clear();
        last_met.resize(self.columns.len(), 0);
        let mut finder = Finder {
            layout: self,
            tree,
            source,
            base,
            leaves,
            slots,
            slot_ids,
            last_met,
            met: 0,
            slot: 0,
            is_surprised: false,
        };
        walk(tree, source, &mut finder, (0, ROOT), self.grouping != Grouping::Piece, path);
        finder.note_absent(ROOT, 0, &[]);
        if finder.is_surprised { Err(Trouble::Surprise) } else { Ok(()) }
    }
}

struct Finder<'a> {
    layout: &'a Layout,
    tree: &'a Tree,
    source: &'a [u8],
    base: &'a str,
    leaves: &'a mut Vec<Leaf>,
    slots: &'a mut Vec<usize>,
    slot_ids: &'a mut HashMap<(usize, Vec<u8>), usize>,
    last_met: &'a mut [usize],
    met: usize,
    slot: usize,
    is_surprised: bool,
}

impl Finder<'_> {
    /// `rest` are the keys below the end of `path`, for a value that is absent.
    #[inline]
    fn add(&mut self, column: usize, node: Option<usize>, path: &[Hop], rest: Range<usize>) {
        let path = (self.slot != 0
            || !self.base.is_empty()
            || path.iter().any(|hop| matches!(hop, Hop::Turn(..))))
        .then(|| {
            let depth = if node.is_some() { self.layout.columns[column].depth } else { 0 };
            let (record, within) = path.split_at(path.len().saturating_sub(depth));
            let mut text = self.base.to_owned();
            write_path(&mut text, record, self.tree, self.source);
            let length = text.len();
            write_path(&mut text, within, self.tree, self.source);
            (text + &self.layout.keys.path_from(rest.start, rest.end), length)
        });
        self.leaves.push(Leaf { column, node, slot: self.slot, record: 0, path });
        self.meet(column);
    }

    fn meet(&mut self, column: usize) {
        self.met += 1;
        self.last_met[column] = self.met;
    }

    /// Adds the columns below `key` that have had no value since `met` values were met.
    fn note_absent(&mut self, key: usize, met: usize, path: &[Hop]) {
        for &column in &self.layout.below[key] {
            if self.last_met[column] <= met {
                self.add(column, None, path, key..self.layout.columns[column].key);
            }
        }
    }

    fn is_board(&self, node: usize) -> bool {
        let own = &self.tree.nodes[node];
        (matches!(own.kind, Kind::Read(..))
            || own.kind == Kind::Text
                && may_hold_board(&self.source[own.text.range()], self.layout.options.notation()))
            && matches!(
                self.tree
                    .reading(node, self.source, self.layout.options.notation(), Seek::Either)
                    .0,
                Reading::Board(..)
            )
    }
}

impl Visitor for Finder<'_> {
    #[inline]
    fn child(&mut self, key: usize, name: &[u8], _: bool) -> usize {
        self.layout.keys.keys[key].children.get(name).copied().unwrap_or(UNKNOWN)
    }

    fn holds_answers(&self, key: usize) -> bool {
        self.layout.keys.keys[key].holds_answers
    }

    #[inline]
    fn value(&mut self, key: usize, node: usize, path: &[Hop]) {
        match self.layout.column_of[key] {
            Some(column) => {
                self.add(column, Some(node), path, key..key);
                // Where a list mixes boards and records, neither lacks the other.
                self.layout.below[key].iter().for_each(|&column| self.meet(column));
            }
            // A key that flags have not named may still be below one that they have.
            None if key == UNKNOWN || !self.layout.options.names_fields() => {
                self.is_surprised |= self.is_board(node)
            }
            None => {}
        }
    }

    fn object(&mut self, key: usize, node: usize, path: &[Hop]) {
        match self.layout.column_of[key] {
            Some(column) if self.layout.below[key].len() == 1 => {
                self.add(column, Some(node), path, key..key)
            }
            Some(column) => self.meet(column),
            None => {}
        }
    }

    fn item(
        &mut self,
        key: usize,
        id: &[u8],
        path: &mut Vec<Hop>,
        walk: impl FnOnce(&mut Self, &mut Vec<Hop>),
    ) {
        if self.layout.below[key].is_empty() {
            return walk(self, path);
        }
        let (outer, met) = (self.slot, self.met);
        self.slot = *self.slot_ids.entry((outer, id.into())).or_insert_with(|| {
            self.slots.push(outer);
            self.slots.len()
        });
        walk(self, path);
        self.note_absent(key, met, path);
        self.slot = outer;
    }
}
