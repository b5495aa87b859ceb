//! The one pass through a text, block by block.

use std::io;
use std::sync::Arc;

use super::fill::Filler;
use super::{Block, Decoder, Step, scout};
use crate::failure::{ErrorKind, Failure, Result, refuse};
use crate::format::reader::{Reader, Scouts};
use crate::limits::KIB;
use crate::options::Tuning;
use crate::plan::Plan;
use crate::sheet::{Buffer, Extent, Position, Sheet};
use crate::source::{Input, too_long};

/// The first block is read before any scout is sent, and need only show how long records are.
const FIRST_BLOCK: usize = 32 * KIB;
/// By how much a block grows each time that it does not hold one whole record.
const GROWTH: usize = 4;

/// What came of trying to fill a sheet.
pub enum FillOutcome {
    Filled,
    /// The input ends.
    Finished,
    /// The list of records closes.
    Closed,
    /// The next record is over the limit.
    TooLarge,
}

pub struct Cursor<D: Decoder> {
    filler: Filler<D>,
    tuning: Tuning,
    /// The lines and items before the next record.
    pub lines: u64,
    pub items: u64,
    /// Bytes in the longest record so far.
    longest: usize,
    /// Bytes in the last record.
    last: u64,
}

impl<D: Decoder> Cursor<D> {
    pub fn new(decoder: D, lines: u64, tuning: &Tuning) -> Self {
        let filler = Filler::new(Arc::new(decoder), tuning);
        Self { filler, tuning: tuning.clone(), lines, items: 0, longest: 0, last: 0 }
    }

    pub fn decoder(&self) -> &D {
        &self.filler.decoder
    }

    /// Takes records that start before the position `until`. Unless it gives `Filled`, the sheet
    /// is empty.
    pub fn read(
        &mut self,
        input: &mut Input,
        sheet: &mut Sheet,
        until: u64,
    ) -> Result<FillOutcome> {
        let outcome = self.fill(input, sheet, until)?;
        let Sheet { text, rows } = sheet;
        if !matches!(outcome, FillOutcome::Filled) {
            text.set(&[]);
            return Ok(outcome);
        }
        take_text(input, text, rows.extent.length.position as usize);
        self.count(rows.extent.length);
        self.longest = self.longest.max(rows.spans.longest());
        self.last = rows.spans.get(rows.len.saturating_sub(1)).bytes().into();
        Ok(outcome)
    }

    /// Tries until one record is read: with more text, or with a plan that expects that record.
    fn fill(&mut self, input: &mut Input, sheet: &mut Sheet, until: u64) -> Result<FillOutcome> {
        let Sheet { text: room, rows } = sheet;
        let start = Position { position: input.offset(), lines: self.lines, items: self.items };
        let (line, limit) = (self.lines + 1, self.decoder().limit());
        let mut size = self.block_size();
        let mut ahead = until.saturating_sub(start.position).min(size as u64) as usize;
        let mut is_amended = false;
        loop {
            rows.reset(self.decoder().plan(), start);
            // One byte more shows where a record that is as long as the limit ends.
            let text = look_at_text(input, room, size + 1)?;
            if text.is_empty() {
                return Ok(FillOutcome::Finished);
            }
            let block = Block { text, is_all: text.len() <= size };
            match self.filler.fill(block, ahead, rows).map_err(|failure| failure.at_line(line))? {
                None => return Ok(FillOutcome::Filled),
                Some(Step::End) => return Ok(FillOutcome::Closed),
                Some(Step::Surprise) if is_amended => {
                    let message = "it has more fields with boards than the limit";
                    return Err(Failure::new(ErrorKind::Limit, message).at_line(line));
                }
                Some(Step::Surprise) => {
                    let amended = self.decoder().amended(block, line)?;
                    self.filler = Filler::new(Arc::new(amended), &self.tuning);
                    is_amended = true;
                }
                Some(Step::Incomplete) if size < limit => {
                    size = limit.min(size * GROWTH);
                    // A long record is read alone, so that the limit is the same for each.
                    ahead = 1;
                }
                Some(_) => return Ok(FillOutcome::TooLarge),
            }
        }
    }

    fn block_size(&self) -> usize {
        let is_first = self.longest == 0;
        if is_first { self.tuning.block_size.min(FIRST_BLOCK) } else { self.tuning.block_size }
    }

    fn count(&mut self, passed: Position) {
        self.lines += passed.lines;
        self.items += passed.items;
    }

    pub fn scouts(&self, input: &Input) -> Option<Scouts> {
        let Filler { decoder, scratch, .. } = &self.filler;
        let period = (D::is_seamless(scratch) && self.last > 0).then_some(self.last);
        scout::scouts(decoder, input.region()?, input.offset(), self.longest, period, &self.tuning)
    }

    pub fn position(&self, input: &Input, plan: &Arc<Plan>) -> Option<u64> {
        Arc::ptr_eq(self.decoder().plan(), plan).then(|| input.offset())
    }

    pub fn adopt(&mut self, input: &mut Input, extent: &mut Extent) {
        extent.start.lines = self.lines;
        extent.start.items = self.items;
        self.count(extent.length);
        input.jump_to(input.offset() + extent.length.position);
    }
}

/// Shows the next `length` bytes. Where it spares a copy they are read straight into `room`, which
/// is otherwise left empty.
fn look_at_text<'a>(
    input: &'a mut Input,
    room: &'a mut Buffer,
    length: usize,
) -> io::Result<&'a [u8]> {
    if let Some(region) = input.unbuffered(length) {
        room.read_aligned(region, input.offset(), length)?;
        return Ok(room);
    }
    room.set(&[]);
    input.peek(length)
}

/// Moves past `length` of the bytes that [`look_at_text`] showed, and leaves just those in `room`.
fn take_text(input: &mut Input, room: &mut Buffer, length: usize) {
    if room.is_empty() {
        room.set(input.consume(length));
    } else {
        room.narrow(0..length);
        input.jump_to(input.offset() + length as u64);
    }
}

/// An input that is records from here to its end.
pub struct TextReader<D: Decoder> {
    pub input: Input,
    pub cursor: Cursor<D>,
    /// The number of records, if the input gives it.
    pub declared: Option<u64>,
}

impl<D: Decoder> TextReader<D> {
    pub fn new(input: Input, decoder: D, tuning: &Tuning) -> Self {
        Self { input, cursor: Cursor::new(decoder, 0, tuning), declared: None }
    }
}

impl<D: Decoder> Reader for TextReader<D> {
    fn read(&mut self, sheet: &mut Sheet, until: u64) -> Result<bool> {
        let outcome = self.cursor.read(&mut self.input, sheet, until)?;
        let Cursor { lines, items, .. } = self.cursor;
        match (outcome, self.declared) {
            (FillOutcome::Filled, _) => Ok(true),
            (FillOutcome::TooLarge, _) => Err(too_long().at_line(lines + 1)),
            (_, Some(declared)) if declared != items => {
                refuse!(Corrupt, "the first line counts {declared} records, but there are {items}")
            }
            _ => Ok(false),
        }
    }

    fn scouts(&self) -> Option<Scouts> {
        self.cursor.scouts(&self.input)
    }

    fn position(&self, plan: &Arc<Plan>) -> Option<u64> {
        self.cursor.position(&self.input, plan)
    }

    fn adopt(&mut self, extent: &mut Extent) {
        self.cursor.adopt(&mut self.input, extent);
    }
}
