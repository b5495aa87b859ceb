//! Leaving nothing behind after Ctrl-C.

use std::io;

use sudoku_check_data::unstable::Remover;

/// Holds back the signals that end a run, from before its directory is made. A directory, unlike a
/// file, cannot be without a name while it is written.
pub struct Interrupts(#[cfg(unix)] signal_hook::iterator::Signals);

#[cfg(unix)]
impl Interrupts {
    pub fn hold_back() -> io::Result<Self> {
        use signal_hook::consts::{SIGINT, SIGTERM};
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM]).map(Self)
    }

    /// From now on a signal removes the directory, and then has its usual effect.
    pub fn watch(mut self, directory: Remover) -> io::Result<()> {
        let watch = move || {
            for signal in &mut self.0 {
                directory
                    .remove_and(|| _ = signal_hook::low_level::emulate_default_handler(signal));
            }
        };
        std::thread::Builder::new().spawn(watch).map(drop)
    }
}

#[cfg(not(unix))]
impl Interrupts {
    pub fn hold_back() -> io::Result<Self> {
        Ok(Self())
    }

    pub fn watch(self, _: Remover) -> io::Result<()> {
        Ok(())
    }
}
