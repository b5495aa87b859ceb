//! Giving each puzzle the answers that have its id. All the answers are read first, and held.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashSet;

use super::BoardStream;
use super::ids::{IdHasher, id_of};
use crate::failure::{Result, refuse};
use crate::format::reader::Reader;
use crate::plan::{Field, Frame, Plan, Role};
use crate::sheet::{Column, Detour, Rows, Sheet, Stretch};
use crate::value::Damage;

/// One answer, which is held.
struct HeldAnswer {
    id: [u64; 2],
    /// Its row among all that are held.
    held_at: usize,
    /// Where it was read: which sheet, and its row and column there.
    sheet: u32,
    row: u32,
    column: u32,
    is_taken: bool,
}

pub struct ById {
    lead: Box<dyn Reader>,
    answers: BoardStream,
    /// The field that `--on` names.
    name: String,
    hasher: IdHasher,
    /// In the order of their ids.
    entries: Vec<HeldAnswer>,
    held: Column,
    /// For each sheet of answers, where its values are.
    places: Vec<Arc<Rows>>,
    /// The first field of the answers, once they have been read.
    field: Option<Field>,
    /// The ids of the puzzles that have had no answer.
    unanswered: HashSet<[u64; 2]>,
    /// The plan of the lead's last sheet, and the same with the field of the answers.
    plans: [Arc<Plan>; 2],
}

impl ById {
    pub fn new(lead: Box<dyn Reader>, answers: BoardStream, name: &str) -> Self {
        let (hasher, entries, held, places, field, unanswered) = Default::default();
        let (name, plans) = (name.into(), [Plan::empty(), Plan::empty()]);
        Self { lead, answers, name, hasher, entries, held, places, field, unanswered, plans }
    }

    fn id(&self, rows: &Rows, row: usize, column: usize) -> Result<[u64; 2]> {
        match id_of(rows, row) {
            Some(id) => Ok(self.hasher.hash(id)),
            None if rows.plan.ids.is_none() => {
                refuse!(NoSuchField, "--on: {} has no field '{}'", rows.plan.file, self.name)
            }
            None => {
                let place = self.answers_or(rows).location(row, column).place;
                refuse!(Unequal, "{place} has no {}", self.name)
            }
        }
    }

    /// The places of a sheet of answers have been taken out of it.
    fn answers_or<'a>(&'a self, rows: &'a Rows) -> &'a Rows {
        if std::ptr::eq(rows, &self.answers.sheet.rows) { &self.answers.places } else { rows }
    }

    fn hold_answers(&mut self) -> Result<()> {
        while self.answers.read_sheet().map_err(|failure| failure.within(&self.answers.name))? {
            let Sheet { text, rows } = &self.answers.sheet;
            // The results of a batch may repeat its requests.
            let fields = &rows.plan.fields;
            let has_answers = fields.iter().any(|field| field.role != Role::Puzzle);
            for column in
                (0..fields.len()).filter(|&own| !has_answers || fields[own].role != Role::Puzzle)
            {
                if self.field.is_none() {
                    self.field = Some(fields[column].clone());
                    self.held.reset(rows.plan.sizes);
                }
                for row in (0..rows.len).filter(|&row| !rows.columns[column].is_gap(row)) {
                    let (id, held_at) = (self.id(rows, row, column)?, self.held.len());
                    self.held.extend_from(&rows.columns[column], text, row..row + 1);
                    let (sheet, row, column) =
                        (self.places.len() as u32, row as u32, column as u32);
                    self.entries.push(HeldAnswer {
                        id,
                        held_at,
                        sheet,
                        row,
                        column,
                        is_taken: false,
                    });
                }
            }
            self.places.push(self.answers.places.clone());
        }
        self.entries.sort_unstable_by_key(|entry| (entry.id, entry.held_at));
        Ok(())
    }

    fn join_plan(&self, lead: &Plan) -> Result<Plan> {
        let mut plan = lead.clone();
        if !matches!(plan.frame, Frame::Text(_) | Frame::Document(..)) {
            plan.frame = Frame::Fixed;
        }
        let mut puzzles = lead.puzzles();
        match (puzzles.next(), puzzles.next()) {
            (Some(puzzles), None) => {
                let like = self.field.as_ref().unwrap_or(&lead.fields[puzzles]);
                plan.fields.push(like.answering(puzzles, self.answers.is_key));
            }
            (None, _) if lead.fields.is_empty() => {}
            _ => refuse!(Usage, "--on needs one field of puzzles: name it with --puzzle"),
        }
        Ok(plan)
    }

    /// The entries that answer the puzzle in this row, which no other puzzle may have.
    fn take(&mut self, rows: &Rows, row: usize, column: usize) -> Result<Range<usize>> {
        let id = self.id(rows, row, column)?;
        let start = self.entries.partition_point(|entry| entry.id < id);
        let count = self.entries[start..].iter().take_while(|entry| entry.id == id).count();
        let is_new = match count {
            0 => self.unanswered.insert(id),
            _ => !self.entries[start].is_taken,
        };
        if !is_new {
            let place = rows.location(row, column).place;
            refuse!(Unequal, "{place} has the same {} as an earlier puzzle", self.name);
        }
        self.entries[start..start + count].iter_mut().for_each(|entry| entry.is_taken = true);
        Ok(start..start + count)
    }

    fn add_answers(&mut self, sheet: &mut Sheet, puzzles: usize) -> Result<()> {
        let rows = &sheet.rows;
        let take = |row: usize| match rows.columns[puzzles].is_gap(row) {
            true => Ok(None),
            false => self.take(rows, row, puzzles).map(Some),
        };
        let matches: Vec<Option<Range<usize>>> = (0..rows.len).map(take).collect::<Result<_>>()?;
        let further: Vec<usize> = matches
            .iter()
            .map(|own| own.as_ref().map_or(0, |own| own.len().saturating_sub(1)))
            .collect();
        if further.iter().any(|&count| count > 0) {
            sheet.make_room(&further);
        }
        let (rows, mut column) = (&mut sheet.rows, Column::default());
        column.reset(rows.plan.sizes);
        column.gather(&[]);
        for entries in matches {
            match entries {
                None => column.push_gap(),
                Some(entries) if entries.is_empty() => {
                    column.divert(Detour::Puzzle);
                    column.push_damage(Damage::Type("no answer with its id"));
                }
                Some(entries) => {
                    for entry in &self.entries[entries] {
                        let (row, lender) =
                            (entry.row as usize, &self.places[entry.sheet as usize]);
                        let from = Stretch { column: entry.column as usize, rows: row..row + 1 };
                        rows.loans.push(rows.columns.len(), column.len(), lender, from);
                        column.extend_from(&self.held, &[], entry.held_at..entry.held_at + 1);
                    }
                }
            }
        }
        rows.columns.push(column);
        Ok(())
    }

    fn expect_all_taken(&self) -> Result<()> {
        let left = self.entries.iter().filter(|entry| !entry.is_taken);
        let Some(first) = left.clone().min_by_key(|entry| entry.held_at) else { return Ok(()) };
        let places = &self.places[first.sheet as usize];
        let place = places.location(first.row as usize, first.column as usize).place;
        refuse!(
            Unequal,
            "no puzzle has the {} of {place} ({} such in all)",
            self.name,
            left.count()
        )
    }
}

impl Reader for ById {
    fn read(&mut self, sheet: &mut Sheet, _: u64) -> Result<bool> {
        if self.places.is_empty() {
            self.hold_answers()?;
        }
        if !self.lead.read(sheet, u64::MAX)? {
            return self.expect_all_taken().map(|()| false);
        }
        if !Arc::ptr_eq(&sheet.rows.plan, &self.plans[0]) {
            self.plans = [sheet.rows.plan.clone(), Arc::new(self.join_plan(&sheet.rows.plan)?)];
        }
        let puzzles = self.plans[0].puzzles().next();
        if let Some(puzzles) = puzzles {
            self.add_answers(sheet, puzzles)?;
        }
        sheet.rows.plan = self.plans[1].clone();
        Ok(true)
    }
}
