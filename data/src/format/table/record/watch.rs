//! Noticing a board in a field that is not checked, and planning anew to take it in.

use std::sync::Arc;

use super::{Table, read_column, sample_column};
use crate::format::table::split::TableRecord;
use crate::place::Label;
use crate::plan::{Candidate, Evidence};
use crate::tree::spread::FieldGroup;
use crate::value::{Reading, Seek, longest_run, may_hold_board};

/// What a field that is not checked turns out to hold.
pub enum Find {
    /// A board that the plan must take in.
    Board,
    /// A board where none belongs, for which its record fails.
    Fault { field: usize, cause: &'static str },
}

impl Table {
    /// Looks at the fields that are not checked, unless flags have said which are.
    pub(in crate::format::table) fn watch(&self, record: TableRecord<'_>) -> Option<Find> {
        if self.options.names_fields() {
            return None;
        }
        let (count, mut next) = (record.fields.len(), 0);
        let checked =
            (0..self.plan.fields.len()).map(|column| self.group_of(column).fields.clone());
        // The empty range at the end stands for one more column, to look at the fields before it.
        for fields in checked.chain(std::iter::once(count..count)) {
            let mut before = next..fields.start.min(count);
            if let Some(find) = before.find_map(|field| self.look_at(record, field)) {
                return Some(find);
            }
            next = fields.end;
        }
        None
    }

    fn look_at(&self, record: TableRecord<'_>, field: usize) -> Option<Find> {
        let text = record.get(field)?;
        // In a field that the sample never had, even a damaged board is noticed.
        let smallest = self.dialect.notation.sizes.smallest();
        let is_new = field >= self.known_fields();
        let is_worth_reading = may_hold_board(text, self.dialect.notation)
            || is_new && text.len() >= smallest.fewest_cells();
        if !is_worth_reading || !self.watches(field) {
            return None;
        }
        let reading = self.read_field(record, field);
        let is_a_new_board =
            is_new && (reading.is_board() || matches!(reading, Reading::Damaged(_)));
        let is_too_wide = record.fields.len() > self.dialect.width.min(self.known_fields());
        let fault = |cause| Some(Find::Fault { field, cause });
        if is_a_new_board && self.is_bounded {
            fault("a board in a field that the header does not have")
        } else if is_too_wide
            && longest_run(text) >= smallest.cells()
            && (self.is_bounded || !reading.is_board())
        {
            fault("a board is glued to other text (was a line end lost?)")
        } else {
            (is_a_new_board || reading.is_board()).then_some(Find::Board)
        }
    }

    fn read_field(&self, record: TableRecord<'_>, field: usize) -> Reading {
        read_column(record, &FieldGroup::single(field), self.dialect, Seek::Either).reading
    }

    /// The same table under a plan that has seen `record`, which is at `line`.
    pub(in crate::format::table) fn taking_in(&self, record: TableRecord<'_>, line: u64) -> Self {
        let mut table = self.clone();
        let found_late = table.add_evidence(record);
        if !self.is_bounded {
            table.add_new_fields(record);
        }
        let mut plan = self.plan.for_fields(&table.candidates, &self.options);
        if let Some(field) = found_late {
            plan.found_late(&field, format_args!("line {line}"));
        }
        Self { plan: Arc::new(plan), ..table }
    }

    /// Every board of the record is evidence, for a new field to be compared with. Gives the first
    /// field that has had values until now, but no board.
    fn add_evidence(&mut self, record: TableRecord<'_>) -> Option<Label> {
        let mut found_late = None;
        for (candidate, group) in self.candidates.iter_mut().zip(&self.groups) {
            let value = sample_column(record, group, self.dialect);
            if !value.reading.is_board() {
                continue;
            }
            if !candidate.evidence.shows_a_board() && candidate.evidence.seen > 0 {
                found_late.get_or_insert_with(|| candidate.label.clone());
            }
            candidate.evidence.add_newest(value);
        }
        found_late
    }

    fn add_new_fields(&mut self, record: TableRecord<'_>) {
        for field in self.known_fields()..record.fields.len() {
            let mut evidence = Evidence::default();
            evidence.add_newest(&self.read_field(record, field));
            evidence.is_certain = evidence.shows_a_board();
            self.candidates.push(Candidate::new(Label::Number(field + 1), field + 1, evidence));
            self.groups.push(FieldGroup::single(field));
        }
    }
}
