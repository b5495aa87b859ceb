//! The branches that one lane has yet to try, and the limits on its search.

/// The boards that are kept. Few puzzles with one solution need more. A sparse board does, but
/// nearly always shows two solutions among its last guesses.
const DEPTH: usize = 16;
/// Guesses after which a lane gives up. The hardest puzzles take a few hundred, and lanes are the
/// faster way for them.
const MOST_GUESSES: u32 = 1536;
/// The same once a board is forgotten. A search that is so deep and fails so often is likely to be
/// filling cells that have nothing to do with why it fails.
const MOST_DEEP_GUESSES: u32 = 96;
/// The same for a puzzle with under 17 clues, which takes about 30 guesses to fill if it is easy.
const MOST_SPARSE_GUESSES: u32 = 128;

/// When it is full, it forgets its oldest board.
pub(super) struct Stack {
    boards: [[u16; 81]; DEPTH],
    /// How many boards were pushed and not popped, and how many of those are forgotten.
    depth: usize,
    forgotten: usize,
    guesses: u32,
}

impl Stack {
    pub(super) const EMPTY: Self =
        Self { boards: [[0; 81]; DEPTH], depth: 0, forgotten: 0, guesses: 0 };

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        (self.depth, self.forgotten, self.guesses) = (0, 0, 0);
    }

    #[inline(always)]
    pub(super) fn guesses(&self) -> u32 {
        self.guesses
    }

    /// Gives the room for one more board, or `None` if the lane should give up.
    #[inline(always)]
    pub(super) fn push(&mut self, is_sparse: bool) -> Option<&mut [u16; 81]> {
        self.guesses += 1;
        let most = if is_sparse { MOST_SPARSE_GUESSES } else { MOST_GUESSES };
        if self.guesses > most || self.has_forgotten() && self.guesses > MOST_DEEP_GUESSES {
            return None;
        }
        let board = &mut self.boards[self.depth % DEPTH];
        self.depth += 1;
        self.forgotten = self.forgotten.max(self.depth.saturating_sub(DEPTH));
        Some(board)
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<&[u16; 81]> {
        if self.depth == self.forgotten {
            return None;
        }
        self.depth -= 1;
        Some(&self.boards[self.depth % DEPTH])
    }

    #[inline(always)]
    pub(super) fn has_forgotten(&self) -> bool {
        self.forgotten > 0
    }
}
