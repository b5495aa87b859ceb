//! Knowing every distinct puzzle by a number, in under 100 bytes each.

use std::io;

use super::kept::KeptBoards;
use super::print::Prints;
use crate::failure::{Cause, ErrorKind};

/// A slot counts puzzles in 32 bits, and a quarter of the slots stay empty.
const MOST_PUZZLES: usize = 3 << 30;
const FEWEST_SLOTS: usize = 8;
/// How far most probes go in a table that is nearly due to grow.
const SLOTS_OF_A_PROBE: usize = 6;
/// Puzzles whose slots are fetched together, so that their cache misses overlap.
const FETCHED_AT_ONCE: usize = 64;

/// Puzzles are numbered from 0 as they become known. Each takes 41 bytes. The table adds 8 a slot,
/// and has at most 4 slots a puzzle while it grows.
pub struct PuzzleIndex {
    boards: KeptBoards,
    /// Open addressing, in which the top bits of a hash are its home. So the table grows in one pass
    /// from end to end, with no look at the puzzles.
    slots: Vec<u64>,
}

/// A puzzle that was known already.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Match {
    /// Its place among the prints that were sought.
    pub at: usize,
    /// The number under which it is known.
    pub number: usize,
}

/// It is kept as a plain number, which is fetched and tested at once.
struct Slot {
    hash: u32,
    /// One more than the number of its puzzle. An empty slot has 0.
    count: u32,
}

impl Slot {
    #[inline]
    fn unpack(slot: u64) -> Self {
        Self { hash: (slot >> 32) as u32, count: slot as u32 }
    }

    #[inline]
    fn pack(self) -> u64 {
        u64::from(self.hash) << 32 | u64::from(self.count)
    }
}

/// Where a puzzle that is not there belongs.
struct Vacancy(usize);

impl Default for PuzzleIndex {
    fn default() -> Self {
        Self { boards: KeptBoards::default(), slots: vec![0; FEWEST_SLOTS] }
    }
}

impl PuzzleIndex {
    /// The matches of those that are known, in order.
    pub fn find(&self, prints: &Prints) -> Vec<Match> {
        let mut matches = Vec::new();
        for (at, (&hash, board)) in prints.hashes.iter().zip(&prints.boards).enumerate() {
            self.fetch_ahead(&prints.hashes, at);
            if let Ok(number) = self.probe(hash, |number| self.boards.get(number) == Some(board)) {
                matches.push(Match { at, number });
            }
        }
        matches
    }

    /// The same, but each of the others takes the next number, and is known from then on.
    pub fn learn(&mut self, Prints { mut boards, hashes }: Prints) -> io::Result<Vec<Match>> {
        self.reserve(hashes.len())?;
        let (before, mut matches) = (self.boards.len(), Vec::new());
        for (at, &hash) in hashes.iter().enumerate() {
            self.fetch_ahead(&hashes, at);
            let board_of = |number: usize| match number.checked_sub(before) {
                Some(among_new) => boards.get(among_new),
                None => self.boards.get(number),
            };
            match self.probe(hash, |number| board_of(number) == Some(&boards[at])) {
                Ok(number) => matches.push(Match { at, number }),
                Err(Vacancy(slot)) => {
                    // The new boards close up over those that were known.
                    let among_new = at - matches.len();
                    if among_new < at {
                        boards[among_new] = boards[at];
                    }
                    self.slots[slot] = Slot { hash, count: (before + among_new + 1) as u32 }.pack();
                }
            }
        }
        boards.truncate(hashes.len() - matches.len());
        self.boards.add(boards);
        Ok(matches)
    }

    fn reserve(&mut self, more: usize) -> io::Result<()> {
        let count = self.boards.len() + more;
        if count > MOST_PUZZLES {
            let message = "there are more distinct puzzles than the limit of 3 billion";
            return Err(Cause::new(ErrorKind::Limit, message).into());
        }
        if count > self.slots.len() / 4 * 3 {
            self.grow((count / 3 * 4 + FEWEST_SLOTS).next_power_of_two())?;
        }
        Ok(())
    }

    fn grow(&mut self, slots: usize) -> io::Result<()> {
        // A page of zeros that is read before it is written takes two faults, so they are written now.
        let mut empty = Vec::new();
        empty.try_reserve_exact(slots)?;
        std::hint::black_box(&mut empty).resize(slots, 0);
        let (mut old, mut taken) = (std::mem::replace(&mut self.slots, empty), 0);
        // A filter would have a branch that is often mispredicted.
        for at in 0..old.len() {
            let slot = old[at];
            old[taken] = slot;
            taken += usize::from(slot != 0);
        }
        for &slot in &old[..taken] {
            if let Err(Vacancy(at)) = self.probe(Slot::unpack(slot).hash, |_| false) {
                self.slots[at] = slot;
            }
        }
        Ok(())
    }

    /// Loads the slots of a group of puzzles, if `at` starts one. Loads that do not depend on one
    /// another wait for memory together.
    #[inline]
    fn fetch_ahead(&self, hashes: &[u32], at: usize) {
        if !at.is_multiple_of(FETCHED_AT_ONCE) {
            return;
        }
        let (mut any, last) = (0, self.slots.len() - 1);
        for home in hashes[at..].iter().take(FETCHED_AT_ONCE).map(|&hash| self.home(hash)) {
            // A probe often runs on into the next cache line.
            any |= self.slots[home] | self.slots[(home + SLOTS_OF_A_PROBE) & last];
        }
        std::hint::black_box(any);
    }

    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    /// The number of the first puzzle with this hash for which `is_it` holds.
    #[inline]
    fn probe(&self, hash: u32, is_it: impl Fn(usize) -> bool) -> Result<usize, Vacancy> {
        let mut at = self.home(hash);
        loop {
            let slot = Slot::unpack(self.slots[at]);
            let number = (slot.count as usize).checked_sub(1).ok_or(Vacancy(at))?;
            if slot.hash == hash && is_it(number) {
                return Ok(number);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::{Match, Prints, PuzzleIndex};

    /// Four puzzles share each hash, so that only their boards tell them apart.
    fn prints(puzzles: &[u32]) -> Prints {
        let board = |puzzle: &u32| std::array::from_fn(|at| puzzle.to_le_bytes()[at % 4]);
        let hash = |puzzle: &u32| (puzzle / 4).wrapping_mul(0x9E37_79B9);
        Prints {
            boards: puzzles.iter().map(board).collect(),
            hashes: puzzles.iter().map(hash).collect(),
        }
    }

    #[test]
    fn matches_are_those_of_a_plain_map_in_groups_of_any_length() {
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut index, mut numbers) = (PuzzleIndex::default(), HashMap::new());
        for _ in 0..400 {
            let longest = rng.choice([1, 4, 70, 600]).unwrap();
            let puzzles: Vec<u32> = (0..rng.usize(..=longest)).map(|_| rng.u32(..20_000)).collect();
            let known = |numbers: &HashMap<u32, usize>, at: usize| {
                numbers.get(&puzzles[at]).map(|&number| Match { at, number })
            };
            let before: Vec<_> = (0..puzzles.len()).filter_map(|at| known(&numbers, at)).collect();
            assert_eq!(index.find(&prints(&puzzles)), before);

            let mut expected = Vec::new();
            for (at, &puzzle) in puzzles.iter().enumerate() {
                match known(&numbers, at) {
                    Some(found) => expected.push(found),
                    None => _ = numbers.insert(puzzle, numbers.len()),
                }
            }
            assert_eq!(index.learn(prints(&puzzles)).unwrap(), expected);
        }
    }
}
