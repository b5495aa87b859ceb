//! Taking off compression, archives and UTF-16, each known by its first bytes.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Archive, Input, Utf16};
use crate::failure::{Failure, Result, refuse};
use crate::layout::{self, Options, Sink};
use crate::limits;

/// Formats that may hold boards, which must not be half read as text: offset, magic and name.
const UNSUPPORTED: [(usize, &[u8], &str); 9] = [
    (257, b"ustar", "a tar archive"),
    (0, b"\xFD7zXZ\0", "xz-compressed"),
    (4, b"1AY&SY", "bzip2-compressed"),
    (0, b"7z\xBC\xAF\x27\x1C", "a 7z archive"),
    (0, b"\x89HDF", "HDF5"),
    (0, b"ARROW1", "Arrow IPC"),
    (0, b"\xFF\xFF\xFF\xFF", "Arrow IPC"),
    (0, b"SQLite format 3", "an SQLite database"),
    (0, b"\xD0\xCF\x11\xE0", "an Office document"),
];

/// Hands the boards of `input`, which lies within `depth` containers, to `sink`.
pub(super) fn read(
    input: &mut Input<'_>,
    depth: usize,
    options: &Options,
    sink: &mut dyn Sink,
) -> Result<()> {
    if depth > limits::CONTAINER_DEPTH {
        refuse!("containers are nested deeper than the limit of {}", limits::CONTAINER_DEPTH);
    }
    let name = input.name.clone();
    let head = input.peek(512)?;
    if let Some((.., kind)) =
        UNSUPPORTED.iter().find(|(at, magic, _)| head.get(*at..at + magic.len()) == Some(magic))
    {
        return Err(Failure::NoBoards(format!("it is {kind}, which is not supported")));
    }
    match head {
        [0x1F, 0x8B, ..] => {
            let reader = Decoder("gzip", flate2::read::MultiGzDecoder::new(input));
            read_packed(Input::new(name, reader), depth, options, sink)
        }
        [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => {
            let mut reader = zstd::Decoder::new(input)?;
            reader.window_log_max(limits::ZSTD_WINDOW_LOG)?;
            read_packed(Input::new(name, Decoder("zstd", reader)), depth, options, sink)
        }
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => {
            Archive::open(input)?.read(depth, options, sink)
        }
        [0x80, 2..=5, ..] => Err(Failure::NoBoards("pickled data is refused".into())),
        _ => match utf16(head) {
            Some(order) => {
                let encoding = match order {
                    Utf16::Little => encoding_rs::UTF_16LE,
                    Utf16::Big => encoding_rs::UTF_16BE,
                };
                // The BOM is decoded with the rest, so that `--keep` can write it again.
                let mut builder = DecodeReaderBytesBuilder::new();
                let has_bom = matches!(head, [0xFE | 0xFF, ..]);
                let bom: &[u8] = if has_bom { layout::BOM } else { b"" };
                let mut text =
                    Input::new(name, bom.chain(builder.encoding(Some(encoding)).build(input)));
                text.utf16 = Some(order);
                layout::read(&mut text, options, sink)
            }
            None => layout::read(input, options, sink),
        },
    }
}

/// Reads what a container holds. Only a checksum at the end tells no boards from damaged ones.
pub(super) fn read_packed(
    mut input: Input<'_>,
    depth: usize,
    options: &Options,
    sink: &mut dyn Sink,
) -> Result<()> {
    let outcome = read(&mut input, depth + 1, options, sink);
    if matches!(outcome, Err(Failure::NoBoards(_))) && input.offset() < limits::SAMPLE as u64 {
        io::copy(&mut input.take(limits::SAMPLE as u64), &mut io::sink())?;
    }
    outcome
}

/// By the BOM, or by the zero bytes of ASCII text.
fn utf16(head: &[u8]) -> Option<Utf16> {
    match head {
        [0xFF, 0xFE, ..] | [1..=255, 0, 1..=255, 0, ..] => Some(Utf16::Little),
        [0xFE, 0xFF, ..] | [0, 1..=255, 0, 1..=255, ..] => Some(Utf16::Big),
        _ => None,
    }
}

/// Names the format in a decoder's errors.
pub(super) struct Decoder<R>(pub &'static str, pub R);

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.read(buffer).map_err(|error| match error.kind() {
            io::ErrorKind::Interrupted => error,
            _ if error.to_string().contains("too much memory") => io::Error::other(format!(
                "its zstd window is over the limit of {} MiB; pipe it through `zstd -dc --long=31`",
                (1 << limits::ZSTD_WINDOW_LOG) / limits::MIB
            )),
            _ => io::Error::other(format!("the {} data is cut off or corrupt: {error}", self.0)),
        })
    }
}
