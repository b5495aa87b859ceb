//! The shape of a board, which the reader and the sheet take as data, and the measures that follow
//! from it.

use sudoku_check::Shape;

/// The rows and columns of one box. Every other measure of a board follows from them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardShape(pub Shape);

/// No 9x9 puzzle with one solution has fewer clues.
const FEWEST_CLASSIC_CLUES: usize = 17;

impl BoardShape {
    /// The 9x9 board.
    pub const CLASSIC: Self = Self::new(3, 3);
    /// The 4x4 board.
    pub const SMALLEST: Self = Self::new(2, 2);
    /// The boards that people have, each with its usual box.
    pub const USUAL: [Self; 7] = [
        Self::SMALLEST,
        Self::new(2, 3),
        Self::new(2, 4),
        Self::CLASSIC,
        Self::new(3, 4),
        Self::new(4, 4),
        Self::new(5, 5),
    ];

    /// No board has more cells in a row.
    pub const WIDEST: usize = 25;

    /// For constants.
    pub const fn new(box_rows: u8, box_columns: u8) -> Self {
        Self(Shape::new(box_rows, box_columns).expect("a box has 2 to 5 rows and columns"))
    }

    pub const fn box_columns(self) -> usize {
        self.0.box_columns() as usize
    }

    /// How many boxes one row runs through, which is also how many rows a box has.
    pub const fn boxes_in_a_row(self) -> usize {
        self.0.box_rows() as usize
    }

    /// The number of cells in a row, which is also the highest digit.
    pub const fn side(self) -> usize {
        self.0.side() as usize
    }

    pub const fn cells(self) -> usize {
        self.side() * self.side()
    }

    /// Whether some of its digits are written as letters, or as numbers of two places.
    pub const fn is_large(self) -> bool {
        self.side() > Self::CLASSIC.side()
    }

    /// Characters or short fields on end that are [nearly a board](is_nearly_a_board).
    pub const fn fewest_cells(self) -> usize {
        self.cells() - spare_cells(self.side())
    }

    /// Fewer digits under keys are something else than a puzzle. A small board would need so few
    /// that any list of numbers had them, so it is given more.
    pub fn fewest_clues(self) -> usize {
        (self.cells() * FEWEST_CLASSIC_CLUES / Self::CLASSIC.cells()).max(self.side() + 2)
    }

    /// The sides of the other boards, which are refused by name rather than called damaged.
    pub fn other_sides(self) -> impl Iterator<Item = usize> {
        Self::USUAL.into_iter().map(Self::side).filter(move |&side| side != self.side())
    }

    /// The numbers of the row, the column and the box of a cell.
    #[inline]
    pub fn units_of(self, cell: usize) -> [usize; 3] {
        let (row, column, boxes) = (cell / self.side(), cell % self.side(), self.boxes_in_a_row());
        [row, column, row / boxes * boxes + column / self.box_columns()]
    }

    /// For each row, each column and each box, a bit for every digit that it has twice.
    pub fn repeated_digits(self, digits: &[u8]) -> [[u32; Self::WIDEST]; 3] {
        let (mut seen, mut repeated) = ([[0; Self::WIDEST]; 3], [[0; Self::WIDEST]; 3]);
        for (cell, &digit) in digits.iter().enumerate().filter(|(_, digit)| **digit > 0) {
            for (kind, unit) in self.units_of(cell).into_iter().enumerate() {
                repeated[kind][unit] |= seen[kind][unit] & 1 << digit;
                seen[kind][unit] |= 1 << digit;
            }
        }
        repeated
    }

    /// The digit that a character stands for: `1` to `9`, and on a larger board `A` onwards.
    #[inline]
    pub fn digit_of(self, symbol: u8) -> Option<u8> {
        let digit = match symbol {
            b'0'..=b'9' => symbol - b'0',
            b'A'..=b'Z' => symbol - b'A' + 10,
            _ => return None,
        };
        (usize::from(digit) <= self.side()).then_some(digit)
    }

    /// The character for a digit, or a dot for a blank.
    pub fn symbol_of(digit: u8) -> char {
        let symbol = char::from_digit(digit.into(), 36).filter(|_| digit > 0);
        symbol.map_or('.', |symbol| symbol.to_ascii_uppercase())
    }

    /// More cells than three rows have are a board, and no row. So is most of a small board.
    pub fn most_in_a_row(self) -> usize {
        (3 * self.side()).min(self.cells() / 2)
    }
}

impl Default for BoardShape {
    fn default() -> Self {
        Self::CLASSIC
    }
}

/// Whether so many cells were meant as a board with this side: 64 to 98 of 81.
#[inline]
pub const fn is_nearly_a_board(cells: usize, side: usize) -> bool {
    cells.abs_diff(side * side) <= spare_cells(side)
}

const fn spare_cells(side: usize) -> usize {
    (side * side).div_ceil(5)
}
