//! Giving the errors of a decompressor a kind and a name.

use std::io::{self, Read};
use std::sync::Arc;

use super::Input;
use super::ahead::ReadAhead;
use crate::failure::{Cause, ErrorKind};

/// A decompressor whose errors have a kind, and name its format.
pub(super) struct Explained<R> {
    pub decoder: R,
    pub format: &'static str,
    /// See [`super::Compression::exceeded_limit`].
    pub exceeded_limit: fn(&io::Error) -> Option<String>,
}

impl<R: Read + Send + 'static> Explained<R> {
    /// With more than one thread, it runs ahead of its reader.
    pub fn into_input(self, name: Arc<str>, threads: usize) -> Input {
        if threads > 1 { Input::new(name, ReadAhead::new(self)) } else { Input::new(name, self) }
    }
}

impl<R> Explained<R> {
    fn explain(&self, error: io::Error) -> io::Error {
        // The file or the decompressor that this one reads from may be what failed.
        let has_cause = error.get_ref().is_some_and(|inner| inner.is::<Cause>());
        if has_cause || error.raw_os_error().is_some() {
            return error;
        }
        if let Some(message) = (self.exceeded_limit)(&error) {
            return Cause::new(ErrorKind::Limit, message).into();
        }
        let message = format!("the {} data is cut off or corrupt: {error}", self.format);
        Cause::new(ErrorKind::Corrupt, message).into()
    }
}

impl<R: Read> Read for Explained<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.decoder.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => return outcome.map_err(|error| self.explain(error)),
            }
        }
    }
}
