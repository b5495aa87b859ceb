//! The shape of a record of a table, for a stencil.

use std::ops::Range;

use super::record::{Table, read_column};
use super::split::{Delimiter, Record};
use crate::format::text::{Part, Shape};
use crate::value::{Notation, Seek, is_prose, may_hold_board};

/// A field, without its quotes.
#[derive(Clone, Copy)]
pub struct Free {
    kind: Kind,
    /// Whether a board in it must be noticed.
    is_watched: bool,
    is_long: bool,
    /// Whether the stencil has a whole board, so that the record is no header, rule or empty row.
    is_beside_a_board: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Bare(Delimiter),
    Quoted,
    /// Nothing, and no LF after a CR.
    AfterCr,
}

impl Table {
    pub(super) fn shape_of(
        &self,
        text: &[u8],
        span: Range<usize>,
        fields: &[Range<usize>],
    ) -> Option<Shape<Free>> {
        let (record, notation) =
            (Record { text: &text[span.start..], fields }, self.options.notation());
        let known = self.fields.last().map_or(0, |last| last.end);
        if fields.len() != self.manner.width || !matches!(text[span.end - 1], b'\n' | b'\r') {
            return None;
        }
        let columns: Vec<(Range<usize>, bool)> = (0..self.plan.fields.len())
            .map(|column| self.fields_of(column))
            .map(|own| {
                (
                    own.clone(),
                    read_column(record, own, self.manner, Seek::Strictly)
                        .0
                        .resolve(self.plan.blank)
                        .is_ok(),
                )
            })
            .collect();
        let is_beside_a_board = columns.iter().any(|(_, is_whole)| *is_whole);
        // Dashes between bars can be the rule of a Markdown table.
        if record.text.trim_ascii_start().starts_with(b"|")
            && (!is_beside_a_board || self.plan.blank.is(b'-'))
        {
            return None;
        }
        let place = |index: usize| {
            Some(span.start + fields.get(index)?.start..span.start + fields[index].end)
        };
        let free = |index: usize, is_watched: bool| {
            let field = place(index)?;
            let is_quoted = field.start > span.start && text[field.start - 1] == b'"';
            let kind = if is_quoted { Kind::Quoted } else { Kind::Bare(self.delimiter) };
            let free = Free { kind, is_watched, is_long: field.len() >= 32, is_beside_a_board };
            // Beyond the header, even a damaged board must be noticed.
            (free.end(text, field.start, notation)? == field.end
                && (index < known || field.is_empty()))
            .then_some((free, field))
        };
        let (mut shape, mut next) = (Shape::new(), 0);
        for (column, (own, is_whole)) in
            columns.into_iter().chain([(fields.len()..0, false)]).enumerate()
        {
            for index in next..own.start {
                if index < known || !place(index)?.is_empty() {
                    let (free, field) = free(index, !self.options.names_fields())?;
                    shape.push(Part::Free(free, field));
                }
            }
            next = own.end;
            if is_whole {
                let cells = place(own.start)?.start..place(own.end - 1)?.end;
                // Where cells stand apart, they may be numbers with an offset, or rows with rules.
                let is_fixed =
                    notation.offset == 0 && (own.len() > 1 || self.plan.blank.symbol().is_none());
                (cells.len() == 81 || is_fixed && !is_prose(&text[cells.clone()])).then_some(())?;
                shape.push(Part::Cells { span: cells, column, are_numbers: false });
            } else if !own.is_empty() {
                let (free, field) = free(own.start, false).filter(|_| own.len() == 1)?;
                shape.push(Part::Value(free, field, column));
            }
        }
        if text[span.end - 1] == b'\r' {
            let free =
                Free { kind: Kind::AfterCr, is_watched: false, is_long: false, is_beside_a_board };
            shape.push(Part::Free(free, span.end..span.end));
        }
        Some(shape)
    }
}

impl Free {
    pub fn is_quoted(self) -> bool {
        self.kind == Kind::Quoted
    }

    pub fn is_beside_a_board(self) -> bool {
        self.is_beside_a_board
    }

    #[inline(always)]
    pub fn end(self, text: &[u8], start: usize, notation: Notation) -> Option<usize> {
        let end = match self.kind {
            Kind::Bare(delimiter) => {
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
            Kind::Quoted => quoted_end(text, start)?,
            Kind::AfterCr => return (*text.get(start)? != b'\n').then_some(start),
        };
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
    const ONES: u64 = u64::MAX / 255;
    // The lowest high bit that this sets marks the first byte below `limit`.
    let below = |word: u64, limit: u8| word.wrapping_sub(ONES * u64::from(limit)) & !word;
    let equal = |word: u64, byte: u8| below(word ^ (ONES * u64::from(byte)), 1);
    loop {
        let word = u64::from_le_bytes(*text.get(at..)?.first_chunk()?);
        let stops = match delimiter {
            Delimiter::Byte(byte) => below(word, b'\r' + 1) | equal(word, byte),
            Delimiter::Spaces => below(word, b' ' + 1),
            Delimiter::Any => below(word, b',' + 1) | equal(word | ONES, b';') | equal(word, b'|'),
        } & (ONES << 7);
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
