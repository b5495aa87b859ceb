//! Colours for the rows, columns and digits of a board, which its symmetries carry along: a row
//! has the same colour wherever it is moved, and whatever its digits are called.
//!
//! Two lines that get one colour by chance cost the search time, and never change its result.

use crate::value::Digits;

/// The clues of a board. The first axis is the rows, and the second the columns.
pub struct Clues {
    list: [Clue; 81],
    len: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Clue {
    pub lines: [u8; 2],
    /// From 0.
    pub digit: u8,
    block: u8,
}

impl Clues {
    pub fn of(digits: &Digits) -> Self {
        const CELLS: [Clue; 81] = {
            let (mut cells, mut cell) = ([Clue { lines: [0; 2], digit: 0, block: 0 }; 81], 0);
            while cell < 81 {
                let (lines, block) = ([cell / 9, cell % 9], cell / 27 * 3 + cell % 9 / 3);
                cells[cell as usize] = Clue { lines, digit: 0, block };
                cell += 1;
            }
            cells
        };
        let (mut list, mut len) = ([Clue::default(); 81], 0);
        // With no branch: a blank is overwritten by the next cell.
        for (cell, &digit) in CELLS.iter().zip(digits) {
            list[len] = Clue { digit: digit.wrapping_sub(1), ..*cell };
            len += usize::from(digit != 0);
        }
        Self { list, len }
    }

    pub fn all(&self) -> &[Clue] {
        &self.list[..self.len]
    }
}

/// Nine of each. There is room for sixteen, so that an index needs only a mask.
#[derive(Clone, Copy, Default)]
pub struct Colours {
    pub lines: [[u32; 16]; 2],
    digits: [u32; 16],
    blocks: [u32; 16],
}

#[inline]
pub fn mix(colour: u32) -> u32 {
    let product = u64::from(colour ^ 0x5851_F42D) * 0x9E37_79B1;
    product as u32 ^ (product >> 32) as u32
}

impl Colours {
    /// Gives each line, digit and box a new colour, from those of everything that its clues are in.
    pub fn refine(&mut self, clues: &Clues) {
        let mut sums = Self::default();
        for clue in clues.all() {
            let [row, column, digit, block] =
                [clue.lines[0], clue.lines[1], clue.digit, clue.block]
                    .map(|at| usize::from(at & 15));
            // Rows and columns are treated alike, as transposition needs.
            let lines = self.lines[0][row].wrapping_add(self.lines[1][column]);
            let colour = mix(lines.wrapping_add(self.digits[digit] ^ self.blocks[block]));
            sums.lines[0][row] = sums.lines[0][row].wrapping_add(colour);
            sums.lines[1][column] = sums.lines[1][column].wrapping_add(colour);
            sums.digits[digit] = sums.digits[digit].wrapping_add(colour);
            sums.blocks[block] = sums.blocks[block].wrapping_add(colour);
        }
        let renew = |old: &mut [u32; 16], sums: &[u32; 16], kind: u32| {
            for (old, sum) in old[..9].iter_mut().zip(sums) {
                *old = mix(old.rotate_left(kind).wrapping_add(*sum).wrapping_add(kind));
            }
        };
        renew(&mut self.digits, &sums.digits, 5);
        renew(&mut self.blocks, &sums.blocks, 11);
        for (lines, sums) in self.lines.iter_mut().zip(&sums.lines) {
            renew(lines, sums, 17);
            for band in lines[..9].as_chunks_mut::<3>().0 {
                let colour = mix(band[0].wrapping_add(band[1]).wrapping_add(band[2]));
                *band = band.map(|line| line.wrapping_add(colour));
            }
        }
    }

    /// How many pairs of rows, of columns and of digits share a colour.
    pub fn ties(&self) -> usize {
        let ties = |colours: &[u32; 16]| -> usize {
            (1..9)
                .map(|at| colours[..at].iter().filter(|&&other| other == colours[at]).count())
                .sum()
        };
        ties(&self.lines[0]) + ties(&self.lines[1]) + ties(&self.digits)
    }

    /// What all the lines of an axis come to.
    pub fn of_axis(&self, axis: usize) -> u32 {
        self.lines[axis][..9].iter().fold(0, |sum, &line| sum.wrapping_add(mix(line)))
    }

    /// All lines of a full grid look alike to [`refine`](Self::refine). But any two of them
    /// exchange the digits in cycles, whose lengths differ. No line may repeat a digit.
    pub fn add_cycles(&mut self, digits: &Digits) {
        for (lines, [across, along]) in self.lines.iter_mut().zip([[9, 1], [1, 9]]) {
            let (mut pairs, old) = ([[0; 9]; 9], *lines);
            for (one, other) in (1..9).flat_map(|one| (0..one).map(move |other| (one, other))) {
                let mut next = [0; 16];
                for at in (0..9).map(|at| at * along) {
                    next[usize::from(digits[one * across + at] & 15)] = digits[other * across + at];
                }
                next[0] = 0;
                let colour = mix(cycles(&next).wrapping_add((one / 3 == other / 3).into()));
                (pairs[one][other], pairs[other][one]) = (colour, colour);
            }
            let spread = |colours: [u32; 16]| {
                let mut new = colours;
                for (new, pairs) in new.iter_mut().zip(&pairs) {
                    let others = pairs.iter().zip(colours).map(|(pair, other)| mix(pair ^ other));
                    *new = others.fold(*new, u32::wrapping_add);
                }
                new
            };
            *lines = spread(spread(old));
        }
    }
}

/// A colour for the lengths of the cycles in a map of digits, in which 0 ends a path.
fn cycles(next: &[u8; 16]) -> u32 {
    let (mut met, mut colour) = (0u16, 0u32);
    for start in 1..=9 {
        let (mut digit, mut length) = (start, 0);
        while digit != 0 && met >> digit & 1 == 0 {
            (met, digit, length) = (met | 1 << digit, next[usize::from(digit & 15)], length + 1);
        }
        if digit == start && length > 0 {
            colour = colour.wrapping_add(mix(length));
        }
    }
    colour
}
