//! Arrays in one folder or archive, which are the fields of its records.

use super::array::Array;
use super::arrays::{Arrays, OpenArray, naming};
use super::tags::TagArray;
use super::{Description, Header};
use crate::failure::{Absence, Failure, Result, refuse};
use crate::format::reader::Reader;
use crate::names::Name;
use crate::options::Options;
use crate::place::{Label, Locator};
use crate::plan::{
    Candidate, Evidence, FileFormat, Frame, Plan, expect_named_fields, no_boards, select,
};
use crate::source::{Member, Opened};

/// An array with those that answer it.
pub struct Siblings {
    /// One for each field of the plan.
    pub members: Vec<Member>,
    /// The array that `--by` names.
    tags: Option<Member>,
    plan: Plan,
}

/// What becomes of some arrays: they are read together, or one of them is not read.
pub struct ArrayGroup {
    /// The index of the first of them.
    pub member: usize,
    pub siblings: Result<Siblings>,
}

/// Sorts arrays into those that are read together.
pub fn group_siblings(members: &[Member], options: &Options) -> Vec<ArrayGroup> {
    let mut folder = ArrayFolder::new(members, options);
    if let Err(failure) = folder.expect_named_arrays() {
        return vec![ArrayGroup { member: 0, siblings: Err(failure) }];
    }
    folder.sample();
    folder.into_outcomes()
}

/// Whether it has a puzzle and its answer at each index, and so needs no sibling.
pub fn is_stacked(member: &Member, options: &Options) -> bool {
    let header =
        describe(member).and_then(|description| Header::new(&description, options.sizes()).ok());
    header.is_some_and(|header| header.parts > 1)
}

fn describe(member: &Member) -> Option<Description> {
    let Ok(Opened::Bytes(mut input)) = member.glance() else { return None };
    Description::read(&mut input).ok()
}

fn open_array(opened: Opened, options: &Options) -> Result<OpenArray> {
    let Opened::Bytes(mut input) = opened else { refuse!(Corrupt, "it is no array") };
    Ok(OpenArray { array: Array::open(&mut input, options.notation())?, input })
}

/// The arrays of one folder, as fields.
struct ArrayFolder<'a> {
    members: &'a [Member],
    options: &'a Options,
    candidates: Vec<Candidate>,
    /// For each array, why it cannot be read as boards.
    failures: Vec<Option<Failure>>,
}

impl<'a> ArrayFolder<'a> {
    fn new(members: &'a [Member], options: &'a Options) -> Self {
        let candidate = |(member, number): (&Member, usize)| Candidate {
            listed_at: 1,
            ..Candidate::new(Label::Name(member.stem().into()), number, Evidence::default())
        };
        let candidates = members.iter().zip(1..).map(candidate).collect();
        Self { members, options, candidates, failures: members.iter().map(|_| None).collect() }
    }

    fn expect_named_arrays(&mut self) -> Result<()> {
        if !select(&self.candidates, self.options).unmatched.is_empty() {
            // Whether that is an error depends on whether any array has boards.
            for (member, candidate) in self.members.iter().zip(&mut self.candidates) {
                candidate.evidence = sample(member, false, self.options).unwrap_or_default();
            }
        }
        expect_named_fields(&self.candidates, self.options)
    }

    /// Samples the arrays that may be read.
    fn sample(&mut self) {
        let chosen = select(&self.candidates, self.options).chosen;
        let reads_only_named = self.options.names_fields() && !self.options.seeks_puzzle();
        let axes: Vec<Vec<u64>> = self
            .members
            .iter()
            .map(|member| describe(member).map_or(vec![], |own| own.axes))
            .collect();
        // Beside arrays of 81 boards, 81 numbers are one for each record, and no board.
        let is_one_for_each_record = |own: &[u64]| {
            let is_as_long =
                |other: &Vec<u64>| matches!(other[..], [first, _, ..] if *own == [first]);
            own.len() == 1
                && self.options.sizes().with_cells(own[0] as usize).is_some()
                && axes.iter().any(is_as_long)
        };
        for (index, candidate) in self.candidates.iter_mut().enumerate() {
            let is_named = chosen[index].is_some();
            let is_meant = is_named || Name::of(&candidate.path).is_strong;
            let evidence = if reads_only_named && !is_named {
                continue;
            } else if !is_meant && is_one_for_each_record(&axes[index]) {
                Err(Failure::NoBoards(Absence::Numbers))
            } else {
                sample(&self.members[index], is_meant, self.options)
            };
            match evidence {
                Ok(evidence) => candidate.evidence = evidence,
                Err(failure) => self.failures[index] = Some(failure),
            }
        }
    }

    fn into_outcomes(self) -> Vec<ArrayGroup> {
        let Self { members, options, candidates, failures } = self;
        let mut plan =
            Plan::new(&"".into(), FileFormat::Npy, Locator::Index).for_fields(&candidates, options);
        plan.retain_fields(|field| failures[field.source].is_none());

        let mut outcomes = Vec::new();
        for (member, failure) in failures.into_iter().enumerate() {
            let is_read = plan.fields.iter().any(|field| field.source == member);
            let is_passed_over = !is_read && !options.names_fields();
            let failure = failure.or_else(|| {
                is_passed_over.then(|| no_boards(&candidates[member..=member], options))
            });
            outcomes.extend(failure.map(|failure| ArrayGroup { member, siblings: Err(failure) }));
        }
        for group in plan.into_groups() {
            let member = group.fields[0].source;
            outcomes.push(ArrayGroup { member, siblings: Ok(Siblings::new(group, members)) });
        }
        outcomes
    }
}

/// An array that `is_meant` to hold boards is not passed over for what it holds.
fn sample(member: &Member, is_meant: bool, options: &Options) -> Result<Evidence> {
    let OpenArray { array, mut input } = match open_array(member.glance()?, options) {
        Err(Failure::NoBoards(absence)) if is_meant && absence != Absence::Numbers => {
            return Err(Failure::Input(absence.into()));
        }
        outcome => outcome?,
    };
    let evidence = array.sample(&mut input)?;
    if !is_meant && array.is_mask(&mut input)? {
        return Err(Failure::NoBoards(Absence::Described("it holds only 0 and 1".into())));
    }
    if !is_meant && evidence.looks_like_measures() {
        refuse!(Unsupported, "it has the shape of boards, but most of its numbers are no digits");
    }
    Ok(evidence)
}

impl Siblings {
    /// The sources of the fields of `plan` are indexes into `all`.
    fn new(mut plan: Plan, all: &[Member]) -> Self {
        let members: Vec<Member> =
            plan.fields.iter().map(|field| all[field.source].clone()).collect();
        for (field, member) in plan.fields.iter_mut().zip(&members) {
            field.file = member.name.clone();
        }
        plan.file = members[0].name.clone();
        plan.frame = Frame::Arrays(members.clone());
        Self { members, tags: plan.by.map(|source| all[source].clone()), plan }
    }

    pub fn open(&self, options: &Options, threads: usize) -> Result<Box<dyn Reader>> {
        let mut arrays: Vec<OpenArray> = Vec::new();
        for (member, field) in self.members.iter().zip(&self.plan.fields) {
            let opened = member.open(threads).and_then(|opened| open_array(opened, options));
            arrays.push(opened.map_err(|failure| naming(&field.label, failure))?);
        }
        let puzzles = arrays[0].array.header.boards;
        for (open, field) in arrays.iter().zip(&self.plan.fields) {
            let answers = open.array.header.boards;
            if answers != puzzles {
                refuse!(Unequal, "{puzzles} puzzles, but {answers} solutions in {}", field.label);
            }
        }
        let tags = match self.tags.as_ref().map(|member| member.open(threads)).transpose()? {
            Some(Opened::Bytes(input)) => Some(TagArray::open(input, puzzles)?),
            Some(Opened::Container(_)) => refuse!(Corrupt, "what --by names is no array"),
            None => None,
        };
        Ok(Box::new(Arrays::new(self.plan.clone(), arrays, tags, options.notation())))
    }
}
