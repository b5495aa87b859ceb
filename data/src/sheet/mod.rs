//! A run of records, by column: what every format gives, and the kernels take.

mod buffer;
mod column;
mod loans;
mod spans;
mod tags;

use std::sync::Arc;

pub use buffer::{Buffer, PAGE};
pub use column::{Boards, Column, Detour};
pub use loans::{Loans, Stretch};
pub use spans::{Span, Spans};
pub use tags::Tags;

use crate::place::{Location, Locator, Place};
use crate::plan::Plan;
use crate::value::Damage;

/// Values after which a sheet is handed on.
const MOST_VALUES: usize = 8192;
/// About how many bytes a value takes, with its span and its verdict.
const VALUE_WEIGHT: usize = 128;

/// How far a reader has come.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    /// In bytes of text, or else in rows.
    pub position: u64,
    pub lines: u64,
    /// Records of a table, items of a JSON array, or rows.
    pub items: u64,
}

impl Mark {
    pub fn rows(count: u64) -> Self {
        Self { position: count, lines: 0, items: count }
    }
}

impl std::ops::AddAssign for Mark {
    fn add_assign(&mut self, more: Self) {
        self.position += more.position;
        self.lines += more.lines;
        self.items += more.items;
    }
}

/// What stretch of its input a sheet covers.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    /// Its lines and items are known only once all earlier sheets are.
    pub start: Mark,
    pub length: Mark,
}

/// What is counted beside the records.
#[derive(Clone, Copy, Default)]
pub struct Asides {
    pub short_records: u64,
    pub other_lines: u64,
    pub other_boards: u64,
}

pub struct Sheet {
    /// The bytes of the records, for formats of text. Boards may lie in it.
    pub text: Buffer,
    pub rows: Rows,
}

/// A row has a value or a gap in each column. It is a whole record, unless a field holds several
/// values: then further rows continue it.
pub struct Rows {
    pub plan: Arc<Plan>,
    /// One for each field of the plan.
    pub columns: Vec<Column>,
    pub len: usize,
    pub spans: Spans,
    /// The rows that belong to the same record as the row before.
    pub continued: Vec<u32>,
    /// The paths of those records that are not a whole line or item.
    pub paths: Vec<(u32, String)>,
    pub loans: Loans,
    pub tags: Tags,
    pub asides: Asides,
    pub extent: Extent,
    /// Whether answers from another input will be added, which spares most puzzles their own check.
    /// It is only a hint to the reader, and outlasts [`reset`](Self::reset).
    pub awaits_answers: bool,
}

impl Sheet {
    pub fn new() -> Self {
        Self { text: Buffer::default(), rows: Rows::new(&Plan::empty()) }
    }

    /// About how many bytes it holds.
    pub fn weight(&self) -> usize {
        self.text.len() + self.rows.len * self.rows.columns.len() * VALUE_WEIGHT
    }
}

impl Rows {
    pub fn new(plan: &Arc<Plan>) -> Self {
        let mut rows = Self {
            plan: plan.clone(),
            columns: Vec::new(),
            len: 0,
            spans: Spans::default(),
            continued: Vec::new(),
            paths: Vec::new(),
            loans: Loans::default(),
            tags: Tags::default(),
            asides: Asides::default(),
            extent: Extent::default(),
            awaits_answers: false,
        };
        rows.reset(plan, Mark::default());
        rows
    }

    /// Empties it, and keeps its memory.
    pub fn reset(&mut self, plan: &Arc<Plan>, start: Mark) {
        self.plan = plan.clone();
        self.columns.resize_with(plan.fields.len(), Column::default);
        for column in &mut self.columns {
            column.reset(plan.sizes);
        }
        self.len = 0;
        self.spans.clear();
        self.continued.clear();
        self.paths.clear();
        self.loans.clear();
        self.tags.clear();
        self.asides = Asides::default();
        self.extent = Extent { start, length: Mark::default() };
    }

    /// How many more rows it takes.
    pub fn room(&self) -> usize {
        rows_in_a_sheet(self.columns.len()).saturating_sub(self.len)
    }

    /// The number of the next line or item, whichever the plan counts.
    pub fn next_number(&self) -> u32 {
        self.numbered(self.extent.length) as u32
    }

    pub fn counts_lines(&self) -> bool {
        matches!(self.plan.locator, Locator::Line | Locator::JsonLine)
    }

    /// The lines or the items of a mark, whichever the plan counts.
    pub fn numbered(&self, mark: Mark) -> u64 {
        if self.counts_lines() { mark.lines } else { mark.items }
    }

    /// Ends a row to which each column has been given a value or a gap.
    #[inline]
    pub fn end_row(&mut self, span: Span, continues: bool) {
        if continues {
            self.continued.push(self.len as u32);
        }
        self.spans.push(self.len, span, 0);
        self.len += 1;
    }

    /// Adds a row that has nothing but one fault, in its first field.
    pub fn push_fault(&mut self, damage: Damage, detour: Detour, span: Span, continues: bool) {
        let Some((first, others)) = self.columns.split_first_mut() else { return };
        first.divert(detour);
        first.push_damage(damage);
        for column in others {
            column.push_gap();
        }
        self.end_row(span, continues);
    }

    /// The first row of the record that has this one.
    #[inline]
    pub fn record_start(&self, row: u32) -> u32 {
        let Ok(last) = self.continued.binary_search(&row) else { return row };
        // A binary search finds the first of the continued rows that lead up to this one unbroken.
        let leads_here = |index: usize| row - self.continued[index] == (last - index) as u32;
        let (mut low, mut high) = (0, last);
        while low < high {
            let middle = low.midpoint(high);
            if leads_here(middle) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        self.continued[low] - 1
    }

    /// The line or item of a row, from 0.
    pub fn number(&self, row: usize) -> u64 {
        self.numbered(self.extent.start) + u64::from(self.spans.get(row).number)
    }

    /// The place of the record that starts at this row.
    pub fn place(&self, row: usize) -> Place {
        let path = self.paths.binary_search_by_key(&(row as u32), |(row, _)| *row);
        let path = path.map_or("", |found| &self.paths[found].1);
        self.plan.locator.place(&self.plan.file, self.number(row), path)
    }

    /// Where the value in this row and column is.
    pub fn location(&self, row: usize, column: usize) -> Location {
        if let Some(elsewhere) = self.loans.location(row, column) {
            return elsewhere;
        }
        let field = &self.plan.fields[column];
        let (within, label) = match self.columns[column].detour(row) {
            Some(Detour::Path(path)) => (path.as_str(), &field.label),
            Some(Detour::Field(label)) => ("", label),
            None => (field.within.as_str(), &field.label),
        };
        let place = self.plan.locator.place(&field.file, self.number(row), within);
        Location { place, field: label.clone() }
    }

    /// Rows with no boards, which answer [`location`](Self::location) in place of these. They are
    /// light enough to be kept after the sheet has been filled again.
    pub fn take_places(&mut self) -> Self {
        Self {
            columns: self.columns.iter_mut().map(Column::take_detours).collect(),
            spans: self.spans.clone(),
            loans: std::mem::take(&mut self.loans),
            extent: self.extent,
            ..Self::new(&self.plan)
        }
    }
}

pub fn rows_in_a_sheet(columns: usize) -> usize {
    (MOST_VALUES / columns.max(1)).max(1)
}
