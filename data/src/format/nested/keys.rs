//! The keys that some records have, and what each holds.

use foldhash::HashMap;

use super::tree::Tree;
use super::walk::{Hop, Visitor, key_step, walk};
use crate::place::Label;
use crate::plan::{Candidate, Evidence, Hint, Name};
use crate::value::{Notation, Seek};

/// Keys that are told apart.
const MOST_KEYS: usize = 20_000;

/// Stands for every key that is not known, and for all below it.
pub(super) const UNKNOWN: usize = 0;
pub(super) const ROOT: usize = 1;

#[derive(Clone, Default)]
pub(super) struct Key {
    pub parent: usize,
    name: String,
    /// For a member of a tuple, its number from 1.
    number: Option<usize>,
    pub children: HashMap<Box<[u8]>, usize>,
    pub is_listed: bool,
    pub holds_answers: bool,
    pub evidence: Evidence,
}

#[derive(Clone)]
pub struct Keys {
    pub(super) keys: Vec<Key>,
    /// The keys that lead to the records.
    outer: Vec<String>,
    notation: Notation,
    pub records: u64,
}

impl Keys {
    pub fn new(outer: &[String], notation: Notation) -> Self {
        let holds_answers = Name::of(outer).hint == Some(Hint::Answer);
        Self {
            keys: vec![Key::default(), Key { holds_answers, ..Key::default() }],
            outer: outer.into(),
            notation,
            records: 0,
        }
    }

    /// `is_item` if the record is a line or an item of a list.
    pub fn add(&mut self, tree: &Tree, source: &[u8], is_item: bool) {
        walk(
            tree,
            source,
            &mut Survey { keys: self, tree, source },
            (0, ROOT),
            is_item,
            &mut Vec::new(),
        );
        self.records += 1;
    }

    /// The key, and those around it up to the root.
    pub(super) fn ancestry(&self, key: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(key), |&key| (key > ROOT).then(|| self.keys[key].parent))
    }

    /// The path from `outer` down to `key`, as JSON's are written.
    pub(super) fn path_from(&self, outer: usize, key: usize) -> String {
        let keys: Vec<usize> = self.ancestry(key).take_while(|&key| key != outer).collect();
        let step = |key: &Key| {
            key.number.map_or_else(|| key_step(&key.name), |number| format!("[{}]", number - 1))
        };
        keys.iter().rev().map(|&key| step(&self.keys[key])).collect()
    }

    /// Each key that has had a value, as a field, and which keys those are.
    pub fn candidates(&self) -> (Vec<Candidate>, Vec<usize>) {
        let keys: Vec<usize> =
            (ROOT..self.keys.len()).filter(|&key| self.keys[key].evidence.seen > 0).collect();
        let candidates = keys.iter().enumerate().map(|(index, &key)| {
            let mut inner: Vec<&Key> =
                self.ancestry(key).filter(|&key| key != ROOT).map(|key| &self.keys[key]).collect();
            inner.reverse();
            let path: Vec<String> = self
                .outer
                .iter()
                .cloned()
                .chain(inner.iter().map(|key| key.name.clone()))
                .collect();
            let label = match (self.keys[key].number, path.last()) {
                (Some(number), _) => Label::Number(number),
                (_, Some(name)) => Label::Name(name.as_str().into()),
                _ => Label::Sole,
            };
            let listed_at = inner
                .iter()
                .rposition(|key| key.is_listed)
                .map_or(0, |depth| self.outer.len() + depth + 1);
            Candidate {
                label,
                path,
                number: index + 1,
                listed_at,
                evidence: self.keys[key].evidence.clone(),
            }
        });
        (candidates.collect(), keys)
    }
}

struct Survey<'a> {
    keys: &'a mut Keys,
    tree: &'a Tree,
    source: &'a [u8],
}

impl Visitor for Survey<'_> {
    fn child(&mut self, parent: usize, name: &[u8], is_tuple: bool) -> usize {
        let keys = &mut self.keys.keys;
        match keys[parent].children.get(name) {
            Some(&key) => key,
            None if parent == UNKNOWN || keys.len() >= MOST_KEYS => UNKNOWN,
            None => {
                let key = keys.len();
                keys[parent].children.insert(name.into(), key);
                let name = String::from_utf8_lossy(&name[..name.len().min(200)]).into_owned();
                let holds_answers =
                    Name::of(std::slice::from_ref(&name)).hint == Some(Hint::Answer);
                let number = name.parse().ok().filter(|_| is_tuple);
                keys.push(Key { parent, name, number, holds_answers, ..Key::default() });
                key
            }
        }
    }

    fn holds_answers(&self, key: usize) -> bool {
        self.keys.keys[key].holds_answers
    }

    fn value(&mut self, key: usize, node: usize, path: &[Hop]) {
        // Items at the same place in lists that lie side by side count as one record.
        let first_index = path
            .iter()
            .find_map(|hop| if let Hop::Index(index) = hop { Some(*index as u64) } else { None });
        let record = self.keys.records << 32 | first_index.unwrap_or(0);
        let (reading, _) = self.tree.reading(node, self.source, self.keys.notation, Seek::Either);
        self.keys.keys[key].evidence.add(record, &reading);
    }

    fn item(
        &mut self,
        key: usize,
        _: &[u8],
        path: &mut Vec<Hop>,
        walk: impl FnOnce(&mut Self, &mut Vec<Hop>),
    ) {
        self.keys.keys[key].is_listed = true;
        walk(self, path);
    }
}
