//! Where the rows of a sheet lie in its text.

#[derive(Clone, Copy)]
pub struct Span {
    pub start: u32,
    pub end: u32,
    /// Its line or item, from the start of the sheet.
    pub number: u32,
}

/// Rows of one length that follow one another, up to the next run.
struct Run {
    row: u32,
    first: Span,
    /// What each adds to the number.
    step: u32,
}

/// With none, row `i` is item `i` and has no text.
#[derive(Default)]
pub struct Spans(Vec<Run>);

impl Spans {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Starts a run at `row`.
    #[inline]
    pub fn push(&mut self, row: usize, first: Span, step: u32) {
        self.0.push(Run { row: row as u32, first, step });
    }

    #[inline]
    pub fn get(&self, row: usize) -> Span {
        let own = self.0.get(row).filter(|run| run.row as usize == row);
        let Some(run) =
            own.or_else(|| self.0[..self.0.partition_point(|run| run.row as usize <= row)].last())
        else {
            return Span { start: 0, end: 0, number: row as u32 };
        };
        let (Span { start, end, number }, index) = (run.first, row as u32 - run.row);
        let shift = index * (end - start);
        Span { start: start + shift, end: end + shift, number: number + index * run.step }
    }

    /// Bytes in the longest row.
    pub fn longest(&self) -> usize {
        self.0.iter().map(|run| (run.first.end - run.first.start) as usize).max().unwrap_or(0)
    }
}
