//! Whether a list, an object or an array looks like a board in a notation that is not known.
//! The same question about a text is answered in `value`.

use crate::value::{BoardShape, Damage, Reading, Sizes, is_most};

/// A list or an object looks like no board if it has more values at any depth than this for each
/// cell: a list of candidates, and some notes.
pub const MOST_VALUES_A_CELL: usize = 32;
/// A row, a column and a digit.
const NUMBERS_OF_A_CLUE: usize = 3;
/// An item with no more scalars than this may describe one clue, as `{row, column, digit}` does.
const MOST_SCALARS_OF_A_CLUE: usize = 6;
/// A string of no more bytes than this may name a cell, or a clue as `(1, 3): 5` does.
const LONGEST_CLUE: usize = 12;

/// What a value that was not read as a board resembles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Likeness {
    Nothing,
    /// One cell, with this digit.
    Cell(u8),
    /// One row of a board.
    Row,
    /// A board in a notation that is not known.
    Board,
    /// A number for each cell, as confidences are. Most of them are not cells.
    Measures,
    /// Words such as `I cannot.`, which are more than a label.
    Sentence,
    /// A short measure, such as `0.5 s`.
    Quantity,
}

impl Likeness {
    /// For a board with a field for each cell. If it cannot be read, its cells are written in an
    /// unknown way.
    pub fn of_spread(reading: &Reading) -> Self {
        let is_unknown = matches!(reading, Reading::Other(damage)
            if !damage.is_nothing() && !matches!(damage, Damage::Fields { .. }));
        if is_unknown { Self::Board } else { Self::Nothing }
    }
}

/// A value that is not a list or object.
#[derive(Clone, Copy)]
pub enum Scalar<'a> {
    Number(f64),
    Text(&'a [u8]),
    Truth,
    /// So many cells, which were read together and did not make a board.
    Cells(usize),
    Other,
}

impl Scalar<'_> {
    fn whole_number(self) -> Option<usize> {
        match self {
            Self::Number(number) if number >= 0.0 && number.fract() == 0.0 => Some(number as usize),
            Self::Text(&[digit @ b'0'..=b'9']) => Some(usize::from(digit - b'0')),
            _ => None,
        }
    }

    fn is_digit(self, shape: BoardShape) -> bool {
        self.whole_number().is_some_and(|number| (1..=shape.side()).contains(&number))
    }

    fn is_flag(self, _: BoardShape) -> bool {
        matches!(self, Self::Truth) || self.whole_number().is_some_and(|number| number <= 1)
    }

    /// How many cells it may be, if it is a part of a board and no whole one.
    fn cells(self, shape: BoardShape) -> usize {
        match self {
            Self::Cells(count) if count < shape.cells() => count,
            Self::Text(row)
                if row.len() == shape.side()
                    && row.iter().all(|cell| matches!(cell, b'.' | b'0'..=b'9')) =>
            {
                shape.side()
            }
            _ => usize::from(self.whole_number().is_some_and(|number| number <= shape.side())),
        }
    }

    fn is_other_number(self, shape: BoardShape) -> bool {
        matches!(self, Self::Number(_))
            && self.whole_number().is_none_or(|number| number > shape.side())
    }

    /// Whether it can say where a cell is, as a row, an index or `A3` does.
    fn is_place(self, shape: BoardShape) -> bool {
        match self {
            Self::Text(text) => text.len() <= LONGEST_CLUE && has_number(text),
            _ => self.whole_number().is_some_and(|number| number <= shape.cells()),
        }
    }

    /// Whether it is such as `r1c3=5`.
    fn is_whole_clue(self, shape: BoardShape) -> bool {
        matches!(self, Self::Text([place @ .., b'=' | b':' | b' ' | b',', b'1'..=b'9'])
            if Self::Text(place).is_place(shape))
    }
}

fn has_number(text: &[u8]) -> bool {
    text.iter().any(u8::is_ascii_digit)
}

/// What one list or object has in it.
#[derive(Default)]
pub struct Contents {
    shape: BoardShape,
    items: usize,
    /// The items that have a row's worth of items themselves.
    full_rows: usize,
    /// The items that each give one digit with its place.
    clues: usize,
    /// Digits under numbered keys within items that may be rows, as in `{"A": {"3": 5}}`.
    clues_in_rows: usize,
    /// The cells within items that are lists or objects.
    nested_cells: usize,
    /// The scalars at any depth.
    scalars: usize,
    /// The scalars that are 0, 1 or a truth value.
    flags: usize,
    /// The scalars that are numbers, and no cells.
    other_numbers: usize,
}

impl Contents {
    pub fn new(shape: BoardShape) -> Self {
        Self { shape, ..Self::default() }
    }

    /// Adds an item that has `inner_items` of its own. `scalars` are the item itself or all that
    /// lie within it, each with its key.
    pub fn add_item<'a>(
        &mut self,
        key: &[u8],
        inner_items: usize,
        scalars: impl Iterator<Item = (&'a [u8], Scalar<'a>)> + Clone,
    ) {
        let shape = self.shape;
        let count = |is_such: fn(Scalar<'a>, BoardShape) -> bool| {
            scalars.clone().filter(|&(_, scalar)| is_such(scalar, shape)).count()
        };
        let all = scalars.clone().count();
        // A digit could be a place itself, so an item with no numbered key needs two.
        let has_place = has_number(key) || count(Scalar::is_place) > 1;
        let is_clue = count(Scalar::is_digit) > 0 && has_place || count(Scalar::is_whole_clue) > 0;
        self.items += 1;
        self.full_rows += usize::from(inner_items == shape.side());
        self.clues += usize::from(is_clue && all <= MOST_SCALARS_OF_A_CLUE);
        if (1..=shape.side()).contains(&inner_items) && all <= shape.side() {
            let keyed =
                scalars.clone().filter(|(key, scalar)| has_number(key) && scalar.is_digit(shape));
            self.clues_in_rows += keyed.count();
        }
        if inner_items > 0 {
            self.nested_cells +=
                scalars.clone().map(|(_, scalar)| scalar.cells(shape)).sum::<usize>();
        }
        self.scalars += all;
        self.flags += count(Scalar::is_flag);
        self.other_numbers += count(Scalar::is_other_number);
    }

    pub fn likeness(&self) -> Likeness {
        let shape = self.shape;
        let has_all_cells = self.items == shape.cells()
            || self.items == shape.side() && self.full_rows == shape.side();
        let has_clues = self.clues >= shape.fewest_clues()
            || self.items <= shape.side() && self.clues_in_rows >= shape.fewest_clues();
        // However they are nested, so many cells and little else are the digits or places of clues.
        let has_many_cells = self.nested_cells >= shape.fewest_clues() * NUMBERS_OF_A_CLUE
            && self.nested_cells + self.items >= self.scalars
            && self.flags < self.scalars;
        if self.scalars == shape.cells() && self.flags == shape.cells() {
            Likeness::Nothing
        } else if has_all_cells
            && self.scalars == shape.cells()
            && are_measures(self.other_numbers, shape)
        {
            Likeness::Measures
        } else if has_all_cells || has_clues || has_many_cells {
            Likeness::Board
        } else if self.items == shape.side() && self.scalars == shape.side() {
            Likeness::Row
        } else {
            Likeness::Nothing
        }
    }
}

/// Whether a number for each cell measures something, given that so many of them are not cells.
pub fn are_measures(other_numbers: usize, shape: BoardShape) -> bool {
    is_most(other_numbers, shape.cells())
}

/// How many boards so many numbers may be, with a few tokens between them. One-hot boards and logits
/// take as many as a board has digits, and one or two more for a blank and for padding.
pub fn boards_worth(numbers: u64, sizes: Sizes) -> Option<u64> {
    sizes.shapes().find_map(|shape| {
        let (boards, spare) = (numbers / shape.cells() as u64, numbers % shape.cells() as u64);
        let is_even = spare <= shape.side() as u64 / 3;
        (is_even && (1..=shape.side() as u64 + 2).contains(&boards)).then_some(boards)
    })
}
