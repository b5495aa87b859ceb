//! Files that are both among the inputs and among those of `--against`. Each of their puzzles would
//! match itself, so the side that names them less closely lets them go.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::directory;
use super::{Member, Origin};
use crate::failure::Absence;

/// Sets aside each such file on one of the two sides.
pub fn separate(checked: &mut [Member], against: &mut [Member]) {
    for known in against {
        let Some(known_path) = known.own_path().map(PathBuf::from) else { continue };
        for input in &mut *checked {
            let Some(input_path) = input.own_path().map(PathBuf::from) else { continue };
            if lies_below(&input_path, &known_path) {
                set_aside(known, &input_path, &Absence::Described("it is checked itself".into()));
            } else {
                set_aside(input, &known_path, &Absence::Against);
            }
        }
    }
}

fn lies_below(path: &Path, folder: &Path) -> bool {
    let is_below = |path: Option<PathBuf>| {
        path.zip(folder.canonicalize().ok())
            .is_some_and(|(path, folder)| path != folder && path.starts_with(folder))
    };
    is_below(located(path)) || is_below(path.canonicalize().ok())
}

/// Sets aside the files of `member` that are `path`, or lie under it.
fn set_aside(member: &mut Member, path: &Path, absence: &Absence) {
    if let Origin::Path(own) = &member.origin
        && own.is_dir()
        && let Ok(container) = directory::list(own)
    {
        member.origin = Origin::Listed(own.clone(), container.into());
    }
    let files = match &mut member.origin {
        Origin::Listed(_, container) => &mut Arc::make_mut(&mut container.members)[..],
        _ => std::slice::from_mut(member),
    };
    let place = located(path);
    let has_its_name = |file: &Path| {
        located(file).zip(place.as_ref()).is_some_and(|(file, place)| file.starts_with(place))
    };
    // Links count only if no name fits. In a cache, two files with the same bytes are links to one,
    // and a test set that is the training set must not go unchecked for that.
    let mut shared = indexes(files, has_its_name);
    if shared.is_empty() {
        shared = indexes(files, |file| leads_to(file, path));
    }
    for index in shared {
        files[index].set_aside(absence.clone());
    }
}

fn indexes(files: &[Member], chosen: impl Fn(&Path) -> bool) -> Vec<usize> {
    let is_chosen = |file: &Member| file.brought_back().own_path().is_some_and(&chosen);
    (0..files.len()).filter(|&index| is_chosen(&files[index])).collect()
}

/// The one spelling of a path, in which its last part may still be a link to a file.
fn located(path: &Path) -> Option<PathBuf> {
    if path.is_dir() {
        return path.canonicalize().ok();
    }
    let path = std::path::absolute(path).ok()?;
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

/// Whether `file` is another name for `path`, or for a file under it.
fn leads_to(file: &Path, path: &Path) -> bool {
    if path.is_file() {
        return file.is_file() && same_file::is_same_file(file, path).unwrap_or(false);
    }
    let both = file.canonicalize().ok().zip(path.canonicalize().ok());
    both.is_some_and(|(file, folder)| file.starts_with(folder))
}
