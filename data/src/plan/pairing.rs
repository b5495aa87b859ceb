//! The one pairing: which fields are answers, and which puzzles each of them answers.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::holders::{Half, Holder};
use super::{MOST_COMPARED, Rule};
use crate::names::{Aside, Hint};
use crate::value::Agreement;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Puzzle,
    /// With the index of its puzzle's field, if it has one.
    Answer(Option<usize>),
    /// Boards on the way from the puzzles to their answers. They are checked only as boards.
    State,
}

#[derive(Clone, Copy)]
pub struct Decision {
    pub role: Role,
    pub rule: Rule,
}

/// Decides for each holder. An answer's puzzle is an index into `holders`.
pub fn decide(holders: &[Holder<'_>], seeks_puzzle: bool) -> Vec<Decision> {
    let pairing = Pairing::new(holders, seeks_puzzle);
    let mut decisions: Vec<Decision> =
        (0..holders.len()).map(|index| pairing.role_of(index)).collect();
    for index in pairing.states(&decisions) {
        decisions[index] = Decision { role: Role::State, rule: Rule::State };
    }
    pairing.pair(&mut decisions);
    decisions
}

struct Pairing<'a> {
    holders: &'a [Holder<'a>],
    /// The holders that are most like puzzles.
    likeliest_puzzles: Vec<usize>,
    /// Whether there are answers beside which full grids are a key. Beside `--answer`, the grids
    /// that `--column` names are meant as the puzzles.
    has_found_answers: bool,
}

impl<'a> Pairing<'a> {
    fn new(holders: &'a [Holder<'a>], seeks_puzzle: bool) -> Self {
        let mut likeliest_puzzles: Vec<usize> =
            (0..holders.len()).filter(|&index| holders[index].may_be_puzzles()).collect();
        likeliest_puzzles.sort_by_key(|&index| {
            Reverse((
                holders[index].name.hint.is_some(),
                holders[index].evidence.blanks_in_a_board(),
            ))
        });
        likeliest_puzzles.truncate(MOST_COMPARED);
        let has_found_answers = holders.iter().any(|holder| {
            holder.name.hint == Some(Hint::Answer) && (seeks_puzzle || !holder.has_told_role())
        });
        Self { holders, likeliest_puzzles, has_found_answers }
    }

    /// The holders that the one at `index` is compared with: its neighbours, and the likeliest
    /// puzzles however far off they are. Some may come twice.
    fn compared_with(&self, index: usize) -> impl Iterator<Item = usize> + Clone {
        let end = self.holders.len().min(index + MOST_COMPARED + 1);
        let neighbours = index.saturating_sub(MOST_COMPARED)..end;
        let others = neighbours.chain(self.likeliest_puzzles.iter().copied());
        others.filter(move |&other| other != index)
    }

    /// Whether it is a puzzle or an answer. No answer has its puzzle yet.
    fn role_of(&self, index: usize) -> Decision {
        let holder = &self.holders[index];
        let Some(hint) = holder.name.hint else {
            return match self.why_an_answer(index) {
                Some(rule) => Decision { role: Role::Answer(None), rule },
                None => Decision { role: Role::Puzzle, rule: Rule::Boards },
            };
        };
        if hint == Hint::Puzzle && self.outgrows_its_name(index) {
            return Decision { role: Role::Answer(None), rule: Rule::FillsIn };
        }
        let rule = match holder.half {
            _ if holder.has_told_role() => Rule::Flag,
            Some(_) => Rule::Labels,
            None if holder.told.is_none() && !holder.evidence.shows_a_board() => Rule::StrongName,
            None => Rule::Name,
        };
        Decision {
            role: if hint == Hint::Puzzle { Role::Puzzle } else { Role::Answer(None) },
            rule,
        }
    }

    /// Whether it has the solutions of other puzzles, as `completed_puzzle` has beside `puzzle`.
    fn outgrows_its_name(&self, index: usize) -> bool {
        let holder = &self.holders[index];
        let is_filled_in = |other: &Holder<'_>| {
            other.name.hint != Some(Hint::Answer)
                && may_answer(holder, other, false)
                && holder.evidence.mostly_fills_in(other.evidence)
        };
        !holder.has_told_role()
            && holder.evidence.is_mostly_full()
            && self.compared_with(index).any(|other| is_filled_in(&self.holders[other]))
    }

    /// The rule that makes a field whose name says nothing an answer, if any does.
    fn why_an_answer(&self, index: usize) -> Option<Rule> {
        let holder = &self.holders[index];
        let mut puzzles = (self.compared_with(index).map(|other| &self.holders[other]))
            .filter(|other| other.name.hint != Some(Hint::Answer))
            .filter(|other| may_answer(holder, other, false));
        // Full grids that come before unnamed puzzles and solve none of them may be anything.
        let follows = |puzzle: &Holder<'_>| {
            let is_in_order = puzzle.source < holder.source || holder.candidate.listed_at > 0;
            puzzle.evidence.has_blanks() && (puzzle.name.hint.is_some() || is_in_order)
        };
        // A text with several boards may be a prompt that ends with a sample of the format.
        let is_a_key = holder.evidence.is_all_full() && !holder.evidence.has_other_boards();
        if puzzles.clone().any(|puzzle| holder.evidence.fills_in(puzzle.evidence)) {
            Some(Rule::FillsIn)
        } else if holder.evidence.is_mostly_full() && puzzles.any(follows) {
            Some(Rule::FullGrids)
        } else {
            (self.has_found_answers && is_a_key).then_some(Rule::BesideAnswer)
        }
    }

    /// The partly filled boards that lie between puzzles and answers. Taken for puzzles they would
    /// keep the answers from the real ones, and taken for answers they would all be incomplete.
    fn states(&self, decisions: &[Decision]) -> Vec<usize> {
        let answers = self.holders.iter().zip(decisions).filter(|(holder, decision)| {
            let is_surely_one = holder.name.hint.is_some() || holder.evidence.is_mostly_full();
            decision.role == Role::Answer(None) && is_surely_one
        });
        let answers: Vec<&Holder<'_>> =
            answers.map(|(holder, _)| holder).take(MOST_COMPARED).collect();
        let is_state = |&index: &usize| {
            let mut puzzles = self.compared_with(index).map(|other| &self.holders[other]);
            puzzles.any(|puzzle| is_state_of(&self.holders[index], puzzle, &answers))
        };
        (0..self.holders.len()).filter(|_| !answers.is_empty()).filter(is_state).collect()
    }

    /// Gives each answer the puzzle that suits it best.
    fn pair(&self, decisions: &mut [Decision]) {
        let is_puzzle: Vec<bool> =
            decisions.iter().map(|decision| decision.role == Role::Puzzle).collect();
        let has_one_puzzle = is_puzzle.iter().filter(|&&is_puzzle| is_puzzle).count() == 1;
        // `y_test` finds `x_test` however many fields lie between them.
        let mut namesakes = HashMap::new();
        for index in (0..self.holders.len()).filter(|&index| is_puzzle[index]) {
            namesakes.entry(&self.holders[index].name.rest).or_insert(index);
        }
        let puzzle_of = |index: usize| {
            let answer = &self.holders[index];
            if answer.half == Some(Half::Reply) {
                return Some(index - 1);
            }
            (self.compared_with(index).chain(namesakes.get(&answer.name.rest).copied()))
                .filter(|&other| is_puzzle[other])
                .filter(|&other| may_answer(answer, &self.holders[other], has_one_puzzle))
                .max_by_key(|&other| Affinity::new(answer, &self.holders[other]))
        };
        for (index, decision) in decisions.iter_mut().enumerate() {
            if let Role::Answer(puzzle) = &mut decision.role {
                *puzzle = puzzle_of(index);
            }
        }
    }
}

/// A name must say that it is a state. With no name a board that fills in a puzzle is an answer,
/// and fails if it is unfinished.
fn is_state_of(holder: &Holder<'_>, puzzle: &Holder<'_>, answers: &[&Holder<'_>]) -> bool {
    let is_called_a_state = |holder: &Holder<'_>| holder.name.aside == Some(Aside::State);
    if holder.has_told_role()
        || holder.name.hint == Some(Hint::Answer)
        || !holder.evidence.has_blanks()
        || !puzzle.may_be_puzzles()
        || is_called_a_state(puzzle)
    {
        return false;
    }
    if is_called_a_state(holder) {
        return puzzle.name.hint.is_some() || !puzzle.evidence.fills_in(holder.evidence);
    }
    // `puzzle` is always the puzzle, and `easy_input` is that of `easy_output`.
    let is_claimed = holder.name.is_strong && holder.name.rest.is_empty()
        || answers.iter().any(|answer| answer.name.shared_words(&holder.name) > 0);
    holder.name.hint == Some(Hint::Puzzle)
        && !is_claimed
        && holder.evidence.agreement(puzzle.evidence) == Agreement::Wholly
}

/// Fields of one record may always pair. Lists that lie side by side pair by the rest of their
/// names, or failing names by their lengths.
fn may_answer(answer: &Holder<'_>, puzzle: &Holder<'_>, is_only_puzzle: bool) -> bool {
    if answer.candidate.is_within_records_of(puzzle.candidate) {
        return true;
    }
    let is_named_list =
        answer.name.hint.is_some() && answer.candidate.is_listed_apart_from(puzzle.candidate);
    if is_named_list && puzzle.name.hint.is_some() {
        let is_asked_for = answer.has_told_role() && is_only_puzzle;
        return is_asked_for || answer.name.goes_with(&puzzle.name);
    }
    answer.evidence.seen == puzzle.evidence.seen || is_named_list && is_only_puzzle
}

/// How well a puzzle suits an answer. Earlier members outrank later ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Affinity {
    is_told: bool,
    /// Whether its name or its boards speak for it. A board that merely lies near the answer, such
    /// as a state of a search, takes it from no puzzle.
    is_plausible: bool,
    shared_keys: usize,
    has_whole_boards: bool,
    shared_words: usize,
    shallowness: Reverse<usize>,
    has_strong_name: bool,
    has_name: bool,
    agreement: Agreement,
    is_sparse: bool,
    has_blanks: bool,
    comes_before: bool,
    nearness: Reverse<usize>,
}

impl Affinity {
    fn new(answer: &Holder<'_>, puzzle: &Holder<'_>) -> Self {
        let agreement = answer.evidence.agreement(puzzle.evidence);
        Self {
            is_told: puzzle.has_told_role(),
            is_plausible: puzzle.name.hint.is_some() || agreement.is_some(),
            shared_keys: answer.candidate.shared_keys(puzzle.candidate),
            has_whole_boards: puzzle.evidence.boards > 0,
            shared_words: answer.name.shared_words(&puzzle.name),
            shallowness: Reverse(puzzle.candidate.path.len()),
            has_strong_name: puzzle.name.is_strong,
            has_name: puzzle.name.hint.is_some(),
            agreement,
            is_sparse: puzzle.evidence.is_sparse(),
            has_blanks: puzzle.evidence.has_blanks(),
            comes_before: puzzle.source < answer.source,
            nearness: Reverse(puzzle.source.abs_diff(answer.source)),
        }
    }
}
