//! Zip archives, `.npz` files among them. Every entry is a member, even two of one name.

use std::io::{self, BufReader, Read};
use std::ops::ControlFlow;
use std::sync::Arc;

use crc32fast::Hasher;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipLocator};

use super::explained::Explained;
use super::listing::Listing;
use super::{Checksum, Container, Member, Origin};
use super::{Input, Region};
use crate::failure::{ErrorKind, Failure, Result, refuse};
use crate::limits::{KIB, ZSTD_WINDOW_LOG};
use crate::order::in_order;

/// Bytes that are read at a time for a decoder.
const READ_SIZE: usize = 32 * KIB;

#[derive(Clone)]
pub(super) struct ZipEntry {
    archive: Arc<ZipArchive<Region>>,
    wayfinder: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    checksum: u32,
}

impl rawzip::ReaderAt for Region {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        self.fill_at(buffer, offset)
    }
}

fn corrupt(cause: impl std::fmt::Display) -> Failure {
    Failure::new(ErrorKind::Corrupt, format!("the zip archive is cut off or corrupt: {cause}"))
}

/// An archive starts with the header of a member, or if it is empty with the end of its list.
pub(super) fn has_magic(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06")
}

pub(super) fn list(name: &str, region: Region, depth: usize) -> Result<Container> {
    let (mut buffer, size) = (vec![0; rawzip::RECOMMENDED_BUFFER_SIZE], region.size());
    let located = ZipLocator::new().locate_in_reader(region, &mut buffer, size);
    let archive = Arc::new(located.map_err(|(_, error)| corrupt(error))?);
    let mut entries = archive.entries(&mut buffer);
    let (mut listing, mut count) = (Listing::default(), 0u64);
    while let Some(entry) = entries.next_entry().map_err(corrupt)? {
        count += 1;
        if entry.is_dir() {
            continue;
        }
        let origin = if entry.flags().is_encrypted() {
            Origin::unsupported("it is encrypted: unzip it first")
        } else {
            Origin::Zip(ZipEntry {
                archive: archive.clone(),
                wayfinder: entry.wayfinder(),
                method: entry.compression_method(),
                checksum: entry.crc32(),
            })
        };
        let path = String::from_utf8_lossy(entry.file_path().as_bytes()).replace('\\', "/");
        let (name, size) = (format!("{name}/{path}"), entry.uncompressed_size_hint());
        listing
            .push(Member::within(&name, path, size, depth + 1, origin))
            .map_err(Failure::Input)?;
    }
    if count < archive.entries_hint() {
        return Err(corrupt("members are missing from its list"));
    }
    Ok(Container::archive(name, listing.members))
}

impl ZipEntry {
    pub(super) fn is_compressed(&self) -> bool {
        self.method != CompressionMethod::STORE
    }

    pub(super) fn open(&self, name: Arc<str>, threads: usize, checksum: Checksum) -> Result<Input> {
        let entry = self.archive.get_entry(self.wayfinder).map_err(corrupt)?;
        let (start, end) = entry.compressed_data_range();
        let data = self.archive.get_ref().slice(start, end - start);
        if !self.is_compressed() {
            // It is verified first, so that it can then be read in any order.
            if checksum == Checksum::Tested && checksum_of(&data, threads)? != self.checksum {
                refuse!(Corrupt, "the zip data is cut off or corrupt: its checksum is wrong");
            }
            return Ok(Input::from_region(name, data));
        }
        let reader = decoder(self.method, data)?;
        let verified = Verified { reader, hasher: Hasher::new(), expected: self.checksum };
        let explained = Explained { decoder: verified, format: "zip", exceeded_limit: |_| None };
        Ok(explained.into_input(name, threads))
    }
}

/// A member is a bare stream, known by the number of its method and by no magic or name.
fn decoder(method: CompressionMethod, data: Region) -> Result<Box<dyn Read + Send>> {
    let data = BufReader::with_capacity(READ_SIZE, data);
    Ok(match method {
        CompressionMethod::DEFLATE => Box::new(flate2::bufread::DeflateDecoder::new(data)),
        CompressionMethod::DEFLATE64 => Box::new(deflate64::Deflate64Decoder::with_buffer(data)),
        CompressionMethod::BZIP2 => Box::new(bzip2::bufread::BzDecoder::new(data)),
        CompressionMethod::ZSTD => {
            let mut reader = zstd::Decoder::with_buffer(data)?;
            reader.window_log_max(ZSTD_WINDOW_LOG)?;
            Box::new(reader)
        }
        _ => {
            refuse!(Unsupported, "its zip compression, {method}, is not supported: unzip it first")
        }
    })
}

/// The threads each hash parts, whose checksums are then combined.
fn checksum_of(data: &Region, threads: usize) -> io::Result<u32> {
    const BUFFER: u64 = 128 * KIB as u64;
    const PART: u64 = 16 * BUFFER;
    let hash = |buffer: &mut Vec<u8>, part: usize| -> io::Result<Hasher> {
        let (mut hasher, mut rest) = (Hasher::new(), data.slice(part as u64 * PART, PART));
        while let count @ 1.. = rest.read(buffer)? {
            hasher.update(&buffer[..count]);
        }
        Ok(hasher)
    };
    let buffers = vec![vec![0; data.size().min(BUFFER) as usize]; threads];
    let mut whole = Hasher::new();
    let error = in_order(
        buffers,
        data.size().div_ceil(PART) as usize,
        |buffer, part, emit| _ = emit(hash(buffer, part), 0),
        |part: io::Result<Hasher>| match part {
            Ok(part) => {
                whole.combine(&part);
                ControlFlow::Continue(())
            }
            Err(error) => ControlFlow::Break(error),
        },
    );
    error.map_or(Ok(whole.finalize()), Err)
}

/// A reader that fails at its end, unless what it gave has the expected checksum.
struct Verified {
    reader: Box<dyn Read + Send>,
    hasher: Hasher,
    expected: u32,
}

impl Read for Verified {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        self.hasher.update(&buffer[..count]);
        if count == 0 && !buffer.is_empty() && self.hasher.clone().finalize() != self.expected {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "its checksum is wrong"));
        }
        Ok(count)
    }
}
