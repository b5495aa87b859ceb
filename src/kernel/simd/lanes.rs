//! Many boards: one in each byte lane, so that a vector holds one cell of 16 or 32 boards.
//!
//! The work goes box by box, once for the nines and once for the other digits. A box is checked whole,
//! and hands on what each of its rows and columns holds; those need only be disjoint from their
//! neighbours'.

use super::lookahead::Lookahead;
use super::single;
use super::transpose::Transposed;
use super::vector::{LOW_DIGITS, Vector, join};
use crate::Verdict;
use crate::kernel::{Boards, Encoding, Findings};

/// The code of a box has a bit for each of its rows that has a 9, and one for each such column.
const ROWS: u8 = 0o07;
const COLUMNS: u8 = 0o70;
const FIRST_ROW_AND_COLUMN: u8 = 0o11;
/// Its other bits mark a `/`, the one stray byte between `.` and `9`.
const SLASH: u8 = 0o300;
/// For each place in a box, what a cell there gives to the code.
const CODES: [[u8; 16]; 9] = {
    let mut codes = [[0; 16]; 9];
    let mut place = 0;
    while place < 9 {
        codes[place][9] = 1 << (place / 3) | 8 << (place % 3);
        codes[place][b'/' as usize % 16] = SLASH;
        place += 1;
    }
    codes
};

/// Gives `true` only if a line feed follows every board. It looks only if it has them
/// [`shifted`](Boards::shifted) too.
#[inline(always)]
pub(super) fn check<V: Vector>(
    token: V::Token,
    boards: Boards<'_>,
    shifted: Option<Boards<'_>>,
    verdicts: &mut [Verdict],
) -> bool {
    let (lanes, count) = (V::BLOCKS * 16, boards.len().min(verdicts.len()));
    let Some(last_start) = count.checked_sub(lanes) else {
        for (verdict, cells) in verdicts.iter_mut().zip(boards.iter()) {
            *verdict = single::check::<V>(token, cells, boards.encoding);
        }
        return false;
    };
    let (mut workspace, mut other_ends) = (Workspace::<V>::new(token), V::splat(token, 0));
    for step in 0..count.div_ceil(lanes) {
        // The last group overlaps the one before it, and so is full too.
        let start = last_start.min(step * lanes);
        let shifted = shifted.map(|all| all.window(start, lanes));
        let group = workspace.check_group(token, boards.window(start, lanes), shifted);
        let numbers = group.map_or([3; 32], V::to_bytes);
        other_ends = other_ends.or(workspace.followers().xor(V::splat(token, b'\n')));
        let slots = verdicts.get_mut(start..start + lanes).unwrap_or_default();
        for (slot, number) in slots.iter_mut().zip(numbers) {
            *slot = Verdict::from_number(number).unwrap_or(Verdict::Malformed);
        }
    }
    shifted.is_some() && !other_ends.any()
}

/// Room for the work, made once for all groups of boards. Short loops through memory beat one
/// unrolled whole, which the compiler reorders until it spills.
pub(in crate::kernel) struct Workspace<V> {
    transposed: Transposed<V>,
    /// For each band and each stack, the code of their box, and the digits 1 to 8 in its columns.
    codes: [[V; 3]; 3],
    columns: [[[V; 3]; 3]; 3],
}

impl<V: Vector> Workspace<V> {
    #[inline(always)]
    pub(in crate::kernel) fn new(token: V::Token) -> Self {
        let zero = V::splat(token, 0);
        Self {
            transposed: Transposed::new(token),
            codes: [[zero; 3]; 3],
            columns: [[[zero; 3]; 3]; 3],
        }
    }

    /// The verdicts on the first boards, each as its number, or `None` if the boards
    /// are too few to fill the lanes.
    #[inline(always)]
    pub(in crate::kernel) fn check_group(
        &mut self,
        token: V::Token,
        boards: Boards<'_>,
        shifted: Option<Boards<'_>>,
    ) -> Option<V> {
        let mut lookahead = Lookahead::new(boards.get(0)?);
        self.transposed.load(token, boards, shifted, &mut lookahead)?;
        let found = self.examine(token, boards.encoding, &mut lookahead);
        let one = V::splat(token, 1);
        let (stray, repeat) = (found.stray.min(one), found.repeat.min(one));
        let solved = one.saturating_sub(found.blank);
        let conflict = repeat.saturating_add(repeat);
        let malformed = stray.saturating_add(stray).or(stray);
        Some(solved.max(conflict).max(malformed))
    }

    /// The byte after each board of the last group, if that was given shifted too.
    #[inline(always)]
    pub(in crate::kernel) fn followers(&self) -> V {
        self.transposed.followers
    }

    /// A finding is in the lane of its board. Nines have a pass of their own, in which their nine
    /// tables stay in registers.
    #[inline(always)]
    fn examine(
        &mut self,
        token: V::Token,
        encoding: Encoding,
        lookahead: &mut Lookahead,
    ) -> Findings<V> {
        let nines = self.examine_nines(token, lookahead);
        let repeat = self.examine_low_digits(token, lookahead);
        let Transposed { lowest, highest, .. } = self.transposed;
        let too_low = V::splat(token, encoding.dot()).saturating_sub(lowest);
        let too_high = highest.saturating_sub(V::splat(token, encoding.zero() + 9));
        let slash = nines.and(V::splat(token, SLASH));
        Findings {
            stray: too_low.or(too_high).or(slash),
            repeat: repeat.or(nines),
            blank: V::splat(token, encoding.zero() + 1).saturating_sub(lowest),
        }
    }

    /// Not zero where a unit has a second 9. It has a bit of [`SLASH`] only where there is a `/`.
    #[inline(always)]
    fn examine_nines(&mut self, token: V::Token, lookahead: &mut Lookahead) -> V {
        let [mut in_boxes, mut in_rows, mut in_columns] = [V::splat(token, 0); 3];
        for (band, codes) in self.transposed.bands().iter().zip(&mut self.codes) {
            for (stack, code) in codes.iter_mut().enumerate() {
                *code = code_of(token, box_of(band, stack));
                // Two nines differ in their row or their column, which then has a second bit.
                let lower = code.saturating_sub(V::splat(token, FIRST_ROW_AND_COLUMN));
                in_boxes = in_boxes.or(code.and(lower));
            }
            lookahead.fetch::<V>(token, 96);
        }
        unroll!(chute in [0, 1, 2] {
            let (mut across, mut down) = (self.codes[chute][0], self.codes[0][chute]);
            unroll!(other in [1, 2] {
                join(&mut across, self.codes[chute][other], &mut in_rows);
                join(&mut down, self.codes[other][chute], &mut in_columns);
            });
        });
        in_boxes.or(in_rows.and(V::splat(token, ROWS))).or(in_columns.and(V::splat(token, COLUMNS)))
    }

    /// Not zero where a unit repeats one of 1 to 8.
    #[inline(always)]
    fn examine_low_digits(&mut self, token: V::Token, lookahead: &mut Lookahead) -> V {
        let mut repeat = V::splat(token, 0);
        for (band, columns) in self.transposed.bands().iter().zip(&mut self.columns) {
            let mut whole_rows = [V::splat(token, 0); 3];
            for (stack, columns) in columns.iter_mut().enumerate() {
                let lines = examine_box(token, box_of(band, stack), &mut repeat);
                unroll!(row in [0, 1, 2] {
                    join(&mut whole_rows[row], lines.rows[row], &mut repeat);
                });
                *columns = lines.columns;
                lookahead.fetch::<V>(token, 32);
            }
        }
        lookahead.fetch::<V>(token, 32);
        unroll!(stack in [0, 1, 2] {
            unroll!(column in [0, 1, 2] {
                let mut whole_column = self.columns[0][stack][column];
                unroll!(band in [1, 2] {
                    join(&mut whole_column, self.columns[band][stack][column], &mut repeat);
                });
            });
        });
        repeat
    }
}

#[inline(always)]
fn box_of<V: Vector>(band: &[V; 27], stack: usize) -> [V; 9] {
    let mut cells = [band[0]; 9];
    unroll!(place in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
        cells[place] = band[place / 3 * 9 + stack * 3 + place % 3];
    });
    cells
}

#[inline(always)]
fn code_of<V: Vector>(token: V::Token, cells: [V; 9]) -> V {
    let mut code = V::splat(token, 0);
    unroll!(place in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
        code = code.or(V::table(token, &CODES[place]).lookup(cells[place]));
    });
    code
}

/// The digits 1 to 8 in each row and each column of a box.
struct Lines<V> {
    rows: [V; 3],
    columns: [V; 3],
}

/// Marks a repeat of 1 to 8 within the box in `repeat`.
#[inline(always)]
fn examine_box<V: Vector>(token: V::Token, cells: [V; 9], repeat: &mut V) -> Lines<V> {
    let mut bits = cells;
    unroll!(place in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
        bits[place] = V::table(token, &LOW_DIGITS).lookup(cells[place]);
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
    Lines { rows: [top, middle, pair.or(last)], columns: [left, centre, right] }
}
