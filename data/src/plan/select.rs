//! The fields that `--column`, `--puzzle` and `--answer` name.

use super::{Candidate, Hint};
use crate::options::Options;

pub struct Selection<'a> {
    /// For each candidate that is named, the role that it is given, if any.
    pub chosen: Vec<Option<Option<Hint>>>,
    pub unmatched: Vec<&'a str>,
}

pub fn select<'a>(candidates: &[Candidate], options: &'a Options) -> Selection<'a> {
    let mut selection = Selection { chosen: vec![None; candidates.len()], unmatched: Vec::new() };
    let flags = (options.columns.iter().map(|name| (name, None)))
        .chain(options.puzzle.iter().map(|name| (name, Some(Hint::Puzzle))))
        .chain(options.answers.iter().map(|name| (name, Some(Hint::Answer))));
    for (name, role) in flags {
        let found = find(candidates, name);
        if found.is_empty() {
            selection.unmatched.push(name);
        }
        found.into_iter().for_each(|index| selection.chosen[index] = Some(role));
    }
    selection
}

/// By its name, failing that by its number, and failing that by its name in any case.
fn find(candidates: &[Candidate], name: &str) -> Vec<usize> {
    let by_number = || {
        let number = name.parse::<usize>().ok();
        Vec::from_iter(candidates.iter().position(|candidate| Some(candidate.number) == number))
    };
    [
        by_path(candidates, name, str::to_owned),
        by_number(),
        by_path(candidates, name, str::to_lowercase),
    ]
    .into_iter()
    .find(|found| !found.is_empty())
    .unwrap_or_default()
}

/// A name is a whole path, the end of one, or the name of an object with boards in it.
fn by_path(candidates: &[Candidate], name: &str, fold: fn(&str) -> String) -> Vec<usize> {
    let name = fold(&format!(".{}.", name.strip_prefix('.').unwrap_or(name)));
    let (mut whole, mut ends, mut with_boards) = (Vec::new(), Vec::new(), Vec::new());
    for (index, candidate) in candidates.iter().enumerate() {
        let path = fold(&format!(".{}.", candidate.path.join(".")));
        if candidate.path.is_empty() || !path.contains(&name) {
            continue;
        }
        if path.ends_with(&name) {
            (if path == name { &mut whole } else { &mut ends }).push(index);
        }
        if candidate.evidence.shows_a_board() {
            with_boards.push(index);
        }
    }
    // A field with values but no boards is meant too, unless it is the object around the boards.
    let is_around = |&index: &usize| {
        with_boards.iter().any(|&inner| candidates[inner].path.starts_with(&candidates[index].path))
    };
    let mut found = if whole.is_empty() { ends } else { whole };
    found.retain(|index| !is_around(index));
    found.extend(with_boards);
    found
}
