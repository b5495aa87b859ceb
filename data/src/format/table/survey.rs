//! Reading a sample as a table: its delimiter, its width, and where it has boards.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::header::{self, is_counting};
use super::record::read_column;
use super::split::{Delimiter, Extent, Manner, Record, split};
use super::spread;
use crate::plan::{Evidence, stem};
use crate::value::{Notation, Seek};

/// Records on which each delimiter is tried, until one gives boards.
const TRIALS: [usize; 3] = [8, 64, 4096];
/// Fields that are held.
const MOST_FIELDS: usize = 1 << 19;

pub(super) struct Row {
    pub start: usize,
    /// From the start of the sample to the end of this row.
    pub end: Extent,
    fields: Range<usize>,
}

pub struct Survey<'a> {
    pub(super) sample: &'a [u8],
    /// Whether the rows are all that the input has.
    pub(super) is_all: bool,
    pub(super) notation: Notation,
    pub(super) delimiter: Delimiter,
    /// The usual number of fields.
    pub(super) width: usize,
    pub(super) rows: Vec<Row>,
    fields: Vec<Range<usize>>,
    /// The fields of each column, with what it holds from the row `first` on.
    pub(super) columns: Vec<(Range<usize>, Evidence)>,
    /// The first row with something like a board.
    pub(super) first: usize,
    has_board: Vec<bool>,
}

impl<'a> Survey<'a> {
    /// With the delimiter that gives the most boards.
    pub fn new(sample: &'a [u8], is_all: bool, notation: Notation) -> Self {
        let present =
            Delimiter::BYTES.into_iter().filter(|&byte| memchr::memchr(byte, sample).is_some());
        let whole_line = Delimiter::Byte(0);
        let delimiters =
            present.map(Delimiter::Byte).chain([Delimiter::Spaces, Delimiter::Any, whole_line]);
        let mut best = whole_line;
        for records in TRIALS {
            let mut trials = Vec::new();
            for delimiter in delimiters.clone() {
                trials.push(Self::with(sample, is_all, notation, delimiter, records, &[]));
                if trials.last().is_some_and(Self::cannot_be_bettered) {
                    break;
                }
            }
            // Of equals the last is taken, so the usual delimiters go last.
            let Some(trial) = trials.into_iter().rev().max_by_key(Self::merit) else { break };
            best = trial.delimiter;
            let has_enough = trial.boards() > 0 || trial.damaged() * 2 > records;
            if trial.is_clean() || has_enough && records > TRIALS[0] {
                break;
            }
        }
        Self::with(sample, is_all, notation, best, usize::MAX, &[])
    }

    /// Whether every row but a header has boards, and all are whole.
    fn is_clean(&self) -> bool {
        self.first <= 1
            && self.boards() > 0
            && self.damaged() == 0
            && !self.has_board[self.first..].contains(&false)
    }

    /// Whether it is CSV with no room for a board in any other field.
    fn cannot_be_bettered(&self) -> bool {
        let long_fields = self.fields.iter().filter(|field| field.len() > 80).count();
        self.width > 1
            && !self.delimiter.is_a_run()
            && self.is_clean()
            && long_fields == self.boards()
    }

    fn merit(&self) -> impl Ord + use<> {
        // Neither a stray space nor a board quoted in a prompt makes a CSV file one of spaces.
        let is_csv = self.width > 1 && !self.delimiter.is_a_run();
        let has_header = (0..self.first).any(|row| self.rows[row].fields.len() == self.width);
        let weight = if !is_csv {
            4
        } else if has_header {
            10
        } else {
            5
        };
        let is_any = self.delimiter == Delimiter::Any && self.width == 1;
        (self.boards() * weight, self.damaged(), self.width > 1, is_any)
    }

    /// Reads at most `most` records. A board that is spread over fields starts at each of `starts`.
    pub(super) fn with(
        sample: &'a [u8],
        is_all: bool,
        notation: Notation,
        delimiter: Delimiter,
        most: usize,
        starts: &[usize],
    ) -> Self {
        let mut survey = Self {
            sample,
            is_all,
            notation,
            delimiter,
            width: 0,
            rows: Vec::new(),
            fields: Vec::new(),
            columns: Vec::new(),
            first: 0,
            has_board: Vec::new(),
        };
        // Which lines that start with `#` are records depends on the width: at first, that of the
        // first row.
        let mut end = survey.split_rows(most);
        let usual = survey.usual_width().max(survey.named_width());
        let is_settled =
            survey.width == usual && survey.rows.first().is_none_or(|first| first.start == 0);
        survey.width = usual;
        if !is_settled && memchr::memchr(b'#', &sample[..end]).is_some() {
            end = survey.split_rows(most);
        }
        survey.is_all &= end == sample.len();
        survey.find_boards(starts);
        survey
    }

    /// Gives how many bytes they take.
    fn split_rows(&mut self, most: usize) -> usize {
        let (mut end, mut fields) = (Extent::default(), Vec::new());
        (self.rows, self.fields) = (Vec::new(), Vec::new());
        while end.bytes < self.sample.len()
            && self.rows.len() < most.min(MOST_FIELDS / 2)
            && self.fields.len() < MOST_FIELDS
        {
            let start = end.bytes;
            let manner = Manner { width: self.width, notation: self.notation, has_names: false };
            let record =
                split(&self.sample[start..], self.is_all, self.delimiter, manner, &mut fields);
            let Ok(Some(extent)) = record else { break };
            end += extent;
            if !fields.is_empty() {
                self.width = if self.width == 0 { fields.len() } else { self.width };
                self.rows.push(Row {
                    start,
                    end,
                    fields: self.fields.len()..self.fields.len() + fields.len(),
                });
                self.fields.append(&mut fields);
            }
        }
        end.bytes
    }

    /// The number of fields in a plain header, which holds even if every row lacks some.
    fn named_width(&self) -> usize {
        let header =
            self.rows.first().filter(|_| !self.delimiter.is_a_run()).map(|_| self.record(0));
        let is_plain = |header: &Record<'_>| {
            header::is_all_names(*header)
                && header.iter().any(header::is_usual)
                && !header.iter().any(|name| name.is_empty() || name.contains(&b' '))
        };
        header.filter(is_plain).map_or(0, |header| header.fields.len())
    }

    /// The commonest number of fields, and of equals the greatest.
    fn usual_width(&self) -> usize {
        let mut counts = HashMap::new();
        for run in self.rows.chunk_by(|one, next| one.fields.len() == next.fields.len()) {
            *counts.entry(run[0].fields.len()).or_insert(0) += run.len();
        }
        counts
            .into_iter()
            .max_by_key(|&(width, count)| (count, width))
            .map_or(0, |(width, _)| width)
    }

    fn find_boards(&mut self, starts: &[usize]) {
        let records: Vec<Record<'_>> = (0..self.rows.len()).map(|row| self.record(row)).collect();
        let manner = self.manner();
        let widest = records.iter().map(|record| record.fields.len()).max().unwrap_or(0);
        let beyond = (self.width..widest).map(|index| index..index + 1);
        let ranges = spread::columns(&records, self.width, starts).into_iter().chain(beyond);
        let mut columns: Vec<_> = ranges.map(|fields| (fields, Evidence::default())).collect();
        let (mut has_board, mut first, mut readings) = (Vec::new(), None, Vec::new());
        for (row, &record) in records.iter().enumerate() {
            let present =
                columns.iter().take_while(|(fields, _)| fields.start < record.fields.len());
            readings.clear();
            readings
                .extend(present.map(|(fields, _)| {
                    read_column(record, fields.clone(), manner, Seek::Either).0
                }));
            has_board
                .push(readings.iter().any(|reading| !reading.is_other()) && !is_counting(record));
            first = first.or(has_board[row].then_some(row));
            for ((_, evidence), reading) in
                columns.iter_mut().zip(&readings).filter(|_| first.is_some())
            {
                // In a row that is too wide, damage says nothing about the field that it is in.
                if reading.is_board() || record.fields.len() <= self.width {
                    evidence.add(row as u64, reading);
                }
            }
        }
        (self.first, self.columns, self.has_board) =
            (first.unwrap_or(records.len()), columns, has_board);
    }

    pub(super) fn manner(&self) -> Manner {
        let is_header = |row: usize| {
            self.rows[row].fields.len() == self.width && header::is_all_names(self.record(row))
        };
        let has_names = self.width > 1
            && !self.delimiter.is_a_run()
            && (0..self.rows.len().min(4)).any(is_header);
        Manner { width: self.width, notation: self.notation, has_names }
    }

    pub(super) fn record(&self, row: usize) -> Record<'_> {
        let Row { start, fields, .. } = &self.rows[row];
        Record { text: &self.sample[*start..], fields: &self.fields[fields.clone()] }
    }

    pub(super) fn board_columns(&self) -> impl Iterator<Item = &(Range<usize>, Evidence)> {
        let whole_boards = self.columns.iter().any(|(_, evidence)| evidence.boards > 0);
        self.columns.iter().filter(move |(_, evidence)| evidence.holds_boards(whole_boards))
    }

    pub fn boards(&self) -> usize {
        self.board_columns().map(|(_, evidence)| evidence.boards).sum()
    }

    pub fn damaged(&self) -> usize {
        self.board_columns().map(|(_, evidence)| evidence.damaged).sum()
    }

    /// How many rows are titles or the header, and whether the last of those is the header.
    pub(super) fn preamble(&self, boards: &[usize]) -> (usize, bool) {
        let before: Vec<Record<'_>> =
            (0..self.first.min(TRIALS[2])).map(|row| self.record(row)).collect();
        header::find(&before, boards, self.width)
    }

    /// Whether a header says that it is a table, however many of its rows are bad.
    fn is_headed(&self) -> bool {
        let boards: Vec<usize> = self.board_columns().map(|(fields, _)| fields.start).collect();
        let (rows @ 1.., true) = self.preamble(&boards) else { return false };
        let header = self.record(rows - 1);
        let is_named = boards.iter().filter_map(|&field| header.get(field)).any(header::is_usual);
        header.fields.len() == self.width
            && if self.width > 1 {
                is_named || !self.delimiter.is_a_run()
            } else {
                is_named && !self.is_titled()
            }
    }

    /// Whether it is so clearly a table that no other layout need be tried.
    pub fn is_plain(&self) -> bool {
        let with_board = self.has_board.iter().filter(|&&found| found).count();
        let is_full =
            || with_board * 10 >= self.rows.len().saturating_sub(1) * 9 && !self.is_prose();
        self.boards() > 0 && (is_full() || self.is_headed())
    }

    /// Whether it is a table, given that so many boards can be picked out of its text. A CSV file
    /// may quote its boards in a prompt, but words in columns are more likely sentences.
    pub fn explains(&self, quoted: usize) -> bool {
        (self.is_headed() || !self.is_prose())
            && self.boards() * if self.delimiter.is_a_run() { 1 } else { 2 } >= quoted
    }

    fn board_rows(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.rows.len()).filter(|&row| self.has_board[row])
    }

    fn line(&self, row: usize) -> &[u8] {
        self.sample[self.rows[row].start..self.rows[row].end.bytes].trim_ascii()
    }

    /// Whether a row is words, which are not divided as the rows with boards are.
    fn is_text(&self, row: usize) -> bool {
        let width = self.rows.get(self.first).map_or(0, |first| first.fields.len());
        !self.has_board[row]
            && (width == 1 || self.rows[row].fields.len() != width)
            && header::is_text(self.record(row))
    }

    /// Whether the lines with no board are text about boards, rather than damaged records: there
    /// is a title for every board, or boards stand alone among many different sentences.
    fn is_prose(&self) -> bool {
        let is_bare = |row: usize| self.has_board[row] && self.rows[row].fields.len() == 1;
        let is_sentence = |&row: &usize| {
            self.is_text(row) && memchr::memchr_iter(b' ', self.line(row)).count() >= 2
        };
        let sentences = || (0..self.rows.len()).filter(is_sentence).map(|row| stem(self.line(row)));
        self.is_titled()
            || !(1..self.rows.len()).any(|row| is_bare(row - 1) && is_bare(row))
                && sentences().collect::<HashSet<_>>().len() > self.board_rows().count() * 2
    }

    fn is_titled(&self) -> bool {
        let count = self.board_rows().count();
        // One title with one board after it is a header.
        if count < 2 || !self.board_rows().all(|row| row > 0 && self.is_text(row - 1)) {
            return false;
        }
        let titles = self.board_rows().map(|row| self.line(row - 1));
        let is_label = |title: &[u8]| title.ends_with(b":") || header::is_usual(title);
        let stems: HashSet<Vec<u8>> = titles.clone().map(stem).collect();
        // A word that comes again and again, such as `timeout`, stands for a lost board.
        let are_distinct = titles.clone().collect::<HashSet<_>>().len() == count;
        (count > 2 || stems.len() == 1) && (are_distinct || titles.clone().all(is_label))
    }
}
