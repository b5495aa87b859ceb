//! Trying each delimiter on a sample, to take the one that gives the most boards.

use super::split::Delimiter;
use super::survey::{Sample, TableSurvey};
use crate::plan::layout::{DELIMITER_TRIALS, DelimiterMerit, SplitLines};
use crate::source::lines;
use crate::value::is_most;

/// No text has this byte, so each line is one field.
const WHOLE_LINE: Delimiter = Delimiter::Byte(0);

impl<'a> TableSurvey<'a> {
    /// Surveys the sample with the delimiter that suits it best.
    pub fn new(sample: Sample<'a>) -> Self {
        let mut best = WHOLE_LINE;
        for (round, rows) in DELIMITER_TRIALS.into_iter().enumerate() {
            let Some(trial) = Self::best_trial(sample, rows) else { break };
            best = trial.delimiter;
            // The few rows of the first round decide only if nothing in them is amiss.
            let shows_boards = trial.boards() > 0 || is_most(trial.damaged(), rows);
            let decides =
                trial.is_clean() || round > 0 && (shows_boards || !has_room_for_a_board(sample));
            if decides && !trial.may_take_records_for_comments() {
                break;
            }
        }
        Self::with(sample, best, &[])
    }

    /// Tries each delimiter on so many rows. Of equals the first is taken.
    fn best_trial(sample: Sample<'a>, rows: usize) -> Option<Self> {
        let bytes = Delimiter::BYTES
            .into_iter()
            .filter(|&byte| memchr::memchr(byte, sample.text).is_some());
        let trial = |delimiter| Self::of_first_rows(sample, delimiter, rows, &[]);
        let better = |best: Self, next: Self| if next.merit() > best.merit() { next } else { best };
        // Each byte is tried, since a field that another one divides off may be a list with commas.
        let as_csv = bytes.map(Delimiter::Byte).map(trial).reduce(better);
        if as_csv.as_ref().is_some_and(Self::cannot_be_bettered) {
            return as_csv;
        }
        let others = [Delimiter::Spaces, Delimiter::Any, WHOLE_LINE].into_iter().map(trial);
        as_csv.into_iter().chain(others).reduce(better)
    }

    /// Whether every row but a header has boards, and all are whole.
    fn is_clean(&self) -> bool {
        self.first <= 1
            && self.boards() > 0
            && self.damaged() == 0
            && self.rows[self.first..].iter().all(|row| row.has_board)
    }

    /// A record whose id starts with `#` is a comment to the wrong delimiter, which then gets to a
    /// board in fewer rows than the right one does.
    fn may_take_records_for_comments(&self) -> bool {
        let skips_lines = || self.rows.windows(2).any(|pair| pair[0].end.bytes < pair[1].start);
        self.width > 1 && !self.is_csv() && skips_lines()
    }

    /// Whether it is CSV with no room for a board in any other field.
    fn cannot_be_bettered(&self) -> bool {
        let has_room = |length: usize| length >= self.sample.notation.sizes.smallest().cells();
        let long_fields = self.fields.iter().filter(|field| has_room(field.len())).count();
        self.is_csv() && self.is_clean() && long_fields == self.boards()
    }

    fn merit(&self) -> DelimiterMerit {
        let split = match self.delimiter {
            _ if self.is_csv() && (0..self.first).any(|row| self.has_usual_width(row)) => {
                SplitLines::HeadedCsv
            }
            _ if self.is_csv() => SplitLines::Csv,
            _ if self.width > 1 => SplitLines::Words,
            Delimiter::Any => SplitLines::BareLines,
            _ => SplitLines::Nothing,
        };
        DelimiterMerit::new(split, self.boards(), self.damaged())
    }
}

/// Whether a record could be long enough for a board. In a file of grids none is, and more trials
/// would only cost time.
fn has_room_for_a_board(Sample { text, notation, .. }: Sample<'_>) -> bool {
    let fewest = notation.sizes.smallest().fewest_cells();
    text.contains(&b'"') || lines(text, true).any(|line| line.len() >= fewest)
}
