//! The command line. Help, the man page and the completions all come from here.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;

use clap::{ArgGroup, CommandFactory, Parser, ValueEnum};
use clap_complete::Shell;
use sudoku_check::Backend;
use sudoku_check_data::unstable::{self, ToldBlank, Tuning};
use sudoku_check_data::{BlankMark, Options, Sizes};

const EXAMPLES: &str = "\
Examples:
  sudoku-check train.csv                                    Check a file
  sudoku-check results.jsonl --by model                     Give the accuracy of each model
  sudoku-check train.parquet --keep valid -o clean.parquet  Write a clean copy
  sudoku-check test.csv --against train.csv --symmetric     Find test puzzles that have leaked
  sudoku-check puzzles.txt --unique                         Require exactly one solution";

const EXIT_CODES: &str = "\
Exit codes:
  0  Everything was read, and nothing is wrong
  1  A record fails: a board is missing, malformed or invalid, or does not solve its puzzle
  2  Not everything could be checked. A message says why";

// The headings under which the flags are listed.
const CHECKS: &str = "Check more";
const SCORES: &str = "Score answers";
const COPIES: &str = "Write a clean copy";
const READING: &str = "Say how to read the input";
const OUTPUT: &str = "Choose the output";
const OTHER: &str = "Other";

/// Checks Sudoku boards for a digit that repeats in a row, a column or a box.
/// Whether a puzzle has exactly one solution is checked only with --unique.
///
/// It finds the boards in lines, CSV, grids, JSON, JSON Lines, npy, npz, Parquet, Arrow and xlsx
/// files, which may be in gzip, zstd, xz, bzip2, zip or tar. If a puzzle has an answer beside it,
/// the answer must be complete and keep the clues.
#[derive(Parser)]
#[command(name = "sudoku-check", version, max_term_width = 100)]
#[command(before_help = EXAMPLES, after_help = EXIT_CODES)]
#[command(group = ArgGroup::new("copies").args(["duplicates", "against"]).multiple(true))]
pub struct Args {
    /// Files, directories or boards; `-` or none reads standard input
    #[arg(value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,

    /// Require that each puzzle has exactly one solution
    #[arg(long, help_heading = CHECKS, conflicts_with = "each")]
    pub(crate) unique: bool,

    /// Fail a puzzle that came before, in any of the files
    #[arg(long, help_heading = CHECKS)]
    pub(crate) duplicates: bool,

    /// Fail a puzzle that is also in this file or directory, which is not checked (repeatable)
    #[arg(long, help_heading = CHECKS, value_name = "PATH")]
    pub(crate) against: Vec<PathBuf>,

    /// With those two, also match a copy that is relabelled, transposed or shuffled
    #[arg(long, help_heading = CHECKS, requires = "copies")]
    pub(crate) symmetric: bool,

    /// Give the counts for each value of this field too, or with `file` for each file
    #[arg(long, help_heading = SCORES, value_name = "FIELD")]
    pub(crate) by: Option<String>,

    /// Give the share of cells that agree with the right answers, which are in this field
    #[arg(long, help_heading = SCORES, value_name = "FIELD")]
    pub(crate) key: Option<String>,

    /// Write these records out, in their own format; the report goes to standard error
    #[arg(long, help_heading = COPIES, value_name = "WHICH")]
    pub(crate) keep: Option<Keep>,

    /// Write the kept records to this file, or with a final `/` to a new or empty directory
    #[arg(short, long, help_heading = COPIES, value_name = "FILE", requires = "keep")]
    pub(crate) output: Option<PathBuf>,

    /// Show how each input is read, and why
    #[arg(long, help_heading = READING, conflicts_with = "quiet")]
    pub(crate) explain: bool,

    /// The field of puzzles: a name, a number, a dotted path, an array or a file of a directory
    #[arg(long, help_heading = READING, value_name = "FIELD")]
    pub(crate) puzzle: Option<String>,

    /// A field of answers (repeatable); only the named fields and their puzzles are checked
    #[arg(long, help_heading = READING, value_name = "FIELD")]
    pub(crate) answer: Vec<String>,

    /// Check only this field, by name or counted from 1 (repeatable)
    #[arg(long, help_heading = READING, value_name = "NAME|N")]
    pub(crate) column: Vec<String>,

    /// Take the answers from a second file, one for each puzzle
    #[arg(long, help_heading = READING, value_name = "FILE")]
    pub(crate) solutions: Option<PathBuf>,

    /// With --solutions, match answers to puzzles by this id, and not by their order
    #[arg(long, help_heading = READING, value_name = "FIELD", requires = "solutions")]
    pub(crate) on: Option<String>,

    /// Leave out the members of directories, archives and workbooks that match (repeatable)
    #[arg(long, help_heading = READING, value_name = "GLOB")]
    pub(crate) exclude: Vec<String>,

    /// Do not compare answers with their puzzles
    #[arg(long, help_heading = READING, conflicts_with = "solutions")]
    pub(crate) no_pairs: bool,

    /// The size of the boards: 4, 6, 8, 9, 12, 16, 25, a box such as 3x2, or a list such as 4,6,9
    #[arg(long, help_heading = READING, value_name = "LIST")]
    pub(crate) size: Option<Sizes>,

    /// Take one more character, or a number such as -1, for a blank
    #[arg(long, help_heading = READING, value_name = "MARK", allow_negative_numbers = true)]
    pub(crate) blank: Option<ToldBlank>,

    /// Subtract N from numeric cells, as where 1 is a blank and 2-10 are the digits
    #[arg(long, help_heading = READING, value_name = "N")]
    #[arg(default_value_t = 0, allow_negative_numbers = true)]
    pub(crate) offset: i8,

    /// Read text in this layout
    #[arg(long, help_heading = READING)]
    pub(crate) format: Option<Format>,

    /// Add a table of files, the solved and partial counts, and a histogram of clues
    #[arg(long, help_heading = OUTPUT)]
    pub(crate) stats: bool,

    /// Print one JSON object a line for each problem, and then the summary
    #[arg(long, help_heading = OUTPUT)]
    pub(crate) json: bool,

    /// Print one JSON object a line for each record; the report goes to standard error
    #[arg(long, help_heading = OUTPUT, conflicts_with_all = ["each", "keep"])]
    pub(crate) records: bool,

    /// Print only `true` or `false` for each board; the report goes to standard error
    #[arg(long, help_heading = OUTPUT, conflicts_with = "keep")]
    pub(crate) each: bool,

    /// Print no report, and answer by the exit code
    #[arg(short, long, help_heading = OUTPUT)]
    pub(crate) quiet: bool,

    /// Use at most N threads [default: one a core, up to 16]
    #[arg(long, help_heading = OTHER, value_name = "N")]
    pub(crate) threads: Option<NonZero<usize>>,

    /// Use this kernel: scalar, ssse3, avx2 or neon [default: the fastest]
    #[arg(long, help_heading = OTHER, value_name = "NAME", value_parser = backend)]
    pub(crate) backend: Option<Backend>,

    /// Print the man page, or the completions for a shell
    #[arg(long, help_heading = OTHER, value_name = "WHAT", exclusive = true)]
    pub(crate) generate: Option<Generated>,

    /// Bytes of text that are read at a time. Only tests change it.
    #[arg(skip = Tuning::default().block_size)]
    pub block_size: usize,

    /// Whether no record takes the fast path. Only tests set it.
    #[arg(skip)]
    pub careful: bool,

    /// Whether the run may handle signals.
    #[arg(skip)]
    pub(crate) owns_process: bool,
}

impl Args {
    pub(crate) fn options(&self) -> Options {
        let mut options = Options::default();
        options.columns = self.column.clone();
        options.puzzle = self.puzzle.clone();
        options.answers = self.answer.clone();
        options.no_pairs = self.no_pairs;
        options.exclude = self.exclude.clone();
        options.duplicates = self.duplicates;
        options.symmetric = self.symmetric;
        options.unique = self.unique;
        options.solutions = self.solutions.clone();
        options.on = self.on.clone();
        options.by = self.by.clone();
        options.key = self.key.clone();
        options.size = self.size;
        options.stats = self.stats;
        options.blank = self.blank.map(BlankMark);
        options.offset = self.offset;
        options.threads = self.threads;
        options.format = self.format.map(|format| match format {
            Format::Lines => unstable::Format::Lines,
            Format::Grid => unstable::Format::Grid,
            Format::Json => unstable::Format::Json,
            Format::Embedded => unstable::Format::Embedded,
        });
        options.unstable =
            Tuning { backend: self.backend, block_size: self.block_size, careful: self.careful };
        options.is_for_a_copy = self.keep.is_some();
        options
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Format {
    /// One board a line, or several in the fields of a record
    #[value(alias = "csv")]
    Lines,
    /// Nine rows a board
    Grid,
    /// JSON or JSON Lines
    #[value(alias = "jsonl")]
    Json,
    /// Boards of 81 characters anywhere in other text
    Embedded,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Keep {
    /// Records in which nothing is wrong, and the comments between records
    Valid,
    /// All other records
    Invalid,
}

fn backend(name: &str) -> Result<Backend, String> {
    Backend::available().find(|backend| backend.name() == name).ok_or_else(|| {
        format!(
            "this CPU runs {}",
            Backend::available().map(Backend::name).collect::<Vec<_>>().join(", ")
        )
    })
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Generated {
    Man,
    Bash,
    Zsh,
    Fish,
    Powershell,
}

impl Generated {
    pub(crate) fn write(self, out: &mut dyn Write) -> io::Result<()> {
        let shell = match self {
            Self::Man => {
                return clap_mangen::Man::new(Args::command())
                    .render(out)
                    .and_then(|()| out.flush());
            }
            Self::Bash => Shell::Bash,
            Self::Zsh => Shell::Zsh,
            Self::Fish => Shell::Fish,
            Self::Powershell => Shell::PowerShell,
        };
        // Through a buffer, since the generator panics if a write fails.
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Args::command(), "sudoku-check", &mut script);
        out.write_all(&script).and_then(|()| out.flush())
    }
}
