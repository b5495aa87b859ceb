//! What a dataset is made of.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use crate::summary::Reason;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Stats {
    /// Each file that has records, in order.
    pub files: Vec<FileStats>,
    /// Valid boards with no blank, and with some.
    pub solved: u64,
    pub partial: u64,
    /// How many well-formed puzzles have each number of clues.
    pub clues: BTreeMap<u8, u64>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct FileStats {
    pub file: Arc<str>,
    pub records: u64,
    pub passed: u64,
    pub reasons: BTreeMap<Reason, u64>,
}

impl Stats {
    pub(crate) fn of_file(&mut self, file: &Arc<str>) -> &mut FileStats {
        let index = match self.files.last() {
            Some(last) if last.file == *file => self.files.len() - 1,
            _ => self.files.len(),
        };
        self.files
            .resize_with(index + 1, || FileStats { file: file.clone(), ..FileStats::default() });
        &mut self.files[index]
    }
}
