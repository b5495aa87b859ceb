//! Whether an output is also an input.

use std::fs;
use std::path::{Path, PathBuf};

use same_file::Handle;
use walkdir::WalkDir;

use crate::error::Error;
use crate::source::STDIN;

/// Fails if writing to `output`, or with `None` to standard output, would change what is read.
pub fn expect_no_harm<'a>(
    output: Option<&Path>,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<(), Error> {
    // What is not there yet is no input, and nor is a pipe or a terminal.
    let is_regular = |file: &Handle| file.as_file().metadata().is_ok_and(|about| about.is_file());
    let written = match output {
        Some(path) => open(path),
        None => Handle::stdout().ok().filter(is_regular),
    };
    let Some(written) = written else { return Ok(()) };
    match inputs.into_iter().find_map(|input| find(&written, input)) {
        Some(input) => Err(Error::usage(format_args!(
            "the output would overwrite or join the input {}: write it elsewhere",
            input.display()
        ))),
        None => Ok(()),
    }
}

/// The name by which `input` leads to a file or a folder, through any links within it.
fn find(sought: &Handle, input: &Path) -> Option<PathBuf> {
    if input.as_os_str() == STDIN {
        return Handle::stdin().is_ok_and(|stdin| stdin == *sought).then(|| input.into());
    }
    let entries = WalkDir::new(input).follow_links(true).into_iter().flatten();
    entries.map(walkdir::DirEntry::into_path).find(|path| open(path).as_ref() == Some(sought))
}

/// Opening anything but a regular file or a folder, such as a named pipe, could block.
fn open(path: &Path) -> Option<Handle> {
    let about = fs::metadata(path).ok()?;
    if about.is_file() || about.is_dir() { Handle::from_path(path).ok() } else { None }
}
