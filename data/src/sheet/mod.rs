//! A run of records, by column: what every format gives, and the kernels take.

mod buffer;
mod column;
mod lines;
mod loans;
mod pairs;
mod spans;
mod tags;

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

pub use buffer::{Buffer, PAGE};
pub use column::{Column, ColumnBoards, Detour};
pub use loans::{Loans, Stretch};
use pairs::GAP;
pub use pairs::{PairValues, Paired};
pub use spans::{Span, Spans};
use tags::AllTags;
pub use tags::Tags;

use crate::place::{Location, Locator, Place, key_step};
use crate::plan::{Plan, TagUse};
use crate::value::{Damage, Digits};

/// Values after which a sheet is handed on.
const MOST_VALUES: usize = 8192;
/// About how many bytes a value takes, with its span and its verdict.
const VALUE_WEIGHT: usize = 128;

/// How far a reader has come.
#[derive(Clone, Copy, Default)]
pub struct Position {
    /// In bytes of text, or else in rows.
    pub position: u64,
    pub lines: u64,
    /// Records of a table, items of a JSON array, or rows.
    pub items: u64,
}

impl Position {
    pub fn rows(count: u64) -> Self {
        Self { position: count, lines: 0, items: count }
    }
}

impl std::ops::AddAssign for Position {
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
    pub start: Position,
    pub length: Position,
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
    pub tags: AllTags,
    pub asides: Asides,
    pub extent: Extent,
    /// Whether answers from another input will be added, which spares most puzzles their own check.
    /// It is only a hint to the reader, and outlasts [`reset`](Self::reset).
    pub awaits_answers: bool,
    /// For a reference: the puzzles that are only quoted, as examples are, each with its row.
    pub quoted: Vec<(u32, Digits)>,
    /// What these rows were made of, if they are pairs by order.
    paired: Option<Box<Paired>>,
}

impl Sheet {
    pub fn new() -> Self {
        Self { text: Buffer::default(), rows: Rows::new(&Plan::empty()) }
    }

    /// The part of the text that its records cover.
    pub fn own_text(&self) -> Range<usize> {
        self.rows.paired.as_ref().map_or(0..self.text.len(), |paired| paired.text.clone())
    }

    /// Puts so many empty rows after each row, which continue its record.
    pub fn make_room(&mut self, further: &[usize]) {
        let plan = self.rows.plan.clone();
        let mut old = std::mem::replace(&mut self.rows, Rows::new(&plan));
        let rows = &mut self.rows;
        (rows.extent, rows.asides) = (old.extent, old.asides);
        let (mut picks, places) = (Vec::new(), Arc::new(old.take_places()));
        for (row, &further) in further.iter().enumerate() {
            rows.paths.extend(old.path(row).map(|path| (rows.len as u32, path.into())));
            for column in 0..old.columns.len() {
                rows.loans.push(column, rows.len, &places, Stretch { column, rows: row..row + 1 });
            }
            for index in 0..=further {
                picks.push(if index == 0 { row as u32 } else { GAP });
                rows.tags.copy(rows.len, &old.tags, row);
                rows.end_row(
                    old.spans.get(row),
                    index > 0 || old.record_start(row as u32) != row as u32,
                );
            }
        }
        for (column, old) in rows.columns.iter_mut().zip(&old.columns) {
            column.pick_from(old, &self.text, &picks);
        }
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
            tags: AllTags::default(),
            asides: Asides::default(),
            extent: Extent::default(),
            awaits_answers: false,
            quoted: Vec::new(),
            paired: None,
        };
        rows.reset(plan, Position::default());
        rows
    }

    /// Empties it, and keeps its memory.
    pub fn reset(&mut self, plan: &Arc<Plan>, start: Position) {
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
        self.quoted.clear();
        self.asides = Asides::default();
        self.extent = Extent { start, length: Position::default() };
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
    pub fn numbered(&self, mark: Position) -> u64 {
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
        before_run(&self.continued, row).unwrap_or(0)
    }

    /// The row and the column of the puzzle that an answer is compared with, board or not.
    #[inline]
    pub fn puzzle_of(&self, row: usize, column: usize) -> Option<(usize, usize)> {
        let puzzles = self.plan.fields[column].puzzle()?;
        Some((self.columns[puzzles].latest_value(row)?, puzzles))
    }

    /// The rows of the record that starts at this one. It goes on if a field has several values.
    pub fn record(&self, start: usize) -> Range<usize> {
        let later = &self.continued[self.continued.partition_point(|&row| row as usize <= start)..];
        let own = later.iter().zip(start + 1..).take_while(|&(&row, next)| row as usize == next);
        start..start + 1 + own.count()
    }

    /// The rows whose answers are only steps on the way.
    pub fn steps(&self) -> &[u32] {
        self.paired.as_ref().map_or(&[], |paired| &paired.steps)
    }

    /// The rows, the row and the column in which the reader put a value.
    #[inline]
    fn as_read(&self, row: usize, column: usize) -> (&Self, usize, usize) {
        match &self.paired {
            Some(paired) => (&paired.read, paired.row_of(row, column), 0),
            None => (self, row, column),
        }
    }

    /// The spans of the first and the last value of the record that starts at this row.
    fn ends_of(&self, start: usize) -> [Span; 2] {
        let last = if self.paired.is_some() { self.record(start).end - 1 } else { start };
        [self.as_read(start, 0), self.as_read(last, 1)].map(|(read, row, _)| read.spans.get(row))
    }

    /// Where the record that starts at this row lies in the text.
    pub fn text_of(&self, start: usize) -> Range<usize> {
        let [first, last] = self.ends_of(start);
        first.start as usize..last.end as usize
    }

    /// The lines or items of the record that starts at this row, from 0.
    pub fn numbers_of(&self, start: usize) -> RangeInclusive<u64> {
        let [first, last] = self.ends_of(start).map(|span| u64::from(span.number));
        let before = self.numbered(self.extent.start);
        before + first..=before + last
    }

    /// Whether two records may lie in one line or item.
    pub fn may_share_text(&self) -> bool {
        !self.paths.is_empty() || self.paired.is_some()
    }

    /// The line or item of a value from 0, and where it is if not in its usual place.
    #[inline(always)]
    pub fn whereabouts(&self, row: usize, column: usize) -> (u64, Option<&Detour>) {
        let (read, row, column) = self.as_read(row, column);
        let number = self.numbered(self.extent.start) + u64::from(read.spans.get(row).number);
        (number, read.columns[column].detour(row))
    }

    /// The path from a map to something `within` the record in this row, if that has a key.
    #[inline]
    pub fn path_by_key(&self, row: usize, column: usize, within: &str) -> Option<String> {
        let (read, row, _) = self.as_read(row, column);
        let key = read.tags[TagUse::Key].get(row)?;
        Some(key_step(&String::from_utf8_lossy(key)) + within)
    }

    fn path(&self, row: usize) -> Option<&str> {
        let found = self.paths.binary_search_by_key(&(row as u32), |(row, _)| *row);
        found.ok().map(|found| self.paths[found].1.as_str())
    }

    /// The place of the record that starts at this row.
    pub fn place(&self, start: usize) -> Place {
        let (read, row, _) = self.as_read(start, 0);
        let (number, path) = (*self.numbers_of(start).start(), read.path(row).unwrap_or_default());
        let by_key = self.path_by_key(start, 0, path);
        self.plan.locator.place(&self.plan.file, number, by_key.as_deref().unwrap_or(path))
    }

    /// Where the value in this row and column is.
    pub fn location(&self, row: usize, column: usize) -> Location {
        if let Some(elsewhere) = self.loans.location(row, column) {
            return elsewhere;
        }
        let (field, (number, detour)) = (&self.plan.fields[column], self.whereabouts(row, column));
        let (within, label) = match detour {
            Some(Detour::Path(path)) => (&**path, &field.label),
            Some(Detour::Field(label)) => ("", label),
            Some(Detour::Puzzle) => return self.location(row, field.puzzle().unwrap_or(0)),
            None => (field.within.as_str(), &field.label),
        };
        let by_key = self.path_by_key(row, column, within);
        let mut place =
            self.plan.locator.place(&field.file, number, by_key.as_deref().unwrap_or(within));
        let (read, row, column) = self.as_read(row, column);
        if let Some(line) = read.columns[column].lines.get(row) {
            place.line = Some(self.extent.start.lines + u64::from(line) + 1);
        }
        Location { place, field: label.clone() }
    }

    /// Notes the puzzles among the boards that the next row quotes.
    pub fn quote(&mut self, boards: impl IntoIterator<Item = Digits>) {
        let puzzles = boards.into_iter().filter(|board| board.contains(&0));
        self.quoted.extend(puzzles.map(|puzzle| (self.len as u32, puzzle)));
    }

    /// Rows with no boards, which answer [`location`](Self::location) in place of these. They are
    /// light enough to be kept after the sheet has been filled again.
    pub fn take_places(&mut self) -> Self {
        Self {
            columns: self.columns.iter_mut().map(Column::take_detours).collect(),
            spans: self.spans.clone(),
            tags: self.tags.only(TagUse::Key),
            loans: std::mem::take(&mut self.loans),
            extent: self.extent,
            ..Self::new(&self.plan)
        }
    }
}

pub fn rows_in_a_sheet(columns: usize) -> usize {
    (MOST_VALUES / columns.max(1)).max(1)
}

/// The last row up to this one that is not among the sorted `rows`.
#[inline]
fn before_run(rows: &[u32], row: u32) -> Option<u32> {
    let Ok(last) = rows.binary_search(&row) else { return Some(row) };
    // A binary search finds the first of the rows that lead up to this one unbroken.
    let leads_here = |index: usize| row - rows[index] == (last - index) as u32;
    let (mut low, mut high) = (0, last);
    while low < high {
        let middle = low.midpoint(high);
        if leads_here(middle) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    rows[low].checked_sub(1)
}
