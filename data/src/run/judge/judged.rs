//! A judged sheet on its way from the thread that read it to the observer.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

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
    fn new(sheet: Sheet) -> Box<Self> {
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
    spare: Arc<Mutex<SpareSheets>>,
}

/// The boxes are what is handed from thread to thread.
type SpareSheets = Vec<Box<Work>>;

impl Pool {
    pub fn lend(&self) -> Loan {
        Loan { work: None, pool: self.clone() }
    }

    fn spare(&self) -> MutexGuard<'_, SpareSheets> {
        self.spare.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A sheet that goes back to its pool when this is dropped. It is taken only when it is first used:
/// by then the one that was passed on has often come back, and is still in the cache.
pub struct Loan {
    work: Option<Box<Work>>,
    pool: Pool,
}

impl Loan {
    /// For a sheet whose memory is not worth keeping.
    pub fn of(sheet: Sheet) -> Self {
        Self { work: Some(Work::new(sheet)), pool: Pool::default() }
    }

    pub fn work(&mut self) -> &mut Work {
        self.work.get_or_insert_with(|| {
            let spare = self.pool.spare().pop();
            spare.unwrap_or_else(|| Work::new(Sheet::new()))
        })
    }

    /// Gives away the sheet in hand.
    pub fn pass_on(&mut self) -> Self {
        Self { work: self.work.take(), pool: self.pool.clone() }
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        self.pool.spare().extend(self.work.take());
    }
}

/// What came of one sheet.
pub struct Judged {
    pub plan: Arc<Plan>,
    pub extent: Extent,
    pub tally: Tally,
    /// The sheet itself comes along only if more than its counts are wanted.
    pub shown: Option<Loan>,
}

impl Judged {
    /// About how many bytes it holds.
    pub fn weight(&self) -> usize {
        self.shown.iter().flat_map(|loan| &loan.work).map(|work| work.sheet.weight()).sum()
    }

    /// Lends the sheet to `look`, if it is to be shown, and then gives it back to its pool.
    pub fn show<T>(
        &mut self,
        look: impl FnOnce(&Sheet, &mut Judgement, &mut Tally) -> T,
    ) -> Option<T> {
        let mut loan = self.shown.take()?;
        let Work { sheet, judgement, .. } = loan.work();
        sheet.rows.extent = self.extent;
        Some(look(sheet, judgement, &mut self.tally))
    }
}
