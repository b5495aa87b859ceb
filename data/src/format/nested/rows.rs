//! Adding the values of a tree to a sheet, as rows.

use super::keys::ROOT;
use super::layout::{Grouping, TreeLayout, Trouble};
use super::leaves::{Leaf, OUTERMOST, TreeScratch};
use crate::limits;
use crate::sheet::{Detour, Rows, Span, Tags};
use crate::source::line_ends;
use crate::tree::{Kind, Tree};
use crate::value::Damage;

/// Where a tree comes from.
#[derive(Clone, Copy)]
pub struct TreeOrigin<'a> {
    /// The bytes that its strings lie in.
    pub source: &'a [u8],
    /// Whether those are the text of the sheet, so that boards can stay where they are.
    pub is_in_sheet: bool,
    pub span: Span,
    /// In a document, where each unbroken stretch of its text starts. Elsewhere there are none.
    pub stretches: &'a [StretchStart],
}

/// An offset in the source, and its line from the start of the sheet.
#[derive(Clone, Copy, Default)]
pub struct StretchStart {
    pub offset: u32,
    pub line: u32,
}

/// Gives each of the leaves, which are in the order of the text, its line.
fn find_lines(leaves: &mut [Leaf], origin: TreeOrigin<'_>) {
    let Some((&first, mut later)) = origin.stretches.split_first() else { return };
    let mut reached = first;
    for leaf in leaves {
        while let Some((&next, rest)) =
            later.split_first().filter(|own| own.0.offset <= leaf.offset)
        {
            (reached, later) = (next, rest);
        }
        if let Some(passed) = origin.source.get(reached.offset as usize..leaf.offset as usize) {
            let line = reached.line + line_ends(passed) as u32;
            reached = StretchStart { offset: leaf.offset, line };
        }
        leaf.line = Some(reached.line);
    }
}

impl TreeLayout {
    /// Adds the rows of `scratch.tree`.
    pub fn push(
        &self,
        scratch: &mut TreeScratch,
        origin: TreeOrigin<'_>,
        rows: &mut Rows,
    ) -> Result<(), Trouble> {
        self.find_leaves(scratch, origin.source)?;
        find_lines(&mut scratch.leaves, origin);
        rows.quote(scratch.quoted.drain(..));
        if scratch.is_flat() && self.has_one_record_in_a_flat_tree() {
            for leaf in &scratch.leaves {
                self.push_leaf(leaf, &scratch.tree, origin, rows);
            }
            if !scratch.leaves.is_empty() {
                self.push_tag(OUTERMOST, scratch, origin, rows);
                rows.end_row(origin.span, false);
            }
            return Ok(());
        }
        self.form_records(&mut scratch.leaves, &scratch.slots)?;
        if scratch.leaves.len() * self.columns.len() > limits::TREE_VALUES {
            return Err(Trouble::TooLarge);
        }
        let records = scratch.leaves.chunk_by(|one, next| one.record == next.record);
        for (index, record) in records.enumerate() {
            if self.grouping != Grouping::Whole {
                rows.paths.push((rows.len as u32, self.path_of(record)));
            }
            let continues = self.grouping == Grouping::Whole && index > 0;
            self.push_record(record, continues, scratch, origin, rows);
        }
        Ok(())
    }

    /// Whether a tree with one value for each column is itself the record.
    #[inline]
    fn has_one_record_in_a_flat_tree(&self) -> bool {
        self.grouping == Grouping::Whole
            || self.columns.iter().all(|column| {
                let is_in_the_root = column.depth + 1 == self.keys.ancestry(column.key).count();
                column.group == self.columns[0].group && is_in_the_root
            })
    }

    /// Adds a row for the first value of each column, a row for the second of those that have
    /// several, and so on. `continues` if the first row is part of the record before.
    fn push_record(
        &self,
        record: &[Leaf],
        continues: bool,
        scratch: &TreeScratch,
        origin: TreeOrigin<'_>,
        rows: &mut Rows,
    ) {
        let by_column: Vec<&[Leaf]> =
            record.chunk_by(|one, next| one.column == next.column).collect();
        let height = by_column.iter().map(|values| values.len()).max().unwrap_or(0);
        let record_line = record.iter().find_map(|leaf| leaf.line);
        for row in 0..height {
            let mut innermost = OUTERMOST;
            for leaf in by_column.iter().filter_map(|values| values.get(row)) {
                // A value that its record lacks goes by another of that record.
                if let Some(line) = record_line.filter(|_| leaf.line.is_none()) {
                    rows.columns[leaf.column].lines.push(rows.len, line, 0);
                }
                self.push_leaf(leaf, &scratch.tree, origin, rows);
                innermost = innermost.max(leaf.slot);
            }
            self.push_tag(innermost, scratch, origin, rows);
            for column in &mut rows.columns {
                if column.len() == rows.len {
                    column.push_gap();
                }
            }
            rows.end_row(origin.span, continues || row > 0);
        }
    }

    #[inline]
    fn push_leaf(&self, leaf: &Leaf, tree: &Tree, origin: TreeOrigin<'_>, rows: &mut Rows) {
        let column = &mut rows.columns[leaf.column];
        if let Some(line) = leaf.line {
            column.lines.push(column.len(), line, 0);
        }
        if let Some(path) = &leaf.path {
            column.divert(Detour::Path(path.text.clone()));
        }
        let Some(node) = leaf.node else { return column.push_damage(Damage::Absent) };
        let seek = self.plan.fields[leaf.column].seek;
        let sought = tree.reading(node, origin.source, self.options.notation(), seek);
        rows.asides.other_boards += sought.other_boards;
        match origin.is_in_sheet {
            true => {
                column.push(origin.source, tree.nodes[node].text.range(), &sought, self.plan.blank)
            }
            false => column.push(&[], 0..0, &sought, self.plan.blank),
        }
    }

    /// Gives the row in hand the tag in `slot`, or else in the nearest slot around that.
    #[inline]
    fn push_tag(
        &self,
        slot: usize,
        scratch: &TreeScratch,
        origin: TreeOrigin<'_>,
        rows: &mut Rows,
    ) {
        for (used_for, _) in self.plan.tags() {
            let mut slots = scratch.slots.around(slot);
            if let Some(&node) = slots.find_map(|slot| scratch.tags.get(&(slot, used_for))) {
                write_tag(&scratch.tree, node, origin.source, rows.len, &mut rows.tags[used_for]);
            }
        }
    }

    /// The path of a record, by that of its puzzle.
    fn path_of(&self, record: &[Leaf]) -> String {
        let is_lead = |leaf: &&Leaf| self.plan.fields[leaf.column].puzzle().is_none();
        let lead = record.iter().find(is_lead).unwrap_or(&record[0]);
        if let Some(path) = &lead.path {
            return path.text[..path.record_length].into();
        }
        let column = &self.columns[lead.column];
        self.keys.path_from(ROOT, self.keys.ancestry(column.key).nth(column.depth).unwrap_or(ROOT))
    }
}

/// Makes one value the tag of a row. A number stays as it is written, where it is text.
pub fn write_tag(tree: &Tree, index: usize, source: &[u8], row: usize, tags: &mut Tags) {
    let node = &tree.nodes[index];
    match node.kind {
        Kind::Null => {}
        Kind::Number(number) if node.text.range().is_empty() => tags.set_number(row, number),
        Kind::Number(_) | Kind::Truth | Kind::Text | Kind::Parts => {
            tags.set(row, &tree.said(index, source))
        }
        _ => tags.has_unfit = true,
    }
}
