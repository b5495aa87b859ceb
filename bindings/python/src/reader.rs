//! The boards of a source, read a block at a time and handed to the kernels.

use std::ops::Range;
use std::sync::atomic::Ordering;

use pyo3::prelude::*;
use sudoku_check::Batch;
use sudoku_check_data::unstable::{
    Blank, BlankVotes, ClassicDigits, Damage, Reading, Seek, Values, find_board, is_prose,
    read_text,
};

use crate::source::{Kind, Source};
use crate::value::Value;

/// Values from which the blank is learnt.
const SAMPLE: usize = 256;

/// As text for the kernel, this is a malformed board.
const NO_TEXT: [u8; 81] = [0; 81];

/// Room for one block.
#[derive(Default)]
pub struct Scratch {
    pub cells: Vec<u8>,
    missing: Vec<usize>,
    /// For boards of any size, where each is among the cells.
    places: Vec<Result<Range<usize>, Damage>>,
}

/// Boards of any size.
#[derive(Clone, Copy, Default)]
pub struct Block<'a> {
    cells: &'a [u8],
    places: &'a [Result<Range<usize>, Damage>],
}

impl<'a> Block<'a> {
    /// The cells of each board, or why it has none. Those of an array may be beyond any digit.
    pub fn boards(self) -> impl Iterator<Item = Result<&'a [u8], Damage>> {
        self.places.iter().map(move |place| place.clone().map(|place| &self.cells[place]))
    }
}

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
                Value::Text(text) if is_prose(&text, source.notation.shape()) => {}
                Value::Text(text) => votes.add(&read_text(&text, source.notation)),
                Value::Read(reading) => votes.add(&reading),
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
    pub fn batch<'s>(&'s self, range: Range<usize>, room: &'s mut Scratch) -> PyResult<Batch<'s>> {
        let boards = &mut room.cells;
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

    /// The 9x9 boards in `range` as digits. For answers, `puzzles` are the same rows of their puzzles.
    pub fn digits<'s>(
        &'s self,
        range: Range<usize>,
        puzzles: &[ClassicDigits],
        room: &'s mut Scratch,
    ) -> PyResult<Values<'s>> {
        let Scratch { cells: boards, missing, .. } = room;
        missing.clear();
        let values = match &self.source.kind {
            Kind::Array(array) => {
                return Ok(Values { digits: array.digits(range, boards).as_chunks().0, missing });
            }
            Kind::Values(values) => values,
        };
        boards.clear();
        values.for_each(range, self.source.notation, self.seek, |value| {
            let index = boards.len() / size_of::<ClassicDigits>();
            let mut reading = self.read(value);
            if let Some(puzzle) = puzzles.get(index) {
                reading = reading.beside(puzzle);
            }
            let digits = reading.resolve(self.blank);
            if digits.is_err_and(|damage| damage.is_missing()) {
                missing.push(index);
            }
            boards.extend_from_slice(digits.map_or(&Values::NO_BOARD, |digits| &digits[..]));
        })?;
        Ok(Values { digits: boards.as_chunks().0, missing })
    }

    /// The same for boards of any size.
    pub fn block<'s>(
        &'s self,
        range: Range<usize>,
        puzzles: Block<'_>,
        room: &'s mut Scratch,
    ) -> PyResult<Block<'s>> {
        let Scratch { cells, places, .. } = room;
        places.clear();
        let values = match &self.source.kind {
            Kind::Array(array) => {
                let each = array.shape.cells();
                places.extend((0..range.len()).map(|index| Ok(index * each..(index + 1) * each)));
                return Ok(Block { cells: array.digits(range, cells), places });
            }
            Kind::Values(values) => values,
        };
        cells.clear();
        let mut puzzles = puzzles.boards();
        values.for_each(range, self.source.notation, self.seek, |value| {
            let puzzle = puzzles.next().and_then(Result::ok).unwrap_or_default();
            places.push(self.read(value).beside(puzzle).resolve(self.blank).map(|digits| {
                cells.extend_from_slice(digits);
                cells.len() - digits.len()..cells.len()
            }));
        })?;
        Ok(Block { cells, places })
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
        let reading = self.read(value);
        reading
            .resolve(self.blank)
            .map_or(NO_TEXT, |digits| std::array::from_fn(|cell| b'0' + digits[cell]))
    }

    #[inline]
    fn read(&self, value: Value<'_>) -> Reading {
        let reading = match value {
            Value::Read(reading) => reading,
            Value::Text(text) => {
                let reading = find_board(&text, self.source.notation, self.seek);
                if self.seek == Seek::Strictly && !reading.is_board() {
                    self.look_for_prose(&text);
                }
                reading
            }
        };
        if let Reading::Damaged(damage) | Reading::Other(damage) = &reading
            && let Some(side) = damage.size()
        {
            self.source.of_another_size.fetch_add(1, Ordering::Relaxed);
            self.source.other_side.store(side, Ordering::Relaxed);
        }
        reading
    }

    /// Notes whether a text that is not a board has one among words, so that Python can warn of it.
    fn look_for_prose(&self, text: &[u8]) {
        let Source { has_prose, notation, .. } = self.source;
        if text.len() > notation.sizes.smallest().cells()
            && !has_prose.load(Ordering::Relaxed)
            && is_prose(text, notation.sizes.smallest())
            && [Seek::Reply, Seek::Prompt]
                .into_iter()
                .any(|seek| find_board(text, *notation, seek).is_board())
        {
            has_prose.store(true, Ordering::Relaxed);
        }
    }
}
