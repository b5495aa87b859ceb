//! One pass through the records of an input, with scouts reading ahead on all threads.

use std::ops::ControlFlow;

use super::drive::{Driver, Event, Sink};
use super::judge::{Judged, Work};
use crate::failure::Result;
use crate::format::reader::{Reader, Scout, Scouts};
use crate::order::{Emit, in_order};

/// After so many wrong guesses on end, scouts start afresh from where the reader is.
const MOST_MISSES: usize = 16;

/// Reads and judges all the records of `reader`. Gives whether there were any.
pub fn read_all(driver: &Driver<'_>, reader: &mut dyn Reader, sink: Sink<'_>) -> Result<bool> {
    let work = driver.pool.take();
    let mut pass = Pass { driver, reader, sink, work, has_records: false, misses: 0 };
    while pass.read(u64::MAX)? {
        if let Some(scouts) = pass.reader.scouts() {
            pass.follow_scouts(scouts)?;
        }
    }
    driver.pool.give_back(pass.work);
    Ok(pass.has_records)
}

/// The part of reading an input that goes in order.
struct Pass<'a, 'b> {
    driver: &'a Driver<'b>,
    reader: &'a mut dyn Reader,
    sink: Sink<'a>,
    work: Box<Work>,
    has_records: bool,
    /// How many sheets on end the scouts have read in vain.
    misses: usize,
}

/// What one thread reads ahead with.
struct Scouting {
    scout: Box<dyn Scout>,
    work: Box<Work>,
}

impl Scouting {
    fn read_part(&mut self, driver: &Driver<'_>, part: usize, emit: Emit<'_, Judged>) {
        let mut is_first = true;
        loop {
            let has_more = self.scout.read(part, is_first, &mut self.work.sheet);
            let judged = driver.judge(&mut self.work, 1);
            let weight = judged.weight();
            if !emit(judged, weight) || !has_more {
                return;
            }
            is_first = false;
        }
    }
}

impl Pass<'_, '_> {
    /// Has the reader itself fill a sheet. Gives `false` at the end of the input.
    fn read(&mut self, until: u64) -> Result<bool> {
        let has_read = self.reader.read(&mut self.work.sheet, until)?;
        if has_read {
            self.work.sheet.rows.plan.expect_told_size()?;
            let judged = self.driver.judge(&mut self.work, self.driver.threads);
            self.hand_on(judged)?;
        }
        Ok(has_read)
    }

    fn hand_on(&mut self, judged: Judged) -> Result<()> {
        self.has_records |= judged.tally.records > 0;
        (self.sink)(Event::Judged(judged))
    }

    /// Sends out scouts, and takes their sheets until they are through or of no more use.
    fn follow_scouts(&mut self, Scouts { parts, recruit }: Scouts) -> Result<()> {
        let driver = self.driver;
        let scouting = |_| Scouting { scout: recruit(), work: driver.pool.take() };
        let stop = in_order(
            (0..driver.threads.min(parts)).map(scouting).collect(),
            parts,
            |scouting, part, emit| scouting.read_part(driver, part, emit),
            |judged| match self.follow(judged) {
                Ok(flow) => flow.map_break(Ok),
                Err(failure) => ControlFlow::Break(Err(failure)),
            },
        );
        stop.unwrap_or(Ok(()))
    }

    /// Catches up with a scout's sheet, and takes it if that leads exactly to its start.
    fn follow(&mut self, mut judged: Judged) -> Result<ControlFlow<()>> {
        let start = judged.extent.start.position;
        loop {
            // Under another plan, all that the scouts have read is void.
            let Some(position) = self.reader.position(&judged.plan) else {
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
        self.reader.adopt(&mut judged.extent);
        self.hand_on(judged).map(ControlFlow::Continue)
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
