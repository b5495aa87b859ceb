//! From a survey to a table: its header, and its board fields with their roles.

use std::sync::Arc;

use super::split::{Extent, Record};
use super::survey::{SURVEY_RECORDS, Survey, TRIAL_RECORDS};
use super::{Column, Table, header};
use crate::failure::{Failure, Result};
use crate::layout::roles::{self, Candidate, Role};
use crate::layout::{BOM, Field, Label, Options};

impl Survey<'_> {
    pub fn into_table(mut self, file: &Arc<str>, options: &Options) -> Result<Table> {
        // A README lacks the fields too, and is no error beside files that have them.
        let chosen = self.chosen_fields(options).map_err(|failure| {
            match self.boards() + self.damaged() {
                0 => Failure::NoBoards(failure.to_string()),
                _ => failure,
            }
        })?;
        if !chosen.is_empty() {
            self = Self::with(self.sample, self.is_all, self.delimiter, SURVEY_RECORDS, &chosen);
        }
        let nameless = self.roles(&[], &chosen);
        let starts: Vec<usize> = self
            .columns
            .iter()
            .zip(nameless)
            .filter(|(_, role)| *role != Role::Other)
            .map(|((fields, _), _)| fields.start)
            .collect();
        if starts.is_empty() {
            return Err(self.no_boards());
        }
        let before: Vec<Record<'_>> =
            self.rows[..self.first].iter().map(|row| row.record(self.sample)).collect();
        let (skipped, has_header) = header::find(&before, &starts, self.width);
        let declared = self.declared_count();
        let preamble = match skipped.max(declared.iter().len()).checked_sub(1) {
            Some(last) => self.rows[last].end,
            None => {
                Extent { bytes: if self.sample.starts_with(BOM) { BOM.len() } else { 0 }, lines: 0 }
            }
        };
        let mut table = Table {
            file: file.clone(),
            delimiter: self.delimiter,
            columns: Vec::new(),
            names: has_header.then(|| self.names(skipped - 1)),
            width: self.width,
            blank: self.votes.winner(),
            preamble,
            declared,
            options: options.clone(),
        };
        let roles = self.roles(table.names.as_deref().unwrap_or_default(), &chosen);
        let column_of =
            |field: usize| roles[..field].iter().filter(|&&role| role != Role::Other).count();
        for ((fields, _), &role) in
            self.columns.iter().zip(&roles).filter(|(_, role)| **role != Role::Other)
        {
            let label = match table.label(fields.start) {
                Label::Number(_) if self.widest() == fields.len() => Label::Sole,
                label => label,
            };
            let puzzle = match role {
                Role::Solution(Some(puzzle)) if options.pairs => Some(column_of(puzzle)),
                _ => None,
            };
            table.columns.push(Column {
                fields: fields.clone(),
                field: Field::new(file, label, role.is_solution()),
                puzzle,
            });
        }
        Ok(table)
    }

    /// The fields that `--column` names. Any line before the boards may be the header.
    fn chosen_fields(&self, options: &Options) -> Result<Vec<usize>> {
        let under = |mut names: Vec<String>| {
            names.resize(self.widest(), String::new());
            roles::find_columns(&options.columns, &names)
        };
        if let Some(chosen) =
            (0..self.first.min(TRIAL_RECORDS)).find_map(|row| under(self.names(row)).ok())
        {
            return Ok(chosen);
        }
        let last = self.first.checked_sub(1).filter(|_| self.first < self.rows.len());
        under(last.map(|row| self.names(row)).unwrap_or_default())
    }

    fn widest(&self) -> usize {
        self.columns.last().map_or(0, |(fields, _)| fields.end)
    }

    fn names(&self, row: usize) -> Vec<String> {
        self.rows[row]
            .record(self.sample)
            .iter()
            .map(|name| String::from_utf8_lossy(name).into_owned())
            .collect()
    }

    fn roles(&self, names: &[String], chosen: &[usize]) -> Vec<Role> {
        let candidates = self.columns.iter().map(|(fields, evidence)| {
            let name = names.get(fields.start).map_or("", String::as_str);
            // With no content to go by, a field that is plainly named has lost its boards.
            let is_emptied = evidence.values() == 0
                && ["solution", "solutions", "answer"]
                    .iter()
                    .any(|plain| name.eq_ignore_ascii_case(plain));
            let chosen =
                if chosen.is_empty() { is_emptied } else { chosen.contains(&fields.start) };
            Candidate { name, evidence, chosen }
        });
        roles::assign(&candidates.collect::<Vec<_>>(), chosen.is_empty())
    }

    /// Some lists start with their length. A number that cannot be that is a damaged board.
    fn declared_count(&self) -> Option<u64> {
        let [first] = &self.rows.first().filter(|_| self.first == 1).map(|_| self.names(0))?[..]
        else {
            return None;
        };
        let (count, seen) = (first.parse::<u32>().ok()?.into(), self.rows.len() as u64 - 1);
        (!first.starts_with('0') && if self.is_all { count == seen } else { count >= seen })
            .then_some(count)
    }
}
