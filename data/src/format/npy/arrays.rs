//! Reading arrays of one length together, row by row.

use std::sync::Arc;

use super::array::Array;
use super::tags::TagArray;
use crate::failure::{ErrorKind, Failure, Result};
use crate::format::reader::{Reader, Scout, Scouts};
use crate::place::Label;
use crate::plan::Plan;
use crate::plan::TagUse;
use crate::sheet::{Buffer, Extent, Position, Sheet};
use crate::source::Input;
use crate::value::Notation;

/// Boards in a sheet: few enough to stay in cache.
const BOARDS: usize = 4096;
/// With no more sheets than this left, threads cost more than they save.
const FEW_SHEETS: usize = 2;

/// An array, and the stream that stands at its data.
pub struct OpenArray {
    pub array: Array,
    pub input: Input,
}

/// Says which array a failure is about, if there are several.
pub fn naming(label: &Label, failure: Failure) -> Failure {
    if *label == Label::Sole { failure } else { failure.within(label) }
}

pub struct Arrays {
    filler: ArrayFiller,
    /// One for each array.
    inputs: Vec<Input>,
    tags: Option<TagArray>,
    next_row: u64,
    notation: Notation,
}

/// Fills sheets from any row on.
struct ArrayFiller {
    plan: Arc<Plan>,
    /// One for each field of the plan.
    arrays: Vec<Array>,
    /// The row at which these arrays start, after earlier ones in the same file.
    first_row: u64,
    buffer: Buffer,
}

impl ArrayFiller {
    fn rows_at_a_time(&self) -> u64 {
        (BOARDS / self.arrays.len()).max(1) as u64
    }

    /// The row after the last.
    fn end(&self) -> u64 {
        self.first_row + self.arrays[0].header.boards
    }

    /// Arrays that have a region need no `inputs`.
    fn fill(
        &mut self,
        inputs: &mut [Input],
        row: u64,
        until: u64,
        sheet: &mut Sheet,
    ) -> Result<()> {
        let count = until.min(self.end()).saturating_sub(row).min(self.rows_at_a_time());
        let rows = &mut sheet.rows;
        rows.reset(&self.plan, Position::rows(row));
        for (index, field) in self.plan.fields.iter().enumerate() {
            let other_boards = self.arrays[index].fill(
                inputs.get_mut(index),
                row - self.first_row,
                count as usize,
                (self.plan.blank, field.seek),
                &mut self.buffer,
                &mut rows.columns[index],
            );
            rows.asides.other_boards +=
                other_boards.map_err(|failure| naming(&field.label, failure))?;
        }
        rows.len = count as usize;
        rows.extent.length = Position::rows(count);
        Ok(())
    }
}

impl Arrays {
    pub fn new(
        plan: Plan,
        arrays: Vec<OpenArray>,
        tags: Option<TagArray>,
        notation: Notation,
    ) -> Self {
        let (arrays, inputs) = arrays.into_iter().map(|open| (open.array, open.input)).unzip();
        let filler =
            ArrayFiller { plan: Arc::new(plan), arrays, first_row: 0, buffer: Buffer::default() };
        Self { filler, inputs, tags, next_row: 0, notation }
    }

    /// Reads past the end of each array, which has any checksum tested. Gives whether another
    /// array follows, as it does if `numpy.save` was called again on an open file.
    fn open_next(&mut self) -> Result<bool> {
        for (index, input) in std::mem::take(&mut self.inputs).into_iter().enumerate() {
            let label = self.filler.plan.fields[index].label.clone();
            let mut rest = self.filler.arrays[index].rest(input);
            if !rest.peek(1).map_err(|error| naming(&label, error.into()))?.is_empty() {
                self.go_on_with(rest).map_err(|failure| naming(&label, failure))?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Only an array that is read alone can be followed by another.
    fn go_on_with(&mut self, mut rest: Input) -> Result<()> {
        let more = |cause: &str| {
            Failure::new(ErrorKind::Corrupt, format_args!("there is more after the array{cause}"))
        };
        if !matches!(&self.filler.arrays[..], [only] if only.header.parts == 1) {
            return Err(more(""));
        }
        let next = Array::open(&mut rest, self.notation)
            .map_err(|failure| more(&format!(": {failure}")))?;
        if next.header.parts > 1 {
            return Err(more(": pairs, where it has single boards"));
        }
        self.filler.arrays = vec![next];
        self.filler.first_row = self.next_row;
        self.inputs = vec![rest];
        Ok(())
    }
}

impl Reader for Arrays {
    fn read(&mut self, sheet: &mut Sheet, until: u64) -> Result<bool> {
        if self.next_row == self.filler.end() && !self.open_next()? {
            return Ok(false);
        }
        self.filler.fill(&mut self.inputs, self.next_row, until, sheet)?;
        if let Some(tags) = &mut self.tags {
            tags.fill(sheet.rows.len, &mut sheet.rows.tags[TagUse::Group])?;
        }
        self.next_row += sheet.rows.len as u64;
        Ok(true)
    }

    fn scouts(&self) -> Option<Scouts> {
        let parts =
            (self.filler.end() - self.next_row).div_ceil(self.filler.rows_at_a_time()) as usize;
        let is_in_any_order =
            self.tags.is_none() && self.filler.arrays.iter().all(is_whole_in_a_region);
        if parts <= FEW_SHEETS || !is_in_any_order {
            return None;
        }
        let (plan, arrays) = (self.filler.plan.clone(), self.filler.arrays.clone());
        let (first_row, start) = (self.filler.first_row, self.next_row);
        let recruit = move || -> Box<dyn Scout> {
            let (plan, arrays, buffer) = (plan.clone(), arrays.clone(), Buffer::default());
            Box::new(ArrayScout { filler: ArrayFiller { plan, arrays, first_row, buffer }, start })
        };
        Some(Scouts { parts, recruit: Box::new(recruit) })
    }

    fn position(&self, _: &Arc<Plan>) -> Option<u64> {
        Some(self.next_row)
    }

    fn adopt(&mut self, extent: &mut Extent) {
        self.next_row += extent.length.position;
    }
}

/// Whether all the boards that its header counts can be read in any order.
fn is_whole_in_a_region(array: &Array) -> bool {
    let row_size = array.header.record_size() as u64;
    array.region.as_ref().is_some_and(|data| data.size() / row_size >= array.header.boards)
}

/// Each of its parts is one sheet.
struct ArrayScout {
    filler: ArrayFiller,
    /// The row at which the first part starts.
    start: u64,
}

impl Scout for ArrayScout {
    fn read(&mut self, part: usize, _: bool, sheet: &mut Sheet) -> bool {
        let row = self.start + part as u64 * self.filler.rows_at_a_time();
        if self.filler.fill(&mut [], row, u64::MAX, sheet).is_err() {
            sheet.rows.reset(&self.filler.plan, Position::rows(row));
        }
        false
    }
}
