//! The careful reader of a table's records.

mod shape;
mod watch;

use std::ops::Range;
use std::sync::Arc;

use super::split::{Delimiter, Dialect, TableRecord, split};
use super::spread::read_spread;
use crate::failure::Result;
use crate::format::text::{Block, Decoder, Shape, Step, after_line};
use crate::options::Options;
use crate::place::Label;
use crate::plan::{Candidate, Plan};
use crate::sheet::{Column, Detour, Rows, Span};
use crate::tree::spread::FieldGroup;
use crate::tree::{SampledValue, read_counting};
use crate::value::{
    Damage, Digits, Reading, Seek, Sought, all_boards, has_words_and_room, read_text, skim,
    usual_damage,
};
use shape::FreeField;
use watch::Find;

/// Lines that are tried as the start of a record, before the first is taken on trust. A wrong guess
/// costs only time.
const SEAMS_TRIED: usize = 256;

#[derive(Clone)]
pub struct Table {
    pub plan: Arc<Plan>,
    pub delimiter: Delimiter,
    pub dialect: Dialect,
    /// The fields of the header, if there is one.
    pub header: Option<Vec<Vec<u8>>>,
    /// Whether the header says which fields there are.
    pub is_bounded: bool,
    /// The fields of each candidate: one, or one for each cell.
    pub groups: Vec<FieldGroup>,
    pub candidates: Vec<Candidate>,
    pub options: Options,
    /// Whether a record is one line whatever it holds, as a row of a sheet is.
    pub is_sheet: bool,
}

impl Table {
    /// Files that were joined repeat their header.
    fn is_header_again(&self, record: TableRecord<'_>) -> bool {
        self.header.as_ref().is_some_and(|header| record.iter().eq(header))
    }

    /// The fields of a column of the plan.
    pub(super) fn group_of(&self, column: usize) -> &FieldGroup {
        &self.groups[self.plan.fields[column].source]
    }

    /// Whether a board in this field, which is not checked, means that the plan is wrong.
    pub(super) fn watches(&self, field: usize) -> bool {
        let source = self.groups.partition_point(|group| group.fields.end <= field);
        !self.options.names_fields() && !self.plan.ignores(source)
    }

    /// How many fields of a record belong to a candidate.
    pub(super) fn known_fields(&self) -> usize {
        self.groups.last().map_or(0, |last| last.fields.end)
    }

    /// Gives each column its value from `record`, which lies at `at` in `text`.
    fn push(&self, text: &[u8], at: usize, record: TableRecord<'_>, rows: &mut Rows) {
        let mut is_short = false;
        for (index, column) in rows.columns.iter_mut().enumerate() {
            let group = self.group_of(index);
            let first = record.fields.get(group.fields.start);
            // With no header, nothing says that a record must have its later boards.
            if first.is_none() && index > 0 && self.header.is_none() {
                column.push_gap();
                is_short = true;
                continue;
            }
            let place = match first {
                Some(field) if group.fields.len() == 1 => at + field.start..at + field.end,
                _ => 0..0,
            };
            let seek = self.plan.fields[index].seek;
            let sought = read_column(record, group, self.dialect, seek);
            rows.asides.other_boards += sought.other_boards;
            column.push(text, place, &sought, self.plan.blank);
        }
        rows.asides.short_records += u64::from(is_short);
        for (used_for, source) in self.plan.tags() {
            if let Some(tag) = record.unquoted(self.groups[source].fields.start) {
                rows.tags[used_for].set(rows.len, &tag);
            }
        }
    }

    /// Notes the puzzles in the texts of a record, which a reference counts too.
    fn quote(&self, record: TableRecord<'_>, rows: &mut Rows) {
        let notation = self.dialect.notation;
        let is_read =
            |field| (0..self.plan.fields.len()).any(|own| self.group_of(own).fields.start == field);
        for (field, text) in record.iter().enumerate() {
            if text.len() > notation.sizes.smallest().cells()
                && (self.watches(field) || is_read(field))
            {
                rows.quote(all_boards(text, notation));
            }
        }
    }

    /// Whether `text` starts with a record of the usual width, whose quotes are all closed.
    fn starts_a_record(&self, text: &[u8], fields: &mut Vec<Range<usize>>) -> bool {
        let Ok(Some(extent)) = split(text, false, self.delimiter, self.dialect, fields) else {
            return false;
        };
        let quotes = memchr::memchr_iter(b'"', &text[..extent.bytes]).count();
        quotes.is_multiple_of(2) && fields.len() == self.dialect.width
    }

    fn label(&self, index: usize) -> Label {
        let candidate = self.candidates.iter().find(|candidate| candidate.number == index + 1);
        candidate.map_or(Label::Number(index + 1), |candidate| candidate.label.clone())
    }
}

impl Decoder for Table {
    type Scratch = Vec<Range<usize>>;
    type Free = FreeField;

    fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }

    fn record(
        &self,
        block: Block<'_>,
        at: usize,
        rows: &mut Rows,
        fields: &mut Self::Scratch,
    ) -> Result<Step> {
        let text = &block.text[at..];
        let Some(extent) = split(text, block.is_all, self.delimiter, self.dialect, fields)? else {
            return Ok(Step::Incomplete);
        };
        let (record, end) = (TableRecord { text, fields }, at + extent.bytes);
        if fields.is_empty() || self.is_header_again(record) {
            rows.asides.other_lines += extent.lines;
            return Ok(Step::Took { end, lines: extent.lines, items: 0 });
        }
        let find = self.watch(record);
        if let Some(Find::Board) = find {
            return Ok(Step::Surprise);
        }
        let span = Span { start: at as u32, end: end as u32, number: rows.next_number() };
        if self.options.is_reference() {
            self.quote(record, rows);
        }
        self.push(block.text, at, record, rows);
        rows.end_row(span, false);
        if let Some(Find::Fault { field, cause }) = find {
            rows.push_fault(Damage::Described(cause), Detour::Field(self.label(field)), span, true);
        }
        Ok(Step::Took { end, lines: if self.is_sheet { 1 } else { extent.lines }, items: 1 })
    }

    /// A line end may be within a quoted field, so a record must have the usual width.
    fn seam(&self, text: &[u8], fields: &mut Self::Scratch) -> Option<usize> {
        let line_starts =
            std::iter::successors(after_line(text), |&at| Some(at + after_line(&text[at..])?));
        let mut tried = line_starts.take(SEAMS_TRIED);
        tried.find(|&at| self.starts_a_record(&text[at..], fields)).or_else(|| after_line(text))
    }

    fn amended(&self, block: Block<'_>, line: u64) -> Result<Self> {
        let mut fields = Vec::new();
        split(block.text, block.is_all, self.delimiter, self.dialect, &mut fields)?;
        Ok(self.taking_in(TableRecord { text: block.text, fields: &fields }, line))
    }

    fn shape(
        &self,
        text: &[u8],
        record: Range<usize>,
        fields: &Self::Scratch,
    ) -> Option<Shape<FreeField>> {
        self.shape_of(text, record, fields)
    }

    #[inline(always)]
    fn free(&self, free: FreeField, text: &[u8], at: usize) -> Option<usize> {
        free.end(text, at, self.dialect.notation)
    }

    fn takes_any_number(free: FreeField) -> bool {
        free.is_bare()
    }

    #[inline(always)]
    fn value(&self, free: FreeField, text: &[u8], span: Range<usize>, column: &mut Column) -> bool {
        if let Some(delimiter) = free.spread_by() {
            let board =
                skim::fields(&text[span], delimiter, self.dialect.notation).map(Digits::Classic);
            return board.map(|digits| column.push_digits(text, &digits)).is_some();
        }
        let field = if free.is_quoted() { &text[span] } else { text[span].trim_ascii_end() };
        let notation = self.dialect.notation;
        if notation.blank.is_some() || !notation.sizes.is_classic() {
            return false;
        }
        // The commonest damage is made where it is kept: copying it out of a reading stalls.
        if let Some(damage) = usual_damage(field) {
            column.push_damage(damage);
            return true;
        }
        let is_searched = self.dialect.has_names || free.is_quoted();
        if is_searched && has_words_and_room(field, notation.shape()) {
            return false;
        }
        match read_text(field, notation) {
            Reading::Damaged(damage) => column.push_damage(damage),
            Reading::Other(damage) if free.is_beside_a_board() => column.push_damage(damage),
            _ => return false,
        }
        true
    }
}

/// What one column of a record holds.
#[inline]
pub(super) fn read_column(
    record: TableRecord<'_>,
    group: &FieldGroup,
    dialect: Dialect,
    seek: Seek,
) -> Sought {
    let first = group.fields.start;
    let Some(text) = record.get(first) else { return Reading::Other(Damage::Absent).into() };
    if group.fields.len() > 1 {
        return read_spread(record, group, dialect).into();
    }
    read_counting(
        text,
        dialect.notation,
        if may_be_prose(record, first, dialect) { seek } else { Seek::Strictly },
    )
}

/// What one column of a record shows to the sampler.
pub(super) fn sample_column(
    record: TableRecord<'_>,
    group: &FieldGroup,
    dialect: Dialect,
) -> SampledValue {
    let first = group.fields.start;
    match record.get(first) {
        None => SampledValue::from(&Reading::Other(Damage::Absent)),
        Some(_) if group.fields.len() > 1 => {
            SampledValue::of_spread(read_spread(record, group, dialect))
        }
        Some(text) if may_be_prose(record, first, dialect) => {
            SampledValue::of_text(text, dialect.notation)
        }
        Some(text) => SampledValue::of_bare_text(text, dialect.notation),
    }
}

/// Whether a board is sought among the words of a field.
#[inline]
fn may_be_prose(record: TableRecord<'_>, field: usize, dialect: Dialect) -> bool {
    dialect.has_names || record.is_quoted(field)
}
