//! The ids of records, and whether two inputs have the same ones in another order.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::quality::RandomState;

use crate::place::Label;
use crate::plan::TagUse;
use crate::sheet::Rows;

/// The id of the record that has this row.
pub fn id_of(rows: &Rows, row: usize) -> Option<&[u8]> {
    let ids = &rows.tags[TagUse::Id];
    ids.get(row)
        .or_else(|| ids.get(rows.record_start(row as u32) as usize))
        .filter(|id| !id.is_empty())
}

/// Hashes of 128 bits, so that no two ids of any input are likely to have one.
#[derive(Default)]
pub struct IdHasher([RandomState; 2]);

impl IdHasher {
    pub fn hash(&self, id: &[u8]) -> [u64; 2] {
        self.0.each_ref().map(|hasher| hasher.hash_one(id))
    }
}

/// What the ids of puzzles and of answers have shown, while they were paired by their order.
#[derive(Default)]
pub struct IdOrder {
    name: Option<Label>,
    hasher: IdHasher,
    has_differed: bool,
    /// The hashes of the puzzles' ids, less those of the answers'. No order changes that.
    balance: u64,
}

impl IdOrder {
    /// The `own` rows of `answers` go with those of `puzzles` from `first` on.
    pub fn compare(&mut self, puzzles: &Rows, first: usize, answers: &Rows, own: Range<usize>) {
        let (Some((_, name)), Some(_)) = (&puzzles.plan.ids, &answers.plan.ids) else { return };
        self.name.get_or_insert_with(|| name.clone());
        for (puzzle, answer) in (first..).zip(own) {
            let ids = [id_of(puzzles, puzzle), id_of(answers, answer)];
            if ids[0] != ids[1] {
                let [puzzle, answer] = ids.map(|id| self.hasher.hash(id.unwrap_or_default())[0]);
                self.balance = self.balance.wrapping_add(puzzle).wrapping_sub(answer);
                self.has_differed = true;
            }
        }
    }

    /// The field of the puzzles' ids as a flag names it, if both inputs have ids.
    pub fn name(&self) -> Option<String> {
        self.name.as_ref().map(Label::as_argument)
    }

    pub fn is_shuffled(&self) -> bool {
        self.has_differed && self.balance == 0
    }
}
