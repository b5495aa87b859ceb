//! Parquet files. Only the columns that can hold boards are decoded.

mod begun;
mod file;

use std::ops::Range;
use std::sync::Arc;

use arrow_array::RecordBatch;
use begun::Begun;
pub use file::row_groups;
use file::{File, ParquetBatches, read_footer};

use super::batch::BatchDecoder;
use super::projection::Projection;
use super::sample::plan;
use crate::failure::Result;
use crate::format::reader::{Reader, Scout, Scouts};
use crate::limits::MIB;
use crate::options::Options;
use crate::place::Locator;
use crate::plan::{FileFormat, Frame, Plan};
use crate::sheet::{Extent, Position, Rows, Sheet};
use crate::source::Input;

pub fn open(mut input: Input, options: &Options) -> Result<Box<dyn Reader>> {
    prime_the_allocator();
    let frame =
        if options.is_for_a_copy { Frame::Parquet(input.for_rereading()?) } else { Frame::Fixed };
    let region = input.rest()?;
    let footer = read_footer(&region)?;
    let groups = row_groups(footer.metadata())?;
    let Projection { mask, rows_at_a_time, options, left_out } =
        Projection::new(footer.metadata(), options);
    let file = Arc::new(File { region, footer, mask, rows_at_a_time, groups });

    let (begun, mut first_rows) = Begun::new(&file, options.thread_count());
    let mut sample = ParquetBatches::new(&file, 0..file.rows());
    let unplanned = Plan::new(&input.name, FileFormat::Parquet, Locator::Index);
    let mut layout = plan(&unplanned, file.footer.schema(), &options, rows_at_a_time, |most| {
        if let Some(batch) = first_rows.take() {
            let count = most.min(batch.num_rows());
            sample.rows.start = count as u64;
            return Ok(Some(batch.slice(0, count)));
        }
        sample.rows_at_a_time = most;
        if sample.rows.is_empty() { Ok(None) } else { sample.decode().map(Some) }
    })?;
    let plan = Arc::make_mut(&mut layout.plan);
    plan.leave_unread(left_out);
    plan.frame = frame;
    Ok(Box::new(Parquet {
        batches: begun.batches(0..file.rows()),
        file,
        begun,
        decoder: BatchDecoder::new(Arc::new(layout)),
        next: 0,
        left_over: None,
        is_under_way: false,
    }))
}

/// Once it has freed a block this large, glibc keeps smaller ones, as the buffers of pages are,
/// instead of having the system clear new memory for each.
fn prime_the_allocator() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(8 * MIB)));
}

struct Parquet {
    file: Arc<File>,
    begun: Arc<Begun>,
    batches: ParquetBatches,
    decoder: BatchDecoder,
    /// The first row that no sheet has had.
    next: u64,
    /// Rows that were decoded, but that the last sheet did not take.
    left_over: Option<RecordBatch>,
    is_under_way: bool,
}

impl Reader for Parquet {
    fn read(&mut self, sheet: &mut Sheet, until: u64) -> Result<bool> {
        if self.next == self.file.rows() {
            return Ok(false);
        }
        // The first sheet is empty, since scouts are sent after it and would decode its pages again.
        if !self.is_under_way {
            self.is_under_way = true;
            sheet.rows.reset(&self.decoder.layout.plan, Position::rows(0));
            return Ok(true);
        }
        let batch = match self.left_over.take() {
            Some(batch) => batch,
            None => self.batches.decode()?,
        };
        let count = batch.num_rows();
        let wanted = until.saturating_sub(self.next).clamp(1, count as u64) as usize;
        let taken = self.decoder.take(&batch.slice(0, wanted), self.next, &mut sheet.rows)?;
        self.next += taken as u64;
        self.left_over = (taken < count).then(|| batch.slice(taken, count - taken));
        Ok(true)
    }

    fn scouts(&self) -> Option<Scouts> {
        let (begun, layout) = (self.begun.clone(), self.decoder.layout.clone());
        let parts = self.file.parts(self.next);
        let count = parts.len();
        let recruit = move || -> Box<dyn Scout> {
            Box::new(GroupScout {
                begun: begun.clone(),
                batches: begun.batches(0..0),
                decoder: BatchDecoder::new(layout.clone()),
                parts: parts.clone(),
            })
        };
        (count > 1).then(|| Scouts { parts: count, recruit: Box::new(recruit) })
    }

    fn position(&self, plan: &Arc<Plan>) -> Option<u64> {
        Arc::ptr_eq(plan, &self.decoder.layout.plan).then_some(self.next)
    }

    fn adopt(&mut self, extent: &mut Extent) {
        if extent.length.position > 0 {
            self.next += extent.length.position;
            self.batches = ParquetBatches::new(&self.file, self.next..self.file.rows());
            self.left_over = None;
        }
    }
}

struct GroupScout {
    begun: Arc<Begun>,
    batches: ParquetBatches,
    decoder: BatchDecoder,
    parts: Arc<[Range<u64>]>,
}

impl GroupScout {
    /// Gives whether the sheet took all of the next batch, which starts at the row `first`.
    fn fill(&mut self, first: u64, rows: &mut Rows) -> Result<bool> {
        let batch = self.batches.decode()?;
        self.decoder.decode(&batch, first, rows)?;
        Ok(rows.extent.length.position == batch.num_rows() as u64)
    }
}

impl Scout for GroupScout {
    fn read(&mut self, part: usize, is_first: bool, sheet: &mut Sheet) -> bool {
        if is_first {
            self.batches = self.begun.batches(self.parts[part].clone());
        }
        let first = self.batches.rows.start;
        let Ok(took_all) = self.fill(first, &mut sheet.rows) else {
            sheet.rows.reset(&self.decoder.layout.plan, Position::rows(first));
            return false;
        };
        took_all && !self.batches.rows.is_empty()
    }
}
