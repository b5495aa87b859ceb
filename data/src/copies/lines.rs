//! Sorting the lines of a board by their colours, and laying it out in that order.

use std::cmp::Ordering;

use super::colours::{Clue, Clues, Colours, Nine, cell_of, mix, slot};
use crate::value::ClassicDigits;

/// The lines of each axis, in their new order.
pub type LineOrder = [[u8; 9]; 2];

/// What a line is sorted by.
pub type SortKey = u64;

/// What came of sorting the lines of one axis.
pub enum Sorting {
    Settled([u8; 9]),
    /// Lines that differ share this key, so one of them must be pinned.
    Tied(SortKey),
}

/// All that tells the lines apart so far.
#[derive(Clone, Copy, Default)]
pub struct LineKeys {
    pub colours: Colours,
    /// For each line that is pinned, the depth at which it was. No chance can make two of these tie.
    pins: [[u8; 9]; 2],
}

/// A key above the number of a line or a band, so that both are sorted as one plain number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked(u64);

impl Ranked {
    const NUMBER_BITS: u32 = 4;

    fn new(key: SortKey, number: u8) -> Self {
        Self(key << Self::NUMBER_BITS | u64::from(number))
    }

    fn key(self) -> SortKey {
        self.0 >> Self::NUMBER_BITS
    }

    fn number(self) -> usize {
        slot(self.0 as u8)
    }
}

impl LineKeys {
    /// Which axis becomes the rows, or both if the colours do not say.
    pub fn first_axes(&self) -> &'static [usize] {
        match self.colours.of_axis(0).cmp(&self.colours.of_axis(1)) {
            Ordering::Less => &[0],
            Ordering::Greater => &[1],
            Ordering::Equal => &[0, 1],
        }
    }

    pub fn key(&self, axis: usize, line: u8) -> SortKey {
        let line = usize::from(line);
        u64::from(self.pins[axis][line]) << u32::BITS | u64::from(self.colours.lines[axis][line])
    }

    /// Sets a line apart from those that it tied with.
    pub fn pin(&mut self, axis: usize, line: u8, depth: usize) {
        let colour = &mut self.colours.lines[axis][usize::from(line)];
        *colour = mix(!*colour);
        self.pins[axis][usize::from(line)] = depth as u8;
    }

    /// Sorts the lines within each band, and then the bands. Lines or bands may tie if they are the
    /// same, as empty ones are.
    pub fn sort(&self, digits: &ClassicDigits, axis: usize) -> Sorting {
        let ranked = |line: u8| Ranked::new(self.key(axis, line), line);
        let bands = [0, 3, 6].map(|first| sorted([first, first + 1, first + 2].map(ranked)));
        // A band goes by its greatest line, so that one with a pin never ties.
        let key_of = |band: &[Ranked; 3]| band[2].key();
        let ranked_bands =
            [0, 1, 2].map(|band| Ranked::new(key_of(&bands[usize::from(band)]), band));
        let bands = sorted(ranked_bands).map(|band| bands[band.number()]);

        let cells = |line: Ranked| (0..9).map(move |at| digits[cell_of(axis, line.number(), at)]);
        let differ = |one: Ranked, other: Ranked| cells(one).ne(cells(other));
        let tied_lines = (bands.iter().flat_map(|band| band.array_windows()))
            .filter(|&&[one, next]| one.key() == next.key() && differ(one, next))
            .map(|[one, _]| one.key());
        let tied_bands = (bands.array_windows())
            .filter(|[one, next]| key_of(one) == key_of(next))
            .filter(|[one, next]| (0..3).any(|at| differ(one[at], next[at])))
            .map(|[one, _]| key_of(one));
        match tied_lines.min().or_else(|| tied_bands.min()) {
            Some(key) => Sorting::Tied(key),
            None => {
                Sorting::Settled(std::array::from_fn(|at| bands[at / 3][at % 3].number() as u8))
            }
        }
    }
}

#[inline]
fn sorted([a, b, c]: [Ranked; 3]) -> [Ranked; 3] {
    let (low, high) = (a.0.min(b.0), a.0.max(b.0));
    [low.min(c.0), low.max(c.0).min(high), high.max(c.0)].map(Ranked)
}

/// The board with its lines in `order` and the axis `first` as its rows. Its digits are named in
/// the order in which they appear.
pub fn arrange(clues: &Clues, order: &LineOrder, first: usize) -> ClassicDigits {
    // What each line adds to the new cell of a clue.
    let mut offsets = [Nine::<u8>::default(); 2];
    for (axis, step) in [(first, 9), (1 - first, 1)] {
        for (place, line) in (0..).zip(order[axis]) {
            offsets[axis][slot(line)] = place * step;
        }
    }
    let cell = |clue: &Clue| offsets[0][slot(clue.lines[0])] + offsets[1][slot(clue.lines[1])];

    let mut earliest: Nine<u8> = [u8::MAX; _];
    for clue in clues.all() {
        let own = &mut earliest[slot(clue.digit)];
        *own = cell(clue).min(*own);
    }
    // The name of a digit is 1, and 1 more for each digit that appears before it.
    let mut names: Nine<u8> = [1; _];
    for &other in &earliest[..9] {
        for (name, own) in names.iter_mut().zip(earliest) {
            *name += u8::from(other < own);
        }
    }
    let mut board = [0; 81];
    for clue in clues.all() {
        board[usize::from(cell(clue))] = names[slot(clue.digit)];
    }
    board
}
