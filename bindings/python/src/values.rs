//! The values of a source, handed to the engine or the kernels a block at a time.

use std::ops::Range;
use std::sync::atomic::Ordering;

use pyo3::prelude::*;
use sudoku_check::Batch;
use sudoku_check_data::Sizes;
use sudoku_check_data::unstable::{
    Blank, BlankVotes, Column, Others, Reading, Seek, Sought, is_prose, read_string, read_text,
};

use crate::source::{Kind, Source, Value};

/// Values from which the blank is learnt.
const SAMPLE: usize = 256;

/// As text for the kernel, this is a malformed board.
const NO_TEXT: [u8; 81] = [0; 81];

/// A source, and how its boards are sought.
pub struct Reader<'a> {
    pub source: &'a Source,
    seek: Seek,
    blank: Blank,
}

impl<'a> Reader<'a> {
    /// Learns the blank of a source from its first values, as the command does for a file.
    pub fn new(source: &'a Source, seek: Seek) -> PyResult<Self> {
        let mut votes = BlankVotes::default();
        if let Kind::Values(values) = &source.kind {
            let sample = 0..source.len().min(SAMPLE);
            values.for_each(sample, source.notation, seek, |value| match value {
                // A board among words settles its own blank.
                Value::Text(text) if is_prose(text, source.notation.shape()) => {}
                Value::Text(text) => votes.add(&read_text(text, source.notation)),
                Value::Read(sought) => votes.add(&sought.reading),
            })?;
        }
        Ok(Self { source, seek, blank: votes.winner() })
    }

    /// Answers seldom have enough blanks to show their symbol, so they take that of their puzzles.
    pub fn answering(mut self, puzzles: &Self) -> Self {
        if self.blank.symbol().is_none() {
            self.blank = puzzles.blank;
        }
        self
    }

    /// The 9x9 boards in `range`, for a verdict on each.
    pub fn batch<'s>(
        &'s self,
        range: Range<usize>,
        boards: &'s mut Vec<u8>,
    ) -> PyResult<Batch<'s>> {
        match &self.source.kind {
            Kind::Array(array) => Ok(array.batch(range, boards)),
            Kind::Values(values) => {
                boards.clear();
                values.for_each(range, self.source.notation, self.seek, |value| {
                    boards.extend_from_slice(&self.to_text(value));
                })?;
                Ok(Batch::text(boards.as_chunks().0))
            }
        }
    }

    /// Gives `visit` the cells of each board in `range`, or `None` for what is none. Those of an array
    /// may be beyond any digit.
    #[inline]
    pub fn for_each(
        &self,
        range: Range<usize>,
        room: &mut Vec<u8>,
        mut visit: impl FnMut(Option<&[u8]>),
    ) -> PyResult<()> {
        match &self.source.kind {
            Kind::Array(array) => {
                array
                    .digits(range, room)
                    .chunks_exact(array.shape.cells())
                    .for_each(|own| visit(Some(own)));
                Ok(())
            }
            Kind::Values(values) => {
                values.for_each(range, self.source.notation, self.seek, |value| {
                    visit(
                        self.read(value).reading.resolve(self.blank).ok().map(|digits| &**digits),
                    );
                })
            }
        }
    }

    /// Puts the values in `range` into an empty column of a sheet.
    pub fn fill(
        &self,
        range: Range<usize>,
        room: &mut Vec<u8>,
        column: &mut Column,
    ) -> PyResult<()> {
        match &self.source.kind {
            Kind::Array(array) => {
                column.reset(Sizes::only(array.shape));
                column.set_raw(array.digits(range, room));
                Ok(())
            }
            Kind::Values(values) => {
                values.for_each(range, self.source.notation, self.seek, |value| {
                    column.push(&[], 0..0, &self.read(value), self.blank);
                })
            }
        }
    }

    #[inline]
    fn to_text(&self, value: Value<'_>) -> [u8; 81] {
        // The kernel reads 81 characters itself, unless they may have an unusual blank.
        if let Value::Text(text) = &value
            && let Ok(cells) = text[..].try_into()
            && self.blank.symbol().is_none()
        {
            return cells;
        }
        let reading = self.read(value).reading;
        reading
            .resolve(self.blank)
            .map_or(NO_TEXT, |digits| std::array::from_fn(|cell| b'0' + digits[cell]))
    }

    #[inline]
    fn read(&self, value: Value<'_>) -> Sought {
        let sought = match value {
            Value::Read(sought) => sought,
            Value::Text(text) => {
                let sought = read_string(text, self.source.notation, self.seek, Others::Ignored);
                if self.seek == Seek::Strictly && !sought.reading.is_board() {
                    self.look_for_prose(text);
                }
                sought
            }
        };
        if let Reading::Damaged(damage) | Reading::Other(damage) = &sought.reading
            && let Some(side) = damage.size()
        {
            self.source.of_another_size.fetch_add(1, Ordering::Relaxed);
            self.source.other_side.store(side, Ordering::Relaxed);
        }
        sought
    }

    /// Notes whether a text that is not a board has one among words, so that Python can warn of it.
    fn look_for_prose(&self, text: &[u8]) {
        let Source { has_prose, notation, .. } = self.source;
        if text.len() > notation.sizes.smallest().cells()
            && !has_prose.load(Ordering::Relaxed)
            && is_prose(text, notation.sizes.smallest())
            && [Seek::Reply, Seek::Prompt]
                .into_iter()
                .any(|seek| read_string(text, *notation, seek, Others::Ignored).reading.is_board())
        {
            has_prose.store(true, Ordering::Relaxed);
        }
    }
}
