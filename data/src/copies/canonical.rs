//! The one board that stands for all the symmetric copies of a puzzle.
//!
//! Lines are sorted by their colours, and digits named in order of appearance. Where colours leave
//! the order open, each candidate in turn is pinned and the colours are refined again; the least
//! board that this reaches is taken. It is a true copy of the puzzle, so a match is certain. No step
//! depends on where a line was, so all copies reach the same one.

use std::cmp::Ordering;

use sudoku_check::check_digits;

use super::colours::{Clues, Colours, mix};
use crate::value::Digits;

/// With fewer clues, two lines have too few digits in common to show cycles.
const DENSE: usize = 54;
/// Leaves that are remembered, to know a symmetry of the board itself by.
const MOST_LEAVES: usize = 64;

/// The lines of each axis, in their new order.
type Order = [[u8; 9]; 2];

/// No cell may be over 9.
pub fn canonical(digits: &Digits) -> Digits {
    let (clues, mut node) = (Clues::of(digits), Node::default());
    (0..2).for_each(|_| node.colours.refine(&clues));
    let mut search =
        Search { digits, clues: &clues, path: Vec::new(), leaves: Vec::new(), best: [u8::MAX; 81] };
    // Most puzzles need no search.
    if let (Ok(order), [first]) = (search.order(&node), node.first_axes()) {
        return search.arrange(&order, *first);
    }
    if clues.all().len() >= DENSE && check_digits(digits).is_valid() {
        node.colours.add_cycles(digits);
    }
    node.colours.refine(&clues);
    for &first in node.first_axes() {
        search.path = vec![[first as u8, 0]];
        search.explore(node);
    }
    search.best
}

#[derive(Clone, Copy, Default)]
struct Node {
    colours: Colours,
    /// For each line that is pinned, the depth at which it was. No chance can make two of these tie.
    pins: [[u8; 9]; 2],
}

impl Node {
    /// Which axis becomes the rows, or both if the colours do not say.
    fn first_axes(&self) -> &'static [usize] {
        match self.colours.of_axis(0).cmp(&self.colours.of_axis(1)) {
            Ordering::Less => &[0],
            Ordering::Greater => &[1],
            Ordering::Equal => &[0, 1],
        }
    }

    fn key(&self, axis: usize, line: u8) -> u64 {
        u64::from(self.pins[axis][usize::from(line)]) << 32
            | u64::from(self.colours.lines[axis][usize::from(line)])
    }
}

struct Leaf {
    board: Digits,
    /// Where its pinned lines went.
    places: Vec<u8>,
    path: Vec<[u8; 2]>,
}

struct Search<'a> {
    digits: &'a Digits,
    clues: &'a Clues,
    /// The axis that becomes the rows, and then the axis and number of each pinned line.
    path: Vec<[u8; 2]>,
    leaves: Vec<Leaf>,
    best: Digits,
}

impl Search<'_> {
    /// Gives the depth from which to go on: the rest of a branch is left if it mirrors an earlier one.
    fn explore(&mut self, mut node: Node) -> usize {
        let (depth, mut ties) = (self.path.len(), usize::MAX);
        let open = loop {
            match self.order(&node) {
                Ok(order) => return self.reach(&order),
                Err(open) if std::mem::replace(&mut ties, node.colours.ties()) <= ties => {
                    break open;
                }
                Err(_) => node.colours.refine(self.clues),
            }
        };
        // In a full grid, pinned rows say little until a column is pinned too.
        let axis = (usize::from(self.path[0][0]) + depth) % 2;
        let axis = if open[axis].is_some() { axis } else { 1 - axis };
        for line in (0..9).filter(|&line| Some(node.key(axis, line)) == open[axis]) {
            let mut child = node;
            let colour = &mut child.colours.lines[axis][usize::from(line)];
            (*colour, child.pins[axis][usize::from(line)]) = (mix(!*colour), depth as u8);
            child.colours.refine(self.clues);
            self.path.push([axis as u8, line]);
            let resume = self.explore(child);
            self.path.pop();
            if resume < depth {
                return resume;
            }
        }
        depth
    }

    fn reach(&mut self, order: &Order) -> usize {
        let first = self.path[0][0];
        let board = self.arrange(order, first.into());
        let place = |&[axis, line]: &[u8; 2]| {
            order[usize::from(axis)].iter().take_while(|&&other| other != line).count() as u8 * 2
                + (axis ^ first)
        };
        let places: Vec<u8> = self.path[1..].iter().map(place).collect();
        // Then a symmetry of the board maps that path to this one, and all below their fork with it.
        if let Some(same) =
            self.leaves.iter().find(|leaf| leaf.board == board && leaf.places == places)
        {
            return same
                .path
                .iter()
                .zip(&self.path)
                .take_while(|(one, other)| one == other)
                .count();
        }
        self.best = self.best.min(board);
        if self.leaves.len() < MOST_LEAVES {
            self.leaves.push(Leaf { board, places, path: self.path.clone() });
        }
        self.path.len()
    }

    /// Or, for each axis whose order is open, the key of the lines that are to be pinned.
    fn order(&self, node: &Node) -> Result<Order, [Option<u64>; 2]> {
        match [0, 1].map(|axis| self.sort(node, axis)) {
            [Ok(rows), Ok(columns)] => Ok([rows, columns]),
            open => Err(open.map(Result::err)),
        }
    }

    /// Lines or bands may tie if they are the same, as empty ones are.
    fn sort(&self, node: &Node, axis: usize) -> Result<[u8; 9], u64> {
        let ranked = |line: u8| node.key(axis, line) << 4 | u64::from(line);
        let bands = [0, 3, 6].map(|first| sorted([first, first + 1, first + 2].map(ranked)));
        // A band goes by its greatest line, so that one with a pin never ties.
        let bands = sorted([0, 1, 2].map(|band| bands[band][2] & !15 | band as u64))
            .map(|band| bands[band as usize & 3]);
        let (across, along) = if axis == 0 { (9, 1) } else { (1, 9) };
        let cells = |line: u64| {
            (0..9).map(move |at| self.digits[(line as usize & 15) * across + at * along])
        };
        let ties = |one: u64, other: u64| one >> 4 == other >> 4;
        let differ = |one: u64, other: u64| cells(one).ne(cells(other));

        let within = bands.iter().flat_map(|band| band.windows(2));
        let within = within.filter(|pair| ties(pair[0], pair[1]) && differ(pair[0], pair[1]));
        let among = bands.windows(2).filter(|pair| {
            ties(pair[0][2], pair[1][2]) && (0..3).any(|at| differ(pair[0][at], pair[1][at]))
        });
        match within.map(|pair| pair[0]).min().or_else(|| among.map(|pair| pair[0][2]).min()) {
            Some(line) => Err(line >> 4),
            None => Ok(std::array::from_fn(|at| bands[at / 3][at % 3] as u8 & 15)),
        }
    }

    fn arrange(&self, order: &Order, first: usize) -> Digits {
        let mut offsets = [[0; 16]; 2];
        for (axis, step) in [(first, 9), (1 - first, 1)] {
            (0..)
                .zip(order[axis])
                .for_each(|(place, line)| offsets[axis][usize::from(line & 15)] = place * step);
        }
        let cell = |[row, column]: [u8; 2]| -> u8 {
            offsets[0][usize::from(row & 15)] + offsets[1][usize::from(column & 15)]
        };
        let mut earliest = [u8::MAX; 16];
        for clue in self.clues.all() {
            let own = &mut earliest[usize::from(clue.digit & 15)];
            *own = cell(clue.lines).min(*own);
        }
        let mut names = [1; 16];
        for &other in &earliest[..9] {
            names.iter_mut().zip(earliest).for_each(|(name, own)| *name += u8::from(other < own));
        }
        let mut board = [0; 81];
        for clue in self.clues.all() {
            board[usize::from(cell(clue.lines))] = names[usize::from(clue.digit & 15)];
        }
        board
    }
}

#[inline]
fn sorted([a, b, c]: [u64; 3]) -> [u64; 3] {
    let (low, high) = (a.min(b), a.max(b));
    [low.min(c), low.max(c).min(high), high.max(c)]
}
