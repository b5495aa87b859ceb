//! Putting rows together as one board.

use super::judge::STRAY_IN_A_DAMAGED_BOARD;
use super::{Cell, CellSum, Cells};
use crate::value::{BoardShape, Damage, Reading};

/// The marks that start the items of a list in Markdown.
const BULLETS: [u8; 2] = *b"-*";

/// The cells of one board, whole or not, and what they add up to.
#[derive(Clone, Debug)]
pub struct Grid {
    pub cells: Cells,
    pub outcome: CellSum,
}

/// How many cells at each end of a row belong to the margin, and not to the board.
#[derive(Clone, Copy, Default)]
struct Margins {
    label: usize,
    trailing_delimiter: usize,
}

impl Grid {
    /// A board that was written as one list.
    pub fn flat(cells: Cells) -> Self {
        Self { outcome: cells.outcome(), cells }
    }

    pub fn of_rows<'a>(rows: impl Iterator<Item = &'a Cells> + Clone, shape: BoardShape) -> Self {
        let notation = rows.clone().next().map(|row| row.notation).unwrap_or_default();
        let margins = Margins::of(rows.clone(), shape.side());
        let mut cells = Cells::new(notation.in_shape(shape));
        let side = shape.0.side();
        let (mut count, mut near_rows, mut row_damage) = (0, 0, None);
        for row in rows.clone() {
            let inner = margins.label.min(row.len())..margins.end_of(row);
            if inner.len() != shape.side() {
                row_damage.get_or_insert(Damage::Row {
                    row: count,
                    cells: inner.len() as u32,
                    side,
                });
            }
            near_rows += u32::from(inner.len().abs_diff(shape.side()) <= 1 && !row.is_a_date());
            count += 1;
            cells.append(row, inner);
        }
        let damage = match row_damage {
            _ if count as usize != shape.side() => Damage::Rows { rows: count, side },
            Some(damage) => damage,
            None => return Self::flat(cells),
        };
        let is_like_a_board = count as usize > shape.side() / 2
            && near_rows * 2 > count
            && cells.count(Cell::is_stray) * STRAY_IN_A_DAMAGED_BOARD <= cells.len();
        let outcome = match damage {
            _ if is_of_another_size(rows, shape) => CellSum::Damaged(Damage::Size(count)),
            _ if is_like_a_board => CellSum::Damaged(damage),
            _ => CellSum::Other(damage),
        };
        Self { cells, outcome }
    }

    pub fn reading(&self) -> Reading {
        self.outcome.reading(&self.cells)
    }
}

fn is_of_another_size<'a>(
    mut rows: impl Iterator<Item = &'a Cells> + Clone,
    shape: BoardShape,
) -> bool {
    let side = rows.clone().count();
    // With labels on its axes, an 8x8 board is as large as a 9x9 one.
    let first_cells = rows.clone().skip(1).filter_map(|row| row.first().copied());
    let has_labels = side == shape.side() + 1
        && (are_labels(first_cells)
            || are_labels(rows.clone().filter_map(|row| row.first().copied())));
    shape.other_sides().any(|other| other == side)
        && !has_labels
        && rows.all(|row| row.len() == side && row.fits_side(side))
}

impl Margins {
    /// Most rows decide, so that one which has lost a cell does not pass with its label for it.
    fn of<'a>(rows: impl Iterator<Item = &'a Cells> + Clone, side: usize) -> Self {
        let wide = rows.clone().filter(|row| row.len() == side + 1);
        if wide.clone().count() * 2 <= rows.clone().count() {
            return Self::default();
        }
        if are_labels(rows.filter_map(|row| row.first().copied())) {
            return Self { label: 1, trailing_delimiter: 0 };
        }
        let has_delimiters = wide.into_iter().all(|row| row.last() == Some(&Cell::EMPTY));
        Self { label: 0, trailing_delimiter: has_delimiters.into() }
    }

    fn end_of(self, row: &Cells) -> usize {
        match row.last() {
            Some(&Cell::EMPTY) => row.len() - self.trailing_delimiter,
            _ => row.len(),
        }
    }
}

/// Labels are letters, bullets, or numbers that count up from 0 or 1.
fn are_labels(first_cells: impl Iterator<Item = Cell> + Clone) -> bool {
    let is_bullet = |cell: Cell| cell.mark().is_some_and(|mark| BULLETS.contains(&mark));
    let count_up_from = |start: usize| {
        (start..)
            .zip(first_cells.clone())
            .all(|(number, cell)| cell.is_stray() || cell == Cell::of_digit(number as u8))
    };
    count_up_from(0) || count_up_from(1) || first_cells.clone().all(is_bullet)
}
