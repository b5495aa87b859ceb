//! Room for a block of text.

use std::io;
use std::ops::{Deref, Range};

use crate::source::Region;

/// Copying from the page cache can take twice as long unless both sides start on a page.
pub const PAGE: usize = 4096;

#[derive(Default)]
pub struct Buffer {
    room: Vec<u8>,
    text: Range<usize>,
}

impl Buffer {
    /// Makes room for so many bytes, which may lose the text.
    pub fn reserve(&mut self, length: usize) {
        if self.room.len() < length + PAGE {
            self.room = vec![0; length + PAGE];
        }
    }

    fn resize(&mut self, length: usize) -> &mut [u8] {
        self.reserve(length);
        let start = self.room.as_ptr().addr().wrapping_neg() % PAGE;
        self.text = start..start + length;
        &mut self.room[self.text.clone()]
    }

    pub fn set(&mut self, text: &[u8]) {
        self.resize(text.len()).copy_from_slice(text);
    }

    /// Holds `length` bytes from `offset`, or all that there are.
    pub fn read(&mut self, region: &Region, offset: u64, length: usize) -> io::Result<()> {
        let count = region.fill_at(self.resize(length), offset)?;
        self.narrow(0..count);
        Ok(())
    }

    /// The same, by a read that starts on a page of the file.
    pub fn read_aligned(&mut self, region: &Region, offset: u64, length: usize) -> io::Result<()> {
        let (whole, offset) = region.in_file(offset);
        let skew = (offset % PAGE as u64) as usize;
        self.read(&whole, offset - skew as u64, skew + length)?;
        self.narrow(skew.min(self.len())..self.len());
        Ok(())
    }

    /// Keeps only this part of the text.
    pub fn narrow(&mut self, part: Range<usize>) {
        self.text = self.text.start + part.start..self.text.start + part.end;
    }
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.room[self.text.clone()]
    }
}
