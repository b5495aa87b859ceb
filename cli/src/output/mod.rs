//! Everything that is written: the report, the verdict on each board, and kept records.

mod destination;
mod escape;
mod human;
mod json;
mod keep;
mod progress;

use std::io::{self, BufWriter, Write};

pub use destination::{Destination, would_harm};
pub use escape::Escaped;
pub use keep::Keep;
use keep::Keeper;
use progress::Progress;
use sudoku_check::Verdict;

use crate::check::{Fault, Problem, Tally};
use crate::failure::Result;
use crate::layout::{Opening, Sheet};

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
    EachVerdict,
    Records(Keep, Option<Box<Destination>>),
}

/// How many inputs, or members of them, gave no boards or not all.
#[derive(Clone, Copy, Default)]
pub struct Trouble {
    pub passed_over: u64,
    pub errors: u64,
}

pub struct Output<'a> {
    stdout: BufWriter<&'a mut (dyn Write + Send)>,
    stderr: BufWriter<&'a mut (dyn Write + Send)>,
    style: Style,
    report_is_on_stderr: bool,
    report_is_on_terminal: bool,
    each: bool,
    keeper: Option<Keeper>,
    destination: Option<Destination>,
    progress: Option<Progress>,
    shown: u64,
    drawn: u64,
    pub trouble: Trouble,
}

impl<'a> Output<'a> {
    pub fn new(stdout: Stream<'a>, stderr: Stream<'a>, style: Style, product: Product) -> Self {
        let report_is_on_stderr = !matches!(product, Product::Nothing);
        let (each, keeper, destination) = match product {
            Product::Nothing => (false, None, None),
            Product::EachVerdict => (true, None, None),
            Product::Records(keep, destination) => {
                (false, Some(Keeper::new(keep)), destination.map(|boxed| *boxed))
            }
        };
        let floods_terminal = stdout.is_terminal && report_is_on_stderr && destination.is_none();
        Self {
            report_is_on_terminal: if report_is_on_stderr {
                stderr.is_terminal
            } else {
                stdout.is_terminal
            },
            progress: (stderr.is_terminal && style != Style::Quiet && !floods_terminal)
                .then(Progress::new),
            stdout: BufWriter::with_capacity(BUFFER, stdout.writer),
            stderr: BufWriter::new(stderr.writer),
            style,
            report_is_on_stderr,
            each,
            keeper,
            destination,
            shown: 0,
            drawn: 0,
            trouble: Trouble::default(),
        }
    }

    pub fn wants_every_board(&self) -> bool {
        self.each || self.keeper.is_some()
    }

    pub fn wants_problems(&self) -> bool {
        self.style == Style::Json || self.style == Style::Human && self.shown < MOST_SHOWN
    }

    fn report(&mut self) -> &mut dyn Write {
        if self.report_is_on_terminal {
            self.progress.iter_mut().for_each(Progress::hide);
        }
        if self.report_is_on_stderr { &mut self.stderr } else { &mut self.stdout }
    }

    pub fn problem(&mut self, problem: &Problem<'_>) -> io::Result<()> {
        self.shown += 1;
        if self.style == Style::Json {
            return json::write_problem(self.report(), problem);
        }
        human::write_problem(self.report(), problem)?;
        if let Fault::Invalid(board, _) = &problem.fault
            && self.report_is_on_terminal
            && self.drawn < MOST_DRAWN
        {
            self.drawn += 1;
            human::draw(self.report(), board)?;
        }
        Ok(())
    }

    pub fn open(&mut self, opening: Option<Opening<'_>>) -> Result<()> {
        let out = self
            .destination
            .as_mut()
            .map_or(&mut self.stdout as &mut dyn Write, Destination::writer);
        self.keeper.as_mut().map_or(Ok(()), |keeper| keeper.open(out, opening))
    }

    pub fn write_boards(
        &mut self,
        sheet: &Sheet,
        verdicts: &[Verdict],
        is_sound: &[bool],
    ) -> io::Result<()> {
        for verdict in verdicts.iter().filter(|_| self.each) {
            self.stdout.write_all(if verdict.is_valid() { b"true\n" } else { b"false\n" })?;
        }
        let out = self
            .destination
            .as_mut()
            .map_or(&mut self.stdout as &mut dyn Write, Destination::writer);
        self.keeper.as_mut().map_or(Ok(()), |keeper| keeper.write_records(out, sheet, is_sound))?;
        self.flush()
    }

    pub fn show_progress(&mut self, boards: u64) {
        self.progress.iter_mut().for_each(|progress| progress.show(boards));
    }

    pub fn pass_over(&mut self, name: &str, cause: &str) -> io::Result<()> {
        self.trouble.passed_over += 1;
        if self.style == Style::Quiet {
            Ok(())
        } else {
            self.message("passed_over", name, &format!("passed over: {cause}"))
        }
    }

    pub fn fail(&mut self, name: &str, cause: &str) -> io::Result<()> {
        self.trouble.errors += 1;
        self.message("error", name, cause)
    }

    fn message(&mut self, kind: &str, name: &str, message: &str) -> io::Result<()> {
        self.progress.iter_mut().for_each(Progress::hide);
        if self.style == Style::Json && self.report_is_on_stderr {
            json::write_message(&mut self.stderr, kind, name, message)?;
        } else {
            writeln!(self.stderr, "sudoku-check: {}: {}", Escaped(name), Escaped(message))?;
        }
        self.flush()
    }

    /// Puts the file of `-o` in place if all was read, and writes the summary.
    pub fn finish(mut self, tally: &Tally, sought_duplicates: bool) -> io::Result<()> {
        self.progress = None;
        self.stdout.flush()?;
        let (trouble, left_out) = (self.trouble, tally.problems().saturating_sub(self.shown));
        if let Some(destination) = self.destination.take().filter(|_| trouble.errors == 0) {
            destination.complete()?;
        }
        match self.style {
            Style::Json => json::write_summary(self.report(), tally, trouble)?,
            Style::Human if tally.boards() > 0 => {
                human::write_summary(self.report(), tally, trouble, left_out, sought_duplicates)?
            }
            _ => {}
        }
        self.flush()
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush().and_then(|()| self.stderr.flush())
    }
}
