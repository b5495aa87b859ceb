//! What the caller asks for.

use std::num::NonZero;
use std::path::PathBuf;
use std::str::FromStr;

use sudoku_check::Backend;

use crate::error::Error;
use crate::limits::{self, KIB};
use crate::value::{BoardShape, Notation, Sizes, ToldBlank};

/// The flags of the command, by the same names. Start from [`Options::default`].
///
/// A field is a name, a number from 1, a key or a dotted path, an array, or a file of a directory.
///
/// ```
/// use sudoku_check_data::{Format, Options, check};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("boards.txt");
/// std::fs::write(&path, format!("{:o<81}", "123"))?;
///
/// let mut options = Options::default();
/// options.blank = Some("o".parse()?);
/// options.format = Some(Format::Lines);
/// options.stats = true;
/// let summary = check([&path], &options, |_| {})?;
/// assert_eq!(summary.stats.unwrap().clues[&3], 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Fields that hold boards, whose roles are still found. With none, the fields are found too.
    pub columns: Vec<String>,
    /// The field of puzzles.
    pub puzzle: Option<String>,
    /// The fields that answer the puzzles.
    pub answers: Vec<String>,
    /// Whether answers are checked only as boards, and not compared with their puzzles.
    pub no_pairs: bool,
    /// A second input, with an answer for each puzzle.
    pub solutions: Option<PathBuf>,
    /// The field by which the `solutions` are matched to their puzzles. By default they go by order.
    pub on: Option<String>,
    /// Globs for the members of directories, archives and workbooks that are left out.
    pub exclude: Vec<String>,
    /// Whether a puzzle that came before fails its record.
    pub duplicates: bool,
    /// Inputs that are not checked. A puzzle that is also in one of them fails its record.
    pub against: Vec<PathBuf>,
    /// Whether `duplicates` and `against` also match copies under the symmetries of Sudoku.
    pub symmetric: bool,
    /// Whether a puzzle must have exactly one solution.
    pub unique: bool,
    /// A field for whose every value the summary has a [group](crate::Summary::groups), or `file`.
    pub by: Option<String>,
    /// The field of right answers, with which the cells of all answers are compared.
    pub key: Option<String>,
    /// The sizes that boards may have. By default they are 9x9.
    pub size: Option<Sizes>,
    /// Subtracted from numeric cells, as where 1 is a blank and 2 to 10 are the digits.
    pub offset: i8,
    /// The most threads to use. By default there is one for each core, up to 16.
    pub threads: Option<NonZero<usize>>,
    /// One more way to write a blank.
    pub blank: Option<BlankMark>,
    /// The layout of text. By default it is found by content.
    pub format: Option<Format>,
    /// Whether the summary has [`stats`](crate::Summary::stats).
    pub stats: bool,
    #[doc(hidden)]
    pub unstable: Tuning,
    /// A copy reads arrays and columns a second time, so a stream is spooled for it.
    #[doc(hidden)]
    pub is_for_a_copy: bool,
    /// For answers that are matched by order, the field in which their puzzles have ids.
    pub(crate) id_of_puzzles: Option<String>,
    pub(crate) purpose: Purpose,
}

/// Why an input is read.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Purpose {
    #[default]
    Check,
    /// `--against` names it, and all its puzzles are remembered.
    RememberPuzzles,
    /// The same where full grids are checked, so that its answers are remembered too.
    RememberAll,
}

/// A mark for a blank: one character, or a number such as `-1`. It is made by [`str::parse`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BlankMark(#[doc(hidden)] pub ToldBlank);

impl FromStr for BlankMark {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refusal = |cause| Error::usage(format_args!("'{text}' cannot be a blank: {cause}"));
        text.parse().map(Self).map_err(refusal)
    }
}

impl FromStr for Sizes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::named(text).map_err(Error::usage)
    }
}

/// A layout of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One board a line, or several in the fields of a record, as in CSV.
    Lines,
    /// Nine rows a board.
    Grid,
    /// JSON or JSON Lines.
    Json,
    /// Boards of 81 characters anywhere in other text.
    Embedded,
}

/// Settings that change how the work is done, and never its result.
#[derive(Clone, Debug)]
pub struct Tuning {
    /// The kernel. By default it is the fastest that the CPU runs.
    pub backend: Option<Backend>,
    /// Bytes of text that are read at a time.
    pub block_size: usize,
    /// Whether every record goes to the careful reader, for tests to compare with.
    pub careful: bool,
}

impl Tuning {
    pub(crate) fn backend(&self) -> Backend {
        self.backend.unwrap_or_else(Backend::best)
    }
}

impl Default for Tuning {
    fn default() -> Self {
        Self { backend: None, block_size: 256 * KIB, careful: false }
    }
}

impl Options {
    /// Fails if the options contradict one another.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<(), Error> {
        for glob in &self.exclude {
            let refusal = |error| Error::usage(format_args!("--exclude {glob}: {error}"));
            glob::Pattern::new(glob).map_err(refusal)?;
        }
        let (sizes, largest) = (self.sizes(), self.sizes().largest());
        let digits = 1.0..=f32::from(largest.0.side());
        let is_a_digit =
            |symbol: char| u8::try_from(symbol).is_ok_and(|byte| largest.digit_of(byte).is_some());
        Err(Error::usage(match self.notation().blank {
            Some(ToldBlank::Number(blank))
                if digits.contains(&(blank - f32::from(self.offset))) =>
            {
                format!("--blank {blank} is one of the digits: see --offset")
            }
            Some(ToldBlank::Symbol(blank)) if is_a_digit(blank) => {
                format!("--blank {blank} is one of the digits of a {sizes} board")
            }
            _ if self.key.is_some() && self.no_pairs => {
                "--key needs pairs: leave out --no-pairs".into()
            }
            _ if self.on.is_some() && self.solutions.is_none() => {
                "--on needs --solutions, the file whose ids are matched".into()
            }
            _ if self.symmetric && !sizes.is_classic() => {
                "--symmetric is only for 9x9 boards".into()
            }
            _ if self.unique && largest.side() > BoardShape::CLASSIC.side() => {
                "--unique is only for boards of up to 9x9".into()
            }
            _ => return Ok(()),
        }))
    }

    #[doc(hidden)]
    pub fn notation(&self) -> Notation {
        let blank = self.blank.map(|BlankMark(mark)| mark);
        Notation { offset: self.offset, blank, sizes: self.sizes() }
    }

    pub(crate) fn sizes(&self) -> Sizes {
        self.size.unwrap_or_default()
    }

    pub(crate) fn thread_count(&self) -> usize {
        let threads = self.threads.or_else(|| std::thread::available_parallelism().ok());
        threads.map_or(1, NonZero::get).min(limits::THREADS)
    }

    /// The field by which records are grouped, unless they are grouped by their files.
    pub(crate) fn by_field(&self) -> Option<&str> {
        self.by.as_deref().filter(|&name| name != "file")
    }

    /// Whether puzzles and their answers are in two inputs, of which this is one.
    pub(crate) fn has_answers_apart(&self) -> bool {
        self.solutions.is_some() || self.id_of_puzzles.is_some()
    }

    /// Where flags name the answers, the key is one more of them.
    pub(crate) fn with_key_among_answers(&self) -> Self {
        let mut options = self.clone();
        let is_left_out = |key: &String| !self.answers.is_empty() && !self.answers.contains(key);
        options.answers.extend(self.key.clone().filter(is_left_out));
        options
    }

    /// Every field that is named, so that the others are not checked.
    pub(crate) fn named_fields(&self) -> impl Iterator<Item = &String> {
        self.columns.iter().chain(&self.puzzle).chain(&self.answers)
    }

    pub(crate) fn names_fields(&self) -> bool {
        self.named_fields().next().is_some()
    }

    /// Whether answers are named, and their puzzles are still to be found.
    pub(crate) fn seeks_puzzle(&self) -> bool {
        !self.answers.is_empty()
            && self.puzzle.is_none()
            && self.columns.is_empty()
            && !self.no_pairs
    }

    /// Whether the user has said what is to be read or paired, so that nothing else is in doubt.
    pub(crate) fn settles_doubt(&self) -> bool {
        self.no_pairs && !self.is_reference() || self.names_fields() && !self.seeks_puzzle()
    }

    pub(crate) fn is_reference(&self) -> bool {
        self.purpose != Purpose::Check
    }

    /// For an input whose fields are all to be found.
    pub(crate) fn without_fields(&self) -> Self {
        Self { columns: Vec::new(), puzzle: None, answers: Vec::new(), ..self.clone() }
    }
}
