//! Finding where the segments of each record of a batch would be.

use super::number::NumberPattern;
use super::{LARGEST_BATCH, OVERREACH, Stencil};
use crate::format::text::Decoder;
use crate::limits::KIB;

const WORD: usize = size_of::<u64>();

impl<F: Copy> Stencil<F> {
    /// Locates at most so many records that start from `at` and before `until`, and counts them.
    #[inline(always)]
    pub(super) fn locate<D: Decoder<Free = F>>(
        &mut self,
        decoder: &D,
        text: &[u8],
        at: usize,
        until: usize,
        most: usize,
    ) -> usize {
        if let Some(length) = self.fixed_length() {
            return self.evenly(length, text, at, until, most);
        }
        let mut frees = self.segments.iter().filter_map(|segment| segment.free);
        let done = match self.segments.len() - 1 {
            _ if !frees.all(|free| D::takes_any_number(free.kind)) => None,
            1 => self.around_numbers::<1>(text, at, until, most),
            2 => self.around_numbers::<2>(text, at, until, most),
            3 => self.around_numbers::<3>(text, at, until, most),
            _ => None,
        };
        let ends = &self.starts[self.segments.len()][..done.unwrap_or(0)];
        let (at, done) = (ends.last().map_or(at, |&end| end as usize), ends.len());
        self.one_by_one(decoder, text, at, until, done, most)
    }

    /// For records that all have this length.
    #[inline(always)]
    fn evenly(
        &mut self,
        length: usize,
        text: &[u8],
        at: usize,
        until: usize,
        most: usize,
    ) -> usize {
        let [starts, ends] = &mut self.starts[..] else { return 0 };
        let starting_in_time = until.saturating_sub(at).div_ceil(length);
        let within_reach = text.len().saturating_sub(OVERREACH + at) / length;
        let count = most.min(starting_in_time).min(within_reach);
        let mut next = at as u32;
        for (start, end) in starts[..count].iter_mut().zip(&mut ends[..count]) {
            *start = next;
            next += length as u32;
            *end = next;
        }
        count
    }

    /// For records whose free spans are all short numbers, as an id and a rating are. It is the same as
    /// [`one_by_one`](Self::one_by_one), but keeps all that it needs in registers.
    #[inline(never)]
    fn around_numbers<const SPANS: usize>(
        &mut self,
        text: &[u8],
        mut at: usize,
        until: usize,
        most: usize,
    ) -> Option<usize> {
        let (before, [last]) = self.segments.split_first_chunk::<SPANS>()? else { return None };
        let (starts, [last_starts, ends]) = self.starts.split_first_chunk_mut::<SPANS>()? else {
            return None;
        };
        let lengths = before.each_ref().map(|segment| segment.length);
        let followers = before.each_ref().map(|own| own.free.map_or(0, |free| free.follower));
        let longest = lengths.iter().sum::<usize>() + SPANS * WORD + last.length;
        let until = until.min(text.len().saturating_sub(OVERREACH + longest));
        let mut numbers = [NumberPattern::NONE; SPANS];
        for index in 0..most.min(LARGEST_BATCH) {
            if at >= until {
                return Some(index);
            }
            fetch_ahead(text, at);
            for span in 0..SPANS {
                starts[span][index] = at as u32;
                at += lengths[span];
                let word = u64::from_le_bytes(*text.get(at..)?.first_chunk()?);
                // The CPU guesses that a number is as long as the last, and need not wait to see it.
                if !numbers[span].fits(word) {
                    let Some(number) = NumberPattern::of(word, followers[span]) else {
                        return Some(index);
                    };
                    numbers[span] = number;
                }
                at += numbers[span].length;
            }
            last_starts[index] = at as u32;
            at += last.length;
            ends[index] = at as u32;
        }
        Some(most)
    }

    /// Goes on after the first `done` records, which end at `at`.
    #[inline(always)]
    fn one_by_one<D: Decoder<Free = F>>(
        &mut self,
        decoder: &D,
        text: &[u8],
        mut at: usize,
        until: usize,
        done: usize,
        most: usize,
    ) -> usize {
        let last_end = text.len().saturating_sub(OVERREACH);
        for index in done..most {
            if at >= until {
                return index;
            }
            fetch_ahead(text, at);
            for (segment, starts) in self.segments.iter().zip(&mut self.starts) {
                starts[index] = at as u32;
                at += segment.length;
                if at > last_end {
                    return index;
                }
                if let Some(free) = segment.free {
                    let Some(end) = decoder.free(free.kind, text, at) else { return index };
                    at = end;
                }
            }
            self.starts[self.segments.len()][index] = at as u32;
        }
        most
    }
}

/// Reading a few records ahead brings them into the nearest cache, as a prefetch would.
#[inline(always)]
fn fetch_ahead(text: &[u8], at: usize) {
    const DISTANCE: usize = KIB;
    const CACHE_LINE: usize = 64;
    if let Some(later) = text.get(at + DISTANCE..at + DISTANCE + 3 * CACHE_LINE) {
        std::hint::black_box(later[0] | later[CACHE_LINE] | later[2 * CACHE_LINE]);
    }
}
