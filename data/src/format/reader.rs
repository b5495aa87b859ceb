//! What every format does: it is pulled, a sheet at a time.

use std::sync::Arc;

use crate::failure::{Remark, Result};
use crate::plan::Plan;
use crate::sheet::{Extent, Position, Sheet};

/// One pass from the start of an input. It has the last word: what [`Scout`]s read ahead is used
/// only if it starts exactly where this pass stands, under the same plan.
pub trait Reader: Send {
    /// Fills `sheet` with some of the records that start before the position `until`, which may
    /// be none. Gives `false` at the end.
    fn read(&mut self, sheet: &mut Sheet, until: u64) -> Result<bool>;

    /// A way to read the rest of the input in any order, if there is one and it is worthwhile.
    fn scouts(&self) -> Option<Scouts> {
        None
    }

    /// Where the next record starts, if this is still the plan.
    fn position(&self, _: &Arc<Plan>) -> Option<u64> {
        None
    }

    /// Before its first sheet, tells a reader of answers in which field their puzzles have ids.
    fn expect_ids(&mut self, _name: String) {}

    /// Moves past a scout's sheet that starts at [`position`](Self::position), and completes its
    /// extent.
    fn adopt(&mut self, _: &mut Extent) {}
}

/// A reader that has no records, and only passes on a remark in its turn.
pub struct RemarkReader(Option<Arc<Plan>>);

impl RemarkReader {
    pub fn new(file: &Arc<str>, remark: Remark) -> Self {
        let mut plan = Plan::clone(&Plan::empty());
        plan.file = file.clone();
        plan.remarks.push(remark);
        Self(Some(Arc::new(plan)))
    }
}

impl Reader for RemarkReader {
    fn read(&mut self, sheet: &mut Sheet, _: u64) -> Result<bool> {
        let Some(plan) = self.0.take() else { return Ok(false) };
        sheet.rows.reset(&plan, Position::default());
        Ok(true)
    }
}

pub struct Scouts {
    /// Into how many parts the rest of the input is cut.
    pub parts: usize,
    /// Makes a scout for one more thread.
    pub recruit: Box<dyn Fn() -> Box<dyn Scout>>,
}

/// Reads parts of an input as a pure function of their bytes and the plan.
pub trait Scout: Send {
    /// Fills `sheet` with the first records of `part`, or unless `is_first` with the next. Gives
    /// whether it has more. At any trouble it stops, and the reader meets that in its turn.
    fn read(&mut self, part: usize, is_first: bool, sheet: &mut Sheet) -> bool;
}
