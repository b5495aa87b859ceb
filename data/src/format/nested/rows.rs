//! From a tree to rows: finding the value of each field, and the puzzle of each answer.
//!
//! Each value has a slot, which stands for the indexes of the lists around it. An answer belongs
//! to the puzzle in its own slot, or else in the nearest slot around it. That pairs the members
//! of an object, one puzzle with a list of answers, and two lists item by item.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use super::keys::{Keys, ROOT, UNKNOWN};
use super::tree::{Kind, Tree};
use super::walk::{Hop, Visitor, walk, write_path};
use crate::failure::{Result, refuse};
use crate::limits;
use crate::options::Options;
use crate::place::{Label, Locator};
use crate::plan::{Candidate, Plan, Role};
use crate::sheet::{Detour, Rows, Span};
use crate::value::{Damage, Reading, Seek, may_hold_board};

/// Values and gaps that one tree may add to a sheet.
const MOST_VALUES: usize = 1 << 19;

/// What a record is.
#[derive(Clone, Copy, PartialEq)]
pub enum Grouping {
    /// The whole tree: a line, or a row of a table.
    Whole,
    /// Each puzzle with its answers, in an item of a list.
    Item,
    /// The same, in a value that is no item.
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

#[derive(Clone)]
pub struct Layout {
    pub plan: Arc<Plan>,
    pub keys: Keys,
    pub candidates: Vec<Candidate>,
    pub options: Options,
    pub grouping: Grouping,
    /// For each key, its column, and the columns at or below it.
    column_of: Vec<Option<usize>>,
    below: Vec<Vec<usize>>,
    columns: Vec<ColumnKey>,
}

#[derive(Clone)]
struct ColumnKey {
    key: usize,
    /// The first column of those that share a record with it.
    group: usize,
    /// How many keys lead to it from that record.
    depth: usize,
}

pub struct Leaf {
    pub column: usize,
    /// `None` if the key is absent.
    pub node: Option<usize>,
    slot: usize,
    record: usize,
    /// Unless it is where its field usually is: its path, and the length of its record's.
    path: Option<(String, usize)>,
}

#[derive(Default)]
pub struct Scratch {
    pub tree: Tree,
    pub leaves: Vec<Leaf>,
    /// The slot around each slot but the first.
    slots: Vec<usize>,
    slot_ids: HashMap<(usize, Vec<u8>), usize>,
    /// For each column, how many values had been met at its last.
    last_met: Vec<usize>,
    path: Vec<Hop>,
}

impl Scratch {
    /// Whether the last tree had one value for each column, and no lists of boards.
    pub fn is_flat(&self) -> bool {
        self.leaves.len() == self.last_met.len()
            && self.leaves.iter().all(|leaf| leaf.path.is_none())
    }
}

impl Layout {
    pub fn new(
        file: &Arc<str>,
        locator: Locator,
        keys: Keys,
        grouping: Grouping,
        options: &Options,
    ) -> Result<Self> {
        let (candidates, key_of) = keys.candidates();
        let mut plan = Plan::new(file, locator, &candidates, options);
        if plan.fields.len() > limits::JSON_FIELDS && grouping != Grouping::Whole {
            refuse!("it has more keys with boards than the limit of {}", limits::JSON_FIELDS);
        }
        let (mut column_of, mut below) =
            (vec![None; keys.keys.len()], vec![Vec::new(); keys.keys.len()]);
        for (column, field) in plan.fields.iter().enumerate() {
            column_of[key_of[field.source]] = Some(column);
            keys.ancestry(key_of[field.source]).for_each(|key| below[key].push(column));
        }
        let columns = group_columns(&plan, &keys, &key_of);
        let mut uses = HashMap::<(usize, Label), usize>::default();
        (plan.fields.iter().zip(&columns)).for_each(|(field, column)| {
            *uses.entry((column.group, field.label.clone())).or_default() += 1
        });
        for (field, column) in plan.fields.iter_mut().zip(&columns) {
            field.within = keys.path_from(ROOT, column.key);
            // The innermost key names a field, unless another in its record has that too.
            if uses[&(column.group, field.label.clone())] > 1 || plan.locator == Locator::Index {
                field.label = Label::Name(candidates[field.source].path.join(".").into());
            }
        }
        Ok(Self {
            plan: Arc::new(plan),
            keys,
            candidates,
            options: options.clone(),
            grouping,
            column_of,
            below,
            columns,
        })
    }

    /// Checks its only field of boards, or failing that its only field, in this role.
    pub fn with_sole_field(&self, holds_answers: bool) -> Result<Self> {
        let source = self.plan.fields.first().map_or(0, |field| field.source);
        let name = self.candidates[source].path.join(".");
        let mut options = self.options.without_fields();
        (options.puzzle, options.answers) =
            if holds_answers { (None, vec![name]) } else { (Some(name), Vec::new()) };
        Self::new(
            &self.plan.file,
            self.plan.locator.clone(),
            self.keys.clone(),
            self.grouping,
            &options,
        )
    }

    pub fn is_in_doubt(&self) -> bool {
        self.plan.is_in_doubt(&self.candidates, &self.options)
    }

    /// Whether its puzzles are items of lists, or in several objects.
    pub fn has_many_records(&self) -> bool {
        let fields = self.plan.fields.iter().zip(&self.columns);
        fields.filter(|(field, _)| !matches!(field.role, Role::Answer(Some(_)))).any(
            |(_, column)| {
                column.group != self.columns[0].group
                    || self.keys.ancestry(column.key).any(|key| self.keys.keys[key].is_listed)
            },
        )
    }

    /// A layout that is not surprised by this tree, which is at `place`.
    pub fn amended(
        &self,
        tree: &Tree,
        source: &[u8],
        place: impl std::fmt::Display,
    ) -> Result<Self> {
        let mut keys = self.keys.clone();
        keys.add(tree, source, self.grouping != Grouping::Piece);
        let mut layout = Self::new(
            &self.plan.file,
            self.plan.locator.clone(),
            keys,
            self.grouping,
            &self.options,
        )?;
        let plan = Arc::make_mut(&mut layout.plan);
        plan.frame = self.plan.frame.clone();
        let is_new =
            |column: &ColumnKey| self.column_of.get(column.key).is_none_or(Option::is_none);
        if let Some(late) = layout.columns.iter().position(is_new).filter(|_| self.keys.records > 0)
        {
            plan.found_late(&plan.fields[late].label.clone(), place);
        }
        Ok(layout)
    }

    /// Adds the rows of `scratch.tree`. `source` is the sheet's text if `is_text`, and `base` is
    /// the path of the tree if its number does not give that.
    pub fn push(
        &self,
        scratch: &mut Scratch,
        (source, is_text): (&[u8], bool),
        base: &str,
        span: Span,
        rows: &mut Rows,
    ) -> Result<(), Trouble> {
        self.find_leaves(scratch, source, base)?;
        let text = if is_text { source } else { &[] };
        let push = |leaf: &Leaf, rows: &mut Rows| {
            let column = &mut rows.columns[leaf.column];
            if let Some((path, _)) = &leaf.path {
                column.divert(Detour::Path(path.clone()));
            }
            let Some(node) = leaf.node else { return column.push_damage(Damage::Absent) };
            let from = scratch.tree.nodes[node].text.range();
            let (reading, others) = scratch.tree.reading(
                node,
                source,
                self.options.notation(),
                self.plan.fields[leaf.column].seek,
            );
            rows.asides.other_boards += others;
            column.push(text, if is_text { from } else { 0..0 }, &reading, self.plan.blank);
        };
        if scratch.is_flat()
            && (self.grouping == Grouping::Whole
                || self.columns.iter().all(|column| {
                    column.group == self.columns[0].group
                        && column.depth + 1 == self.keys.ancestry(column.key).count()
                }))
        {
            scratch.leaves.iter().for_each(|leaf| push(leaf, rows));
            if !scratch.leaves.is_empty() {
                rows.end_row(span, false);
            }
            return Ok(());
        }
        self.form_records(&mut scratch.leaves, &scratch.slots)?;
        if scratch.leaves.len() * self.columns.len() > MOST_VALUES {
            return Err(Trouble::TooLarge);
        }
        let first_row = rows.len;
        for record in scratch.leaves.chunk_by(|one, next| one.record == next.record) {
            let fields: Vec<&[Leaf]> =
                record.chunk_by(|one, next| one.column == next.column).collect();
            for depth in 0..fields.iter().map(|values| values.len()).max().unwrap_or(0) {
                fields
                    .iter()
                    .filter_map(|values| values.get(depth))
                    .for_each(|leaf| push(leaf, rows));
                let len = rows.len;
                rows.columns
                    .iter_mut()
                    .filter(|column| column.len() == len)
                    .for_each(|column| column.push_gap());
                let continues = depth > 0 || self.grouping == Grouping::Whole && len > first_row;
                if !continues && self.grouping != Grouping::Whole {
                    rows.paths.push((len as u32, self.path_of(record)));
                }
                rows.end_row(span, continues);
            }
        }
        Ok(())
    }

    fn path_of(&self, record: &[Leaf]) -> String {
        let is_lead =
            |leaf: &&Leaf| !matches!(self.plan.fields[leaf.column].role, Role::Answer(Some(_)));
        let lead = record.iter().find(is_lead).unwrap_or(&record[0]);
        let column = &self.columns[lead.column];
        match &lead.path {
            Some((path, length)) => path[..*length].into(),
            None => self
                .keys
                .path_from(ROOT, self.keys.ancestry(column.key).nth(column.depth).unwrap_or(ROOT)),
        }
    }

    fn find_leaves(&self, scratch: &mut Scratch, source: &[u8], base: &str) -> Result<(), Trouble> {
        let Scratch { tree, leaves, slots, slot_ids, last_met, path } = scratch;
        leaves.clear();
        slots.clear();
        slot_ids.clear();
        last_met.clear();
        last_met.resize(self.columns.len(), 0);
        let mut finder = Finder {
            layout: self,
            tree,
            source,
            base,
            leaves,
            slots,
            slot_ids,
            last_met,
            met: 0,
            slot: 0,
            is_surprised: false,
        };
        walk(tree, source, &mut finder, (0, ROOT), self.grouping != Grouping::Piece, path);
        finder.note_absent(ROOT, 0, &[]);
        if finder.is_surprised { Err(Trouble::Surprise) } else { Ok(()) }
    }

    /// Numbers the records, and sorts the leaves by record and column.
    fn form_records(&self, leaves: &mut Vec<Leaf>, slots: &[usize]) -> Result<(), Trouble> {
        let puzzle_of = |column: usize| match self.plan.fields[column].role {
            Role::Answer(puzzle) => puzzle,
            Role::Puzzle => None,
        };
        let (mut records, mut held) = (HashMap::default(), HashMap::default());
        let mut counts = vec![(0, 0); self.columns.len()];
        for leaf in leaves.iter_mut().filter(|leaf| puzzle_of(leaf.column).is_none()) {
            let count = records.len();
            leaf.record =
                *records.entry((self.columns[leaf.column].group, leaf.slot)).or_insert(count);
            held.insert((leaf.column, leaf.slot), leaf.record);
            counts[leaf.column] = (counts[leaf.column].0 + 1, leaf.record);
        }
        let (mut answered, mut absent, mut count) =
            (foldhash::HashSet::default(), Vec::new(), records.len());
        for leaf in leaves.iter_mut() {
            let Some(puzzle) = puzzle_of(leaf.column) else { continue };
            let mut around =
                std::iter::successors(Some(leaf.slot), |slot| Some(slots[slot.checked_sub(1)?]));
            let only = (counts[puzzle].0 == 1 && leaf.slot == 0).then_some(counts[puzzle].1);
            leaf.record = around
                .find_map(|slot| held.get(&(puzzle, slot)).copied())
                .or(only)
                .unwrap_or_else(|| {
                    absent.push((puzzle, count, leaf.column));
                    count += 1;
                    count - 1
                });
            answered.insert((leaf.column, leaf.record));
        }
        for answer in 0..self.columns.len() {
            let Some(puzzle) = puzzle_of(answer) else { continue };
            let puzzles = leaves
                .iter()
                .filter(|leaf| leaf.column == puzzle && !answered.contains(&(answer, leaf.record)));
            absent.extend(puzzles.map(|leaf| (answer, leaf.record, answer)));
        }
        if let Some(&(.., answer)) = absent.first().filter(|_| self.grouping == Grouping::Piece) {
            let count = |column| leaves.iter().filter(|leaf| Some(leaf.column) == column).count();
            let (puzzles, answers) = (count(puzzle_of(answer)), count(Some(answer)));
            let label = &self.plan.fields[answer].label;
            return Err(Trouble::Unequal(match puzzles == answers {
                true => format!("the keys of {label} are not those of its puzzles"),
                false => format!("{puzzles} puzzles, but {answers} solutions in {label}"),
            }));
        }
        leaves.extend(absent.into_iter().map(|(column, record, _)| Leaf {
            column,
            node: None,
            slot: 0,
            record,
            path: None,
        }));
        leaves.sort_by_key(|leaf| (leaf.record, leaf.column));
        Ok(())
    }
}

/// A record is the smallest value that holds a puzzle with its answers, and the other puzzles in it.
fn group_columns(plan: &Plan, keys: &Keys, key_of: &[usize]) -> Vec<ColumnKey> {
    let key = |column: usize| key_of[plan.fields[column].source];
    let list = |key: usize| {
        keys.ancestry(key).find(|&key| key == ROOT || keys.keys[key].is_listed).unwrap_or(ROOT)
    };
    let mut anchors: Vec<usize> = (0..plan.fields.len())
        .map(|column| {
            if list(key(column)) == key(column) {
                key(column)
            } else {
                keys.keys[key(column)].parent
            }
        })
        .collect();
    for (answer, field) in plan.fields.iter().enumerate() {
        if let Role::Answer(Some(puzzle)) = field.role {
            let is_around = |&outer: &usize| keys.ancestry(key(answer)).any(|key| key == outer);
            anchors[puzzle] = keys.ancestry(anchors[puzzle]).find(is_around).unwrap_or(ROOT);
        }
    }
    let mut groups = HashMap::default();
    let columns = plan.fields.iter().enumerate().map(|(column, field)| {
        let lead = if let Role::Answer(Some(puzzle)) = field.role { puzzle } else { column };
        let group = *groups.entry((anchors[lead], list(key(lead)))).or_insert(column);
        let depth = keys
            .ancestry(key(column))
            .position(|outer| outer == anchors[lead] || outer == list(key(column)));
        ColumnKey { key: key(column), group, depth: depth.unwrap_or(0) }
    });
    columns.collect()
}

struct Finder<'a> {
    layout: &'a Layout,
    tree: &'a Tree,
    source: &'a [u8],
    base: &'a str,
    leaves: &'a mut Vec<Leaf>,
    slots: &'a mut Vec<usize>,
    slot_ids: &'a mut HashMap<(usize, Vec<u8>), usize>,
    last_met: &'a mut [usize],
    met: usize,
    slot: usize,
    is_surprised: bool,
}

impl Finder<'_> {
    /// `rest` are the keys below the end of `path`, for a value that is absent.
    #[inline]
    fn add(&mut self, column: usize, node: Option<usize>, path: &[Hop], rest: Range<usize>) {
        let path = (self.slot != 0
            || !self.base.is_empty()
            || path.iter().any(|hop| matches!(hop, Hop::Turn(..))))
        .then(|| {
            let depth = if node.is_some() { self.layout.columns[column].depth } else { 0 };
            let (record, within) = path.split_at(path.len().saturating_sub(depth));
            let mut text = self.base.to_owned();
            write_path(&mut text, record, self.tree, self.source);
            let length = text.len();
            write_path(&mut text, within, self.tree, self.source);
            (text + &self.layout.keys.path_from(rest.start, rest.end), length)
        });
        self.leaves.push(Leaf { column, node, slot: self.slot, record: 0, path });
        self.meet(column);
    }

    fn meet(&mut self, column: usize) {
        self.met += 1;
        self.last_met[column] = self.met;
    }

    /// Adds the columns below `key` that have had no value since `met` values were met.
    fn note_absent(&mut self, key: usize, met: usize, path: &[Hop]) {
        for &column in &self.layout.below[key] {
            if self.last_met[column] <= met {
                self.add(column, None, path, key..self.layout.columns[column].key);
            }
        }
    }

    fn is_board(&self, node: usize) -> bool {
        let own = &self.tree.nodes[node];
        (matches!(own.kind, Kind::Read(..))
            || own.kind == Kind::Text
                && may_hold_board(&self.source[own.text.range()], self.layout.options.notation()))
            && matches!(
                self.tree
                    .reading(node, self.source, self.layout.options.notation(), Seek::Either)
                    .0,
                Reading::Board(..)
            )
    }
}

impl Visitor for Finder<'_> {
    #[inline]
    fn child(&mut self, key: usize, name: &[u8], _: bool) -> usize {
        self.layout.keys.keys[key].children.get(name).copied().unwrap_or(UNKNOWN)
    }

    fn holds_answers(&self, key: usize) -> bool {
        self.layout.keys.keys[key].holds_answers
    }

    #[inline]
    fn value(&mut self, key: usize, node: usize, path: &[Hop]) {
        match self.layout.column_of[key] {
            Some(column) => {
                self.add(column, Some(node), path, key..key);
                // Where a list mixes boards and records, neither lacks the other.
                self.layout.below[key].iter().for_each(|&column| self.meet(column));
            }
            // A key that flags have not named may still be below one that they have.
            None if key == UNKNOWN || !self.layout.options.names_fields() => {
                self.is_surprised |= self.is_board(node)
            }
            None => {}
        }
    }

    fn object(&mut self, key: usize, node: usize, path: &[Hop]) {
        match self.layout.column_of[key] {
            Some(column) if self.layout.below[key].len() == 1 => {
                self.add(column, Some(node), path, key..key)
            }
            Some(column) => self.meet(column),
            None => {}
        }
    }

    fn item(
        &mut self,
        key: usize,
        id: &[u8],
        path: &mut Vec<Hop>,
        walk: impl FnOnce(&mut Self, &mut Vec<Hop>),
    ) {
        if self.layout.below[key].is_empty() {
            return walk(self, path);
        }
        let (outer, met) = (self.slot, self.met);
        self.slot = *self.slot_ids.entry((outer, id.into())).or_insert_with(|| {
            self.slots.push(outer);
            self.slots.len()
        });
        walk(self, path);
        self.note_absent(key, met, path);
        self.slot = outer;
    }
}
