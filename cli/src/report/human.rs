//! The report for people. It says what was read, then the problems, then the totals.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use sudoku_check_data::unstable::Ending;
use sudoku_check_data::{Sizes, Summary};

use super::problems::Problems;
use super::reading::Reading;
use super::{stats, totals};

/// Problems are held back so that they can be grouped, but in a long run no longer than this.
const PATIENCE: Duration = Duration::from_secs(10);

/// What the user asked for, as far as the report must say it.
pub struct Request {
    pub inputs: Vec<String>,
    /// Whether an input is a pipe, which may never end, so that no problem is held back.
    pub has_pipe: bool,
    /// Which duplicates are sought.
    pub matches: Option<&'static str>,
    pub by: Option<String>,
    pub sizes: Sizes,
}

pub struct Human {
    pub reading: Reading,
    pub problems: Problems,
    request: Request,
    /// When problems were last written.
    since: Instant,
}

impl Human {
    pub fn new(mut request: Request) -> Self {
        let reading = Reading::new(std::mem::take(&mut request.inputs));
        Self { reading, problems: Problems::default(), request, since: Instant::now() }
    }

    pub fn has_problems_due(&self) -> bool {
        self.problems.has_held() && (self.request.has_pipe || self.since.elapsed() > PATIENCE)
    }

    pub fn write_problems(
        &mut self,
        out: &mut dyn Write,
        summary: &Summary,
        is_terminal: bool,
    ) -> io::Result<()> {
        self.since = Instant::now();
        self.reading.write(out, summary)?;
        self.problems.write_held(out, is_terminal)
    }

    /// `copy` is what came of `--keep`, and where it was written.
    pub fn finish(
        &mut self,
        out: &mut dyn Write,
        summary: &Summary,
        is_terminal: bool,
        copy: Option<(Ending, Option<PathBuf>)>,
    ) -> io::Result<()> {
        // With no board, the errors have said all that there is to say.
        let has_boards = summary.boards > 0;
        if has_boards {
            self.write_problems(out, summary, is_terminal)?;
            self.problems.write_left_out(out, summary)?;
            self.write_tables(out, summary)?;
            totals::write_counts(out, summary, self.request.matches)?;
        }
        if let Some((ending, path)) = copy {
            totals::write_copy(out, &ending, path.as_deref(), summary)?;
        }
        if has_boards { totals::write_last_line(out, summary) } else { Ok(()) }
    }

    fn write_tables(&self, out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
        totals::write_answers(out, summary)?;
        if let Some(by) = &self.request.by {
            totals::write_groups(out, summary, by)?;
        }
        totals::write_sizes(out, summary)?;
        match &summary.stats {
            Some(own) => stats::write(out, own, self.request.sizes),
            None if self.request.by.as_deref() == Some("file") => Ok(()),
            None => totals::write_failed_files(out, summary),
        }
    }
}
