//! The first pages of a file, which all threads decompress while the plan needs just one of them.

use std::ops::{ControlFlow, Range};
use std::sync::{Arc, Mutex, PoisonError};

use arrow_array::RecordBatch;

use super::file::{File, ParquetBatches};
use crate::order::{Emit, in_order};

/// The first parts of a file, each with its first batch decoded.
pub struct Begun {
    file: Arc<File>,
    parts: Mutex<Vec<ParquetBatches>>,
}

impl Begun {
    /// Begins a part on each thread, and gives the first rows of the file too. A part that fails is
    /// left out, so that the reader meets the fault in its turn.
    pub fn new(file: &Arc<File>, threads: usize) -> (Arc<Self>, Option<RecordBatch>) {
        let (all, mut parts, mut first_rows) = (file.parts(0), Vec::new(), None);
        let begin = |(): &mut (), part: usize, emit: Emit<'_, _>| {
            let mut batches = ParquetBatches::new(file, all[part].clone());
            if let Ok(batch) = batches.peek().cloned() {
                emit((batches, batch), 0);
            }
        };
        in_order(vec![(); threads], threads.min(all.len()), begin, |(batches, batch)| {
            if batches.rows.start == 0 {
                first_rows = Some(batch);
            }
            parts.push(batches);
            ControlFlow::<()>::Continue(())
        });
        (Arc::new(Self { file: file.clone(), parts: Mutex::new(parts) }), first_rows)
    }

    /// Goes on with these rows if they were begun, and otherwise starts on them.
    pub fn batches(&self, rows: Range<u64>) -> ParquetBatches {
        let mut parts = self.parts.lock().unwrap_or_else(PoisonError::into_inner);
        let begun = parts.iter().position(|part| part.rows == rows);
        begun.map_or_else(|| ParquetBatches::new(&self.file, rows), |at| parts.swap_remove(at))
    }
}
