//! Copying many boards at once from the column of another sheet.

use std::ops::Range;

use sudoku_check::Verdict;

use super::{Column, Home};
use crate::value::highest_cell;

impl Column {
    /// Adds the values in `rows` of a column whose boards may lie in `text`. None may be a gap.
    pub fn extend_from(&mut self, other: &Self, text: &[u8], rows: Range<usize>) {
        let first = self.len;
        self.gather(&[]);
        other.copy_digits(text, rows.clone(), self.room(rows.len()));
        self.advance(rows.len());
        self.shapes.extend(other.shapes.get(rows.clone()).unwrap_or_default());

        if let Some(known) = other.known.get(rows.start..rows.end.min(other.known.len())) {
            self.known.resize(first, Verdict::Malformed);
            self.known.extend(known);
        }
        self.damaged.extend(moved(&other.damaged, &rows, first));
        self.echoes.extend(moved(&other.echoes, &rows, first));
        // A raw column keeps no list of its damage, which is found from its cells.
        if let Home::Raw { .. } = other.home {
            for (own, row) in (first..).zip(rows) {
                let cells = &self.cells[self.places(own..own + 1)];
                if usize::from(highest_cell(cells)) > self.shape(own).side() {
                    self.damaged.extend(other.damage(row).map(|damage| (own as u32, damage)));
                }
            }
        }
    }

    /// A column with no values, which takes from this one what it knows of where they are.
    pub fn take_detours(&mut self) -> Self {
        Self { detours: std::mem::take(&mut self.detours), ..Self::default() }
    }
}

/// The entries of a sparse list that are about `rows`, with those numbered from `first`.
fn moved<T: Clone>(
    list: &[(u32, T)],
    rows: &Range<usize>,
    first: usize,
) -> impl Iterator<Item = (u32, T)> {
    let before = |end: usize| list.partition_point(|(row, _)| (*row as usize) < end);
    let entries = &list[before(rows.start)..before(rows.end)];
    entries
        .iter()
        .map(move |(row, entry)| ((*row as usize - rows.start + first) as u32, entry.clone()))
}
