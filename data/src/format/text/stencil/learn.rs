//! Making a stencil from one record.

use std::ops::Range;

use super::window::{Cells, Symbols};
use super::{Constant, LARGEST_BATCH, Segment, Stencil};
use crate::format::text::{Part, Shape};
use crate::sheet::{Mark, Rows};
use crate::value::Digits;

/// With more free spans than this, a stencil is no faster than care.
const MOST_SEGMENTS: usize = 64;

impl<F: Copy> Stencil<F> {
    /// `record` is the last of `rows`, and `step`, `number` and `other_lines` are what it added.
    pub fn new(
        text: &[u8],
        record: Range<usize>,
        shape: Shape<F>,
        rows: &Rows,
        step: Mark,
        number: u32,
        other_lines: u64,
    ) -> Option<Self> {
        let empty = || Segment { length: 0, constants: Vec::new(), boards: Vec::new(), free: None };
        let (mut segments, mut segment) = (Vec::new(), empty());
        let (mut start, mut at) = (record.start, record.start);
        for part in shape {
            let (span, free) = match part {
                Part::Free(free, span) => (span, (free, None)),
                Part::Value(free, span, column) => (span, (free, Some(column))),
                Part::Cells { span, column, are_numbers } => {
                    let digits = rows.columns[column].digits(text, rows.len - 1);
                    let (places, symbols) =
                        find_cells(text, span, &digits, rows.plan.blank.symbol(), are_numbers)?;
                    segment.expect(text, start, at..places[0]);
                    at = places[80] + 1;
                    segment.boards.push(Cells::new(
                        &text[start..at],
                        &places.map(|place| place - start),
                        symbols,
                        column,
                    ));
                    continue;
                }
            };
            segment.expect(text, start, at..span.start);
            segments.push(Segment { length: span.start - start, free: Some(free), ..segment });
            (segment, start, at) = (empty(), span.end, span.end);
        }
        segment.expect(text, start, at..record.end);
        segments.push(Segment { length: record.end - start, ..segment });
        (segments.len() <= MOST_SEGMENTS).then(|| {
            let starts = vec![[0; LARGEST_BATCH]; segments.len() + 1];
            Self { segments, step, other_lines, number, batch: 1, starts }
        })
    }
}

impl<F> Segment<F> {
    /// Makes the bytes in `span` constants of the segment that starts at `start`.
    fn expect(&mut self, text: &[u8], start: usize, span: Range<usize>) {
        for (offset, chunk) in (span.start - start..).step_by(8).zip(text[span].chunks(8)) {
            let mut bytes = [0; 8];
            bytes[..chunk.len()].copy_from_slice(chunk);
            let mask = u64::MAX >> (64 - 8 * chunk.len());
            self.constants.push(Constant { offset, mask, bytes: u64::from_le_bytes(bytes) });
        }
    }
}

/// The place of each cell of `digits` in `span`, if each is one byte, or one and then `.0`.
fn find_cells(
    text: &[u8],
    span: Range<usize>,
    digits: &Digits,
    mark: Option<u8>,
    are_numbers: bool,
) -> Option<([usize; 81], Symbols)> {
    let spells = |places: Vec<usize>| {
        let digit =
            |place: usize| if text[place].is_ascii_digit() { text[place] - b'0' } else { 0 };
        let places = <[usize; 81]>::try_from(places).ok()?;
        (places.map(digit) == *digits).then_some(places)
    };
    let those = |is_cell: &dyn Fn(u8) -> bool| {
        span.clone().filter(|&at| is_cell(text[at])).collect::<Vec<_>>()
    };
    let plain = those(&|byte| byte.is_ascii_digit() || byte == b'.');
    // A sign belongs to the number after it.
    if plain.len() >= 81 && plain.iter().any(|&at| at > span.start && text[at - 1] == b'-') {
        return None;
    }
    if let Some(places) = spells(plain.clone()) {
        return Some((places, if are_numbers { Symbols::Numbers } else { Symbols::Plain }));
    }
    let starts_a_number =
        |&at: &usize| at == span.start || !matches!(text[at - 1], b'0'..=b'9' | b'.' | b'+');
    let is_whole_number = |&at: &usize| {
        let rest = &text[at + 1..span.end];
        let rest =
            &rest[..rest.iter().take_while(|byte| b"0123456789.eE+-".contains(byte)).count()];
        let fraction = rest.strip_suffix(b"e+00").unwrap_or(rest);
        matches!(fraction, [] | [b'.', ..]) && fraction.iter().skip(1).all(|&byte| byte == b'0')
    };
    if let Some(places) = spells(plain.into_iter().filter(starts_a_number).collect())
        .filter(|places| places.iter().all(is_whole_number))
    {
        return Some((places, Symbols::Numbers));
    }
    let mark = mark.filter(|_| !are_numbers)?;
    spells(those(&|byte| matches!(byte, b'1'..=b'9') || byte == mark))
        .map(|places| (places, Symbols::Marked(mark)))
}
