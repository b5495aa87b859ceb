//! Finding the values of each column in a tree.
//!
//! Each value has a slot, which stands for the indexes of the lists around it. Values at the same
//! index of lists that lie side by side have the same slot.

use std::sync::Arc;

use foldhash::HashMap;

use super::keys::{ROOT, UNKNOWN};
use super::layout::{ColumnKey, Grouping, TreeLayout, Trouble};
use super::walk::{Hop, Stop, Visitor, Walk};
use crate::plan::{Plan, TagUse};
use crate::tree::{Kind, Tree};
use crate::value::{Digits, Seek, may_hold_board};

/// The slot of the values that are in no list.
pub(super) const OUTERMOST: usize = 0;

const MOST_TURN_PATHS: usize = 16;

/// One value of one column.
pub struct Leaf {
    pub column: usize,
    /// `None` if the key is absent.
    pub node: Option<usize>,
    /// Where it starts in the text, or if it is absent where the last thing before it does.
    pub(super) offset: u32,
    /// The line of that, if lines are given and it was found in the text.
    pub(super) line: Option<u32>,
    pub(super) slot: usize,
    /// The number of its record within the tree.
    pub(super) record: usize,
    /// `None` if it is where its field usually is.
    pub(super) path: Option<JsonPath>,
}

/// Where a value is, as the paths of JSON are written.
#[derive(Clone)]
pub(super) struct JsonPath {
    pub text: Arc<str>,
    /// How much of the text is the path of its record.
    pub record_length: usize,
}

#[derive(Default)]
pub(super) struct Slots {
    /// The slot around each slot after the outermost.
    outer: Vec<usize>,
    by_id: HashMap<(usize, Vec<u8>), usize>,
}

impl Slots {
    /// The slot of the item with this index or key, in any list within `outer`.
    fn of_item(&mut self, outer: usize, id: &[u8]) -> usize {
        *self.by_id.entry((outer, id.into())).or_insert_with(|| {
            self.outer.push(outer);
            self.outer.len()
        })
    }

    /// A slot, and those around it from the inside out.
    pub fn around(&self, slot: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(slot), |slot| Some(self.outer[slot.checked_sub(1)?]))
    }
}

/// The memory that is used again for each tree.
#[derive(Default)]
pub struct TreeScratch {
    pub tree: Tree,
    pub leaves: Vec<Leaf>,
    pub(super) slots: Slots,
    /// For each slot and each use of tags, the node that its field has there.
    pub(super) tags: HashMap<(usize, TagUse), usize>,
    /// For a reference, all the boards in the texts and the conversations of the tree.
    pub(super) quoted: Vec<Digits>,
    /// For each column, the time at which it was last met.
    last_met: Vec<usize>,
    path: Vec<Hop>,
    turn_paths: Vec<TurnPath>,
    planned_by: Option<Arc<Plan>>,
}

/// The path of a value in a conversation, which is kept since most records have the same few.
struct TurnPath {
    /// The key of the value and its depth in the record, and then the index and the key of the content.
    place: [usize; 3],
    content_key: Vec<u8>,
    path: JsonPath,
}

impl TreeScratch {
    /// Whether the last tree had one value for each column, and no lists of boards.
    pub fn is_flat(&self) -> bool {
        self.leaves.len() == self.last_met.len()
            && self.leaves.iter().all(|leaf| leaf.slot == OUTERMOST)
    }

    /// What this node of the last tree is a tag for, if it is one.
    pub fn use_as_tag(&self, node: usize) -> Option<TagUse> {
        self.tags.iter().find(|(_, own)| **own == node).map(|((_, used_for), _)| *used_for)
    }
}

impl TreeLayout {
    /// Fills `scratch.leaves` from `scratch.tree`.
    pub(super) fn find_leaves(
        &self,
        scratch: &mut TreeScratch,
        source: &[u8],
    ) -> Result<(), Trouble> {
        let TreeScratch {
            tree,
            leaves,
            slots,
            tags,
            quoted,
            last_met,
            path,
            turn_paths,
            planned_by,
        } = scratch;
        // Another plan has other numbers for its keys.
        if !Arc::ptr_eq(planned_by.get_or_insert_with(|| self.plan.clone()), &self.plan) {
            *planned_by = Some(self.plan.clone());
            turn_paths.clear();
        }
        quoted.clear();
        tags.clear();
        leaves.clear();
        slots.outer.clear();
        slots.by_id.clear();
        last_met.clear();
        last_met.resize(self.columns.len(), 0);
        let walk = Walk { tree, source, notation: self.options.notation() };
        let mut finder = Finder {
            layout: self,
            walk,
            turn_paths,
            leaves,
            slots,
            tags,
            quoted,
            last_met,
            time: 0,
            latest: 0,
            slot: OUTERMOST,
            is_surprised: false,
        };
        walk.visit(
            &mut finder,
            Stop { node: 0, key: ROOT },
            self.grouping != Grouping::Piece,
            path,
        );
        finder.add_absent(ROOT, 0, &[]);
        if finder.is_surprised { Err(Trouble::Surprise) } else { Ok(()) }
    }
}

struct Finder<'a> {
    layout: &'a TreeLayout,
    walk: Walk<'a>,
    turn_paths: &'a mut Vec<TurnPath>,
    leaves: &'a mut Vec<Leaf>,
    slots: &'a mut Slots,
    tags: &'a mut HashMap<(usize, TagUse), usize>,
    quoted: &'a mut Vec<Digits>,
    last_met: &'a mut [usize],
    /// How many times a column has been met.
    time: usize,
    /// The value or the object that was visited last.
    latest: usize,
    slot: usize,
    is_surprised: bool,
}

impl Finder<'_> {
    /// Whether a value at `path` is somewhere else than its field usually is.
    #[inline]
    fn is_unusual(&self, path: &[Hop]) -> bool {
        self.slot != OUTERMOST || path.iter().any(|hop| matches!(hop, Hop::Turn { .. }))
    }

    /// The last `depth` of these hops lie within the record.
    fn path(&self, hops: &[Hop], depth: usize) -> JsonPath {
        let (record, within) = hops.split_at(hops.len().saturating_sub(depth));
        let mut text = String::new();
        self.walk.write_path(&mut text, record);
        let record_length = text.len();
        self.walk.write_path(&mut text, within);
        JsonPath { text: text.into(), record_length }
    }

    /// The same for the value of a column.
    #[inline]
    fn path_of_value(&mut self, column: usize, hops: &[Hop]) -> JsonPath {
        let ColumnKey { key, depth, .. } = self.layout.columns[column];
        let [way @ .., Hop::Turn { index, content }] = hops else { return self.path(hops, depth) };
        if self.slot != OUTERMOST || !way.iter().all(|hop| matches!(hop, Hop::Key(_))) {
            return self.path(hops, depth);
        }
        let place = [key, depth, *index];
        let content_key = &self.walk.source[self.walk.tree.nodes[*content].key.range()];
        let is_it = |known: &&TurnPath| known.place == place && known.content_key == content_key;
        if let Some(known) = self.turn_paths.iter().find(is_it) {
            return known.path.clone();
        }
        let path = self.path(hops, depth);
        self.turn_paths.truncate(MOST_TURN_PATHS - 1);
        self.turn_paths.push(TurnPath {
            place,
            content_key: content_key.into(),
            path: path.clone(),
        });
        path
    }

    #[inline]
    fn add(&mut self, column: usize, node: usize, hops: &[Hop]) {
        let path = self.is_unusual(hops).then(|| self.path_of_value(column, hops));
        self.add_leaf(column, Some(node), path);
    }

    #[inline]
    fn add_leaf(&mut self, column: usize, node: Option<usize>, path: Option<JsonPath>) {
        let (offset, slot) = (self.walk.tree.nodes[self.latest].text.start, self.slot);
        self.leaves.push(Leaf { column, node, offset, line: None, slot, record: 0, path });
        self.meet(column);
    }

    /// A short list of tags has not been walked as a list, but may lie beside a list of boards.
    fn add_tag(&mut self, node: usize, used_for: TagUse) {
        let Walk { tree, source, .. } = self.walk;
        self.tags.insert((self.slot, used_for), node);
        for (index, item) in
            tree.children(node).enumerate().filter(|_| tree.nodes[node].kind == Kind::Row)
        {
            let (name, number) = (tree.nodes[item].key.bytes(source), index.to_le_bytes());
            let slot = self.slots.of_item(self.slot, if name.is_empty() { &number } else { &name });
            self.tags.insert((slot, used_for), item);
        }
    }

    fn meet(&mut self, column: usize) {
        self.time += 1;
        self.last_met[column] = self.time;
    }

    /// Adds an absent value for each column below `key` that has not been met after `since`.
    fn add_absent(&mut self, key: usize, since: usize, hops: &[Hop]) {
        for &column in &self.layout.uses[key].below {
            if self.last_met[column] > since {
                continue;
            }
            let path = self.is_unusual(hops).then(|| {
                let JsonPath { text, record_length } = self.path(hops, 0);
                let within = self.layout.keys.path_from(key, self.layout.columns[column].key);
                JsonPath { text: format!("{text}{within}").into(), record_length }
            });
            self.add_leaf(column, None, path);
        }
    }

    /// Whether a board under this key, which is not checked, means that the plan is wrong. A key
    /// that is not known may be below one that a flag names.
    fn is_watched(&self, key: usize) -> bool {
        key == UNKNOWN || !self.layout.options.names_fields() && !self.layout.uses[key].is_ignored
    }

    fn is_board(&self, node: usize) -> bool {
        let Walk { tree, source, notation } = self.walk;
        let is_worth_reading = match tree.nodes[node].kind {
            Kind::Board { .. } | Kind::Parts => true,
            Kind::Text => may_hold_board(&source[tree.nodes[node].text.range()], notation),
            _ => false,
        };
        is_worth_reading && tree.reading(node, source, notation, Seek::Either).reading.is_board()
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
    fn value(&mut self, Stop { node, key }: Stop, path: &[Hop]) {
        self.latest = node;
        let used = &self.layout.uses[key];
        for &used_for in &used.tags {
            self.add_tag(node, used_for);
        }
        if self.layout.options.is_reference() && (self.is_watched(key) || !used.columns.is_empty())
        {
            let Walk { tree, source, notation } = self.walk;
            let is_text = matches!(tree.nodes[node].kind, Kind::Text | Kind::Parts);
            if is_text && tree.said(node, source).len() > notation.sizes.smallest().cells() {
                self.quoted.extend(tree.all_boards(node, source, notation));
            }
        }
        if used.columns.is_empty() {
            self.is_surprised |= self.is_watched(key) && self.is_board(node);
            return;
        }
        for column in used.columns.clone() {
            self.add(column, node, path);
        }
        // Where a list mixes boards and records, neither lacks the other.
        for &column in &used.below {
            self.meet(column);
        }
    }

    /// An object where a board should be is a fault, unless boards are read within it too.
    fn object(&mut self, Stop { node, key }: Stop, path: &[Hop]) {
        self.latest = node;
        if self.layout.options.is_reference() {
            self.quoted
                .extend(self.walk.unspoken(node, path).into_iter().flat_map(|own| own.elsewhere));
        }
        let used = &self.layout.uses[key];
        for column in used.columns.clone() {
            if used.below.len() == used.columns.len() {
                self.add(column, node, path);
            } else {
                self.meet(column);
            }
        }
    }

    fn list(&mut self, Stop { node, key }: Stop) {
        for &used_for in &self.layout.uses[key].tags {
            self.add_tag(node, used_for);
        }
    }

    fn item(
        &mut self,
        key: usize,
        id: &[u8],
        path: &mut Vec<Hop>,
        walk: impl FnOnce(&mut Self, &mut Vec<Hop>),
    ) {
        if self.layout.uses[key].below.is_empty() && !self.layout.uses[key].leads_to_tag {
            return walk(self, path);
        }
        let (outer, since) = (self.slot, self.time);
        self.slot = self.slots.of_item(outer, id);
        walk(self, path);
        self.add_absent(key, since, path);
        self.slot = outer;
    }
}
