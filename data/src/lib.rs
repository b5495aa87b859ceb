//! Finds the Sudoku boards in files, and checks every record: the engine of the
//! `sudoku-check` command and of its Python package.
//!
//! ```
//! use sudoku_check_data::{Options, Reason, check};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("train.csv");
//! let (empty, fives) = (".".repeat(81), "5".repeat(81));
//! std::fs::write(&path, format!("id,puzzle\n1,{empty}\n2,{fives}\n"))?;
//!
//! let mut failed = Vec::new();
//! let summary = check([&path], &Options::default(), |record| {
//!     failed.extend(record.reason.map(|reason| (record.place.line, reason)));
//! })?;
//! assert_eq!((summary.records, summary.passed), (2, 1));
//! assert_eq!(failed, [(Some(3), Reason::Conflict)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Call |
//! |---|---|
//! | get each record's result, and the counts | [`check`] |
//! | get its boards and problems too, or stop early | [`inspect`] |
//! | write a clean copy | [`keep`] |
//! | score one reply of a model | [`grade`] |
//!
//! A file is clean if the call gives a [`Summary`] in which `passed` equals `records`. Show its
//! [`warnings`](Summary::warnings) to the user even then.
//!
//! Data flows one way: `source` (bytes), `format` (sheets, by a `plan` and the rules of `tree` and
//! `value`), `run` (results), `write`.

#![allow(missing_docs, reason = "what `unstable` shows is documented as private code is")]

#[warn(missing_docs)]
mod check;
mod copies;
#[warn(missing_docs)]
mod error;
mod failure;
mod format;
mod grade;
mod limits;
mod names;
mod options;
mod order;
mod place;
mod plan;
mod reason;
mod run;
mod sheet;
mod small_search;
mod source;
mod stats;
mod status;
mod summary;
mod tree;
mod value;
mod vector;
mod word;
mod write;

pub use check::{check, inspect, keep};
pub use error::{Error, Notice};
pub use failure::ErrorKind;
pub use grade::{Grade, Mistakes, grade};
pub use options::{BlankMark, Format, Options};
pub use place::Place;
pub use reason::Reason;
pub use run::{Problem, Record, RecordView, Value};
pub use stats::{FileStats, Stats};
pub use sudoku_check::Board;
pub use summary::{Group, Score, SizeCounts, Summary};
pub use value::Sizes;
pub use write::Keep;

/// What the command and the Python package need beyond that. None of it is promised.
#[doc(hidden)]
pub mod unstable {
    pub use crate::copies::{Match, Packed, Printer, Prints, PuzzleIndex};
    pub use crate::failure::{Failure, Remark, is_decoding};
    #[cfg(feature = "parquet")]
    pub use crate::format::arrow::{for_each_text, holds_text};
    pub use crate::grade::{Grader, MistakeCounts};
    pub use crate::limits::{JSON_DEPTH, JSON_VALUES};
    pub use crate::options::{Format, Tuning};
    pub use crate::order::in_order;
    pub use crate::place::Label;
    pub use crate::plan::{ExplainedField, Explanation, Plan};
    pub use crate::run::{
        Clash, Detail, FailedValue, Fault, Inputs, Observer, Problem, Remarks, Results, run,
    };
    pub use crate::sheet::Column;
    pub use crate::source::{Container, Member, STDIN};
    pub use crate::stats::Stats;
    pub use crate::tree::{Builder, Kind, SampledValue, Text, Tree, read_string};
    pub use crate::value::{
        Blank, BlankVotes, BoardShape, ClassicDigits, Damage, Digits, Notation, Number, Others,
        Reading, Seek, Sought, Speaker, ToldBlank, choose_turns, highest_cell, is_prose,
        looks_like_a_board, read_row, read_text,
    };
    pub use crate::write::{Ending, Keep, Keeper, Remover, expect_no_harm};
}
