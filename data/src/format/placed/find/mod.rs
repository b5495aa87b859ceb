//! Finding the grids on a page: first bands of rows that have cells, and then columns in each band.

mod frame;

use std::collections::BTreeSet;

use super::page::{CellAddress, Page, is_cell};
use crate::limits;
use crate::value::{BoardShape, Notation, Reading};
use frame::GridFrame;

pub struct PlacedGrid {
    pub corner: CellAddress,
    pub reading: Reading,
}

pub struct PlacedGrids {
    pub grids: Vec<PlacedGrid>,
    /// How many rows have values, and no part in a grid.
    pub other_rows: u64,
}

/// For a notation with one size.
pub fn grids(page: &Page, notation: Notation) -> PlacedGrids {
    let (shape, side) = (notation.shape(), notation.shape().side());
    let cells = page
        .values()
        .filter(|&(address, value)| is_cell(value) && !numbers_a_title(page, address, side));
    let cells: BTreeSet<CellAddress> = cells.map(|(address, _)| address).collect();
    let mut other_rows: BTreeSet<usize> = page.values().map(|(address, _)| address.row).collect();
    let mut grids = Vec::new();
    for rows in lines_of_each_grid(
        &cells.iter().map(|cell| cell.row).collect(),
        shape,
        shape.boxes_in_a_row(),
    ) {
        let start_of = |row: usize| CellAddress { row, column: 0 };
        let band = cells.range(start_of(rows[0])..start_of(rows[rows.len() - 1] + 1));
        for columns in lines_of_each_grid(
            &band.clone().map(|cell| cell.column).collect(),
            shape,
            shape.box_columns(),
        ) {
            let own = band.clone().filter(|cell| columns.binary_search(&cell.column).is_ok());
            // Fewer cells than a row has are no grid.
            if own.clone().count() < side {
                continue;
            }
            for cell in own {
                other_rows.remove(&cell.row);
            }
            grids.push(GridFrame::around(page, &rows, &columns, side).read(page, notation));
        }
    }
    PlacedGrids { grids, other_rows: other_rows.len() as u64 }
}

/// Whether the cell is the number in `Puzzle | 1`: it follows a word, and no cells follow it.
fn numbers_a_title(page: &Page, CellAddress { row, column }: CellAddress, side: usize) -> bool {
    let before = column.checked_sub(1).map_or("", |before| page.value(row, before));
    before.len() > limits::LONGEST_LABEL_OF_A_ROW
        && !is_cell(before)
        && (1..side).all(|step| !is_cell(page.value(row, column + step)))
}

/// Cuts the rows or columns that have cells into those of one grid each: a side's worth from the first,
/// and any that follow with no gap. A box has `in_a_box` of them.
fn lines_of_each_grid(
    used: &BTreeSet<usize>,
    shape: BoardShape,
    in_a_box: usize,
) -> Vec<Vec<usize>> {
    let side = shape.side();
    let (mut grids, mut from) = (Vec::new(), 0);
    while let Some(&first) = used.range(from..).next() {
        let mut end = used.range(..first + side).next_back().map_or(first, |last| last + 1);
        while used.contains(&end) {
            end += 1;
        }
        let lines: Vec<usize> = (first..end).collect();
        // The boxes may have a gap between them.
        let is_a_gap = |line: &usize| (line - first) % (in_a_box + 1) == in_a_box;
        let has_gaps = lines.len() == side + side / in_a_box - 1
            && !lines.iter().any(|line| is_a_gap(line) && used.contains(line));
        if has_gaps {
            grids.push(lines.iter().copied().filter(|line| !is_a_gap(line)).collect());
        } else if lines.len().is_multiple_of(side) {
            grids.extend(lines.chunks(side).map(Vec::from));
        } else {
            grids.push(lines);
        }
        from = end;
    }
    grids
}
