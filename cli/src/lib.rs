//! The `sudoku-check` command, as a library so that tests and fuzzers can run it.
//! It promises nothing as a Rust API.
//!
//! Data flows one way: `input` (bytes), `layout` (boards and places), `check`, `output`.

#![allow(missing_docs)]

mod args;
mod check;
mod failure;
mod input;
mod layout;
mod limits;
mod output;

use std::io::{self, Read};
use std::num::NonZero;
use std::path::{Path, PathBuf};

pub use args::Args;
use check::{Checker, read_with_solutions};
use failure::{Failure, Result, refuse};
use input::{Source, read_source};
use layout::{Options, Sink};
pub use output::Stream;
use output::{Destination, Escaped, Output, Product, Style};
use sudoku_check::Backend;

/// The exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Clean = 0,
    Problems = 1,
    Incomplete = 2,
}

/// Runs the command. `stdin` stands in for standard input, if it is given.
pub fn run(
    args: &Args,
    stdin: Option<Box<dyn Read + Send>>,
    stdout: Stream<'_>,
    stderr: Stream<'_>,
) -> Status {
    let outcome = match args.generate {
        Some(generated) => {
            generated.write(stdout.writer).map(|()| Status::Clean).map_err(Failure::Output)
        }
        None => check_all(
            args,
            stdin,
            Stream { writer: &mut *stdout.writer, ..stdout },
            Stream { writer: &mut *stderr.writer, ..stderr },
        ),
    };
    outcome.unwrap_or_else(|failure| {
        // Whoever closed the pipe wants to hear no more, but the input has not been shown clean.
        if !matches!(&failure, Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe)
        {
            let _ = writeln!(stderr.writer, "sudoku-check: {}", Escaped(failure));
        }
        Status::Incomplete
    })
}

fn check_all<'a>(
    args: &Args,
    mut stdin: Option<Box<dyn Read + Send>>,
    stdout: Stream<'a>,
    stderr: Stream<'a>,
) -> Result<Status> {
    let files = if args.files.is_empty() { &[PathBuf::from("-")] } else { &args.files[..] };
    check_usage(args, files)?;
    let options = Options {
        format: args.format,
        columns: args.column.clone(),
        pairs: !args.no_pairs,
        offset: args.offset,
        keep_text: args.keep.is_some(),
        block_size: args.block_size,
    };
    let style = if args.quiet {
        Style::Quiet
    } else if args.json {
        Style::Json
    } else {
        Style::Human
    };
    let backend = args
        .backend
        .or(Backend::available().last())
        .ok_or_else(|| Failure::Input("no back end".into()))?;
    let threads =
        args.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZero::get);
    let output = Output::new(stdout, stderr, style, product(args)?);
    let mut checker = Checker::new(output, backend, threads.min(limits::THREADS), args.duplicates);

    let mut source = |path: &PathBuf| match is_stdin(path) {
        true => stdin.take().map_or(Source::Stdin, Source::Reader),
        false => Source::Path(path.clone()),
    };
    for file in files {
        let (puzzles, before) =
            (source(file), (checker.tally.boards(), checker.output.trouble.errors));
        let name = puzzles.name();
        let outcome = match &args.solutions {
            Some(solutions) => {
                read_with_solutions(puzzles, source(solutions), &options, &mut checker)
            }
            None => read_source(puzzles, &options, &mut checker),
        };
        let is_barren = before == (checker.tally.boards(), checker.output.trouble.errors);
        match outcome.and_then(|()| if is_barren { Err(Failure::no_boards()) } else { Ok(()) }) {
            Err(Failure::NoBoards(cause)) => checker.skip(&name, Failure::Input(cause))?,
            Err(failure) => checker.skip(&name, failure)?,
            Ok(()) => {}
        }
    }
    let status = match (checker.output.trouble.errors, checker.tally.problems()) {
        (0, 0) => Status::Clean,
        (0, _) => Status::Problems,
        _ => Status::Incomplete,
    };
    checker.output.finish(&checker.tally, args.duplicates).map_err(Failure::Output)?;
    Ok(status)
}

fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn product(args: &Args) -> Result<Product> {
    let create = |path: &PathBuf| {
        Destination::create(path)
            .map(Box::new)
            .map_err(|error| Failure::Input(format!("{}: {error}", path.display())))
    };
    Ok(match args.keep {
        Some(keep) => Product::Records(
            keep,
            args.output.as_ref().filter(|path| !is_stdin(path)).map(create).transpose()?,
        ),
        None if args.each => Product::EachVerdict,
        None => Product::Nothing,
    })
}

/// What the argument parser cannot see.
fn check_usage(args: &Args, files: &[PathBuf]) -> Result<()> {
    let inputs = || files.iter().chain(&args.solutions);
    if args.solutions.is_some() && files.len() > 1 {
        refuse!("--solutions goes with one file of puzzles");
    }
    if inputs().filter(|path| is_stdin(path)).count() > 1 {
        refuse!("standard input can be read only once");
    }
    let output = args.output.as_ref().filter(|path| !is_stdin(path));
    if args.keep.is_some()
        && let Some(input) =
            inputs().find(|input| output::would_harm(output, input, is_stdin(input)))
    {
        refuse!(
            "the output would overwrite or join the input {}: write it elsewhere",
            input.display()
        );
    }
    Ok(())
}
