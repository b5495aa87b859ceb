//! Tables: one board a line, or several in the fields of a record.

mod header;
mod learn;
mod record;
mod skim;
mod split;
mod spread;
mod survey;

use std::ops::Range;
use std::sync::Arc;

pub use skim::Skim;
use split::{Delimiter, Record};
pub use split::{Extent, is_cut_short};
pub use survey::Survey;

use super::board::Blank;
use super::{Field, Opening, Options, Sheet, Sink};
use crate::failure::{Result, refuse};
use crate::input::{Input, too_long};
use crate::limits;

/// Where each record has one of its boards.
pub struct Column {
    /// One field, or one for each cell.
    fields: Range<usize>,
    pub field: Arc<Field>,
    /// For a solution, the index of its puzzle's column.
    pub puzzle: Option<usize>,
}

pub struct Table {
    file: Arc<str>,
    delimiter: Delimiter,
    pub columns: Vec<Column>,
    /// The names in the header, if there is one.
    names: Option<Vec<String>>,
    /// The usual number of fields.
    width: usize,
    blank: Blank,
    /// Titles and header.
    pub preamble: Extent,
    /// The number of records, if the first line gives it.
    declared: Option<u64>,
    options: Options,
}

/// Some text that starts at a record.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub text: &'a [u8],
    /// Whether the input ends where `text` does.
    pub is_all: bool,
    /// Records that start after this offset are left for the next block.
    pub last_start: usize,
}

/// How much of a block was read.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub extent: Extent,
    pub records: u64,
}

impl Table {
    pub(super) fn read(&self, input: &mut Input<'_>, sink: &mut dyn Sink) -> Result<()> {
        let utf16 = input.utf16;
        input.peek(self.preamble.bytes)?;
        // A count would be wrong above only some of the records.
        let header = Some(input.consume(self.preamble.bytes)).filter(|_| self.declared.is_none());
        sink.open(Some(Opening { header: header.unwrap_or_default(), utf16 }))?;
        let records = sink.take_table(self, input)?;
        match self.declared {
            Some(declared) if declared != records => {
                refuse!("the first line counts {declared} records, but there are {records}")
            }
            _ => Ok(()),
        }
    }

    pub fn block_size(&self) -> usize {
        self.options.block_size
    }

    /// Hands all records to `take`, and gives their number.
    pub fn read_in_order(
        &self,
        input: &mut Input<'_>,
        take: &mut dyn FnMut(&mut Sheet) -> Result<()>,
    ) -> Result<u64> {
        let (mut sheet, mut lines, mut records) = (Sheet::default(), self.preamble.lines, 0);
        while let Some(progress) =
            self.next_block(input, u64::MAX, lines, |block| self.read_block(block, &mut sheet))?
        {
            sheet.shift_lines(lines);
            take(&mut sheet)?;
            (lines, records) = (lines + progress.extent.lines, records + progress.records);
        }
        Ok(records)
    }

    /// Calls `read` on ever more of `input` until it gets through a record, and moves past what
    /// it read. Gives `None` if no record starts at or before the offset `last_start`.
    pub fn next_block(
        &self,
        input: &mut Input<'_>,
        last_start: u64,
        lines_before: u64,
        mut read: impl FnMut(Block<'_>) -> Result<Progress>,
    ) -> Result<Option<Progress>> {
        let Some(ahead) = last_start.checked_sub(input.offset()) else { return Ok(None) };
        let mut size = self.block_size();
        loop {
            let text = input.peek(size)?;
            if text.is_empty() {
                return Ok(None);
            }
            // A long record is read alone, so that the limit is the same for each.
            let last_start =
                if size > self.block_size() { 0 } else { ahead.min(size as u64) as usize };
            let block = Block { text, is_all: text.len() < size, last_start };
            let progress = read(block).map_err(|failure| failure.at_line(lines_before + 1))?;
            if progress.extent.bytes > 0 {
                input.consume(progress.extent.bytes);
                return Ok(Some(progress));
            }
            if size >= limits::RECORD {
                return Err(too_long().at_line(lines_before + 1));
            }
            size = limits::RECORD.min(size * 4);
        }
    }

    /// Adds whole records to `sheet`, with lines counted from the start of the block. It stops
    /// before a record that is over a limit, and fails only if that is the first.
    pub fn read_block(&self, block: Block<'_>, sheet: &mut Sheet) -> Result<Progress> {
        let (mut done, mut fields) = (Progress::default(), Vec::new());
        while done.extent.bytes < block.text.len().min(block.last_start + 1) && !sheet.is_full() {
            let text = &block.text[done.extent.bytes..];
            let extent = match split::split(text, block.is_all, self.delimiter, &mut fields) {
                Ok(Some(extent)) => extent,
                Err(failure) if done.extent.bytes == 0 => return Err(failure),
                _ => break,
            };
            let record = Record { text, fields: &fields };
            if !fields.is_empty() && !self.is_header_again(record) {
                self.read_record(record, done.extent.lines + 1, sheet);
                done.records += 1;
            }
            if self.options.keep_text {
                sheet.end_record(&text[..extent.bytes]);
            }
            done.extent += extent;
        }
        Ok(done)
    }
}
