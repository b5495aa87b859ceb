//! The fields that `--column`, `--puzzle` and `--answer` name.

use super::Candidate;
use crate::options::Options;
use crate::tree::CONTENT_KEYS;
use crate::value::names_thinking;

/// What the flags say that a field holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Told {
    /// Boards, whose role is still to be found.
    Boards,
    Puzzles,
    Answers,
    PuzzlesAndAnswers,
}

pub struct Selection<'a> {
    /// For each candidate, what it is told to hold, if a flag names it.
    pub chosen: Vec<Option<Told>>,
    /// The names that no candidate has.
    pub unmatched: Vec<&'a str>,
}

pub fn select<'a>(candidates: &[Candidate], options: &'a Options) -> Selection<'a> {
    let mut selection = Selection { chosen: vec![None; candidates.len()], unmatched: Vec::new() };
    let flags = (options.columns.iter().map(|name| (name, Told::Boards)))
        .chain(options.puzzle.iter().map(|name| (name, Told::Puzzles)))
        .chain(options.answers.iter().map(|name| (name, Told::Answers)));
    for (name, told) in flags {
        let found = find(candidates, name);
        if found.is_empty() {
            selection.unmatched.push(name);
        }
        for index in found {
            let chosen = &mut selection.chosen[index];
            let is_both = matches!(chosen, Some(Told::Puzzles | Told::PuzzlesAndAnswers));
            *chosen = Some(if is_both { Told::PuzzlesAndAnswers } else { told });
        }
    }
    // A key that is not here may be in a file beside this one.
    for index in options.key.iter().flat_map(|key| find(candidates, key)) {
        let chosen = &mut selection.chosen[index];
        *chosen = chosen.filter(|&told| told != Told::Boards).or(Some(Told::Answers));
    }
    selection
}

/// Finds a field by its name, failing that by its number, and failing that by its name in any case.
pub fn find(candidates: &[Candidate], name: &str) -> Vec<usize> {
    let by_name = by_path(candidates, name, str::to_owned);
    if !by_name.is_empty() {
        return by_name;
    }
    let number = name.parse::<usize>().ok();
    match candidates.iter().position(|candidate| Some(candidate.number) == number) {
        Some(by_number) => vec![by_number],
        None => match (by_path(candidates, name, str::to_lowercase), name.rsplit_once('.')) {
            // The parts of a message are one value, so `content.text` is `content`.
            (found, Some((outer, key))) if found.is_empty() && CONTENT_KEYS.contains(&key) => {
                let mut found = find(candidates, outer);
                found.retain(|&index| candidates[index].evidence.has_only_replies());
                found
            }
            (found, _) => found,
        },
    }
}

/// A name is a whole path, the end of one, or the name of an object with boards in it.
fn by_path(candidates: &[Candidate], name: &str, fold: fn(&str) -> String) -> Vec<usize> {
    // With a dot at either end, a name matches only whole keys.
    let name = fold(&format!(".{}.", name.strip_prefix('.').unwrap_or(name)));
    let [mut whole, mut ends, mut with_boards, mut replies] = [const { Vec::new() }; 4];
    for (index, candidate) in candidates.iter().enumerate() {
        let path = fold(&format!(".{}.", candidate.path.join(".")));
        if candidate.path.is_empty() || !path.contains(&name) {
            continue;
        }
        if path == name {
            whole.push(index);
        } else if path.ends_with(&name) {
            ends.push(index);
        }
        if candidate.evidence.shows_a_board() {
            with_boards.push(index);
        }
        if candidate.evidence.has_only_replies() {
            replies.push(index);
        }
    }
    // Of a whole response of an API, only the message is meant, and not the reasoning beside it.
    if whole.is_empty() && ends.is_empty() && !replies.is_empty() {
        let is_reasoning = |key: &String| names_thinking(key.as_bytes());
        with_boards.retain(|&index| !candidates[index].path.iter().any(is_reasoning));
        return if with_boards.is_empty() { replies } else { with_boards };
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
