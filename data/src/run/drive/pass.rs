//! One pass through the records of an input, with scouts reading ahead on all threads.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Driver, Event, EventSink};
use crate::failure::{Failure, Result};
use crate::format::reader::{Reader, Scout, Scouts};
use crate::order::{Emit, in_order};
use crate::plan::Plan;
use crate::run::judge::{Judged, Loan};
use crate::run::pairs::{Carry, Edges, Pairers};
use crate::sheet::{PairValues, Sheet};

/// After so many wrong guesses on end, scouts start afresh from where the reader is.
const MOST_MISSES: usize = 16;

/// Reads and judges all the records of `reader`. Gives whether there were any.
pub fn read_all(driver: &Driver<'_>, reader: &mut dyn Reader, sink: EventSink<'_>) -> Result<bool> {
    let (desk, pairers, carry) = (Desk::new(driver), &Pairers::default(), Carry::default());
    let mut pass =
        Pass { driver, reader, sink, desk, pairers, carry, has_records: false, misses: 0 };
    let outcome = pass.read_to_the_end();
    // What was read before a fault of the input is still judged.
    if !matches!(outcome, Err(Failure::Output(_))) {
        let last = pass.carry.take_all();
        pass.hand_on_joined(last)?;
    }
    outcome.map(|()| pass.has_records)
}

/// The part of reading an input that goes in order.
struct Pass<'a, 'b> {
    driver: &'a Driver<'b>,
    reader: &'a mut dyn Reader,
    sink: EventSink<'a>,
    desk: Desk,
    pairers: &'a Pairers,
    carry: Carry,
    has_records: bool,
    /// How many sheets on end the scouts have read in vain.
    misses: usize,
}

/// The memory in which one thread judges its sheets.
struct Desk {
    loan: Loan,
    values: PairValues,
}

/// A judged sheet, and if it pairs by order the values that it has left to its neighbours.
struct Finished {
    judged: Judged,
    edges: Option<Box<Edges>>,
}

impl Desk {
    fn new(driver: &Driver<'_>) -> Self {
        Self { loan: driver.pool.lend(), values: PairValues::default() }
    }

    fn judge(&mut self, driver: &Driver<'_>, pairers: &Pairers, threads: usize) -> Finished {
        let work = self.loan.work();
        let pairer = pairers.of(&work.sheet.rows.plan, driver.options);
        let edges = pairer.map(|own| own.pair_body(work, &mut self.values).into());
        Finished { judged: driver.judge(&mut self.loan, threads), edges }
    }
}

impl Finished {
    /// The plan that its reader had.
    fn read_by(&self) -> &Arc<Plan> {
        self.edges.as_ref().map_or(&self.judged.plan, |edges| &edges.pairer.read_by)
    }
}

/// What one thread reads ahead with.
struct Scouting {
    scout: Box<dyn Scout>,
    desk: Desk,
}

impl Scouting {
    fn read_part(
        &mut self,
        driver: &Driver<'_>,
        pairers: &Pairers,
        part: usize,
        emit: Emit<'_, Finished>,
    ) {
        let mut is_first = true;
        loop {
            let has_more = self.scout.read(part, is_first, self.desk.loan.work().sheet_to_fill());
            let finished = self.desk.judge(driver, pairers, 1);
            let edges = finished.edges.as_ref().map_or(0, |edges| edges.weight());
            let weight = finished.judged.weight() + edges;
            if !emit(finished, weight) || !has_more {
                return;
            }
            is_first = false;
        }
    }
}

impl Pass<'_, '_> {
    fn read_to_the_end(&mut self) -> Result<()> {
        while self.read(u64::MAX)? {
            if let Some(scouts) = self.reader.scouts() {
                self.follow_scouts(scouts)?;
            }
        }
        Ok(())
    }

    /// Has the reader itself fill a sheet. Gives `false` at the end of the input.
    fn read(&mut self, until: u64) -> Result<bool> {
        let has_read = self.reader.read(self.desk.loan.work().sheet_to_fill(), until)?;
        if has_read {
            self.desk.loan.work().sheet.rows.plan.expect_told_size()?;
            let finished = self.desk.judge(self.driver, self.pairers, self.driver.threads);
            self.take(finished)?;
        }
        Ok(has_read)
    }

    fn take(&mut self, finished: Finished) -> Result<()> {
        if self.carry.is_stale(finished.read_by()) {
            let last = self.carry.take_all();
            self.hand_on_joined(last)?;
        }
        if let Some(edges) = finished.edges {
            let joined = self.carry.join(*edges, finished.judged.extent)?;
            self.hand_on_joined(joined)?;
        }
        self.hand_on(finished.judged)
    }

    /// Judges the records that were put together from edges.
    fn hand_on_joined(&mut self, joined: Option<Sheet>) -> Result<()> {
        let Some(sheet) = joined else { return Ok(()) };
        let judged = self.driver.judge(&mut Loan::of(sheet), 1);
        self.hand_on(judged)
    }

    fn hand_on(&mut self, judged: Judged) -> Result<()> {
        self.has_records |= judged.tally.records > 0;
        (self.sink)(Event::Judged(judged))
    }

    /// Sends out scouts, and takes their sheets until they are through or of no more use.
    fn follow_scouts(&mut self, Scouts { parts, recruit }: Scouts) -> Result<()> {
        let (driver, pairers) = (self.driver, self.pairers);
        let scouting = |_| Scouting { scout: recruit(), desk: Desk::new(driver) };
        let stop = in_order(
            (0..driver.threads.min(parts)).map(scouting).collect(),
            parts,
            |scouting, part, emit| scouting.read_part(driver, pairers, part, emit),
            |finished| match self.follow(finished) {
                Ok(flow) => flow.map_break(Ok),
                Err(failure) => ControlFlow::Break(Err(failure)),
            },
        );
        stop.unwrap_or(Ok(()))
    }

    /// Catches up with a scout's sheet, and takes it if that leads exactly to its start.
    fn follow(&mut self, mut finished: Finished) -> Result<ControlFlow<()>> {
        let start = finished.judged.extent.start.position;
        loop {
            // Under another plan, all that the scouts have read is void.
            let Some(position) = self.reader.position(finished.read_by()) else {
                return Ok(ControlFlow::Break(()));
            };
            if position == start {
                break;
            }
            if position > start {
                return Ok(self.miss());
            }
            if !self.read(start)? {
                return Ok(ControlFlow::Break(()));
            }
        }
        self.misses = 0;
        self.reader.adopt(&mut finished.judged.extent);
        self.take(finished).map(ControlFlow::Continue)
    }

    /// Counts a sheet that did not start where a record does.
    fn miss(&mut self) -> ControlFlow<()> {
        self.misses += 1;
        if self.misses < MOST_MISSES {
            return ControlFlow::Continue(());
        }
        self.misses = 0;
        ControlFlow::Break(())
    }
}
