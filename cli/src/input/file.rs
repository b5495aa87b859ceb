//! A file that several readers use at once, each at its own offset.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;

#[derive(Clone)]
pub struct SharedFile {
    file: Arc<File>,
    size: u64,
    offset: u64,
}

impl SharedFile {
    pub fn new(file: File) -> io::Result<Self> {
        Ok(Self { size: file.metadata()?.len(), file: Arc::new(file), offset: 0 })
    }

    /// The size when it was opened.
    pub fn size(&self) -> u64 {
        self.size
    }

    pub fn at(&self, offset: u64) -> Self {
        Self { offset, ..self.clone() }
    }

    /// Fails if the file has shrunk or grown, since then not all of it was read.
    pub fn expect_same_size(&self) -> io::Result<()> {
        if self.file.metadata()?.len() == self.size { Ok(()) } else { Err(resized()) }
    }

    #[cfg(feature = "parquet")]
    pub fn duplicate(&self) -> io::Result<File> {
        self.file.try_clone()
    }
}

fn resized() -> io::Error {
    io::Error::other("the file changed size while it was read")
}

impl Read for SharedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wanted = self.size.saturating_sub(self.offset).min(buffer.len() as u64) as usize;
        if wanted == 0 {
            return Ok(0);
        }
        let buffer = &mut buffer[..wanted];
        #[cfg(unix)]
        let count = std::os::unix::fs::FileExt::read_at(&*self.file, buffer, self.offset)?;
        #[cfg(windows)]
        let count = std::os::windows::fs::FileExt::seek_read(&*self.file, buffer, self.offset)?;
        self.offset += count as u64;
        if count == 0 { Err(resized()) } else { Ok(count) }
    }
}

impl Seek for SharedFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let offset = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(step) => self.size.checked_add_signed(step),
            SeekFrom::Current(step) => self.offset.checked_add_signed(step),
        };
        self.offset = offset.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.offset)
    }
}
