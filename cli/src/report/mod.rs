//! Everything that is written: the report, and beside it verdicts, results or kept records.

mod escape;
mod explain;
mod human;
mod progress;
mod stats;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub use escape::Escaped;
use escape::write_json;
use progress::Progress;
use sudoku_check_data::unstable::{
    Container, Detail, Explanation, Failure, Fault, Keeper, Observer, Plan, Problem, Remark,
    Remarks, Results,
};
use sudoku_check_data::{Sizes, Summary};

const BUFFER: usize = 64 << 10;
/// For people, a flood is cut short after this many problems, and this many are drawn.
const MOST_SHOWN: u64 = 50;
const MOST_DRAWN: u64 = 3;

/// Standard output or standard error.
pub struct Stream<'a> {
    pub writer: &'a mut (dyn Write + Send),
    pub is_terminal: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Human,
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
    stdout: BufWriter<&'a mut (dyn Write + Send)>,
    stderr: BufWriter<&'a mut (dyn Write + Send)>,
    style: Style,
    is_on_stderr: bool,
    is_on_terminal: bool,
    product: Product,
    watch: Option<&'a mut Watch>,
    /// Room for the verdicts of one sheet.
    verdicts: Vec<u8>,
    progress: Option<Progress>,
    /// Whether each plan is shown, and the last that was.
    pub explains: bool,
    explained: Option<Explanation>,
    shown: u64,
    drawn: u64,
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
        Self {
            is_on_terminal: if is_on_stderr { stderr.is_terminal } else { stdout.is_terminal },
            progress: (stderr.is_terminal && style != Style::Quiet && !floods_terminal)
                .then(Progress::new),
            stdout: BufWriter::with_capacity(BUFFER, stdout.writer),
            stderr: BufWriter::with_capacity(BUFFER, stderr.writer),
            style,
            is_on_stderr,
            product,
            watch,
            verdicts: Vec::new(),
            explains: false,
            explained: None,
            shown: 0,
            drawn: 0,
        }
    }

    fn writer(&mut self) -> &mut dyn Write {
        if self.is_on_terminal {
            self.progress.iter_mut().for_each(Progress::hide);
        }
        if self.is_on_stderr { &mut self.stderr } else { &mut self.stdout }
    }

    fn problem(&mut self, problem: &Problem) -> io::Result<()> {
        self.shown += 1;
        if self.style == Style::Json {
            return write_json(self.writer(), problem);
        }
        human::write_problem(self.writer(), problem)?;
        if let Fault::Invalid(clash) = &problem.fault
            && self.is_on_terminal
            && self.drawn < MOST_DRAWN
        {
            self.drawn += 1;
            human::draw(self.writer(), clash)?;
        }
        Ok(())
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
                self.stdout.write_all(&text[..length])
            }
            Product::Records => {
                results.records().try_for_each(|record| write_json(&mut self.stdout, &record))
            }
            Product::Kept { keeper, .. } => return keeper.write(results, &mut self.stdout),
        }
        .map_err(Failure::Output)
    }

    /// Completes the kept records, and writes the summary. `matches` says which duplicates were sought.
    pub fn finish(
        mut self,
        summary: &Summary,
        matches: Option<&str>,
        sizes: Sizes,
    ) -> io::Result<()> {
        self.progress = None;
        let copy = match std::mem::replace(&mut self.product, Product::Nothing) {
            Product::Kept { keeper, path } => Some((keeper.complete(&mut self.stdout)?, path)),
            _ => None,
        };
        self.stdout.flush()?;
        match (self.style, self.shown) {
            (Style::Json, _) => write_json(self.writer(), summary)?,
            (Style::Human, shown) if summary.boards > 0 => {
                human::write_left_out(self.writer(), summary, shown)?;
                summary
                    .stats
                    .iter()
                    .try_for_each(|stats| stats::write(self.writer(), stats, sizes))?;
                human::write_summary(self.writer(), summary, matches)?
            }
            _ => {}
        }
        if let (Style::Human, Some((ending, path))) = (self.style, copy) {
            human::write_copy(self.writer(), &ending, path.as_deref(), summary)?;
        }
        self.flush()
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush().and_then(|()| self.stderr.flush())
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
        self.style == Style::Json || self.style == Style::Human && self.shown < MOST_SHOWN
    }

    fn results(&mut self, results: &Results<'_>) -> Result<(), Failure> {
        self.write_product(results)?;
        self.watch.iter_mut().for_each(|watch| watch.passed.extend(results.passed()));
        let mut problems = results.problems();
        while self.wants_problems()
            && let Some(problem) = problems.next()
        {
            self.problem(&problem).map_err(Failure::Output)?;
        }
        self.flush().map_err(Failure::Output)
    }

    fn remark(&mut self, remark: &Remark, file: &str) -> io::Result<()> {
        if let Product::Kept { keeper, .. } = &mut self.product {
            keeper.remark(remark, file);
        }
        let (kind, heading) = match remark {
            Remark::Error(_) => ("error", ""),
            _ if self.style == Style::Quiet => return Ok(()),
            Remark::PassedOver(_) => ("passed_over", "passed over: "),
            Remark::Warning(_) => ("warning", "warning: "),
        };
        self.progress.iter_mut().for_each(Progress::hide);
        // Any other line would break up the JSON on standard error.
        if self.style == Style::Json && self.is_on_stderr {
            #[derive(serde::Serialize)]
            struct Line<'a> {
                r#type: &'a str,
                file: &'a str,
                message: &'a str,
            }
            write_json(
                &mut self.stderr,
                &Line { r#type: kind, file, message: &remark.to_string() },
            )?;
        } else {
            writeln!(self.stderr, "sudoku-check: {}: {heading}{}", Escaped(file), Escaped(remark))?;
        }
        self.flush()
    }

    fn plan(&mut self, plan: &Plan) -> io::Result<()> {
        // A large document has a plan for each of its parts, and those are mostly the same.
        let explanation = self.explains.then(|| plan.explain());
        let Some(explanation) = explanation.filter(|new| self.explained.as_ref() != Some(new))
        else {
            return Ok(());
        };
        match self.style {
            Style::Json => write_json(self.writer(), &explanation)?,
            Style::Human | Style::Quiet => explain::write(self.writer(), &explanation)?,
        }
        self.explained = Some(explanation);
        self.flush()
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
        keeper.end_run(&mut self.stdout)
    }

    fn progress(&mut self, summary: &Summary) -> io::Result<()> {
        if self.watch.as_ref().is_some_and(|watch| watch.is_stopped.load(Ordering::Relaxed)) {
            return Err(io::ErrorKind::Interrupted.into());
        }
        self.progress.iter_mut().for_each(|progress| progress.show(summary.boards));
        Ok(())
    }
}
