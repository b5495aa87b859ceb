//! The search for one puzzle. It needs little memory, and chooses each guess with care, so that
//! it also takes the puzzles on which the search of many gives up.

use super::choice::Chooser;
use super::history::History;
use super::{FEWEST_CLUES, candidates, count_clues, deduce};
use crate::{Position, Solutions};

/// How a search ended.
pub(crate) struct Outcome {
    pub(crate) solutions: Solutions,
    /// With several solutions, a cell in which two of them differ.
    pub(crate) differing_cell: Option<Position>,
    #[cfg_attr(not(test), expect(dead_code, reason = "tests hold the search to this count"))]
    pub(crate) guesses: u32,
}

/// For well-formed cells in either encoding.
pub(crate) fn search(puzzle: &[u8; 81]) -> Outcome {
    search_on(puzzle, false)
}

/// The same where only the count is wanted.
pub(crate) fn count(puzzle: &[u8; 81]) -> Solutions {
    search_on(puzzle, count_clues(puzzle) < FEWEST_CLUES).solutions
}

fn search_on(puzzle: &[u8; 81], has_never_one: bool) -> Outcome {
    let mut cells = [0; 81];
    for (cell, &clue) in cells.iter_mut().zip(puzzle) {
        *cell = candidates(clue);
    }
    let (mut history, mut chooser) = (History::EMPTY, Chooser::NEW);
    let (mut solutions, mut guesses) = (Solutions::None, 0_u32);
    // How many guesses the first solution shares with the cells, and where the two part.
    let (mut shared_guesses, mut differing_cell) = (0, None);
    loop {
        match deduce_all(&mut cells) {
            State::Stuck => {
                // With no open cell, there is a repeat.
                if let Some(guess) = chooser.choose(&cells) {
                    history.guess(guess, &mut cells);
                    guesses = guesses.wrapping_add(1);
                    continue;
                }
            }
            State::Solved if solutions == Solutions::One || has_never_one => {
                return Outcome { solutions: Solutions::Several, differing_cell, guesses };
            }
            State::Solved => (solutions, shared_guesses) = (Solutions::One, history.depth()),
            State::Contradiction => chooser.blame(history.last_changed()),
        }
        if !history.take_back(&mut cells) {
            return Outcome { solutions, differing_cell: None, guesses };
        }
        if history.depth() < shared_guesses {
            (shared_guesses, differing_cell) = (history.depth(), Some(history.last_changed()));
        }
    }
}

enum State {
    Stuck,
    Solved,
    Contradiction,
}

/// Deduces until a round finds no new single.
#[inline(never)]
fn deduce_all(cells: &mut [u16; 81]) -> State {
    let (mut progress, mut room) = (u16::MAX, [0; 81]);
    loop {
        let round = deduce::round((), cells, &mut room);
        if round.contradiction != 0 {
            return State::Contradiction;
        }
        if round.unsolved == 0 {
            return State::Solved;
        }
        if core::mem::replace(&mut progress, round.progress) == round.progress {
            return State::Stuck;
        }
    }
}
