//! Holding the boards of a JSON value until its solutions have been paired with their puzzles.

use std::cell::Cell;
use std::fmt::Write;
use std::rc::Rc;
use std::sync::Arc;

use super::catalog::Catalog;
use crate::failure::{Failure, Result, refuse};
use crate::layout::board::{Damage, Digits, Item, Reading};
use crate::layout::{Field, Opening, Place, Sheet, Sink};
use crate::limits;

pub enum Step {
    Key(String),
    Index(usize),
}

struct Held {
    /// `None` for what stands for no one value.
    key: Option<usize>,
    field: Arc<Field>,
    path: Box<str>,
    board: Result<Digits, Damage>,
    /// How far after this board its puzzle is held.
    puzzle: Option<isize>,
}

pub struct Output<'a> {
    pub sheet: &'a mut Sheet,
    pub sink: &'a mut dyn Sink,
    /// Taken at the first board, since a file with none is not refused by `--keep`.
    pub opening: Option<Option<Opening<'a>>>,
}

pub struct Collector<'a, 'b> {
    pub catalog: &'a mut Catalog<'b>,
    /// `None` while learning.
    output: Option<Output<'a>>,
    pub path: Vec<Step>,
    pub line: Option<u64>,
    held: Vec<Held>,
    held_bytes: usize,
    flushed: usize,
    /// How many values like boards were met, even while learning.
    pub found: u64,
    /// The parser carries only errors of its own, so ours waits here.
    pub failure: Option<Failure>,
    unbroken: Rc<Cell<usize>>,
}

impl<'a, 'b> Collector<'a, 'b> {
    pub fn new(catalog: &'a mut Catalog<'b>, output: Option<Output<'a>>) -> Self {
        Self {
            catalog,
            output,
            path: Vec::new(),
            line: None,
            held: Vec::new(),
            held_bytes: 0,
            flushed: 0,
            found: 0,
            failure: None,
            unbroken: Rc::default(),
        }
    }

    /// A count of bytes that is reset at each value.
    pub fn unbroken(&self) -> Rc<Cell<usize>> {
        self.unbroken.clone()
    }

    pub fn note_value(&self) {
        self.unbroken.set(0);
    }

    /// How many boards have been held so far.
    pub fn count(&self) -> usize {
        self.flushed + self.held.len()
    }

    /// Takes the value at the current path.
    pub fn add(&mut self, key: usize, item: Item) {
        self.add_reading(key, item.into_reading(self.catalog.options.offset));
    }

    fn add_reading(&mut self, key: usize, reading: Reading) {
        let admission = self.catalog.admit(key, &reading);
        self.found += u64::from(admission.is_some() || !reading.is_other());
        let Some(admission) = admission else { return };
        if admission.overlooked > 0 {
            let cause = format!("{} earlier records have no board here", admission.overlooked);
            self.hold(None, admission.field.clone(), Err(Damage::Described(cause)));
        }
        self.hold(Some(key), admission.field, reading.resolve(self.catalog.blank));
    }

    fn hold(&mut self, key: Option<usize>, field: Arc<Field>, board: Result<Digits, Damage>) {
        let mut path = String::with_capacity(32);
        for step in &self.path {
            let is_plain = |key: &str| {
                key.starts_with(char::is_alphabetic)
                    && key.chars().all(|symbol| symbol.is_alphanumeric() || symbol == '_')
            };
            let dot = if path.is_empty() { "." } else { "" };
            let _ = match step {
                Step::Key(key) if is_plain(key) => write!(path, ".{key}"),
                Step::Key(key) => write!(path, "{dot}[{}]", serde_json::Value::from(key.as_str())),
                Step::Index(index) => write!(path, "{dot}[{index}]"),
            };
        }
        let path = if path.is_empty() { ".".into() } else { path.into_boxed_str() };
        self.held_bytes += size_of::<Held>() + path.len();
        self.held.push(Held { key, field, path, board, puzzle: None });
    }

    /// Reports the boards that a record with the keys `present` lacks, and its siblings have.
    pub fn require(&mut self, kind: usize, present: &[usize]) {
        let missing: Vec<usize> = self
            .catalog
            .required(kind)
            .iter()
            .copied()
            .filter(|key| !present.contains(key))
            .collect();
        for key in missing {
            self.path.push(Step::Key(self.catalog.keys[key].name.clone()));
            self.add_reading(key, Reading::Other(Damage::Missing));
            self.path.pop();
        }
    }

    /// Moves the boards held since `from` before those held since `start`.
    pub fn move_back(&mut self, start: usize, from: usize) {
        let start = start.saturating_sub(self.flushed);
        self.held[start..].rotate_left(from - self.flushed - start);
    }

    /// Pairs solutions among the boards held since `start`: all with one puzzle, or one to one.
    pub fn pair(&mut self, start: usize) {
        let Some(held) = start.checked_sub(self.flushed).map(|start| &mut self.held[start..])
        else {
            return;
        };
        let keys = &self.catalog.keys;
        let mut tried = Vec::new();
        for first in 0..held.len() {
            let Some(key) =
                held[first].key.filter(|key| held[first].puzzle.is_none() && !tried.contains(key))
            else {
                continue;
            };
            let Some(name) = &keys[key].puzzle else { continue };
            tried.push(key);
            let is_puzzle = |board: &Held| {
                !board.field.holds_solutions && board.key.is_some_and(|key| keys[key].name == *name)
            };
            let puzzles: Vec<usize> =
                (0..held.len()).filter(|&index| is_puzzle(&held[index])).collect();
            let is_solution = |board: &Held| board.key == Some(key) && board.puzzle.is_none();
            let solutions: Vec<usize> =
                (first..held.len()).filter(|&index| is_solution(&held[index])).collect();
            if puzzles.len() == 1 || puzzles.len() == solutions.len() {
                for (&solution, &puzzle) in solutions.iter().zip(puzzles.iter().cycle()) {
                    held[solution].puzzle = Some(puzzle as isize - solution as isize);
                }
            }
        }
    }

    /// Lets go of the boards if there are too many, unless the container since `start` is a record.
    pub fn relieve(&mut self, start: usize) -> Result<()> {
        match self.line {
            _ if self.held_bytes < limits::JSON_HELD || self.count() - start < 16 => Ok(()),
            Some(_) => refuse!("a line has more boards than the limit of about 35,000"),
            None => self.flush(),
        }
    }

    /// Puts one malformed board in place of those of a line that is no JSON.
    pub fn spoil_line(&mut self, damage: Damage) {
        self.held.clear();
        self.path.clear();
        if self.catalog.keys.iter().any(|key| key.field.is_some()) {
            self.hold(None, self.catalog.sole_field(), Err(damage));
        }
    }

    pub fn end_line(&mut self, text: &[u8]) -> Result<()> {
        self.write_sheet()?;
        let Some(Output { sheet, sink, opening }) = &mut self.output else { return Ok(()) };
        if self.catalog.options.keep_text {
            sheet.end_record(text);
            if sheet.is_full()
                && let Some(opening) = opening.take()
            {
                sink.open(opening)?;
            }
        }
        sheet.hand_on_if_full(*sink)
    }

    pub fn flush(&mut self) -> Result<()> {
        self.write_sheet()?;
        self.output.as_mut().map_or(Ok(()), |output| output.sheet.hand_on_if_full(output.sink))
    }

    fn write_sheet(&mut self) -> Result<()> {
        let Some(Output { sheet, sink, opening }) =
            self.output.as_mut().filter(|_| !self.held.is_empty())
        else {
            return Ok(());
        };
        if let Some(opening) = opening.take() {
            sink.open(opening)?;
        }
        self.catalog.collected += self.held.len() as u64;
        (self.flushed, self.held_bytes) = (self.flushed + self.held.len(), 0);
        for held in self.held.drain(..) {
            let index = sheet.push(&held.field, Place::Path(self.line, held.path), held.board);
            sheet.entries[index].puzzle =
                held.puzzle.and_then(|step| index.checked_add_signed(step));
            let wants_puzzle = held.key.is_some_and(|key| self.catalog.keys[key].puzzle.is_some());
            sheet.notes.unpaired += u64::from(wants_puzzle && held.puzzle.is_none());
        }
        Ok(())
    }
}
