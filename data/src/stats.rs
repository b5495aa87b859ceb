//! What a dataset is made of.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use crate::reason::{Reason, ReasonCounts};

/// So many of the files that fail are remembered, to be named in the report.
const MOST_NAMED: usize = 20;

/// What the inputs are made of, as `--stats` reports it.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// Each file that has records, in order.
    pub files: Vec<FileStats>,
    /// Valid boards with no blank.
    pub solved: u64,
    /// Valid boards with a blank.
    pub partial: u64,
    /// How many well-formed puzzles have each number of clues. On the largest boards, 255 stands
    /// for that many or more.
    #[serde(skip)]
    pub clues: BTreeMap<u8, u64>,
    /// The same with no limit.
    #[serde(rename = "clues")]
    #[doc(hidden)]
    pub exact_clues: BTreeMap<u16, u64>,
}

/// The counts of one file, or of one member of an archive.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct FileStats {
    /// The file, named as in a [`Place`](crate::Place).
    pub file: Arc<str>,
    /// All the records of the file.
    pub records: u64,
    /// The records in which nothing is wrong.
    pub passed: u64,
    /// How many records failed for each reason.
    pub reasons: BTreeMap<Reason, u64>,
}

impl FileStats {
    pub(crate) fn add(&mut self, records: u64, failed: &ReasonCounts) {
        self.records += records;
        self.passed += records - failed.total();
        failed.add_to(&mut self.reasons);
    }
}

/// How many files have records, and which of them fail. Unlike [`Stats`], it does not grow.
#[derive(Clone, Debug, Default)]
pub struct Files {
    pub count: u64,
    pub failed: u64,
    pub first_failed: Vec<FileStats>,
    /// The file that is being read, which is not yet among those counts.
    open: Option<FileStats>,
}

impl Files {
    pub(crate) fn of_file(&mut self, file: &Arc<str>) -> &mut FileStats {
        if self.open.as_ref().is_some_and(|open| open.file != *file) {
            self.close();
        }
        self.open.get_or_insert_with(|| FileStats { file: file.clone(), ..FileStats::default() })
    }

    /// How many records of this file have been counted, if it is the one that is being read.
    pub(crate) fn records_in(&self, file: &Arc<str>) -> u64 {
        self.open.as_ref().filter(|open| open.file == *file).map_or(0, |open| open.records)
    }

    pub(crate) fn close(&mut self) {
        let Some(file) = self.open.take() else { return };
        self.count += 1;
        if file.passed < file.records {
            self.failed += 1;
            if self.first_failed.len() < MOST_NAMED {
                self.first_failed.push(file);
            }
        }
    }
}

impl Stats {
    /// The counts of the file that is being read. They are started if it is not the last one.
    pub(crate) fn of_file(&mut self, file: &Arc<str>) -> &mut FileStats {
        if self.files.last().is_none_or(|last| last.file != *file) {
            self.files.push(FileStats { file: file.clone(), ..FileStats::default() });
        }
        let last = self.files.len() - 1;
        &mut self.files[last]
    }
}
