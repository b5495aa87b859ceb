//! What stands above the records of a table: titles, a header, or their count.

use super::header::{Preamble, is_usual};
use super::split::{Delimiter, SplitLength};
use super::survey::TableSurvey;
use crate::limits;
use crate::names::Name;
use crate::place::Label;
use crate::source::{BOM, lines, without_bom};

pub struct Heading {
    /// How many rows of the sample it takes.
    pub rows: usize,
    /// How far it reaches, with any BOM and comments before it.
    pub extent: SplitLength,
    /// If it has names, the fields of its last row, by which a repeat of the header is known.
    pub header: Option<Vec<Vec<u8>>>,
    /// The name of each field, as far as there are any.
    pub names: Vec<String>,
    /// The number of records, if the first line gives it.
    pub declared: Option<u64>,
}

impl TableSurvey<'_> {
    /// `boards` are the first fields of the boards.
    pub(super) fn heading(&self, boards: &[usize]) -> Heading {
        let preamble = if boards.is_empty() { Preamble::default() } else { self.preamble(boards) };
        let declared = self.declared_count();
        let rows = preamble.rows.max(usize::from(declared.is_some()));
        let names = preamble.header().map(|row| self.names(row)).or_else(|| self.remarked_names());
        let (extent, last_row) = match rows.checked_sub(1) {
            Some(last) => (self.rows[last].end, self.record(last).iter().map(Vec::from).collect()),
            None if self.sample.text.starts_with(BOM) => {
                (SplitLength { bytes: BOM.len(), lines: 0 }, vec![])
            }
            None => (SplitLength::default(), vec![]),
        };
        let may_repeat = preamble.header().is_some_and(|row| self.may_repeat(row));
        let last_row = if may_repeat { last_row } else { Vec::new() };
        Heading {
            rows,
            extent,
            header: names.is_some().then_some(last_row),
            names: self.aligned(names.unwrap_or_default(), boards),
            declared,
        }
    }

    /// Whether the header, if it comes again, is a header again. Among bare boards, a word such as
    /// `timeout` stands for a lost board, unless it stands above every one.
    fn may_repeat(&self, header: usize) -> bool {
        let mut boards = (1..self.rows.len()).filter(|&row| self.rows[row].has_board);
        let heads_each =
            boards.clone().count() > 1 && boards.all(|row| self.line(row - 1) == self.line(header));
        !self.has_bare_boards() || heads_each || self.record(header).iter().any(is_usual)
    }

    /// The names that each line before the boards would give, if it were the header.
    pub(super) fn possible_headers(&self) -> impl Iterator<Item = Vec<String>> {
        let rows = 0..self.first.min(limits::HEADERS_TRIED);
        rows.map(|row| self.names(row)).chain(self.remarked_names())
    }

    fn names(&self, row: usize) -> Vec<String> {
        let name = |name| String::from_utf8_lossy(name).replace("\"\"", "\"");
        let mut names: Vec<String> = self.record(row).iter().map(name).collect();
        // Above bare lines, the whole header is one name.
        if self.delimiter == Delimiter::Any && self.width == 1 {
            names = vec![names.join(" ")];
        }
        if let Some(unmarked) = names[0].strip_prefix('#') {
            names[0] = unmarked.trim_start().into();
        }
        names
    }

    /// The names in a comment right above the first row, as NumPy writes them between spaces. Two
    /// of them must give a role, or it is a comment like any other.
    fn remarked_names(&self) -> Option<Vec<String>> {
        let above = lines(&self.sample.text[..self.rows.first()?.start], true).last()?;
        let words = String::from_utf8_lossy(without_bom(above).strip_prefix(b"# ")?);
        let names: Vec<String> = words.split_whitespace().map(String::from).collect();
        let has_role = |name: &&String| Name::hint_of(name).is_some();
        (names.len() == self.width && names.iter().filter(has_role).count() > 1).then_some(names)
    }

    /// R leaves the column of row names out of the header, so each name stands a field too far left.
    fn aligned(&self, mut names: Vec<String>, boards: &[usize]) -> Vec<String> {
        let is_astray = |(index, name): (usize, &String)| {
            is_usual(name.as_bytes()) && !boards.contains(&index) && boards.contains(&(index + 1))
        };
        let lacks_one = names.len() + 1 == self.width;
        if lacks_one && names.iter().enumerate().take(limits::NAMES_TRIED).any(is_astray) {
            names.insert(0, String::new());
        }
        names
    }

    /// Some lists start with their length. A number that cannot be that is a damaged board.
    fn declared_count(&self) -> Option<u64> {
        if self.first != 1 {
            return None;
        }
        let [number] = &self.names(0)[..] else { return None };
        let count = u64::from(number.parse::<u32>().ok()?);
        let seen = self.rows.len() as u64 - 1;
        let fits = if self.sample.is_all { count == seen } else { count >= seen };
        (fits && !number.starts_with('0')).then_some(count)
    }
}

impl Heading {
    /// Its lines of other text, which are all but the one with the names or the count.
    pub fn titles(&self) -> u64 {
        let has_own_line = self.header.is_some() || self.declared.is_some();
        self.extent.lines.saturating_sub(has_own_line.into())
    }
}

/// What the field at `index` is called under these names.
pub fn label(names: &[String], index: usize) -> Label {
    match names.get(index) {
        Some(name) if !name.is_empty() => Label::Name(name.as_str().into()),
        _ => Label::Number(index + 1),
    }
}
