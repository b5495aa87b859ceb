//! From what the caller names to results, in order and on all cores.

mod against;
mod drive;
mod duplicates;
mod groups;
mod judge;
mod ledger;
mod pairs;
mod problem;
mod results;
mod totals;
mod units;

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicU8;

use drive::Driver;
pub use judge::Judgement;
use ledger::Ledger;
pub use problem::{Clash, Fault, Problem};
pub use results::{FailedValue, Record, RecordView, Results, Value};
use units::Unit;

use crate::copies::Printer;
use crate::failure::{Failure, Remark, Result, refuse};
use crate::options::Options;
use crate::plan::Plan;
use crate::source::{Container, Member, separate};
use crate::summary::Summary;

/// Which sheets must be shown to the observer. The others are only counted.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// No sheet.
    Counts,
    /// The sheets in which a record fails.
    Problems,
    /// Every sheet.
    Everything,
}

/// Remarks, each with the file that it is about.
pub type Remarks = Vec<(Remark, Arc<str>)>;

/// Whoever is told the results.
pub trait Observer: Send {
    /// Which sheets it wants. It may ask for fewer as the run goes on, but never for more.
    fn detail(&self) -> Detail;

    /// Whether it will ask for [`Results::problems`].
    fn wants_problems(&self) -> bool;

    /// A [`Failure::Input`] stops the input in hand, and a [`Failure::Output`] the run.
    fn results(&mut self, results: &Results<'_>) -> Result<()>;

    /// Something is to be said about `file` as a whole. An error ends the run.
    fn remark(&mut self, remark: &Remark, file: &str) -> io::Result<()>;

    /// The records that come next are read by this plan.
    fn plan(&mut self, _: &Plan) -> io::Result<()> {
        Ok(())
    }

    /// The input in hand has been read whole.
    fn end_input(&mut self) -> Result<()> {
        Ok(())
    }

    /// What is told from here to [`leave`](Self::leave) is about the members of a container.
    fn enter(&mut self, _: &Container) {}

    /// The container that was entered last has no more members.
    fn leave(&mut self) -> Result<()> {
        Ok(())
    }

    /// All inputs have been read. Gives the remarks that the observer has of its own.
    fn end_run(&mut self) -> io::Result<Remarks> {
        Ok(Remarks::new())
    }

    /// Called with the counts so far, after every sheet.
    fn progress(&mut self, _: &Summary) -> io::Result<()> {
        Ok(())
    }
}

/// All that a run reads.
pub struct Inputs {
    /// The inputs whose records are judged.
    pub checked: Vec<Member>,
    /// The answers to the checked puzzles.
    pub solutions: Option<Member>,
    /// Puzzles that must not be among the checked ones.
    pub against: Vec<Member>,
}

impl Inputs {
    /// A file that is on both sides is left to one of them. If that would leave nothing to check,
    /// the inputs are compared with themselves as they were asked to be, but no copy is made.
    fn without_overlap(self, options: &Options) -> Result<Self> {
        let (mut checked, mut against) = (self.checked.clone(), self.against.clone());
        separate(&mut checked, &mut against);
        if checked.is_empty() || !checked.iter().all(Member::is_only_against) {
            return Ok(Self { checked, against, ..self });
        }
        if options.is_for_a_copy {
            refuse!(
                Usage,
                "--against names every input: to drop repeats within them, use --duplicates"
            );
        }
        Ok(self)
    }
}

/// Checks the inputs. It fails only if the observer does: other failures are remarks.
pub fn run(inputs: Inputs, options: &Options, observer: &mut dyn Observer) -> Result<Summary> {
    let options = &options.with_key_among_answers();
    let Inputs { checked, solutions, against } = inputs.without_overlap(options)?;
    let printer =
        (options.duplicates || !against.is_empty()).then(|| Printer::new(options.symmetric));
    let detail = AtomicU8::new(0);
    let mut ledger = Ledger::new(options, observer, &detail, printer.is_some());
    if let Some(printer) = printer.as_ref().filter(|_| !against.is_empty()) {
        let purpose = against::purpose(&checked, options);
        for member in against {
            against::learn(member, purpose, options, printer, &mut ledger)?;
        }
    }
    let unit = |member| match &solutions {
        Some(solutions) => {
            Unit::Beside { puzzles: member, answers: vec![solutions.clone()], keeps_fields: true }
        }
        None => Unit::Member(member),
    };
    let units = checked.into_iter().map(unit).collect();
    Driver::new(options, &detail, printer.as_ref())
        .named(units, &mut |event| ledger.take(event))?;
    ledger.finish().map_err(Failure::Output)
}
