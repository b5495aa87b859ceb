//! Remembering every distinct puzzle, in under 100 bytes each.

use std::io;

use super::print::{Packed, Print};
use crate::failure::{Cause, ErrorKind};

/// A slot counts puzzles in 32 bits, and a quarter of the slots stay empty.
const MOST_PUZZLES: usize = 3 << 30;
const FEWEST_SLOTS: usize = 8;
/// How far most probes go in a table that is nearly due to grow.
const SLOTS_OF_A_PROBE: usize = 6;
/// Puzzles whose slots are [fetched](PuzzleIndex::fetch_ahead) together, so that their cache misses
/// overlap.
pub const FETCHED_AT_ONCE: usize = 64;

/// Each puzzle takes 41 bytes and a `T`. The table adds 8 a slot, and has at most 4 slots a puzzle
/// while it grows.
pub struct PuzzleIndex<T> {
    seen: Vec<IndexEntry<T>>,
    /// Open addressing, in which the top bits of a hash are its home. So the table grows in one pass
    /// from end to end, with no look at the puzzles.
    slots: Vec<u64>,
}

struct IndexEntry<T> {
    board: Packed,
    value: T,
}

/// It is kept as a plain number, which is fetched and tested at once.
struct Slot {
    hash: u32,
    /// The place of its puzzle among those seen, from 1. An empty slot has 0.
    number: u32,
}

impl Slot {
    #[inline]
    fn unpack(slot: u64) -> Self {
        Self { hash: (slot >> 32) as u32, number: slot as u32 }
    }

    #[inline]
    fn pack(self) -> u64 {
        u64::from(self.hash) << 32 | u64::from(self.number)
    }
}

/// Where a puzzle that is not there belongs.
pub struct Vacancy(usize);

impl<T> Default for PuzzleIndex<T> {
    fn default() -> Self {
        Self { seen: Vec::new(), slots: vec![0; FEWEST_SLOTS] }
    }
}

impl<T> PuzzleIndex<T> {
    /// Makes room for `more` puzzles, as must be done before they are sought.
    pub fn reserve(&mut self, more: usize) -> io::Result<()> {
        let count = self.seen.len() + more;
        if count > MOST_PUZZLES {
            let message = "there are more distinct puzzles than the limit of 3 billion";
            return Err(Cause::new(ErrorKind::Limit, message).into());
        }
        self.seen.try_reserve(more)?;
        if count > self.slots.len() / 4 * 3 {
            self.grow((count / 3 * 4 + FEWEST_SLOTS).next_power_of_two());
        }
        Ok(())
    }

    fn grow(&mut self, slots: usize) {
        // A page of zeros that is read before it is written takes two faults, so they are written now.
        let mut empty = std::hint::black_box(Vec::with_capacity(slots));
        empty.resize(slots, 0);
        let old = std::mem::replace(&mut self.slots, empty);
        for slot in old.into_iter().filter(|&slot| slot != 0) {
            if let Err(Vacancy(at)) = self.probe(Slot::unpack(slot).hash, |_| false) {
                self.slots[at] = slot;
            }
        }
    }

    /// Loads that do not depend on one another wait for memory together.
    #[inline]
    pub fn fetch_ahead<'a>(&self, prints: impl Iterator<Item = &'a Print>) {
        let (mut any, last) = (0, self.slots.len() - 1);
        for home in prints.map(|print| self.home(print.hash)) {
            // A probe often runs on into the next cache line.
            any |= self.slots[home] | self.slots[(home + SLOTS_OF_A_PROBE) & last];
        }
        std::hint::black_box(any);
    }

    /// Gives the value of a puzzle or, as a binary search does, the place to insert it.
    #[inline]
    pub fn find(&self, print: &Print) -> Result<&T, Vacancy> {
        let index = self.probe(print.hash, |index| self.seen[index].board == print.board)?;
        Ok(&self.seen[index].value)
    }

    #[inline]
    pub fn insert(&mut self, Vacancy(at): Vacancy, print: &Print, value: T) {
        self.seen.push(IndexEntry { board: print.board, value });
        self.slots[at] = Slot { hash: print.hash, number: self.seen.len() as u32 }.pack();
    }

    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    /// The index of the first puzzle with this hash for which `is_it` holds.
    #[inline]
    fn probe(&self, hash: u32, is_it: impl Fn(usize) -> bool) -> Result<usize, Vacancy> {
        let mut at = self.home(hash);
        loop {
            let slot = Slot::unpack(self.slots[at]);
            let index = (slot.number as usize).checked_sub(1).ok_or(Vacancy(at))?;
            if slot.hash == hash && is_it(index) {
                return Ok(index);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }
}
