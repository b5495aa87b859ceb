//! The puzzles that have been met, and where.

use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::sync::Arc;

use tempfile::SpooledTempFile;

use super::judge::{Flaw, Judgement, PrintedPuzzle};
use crate::copies::{FETCHED_AT_ONCE, Printer, PuzzleIndex};
use crate::limits::MIB;
use crate::options::{Options, Purpose};
use crate::place::{Label, Location, Locator};
use crate::plan::{Field, Plan};
use crate::reason::Reason;
use crate::sheet::{Detour, Rows, Sheet};

/// Replaces the prints of a judged sheet by those of the well-formed boards that are asked about.
pub fn print(printer: &Printer, sheet: &Sheet, judgement: &mut Judgement, options: &Options) {
    let Sheet { text, rows } = sheet;
    let puzzles: Vec<usize> = match options.purpose {
        Purpose::RememberAll => (0..rows.columns.len()).collect(),
        Purpose::Check | Purpose::RememberPuzzles => rows.plan.asked_about().collect(),
    };
    judgement.prints.clear();
    for row in 0..rows.len {
        for &column in &puzzles {
            if judgement.columns[column].statuses[row].is_board() {
                let print = printer.print(&rows.columns[column].digits(text, row));
                let (row, column) = (row as u32, column as u32);
                judgement.prints.push(PrintedPuzzle { print, row, column });
            }
        }
    }
    let column = puzzles.first().map_or(0, |&column| column as u32);
    for (row, puzzle) in rows.quoted.iter().filter(|(row, _)| (*row as usize) < rows.len) {
        judgement.prints.push(PrintedPuzzle { print: printer.print(puzzle), row: *row, column });
    }
}

/// Where each duplicate of a sheet was first met.
#[derive(Default)]
pub struct Originals {
    /// In the order of rows, and within a row of columns.
    duplicates: Vec<Duplicate>,
    /// Whether a copy under the symmetries of Sudoku counts as a duplicate.
    pub are_symmetric: bool,
}

struct Duplicate {
    row: u32,
    column: u32,
    original: Location,
}

impl Originals {
    pub fn new(are_symmetric: bool) -> Self {
        Self { duplicates: Vec::new(), are_symmetric }
    }

    /// Where the puzzle with this flaw was first met.
    pub fn of(&self, flaw: &Flaw) -> Option<Location> {
        let key = |duplicate: &Duplicate| (duplicate.row, duplicate.column);
        let found = self.duplicates.binary_search_by_key(&(flaw.row, flaw.column), key).ok()?;
        Some(self.duplicates[found].original.clone())
    }
}

/// Where a puzzle was first met. It is packed, so that with its puzzle it takes 54 bytes.
#[derive(Clone, Copy)]
#[repr(Rust, packed)]
struct FirstPlace {
    /// Whether the puzzle has a JSON path of its own, and not the usual one of its field.
    has_path: bool,
    /// An index into [`Duplicates::fields`].
    field: u32,
    /// The number of its line or item. With a path, this is its offset in [`Paths`] instead.
    number: u64,
}

/// What is needed of a field to say where one of its puzzles is.
struct FieldAddress {
    file: Arc<str>,
    locator: Locator,
    within: String,
    label: Label,
}

/// The puzzles that are known so far in a run.
pub struct Duplicates {
    index: PuzzleIndex<FirstPlace>,
    /// Every field so far. The last are those of `plan`.
    fields: Vec<FieldAddress>,
    /// The plan of the last sheet.
    plan: Arc<Plan>,
    paths: Paths,
}

impl Duplicates {
    pub fn new() -> Self {
        Self {
            index: PuzzleIndex::default(),
            fields: Vec::new(),
            plan: Plan::empty(),
            paths: Paths::new(),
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
        self.follow(&rows.plan);
        self.index.reserve(judgement.prints.len())?;
        let mut count = 0;
        for puzzles in judgement.prints.chunks(FETCHED_AT_ONCE) {
            self.index.fetch_ahead(puzzles.iter().map(|puzzle| &puzzle.print));
            for &PrintedPuzzle { ref print, row, column } in puzzles {
                match self.index.find(print) {
                    Ok(&first) => {
                        count += 1;
                        let reason = Reason::Duplicate;
                        judgement.flaws.push(Flaw::new(row, column, reason));
                        if let Some(originals) = &mut originals {
                            let original = self.recall(first)?;
                            originals.duplicates.push(Duplicate { row, column, original });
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
        Ok(count)
    }

    /// Takes in the fields of a plan, unless the last sheet had the same one.
    fn follow(&mut self, plan: &Arc<Plan>) {
        if !Arc::ptr_eq(&self.plan, plan) {
            self.plan = plan.clone();
            self.fields.extend(plan.fields.iter().map(|Field { file, within, label, .. }| {
                FieldAddress {
                    file: file.clone(),
                    locator: plan.locator.clone(),
                    within: within.clone(),
                    label: label.clone(),
                }
            }));
        }
    }

    /// Notes where a puzzle is, in a form that [`recall`](Self::recall) turns into a location.
    #[inline]
    fn place(&mut self, rows: &Rows, row: usize, column: usize) -> io::Result<FirstPlace> {
        let first_field = self.fields.len() - rows.columns.len();
        let field = (first_field + column) as u32;
        let (number, detour) = rows.whereabouts(row, column);
        let path = if let Some(Detour::Path(path)) = detour { Some(&**path) } else { None };
        let by_key =
            rows.path_by_key(row, column, path.unwrap_or(&rows.plan.fields[column].within));
        Ok(match by_key.as_deref().or(path) {
            Some(path) => {
                FirstPlace { has_path: true, field, number: self.paths.push(number, path)? }
            }
            _ => FirstPlace { has_path: false, field, number },
        })
    }

    fn recall(&mut self, seen: FirstPlace) -> io::Result<Location> {
        let field = &self.fields[seen.field as usize];
        let (number, path) = if seen.has_path {
            self.paths.get(seen.number)?
        } else {
            (seen.number, field.within.clone())
        };
        Ok(Location {
            place: field.locator.place(&field.file, number, &path),
            field: field.label.clone(),
        })
    }
}

/// The JSON paths of puzzles, each with the number of its line or item. Paths have any length, so
/// they go to a temporary file once there are many.
struct Paths {
    file: BufWriter<SpooledTempFile>,
    length: u64,
}

impl Paths {
    fn new() -> Self {
        Self { file: BufWriter::new(SpooledTempFile::new(MIB)), length: 0 }
    }

    /// Gives the offset by which [`get`](Self::get) finds them again.
    fn push(&mut self, number: u64, path: &str) -> io::Result<u64> {
        let offset = self.length;
        let path_length = path.len() as u64;
        for part in [&number.to_le_bytes(), &path_length.to_le_bytes(), path.as_bytes()] {
            self.file.write_all(part)?;
            self.length += part.len() as u64;
        }
        Ok(offset)
    }

    fn get(&mut self, offset: u64) -> io::Result<(u64, String)> {
        // Seeking flushes the buffer, so the file below it can be read.
        self.file.seek(SeekFrom::Start(offset))?;
        let file = self.file.get_mut();
        let mut head = [[0; size_of::<u64>()]; 2];
        file.read_exact(head.as_flattened_mut())?;
        let [number, path_length] = head.map(u64::from_le_bytes);
        let path = io::read_to_string(file.take(path_length))?;
        self.file.seek(SeekFrom::End(0))?;
        Ok((number, path))
    }
}
