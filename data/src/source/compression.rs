//! The one table of compressions: how each is recognised, read, written and named.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};

use bzip2::bufread::BzDecoder;
use flate2::bufread::GzDecoder;
use zstd::zstd_safe::zstd_sys::ZSTD_ErrorCode;

use super::Input;
use super::joined::Streams;
use crate::limits::{self, KIB, MIB};

pub struct Compression {
    /// What messages call it.
    pub name: &'static str,
    /// How the name of such a file ends, without the dot.
    extension: &'static str,
    /// Whether data that starts with these bytes is compressed in this way.
    has_magic: fn(&[u8]) -> bool,
    /// The decoder goes on through streams that were joined, as parallel compressors write them.
    pub decoder: fn(Input) -> io::Result<Box<dyn Read + Send>>,
    /// If an error of the decoder means that the data is over a limit, says which and what to do.
    pub exceeded_limit: fn(&io::Error) -> Option<String>,
    pub encoder: fn(File) -> io::Result<Box<dyn Encoder>>,
}

static COMPRESSIONS: &[Compression] = &[
    Compression {
        name: "gzip",
        extension: "gz",
        has_magic: |head| head.starts_with(b"\x1F\x8B"),
        decoder: |input| {
            Ok(Box::new(Streams::new(buffered(input), GzDecoder::new, GzDecoder::into_inner)))
        },
        exceeded_limit: |_| None,
        encoder: |file| {
            let writer = flate2::write::GzEncoder::new(file, flate2::Compression::default());
            Ok(encoder(writer, flate2::write::GzEncoder::finish))
        },
    },
    Compression {
        name: "zstd",
        extension: "zst",
        // The second pattern starts a skippable frame, which `pzstd` writes first.
        has_magic: |head| {
            matches!(head, [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..])
        },
        decoder: |input| {
            let mut reader = zstd::Decoder::new(input)?;
            reader.window_log_max(limits::ZSTD_WINDOW_LOG)?;
            Ok(Box::new(reader))
        },
        exceeded_limit: zstd_window_exceeded,
        encoder: |file| {
            let mut writer = zstd::Encoder::new(file, zstd::DEFAULT_COMPRESSION_LEVEL)?;
            writer.include_checksum(true)?;
            Ok(encoder(writer, zstd::Encoder::finish))
        },
    },
    Compression {
        name: "xz",
        extension: "xz",
        has_magic: |head| head.starts_with(b"\xFD7zXZ\0"),
        decoder: |input| {
            let reads_joined_streams = true;
            Ok(Box::new(lzma_rust2::XzReader::new_mem_limit(
                buffered(input),
                reads_joined_streams,
                XZ_MEMORY_IN_KIB,
            )))
        },
        exceeded_limit: xz_dictionary_exceeded,
        encoder: |file| {
            let options = lzma_rust2::XzOptions::with_preset(XZ_PRESET);
            Ok(encoder(lzma_rust2::XzWriter::new(file, options)?, lzma_rust2::XzWriter::finish))
        },
    },
    Compression {
        name: "bzip2",
        extension: "bz2",
        has_magic: has_bzip2_magic,
        decoder: |input| {
            Ok(Box::new(Streams::new(buffered(input), BzDecoder::new, BzDecoder::into_inner)))
        },
        exceeded_limit: |_| None,
        encoder: |file| {
            let writer = bzip2::write::BzEncoder::new(file, bzip2::Compression::best());
            Ok(encoder(writer, bzip2::write::BzEncoder::finish))
        },
    },
];

/// The decoder of xz needs its dictionary, and less than 1 MiB beside it.
const XZ_MEMORY_IN_KIB: u32 = ((limits::XZ_DICTIONARY + MIB) / KIB) as u32;
/// Higher presets need more memory than a run may have.
const XZ_PRESET: u32 = 2;
/// Bytes that are read at a time for a decoder, which is enough to make the calls cheap.
const READ_SIZE: usize = 64 * KIB;

impl Compression {
    /// The compression of data that starts with `head`.
    pub fn of_content(head: &[u8]) -> Option<&'static Self> {
        COMPRESSIONS.iter().find(|compression| (compression.has_magic)(head))
    }

    /// The compression that an extension such as `gz` stands for.
    pub fn of_extension(extension: &str) -> Option<&'static Self> {
        COMPRESSIONS.iter().find(|compression| compression.extension == extension)
    }
}

/// The name of a file without the extension of its compression, if it has one.
pub fn without_compression(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((rest, extension)) if Compression::of_extension(extension).is_some() => rest,
        _ => name,
    }
}

fn buffered(input: Input) -> BufReader<Input> {
    BufReader::with_capacity(READ_SIZE, input)
}

/// A text can start with `BZh9` too, so the mark that must follow is tested as far as there is one.
fn has_bzip2_magic(head: &[u8]) -> bool {
    const START_OF_BLOCK: &[u8] = b"1AY&SY";
    const END_OF_STREAM: &[u8] = b"\x17\x72\x45\x38\x50\x90";
    let [b'B', b'Z', b'h', b'1'..=b'9', rest @ ..] = head else { return false };
    [START_OF_BLOCK, END_OF_STREAM]
        .iter()
        .any(|mark| rest.starts_with(mark) || mark.starts_with(rest))
}

fn zstd_window_exceeded(error: &io::Error) -> Option<String> {
    let error: &zstd::Error = error.get_ref()?.downcast_ref()?;
    error.is(ZSTD_ErrorCode::ZSTD_error_frameParameter_windowTooLarge).then(|| {
        format!(
            "its zstd window is over the limit of {} MiB; pipe it through `zstd -dc --long=31`",
            (1 << limits::ZSTD_WINDOW_LOG) / MIB
        )
    })
}

fn xz_dictionary_exceeded(error: &io::Error) -> Option<String> {
    (error.kind() == io::ErrorKind::OutOfMemory).then(|| {
        format!(
            "its xz dictionary is over the limit of {} MiB; pipe it through `xz -dc`",
            limits::XZ_DICTIONARY / MIB
        )
    })
}

/// Writes to a file, which is whole only after [`finish`](Self::finish).
pub trait Encoder: Send {
    fn writer(&mut self) -> &mut (dyn Write + Send);

    fn finish(self: Box<Self>) -> io::Result<File>;
}

/// Makes an [`Encoder`] of any writer and the function that ends it.
pub fn encoder<W: Write + Send + 'static>(
    writer: W,
    finish: fn(W) -> io::Result<File>,
) -> Box<dyn Encoder> {
    Box::new(Finishable { writer, finish })
}

struct Finishable<W> {
    writer: W,
    finish: fn(W) -> io::Result<File>,
}

impl<W: Write + Send> Encoder for Finishable<W> {
    fn writer(&mut self) -> &mut (dyn Write + Send) {
        &mut self.writer
    }

    fn finish(self: Box<Self>) -> io::Result<File> {
        (self.finish)(self.writer)
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Cursor, Read, Write};

    use super::{COMPRESSIONS, Compression};
    use crate::failure::{ErrorKind, Failure, Result};
    use crate::source::{Member, Opened};

    fn compress(compression: &Compression, data: &[u8]) -> Vec<u8> {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut encoder = (compression.encoder)(file.reopen().unwrap()).unwrap();
        encoder.writer().write_all(data).unwrap();
        encoder.finish().unwrap();
        std::fs::read(file).unwrap()
    }

    fn unpack(data: &[u8]) -> Result<Vec<u8>> {
        let member = Member::from_stream("in", Box::new(Cursor::new(data.to_vec())));
        let Opened::Bytes(mut input) = member.open(1)? else { panic!("it is an archive") };
        let mut bytes = Vec::new();
        input.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn kind_of_failure(data: &[u8]) -> Option<ErrorKind> {
        let Err(Failure::Input(cause)) = unpack(data) else { return None };
        Some(cause.kind)
    }

    #[test]
    fn each_reads_joined_streams_of_its_own_making() {
        for compression in COMPRESSIONS {
            let streams = [&b""[..], b"one ", b"two"].map(|data| compress(compression, data));
            assert_eq!(unpack(&streams.concat()).unwrap(), b"one two", "{}", compression.name);
        }
    }

    #[test]
    fn each_notices_a_cut_or_a_changed_byte() {
        const LONGEST_MAGIC: usize = 6;
        for compression in COMPRESSIONS {
            let mut data = compress(compression, b"A line of text that is long enough to damage.");
            for length in LONGEST_MAGIC..data.len() {
                let kind = kind_of_failure(&data[..length]);
                assert_eq!(kind, Some(ErrorKind::Corrupt), "{} at {length}", compression.name);
            }
            let middle = data.len() / 2;
            data[middle] ^= 0x55;
            assert_eq!(kind_of_failure(&data), Some(ErrorKind::Corrupt), "{}", compression.name);
        }
    }

    #[test]
    fn a_large_window_is_over_a_limit_even_around_another_compression() {
        let gzip = compress(Compression::of_extension("gz").unwrap(), b"text");
        let mut wide = zstd::Encoder::new(Vec::new(), 0).unwrap();
        wide.window_log(27).unwrap();
        wide.write_all(&gzip).unwrap();
        let wide = wide.finish().unwrap();
        assert_eq!(kind_of_failure(&wide), Some(ErrorKind::Limit));

        // The decoder of gzip is at work before the second frame is met.
        let narrow = compress(Compression::of_extension("zst").unwrap(), &gzip.repeat(100));
        assert_eq!(kind_of_failure(&[narrow, wide].concat()), Some(ErrorKind::Limit));
    }

    #[test]
    fn a_large_dictionary_is_over_a_limit() {
        let mut data = compress(Compression::of_extension("xz").unwrap(), b"text");
        // The header of the first block follows that of the stream, and ends with its checksum.
        let (header, checksum) = data[12..24].split_at_mut(8);
        let one_gib = 36;
        header[4] = one_gib;
        checksum.copy_from_slice(&crc32fast::hash(header).to_le_bytes());
        assert_eq!(kind_of_failure(&data), Some(ErrorKind::Limit));
    }
}
