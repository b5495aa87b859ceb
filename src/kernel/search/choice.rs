//! Choosing the guesses of the careful search.
//!
//! A good guess has few rivals: other digits for its cell, and other places for its digit in its row,
//! its column and its box. But a sparse board has many such guesses, and may fail for a reason that
//! lies in a few cells. Guesses elsewhere would each double the work. So a cell in which a guess
//! has just failed is preferred, and the search stays where the trouble is.

use super::Lanes;
use super::history::Guess;
use crate::Position;
use crate::position::within;

/// What a cell gets when a guess in it fails, and what every cell has. A quarter of all blame is
/// forgotten at each failure, so it never passes 128.
const BLAME: u8 = 32;
const LEAST_WEIGHT: u32 = 4;
/// What a unit with two places for a digit gives to that guess.
const WORTH_OF_A_UNIT: u32 = 8;

pub(super) struct Chooser {
    blame: [u8; 81],
}

/// The digits that have one or more, two or more, and so on, places in the open cells of a unit.
#[derive(Clone, Copy)]
struct Places {
    one: u16,
    two: u16,
    three: u16,
    four: u16,
}

impl Chooser {
    pub(super) const NEW: Self = Self { blame: [0; 81] };

    pub(super) fn blame(&mut self, position: Position) {
        for blame in &mut self.blame {
            *blame -= blame.div_ceil(4);
        }
        self.blame[position.index()] += BLAME;
    }

    /// `None` if no cell is open.
    #[inline(never)]
    pub(super) fn choose(&self, cells: &[u16; 81]) -> Option<Guess> {
        let open = || Position::all().filter(|position| cells[position.index()].but_lowest() != 0);
        let mut places = [Places { one: 0, two: 0, three: 0, four: 0 }; 27];
        for position in open() {
            for unit in units(position) {
                places[within(27, unit)].add(cells[position.index()]);
            }
        }
        let (mut best, mut best_score) = (None, 0);
        for position in open() {
            let weight = LEAST_WEIGHT + u32::from(self.blame[position.index()]);
            let of_cell = worth_of_cell(cells[position.index()]);
            if (of_cell + 3 * WORTH_OF_A_UNIT) * weight <= best_score {
                continue;
            }
            let [row, column, in_box] = units(position);
            let places = [
                &places[within(27, row)],
                &places[within(27, column)],
                &places[within(27, in_box)],
            ];
            let (digit, worth) = best_digit(cells[position.index()], places);
            let score = (of_cell + worth) * weight;
            if score > best_score {
                (best, best_score) = (Some(Guess { position, digit }), score);
            }
        }
        best
    }
}

/// The numbers of a cell's row, column and box, among all 27 units.
fn units(position: Position) -> [usize; 3] {
    [position.row().into(), 9 + usize::from(position.column()), 18 + position.box_index()]
}

/// Each rival halves what a cell or a unit gives to the worth of a guess.
fn worth_of_cell(cell: u16) -> u32 {
    let mut rivals = cell.but_lowest();
    let mut worth = 16;
    for _ in 0..3 {
        rivals = rivals.but_lowest();
        worth >>= u32::from(rivals != 0);
    }
    worth
}

/// The digit of a cell that has the fewest places in one of its units, and what those give it.
fn best_digit(cell: u16, places: [&Places; 3]) -> (u16, u32) {
    let [row, column, in_box] = places;
    let with_two_places = cell & !(row.three & column.three & in_box.three);
    let with_three_places = cell & !(row.four & column.four & in_box.four);
    let scarcest = match (with_two_places, with_three_places) {
        (0, 0) => cell,
        (0, digits) | (digits, _) => digits,
    };
    let digit = scarcest ^ scarcest.but_lowest();
    let mut worth = 0;
    for unit in places {
        worth += WORTH_OF_A_UNIT
            >> (u32::from(unit.three & digit != 0) + u32::from(unit.four & digit != 0));
    }
    (digit, worth)
}

impl Places {
    fn add(&mut self, cell: u16) {
        self.four |= self.three & cell;
        self.three |= self.two & cell;
        self.two |= self.one & cell;
        self.one |= cell;
    }
}
