//! Whether cells, taken as one list, are a board, a damaged board or something else.

use super::{Cell, Cells, Stray};
use crate::value::{BoardShape, ClassicDigits, Damage, Digits, Excerpt, Mark, Reading, Spot};

/// A list of the right length was meant as a board if at most one cell in this many is a word.
const WORD_IN_A_BOARD: usize = 3;
/// With a wrong length too, at most one cell in this many may be a stray.
pub(super) const STRAY_IN_A_DAMAGED_BOARD: usize = 5;

/// Half of a 4x4 board is no longer than an id, or a time in seconds.
const SHORTEST_DAMAGED_BOARD: usize = 12;

/// What cells add up to, whatever the shape of the board.
#[derive(Clone, Copy, Debug)]
pub enum CellSum {
    /// A board, perhaps with a mark for its blanks.
    Whole(Option<Mark>),
    /// Surely meant as a board.
    Damaged(Damage),
    /// A fault only where a board is expected.
    Other(Damage),
}

impl CellSum {
    /// The form in which the rest of the engine takes these cells.
    #[inline]
    pub(super) fn reading(self, cells: &Cells) -> Reading {
        match (self, <&[Cell; size_of::<ClassicDigits>()]>::try_from(&cells[..])) {
            (Self::Whole(mark), Ok(cells)) => {
                Reading::Board(Digits::Classic(cells.map(Cell::digit)), mark)
            }
            (Self::Whole(mark), Err(_)) => {
                Reading::Board(Digits::Other(cells.iter().map(|cell| cell.digit()).collect()), mark)
            }
            (Self::Damaged(damage), _) => Reading::Damaged(damage),
            (Self::Other(damage), _) => Reading::Other(damage),
        }
    }
}

impl Cells {
    pub(in crate::value) fn outcome(&self) -> CellSum {
        let is_full_length = self.len() == self.shape.cells();
        let is_usual = !self.has(|cell| cell.is_stray() | cell.is_mark());
        if is_full_length && self.shape.is_large() && self.counts_from_zero() {
            return CellSum::Damaged(Damage::CountsFromZero);
        }
        if is_full_length && is_usual {
            return CellSum::Whole(None);
        }
        if let Some(damage) = self.other_kind_of_puzzle() {
            return CellSum::Damaged(damage);
        }
        let (stray, mark) =
            if is_usual { (None, None) } else { (self.first_stray(), self.first_mark()) };
        let damage = match (stray, mark) {
            _ if self.len() < self.shape.side() => self.wrong_length(),
            (Some(stray), _) if is_full_length || self.has(|cell| cell == Cell::WORD) => stray,
            _ if !is_full_length => self.wrong_length(),
            (_, Some(mark)) if self.has(Cell::is_usual_blank) => mark.as_stray(),
            _ => return CellSum::Whole(mark),
        };
        if self.is_like_a_board() { CellSum::Damaged(damage) } else { CellSum::Other(damage) }
    }

    /// A 16x16 board that is written from 0 to F lacks the highest digit. Its zeros are too few
    /// for blanks, or stand beside another kind of blank.
    fn counts_from_zero(&self) -> bool {
        let (side, zeros) = (self.shape.side(), self.count(|cell| cell == Cell::ZERO));
        let is_other_blank = |cell: Cell| cell != Cell::ZERO && !cell.is_digit();
        zeros > 0
            && (zeros < 2 * side || self.has(is_other_blank))
            && !self.has(|cell| cell.is_stray() || usize::from(cell.digit()) == side)
    }

    /// Finds a board of another size, one with an unknown blank, or one of pencil marks.
    fn other_kind_of_puzzle(&self) -> Option<Damage> {
        let fits = |&side: &usize| side * side == self.len() && self.fits_side(side);
        if let Some(side) = self.shape.other_sides().find(fits) {
            return Some(Damage::Size(side as u32));
        }
        self.unknown_mark().or_else(|| self.are_pencil_marks().then_some(Damage::PencilMarks))
    }

    /// Whether these could be all the cells, or one row of them, of a board with that side.
    pub(super) fn fits_side(&self, side: usize) -> bool {
        if side < self.shape.side() {
            return !self.has(|cell| cell.is_stray() | (usize::from(cell.digit()) > side));
        }
        if side <= BoardShape::CLASSIC.side() {
            let is_digit = |stray: &Stray| {
                stray.excerpt().to_string().parse().is_ok_and(|digit: usize| digit <= side)
            };
            return self.strays.iter().all(is_digit);
        }
        // Larger boards write their digits as letters too, but many of their cells are no letters.
        self.count(|cell| cell == Cell::WORD) * 2 <= self.len()
            || self.count(|cell| cell.is_digit() | (cell == Cell::DOT)) * 3 > self.len()
    }

    fn unknown_mark(&self) -> Option<Damage> {
        // No digit is there more often than the side, so a stray that is must be the blank.
        let is_the_blank = self.len() == self.shape.cells()
            && (self.shape.side() + 1..self.len()).contains(&self.strays.len())
            && self.has_one_unknown_mark(0);
        if !is_the_blank {
            return None;
        }
        let cell = self.iter().position(|cell| cell.is_stray())?;
        Some(Damage::UnknownMark {
            cell: Spot::new(cell, self.shape),
            text: self.strays[0].excerpt(),
        })
    }

    /// Pencil marks have a place for every digit of every cell, or lists such as `179` for cells.
    fn are_pencil_marks(&self) -> bool {
        let (side, cells) = (self.shape.side(), self.shape.cells());
        if self.len() != cells {
            return self.len() == cells * side && !self.has(|cell| cell == Cell::WORD);
        }
        let lists = self.strays.iter().filter(|stray| stray.is_a_list_of_digits()).count();
        let other_numbers = self.count(|cell| cell == Cell::NUMBER).saturating_sub(lists);
        self.has_digit() && lists >= side && other_numbers * side <= lists
    }

    fn first_mark(&self) -> Option<Mark> {
        let mark =
            |(cell, own): (usize, &Cell)| Some(Mark::new(own.mark()?, Spot::new(cell, self.shape)));
        self.iter().enumerate().find_map(mark)
    }

    /// A board has one mark for its blanks, so a second kind of mark is a stray too.
    fn first_stray(&self) -> Option<Damage> {
        let blank = self.mark();
        let is_stray = |cell: &Cell| cell.is_stray() || cell.is_mark() && cell.mark() != blank;
        let place = self.iter().position(is_stray)?;
        let cell = Spot::new(place, self.shape);
        Some(match (self[place].mark(), self.strays.first()) {
            (None, Some(&Stray::Text(text))) => Damage::Stray { cell, text },
            (None, Some(&Stray::Number(number))) => {
                Damage::StrayNumber { cell, number, tokens: self.are_tokens() }
            }
            (mark, _) => Damage::Stray { cell, text: Excerpt::new(mark.as_slice()) },
        })
    }

    /// Whether each value is one more than a cell can be, so that `--offset 1` would mend them.
    fn are_tokens(&self) -> bool {
        let highest = Stray::Number((self.shape.side() + 1) as f64);
        self.notation.offset == 0
            && self.strays.iter().all(|&stray| stray == highest)
            && !self.has(Cell::is_usual_blank)
    }

    fn wrong_length(&self) -> Damage {
        let zeros_lost = (self.shape.side()..self.shape.cells()).contains(&self.len())
            && self.iter().all(|&cell| cell.is_digit() || cell == Cell::ZERO)
            && self[1..].contains(&Cell::ZERO)
            && self[0] != Cell::ZERO;
        Damage::Length { cells: self.len() as u32, side: self.shape.0.side(), zeros_lost }
    }

    /// A date such as `2024-03-14` is about as long as a row, or a 4x4 board, but has two kinds of blank.
    pub(in crate::value) fn is_a_date(&self) -> bool {
        const LONGEST: usize = "2024-03-14 12:30:45".len();
        self.len() <= LONGEST && self.contains(&Cell::ZERO) && self.mark() == Some(b'-')
    }

    /// A hash is as long as an 8x8 board. It has whole words of 32 bits, in hexadecimal digits.
    fn is_a_hash(&self) -> bool {
        let is_hexadecimal = |stray: &Stray| matches!(stray, Stray::Text(text) if text.as_byte().is_some_and(|byte| byte.is_ascii_hexdigit()));
        self.len().is_multiple_of(8)
            && self.strays.iter().any(|stray| *stray != self.strays[0])
            && self.strays.iter().all(is_hexadecimal)
            && !self.has(|cell| (cell == Cell::DOT) | cell.is_mark())
    }

    /// Whether it is mostly cells, and from half a board to two and a half boards long.
    fn is_like_a_board(&self) -> bool {
        let cells = self.shape.cells();
        if self.is_a_hash() {
            return false;
        }
        if self.len() == cells {
            return self.count(|cell| cell == Cell::WORD) * WORD_IN_A_BOARD <= cells;
        }
        ((cells / 2).max(SHORTEST_DAMAGED_BOARD)..=cells * 5 / 2).contains(&self.len())
            && !self.is_a_date()
            && self.count(Cell::is_stray) * STRAY_IN_A_DAMAGED_BOARD <= self.len()
            && self.has_digit()
    }
}

impl Stray {
    /// Whether it is a number whose digits rise, as a cell's candidates are written.
    fn is_a_list_of_digits(self) -> bool {
        let Self::Number(number) = self else { return false };
        let rises = |one: &u8, next: &u8| (b'1'..*next).contains(one);
        number.to_string().as_bytes().is_sorted_by(rises)
    }
}
