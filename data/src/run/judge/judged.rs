//! A judged sheet on its way from the thread that read it to the observer.

use std::sync::{Arc, Mutex, PoisonError};

use super::{Judgement, Tally};
use crate::plan::Plan;
use crate::sheet::{Extent, Paired, Sheet};

/// A sheet with room for its judgement. The memory of both is used again and again.
pub struct Work {
    pub sheet: Sheet,
    pub judgement: Judgement,
    /// Room for pairs by order.
    pub spare: Option<Box<Paired>>,
}

impl Work {
    pub fn new(sheet: Sheet) -> Box<Self> {
        Box::new(Self { sheet, judgement: Judgement::default(), spare: None })
    }

    /// The sheet, ready for a reader to fill.
    pub fn sheet_to_fill(&mut self) -> &mut Sheet {
        self.spare = self.sheet.unpair().or(self.spare.take());
        &mut self.sheet
    }
}

/// Sheets that are not in use, shared by all threads.
#[derive(Clone, Default)]
pub struct Pool {
    #[expect(clippy::vec_box, reason = "the boxes are what is handed from thread to thread")]
    spare: Arc<Mutex<Vec<Box<Work>>>>,
}

impl Pool {
    /// Gives a spare sheet, or else a new one.
    pub fn take(&self) -> Box<Work> {
        let spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner).pop();
        spare.unwrap_or_else(|| Work::new(Sheet::new()))
    }

    pub fn give_back(&self, work: Box<Work>) {
        self.spare.lock().unwrap_or_else(PoisonError::into_inner).push(work);
    }
}

/// What came of one sheet.
pub struct Judged {
    pub plan: Arc<Plan>,
    pub extent: Extent,
    pub tally: Tally,
    /// The sheet itself comes along only if more than its counts are wanted.
    pub shown: Option<Shown>,
}

/// A sheet that is to be shown, and the pool to which it goes back after that.
pub struct Shown {
    pub work: Box<Work>,
    pub pool: Pool,
}

impl Judged {
    /// About how many bytes it holds.
    pub fn weight(&self) -> usize {
        self.shown.as_ref().map_or(0, |shown| shown.work.sheet.weight())
    }

    /// Lends the sheet to `look`, if it is to be shown, and then gives it back to its pool.
    pub fn show<T>(
        &mut self,
        look: impl FnOnce(&Sheet, &mut Judgement, &mut Tally) -> T,
    ) -> Option<T> {
        let Shown { mut work, pool } = self.shown.take()?;
        work.sheet.rows.extent = self.extent;
        let outcome = look(&work.sheet, &mut work.judgement, &mut self.tally);
        pool.give_back(work);
        Some(outcome)
    }
}
