//! Remembering every distinct puzzle, in under 100 bytes each.

use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::sync::Arc;

use tempfile::SpooledTempFile;

use super::judge::{Flaw, Judgement};
use super::print::{Packed, Print};
use crate::limits::MIB;
use crate::place::Location;
use crate::plan::Plan;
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

/// 56 bytes. The table adds 8 a slot, and has at most 4 slots a puzzle while it grows.
struct Seen {
    board: Packed,
    /// Whether `number` is the offset of its number and its own path, among the paths.
    has_path: bool,
    field: u32,
    number: u64,
}

/// Open addressing. A slot has a hash above an index from 1, and the top bits of the hash are its
/// home. So the table grows in one pass from end to end, with no look at the puzzles.
struct Table(Vec<u64>);

impl Table {
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.0.len() as u64) >> 32) as usize
    }

    /// The index with this hash that `is_it`, or else the empty slot for it.
    #[inline]
    fn find(&self, hash: u32, mut is_it: impl FnMut(usize) -> bool) -> Result<usize, usize> {
        let mut at = self.home(hash);
        loop {
            match ((self.0[at] >> 32) as u32, self.0[at] as u32 as usize) {
                (_, 0) => return Err(at),
                (own, index) if own == hash && is_it(index - 1) => return Ok(index - 1),
                _ => at = (at + 1) & (self.0.len() - 1),
            }
        }
    }

    fn reserve(&mut self, count: usize) {
        if count > self.0.len() / 4 * 3 {
            let slots =
                std::mem::replace(&mut self.0, vec![0; (count / 3 * 4 + 8).next_power_of_two()]);
            for slot in slots.into_iter().filter(|&slot| slot != 0) {
                if let Err(at) = self.find((slot >> 32) as u32, |_| false) {
                    self.0[at] = slot;
                }
            }
        }
    }
}

pub struct Duplicates {
    seen: Vec<Seen>,
    table: Table,
    /// Every field so far, as its plan and its index in that.
    fields: Vec<(Arc<Plan>, usize)>,
    /// Paths in JSON have any length, so they go to a temporary file.
    paths: BufWriter<SpooledTempFile>,
    paths_length: u64,
}

impl Duplicates {
    pub fn new() -> Self {
        let paths = BufWriter::new(SpooledTempFile::new(MIB));
        Self {
            seen: Vec::new(),
            table: Table(Vec::new()),
            fields: Vec::new(),
            paths,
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
        let (rows, flaws) = (&sheet.rows, judgement.flaws.len());
        if self.seen.len() + judgement.prints.len() > 3 << 30 {
            return Err(io::Error::other(
                "there are more distinct puzzles than the limit of 3 billion",
            ));
        }
        if !self.fields.last().is_some_and(|(plan, _)| Arc::ptr_eq(plan, &rows.plan)) {
            self.fields.extend((0..rows.columns.len()).map(|column| (rows.plan.clone(), column)));
        }
        let first_field = (self.fields.len() - rows.columns.len()) as u32;
        self.table.reserve(self.seen.len() + judgement.prints.len());
        for prints in judgement.prints.chunks(64) {
            // Loads that do not depend on one another wait for memory together.
            std::hint::black_box(
                prints.iter().fold(0, |any, print| any | self.table.0[self.table.home(print.hash)]),
            );
            for &Print { board, hash, row, column } in prints {
                let (value, own) =
                    ((row as usize, column as usize), &rows.columns[column as usize]);
                match self.table.find(hash, |index| self.seen[index].board == board) {
                    Ok(first) => {
                        judgement.flaws.push(Flaw {
                            row,
                            column,
                            reason: Reason::Duplicate,
                            mismatch: None,
                        });
                        if let Some(originals) = &mut originals {
                            originals.0.push((value, self.recall(first)?));
                        }
                    }
                    Err(slot) => {
                        let (has_path, number) = match own.detour(value.0) {
                            Some(Detour::Path(path)) => {
                                (true, self.keep_path(rows.number(value.0), path)?)
                            }
                            _ => (false, rows.number(value.0)),
                        };
                        self.seen.push(Seen {
                            board,
                            has_path,
                            field: first_field + column,
                            number,
                        });
                        self.table.0[slot] = u64::from(hash) << 32 | self.seen.len() as u64;
                    }
                }
            }
        }
        Ok((judgement.flaws.len() - flaws) as u64)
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
