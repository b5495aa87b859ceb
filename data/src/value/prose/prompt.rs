//! Which board of a prompt is the puzzle. It never depends on the reply, which could copy an example.

use super::ChosenBoard;
use super::search::{ProseSearch, QuotedBoard, has_many_digits};
use super::thinking::opened_by;
use crate::value::{Damage, Notation, Reading, completes, looks_like_a_board};

const ONLY_EXAMPLES: Damage =
    Damage::Described("no puzzle can be told from the examples and the full or empty grids in it");

pub struct Puzzle {
    pub choice: ChosenBoard,
    /// Whether the prompt has a board that is no example and no sample of the format.
    pub is_asked: bool,
}

/// The puzzle in the smallest size that gives a whole one, or else in the first that gives any.
pub fn puzzle_in_any_size(text: &[u8], notation: Notation) -> Puzzle {
    let rank = |puzzle: &Puzzle| {
        let reading = puzzle.choice.reading.as_ref();
        (reading.is_none_or(|reading| !reading.is_board()), reading.is_none())
    };
    let puzzles = notation.for_each_size().map(|notation| puzzle_in(text, notation));
    let none = Puzzle { choice: ChosenBoard::default(), is_asked: false };
    puzzles.min_by_key(rank).unwrap_or(none)
}

/// Takes the last board, leaving out full grids, empty grids, samples of the format, and boards that
/// the prompt goes on to solve.
#[inline]
pub fn puzzle_in(text: &[u8], notation: Notation) -> Puzzle {
    let search = ProseSearch::new(text, notation);
    let boards = &search.boards;
    let is_no_example = |&index: &usize| !is_an_example(&boards[index], &boards[index + 1..]);
    let candidates = (0..boards.len()).rev().filter(is_no_example);
    let asked = candidates.clone().find(|&index| !boards[index].is_sample);
    let reading = match (asked.or_else(|| candidates.clone().next()), boards.last()) {
        (Some(index), _) => Some(boards[index].reading.clone()),
        (None, Some(only)) if stands_alone(only, &search, text, notation) => {
            Some(only.reading.clone())
        }
        (None, Some(_)) => Some(Reading::Damaged(ONLY_EXAMPLES)),
        (None, None) => None,
    };
    let choice =
        ChosenBoard { reading, whole_boards: search.whole_boards(), thinking: opened_by(text) };
    Puzzle { choice, is_asked: asked.is_some() }
}

fn is_an_example(board: &QuotedBoard, later: &[QuotedBoard]) -> bool {
    board.digits().is_some_and(|digits| {
        !digits.contains(&0)
            || digits.iter().all(|&digit| digit == 0)
            || later.iter().filter_map(QuotedBoard::digits).any(|grid| completes(grid, digits))
    })
}

/// Whether the prompt has no other run of cells, readable or not. One row may be the digits that
/// the instructions list.
fn stands_alone(
    board: &QuotedBoard,
    search: &ProseSearch,
    text: &[u8],
    notation: Notation,
) -> bool {
    let may_be_a_board = |text: &[u8]| {
        has_many_digits(text, notation.shape()) || looks_like_a_board(text, notation.sizes)
    };
    search.boards.len() == 1
        && search.fragments <= 1
        && !may_be_a_board(&text[..board.span.start])
        && !may_be_a_board(&text[board.span.end..])
}
