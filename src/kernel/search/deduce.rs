//! One round of deductions: removing candidates that no solution can have.
//!
//! A chute is three boxes side by side (a band) or above one another (a stack). A triad is the three
//! cells that one of its lines shares with one of its boxes. A single is a cell with one candidate.
//!
//! No array is copied here. That would take `memcpy`, a fifth more flash on a small chip.

use super::{ALL_DIGITS, Lanes};
use crate::position::within;

/// A value for each line of a chute, and each of its boxes.
type Triads<L> = [[L; 3]; 3];

/// What a round found, in the lane of each puzzle.
pub(super) struct Round<L> {
    /// It is not zero if the candidates allow no solution.
    pub(super) contradiction: L,
    /// It is zero if each row, column and box has a single of every digit.
    pub(super) unsolved: L,
    /// The sum of the singles. It grows with each new one.
    pub(super) progress: L,
}

/// The digits of the singles.
struct Singles<'a, L> {
    /// Zero for a cell that is no single.
    cells: &'a mut [L; 81],
    rows: &'a mut [[L; 3]; 3],
    boxes: &'a mut [[L; 3]; 3],
    /// These are sums, which differ from unions only if there is no solution anyway.
    columns: &'a mut [[L; 3]; 3],
}

/// Hidden singles are sought only in bands. One in a column becomes one in its box, and is found
/// in the next round. Rounds that do more are fewer, but take longer in all. `room` is
/// worked in, and would take long to clear.
#[inline(always)]
pub(super) fn round<L: Lanes>(
    token: L::Token,
    cells: &mut [L; 81],
    room: &mut [L; 81],
) -> Round<L> {
    let (zero, all) = (L::splat(token, 0), L::splat(token, ALL_DIGITS));
    let mut with_a_place = all;
    for band in 0..3 {
        with_a_place = with_a_place.and(narrow_band(zero, cells, band));
    }
    let (mut rows, mut boxes, mut columns) = ([[zero; 3]; 3], [[zero; 3]; 3], [[zero; 3]; 3]);
    let mut singles =
        Singles { cells: room, rows: &mut rows, boxes: &mut boxes, columns: &mut columns };
    for stack in 0..3 {
        with_a_place = with_a_place.and(narrow_stack(zero, cells, stack, &mut singles));
    }
    let round = apply_singles(token, cells, &singles);
    Round { contradiction: round.contradiction.or(all.without(with_a_place)), ..round }
}

/// The index of a cell by its band, its row in that, its stack and its column in that.
#[inline(always)]
pub(super) fn at(band: usize, row: usize, stack: usize, column: usize) -> usize {
    within(81, band * 27 + row * 9 + stack * 3 + column)
}

/// The two other numbers below 3.
#[inline(always)]
pub(super) fn others(index: usize) -> [usize; 2] {
    [if index == 0 { 1 } else { 0 }, if index == 2 { 1 } else { 2 }]
}

#[inline(always)]
fn union<L: Lanes>([a, b, c]: [L; 3]) -> L {
    a.or(b).or(c)
}

/// Gives the digits that have a place in each row and box of the band.
#[inline(always)]
fn narrow_band<L: Lanes>(zero: L, cells: &mut [L; 81], band: usize) -> L {
    let mut triads = [[zero; 3]; 3];
    for (row, triads) in triads.iter_mut().enumerate() {
        for (stack, triad) in triads.iter_mut().enumerate() {
            *triad = union(row_triad(cells, band, row, stack));
        }
    }
    let possible = possible_digits(zero, &triads);
    for (row, possible) in possible.iter().enumerate() {
        for (stack, &digits) in possible.iter().enumerate() {
            let triad @ [a, b, c] = row_triad(cells, band, row, stack);
            let [left, right] = others(stack);
            let twice_here = a.and(b).or(a.or(b).and(c));
            let with_a_choice = twice_here.or(possible[left]).or(possible[right]);
            for (column, &cell) in triad.iter().enumerate() {
                let cell = cell.and(digits);
                let hidden_single = cell.without(with_a_choice);
                cells[at(band, row, stack, column)] =
                    cell.without(with_a_choice.if_any(hidden_single));
            }
        }
    }
    union(possible[0])
}

#[inline(always)]
fn row_triad<L: Lanes>(cells: &[L; 81], band: usize, row: usize, stack: usize) -> [L; 3] {
    [cells[at(band, row, stack, 0)], cells[at(band, row, stack, 1)], cells[at(band, row, stack, 2)]]
}

/// Gives the digits that have a place in each column and box of the stack. It adds the singles while
/// it has each cell at hand, which saves a pass.
#[inline(always)]
fn narrow_stack<L: Lanes>(
    zero: L,
    cells: &mut [L; 81],
    stack: usize,
    singles: &mut Singles<'_, L>,
) -> L {
    let Singles { rows, boxes, columns, .. } = singles;
    let mut triads = [[zero; 3]; 3];
    for (column, triads) in triads.iter_mut().enumerate() {
        for (band, triad) in triads.iter_mut().enumerate() {
            *triad = cells[at(band, 0, stack, column)]
                .or(cells[at(band, 1, stack, column)])
                .or(cells[at(band, 2, stack, column)]);
        }
    }
    let possible = possible_digits(zero, &triads);
    let (stack, mut in_columns) = (within(3, stack), [zero; 3]);
    for band in 0..3 {
        let (band, mut in_box) = (within(3, band), zero);
        for (row, in_row) in rows[band].iter_mut().enumerate() {
            let mut in_triad = zero;
            for (column, in_column) in in_columns.iter_mut().enumerate() {
                let index = at(band, row, stack, column);
                cells[index] = cells[index].and(possible[within(3, column)][band]);
                let single = cells[index].if_single();
                singles.cells[index] = single;
                (in_triad, *in_column) = (in_triad.or(single), in_column.add(single));
            }
            (*in_row, in_box) = (in_row.or(in_triad), in_box.or(in_triad));
        }
        boxes[band][stack] = in_box;
    }
    [columns[stack][0], columns[stack][1], columns[stack][2]] = in_columns;
    union(possible[0])
}

/// A digit lies in three triads of a chute, no two of which share a line or a box. So a triad can
/// have it only if both ends of a diagonal of the other four can. This covers all locked candidates.
#[inline(always)]
fn possible_digits<L: Lanes>(zero: L, triads: &Triads<L>) -> Triads<L> {
    let mut possible = [[zero; 3]; 3];
    for (line, possible) in possible.iter_mut().enumerate() {
        let [upper, lower] = others(line);
        let (upper, lower) = (&triads[upper], &triads[lower]);
        for (place, digits) in possible.iter_mut().enumerate() {
            let [left, right] = others(place);
            let on_a_diagonal = upper[left].and(lower[right]).or(upper[right].and(lower[left]));
            *digits = triads[within(3, line)][within(3, place)].and(on_a_diagonal);
        }
    }
    possible
}

/// Takes the digit of each single from the other cells of its row, its column and its box.
#[inline(always)]
fn apply_singles<L: Lanes>(
    token: L::Token,
    cells: &mut [L; 81],
    singles: &Singles<'_, L>,
) -> Round<L> {
    let Singles { rows, boxes, columns, .. } = singles;
    let (zero, all) = (L::splat(token, 0), L::splat(token, ALL_DIGITS));
    let (mut least, mut everywhere, mut in_rows, mut in_columns) = (all, all, zero, zero);
    for band in 0..3 {
        for row in 0..3 {
            // One minimum over all cells would make each wait for the one before.
            let (band, row, mut least_in_row) = (within(3, band), within(3, row), all);
            for stack in 0..3 {
                let stack = within(3, stack);
                let in_row_or_box = rows[band][row].or(boxes[band][stack]);
                for (column, &in_column) in columns[stack].iter().enumerate() {
                    let (index, taken) =
                        (at(band, row, stack, column), in_row_or_box.or(in_column));
                    cells[index] = cells[index].without(taken).or(singles.cells[index]);
                    least_in_row = least_in_row.min(cells[index]);
                }
            }
            least = least.min(least_in_row);
            // There are as many columns and boxes as rows, so this loop visits them all.
            let (row, column, in_box) = (rows[band][row], columns[band][row], boxes[band][row]);
            everywhere = everywhere.and(row).and(column).and(in_box);
            (in_rows, in_columns) = (in_rows.add(row), in_columns.add(column));
        }
    }
    // A repeat in a column or a box leaves its digit no place in the next round.
    let (repeat_in_a_row, empty_cell) = (in_rows.xor(in_columns), all.xor(all.if_any(least)));
    Round {
        contradiction: repeat_in_a_row.or(empty_cell),
        unsolved: all.without(everywhere),
        progress: in_columns,
    }
}
