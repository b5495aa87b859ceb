//! The fields that are not read, and which of them look like boards.
//!
//! A field may look like boards by its own values. So may the object around it, and so may several
//! fields together: nine with a row each, or many with a digit each.

use std::collections::HashMap;

use super::{Candidate, Omission};
use crate::names::Name;
use crate::place::Label;
use crate::tree::spread::stem;
use crate::value::{BoardShape, Sizes};

#[derive(Clone)]
pub struct Unread {
    /// Its whole path.
    pub label: Label,
    pub omission: Omission,
    pub(super) name: Name,
    /// Its index among the candidates, or that of its first part.
    pub(super) source: usize,
}

impl Unread {
    /// What to say of a field that looks like boards.
    pub(super) fn as_lookalike(&self) -> String {
        let subject = if self.label == Label::Sole { "it".into() } else { self.label.to_string() };
        format!(
            "{subject} looks like boards, in a notation that is not known: write each as its \
             digits row by row, with 0 for a blank"
        )
    }
}

/// `omissions` says for each candidate why it is not read. Candidates that look like boards
/// together are listed as one field.
pub fn list(candidates: &[Candidate], omissions: &[Option<Omission>], sizes: Sizes) -> Vec<Unread> {
    let mut unread = Vec::new();
    let mut is_listed = vec![false; candidates.len()];
    let groups = (containers(candidates, omissions).into_iter())
        .chain(rows(candidates, omissions, sizes.smallest().side()))
        .chain(cells(candidates, omissions, sizes));
    for Lookalikes { path, sources } in groups {
        if sources.iter().all(|&source| !is_listed[source]) {
            let label = match path {
                [] => candidates[sources[0]].full_label(),
                _ => Label::Name(path.join(".").into()),
            };
            let omission = Omission::LooksLikeBoards;
            unread.push(Unread { label, omission, name: Name::of(path), source: sources[0] });
            for source in sources {
                is_listed[source] = true;
            }
        }
    }
    for (source, candidate) in candidates.iter().enumerate() {
        if let Some(omission) = omissions[source].filter(|_| !is_listed[source]) {
            let (label, name) = (candidate.full_label(), Name::of(&candidate.path));
            unread.push(Unread { label, omission, name, source });
        }
    }
    unread.sort_by_key(|unread| unread.source);
    unread
}

/// Candidates that look like boards together.
struct Lookalikes<'a> {
    /// The keys that lead to what they lie in.
    path: &'a [String],
    sources: Vec<usize>,
}

/// Whether it may be part of a board that is not read. Reasoning and what flags leave out may not.
fn may_be_part(omission: Option<Omission>) -> bool {
    matches!(omission, Some(Omission::NoBoards | Omission::LooksLikeBoards | Omission::Mask))
}

fn parent(candidate: &Candidate) -> &[String] {
    candidate.path.split_last().map_or(&[], |(_, parent)| parent)
}

/// Collects the candidates that have the same key, in the order in which the keys first come.
fn grouped<K: Eq + std::hash::Hash>(keyed: impl Iterator<Item = (K, usize)>) -> Vec<Vec<usize>> {
    let mut groups = HashMap::<K, Vec<usize>>::new();
    for (key, source) in keyed {
        groups.entry(key).or_default().push(source);
    }
    let mut groups: Vec<Vec<usize>> = groups.into_values().collect();
    groups.sort();
    groups
}

/// Lists and objects that look like boards. One with a field that is read, or with a list of
/// records that are, only happens to have as many values as a board.
fn containers<'a>(
    candidates: &'a [Candidate],
    omissions: &[Option<Omission>],
) -> Vec<Lookalikes<'a>> {
    let path = |source: usize| Some(&candidates[source].path[..candidates[source].lookalike_at?]);
    let groups = grouped((0..candidates.len()).filter_map(|source| Some((path(source)?, source))));
    let groups = groups
        .into_iter()
        .filter(|sources| sources.iter().all(|&source| may_be_part(omissions[source])));
    let holds_records = |group: &Lookalikes<'_>| {
        let mut read = candidates.iter().zip(omissions).filter(|(_, omission)| omission.is_none());
        read.any(|(candidate, _)| {
            candidate.path.starts_with(group.path) && candidate.listed_at >= group.path.len().max(1)
        })
    };
    groups
        .filter_map(|sources| Some(Lookalikes { path: path(sources[0])?, sources }))
        .filter(|group| !holds_records(group))
        .collect()
}

/// Enough members of one object for a board, each of which has a row.
fn rows<'a>(
    candidates: &'a [Candidate],
    omissions: &[Option<Omission>],
    fewest: usize,
) -> Vec<Lookalikes<'a>> {
    let rows = (0..candidates.len())
        .filter(|&source| may_be_part(omissions[source]))
        .filter(|&source| candidates[source].evidence.looks_like_rows());
    let groups = grouped(rows.map(|source| (parent(&candidates[source]), source)));
    let groups = groups.into_iter().filter(|sources| sources.len() >= fewest);
    groups.map(|sources| Lookalikes { path: parent(&candidates[sources[0]]), sources }).collect()
}

/// Enough digits for a puzzle, under keys such as `A1` or `r1c1` in one object.
fn cells<'a>(
    candidates: &'a [Candidate],
    omissions: &[Option<Omission>],
    sizes: Sizes,
) -> Vec<Lookalikes<'a>> {
    // A board that is too small for their digits, even as tokens, does not explain them.
    let are_enough = |sources: &Vec<usize>| {
        let digits = sources.iter().map(|&source| candidates[source].evidence.highest_digit());
        let highest = digits.max().unwrap_or(0);
        let shape = sizes.shapes().find(|shape| highest <= shape.side() + 1);
        highest > 1 && sources.len() >= shape.unwrap_or(BoardShape::CLASSIC).fewest_clues()
    };
    let groups = groups_of_cells(candidates, |source| may_be_part(omissions[source]));
    let groups = groups.into_iter().filter(are_enough);
    groups.map(|sources| Lookalikes { path: parent(&candidates[sources[0]]), sources }).collect()
}

/// The candidates with one digit each, by their object and the stem of their numbered keys.
pub(super) fn groups_of_cells(
    candidates: &[Candidate],
    is_chosen: impl Fn(usize) -> bool,
) -> Vec<Vec<usize>> {
    grouped(candidates.iter().enumerate().filter_map(|(source, candidate)| {
        let key = candidate.path.last()?.as_bytes();
        let is_cell = is_chosen(source)
            && key.iter().any(u8::is_ascii_digit)
            && candidate.evidence.looks_like_cells();
        is_cell.then(|| ((parent(candidate), stem(key)), source))
    }))
}
