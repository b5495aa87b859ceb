//! From what the caller names to results, in order and on all cores.

mod drive;
mod duplicates;
mod judge;
mod ledger;
mod print;
mod problem;
mod results;
mod units;

use std::io;
use std::sync::atomic::AtomicU8;

use drive::Driver;
use ledger::Ledger;
pub use problem::{Fault, Problem};
pub use results::{Record, Results};
use units::Unit;

use crate::failure::{Failure, Result};
use crate::options::Options;
use crate::source::Member;
use crate::summary::Summary;

/// Which sheets must be shown. The others are only counted.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Counts,
    /// Those in which a record fails.
    Problems,
    Everything,
}

/// Something about an input as a whole.
#[derive(Clone, Copy, PartialEq)]
pub enum Remark {
    PassedOver,
    Warning,
    /// It was not fully checked.
    Error,
}

/// Whoever is told the results.
pub trait Observer: Send {
    /// It may ask for less as the run goes on, but never for more.
    fn detail(&self) -> Detail;

    /// Whether it will ask for [`Results::problems`].
    fn wants_problems(&self) -> bool;

    /// A [`Failure::Input`] stops the input in hand, and a [`Failure::Output`] the run.
    fn results(&mut self, results: &Results<'_>) -> Result<()>;

    fn remark(&mut self, remark: Remark, file: &str, message: &str) -> io::Result<()>;

    /// Called with the counts so far, after every sheet.
    fn progress(&mut self, _: &Summary) -> io::Result<()> {
        Ok(())
    }
}

/// Checks `inputs`, with `solutions` as the answers to their puzzles. It fails only if the
/// observer does: other failures are remarks.
pub fn run(
    inputs: Vec<Member>,
    solutions: Option<Member>,
    options: &Options,
    observer: &mut dyn Observer,
) -> Result<Summary> {
    let detail = AtomicU8::new(0);
    let mut ledger = Ledger::new(options, observer, &detail);
    let unit = |member| match &solutions {
        Some(solutions) => {
            Unit::Beside { puzzles: member, answers: vec![solutions.clone()], keeps_fields: true }
        }
        None => Unit::Member(member),
    };
    let units = inputs.into_iter().map(unit).collect();
    let outcome = Driver::new(options, &detail).named(units, &mut |event, _| ledger.take(event));
    outcome.and_then(|()| ledger.finish().map_err(Failure::Output))
}
