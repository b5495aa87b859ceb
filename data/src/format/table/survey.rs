//! Reading a sample as a table with one delimiter: its rows, its width, and where it has boards.

use std::collections::HashMap;
use std::ops::Range;

use super::header::{self, is_counting};
use super::record::sample_column;
use super::split::{Delimiter, Dialect, SplitLength, TableRecord, split};
use super::spread;
use crate::format::text::is_comment;
use crate::limits;
use crate::plan::Evidence;
use crate::source::lines;
use crate::tree::SampledValue;
use crate::tree::spread::FieldGroup;
use crate::value::Notation;

/// A survey holds no more rows or fields than this.
const MOST_ROWS: usize = 1 << 18;
const MOST_FIELDS: usize = 1 << 19;

/// The start of a text.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    pub text: &'a [u8],
    /// Whether the input has no more.
    pub is_all: bool,
    pub notation: Notation,
}

pub(super) struct SampledRow {
    pub start: usize,
    /// From the start of the sample to the end of this row.
    pub end: SplitLength,
    /// Which of the survey's fields are its own.
    fields: Range<usize>,
    /// Whether it has something like a board.
    pub has_board: bool,
}

/// One value of each record.
pub(super) struct SampledColumn {
    pub group: FieldGroup,
    /// What it holds from the first row with a board on.
    pub evidence: Evidence,
}

pub struct TableSurvey<'a> {
    /// It is all only if the rows are.
    pub(super) sample: Sample<'a>,
    pub(super) delimiter: Delimiter,
    /// The usual number of fields.
    pub(super) width: usize,
    pub(super) rows: Vec<SampledRow>,
    /// The fields of all rows, each from the start of its row.
    pub(super) fields: Vec<Range<usize>>,
    pub(super) columns: Vec<SampledColumn>,
    /// The first row with something like a board.
    pub(super) first: usize,
}

impl<'a> TableSurvey<'a> {
    /// Reads all of the sample. A board that is spread over fields starts at each of `told_starts`.
    pub fn with(sample: Sample<'a>, delimiter: Delimiter, told_starts: &[usize]) -> Self {
        Self::of_first_rows(sample, delimiter, MOST_ROWS, told_starts)
    }

    pub(super) fn of_first_rows(
        sample: Sample<'a>,
        delimiter: Delimiter,
        most_rows: usize,
        told_starts: &[usize],
    ) -> Self {
        let (rows, fields, columns) = Default::default();
        let mut survey = Self { sample, delimiter, width: 0, rows, fields, columns, first: 0 };
        // Which lines that start as comments are records depends on the width. At first that is the
        // width of the first row, and if it proves wrong the rows are split again.
        let mut end = survey.split_rows(most_rows);
        let usual = survey.usual_width().max(survey.named_width());
        let was_right =
            survey.width == usual && survey.rows.first().is_none_or(|first| first.start == 0);
        survey.width = usual;
        if !was_right && lines(&sample.text[..end], true).any(is_comment) {
            end = survey.split_rows(most_rows);
        }
        survey.sample.is_all &= end == sample.text.len();
        survey.find_boards(told_starts);
        survey
    }

    /// Gives how many bytes the rows take.
    fn split_rows(&mut self, most_rows: usize) -> usize {
        let Sample { text, is_all, notation } = self.sample;
        let (mut end, mut fields) = (SplitLength::default(), Vec::new());
        self.rows.clear();
        self.fields.clear();
        while end.bytes < text.len()
            && self.rows.len() < most_rows
            && self.fields.len() < MOST_FIELDS
        {
            let start = end.bytes;
            let dialect = Dialect { width: self.width, notation, has_names: false };
            let Ok(Some(extent)) =
                split(&text[start..], is_all, self.delimiter, dialect, &mut fields)
            else {
                break;
            };
            end += extent;
            if fields.is_empty() {
                continue;
            }
            if self.width == 0 {
                self.width = fields.len();
            }
            let own = self.fields.len()..self.fields.len() + fields.len();
            self.rows.push(SampledRow { start, end, fields: own, has_board: false });
            self.fields.append(&mut fields);
        }
        end.bytes
    }

    /// The number of fields in a plain header, which holds even if every row lacks some. It is 0
    /// if there is no such header.
    fn named_width(&self) -> usize {
        if self.rows.is_empty() || self.delimiter.is_a_run() {
            return 0;
        }
        let first = self.record(0);
        let is_plain = header::is_all_names(first)
            && first.iter().any(header::is_usual)
            && first.iter().all(|name| !name.is_empty() && !name.contains(&b' '));
        if is_plain { first.fields.len() } else { 0 }
    }

    /// The commonest number of fields, and of equals the greatest.
    fn usual_width(&self) -> usize {
        let mut counts = HashMap::new();
        for run in self.rows.chunk_by(|one, next| one.fields.len() == next.fields.len()) {
            *counts.entry(run[0].fields.len()).or_insert(0) += run.len();
        }
        let commonest = counts.into_iter().max_by_key(|&(width, count)| (count, width));
        commonest.map_or(0, |(width, _)| width)
    }

    /// Groups the fields into columns, and samples those.
    fn find_boards(&mut self, told_starts: &[usize]) {
        let records: Vec<TableRecord<'_>> =
            (0..self.rows.len()).map(|row| self.record(row)).collect();
        let widest = records.iter().map(|record| record.fields.len()).max().unwrap_or(0);
        let groups = spread::groups(&records, self.width, told_starts, self.sample.notation.sizes)
            .into_iter();
        let mut columns: Vec<SampledColumn> = (groups
            .chain((self.width..widest).map(FieldGroup::single)))
        .map(|group| SampledColumn { group, evidence: Evidence::default() })
        .collect();

        let (dialect, mut values) = (self.dialect(), Vec::<SampledValue>::new());
        let (mut board_rows, mut has_begun) = (Vec::new(), false);
        for (row, &record) in records.iter().enumerate() {
            let present =
                columns.iter().take_while(|column| column.group.fields.start < record.fields.len());
            values.clear();
            values.extend(present.map(|column| sample_column(record, &column.group, dialect)));
            if values.iter().any(|value| !value.reading.is_other()) && !is_counting(record) {
                board_rows.push(row);
                has_begun = true;
            }
            // In a row that is too wide, damage says nothing about the field that it is in.
            let fits = record.fields.len() <= self.width;
            for (column, value) in columns.iter_mut().zip(values.drain(..)) {
                if has_begun && (fits || value.reading.is_board()) {
                    column.evidence.add(row as u64, value);
                }
            }
        }
        self.first = board_rows.first().copied().unwrap_or(self.rows.len());
        self.columns = columns;
        for row in board_rows {
            self.rows[row].has_board = true;
        }
    }

    /// Whether one byte divides several fields, as in CSV.
    pub(super) fn is_csv(&self) -> bool {
        self.width > 1 && !self.delimiter.is_a_run()
    }

    pub(super) fn has_usual_width(&self, row: usize) -> bool {
        self.rows[row].fields.len() == self.width
    }

    pub(super) fn dialect(&self) -> Dialect {
        let is_header =
            |row: usize| self.has_usual_width(row) && header::is_all_names(self.record(row));
        let has_names =
            self.is_csv() && (0..self.rows.len().min(limits::ROWS_OF_A_HEADING)).any(is_header);
        Dialect { width: self.width, notation: self.sample.notation, has_names }
    }

    pub(super) fn record(&self, row: usize) -> TableRecord<'_> {
        let SampledRow { start, fields, .. } = &self.rows[row];
        TableRecord { text: &self.sample.text[*start..], fields: &self.fields[fields.clone()] }
    }

    /// The text of a row, without the spaces and the line end around it.
    pub(super) fn line(&self, row: usize) -> &[u8] {
        self.sample.text[self.rows[row].start..self.rows[row].end.bytes].trim_ascii()
    }

    fn board_columns(&self) -> impl Iterator<Item = &SampledColumn> {
        let has_whole_boards = self.columns.iter().any(|column| column.evidence.boards > 0);
        self.columns.iter().filter(move |column| column.evidence.holds_boards(has_whole_boards))
    }

    /// The field at which each column of boards starts.
    pub(super) fn board_starts(&self) -> Vec<usize> {
        self.board_columns().map(|column| column.group.fields.start).collect()
    }

    pub(super) fn boards(&self) -> usize {
        self.board_columns().map(|column| column.evidence.boards).sum()
    }

    pub(super) fn damaged(&self) -> usize {
        self.board_columns().map(|column| column.evidence.damaged).sum()
    }

    /// The titles and the header. `boards` are the first fields of the boards.
    pub(super) fn preamble(&self, boards: &[usize]) -> header::Preamble {
        let rows = 0..self.first.min(limits::MOST_TITLES);
        let records: Vec<TableRecord<'_>> = rows.map(|row| self.record(row)).collect();
        // In a short file, lines of words may have given the usual width.
        header::find(&records, boards, if self.has_bare_boards() { 1 } else { self.width })
    }

    /// Whether it has boards, and each is alone on its line.
    pub(super) fn has_bare_boards(&self) -> bool {
        let mut with_boards = self.rows.iter().filter(|row| row.has_board).peekable();
        !self.is_csv()
            && with_boards.peek().is_some()
            && with_boards.all(|row| row.fields.len() == 1)
    }
}
