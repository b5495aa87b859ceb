//! The shape of a record of a table, for a stencil.

use std::ops::Range;

use super::{Table, read_column};
use crate::format::table::split::{Delimiter, TableRecord};
use crate::format::text::{Part, Shape};
use crate::tree::spread::FieldGroup;
use crate::value::{Notation, Seek, is_prose, may_hold_board, skim};
use crate::word::{HIGH_BITS, ONES, below, equal};

/// A field that differs from one record to the next, without its quotes.
#[derive(Clone, Copy)]
pub struct FreeField {
    kind: FreeKind,
    /// Whether a board in it must be noticed.
    is_watched: bool,
    is_long: bool,
    /// Whether it must need no trimming and no unquoting, as a tag must.
    is_verbatim: bool,
    /// Whether the stencil has a whole board. Then the record is not a header, rule or empty row.
    is_beside_a_board: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum FreeKind {
    Bare(Delimiter),
    Quoted,
    /// The fields of a board, which differ in length.
    Spread(u8),
    /// Nothing, and no LF after a CR.
    AfterCr,
}

/// A field of so many bytes is gone through a vector at a time.
const LONG_FIELD: usize = 32;

/// A record that the careful reader has read, while its shape is taken.
struct Model<'a> {
    table: &'a Table,
    /// The block that it lies in, and where it starts in that.
    text: &'a [u8],
    start: usize,
    record: TableRecord<'a>,
    has_whole_board: bool,
    shape: Shape<FreeField>,
}

impl Table {
    /// The shape of the record at `span`, if other records can be read by it.
    pub(in crate::format::table) fn shape_of(
        &self,
        text: &[u8],
        span: Range<usize>,
        fields: &[Range<usize>],
    ) -> Option<Shape<FreeField>> {
        let record = TableRecord { text: &text[span.start..], fields };
        let line_end = text[span.end - 1];
        if fields.len() != self.dialect.width
            || !matches!(line_end, b'\n' | b'\r')
            || self.plan.fields.iter().any(|field| field.is_half())
        {
            return None;
        }
        let is_whole = |column: usize| {
            let sought = read_column(record, self.group_of(column), self.dialect, Seek::Strictly);
            sought.reading.resolve(self.plan.blank).is_ok()
        };
        let are_whole: Vec<bool> = (0..self.plan.fields.len()).map(is_whole).collect();
        let has_whole_board = are_whole.contains(&true);
        // Dashes between bars can be the rule of a Markdown table.
        let starts_with_bar = record.text.trim_ascii_start().starts_with(b"|");
        if starts_with_bar && (!has_whole_board || self.plan.blank.is(b'-')) {
            return None;
        }

        let mut model = Model {
            table: self,
            text,
            start: span.start,
            record,
            has_whole_board,
            shape: Shape::new(),
        };
        let mut next = 0;
        for (column, is_whole) in are_whole.into_iter().enumerate() {
            let group = self.group_of(column);
            model.add_other_fields(next..group.fields.start)?;
            if is_whole {
                model.add_cells(group, column)?
            } else {
                model.add_damaged(group, column)?
            }
            next = group.fields.end;
        }
        model.add_other_fields(next..fields.len())?;
        if line_end == b'\r' {
            let free = FreeField {
                kind: FreeKind::AfterCr,
                is_watched: false,
                is_long: false,
                is_verbatim: false,
                is_beside_a_board: has_whole_board,
            };
            model.shape.push(Part::Free(free, span.end..span.end));
        }
        Some(model.shape)
    }
}

impl Model<'_> {
    /// Where a field lies in the block.
    fn place(&self, field: usize) -> Option<Range<usize>> {
        let own = self.record.fields.get(field)?;
        Some(self.start + own.start..self.start + own.end)
    }

    /// `None` if a stencil would not end the field where the careful reader did.
    fn free(&self, field: usize, is_watched: bool) -> Option<FreeField> {
        let place = self.place(field)?;
        let kind = if self.record.is_quoted(field) {
            FreeKind::Quoted
        } else {
            FreeKind::Bare(self.table.delimiter)
        };
        let is_long = place.len() >= LONG_FIELD;
        let free = FreeField {
            kind,
            is_watched,
            is_long,
            is_verbatim: false,
            is_beside_a_board: self.has_whole_board,
        };
        (free.end(self.text, place.start, self.table.dialect.notation)? == place.end)
            .then_some(free)
    }

    /// Adds fields that are not checked.
    fn add_other_fields(&mut self, fields: Range<usize>) -> Option<()> {
        for field in fields {
            let place = self.place(field)?;
            if field < self.table.known_fields() {
                let free = self.free(field, self.table.watches(field))?;
                let groups = &self.table.groups;
                let tag = self
                    .table
                    .plan
                    .tags()
                    .find(|&(_, source)| groups[source].fields.start == field);
                self.shape.push(match tag {
                    Some((used_for, _)) => {
                        Part::Tag(FreeField { is_verbatim: true, ..free }, place, used_for)
                    }
                    None => Part::Free(free, place),
                });
            } else if !place.is_empty() {
                // Beyond the header even a damaged board must be noticed, which takes care.
                return None;
            }
        }
        Some(())
    }

    fn add_cells(&mut self, group: &FieldGroup, column: usize) -> Option<()> {
        let Table { plan, dialect, .. } = self.table;
        let span = self.place(group.fields.start)?.start..self.place(group.fields.end - 1)?.end;
        group.order.is_none().then_some(())?;
        if let Some(free) = self.uneven_cells(group, span.clone()) {
            self.shape.push(Part::Value(free, span, column));
            return Some(());
        }
        // Where cells stand apart, they may be numbers with an offset, or rows with rules.
        let is_fixed = dialect.notation.offset == 0
            && (group.fields.len() > 1 || plan.blank.symbol().is_none())
            && !is_prose(&self.text[span.clone()], dialect.notation.shape());
        (is_fixed || span.len() == dialect.notation.shape().cells()).then_some(())?;
        self.shape.push(Part::Cells { span, column, are_numbers: false });
        Some(())
    }

    /// For a board whose fields may differ in length, as empty ones, tokens and `-1` do.
    fn uneven_cells(&self, group: &FieldGroup, span: Range<usize>) -> Option<FreeField> {
        let notation = self.table.dialect.notation;
        let has_numbers = notation.offset != 0 || notation.blank.is_some();
        let delimiter = match self.table.delimiter {
            Delimiter::Byte(delimiter) => delimiter,
            _ => has_numbers.then_some(b' ')?,
        };
        let fields = &self.record.fields[group.fields.clone()];
        let is_uneven = has_numbers || fields.iter().any(Range::is_empty);
        (is_uneven && fields.len() > 1 && notation.sizes.is_classic()).then_some(())?;
        skim::fields(&self.text[span.clone()], delimiter, notation)?;
        let free = FreeField {
            kind: FreeKind::Spread(delimiter),
            is_watched: false,
            is_long: true,
            is_verbatim: false,
            is_beside_a_board: false,
        };
        (free.end(self.text, span.start, notation)? == span.end).then_some(free)
    }

    fn add_damaged(&mut self, group: &FieldGroup, column: usize) -> Option<()> {
        let field = Some(group.fields.start).filter(|_| group.fields.len() == 1)?;
        self.shape.push(Part::Value(self.free(field, false)?, self.place(field)?, column));
        Some(())
    }
}

impl FreeField {
    pub fn is_bare(self) -> bool {
        matches!(self.kind, FreeKind::Bare(_))
    }

    pub fn is_quoted(self) -> bool {
        self.kind == FreeKind::Quoted
    }

    /// The delimiter between its cells, if it is a whole board of fields.
    pub fn spread_by(self) -> Option<u8> {
        if let FreeKind::Spread(delimiter) = self.kind { Some(delimiter) } else { None }
    }

    pub fn is_beside_a_board(self) -> bool {
        self.is_beside_a_board
    }

    #[inline(always)]
    pub fn end(self, text: &[u8], start: usize, notation: Notation) -> Option<usize> {
        let end = match self.kind {
            FreeKind::Bare(delimiter) => {
                // These may start padding, a quoted field, a comment or a BOM.
                let first = *text.get(start)?;
                if !first.is_ascii_alphanumeric()
                    && (b" \x0C\"#/`\xEF".contains(&first)
                        || first == b'\t' && !delimiter.matches(first))
                {
                    return None;
                }
                bare_end(
                    text,
                    if self.is_long { after_words(text, start) } else { start },
                    delimiter,
                )
                .filter(|&end| end > start || !delimiter.is_a_run())?
            }
            FreeKind::Spread(delimiter) => return skim::end_of_fields(text, start, delimiter),
            FreeKind::Quoted => quoted_end(text, start)?,
            FreeKind::AfterCr => return (*text.get(start)? != b'\n').then_some(start),
        };
        let is_disguised = || match self.kind {
            FreeKind::Quoted => text[start..end].contains(&b'"'),
            _ => text[start..end].last().is_some_and(u8::is_ascii_whitespace),
        };
        if self.is_verbatim && is_disguised() {
            return None;
        }
        (!self.is_watched || !may_hold_board(&text[start..end], notation)).then_some(end)
    }
}

/// Moves past letters, digits, dots and slashes, a vector at a time.
#[inline(always)]
fn after_words(text: &[u8], mut at: usize) -> usize {
    #[inline(always)]
    fn is_all(text: &[u8], wanted: impl Fn(u8) -> bool) -> bool {
        let others =
            |run: &[u8; 16]| run.iter().fold(0, |any, &byte| any | u8::from(!wanted(byte)));
        text.first_chunk().is_some_and(|run| others(run) == 0)
    }
    let is_cell = |byte: u8| byte.wrapping_sub(b'.') < 12;
    let is_word = |byte: u8| is_cell(byte) | ((byte | 32).wrapping_sub(b'a') < 26);
    while is_all(&text[at..], is_cell) || is_all(&text[at..], is_word) {
        at += 16;
    }
    at
}

/// Eight bytes at a time, since a loop over a field of varying length is mispredicted.
#[inline(always)]
fn bare_end(text: &[u8], mut at: usize, delimiter: Delimiter) -> Option<usize> {
    loop {
        let word = u64::from_le_bytes(*text.get(at..)?.first_chunk()?);
        let stops = match delimiter {
            Delimiter::Byte(byte) => below(word, b'\r' + 1) | equal(word, byte),
            Delimiter::Spaces => below(word, b' ' + 1),
            Delimiter::Any => below(word, b',' + 1) | equal(word | ONES, b';') | equal(word, b'|'),
        } & HIGH_BITS;
        at += stops.trailing_zeros() as usize / 8;
        if stops != 0 {
            // At any other stop, the constant that must follow does not.
            if delimiter != Delimiter::Any
                || matches!(text[at], b'\n' | b'\r')
                || delimiter.matches(text[at])
            {
                return Some(at);
            }
            at += 1;
        }
    }
}

/// A field that takes several lines is left to the careful reader.
fn quoted_end(text: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at += memchr::memchr3(b'"', b'\r', b'\n', text.get(at..)?)?;
        match text.get(at..at + 2)? {
            b"\"\"" => at += 2,
            [b'"', _] => return Some(at),
            _ => return None,
        }
    }
}
