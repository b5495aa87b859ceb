//! The few stencils that a thread keeps, and when it is worth trying to learn another.

use sudoku_check::Backend;

use super::{Instructions, Stencil};
use crate::format::text::Decoder;
use crate::sheet::Rows;
use crate::vector::Engine;

/// Shapes that are kept, for files that take turns among a few.
const MOST_STENCILS: usize = 6;
/// Records that stencils must take between two tries to learn, to repay the cost of one.
const REPAYING_RECORDS: usize = 64;
/// Careful records between two tries to learn, where stencils do not pay.
const LONGEST_PAUSE: usize = 512;

pub struct Stencils<F> {
    instructions: Instructions,
    /// The newest first.
    known: Vec<Stencil<F>>,
    /// The one to try first.
    next: usize,
    /// Records that stencils took since the last try to learn one.
    taken: usize,
    /// Careful records from the last try to the next, and how many of those are yet to come.
    pause: usize,
    countdown: usize,
    /// The records on end that no stencil has fitted.
    misses: usize,
}

impl<F: Copy> Stencils<F> {
    pub fn new(backend: Backend) -> Self {
        let instructions = Instructions { engine: Engine::new(backend), backend };
        Self {
            instructions,
            known: Vec::new(),
            next: 0,
            taken: 0,
            pause: 0,
            countdown: 0,
            misses: 0,
        }
    }

    /// Adds records that start before `until`, up to the first that no stencil fits.
    #[inline(always)]
    pub fn apply<D: Decoder<Free = F>>(
        &mut self,
        decoder: &D,
        text: &[u8],
        until: usize,
        rows: &mut Rows,
    ) {
        self.misses += 1;
        // Where they have long failed, they are tried only on a few records now and then.
        if self.misses > REPAYING_RECORDS && self.misses % REPAYING_RECORDS >= MOST_STENCILS {
            return;
        }
        let count = self.known.len();
        let mut untried = count;
        while untried > 0 {
            let taken = self.known[self.next].apply(self.instructions, decoder, text, until, rows);
            #[cfg(test)]
            super::tests::count(taken);
            self.taken += taken;
            self.misses = if taken > 0 { 0 } else { self.misses };
            // After some records are taken, each of the other stencils gets a new try.
            untried = if taken > 0 { count - 1 } else { untried - 1 };
            self.next = if self.next + 1 == count { 0 } else { self.next + 1 };
        }
    }

    /// Keeps the stencil of a record that was read carefully. Each try that does not pay doubles
    /// the pause before `make` is called again.
    pub fn learn(&mut self, make: impl FnOnce() -> Option<Stencil<F>>) {
        if self.countdown > 0 {
            self.countdown -= 1;
            return;
        }
        let new = make().filter(|new| !self.known.iter().any(|known| known.is_like(new)));
        let has_room = self.known.len() < MOST_STENCILS;
        let has_paid = new.is_some() && (has_room || self.taken > REPAYING_RECORDS);
        self.pause = if has_paid { 0 } else { (self.pause * 2 + 1).min(LONGEST_PAUSE) };
        self.countdown = self.pause;
        self.taken = 0;
        if let Some(new) = new {
            self.known.truncate(MOST_STENCILS - 1);
            self.known.insert(0, new);
            self.next = 0;
        }
    }
}
