//! Lists of boards that lie side by side in a large object, and are paired item by item.

use std::sync::Arc;

use super::document::{Document, Trail};
use super::records::JsonRecords;
use super::run::Series;
use crate::failure::Result;
use crate::format::beside::{Beside, BoardStream};
use crate::format::nested::TreeLayout;
use crate::format::reader::{Reader, RemarkReader};
use crate::names::Name;
use crate::options::Options;
use crate::place::Locator;
use crate::plan::{Candidate, Field, FileFormat, Plan};
use crate::source::{Input, Region};

/// A list that is set aside until its object closes.
pub struct SetAsideList {
    pub records: JsonRecords,
    pub run: Series,
    pub trail: Trail,
    /// Its text, from after its opening bracket.
    pub region: Region,
    /// The lines before that.
    pub lines: u64,
    pub items: usize,
}

/// The field by which a list may pair with another: its only one with boards, or failing any its
/// only one at all, if that has a strong name.
fn sole_field(layout: &TreeLayout) -> Option<&Candidate> {
    let TreeLayout { plan, candidates, options, .. } = layout;
    // With `--answer` alone, a list of puzzles is planned only once its answers are known.
    let fields = match plan.fields.is_empty() && options.seeks_puzzle() {
        true => &plan.for_fields(candidates, &options.without_fields()).fields,
        false => &plan.fields,
    };
    match (&fields[..], &candidates[..]) {
        ([field], _) => Some(&candidates[field.source]),
        ([], [only]) if !options.names_fields() && Name::of(&only.path).is_strong => Some(only),
        _ => None,
    }
}

pub fn may_pair(layout: &TreeLayout) -> bool {
    sole_field(layout).is_some()
}

impl SetAsideList {
    /// The list as a field of its object.
    fn as_candidate(&self) -> Option<Candidate> {
        let mut candidate = sole_field(&self.records.layout)?.clone();
        candidate.listed_at = self.trail.keys.len();
        // The lengths of the lists are known only once they are read, so they count as equal.
        candidate.evidence.seen = 0;
        Some(candidate)
    }

    fn open(&self, candidate: &Candidate, field: &Field) -> Result<Box<dyn Reader>> {
        let Self { records, run, trail, region, lines, .. } = self;
        let layout = records.layout.with_sole_field(candidate, field)?;
        let input = Input::from_region(field.file.clone(), region.clone());
        Ok(Box::new(Document::of_run(input, records.with(layout), *run, trail.clone(), *lines)))
    }
}

/// A reader for each list of puzzles with its answers, and for each other list of boards.
pub fn readers(
    lists: Vec<SetAsideList>,
    file: &Arc<str>,
    options: &Options,
) -> Result<Vec<Box<dyn Reader>>> {
    let candidates: Vec<Candidate> = lists.iter().filter_map(SetAsideList::as_candidate).collect();
    let mut plan =
        Plan::new(file, FileFormat::Json, Locator::Index).for_fields(&candidates, options);
    let open = |field: &Field| lists[field.source].open(&candidates[field.source], field);

    let mut readers: Vec<Box<dyn Reader>> = Vec::new();
    // Only its own plan has seen what else a list has beside its boards. How those pair is decided here.
    let of_lists = lists.iter().flat_map(|list| {
        let TreeLayout { plan, candidates, options, .. } = &list.records.layout;
        plan.for_fields(candidates, &Options { no_pairs: true, ..options.clone() }).remarks
    });
    for remark in std::mem::take(&mut plan.remarks).into_iter().chain(of_lists).take(1) {
        readers.push(Box::new(RemarkReader::new(file, remark)));
    }
    for group in plan.into_groups() {
        let mut answers = Vec::new();
        for field in &group.fields[1..] {
            answers.push(BoardStream::new(&field.label.to_string(), field.is_key, open(field)?));
        }
        readers.push(Box::new(Beside::new(open(&group.fields[0])?, answers)));
    }
    Ok(readers)
}
