//! Which keys are columns, and which columns share a record.

use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use super::keys::{Keys, ROOT};
use crate::failure::{ErrorKind, Failure, Result, refuse};
use crate::limits;
use crate::options::Options;
use crate::place::{Label, Locator};
use crate::plan::{Candidate, Field, Plan, Role, TagUse};
use crate::tree::Tree;

/// What a record is.
#[derive(Clone, Copy, PartialEq)]
pub enum Grouping {
    /// The whole tree, which is a line or a row of a table.
    Whole,
    /// Each puzzle with its answers, in a tree that is an item of a list.
    Item,
    /// Each puzzle with its answers, in a tree that is no item.
    Piece,
}

/// Why a tree gave no rows.
pub enum Trouble {
    /// It has a board under a key that is not checked.
    Surprise,
    TooLarge,
    /// Lists that pair differ in length.
    Unequal(String),
}

impl From<Trouble> for Failure {
    fn from(trouble: Trouble) -> Self {
        match trouble {
            Trouble::Unequal(cause) => Self::new(ErrorKind::Unequal, cause),
            // A plan takes in every surprise, until it has no room for more keys.
            Trouble::Surprise => Self::new(
                ErrorKind::Limit,
                format_args!("it has more keys than the limit of {}", limits::JSON_KEYS),
            ),
            Trouble::TooLarge => {
                Self::new(ErrorKind::Limit, "one record has more boards than can be held at once")
            }
        }
    }
}

#[derive(Clone)]
pub struct TreeLayout {
    pub plan: Arc<Plan>,
    pub keys: Keys,
    pub candidates: Vec<Candidate>,
    pub options: Options,
    pub grouping: Grouping,
    /// One for each key.
    pub(super) uses: Vec<KeyUse>,
    /// One for each field of the plan.
    pub(super) columns: Vec<ColumnKey>,
}

/// What is done with the values of one key.
#[derive(Clone, Default)]
pub(super) struct KeyUse {
    /// The columns that take them: none, one, or one for each half of a text.
    pub columns: Range<usize>,
    /// The columns at or below the key.
    pub below: Vec<usize>,
    /// Whether a board in them is of no concern.
    pub is_ignored: bool,
    /// What its values are tags for, and whether it or a key below it has any.
    pub tags: Vec<TagUse>,
    pub leads_to_tag: bool,
}

#[derive(Clone)]
pub(super) struct ColumnKey {
    pub key: usize,
    /// The first column of those that share a record with it.
    pub group: usize,
    /// How many keys lead to it from that record.
    pub depth: usize,
}

impl TreeLayout {
    /// Plans the input of `plan` for these keys.
    pub fn new(plan: &Plan, keys: Keys, grouping: Grouping, options: &Options) -> Result<Self> {
        let shown = keys.with_values();
        let candidates: Vec<Candidate> =
            shown.iter().zip(1..).map(|(&key, number)| keys.candidate(key, number)).collect();
        let mut plan = plan.with_leftovers(keys.leftovers.clone()).for_fields(&candidates, options);
        if plan.fields.len() > limits::JSON_FIELDS && grouping != Grouping::Whole {
            refuse!(
                Limit,
                "it has more keys with boards than the limit of {}",
                limits::JSON_FIELDS
            );
        }
        let key_of_column: Vec<usize> =
            plan.fields.iter().map(|field| shown[field.source]).collect();
        let columns = group_columns(&plan.fields, &key_of_column, &keys);
        name_fields(&mut plan, &columns, &keys);
        let uses = key_uses(&plan, &shown, &keys);
        let (plan, options) = (Arc::new(plan), options.clone());
        Ok(Self { plan, keys, candidates, options, grouping, uses, columns })
    }

    /// Reads only one candidate, with the role that `field` has among several lists.
    pub fn with_sole_field(&self, candidate: &Candidate, field: &Field) -> Result<Self> {
        let name = candidate.path.join(".");
        let mut options = Options { no_pairs: true, ..self.options.without_fields() };
        match field.role {
            Role::Puzzle => options.puzzle = Some(name),
            Role::Answer(_) | Role::State => options.answers = vec![name],
        }
        let mut layout = Self::new(&self.plan, self.keys.clone(), self.grouping, &options)?;
        for own in &mut Arc::make_mut(&mut layout.plan).fields {
            own.decide_as(field);
        }
        Ok(layout)
    }

    /// A layout that is not surprised by this tree, which is at `place`.
    pub fn amended(&self, tree: &Tree, source: &[u8], place: impl Display) -> Result<Self> {
        let mut keys = self.keys.clone();
        keys.add(tree, source, self.grouping != Grouping::Piece);
        let mut layout = Self::new(&self.plan, keys, self.grouping, &self.options)?;
        let is_new =
            |column: &ColumnKey| self.uses.get(column.key).is_none_or(|old| old.columns.is_empty());
        if let Some(late) = layout.columns.iter().position(is_new)
            && self.keys.records > 0
        {
            let label = layout.plan.fields[late].label.clone();
            Arc::make_mut(&mut layout.plan).found_late(&label, place);
        }
        Ok(layout)
    }

    pub fn is_in_doubt(&self) -> bool {
        self.plan.is_in_doubt(&self.candidates, &self.options)
    }

    /// Whether its puzzles are items of lists, or in several objects.
    pub fn has_many_records(&self) -> bool {
        let is_listed =
            |key: usize| self.keys.ancestry(key).any(|key| self.keys.keys[key].is_listed);
        let mut leads = (self.plan.fields.iter().zip(&self.columns))
            .filter(|(field, _)| field.puzzle().is_none());
        leads.any(|(_, column)| column.group != self.columns[0].group || is_listed(column.key))
    }

    /// Whether the board of this column has a key for each cell.
    #[cfg(feature = "parquet")]
    pub fn is_spread(&self, column: usize) -> bool {
        self.keys.keys[self.columns[column].key].is_spread
    }

    /// Whether a board under these keys means that the plan is wrong.
    #[cfg(feature = "parquet")]
    pub fn watches(&self, path: &[&String]) -> bool {
        let child = |key: usize, name: &&String| self.keys.keys[key].children.get(name.as_bytes());
        let key = path.iter().try_fold(ROOT, |key, name| child(key, name).copied());
        !self.options.names_fields() && !key.is_some_and(|key| self.uses[key].is_ignored)
    }
}

/// `shown` has the key of each candidate.
fn key_uses(plan: &Plan, shown: &[usize], keys: &Keys) -> Vec<KeyUse> {
    let mut uses = vec![KeyUse::default(); keys.keys.len()];
    for (source, &key) in shown.iter().enumerate() {
        uses[key].is_ignored = plan.ignores(source);
    }
    for (used_for, source) in plan.tags() {
        let key = shown[source];
        uses[key].tags.push(used_for);
        for around in keys.ancestry(key) {
            uses[around].leads_to_tag = true;
        }
    }
    for (column, field) in plan.fields.iter().enumerate() {
        let key = shown[field.source];
        let columns = &mut uses[key].columns;
        let first = if Range::is_empty(columns) { column } else { columns.start };
        *columns = first..column + 1;
        for around in keys.ancestry(key) {
            uses[around].below.push(column);
        }
    }
    uses
}

/// The innermost key names a field, unless another in its record has that too.
fn name_fields(plan: &mut Plan, columns: &[ColumnKey], keys: &Keys) {
    let mut namesakes = HashMap::<(usize, Label), usize>::default();
    for (field, column) in plan.fields.iter().zip(columns) {
        *namesakes.entry((column.group, field.label.clone())).or_default() += 1;
    }
    // The rows of Arrow have no paths in their places, which would tell the fields apart.
    let has_paths = plan.locator != Locator::Index;
    for (field, column) in plan.fields.iter_mut().zip(columns) {
        field.within = keys.path_from(ROOT, column.key);
        if namesakes[&(column.group, field.label.clone())] > 1 || !has_paths {
            field.label = field.full_label.clone();
        }
    }
}

/// A record is the smallest value that holds a puzzle with its answers, and the other puzzles in it.
fn group_columns(fields: &[Field], key_of_column: &[usize], keys: &Keys) -> Vec<ColumnKey> {
    let innermost_list =
        |key: usize| keys.ancestry(key).find(|&key| keys.keys[key].is_listed).unwrap_or(ROOT);
    // An item of a list is a record by itself, and a member belongs to its object.
    let own_record =
        |&key: &usize| if innermost_list(key) == key { key } else { keys.keys[key].parent };
    let mut record_keys: Vec<usize> = key_of_column.iter().map(own_record).collect();
    for (field, &answer_key) in fields.iter().zip(key_of_column) {
        if let Some(puzzle) = field.puzzle() {
            let holds_answer = |&outer: &usize| keys.ancestry(answer_key).any(|key| key == outer);
            record_keys[puzzle] =
                keys.ancestry(record_keys[puzzle]).find(holds_answer).unwrap_or(ROOT);
        }
    }
    let mut groups = HashMap::default();
    let mut columns = Vec::new();
    for (column, (field, &key)) in fields.iter().zip(key_of_column).enumerate() {
        let lead = field.puzzle().unwrap_or(column);
        let record = record_keys[lead];
        let group = *groups.entry((record, innermost_list(key_of_column[lead]))).or_insert(column);
        let depth =
            keys.ancestry(key).position(|outer| outer == record || outer == innermost_list(key));
        columns.push(ColumnKey { key, group, depth: depth.unwrap_or(0) });
    }
    columns
}
