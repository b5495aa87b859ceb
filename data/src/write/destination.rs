//! The file that `-o` names, which is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use super::Sink;
use crate::limits::KIB;
use crate::source::{Compression, Encoder, encoder};

/// Links that are followed, as the system does.
const MOST_LINKS: usize = 40;
/// Bytes that are written at a time to a plain file, which is enough to make the calls cheap.
const WRITE_SIZE: usize = 64 * KIB;

#[derive(Clone, Copy)]
pub enum Encoding {
    /// The file is compressed if its name ends as that of a compressed file does.
    ByName,
    /// The bytes are written as they are, whatever the name.
    Plain,
}

pub struct Destination {
    encoder: Box<dyn Encoder>,
    target: Target,
}

/// What kind of file the encoder writes.
enum Target {
    /// A device, a pipe or an open descriptor, which is written through.
    Direct,
    /// A regular file, or one that does not exist yet. Where the system allows, the new one has no
    /// name until it is put in place, so no kill leaves it behind.
    Replaced(Box<AtomicWriteFile>),
    /// A file in a directory that is not yet in place.
    New,
}

impl Destination {
    /// It is compressed as its name says.
    pub fn create(path: &Path) -> io::Result<Self> {
        let (file, target) = open(path)?;
        Ok(Self { encoder: encode(file, path, Encoding::ByName)?, target })
    }

    /// For a file in a directory that is not yet in place.
    pub fn create_new(path: &Path, encoding: Encoding) -> io::Result<Self> {
        Ok(Self { encoder: encode(File::create_new(path)?, path, encoding)?, target: Target::New })
    }

    pub fn writer(&mut self) -> Sink<'_> {
        self.encoder.writer()
    }

    pub fn is_written_through(&self) -> bool {
        matches!(self.target, Target::Direct)
    }

    /// Ends the file, waits until it is on the disk, and puts it in place. Without this, an old file
    /// stays as it was.
    pub fn complete(self) -> io::Result<()> {
        let file = self.encoder.finish()?;
        match self.target {
            Target::Direct => Ok(()),
            Target::Replaced(replacement) => replacement.commit(),
            Target::New => file.sync_all(),
        }
    }
}

fn encode(file: File, path: &Path, encoding: Encoding) -> io::Result<Box<dyn Encoder>> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    match (encoding, Compression::of_extension(&extension)) {
        (Encoding::ByName, Some(compression)) => (compression.encoder)(file),
        _ => {
            let writer = BufWriter::with_capacity(WRITE_SIZE, file);
            Ok(encoder(writer, |writer| Ok(writer.into_inner()?)))
        }
    }
}

/// Follows links one at a time, since any of them may be an open descriptor.
fn open(path: &Path) -> io::Result<(File, Target)> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        if let Some(descriptor) = open_descriptor(&path) {
            return Ok((descriptor?, Target::Direct));
        }
        let Ok(target) = fs::read_link(&path) else { break };
        path = path.parent().unwrap_or(&path).join(target);
    }
    match fs::metadata(&path) {
        Ok(old) if old.is_file() => expect_writable(&path, &old)?,
        Ok(_) => return Ok((File::options().write(true).open(path)?, Target::Direct)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(error),
    }
    let replacement = AtomicWriteFile::open(path)?;
    Ok((replacement.as_file().try_clone()?, Target::Replaced(replacement.into())))
}

/// Replacing a file needs only the right to write in its folder, so its own rights are tested here.
fn expect_writable(path: &Path, about: &fs::Metadata) -> io::Result<()> {
    if about.permissions().readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    File::options().write(true).open(path).map(drop)
}

/// If `path` is such as `/dev/fd/3`, a file that writes after what the descriptor has written.
fn open_descriptor(path: &Path) -> Option<io::Result<File>> {
    let folder = fs::canonicalize(path.parent()?).ok()?;
    let is_in_proc = folder.starts_with("/proc");
    if !folder.ends_with("fd") || !(is_in_proc || folder.starts_with("/dev")) {
        return None;
    }
    #[cfg(unix)]
    if !is_in_proc || folder.starts_with(format!("/proc/{}", std::process::id())) {
        use std::os::fd::AsFd;
        match path.file_name().and_then(|name| name.to_str()) {
            Some("1") => return Some(io::stdout().as_fd().try_clone_to_owned().map(File::from)),
            Some("2") => return Some(io::stderr().as_fd().try_clone_to_owned().map(File::from)),
            _ => {}
        }
    }
    Some(File::options().append(true).open(path))
}
