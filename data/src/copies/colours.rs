//! Colours for the rows, columns and digits of a board, which its symmetries carry along: a row
//! has the same colour wherever it is moved, and whatever its digits are called.
//!
//! Two lines that get one colour by chance cost the search time, and never change its result.

use crate::value::ClassicDigits;

/// Nine values. There is room for sixteen, so that an index needs a mask and no test of its bounds.
pub type Nine<T> = [T; 16];

/// An index below nine, in a form that shows the compiler that it is within a [`Nine`].
#[inline(always)]
pub fn slot(index: u8) -> usize {
    usize::from(index & 15)
}

/// The cell at `place` along a line of an axis.
#[inline(always)]
pub fn cell_of(axis: usize, line: usize, place: usize) -> usize {
    let (across, along) = if axis == 0 { (9, 1) } else { (1, 9) };
    line * across + place * along
}

/// Any distinct numbers would do: they keep a line, a digit and a box from sharing a colour.
const DIGIT_SALT: u32 = 5;
const BLOCK_SALT: u32 = 11;
const LINE_SALT: u32 = 17;

/// The clues of a board. The first axis is the rows, and the second the columns.
pub struct Clues {
    list: [Clue; 81],
    len: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Clue {
    /// Its row and its column.
    pub lines: [u8; 2],
    /// From 0.
    pub digit: u8,
    block: u8,
}

impl Clues {
    pub fn of(digits: &ClassicDigits) -> Self {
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

#[derive(Clone, Copy, Default)]
pub struct Colours {
    pub lines: [Nine<u32>; 2],
    digits: Nine<u32>,
    blocks: Nine<u32>,
}

/// A cheap hash, so that sums of colours seldom agree by chance.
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
                [clue.lines[0], clue.lines[1], clue.digit, clue.block].map(slot);
            // Rows and columns are treated alike, as transposition needs.
            let lines = self.lines[0][row].wrapping_add(self.lines[1][column]);
            let colour = mix(lines.wrapping_add(self.digits[digit] ^ self.blocks[block]));
            sums.lines[0][row] = sums.lines[0][row].wrapping_add(colour);
            sums.lines[1][column] = sums.lines[1][column].wrapping_add(colour);
            sums.digits[digit] = sums.digits[digit].wrapping_add(colour);
            sums.blocks[block] = sums.blocks[block].wrapping_add(colour);
        }
        let renew = |old: &mut Nine<u32>, sums: &Nine<u32>, salt: u32| {
            for (old, sum) in old[..9].iter_mut().zip(sums) {
                *old = mix(old.rotate_left(salt).wrapping_add(*sum).wrapping_add(salt));
            }
        };
        renew(&mut self.digits, &sums.digits, DIGIT_SALT);
        renew(&mut self.blocks, &sums.blocks, BLOCK_SALT);
        for (lines, sums) in self.lines.iter_mut().zip(&sums.lines) {
            renew(lines, sums, LINE_SALT);
            // A line also takes on the colour of its band.
            for band in lines[..9].as_chunks_mut::<3>().0 {
                let colour = mix(band[0].wrapping_add(band[1]).wrapping_add(band[2]));
                *band = band.map(|line| line.wrapping_add(colour));
            }
        }
    }

    /// How many pairs of rows, of columns and of digits share a colour.
    pub fn ties(&self) -> usize {
        let ties = |colours: &Nine<u32>| -> usize {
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
    pub fn add_cycles(&mut self, digits: &ClassicDigits) {
        for (axis, lines) in self.lines.iter_mut().enumerate() {
            let pairs = colours_of_pairs(digits, axis);
            // Each line takes in its pairs, and then those of the lines that it is paired with.
            for _ in 0..2 {
                let old = *lines;
                for (line, pairs) in lines.iter_mut().zip(&pairs) {
                    let others = pairs.iter().zip(old).map(|(pair, other)| mix(pair ^ other));
                    *line = others.fold(*line, u32::wrapping_add);
                }
            }
        }
    }
}

/// For any two lines of an axis, a colour for their cycles and for whether they share a band.
fn colours_of_pairs(digits: &ClassicDigits, axis: usize) -> [[u32; 9]; 9] {
    let mut pairs = [[0; 9]; 9];
    for (one, other) in (1..9).flat_map(|one| (0..one).map(move |other| (one, other))) {
        let mut next = Nine::default();
        for place in 0..9 {
            next[slot(digits[cell_of(axis, one, place)])] = digits[cell_of(axis, other, place)];
        }
        next[0] = 0;
        let colour = mix(cycles(&next).wrapping_add((one / 3 == other / 3).into()));
        (pairs[one][other], pairs[other][one]) = (colour, colour);
    }
    pairs
}

/// A colour for the lengths of the cycles in a map of digits, in which 0 ends a path.
fn cycles(next: &Nine<u8>) -> u32 {
    let (mut met, mut colour) = (0u16, 0u32);
    for start in 1..=9 {
        let (mut digit, mut length) = (start, 0);
        while digit != 0 && met >> digit & 1 == 0 {
            met |= 1 << digit;
            digit = next[slot(digit)];
            length += 1;
        }
        if digit == start && length > 0 {
            colour = colour.wrapping_add(mix(length));
        }
    }
    colour
}
