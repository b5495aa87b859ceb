//! Reading a run of records: the items of a list or a map, or objects that follow one another.

use std::sync::Arc;

use super::{Document, Level, Trail};
use crate::failure::Result;
use crate::format::json::lists::{self, SetAsideList};
use crate::format::json::records::JsonRecords;
use crate::format::json::run::Series;
use crate::format::text::{Cursor, FillOutcome};
use crate::place::Locator;
use crate::place::key_step;
use crate::plan::{Frame, Syntax, TextFrame};
use crate::sheet::Sheet;
use crate::tree::json::JsonError;

pub struct OpenRun {
    trail: Trail,
    run: Series,
    pub cursor: Box<Cursor<JsonRecords>>,
}

impl Document {
    /// Plans the list or map that comes next. It is set aside if it may pair with another.
    pub(super) fn enter_run(&mut self, run: Series, trail: Trail) -> Result<()> {
        let is_list = matches!(run, Series::List(_));
        let path = trail.path.as_str().into();
        let locator = if is_list { Locator::Item(path) } else { Locator::Piece(path) };
        self.scanner.consume(1);
        let mut records = self.survey(run, locator, &trail)?;
        // A list that is the whole document is written as it is read.
        Arc::make_mut(&mut records.layout.plan).frame = if is_list && self.levels.is_empty() {
            let (header, utf16) = ([&self.bom[..], b"["].concat(), self.scanner.input.utf16);
            Frame::Text(TextFrame { header, utf16, syntax: Syntax::JsonList })
        } else {
            self.frame.clone()
        };
        match self.levels.last_mut() {
            Some(Level::Object(object)) if lists::may_pair(&records.layout) => {
                let lines = self.scanner.lines;
                let (region, items) = self.scanner.set_aside()?;
                object.lists.push(SetAsideList { records, run, trail, region, lines, items });
            }
            _ => self.open_run(records, run, trail),
        }
        Ok(())
    }

    pub(super) fn enter_sequence(&mut self) -> Result<()> {
        let trail = Trail::default();
        let records = self.survey(Series::Sequence, Locator::Piece("".into()), &trail)?;
        self.open_run(records, Series::Sequence, trail);
        Ok(())
    }

    fn survey(&mut self, run: Series, locator: Locator, trail: &Trail) -> Result<JsonRecords> {
        let input = &mut self.scanner.input;
        let records = JsonRecords::survey(input, run, locator, &trail.keys, &self.options)?;
        self.findings.note(&records.layout, &self.options);
        Ok(records)
    }

    pub(super) fn open_run(&mut self, records: JsonRecords, run: Series, trail: Trail) {
        let cursor = Box::new(Cursor::new(records, self.scanner.lines, &self.options.unstable));
        self.levels.push(Level::Run(OpenRun { trail, run, cursor }));
    }

    /// Fills the sheet with the next records, or goes into a large item or past the end of the run.
    pub(super) fn read_items(
        &mut self,
        mut open: OpenRun,
        sheet: &mut Sheet,
        until: u64,
    ) -> Result<()> {
        let outcome = open.cursor.read(&mut self.scanner.input, sheet, until)?;
        self.scanner.lines = open.cursor.lines;
        self.findings.has_fields |= sheet.rows.len > 0;
        match outcome {
            FillOutcome::Filled => self.levels.push(Level::Run(open)),
            FillOutcome::TooLarge => self.begin_large_item(open, sheet)?,
            FillOutcome::Closed => {
                // The plan may have gained fields since it was first noted.
                self.findings.note(&open.cursor.decoder().layout, &self.options);
                self.scanner.next_byte()?;
                self.scanner.consume(1);
            }
            FillOutcome::Finished if open.run == Series::Sequence => {}
            FillOutcome::Finished => return Err(self.scanner.place(JsonError::CutOff.into())),
        }
        Ok(())
    }

    fn begin_large_item(&mut self, open: OpenRun, sheet: &mut Sheet) -> Result<()> {
        let step = match open.run {
            Series::Map(_) => key_step(&self.scanner.key()?.name),
            Series::Sequence => String::new(),
            Series::List(_) | Series::Lines => format!("[{}]", open.cursor.items),
        };
        let trail = open.trail.to_item(&step);
        self.levels.push(Level::Interrupted(open));
        self.begin(trail, sheet).map_err(|failure| self.scanner.place(failure))
    }

    /// Goes on with a run after its large item has been read.
    pub(super) fn resume_run(&mut self, mut open: OpenRun) -> Result<()> {
        match open.run {
            Series::Map(_) => _ = self.scanner.has_more(b'}')?,
            Series::List(_) | Series::Lines => _ = self.scanner.has_more(b']')?,
            Series::Sequence => {}
        }
        open.cursor.lines = self.scanner.lines;
        open.cursor.items += 1;
        self.levels.push(Level::Run(open));
        Ok(())
    }
}
