//! The file that `-o` names, which is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use flate2::write::GzEncoder;
use same_file::Handle;
use tempfile::TempPath;

enum Encoder {
    Plain(File),
    Gzip(GzEncoder<File>),
    Zstd(zstd::Encoder<'static, File>),
}

impl Encoder {
    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Plain(file) => file,
            Self::Gzip(encoder) => encoder,
            Self::Zstd(encoder) => encoder,
        }
    }
}

impl Write for Encoder {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

pub struct Destination {
    writer: BufWriter<Encoder>,
    /// The temporary file and its final name. A device or a pipe is written directly.
    rename: Option<(TempPath, PathBuf)>,
}

impl Destination {
    /// A name that ends in `.gz` or `.zst` gets data that is compressed so.
    pub fn create(path: &Path) -> io::Result<Self> {
        let (file, rename) = match fs::metadata(path).ok() {
            Some(old) if !old.is_file() => (File::options().write(true).open(path)?, None),
            old => {
                // Through a symbolic link, it is the target that is replaced.
                let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
                let folder = target.parent().unwrap_or(&target);
                // `create_new` gives the permissions of any new file, where `tempfile` would hide it.
                let temporary = tempfile::Builder::new()
                    .prefix(".sudoku-check-")
                    .make_in(folder, |path| File::create_new(path))?;
                let (file, temporary) = temporary.into_parts();
                old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
                (file, Some((temporary, target)))
            }
        };
        let encoder = match path.extension().and_then(|extension| extension.to_str()) {
            Some("gz") => Encoder::Gzip(GzEncoder::new(file, flate2::Compression::default())),
            Some("zst") => Encoder::Zstd(zstd::Encoder::new(file, 0)?),
            _ => Encoder::Plain(file),
        };
        Ok(Self { writer: BufWriter::with_capacity(super::BUFFER, encoder), rename })
    }

    pub fn writer(&mut self) -> &mut dyn Write {
        &mut self.writer
    }

    /// Without this, the file stays as it was.
    pub fn complete(self) -> io::Result<()> {
        let file = match self.writer.into_inner()? {
            Encoder::Plain(file) => file,
            Encoder::Gzip(encoder) => encoder.finish()?,
            Encoder::Zstd(encoder) => encoder.finish()?,
        };
        let Some((temporary, target)) = self.rename else { return Ok(()) };
        file.sync_all()?;
        drop(file);
        Ok(temporary.persist(target)?)
    }
}

/// Whether writing to `output`, or with `None` to standard output, would change what is read.
pub fn would_harm(output: Option<&PathBuf>, input: &Path, is_stdin: bool) -> bool {
    if input.is_dir() && !is_stdin {
        let is_within = |output: &PathBuf| {
            Some(fs::canonicalize(output).ok()?.starts_with(fs::canonicalize(input).ok()?))
        };
        let files = walkdir::WalkDir::new(input).follow_links(true).into_iter().flatten();
        return match output {
            Some(output) => is_within(output) == Some(true),
            None => files
                .filter(|entry| entry.file_type().is_file())
                .any(|file| would_harm(None, file.path(), false)),
        };
    }
    // Opening anything but a regular file, such as a named pipe, could block.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let written = output.map_or_else(|| Handle::stdout().ok(), |path| open(path));
    let read = if is_stdin { Handle::stdin().ok() } else { open(input) };
    written.is_some_and(|written| {
        written.as_file().metadata().is_ok_and(|about| about.is_file()) && Some(written) == read
    })
}
