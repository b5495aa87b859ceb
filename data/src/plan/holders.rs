//! Which fields hold boards, and why the others are not read.

use super::evidence::HalvesEvidence;
use super::select::{Told, select};
use super::{Candidate, Evidence, MOST_COMPARED, Omission};
use crate::names::{Aside, Hint, Name};
use crate::options::Options;

/// One of the two parts of a text that holds both a prompt and its reply.
#[derive(Clone, Copy, PartialEq)]
pub enum Half {
    Prompt,
    Reply,
}

/// A field that is read, or one half of it.
#[derive(Clone)]
pub struct Holder<'a> {
    /// Its index among the candidates.
    pub source: usize,
    pub candidate: &'a Candidate,
    pub evidence: &'a Evidence,
    /// Its hint is the role that a flag gives, if one does.
    pub name: Name,
    pub told: Option<Told>,
    pub half: Option<Half>,
}

/// Every candidate, sorted into those that are read and those that are not.
pub struct Sorted<'a> {
    pub holders: Vec<Holder<'a>>,
    /// For each candidate, why it is not read.
    pub omissions: Vec<Option<Omission>>,
}

pub fn sort<'a>(candidates: &'a [Candidate], options: &Options) -> Sorted<'a> {
    let all = as_holders(candidates, options);
    let omissions = match options.names_fields() && !options.seeks_puzzle() {
        true => {
            all.iter().map(|field| field.told.is_none().then_some(Omission::NotNamed)).collect()
        }
        false => omissions(&all, options),
    };
    let holders = all.into_iter().filter(|holder| omissions[holder.source].is_none()).collect();
    Sorted { holders: split_texts(holders), omissions }
}

fn as_holders<'a>(candidates: &'a [Candidate], options: &Options) -> Vec<Holder<'a>> {
    let outer = keys_around_all_boards(candidates);
    let holder = |(source, told): (usize, Option<Told>)| {
        let candidate = &candidates[source];
        let mut name = Name::of(candidate.path.strip_prefix(outer).unwrap_or(&candidate.path));
        // Whatever its key, what an assistant says is an answer.
        if candidate.evidence.has_only_replies() && name.aside != Some(Aside::Reasoning) {
            (name.hint, name.is_strong) = (Some(Hint::Answer), true);
        }
        match told {
            Some(Told::Puzzles) => name.hint = Some(Hint::Puzzle),
            Some(Told::Answers | Told::PuzzlesAndAnswers) => name.hint = Some(Hint::Answer),
            Some(Told::Boards) | None => {}
        }
        Holder { source, candidate, evidence: &candidate.evidence, name, told, half: None }
    };
    select(candidates, options).chosen.into_iter().enumerate().map(holder).collect()
}

/// Such keys tell no field from another: in `puzzles[].start` and `puzzles[].end`, `puzzles`.
fn keys_around_all_boards(candidates: &[Candidate]) -> &[String] {
    let mut showing = candidates.iter().filter(|candidate| candidate.evidence.shows_a_board());
    let Some(first) = showing.next() else { return &[] };
    let most = first.path.len().saturating_sub(1);
    &first.path[..showing.fold(most, |most, other| most.min(first.shared_keys(other)))]
}

/// Decides by names and content, for the fields that no flag names.
fn omissions(all: &[Holder<'_>], options: &Options) -> Vec<Option<Omission>> {
    let has_whole_boards = all.iter().any(|field| field.evidence.boards > 0);
    let has_real_boards =
        all.iter().any(|field| field.evidence.boards > 0 && !field.evidence.is_mask());
    let by_content = |field: &Holder<'_>| match field.name.aside {
        _ if field.told.is_some() => None,
        Some(Aside::Reasoning) if !field.evidence.is_mostly_bare() => Some(Omission::Reasoning),
        _ if has_real_boards && field.is_mask() => Some(Omission::Mask),
        _ if field.holds_boards(has_whole_boards) => None,
        _ if field.evidence.looks_like_boards()
            || field.candidate.lookalike_at == Some(field.candidate.path.len()) =>
        {
            Some(Omission::LooksLikeBoards)
        }
        _ if field.evidence.looks_like_measures() => Some(Omission::Measures),
        _ => Some(Omission::NoBoards),
    };
    let mut omissions: Vec<Option<Omission>> = all.iter().map(by_content).collect();

    let found = all.iter().filter(|field| omissions[field.source].is_none());
    let found: Vec<&Holder<'_>> = found.take(MOST_COMPARED).collect();
    for (field, omission) in all.iter().zip(&mut omissions) {
        // What looks like boards is left to the recount, unless that is off.
        let may_be_presumed = *omission == Some(Omission::NoBoards)
            || *omission == Some(Omission::LooksLikeBoards) && options.settles_doubt();
        if may_be_presumed && field.is_presumed_beside(&found, options) {
            *omission = None;
        }
    }
    omissions
}

/// Makes two holders of each field whose texts hold both a prompt and its reply.
fn split_texts(holders: Vec<Holder<'_>>) -> Vec<Holder<'_>> {
    let is_alone = holders.len() == 1;
    let plain: Vec<&Holder<'_>> =
        holders.iter().filter(|holder| holder.halves(is_alone).is_none()).collect();
    // Beside puzzles a text is only a reply, since a model could alter the puzzle that it repeats.
    let has_puzzles = plain.iter().any(|other| other.may_be_puzzles());
    // Beside answers to something else it is only a prompt, and its halves are a worked example.
    let is_answered_by_all = |halves: &HalvesEvidence| {
        plain
            .iter()
            .take(MOST_COMPARED)
            .all(|other| other.evidence.mostly_fills_in(&halves.puzzles))
    };
    let mut split = Vec::new();
    for holder in &holders {
        let halves = match holder.told {
            Some(Told::PuzzlesAndAnswers) => holder.evidence.halves(),
            Some(Told::Answers) if !has_puzzles => holder.evidence.halves(),
            None | Some(Told::Boards) if !has_puzzles => {
                holder.halves(is_alone).filter(|halves| is_answered_by_all(halves))
            }
            _ => None,
        };
        match halves {
            Some(halves) => split.extend([
                holder.half(Half::Prompt, &halves.puzzles),
                holder.half(Half::Reply, &halves.answers),
            ]),
            None => split.push(holder.clone()),
        }
    }
    split
}

impl<'a> Holder<'a> {
    /// Whether a flag gave its role.
    pub fn has_told_role(&self) -> bool {
        self.told.is_some_and(|told| told != Told::Boards)
    }

    pub fn may_be_puzzles(&self) -> bool {
        self.name.hint.map_or_else(|| self.evidence.has_blanks(), |hint| hint == Hint::Puzzle)
    }

    fn holds_boards(&self, beside_whole_boards: bool) -> bool {
        // `prediction_confidence` is about boards, and holds none.
        let is_named_for_boards = self.name.hint.is_some()
            && (self.name.ends_with_role || !self.evidence.looks_like_measures());
        self.evidence.holds_boards(beside_whole_boards)
            || is_named_for_boards && self.evidence.shows_a_board()
    }

    /// Under the name of a puzzle or an answer, boards of 0 and 1 are bad boards.
    fn is_mask(&self) -> bool {
        let has_no_role = self.name.hint.is_none() || self.name.aside == Some(Aside::Mask);
        self.evidence.is_mask() && has_no_role && !self.name.is_strong
    }

    /// Whether its name alone says that it should hold boards, as the fields that were `found` do.
    fn is_presumed_beside(&self, found: &[&Self], options: &Options) -> bool {
        let (own, others) = (self.candidate, found.iter().map(|other| other.candidate));
        let is_near =
            others.clone().any(|other| own.is_within_records_of(other) || own.is_beside(other))
                && !others.clone().any(|other| own.is_around(other));
        if !is_near || self.evidence.is_trivial() {
            return false;
        }
        let has_puzzles = found.iter().any(|other| other.may_be_puzzles());
        if self.name.hint != Some(Hint::Answer) {
            return self.name.is_strong && !has_puzzles;
        }
        // In `output: {grid, note}` it is the grid that answers.
        let shares_its_name = others
            .clone()
            .any(|other| Name::of(&own.path[..own.shared_keys(other)]).hint == Some(Hint::Answer));
        let has_answers =
            options.solutions.is_some() || found.iter().any(|other| !other.may_be_puzzles());
        let has_never_answered =
            self.evidence.has_sentences() || self.evidence.values() == 0 && !has_answers;
        self.name.is_strong
            || self.name.ends_with_role && has_puzzles && !shares_its_name && has_never_answered
    }

    /// What each half of its texts shows, if it may hold both. Beside other fields it is a prompt
    /// if its name says so, or if its texts end with a puzzle.
    fn halves(&self, is_alone: bool) -> Option<&'a HalvesEvidence> {
        let halves = self.evidence.halves()?;
        let is_prompt = self.name.hint == Some(Hint::Puzzle) || halves.answers.is_sparse();
        (is_alone || !is_prompt).then_some(halves)
    }

    fn half(&self, half: Half, evidence: &'a Evidence) -> Self {
        let hint = Some(if half == Half::Prompt { Hint::Puzzle } else { Hint::Answer });
        Self { evidence, name: Name { hint, ..self.name.clone() }, half: Some(half), ..*self }
    }
}
