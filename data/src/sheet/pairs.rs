//! Rows that were made of values which follow one another in one column.
//!
//! They have only the boards of those values. All that says where a value is stays with the rows that
//! were read, and is looked up there.

use std::ops::Range;
use std::sync::Arc;

use super::{Position, Rows, Sheet, Span};
use crate::plan::Plan;
use crate::value::{Agreement, Digits, Filling, Sequence, count};

/// In place of a row that was read: the column has no part in this row, or lacks its value.
pub(super) const GAP: u32 = u32::MAX;
pub(super) const ABSENT: u32 = u32::MAX - 1;

pub struct Paired {
    /// The rows as they were read, with one column.
    pub(super) read: Rows,
    /// For the puzzles and for the answers, the row that each value was read in.
    picks: [Vec<u32>; 2],
    /// The part of the sheet's text that these records cover.
    pub(super) text: Range<usize>,
    /// The rows whose answers are only steps on the way, and are checked as boards.
    pub(super) steps: Vec<u32>,
}

/// The values of a sheet that take part in pairs.
#[derive(Default)]
pub struct PairValues {
    rows: Vec<u32>,
    fillings: Vec<Filling>,
}

impl PairValues {
    pub fn find(&mut self, Sheet { text, rows }: &Sheet, skips_words: bool) {
        let column = &rows.columns[0];
        column.fillings(text, &mut self.fillings);
        self.rows.clear();
        self.rows.extend(0..rows.len as u32);
        if skips_words && count(&self.fillings, |own| own == Filling::Spoilt) > 0 {
            let is_words = |row: u32| column.damage(row as usize).is_some_and(|own| own.is_words());
            self.rows.retain(|&row| !is_words(row));
            self.fillings = self.rows.iter().map(|&row| self.fillings[row as usize]).collect();
        }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// The row of a value, which for the end of the values is the end of `rows`.
    pub fn row(&self, index: usize, rows: &Rows) -> usize {
        self.rows.get(index).map_or(rows.len, |&row| row as usize)
    }

    pub fn sequence<'a>(
        &'a self,
        text: &'a [u8],
        rows: &'a Rows,
    ) -> Sequence<'a, impl Fn(usize) -> Digits> {
        let board = |index: usize| rows.columns[0].digits(text, self.rows[index] as usize);
        Sequence { fillings: &self.fillings, board }
    }

    /// Whether a value shares a record of the input, such as a line of JSON, with the one before.
    #[inline]
    pub fn continues(&self, index: usize, rows: &Rows) -> bool {
        !rows.continued.is_empty()
            && index > 0
            && rows.record_start(self.rows[index]) <= self.rows[index - 1]
    }
}

impl Sheet {
    /// Replaces the rows by the records that some of the `values` make, which cover this `text`.
    /// `spare` is memory from an earlier call.
    pub fn pair(
        &mut self,
        plan: &Arc<Plan>,
        values: &PairValues,
        wanted: Range<usize>,
        text: Range<usize>,
        spare: Option<Box<Paired>>,
    ) {
        let mut paired = spare.unwrap_or_else(|| {
            let (picks, steps) = Default::default();
            Box::new(Paired { read: Rows::new(plan), picks, text: 0..0, steps })
        });
        std::mem::swap(&mut self.rows, &mut paired.read);
        self.rows.reset(plan, Position::default());
        paired.text = text;
        paired.pick(&self.text, values, wanted, &mut self.rows.continued);

        let (rows, read) = (&mut self.rows, &paired.read);
        (rows.len, rows.extent, rows.asides) = (paired.picks[0].len(), read.extent, read.asides);
        for (column, picks) in rows.columns.iter_mut().zip(&paired.picks) {
            column.pick_from(&read.columns[0], &self.text, picks);
        }
        rows.columns[1].pick_verdicts(&read.columns[0], &paired.picks[1]);
        if plan.tags().next().is_some() {
            for row in 0..rows.len {
                rows.tags.copy(row, &read.tags, paired.row_of(row, 1));
            }
        }
        rows.paired = Some(paired);
    }

    /// Brings back the rows that a reader fills, and gives the memory of the others.
    pub fn unpair(&mut self) -> Option<Box<Paired>> {
        let mut paired = self.rows.paired.take()?;
        std::mem::swap(&mut self.rows, &mut paired.read);
        Some(paired)
    }

    /// Adds some rows of a sheet with one column that comes later in the same input, and with them
    /// this part of its text.
    pub fn append(&mut self, other: &Self, part: Range<usize>, text: Range<usize>) {
        let (own, theirs) = (&mut self.rows, &other.rows);
        let (start, end) = (own.extent.start, theirs.extent.start);
        let later = (theirs.numbered(end) - own.numbered(start)) as u32;
        let lines_between = (end.lines - start.lines) as u32;
        own.extent.length.items = end.items + theirs.extent.length.items - start.items;
        let moved = |at: u32| {
            (self.text.len() + (at as usize).clamp(text.start, text.end) - text.start) as u32
        };
        own.columns[0].extend_with_places(&theirs.columns[0], &other.text, part.clone());
        for row in part {
            if let Some(path) = theirs.path(row) {
                own.paths.push((own.len as u32, path.into()));
            }
            if let Some(line) = theirs.columns[0].lines.get(row) {
                own.columns[0].lines.push(own.len, line + lines_between, 0);
            }
            own.tags.copy(own.len, &theirs.tags, row);
            let Span { start, end, number } = theirs.spans.get(row);
            let span = Span { start: moved(start), end: moved(end), number: number + later };
            own.end_row(span, theirs.record_start(row as u32) != row as u32);
        }
        if !text.is_empty() {
            self.text.set(&[&self.text[..], &other.text[text]].concat());
        }
    }
}

impl Paired {
    /// Puts each value in its row and its column, and notes the rows that are `continued`.
    fn pick(
        &mut self,
        text: &[u8],
        values: &PairValues,
        wanted: Range<usize>,
        continued: &mut Vec<u32>,
    ) {
        let (read, [puzzles, answers]) = (&self.read, &mut self.picks);
        puzzles.clear();
        answers.clear();
        self.steps.clear();
        let sequence = values.sequence(text, read);
        let mut next = wanted.start;
        while next < wanted.end {
            if read.continued.is_empty() {
                let pairs = values.rows[next..].as_chunks::<2>().0;
                let pairs = &pairs[..sequence.plain_pairs(next..wanted.end)];
                puzzles.extend(pairs.iter().map(|pair| pair[0]));
                answers.extend(pairs.iter().map(|pair| pair[1]));
                next += 2 * pairs.len();
            }
            let record = next..sequence.end_of(next, wanted.end);
            next = record.end;
            if values.continues(record.start, read) && !puzzles.is_empty() {
                continued.push(puzzles.len() as u32);
            }
            let has_puzzle = !sequence.is(record.start, Filling::Full);
            let first = record.start + usize::from(has_puzzle);
            puzzles.push(if has_puzzle { values.rows[record.start] } else { ABSENT });
            answers.push(if first < record.end { values.rows[first] } else { ABSENT });
            if record.end <= first + 1 {
                continue;
            }
            let last_grid = record.clone().rfind(|&index| sequence.is(index, Filling::Full));
            for index in first..record.end {
                if index > first {
                    continued.push(puzzles.len() as u32);
                    puzzles.push(GAP);
                    answers.push(values.rows[index]);
                }
                // One that repeats a digit or changes a clue is left to fail as an answer.
                let is_sound = || {
                    let [puzzle, step] = [record.start, index].map(&sequence.board);
                    let shape = read.columns[0].shape(values.rows[index] as usize);
                    shape.0.first_conflict(&step).is_none()
                        && Agreement::of(&step, &puzzle) != Agreement::Nearly
                };
                if Some(index) < last_grid && sequence.is(index, Filling::Unfinished) && is_sound()
                {
                    self.steps.push(puzzles.len() as u32 - 1);
                }
            }
        }
    }

    /// The row that a value was read in. One that is not there goes by the other in its row.
    pub(super) fn row_of(&self, row: usize, column: usize) -> usize {
        let own = self.picks[column][row];
        (if own < ABSENT { own } else { self.picks[1 - column][row] }) as usize
    }
}
