//! One file of output, whose format is that of the first input that is written to it.

use std::fmt;
use std::io;

use super::Sink;
use super::aligned::Masked;
use super::arrays::{ArrayWriter, need_an_archive};
use super::destination::Destination;
use super::document::{self, Items};
use super::mask::Keep;
use super::text::TextWriter;
use crate::failure::{Failure, Result, refuse};
use crate::plan::{Syntax, TextFrame};
use crate::run::Results;
use crate::source::{Member, Region, Utf16, without_compression};

#[derive(Clone, Copy, PartialEq)]
pub enum OutputFormat {
    Text,
    Document,
    Arrays,
    Parquet,
    Arrow,
}

impl OutputFormat {
    /// Whether a file with this extension may hold it. One that promises no format may hold any.
    fn fits(self, extension: &str) -> bool {
        match extension {
            "txt" | "json" => matches!(self, Self::Text | Self::Document),
            "csv" | "tsv" | "jsonl" | "ndjson" => self == Self::Text,
            "npy" | "npz" => self == Self::Arrays,
            "parquet" | "pq" => self == Self::Parquet,
            "arrow" | "arrows" | "feather" | "ipc" => self == Self::Arrow,
            "xlsx" | "xls" | "xml" | "yaml" | "yml" | "html" | "pkl" | "h5" | "orc" | "avro" => {
                false
            }
            "zip" | "tar" | "tgz" | "tbz2" | "lz4" | "7z" => false,
            _ => true,
        }
    }
}

impl fmt::Display for OutputFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Text => "text",
            Self::Document => "a JSON document",
            Self::Arrays => "NumPy arrays",
            Self::Parquet => "Parquet",
            Self::Arrow => "Arrow",
        })
    }
}

/// What a text is, if a file with this extension would promise something else.
fn misnamed(syntax: Syntax, extension: &str) -> Option<&'static str> {
    let (name, fitting): (_, &[&str]) = match syntax {
        Syntax::Lines => ("lines of boards", &["csv", "tsv"]),
        Syntax::Table(b'\t') => ("a table with tabs", &["tsv"]),
        Syntax::Table(_) => ("CSV", &["csv"]),
        Syntax::Free => ("plain text", &[]),
        Syntax::JsonLines => ("JSON Lines", &["jsonl", "ndjson"]),
        Syntax::JsonList => ("a JSON list", &["json"]),
    };
    let is_a_promise = !OutputFormat::Arrays.fits(extension) && extension != "txt";
    (is_a_promise && !fitting.contains(&extension)).then_some(name)
}

/// In lower case, without that of its compression.
fn extension_of(name: &str) -> String {
    let name = name.to_ascii_lowercase();
    without_compression(&name).rsplit_once('.').map_or("", |(_, extension)| extension).into()
}

/// Of its writers, only the one for its format is ever used.
#[derive(Default)]
pub struct OutputFile {
    /// `None` for standard output.
    destination: Option<Destination>,
    /// In lower case, without that of its compression. Empty if any format will do.
    extension: String,
    /// Whether its name ends as that of a compressed file does.
    is_compressed: bool,
    is_terminal: bool,
    /// `None` until something is written.
    format: Option<OutputFormat>,
    text: Option<TextWriter>,
    arrays: Option<ArrayWriter>,
    document: Option<Region>,
}

fn sink<'a>(destination: &'a mut Option<Destination>, stdout: Sink<'a>) -> Sink<'a> {
    destination.as_mut().map_or(stdout, Destination::writer)
}

impl OutputFile {
    pub fn new(destination: Destination, name: &str) -> Self {
        let name = name.to_ascii_lowercase();
        Self {
            destination: Some(destination),
            extension: extension_of(&name),
            is_compressed: without_compression(&name) != name,
            ..Self::default()
        }
    }

    pub fn stdout(is_terminal: bool) -> Self {
        Self { is_terminal, ..Self::default() }
    }

    /// Settles the format of the file, or fails if it cannot have this one.
    pub fn claim(&mut self, format: OutputFormat) -> Result<()> {
        let extension = &self.extension;
        if !format.fits(extension) {
            refuse!(Usage, "--keep writes {format} for it, which a .{extension} file cannot hold");
        }
        if matches!(format, OutputFormat::Parquet | OutputFormat::Arrow) {
            self.expect_uncompressed(format)?;
        }
        if self.is_terminal && !format.fits("txt") {
            refuse!(
                Usage,
                "--keep writes {format} for it, which a terminal cannot show: name a file with -o"
            );
        }
        let first = *self.format.get_or_insert(format);
        if first != format {
            refuse!(
                Usage,
                "--keep cannot join {format} to {first}: end -o with `/` for a directory"
            );
        }
        Ok(())
    }

    /// For a format that compresses its own parts.
    fn expect_uncompressed(&self, format: impl fmt::Display) -> Result<()> {
        if self.is_compressed {
            refuse!(
                Usage,
                "--keep writes {format} for it, which its readers do not open within a compressed file: take that ending off -o"
            );
        }
        Ok(())
    }

    pub fn write_text(
        &mut self,
        frame: &TextFrame,
        results: &Results<'_>,
        keep: Keep,
        stdout: Sink<'_>,
    ) -> Result<()> {
        self.claim(OutputFormat::Text)?;
        // A copy may be misnamed as its input is, as JSON Lines often are in `.json`.
        if let (Some(text), extension) = (misnamed(frame.syntax, &self.extension), &self.extension)
            && *extension != extension_of(&results.sheet.rows.plan.file)
        {
            refuse!(Usage, "--keep writes {text} for it, which a .{extension} file cannot hold");
        }
        let out = sink(&mut self.destination, stdout);
        let writer = match &mut self.text {
            Some(writer) => writer,
            none => none.insert(TextWriter::new(frame, out).map_err(Failure::Output)?),
        };
        writer.expect_alike(frame)?;
        writer.write(results, keep, out)
    }

    /// It is spooled, since only its end may show that it cannot be copied.
    pub fn write_document(
        &mut self,
        member: &Member,
        utf16: Option<Utf16>,
        items: Items,
    ) -> Result<()> {
        self.claim(OutputFormat::Document)?;
        if self.document.is_some() {
            refuse!(Usage, "--keep cannot join JSON documents: end -o with `/` for a directory");
        }
        self.document = Some(Region::spool(|spool| document::copy(member, utf16, items, spool))?);
        Ok(())
    }

    /// Unless its name says which it is, it is an archive if they came in one or need one.
    pub fn write_arrays(&mut self, arrays: &[Masked], came_in_archive: bool) -> Result<()> {
        self.claim(OutputFormat::Arrays)?;
        let is_archive = match &*self.extension {
            "npz" => true,
            "npy" => false,
            _ => came_in_archive || need_an_archive(arrays),
        };
        if is_archive {
            self.expect_uncompressed("npz")?;
        }
        self.arrays.get_or_insert_with(|| ArrayWriter::new(is_archive)).add(arrays)
    }

    /// For a file that is to hold nothing else.
    pub fn write_array(&mut self, array: &Masked) -> Result<()> {
        self.arrays.insert(ArrayWriter::new(false)).copy(array)
    }

    /// For Parquet and Arrow, which are written all at once.
    #[cfg(feature = "parquet")]
    pub fn sink<'a>(&'a mut self, stdout: Sink<'a>) -> Sink<'a> {
        sink(&mut self.destination, stdout)
    }

    /// Whether what is written to it is out at once, and cannot be taken back.
    pub fn is_written_through(&self) -> bool {
        self.destination.as_ref().is_none_or(Destination::is_written_through)
    }

    /// Ends the file and puts it in place. Without this, an old file stays as it was.
    pub fn complete(mut self, stdout: Sink<'_>) -> io::Result<()> {
        let out = sink(&mut self.destination, stdout);
        if let Some(writer) = self.text {
            writer.finish(out)?;
        }
        if let Some(writer) = self.arrays {
            writer.finish(out)?;
        }
        if let Some(mut document) = self.document {
            io::copy(&mut document, out)?;
        }
        self.destination.map_or(Ok(()), Destination::complete)
    }
}
