//! The one board that stands for all the symmetric copies of a puzzle.
//!
//! Lines are sorted by their colours, and digits named in order of appearance. Where colours leave
//! the order open, each candidate in turn is pinned and the colours are refined again; the least
//! board that this reaches is taken. It is a true copy of the puzzle, so a match is certain. No step
//! depends on where a line was, so all copies reach the same one.

use sudoku_check::check_digits;

use super::colours::Clues;
use super::lines::{LineKeys, LineOrder, SortKey, Sorting, arrange};
use crate::value::ClassicDigits;

/// Rounds of refining after which the lines of most puzzles are told apart.
const FIRST_ROUNDS: usize = 2;
/// With fewer clues, two lines have too few digits in common to show cycles.
const DENSE: usize = 54;
/// Leaves that are remembered, to know a symmetry of the board itself by.
const MOST_LEAVES: usize = 64;

/// No cell may be over 9.
pub fn canonical(digits: &ClassicDigits) -> ClassicDigits {
    let (clues, mut lines) = (Clues::of(digits), LineKeys::default());
    for _ in 0..FIRST_ROUNDS {
        lines.colours.refine(&clues);
    }
    // Most puzzles need no search.
    if let [Sorting::Settled(rows), Sorting::Settled(columns)] = sort(&lines, digits)
        && let [first_axis] = *lines.first_axes()
    {
        return arrange(&clues, &[rows, columns], first_axis);
    }
    if clues.all().len() >= DENSE && check_digits(digits).is_valid() {
        lines.colours.add_cycles(digits);
    }
    lines.colours.refine(&clues);

    let (path, best) = (Choices { first_axis: 0, pins: Vec::new() }, [u8::MAX; 81]);
    let mut search = CanonicalSearch { digits, clues: &clues, path, leaves: Vec::new(), best };
    for &first_axis in lines.first_axes() {
        search.path.first_axis = first_axis;
        search.explore(lines);
    }
    search.best
}

fn sort(lines: &LineKeys, digits: &ClassicDigits) -> [Sorting; 2] {
    [0, 1].map(|axis| lines.sort(digits, axis))
}

#[derive(Clone, Copy, PartialEq)]
struct Pin {
    axis: usize,
    line: u8,
}

/// The choices that lead to a node of the search.
#[derive(Clone)]
struct Choices {
    /// The axis that becomes the rows.
    first_axis: usize,
    pins: Vec<Pin>,
}

impl Choices {
    /// How many choices it has, of which the axis is the first.
    fn depth(&self) -> usize {
        1 + self.pins.len()
    }

    /// How many of its first choices another path has made too.
    fn shared_depth(&self, other: &Self) -> usize {
        let pins = self.pins.iter().zip(&other.pins).take_while(|(one, other)| one == other);
        if self.first_axis == other.first_axis { 1 + pins.count() } else { 0 }
    }

    /// Where its pinned lines are in the board that is laid out in this order.
    fn pins_after(&self, order: &LineOrder) -> Vec<Pin> {
        let moved = |&Pin { axis, line }: &Pin| {
            let place = order[axis].iter().take_while(|&&other| other != line).count();
            Pin { axis: axis ^ self.first_axis, line: place as u8 }
        };
        self.pins.iter().map(moved).collect()
    }
}

/// A node at which the order of all lines is settled.
struct SettledOrder {
    board: ClassicDigits,
    /// Where its pinned lines went.
    pins: Vec<Pin>,
    path: Choices,
}

/// What is left of a node once refining tells no more lines apart.
enum Branching {
    Leaf(LineOrder),
    /// Each line of this axis that has this key is pinned in turn.
    Fork {
        axis: usize,
        key: SortKey,
    },
}

struct CanonicalSearch<'a> {
    digits: &'a ClassicDigits,
    clues: &'a Clues,
    path: Choices,
    leaves: Vec<SettledOrder>,
    best: ClassicDigits,
}

impl CanonicalSearch<'_> {
    /// Gives the depth from which to go on: the rest of a branch is left if it mirrors an earlier one.
    fn explore(&mut self, mut lines: LineKeys) -> usize {
        let depth = self.path.depth();
        let (axis, key) = match self.refine(&mut lines) {
            Branching::Leaf(order) => return self.reach(&order),
            Branching::Fork { axis, key } => (axis, key),
        };
        for line in (0..9).filter(|&line| lines.key(axis, line) == key) {
            let mut child = lines;
            child.pin(axis, line, depth);
            child.colours.refine(self.clues);
            self.path.pins.push(Pin { axis, line });
            let resume = self.explore(child);
            self.path.pins.pop();
            if resume < depth {
                return resume;
            }
        }
        depth
    }

    /// Refines the colours until the order is settled, or a round breaks no tie.
    fn refine(&self, lines: &mut LineKeys) -> Branching {
        // In a full grid, pinned rows say little until a column is pinned too, so the axes take turns.
        let is_turn_of_rows = (self.path.first_axis + self.path.depth()).is_multiple_of(2);
        let mut ties_before = usize::MAX;
        loop {
            let fork = match sort(lines, self.digits) {
                [Sorting::Settled(rows), Sorting::Settled(columns)] => {
                    return Branching::Leaf([rows, columns]);
                }
                [Sorting::Tied(key), Sorting::Settled(_)] => Branching::Fork { axis: 0, key },
                [Sorting::Tied(key), _] if is_turn_of_rows => Branching::Fork { axis: 0, key },
                [_, Sorting::Tied(key)] => Branching::Fork { axis: 1, key },
            };
            let ties = lines.colours.ties();
            if ties >= ties_before {
                return fork;
            }
            ties_before = ties;
            lines.colours.refine(self.clues);
        }
    }

    /// Takes in a leaf, and gives the depth from which to go on.
    fn reach(&mut self, order: &LineOrder) -> usize {
        let board = arrange(self.clues, order, self.path.first_axis);
        let pins = self.path.pins_after(order);
        let same = self.leaves.iter().find(|leaf| leaf.board == board && leaf.pins == pins);
        if let Some(same) = same {
            // A symmetry of the board maps that path to this one, and all below their fork with it.
            return same.path.shared_depth(&self.path);
        }
        self.best = self.best.min(board);
        if self.leaves.len() < MOST_LEAVES {
            self.leaves.push(SettledOrder { board, pins, path: self.path.clone() });
        }
        self.path.depth()
    }
}
