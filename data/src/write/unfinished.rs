//! The hidden directory in which a copy is written, and which no way of ending a run may leave for good.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const PREFIX: &str = ".unfinished";
/// The letters and digits that end its name.
const RANDOM: usize = 6;

pub struct Unfinished {
    remover: Remover,
    /// The system lifts this lock however the process ends, so another run can tell that it has.
    _claim: Option<File>,
}

/// Removes the directory from another thread.
#[derive(Clone)]
pub struct Remover {
    path: PathBuf,
    /// Held while the directory is removed or put in place, so that neither is left half done.
    turn: Arc<Mutex<()>>,
}

impl Remover {
    /// Removes it, and then calls `end`. Until that returns, the run can neither end nor complete.
    pub fn remove_and(&self, end: impl FnOnce()) {
        let _turn = self.take_turn();
        // A file that was being made may turn up while the others are removed.
        let is_still_filling = |error: io::Error| error.kind() == io::ErrorKind::DirectoryNotEmpty;
        while fs::remove_dir_all(&self.path).is_err_and(is_still_filling) {}
        end();
    }

    fn take_turn(&self) -> MutexGuard<'_, ()> {
        self.turn.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Unfinished {
    pub fn create_in(around: &Path) -> io::Result<Self> {
        // Until it is claimed, a run that starts beside this one would take it for abandoned.
        let _alone = File::open(around).ok().filter(wait_for_turn);
        let mut builder = tempfile::Builder::new();
        // It gets the mode of any new directory, and not the private one of a temporary.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o777));
        let path = builder.prefix(PREFIX).rand_bytes(RANDOM).tempdir_in(around)?.keep();
        Ok(Self { _claim: claim(&path), remover: Remover { path, turn: Arc::default() } })
    }

    pub fn path(&self) -> &Path {
        &self.remover.path
    }

    pub fn remover(&self) -> Remover {
        self.remover.clone()
    }

    /// Runs `put_in_place`, which no interrupt then cuts short.
    pub fn finish(self, put_in_place: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
        let _turn = self.remover.take_turn();
        put_in_place(self.path())
    }
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        self.remover.remove_and(|| {});
    }
}

/// Another program may hold a lock on the folder for good, as `flock` does, so the wait is short.
fn wait_for_turn(folder: &File) -> bool {
    (0..100).any(|_| {
        let is_held = matches!(folder.try_lock_shared(), Err(fs::TryLockError::WouldBlock));
        if is_held {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        !is_held
    })
}

fn claim(directory: &Path) -> Option<File> {
    File::open(directory).ok().filter(|open| open.try_lock().is_ok())
}

/// Removes what runs that were killed have left in a directory.
pub fn remove_abandoned(around: &Path) {
    let Some(_alone) = claim(around) else { return };
    for entry in around.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name();
        let rest = name.as_encoded_bytes().strip_prefix(PREFIX.as_bytes()).unwrap_or_default();
        let is_ours = rest.len() == RANDOM && rest.iter().all(u8::is_ascii_alphanumeric);
        if is_ours
            && entry.file_type().is_ok_and(|kind| kind.is_dir())
            && let Some(_claim) = claim(&entry.path())
        {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
