//! Taking off compression, archives and UTF-16, each known by its first bytes.

use std::io::{self, Read};
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::ahead::ReadAhead;
use super::member::Origin;
use super::{BOM, Compression, Container, Input, Opened, Utf16, tar, workbook, zip};
use crate::failure::{Cause, ErrorKind, Result, refuse};
use crate::limits;

/// Opens `input`, which lies within `depth` containers.
pub(super) fn unpack(mut input: Input, depth: usize, threads: usize) -> Result<Opened> {
    if depth > limits::CONTAINER_DEPTH {
        refuse!(
            Limit,
            "containers are nested deeper than the limit of {}",
            limits::CONTAINER_DEPTH
        );
    }
    let name = input.name.clone();
    // Nothing needs more bytes to be recognised than tar does.
    let head = input.peek(tar::BLOCK)?;
    if let Some(compression) = Compression::of_content(head) {
        let decoder = Explained {
            decoder: (compression.decoder)(input)?,
            format: compression.name,
            exceeded_limit: compression.exceeded_limit,
        };
        unpack(decoder.into_input(name, threads), depth + 1, threads)
    } else if zip::has_magic(head) {
        open_zip(input, depth).map(Opened::Container)
    } else if tar::starts_with_header(head) {
        tar::list(&name, input.rest()?, depth).map(Opened::Container)
    } else {
        Ok(Opened::Bytes(as_utf8(input)?))
    }
}

/// The documents of office programs are zip archives too, and are known by their members.
fn open_zip(mut input: Input, depth: usize) -> Result<Container> {
    let region = input.rest()?;
    let archive = zip::list(&input.name, region.clone(), depth)?;
    let has = |path: &str| archive.members.iter().any(|member| member.path == path);
    if has("[Content_Types].xml") {
        workbook::list(&input.name, &region, &archive.members, depth)
    } else if has("mimetype") && has("content.xml") {
        refuse!(Unsupported, "it is an OpenDocument file: save it as xlsx or CSV")
    } else if has("_journal/start.json") {
        Ok(only_samples(archive))
    } else {
        Ok(archive)
    }
}

/// In a log of Inspect, all other members sum up its samples.
fn only_samples(mut log: Container) -> Container {
    for member in Arc::make_mut(&mut log.members) {
        if !member.path.starts_with("samples/") {
            member.origin = Origin::PassedOver("a summary of the samples");
        }
    }
    log
}

/// UTF-16 is known by its BOM, or by the zero bytes of two ASCII characters.
fn as_utf8(mut input: Input) -> io::Result<Input> {
    let head = input.peek(2 * size_of::<u16>())?;
    let (order, encoding) = match head {
        [0xFF, 0xFE, ..] | [1..=255, 0, 1..=255, 0] => (Utf16::Little, encoding_rs::UTF_16LE),
        [0xFE, 0xFF, ..] | [0, 1..=255, 0, 1..=255] => (Utf16::Big, encoding_rs::UTF_16BE),
        _ => return Ok(input),
    };
    // The decoder drops a BOM. It is put back, so that `--keep` can write it again.
    let bom = if matches!(head, [0xFE | 0xFF, ..]) { BOM } else { b"" };
    let name = input.name.clone();
    let decoder = DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(input);
    let mut text = Input::new(name, bom.chain(decoder));
    text.utf16 = Some(order);
    Ok(text)
}

/// A decompressor whose errors have a kind, and name its format.
pub(super) struct Explained<R> {
    pub decoder: R,
    pub format: &'static str,
    /// See [`Compression::exceeded_limit`].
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
