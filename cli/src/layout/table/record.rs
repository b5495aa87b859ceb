//! The boards of one record.

use std::ops::Range;
use std::sync::Arc;

use super::split::{Delimiter, Record};
use super::{Column, Table, spread};
use crate::layout::board::{Cells, Damage, Reading, read_text};
use crate::layout::roles::is_named_solution;
use crate::layout::{Field, Label, Place, Sheet};

impl Table {
    /// Files that were joined repeat their header.
    pub(super) fn is_header_again(&self, record: Record<'_>) -> bool {
        self.names
            .as_ref()
            .is_some_and(|names| record.iter().eq(names.iter().map(String::as_bytes)))
    }

    pub(super) fn read_record(&self, record: Record<'_>, line: u64, sheet: &mut Sheet) {
        let (first, count) = (sheet.entries.len(), record.fields.len());
        let mut next_field = 0;
        for (index, column) in self.columns.iter().enumerate() {
            self.read_other_fields(record, next_field..column.fields.start, line, first, sheet);
            next_field = column.fields.end;
            if column.fields.start >= count && index > 0 && self.names.is_none() {
                sheet.notes.short_records += 1;
                break;
            }
            let reading = read_column(record, column.fields.clone(), self.width);
            sheet.push(&column.field, Place::Line(line), reading.resolve(self.blank));
        }
        self.read_other_fields(record, next_field..count, line, first, sheet);

        let entry_of = |column: &Column, sheet: &Sheet| {
            (first..sheet.entries.len())
                .find(|&entry| Arc::ptr_eq(sheet.field_of(&sheet.entries[entry]), &column.field))
        };
        for column in &self.columns {
            if let Some(puzzle) = column.puzzle
                && let Some(solution) = entry_of(column, sheet)
            {
                sheet.entries[solution].puzzle = entry_of(&self.columns[puzzle], sheet);
            }
        }
    }

    /// A whole board is checked even in a field where the sample had few or none.
    #[inline]
    fn read_other_fields(
        &self,
        record: Record<'_>,
        fields: Range<usize>,
        line: u64,
        first: usize,
        sheet: &mut Sheet,
    ) {
        for index in fields.filter(|_| self.options.columns.is_empty()) {
            let Some(text) = record.get(index).filter(|text| text.len() >= 81) else { continue };
            let Ok(board) = read_text(text).resolve(self.blank) else { continue };
            let label = self.label(index);
            let puzzle =
                (first..sheet.entries.len()).rfind(|&entry| sheet.boards[entry].contains(&0));
            let is_solution = matches!(&label, Label::Name(name) if is_named_solution(name))
                || puzzle.is_some() && !board.contains(&0);
            let entry = sheet.push(
                &Field::new(&self.file, label, is_solution),
                Place::Line(line),
                Ok(board),
            );
            sheet.entries[entry].puzzle = puzzle.filter(|_| is_solution && self.options.pairs);
        }
    }

    pub(super) fn label(&self, index: usize) -> Label {
        let names = self.names.as_deref().unwrap_or_default();
        match names.get(index) {
            // Above bare lines, the whole header is one name.
            Some(_) if self.delimiter == Delimiter::Any && self.width == 1 => {
                Label::Name(names.join(" ").into())
            }
            Some(name) if !name.is_empty() => Label::Name(name.replace("\"\"", "\"").into()),
            _ => Label::Number(index + 1),
        }
    }
}

#[inline]
pub(super) fn read_column(record: Record<'_>, fields: Range<usize>, width: usize) -> Reading {
    let Some(text) = record.get(fields.start) else { return Reading::Other(Damage::Missing) };
    if fields.len() == 1 {
        return read_text(text);
    }
    // With a field lost, every later cell would shift.
    if record.fields.len() != width {
        let damage = Damage::Fields { found: record.fields.len(), expected: width };
        return if spread::is_wide(record) {
            Reading::Damaged(damage)
        } else {
            Reading::Other(damage)
        };
    }
    let mut cells = Cells::default();
    for field in record.iter().skip(fields.start).take(fields.len()) {
        match field {
            &[byte] if byte.is_ascii() => cells.push_char(byte.into()),
            _ => cells.push_token(&String::from_utf8_lossy(field)),
        }
    }
    cells.into_reading()
}
