//! Copying many boards at once from the column of another sheet.

use std::hint::select_unpredictable;
use std::ops::Range;

use sudoku_check::Verdict;

use super::{Column, Home};
use crate::sheet::pairs::{ABSENT, GAP};
use crate::value::{BoardShape, Damage, Filling, count, highest_cell};
use crate::word::has_a_cell;

const CLASSIC_CELLS: usize = BoardShape::CLASSIC.cells();

impl Column {
    /// Adds the values in `rows` of a column whose boards may lie in `text`. None may be a gap.
    pub fn extend_from(&mut self, other: &Self, text: &[u8], rows: Range<usize>) {
        let first = self.len;
        self.gather(&[]);
        other.copy_digits(text, rows.clone(), self.room(rows.len()));
        self.advance(rows.len());
        self.shapes.extend(other.shapes.get(rows.clone()).unwrap_or_default());

        if let Some(known) = other.known.get(rows.start..rows.end.min(other.known.len())) {
            self.known.resize(first, Verdict::Malformed);
            self.known.extend(known);
        }
        self.damaged.extend(moved(&other.damaged, &rows, first));
        self.echoes.extend(moved(&other.echoes, &rows, first));
        self.thinking.extend(moved(&other.thinking, &rows, first));
        // A raw column keeps no list of its damage, which is found from its cells.
        if let Home::Raw { .. } = other.home {
            for (own, row) in (first..).zip(rows) {
                let cells = &self.cells[self.places(own..own + 1)];
                if usize::from(highest_cell(cells)) > self.shape(own).side() {
                    self.damaged.extend(other.damage(row).map(|damage| (own as u32, damage)));
                }
            }
        }
    }

    /// The same, and where the values are.
    pub fn extend_with_places(&mut self, other: &Self, text: &[u8], rows: Range<usize>) {
        self.detours.extend(moved(&other.detours, &rows, self.len));
        self.extend_from(other, text, rows);
    }

    /// Fills an empty column with the values in some rows of `other`. Boards that lie in the text
    /// stay there.
    pub fn pick_from(&mut self, other: &Self, text: &[u8], picks: &[u32]) {
        let steps = picks.iter().zip(picks.get(1..).unwrap_or_default());
        let is_every_other =
            steps.fold(0, |any, (own, next)| any | own.wrapping_add(2) ^ next) == 0;
        if let (Home::EvenlyInText { first, stride }, &[row @ ..ABSENT, ..]) = (other.home, picks)
            && is_every_other
        {
            let first = first + row as usize * stride;
            (self.len, self.home) = (picks.len(), Home::EvenlyInText { first, stride: 2 * stride });
            return;
        }
        let are_whole = other.is_all_whole() && picks.iter().all(|&pick| pick < ABSENT);
        if are_whole && other.home == Home::Text {
            self.starts.extend(picks.iter().map(|&pick| other.starts[pick as usize]));
            self.len = picks.len();
            return;
        }
        if are_whole && other.is_gathered() {
            self.gather(text);
            let boards = other.cells.as_chunks::<CLASSIC_CELLS>().0;
            for (own, &pick) in self.room(picks.len()).as_chunks_mut().0.iter_mut().zip(picks) {
                *own = boards[pick as usize];
            }
            return self.advance(picks.len());
        }
        for &pick in picks {
            match pick {
                GAP => self.push_gap(),
                ABSENT => self.push_damage(Damage::Absent),
                row => self.push_from(other, text, row as usize),
            }
        }
    }

    /// Takes over what the kernel has found of the answers that were picked.
    pub fn pick_verdicts(&mut self, other: &Self, picks: &[u32]) {
        if let (Home::EvenlyInText { .. }, &[first, ..]) = (self.home, picks) {
            extend_by_every_other(&mut self.known, &other.known, first, picks.len());
            extend_by_every_other(&mut self.known_to_fit, &other.known_to_fit, first, picks.len());
        }
    }

    /// Whether every row has a 9x9 board, and nothing else is known of any. Raw cells may still be strays.
    fn is_all_whole(&self) -> bool {
        self.sizes.is_classic()
            && self.damaged.is_empty()
            && self.gaps.is_empty()
            && self.echoes.is_empty()
            && self.thinking.is_empty()
    }

    #[inline]
    fn push_from(&mut self, other: &Self, text: &[u8], row: usize) {
        self.thinking.extend(other.thinking(row).map(|own| (self.len as u32, own)));
        if other.is_gap(row) {
            return self.push_gap();
        }
        if let Some(damage) = other.damage(row) {
            return self.push_damage(damage);
        }
        match other.start_in_text(row) {
            Some(start) => self.push_in_place(text, start),
            None => {
                if !other.echoes.is_empty() {
                    self.echoes.extend(moved(&other.echoes, &(row..row + 1), self.len));
                }
                self.gather(text);
                self.room(1).copy_from_slice(other.gathered_rows(row..row + 1));
                self.note_shape(other.shape(row));
                self.advance(1);
            }
        }
    }

    /// Says of each value how far it is filled in. The kernel has often found that on the way.
    pub fn fillings(&self, text: &[u8], fillings: &mut Vec<Filling>) {
        fillings.clear();
        if self.is_all_whole() && self.home == Home::Text && self.known.is_empty() {
            // Both blanks are below the digits.
            let has_a_blank = |&start: &usize| {
                text[start..]
                    .first_chunk()
                    .is_some_and(|cells| has_a_cell(cells, |cell| cell <= b'0'))
            };
            let filling = |has| select_unpredictable(has, Filling::Unfinished, Filling::Full);
            return fillings.extend(self.starts[..self.len].iter().map(has_a_blank).map(filling));
        }
        if self.is_all_whole() && self.is_gathered() {
            let boards = self.gathered_rows(0..self.len).as_chunks::<CLASSIC_CELLS>().0;
            return fillings.extend(boards.iter().map(|board| Filling::of(board)));
        }
        fillings.extend(self.known.iter().map(|&verdict| {
            let of_board = select_unpredictable(
                verdict == Verdict::Solved,
                Filling::Full,
                Filling::Unfinished,
            );
            let is_valid = (verdict == Verdict::Solved) | (verdict == Verdict::Partial);
            select_unpredictable(is_valid, of_board, Filling::Spoilt)
        }));
        fillings.resize(self.len, Filling::Spoilt);
        if count(fillings, |own| own == Filling::Spoilt) == 0 {
            return;
        }
        let are_whole = self.damaged.is_empty()
            && self.gaps.is_empty()
            && !matches!(self.home, Home::Raw { .. });
        for (row, filling) in fillings.iter_mut().enumerate() {
            if *filling == Filling::Spoilt && (are_whole || self.has_board(row)) {
                *filling = self.digits(text, row).with(Filling::of);
            }
        }
    }

    /// A column with no values, which takes from this one what it knows of where they are.
    pub fn take_detours(&mut self) -> Self {
        let (detours, lines) = (std::mem::take(&mut self.detours), std::mem::take(&mut self.lines));
        Self { detours, lines, ..Self::default() }
    }
}

/// Adds every other item from `first` on, as far as there are any, but no more than `most`.
fn extend_by_every_other<T: Copy>(list: &mut Vec<T>, items: &[T], first: u32, most: usize) {
    let pairs = items.get(first as usize..).unwrap_or_default().as_chunks::<2>().0;
    // In runs of a known length it is vectorised.
    let (runs, rest) = pairs[..most.min(pairs.len())].as_chunks::<16>();
    list.extend(runs.iter().flat_map(|run| run.map(|[one, _]| one)));
    list.extend(rest.iter().map(|&[one, _]| one));
}

/// The entries of a sparse list that are about `rows`, with those numbered from `first`.
fn moved<T: Clone>(
    list: &[(u32, T)],
    rows: &Range<usize>,
    first: usize,
) -> impl Iterator<Item = (u32, T)> {
    let before = |end: usize| list.partition_point(|(row, _)| (*row as usize) < end);
    let entries = &list[before(rows.start)..before(rows.end)];
    entries
        .iter()
        .map(move |(row, entry)| ((*row as usize - rows.start + first) as u32, entry.clone()))
}
