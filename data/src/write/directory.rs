//! A directory that is laid out as the inputs are, and gets its files only when all are complete.

use std::ffi::OsStr;
use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::destination::{Destination, Encoding};
use super::unfinished::{Unfinished, remove_abandoned};
use crate::failure::{Cause, ErrorKind, Failure, Result, refuse};
use crate::source::Compression;

/// An archive loses these extensions, and those of compressions, when it becomes a folder.
const ARCHIVE_EXTENSIONS: [&str; 5] = ["zip", "npz", "tar", "tgz", "tbz2"];

fn is_of_an_archive(extension: &str) -> bool {
    ARCHIVE_EXTENSIONS.contains(&extension) || Compression::of_extension(extension).is_some()
}

/// The path of the folder that an archive becomes.
pub fn as_folder(mut path: PathBuf) -> PathBuf {
    while path.extension().and_then(OsStr::to_str).is_some_and(is_of_an_archive) {
        path.set_extension("");
    }
    path
}

fn taken() -> io::Error {
    Cause::new(ErrorKind::Usage, "it exists: name a new or an empty directory").into()
}

/// Waits until the names in a directory are on the disk. Only Unix has a way to ask for that.
fn sync(directory: &Path) -> io::Result<()> {
    if cfg!(unix) { fs::File::open(directory)?.sync_all() } else { Ok(()) }
}

pub struct NewDirectory {
    path: PathBuf,
    /// Whether an empty directory was there. It is filled and not replaced, since it has an owner and
    /// a mode, and may be a mount point or the working directory.
    was_there: bool,
    /// A hidden directory in which the files are written: within that one, or else beside the path.
    pub unfinished: Unfinished,
    /// Whether there is one input, whose members then need no folder of their own.
    is_of_one: bool,
    /// From the outermost.
    folders: Vec<OutputFolder>,
}

/// The folder that stands for a container which is being read.
struct OutputFolder {
    container: Arc<str>,
    path: PathBuf,
}

impl NewDirectory {
    pub fn create(path: &Path, is_of_one: bool) -> io::Result<Self> {
        let path: PathBuf = std::path::absolute(path)?.components().collect();
        let was_there = path.symlink_metadata().is_ok();
        let around = path.parent().filter(|_| !was_there).unwrap_or(&path);
        remove_abandoned(around);
        if was_there && !path.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
            return Err(taken());
        }
        let unfinished = Unfinished::create_in(around)?;
        Ok(Self { path, was_there, unfinished, is_of_one, folders: Vec::new() })
    }

    /// An archive becomes a folder.
    pub fn enter(&mut self, name: &Arc<str>, is_directory: bool) {
        let is_root = self.is_of_one && self.folders.is_empty();
        let mut path = if is_root { PathBuf::new() } else { self.path_of(name) };
        if !is_directory {
            path = as_folder(path);
        }
        self.folders.push(OutputFolder { container: name.clone(), path });
    }

    pub fn leave(&mut self) {
        self.folders.pop();
    }

    /// Where the input of this name goes, within the directory.
    pub fn path_of(&self, name: &str) -> PathBuf {
        if let Some(folder) = self.folders.last()
            && let Some(within) = name.strip_prefix(&*folder.container)
        {
            return folder.path.join(within.trim_start_matches(std::path::is_separator));
        }
        // `<stdin>` loses its brackets, and `.` is called by the name of that directory.
        let unbracketed = name.strip_prefix('<').and_then(|name| name.strip_suffix('>'));
        let path = Path::new(unbracketed.unwrap_or(name));
        let last_part = |path: &Path| path.file_name().map(PathBuf::from);
        last_part(path).or_else(|| last_part(&path.canonicalize().ok()?)).unwrap_or_default()
    }

    /// Makes the file at a path that [`path_of`](Self::path_of) gave.
    pub fn create_file(&self, within: &Path, encoding: Encoding) -> Result<Destination> {
        let mut path = self.unfinished.path().to_owned();
        let parts = within.components().filter(|part| *part != Component::CurDir);
        for (depth, part) in parts.enumerate() {
            let Component::Normal(part) = part else {
                refuse!(Unsupported, "its name leads out of the directory of -o")
            };
            // The root is never made again, since an interrupt may have just removed it.
            if depth > 0 && !path.is_dir() {
                fs::create_dir(&path).map_err(Failure::Output)?;
            }
            path.push(part);
        }
        Destination::create_new(&path, encoding).map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => Failure::new(
                ErrorKind::Usage,
                format!("another input was already written to {}", within.display()),
            ),
            _ => Failure::Output(error),
        })
    }

    /// Takes back the file of an input, and the folders that were made only for it.
    pub fn remove_file(&self, name: &str) -> Result<()> {
        let within = self.path_of(name);
        fs::remove_file(self.unfinished.path().join(&within)).map_err(Failure::Output)?;
        let folders = within.ancestors().skip(1).filter(|folder| folder.file_name().is_some());
        let _ =
            folders.map(|folder| self.unfinished.path().join(folder)).try_for_each(fs::remove_dir);
        Ok(())
    }

    /// Whether the input in hand is not the only one.
    pub fn has_several(&self) -> bool {
        !self.is_of_one || !self.folders.is_empty()
    }

    /// Puts the files in place once all of them are on the disk, so that no crash leaves empty ones.
    pub fn complete(self) -> io::Result<()> {
        for entry in WalkDir::new(self.unfinished.path()) {
            let entry = entry?;
            if entry.file_type().is_dir() {
                sync(entry.path())?;
            }
        }
        self.unfinished.finish(|unfinished| {
            if self.was_there {
                return move_files_up(unfinished, &self.path);
            }
            fs::rename(unfinished, &self.path)?;
            sync(self.path.parent().unwrap_or(&self.path))
        })
    }
}

fn move_files_up(unfinished: &Path, path: &Path) -> io::Result<()> {
    let names = unfinished.read_dir()?.map(|entry| Ok(entry?.file_name()));
    let names: Vec<_> = names.collect::<io::Result<_>>()?;
    // Another program may have written there in the meantime.
    if names.iter().any(|name| path.join(name).symlink_metadata().is_ok()) {
        return Err(taken());
    }
    for name in names {
        fs::rename(unfinished.join(&name), path.join(&name))?;
    }
    fs::remove_dir(unfinished)?;
    sync(path)
}
