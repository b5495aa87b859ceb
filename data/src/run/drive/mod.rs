//! Reading units in order: one large unit on all threads, or many small ones at once.

mod pass;

use std::io;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use super::judge::{Judged, Loan, Pool, Work};
use super::units::{Unit, UnitContent, Units, in_company};
use super::{Detail, duplicates};
use crate::copies::Printer;
use crate::failure::{Absence, Failure, Result};
use crate::limits::MIB;
use crate::options::Options;
use crate::order::{Emit, in_order};
use crate::source::Container;

/// Units up to this size are read side by side, each on one thread.
const SMALL: u64 = 2 * MIB as u64;
/// So many of those are listed at a time.
const SMALL_AT_ONCE: usize = 4096;

#[allow(clippy::large_enum_variant, reason = "nearly every event is a sheet")]
pub enum Event {
    Judged(Judged),
    Failed(Arc<str>, Failure),
    /// An input with records has no more.
    Ended(Arc<str>),
    /// The events up to its `Left` are about its members.
    Entered(Container),
    Left(Arc<str>),
}

/// Takes each event, in order.
pub type EventSink<'a> = &'a mut (dyn FnMut(Event) -> Result<()> + Send);

/// What becomes of a unit that has no boards.
#[derive(Clone, Copy)]
enum IfEmpty {
    /// The caller named it, and it is an error.
    Fail,
    PassOver,
}

/// What the thread that reads a small unit hands on.
#[allow(clippy::large_enum_variant, reason = "nearly every output is an event")]
enum UnitOutput {
    Event(Event),
    /// The unit has no more events.
    Done {
        was_read: bool,
    },
}

#[derive(Clone)]
pub struct Driver<'a> {
    pub(super) options: &'a Options,
    /// The [`Detail`] that is wanted.
    detail: &'a AtomicU8,
    printer: Option<&'a Printer>,
    has_several_inputs: bool,
    pub(super) threads: usize,
    pub(super) pool: Pool,
}

impl<'a> Driver<'a> {
    pub fn new(options: &'a Options, detail: &'a AtomicU8, printer: Option<&'a Printer>) -> Self {
        let (threads, pool) = (options.thread_count(), Pool::default());
        Self { options, detail, printer, has_several_inputs: false, threads, pool }
    }

    /// Reads what the caller named, each of which must have a board.
    pub fn named(mut self, units: Vec<Unit>, sink: EventSink<'_>) -> Result<()> {
        self.has_several_inputs = units.len() > 1;
        self.read_units(Box::new(units.into_iter()), IfEmpty::Fail, sink).map(drop)
    }

    /// Gives whether any was not passed over.
    fn read_units(&self, units: Units, if_empty: IfEmpty, sink: EventSink<'_>) -> Result<bool> {
        let is_small =
            |unit: &Unit| self.threads > 1 && unit.size().is_some_and(|size| size <= SMALL);
        let (mut units, mut any_read) = (units.peekable(), false);
        while let Some(first) = units.next() {
            any_read |= if is_small(&first) && units.peek().is_some_and(is_small) {
                let small =
                    [first].into_iter().chain(std::iter::from_fn(|| units.next_if(is_small)));
                self.read_side_by_side(small.take(SMALL_AT_ONCE), if_empty, sink)?
            } else {
                self.read_unit(first, if_empty, sink)?
            };
        }
        Ok(any_read)
    }

    /// Gives whether any was not passed over.
    fn read_side_by_side(
        &self,
        units: impl Iterator<Item = Unit>,
        if_empty: IfEmpty,
        sink: EventSink<'_>,
    ) -> Result<bool> {
        // Each is taken out by the thread that reads it.
        let units: Vec<Mutex<Option<Unit>>> = units.map(|unit| Mutex::new(Some(unit))).collect();
        let read = |driver: &mut Self, index: usize, emit: Emit<'_, UnitOutput>| {
            if let Some(unit) = units[index].lock().unwrap_or_else(PoisonError::into_inner).take() {
                driver.read_and_emit(unit, if_empty, emit);
            }
        };
        let drivers = vec![Self { threads: 1, ..self.clone() }; self.threads];
        let mut relay = Relay { sink, any_read: false, is_refused: false };
        let failure = in_order(drivers, units.len(), read, |output| match relay.take(output) {
            Ok(()) => ControlFlow::Continue(()),
            Err(failure) => ControlFlow::Break(failure),
        });
        failure.map_or(Ok(relay.any_read), Err)
    }

    fn read_and_emit(&self, unit: Unit, if_empty: IfEmpty, emit: Emit<'_, UnitOutput>) {
        let mut sink = |event: Event| {
            let weight = if let Event::Judged(judged) = &event { judged.weight() } else { 0 };
            match emit(UnitOutput::Event(event), weight) {
                true => Ok(()),
                false => Err(Failure::Output(io::ErrorKind::Interrupted.into())),
            }
        };
        // It fails only once no more outputs are wanted.
        if let Ok(was_read) = self.read_unit(unit, if_empty, &mut sink) {
            emit(UnitOutput::Done { was_read }, 0);
        }
    }

    /// Gives whether it was not passed over. A failure of its own becomes an event.
    fn read_unit(&self, unit: Unit, if_empty: IfEmpty, sink: EventSink<'_>) -> Result<bool> {
        let member = unit.member().clone();
        let failure = match self.read_content(unit, sink) {
            Ok(true) => return Ok(true),
            Ok(false) => Failure::no_boards(self.options.sizes()),
            Err(failure) => failure,
        };
        let failure = match (failure, if_empty) {
            (Failure::NoBoards(absence), IfEmpty::Fail) if absence != Absence::Against => {
                Failure::Input(absence.into())
            }
            (Failure::Input(cause), IfEmpty::Fail) if self.has_several_inputs => {
                Failure::Input(cause.keeping(self.options.sizes()))
            }
            (failure, IfEmpty::Fail) => failure,
            (failure, IfEmpty::PassOver) => in_company(&member, failure, self.options),
        };
        let is_passed_over = matches!(failure, Failure::NoBoards(_));
        report(member.name, failure, sink)?;
        Ok(!is_passed_over)
    }

    /// Gives whether it had any record, or any member that was not passed over.
    fn read_content(&self, unit: Unit, sink: EventSink<'_>) -> Result<bool> {
        let name = unit.member().name.clone();
        match unit.open(self.options, self.threads)? {
            UnitContent::Records(mut reader) => {
                let has_records = pass::read_all(self, &mut *reader, sink)?;
                sink(Event::Ended(name))?;
                Ok(has_records)
            }
            UnitContent::Units(container, units) => {
                let needs_no_board = container.is_only_against();
                sink(Event::Entered(container))?;
                let any_read = self.read_units(units, IfEmpty::PassOver, sink)?;
                sink(Event::Left(name))?;
                Ok(any_read || needs_no_board)
            }
        }
    }

    /// Judges the sheet, and takes it along only if it is to be shown. So many `threads` are free to help.
    pub(super) fn judge(&self, loan: &mut Loan, threads: usize) -> Judged {
        let Work { sheet, judgement, .. } = loan.work();
        let tally = judgement.judge(sheet, self.options, threads);
        if let Some(printer) = self.printer {
            duplicates::print(printer, sheet, judgement, self.options);
        }
        let (plan, extent) = (sheet.rows.plan.clone(), sheet.rows.extent);
        let needed = if tally.failed() > 0 { Detail::Problems } else { Detail::Everything };
        let shown = (self.detail.load(Ordering::Relaxed) >= needed as u8).then(|| loan.pass_on());
        Judged { plan, extent, tally, shown }
    }
}

/// A failure to write ends the run. Any other is an event.
fn report(name: Arc<str>, failure: Failure, sink: EventSink<'_>) -> Result<()> {
    match failure {
        Failure::Output(_) => Err(failure),
        _ => sink(Event::Failed(name, failure)),
    }
}

/// Gives a sink the outputs of small units, as if each unit were read alone.
struct Relay<'a> {
    sink: EventSink<'a>,
    any_read: bool,
    /// Whether the sink has refused a sheet of the unit in hand, which ends that unit.
    is_refused: bool,
}

impl Relay<'_> {
    fn take(&mut self, output: UnitOutput) -> Result<()> {
        match output {
            UnitOutput::Done { was_read } => {
                self.any_read |= was_read;
                self.is_refused = false;
            }
            UnitOutput::Event(Event::Judged(_)) if self.is_refused => {}
            UnitOutput::Event(Event::Judged(judged)) => {
                let name = judged.plan.file.clone();
                if let Err(failure) = (self.sink)(Event::Judged(judged)) {
                    self.is_refused = true;
                    report(name, failure, self.sink)?;
                }
            }
            UnitOutput::Event(event) => (self.sink)(event)?,
        }
        Ok(())
    }
}
