//! Making a stencil from one record.

use std::ops::Range;

use super::window::{CellPlaces, Symbols};
use super::{
    Constant, FreeSpan, Growth, KERNEL_LANES, LARGEST_BATCH, Segment, SolvedPair, Stencil, Taker,
};
use crate::format::text::{Part, Shape};
use crate::limits::KIB;
use crate::plan::TagUse;
use crate::sheet::Rows;
use crate::value::{BoardShape, Digits};

/// With more free spans than this, a stencil is no faster than care.
const MOST_SEGMENTS: usize = 64;
/// Gathering cells takes many passes over a batch, so its bytes should stay in the nearest cache.
const GATHERED_BYTES: usize = 42 * KIB;

/// The offset of each cell of a board.
type Places = Vec<usize>;

impl<F: Copy> Stencil<F> {
    /// `record` is the last of `rows`, and `growth` is what it added.
    pub fn new(
        text: &[u8],
        record: Range<usize>,
        shape: Shape<F>,
        rows: &Rows,
        growth: Growth,
    ) -> Option<Self> {
        // A tag that is written as it is meant, and only such a one, is taken by a stencil.
        let has_part = |used_for: TagUse| {
            let tag = rows.tags[used_for].get(rows.len - 1);
            shape.iter().any(|part| matches!(part, Part::Tag(_, span, own) if *own == used_for && tag == Some(&text[span.clone()])))
        };
        if !rows.plan.tags().all(|(used_for, _)| has_part(used_for)) {
            return None;
        }
        let (mut segments, mut draft) = (Vec::new(), Draft::new(text, record.start));
        for part in shape {
            let (kind, span, goes_to) = match part {
                Part::Free(kind, span) => (kind, span, None),
                Part::Tag(kind, span, used_for) => (kind, span, Some(Taker::Tags(used_for))),
                Part::Value(kind, span, column) => (kind, span, Some(Taker::Column(column))),
                Part::Cells { span, column, are_numbers } => {
                    let digits = rows.columns[column].digits(text, rows.len - 1);
                    let board = Printed { text, span, digits };
                    let (places, symbols) =
                        board.find_cells(rows.plan.blank.symbol(), are_numbers)?;
                    draft.add_board(&places, symbols, column);
                    continue;
                }
            };
            let follower = text.get(span.end).copied().unwrap_or_default();
            segments.push(draft.end(span.start, Some(FreeSpan { kind, goes_to, follower })));
            draft = Draft::new(text, span.end);
        }
        segments.push(draft.end(record.end, None));
        if segments.len() > MOST_SEGMENTS {
            return None;
        }
        let boards = segments.iter().flat_map(|segment| &segment.boards);
        let is_in_place =
            |board: &&CellPlaces| board.in_place(&rows.columns[board.column]).is_some();
        let in_place: Vec<usize> = boards.filter(is_in_place).map(|own| own.column).collect();
        let in_cache = (GATHERED_BYTES / record.len().max(1)).next_multiple_of(KERNEL_LANES);
        let gathers = in_place.len() < rows.columns.len();
        Some(Self {
            starts: vec![[0; LARGEST_BATCH]; segments.len() + 1],
            segments,
            growth,
            batch: 1,
            largest_batch: if gathers {
                in_cache.clamp(KERNEL_LANES, LARGEST_BATCH)
            } else {
                LARGEST_BATCH
            },
            solved_pair: SolvedPair::among(&in_place, &rows.plan),
        })
    }
}

/// A segment that is being made. All that is not a board in it becomes constants.
struct Draft<'a> {
    text: &'a [u8],
    /// The part of the text that it covers so far.
    covered: Range<usize>,
    constants: Vec<Constant>,
    boards: Vec<CellPlaces>,
}

impl<'a> Draft<'a> {
    fn new(text: &'a [u8], start: usize) -> Self {
        Self { text, covered: start..start, constants: Vec::new(), boards: Vec::new() }
    }

    fn add_constants(&mut self, end: usize) {
        let fixed = &self.text[self.covered.end..end];
        self.constants.extend(Constant::covering(fixed, self.covered.len()));
        self.covered.end = end;
    }

    fn add_board(&mut self, places: &[usize], symbols: Symbols, column: usize) {
        let [first, .., last] = *places else { return };
        self.add_constants(first);
        self.covered.end = last + 1;
        let places: Places = places.iter().map(|place| place - self.covered.start).collect();
        self.boards.push(CellPlaces::new(
            &self.text[self.covered.clone()],
            &places,
            symbols,
            column,
        ));
    }

    fn end<F>(mut self, end: usize, free: Option<FreeSpan<F>>) -> Segment<F> {
        self.add_constants(end);
        Segment { length: self.covered.len(), constants: self.constants, boards: self.boards, free }
    }
}

/// A board in a text, and the digits that the careful reader found there.
struct Printed<'a> {
    text: &'a [u8],
    span: Range<usize>,
    digits: Digits,
}

impl Printed<'_> {
    /// Finds the cells if each is one byte, or one and then `.0`. `mark` is the symbol of a blank.
    fn find_cells(&self, mark: Option<u8>, are_numbers: bool) -> Option<(Places, Symbols)> {
        if self.digits.side() > BoardShape::CLASSIC.side() {
            // A 0 is no cell here, since the board may count from it.
            let symbols = self.digits.iter().map(|&digit| BoardShape::symbol_of(digit) as u8);
            let is_bare = symbols.eq(self.text[self.span.clone()].iter().copied());
            return is_bare.then(|| (self.span.clone().collect(), Symbols::Lettered));
        }
        let plain = self.places_of(|byte| byte.is_ascii_digit() || byte == b'.');
        // A sign belongs to the number after it.
        if plain.len() >= self.digits.len() && plain.iter().any(|&at| self.before(at) == Some(b'-'))
        {
            return None;
        }
        if let Some(places) = self.spelt_by(&plain) {
            return Some((places, if are_numbers { Symbols::Numbers } else { Symbols::Plain }));
        }
        let numbers: Vec<usize> =
            plain.into_iter().filter(|&at| self.starts_a_number(at)).collect();
        if let Some(places) = self.spelt_by(&numbers)
            && places.iter().all(|&at| self.is_a_lone_digit(at))
        {
            return Some((places, Symbols::Numbers));
        }
        let mark = mark.filter(|_| !are_numbers)?;
        let marked = self.places_of(|byte| matches!(byte, b'1'..=b'9') || byte == mark);
        Some((self.spelt_by(&marked)?, Symbols::Marked(mark)))
    }

    fn places_of(&self, is_cell: impl Fn(u8) -> bool) -> Vec<usize> {
        self.span.clone().filter(|&at| is_cell(self.text[at])).collect()
    }

    /// Gives the places back if the bytes there are exactly the cells of the board.
    fn spelt_by(&self, places: &[usize]) -> Option<Places> {
        let digit = |byte: u8| if byte.is_ascii_digit() { byte - b'0' } else { 0 };
        let digits = places.iter().map(|&place| digit(self.text[place]));
        digits.eq(self.digits.iter().copied()).then(|| places.into())
    }

    fn before(&self, at: usize) -> Option<u8> {
        self.text[self.span.start..at].last().copied()
    }

    fn starts_a_number(&self, at: usize) -> bool {
        !matches!(self.before(at), Some(b'0'..=b'9' | b'.' | b'+'))
    }

    /// Whether the rest of the number that starts at `at` adds nothing, as `.0` or `.000e+00` do.
    fn is_a_lone_digit(&self, at: usize) -> bool {
        let after = &self.text[at + 1..self.span.end];
        let length = after.iter().take_while(|byte| b"0123456789.eE+-".contains(byte)).count();
        let rest = &after[..length];
        match rest.strip_suffix(b"e+00").unwrap_or(rest) {
            [] => true,
            [b'.', zeros @ ..] => zeros.iter().all(|&byte| byte == b'0'),
            _ => false,
        }
    }
}
