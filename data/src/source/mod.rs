//! A [`Member`] is something that can be opened: a file, a pipe, or a member of a directory or an
//! archive. Opening it takes off compression and UTF-16. Nothing here knows a format of boards.

mod ahead;
mod compression;
mod directory;
mod exclude;
mod explained;
mod file;
mod joined;
mod listing;
mod overlap;
mod saved_dataset;
mod stream;
mod tar;
mod unpack;
mod workbook;
mod zip;

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

pub use compression::{Compression, Encoder, encoder, without_compression};
pub use file::{Region, Spool};
pub use overlap::separate;
pub use stream::{BOM, Input, Utf16, line_ends, lines, too_long, without_bom};

use crate::failure::{Absence, Cause, ErrorKind, Failure, Result, refuse};

/// The path that stands for standard input.
pub const STDIN: &str = "-";

#[derive(Clone)]
pub struct Member {
    /// What messages call it.
    pub name: Arc<str>,
    /// Within its directory or archive, with `/` between folders. Empty for what the user named.
    pub path: String,
    /// In bytes as it is stored, if that is known.
    pub size: Option<u64>,
    /// How many containers it lies within.
    depth: usize,
    origin: Origin,
}

#[derive(Clone)]
enum Origin {
    Path(PathBuf),
    /// A directory that was listed beforehand, so that some of its members could be set aside.
    Listed(PathBuf, Box<Container>),
    Stdin,
    /// It can be opened once.
    Stream(Arc<Mutex<Option<Box<dyn Read + Send>>>>),
    Zip(zip::ZipEntry),
    Region(Region),
    /// A sheet of a workbook, as CSV.
    Sheet(Region),
    Unreadable(Box<Cause>),
    /// With the reason.
    PassedOver(&'static str),
    /// It is passed over, but can be copied.
    SetAside(Box<Origin>, Absence),
}

/// Whether a stored member of a zip archive is read through once, to test its checksum.
#[derive(Clone, Copy, PartialEq)]
enum Checksum {
    Tested,
    Trusted,
}

/// A directory, an archive or a workbook.
#[derive(Clone)]
pub struct Container {
    pub name: Arc<str>,
    pub is_directory: bool,
    pub members: Arc<Vec<Member>>,
}

impl Container {
    fn archive(name: &str, mut members: Vec<Member>) -> Self {
        saved_dataset::mark_members(&mut members);
        Self { name: name.into(), is_directory: false, members: members.into() }
    }

    fn directory(name: &str, members: Vec<Member>) -> Self {
        Self { is_directory: true, ..Self::archive(name, members) }
    }

    /// Whether `--against` names all that could be checked in it.
    pub fn is_only_against(&self) -> bool {
        self.members.iter().all(Member::is_passed_over)
            && self.members.iter().any(Member::is_only_against)
    }
}

pub enum Opened {
    Bytes(Input),
    Container(Container),
}

impl Member {
    fn named(name: &str, origin: Origin) -> Self {
        Self { name: name.into(), path: String::new(), size: None, depth: 0, origin }
    }

    /// A file or a directory, or for `-` standard input.
    pub fn from_path(path: &Path) -> Self {
        if path.as_os_str() == STDIN {
            return Self::named("<stdin>", Origin::Stdin);
        }
        let size = path.metadata().ok().filter(|about| about.is_file()).map(|about| about.len());
        Self { size, ..Self::named(&path.to_string_lossy(), Origin::Path(path.into())) }
    }

    pub fn from_stream(name: &str, stream: Box<dyn Read + Send>) -> Self {
        Self::named(name, Origin::Stream(Arc::new(Mutex::new(Some(stream)))))
    }

    pub fn from_region(name: &str, region: Region) -> Self {
        Self::named(name, Origin::Region(region))
    }

    /// A member of a container, which is passed over if its name says that it is no data.
    fn within(name: &str, path: String, size: u64, depth: usize, origin: Origin) -> Self {
        let file = path.rsplit('/').next().unwrap_or_default().to_ascii_lowercase();
        let origin = match file.split('.').next().unwrap_or_default() {
            _ if path.split('/').any(is_hidden) => Origin::PassedOver("hidden"),
            // Spark leaves the rows of unfinished tasks in `_temporary`. PyArrow has the same rule.
            _ if path.split('/').any(|name| name.starts_with('_')) => {
                Origin::SetAside(Box::new(origin), Absence::Bookkeeping)
            }
            "readme" => Origin::SetAside(Box::new(origin), Absence::Readme),
            _ => origin,
        };
        Self { name: name.into(), path, size: Some(size), depth, origin }
    }

    /// A member of the same name, which has these bytes.
    pub fn with_content(&self, region: Region) -> Self {
        Self { origin: Origin::Region(region), ..self.clone() }
    }

    /// The folder that it lies in, within its directory or archive. At the top, that is empty.
    pub fn inner_folder(&self) -> &str {
        self.path.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    pub fn stem(&self) -> &str {
        stem_of(&self.name)
    }

    /// The extension of its format. A sheet has none, whatever it is called.
    pub fn suffix(&self) -> Option<&str> {
        let (_, suffix) = without_compression(&self.name).rsplit_once('.')?;
        (!matches!(self.origin, Origin::Sheet(_))).then_some(suffix)
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        self.suffix() == Some(extension)
    }

    pub fn is_passed_over(&self) -> bool {
        matches!(self.origin, Origin::PassedOver(_) | Origin::SetAside(..))
    }

    /// Whether `--against` names it, or all that could be checked in it.
    pub fn is_only_against(&self) -> bool {
        match &self.origin {
            Origin::SetAside(_, absence) => *absence == Absence::Against,
            Origin::Listed(_, container) => container.is_only_against(),
            _ => false,
        }
    }

    /// From now on it is passed over for this reason, unless it was already for another.
    fn set_aside(&mut self, absence: Absence) {
        if !self.is_passed_over() {
            self.origin = Origin::SetAside(Box::new(self.origin.clone()), absence);
        }
    }

    /// The same member, which can be opened even if it was set aside.
    pub fn brought_back(&self) -> Self {
        match &self.origin {
            Origin::SetAside(origin, _) => Self { origin: Origin::clone(origin), ..self.clone() },
            _ => self.clone(),
        }
    }

    /// Where it is, if it is a file or a directory of its own.
    fn own_path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Path(path) | Origin::Listed(path, _) => Some(path),
            _ => None,
        }
    }

    pub fn can_be_reopened(&self) -> bool {
        match &self.origin {
            Origin::Path(path) => path.is_file() || path.is_dir(),
            origin => !matches!(origin, Origin::Stdin | Origin::Stream(_)),
        }
    }

    /// Whether its archive has it compressed.
    pub fn is_compressed(&self) -> bool {
        matches!(&self.origin, Origin::Zip(entry) if entry.is_compressed())
    }

    /// Whether its own bytes are compressed as a whole, as by gzip.
    #[cfg(feature = "parquet")]
    pub fn is_wrapped(&self) -> bool {
        let is_compressed = |head: &[u8]| Compression::of_content(head).is_some();
        let input = self.origin.open(self.name.clone(), 1, Checksum::Trusted);
        input.is_ok_and(|mut input| input.peek(tar::BLOCK).is_ok_and(is_compressed))
    }

    /// Its bytes as they are.
    pub fn open_raw(&self) -> Result<Input> {
        self.origin.open(self.name.clone(), 1, Checksum::Tested)
    }

    /// With more than one thread, decompression runs ahead of the reader.
    pub fn open(&self, threads: usize) -> Result<Opened> {
        self.open_with(threads, Checksum::Tested)
    }

    /// For a look at its start: a checksum of the whole is not worked out beforehand.
    pub fn glance(&self) -> Result<Opened> {
        self.open_with(1, Checksum::Trusted)
    }

    fn open_with(&self, threads: usize, checksum: Checksum) -> Result<Opened> {
        match &self.origin {
            Origin::Listed(_, container) => {
                return Ok(Opened::Container(Container::clone(container)));
            }
            Origin::Path(path) if path.is_dir() => {
                return Ok(Opened::Container(directory::list(path).map_err(Failure::Input)?));
            }
            _ => {}
        }
        let input = self.origin.open(self.name.clone(), threads, checksum)?;
        let mut opened = unpack::unpack(input, self.depth, threads)?;
        if let Opened::Bytes(input) = &mut opened {
            input.member = Some(Box::new(self.clone()));
        }
        Ok(opened)
    }
}

impl Origin {
    /// A member that is stored in a way that is not read. It is an error, since it may hold boards.
    fn unsupported(message: &str) -> Self {
        Self::unreadable(Cause::new(ErrorKind::Unsupported, message))
    }

    fn unreadable(cause: Cause) -> Self {
        Self::Unreadable(cause.into())
    }

    fn open(&self, name: Arc<str>, threads: usize, checksum: Checksum) -> Result<Input> {
        Ok(match self {
            Self::Path(path) | Self::Listed(path, _) => from_file(name, File::open(path)?)?,
            Self::Stdin => from_file(name, stdin()?)?,
            Self::Stream(stream) => {
                let stream = stream.lock().unwrap_or_else(PoisonError::into_inner).take();
                let Some(stream) = stream else { refuse!(Usage, "it can be read only once") };
                Input::new(name, stream)
            }
            Self::Zip(entry) => entry.open(name, threads, checksum)?,
            Self::Region(region) | Self::Sheet(region) => {
                let mut input = Input::from_region(name, region.clone());
                input.is_sheet = matches!(self, Self::Sheet(_));
                input
            }
            Self::Unreadable(cause) => return Err(Failure::Input(Cause::clone(cause))),
            Self::PassedOver(cause) => {
                return Err(Failure::NoBoards(Absence::Described((*cause).into())));
            }
            Self::SetAside(_, absence) => return Err(Failure::NoBoards(absence.clone())),
        })
    }
}

/// Whether a file or a folder is one that systems make for themselves.
fn is_hidden(name: &str) -> bool {
    name.starts_with('.') && !matches!(name, "." | "..") || name == "__MACOSX"
}

/// The name of a file, without its folders and the extensions of its format and its compression.
pub fn stem_of(name: &str) -> &str {
    let name =
        without_compression(name.rsplit(['/', std::path::MAIN_SEPARATOR]).next().unwrap_or(name));
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// As a file, so that `< FILE` is read as fast as `FILE`.
fn stdin() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    handle.map(File::from)
}

fn from_file(name: Arc<str>, mut file: File) -> io::Result<Input> {
    // Virtual files claim to be empty, and a shell may have read the first lines already.
    let is_plain = file.metadata().is_ok_and(|about| about.is_file() && about.len() > 0)
        && file.stream_position()? == 0;
    Ok(if is_plain { Input::from_region(name, Region::new(file)?) } else { Input::new(name, file) })
}
