//! The guesses about an input: its layout, which fields hold boards, and which of them answer which.
//! Flags outrank all else. Names give the roles, unless the boards themselves say otherwise.
//!
//! A format feeds its first values to the sampler (`sample`, `evidence`), and shows each field as a
//! [`Candidate`]. [`Plan::for_fields`] then takes four steps:
//!
//! 1. `holders` says which fields are read.
//! 2. `pairing` gives each of those its role, and `order` finds the pairs within one field.
//! 3. `unread` lists the others, and says which of them look like boards.
//! 4. `recount` raises an error where the plan could let bad data pass.

mod absence;
mod candidate;
#[cfg(feature = "parquet")]
pub mod decoding;
mod evidence;
mod explain;
mod field;
mod file_format;
mod frame;
mod holders;
mod ids;
pub mod layout;
mod order;
mod other_size;
mod pairing;
mod recount;
mod rule;
mod sample;
mod select;
mod specimens;
mod unread;

use std::fmt::Display;
use std::sync::Arc;

pub use absence::{MOST_LISTED, expect_named_fields, lack_of_by_or_key, no_boards};
pub use candidate::Candidate;
pub use evidence::Evidence;
pub use explain::{ExplainedField, Explanation};
pub use field::Field;
pub use file_format::FileFormat;
pub use frame::{Frame, Syntax, TextFrame};
use holders::{Holder, Sorted};
use order::ValueOrder;
pub use pairing::Role;
pub use recount::{BetweenPlans, Leftover, Leftovers};
use recount::{Recount, Unjudged};
pub use rule::{Omission, Rule};
pub use sample::{Finding, Reach, sample};
use select::Told;
pub use select::select;
pub use specimens::item_of;
pub use unread::Unread;

use crate::failure::{Cause, Failure, Remark, Result};
use crate::names::{Hint, Name};
use crate::options::Options;
use crate::place::{Label, Locator};
use crate::source::stem_of;
use crate::value::{Blank, BlankVotes, Sizes};

/// A field is compared with no more others than this in any one search, so that the time to plan
/// stays linear in a table with thousands of fields.
const MOST_COMPARED: usize = 32;

/// What the value of a field with no boards is kept for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum TagUse {
    Group,
    Id,
    /// The key of a record in a map of JSON, by which its place is given.
    Key,
}

/// How the records of one input are read and judged.
#[derive(Clone)]
pub struct Plan {
    pub file: Arc<str>,
    pub format: FileFormat,
    pub locator: Locator,
    pub frame: Frame,
    /// Lines of other text before the first record.
    pub titles: u64,
    pub blank: Blank,
    pub sizes: Sizes,
    pub fields: Vec<Field>,
    pub unread: Vec<Unread>,
    /// The index of the candidate that `--by` names.
    pub by: Option<usize>,
    /// The index and the name of the candidate with the ids, where answers come from another file.
    pub ids: Option<(usize, Label)>,
    /// What the user must be told when its first record is read.
    pub remarks: Vec<Remark>,
    /// Why no record may be read, if most puzzles have a size that was not asked for.
    refusal: Option<Cause>,
    /// For each candidate, whether a board in it is of no concern.
    is_ignored: Vec<bool>,
    leftovers: Leftovers,
    /// The boards of the sample that it does not judge.
    unjudged: Vec<Unjudged>,
}

impl Plan {
    /// A plan with no fields yet.
    pub fn new(file: &Arc<str>, format: FileFormat, locator: Locator) -> Self {
        Self {
            file: file.clone(),
            format,
            locator,
            frame: Frame::Fixed,
            titles: 0,
            blank: Blank::default(),
            sizes: Sizes::CLASSIC,
            refusal: None,
            fields: Vec::new(),
            unread: Vec::new(),
            by: None,
            ids: None,
            remarks: Vec::new(),
            is_ignored: Vec::new(),
            leftovers: Leftovers::default(),
            unjudged: Vec::new(),
        }
    }

    /// A plan for the same input with no fields yet, whose sample has these boards in no field.
    pub fn with_leftovers(&self, leftovers: Leftovers) -> Self {
        Self { leftovers, ..self.without_fields() }
    }

    /// For a sheet that no reader has filled yet.
    pub fn empty() -> Arc<Self> {
        Arc::new(Self::new(&"".into(), FileFormat::Lines, Locator::Index))
    }

    /// For values that come from a program: puzzles, their answers, and perhaps their keys.
    pub fn of_pairs(sizes: Sizes, has_keys: bool) -> Self {
        let mut plan = Self { sizes, ..Self::new(&"".into(), FileFormat::Lines, Locator::Index) };
        let puzzles = Field::of_puzzles(&plan.file);
        let keys = has_keys.then(|| puzzles.answering(0, true));
        plan.fields =
            [puzzles.clone(), puzzles.answering(0, false)].into_iter().chain(keys).collect();
        plan
    }

    /// For lines of text with one field, which holds boards whatever the sample showed.
    pub fn sole(
        file: &Arc<str>,
        format: FileFormat,
        mut evidence: Evidence,
        leftovers: Leftovers,
        options: &Options,
    ) -> Result<Self> {
        evidence.is_certain = true;
        let candidates = [Candidate::new(Label::Sole, 1, evidence)];
        expect_named_fields(&candidates, options)?;
        let plan = Self { leftovers, ..Self::new(file, format, Locator::Line) };
        Ok(plan.for_fields(&candidates, options))
    }

    /// Plans the same input for these fields. If none holds boards, the plan has none. A field that
    /// a flag names and that is not there is left out.
    pub fn for_fields(&self, candidates: &[Candidate], options: &Options) -> Self {
        let Sorted { holders, mut omissions } = holders::sort(candidates, options);
        let decisions = pairing::decide(&holders, options.seeks_puzzle());
        let has_answers = decisions.iter().any(|decision| matches!(decision.role, Role::Answer(_)));

        let mut plan = Self { sizes: options.sizes(), ..self.without_fields() };
        let decided = holders.iter().zip(decisions);
        plan.fields = decided
            .map(|(holder, decision)| Field::new(&self.file, holder, decision, has_answers))
            .collect();
        if options.seeks_puzzle() {
            plan.keep_told_answers(&mut omissions);
        }
        if options.no_pairs {
            plan.unpair();
        } else {
            plan.find_pairs_by_order(&holders);
        }
        if options.puzzle.is_none() {
            plan.take_role_from_file_name();
        }
        let find = |name: &str| select::find(candidates, name);
        let keys = options.key.as_deref().map(find).unwrap_or_default();
        for field in &mut plan.fields {
            field.is_key = keys.contains(&field.source);
        }
        plan.by = options.by_field().and_then(|name| find(name).first().copied());
        plan.ids = ids::find(candidates, options).map(|own| (own, candidates[own].full_label()));
        plan.blank = plan.vote_on_blank().or_told(options.notation());
        plan.unread = unread::list(candidates, &omissions, plan.sizes);
        plan.refusal = other_size::refusal(&plan, candidates, &omissions);
        let is_ignored = |omission| matches!(omission, Some(Omission::Reasoning | Omission::Mask));
        plan.is_ignored = omissions.into_iter().map(is_ignored).collect();
        let Recount { unjudged, doubt } = Recount::of(&plan, candidates, options);
        (plan.unjudged, plan.remarks) = (unjudged, doubt.map(Remark::Error).into_iter().collect());
        let on = plan.ids.as_ref().filter(|_| options.on.is_some()).map(|own| own.0);
        plan.unread.retain(|field| ![plan.by, on].contains(&Some(field.source)));
        plan
    }

    fn without_fields(&self) -> Self {
        Self {
            frame: self.frame.clone(),
            sizes: self.sizes,
            leftovers: self.leftovers.clone(),
            ..Self::new(&self.file, self.format, self.locator.clone())
        }
    }

    /// Leaves only the answers that flags name, and their puzzles. If one has no puzzle, all
    /// puzzles stay, so that the recount sees them.
    fn keep_told_answers(&mut self, omissions: &mut [Option<Omission>]) {
        let mut is_kept = vec![false; self.fields.len()];
        for (index, field) in self.fields.iter().enumerate() {
            if field.rule == Rule::Flag && field.role != Role::Puzzle {
                is_kept[index] = true;
                let puzzles =
                    field.puzzle().map_or_else(|| self.puzzles().collect(), |own| vec![own]);
                for puzzle in puzzles {
                    is_kept[puzzle] = true;
                }
            }
        }
        let kept: Vec<usize> = (0..self.fields.len()).filter(|&index| is_kept[index]).collect();
        for field in &self.fields {
            omissions[field.source] = Some(Omission::NotNamed);
        }
        self.fields = field::subset(&self.fields, &kept);
        for field in &self.fields {
            omissions[field.source] = None;
        }
    }

    fn unpair(&mut self) {
        for field in &mut self.fields {
            if let Role::Answer(puzzle) = &mut field.role {
                *puzzle = None;
            }
        }
    }

    /// Marks each field in no pair that has pairs within itself, or that flags give both roles.
    fn find_pairs_by_order(&mut self, holders: &[Holder<'_>]) {
        let is_paired = self.paired();
        // Having many full grids is too weak a reason to answer another field.
        let is_free =
            |(field, is_paired): &(&mut Field, bool)| !is_paired || field.rule == Rule::FullGrids;
        for (field, _) in self.fields.iter_mut().zip(is_paired).filter(is_free) {
            let holder = holders.iter().find(|holder| holder.source == field.source);
            let has_pairs = match holder.and_then(|holder| holder.told) {
                Some(Told::Puzzles) => false,
                Some(Told::PuzzlesAndAnswers) => true,
                _ => ValueOrder::of(&field.evidence.specimens) == ValueOrder::Pairs,
            };
            if has_pairs && field.role != Role::State {
                (field.role, field.rule, field.hint) = (Role::Puzzle, Rule::Order, None);
            }
        }
    }

    /// Whether its only field has puzzles and their answers in turn.
    pub fn pairs_by_order(&self) -> bool {
        matches!(self.fields[..], [Field { rule: Rule::Order, .. }])
    }

    /// The plan of the records that such pairs make: the same field as puzzles, and as answers.
    pub fn in_pairs(&self) -> Self {
        let answers =
            self.fields.iter().map(|own| Field { role: Role::Answer(Some(0)), ..own.clone() });
        Self { fields: self.fields.iter().cloned().chain(answers).collect(), ..self.clone() }
    }

    /// Pairs by order make records of their own, which cannot also be those of other fields.
    pub fn doubt_of_order(&self) -> Option<Cause> {
        let field = self.fields.iter().find(|field| field.rule == Rule::Order)?;
        self.fields
            .iter()
            .any(|other| other.rule != Rule::Order || other.source != field.source)
            .then(|| {
                recount::doubt(format!(
                    "{} has puzzles and their answers in turn, which are paired only if no other \
                 field is read: say --column {}, or --no-pairs",
                    field.full_label,
                    field.full_label.as_argument()
                ))
            })
    }

    /// What to say if a text has several boards, though the recount saw none that had.
    pub fn doubt_of_other_boards(&self) -> Option<Cause> {
        let is_foreseen =
            self.has_pairs() || self.fields.iter().any(|own| own.evidence.has_other_boards());
        (!is_foreseen).then(|| {
            recount::doubt(
                "far into it a text has several boards: give each a record of its own, or to \
                 check one board of each text say --no-pairs"
                    .into(),
            )
        })
    }

    /// What to say if a field has boards with blanks, and they are messages that answer nothing known.
    pub fn doubt_of_blanks(&self, field: usize) -> Option<Cause> {
        let Field { role, rule, evidence, full_label, .. } = &self.fields[field];
        (*role == Role::Answer(None) && *rule != Rule::Flag && evidence.has_only_replies()).then(|| {
            recount::doubt(format!(
                "{full_label} has an assistant's boards with blanks, and no prompts to compare them \
                 with: give it as the --solutions of its prompts, or if they are puzzles say --no-pairs"
            ))
        })
    }

    /// Full grids with no name are answers in a file such as `solutions.txt`.
    fn take_role_from_file_name(&mut self) {
        if let [sole] = &mut self.fields[..]
            && sole.role == Role::Puzzle
            && sole.rule != Rule::Order
            && !matches!(sole.full_label, Label::Name(_))
            && sole.evidence.is_mostly_full()
            && Name::hint_of(stem_of(&self.file)) == Some(Hint::Answer)
        {
            (sole.role, sole.rule) = (Role::Answer(None), Rule::FileName);
            sole.hint = Some(Hint::Answer);
        }
    }

    fn vote_on_blank(&self) -> Blank {
        let mut votes = BlankVotes::default();
        for field in &self.fields {
            votes.join(&field.evidence.votes);
        }
        votes.winner()
    }

    /// Leaves only some fields. An answer whose puzzle goes has none.
    pub fn retain_fields(&mut self, is_kept: impl Fn(&Field) -> bool) {
        let kept: Vec<usize> =
            (0..self.fields.len()).filter(|&index| is_kept(&self.fields[index])).collect();
        self.fields = field::subset(&self.fields, &kept);
    }

    /// A plan for each field of puzzles with its answers, and for each other field. It serves
    /// fields that are lists or arrays of their own, which are read one group after another.
    pub fn into_groups(self) -> Vec<Self> {
        let mut groups: Vec<Vec<usize>> = vec![Vec::new(); self.fields.len()];
        for (index, field) in self.fields.iter().enumerate() {
            match field.puzzle() {
                Some(puzzle) => groups[puzzle].push(index),
                None => groups[index].insert(0, index),
            }
        }
        let plan_of = |group: &Vec<usize>| Self {
            fields: field::subset(&self.fields, group),
            blank: self.blank,
            by: self.by,
            ids: self.ids.clone(),
            refusal: self.refusal.clone(),
            ..self.without_fields()
        };
        let mut plans: Vec<Self> =
            groups.iter().filter(|own| !own.is_empty()).map(plan_of).collect();
        if let Some(first) = plans.first_mut() {
            (first.unread, first.remarks) = (self.unread, self.remarks);
            first.unjudged = self.unjudged;
        }
        plans
    }

    /// The candidates whose values are kept as tags.
    #[inline]
    pub fn tags(&self) -> impl Iterator<Item = (TagUse, usize)> {
        let ids = self.ids.as_ref().map(|own| (TagUse::Id, own.0));
        self.by.map(|source| (TagUse::Group, source)).into_iter().chain(ids)
    }

    /// The indexes of its fields of puzzles.
    pub fn puzzles(&self) -> impl Iterator<Item = usize> {
        (0..self.fields.len()).filter(|&index| self.fields[index].role == Role::Puzzle)
    }

    /// The fields that `--duplicates`, `--against` and `--unique` ask about: those of puzzles, or
    /// if there are none all that are read.
    pub fn asked_about(&self) -> impl Iterator<Item = usize> {
        let has_puzzles = self.puzzles().next().is_some();
        let all = 0..self.fields.len();
        all.filter(move |&index| !has_puzzles || self.fields[index].role == Role::Puzzle)
    }

    /// Whether the boards that are [asked about](Self::asked_about) are mostly full grids.
    pub fn asks_about_grids(&self) -> bool {
        self.asked_about().any(|index| self.fields[index].evidence.is_mostly_full())
    }

    /// Whether any field answers another.
    fn has_pairs(&self) -> bool {
        self.fields.iter().any(|field| field.puzzle().is_some())
    }

    /// The whole names of all its fields: those that are read, and then the others.
    pub fn labels(&self) -> impl Iterator<Item = &Label> + Clone {
        let read = self.fields.iter().map(|field| &field.full_label);
        read.chain(self.unread.iter().map(|field| &field.label))
    }

    /// The index of the key to the puzzles in the field at `puzzle`.
    pub fn key_to(&self, puzzle: usize) -> Option<usize> {
        self.fields.iter().position(|field| field.is_key && field.puzzle() == Some(puzzle))
    }

    /// For each field, whether it answers another or another answers it.
    pub fn paired(&self) -> Vec<bool> {
        let mut is_paired = vec![false; self.fields.len()];
        for (answer, field) in self.fields.iter().enumerate() {
            if let Some(puzzle) = field.puzzle() {
                (is_paired[answer], is_paired[puzzle]) = (true, true);
            }
        }
        is_paired
    }

    /// Whether a board in this candidate, which is not read, is of no concern: it is a draft in a
    /// model's reasoning, or a mask. In any other, a board means that the plan is wrong.
    #[inline]
    pub fn ignores(&self, source: usize) -> bool {
        self.is_ignored.get(source) == Some(&true)
    }

    /// Fails if most of its puzzles have another size, so that their answers are not scored as wrong.
    pub fn expect_told_size(&self) -> Result<()> {
        self.refusal.clone().map_or(Ok(()), |cause| Err(Failure::Input(cause)))
    }

    /// Why the input is not fully checked by this plan, if it is not.
    pub fn doubt(&self) -> Option<&Cause> {
        self.remarks.iter().find_map(|remark| match remark {
            Remark::Error(cause) => Some(cause),
            _ => None,
        })
    }

    /// Whether a longer sample might give another plan.
    pub fn is_in_doubt(&self, candidates: &[Candidate], options: &Options) -> bool {
        let has_field_without_boards = self.fields.iter().any(|field| field.evidence.boards == 0);
        let lacks_key = options.key.is_some() && !self.fields.iter().any(|field| field.is_key);
        if lacks_key || options.by_field().is_some() && self.by.is_none() {
            return true;
        }
        if options.names_fields() {
            return !select(candidates, options).unmatched.is_empty()
                || has_field_without_boards
                || options.seeks_puzzle() && !self.has_pairs();
        }
        let may_have_boards_later = |field: &Unread| {
            let evidence = &candidates[field.source].evidence;
            let has_telling_name = field.name.hint.is_some() && !evidence.is_trivial();
            !self.ignores(field.source) && (evidence.values() == 0 || has_telling_name)
        };
        let are_all_puzzles = self.puzzles().count() == self.fields.len();
        self.fields.is_empty()
            || self.fields.len() > 1 && (has_field_without_boards || are_all_puzzles)
            || self.unread.iter().any(may_have_boards_later)
    }

    /// Notes that `field` was found to hold boards only after records had passed without it.
    pub fn found_late(&mut self, field: &Label, place: impl Display) {
        let flags = self.flags_for_fields().join(" ");
        self.remarks.push(Remark::Error(recount::doubt(format!(
            "{field} has its first board only at {place}, and was not checked before that: say \
             {flags}"
        ))));
    }

    /// Notes the fields that the format did not show, since they were not worth decoding.
    #[cfg(feature = "parquet")]
    pub fn leave_unread(&mut self, fields: Vec<(Label, Omission)>) {
        for (label, omission) in fields {
            self.unread.push(Unread { label, omission, name: Name::default(), source: usize::MAX });
        }
    }
}
