//! A named stream of bytes that can be looked into before it is read.

use std::io::{self, Read};
use std::sync::Arc;

use super::{Member, Region};
use crate::failure::{ErrorKind, Failure};
use crate::limits::{self, KIB, MIB};
use crate::word::line_length;

pub const BOM: &[u8] = "\u{FEFF}".as_bytes();

/// No fewer bytes are asked of the system, however few are wanted.
const SMALLEST_READ: usize = 4 * KIB;
/// By how much the buffer grows at a time, so that a small input does not pay for a large one.
const GROWTH: usize = 4;
/// Bytes that are moved at a time from a stream to a temporary file.
const SPOOL_STEP: usize = 256 * KIB;

/// The byte order of UTF-16.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Utf16 {
    Little,
    Big,
}

pub struct Input {
    pub name: Arc<str>,
    /// What the bytes were before they became UTF-8.
    pub utf16: Option<Utf16>,
    /// Whether it is a sheet of a workbook, as CSV.
    pub is_sheet: bool,
    /// What was opened to get it.
    pub(super) member: Option<Box<Member>>,
    reader: Box<dyn Read + Send>,
    /// Where all the bytes lie, if they can be read in any order.
    region: Option<Region>,
    buffer: Vec<u8>,
    /// The part of the buffer that has been read, and not yet consumed.
    start: usize,
    end: usize,
    /// Whether the reader has no more.
    ended: bool,
    offset: u64,
}

impl Input {
    pub fn new(name: Arc<str>, reader: impl Read + Send + 'static) -> Self {
        Self {
            name,
            utf16: None,
            is_sheet: false,
            member: None,
            reader: Box::new(reader),
            region: None,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            ended: false,
            offset: 0,
        }
    }

    pub fn from_region(name: Arc<str>, region: Region) -> Self {
        Self { region: Some(region.clone()), ..Self::new(name, region) }
    }

    pub fn region(&self) -> Option<&Region> {
        self.region.as_ref()
    }

    /// Its region, if the next `count` bytes are better read from there than through
    /// [`peek`](Self::peek): all of them exist, and hardly any have been read yet.
    pub fn unbuffered(&self, count: usize) -> Option<&Region> {
        let has_read_little = self.end - self.start < SMALLEST_READ;
        self.region()
            .filter(|region| has_read_little && self.offset + count as u64 <= region.size())
    }

    /// The offset of the next byte.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// The next `count` bytes. Fewer mean that the input ends there.
    pub fn peek(&mut self, count: usize) -> io::Result<&[u8]> {
        if self.end - self.start < count && !self.ended {
            self.fill(count)?;
        }
        Ok(&self.buffer[self.start..self.end.min(self.start + count)])
    }

    /// Reads until `count` bytes are there, or the input ends.
    fn fill(&mut self, count: usize) -> io::Result<()> {
        if self.start + count > self.buffer.len() {
            self.move_to_front(count);
        }
        let wanted = self.start + count;
        while self.end < wanted && !self.ended {
            if self.end == self.buffer.len() {
                self.buffer.resize(wanted.min(self.end * GROWTH).max(SMALLEST_READ), 0);
            }
            let limit = self.buffer.len().min(wanted.max(self.end + SMALLEST_READ));
            match self.reader.read(&mut self.buffer[self.end..limit]) {
                Ok(0) => self.ended = true,
                Ok(read) => self.end += read,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Makes room for a peek of `count` bytes.
    fn move_to_front(&mut self, count: usize) {
        let (consumed, kept) = (self.start, self.end - self.start);
        // With room for twice a large peek, many of them move each byte about once.
        if consumed > 0 && consumed < kept {
            self.buffer.resize(2 * count, 0);
        }
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, kept);
    }

    /// Moves past bytes that [`peek`](Self::peek) has shown, and gives them.
    pub fn consume(&mut self, count: usize) -> &[u8] {
        self.start += count;
        self.offset += count as u64;
        &self.buffer[self.start - count..self.start]
    }

    /// Goes on from `offset`, in an input that has a region.
    pub fn jump_to(&mut self, offset: u64) {
        if let Some(region) = &self.region {
            self.reader = Box::new(region.from(offset));
            (self.start, self.end) = (0, 0);
            self.ended = false;
            self.offset = offset;
        }
    }

    /// Moves past a BOM if one comes next, and gives its bytes, or else none.
    pub fn take_bom(&mut self) -> io::Result<Vec<u8>> {
        let length = if self.peek(BOM.len())? == BOM { BOM.len() } else { 0 };
        Ok(self.consume(length).into())
    }

    /// The rest of the bytes, to be read in any order. A stream is spooled.
    pub fn rest(&mut self) -> io::Result<Region> {
        match &self.region {
            Some(region) => Ok(region.from(self.offset)),
            None => Region::spool(|spool| {
                while let count @ 1.. = self.peek(SPOOL_STEP)?.len() {
                    spool.write_all(self.consume(count))?;
                }
                Ok(())
            }),
        }
    }

    /// For an input of which nothing was consumed, a member that gives its bytes again. That holds no
    /// file open, unless it was a stream and had to be spooled.
    pub fn for_rereading(&mut self) -> io::Result<Member> {
        if let Some(member) = self.member.take().filter(|member| member.can_be_reopened()) {
            return Ok(*member);
        }
        let region = self.rest()?;
        *self = Self { utf16: self.utf16, ..Self::from_region(self.name.clone(), region.clone()) };
        Ok(Member::from_region(&self.name, region))
    }

    /// Reads on a little, since only a checksum at the end tells no boards from damaged ones.
    pub fn drain(&mut self) -> io::Result<()> {
        let most = if self.region.is_some() { 0 } else { limits::SAMPLES[2] as u64 };
        io::copy(&mut self.take(most), &mut io::sink()).map(drop)
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.start == self.end && !self.ended {
            let count = self.reader.read(buffer)?;
            self.offset += count as u64;
            return Ok(count);
        }
        let count = buffer.len().min(self.end - self.start);
        buffer[..count].copy_from_slice(self.consume(count));
        Ok(count)
    }
}

/// Files that were joined have a BOM at the start of a later line too.
pub fn without_bom(line: &[u8]) -> &[u8] {
    line.strip_prefix(BOM).unwrap_or(line)
}

/// The whole lines of `text`, with their line ends.
pub fn lines(mut text: &[u8], is_all: bool) -> impl Iterator<Item = &[u8]> + Clone {
    std::iter::from_fn(move || {
        let length = line_length(text, is_all).filter(|&length| length > 0)?;
        text.split_off(..length)
    })
}

/// The failure of a record that is over the limit.
pub fn too_long() -> Failure {
    Failure::new(
        ErrorKind::Limit,
        format!("a record is longer than the limit of {} MiB", limits::RECORD / MIB),
    )
}

/// How many lines some JSON ends.
pub fn line_ends(text: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', text).count() as u64
}
