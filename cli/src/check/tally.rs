//! What the summary says.

use sudoku_check::Summary;

use crate::layout::{Field, Label, Notes};

/// The summary names no more fields, or pairs of them, than this.
const MOST_NAMED: usize = 64;

#[derive(Clone, Default)]
pub struct Tally {
    pub valid: u64,
    pub invalid: u64,
    pub malformed: u64,
    pub mismatched: u64,
    pub duplicates: u64,
    pub notes: Notes,
    /// The fields that were checked.
    pub fields: Vec<Label>,
    /// Each field of puzzles with a field of solutions that was held against it.
    pub pairs: Vec<(Label, Label)>,
}

impl Tally {
    pub fn boards(&self) -> u64 {
        self.valid + self.invalid + self.malformed
    }

    pub fn problems(&self) -> u64 {
        self.invalid + self.malformed + self.mismatched + self.duplicates
    }

    pub fn count(&mut self, summary: Summary) {
        self.valid += summary.partial + summary.solved;
        self.invalid += summary.conflict;
        self.malformed += summary.malformed;
    }

    pub fn name_field(&mut self, field: &Field) {
        include(&mut self.fields, &field.label);
    }

    pub fn name_pair(&mut self, puzzle: &Field, solution: &Field) {
        let name = |field: &Field| match field.label {
            Label::Sole => Label::Name(field.file.clone()),
            _ => field.label.clone(),
        };
        include(&mut self.pairs, &(name(puzzle), name(solution)));
    }

    pub fn add(&mut self, more: &Self) {
        self.valid += more.valid;
        self.invalid += more.invalid;
        self.malformed += more.malformed;
        self.mismatched += more.mismatched;
        self.notes.short_records += more.notes.short_records;
        self.notes.unpaired += more.notes.unpaired;
        self.notes.other_lines += more.notes.other_lines;
        more.fields.iter().for_each(|field| include(&mut self.fields, field));
        more.pairs.iter().for_each(|pair| include(&mut self.pairs, pair));
    }
}

fn include<T: Clone + PartialEq>(list: &mut Vec<T>, item: &T) {
    if list.len() < MOST_NAMED && !list.contains(item) {
        list.push(item.clone());
    }
}

#[cfg(test)]
mod tests {
    use super::Tally;
    use crate::output::{Output, Product, Stream, Style};

    #[test]
    fn counts_hold_past_32_bits() {
        let (mut total, part) =
            (Tally::default(), Tally { valid: 3_000_000_000, invalid: 1, ..Tally::default() });
        (0..2).for_each(|_| total.add(&part));
        for (style, expected) in
            [(Style::Human, "6,000,000,002 boards"), (Style::Json, "\"valid\":6000000000,")]
        {
            let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
            let stream = |writer| Stream { writer, is_terminal: false };
            Output::new(stream(&mut stdout), stream(&mut stderr), style, Product::Nothing)
                .finish(&total, false)
                .unwrap();
            assert!(String::from_utf8(stdout).unwrap().contains(expected));
        }
    }
}
