//! Which entries of the dictionaries stay in a copy.

use std::hash::{BuildHasher, Hash};

use bytes::Bytes;
use foldhash::quality::RandomState;
use foldhash::{HashMap, HashSet};

/// The values that rows take from dictionaries, in all the tables of a run.
///
/// Only a hash of each is held. If two were the same, an entry that no row needs could stay, but
/// none that a row needs could go.
#[derive(Default)]
pub struct Entries {
    hasher: RandomState,
    of_kept_rows: HashSet<u64>,
    of_dropped_rows: HashSet<u64>,
    /// For each column that must have one dictionary in all its row groups, the entries of that.
    shared: HashMap<String, Vec<Bytes>>,
    of_shared: HashSet<u64>,
}

impl Entries {
    pub fn note(&mut self, column: &str, value: impl Hash, is_kept: bool) {
        let seen = if is_kept { &mut self.of_kept_rows } else { &mut self.of_dropped_rows };
        seen.insert(self.hasher.hash_one((column, value)));
    }

    /// Adds to the one dictionary of a column whatever it lacks of these.
    pub fn share(&mut self, column: &str, entries: Vec<Bytes>) {
        let is_new = |entry: &Bytes| self.of_shared.insert(self.hasher.hash_one((column, entry)));
        self.shared.entry(column.into()).or_default().extend(entries.into_iter().filter(is_new));
    }

    pub fn shared(&self, column: &str) -> Option<&Vec<Bytes>> {
        self.shared.get(column)
    }

    /// An entry goes if only dropped rows have it. One that no row has is a category that somebody
    /// declared, and stays.
    ///
    /// This is for dictionaries with no order. An ordered one is a scale, which belongs to the type
    /// of its column and stays whole.
    pub fn stays(&self, column: &str, value: impl Hash) -> bool {
        let hash = self.hasher.hash_one((column, value));
        self.of_kept_rows.contains(&hash) || !self.of_dropped_rows.contains(&hash)
    }
}
