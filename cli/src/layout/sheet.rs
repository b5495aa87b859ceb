//! A run of boards with their places: what every layout gives.

use std::sync::Arc;

use super::Sink;
use super::board::{Damage, Digits};
use crate::failure::Result;

/// What a field is called.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Label {
    /// The only field there is, as of a grid or a bare line.
    Sole,
    /// From 1.
    Number(usize),
    Name(Arc<str>),
}

/// A field of one file.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Field {
    pub file: Arc<str>,
    pub label: Label,
    /// Whether it holds solutions, which are no puzzles even when they are not paired.
    pub holds_solutions: bool,
}

impl Field {
    pub fn new(file: &Arc<str>, label: Label, holds_solutions: bool) -> Arc<Self> {
        Arc::new(Self { file: file.clone(), label, holds_solutions })
    }
}

#[derive(Clone)]
pub enum Place {
    /// From 1.
    Line(u64),
    /// From 0, in an array or a Parquet file.
    Index(u64),
    /// Within a JSON document, or within that line of JSON Lines.
    Path(Option<u64>, Box<str>),
}

#[derive(Clone)]
pub struct Entry {
    pub place: Place,
    /// An index into the sheet's `fields`.
    pub field: usize,
    /// For a solution, the index of its puzzle in the sheet.
    pub puzzle: Option<usize>,
    pub damage: Option<Box<Damage>>,
}

/// Where a record ends, in the sheet's `text` and `entries`. Comments are records with no board.
pub struct RecordEnd {
    pub text: usize,
    pub entries: usize,
}

/// What the summary owns up to.
#[derive(Clone, Copy, Default)]
pub struct Notes {
    /// Records without a header that lack their later board fields.
    pub short_records: u64,
    /// Solutions with no puzzle to be held against.
    pub unpaired: u64,
    /// Lines of text with no board, where boards are picked out of text.
    pub other_lines: u64,
}

#[derive(Default)]
pub struct Sheet {
    /// One for each entry. A damaged board has cells that are malformed.
    pub boards: Vec<Digits>,
    pub entries: Vec<Entry>,
    pub fields: Vec<Arc<Field>>,
    pub notes: Notes,
    /// Empty, like `records`, unless records are to be written out.
    pub text: Vec<u8>,
    pub records: Vec<RecordEnd>,
}

impl Sheet {
    pub fn with_capacity(boards: usize) -> Self {
        Self {
            boards: Vec::with_capacity(boards),
            entries: Vec::with_capacity(boards),
            ..Self::default()
        }
    }

    /// Adds a board, and gives its index.
    pub fn push(
        &mut self,
        field: &Arc<Field>,
        place: Place,
        board: Result<Digits, Damage>,
    ) -> usize {
        let known = self.fields.iter().position(|known| known == field);
        let field = known.unwrap_or_else(|| {
            self.fields.push(field.clone());
            self.fields.len() - 1
        });
        self.boards.push(*board.as_ref().unwrap_or(&[u8::MAX; 81]));
        self.entries.push(Entry { place, field, puzzle: None, damage: board.err().map(Box::new) });
        self.entries.len() - 1
    }

    /// Makes `text` the record of the boards added since the last one.
    pub fn end_record(&mut self, text: &[u8]) {
        self.text.extend_from_slice(text);
        self.records.push(RecordEnd { text: self.text.len(), entries: self.entries.len() });
    }

    /// Whether it should be handed on before another record is added.
    pub fn is_full(&self) -> bool {
        self.entries.len().max(self.records.len()) >= 4096 || self.text.len() >= crate::limits::MIB
    }

    pub fn hand_on_if_full(&mut self, sink: &mut dyn Sink) -> Result<()> {
        if self.is_full() { sink.take(self) } else { Ok(()) }
    }

    pub fn field_of(&self, entry: &Entry) -> &Arc<Field> {
        &self.fields[entry.field]
    }

    /// Turns lines counted from the start of a block into lines of the file.
    pub fn shift_lines(&mut self, lines_before: u64) {
        for entry in &mut self.entries {
            if let Place::Line(line) = &mut entry.place {
                *line += lines_before;
            }
        }
    }

    pub fn clear(&mut self) {
        self.boards.clear();
        self.entries.clear();
        self.fields.clear();
        self.text.clear();
        self.records.clear();
        self.notes = Notes::default();
    }
}

/// Lends a sheet to `reader`, and hands on what is left in it even if the reader fails.
pub fn fill(
    sink: &mut dyn Sink,
    reader: impl FnOnce(&mut Sheet, &mut dyn Sink) -> Result<()>,
) -> Result<()> {
    let mut sheet = Sheet::default();
    let outcome = reader(&mut sheet, sink);
    sink.take(&mut sheet).and(outcome)
}
