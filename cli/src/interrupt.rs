//! Leaving nothing behind after Ctrl-C.

use std::io;
use std::path::Path;

/// A directory, unlike a file, cannot be without a name while it is written.
#[cfg(unix)]
pub fn remove_if_interrupted(directory: &Path) -> io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};
    let (mut signals, directory) =
        (signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?, directory.to_owned());
    let watch = move || {
        for signal in &mut signals {
            // Once it is renamed, nothing more is written into it.
            let doomed = directory.with_extension("interrupted");
            let _ = std::fs::rename(&directory, &doomed)
                .and_then(|()| std::fs::remove_dir_all(&doomed));
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}

#[cfg(not(unix))]
pub fn remove_if_interrupted(_: &Path) -> io::Result<()> {
    Ok(())
}
