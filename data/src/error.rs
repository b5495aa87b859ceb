//! What a Rust program is told about an input as a whole.

use std::fmt;

use crate::failure::{Cause, ErrorKind, Failure};

/// An input could not be fully checked, or a copy could not be written: what the command gives
/// exit code 2 for. It is displayed as the file and the cause.
///
/// ```
/// use sudoku_check_data::{ErrorKind, Options, check};
///
/// let error = check(["absent.csv"], &Options::default(), |_| {}).unwrap_err();
/// assert_eq!((error.kind(), error.file()), (ErrorKind::Io, Some("absent.csv")));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: Option<String>,
    cause: Cause,
}

impl Error {
    pub(crate) fn about(file: impl fmt::Display, cause: impl Into<Cause>) -> Self {
        Self { file: Some(file.to_string()), cause: cause.into() }
    }

    pub(crate) fn usage(message: impl fmt::Display) -> Self {
        Self { file: None, cause: Cause::new(ErrorKind::Usage, message) }
    }

    /// For a failure that ended a run, and is about no one input.
    pub(crate) fn of_run(failure: Failure) -> Self {
        let unwritten = |error| Cause::new(ErrorKind::Io, Failure::Output(error));
        Self { file: None, cause: failure.into_cause().unwrap_or_else(unwritten) }
    }

    /// What kind of trouble it is. Decide by this, since the wording may change.
    pub fn kind(&self) -> ErrorKind {
        self.cause.kind
    }

    /// The file that it is about, if there is one, named as in a [`Place`](crate::Place).
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{file}: ")?;
        }
        self.cause.fmt(f)
    }
}

impl std::error::Error for Error {}

/// Something about a file that fails no record, and that the user should still be told. It is
/// displayed as the file and the message.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notice {
    /// The file, named as in a [`Place`](crate::Place).
    pub file: String,
    /// The words are for people, and may change.
    pub message: String,
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.file, self.message)
    }
}
