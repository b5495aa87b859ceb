//! The careful reader of a table's records.

use std::ops::Range;
use std::sync::Arc;

use super::shape::Free;
use super::split::{Delimiter, Extent, Manner, Record, split};
use super::spread;
use crate::failure::Result;
use crate::format::text::{Block, Decoder, Shape, Step, after_line};
use crate::options::Options;
use crate::place::{Label, Locator};
use crate::plan::{Candidate, Evidence, Plan};
use crate::sheet::{Column, Detour, Rows, Span};
use crate::value::{
    Cells, Damage, Reading, Seek, is_prose, longest_run, may_hold_board, read_text, read_value,
    usual_damage,
};

#[derive(Clone)]
pub struct Table {
    pub plan: Arc<Plan>,
    pub delimiter: Delimiter,
    pub manner: Manner,
    pub header: Option<Vec<Vec<u8>>>,
    /// Whether the header says which fields there are.
    pub is_bounded: bool,
    /// The fields of each candidate: one, or one for each cell.
    pub fields: Vec<Range<usize>>,
    pub candidates: Vec<Candidate>,
    pub options: Options,
    /// Whether a record is one line whatever it holds, as a row of a sheet is.
    pub is_sheet: bool,
}

/// What a field that is not checked turns out to hold.
enum Find {
    /// A board that the plan must take in.
    Board,
    /// A board where none belongs.
    Fault(usize, &'static str),
}

impl Table {
    /// Files that were joined repeat their header.
    fn is_header_again(&self, record: Record<'_>) -> bool {
        self.header.as_ref().is_some_and(|header| record.iter().eq(header))
    }

    pub(super) fn fields_of(&self, column: usize) -> Range<usize> {
        self.fields[self.plan.fields[column].source].clone()
    }

    /// Looks at the fields that are not checked, unless flags have said which are.
    fn watch(&self, record: Record<'_>) -> Option<Find> {
        let known = self.fields.last().map_or(0, |last| last.end);
        let (count, mut next) = (record.fields.len(), 0);
        let checked = (0..self.plan.fields.len()).map(|column| self.fields_of(column));
        let others = checked
            .chain(std::iter::once(count..count))
            .flat_map(|fields| std::mem::replace(&mut next, fields.end)..fields.start.min(count));
        others.filter(|_| !self.options.names_fields()).find_map(|index| {
            let text = record.get(index).filter(|text| {
                may_hold_board(text, self.manner.notation) || index >= known && text.len() >= 64
            })?;
            let (reading, _) = read_column(record, index..index + 1, self.manner, Seek::Either);
            match reading {
                Reading::Board(..) | Reading::Damaged(_) if index >= known && self.is_bounded => {
                    Some(Find::Fault(index, "a board in a field that the header does not have"))
                }
                _ if count > self.manner.width.min(known)
                    && longest_run(text) >= 81
                    && (self.is_bounded || !reading.is_board()) =>
                {
                    Some(Find::Fault(
                        index,
                        "a board is glued to other text (was a line end lost?)",
                    ))
                }
                Reading::Board(..) => Some(Find::Board),
                Reading::Damaged(_) if index >= known => Some(Find::Board),
                _ => None,
            }
        })
    }

    fn push(&self, text: &[u8], at: usize, record: Record<'_>, rows: &mut Rows) {
        let mut is_short = false;
        for (index, column) in rows.columns.iter_mut().enumerate() {
            let fields = self.fields_of(index);
            match record.fields.get(fields.start) {
                None if index > 0 && self.header.is_none() => {
                    column.push_gap();
                    is_short = true;
                }
                field => {
                    let from = field
                        .filter(|_| fields.len() == 1)
                        .map_or(0..0, |field| at + field.start..at + field.end);
                    let (reading, others) =
                        read_column(record, fields, self.manner, self.plan.fields[index].seek);
                    rows.asides.other_boards += others;
                    column.push(text, from, &reading, self.plan.blank);
                }
            }
        }
        rows.asides.short_records += u64::from(is_short);
    }

    fn label(&self, index: usize) -> Label {
        let candidate = self.candidates.iter().find(|candidate| candidate.number == index + 1);
        candidate.map_or(Label::Number(index + 1), |candidate| candidate.label.clone())
    }
}

impl Decoder for Table {
    type Scratch = Vec<Range<usize>>;
    type Free = Free;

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
        let Some(extent) = split(text, block.is_all, self.delimiter, self.manner, fields)? else {
            return Ok(Step::Incomplete);
        };
        let (record, end) = (Record { text, fields }, at + extent.bytes);
        if fields.is_empty() || self.is_header_again(record) {
            rows.asides.other_lines += extent.lines;
            return Ok(Step::Took { end, lines: extent.lines, items: 0 });
        }
        let find = self.watch(record);
        if let Some(Find::Board) = find {
            return Ok(Step::Surprise);
        }
        let span = Span { start: at as u32, end: end as u32, number: rows.next_number() };
        self.push(block.text, at, record, rows);
        rows.end_row(span, false);
        if let Some(Find::Fault(index, cause)) = find {
            rows.push_fault(Damage::Described(cause), Detour::Field(self.label(index)), span, true);
        }
        Ok(Step::Took { end, lines: if self.is_sheet { 1 } else { extent.lines }, items: 1 })
    }

    /// A line end may be within a quoted field, so a record must have the usual width.
    fn seam(&self, text: &[u8], fields: &mut Self::Scratch) -> Option<usize> {
        let starts =
            std::iter::successors(after_line(text), |&at| Some(at + after_line(&text[at..])?));
        let is_whole = |&at: &usize| {
            let has_even_quotes = |extent: Extent| {
                memchr::memchr_iter(b'"', &text[at..at + extent.bytes]).count().is_multiple_of(2)
            };
            split(&text[at..], false, self.delimiter, self.manner, fields)
                .is_ok_and(|extent| extent.is_some_and(has_even_quotes))
                && fields.len() == self.manner.width
        };
        starts.take(256).find(is_whole).or_else(|| after_line(text))
    }

    fn amended(&self, block: Block<'_>, line: u64) -> Result<Self> {
        let (mut table, mut fields) = (self.clone(), Vec::new());
        split(block.text, block.is_all, self.delimiter, self.manner, &mut fields)?;
        let (record, mut late) = (Record { text: block.text, fields: &fields }, None);
        // The record's other boards are evidence too, for a new field to be held against.
        for (candidate, fields) in table.candidates.iter_mut().zip(&self.fields) {
            let (reading, _) = read_column(record, fields.clone(), self.manner, Seek::Either);
            if reading.is_board() {
                late = late
                    .or((!candidate.evidence.shows_a_board() && candidate.evidence.seen > 0)
                        .then(|| candidate.label.clone()));
                candidate.evidence.add_newest(&reading);
            }
        }
        let known = self.fields.last().map_or(0, |last| last.end);
        for index in (known..fields.len()).filter(|_| !self.is_bounded) {
            let mut evidence = Evidence::default();
            evidence
                .add_newest(&read_column(record, index..index + 1, self.manner, Seek::Either).0);
            evidence.is_certain = evidence.shows_a_board();
            table.candidates.push(Candidate::new(Label::Number(index + 1), index + 1, evidence));
            table.fields.push(index..index + 1);
        }
        let mut plan = Plan::new(&self.plan.file, Locator::Line, &table.candidates, &self.options);
        plan.frame = self.plan.frame.clone();
        late.inspect(|field| plan.found_late(field, format_args!("line {line}")));
        Ok(Self { plan: Arc::new(plan), ..table })
    }

    fn shape(
        &self,
        text: &[u8],
        record: Range<usize>,
        fields: &Self::Scratch,
    ) -> Option<Shape<Free>> {
        self.shape_of(text, record, fields)
    }

    #[inline(always)]
    fn free(&self, free: Free, text: &[u8], at: usize) -> Option<usize> {
        free.end(text, at, self.manner.notation)
    }

    #[inline(always)]
    fn value(&self, free: Free, text: &[u8], span: Range<usize>, column: &mut Column) -> bool {
        let field = if free.is_quoted() { &text[span] } else { text[span].trim_ascii_end() };
        if self.manner.notation.blank.is_some() {
            return false;
        }
        // The commonest damage is made where it is kept: copying it out of a reading stalls.
        if let Some(damage) = usual_damage(field) {
            column.push_damage(damage);
            return true;
        }
        if field.len() >= 20 && (self.manner.has_names || free.is_quoted()) && is_prose(field) {
            return false;
        }
        match read_text(field, self.options.notation()) {
            Reading::Damaged(damage) => column.push_damage(damage),
            Reading::Other(damage) if free.is_beside_a_board() => column.push_damage(damage),
            _ => return false,
        }
        true
    }
}

/// What some fields hold, and how many other boards are passed over in them.
#[inline]
pub(super) fn read_column(
    record: Record<'_>,
    fields: Range<usize>,
    manner: Manner,
    seek: Seek,
) -> (Reading, u64) {
    let Some(text) = record.get(fields.start) else { return (Reading::Other(Damage::Absent), 0) };
    if fields.len() > 1 {
        return (read_spread(record, fields, manner), 0);
    }
    read_value(
        text,
        manner.notation,
        if manner.has_names || record.is_quoted(fields.start) { seek } else { Seek::Strictly },
    )
}

fn read_spread(
    record: Record<'_>,
    fields: Range<usize>,
    Manner { width, notation, .. }: Manner,
) -> Reading {
    // With a field lost, every later cell would shift.
    if record.fields.len() != width {
        let damage = Damage::Fields { found: record.fields.len() as u32, expected: width as u32 };
        return if spread::is_wide(record) {
            Reading::Damaged(damage)
        } else {
            Reading::Other(damage)
        };
    }
    let mut cells = Cells::new(notation);
    for field in record.iter().skip(fields.start).take(fields.len()) {
        match field {
            &[byte] if byte.is_ascii() && notation.offset == 0 => cells.push_char(byte.into()),
            _ => cells.push_token(&String::from_utf8_lossy(field)),
        }
    }
    cells.into_spread_reading()
}
