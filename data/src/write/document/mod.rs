//! A JSON object that loses items of its lists, as `{"version": 2, "puzzles": [...]}` does.
//!
//! The items are noted by their paths while the document is checked. Then it is read again, and
//! every other byte is copied.

mod copy;

use std::collections::BTreeMap;

pub use copy::copy;

use super::Keep;
use crate::failure::{Result, refuse};
use crate::run::Results;

/// For each list that has records, by its path, what becomes of each item.
#[derive(Default)]
pub struct Items(BTreeMap<String, Vec<Fate>>);

#[derive(Clone, Copy, Default, PartialEq)]
enum Fate {
    /// No record is in it, so it stays.
    #[default]
    Unchecked,
    Kept,
    Dropped,
}

impl Items {
    pub fn add(&mut self, results: &Results<'_>, keep: Keep) -> Result<()> {
        for view in results.views() {
            let is_kept = view.reason().is_none() == (keep == Keep::Valid);
            let record = view.place();
            let own = record.path.as_deref().and_then(|path| items_on(path).last());
            if own.is_none() && !is_kept {
                refuse!(
                    Unsupported,
                    "--keep cannot drop {record}, which is in no list: use --records"
                );
            }
            for place in view.values().map(|value| value.place()) {
                let Some(path) = place.path.filter(|_| place.file == record.file) else { continue };
                if is_kept {
                    items_on(&path)
                        .try_for_each(|(list, index)| self.settle(list, index, Fate::Kept))?;
                    continue;
                }
                // An answer lies in the item of its puzzle, in a later one, or in a list beside theirs.
                let in_own_list = items_on(&path).find(|item| Some(item.0) == own.map(|own| own.0));
                match (in_own_list, own, items_on(&path).last()) {
                    (Some((list, last)), Some((_, first)), _) => (first..=last)
                        .try_for_each(|index| self.settle(list, index, Fate::Dropped))?,
                    (.., Some((list, index))) => self.settle(list, index, Fate::Dropped)?,
                    _ => refuse!(
                        Unsupported,
                        "--keep cannot drop {path}, which is in no list: use --records"
                    ),
                }
            }
        }
        Ok(())
    }

    fn settle(&mut self, list: &str, index: usize, fate: Fate) -> Result<()> {
        let fates = match self.0.get_mut(list) {
            Some(fates) => fates,
            None => self.0.entry(list.into()).or_default(),
        };
        fates.resize(fates.len().max(index + 1), Fate::Unchecked);
        if ![Fate::Unchecked, fate].contains(&std::mem::replace(&mut fates[index], fate)) {
            refuse!(
                Usage,
                "--keep cannot split {list}[{index}], of which only some records pass: use --records"
            );
        }
        Ok(())
    }
}

/// The list and the index of each item on a path. `.a[1].b[2]` has `(".a", 1)` and `(".a[1].b", 2)`.
fn items_on(path: &str) -> impl Iterator<Item = (&str, usize)> {
    // A path starts with a dot, which the steps of a walk lack before a bracket.
    let path = if path.starts_with(".[") { &path[1..] } else { path };
    let (mut is_quoted, mut is_escaped) = (false, false);
    path.bytes().enumerate().filter_map(move |(at, byte)| {
        is_quoted ^= byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        let rest = path.get(at + 1..).filter(|_| byte == b'[' && !is_quoted)?;
        Some((&path[..at], rest.split_once(']')?.0.parse().ok()?))
    })
}
