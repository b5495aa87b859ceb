//! Stencils: taking the records that look like one that was read carefully.
//!
//! A stencil cuts a record into segments of fixed length, with a free span after each but the
//! last. It is applied to a batch of records at a time: first the segments of all are located,
//! and then each test runs down the batch, which it cuts short at the first record that fails.
//! So every loop is short and has its constants in registers.

mod learn;
mod vector;
mod window;

use std::ops::Range;

pub use vector::Engine;
use window::Cells;

use super::Decoder;
use crate::sheet::{Mark, Rows, Span};

const LARGEST_BATCH: usize = 256;
/// Bytes that a load may reach past the end of a segment.
const OVERREACH: usize = 16;

/// Up to eight bytes that every record has.
#[derive(Clone, Copy, PartialEq)]
struct Constant {
    offset: usize,
    mask: u64,
    bytes: u64,
}

struct Segment<F> {
    length: usize,
    constants: Vec<Constant>,
    boards: Vec<Cells>,
    /// What follows it, and the column of that if it is a value.
    free: Option<(F, Option<usize>)>,
}

pub struct Stencil<F> {
    segments: Vec<Segment<F>>,
    /// What each record adds beside its row: lines, items, and lines of other text.
    step: Mark,
    other_lines: u64,
    /// The line of the record at which its board starts.
    number: u32,
    batch: usize,
    /// Where each segment starts in each record of the batch, and last where each record ends.
    starts: Vec<[u32; LARGEST_BATCH]>,
}

impl<F: Copy> Stencil<F> {
    pub fn is_like(&self, other: &Self) -> bool {
        let is_like = |(one, other): (&Segment<F>, &Segment<F>)| {
            (one.length, &one.constants, &one.boards)
                == (other.length, &other.constants, &other.boards)
                && one.free.map(|free| free.1) == other.free.map(|free| free.1)
        };
        self.segments.len() == other.segments.len()
            && self.segments.iter().zip(&other.segments).all(is_like)
    }

    /// Adds the next records that fit and start before `until`, and gives their number.
    pub fn apply<D: Decoder<Free = F>>(
        &mut self,
        engine: Engine,
        decoder: &D,
        text: &[u8],
        until: usize,
        rows: &mut Rows,
    ) -> usize {
        let first_row = rows.len;
        loop {
            let at = rows.extent.length.position as usize;
            // Most records that do not fit show it at once.
            if !self.segments[0].constants.first().is_none_or(|first| first.is_at(text, at)) {
                break;
            }
            let wanted = self.batch.min(rows.room()) + D::LOOKAHEAD;
            let located = self.locate(decoder, text, at, until, wanted.min(LARGEST_BATCH));
            let fitting = self.test(engine, decoder, text, located, rows);
            self.take(fitting.saturating_sub(D::LOOKAHEAD), rows);
            if fitting < wanted.min(LARGEST_BATCH) || rows.room() == 0 {
                break;
            }
            self.batch = LARGEST_BATCH.min(self.batch * 4);
        }
        let taken = rows.len - first_row;
        self.batch = (taken / 2).clamp(1, LARGEST_BATCH);
        taken
    }

    /// Finds where the segments of some records would be, and gives the number of records.
    #[inline(always)]
    fn locate<D: Decoder<Free = F>>(
        &mut self,
        decoder: &D,
        text: &[u8],
        mut at: usize,
        until: usize,
        most: usize,
    ) -> usize {
        let last_end = text.len().saturating_sub(OVERREACH);
        if let ([only], [starts, ends]) = (&self.segments[..], &mut self.starts[..]) {
            let count = (until.saturating_sub(at).div_ceil(only.length))
                .min(last_end.saturating_sub(at) / only.length)
                .min(most);
            for (index, (start, end)) in (0..count as u32).zip(starts.iter_mut().zip(ends)) {
                *start = at as u32 + index * only.length as u32;
                *end = *start + only.length as u32;
            }
            return count;
        }
        for index in 0..most {
            if at >= until {
                return index;
            }
            for (segment, starts) in self.segments.iter().zip(&mut self.starts) {
                starts[index] = at as u32;
                at += segment.length;
                if at > last_end {
                    return index;
                }
                if let Some((free, _)) = segment.free {
                    let Some(end) = decoder.free(free, text, at) else { return index };
                    at = end;
                }
            }
            self.starts[self.segments.len()][index] = at as u32;
        }
        most
    }

    /// Gives how many of the located records fit, and adds at least those to each column.
    #[inline(always)]
    fn test<D: Decoder<Free = F>>(
        &self,
        engine: Engine,
        decoder: &D,
        text: &[u8],
        mut count: usize,
        rows: &mut Rows,
    ) -> usize {
        for (segment, starts) in self.segments.iter().zip(&self.starts) {
            for constant in &segment.constants {
                let is_wrong = |&start: &u32| !constant.is_at(text, start as usize);
                count = starts[..count].iter().position(is_wrong).unwrap_or(count);
            }
        }
        for (segment, starts) in self.segments.iter().zip(self.starts.windows(2)) {
            if count == 0 {
                break;
            }
            for board in &segment.boards {
                count =
                    engine.take(board, text, &starts[0][..count], &mut rows.columns[board.column]);
            }
            if let Some((free, Some(column))) = segment.free {
                let span = |index: usize| -> Range<usize> {
                    starts[0][index] as usize + segment.length..starts[1][index] as usize
                };
                let column = &mut rows.columns[column];
                count = (0..count)
                    .find(|&index| !decoder.value(free, text, span(index), column))
                    .unwrap_or(count);
            }
        }
        count
    }

    fn take(&self, count: usize, rows: &mut Rows) {
        let (starts, ends) = (&self.starts[0][..count], &self.starts[self.segments.len()][..count]);
        let each = if rows.counts_lines() { self.step.lines } else { self.step.items } as u32;
        let first = rows.next_number() + self.number;
        let spans = starts.iter().zip(ends).enumerate();
        rows.spans.extend(spans.map(|(index, (&start, &end))| Span {
            start,
            end,
            number: first + index as u32 * each,
        }));
        rows.len += count;
        rows.columns.iter_mut().for_each(|column| column.truncate(rows.len));
        if let (Some(&end), count) = (ends.last(), count as u64) {
            let length = &mut rows.extent.length;
            *length += Mark {
                position: u64::from(end) - length.position,
                lines: count * self.step.lines,
                items: count * self.step.items,
            };
            rows.asides.other_lines += count * self.other_lines;
        }
    }
}

impl Constant {
    #[inline(always)]
    fn is_at(&self, text: &[u8], segment: usize) -> bool {
        let word = text
            .get(segment + self.offset..segment + self.offset + 8)
            .and_then(|word| word.try_into().ok());
        word.is_some_and(|word| u64::from_le_bytes(word) & self.mask == self.bytes)
    }
}
