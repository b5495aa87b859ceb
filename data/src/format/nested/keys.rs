//! Sampling trees: the keys that some records have, and what each holds.

use foldhash::HashMap;

use super::walk::{Hop, Stop, Visitor, Walk};
use crate::limits;
use crate::names::{Hint, Name};
use crate::place::{Label, key_step};
use crate::plan::{Candidate, Evidence, Leftover, Leftovers, item_of};
use crate::tree::Likeness;
use crate::tree::{CellForm, Kind, Tree};
use crate::value::{Notation, Seek, all_boards, is_most};

/// Stands for every key that is not known, and for all below it.
pub(super) const UNKNOWN: usize = 0;
/// The key of a whole record.
pub(super) const ROOT: usize = 1;

#[derive(Clone, Default)]
pub(super) struct Key {
    pub parent: usize,
    name: String,
    /// For a member of a tuple, its number from 1.
    number: Option<usize>,
    pub children: HashMap<Box<[u8]>, usize>,
    /// Whether it has had a list or a map, whose items have this key too.
    pub is_listed: bool,
    /// Whether it is the first of the keys over which a board is spread.
    pub is_spread: bool,
    /// Whether its name is that of answers.
    pub holds_answers: bool,
    evidence: Evidence,
    /// The records in which it has a list or an object, and those in which that looks like a board.
    with_container: RecordCount,
    with_lookalike: RecordCount,
}

/// Counts each record once, however often it is added.
#[derive(Clone, Default)]
struct RecordCount {
    count: usize,
    last: Option<u64>,
}

impl RecordCount {
    fn add(&mut self, record: u64) {
        self.count += usize::from(self.last.replace(record) != Some(record));
    }
}

impl Key {
    fn looks_like_boards(&self) -> bool {
        is_most(self.with_lookalike.count, self.with_container.count)
    }

    /// How it is reached from the key around it.
    fn step(&self) -> String {
        self.number.map_or_else(|| key_step(&self.name), |number| format!("[{}]", number - 1))
    }
}

#[derive(Clone)]
pub struct Keys {
    pub(super) keys: Vec<Key>,
    /// The keys that lead to the records.
    outer: Vec<String>,
    notation: Notation,
    /// How many records have been sampled.
    pub records: u64,
    pub leftovers: Leftovers,
}

impl Keys {
    pub fn new(outer: &[String], notation: Notation) -> Self {
        let holds_answers = Name::of(outer).hint == Some(Hint::Answer);
        let (unknown, root) = (Key::default(), Key { holds_answers, ..Key::default() });
        let (keys, leftovers) = (vec![unknown, root], Leftovers::default());
        let mut keys = Self { keys, outer: outer.into(), notation, records: 0, leftovers };
        outer.iter().for_each(|key| keys.add_id(key.as_bytes()));
        keys
    }

    /// Samples the text of a key, which may be a board.
    pub fn add_id(&mut self, key: &[u8]) {
        self.leftovers.add(Leftover::Keys, all_boards(key, self.notation));
    }

    /// Samples one more record. `is_item` if it is a line or an item of a list.
    pub fn add(&mut self, tree: &Tree, source: &[u8], is_item: bool) {
        let walk = Walk { tree, source, notation: self.notation };
        let root = Stop { node: 0, key: ROOT };
        walk.visit(&mut KeySurvey { keys: self, walk }, root, is_item, &mut Vec::new());
        self.records += 1;
    }

    /// An object that has boards in it is none itself, whatever its other members look like.
    pub fn take_root_for_no_board(&mut self) {
        self.keys[ROOT].with_lookalike = RecordCount::default();
    }

    /// Whether a tree is an object with no board that shares no key with the records, as a line of
    /// settings or of totals is.
    pub fn is_no_record(&self, tree: &Tree, source: &[u8]) -> bool {
        let known = &self.keys[ROOT].children;
        let is_new = |member: usize| !known.contains_key(&*tree.nodes[member].key.bytes(source));
        let has_no_board = |node: usize| {
            tree.reading(node, source, self.notation, Seek::Either).reading.is_other()
        };
        tree.nodes[0].kind == Kind::Object
            && tree.nodes.len() > 1
            && !known.is_empty()
            && tree.children(0).all(is_new)
            && (0..tree.nodes.len()).all(has_no_board)
    }

    /// The key, and those around it up to the root.
    pub(super) fn ancestry(&self, key: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(key), |&key| (key > ROOT).then(|| self.keys[key].parent))
    }

    /// The keys below `outer` that lead to `key`, from the outside in.
    fn way_from(&self, outer: usize, key: usize) -> Vec<&Key> {
        let inside_out = self.ancestry(key).take_while(|&key| key != outer);
        let mut way: Vec<&Key> = inside_out.map(|key| &self.keys[key]).collect();
        way.reverse();
        way
    }

    /// The path from `outer` down to `key`, as JSON's are written.
    pub(super) fn path_from(&self, outer: usize, key: usize) -> String {
        self.way_from(outer, key).into_iter().map(Key::step).collect()
    }

    /// The keys that have had a value. Each is shown to the plan as a field.
    pub(super) fn with_values(&self) -> Vec<usize> {
        (ROOT..self.keys.len()).filter(|&key| self.keys[key].evidence.seen > 0).collect()
    }

    /// Shows a key to the plan, as the field with this number.
    pub(super) fn candidate(&self, key: usize, number: usize) -> Candidate {
        let way = self.way_from(ROOT, key);
        let names = way.iter().map(|key| key.name.clone());
        let path: Vec<String> = self.outer.iter().cloned().chain(names).collect();
        let label = match (self.keys[key].number, path.last()) {
            (Some(number), _) => Label::Number(number),
            (_, Some(name)) => Label::Name(name.as_str().into()),
            _ => Label::Sole,
        };
        // How many keys of the path lead to the innermost key that is such.
        let innermost = |is_such: fn(&Key) -> bool| {
            way.iter().rposition(|key| is_such(key)).map(|depth| self.outer.len() + depth + 1)
        };
        let root_as_lookalike = self.keys[ROOT].looks_like_boards().then_some(self.outer.len());
        Candidate {
            label,
            path,
            number,
            listed_at: innermost(|key| key.is_listed).unwrap_or(0),
            lookalike_at: innermost(Key::looks_like_boards).or(root_as_lookalike),
            evidence: self.keys[key].evidence.clone(),
        }
    }
}

struct KeySurvey<'a> {
    keys: &'a mut Keys,
    walk: Walk<'a>,
}

impl KeySurvey<'_> {
    fn add_unspoken(&mut self, node: usize, path: &[Hop]) {
        if let Some(unspoken) = self.walk.unspoken(node, path) {
            self.keys.leftovers.add(Leftover::OtherTurns, unspoken.elsewhere);
            self.keys.leftovers.add(Leftover::Thinking, unspoken.in_thinking);
        }
    }

    fn add_container(&mut self, Stop { node, key }: Stop) {
        let (record, key) = (self.keys.records, &mut self.keys.keys[key]);
        key.with_container.add(record);
        let likeness = self.walk.tree.likeness(node, self.walk.source, self.walk.notation.sizes);
        if likeness == Likeness::Board {
            key.with_lookalike.add(record);
        }
    }
}

impl Visitor for KeySurvey<'_> {
    fn child(&mut self, parent: usize, text: &[u8], is_tuple: bool) -> usize {
        let keys = &mut self.keys.keys;
        if let Some(&known) = keys[parent].children.get(text) {
            return known;
        }
        if parent == UNKNOWN || keys.len() >= limits::JSON_KEYS {
            return UNKNOWN;
        }
        let key = keys.len();
        keys[parent].children.insert(text.into(), key);
        let name = String::from_utf8_lossy(&text[..text.len().min(limits::KEY)]).into_owned();
        let holds_answers = Name::hint_of(&name) == Some(Hint::Answer);
        let number = name.parse().ok().filter(|_| is_tuple);
        keys.push(Key { parent, name, number, holds_answers, ..Key::default() });
        self.keys.add_id(text);
        key
    }

    fn holds_answers(&self, key: usize) -> bool {
        self.keys.keys[key].holds_answers
    }

    fn value(&mut self, Stop { node, key }: Stop, path: &[Hop]) {
        // Items at the same place in lists that lie side by side count as one record.
        let is_in_tuple = self.keys.keys[key].number.is_some();
        let first_index =
            path[..path.len() - usize::from(is_in_tuple)].iter().find_map(|hop| match hop {
                Hop::Index(index) => Some(*index),
                _ => None,
            });
        let record = item_of(self.keys.records, first_index.unwrap_or(0));
        let Walk { tree, source, notation } = self.walk;
        let key = &mut self.keys.keys[key];
        key.is_spread |=
            matches!(tree.nodes[node].kind, Kind::Board { form: CellForm::Spread, .. });
        key.evidence.add(record, tree.sampled(node, source, notation));
        self.add_unspoken(node, path);
    }

    fn object(&mut self, stop: Stop, path: &[Hop]) {
        self.add_container(stop);
        self.add_unspoken(stop.node, path);
    }

    fn list(&mut self, stop: Stop) {
        self.add_container(stop);
    }

    fn item(
        &mut self,
        key: usize,
        id: &[u8],
        path: &mut Vec<Hop>,
        walk: impl FnOnce(&mut Self, &mut Vec<Hop>),
    ) {
        self.keys.keys[key].is_listed = true;
        self.keys.add_id(id);
        walk(self, path);
    }
}
