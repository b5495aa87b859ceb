//! The files that describe a dataset, for Hugging Face `datasets` and for HRM. Their counts are not
//! true of a copy that has lost rows, and `load_dataset` refuses a dataset whose counts are wrong.

mod card;

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::HashMap;
use serde_json::Value;
use serde_json::value::to_raw_value;

use super::RawObject;
use super::offsets::Totals;
use crate::failure::{Result, refuse};
use crate::source::Member;

/// The keys of a `DatasetInfo` that count rows or bytes. `datasets` works them out if they are absent.
const COUNTS: [&str; 6] = [
    "splits",
    "download_checksums",
    "download_size",
    "dataset_size",
    "post_processing_size",
    "size_in_bytes",
];

/// How many records a dataset has, and how many its copy.
#[derive(Clone, Copy, Default, Hash)]
pub struct RecordCounts {
    pub records: u64,
    pub kept: u64,
}

/// Why a copy does not have a file under its old name.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    /// It keeps no record.
    Emptied,
    /// It is an archive, which has become a folder.
    Unpacked,
}

/// How the copy of a directory or an archive differs from it.
pub struct Losses<'a> {
    pub counts: RecordCounts,
    /// Before and after, if the folder of the description has offsets.
    pub totals: Option<[Totals; 2]>,
    pub members: &'a [Member],
    pub changes: &'a HashMap<Arc<str>, Change>,
}

impl Losses<'_> {
    /// Each member in or below `folder`, by its path from there.
    fn within<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = (&'a str, Option<Change>)> {
        self.members.iter().filter_map(move |member| {
            Some((member.path.strip_prefix(folder)?, self.changes.get(&member.name).copied()))
        })
    }
}

/// The text that the file at `path` has in the copy, or `None` if it stays as it is.
pub fn rewritten(path: &str, text: &[u8], losses: &Losses<'_>) -> Result<Option<Vec<u8>>> {
    let (folder, file) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let object = || serde_json::from_slice::<RawObject>(text).ok();
    let object = match file {
        "README.md" => return card::rewritten(text, folder, losses),
        _ if losses.counts.kept == losses.counts.records => None,
        "dataset_info.json" => object().and_then(without_counts),
        "dataset_infos.json" => object().and_then(each_without_counts),
        "dataset.json" => object().zip(losses.totals).and_then(with_new_totals),
        "state.json" => match object().and_then(|state| with_new_fingerprint(state, losses.counts))
        {
            Some(state) => Some(without_emptied_files(state, folder, losses)?),
            None => None,
        },
        _ => None,
    };
    Ok(object.and_then(|object| serde_json::to_vec_pretty(&object).ok()))
}

/// HRM's builder of Sudoku counts groups as its `total_puzzles`, where its others count puzzles.
fn with_new_totals((mut about, [old, new]): (RawObject, [Totals; 2])) -> Option<RawObject> {
    let mean = |totals: Totals| totals.rows as f64 / totals.puzzles.max(1) as f64;
    for (key, value) in &mut about {
        let counts_groups = value.get().parse() == Ok(old.groups) && old.groups != old.puzzles;
        *value = match key.as_str() {
            "total_groups" => to_raw_value(&new.groups),
            "total_puzzles" => to_raw_value(if counts_groups { &new.groups } else { &new.puzzles }),
            "mean_puzzle_examples" if mean(old) != mean(new) => to_raw_value(&mean(new)),
            _ => continue,
        }
        .ok()?;
    }
    Some(about)
}

fn without_emptied_files(
    mut state: RawObject,
    folder: &str,
    losses: &Losses<'_>,
) -> Result<RawObject> {
    let Some(listed) = state.get_mut("_data_files") else { return Ok(state) };
    let emptied = losses.within(folder).filter(|(_, change)| *change == Some(Change::Emptied));
    let emptied: foldhash::HashSet<&str> = emptied.map(|(path, _)| path).collect();
    let mut files: Vec<Value> = serde_json::from_str(listed.get()).unwrap_or_default();
    files.retain(|file| !emptied.contains(file["filename"].as_str().unwrap_or_default()));
    if files.is_empty() && !emptied.is_empty() {
        refuse!(Unsupported, "--keep would leave no record in this saved dataset: use --records");
    }
    if let Ok(files) = to_raw_value(&files) {
        *listed = files;
    }
    Ok(state)
}

fn without_counts(mut info: RawObject) -> Option<RawObject> {
    let length = info.len();
    info.retain(|key, _| !COUNTS.contains(&key.as_str()));
    (info.len() < length).then_some(info)
}

/// An old repository has this file, with a `DatasetInfo` for each of its configurations.
fn each_without_counts(mut infos: RawObject) -> Option<RawObject> {
    for info in infos.values_mut() {
        if let Some(rest) = without_counts(serde_json::from_str(info.get()).ok()?) {
            *info = to_raw_value(&rest).ok()?;
        }
    }
    Some(infos)
}

/// `datasets` takes two datasets with one fingerprint for the same, and reuses its results.
fn with_new_fingerprint(mut state: RawObject, counts: RecordCounts) -> Option<RawObject> {
    let fingerprint = state.get_mut("_fingerprint")?;
    let hash = foldhash::quality::FixedState::default().hash_one((fingerprint.get(), counts));
    *fingerprint = to_raw_value(&format!("{hash:016x}")).ok()?;
    Some(state)
}
