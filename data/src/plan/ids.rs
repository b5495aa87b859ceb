//! Which field has the ids of the records, where answers come from another file.

use super::{Candidate, select};
use crate::names::is_name_of_ids;
use crate::options::Options;

/// The candidate that `--on` names. With no flag it is a guess, which serves only to notice that two
/// files differ in their order: `custom_id` in a batch of requests, and the same in its results.
pub fn find(candidates: &[Candidate], options: &Options) -> Option<usize> {
    let named = |name: &String| select::find(candidates, name).first().copied();
    if let Some(name) = &options.on {
        return named(name);
    }
    if !options.has_answers_apart() {
        return None;
    }
    let ids = (0..candidates.len()).filter(|&index| {
        let own = &candidates[index];
        own.listed_at == 0 && own.evidence.boards == 0 && may_be_ids(own)
    });
    let ids: Vec<usize> = ids.collect();
    let as_in_puzzles =
        options.id_of_puzzles.as_ref().and_then(named).filter(|own| ids.contains(own));
    as_in_puzzles.or_else(|| ids.into_iter().min_by_key(|&index| candidates[index].path.len()))
}

pub fn may_be_ids(candidate: &Candidate) -> bool {
    candidate.path.last().is_some_and(|key| is_name_of_ids(key))
}
