//! The ways in which the job cannot be done. A bad board is none of them.
//!
//! Code decides by these types. Their messages are only for people to read.

use std::cell::Cell;
use std::{fmt, io};

use crate::place::as_argument;
use crate::value::Sizes;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// What kind of trouble kept an input from being fully checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be opened, read or written.
    Io,
    /// A file is cut off or damaged.
    Corrupt,
    /// A file has a format that is not read, or that cannot be copied as it was asked.
    Unsupported,
    /// A file is over one of the limits on size and nesting.
    Limit,
    /// An input holds no board.
    NoBoards,
    /// The options name a field that the input does not have.
    NoSuchField,
    /// There are more puzzles than answers, or fewer.
    Unequal,
    /// Something may hold boards or answers that were not checked. Naming the fields settles it.
    Doubt,
    /// The options contradict one another, or the inputs.
    Usage,
}

/// Why an input cannot be fully checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    pub kind: ErrorKind,
    /// The line at which it was met, from 1.
    line: Option<u64>,
    message: String,
    /// The sides that `--size` must name for the input to be read, if that is the trouble.
    sides: Vec<usize>,
}

impl Cause {
    pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, line: None, message: message.to_string(), sides: Vec::new() }
    }

    /// `others` are the sides that were not asked for, and `all` those that the input has.
    pub fn of_other_sizes(others: &[usize], all: &[usize]) -> Self {
        let others: Vec<String> = others.iter().map(|side| format!("{side}x{side}")).collect();
        let message = format!("it has {} boards", others.join(" and "));
        Self { sides: all.into(), ..Self::new(ErrorKind::Unsupported, message) }
    }

    /// Among other inputs, the sizes that were told must still be read too.
    pub fn keeping(mut self, told: Sizes) -> Self {
        if !self.sides.is_empty() {
            self.sides.extend(told.shapes().map(|shape| shape.side()));
            self.sides.sort_unstable();
            self.sides.dedup();
        }
        self
    }

    /// For a member that cannot be read, adds the way to leave it out.
    pub fn or_exclude(self, glob: &str) -> Self {
        Self::new(
            self.kind,
            format!("{self} (to leave it out, say --exclude {})", as_argument(glob)),
        )
    }

    /// Says which part of the input it is about, such as a member or a field.
    pub fn within(self, part: impl fmt::Display) -> Self {
        Self::new(self.kind, format_args!("{part}: {self}"))
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)?;
        let sides: Vec<String> = self.sides.iter().map(usize::to_string).collect();
        if sides.is_empty() { Ok(()) } else { write!(f, ": say --size {}", sides.join(",")) }
    }
}

impl std::error::Error for Cause {}

/// Lets a [`Read`](io::Read) fail with a cause, which comes out again whole.
impl From<Cause> for io::Error {
    fn from(cause: Cause) -> Self {
        Self::other(cause)
    }
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self::new(ErrorKind::Io, error))
    }
}

/// Why an input gives no board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Absence {
    /// All of it was looked at, and it has none.
    NoneFound(Sizes),
    /// It is a README, whose boards are only examples.
    Readme,
    /// Its name or that of a folder starts with `_`, as those of Spark's and Hadoop's own files do.
    Bookkeeping,
    /// Its puzzles are among those that the others are compared with.
    Against,
    /// `--exclude` names it.
    Excluded,
    /// It is an array with one number or truth value for each record.
    Numbers,
    /// It has no boards, and lacks a field that the options name.
    NoSuchField(String),
    /// Any other reason.
    Described(String),
}

impl Absence {
    /// None was found, and `detail` says why or where.
    pub fn none_found(sizes: Sizes, detail: impl fmt::Display) -> Self {
        Self::Described(format!("{}{detail}", Self::NoneFound(sizes)))
    }

    /// Whether the input is known to hold no data, so that a clean copy can take it along as it is.
    pub fn is_a_note(&self) -> bool {
        matches!(self, Self::NoneFound(_) | Self::Readme | Self::NoSuchField(_))
    }
}

impl fmt::Display for Absence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoneFound(sizes) => write!(f, "no {sizes} board found"),
            Self::Readme => write!(f, "a README"),
            Self::Bookkeeping => write!(f, "a name that starts with _ is no data"),
            Self::Against => write!(f, "--against names it, so it is neither judged nor filtered"),
            Self::Excluded => write!(f, "--exclude names it"),
            Self::Numbers => {
                write!(f, "no board found: it is a list of numbers or truth values")
            }
            Self::NoSuchField(message) | Self::Described(message) => f.write_str(message),
        }
    }
}

/// For an input that must have boards.
impl From<Absence> for Cause {
    fn from(absence: Absence) -> Self {
        let kind = match absence {
            Absence::NoSuchField(_) => ErrorKind::NoSuchField,
            _ => ErrorKind::NoBoards,
        };
        Self::new(kind, absence)
    }
}

/// Something about an input as a whole.
#[derive(Clone, Debug, PartialEq)]
pub enum Remark {
    PassedOver(Absence),
    Warning(String),
    /// The input was not fully checked.
    Error(Cause),
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PassedOver(absence) => absence.fmt(f),
            Self::Warning(message) => message.fmt(f),
            Self::Error(cause) => cause.fmt(f),
        }
    }
}

#[derive(Debug)]
pub enum Failure {
    /// The input holds no board. Within a directory or an archive it is passed over.
    NoBoards(Absence),
    /// The input cannot be read whole. The other inputs still are.
    Input(Cause),
    /// Results cannot be written, which ends the run.
    Output(io::Error),
}

impl Failure {
    pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self::Input(Cause::new(kind, message))
    }

    pub fn no_boards(sizes: Sizes) -> Self {
        Self::NoBoards(Absence::NoneFound(sizes))
    }

    /// Says where in the input the failure was met, unless that is known already.
    pub fn at_line(mut self, line: u64) -> Self {
        if let Self::Input(cause) = &mut self {
            cause.line.get_or_insert(line);
        }
        self
    }

    /// Its cause, if it is about an input.
    pub fn into_cause(self) -> io::Result<Cause> {
        match self {
            Self::NoBoards(absence) => Ok(absence.into()),
            Self::Input(cause) => Ok(cause),
            Self::Output(error) => Err(error),
        }
    }

    /// Makes the failure of one part, such as a member or a field, that of the whole input.
    pub fn within(self, part: impl fmt::Display) -> Self {
        match self {
            Self::NoBoards(absence) => Self::Input(Cause::from(absence).within(part)),
            Self::Input(cause) => Self::Input(cause.within(part)),
            Self::Output(_) => self,
        }
    }
}

/// An error from reading. One from writing must be wrapped in [`Failure::Output`] by name.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Input(error.into())
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoBoards(absence) => absence.fmt(f),
            Self::Input(cause) => cause.fmt(f),
            Self::Output(error) => write!(f, "cannot write the output: {error}"),
        }
    }
}

/// Returns a [`Failure::Input`] of this [`ErrorKind`], with this message.
macro_rules! refuse {
    ($kind:ident, $($message:tt)+) => {
        return Err($crate::failure::Failure::new(
            $crate::failure::ErrorKind::$kind,
            format!($($message)+),
        ))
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
    match outcome.unwrap_or_else(|| Err("its data cannot be decoded".into())) {
        Ok(decoded) => Ok(decoded),
        Err(cause) => refuse!(Corrupt, "the {format} file is cut off or corrupt: {cause}"),
    }
}

/// Whether a panic on this thread would become the error of a corrupt file.
pub fn is_decoding() -> bool {
    IS_DECODING.get()
}
