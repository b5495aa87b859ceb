//! What a copy takes from a directory or an archive, beside the records that were checked.

use std::io;
use std::sync::Arc;

use foldhash::HashMap;

use super::aligned::{CheckedArray, Masked, align};
use super::descriptions::{self, Change, Losses, RecordCounts};
use super::destination::Encoding;
use super::directory::NewDirectory;
use super::mask::Keep;
use super::offsets::{self, Totals};
use crate::failure::{Absence, Failure, Result, refuse};
use crate::limits;
use crate::source::{Container, Member};

/// A container that is being read.
pub struct InputFolder {
    pub container: Container,
    /// Its arrays are written together, once all are checked.
    pub arrays: Vec<CheckedArray>,
    /// The records within it so far.
    pub counts: RecordCounts,
    /// Its members that the copy does not have as they were, by name.
    pub changes: HashMap<Arc<str>, Change>,
    /// For each folder of arrays with offsets, by its path.
    totals: HashMap<String, [Totals; 2]>,
    /// Its members that were passed over, by name.
    passed_over: HashMap<String, Absence>,
}

/// What became of the files that had no records to check.
#[derive(Default)]
pub struct OtherFiles {
    pub copied: u64,
    pub left_out: Vec<Arc<str>>,
    /// Those that had records, and keep none.
    pub emptied: Vec<Arc<str>>,
}

impl InputFolder {
    pub fn new(container: &Container) -> Self {
        Self {
            container: container.clone(),
            arrays: Vec::new(),
            counts: RecordCounts::default(),
            changes: HashMap::default(),
            totals: HashMap::default(),
            passed_over: HashMap::default(),
        }
    }

    pub fn pass_over(&mut self, file: &str, absence: &Absence) {
        self.passed_over.insert(file.into(), absence.clone());
    }

    fn passed_over(&self) -> impl Iterator<Item = (&Member, &Absence)> {
        let members = self.container.members.iter();
        members.filter_map(|member| Some((member, self.passed_over.get(&*member.name)?)))
    }

    /// Its arrays, each with the rows that it keeps. One that `--against` names keeps them all, and
    /// so must those that go with it. If `omits_empty`, those that keep none go to `emptied`.
    pub fn aligned_arrays(
        &mut self,
        emptied: &mut Vec<Arc<str>>,
        omits_empty: bool,
    ) -> Result<Vec<Masked>> {
        let mut checked = std::mem::take(&mut self.arrays);
        for (member, absence) in self.passed_over() {
            if *absence == Absence::Against && member.has_extension("npy") {
                checked.extend(CheckedArray::whole(member)?);
            }
        }
        let mut arrays = align(&self.container.members, checked)?;
        self.totals = offsets::follow_rows(&mut arrays)?;
        let is_emptied = |array: &mut Masked| {
            omits_empty && array.mask.as_ref().is_some_and(|mask| mask.count_kept() == 0)
        };
        emptied.extend(arrays.extract_if(.., is_emptied).map(|array| array.member.name));
        Ok(arrays)
    }

    /// Copies the members that were passed over and belong in the copy, and notes those that do not.
    pub fn copy_others(
        &self,
        keep: Keep,
        directory: &NewDirectory,
        others: &mut OtherFiles,
    ) -> Result<()> {
        for (member, absence) in self.passed_over() {
            let is_aligned = member.has_extension("npy") && !member.is_passed_over();
            let is_a_log = member.path.split('/').any(|folder| folder == "_delta_log");
            if is_a_log && self.counts.kept < self.counts.records {
                refuse!(
                    Unsupported,
                    "--keep cannot update the log of a Delta table: use --records"
                );
            }
            // An empty `_SUCCESS` tells Hadoop that the folder is complete.
            let is_a_mark = member.size == Some(0) && !member.path.contains("_temporary");
            let outcome = match absence {
                _ if is_aligned => continue,
                Absence::Against if keep == Keep::Valid => copy(member, None, directory),
                Absence::Bookkeeping if is_a_log || is_a_mark => copy(member, None, directory),
                _ if absence.is_a_note() => copy(member, Some(&self.losses(member)), directory),
                _ => {
                    others.left_out.push(member.name.clone());
                    continue;
                }
            };
            outcome.map_err(|failure| failure.within(&member.path))?;
            others.copied += 1;
        }
        Ok(())
    }

    /// What has changed, as the file `member` must tell it.
    fn losses(&self, member: &Member) -> Losses<'_> {
        Losses {
            counts: self.counts,
            totals: self.totals.get(member.inner_folder()).copied(),
            members: &self.container.members,
            changes: &self.changes,
        }
    }
}

/// With `losses`, the file may describe the dataset, and is made true of the copy.
fn copy(member: &Member, losses: Option<&Losses<'_>>, directory: &NewDirectory) -> Result<()> {
    let mut input = member.brought_back().open_raw()?;
    let mut copy = directory.create_file(&directory.path_of(&member.name), Encoding::Plain)?;
    if let Some(losses) = losses {
        let start = input.peek(limits::DESCRIPTION)?;
        if let Some(text) = descriptions::rewritten(&member.path, start, losses)? {
            let length = start.len();
            input.consume(length);
            copy.writer().write_all(&text).map_err(Failure::Output)?;
        }
    }
    io::copy(&mut input, copy.writer()).and_then(|_| copy.complete()).map_err(Failure::Output)
}
