//! Remembering every distinct puzzle, in under 100 bytes each.

use std::hash::BuildHasher;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::sync::Arc;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use sudoku_check::{Board, PackedBoard, Verdict};
use tempfile::SpooledTempFile;

use super::judge::{Flaw, Judgement};
use crate::limits::MIB;
use crate::place::Location;
use crate::plan::{Plan, Role};
use crate::sheet::{Detour, Sheet};
use crate::summary::Reason;

/// Where each duplicate of a sheet was first met, by row and column.
#[derive(Default)]
pub struct Originals(Vec<((usize, usize), Location)>);

impl Originals {
    pub fn of(&self, row: usize, column: usize) -> Option<Location> {
        self.0
            .binary_search_by_key(&(row, column), |(value, _)| *value)
            .ok()
            .map(|found| self.0[found].1.clone())
    }
}

/// 56 bytes. The table adds 9 a slot, and has at most 3.5 slots a puzzle while it grows.
struct Seen {
    board: PackedBoard,
    /// Whether `number` is the offset of its number and its own path, among the paths.
    has_path: bool,
    field: u32,
    number: u64,
}

pub struct Duplicates {
    seen: Vec<Seen>,
    table: HashTable<usize>,
    hasher: foldhash::fast::RandomState,
    /// Every field so far, as its plan and its index in that.
    fields: Vec<(Arc<Plan>, usize)>,
    /// Paths in JSON have any length, so they go to a temporary file.
    paths: BufWriter<SpooledTempFile>,
    paths_length: u64,
}

impl Duplicates {
    pub fn new() -> Self {
        let (seen, table, hasher, fields) = Default::default();
        Self {
            seen,
            table,
            hasher,
            fields,
            paths: BufWriter::new(SpooledTempFile::new(MIB)),
            paths_length: 0,
        }
    }

    /// Remembers the puzzles of a sheet, and adds a flaw for each that came before. Gives their
    /// number. Where they were first met is worked out only for `originals`.
    pub fn note(
        &mut self,
        sheet: &Sheet,
        judgement: &mut Judgement,
        mut originals: Option<&mut Originals>,
    ) -> io::Result<u64> {
        let Sheet { text, rows } = sheet;
        if !self.fields.last().is_some_and(|(plan, _)| Arc::ptr_eq(plan, &rows.plan)) {
            self.fields.extend((0..rows.columns.len()).map(|column| (rows.plan.clone(), column)));
        }
        let (first_field, mut count) = (self.fields.len() - rows.columns.len(), 0);
        let puzzles: Vec<usize> = (0..rows.columns.len())
            .filter(|&column| rows.plan.fields[column].role == Role::Puzzle)
            .collect();
        for (row, &index) in
            (0..rows.len).flat_map(|row| puzzles.iter().map(move |column| (row, column)))
        {
            let column = &rows.columns[index];
            let is_board =
                judgement.verdicts[index][row] != Verdict::Malformed && !column.is_gap(row);
            let Some(board) =
                Board::from_digits(&column.digits(text, row)).ok().filter(|_| is_board)
            else {
                continue;
            };
            let (board, seen) = (PackedBoard::pack(&board), &self.seen);
            let hash = |board: &PackedBoard| self.hasher.hash_one(board);
            match self.table.entry(
                hash(&board),
                |&other| seen[other].board == board,
                |&other| hash(&seen[other].board),
            ) {
                Entry::Occupied(first) => {
                    let first = *first.get();
                    judgement.flaws.push(Flaw {
                        row: row as u32,
                        column: index as u32,
                        reason: Reason::Duplicate,
                        mismatch: None,
                    });
                    count += 1;
                    if let Some(originals) = &mut originals {
                        originals.0.push(((row, index), self.recall(first)?));
                    }
                }
                Entry::Vacant(slot) => {
                    slot.insert(seen.len());
                    let (has_path, number) = match column.detour(row) {
                        Some(Detour::Path(path)) => (true, self.keep_path(rows.number(row), path)?),
                        _ => (false, rows.number(row)),
                    };
                    self.seen.push(Seen {
                        board,
                        has_path,
                        field: (first_field + index) as u32,
                        number,
                    });
                }
            }
        }
        Ok(count)
    }

    fn keep_path(&mut self, number: u64, path: &str) -> io::Result<u64> {
        self.paths.write_all(&number.to_le_bytes())?;
        self.paths.write_all(&(path.len() as u64).to_le_bytes())?;
        self.paths.write_all(path.as_bytes())?;
        let end = self.paths_length + 16 + path.len() as u64;
        Ok(std::mem::replace(&mut self.paths_length, end))
    }

    fn recall(&mut self, index: usize) -> io::Result<Location> {
        let Seen { has_path, field, mut number, .. } = self.seen[index];
        let (plan, column) = &self.fields[field as usize];
        let field = &plan.fields[*column];
        let mut path = if has_path { String::new() } else { field.within.clone() };
        if has_path {
            self.paths.seek(SeekFrom::Start(number))?;
            let mut head = [[0; 8]; 2];
            self.paths.get_mut().read_exact(head.as_flattened_mut())?;
            number = u64::from_le_bytes(head[0]);
            Read::take(self.paths.get_mut(), u64::from_le_bytes(head[1]))
                .read_to_string(&mut path)?;
            self.paths.seek(SeekFrom::End(0))?;
        }
        Ok(Location {
            place: plan.locator.place(&field.file, number, &path),
            field: field.label.clone(),
        })
    }
}
