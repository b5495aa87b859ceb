//! Streams of gzip or bzip2, read as their own programs read them.

use std::io::{self, BufRead, Read};

/// Goes on through streams that were joined, and allows zeros after the last: tapes, `dd` and some
/// tar programs pad a file to a whole block.
pub struct Streams<D, R> {
    /// `None` once the last stream has ended.
    stream: Option<D>,
    begin: fn(R) -> D,
    end: fn(D) -> R,
}

impl<D, R> Streams<D, R> {
    /// `begin` makes a decoder of one stream, and `end` gives back what follows that.
    pub fn new(input: R, begin: fn(R) -> D, end: fn(D) -> R) -> Self {
        Self { stream: Some(begin(input)), begin, end }
    }
}

impl<D: Read, R: BufRead> Read for Streams<D, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(stream) = &mut self.stream {
            let count = stream.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let Some(mut rest) = self.stream.take().map(self.end) else { break };
            if matches!(rest.fill_buf()?, [] | [0, ..]) {
                skip_padding(&mut rest)?;
            } else {
                self.stream = Some((self.begin)(rest));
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
