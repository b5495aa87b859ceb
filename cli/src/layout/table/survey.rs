//! Reading a sample as a table: its delimiter, and what each field holds.

use std::collections::HashMap;
use std::ops::Range;

use super::record::read_column;
use super::split::{Delimiter, Extent, Record, split};
use super::{header, spread};
use crate::failure::Failure;
use crate::layout::board::BlankVotes;
use crate::layout::roles::{self, Evidence};

/// Records on which each delimiter is tried, and on which the best one is then surveyed.
pub(super) const TRIAL_RECORDS: usize = 64;
pub(super) const SURVEY_RECORDS: usize = 4096;
const SURVEY_FIELDS: usize = 1 << 18;

pub(super) struct Row {
    start: usize,
    /// From the start of the sample to the end of this row.
    pub(super) end: Extent,
    fields: Vec<Range<usize>>,
}

/// The sample, read as a table.
pub struct Survey<'a> {
    pub(super) sample: &'a [u8],
    /// Whether the rows are all that the input has.
    pub(super) is_all: bool,
    pub(super) delimiter: Delimiter,
    pub(super) rows: Vec<Row>,
    /// The first row with something like a board.
    pub(super) first: usize,
    pub(super) width: usize,
    pub(super) columns: Vec<(Range<usize>, Evidence)>,
    /// For each row from `first`, whether it has something like a board.
    has_board: Vec<bool>,
    pub(super) votes: BlankVotes,
}

impl<'a> Survey<'a> {
    /// With the delimiter that gives the most boards.
    pub fn new(sample: &'a [u8], is_all: bool) -> Self {
        let present =
            Delimiter::BYTES.into_iter().filter(|&byte| memchr::memchr(byte, sample).is_some());
        let whole_line = Delimiter::Byte(0);
        let delimiters =
            present.map(Delimiter::Byte).chain([Delimiter::Spaces, Delimiter::Any, whole_line]);
        let best_on = |records| {
            let trials = delimiters
                .clone()
                .map(|delimiter| Self::with(sample, is_all, delimiter, records, &[]));
            // Of equals the last is taken, so the usual delimiters go last.
            trials.rev().max_by_key(Self::merit)
        };
        let best = best_on(TRIAL_RECORDS)
            .filter(|best| best.boards() > 0)
            .or_else(|| best_on(SURVEY_RECORDS));
        Self::with(
            sample,
            is_all,
            best.map_or(whole_line, |best| best.delimiter),
            SURVEY_RECORDS,
            &[],
        )
    }

    fn merit(&self) -> impl Ord + use<> {
        // Neither a stray space nor a board quoted in a prompt makes a CSV file one of spaces.
        let has_header =
            self.rows[..self.first].last().is_some_and(|row| row.fields.len() == self.width);
        let weight = match self.width > 1 && !self.delimiter.is_a_run() {
            true if has_header => 10,
            true => 5,
            false => 4,
        };
        let is_any = self.delimiter == Delimiter::Any && self.width == 1;
        (self.boards() * weight, self.damaged(), self.width > 1, is_any)
    }

    pub(super) fn with(
        sample: &'a [u8],
        is_all: bool,
        delimiter: Delimiter,
        most: usize,
        starts: &[usize],
    ) -> Self {
        let (mut rows, mut end, mut fields, mut held) =
            (Vec::new(), Extent::default(), Vec::new(), 0);
        while end.bytes < sample.len() && rows.len() < most && held < SURVEY_FIELDS {
            let start = end.bytes;
            let Ok(Some(extent)) = split(&sample[start..], is_all, delimiter, &mut fields) else {
                break;
            };
            end += extent;
            held += fields.len();
            if !fields.is_empty() {
                rows.push(Row { start, end, fields: fields.clone() });
            }
        }
        let records: Vec<Record<'_>> = rows.iter().map(|row| row.record(sample)).collect();
        let width = usual_width(&records);
        let widest = records.iter().map(|record| record.fields.len()).max().unwrap_or(0);
        let ranges = spread::columns(&records, width, starts)
            .into_iter()
            .chain((width..widest).map(|index| index..index + 1));
        let mut columns: Vec<_> = ranges.map(|fields| (fields, Evidence::default())).collect();

        let (mut has_board, mut votes) = (Vec::new(), BlankVotes::default());
        for &record in records.iter().skip_while(|&&record| header::is_counting(record)) {
            let present =
                columns.iter().take_while(|(fields, _)| fields.start < record.fields.len());
            let readings: Vec<_> =
                present.map(|(fields, _)| read_column(record, fields.clone(), width)).collect();
            let found =
                readings.iter().any(|reading| !reading.is_other()) && !header::is_counting(record);
            if found || !has_board.is_empty() {
                has_board.push(found);
                for ((_, evidence), reading) in columns.iter_mut().zip(&readings) {
                    evidence.add(reading);
                    votes.add(reading);
                }
            }
        }
        let (first, is_all) = (rows.len() - has_board.len(), is_all && end.bytes == sample.len());
        Self { sample, is_all, delimiter, rows, first, width, columns, has_board, votes }
    }

    fn board_columns(&self) -> impl Iterator<Item = &Evidence> {
        let evidence = self.columns.iter().map(|(_, evidence)| evidence);
        let whole_boards = evidence.clone().any(|column| column.boards > 0);
        evidence.filter(move |column| column.holds_boards(whole_boards))
    }

    pub fn boards(&self) -> usize {
        self.board_columns().map(|column| column.boards).sum()
    }

    pub fn damaged(&self) -> usize {
        self.board_columns().map(|column| column.damaged).sum()
    }

    /// Whether nearly every record has a board, so that no other layout need be tried.
    pub fn is_plain(&self) -> bool {
        let with_board = self.has_board.iter().filter(|&&found| found).count();
        self.boards() > 0
            && with_board * 10 >= self.rows.len().saturating_sub(1) * 9
            && !self.is_prose()
    }

    /// Whether it is a table, given that so many boards can be picked out of its text. A CSV file
    /// may quote its boards in a prompt, but words in columns are more likely sentences.
    pub fn explains(&self, quoted: usize) -> bool {
        !self.is_prose() && self.boards() * if self.delimiter.is_a_run() { 1 } else { 2 } >= quoted
    }

    /// Whether the lines with no board are text about boards, rather than damaged records: there
    /// is a title for every board, or sentences far outnumber them.
    pub fn is_prose(&self) -> bool {
        let has_board = |index: usize| index >= self.first && self.has_board[index - self.first];
        let boards: Vec<usize> = (0..self.rows.len()).filter(|&index| has_board(index)).collect();
        let width = boards.first().map_or(0, |&index| self.rows[index].fields.len());
        let is_text = |index: usize| {
            let record = self.rows[index].record(self.sample);
            !has_board(index)
                && header::is_text(record)
                && (width == 1 || record.fields.len() != width)
        };
        let is_sentence = |&index: &usize| {
            let row = &self.rows[index];
            is_text(index)
                && self.sample[row.start..row.end.bytes]
                    .iter()
                    .filter(|&&byte| byte == b' ')
                    .count()
                    >= 2
        };
        // One title with one board after it is a header.
        let is_titled = boards.len() > 1
            && boards.iter().all(|&index| index > 0 && is_text(index - 1))
            && (boards.len() > 2 || self.titles_are_alike(&boards));
        is_titled || (0..self.rows.len()).filter(is_sentence).count() > boards.len() * 2
    }

    fn titles_are_alike(&self, boards: &[usize]) -> bool {
        let stem = |&index: &usize| {
            let title = &self.rows[index - 1];
            spread::stem(self.sample[title.start..title.end.bytes].trim_ascii())
        };
        boards.iter().map(stem).all(|title| Some(title) == boards.first().map(stem))
    }

    pub fn no_boards(&self) -> Failure {
        roles::no_boards(self.columns.iter().map(|(_, evidence)| evidence))
    }
}

impl Row {
    pub(super) fn record<'a>(&'a self, sample: &'a [u8]) -> Record<'a> {
        Record { text: &sample[self.start..], fields: &self.fields }
    }
}

/// The commonest number of fields, and of equals the greatest.
fn usual_width(records: &[Record<'_>]) -> usize {
    let mut counts = HashMap::new();
    for record in records {
        *counts.entry(record.fields.len()).or_insert(0) += 1;
    }
    counts.into_iter().max_by_key(|&(width, count)| (count, width)).map_or(0, |(width, _)| width)
}
