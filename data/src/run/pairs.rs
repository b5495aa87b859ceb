//! Pairs by order, across the sheets of an input.
//!
//! A record may start in one sheet and end in the next. So the thread that reads a sheet pairs only
//! its body, which runs from the first sure start of a record to the last. The few values before and
//! after that are its edges, and are joined to those of its neighbours in order.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use super::judge::Work;
use crate::failure::{Result, refuse};
use crate::limits;
use crate::options::Options;
use crate::plan::{Frame, Plan};
use crate::sheet::{Buffer, Extent, PairValues, Rows, Sheet};

/// How the sheets of one plan are paired.
pub struct Pairer {
    /// The plan that they are read by, and the plan of their records.
    pub read_by: Arc<Plan>,
    plan: Arc<Plan>,
    skips_words: bool,
    /// Whether the text of the records is to be copied, so that it must go along with them.
    keeps_text: bool,
}

/// The pairer of the latest plan. All threads must give the sheets of one plan the same.
#[derive(Default)]
pub struct Pairers(Mutex<Option<Arc<Pairer>>>);

impl Pairers {
    /// `None` unless this plan pairs by order.
    pub fn of(&self, plan: &Arc<Plan>, options: &Options) -> Option<Arc<Pairer>> {
        if !plan.pairs_by_order() {
            return None;
        }
        let mut latest = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !latest.as_ref().is_some_and(|own| Arc::ptr_eq(&own.read_by, plan)) {
            *latest = Some(Arc::new(Pairer {
                read_by: plan.clone(),
                plan: Arc::new(plan.in_pairs()),
                skips_words: plan.fields[0].has_words_between_pairs(),
                keeps_text: options.is_for_a_copy && matches!(plan.frame, Frame::Text(_)),
            }));
        }
        latest.clone()
    }
}

/// The values of a sheet that lie outside its body.
pub struct Edges {
    pub pairer: Arc<Pairer>,
    head: Sheet,
    /// `None` if no record surely starts in the sheet, so that the head is all of it.
    tail: Option<Sheet>,
}

impl Edges {
    /// About how many bytes they hold.
    pub fn weight(&self) -> usize {
        self.head.weight() + self.tail.as_ref().map_or(0, Sheet::weight)
    }
}

impl Pairer {
    /// Makes records of the body of a sheet, and gives the rest.
    pub fn pair_body(self: &Arc<Self>, work: &mut Work, values: &mut PairValues) -> Edges {
        let sheet = &work.sheet;
        values.find(sheet, self.skips_words);
        let body = {
            let sequence = values.sequence(&sheet.text, &sheet.rows);
            let mut starts = (0..values.len()).filter(|&index| {
                sequence.is_fresh_start(index) && self.can_cut(sheet, values, index)
            });
            starts.next().map(|first| first..starts.next_back().unwrap_or(first))
        };
        let Range { start, end } = body.clone().unwrap_or(values.len()..values.len());
        let (first, last) = (self.cut(sheet, values, start), self.cut(sheet, values, end));
        let edges = Edges {
            pairer: self.clone(),
            head: self.part(sheet, Cut::default(), first),
            tail: body.map(|_| self.part(sheet, last, self.cut(sheet, values, values.len()))),
        };
        let words = (sheet.rows.len - values.len()) as u64;
        work.sheet.rows.asides.other_lines += words;
        work.sheet.pair(&self.plan, values, start..end, first.text..last.text, work.spare.take());
        edges
    }

    /// Whether the values before this one can go to another sheet than it does.
    fn can_cut(&self, Sheet { rows, .. }: &Sheet, values: &PairValues, index: usize) -> bool {
        let span = |index: usize| rows.spans.get(values.row(index, rows));
        !values.continues(index, rows)
            && (!self.keeps_text || span(index - 1).end <= span(index).start)
    }

    /// The cut before a value, or at the end of the sheet.
    fn cut(&self, Sheet { text, rows }: &Sheet, values: &PairValues, index: usize) -> Cut {
        let row = values.row(index, rows);
        let row = if row < rows.len { rows.record_start(row as u32) as usize } else { row };
        match self.keeps_text {
            false => Cut { row, text: 0 },
            true if row == rows.len => Cut { row, text: text.len() },
            true => Cut { row, text: rows.spans.get(row).start as usize },
        }
    }

    fn part(&self, sheet: &Sheet, from: Cut, to: Cut) -> Sheet {
        let mut part = Sheet { text: Buffer::default(), rows: Rows::new(&self.read_by) };
        part.rows.extent = sheet.rows.extent;
        part.append(sheet, from.row..to.row, from.text..to.text);
        part
    }

    fn pair(&self, mut sheet: Sheet, values: &PairValues, until: usize) -> Sheet {
        let text = 0..self.cut(&sheet, values, until).text;
        sheet.pair(&self.plan, values, 0..until, text, None);
        sheet
    }
}

/// A place between two rows of a sheet.
#[derive(Clone, Copy, Default)]
struct Cut {
    row: usize,
    text: usize,
}

/// The values whose records may go on in the next sheet.
#[derive(Default)]
pub struct Carry {
    held: Option<(Arc<Pairer>, Sheet)>,
    values: PairValues,
}

impl Carry {
    /// Whether it holds values that were read by another plan than this.
    pub fn is_stale(&self, plan: &Arc<Plan>) -> bool {
        self.held.as_ref().is_some_and(|(pairer, _)| !Arc::ptr_eq(&pairer.read_by, plan))
    }

    /// Takes the edges of the next sheet, which covers `extent`. Gives the records that are now
    /// complete, which come before its body.
    pub fn join(&mut self, edges: Edges, extent: Extent) -> Result<Option<Sheet>> {
        let Edges { pairer, mut head, tail } = edges;
        head.rows.extent = extent;
        match &mut self.held {
            Some((_, held)) if held.rows.len > limits::VALUES_OF_A_PAIR => refuse!(
                Limit,
                "a puzzle is followed by more than {} answers: to check each board alone, say \
                 --no-pairs",
                limits::VALUES_OF_A_PAIR
            ),
            Some((_, held)) => held.append(&head, 0..head.rows.len, 0..head.text.len()),
            None => self.held = Some((pairer.clone(), head)),
        }
        let Some(mut tail) = tail else { return Ok(self.take_all_but_the_last()) };
        tail.rows.extent = extent;
        let complete = self.take_all();
        self.held = Some((pairer, tail));
        Ok(complete)
    }

    /// Gives all that it holds, as records.
    pub fn take_all(&mut self) -> Option<Sheet> {
        let (pairer, held) = self.held.take()?;
        self.values.find(&held, pairer.skips_words);
        Some(pairer.pair(held, &self.values, self.values.len()))
    }

    /// Whether the last record starts where it seems to depends on the value after it, so the one
    /// before it is held too.
    fn take_all_but_the_last(&mut self) -> Option<Sheet> {
        let (pairer, held) = self.held.as_mut()?;
        let values = &mut self.values;
        values.find(held, pairer.skips_words);
        let starts: Vec<usize> = {
            let sequence = values.sequence(&held.text, &held.rows);
            sequence.records(0..values.len()).map(|record| record.start).collect()
        };
        let mut settled = starts.into_iter().skip(1).rev().skip(1);
        let until = settled.find(|&start| pairer.can_cut(held, values, start))?;
        let (from, to) = (pairer.cut(held, values, until), pairer.cut(held, values, values.len()));
        let rest = pairer.part(held, from, to);
        Some(pairer.pair(std::mem::replace(held, rest), values, until))
    }
}
