//! A running count on a terminal, for runs that are long enough to wait for.

use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressFinish};

const FIRST_SHOWN: Duration = Duration::from_millis(500);
const REDRAWN: Duration = Duration::from_millis(100);

pub struct Progress {
    due: Instant,
    spinner: Option<ProgressBar>,
}

impl Progress {
    pub fn new() -> Self {
        Self { due: Instant::now() + FIRST_SHOWN, spinner: None }
    }

    pub fn show(&mut self, boards: u64) {
        let now = Instant::now();
        if now >= self.due {
            self.due = now + REDRAWN;
            let spinner = self.spinner.get_or_insert_with(|| {
                ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear)
            });
            spinner.set_message(format!("{} boards checked", HumanCount(boards)));
            spinner.tick();
        }
    }

    /// Clears the line, for other text to be written.
    pub fn hide(&mut self) {
        self.spinner = None;
    }
}
