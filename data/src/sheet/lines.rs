//! The line of each value of a column, in a document whose records are not numbered by their lines.

/// Values that lie evenly, up to the next run.
#[derive(Clone, Copy)]
struct LineRun {
    /// The first of their rows, and its line from the start of the sheet.
    row: u32,
    line: u32,
    /// What each row adds to the line.
    step: u32,
}

#[derive(Default)]
pub struct LineNumbers(Vec<LineRun>);

impl LineNumbers {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Starts a run at `row`.
    #[inline]
    pub fn push(&mut self, row: usize, line: u32, step: u32) {
        self.0.push(LineRun { row: row as u32, line, step });
    }

    /// `None` if the format gives no lines.
    pub fn get(&self, row: usize) -> Option<u32> {
        let run = self.0[..self.0.partition_point(|run| run.row as usize <= row)].last()?;
        Some(run.line + (row as u32 - run.row) * run.step)
    }
}
