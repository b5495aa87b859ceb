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

use sudoku_check::Backend;
pub use vector::Engine;
use window::{Cells, Starts};

use super::Decoder;
use crate::sheet::{Mark, Rows, Span};

const LARGEST_BATCH: usize = 512;
/// Bytes of records that stay in the nearest cache from one test to the next.
const BATCH_BYTES: usize = 42 << 10;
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
        (engine, backend): (Engine, Backend),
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
            let most = (BATCH_BYTES / self.step.position as usize).next_multiple_of(32).max(32);
            let wanted = self.batch.min(most).min(rows.room()) + D::LOOKAHEAD;
            let located = self.locate(decoder, text, at, until, wanted.min(LARGEST_BATCH));
            let fitting = self.test((engine, backend), decoder, text, located, rows);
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
            let (mut next, length) = (at as u32, only.length as u32);
            for (start, end) in starts[..count].iter_mut().zip(&mut ends[..count]) {
                (*start, next) = (next, next + length);
                *end = next;
            }
            return count;
        }
        for index in 0..most {
            if at >= until {
                return index;
            }
            // Reading ahead brings later records into the nearest cache, as a prefetch would.
            if let Some(later) = text.get(at + 1024..at + 1024 + 192) {
                std::hint::black_box(later[0] | later[64] | later[128]);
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
        (engine, backend): (Engine, Backend),
        decoder: &D,
        text: &[u8],
        mut count: usize,
        rows: &mut Rows,
    ) -> usize {
        let stride = if let [only] = &self.segments[..] { only.length } else { 0 };
        for (segment, starts) in self.segments.iter().zip(self.starts.windows(2)) {
            if count == 0 {
                break;
            }
            for board in &segment.boards {
                // The kernel is spared for a puzzle with an answer, but a lone board must go through it anyway.
                let (is_alone, starts) = (rows.columns.len() == 1, (&starts[0][..count], stride));
                let column = &mut rows.columns[board.column];
                let checked =
                    is_alone.then(|| board.take_by_kernel(backend, text, starts, column)).flatten();
                count = checked.unwrap_or_else(|| engine.take(board, text, starts, column));
            }
            for constant in &segment.constants {
                count = constant.count(text, (&starts[0][..count], stride));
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
        // Records of one length are one run.
        let runs = if self.segments.len() == 1 { count.min(1) } else { count };
        for (index, (&start, &end)) in starts.iter().zip(ends).take(runs).enumerate() {
            rows.spans.push(
                rows.len + index,
                Span { start, end, number: first + index as u32 * each },
                each,
            );
        }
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
    /// How many segments have it, before the first that does not.
    #[inline(always)]
    fn count(&self, text: &[u8], (starts, stride): Starts<'_>) -> usize {
        let even = starts.first().filter(|_| stride >= 8).and_then(|&first| {
            text.get(first as usize + self.offset..)?.get(..stride * starts.len())
        });
        let word = |record: &[u8]| {
            record.first_chunk().map_or(!self.bytes, |&word| u64::from_le_bytes(word))
        };
        if even.is_some_and(|even| {
            even.chunks_exact(stride).fold(0, |all, record| all | (word(record) ^ self.bytes))
                & self.mask
                == 0
        }) {
            return starts.len();
        }
        starts.iter().position(|&start| !self.is_at(text, start as usize)).unwrap_or(starts.len())
    }

    #[inline(always)]
    fn is_at(&self, text: &[u8], segment: usize) -> bool {
        let word = text
            .get(segment + self.offset..segment + self.offset + 8)
            .and_then(|word| word.try_into().ok());
        word.is_some_and(|word| u64::from_le_bytes(word) & self.mask == self.bytes)
    }
}
