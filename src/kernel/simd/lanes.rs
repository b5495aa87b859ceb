//! Many boards: one in each byte lane, so that a vector holds one cell of 16 or 32 boards.
//!
//! The work goes box by box. A box is checked whole, and hands on what each of its rows and
//! columns holds; those need only be disjoint from their neighbours'.

use super::lookahead::Lookahead;
use super::single;
use super::transpose::Transposed;
use super::vector::{LOW_DIGITS, Vector, join};
use crate::Verdict;
use crate::kernel::{Boards, Encoding, Findings};

/// A 9 at place `p` of a box adds `ONE_NINE + p` to the box's code. The low four bits of the code
/// then say where a lone 9 is, two nines exceed `ONE_NINE + 8`, and nine stay below `SLASH`.
const ONE_NINE: u8 = 17;
/// The code of a box with a `/`, the one stray byte between `.` and `9`.
const SLASH: u8 = u8::MAX;
const CODES: [[u8; 16]; 9] = {
    let mut codes = [[0; 16]; 9];
    let mut place = 0;
    while place < 9 {
        codes[place][9] = ONE_NINE + place as u8;
        codes[place][b'/' as usize % 16] = SLASH;
        place += 1;
    }
    codes
};
/// From a box's code to a bit for the row, or the column, of its 9.
const ROW_OF_NINE: [u8; 16] = [0, 1, 1, 1, 2, 2, 2, 4, 4, 4, 0, 0, 0, 0, 0, 0];
const COLUMN_OF_NINE: [u8; 16] = [0, 1, 2, 4, 1, 2, 4, 1, 2, 4, 0, 0, 0, 0, 0, 0];

#[inline(always)]
pub(super) fn check<V: Vector>(token: V::Token, boards: Boards<'_>, verdicts: &mut [Verdict]) {
    let (lanes, count) = (V::BLOCKS * 16, boards.len().min(verdicts.len()));
    let Some(last_start) = count.checked_sub(lanes) else {
        for (verdict, cells) in verdicts.iter_mut().zip(boards.iter()) {
            *verdict = single::check::<V>(token, cells, boards.encoding);
        }
        return;
    };
    let mut workspace = Workspace::<V>::new(token);
    for step in 0..count.div_ceil(lanes) {
        // The last group overlaps the one before it, and so is full too.
        let start = last_start.min(step * lanes);
        let numbers = workspace.check_group(token, boards, start).map_or([3; 32], V::to_bytes);
        let slots = verdicts.get_mut(start..start + lanes).unwrap_or_default();
        for (slot, number) in slots.iter_mut().zip(numbers) {
            *slot = Verdict::from_number(number).unwrap_or(Verdict::Malformed);
        }
    }
}

/// What a box hands on: the digits 1 to 8 in each of its three rows and, last, which row has
/// the 9; and the same of its columns.
#[derive(Clone, Copy)]
struct Lines<V> {
    rows: [V; 4],
    columns: [V; 4],
}

/// Room for the work, made once for all groups of boards. Short loops through memory beat one
/// unrolled whole, which the compiler reorders until it spills.
pub(in crate::kernel) struct Workspace<V> {
    transposed: Transposed<V>,
    boxes: [[Lines<V>; 3]; 3],
}

impl<V: Vector> Workspace<V> {
    #[inline(always)]
    pub(in crate::kernel) fn new(token: V::Token) -> Self {
        let zeros = [V::splat(token, 0); 4];
        Self {
            transposed: Transposed::new(token),
            boxes: [[Lines { rows: zeros, columns: zeros }; 3]; 3],
        }
    }

    /// The verdicts on the boards from `first` on, each as its number, or `None` if the boards
    /// are too few to fill the lanes.
    #[inline(always)]
    pub(in crate::kernel) fn check_group(
        &mut self,
        token: V::Token,
        boards: Boards<'_>,
        first: usize,
    ) -> Option<V> {
        let mut lookahead = Lookahead::new(boards.get(first)?);
        self.transposed.load(token, boards, first, &mut lookahead)?;
        let found = self.examine(token, boards.encoding, &mut lookahead);
        let one = V::splat(token, 1);
        let (stray, repeat) = (found.stray.min(one), found.repeat.min(one));
        let solved = one.saturating_sub(found.blank);
        let conflict = repeat.saturating_add(repeat);
        let malformed = stray.saturating_add(stray).or(stray);
        Some(solved.max(conflict).max(malformed))
    }

    /// A finding is in the lane of its board.
    #[inline(always)]
    fn examine(
        &mut self,
        token: V::Token,
        encoding: Encoding,
        lookahead: &mut Lookahead,
    ) -> Findings<V> {
        let (mut repeat, mut highest_code) = (V::splat(token, 0), V::splat(token, 0));
        for (band, boxes) in self.transposed.cells.as_chunks::<27>().0.iter().zip(&mut self.boxes) {
            for (stack, lines) in boxes.iter_mut().enumerate() {
                let mut cells = [band[0]; 9];
                unroll!(place in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
                    cells[place] = band[place / 3 * 9 + stack * 3 + place % 3];
                });
                *lines = examine_box(token, cells, &mut repeat, &mut highest_code);
                lookahead.fetch::<V>(token, 64);
            }
        }
        let boxes = &self.boxes;
        lookahead.fetch::<V>(token, 32);
        unroll!(chute in [0, 1, 2] {
            unroll!(line in [0, 1, 2, 3] {
                let (mut row, mut column) = (boxes[chute][0].rows[line], boxes[0][chute].columns[line]);
                unroll!(other in [1, 2] {
                    join(&mut row, boxes[chute][other].rows[line], &mut repeat);
                    join(&mut column, boxes[other][chute].columns[line], &mut repeat);
                });
            });
        });

        let Transposed { lowest, highest, .. } = self.transposed;
        let too_low = V::splat(token, encoding.dot()).saturating_sub(lowest);
        let too_high = highest.saturating_sub(V::splat(token, encoding.zero() + 9));
        let slash = highest_code.saturating_sub(V::splat(token, SLASH - 1));
        Findings {
            stray: too_low.or(too_high).or(slash),
            repeat: repeat.or(highest_code.saturating_sub(V::splat(token, ONE_NINE + 8))),
            blank: V::splat(token, encoding.zero() + 1).saturating_sub(lowest),
        }
    }
}

/// Marks a repeat of 1 to 8 within the box in `repeat`, and raises `highest_code` to its code.
#[inline(always)]
fn examine_box<V: Vector>(
    token: V::Token,
    cells: [V; 9],
    repeat: &mut V,
    highest_code: &mut V,
) -> Lines<V> {
    let (mut bits, mut code) = (cells, V::splat(token, 0));
    unroll!(place in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
        bits[place] = V::table(token, &LOW_DIGITS).lookup(cells[place]);
        code = code.saturating_add(V::table(token, &CODES[place]).lookup(cells[place]));
    });
    let [a, b, c, d, e, f, g, h, last] = bits;
    let (left, centre, right) = (a.or(d).or(g), b.or(e).or(h), c.or(f).or(last));
    // Sums stand in for the rows' unions: they differ only if the box has a repeat anyway.
    let top = a.saturating_add(b).saturating_add(c);
    let middle = d.saturating_add(e).saturating_add(f);
    let pair = g.saturating_add(h);
    // A sum of bits equals their union only if none repeats, unless it saturates at a union of
    // 255. So the ninth cell is taken from the union instead: eight make 255 only if all differ.
    let sum_of_eight = top.saturating_add(middle).saturating_add(pair);
    let union = left.or(centre).or(right);
    *repeat = repeat.or(sum_of_eight.xor(union.xor(last)));
    *highest_code = highest_code.max(code);
    Lines {
        rows: [top, middle, pair.or(last), V::table(token, &ROW_OF_NINE).lookup(code)],
        columns: [left, centre, right, V::table(token, &COLUMN_OF_NINE).lookup(code)],
    }
}
