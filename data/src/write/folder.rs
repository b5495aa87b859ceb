//! What a copy takes from a directory or an archive, beside the records that were checked.

use std::io;
use std::sync::Arc;

use foldhash::HashMap;

use super::aligned::{CheckedArray, Masked, align};
use super::descriptions::{self, RecordCounts};
use super::destination::Encoding;
use super::directory::NewDirectory;
use super::mask::Keep;
use crate::failure::{Absence, Failure, Result};
use crate::limits;
use crate::source::{Container, Member};

/// A container that is being read.
pub struct InputFolder {
    pub container: Container,
    /// Its arrays are written together, once all are checked.
    pub arrays: Vec<CheckedArray>,
    /// The records within it so far.
    pub counts: RecordCounts,
    /// Its members that were passed over, by name.
    passed_over: HashMap<String, Absence>,
}

/// What became of the files that had no records to check.
#[derive(Default)]
pub struct OtherFiles {
    pub copied: u64,
    pub left_out: Vec<Arc<str>>,
}

impl InputFolder {
    pub fn new(container: &Container) -> Self {
        Self {
            container: container.clone(),
            arrays: Vec::new(),
            counts: RecordCounts::default(),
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
    /// so must those that go with it.
    pub fn aligned_arrays(&mut self) -> Result<Vec<Masked>> {
        let mut checked = std::mem::take(&mut self.arrays);
        for (member, absence) in self.passed_over() {
            if *absence == Absence::Against && member.has_extension("npy") {
                checked.extend(CheckedArray::whole(member)?);
            }
        }
        align(&self.container.members, checked)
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
            let outcome = match absence {
                _ if is_aligned => continue,
                Absence::Against if keep == Keep::Valid => copy(member, None, directory),
                _ if absence.is_a_note() => copy(member, Some(self.counts), directory),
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
}

/// With `counts`, the file may describe the dataset, and is made true of the copy.
fn copy(member: &Member, counts: Option<RecordCounts>, directory: &NewDirectory) -> Result<()> {
    let mut input = member.brought_back().open_raw()?;
    let mut copy = directory.create_file(&directory.path_of(&member.name), Encoding::Plain)?;
    if let Some(counts) = counts {
        let start = input.peek(limits::DESCRIPTION)?;
        if let Some(text) = descriptions::rewritten(&member.path, start, counts)? {
            let length = start.len();
            input.consume(length);
            copy.writer().write_all(&text).map_err(Failure::Output)?;
        }
    }
    io::copy(&mut input, copy.writer()).and_then(|_| copy.complete()).map_err(Failure::Output)
}
