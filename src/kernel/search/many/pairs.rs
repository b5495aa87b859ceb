//! Choosing, in all lanes at once, the cell to guess in. A pair is a cell with two candidates.

use crate::kernel::search::Lanes;
use crate::kernel::search::deduce::at;

/// A score has the index of its cell in the bits below this one.
const POINT: u16 = 128;

/// The score of the pair whose digit will settle the most. Each open cell in its row, its column and
/// its box gives it a point, and each pair two. It is zero where there is no pair. `if_pair` is room
/// to work in, which would take long to clear.
#[inline(always)]
pub(super) fn best<L: Lanes>(token: L::Token, cells: &[L; 81], if_pair: &mut [L; 81]) -> L {
    let (zero, point) = (L::splat(token, 0), L::splat(token, POINT));
    let (mut rows, mut columns, mut boxes) = ([[zero; 3]; 3], [[zero; 3]; 3], [[zero; 3]; 3]);
    for (band, rows) in rows.iter_mut().enumerate() {
        for (row, in_row) in rows.iter_mut().enumerate() {
            for stack in 0..3 {
                let mut in_triad = zero;
                for (column, in_column) in columns[stack].iter_mut().enumerate() {
                    let index = at(band, row, stack, column);
                    let spare = cells[index].but_lowest();
                    let if_open = point.if_any(spare);
                    if_pair[index] = point.if_any(spare.if_single());
                    let points = if_open.add(if_pair[index]);
                    (in_triad, *in_column) = (in_triad.add(points), in_column.add(points));
                }
                *in_row = in_row.add(in_triad);
                boxes[band][stack] = boxes[band][stack].add(in_triad);
            }
        }
    }
    for (number, in_column) in (0..).zip(columns.as_flattened_mut()) {
        *in_column = in_column.add(L::splat(token, number));
    }
    let mut best = zero;
    for band in 0..3 {
        for row in 0..3 {
            let in_row = rows[band][row].add(L::splat(token, at(band, row, 0, 0) as u16));
            let mut best_in_row = zero;
            for stack in 0..3 {
                let in_row_and_box = in_row.add(boxes[band][stack]);
                for (column, &in_column) in columns[stack].iter().enumerate() {
                    let score = in_row_and_box.add(in_column);
                    best_in_row =
                        best_in_row.max(score.if_any(if_pair[at(band, row, stack, column)]));
                }
            }
            best = best.max(best_in_row);
        }
    }
    best
}

/// The index of the pair that has this score.
#[inline(always)]
pub(super) fn cell_of(score: u16) -> Option<usize> {
    (score != 0).then_some((score % POINT).into())
}
