//! What the caller asks for.

use std::num::NonZero;
use std::path::PathBuf;

use sudoku_check::Backend;

use crate::limits::{self, KIB};
use crate::value::{Notation, ToldBlank};

/// The flags of the command, by the same names. Start from [`Options::default`].
///
/// A field is a name, a number from 1, a key or a dotted path, an array, or a file of a directory.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Fields that hold boards, whose roles are still found. With none, the fields are found too.
    pub columns: Vec<String>,
    /// The field of puzzles.
    pub puzzle: Option<String>,
    /// The fields that answer it.
    pub answers: Vec<String>,
    /// Whether answers are checked only as boards, and not held against their puzzles.
    pub no_pairs: bool,
    /// A second input, with an answer for each puzzle.
    pub solutions: Option<PathBuf>,
    /// Whether a puzzle that came before fails its record.
    pub duplicates: bool,
    /// Inputs that are not checked. A puzzle that is also in one of them fails its record.
    pub against: Vec<PathBuf>,
    /// Whether those two also match copies under the symmetries of Sudoku.
    pub symmetric: bool,
    /// Subtracted from numeric cells, as where 1 is a blank and 2 to 10 are the digits.
    pub offset: i8,
    /// The most threads to use. By default there is one for each core, up to 16.
    pub threads: Option<NonZero<usize>>,
    #[doc(hidden)]
    pub blank: Option<ToldBlank>,
    #[doc(hidden)]
    pub stats: bool,
    #[doc(hidden)]
    pub unstable: Tuning,
}

/// A layout of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Lines,
    Grid,
    Json,
    Embedded,
}

#[derive(Clone, Debug)]
pub struct Tuning {
    pub format: Option<Format>,
    pub backend: Option<Backend>,
    /// Bytes of text that are read at a time.
    pub block_size: usize,
    /// Whether every record goes to the careful reader, for tests to compare with.
    pub careful: bool,
    /// Whether arrays and columns will be read a second time, so that a stream must be spooled.
    pub rereads: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { format: None, backend: None, block_size: 256 * KIB, careful: false, rereads: false }
    }
}

impl Options {
    pub(crate) fn notation(&self) -> Notation {
        Notation { offset: self.offset, blank: self.blank }
    }

    pub(crate) fn thread_count(&self) -> usize {
        let threads = self.threads.or_else(|| std::thread::available_parallelism().ok());
        threads.map_or(1, NonZero::get).min(limits::THREADS)
    }

    /// Every field that is named.
    pub(crate) fn named_fields(&self) -> impl Iterator<Item = &String> {
        self.columns.iter().chain(&self.puzzle).chain(&self.answers)
    }

    pub(crate) fn names_fields(&self) -> bool {
        self.named_fields().next().is_some()
    }

    /// For an input whose fields are all to be found.
    pub(crate) fn without_fields(&self) -> Self {
        Self { columns: Vec::new(), puzzle: None, answers: Vec::new(), ..self.clone() }
    }
}
