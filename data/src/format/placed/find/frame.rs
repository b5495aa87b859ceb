//! The rows and columns of one grid on a page, and what their cells read as.

use super::PlacedGrid;
use crate::format::placed::page::{CellAddress, Page};
use crate::limits;
use crate::value::{BoardShape, Cells, Damage, Notation, Reading};

pub struct GridFrame {
    rows: Vec<usize>,
    columns: Vec<usize>,
}

impl GridFrame {
    /// The grid whose cells lie in these rows and columns, with its blank edges and without labels.
    pub fn around(page: &Page, rows: &[usize], columns: &[usize], side: usize) -> Self {
        let is_blank = |row: usize, column: usize| page.has_only_a_format(row, column);
        let rows = widened(rows, side, |row| columns.iter().all(|&column| is_blank(row, column)));
        let columns =
            widened(columns, side, |column| rows.iter().all(|&row| is_blank(row, column)));
        let top = last(&columns, side).iter().map(|&column| page.value(rows[0], column));
        let left = last(&rows, side).iter().map(|&row| page.value(row, columns[0]));
        Self {
            rows: without_labels(&rows, top, side),
            columns: without_labels(&columns, left, side),
        }
    }

    pub fn read(&self, page: &Page, notation: Notation) -> PlacedGrid {
        let side = notation.shape().side();
        let (height, width) = (self.rows.len(), self.columns.len());
        let (shorter, longer) = (height.min(width), height.max(width));
        let row = |&row: &usize| {
            let mut cells = Cells::new(notation);
            for &column in &self.columns {
                cells.push_token(page.value(row, column));
            }
            cells
        };
        let reading = if (fewest_lines(side)..side).contains(&shorter) && longer <= side {
            Reading::Damaged(Damage::Described(
                "the grid spans too few rows or columns: if those at its edge are blank, write 0 in them",
            ))
        } else if longer > BoardShape::WIDEST {
            Reading::Other(Damage::Described("these cells are no grid"))
        } else {
            Cells::join(&self.rows.iter().map(row).collect::<Vec<_>>(), notation.sizes)
        };
        PlacedGrid { corner: CellAddress { row: self.rows[0], column: self.columns[0] }, reading }
    }
}

/// A line of blanks at the edge of a grid shows only by its format, or by the edge of the sheet.
fn widened(lines: &[usize], side: usize, is_blank: impl Fn(usize) -> bool) -> Vec<usize> {
    if lines.len() >= side {
        return lines.to_vec();
    }
    let used = lines[0]..lines[lines.len() - 1] + 1;
    let fits =
        |&start: &usize| (start..start + side).all(|line| used.contains(&line) || is_blank(line));
    let starts: Vec<usize> = (used.end.saturating_sub(side)..=used.start).filter(fits).collect();
    match starts[..] {
        [only] => (only..only + side).collect(),
        _ if used.start == 0 && lines.len() >= fewest_lines(side) => (0..side).collect(),
        _ => lines.to_vec(),
    }
}

fn last(lines: &[usize], side: usize) -> &[usize] {
    &lines[lines.len().saturating_sub(side)..]
}

/// Rows or columns with cells that make a grid, if those at its edges are blank.
fn fewest_lines(side: usize) -> usize {
    side - limits::BLANK_EDGES.min(side / 4)
}

/// Leaves out the first line, if there is one too many and its `values` are labels.
fn without_labels<'a>(
    lines: &[usize],
    values: impl Iterator<Item = &'a str>,
    side: usize,
) -> Vec<usize> {
    let values = values.collect::<String>().to_ascii_uppercase();
    let numbers_from =
        |first: usize| (first..first + side).map(|number| number.to_string()).collect();
    // Some people leave out the I.
    let letters_but =
        |left_out: char| ('A'..='Z').filter(|&own| own != left_out).take(side).collect();
    let labels: [String; 4] =
        [numbers_from(1), numbers_from(0), letters_but(' '), letters_but('I')];
    let has_labels = lines.len() == side + 1 && labels.contains(&values);
    lines[usize::from(has_labels)..].to_vec()
}
