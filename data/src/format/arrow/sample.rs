//! Planning from the first batches of rows.

use std::sync::Arc;

use arrow_array::RecordBatch;

use super::batch::survey;
use crate::failure::Result;
use crate::format::nested::{Grouping, Keys, Layout};
use crate::limits::{self, MIB};
use crate::options::Options;
use crate::place::Locator;
use crate::plan::{expect_named_fields, no_boards};

/// In a batch.
pub const MOST_ROWS: usize = 1024;

/// For rows of so many bytes.
pub fn rows_at_a_time(row_size: u64) -> usize {
    (4 * MIB as u64 / row_size.max(1)).clamp(1, MOST_ROWS as u64) as usize
}

/// `next` gives at most so many more rows.
pub fn plan(
    name: &Arc<str>,
    options: &Options,
    rows_at_a_time: usize,
    mut next: impl FnMut(usize) -> Result<Option<RecordBatch>>,
) -> Result<Layout> {
    let (mut keys, mut sizes) =
        (Keys::new(&[], options.notation()), limits::SAMPLE_ROWS.into_iter());
    loop {
        // Wide rows are sampled as far as narrow ones, in bytes.
        let size =
            (sizes.next().unwrap_or_default() * rows_at_a_time).div_ceil(MOST_ROWS).max(16) as u64;
        while keys.records < size
            && let Some(batch) = next(rows_at_a_time.min(limits::SAMPLE_ROWS[0]))?
        {
            survey(&mut keys, &batch, options.notation());
        }
        let layout = Layout::new(name, Locator::Index, keys.clone(), Grouping::Whole, options)?;
        let is_all = keys.records < size;
        if is_all || sizes.len() == 0 || !layout.is_in_doubt() {
            expect_named_fields(&layout.candidates, options)?;
            return if is_all && layout.plan.fields.is_empty() {
                Err(no_boards(&layout.candidates))
            } else {
                Ok(layout)
            };
        }
    }
}
