//! From what the command line names to open files.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::{Input, SharedFile, unpack};
use crate::failure::{Failure, Result};
use crate::layout::{Members, Options, Sink};

pub enum Source {
    Path(PathBuf),
    Stdin,
    /// Stands in for standard input in tests.
    Reader(Box<dyn Read + Send>),
}

impl Source {
    pub fn name(&self) -> Arc<str> {
        match self {
            Self::Path(path) => path.to_string_lossy().into(),
            Self::Stdin | Self::Reader(_) => "<stdin>".into(),
        }
    }
}

/// Hands all the boards of `source` to `sink`.
pub fn read_source(source: Source, options: &Options, sink: &mut dyn Sink) -> Result<()> {
    let name = source.name();
    match source {
        Source::Path(path) if path.is_dir() => read_directory(&path, options, sink),
        Source::Path(path) => read_file(name, File::open(path)?, options, sink),
        Source::Stdin => read_file(name, stdin()?, options, sink),
        Source::Reader(reader) => unpack::read(&mut Input::new(name, reader), 0, options, sink),
    }
}

/// As a file, so that `< FILE` is read as fast as `FILE`.
fn stdin() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    handle.map(File::from)
}

fn read_file(name: Arc<str>, mut file: File, options: &Options, sink: &mut dyn Sink) -> Result<()> {
    // Virtual files claim to be empty, and a shell may have read the first lines already.
    let is_plain = file.metadata().is_ok_and(|about| about.is_file() && about.len() > 0)
        && io::Seek::stream_position(&mut file)? == 0;
    if !is_plain {
        return unpack::read(&mut Input::new(name, file), 0, options, sink);
    }
    let file = SharedFile::new(file)?;
    unpack::read(&mut Input::from_file(name, &file, 0), 0, options, sink)?;
    Ok(file.expect_same_size()?)
}

fn read_directory(root: &Path, options: &Options, sink: &mut dyn Sink) -> Result<()> {
    let mut members = Members::default();
    let mut entries =
        WalkDir::new(root).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    while let Some(entry) = entries.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                let name = error.path().unwrap_or(root).to_string_lossy().into_owned();
                let cause = error.io_error().map_or(error.to_string(), io::Error::to_string);
                members.note(&name, Err(Failure::Input(cause)), sink)?;
                continue;
            }
        };
        let name: Arc<str> = entry.path().to_string_lossy().into();
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if is_hidden && entry.file_type().is_dir() {
            entries.skip_current_dir();
        }
        let outcome = match entry.file_type() {
            _ if is_hidden => Err(Failure::NoBoards("hidden".into())),
            kind if kind.is_dir() => continue,
            kind if !kind.is_file() => Err(Failure::NoBoards("not a regular file".into())),
            _ => File::open(entry.path())
                .map_err(Failure::from)
                .and_then(|file| read_file(name.clone(), file, options, sink)),
        };
        members.note(&name, outcome, sink)?;
    }
    members.finish()
}
