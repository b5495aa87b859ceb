//! Lists of boards that lie side by side in a large object, and are paired item by item.

use std::sync::Arc;

use super::document::{Document, Trail};
use super::records::{Records, Run};
use crate::failure::Result;
use crate::format::beside::{Beside, Boards};
use crate::format::nested::Layout;
use crate::format::reader::Reader;
use crate::options::Options;
use crate::plan::{Candidate, Name, Role, assign};
use crate::source::{Input, Region};

/// A list that is set aside until its object closes.
pub struct List {
    pub records: Records,
    pub run: Run,
    pub trail: Trail,
    /// From after its opening bracket.
    pub region: Region,
    pub lines: u64,
}

/// The field by which a list may pair with another: its only one, or a strong name with no boards.
fn sole_field(layout: &Layout) -> Option<&Candidate> {
    match (&layout.plan.fields[..], &layout.candidates[..]) {
        ([field], candidates) => Some(&candidates[field.source]),
        ([], [only]) if !layout.options.names_fields() && Name::of(&only.path).is_strong => {
            Some(only)
        }
        _ => None,
    }
}

pub fn may_pair(layout: &Layout) -> bool {
    sole_field(layout).is_some()
}

/// A reader for each list of puzzles with its answers, and for each other list of boards.
pub fn readers(
    lists: Vec<List>,
    file: &Arc<str>,
    options: &Options,
) -> Result<Vec<Box<dyn Reader>>> {
    let candidate = |list: &List| {
        let mut candidate = sole_field(&list.records.layout)?.clone();
        // Their lengths are known only once they are read.
        (candidate.listed_at, candidate.evidence.seen) = (list.trail.keys.len(), 0);
        Some(candidate)
    };
    let candidates: Vec<Candidate> = lists.iter().filter_map(candidate).collect();
    let roles = assign(&candidates, options);
    let open = |index: usize| -> Result<Box<dyn Reader>> {
        let List { records, run, trail, region, lines } = &lists[index];
        let layout = records.layout.with_sole_field(roles[index] != Some(Role::Puzzle))?;
        let input = Input::from_region(file.clone(), region.clone());
        Ok(Box::new(Document::of_run(input, records.with(layout), *run, trail.clone(), *lines)))
    };
    let is_lead = |&index: &usize| {
        roles[index].is_some_and(|role| options.no_pairs || !matches!(role, Role::Answer(Some(_))))
    };
    let reader = |lead: usize| -> Result<Box<dyn Reader>> {
        let answers = (0..lists.len())
            .filter(|&index| roles[index] == Some(Role::Answer(Some(lead))) && !options.no_pairs);
        let answers = answers
            .map(|index| Ok(Boards::new(&candidates[index].label.to_string(), open(index)?)));
        Ok(Box::new(Beside::new(open(lead)?, answers.collect::<Result<_>>()?)))
    };
    (0..lists.len()).filter(is_lead).map(reader).collect()
}
