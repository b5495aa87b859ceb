//! The files under a directory, in order of name.

use std::io;
use std::path::Path;

use walkdir::WalkDir;

use super::listing::Listing;
use super::{Container, Member, Origin};
use crate::failure::{Cause, ErrorKind};

pub(super) fn list(root: &Path) -> Result<Container, Cause> {
    let mut listing = Listing::default();
    let mut add = |path: &Path, size: u64, origin: Origin| {
        let within = path.strip_prefix(root).unwrap_or(path).to_string_lossy();
        let within = within.replace(std::path::MAIN_SEPARATOR, "/");
        listing.push(Member::within(&path.to_string_lossy(), within, size, 0, origin))
    };
    let mut entries =
        WalkDir::new(root).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    while let Some(entry) = entries.next() {
        match entry {
            Err(error) => {
                let message = error.io_error().map_or(error.to_string(), io::Error::to_string);
                let cause = Cause::new(ErrorKind::Io, message);
                add(error.path().unwrap_or(root), 0, Origin::unreadable(cause))?;
            }
            Ok(entry) if entry.file_type().is_file() => {
                let size = entry.metadata().map_or(0, |about| about.len());
                add(entry.path(), size, Origin::Path(entry.path().into()))?;
            }
            Ok(entry) if !entry.file_type().is_dir() => {
                add(entry.path(), 0, Origin::PassedOver("not a regular file"))?;
            }
            Ok(entry) if entry.file_name().as_encoded_bytes().starts_with(b".") => {
                entries.skip_current_dir();
                add(entry.path(), 0, Origin::PassedOver("hidden"))?;
            }
            Ok(_) => {}
        }
    }
    Ok(Container::directory(&root.to_string_lossy(), listing.members))
}
