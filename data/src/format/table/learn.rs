//! From a survey to a table: which fields it shows to the plan, and under what names.

use std::sync::Arc;

use super::header::is_usual;
use super::heading::{Heading, label};
use super::layout::TableLayout;
use super::library;
use super::record::{Table, sample_column};
use super::split::Delimiter;
use super::survey::{SampledColumn, TableSurvey};
use crate::format::text::remarks;
use crate::options::Options;
use crate::place::{Label, Locator};
use crate::plan::{Candidate, Evidence, FileFormat, Plan, select};
use crate::value::is_most;

impl TableSurvey<'_> {
    pub fn into_layout(self, file: &Arc<str>, options: &Options) -> TableLayout {
        if options.names_fields() {
            self.layout_of_named(file, options)
        } else if self.is_hodoku_library() {
            let columns = vec![(library::BOARD_FIELD + 1).to_string()];
            self.layout_of_named(file, &Options { columns, ..options.clone() })
        } else {
            self.layout(file, options, &[])
        }
    }

    fn is_hodoku_library(&self) -> bool {
        let entries =
            (0..self.rows.len()).filter(|&row| library::board_of_entry(self.line(row)).is_some());
        self.delimiter == Delimiter::Byte(b':') && is_most(entries.count(), self.rows.len())
    }

    /// A flag may name a field with no board, or the first cell of a board that is spread over
    /// fields, so the sample is surveyed again with those in mind.
    fn layout_of_named(&self, file: &Arc<str>, options: &Options) -> TableLayout {
        let mut headers = self.possible_headers().chain([Vec::new()]);
        let named = headers.find_map(|names| self.named_under(&names, options)).unwrap_or_default();
        Self::with(self.sample, self.delimiter, &named).layout(file, options, &named)
    }

    /// The fields that flags name, if a header with these names has them all.
    fn named_under(&self, names: &[String], options: &Options) -> Option<Vec<usize>> {
        let widest = self.columns.last().map_or(0, |last| last.group.fields.end);
        let candidate = |index| Candidate::new(label(names, index), index + 1, Evidence::default());
        let candidates: Vec<Candidate> = (0..widest).map(candidate).collect();
        let selection = select(&candidates, options);
        let named = (0..widest).filter(|&index| selection.chosen[index].is_some());
        selection.unmatched.is_empty().then(|| named.collect())
    }

    /// `named` are the fields that flags name.
    fn layout(&self, file: &Arc<str>, options: &Options, named: &[usize]) -> TableLayout {
        let boards = self.board_fields(named);
        let heading = self.heading(&boards);
        let mut groups: Vec<_> = self.columns.iter().map(|column| column.group.clone()).collect();
        let mut candidates = self.candidates(&heading);

        // A field beyond the header is watched, and is no column.
        let is_bounded = self.is_bounded_by(&heading.names, &boards);
        if is_bounded {
            let is_beyond = |field: usize| field >= heading.names.len() && !named.contains(&field);
            while groups.pop_if(|last| is_beyond(last.fields.start)).is_some() {
                candidates.pop();
            }
        }
        let (cuts_remarks, notation) = (self.delimiter.is_a_run(), self.sample.notation);
        let leftovers = remarks::leftovers(&self.unread_lines(), cuts_remarks, notation);
        let plan = Plan::new(file, FileFormat::Lines, Locator::Line).with_leftovers(leftovers);
        let table = Table {
            plan: Arc::new(plan.for_fields(&candidates, options)),
            delimiter: self.delimiter,
            dialect: self.dialect(),
            header: heading.header.clone(),
            is_bounded,
            groups,
            candidates,
            options: options.clone(),
            is_sheet: false,
        };
        TableLayout { table, heading }
    }

    /// The text after the last field of each row, and between the rows. A row that starts as a
    /// comment does is not among it.
    fn unread_lines(&self) -> Vec<u8> {
        let (mut text, mut at) = (Vec::new(), 0);
        for (index, row) in self.rows.iter().enumerate() {
            text.extend(&self.sample.text[at..row.start]);
            let end = self.record(index).fields.last().map_or(0, |last| last.end);
            let rest = &self.sample.text[row.start + end..row.end.bytes];
            if rest.contains(&b'#') {
                text.extend([b"_ ", rest].concat());
            }
            at = row.end.bytes;
        }
        text.extend(if self.sample.is_all { &self.sample.text[at..] } else { &[] });
        text
    }

    /// Where the boards start in a record: by content, or else by the first row, or else by flags.
    fn board_fields(&self, named: &[usize]) -> Vec<usize> {
        let mut boards = self.board_starts();
        if boards.is_empty() && !self.rows.is_empty() {
            let names = self.record(0).iter().enumerate();
            boards.extend(names.filter(|(_, name)| is_usual(name)).map(|(field, _)| field));
        }
        if boards.is_empty() { named.to_vec() } else { boards }
    }

    /// One for each column of the survey.
    fn candidates(&self, heading: &Heading) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for SampledColumn { group, evidence } in &self.columns {
            let label = match label(&heading.names, group.fields.start) {
                Label::Number(_) if self.columns.len() == 1 => Label::Sole,
                label => label,
            };
            candidates.push(Candidate::new(label, group.fields.start + 1, evidence.clone()));
        }
        // The survey left out all rows before the first board, but those under the heading are records.
        let dialect = self.dialect();
        for row in heading.rows..self.first {
            let record = self.record(row);
            for (column, candidate) in self.columns.iter().zip(&mut candidates) {
                if column.group.fields.start >= record.fields.len() {
                    break;
                }
                candidate.evidence.add(row as u64, sample_column(record, &column.group, dialect));
            }
        }
        candidates
    }

    /// Whether these names say which fields there are. A line that does not reach the first board
    /// is only a title, and so is a single name unless it is a usual one above single fields.
    fn is_bounded_by(&self, names: &[String], boards: &[usize]) -> bool {
        let reaches_a_board = boards.first().is_some_and(|&first| first < names.len());
        reaches_a_board && (names.len() > 1 || self.width == 1 && is_usual(names[0].as_bytes()))
    }
}
