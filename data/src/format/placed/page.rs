//! The values of a sheet, by row and column.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use crate::format::table::{Delimiter, split};
use crate::limits;
use crate::value::{BoardShape, has_run_of_a_row};

/// Where a value is, from 0. It is displayed as spreadsheets name it, such as `B4`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct CellAddress {
    pub row: usize,
    pub column: usize,
}

impl fmt::Display for CellAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LETTERS: usize = 26;
        let letter = |index: usize| char::from(b'A' + (index % LETTERS) as u8);
        if let Some(first) = (self.column / LETTERS).checked_sub(1) {
            write!(f, "{}", letter(first))?;
        }
        write!(f, "{}{}", letter(self.column), self.row + 1)
    }
}

/// An empty value is a cell that has only a format, such as a border.
pub struct Page(BTreeMap<CellAddress, String>);

impl Page {
    /// Reads a sheet from the CSV that it comes as, in which a cell with only a format is a space.
    /// `None` if it is a table: a value is a board, or a row is as wide as a board.
    pub fn read(mut text: &[u8], smallest: BoardShape) -> Option<Self> {
        let (mut values, mut fields, mut row) = (BTreeMap::new(), Vec::new(), 0);
        while !text.is_empty() {
            let extent = split(text, true, Delimiter::Byte(b','), Default::default(), &mut fields)
                .ok()??;
            let (line, rest) = text.split_at(extent.bytes);
            for (column, value) in values_of_line(line, &fields) {
                if is_of_a_table(&value, column, smallest) {
                    return None;
                }
                values.insert(CellAddress { row, column }, value);
            }
            (text, row) = (rest, row + 1);
        }
        Some(Self(values))
    }

    /// It is empty if there is none.
    pub fn value(&self, row: usize, column: usize) -> &str {
        self.0.get(&CellAddress { row, column }).map_or("", String::as_str)
    }

    pub fn has_only_a_format(&self, row: usize, column: usize) -> bool {
        self.0.get(&CellAddress { row, column }).is_some_and(String::is_empty)
    }

    /// The values that are not empty, row by row.
    pub fn values(&self) -> impl Iterator<Item = (CellAddress, &str)> {
        let all = self.0.iter().map(|(&address, value)| (address, value.as_str()));
        all.filter(|(_, value)| !value.is_empty())
    }
}

/// Each value with its column. `fields` are those that the line was split into.
fn values_of_line(line: &[u8], fields: &[Range<usize>]) -> Vec<(usize, String)> {
    // A line with no values has no fields, and may still have formats.
    if fields.is_empty() {
        let raw = line.split(|&byte| byte == b',').enumerate();
        let formatted = raw.filter(|(_, field)| matches!(field, [b' ' | b'"', ..]));
        return formatted.map(|(column, _)| (column, String::new())).collect();
    }
    let is_there = |field: &Range<usize>| {
        !field.is_empty() || matches!(line[..field.start], [.., b' ' | b'"'])
    };
    let value =
        |field: &Range<usize>| String::from_utf8_lossy(&line[field.clone()]).trim().to_owned();
    let present = fields.iter().enumerate().filter(|(_, field)| is_there(field));
    present.map(|(column, field)| (column, value(field))).collect()
}

/// Whether it is a board, one that was turned into a number, or a cell far out in a long row.
fn is_of_a_table(value: &str, column: usize, smallest: BoardShape) -> bool {
    value.len() >= smallest.fewest_cells() && has_run_of_a_row(value.as_bytes(), smallest)
        || value.contains("E+")
        || column >= limits::WIDEST_PAGE_OF_GRIDS && is_cell(value)
}

/// Whether it could be a cell of a grid, if only a bad one.
pub fn is_cell(value: &str) -> bool {
    let is_small = |number: f64| number.abs() < limits::SMALLEST_NUMBER_BESIDE_A_GRID;
    value.parse().is_ok_and(is_small) || value.chars().count() == 1
}
