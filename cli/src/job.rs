//! One run of the command, from its arguments to its exit code.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use sudoku_check_data::ErrorKind;
use sudoku_check_data::unstable::{self, Failure, Inputs, Keeper, Member, STDIN, expect_no_harm};

use crate::args::{self, Args};
use crate::argument::is_board;
use crate::interrupt::Interrupts;
use crate::report::{Escaped, Human, Product, Report, Request, Stream, Style, Watch};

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
        None => {
            let stdout = Stream { writer: &mut *stdout.writer, ..stdout };
            check_all(args, stdin, stdout, Stream { writer: &mut *stderr.writer, ..stderr }, None)
        }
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

/// For a program that wants each record's result too. All of the report goes to `report`.
pub fn run_watched(
    args: &Args,
    report: &mut Vec<u8>,
    watch: &mut Watch,
) -> Result<Status, Failure> {
    let stdout = Stream { writer: &mut io::sink(), is_terminal: false };
    check_all(args, None, stdout, Stream { writer: report, is_terminal: false }, Some(watch))
}

fn check_all<'a>(
    args: &Args,
    mut stdin: Option<Box<dyn Read + Send>>,
    stdout: Stream<'a>,
    stderr: Stream<'a>,
    watch: Option<&'a mut Watch>,
) -> Result<Status, Failure> {
    let files = if args.files.is_empty() { &[PathBuf::from(STDIN)] } else { &args.files[..] };
    check_usage(args, files).map_err(|message| Failure::new(ErrorKind::Usage, message))?;
    let options = args.options();
    options.validate().map_err(|error| Failure::new(ErrorKind::Usage, error))?;
    let (notation, mut boards) = (options.notation(), 0);
    let mut member = |path: &PathBuf| match stdin.take_if(|_| is_stdin(path)) {
        Some(stream) => Member::from_stream("<stdin>", stream),
        None if is_board(path.as_os_str(), notation) => {
            boards += 1;
            let text = [path.as_os_str().as_encoded_bytes(), b"\n"].concat();
            Member::from_stream(&format!("<board {boards}>"), Box::new(io::Cursor::new(text)))
        }
        None => Member::from_path(path),
    };
    let inputs = Inputs {
        checked: files.iter().map(&mut member).collect(),
        solutions: args.solutions.as_ref().map(&mut member),
        against: args.against.iter().map(member).collect(),
    };
    let style = style(args, files, &inputs);
    let product = product(args, files.len(), stdout.is_terminal)?;
    let mut report = Report::new(stdout, stderr, style, product, watch);
    report.explains = args.explain;
    let summary = unstable::run(inputs, &options, &mut report)?;
    report.finish(&summary).map_err(Failure::Output)?;
    Ok(match summary.errors {
        0 if summary.passed == summary.records => Status::Clean,
        0 => Status::Problems,
        _ => Status::Incomplete,
    })
}

fn style(args: &Args, files: &[PathBuf], inputs: &Inputs) -> Style {
    if args.quiet {
        return Style::Quiet;
    }
    if args.json {
        return Style::Json;
    }
    let is_pipe = |path: &PathBuf| {
        is_stdin(path) || path.metadata().is_ok_and(|own| !own.is_file() && !own.is_dir())
    };
    let matches = if args.symmetric { "symmetric copies too" } else { "exact matches only" };
    Style::Human(Box::new(Human::new(Request {
        inputs: inputs
            .checked
            .iter()
            .chain(&inputs.solutions)
            .map(|own| own.name.to_string())
            .collect(),
        has_pipe: files.iter().any(is_pipe),
        matches: (args.duplicates || !args.against.is_empty()).then_some(matches),
        by: args.by.clone(),
        sizes: args.size.unwrap_or_default(),
    })))
}

fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == STDIN
}

fn product(args: &Args, inputs: usize, is_terminal: bool) -> Result<Product, Failure> {
    let keep = match args.keep {
        Some(args::Keep::Valid) => unstable::Keep::Valid,
        Some(args::Keep::Invalid) => unstable::Keep::Invalid,
        None if args.each => return Ok(Product::Verdicts),
        None if args.records => return Ok(Product::Records),
        None => return Ok(Product::Nothing),
    };
    let Some(path) = args.output.as_ref().filter(|path| !is_stdin(path)) else {
        return Ok(Product::Kept {
            keeper: Keeper::to_stdout(keep, is_terminal).into(),
            path: None,
        });
    };
    let makes_a_directory = path.to_string_lossy().ends_with(std::path::is_separator);
    let interrupts = (makes_a_directory && args.owns_process).then(Interrupts::hold_back);
    let keeper = Keeper::to_path(keep, path, inputs)
        .map_err(|error| Failure::from(error).within(path.display()))?;
    if let Some((interrupts, directory)) = interrupts.zip(keeper.remover()) {
        interrupts.and_then(|own| own.watch(directory)).map_err(Failure::Output)?;
    }
    Ok(Product::Kept { keeper: keeper.into(), path: Some(path.clone()) })
}

/// What the argument parser cannot see.
fn check_usage(args: &Args, files: &[PathBuf]) -> Result<(), String> {
    let inputs = || files.iter().chain(&args.solutions).chain(&args.against);
    if args.solutions.is_some() && files.len() > 1 {
        return Err("--solutions goes with one file of puzzles".into());
    }
    if inputs().filter(|path| is_stdin(path)).count() > 1 {
        return Err("standard input can be read only once".into());
    }
    if args.keep.is_some() {
        let output = args.output.as_deref().filter(|path| !is_stdin(path));
        expect_no_harm(output, inputs()).map_err(|error| error.to_string())?;
    }
    Ok(())
}
