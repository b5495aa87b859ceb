//! Planning from the first batches of rows.

use arrow_array::RecordBatch;
use arrow_schema::Schema;

use super::row::set_row;
use crate::failure::Result;
use crate::format::nested::{Grouping, Keys, TreeLayout};
use crate::limits::{self, MIB};
use crate::options::Options;
use crate::place::Label;
use crate::plan::{Candidate, Evidence, Finding, Plan, expect_named_fields, no_boards, sample};
use crate::tree::Builder;
use crate::tree::Tree;

/// A batch has no more rows than this, and about so many bytes at most.
pub const MOST_ROWS: usize = 1024;
const BATCH_SIZE: u64 = 4 * MIB as u64;

/// How many rows of so many bytes make a batch.
pub fn rows_at_a_time(row_size: u64) -> usize {
    (BATCH_SIZE / row_size.max(1)).clamp(1, MOST_ROWS as u64) as usize
}

/// Plans the input of `plan`. `next` gives at most so many more of its rows.
pub fn plan(
    plan: &Plan,
    schema: &Schema,
    options: &Options,
    rows_at_a_time: usize,
    mut next: impl FnMut(usize) -> Result<Option<RecordBatch>>,
) -> Result<TreeLayout> {
    let (mut keys, mut is_all) = (Keys::new(&[], options.notation()), false);
    let layout = sample(|reach| {
        // Wide rows are sampled as far as narrow ones, in bytes.
        let rows =
            (reach.rows * rows_at_a_time).div_ceil(MOST_ROWS).max(limits::FEWEST_SAMPLE_ROWS);
        while keys.records < rows as u64 && !is_all {
            match next(rows_at_a_time.min(reach.rows))? {
                Some(batch) => add_rows(&mut keys, &batch, options),
                None => is_all = true,
            }
        }
        let layout = TreeLayout::new(plan, keys.clone(), Grouping::Whole, options)?;
        let is_in_doubt = !is_all && layout.is_in_doubt();
        Ok(Finding::new(layout, is_in_doubt))
    })?;
    let candidates = if keys.records == 0 { &columns_of(schema) } else { &layout.candidates };
    expect_named_fields(candidates, options)?;
    if is_all && layout.plan.fields.is_empty() {
        return Err(no_boards(candidates, options));
    }
    Ok(layout)
}

fn add_rows(keys: &mut Keys, batch: &RecordBatch, options: &Options) {
    let (tree, source) = (&mut Tree::default(), &mut Vec::new());
    let mut builder = Builder { tree, source, notation: options.notation() };
    for row in 0..batch.num_rows() {
        set_row(&mut builder, batch, row);
        keys.add(builder.tree, builder.source, false);
    }
}

/// The fields of an input that has no rows to show them.
fn columns_of(schema: &Schema) -> Vec<Candidate> {
    let labels = schema.fields().iter().map(|field| Label::Name(field.name().as_str().into()));
    labels
        .zip(1..)
        .map(|(label, number)| Candidate::new(label, number, Evidence::default()))
        .collect()
}
