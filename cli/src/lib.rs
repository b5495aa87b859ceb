//! The `sudoku-check` command, as a library so that tests and fuzzers can run it: its arguments
//! and its report, around `sudoku-check-data`. It promises nothing as a Rust API.

#![allow(missing_docs)]

mod args;
mod report;

use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub use args::Args;
pub use report::Stream;
use report::{Escaped, Product, Report, Style};
use sudoku_check_data::unstable::{self, Destination, Failure, Keeper, Member, would_harm};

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

/// The decoders of Parquet and Arrow panic on some corrupt files. That is caught and reported as
/// an error of the file, so this process need not print it too.
pub fn silence_decoders() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !unstable::is_decoding() {
            usual(panic);
        }
    }));
}

fn check_all<'a>(
    args: &Args,
    mut stdin: Option<Box<dyn Read + Send>>,
    stdout: Stream<'a>,
    stderr: Stream<'a>,
) -> Result<Status, Failure> {
    let files = if args.files.is_empty() { &[PathBuf::from("-")] } else { &args.files[..] };
    check_usage(args, files).map_err(Failure::Input)?;
    let style = match (args.quiet, args.json) {
        (true, _) => Style::Quiet,
        (_, true) => Style::Json,
        _ => Style::Human,
    };
    let mut member = |path: &PathBuf| match stdin.take_if(|_| is_stdin(path)) {
        Some(stream) => Member::from_stream("<stdin>", stream),
        None => Member::from_path(path),
    };
    let (inputs, solutions) =
        (files.iter().map(&mut member).collect(), args.solutions.as_ref().map(member));
    let mut report = Report::new(stdout, stderr, style, product(args)?);
    let summary = unstable::run(inputs, solutions, &args.options(), &mut report)?;
    report.finish(&summary, args.duplicates).map_err(Failure::Output)?;
    Ok(match summary.errors {
        0 if summary.passed == summary.records => Status::Clean,
        0 => Status::Problems,
        _ => Status::Incomplete,
    })
}

fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn product(args: &Args) -> Result<Product, Failure> {
    let create = |path: &PathBuf| {
        Destination::create(path)
            .map(Box::new)
            .map_err(|error| Failure::Input(format!("{}: {error}", path.display())))
    };
    let keep = match args.keep {
        Some(args::Keep::Valid) => unstable::Keep::Valid,
        Some(args::Keep::Invalid) => unstable::Keep::Invalid,
        None if args.each => return Ok(Product::Verdicts),
        None if args.records => return Ok(Product::Records),
        None => return Ok(Product::Nothing),
    };
    Ok(Product::Kept(
        Keeper::new(keep),
        args.output.as_ref().filter(|path| !is_stdin(path)).map(create).transpose()?,
    ))
}

/// What the argument parser cannot see.
fn check_usage(args: &Args, files: &[PathBuf]) -> Result<(), String> {
    let inputs = || files.iter().chain(&args.solutions);
    if args.solutions.is_some() && files.len() > 1 {
        return Err("--solutions goes with one file of puzzles".into());
    }
    if inputs().filter(|path| is_stdin(path)).count() > 1 {
        return Err("standard input can be read only once".into());
    }
    let output = args.output.as_ref().filter(|path| !is_stdin(path));
    match inputs().find(|input| args.keep.is_some() && would_harm(output, input, is_stdin(input))) {
        Some(input) => Err(format!(
            "the output would overwrite or join the input {}: write it elsewhere",
            input.display()
        )),
        None => Ok(()),
    }
}
