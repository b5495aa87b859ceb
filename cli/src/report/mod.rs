//! Everything that is written: the report, and beside it verdicts, results or kept records.

mod escape;
mod explain;
mod human;
mod problems;
mod progress;
mod reading;
mod stats;
mod table;
mod totals;
mod words;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub use escape::Escaped;
use escape::write_json;
pub use human::{Human, Request};
use progress::Progress;
use sudoku_check_data::Summary;
use sudoku_check_data::unstable::{
    Container, Detail, Explanation, Failure, Keeper, Observer, Plan, Remark, Remarks, Results,
};

const BUFFER: usize = 64 << 10;

/// Standard output or standard error.
pub struct Stream<'a> {
    pub writer: &'a mut (dyn Write + Send),
    pub is_terminal: bool,
}

pub enum Style {
    Human(Box<Human>),
    Json,
    Quiet,
}

/// What is written beside the report.
pub enum Product {
    Nothing,
    Verdicts,
    Records,
    /// With no path, the records go to standard output.
    Kept {
        keeper: Box<Keeper>,
        path: Option<PathBuf>,
    },
}

/// What a program that runs the command shares with it.
#[derive(Default)]
pub struct Watch {
    /// Whether each record passes.
    pub passed: Vec<bool>,
    /// Ends the run once it is set.
    pub is_stopped: Arc<AtomicBool>,
}

pub struct Report<'a> {
    streams: Streams<'a>,
    style: Style,
    product: Product,
    watch: Option<&'a mut Watch>,
    /// Room for the verdicts of one sheet.
    verdicts: Vec<u8>,
    /// Whether each plan is shown, and the last that was.
    pub explains: bool,
    explained: Option<Explanation>,
}

/// Where the report and the product go.
struct Streams<'a> {
    stdout: BufWriter<&'a mut (dyn Write + Send)>,
    stderr: BufWriter<&'a mut (dyn Write + Send)>,
    /// These two are about the report.
    is_on_stderr: bool,
    is_on_terminal: bool,
    progress: Option<Progress>,
}

impl Streams<'_> {
    fn report(&mut self) -> &mut dyn Write {
        if self.is_on_terminal {
            self.hide_progress();
        }
        if self.is_on_stderr { &mut self.stderr } else { &mut self.stdout }
    }

    fn hide_progress(&mut self) {
        if let Some(progress) = &mut self.progress {
            progress.hide();
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush().and_then(|()| self.stderr.flush())
    }
}

impl<'a> Report<'a> {
    pub fn new(
        stdout: Stream<'a>,
        stderr: Stream<'a>,
        style: Style,
        product: Product,
        watch: Option<&'a mut Watch>,
    ) -> Self {
        let is_on_stderr = !matches!(product, Product::Nothing) || watch.is_some();
        let floods_terminal = stdout.is_terminal
            && is_on_stderr
            && !matches!(product, Product::Kept { path: Some(_), .. });
        let has_progress = stderr.is_terminal && !matches!(style, Style::Quiet) && !floods_terminal;
        let streams = Streams {
            is_on_terminal: if is_on_stderr { stderr.is_terminal } else { stdout.is_terminal },
            progress: has_progress.then(Progress::new),
            stdout: BufWriter::with_capacity(BUFFER, stdout.writer),
            stderr: BufWriter::with_capacity(BUFFER, stderr.writer),
            is_on_stderr,
        };
        Self {
            streams,
            style,
            product,
            watch,
            verdicts: Vec::new(),
            explains: false,
            explained: None,
        }
    }

    fn write_product(&mut self, results: &Results<'_>) -> Result<(), Failure> {
        match &mut self.product {
            Product::Nothing => Ok(()),
            Product::Verdicts => {
                // Each is stored as eight bytes, and the next overwrites the spare ones.
                let (text, mut length) = (&mut self.verdicts, 0);
                text.resize(text.len().max(results.most_boards() * 6 + 8), 0);
                results.for_each_board(|is_valid| {
                    text[length..length + 8].copy_from_slice(if is_valid {
                        b"true\n   "
                    } else {
                        b"false\n  "
                    });
                    length += 6 - usize::from(is_valid);
                });
                self.streams.stdout.write_all(&text[..length])
            }
            Product::Records => results
                .records()
                .try_for_each(|record| write_json(&mut self.streams.stdout, &record)),
            Product::Kept { keeper, .. } => return keeper.write(results, &mut self.streams.stdout),
        }
        .map_err(Failure::Output)
    }

    /// Completes the kept records, and writes the summary.
    pub fn finish(self, summary: &Summary) -> io::Result<()> {
        let Self { mut streams, style, product, .. } = self;
        streams.progress = None;
        let copy = match product {
            Product::Kept { keeper, path } => Some((keeper.complete(&mut streams.stdout)?, path)),
            _ => None,
        };
        streams.stdout.flush()?;
        let is_terminal = streams.is_on_terminal;
        match style {
            Style::Human(mut human) => {
                human.finish(streams.report(), summary, is_terminal, copy)?
            }
            Style::Json => write_json(streams.report(), summary)?,
            Style::Quiet => {}
        }
        streams.flush()
    }
}

impl Observer for Report<'_> {
    fn detail(&self) -> Detail {
        match self.product {
            _ if self.watch.is_some() => Detail::Everything,
            Product::Nothing if self.wants_problems() => Detail::Problems,
            Product::Nothing => Detail::Counts,
            _ => Detail::Everything,
        }
    }

    fn wants_problems(&self) -> bool {
        match &self.style {
            Style::Human(human) => human.problems.wants_more(),
            Style::Json => true,
            Style::Quiet => false,
        }
    }

    fn results(&mut self, results: &Results<'_>) -> Result<(), Failure> {
        self.write_product(results)?;
        if let Some(watch) = &mut self.watch {
            watch.passed.extend(results.passed());
        }
        match &mut self.style {
            Style::Human(human) => human.problems.add(results),
            Style::Json => {
                for problem in results.problems() {
                    write_json(self.streams.report(), &problem).map_err(Failure::Output)?;
                }
            }
            Style::Quiet => {}
        }
        self.streams.flush().map_err(Failure::Output)
    }

    fn remark(&mut self, remark: &Remark, file: &str) -> io::Result<()> {
        if let Product::Kept { keeper, .. } = &mut self.product {
            keeper.remark(remark, file);
        }
        let (kind, heading) = match remark {
            Remark::Error(_) => ("error", ""),
            _ if matches!(self.style, Style::Quiet) => return Ok(()),
            Remark::PassedOver(_) => ("passed_over", "passed over: "),
            Remark::Warning(_) => ("warning", "warning: "),
        };
        self.streams.hide_progress();
        // Any other line would break up the JSON on standard error.
        if matches!(self.style, Style::Json) && self.streams.is_on_stderr {
            #[derive(serde::Serialize)]
            struct Line<'a> {
                r#type: &'a str,
                file: &'a str,
                message: &'a str,
            }
            write_json(
                &mut self.streams.stderr,
                &Line { r#type: kind, file, message: &remark.to_string() },
            )?;
        } else {
            writeln!(
                self.streams.stderr,
                "sudoku-check: {}: {heading}{}",
                Escaped(file),
                Escaped(remark)
            )?;
        }
        self.streams.flush()
    }

    fn plan(&mut self, plan: &Plan) -> io::Result<()> {
        if let Style::Human(human) = &mut self.style {
            human.reading.add(plan);
        }
        // A large document has a plan for each of its parts, and those are mostly the same.
        let explanation = self.explains.then(|| plan.explain());
        let is_new =
            |new: &Explanation| !self.explained.as_ref().is_some_and(|old| old.is_like(new));
        let Some(explanation) = explanation.filter(is_new) else {
            return Ok(());
        };
        match self.style {
            Style::Json => write_json(self.streams.report(), &explanation)?,
            Style::Human(_) | Style::Quiet => explain::write(self.streams.report(), &explanation)?,
        }
        self.explained = Some(explanation);
        self.streams.flush()
    }

    fn end_input(&mut self) -> Result<(), Failure> {
        let Product::Kept { keeper, .. } = &mut self.product else { return Ok(()) };
        keeper.end_input()
    }

    fn enter(&mut self, container: &Container) {
        if let Product::Kept { keeper, .. } = &mut self.product {
            keeper.enter(container);
        }
    }

    fn leave(&mut self) -> Result<(), Failure> {
        let Product::Kept { keeper, .. } = &mut self.product else { return Ok(()) };
        keeper.leave()
    }

    fn end_run(&mut self) -> io::Result<Remarks> {
        let Product::Kept { keeper, .. } = &mut self.product else { return Ok(Remarks::new()) };
        keeper.end_run(&mut self.streams.stdout)
    }

    fn progress(&mut self, summary: &Summary) -> io::Result<()> {
        if self.watch.as_ref().is_some_and(|watch| watch.is_stopped.load(Ordering::Relaxed)) {
            return Err(io::ErrorKind::Interrupted.into());
        }
        if let Style::Human(human) = &mut self.style
            && human.has_problems_due()
        {
            let is_terminal = self.streams.is_on_terminal;
            human.write_problems(self.streams.report(), summary, is_terminal)?;
            self.streams.flush()?;
        }
        if let Some(progress) = &mut self.streams.progress {
            progress.show(summary.boards);
        }
        Ok(())
    }
}
