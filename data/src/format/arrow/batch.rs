//! From a batch of Arrow's rows to a sheet: column by column where the types are plain, and
//! otherwise row by row, as JSON is.

use std::sync::Arc;

use arrow_array::RecordBatch;

use super::columns::ByColumn;
use super::row::set_row;
use crate::failure::{Result, refuse};
use crate::format::nested::{TreeLayout, TreeOrigin, TreeScratch, Trouble};
use crate::sheet::{Position, Rows, Span};
use crate::tree::Builder;

pub struct BatchDecoder {
    pub layout: Arc<TreeLayout>,
    scratch: TreeScratch,
    /// The bytes of the strings in the tree.
    source: Vec<u8>,
}

impl BatchDecoder {
    pub fn new(layout: Arc<TreeLayout>) -> Self {
        Self { layout, scratch: TreeScratch::default(), source: Vec::new() }
    }

    fn builder(&mut self) -> Builder<'_> {
        let notation = self.layout.options.notation();
        Builder { tree: &mut self.scratch.tree, source: &mut self.source, notation }
    }

    /// Fills `rows` from the start of `batch`, which is at the row `first`, up to any row that
    /// surprises the plan.
    pub fn decode(&mut self, batch: &RecordBatch, first: u64, rows: &mut Rows) -> Result<()> {
        let layout = self.layout.clone();
        rows.reset(&layout.plan, Position::rows(first));
        let mut by_column = ByColumn { layout: &layout, builder: self.builder() };
        if !layout.options.unstable.careful && by_column.fill(batch, rows).is_some() {
            rows.len = batch.num_rows();
            rows.extent.length = Position::rows(batch.num_rows() as u64);
            return Ok(());
        }
        rows.reset(&layout.plan, Position::rows(first));
        for row in 0..batch.num_rows() {
            set_row(&mut self.builder(), batch, row);
            let span = Span { start: 0, end: 0, number: row as u32 };
            let origin =
                TreeOrigin { source: &self.source, is_in_sheet: false, span, stretches: &[] };
            match layout.push(&mut self.scratch, origin, rows) {
                Err(Trouble::Surprise) => break,
                outcome => outcome?,
            }
            rows.extent.length += Position::rows(1);
        }
        Ok(())
    }

    /// Like [`decode`](Self::decode), but it changes the plan if the first row surprises it. Gives
    /// how many rows it took.
    pub fn take(&mut self, batch: &RecordBatch, first: u64, rows: &mut Rows) -> Result<usize> {
        self.decode(batch, first, rows)?;
        if rows.extent.length.position == 0 {
            set_row(&mut self.builder(), batch, 0);
            let place = format!("row {first}");
            self.layout = Arc::new(self.layout.amended(&self.scratch.tree, &self.source, place)?);
            self.decode(batch, first, rows)?;
        }
        match rows.extent.length.position {
            0 => refuse!(Limit, "row {first}: it has more fields with boards than the limit"),
            taken => Ok(taken as usize),
        }
    }
}
