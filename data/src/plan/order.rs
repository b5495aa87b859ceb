//! Whether the boards of one field pair by their order.

use std::ops::Range;

use super::specimens::{Specimen, Specimens};
use crate::value::{Agreement, Digits, Filling, Sequence, is_most, is_nearly_all};

/// What the first values of a field show.
#[derive(PartialEq)]
pub enum ValueOrder {
    /// Boards that have nothing to do with one another.
    List,
    /// Most puzzles are followed by a grid that fills them in.
    Pairs,
    /// It may be either, and this says why.
    Doubtful(&'static str),
}

impl ValueOrder {
    pub fn of(specimens: &Specimens) -> Self {
        let skips_words = has_words_between_pairs(specimens);
        let values: Vec<&Specimen> =
            specimens.values.iter().filter(|own| !(skips_words && own.is_words)).collect();
        let fillings: Vec<Filling> = values.iter().map(|own| own.filling()).collect();
        let board = |index: usize| values[index].board.clone().unwrap_or(Digits::Other([].into()));
        let sequence = Sequence { fillings: &fillings, board };
        let of_puzzles: Vec<Range<usize>> = (sequence.records(0..values.len()))
            .filter(|record| sequence.is(record.start, Filling::Unfinished))
            .collect();
        let first_answer = |record: &Range<usize>, filling: Filling| {
            let later =
                (record.start + 1..record.end).take_while(|&at| !sequence.is(at, Filling::Spoilt));
            let mut wanted = later.filter(|&at| sequence.is(at, filling));
            wanted.find(|&at| Agreement::of(&board(at), &board(record.start)).is_some())
        };
        let (solved, others): (Vec<_>, Vec<_>) =
            of_puzzles.iter().partition(|record| first_answer(record, Filling::Full).is_some());
        let begun =
            others.iter().filter_map(|record| first_answer(record, Filling::Unfinished)).count();
        let are_most_answered = is_most(solved.len() + begun, of_puzzles.len());
        if are_most_answered && solved.len() >= begun {
            Self::Pairs
        } else if are_most_answered {
            Self::Doubtful("its puzzles are followed by unfinished boards that keep their clues")
        } else if alternate(&fillings) {
            Self::Doubtful(
                "puzzles and full grids alternate in it, but the grids do not fill in the puzzles before them",
            )
        } else if are_solved_elsewhere(specimens) {
            Self::Doubtful("its full grids solve its puzzles, but do not follow them")
        } else {
            Self::List
        }
    }
}

/// Whether words come before nearly all its puzzles, or after, as an id or the turn of a system
/// does. Any other words stand for lost boards.
pub fn has_words_between_pairs(specimens: &Specimens) -> bool {
    let are_beside_puzzles = |puzzle: usize| {
        let neighbours = specimens.values.windows(2);
        let of_puzzles = neighbours.filter(|pair| pair[puzzle].filling() == Filling::Unfinished);
        let with_words = of_puzzles.clone().filter(|pair| pair[1 - puzzle].is_words).count();
        with_words > 1 && is_nearly_all(with_words, of_puzzles.count())
    };
    are_beside_puzzles(0) || are_beside_puzzles(1)
}

fn alternate(fillings: &[Filling]) -> bool {
    let boards: Vec<Filling> =
        fillings.iter().copied().filter(|&own| own != Filling::Spoilt).collect();
    let changes = boards.windows(2).filter(|pair| pair[0] != pair[1]).count();
    // Two pairs are the fewest that show a pattern.
    boards.len() >= 4 && is_nearly_all(changes, boards.len() - 1)
}

/// Whether it starts as pairs by order do, with a puzzle and then a full grid.
pub fn starts_with_a_pair(specimens: &Specimens) -> bool {
    let fillings = specimens.values.iter().map(Specimen::filling);
    fillings.take(2).eq([Filling::Unfinished, Filling::Full])
}

/// One solution among some puzzles is only an example.
fn are_solved_elsewhere(specimens: &Specimens) -> bool {
    let grids = specimens.with(Filling::Full);
    let mut solving: Vec<&Digits> =
        grids.clone().filter(|grid| specimens.has_puzzle_of(grid)).collect();
    let are_most =
        is_most(solving.len(), grids.count().min(specimens.with(Filling::Unfinished).count()));
    solving.dedup();
    are_most && solving.len() > 1
}
