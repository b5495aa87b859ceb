//! Remembering every distinct puzzle, in under 100 bytes each.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::sync::Arc;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use sudoku_check::{Board, PackedBoard};
use tempfile::SpooledTempFile;

use crate::layout::{Field, Place};
use crate::limits::MIB;

/// 56 bytes. The table adds 9 a slot, and has at most 3.5 slots a puzzle while it grows.
struct Seen {
    board: PackedBoard,
    kind: PlaceKind,
    field: u32,
    /// A line, an index, or the offset of a path.
    number: u64,
}

#[derive(Clone, Copy)]
enum PlaceKind {
    Line,
    Index,
    Path,
}

pub struct Duplicates {
    seen: Vec<Seen>,
    table: HashTable<usize>,
    hasher: RandomState,
    fields: Vec<Arc<Field>>,
    field_numbers: HashMap<Arc<Field>, u32>,
    /// JSON paths have any length, so they go to a temporary file.
    paths: BufWriter<SpooledTempFile>,
    paths_length: u64,
}

impl Default for Duplicates {
    fn default() -> Self {
        Self {
            seen: Vec::new(),
            table: HashTable::new(),
            hasher: RandomState::new(),
            fields: Vec::new(),
            field_numbers: HashMap::new(),
            paths: BufWriter::new(SpooledTempFile::new(MIB)),
            paths_length: 0,
        }
    }
}

impl Duplicates {
    /// A number for the field, to be given to [`note`](Self::note).
    pub fn number(&mut self, field: &Arc<Field>) -> u32 {
        *self.field_numbers.entry(field.clone()).or_insert_with(|| {
            self.fields.push(field.clone());
            self.fields.len() as u32 - 1
        })
    }

    /// Remembers a puzzle, or gives where it was first met.
    pub fn note(
        &mut self,
        board: &Board,
        field: u32,
        place: &Place,
    ) -> io::Result<Option<(Field, Place)>> {
        let (board, seen) = (PackedBoard::pack(board), &self.seen);
        let hash = |board: &PackedBoard| self.hasher.hash_one(board);
        match self.table.entry(
            hash(&board),
            |&index| seen[index].board == board,
            |&index| hash(&seen[index].board),
        ) {
            Entry::Occupied(first) => {
                let first = *first.get();
                return self.recall(first).map(Some);
            }
            Entry::Vacant(slot) => slot.insert(seen.len()),
        };
        let (kind, number) = match place {
            Place::Line(line) => (PlaceKind::Line, *line),
            Place::Index(index) => (PlaceKind::Index, *index),
            Place::Path(line, path) => {
                self.paths.write_all(&line.unwrap_or(0).to_le_bytes())?;
                self.paths.write_all(&(path.len() as u64).to_le_bytes())?;
                self.paths.write_all(path.as_bytes())?;
                let end = self.paths_length + 16 + path.len() as u64;
                (PlaceKind::Path, std::mem::replace(&mut self.paths_length, end))
            }
        };
        self.seen.push(Seen { board, kind, field, number });
        Ok(None)
    }

    fn recall(&mut self, index: usize) -> io::Result<(Field, Place)> {
        let Seen { kind, field, number, .. } = self.seen[index];
        let place = match kind {
            PlaceKind::Line => Place::Line(number),
            PlaceKind::Index => Place::Index(number),
            PlaceKind::Path => {
                self.paths.seek(SeekFrom::Start(number))?;
                let (mut head, mut path) = ([[0; 8]; 2], String::new());
                self.paths.get_mut().read_exact(head.as_flattened_mut())?;
                let [line, length] = head.map(u64::from_le_bytes);
                Read::take(self.paths.get_mut(), length).read_to_string(&mut path)?;
                self.paths.seek(SeekFrom::End(0))?;
                Place::Path((line > 0).then_some(line), path.into())
            }
        };
        Ok(((*self.fields[field as usize]).clone(), place))
    }
}
