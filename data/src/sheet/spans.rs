//! Where the rows of a sheet lie in its text.

/// The bytes of one row.
#[derive(Clone, Copy)]
pub struct Span {
    pub start: u32,
    pub end: u32,
    /// Its line or item, from the start of the sheet.
    pub number: u32,
}

impl Span {
    pub fn bytes(self) -> u32 {
        self.end - self.start
    }
}

/// Rows of one length that follow one another, up to the next run.
#[derive(Clone)]
struct SpanRun {
    /// The first of the rows.
    row: u32,
    first: Span,
    /// What each row adds to the number.
    step: u32,
}

/// The spans of all rows. If none was pushed, row `i` is item `i` and has no text.
#[derive(Clone, Default)]
pub struct Spans(Vec<SpanRun>);

impl Spans {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Starts a run at `row`.
    #[inline]
    pub fn push(&mut self, row: usize, first: Span, step: u32) {
        self.0.push(SpanRun { row: row as u32, first, step });
    }

    /// Starts a run at each row from `row` on.
    #[inline]
    pub fn extend(&mut self, row: usize, spans: impl Iterator<Item = Span>, step: u32) {
        let run = |(index, first)| SpanRun { row: (row + index) as u32, first, step };
        self.0.extend(spans.enumerate().map(run));
    }

    #[inline]
    pub fn get(&self, row: usize) -> Span {
        let Some(run) = self.run_of(row) else {
            return Span { start: 0, end: 0, number: row as u32 };
        };
        let (Span { start, end, number }, index) = (run.first, row as u32 - run.row);
        let shift = index * run.first.bytes();
        Span { start: start + shift, end: end + shift, number: number + index * run.step }
    }

    #[inline]
    fn run_of(&self, row: usize) -> Option<&SpanRun> {
        match self.0.get(row) {
            // Where each row is a run of its own, no search is needed.
            Some(run) if run.row as usize == row => Some(run),
            _ => self.0[..self.0.partition_point(|run| run.row as usize <= row)].last(),
        }
    }

    /// Bytes in the longest row.
    pub fn longest(&self) -> usize {
        self.0.iter().map(|run| run.first.bytes() as usize).max().unwrap_or(0)
    }
}
