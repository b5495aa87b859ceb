//! The bytes of a file as the `parquet` crate asks for them, and memory for its pages.

use std::io::BufReader;
use std::sync::{Arc, Mutex, PoisonError};

use bytes::{Bytes, BytesMut};
use parquet::errors::ParquetError;
use parquet::file::reader::{ChunkReader, Length};

use crate::limits::KIB;
use crate::source::Region;

/// Bytes that are read at a time for the header of a page, which is short.
const HEADER_READ: usize = KIB;

/// The memory of the last page. New memory must be cleared, which takes a tenth as long as Snappy does.
#[derive(Default)]
pub struct Room(Bytes);

impl Room {
    /// Gives what `write` puts in so many bytes, which are new if the last are still in use.
    pub fn fill<T, E>(
        &mut self,
        length: usize,
        write: impl FnOnce(&mut [u8]) -> Result<T, E>,
    ) -> Result<Bytes, E> {
        let free = std::mem::take(&mut self.0).try_into_mut().ok();
        // The pages of a column differ a little in size.
        let new = || BytesMut::zeroed(length + length / 16);
        let mut free = free.filter(|own| own.len() >= length).unwrap_or_else(new);
        write(&mut free[..length])?;
        self.0 = free.freeze();
        Ok(self.0.slice(..length))
    }

    fn read(&mut self, region: &Region, start: u64, length: usize) -> Result<Bytes, ParquetError> {
        if region.slice(start, length as u64).size() < length as u64 {
            return Err(ParquetError::EOF("it ends within a page".into()));
        }
        Ok(self.fill(length, |bytes| region.fill_at(bytes, start))?)
    }
}

impl Length for Region {
    fn len(&self) -> u64 {
        self.size()
    }
}

impl ChunkReader for Region {
    type T = BufReader<Self>;

    fn get_read(&self, start: u64) -> Result<Self::T, ParquetError> {
        Ok(BufReader::with_capacity(HEADER_READ, self.from(start)))
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes, ParquetError> {
        Room::default().read(self, start, length)
    }
}

/// A file whose pages are all read into one room, whatever their column.
pub struct PageSource {
    pub region: Region,
    room: Mutex<Room>,
}

impl PageSource {
    pub fn new(region: &Region) -> Arc<Self> {
        Arc::new(Self { region: region.clone(), room: Mutex::default() })
    }
}

impl Length for PageSource {
    fn len(&self) -> u64 {
        self.region.size()
    }
}

impl ChunkReader for PageSource {
    type T = BufReader<Region>;

    fn get_read(&self, start: u64) -> Result<Self::T, ParquetError> {
        self.region.get_read(start)
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes, ParquetError> {
        self.room.lock().unwrap_or_else(PoisonError::into_inner).read(&self.region, start, length)
    }
}
