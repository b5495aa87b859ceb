//! Which values of a tree belong to one record.
//!
//! An answer belongs to the puzzle in its own slot, or else in the nearest slot around it. That
//! joins the members of an object, one puzzle with a list of answers, and two lists item by item.

use foldhash::{HashMap, HashSet};

use super::layout::{Grouping, TreeLayout, Trouble};
use super::leaves::{Leaf, OUTERMOST, Slots};

/// A value that one record of a pair lacks.
struct Lack {
    column: usize,
    record: usize,
    /// The column of the answers in that pair.
    answers: usize,
}

/// The records of one tree, as they are formed.
struct TreeRecords<'a> {
    layout: &'a TreeLayout,
    count: usize,
    /// The record of the value that each column has in each slot. Answers are not among them.
    by_column_and_slot: HashMap<(usize, usize), usize>,
    /// For each column other than answers, the records that it has a value in.
    of_column: Vec<Vec<usize>>,
    lacks: Vec<Lack>,
}

impl TreeLayout {
    /// Numbers the records, adds the values that they lack, and sorts by record and column.
    pub(super) fn form_records(
        &self,
        leaves: &mut Vec<Leaf>,
        slots: &Slots,
    ) -> Result<(), Trouble> {
        let mut records = TreeRecords {
            layout: self,
            count: 0,
            by_column_and_slot: HashMap::default(),
            of_column: vec![Vec::new(); self.columns.len()],
            lacks: Vec::new(),
        };
        records.place_puzzles(leaves);
        records.place_answers(leaves, slots);
        records.find_unanswered(leaves);
        // Within a line a lack fails one record. In a document it may shift thousands.
        if let Some(lack) = records.lacks.first().filter(|_| self.grouping == Grouping::Piece) {
            return Err(self.unequal(leaves, lack.answers));
        }
        for Lack { column, record, .. } in records.lacks {
            let (node, line, path) = (None, None, None);
            leaves.push(Leaf { column, node, offset: 0, line, slot: OUTERMOST, record, path });
        }
        leaves.sort_by_key(|leaf| (leaf.record, leaf.column));
        Ok(())
    }

    fn unequal(&self, leaves: &[Leaf], column: usize) -> Trouble {
        let field = &self.plan.fields[column];
        let count = |column| leaves.iter().filter(|leaf| Some(leaf.column) == column).count();
        let (puzzles, answers) = (count(field.puzzle()), count(Some(column)));
        Trouble::Unequal(match puzzles == answers {
            true => format!("the keys of {} are not those of its puzzles", field.label),
            false => format!("{puzzles} puzzles, but {answers} solutions in {}", field.label),
        })
    }
}

impl TreeRecords<'_> {
    fn puzzle_of(&self, column: usize) -> Option<usize> {
        self.layout.plan.fields[column].puzzle()
    }

    /// Gives a record to each value that answers no other. Those of one group and slot share it.
    fn place_puzzles(&mut self, leaves: &mut [Leaf]) {
        let mut by_group_and_slot = HashMap::default();
        for leaf in leaves {
            if self.puzzle_of(leaf.column).is_some() {
                continue;
            }
            let group = self.layout.columns[leaf.column].group;
            leaf.record = *by_group_and_slot.entry((group, leaf.slot)).or_insert(self.count);
            self.count = by_group_and_slot.len();
            self.by_column_and_slot.insert((leaf.column, leaf.slot), leaf.record);
            self.of_column[leaf.column].push(leaf.record);
        }
    }

    /// Puts each answer in the record of its puzzle, or in a new one that lacks a puzzle.
    fn place_answers(&mut self, leaves: &mut [Leaf], slots: &Slots) {
        for leaf in leaves {
            let Some(puzzles) = self.puzzle_of(leaf.column) else { continue };
            leaf.record = self.record_around(leaf.slot, puzzles, slots).unwrap_or_else(|| {
                self.lacks.push(Lack { column: puzzles, record: self.count, answers: leaf.column });
                self.count += 1;
                self.count - 1
            });
        }
    }

    fn record_around(&self, slot: usize, puzzles: usize, slots: &Slots) -> Option<usize> {
        let in_slot = |slot: usize| self.by_column_and_slot.get(&(puzzles, slot)).copied();
        slots.around(slot).find_map(in_slot).or(match self.of_column[puzzles][..] {
            // An answer in no list is that of the only puzzle, even if that is in one.
            [only] if slot == OUTERMOST => Some(only),
            _ => None,
        })
    }

    fn find_unanswered(&mut self, leaves: &[Leaf]) {
        let answers = leaves.iter().filter(|leaf| self.puzzle_of(leaf.column).is_some());
        let answered: HashSet<(usize, usize)> =
            answers.map(|leaf| (leaf.column, leaf.record)).collect();
        for column in 0..self.layout.columns.len() {
            let Some(puzzles) = self.puzzle_of(column) else { continue };
            for &record in &self.of_column[puzzles] {
                if !answered.contains(&(column, record)) {
                    self.lacks.push(Lack { column, record, answers: column });
                }
            }
        }
    }
}
