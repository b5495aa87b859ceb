//! The boards of one field: left where they lie in the text if all can be, and otherwise gathered.

use sudoku_check::Batch;

use crate::place::{Label, Location};
use crate::value::{Blank, Damage, Digits, Notation, Reading, read_text};

/// Where a value is, if that is not where its field usually has it.
pub enum Detour {
    /// In JSON, from its line or item.
    Path(String),
    /// In the same record, but in a field that is not checked.
    Field(Label),
    Elsewhere(Box<Location>),
}

/// The cells of a row with damage or a gap mean nothing.
#[derive(Default)]
pub struct Column {
    len: usize,
    is_gathered: bool,
    /// Unless it is gathered, where each board starts in the text.
    starts: Vec<usize>,
    /// It never shrinks, so that it is zeroed only once.
    cells: Vec<Digits>,
    pub damaged: Vec<(u32, Damage)>,
    /// The rows in which this field has no part.
    pub gaps: Vec<u32>,
    detours: Vec<(u32, Detour)>,
}

impl Column {
    pub fn clear(&mut self) {
        (self.len, self.is_gathered) = (0, false);
        self.starts.clear();
        self.damaged.clear();
        self.gaps.clear();
        self.detours.clear();
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_gathered(&self) -> bool {
        self.is_gathered
    }

    /// Drops the rows from `len` on.
    pub fn truncate(&mut self, len: usize) {
        self.len = len;
        self.starts.truncate(len);
        self.damaged.truncate(self.damaged.partition_point(|(row, _)| (*row as usize) < len));
    }

    /// Copies the boards so far out of `text`.
    pub fn gather(&mut self, text: &[u8]) {
        if !std::mem::replace(&mut self.is_gathered, true) {
            self.cells.resize(self.cells.len().max(self.len), [0; 81]);
            for (digits, start) in self.cells.iter_mut().zip(self.starts.drain(..)) {
                *digits = digits_at(text, start);
            }
        }
    }

    /// Room for the next boards of a gathered column. [`advance`](Self::advance) takes them in.
    #[inline]
    pub fn spare(&mut self, count: usize) -> &mut [Digits] {
        if self.cells.len() < self.len + count {
            self.cells.resize(self.len + count, [0; 81]);
        }
        &mut self.cells[self.len..self.len + count]
    }

    #[inline]
    pub fn advance(&mut self, count: usize) {
        self.len += count;
    }

    /// Adds the 81 digits and dots at `start`.
    #[inline]
    pub fn push_in_place(&mut self, text: &[u8], start: usize) {
        if self.is_gathered {
            self.spare(1)[0] = digits_at(text, start);
        } else {
            self.starts.push(start);
        }
        self.len += 1;
    }

    /// The same for many, in a column that is not gathered.
    #[inline]
    pub fn extend_in_place(&mut self, starts: impl Iterator<Item = usize>) {
        self.starts.extend(starts);
        self.len = self.starts.len();
    }

    #[inline]
    pub fn push_digits(&mut self, text: &[u8], digits: &Digits) {
        self.gather(text);
        self.spare(1)[0] = *digits;
        self.len += 1;
    }

    /// Adds what was read from `text`: from its bytes at `from`, if it has just those.
    #[inline]
    pub fn push(
        &mut self,
        text: &[u8],
        from: std::ops::Range<usize>,
        reading: &Reading,
        blank: Blank,
    ) {
        match reading.resolve(blank) {
            Ok(_)
                if from.len() == 81
                    && matches!(reading, Reading::Board(_, None))
                    && is_plain(&text[from.clone()]) =>
            {
                self.push_in_place(text, from.start);
            }
            Ok(digits) => self.push_digits(text, digits),
            Err(damage) => self.push_damage(damage),
        }
    }

    /// Adds a string to a gathered column.
    #[inline]
    pub fn push_text(&mut self, text: &[u8], notation: Notation, blank: Blank) {
        if text.len() == 81 && is_plain(text) {
            self.push_in_place(text, 0);
        } else {
            self.push(&[], 0..0, &read_text(text, notation), blank);
        }
    }

    #[inline]
    pub fn push_damage(&mut self, damage: Damage) {
        self.damaged.push((self.len as u32, damage));
        self.push_nothing();
    }

    pub fn push_gap(&mut self) {
        self.gaps.push(self.len as u32);
        self.push_nothing();
    }

    #[inline]
    fn push_nothing(&mut self) {
        if self.is_gathered {
            self.spare(1);
        } else {
            self.starts.push(0);
        }
        self.len += 1;
    }

    /// Says where the next value is.
    pub fn divert(&mut self, detour: Detour) {
        self.detours.push((self.len as u32, detour));
    }

    pub fn detour(&self, row: usize) -> Option<&Detour> {
        let found = self.detours.binary_search_by_key(&(row as u32), |(row, _)| *row);
        found.ok().map(|found| &self.detours[found].1)
    }

    pub fn is_gap(&self, row: usize) -> bool {
        self.gaps.binary_search(&(row as u32)).is_ok()
    }

    pub fn damage(&self, row: usize) -> Option<&Damage> {
        let found = self.damaged.binary_search_by_key(&(row as u32), |(row, _)| *row);
        found.ok().map(|found| &self.damaged[found].1)
    }

    /// `None` if the text is too short for any row to have a board.
    pub fn batch<'a>(&'a self, text: &'a [u8]) -> Option<Batch<'a>> {
        match self.is_gathered {
            true => Some(Batch::digits(&self.cells[..self.len])),
            false => Batch::text_at(text, &self.starts).ok(),
        }
    }

    #[inline]
    pub fn digits(&self, text: &[u8], row: usize) -> Digits {
        if self.is_gathered { self.cells[row] } else { digits_at(text, self.starts[row]) }
    }
}

#[inline]
fn is_plain(text: &[u8]) -> bool {
    text.iter().fold(true, |all, &byte| all & (byte.is_ascii_digit() | (byte == b'.')))
}

#[inline]
fn digits_at(text: &[u8], start: usize) -> Digits {
    let mut digits = [0; 81];
    if let Some(cells) = text.get(start..).and_then(<[u8]>::first_chunk::<81>) {
        digits.iter_mut().zip(cells).for_each(|(digit, cell)| *digit = cell.saturating_sub(b'0'));
    }
    digits
}
