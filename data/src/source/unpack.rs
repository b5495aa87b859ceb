//! Taking off compression, archives and UTF-16, each known by its first bytes.

use std::io::{self, Read};
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Origin;
use super::explained::Explained;
use super::{BOM, Compression, Container, Input, Opened, Utf16, tar, workbook, zip};
use crate::failure::{Result, refuse};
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
