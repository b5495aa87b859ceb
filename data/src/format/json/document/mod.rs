//! A JSON document of any size.
//!
//! A list is read as a run of records. An object is read as one piece if it is small, and is
//! otherwise entered: its lists are read in turn, and its other members are put together as a
//! piece. A record that is too large is entered too.
//!
//! This file chooses among those ways. `piece`, `run` and `object` each hold one of them.

mod findings;
mod object;
mod piece;
mod run;
mod scanner;

use std::collections::VecDeque;
use std::sync::Arc;

use findings::Findings;
use object::OpenObject;
use piece::PieceOutcome;
use run::OpenRun;
use scanner::Scanner;

use super::records::JsonRecords;
use super::run::Series;
use crate::failure::Result;
use crate::format::reader::{Reader, Scouts};
use crate::format::text::Cursor;
use crate::limits;
use crate::options::Options;
use crate::place::key_step;
use crate::plan::{Frame, Plan};
use crate::sheet::{Extent, Position, Sheet};
use crate::source::Input;
use crate::tree::json::JsonError;

/// The way to a value.
#[derive(Clone, Default)]
pub struct Trail {
    /// As messages show it, such as `.data[3]`.
    pub path: String,
    /// The keys on the way, which name the fields below it.
    pub keys: Vec<String>,
}

impl Trail {
    fn to_member(&self, key: String) -> Self {
        Self { path: self.path.clone() + &key_step(&key), keys: [&self.keys[..], &[key]].concat() }
    }

    /// The index or the id of an item is part of its path, but names no field.
    fn to_item(&self, step: &str) -> Self {
        Self { path: self.path.clone() + step, keys: self.keys.clone() }
    }
}

/// A list or an object that the reader stands within.
enum Level {
    Run(OpenRun),
    /// A run with an item that was too large for a record, and is being read in another way.
    Interrupted(OpenRun),
    Object(OpenObject),
}

pub struct Document {
    scanner: Scanner,
    bom: Vec<u8>,
    /// That of all its plans, unless it is one list.
    frame: Frame,
    options: Options,
    /// From the outermost. The innermost is taken off while it is worked on.
    levels: Vec<Level>,
    /// Readers for the lists of an object that has closed.
    pending: VecDeque<Box<dyn Reader>>,
    findings: Findings,
}

impl Document {
    pub fn new(input: Input, bom: Vec<u8>, frame: Frame, options: &Options) -> Self {
        Self {
            scanner: Scanner::new(input, options.notation()),
            bom,
            frame,
            options: options.clone(),
            levels: Vec::new(),
            pending: VecDeque::new(),
            findings: Findings::default(),
        }
    }

    /// A document that is the inside of one list or map, which is planned already and comes after
    /// so many `lines`.
    pub fn of_run(
        input: Input,
        records: JsonRecords,
        run: Series,
        trail: Trail,
        lines: u64,
    ) -> Self {
        let mut document =
            Self::new(input, Vec::new(), Frame::Fixed, &records.layout.options.without_fields());
        document.findings.has_fields = true;
        document.scanner.lines = lines;
        document.open_run(records, run, trail);
        document
    }

    /// Begins the next value that lies within no other. Gives `false` at the end of the input.
    fn begin_outermost(&mut self, sheet: &mut Sheet) -> Result<bool> {
        if self.scanner.next_byte()?.is_none() {
            return Ok(false);
        }
        if self.scanner.is_comment()? {
            self.scanner.skip_line()?;
        } else if self.scanner.is_sequence()? {
            self.enter_sequence()?;
        } else {
            self.begin(Trail::default(), sheet)?;
        }
        Ok(true)
    }

    /// Reads the value that comes next as a piece if it can be, and otherwise enters it.
    fn begin(&mut self, trail: Trail, sheet: &mut Sheet) -> Result<()> {
        let depth = self.levels.len();
        if depth >= limits::JSON_DEPTH {
            return Err(JsonError::TooDeep.into());
        }
        let is_list = match self.scanner.next_byte()? {
            Some(b'[') => true,
            Some(b'{') => false,
            _ => return self.read_scalar(&trail, sheet),
        };
        let may_be_a_piece = !is_list || self.scanner.is_one_board()?;
        if may_be_a_piece && self.read_if_small(&trail, sheet)? == PieceOutcome::Read {
            Ok(())
        } else if is_list {
            self.enter_run(Series::List(depth + 1), trail)
        } else if self.scanner.is_map()? {
            self.enter_run(Series::Map(depth + 1), trail)
        } else {
            self.enter_object(trail);
            Ok(())
        }
    }

    /// The cursor that reads the next records, if they are those of a run.
    fn cursor(&self) -> Option<&Cursor<JsonRecords>> {
        match self.levels.last() {
            Some(Level::Run(open)) if self.pending.is_empty() => Some(&open.cursor),
            _ => None,
        }
    }
}

impl Reader for Document {
    fn read(&mut self, sheet: &mut Sheet, until: u64) -> Result<bool> {
        while let Some(list) = self.pending.front_mut() {
            if list.read(sheet, u64::MAX)? {
                return Ok(true);
            }
            self.pending.pop_front();
        }
        sheet.rows.reset(&Plan::empty(), Position::default());
        let has_more = match self.levels.pop() {
            // The cursor of a run gives its own failures their lines.
            Some(Level::Run(open)) => return self.read_items(open, sheet, until).map(|()| true),
            Some(Level::Interrupted(open)) => self.resume_run(open).map(|()| true),
            Some(Level::Object(open)) => self.read_member(open, sheet).map(|()| true),
            None => self.begin_outermost(sheet),
        };
        let has_more = has_more.map_err(|failure| self.scanner.place(failure))?;
        if !has_more {
            self.findings.expect_boards(&self.options)?;
        }
        Ok(has_more)
    }

    fn scouts(&self) -> Option<Scouts> {
        self.cursor()?.scouts(&self.scanner.input)
    }

    fn position(&self, plan: &Arc<Plan>) -> Option<u64> {
        self.cursor()?.position(&self.scanner.input, plan)
    }

    fn adopt(&mut self, extent: &mut Extent) {
        if let Some(Level::Run(open)) = self.levels.last_mut() {
            open.cursor.adopt(&mut self.scanner.input, extent);
        }
    }
}
