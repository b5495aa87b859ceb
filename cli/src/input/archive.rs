//! Zip archives, `.npz` files among them.

use std::sync::Arc;

use zip::ZipArchive;
use zip::result::ZipError;

use super::unpack::{Decoder, read_packed};
use super::{Input, SharedFile};
use crate::failure::{Failure, Result};
use crate::layout::{Members, Options, Sink, npy};

/// Clones are cheap, and read their members independently.
#[derive(Clone)]
pub struct Archive {
    name: Arc<str>,
    zip: ZipArchive<SharedFile>,
}

impl From<ZipError> for Failure {
    fn from(error: ZipError) -> Self {
        Self::Input(match error {
            ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
                error.to_string()
            }
            _ => format!("the zip archive is cut off or corrupt: {error}"),
        })
    }
}

impl Archive {
    pub(super) fn open(input: &mut Input<'_>) -> Result<Self> {
        Ok(Self { name: input.name.clone(), zip: ZipArchive::new(input.seekable()?)? })
    }

    /// The name of a member within the archive.
    pub fn path_of(&self, index: usize) -> String {
        self.zip.name_for_index(index).and_then(Result::ok).unwrap_or_default().into_owned()
    }

    /// The name of a member in messages.
    pub fn name_of(&self, index: usize) -> Arc<str> {
        format!("{}/{}", self.name, self.path_of(index)).into()
    }

    pub fn member(&mut self, index: usize) -> Result<Input<'_>> {
        Ok(Input::new(self.name_of(index), Decoder("zip", self.zip.by_index(index)?)))
    }

    pub(super) fn read(
        mut self,
        depth: usize,
        options: &Options,
        sink: &mut dyn Sink,
    ) -> Result<()> {
        // A workbook stores each distinct string once, and numbers elsewhere.
        if self.zip.index_for_name("[Content_Types].xml").is_some() {
            return Err(Failure::NoBoards("it is an Office document: save it as CSV".into()));
        }
        let mut members = Members::default();
        let files: Vec<usize> =
            (0..self.zip.len()).filter(|&index| !self.path_of(index).ends_with('/')).collect();
        if files.iter().all(|&index| self.path_of(index).ends_with(".npy")) {
            npy::read_archive(&self, &files, &mut members, options, sink)?;
        } else {
            for index in files {
                let outcome =
                    self.member(index).and_then(|input| read_packed(input, depth, options, sink));
                members.note(&self.name_of(index), outcome, sink)?;
            }
        }
        members.finish()
    }
}
