//! From a survey to a table: its header, and the fields that it shows to the plan.

use std::ops::Range;
use std::sync::Arc;

use super::header::is_usual;
use super::record::{Table, read_column};
use super::split::{Delimiter, Extent};
use super::survey::Survey;
use crate::failure::{Failure, Result};
use crate::format::reader::Reader;
use crate::format::text::TextReader;
use crate::options::Options;
use crate::place::{Label, Locator};
use crate::plan::{Candidate, Evidence, Frame, Name, Plan, expect_named_fields, no_boards, select};
use crate::source::{BOM, Input, lines, without_bom};
use crate::value::{Seek, longest_run};

/// A table as its sample shows it.
pub struct Layout {
    table: Table,
    /// Titles and header.
    preamble: Extent,
    /// The number of records, if the first line gives it.
    declared: Option<u64>,
}

impl Survey<'_> {
    pub fn into_layout(self, file: &Arc<str>, options: &Options) -> Layout {
        let library = Options { columns: vec!["4".into()], ..options.clone() };
        let options = if !options.names_fields() && self.is_library() { &library } else { options };
        if !options.names_fields() {
            return self.layout(file, options, &[]);
        }
        // A flag may name a field with no board, or the first cell of a board that is spread.
        let chosen = self.named_fields(options);
        Self::with(self.sample, self.is_all, self.notation, self.delimiter, usize::MAX, &chosen)
            .layout(file, options, &chosen)
    }

    /// Whether it is a library of HoDoKu, as in `:0100:4:BOARD:111 140:412::`. Its later fields list
    /// candidates, 27 of which would pass for a board.
    fn is_library(&self) -> bool {
        let is_entry = |row: usize| {
            let is_technique =
                |field: &[u8]| field.iter().take_while(|byte| byte.is_ascii_digit()).count() == 4;
            let record = self.record(row);
            record.get(0) == Some(b"")
                && record.get(1).is_some_and(is_technique)
                && record.get(3).is_some_and(|board| board.len() >= 64)
                && !record.iter().skip(4).any(|field| longest_run(field) > 27)
        };
        self.delimiter == Delimiter::Byte(b':')
            && (0..self.rows.len()).filter(|&row| is_entry(row)).count() * 2 > self.rows.len()
    }

    /// Any line before the boards may be the header.
    fn named_fields(&self, options: &Options) -> Vec<usize> {
        let widest = self.columns.last().map_or(0, |(fields, _)| fields.end);
        let under = |names: Vec<String>| {
            let field =
                |index| Candidate::new(label(&names, index), index + 1, Evidence::default());
            let selection = select(&(0..widest).map(field).collect::<Vec<_>>(), options);
            let chosen = (0..widest).filter(|&index| selection.chosen[index].is_some());
            selection.unmatched.is_empty().then(|| chosen.collect())
        };
        let headers =
            (0..self.first.min(64)).map(|row| self.names(row)).chain(self.remarked_names());
        headers.chain([Vec::new()]).find_map(under).unwrap_or_default()
    }

    fn layout(&self, file: &Arc<str>, options: &Options, chosen: &[usize]) -> Layout {
        let mut boards: Vec<usize> = self.board_columns().map(|(fields, _)| fields.start).collect();
        if boards.is_empty() && !self.rows.is_empty() {
            let first = self.record(0);
            boards.extend(
                (0..first.fields.len()).filter(|&field| first.get(field).is_some_and(is_usual)),
            );
        }
        let boards = if boards.is_empty() { chosen } else { &boards };
        let (skipped, has_header) =
            if boards.is_empty() { (0, false) } else { self.preamble(boards) };
        let declared = self.declared_count();
        let skipped = skipped.max(declared.iter().len());
        let header = has_header.then(|| self.names(skipped - 1)).or_else(|| self.remarked_names());
        let names = self.aligned(header.clone().unwrap_or_default(), boards);

        let is_sole = self.columns.len() == 1;
        let mut candidates: Vec<Candidate> = (self.columns.iter())
            .map(|(fields, evidence)| {
                let label = match label(&names, fields.start) {
                    Label::Number(_) if is_sole => Label::Sole,
                    label => label,
                };
                Candidate::new(label, fields.start + 1, evidence.clone())
            })
            .collect();
        let manner = self.manner();
        for row in skipped..self.first {
            let record = self.record(row);
            let present =
                self.columns.iter().take_while(|(fields, _)| fields.start < record.fields.len());
            for ((fields, _), candidate) in present.zip(&mut candidates) {
                candidate
                    .evidence
                    .add(row as u64, &read_column(record, fields.clone(), manner, Seek::Either).0);
            }
        }
        // A field beyond the header is watched, and is no column. A header that does not reach the
        // first board is only a title.
        let mut fields: Vec<_> = self.columns.iter().map(|(fields, _)| fields.clone()).collect();
        let is_beyond =
            |last: &Range<usize>| last.start >= names.len() && !chosen.contains(&last.start);
        let is_bounded = boards.first().is_some_and(|&first| first < names.len())
            && (names.len() > 1 || is_usual(names[0].as_bytes()) && self.width == 1);
        while is_bounded && fields.last().is_some_and(is_beyond) {
            (_, _) = (fields.pop(), candidates.pop());
        }

        let bom = if self.sample.starts_with(BOM) { BOM.len() } else { 0 };
        let preamble = skipped
            .checked_sub(1)
            .map_or(Extent { bytes: bom, lines: 0 }, |last| self.rows[last].end);
        let table = Table {
            plan: Arc::new(Plan::new(file, Locator::Line, &candidates, options)),
            delimiter: self.delimiter,
            manner,
            header: header.map(|_| {
                skipped
                    .checked_sub(1)
                    .map_or(Vec::new(), |row| self.record(row).iter().map(<[u8]>::to_vec).collect())
            }),
            is_bounded,
            fields,
            candidates,
            options: options.clone(),
            is_sheet: false,
        };
        Layout { table, preamble, declared }
    }

    fn names(&self, row: usize) -> Vec<String> {
        let name = |name| String::from_utf8_lossy(name).replace("\"\"", "\"");
        let mut names: Vec<String> = self.record(row).iter().map(name).collect();
        // Above bare lines, the whole header is one name.
        if self.delimiter == Delimiter::Any && self.width == 1 {
            names = vec![names.join(" ")];
        }
        names[0] = names[0].strip_prefix('#').map_or(&*names[0], str::trim_start).into();
        names
    }

    /// The names in a comment right above the first row, as NumPy writes them between spaces.
    fn remarked_names(&self) -> Option<Vec<String>> {
        let above = lines(&self.sample[..self.rows.first()?.start], true).last()?;
        let words = String::from_utf8_lossy(without_bom(above).strip_prefix(b"# ")?).into_owned();
        let names: Vec<String> = words.split_whitespace().map(String::from).collect();
        let has_role = |name: &String| Name::of(std::slice::from_ref(name)).hint.is_some();
        (self.width > 1
            && names.len() == self.width
            && names.iter().filter(|name| has_role(name)).count() > 1)
            .then_some(names)
    }

    /// R leaves the column of row names out of the header.
    fn aligned(&self, mut names: Vec<String>, boards: &[usize]) -> Vec<String> {
        let is_astray = |index: usize| {
            is_usual(names[index].as_bytes())
                && !boards.contains(&index)
                && boards.contains(&(index + 1))
        };
        if names.len() + 1 == self.width && (0..names.len().min(64)).any(is_astray) {
            names.insert(0, String::new());
        }
        names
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

fn label(names: &[String], index: usize) -> Label {
    let name = names.get(index).filter(|name| !name.is_empty());
    name.map_or(Label::Number(index + 1), |name| Label::Name(name.as_str().into()))
}

impl Layout {
    /// A longer sample of the same table, if its delimiter has shown boards.
    pub fn survey<'a>(&self, sample: &'a [u8], is_all: bool) -> Option<Survey<'a>> {
        let Table { candidates, delimiter, options, manner, .. } = &self.table;
        let is_settled = manner.width > 1
            && candidates.iter().any(|candidate| candidate.evidence.shows_a_board());
        is_settled
            .then(|| Survey::with(sample, is_all, options.notation(), *delimiter, usize::MAX, &[]))
    }

    pub fn is_in_doubt(&self) -> bool {
        self.table.plan.is_in_doubt(&self.table.candidates, &self.table.options)
    }

    /// Why it is no table of boards, if it is none.
    pub fn flaw(&self) -> Option<Failure> {
        let Table { plan, candidates, options, .. } = &self.table;
        let unnamed = expect_named_fields(candidates, options).err();
        unnamed.or_else(|| plan.fields.is_empty().then(|| no_boards(candidates)))
    }

    pub fn open(mut self, mut input: Input) -> Result<Box<dyn Reader>> {
        input.peek(self.preamble.bytes)?;
        let header = input.consume(self.preamble.bytes);
        let titles = self.preamble.lines
            - u64::from(self.table.header.is_some() || self.declared.is_some())
                .min(self.preamble.lines);
        // A count would be wrong above only some of the records.
        let header = if self.declared.is_none() { header.to_vec() } else { Vec::new() };
        let plan = Arc::make_mut(&mut self.table.plan);
        plan.frame = Frame::text(header, &input);
        (plan.titles, self.table.is_sheet) = (titles, input.is_sheet);
        let tuning = self.table.options.unstable.clone();
        let mut reader = TextReader::new(input, self.table, &tuning);
        (reader.cursor.lines, reader.declared) = (self.preamble.lines, self.declared);
        Ok(Box::new(reader))
    }
}
