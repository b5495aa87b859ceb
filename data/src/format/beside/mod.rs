//! Walking inputs side by side: each puzzle of one takes the next board of each of the others.

mod by_id;
mod ids;

use std::sync::Arc;

pub use by_id::ById;
use ids::IdOrder;

use super::reader::Reader;
use crate::failure::{Failure, Result, refuse};
use crate::plan::{Frame, Plan};
use crate::sheet::{Column, Rows, Sheet, Stretch};
use crate::source::Member;

/// A walk through the values in some columns of a sheet, row by row, which leaves out the gaps.
struct ColumnWalk {
    columns: Vec<usize>,
    /// How many values and gaps it has passed.
    passed: usize,
}

impl ColumnWalk {
    fn new(columns: impl Iterator<Item = usize>) -> Self {
        Self { columns: columns.collect(), passed: 0 }
    }

    /// The next values, as far as they follow one another in one column.
    fn peek(&mut self, rows: &Rows) -> Option<Stretch> {
        let width = self.columns.len();
        while self.passed < rows.len * width {
            let (row, column) = (self.passed / width, self.columns[self.passed % width]);
            let gaps = &rows.columns[column].gaps;
            let next_gap = gaps.get(gaps.partition_point(|&gap| (gap as usize) < row));
            let end = next_gap.map_or(rows.len, |&gap| gap as usize);
            if row < end {
                return Some(Stretch { column, rows: row..if width == 1 { end } else { row + 1 } });
            }
            self.passed += 1;
        }
        None
    }
}

/// The boards of an input, in order, whichever fields they are in.
pub struct BoardStream {
    name: String,
    /// Whether `--key` names it.
    is_key: bool,
    reader: Box<dyn Reader>,
    sheet: Sheet,
    /// Where the values of the sheet are, which the sheets that copy them keep.
    places: Arc<Rows>,
    walk: ColumnWalk,
    /// How many have been passed, in all sheets.
    count: u64,
    ids: IdOrder,
}

impl BoardStream {
    pub fn new(name: &str, is_key: bool, reader: Box<dyn Reader>) -> Self {
        let mut sheet = Sheet::new();
        let places = Arc::new(sheet.rows.take_places());
        Self {
            name: name.into(),
            is_key,
            reader,
            sheet,
            places,
            walk: ColumnWalk::new(0..0),
            count: 0,
            ids: IdOrder::default(),
        }
    }

    /// Some of the next boards, if any are left.
    fn peek(&mut self) -> Result<Option<Stretch>> {
        loop {
            let next = self.walk.peek(&self.sheet.rows);
            if next.is_some() || !self.read_sheet().map_err(|failure| failure.within(&self.name))? {
                return Ok(next);
            }
        }
    }

    fn read_sheet(&mut self) -> Result<bool> {
        self.walk = ColumnWalk::new(0..0);
        if !self.reader.read(&mut self.sheet, u64::MAX)? {
            return Ok(false);
        }
        let rows = &mut self.sheet.rows;
        rows.plan.expect_told_size()?;
        if let Some(doubt) = rows.plan.doubt() {
            return Err(Failure::Input(doubt.clone()));
        }
        self.walk = ColumnWalk::new(0..rows.columns.len());
        self.places = Arc::new(rows.take_places());
        Ok(true)
    }

    fn pass(&mut self, count: usize) {
        self.walk.passed += count;
        self.count += count as u64;
    }

    /// Puts the next boards in a stretch of `rows`, or as many as are left.
    fn lend(&mut self, rows: &mut Rows, mut to: Stretch) -> Result<()> {
        while !to.rows.is_empty()
            && let Some(mut from) = self.peek()?
        {
            let count = from.rows.len().min(to.rows.len());
            from.rows.end = from.rows.start + count;
            let Sheet { text, rows: own } = &self.sheet;
            self.ids.compare(rows, to.rows.start, own, from.rows.clone());
            let column = &mut rows.columns[to.column];
            fill_with_gaps(column, to.rows.start);
            column.extend_from(&own.columns[from.column], text, from.rows.clone());
            rows.loans.push(to.column, to.rows.start, &self.places, from);
            to.rows.start += count;
            self.pass(count);
        }
        Ok(())
    }

    /// Reads on to the end, and fails unless there was a board for each of so many puzzles.
    fn expect_count(&mut self, puzzles: u64) -> Result<()> {
        while let Some(rest) = self.peek()? {
            self.pass(rest.rows.len());
        }
        if self.count != puzzles {
            let hint =
                self.ids.name().map(|name| format!(": to match them by id, say --on {name}"));
            let (count, name, hint) = (self.count, &self.name, hint.unwrap_or_default());
            refuse!(Unequal, "{puzzles} puzzles, but {count} solutions in {name}{hint}");
        }
        if let Some(name) = self.ids.name().filter(|_| self.ids.is_shuffled()) {
            refuse!(Doubt, "{} has its ids in another order: say --on {name}", self.name);
        }
        Ok(())
    }
}

fn fill_with_gaps(column: &mut Column, len: usize) {
    while column.len() < len {
        column.push_gap();
    }
}

/// Gives the sheets of `lead` more columns: for each input of answers, one for each of puzzles.
pub struct Beside {
    lead: Box<dyn Reader>,
    answers: Vec<BoardStream>,
    puzzles: u64,
    /// The plan of the lead's last sheet.
    lead_plan: Arc<Plan>,
    /// The lead's plan with the fields of the answers.
    joint_plan: Arc<Plan>,
}

impl Beside {
    pub fn new(lead: Box<dyn Reader>, answers: Vec<BoardStream>) -> Self {
        Self { lead, answers, puzzles: 0, lead_plan: Plan::empty(), joint_plan: Plan::empty() }
    }

    fn join_plan(&mut self, lead: &Plan) -> Result<Plan> {
        let mut plan = lead.clone();
        for answers in &mut self.answers {
            if let Some((_, name)) = &lead.ids {
                answers.reader.expect_ids(name.as_flag());
            }
            let next = answers.peek()?;
            let theirs = &answers.sheet.rows.plan;
            plan.frame = join_frames(plan.frame, &theirs.frame);
            for puzzle in lead.puzzles() {
                let like =
                    next.as_ref().map_or(&lead.fields[puzzle], |next| &theirs.fields[next.column]);
                plan.fields.push(like.answering(puzzle, answers.is_key));
            }
        }
        Ok(plan)
    }

    /// Fills the columns that were added after those of the lead.
    fn add_answers(&mut self, rows: &mut Rows) -> Result<()> {
        let mut walk = ColumnWalk::new(self.lead_plan.puzzles());
        let (first_added, width) = (self.lead_plan.fields.len(), walk.columns.len());
        while let Some(puzzles) = walk.peek(rows) {
            for (input, answers) in self.answers.iter_mut().enumerate() {
                let column = first_added + input * width + walk.passed % width;
                answers.lend(rows, Stretch { column, rows: puzzles.rows.clone() })?;
            }
            walk.passed += puzzles.rows.len();
            self.puzzles += puzzles.rows.len() as u64;
        }
        for column in &mut rows.columns[first_added..] {
            fill_with_gaps(column, rows.len);
        }
        Ok(())
    }
}

/// Text is written again without its answers. Arrays that are files of their own are kept in line.
fn join_frames(puzzles: Frame, answers: &Frame) -> Frame {
    let are_files = |arrays: &[Member]| arrays.iter().all(|array| array.path.is_empty());
    match (puzzles, answers) {
        (Frame::Arrays(own), Frame::Arrays(more)) if are_files(&own) && are_files(more) => {
            Frame::Arrays([own, more.clone()].concat())
        }
        (frame @ (Frame::Text(_) | Frame::Document(..)), _) => frame,
        _ => Frame::Fixed,
    }
}

impl Reader for Beside {
    fn read(&mut self, sheet: &mut Sheet, _: u64) -> Result<bool> {
        // The lead would drop the columns that were added before, and their memory with them.
        let own = self.lead_plan.fields.len().min(sheet.rows.columns.len());
        let mut added = sheet.rows.columns.split_off(own);
        sheet.rows.awaits_answers = !self.answers.is_empty();
        let has_read = self.lead.read(sheet, u64::MAX);
        sheet.rows.awaits_answers = false;
        if !has_read? {
            for answers in &mut self.answers {
                answers.expect_count(self.puzzles)?;
            }
            return Ok(false);
        }
        let rows = &mut sheet.rows;
        if !Arc::ptr_eq(&rows.plan, &self.lead_plan) {
            self.joint_plan = Arc::new(self.join_plan(&rows.plan)?);
            self.lead_plan = rows.plan.clone();
        }
        rows.plan = self.joint_plan.clone();
        added.resize_with(rows.plan.fields.len() - rows.columns.len(), Column::default);
        for column in &mut added {
            column.reset(rows.plan.sizes);
        }
        rows.columns.append(&mut added);
        self.add_answers(rows)?;
        Ok(true)
    }
}
