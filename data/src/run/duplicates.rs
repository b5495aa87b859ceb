//! The puzzles that have been met, and where.

use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::sync::Arc;

use tempfile::SpooledTempFile;

use super::judge::{Flaw, Judgement};
use crate::copies::{Match, Printer, PuzzleIndex};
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
    let Judgement { columns, printed, .. } = judgement;
    printed.clear();
    for row in 0..rows.len {
        let boards = puzzles.iter().filter(|&&column| columns[column].statuses[row].is_board());
        printed.extend(boards.map(|&column| (row as u32, column as u32)));
    }
    let quoted = || rows.quoted.iter().filter(|(row, _)| (*row as usize) < rows.len);
    let mut boards = Vec::with_capacity(printed.len() + quoted().count());
    boards.extend(printed.iter().map(|&(row, column)| {
        printer.pack(&rows.columns[column as usize].digits(text, row as usize))
    }));
    let column = puzzles.first().map_or(0, |&column| column as u32);
    for (row, puzzle) in quoted() {
        printed.push((*row, column));
        boards.push(printer.pack(puzzle));
    }
    judgement.prints = printer.print(boards);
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
    index: PuzzleIndex,
    /// One for each number of the index.
    places: Vec<FirstPlace>,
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
            places: Vec::new(),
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
        let prints = std::mem::take(&mut judgement.prints);
        let matches = if learns { self.index.learn(prints)? } else { self.index.find(&prints) };
        if learns {
            self.note_places(rows, &judgement.printed, &matches)?;
        }
        for &Match { at, number } in &matches {
            let (row, column) = judgement.printed[at];
            judgement.flaws.push(Flaw::new(row, column, Reason::Duplicate));
            if let Some(originals) = &mut originals {
                let original = self.recall(self.places[number])?;
                originals.duplicates.push(Duplicate { row, column, original });
            }
        }
        Ok(matches.len() as u64)
    }

    /// Notes where the puzzles are that had no match.
    fn note_places(
        &mut self,
        rows: &Rows,
        printed: &[(u32, u32)],
        matches: &[Match],
    ) -> io::Result<()> {
        self.places.try_reserve(printed.len() - matches.len())?;
        let mut matches = matches.iter().peekable();
        for (at, &(row, column)) in printed.iter().enumerate() {
            if matches.next_if(|known| known.at == at).is_none() {
                let place = self.place(rows, row as usize, column as usize)?;
                self.places.push(place);
            }
        }
        Ok(())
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
