//! Gathering cells into a row or a board, and judging what they add up to.

use sudoku_check::CellValue;

use super::blank::{BlankVotes, SYMBOLS};
use super::{Damage, Digits, Excerpt, Mark, Notation, Reading, ToldBlank};

/// The sides of the other boards that people have.
pub const OTHER_SIDES: [usize; 5] = [4, 6, 12, 16, 25];

/// Any number of cells, of which the first 81 are held.
#[derive(Clone)]
pub struct Cells {
    notation: Notation,
    digits: Digits,
    len: usize,
    mark: Option<Mark>,
    first_stray: Option<(usize, Stray)>,
    /// How many strays are the same as the first.
    same_strays: usize,
    /// Whether the last cell is an empty field, which may be just a trailing delimiter.
    pub(super) dangling: bool,
    pub(super) counts: Counts,
}

#[derive(Clone, Copy, PartialEq)]
enum Stray {
    Text(Excerpt),
    Number(f64),
}

impl Stray {
    fn excerpt(self) -> Excerpt {
        match self {
            Self::Text(text) => text,
            Self::Number(number) => Excerpt::new(number.to_string().as_bytes()),
        }
    }
}

/// How many cells there are of each kind.
#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    pub(super) digits: usize,
    pub(super) zeros: usize,
    pub(super) dots: usize,
    pub(super) empty: usize,
    /// Whole numbers that are no cells, with `tens` and `candidates` among them.
    pub(super) numbers: usize,
    tens: usize,
    candidates: usize,
    /// All other strays.
    pub(super) words: usize,
}

impl Cells {
    pub fn new(notation: Notation) -> Self {
        let (digits, counts) = ([0; 81], Counts::default());
        Self {
            notation,
            digits,
            len: 0,
            mark: None,
            first_stray: None,
            same_strays: 0,
            dangling: false,
            counts,
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    fn push(&mut self, digit: u8) {
        if let Some(cell) = self.digits.get_mut(self.len) {
            *cell = digit;
        }
        self.len += 1;
    }

    fn push_digit(&mut self, digit: u8) {
        *(if digit == 0 { &mut self.counts.zeros } else { &mut self.counts.digits }) += 1;
        self.push(digit);
    }

    fn push_stray(&mut self, stray: Stray) {
        self.same_strays +=
            usize::from(self.first_stray.get_or_insert((self.len, stray)).1 == stray);
        self.push(u8::MAX);
    }

    pub fn push_word(&mut self, word: &str) {
        self.counts.words += 1;
        self.push_stray(Stray::Text(Excerpt::new(word.as_bytes())));
    }

    pub fn push_empty(&mut self) {
        self.counts.empty += 1;
        self.push(0);
    }

    pub fn push_char(&mut self, symbol: char) {
        match u8::try_from(symbol) {
            Ok(digit @ b'0'..=b'9') => self.push_digit(digit - b'0'),
            _ if matches!(symbol, '.' | '·') || self.notation.is_blank_symbol(symbol) => {
                self.counts.dots += 1;
                self.push(0);
            }
            Ok(symbol)
                if SYMBOLS.contains(&symbol)
                    && self.mark.is_none_or(|mark| mark.symbol == symbol) =>
            {
                self.mark.get_or_insert(Mark { symbol, first_cell: self.len.min(81) as u8 });
                self.push(0);
            }
            _ => self.push_word(symbol.encode_utf8(&mut [0; 4])),
        }
    }

    pub fn push_number(&mut self, number: f64) {
        let offset = self.notation.offset;
        match number.to_cell_with_offset(offset) {
            digit @ 0..=9 => self.push_digit(digit),
            _ if self.notation.is_blank_number(number) => self.push_digit(0),
            _ if number.is_nan() => self.push_word("NaN"),
            _ => {
                let counts = &mut self.counts;
                *(if number.fract() == 0.0 { &mut counts.numbers } else { &mut counts.words }) += 1;
                counts.tens += usize::from(number == 10.0 && offset == 0);
                self.push_stray(Stray::Number(number));
            }
        }
    }

    /// Adds one cell, however it is written: `5`, `5.0`, `.`, `None` or as nothing at all.
    pub fn push_token(&mut self, token: &str) {
        let mut symbols = token.chars();
        match (symbols.next(), symbols.next()) {
            (None, _) => self.push_empty(),
            (Some(digit @ '0'..='9'), None) if self.notation.offset != 0 => {
                self.push_number((digit as u8 - b'0').into());
            }
            (Some(symbol), None) => self.push_char(symbol),
            _ if matches!(token, "None" | "null") => self.push_empty(),
            _ => match token.parse::<f64>() {
                Ok(number) if number.is_finite() || self.notation.is_blank_number(number) => {
                    let ascends = token.as_bytes().is_sorted_by(|a, b| b'0' < *a && a < b);
                    self.counts.candidates += usize::from(ascends);
                    self.push_number(number);
                }
                _ => self.push_word(token),
            },
        }
    }

    /// Takes a trailing delimiter for no cell.
    pub(super) fn drop_dangling(&mut self) {
        if std::mem::take(&mut self.dangling) {
            self.len -= 1;
            self.counts.empty -= 1;
        }
    }

    /// Takes the first of ten cells for the label of a row.
    fn drop_label(&mut self) {
        match self.digits[0] {
            0 => self.counts.zeros = self.counts.zeros.saturating_sub(1),
            u8::MAX => self.counts.words = self.counts.words.saturating_sub(1),
            _ => self.counts.digits -= 1,
        }
        self.digits.copy_within(1..10, 0);
        self.len = 9;
        self.mark.iter_mut().for_each(|mark| mark.first_cell = mark.first_cell.saturating_sub(1));
        let stray = self.digits[..9].iter().position(|&digit| digit > 9);
        self.first_stray = stray.map(|cell| (cell, Stray::Text(Excerpt::new("…".as_bytes()))));
    }

    fn append(&mut self, row: &Self) {
        let start = self.len;
        if let Some((cell, stray)) = row.first_stray {
            let is_same = self.first_stray.get_or_insert((start + cell, stray)).1 == stray;
            self.same_strays += if is_same { row.same_strays } else { 0 };
        }
        if let Some(Mark { symbol, first_cell }) = row.mark {
            let cell = start + usize::from(first_cell);
            if self.mark.get_or_insert(Mark { symbol, first_cell: cell.min(81) as u8 }).symbol
                != symbol
            {
                self.first_stray.get_or_insert((cell, Stray::Text(Excerpt::new(&[symbol]))));
            }
        }
        row.digits.iter().take(row.len).for_each(|&digit| self.push(digit));
        self.len = start + row.len;
        let (all, more) = (&mut self.counts, row.counts);
        all.digits += more.digits;
        all.zeros += more.zeros;
        all.dots += more.dots;
        all.empty += more.empty;
        all.numbers += more.numbers;
        all.tens += more.tens;
        all.candidates += more.candidates;
        all.words += more.words;
    }

    /// The blank symbol other than `.` and `0` that was met, if any.
    pub fn symbol(&self) -> Option<u8> {
        self.mark.map(|mark| mark.symbol)
    }

    pub fn vote(&self, votes: &mut BlankVotes) {
        votes.add_cells(&self.digits[..self.len.min(81)], self.symbol());
    }

    /// Whether it numbers the columns above `next`: from 0 as pandas does, or from 1 above labels.
    pub fn is_header_of(&self, next: &Self) -> bool {
        self.counts.zeros == 1 && self.digits.starts_with(&[0, 1, 2, 3, 4, 5, 6, 7, 8])
            || next.len == 10
                && self.digits[..self.len.min(81)].ends_with(&[1, 2, 3, 4, 5, 6, 7, 8, 9])
    }

    pub fn has_digit(&self) -> bool {
        self.counts.digits > 0
    }

    pub fn has_empty_field(&self) -> bool {
        self.counts.empty > 0
    }

    pub fn has_written_blank(&self) -> bool {
        self.counts.zeros + self.counts.dots > 0 || self.mark.is_some()
    }

    pub fn has_stray(&self) -> bool {
        self.first_stray.is_some()
    }

    /// Whether it has no usual blank, and one mark wherever it has no digit.
    pub(super) fn has_one_unknown_mark(&self) -> bool {
        let is_mark = |(_, stray)| Stray::excerpt(stray).to_string().parse::<ToldBlank>().is_ok();
        self.same_strays + self.counts.digits == self.len && self.first_stray.is_some_and(is_mark)
    }

    /// Whether these could be all the cells, or one row of them, of a board with that side.
    pub(super) fn fits_side(&self, side: usize) -> bool {
        let held = &self.digits[..self.len.min(81)];
        // Larger boards write their digits as letters too, but most cells of a puzzle are no letters.
        match side {
            ..9 => held.iter().all(|&digit| usize::from(digit) <= side),
            _ => {
                self.counts.words * 2 <= self.len
                    || self.counts.digits + self.counts.dots > self.len / 3
            }
        }
    }

    /// Takes the cells for a whole board.
    pub fn into_reading(self) -> Reading {
        let Counts { digits, zeros, dots, numbers, tens, candidates, words, .. } = self.counts;
        if let Some(side) = OTHER_SIDES.into_iter().find(|side| side * side == self.len)
            && self.fits_side(side)
        {
            return Reading::Damaged(Damage::Size(side as u32));
        }
        // No digit is there more than nine times, even as a token.
        if let Some((cell, stray)) = self.first_stray
            && self.len == 81
            && (10..81).contains(&self.same_strays)
            && self.has_one_unknown_mark()
        {
            return Reading::Damaged(Damage::UnknownMark {
                cell: cell as u32,
                text: stray.excerpt(),
            });
        }
        if self.len == 729 && words == 0
            || self.len == 81 && candidates >= 9 && candidates * 10 >= numbers * 9
        {
            return Reading::Damaged(Damage::PencilMarks);
        }
        let damage = match (self.first_stray, self.mark) {
            _ if self.len < 9 => Damage::Length { cells: self.len as u32, zeros_lost: false },
            (Some((cell, stray)), _) if self.len == 81 || words > 0 => match stray {
                Stray::Text(text) => Damage::Stray { cell: cell as u32, text },
                Stray::Number(number) => {
                    let tokens = tens == numbers && tens > 0 && words + zeros + dots == 0;
                    Damage::StrayNumber { cell: cell as u32, number, tokens }
                }
            },
            _ if self.len != 81 => {
                let zeros_lost =
                    self.len < 81 && digits + zeros == self.len && zeros > 0 && self.digits[0] != 0;
                Damage::Length { cells: self.len as u32, zeros_lost }
            }
            (_, Some(mark)) if zeros + dots > 0 => mark.as_stray(),
            (_, mark) => return Reading::Board(self.digits, mark),
        };
        let is_like_a_board = match self.len {
            81 => words * 3 <= self.len,
            40..=200 => (words + numbers) * 5 <= self.len && digits > 0,
            _ => false,
        };
        if is_like_a_board { Reading::Damaged(damage) } else { Reading::Other(damage) }
    }

    /// The same for cells that are fields of their own. If none has a cell, no board is there.
    pub fn into_spread_reading(self) -> Reading {
        match self.first_stray {
            _ if self.counts.empty + self.counts.words < self.len => self.into_reading(),
            Some((_, Stray::Text(word))) => Reading::Other(Damage::NoCells(word)),
            _ => Reading::Other(Damage::Empty),
        }
    }

    /// Takes rows for a whole board.
    pub fn join(rows: &mut [Self]) -> Reading {
        if rows.iter().all(|row| row.dangling && row.len == 10) {
            rows.iter_mut().for_each(Self::drop_dangling);
        }
        let first = rows.first().map_or(0, |row| row.digits[0]);
        let is_labelled = |(index, row): (u8, &Self)| {
            row.len == 10
                && (row.digits[0] == u8::MAX || first <= 1 && row.digits[0] == first + index)
        };
        if rows.len() == 9 && (0..).zip(&*rows).all(is_labelled) {
            rows.iter_mut().for_each(Self::drop_label);
        }
        let side = rows.len();
        if OTHER_SIDES.contains(&side)
            && rows.iter().all(|row| row.len == side && row.fits_side(side))
        {
            return Reading::Damaged(Damage::Size(side as u32));
        }
        let mut all = Self::new(Notation::default());
        rows.iter().for_each(|row| all.append(row));
        let damage = match rows.iter().position(|row| row.len != 9) {
            _ if side != 9 => Damage::Rows(side as u32),
            Some(row) => Damage::Row { row: row as u32, cells: rows[row].len as u32 },
            None => return all.into_reading(),
        };
        let whole_rows = rows.iter().filter(|row| (8..=10).contains(&row.len)).count();
        let strays = all.counts.words + all.counts.numbers;
        if side >= 5 && whole_rows * 2 > side && strays * 5 <= all.len {
            Reading::Damaged(damage)
        } else {
            Reading::Other(damage)
        }
    }
}
