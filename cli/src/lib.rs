//! The `sudoku-check` command, as a library so that Python, tests and fuzzers can run it: its
//! arguments and its report, around `sudoku-check-data`. It promises nothing as a Rust API.

#![allow(missing_docs)]

mod args;
mod argument;
mod interrupt;
mod job;
mod process;
mod report;

pub use args::Args;
pub use job::{Status, run, run_watched};
pub use process::{main, silence_decoders};
pub use report::{Stream, Watch};
