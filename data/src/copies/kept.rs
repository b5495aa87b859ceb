//! The boards of all distinct puzzles, in the memory in which they were packed.
//!
//! Touching new memory costs more than finding a puzzle. This leaves it to the threads that pack,
//! which work side by side, and not to the one that fills the index.

use super::print::Packed;

/// Boards from one signpost to the next. A group mostly has many times as many.
const STRETCH: usize = 64;

#[derive(Default)]
pub(super) struct KeptBoards {
    groups: Vec<Group>,
    /// The group of the first board of each stretch. A binary search would double the cost of a match.
    signposts: Vec<u32>,
}

struct Group {
    /// The number of its first board.
    start: usize,
    boards: Vec<Packed>,
}

impl KeptBoards {
    pub(super) fn len(&self) -> usize {
        self.groups.last().map_or(0, |last| last.start + last.boards.len())
    }

    #[inline]
    pub(super) fn get(&self, number: usize) -> Option<&Packed> {
        let first = *self.signposts.get(number / STRETCH)? as usize;
        self.groups[first..].iter().find_map(|group| group.boards.get(number - group.start))
    }

    pub(super) fn add(&mut self, boards: Vec<Packed>) {
        if boards.is_empty() {
            return;
        }
        let start = self.len();
        self.signposts.resize((start + boards.len()).div_ceil(STRETCH), self.groups.len() as u32);
        // Shrinking in place would leave holes too small for the next group.
        let boards = if boards.len() < boards.capacity() { boards.to_vec() } else { boards };
        self.groups.push(Group { start, boards });
    }
}
