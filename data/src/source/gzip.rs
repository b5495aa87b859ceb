//! Streams of gzip, read as `gzip -d` reads them.

use std::io::{self, BufRead, Read};

use flate2::bufread::GzDecoder;

/// Goes on through streams that were joined, and allows zeros after the last: tapes, `dd` and some
/// tar programs pad a file to a whole block.
pub struct Streams<R> {
    /// `None` once the last stream has ended.
    stream: Option<GzDecoder<R>>,
}

impl<R: BufRead> Streams<R> {
    pub fn new(input: R) -> Self {
        Self { stream: Some(GzDecoder::new(input)) }
    }
}

impl<R: BufRead> Read for Streams<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(stream) = &mut self.stream {
            let count = stream.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            if matches!(stream.get_mut().fill_buf()?, [] | [0, ..]) {
                skip_padding(stream.get_mut())?;
                self.stream = None;
            } else {
                self.stream = self.stream.take().map(|ended| GzDecoder::new(ended.into_inner()));
            }
        }
        Ok(0)
    }
}

/// Anything after the zeros could be boards, which would go unread.
fn skip_padding(input: &mut impl BufRead) -> io::Result<()> {
    loop {
        let padding = input.fill_buf()?;
        if padding.is_empty() {
            return Ok(());
        }
        if padding.iter().any(|&byte| byte != 0) {
            return Err(io::Error::other("there is more after the zeros that end it"));
        }
        let length = padding.len();
        input.consume(length);
    }
}
