//! The first values of a field, which are kept to be compared with one another and with those of
//! other fields.

use super::MOST_COMPARED;
use crate::value::{Agreement, BoardShape, Digits, Filling, Reading, is_most};

#[derive(Clone, Default)]
pub struct Specimens {
    /// The first values in their order, from the first that is meant as a board.
    pub values: Vec<Specimen>,
    /// Later boards that are the first puzzles or the first full grids, or that changed the plan.
    later: Vec<Specimen>,
    /// The first texts with boards that their readings leave out.
    pub texts: Vec<Crowded>,
}

#[derive(Clone)]
pub struct Specimen {
    pub record: u64,
    /// `None` for a value that is no board.
    pub board: Option<Digits>,
    pub is_words: bool,
}

/// A text, by all its whole boards.
#[derive(Clone)]
pub struct Crowded {
    pub record: u64,
    pub boards: Vec<Digits>,
    /// Whether it reads as one of them. Otherwise it fails if its field is read.
    pub is_readable: bool,
}

/// The number of a record that is an item of a list within this one.
pub fn item_of(record: u64, index: usize) -> u64 {
    (index as u64) << u32::BITS | record
}

/// Whether two numbers are those of one record, or of items within it.
pub fn is_one_record(one: u64, other: u64) -> bool {
    one as u32 == other as u32
}

impl Specimen {
    pub fn filling(&self) -> Filling {
        self.board.as_ref().map_or(Filling::Spoilt, |board| Filling::of(board))
    }
}

impl Specimens {
    /// Whether the next value would be among [`values`](Self::values).
    pub fn has_room(&self) -> bool {
        self.values.len() < 2 * MOST_COMPARED
    }

    pub fn add(&mut self, record: u64, reading: &Reading) {
        let is_words = matches!(reading, Reading::Other(damage) if damage.is_words());
        let specimen = Specimen { record, board: reading.digits().cloned(), is_words };
        if self.has_room() { &mut self.values } else { &mut self.later }.push(specimen);
    }

    /// Keeps a board of a record that came after the sample, in place of the last such.
    pub fn add_newest(&mut self, board: &Digits) {
        self.later.retain(|specimen| specimen.record != u64::MAX);
        self.later.push(Specimen { record: u64::MAX, board: Some(board.clone()), is_words: false });
    }

    /// The whole boards, each with its record.
    pub fn boards(&self) -> impl Iterator<Item = (u64, &Digits)> + Clone {
        let all = self.values.iter().chain(&self.later);
        all.filter_map(|specimen| Some((specimen.record, specimen.board.as_ref()?)))
    }

    /// The same with all the other boards of their texts.
    pub fn every_board(&self) -> impl Iterator<Item = (u64, &Digits)> + Clone {
        let of_texts = self.texts.iter();
        let of_texts = of_texts.flat_map(|text| text.boards.iter().map(|own| (text.record, own)));
        self.boards().chain(of_texts)
    }

    pub fn with(&self, filling: Filling) -> impl Iterator<Item = &Digits> + Clone {
        self.boards().map(|(_, board)| board).filter(move |board| Filling::of(board) == filling)
    }

    /// How its boards agree with the first board that `puzzles` has in the same record.
    pub fn agreements(&self, puzzles: &Self) -> impl Iterator<Item = Agreement> + Clone {
        self.boards().filter_map(|(record, answer)| {
            let same = puzzles.boards().find(|&(own, _)| own == record);
            // One puzzle may have a list of answers.
            let (_, puzzle) = same.or_else(|| {
                let mut around = puzzles.boards().filter(|&(own, _)| is_one_record(own, record));
                around.next().filter(|_| around.next().is_none())
            })?;
            Some(Agreement::of(answer, puzzle))
        })
    }

    /// Whether most of its full grids agree with the puzzle that has the same place among `puzzles`.
    pub fn answer_in_order(&self, puzzles: &Self) -> bool {
        let pairs = self.with(Filling::Full).zip(puzzles.with(Filling::Unfinished));
        let agree = |(grid, puzzle): &(&Digits, &Digits)| Agreement::of(grid, puzzle).is_some();
        is_most(pairs.clone().filter(agree).count(), pairs.count())
    }

    /// Whether a grid solves any of its puzzles. There are so few 4x4 grids that one of those would
    /// by chance.
    pub fn has_puzzle_of(&self, grid: &Digits) -> bool {
        let is_solved = |puzzle: &Digits| Agreement::of(grid, puzzle) == Agreement::Wholly;
        grid.len() > BoardShape::SMALLEST.cells() && self.with(Filling::Unfinished).any(is_solved)
    }
}
