//! Giving each field its role.

use std::collections::HashMap;

use super::{Candidate, Evidence, Hint, Name, select};
use crate::options::Options;

/// How many fields on either side are looked at for a puzzle, so that time stays linear.
const NEIGHBOURS: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Puzzle,
    /// With the index of its puzzle's field, if there is one.
    Answer(Option<usize>),
}

/// A field that holds boards.
struct Holder<'a> {
    index: usize,
    candidate: &'a Candidate,
    evidence: &'a Evidence,
    name: Name,
    /// Whether a flag gave the hint in its name.
    is_told: bool,
}

/// The role of each candidate, or `None` for one that is not checked.
pub fn assign(candidates: &[Candidate], options: &Options) -> Vec<Option<Role>> {
    let holders = holders(candidates, options);
    let near = |at: usize| {
        let others = at.saturating_sub(NEIGHBOURS)..holders.len().min(at + NEIGHBOURS + 1);
        others.filter(move |&other| other != at)
    };
    let is_answer: Vec<bool> = (holders.iter().enumerate())
        .map(|(at, holder)| match holder.name.hint {
            Some(hint) => hint == Hint::Answer,
            None => near(at).any(|other| holder.seems_to_answer(&holders[other])),
        })
        .collect();
    let mut by_rest = HashMap::new();
    for (at, holder) in holders.iter().enumerate().filter(|(at, _)| !is_answer[*at]) {
        by_rest.entry(&holder.name.rest).or_insert(at);
    }
    let is_only_puzzle = is_answer.iter().filter(|&&is_answer| !is_answer).count() == 1;

    let mut roles = vec![None; candidates.len()];
    for (at, holder) in holders.iter().enumerate() {
        let puzzle = || {
            let puzzles = near(at).filter(|&other| !is_answer[other]);
            let puzzles = puzzles.chain(by_rest.get(&holder.name.rest).copied());
            let puzzles = puzzles.map(|other| &holders[other]);
            let fitting = puzzles.filter(|puzzle| holder.may_answer(puzzle, is_only_puzzle));
            fitting.max_by_key(|puzzle| holder.affinity(puzzle)).map(|puzzle| puzzle.index)
        };
        roles[holder.index] =
            Some(if is_answer[at] { Role::Answer(puzzle()) } else { Role::Puzzle });
    }
    roles
}

fn holders<'a>(candidates: &'a [Candidate], options: &Options) -> Vec<Holder<'a>> {
    let chosen = select(candidates, options).chosen;
    // The keys around all the boards, as in `puzzles[].start`, tell no field from another.
    let mut showing = candidates.iter().filter(|candidate| candidate.evidence.shows_a_board());
    let outer = showing.next().map_or(&[][..], |first| {
        let shared =
            showing.fold(first.path.len(), |most, other| most.min(shared_keys(first, other)));
        &first.path[..shared.min(first.path.len().saturating_sub(1))]
    });
    let whole_boards = candidates.iter().any(|candidate| candidate.evidence.boards > 0);
    let mut all: Vec<Holder<'_>> = (candidates.iter().enumerate())
        .map(|(index, candidate)| {
            let mut name = Name::of(candidate.path.strip_prefix(outer).unwrap_or(&candidate.path));
            name.hint = chosen[index].flatten().or(name.hint);
            let is_told = chosen[index].flatten().is_some();
            Holder { index, candidate, evidence: &candidate.evidence, name, is_told }
        })
        .collect();
    if options.names_fields() {
        all.retain(|holder| chosen[holder.index].is_some());
        return all;
    }
    let by_content = |holder: &Holder<'_>| {
        holder.evidence.holds_boards(whole_boards)
            || holder.name.hint.is_some() && holder.evidence.shows_a_board()
    };
    let found: Vec<&Candidate> =
        all.iter().filter(|holder| by_content(holder)).map(|holder| holder.candidate).collect();
    let is_presumed = |holder: &Holder<'_>| {
        let own = holder.candidate;
        let is_around = |inner: &&Candidate| {
            inner.path.len() > own.path.len() && inner.path.starts_with(&own.path)
        };
        holder.name.is_strong
            && !holder.evidence.is_trivial()
            && found.iter().take(NEIGHBOURS).any(|other| {
                is_within_lists_of(own, other) || shared_keys(own, other) + 1 == own.path.len()
            })
            && !found.iter().take(NEIGHBOURS).any(is_around)
    };
    all.retain(|holder| by_content(holder) || is_presumed(holder));
    all
}

fn shared_keys(one: &Candidate, other: &Candidate) -> usize {
    one.path.iter().zip(&other.path).take_while(|(one, other)| one == other).count()
}

/// Whether each value of `inner` lies within a record of `outer`, and not in a list beside it.
fn is_within_lists_of(inner: &Candidate, outer: &Candidate) -> bool {
    shared_keys(inner, outer) >= outer.listed_at
}

impl Holder<'_> {
    /// For a field whose name says nothing.
    fn seems_to_answer(&self, other: &Self) -> bool {
        match other.name.hint {
            // Beside an answer, grids that are all full are its key, and no puzzles.
            Some(Hint::Answer) => {
                !other.is_told
                    && self.evidence.boards > 0
                    && self.evidence.full == self.evidence.boards
            }
            _ if !self.may_answer(other, false) => false,
            hint => {
                self.evidence.fills_in(other.evidence)
                    || self.evidence.is_mostly_full()
                        && other.evidence.has_blanks()
                        && (hint.is_some()
                            || other.index < self.index
                            || self.candidate.listed_at > 0)
            }
        }
    }

    /// Lists that lie side by side pair by the rest of their names, or failing names by length.
    fn may_answer(&self, puzzle: &Self, is_only_puzzle: bool) -> bool {
        let is_named = self.name.hint.is_some();
        let is_list = self.candidate.listed_at > shared_keys(self.candidate, puzzle.candidate);
        match puzzle.name.hint {
            _ if is_within_lists_of(self.candidate, puzzle.candidate) => true,
            Some(_) if is_named && is_list => {
                self.is_told && puzzle.is_told && is_only_puzzle
                    || self.name.goes_with(&puzzle.name)
            }
            _ => {
                self.evidence.seen == puzzle.evidence.seen || is_named && is_list && is_only_puzzle
            }
        }
    }

    fn affinity(&self, puzzle: &Self) -> impl Ord + use<> {
        let by_name = (
            puzzle.is_told,
            shared_keys(self.candidate, puzzle.candidate),
            puzzle.evidence.boards > 0,
            self.name.shared_words(&puzzle.name),
            usize::MAX - puzzle.candidate.path.len(),
            puzzle.name.is_strong,
            puzzle.name.hint.is_some(),
        );
        let by_content = (self.evidence.fills_in(puzzle.evidence), puzzle.evidence.has_blanks());
        let by_place = (puzzle.index < self.index, usize::MAX - puzzle.index.abs_diff(self.index));
        (by_name, by_content, by_place)
    }
}
