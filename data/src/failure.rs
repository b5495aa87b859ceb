//! The ways in which the job cannot be done. A bad board is none of them.

use std::cell::Cell;
use std::{fmt, io};

pub type Result<T, E = Failure> = std::result::Result<T, E>;

pub const NO_BOARDS: &str = "no 9x9 board found";

/// Something about an input as a whole.
#[derive(Clone, Copy, PartialEq)]
pub enum Remark {
    PassedOver,
    Warning,
    /// It was not fully checked.
    Error,
}

#[derive(Debug)]
pub enum Failure {
    /// The input holds no board. Within a directory or an archive it is passed over.
    NoBoards(String),
    /// The input cannot be read whole. The other inputs still are.
    Input(String),
    /// Results cannot be written, which ends the run.
    Output(io::Error),
}

impl Failure {
    pub fn no_boards() -> Self {
        Self::NoBoards(NO_BOARDS.into())
    }

    /// Says where in the input the failure was met.
    pub fn at_line(self, line: u64) -> Self {
        match self {
            Self::Input(cause) if !cause.starts_with("line ") => {
                Self::Input(format!("line {line}: {cause}"))
            }
            other => other,
        }
    }
}

/// An error from reading. One from writing must be wrapped in [`Failure::Output`] by name.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Input(error.to_string())
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoBoards(cause) | Self::Input(cause) => f.write_str(cause),
            Self::Output(error) => write!(f, "cannot write the output: {error}"),
        }
    }
}

/// Returns a [`Failure::Input`] with this message.
macro_rules! refuse {
    ($($message:tt)+) => {
        return Err($crate::failure::Failure::Input(format!($($message)+)))
    };
}
pub(crate) use refuse;

thread_local!(static IS_DECODING: Cell<bool> = const { Cell::new(false) });

/// Runs another crate's code, and gives `None` if it panics.
pub fn catching<T>(decode: impl FnOnce() -> T) -> Option<T> {
    IS_DECODING.set(true);
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(decode));
    IS_DECODING.set(false);
    outcome.ok()
}

/// The decoders of other crates panic on some corrupt files, where an error is wanted.
pub fn guarded<T, E: fmt::Display>(
    format: &str,
    decode: impl FnOnce() -> Result<T, E>,
) -> Result<T> {
    let outcome = catching(|| decode().map_err(|error| error.to_string()));
    let outcome = outcome.unwrap_or_else(|| Err("its data cannot be decoded".into()));
    outcome.map_err(|cause| {
        Failure::Input(format!("the {format} file is cut off or corrupt: {cause}"))
    })
}

/// Whether a panic on this thread would become the error of a corrupt file.
pub fn is_decoding() -> bool {
    IS_DECODING.get()
}
