//! Boards that are spread over a record, one cell a field.

use super::header::{is_counting, is_text};
use super::split::{Dialect, TableRecord};
use crate::tree::spread::{self, FieldGroup};
use crate::value::{Cells, Damage, Reading, Sizes, is_most};

fn is_like_a_cell(field: &[u8], sizes: Sizes) -> bool {
    match field {
        [letter, _] if letter.is_ascii_alphabetic() => false,
        [b'1' | b'2', _, b'.', b'0'] | [b'1' | b'2', b'.', _, b'0', .., b'e', b'+', b'0', b'1'] => {
            sizes.largest().is_large()
        }
        [] | [_] | [_, _] | [_, b'.', b'0'] => true,
        // As `numpy.savetxt` writes them.
        _ => field.get(1..5) == Some(b".000") && field.ends_with(b"e+00"),
    }
}

/// Whether it has enough fields like cells for a board, if only a damaged one.
fn is_wide(record: TableRecord<'_>, sizes: Sizes) -> bool {
    let is_like_a_cell = |field: &[u8]| is_like_a_cell(field, sizes);
    record.iter().filter(|field| is_like_a_cell(field)).count() >= sizes.smallest().fewest_cells()
        && record.iter().any(|field| !field.is_empty() && is_like_a_cell(field))
        && !is_counting(record)
}

/// Reads the board whose cells are these fields.
pub fn read_spread(record: TableRecord<'_>, group: &FieldGroup, dialect: Dialect) -> Reading {
    let Dialect { width, notation, .. } = dialect;
    // With a field lost, every later cell would shift.
    if record.fields.len() != width {
        let damage = Damage::Fields { found: record.fields.len() as u32, expected: width as u32 };
        return if is_wide(record, notation.sizes) {
            Reading::Damaged(damage)
        } else {
            Reading::Other(damage)
        };
    }
    let mut cells = Cells::new(notation);
    cells.push_tokens(group.cells().filter_map(|field| record.get(field)));
    cells.into_spread_reading()
}

/// Groups `width` fields into columns: one for each spread board, and one for each other field.
pub fn groups(
    records: &[TableRecord<'_>],
    width: usize,
    told_starts: &[usize],
    sizes: Sizes,
) -> Vec<FieldGroup> {
    let is_usable =
        |record: &TableRecord<'_>| record.fields.len() == width && is_wide(*record, sizes);
    let wide = records.iter().copied().filter(is_usable).collect();
    spread::group(
        &WideRecords { records: wide, header: find_header(records, width, sizes), width, sizes },
        told_starts,
        sizes,
    )
}

/// The first record before the wide ones that names most of the fields.
fn find_header<'a>(
    records: &[TableRecord<'a>],
    width: usize,
    sizes: Sizes,
) -> Option<TableRecord<'a>> {
    let first_wide = records.iter().position(|&record| is_wide(record, sizes))?;
    records[..first_wide].iter().copied().find(|&record| {
        let names = record.iter().filter(|name| !name.is_empty()).count();
        record.fields.len() == width
            && is_most(names, width)
            && (is_text(record) || is_counting(record))
    })
}

/// The records of a sample that are wide, and have the usual number of fields.
struct WideRecords<'a> {
    records: Vec<TableRecord<'a>>,
    header: Option<TableRecord<'a>>,
    width: usize,
    sizes: Sizes,
}

impl WideRecords<'_> {
    fn values(&self, field: usize) -> impl Iterator<Item = &[u8]> {
        self.records.iter().filter_map(move |record| record.get(field))
    }
}

impl spread::Fields for WideRecords<'_> {
    fn count(&self) -> usize {
        self.width
    }

    fn name(&self, field: usize) -> Option<&[u8]> {
        self.header?.get(field)
    }

    fn holds_cells(&self, field: usize) -> bool {
        let cells = self.values(field).filter(|value| is_like_a_cell(value, self.sizes));
        is_most(cells.count(), self.records.len())
    }

    fn counts_up(&self, field: usize) -> bool {
        let ids = self.values(field).map(|id| str::from_utf8(id).ok()?.parse::<u64>().ok());
        let follows = |one: &Option<u64>, next: &Option<u64>| {
            one.is_some_and(|one| next.is_some_and(|next| next.checked_sub(one) == Some(1)))
        };
        self.records.len() > 1 && ids.is_sorted_by(follows)
    }

    fn is_empty(&self, field: usize) -> bool {
        self.values(field).all(<[u8]>::is_empty)
    }
}
