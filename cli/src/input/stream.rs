//! A named stream of bytes that can be looked into before it is read.

use std::io::{self, Read};
use std::sync::Arc;

use super::SharedFile;
use crate::failure::{Failure, Result};
use crate::limits::{self, KIB, MIB};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Utf16 {
    Little,
    Big,
}

pub struct Input<'a> {
    pub name: Arc<str>,
    /// What the bytes were before they became UTF-8.
    pub utf16: Option<Utf16>,
    reader: Box<dyn Read + 'a>,
    /// Where the bytes lie, if that is a plain file.
    file: Option<SharedFile>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    ended: bool,
    offset: u64,
}

impl<'a> Input<'a> {
    pub fn new(name: Arc<str>, reader: impl Read + 'a) -> Self {
        Self {
            name,
            utf16: None,
            reader: Box::new(reader),
            file: None,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            ended: false,
            offset: 0,
        }
    }

    pub fn from_file(name: Arc<str>, file: &SharedFile, offset: u64) -> Self {
        Self { file: Some(file.clone()), offset, ..Self::new(name, file.at(offset)) }
    }

    pub fn file(&self) -> Option<&SharedFile> {
        self.file.as_ref()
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

    fn fill(&mut self, count: usize) -> io::Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        while self.end < count && !self.ended {
            // Growing in steps keeps a small input from paying for a large buffer.
            if self.end == self.buffer.len() || self.offset > 0 {
                let step =
                    if self.offset > 0 { count.max(64 * KIB) } else { count.min(self.end * 4) };
                self.buffer.resize(self.buffer.len().max(step).max(4 * KIB), 0);
            }
            match self.reader.read(&mut self.buffer[self.end..]) {
                Ok(read) => (self.end, self.ended) = (self.end + read, read == 0),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Moves past bytes that [`peek`](Self::peek) has shown, and gives them.
    pub fn consume(&mut self, count: usize) -> &[u8] {
        self.start += count;
        self.offset += count as u64;
        &self.buffer[self.start - count..self.start]
    }

    /// The next line, with its line end. `number` is for the error if it is too long.
    pub fn next_line(&mut self, number: u64) -> Result<Option<&[u8]>> {
        let mut count = KIB;
        loop {
            let text = self.peek(count)?;
            match line_length(text, text.len() < count) {
                Some(0) => return Ok(None),
                Some(length) => return Ok(Some(self.consume(length))),
                None if count >= limits::RECORD => return Err(too_long().at_line(number)),
                None => count *= 2,
            }
        }
    }

    /// A file in which the rest of the bytes start at its offset. A stream is spooled to one.
    pub fn seekable(&mut self) -> io::Result<SharedFile> {
        if let Some(file) = &self.file {
            return Ok(file.at(self.offset));
        }
        let mut spool = tempfile::tempfile().map_err(|error| {
            io::Error::other(format!("cannot make the temporary file that it needs: {error}"))
        })?;
        io::copy(self, &mut spool)?;
        SharedFile::new(spool)
    }
}

impl Read for Input<'_> {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.start == self.end {
            self.peek(1)?;
        }
        let count = buffer.len().min(self.end - self.start);
        buffer[..count].copy_from_slice(self.consume(count));
        Ok(count)
    }
}

/// The length of the first line with its LF, CRLF or CR, or `None` if more text must be seen.
pub fn line_length(text: &[u8], is_all: bool) -> Option<usize> {
    let Some(end) = memchr::memchr2(b'\n', b'\r', text) else {
        return is_all.then_some(text.len());
    };
    match text[end..] {
        [b'\r', b'\n', ..] => Some(end + 2),
        [b'\r'] if !is_all => None,
        _ => Some(end + 1),
    }
}

/// The whole lines of `text`, with their line ends.
pub fn lines(mut text: &[u8], is_all: bool) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let length = line_length(text, is_all).filter(|&length| length > 0)?;
        text.split_off(..length)
    })
}

pub fn too_long() -> Failure {
    Failure::Input(format!("a record is longer than the limit of {} MiB", limits::RECORD / MIB))
}
