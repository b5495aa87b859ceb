//! The ways in for Rust programs that have files.

use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use crate::error::{Error, Notice};
use crate::failure::{Failure, Remark, Result};
use crate::options::Options;
use crate::run::{Detail, Inputs, Observer, Record, RecordView, Remarks, Results, run};
use crate::source::{Container, Member};
use crate::summary::Summary;
use crate::write::{Keep, Keeper, expect_no_harm};

/// Checks files and directories, in any format that the command reads, and gives `each` the result
/// of every record, in order. The path `-` is standard input.
///
/// The [front page](crate) has an example.
///
/// # Errors
/// At the first input that cannot be fully checked. A record that fails is no error.
pub fn check(
    paths: impl IntoIterator<Item = impl AsRef<Path>>,
    options: &Options,
    mut each: impl FnMut(Record) + Send,
) -> Result<Summary, Error> {
    options.validate()?;
    let mut look = |results: &Results<'_>| {
        results.records().for_each(&mut each);
        Ok(())
    };
    observe(&owned(paths), options, Task::List(&mut look))
}

/// Like [`check`], but `each` can ask for the boards and the problems of a record, and can stop.
///
/// If `each` breaks, so does the result. There is no summary then, since the rest was not checked.
///
/// ```
/// use std::ops::ControlFlow::{Break, Continue};
/// use sudoku_check_data::{Options, inspect};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("boards.txt");
/// let (empty, clash) = (".".repeat(81), format!("{:.<81}", "55"));
/// std::fs::write(&path, [&*empty, &clash, &empty].join("\n"))?;
///
/// // Load the boards, up to the first problem.
/// let mut boards = Vec::new();
/// let outcome = inspect([&path], &Options::default(), |record| {
///     if let Some(problem) = record.problems().next() {
///         return Break(problem);
///     }
///     boards.extend(record.values().filter_map(|value| value.board()));
///     Continue(())
/// })?;
///
/// let problem = outcome.break_value().unwrap();
/// assert_eq!((boards.len(), problem.place().line), (1, Some(2)));
/// assert_eq!(problem.message(), "5 twice in row 1 (r1c1, r1c2)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As for [`check`].
pub fn inspect<B: Send>(
    paths: impl IntoIterator<Item = impl AsRef<Path>>,
    options: &Options,
    mut each: impl FnMut(RecordView<'_>) -> ControlFlow<B> + Send,
) -> Result<ControlFlow<B, Summary>, Error> {
    options.validate()?;
    let mut stop = None;
    let mut look = |results: &Results<'_>| {
        stop = results.views().try_for_each(&mut each).break_value();
        if stop.is_some() { Err(Failure::Output(interruption())) } else { Ok(()) }
    };
    let outcome = observe(&owned(paths), options, Task::Inspect(&mut look));
    match stop {
        Some(value) => Ok(ControlFlow::Break(value)),
        None => outcome.map(ControlFlow::Continue),
    }
}

/// Checks the inputs, and writes the records that pass, or those that fail, to `output` in their
/// own format. An `output` that ends in `/` is a new or empty directory, with a file for each input.
///
/// ```
/// use sudoku_check_data::{Keep, Options, keep};
///
/// # let folder = tempfile::tempdir()?;
/// # let (path, clean) = (folder.path().join("train.csv"), folder.path().join("clean.csv"));
/// let (empty, fives) = (".".repeat(81), "5".repeat(81));
/// std::fs::write(&path, format!("id,puzzle\n1,{fives}\n2,{empty}\n"))?;
///
/// let summary = keep([&path], &Options::default(), Keep::Valid, &clean)?;
/// assert_eq!((summary.records, summary.passed), (2, 1));
/// assert_eq!(std::fs::read_to_string(&clean)?, format!("id,puzzle\n2,{empty}\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As for [`check`], and if the copy cannot be written or would replace an input. A file at
/// `output` is then left as it was.
pub fn keep(
    paths: impl IntoIterator<Item = impl AsRef<Path>>,
    options: &Options,
    which: Keep,
    output: impl AsRef<Path>,
) -> Result<Summary, Error> {
    let (paths, output) = (owned(paths), output.as_ref().to_path_buf());
    options.validate()?;
    expect_no_harm(Some(&output), paths.iter().chain(&options.solutions).chain(&options.against))?;
    let mut options = options.clone();
    options.is_for_a_copy = true;

    let unwritten = |error: io::Error| Error::about(output.display(), error);
    let mut keeper = Keeper::to_path(which, &output, paths.len()).map_err(unwritten)?;
    let summary = observe(&paths, &options, Task::Copy(&mut keeper))?;
    keeper.complete(&mut io::sink()).map_err(unwritten)?;
    Ok(summary)
}

fn owned(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Vec<PathBuf> {
    paths.into_iter().map(|path| path.as_ref().into()).collect()
}

/// What an observer fails with to end a run, once it has noted the true cause.
fn interruption() -> io::Error {
    io::ErrorKind::Interrupted.into()
}

fn observe(paths: &[PathBuf], options: &Options, task: Task<'_>) -> Result<Summary, Error> {
    let member = |path: &PathBuf| Member::from_path(path);
    let inputs = Inputs {
        checked: paths.iter().map(member).collect(),
        solutions: options.solutions.as_ref().map(member),
        against: options.against.iter().map(member).collect(),
    };
    let mut caller = Caller { task, warnings: Vec::new(), skipped: Vec::new(), error: None };
    let outcome = run(inputs, options, &mut caller);
    let Caller { warnings, skipped, error, .. } = caller;
    match error {
        Some(error) => Err(error),
        None => Ok(Summary { warnings, skipped, ..outcome.map_err(Error::of_run)? }),
    }
}

type Look<'a> = &'a mut (dyn FnMut(&Results<'_>) -> Result<()> + Send);

/// What is done with the records.
enum Task<'a> {
    /// Only their results are looked at.
    List(Look<'a>),
    /// Their problems may be asked for too, which costs more where there are duplicates.
    Inspect(Look<'a>),
    /// The keeper writes to a path, so its standard output is a sink.
    Copy(&'a mut Keeper),
}

/// Stands for the calling program in a run.
struct Caller<'a> {
    task: Task<'a>,
    warnings: Vec<Notice>,
    skipped: Vec<Notice>,
    /// The first error, which ends the run.
    error: Option<Error>,
}

impl Observer for Caller<'_> {
    fn detail(&self) -> Detail {
        Detail::Everything
    }

    fn wants_problems(&self) -> bool {
        matches!(self.task, Task::Inspect(_))
    }

    fn results(&mut self, results: &Results<'_>) -> Result<()> {
        match &mut self.task {
            Task::List(look) | Task::Inspect(look) => look(results),
            Task::Copy(keeper) => keeper.write(results, &mut io::sink()),
        }
    }

    fn remark(&mut self, remark: &Remark, file: &str) -> io::Result<()> {
        if let Task::Copy(keeper) = &mut self.task {
            keeper.remark(remark, file);
        }
        let notice = || Notice { file: file.into(), message: remark.to_string() };
        match remark {
            Remark::Warning(_) => self.warnings.push(notice()),
            Remark::PassedOver(_) => self.skipped.push(notice()),
            Remark::Error(cause) => {
                self.error.get_or_insert_with(|| Error::about(file, cause.clone()));
                return Err(interruption());
            }
        }
        Ok(())
    }

    fn end_input(&mut self) -> Result<()> {
        let Task::Copy(keeper) = &mut self.task else { return Ok(()) };
        keeper.end_input()
    }

    fn enter(&mut self, container: &Container) {
        if let Task::Copy(keeper) = &mut self.task {
            keeper.enter(container);
        }
    }

    fn leave(&mut self) -> Result<()> {
        let Task::Copy(keeper) = &mut self.task else { return Ok(()) };
        keeper.leave()
    }

    fn end_run(&mut self) -> io::Result<Remarks> {
        let Task::Copy(keeper) = &mut self.task else { return Ok(Remarks::new()) };
        keeper.end_run(&mut io::sink())
    }
}
