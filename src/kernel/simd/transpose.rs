//! From boards in memory to one board in each byte lane.
//!
//! Four rounds of zips transpose 16x16 bytes. They are done as two passes of two rounds, each on
//! four vectors at a time, since 16 vectors and 32 addresses at once would spill.

use super::lookahead::Lookahead;
use super::vector::{Vector, block};
use crate::kernel::Boards;

/// A group of boards, one in each lane.
pub(super) struct Transposed<V> {
    /// Between the passes, `quads[i][j]` is cells `4i..4i + 4` of every fourth board from board
    /// `j`, and the last `i` has cell 80 too. After them, it is cell `4i + j` of all boards.
    quads: [[V; 4]; 21],
    /// The range of each board's bytes, taken here because the zips leave a vector port idle.
    pub(super) lowest: V,
    pub(super) highest: V,
    /// With shifted boards, the byte after each. The load for its last cell brings that at no cost.
    pub(super) followers: V,
}

impl<V: Vector> Transposed<V> {
    #[inline(always)]
    pub(super) fn new(token: V::Token) -> Self {
        let zero = V::splat(token, 0);
        Self { quads: [[zero; 4]; 21], lowest: zero, highest: zero, followers: zero }
    }

    /// The cells of each band, once boards are loaded.
    #[inline(always)]
    pub(super) fn bands(&self) -> &[[V; 27]] {
        self.quads.as_flattened().as_chunks().0
    }

    /// Takes the first boards, or gives `None` if they are too few to fill the lanes.
    #[inline(always)]
    pub(super) fn load(
        &mut self,
        token: V::Token,
        boards: Boards<'_>,
        shifted: Option<Boards<'_>>,
        lookahead: &mut Lookahead,
    ) -> Option<()> {
        unroll!(phase in [0, 1, 2, 3] {
            let low = boards.every_fourth(phase)?;
            let high = boards.every_fourth(phase + (V::BLOCKS - 1) * 16)?;
            unroll!(step in [0, 1, 2, 3, 4] {
                let quads = first_pass(token, low, high, step * 16);
                unroll!(quad in [0, 1, 2, 3] {
                    self.quads[step * 4 + quad][phase] = quads[quad];
                });
                if step.is_multiple_of(2) {
                    lookahead.fetch::<V>(token, 32);
                }
            });
            let tails = shifted.unwrap_or(boards);
            let low = tails.every_fourth(phase)?;
            let high = tails.every_fourth(phase + (V::BLOCKS - 1) * 16)?;
            self.quads[20][phase] = first_pass::<V>(token, low, high, 81 - 16)[3];
        });
        let [_, _, before_end, end] = zip_twice(self.quads[20]);
        let last = if shifted.is_some() { before_end } else { end };
        self.followers = end;
        // Two of each, or the compiler keeps one on the stack all through this loop.
        let (mut lowest, mut highest) = ([last; 2], [last; 2]);
        for quads in self.quads.as_chunks_mut::<2>().0 {
            unroll!(half in [0, 1] {
                let [a, b, c, d] = zip_twice(quads[half]);
                lowest[half] = lowest[half].min(a.min(b).min(c.min(d)));
                highest[half] = highest[half].max(a.max(b).max(c.max(d)));
                quads[half] = [a, b, c, d];
            });
            lookahead.fetch::<V>(token, 32);
        }
        self.quads[20][0] = last;
        (self.lowest, self.highest) = (lowest[0].min(lowest[1]), highest[0].max(highest[1]));
        Some(())
    }
}

/// The 16 cells from `start`, of four boards in each block, as four quads.
#[inline(always)]
fn first_pass<V: Vector>(
    token: V::Token,
    low: [&[u8; 81]; 4],
    high: [&[u8; 81]; 4],
    start: usize,
) -> [V; 4] {
    let mut blocks = [V::splat(token, 0); 4];
    unroll!(board in [0, 1, 2, 3] {
        blocks[board] = V::load(token, [block(low[board], start), block(high[board], start)]);
    });
    zip_twice(blocks)
}

/// Output `i` is bytes `4i..4i + 4` of the inputs, each byte from all four in turn.
#[inline(always)]
fn zip_twice<V: Vector>([a, b, c, d]: [V; 4]) -> [V; 4] {
    let [a, b, c, d] = [a.zip_low(c), a.zip_high(c), b.zip_low(d), b.zip_high(d)];
    [a.zip_low(c), a.zip_high(c), b.zip_low(d), b.zip_high(d)]
}
