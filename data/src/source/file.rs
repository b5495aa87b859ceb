//! A stretch of a file, which several readers use at once, each at its own offset.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::Arc;

use crate::failure::{Cause, ErrorKind};
use crate::limits::MIB;

#[derive(Clone)]
enum Store {
    File { file: Arc<File>, size_when_opened: u64 },
    Memory(Arc<[u8]>),
}

impl Store {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        match self {
            #[cfg(unix)]
            Self::File { file, .. } => std::os::unix::fs::FileExt::read_at(&**file, buffer, offset),
            #[cfg(windows)]
            Self::File { file, .. } => {
                std::os::windows::fs::FileExt::seek_read(&**file, buffer, offset)
            }
            Self::Memory(bytes) => (&bytes[offset as usize..]).read(buffer),
        }
    }
}

/// Reading it shortens it from the front.
#[derive(Clone)]
pub struct Region {
    store: Store,
    start: u64,
    end: u64,
}

impl Region {
    pub fn new(file: File) -> io::Result<Self> {
        let size = file.metadata()?.len();
        let store = Store::File { file: Arc::new(file), size_when_opened: size };
        Ok(Self { store, start: 0, end: size })
    }

    /// Keeps what `write` writes.
    pub fn spool<E: From<io::Error>>(
        write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut spool = Spool::default();
        write(&mut spool)?;
        Ok(spool.into_region()?)
    }

    /// For a reader that seeks.
    pub fn cursor(&self) -> impl Read + Seek + Send + use<> {
        RegionCursor { region: self.clone(), offset: 0 }
    }

    pub fn size(&self) -> u64 {
        self.end - self.start
    }

    /// At most `size` bytes from `offset` on.
    pub fn slice(&self, offset: u64, size: u64) -> Self {
        let start = self.start + offset.min(self.size());
        Self { store: self.store.clone(), start, end: start + size.min(self.end - start) }
    }

    /// All the bytes from `offset` on.
    pub fn from(&self, offset: u64) -> Self {
        self.slice(offset, u64::MAX)
    }

    /// The same with all of the file before it, and where `offset` is in that.
    pub fn in_file(&self, offset: u64) -> (Self, u64) {
        (Self { start: 0, ..self.clone() }, self.start + offset)
    }

    /// Fills `buffer`, or as much of it as there are bytes for, and gives that length.
    pub fn fill_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let wanted = self.size().saturating_sub(offset).min(buffer.len() as u64) as usize;
        let mut done = 0;
        while done < wanted {
            match self.store.read_at(&mut buffer[done..wanted], self.start + offset + done as u64) {
                Ok(0) => return Err(resized()),
                Ok(count) => done += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(wanted)
    }

    /// Fails if the file has shrunk or grown, since then not all of it was read.
    fn expect_same_size(&self) -> io::Result<()> {
        match &self.store {
            Store::File { file, size_when_opened }
                if file.metadata()?.len() != *size_when_opened =>
            {
                Err(resized())
            }
            _ => Ok(()),
        }
    }
}

fn resized() -> io::Error {
    Cause::new(ErrorKind::Io, "the file changed size while it was read").into()
}

impl Read for Region {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_at(buffer, 0)?;
        if count == 0 {
            self.expect_same_size()?;
        }
        self.start += count as u64;
        Ok(count)
    }
}

struct RegionCursor {
    region: Region,
    offset: u64,
}

impl Read for RegionCursor {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.region.fill_at(buffer, self.offset)?;
        self.offset += count as u64;
        Ok(count)
    }
}

impl Seek for RegionCursor {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let offset = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(step) => self.region.size().checked_add_signed(step),
            SeekFrom::Current(step) => self.offset.checked_add_signed(step),
        };
        self.offset = offset.ok_or(io::ErrorKind::UnexpectedEof)?;
        Ok(self.offset)
    }
}

/// Bytes that are kept to be read later: in memory if they are few, and otherwise in a temporary file.
pub struct Spool {
    file: tempfile::SpooledTempFile,
    pub length: u64,
}

impl Default for Spool {
    fn default() -> Self {
        Self { file: tempfile::SpooledTempFile::new(MIB), length: 0 }
    }
}

impl Spool {
    pub fn into_region(self) -> io::Result<Region> {
        match self.file.into_inner() {
            tempfile::SpooledData::OnDisk(file) => Region::new(file),
            tempfile::SpooledData::InMemory(bytes) => Ok(Region {
                start: 0,
                end: self.length,
                store: Store::Memory(bytes.into_inner().into()),
            }),
        }
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.file.write(bytes).map_err(|error| {
            let message = format!("cannot write the temporary file that it needs: {error}");
            Cause::new(ErrorKind::Io, message)
        })?;
        self.length += count as u64;
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
