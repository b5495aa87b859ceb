//! The puzzles that have been met, and where.

use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::sync::Arc;

use sudoku_check::Verdict;
use tempfile::SpooledTempFile;

use super::judge::{Flaw, Judgement};
use crate::copies::{Index, Printer};
use crate::limits::MIB;
use crate::place::{Location, Locator};
use crate::plan::{Field, Plan};
use crate::sheet::{Detour, Rows, Sheet};
use crate::summary::Reason;

/// Where each duplicate of a sheet was first met, by row and column.
#[derive(Default)]
pub struct Originals {
    places: Vec<((usize, usize), Location)>,
    pub are_symmetric: bool,
}

impl Originals {
    pub fn new(are_symmetric: bool) -> Self {
        Self { places: Vec::new(), are_symmetric }
    }

    pub fn of(&self, row: usize, column: usize) -> Option<Location> {
        let found = self.places.binary_search_by_key(&(row, column), |(value, _)| *value);
        found.ok().map(|found| self.places[found].1.clone())
    }
}

/// Replaces the prints of a judged sheet by those of its well-formed puzzles.
pub fn print(printer: &Printer, Sheet { text, rows }: &Sheet, judgement: &mut Judgement) {
    let puzzles: Vec<usize> = rows.plan.puzzles().collect();
    judgement.prints.clear();
    for row in 0..rows.len {
        for &column in &puzzles {
            let own = &rows.columns[column];
            if judgement.verdicts[column][row] != Verdict::Malformed && !own.is_gap(row) {
                judgement.prints.push((
                    printer.print(&own.digits(text, row)),
                    row as u32,
                    column as u32,
                ));
            }
        }
    }
}

/// Packed, so that with its puzzle it takes 54 bytes.
#[derive(Clone, Copy)]
#[repr(Rust, packed)]
struct Seen {
    /// Whether `number` is the offset of its number and its own path, among the paths.
    has_path: bool,
    field: u32,
    number: u64,
}

pub struct Duplicates {
    index: Index<Seen>,
    /// Every field so far. The last are those of `plan`.
    fields: Vec<(Field, Locator)>,
    plan: Arc<Plan>,
    /// Paths in JSON have any length, so they go to a temporary file.
    paths: BufWriter<SpooledTempFile>,
    paths_length: u64,
}

impl Duplicates {
    pub fn new() -> Self {
        let paths = BufWriter::new(SpooledTempFile::new(MIB));
        Self {
            index: Index::default(),
            fields: Vec::new(),
            plan: Plan::empty(),
            paths,
            paths_length: 0,
        }
    }

    /// Adds a flaw for each puzzle of a sheet that is known, and gives their number. Where they
    /// were first met is worked out only for `originals`. If it `learns`, the others become known.
    pub fn note(
        &mut self,
        rows: &Rows,
        judgement: &mut Judgement,
        mut originals: Option<&mut Originals>,
        learns: bool,
    ) -> io::Result<u64> {
        let flaws = judgement.flaws.len();
        if !Arc::ptr_eq(&self.plan, &rows.plan) {
            self.plan = rows.plan.clone();
            self.fields.extend(
                rows.plan.fields.iter().map(|field| (field.clone(), rows.plan.locator.clone())),
            );
        }
        self.index.reserve(judgement.prints.len())?;
        for prints in judgement.prints.chunks(64) {
            self.index.fetch_ahead(prints.iter().map(|(print, ..)| print));
            for &(ref print, row, column) in prints {
                match self.index.find(print) {
                    Ok(&first) => {
                        judgement.flaws.push(Flaw {
                            row,
                            column,
                            reason: Reason::Duplicate,
                            mismatch: None,
                        });
                        if let Some(originals) = &mut originals {
                            originals
                                .places
                                .push(((row as usize, column as usize), self.recall(first)?));
                        }
                    }
                    Err(vacancy) if learns => {
                        let seen = self.place(rows, row as usize, column as usize)?;
                        self.index.insert(vacancy, print, seen);
                    }
                    Err(_) => {}
                }
            }
        }
        Ok((judgement.flaws.len() - flaws) as u64)
    }

    #[inline]
    fn place(&mut self, rows: &Rows, row: usize, column: usize) -> io::Result<Seen> {
        let (field, number) =
            ((self.fields.len() - rows.columns.len() + column) as u32, rows.number(row));
        let Some(Detour::Path(path)) = rows.columns[column].detour(row) else {
            return Ok(Seen { has_path: false, field, number });
        };
        self.paths.write_all(&number.to_le_bytes())?;
        self.paths.write_all(&(path.len() as u64).to_le_bytes())?;
        self.paths.write_all(path.as_bytes())?;
        let end = self.paths_length + 16 + path.len() as u64;
        Ok(Seen { has_path: true, field, number: std::mem::replace(&mut self.paths_length, end) })
    }

    fn recall(&mut self, Seen { has_path, field, mut number }: Seen) -> io::Result<Location> {
        let (field, locator) = &self.fields[field as usize];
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
            place: locator.place(&field.file, number, &path),
            field: field.label.clone(),
        })
    }
}
