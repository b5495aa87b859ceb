//! Decompressing on a thread of its own, while what came before is checked.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::mpsc::{Receiver, Sender, channel};

use crate::failure::{Cause, ErrorKind};
use crate::limits::KIB;

/// Bytes in a buffer, and how many of those there are.
const CHUNK: usize = 256 * KIB;
const CHUNKS_AHEAD: usize = 4;
/// A stream is read in place up to here, since a short one is not worth a thread.
const WORTH_A_THREAD: usize = 256 * KIB;

type ByteSource = Box<dyn Read + Send>;

pub enum ReadAhead {
    InPlace { source: ByteSource, bytes_read: usize },
    Threaded(Chunks),
}

/// The reader's end of two channels, around which a few buffers go.
pub struct Chunks {
    filled: Receiver<io::Result<FilledBuffer>>,
    emptied: Sender<Vec<u8>>,
    current: FilledBuffer,
}

/// One with no buffer marks the end of the stream.
#[derive(Default)]
struct FilledBuffer {
    buffer: Vec<u8>,
    unread: Range<usize>,
}

impl ReadAhead {
    pub fn new(source: impl Read + Send + 'static) -> Self {
        Self::InPlace { source: Box::new(source), bytes_read: 0 }
    }

    /// The source is handed over only once there is a thread, so that it stays here if none can be had.
    fn start_thread(&mut self) {
        let (hand_over, handed) = channel();
        let (fill, filled) = channel();
        let (emptied, empty) = channel();
        let work = move || {
            if let Ok(source) = handed.recv() {
                fill_chunks(source, empty, &fill);
            }
        };
        if std::thread::Builder::new().spawn(work).is_err() {
            return;
        }
        for _ in 1..CHUNKS_AHEAD {
            let _ = emptied.send(vec![0; CHUNK]);
        }
        let current = FilledBuffer { buffer: vec![0; CHUNK], unread: 0..0 };
        let threaded = Self::Threaded(Chunks { filled, emptied, current });
        if let Self::InPlace { source, .. } = std::mem::replace(self, threaded) {
            let _ = hand_over.send(source);
        }
    }
}

/// Goes on until the source ends or fails, or the reader is gone.
fn fill_chunks(
    mut source: ByteSource,
    empty: Receiver<Vec<u8>>,
    fill: &Sender<io::Result<FilledBuffer>>,
) {
    for mut buffer in empty {
        let (mut count, mut last) = (0, None);
        while count < buffer.len() && last.is_none() {
            match source.read(&mut buffer[count..]) {
                Ok(0) => last = Some(Ok(FilledBuffer::default())),
                Ok(more) => count += more,
                Err(error) => last = Some(Err(error)),
            }
        }
        // What was read before an error is handed on before it.
        if count > 0 {
            let _ = fill.send(Ok(FilledBuffer { buffer, unread: 0..count }));
        }
        if let Some(last) = last {
            let _ = fill.send(last);
            return;
        }
    }
}

impl Read for ReadAhead {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Self::InPlace { bytes_read: bytes_read @ WORTH_A_THREAD.., .. } = self {
            *bytes_read = 0;
            self.start_thread();
        }
        match self {
            Self::InPlace { source, bytes_read } => {
                let count = source.read(buffer)?;
                *bytes_read += count;
                Ok(count)
            }
            Self::Threaded(chunks) => chunks.read(buffer),
        }
    }
}

impl Read for Chunks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let has_ended = self.current.buffer.is_empty();
        if self.current.unread.is_empty() && !has_ended {
            // The thread is gone with no last word only if its decoder panicked.
            let lost = |_| Cause::new(ErrorKind::Corrupt, "the data cannot be decoded");
            let next = self.filled.recv().map_err(lost)??;
            let used = std::mem::replace(&mut self.current, next);
            let _ = self.emptied.send(used.buffer);
        }
        let count = (&self.current.buffer[self.current.unread.clone()]).read(buffer)?;
        self.current.unread.start += count;
        Ok(count)
    }
}
