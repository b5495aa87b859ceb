//! From the values of a tree to rows.
//!
//! An answer belongs to the puzzle in its own slot, or else in the nearest slot around it. That
//! pairs the members of an object, one puzzle with a list of answers, and two lists item by item.

use foldhash::HashMap;

use super::keys::ROOT;
use super::layout::{Grouping, Layout, Trouble};
use super::leaves::{Leaf, Scratch};
use crate::plan::Role;
use crate::sheet::{Detour, Rows, Span};
use crate::value::Damage;

/// Values and gaps that one tree may add to a sheet.
const MOST_VALUES: usize = 1 << 19;

impl Layout {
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
