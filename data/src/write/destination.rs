//! The file that `-o` names, which is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use flate2::write::GzEncoder;
use lzma_rust2::{XzOptions, XzWriter};
use same_file::Handle;

use crate::limits::KIB;
use crate::source::without_compression;

/// Links that are followed, as the system does.
const MOST_LINKS: usize = 40;

enum Target {
    /// A device, a pipe or an open descriptor.
    Direct(File),
    /// Where the system allows, it has no name until it is complete, so no kill leaves it behind.
    Atomic(Box<AtomicWriteFile>),
}

impl Target {
    fn open(path: &Path) -> io::Result<Self> {
        let mut path = std::path::absolute(path)?;
        for _ in 0..MOST_LINKS {
            if let Some(descriptor) = open_descriptor(&path) {
                return descriptor.map(Self::Direct);
            }
            let Ok(target) = fs::read_link(&path) else { break };
            path = path.parent().unwrap_or(&path).join(target);
        }
        match fs::metadata(&path) {
            Ok(old) if !old.is_file() => File::options().write(true).open(path).map(Self::Direct),
            // Replacing it would need only the right to write in its folder.
            Ok(old) if old.permissions().readonly() => {
                Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"))
            }
            Ok(_) => File::options().write(true).open(&path).and_then(|_| Self::atomic(&path)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Self::atomic(&path),
            Err(error) => Err(error),
        }
    }

    fn atomic(path: &Path) -> io::Result<Self> {
        AtomicWriteFile::open(path).map(|file| Self::Atomic(Box::new(file)))
    }

    fn file(&mut self) -> &mut File {
        match self {
            Self::Direct(file) => file,
            Self::Atomic(file) => file.as_file_mut(),
        }
    }
}

/// If `path` is such as `/dev/fd/3`, a file that writes after what the descriptor has written.
fn open_descriptor(path: &Path) -> Option<io::Result<File>> {
    let folder = fs::canonicalize(path.parent()?).ok()?;
    (folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev"))).then(
        || {
            #[cfg(unix)]
            {
                use std::os::fd::AsFd;
                let is_own = !folder.starts_with("/proc")
                    || folder.starts_with(format!("/proc/{}", std::process::id()));
                match path.file_name().and_then(|name| name.to_str()).filter(|_| is_own) {
                    Some("1") => return io::stdout().as_fd().try_clone_to_owned().map(File::from),
                    Some("2") => return io::stderr().as_fd().try_clone_to_owned().map(File::from),
                    _ => {}
                }
            }
            File::options().append(true).open(path)
        },
    )
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file().flush()
    }
}

enum Encoder {
    Plain(BufWriter<Target>),
    Gzip(GzEncoder<Target>),
    Zstd(zstd::Encoder<'static, Target>),
    Xz(Box<XzWriter<Target>>),
}

pub struct Destination(Encoder);

impl Destination {
    /// A name that ends in `.gz`, `.zst` or `.xz` gets data that is compressed so.
    pub fn create(path: &Path) -> io::Result<Self> {
        Self::new(Target::open(path)?, path)
    }

    /// For a file in a directory that is not yet in place.
    pub fn create_new(path: &Path, compresses: bool) -> io::Result<Self> {
        Self::new(
            Target::Direct(File::create_new(path)?),
            if compresses { path } else { Path::new("") },
        )
    }

    fn new(target: Target, name: &Path) -> io::Result<Self> {
        Ok(Self(
            match &*name.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase() {
                "gz" => Encoder::Gzip(GzEncoder::new(target, flate2::Compression::default())),
                "zst" => {
                    let mut encoder = zstd::Encoder::new(target, 0)?;
                    encoder.include_checksum(true)?;
                    Encoder::Zstd(encoder)
                }
                // Higher presets need more memory than a run may have.
                "xz" => Encoder::Xz(Box::new(XzWriter::new(target, XzOptions::with_preset(2))?)),
                _ => Encoder::Plain(BufWriter::with_capacity(64 * KIB, target)),
            },
        ))
    }

    pub fn writer(&mut self) -> &mut dyn Write {
        match &mut self.0 {
            Encoder::Plain(writer) => writer,
            Encoder::Gzip(encoder) => encoder,
            Encoder::Zstd(encoder) => encoder,
            Encoder::Xz(encoder) => encoder,
        }
    }

    /// Without this, the file stays as it was.
    pub fn complete(self) -> io::Result<()> {
        let target = match self.0 {
            Encoder::Plain(writer) => writer.into_inner()?,
            Encoder::Gzip(encoder) => encoder.finish()?,
            Encoder::Zstd(encoder) => encoder.finish()?,
            Encoder::Xz(encoder) => encoder.finish()?,
        };
        if let Target::Atomic(file) = target { file.commit() } else { Ok(()) }
    }
}

/// The extension of a name in lower case, without that of its compression.
pub fn format_of(name: &str) -> String {
    let name = name.to_ascii_lowercase();
    without_compression(&name).rsplit_once('.').map_or("", |(_, extension)| extension).into()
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
