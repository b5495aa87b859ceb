//! The fast way through a batch: a whole column at a time.
//!
//! It gives up with `None` at anything that needs more care, and the batch is then read row by row.

use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, RecordBatch};
use arrow_schema::{DataType, Fields};

use super::lines::TakeLines;
use super::row::{add_value, items, with_numbers};
use super::text::{for_each_text, holds_text};
use crate::format::nested::{TreeLayout, write_tag};
use crate::sheet::{Column, Rows, Tags};
use crate::tree::{Builder, CONTENT_KEYS, ROLE_KEYS, read_counting, spread};
use crate::tree::{Kind, Text};
use crate::value::{BoardShape, Damage, Notation, Number, Reading, Seek, may_hold_board};
use crate::vector::Engine;

/// A column that is no struct.
struct LeafColumn<'a> {
    path: Vec<&'a String>,
    array: &'a ArrayRef,
}

pub struct ByColumn<'a> {
    pub layout: &'a TreeLayout,
    /// For the values that are not plain.
    pub builder: Builder<'a>,
}

impl ByColumn<'_> {
    /// Fills the columns of `rows`.
    pub fn fill(&mut self, batch: &RecordBatch, rows: &mut Rows) -> Option<()> {
        let mut leaves = Vec::new();
        find_leaves(batch.schema_ref().fields(), batch.columns(), &[], &mut leaves)?;
        let (layout, mut rest) = (self.layout, &leaves[..]);
        for (index, field) in layout.plan.fields.iter().enumerate() {
            let path = &layout.candidates[field.source].path;
            let is_own = |leaf: &LeafColumn<'_>| path.iter().eq(leaf.path.iter().copied());
            let (others, own) = rest.split_at(rest.iter().position(is_own)?);
            self.expect_no_boards(others)?;
            let column = &mut rows.columns[index];
            column.gather(&[]);
            if layout.is_spread(index) {
                let notation =
                    Some(self.builder.notation).filter(|own| !own.sizes.are_several())?;
                let cells;
                (cells, rest) = own.split_at_checked(notation.shape().cells())?;
                gather_cells(cells, notation, column)?;
                continue;
            }
            if holds_text(own[0].array.data_type()) {
                rows.asides.other_boards += self.gather_texts(own[0].array, field.seek, column);
            } else {
                self.gather_lists(own[0].array, column)?;
            }
            // The reply in a text is read from the same leaf as its prompt.
            rest = if field.seek == Seek::PuzzleHalf { own } else { &own[1..] };
        }
        for (used_for, source) in layout.plan.tags() {
            let path = &layout.candidates[source].path;
            let leaf = leaves.iter().find(|leaf| path.iter().eq(leaf.path.iter().copied()))?;
            self.gather_tags(leaf.array, &mut rows.tags[used_for]);
        }
        // A reference counts the examples in its texts too.
        if layout.options.is_reference() && rows.asides.other_boards > 0 {
            return None;
        }
        self.expect_no_boards(rest)
    }

    fn gather_tags(&mut self, array: &ArrayRef, tags: &mut Tags) {
        for row in 0..array.len() {
            self.builder.clear();
            add_value(&mut self.builder, array, row, Text::default());
            write_tag(self.builder.tree, 0, self.builder.source, row, tags);
        }
    }

    /// Gives how many other boards it passed over.
    fn gather_texts(&self, array: &ArrayRef, seek: Seek, column: &mut Column) -> u64 {
        let (notation, blank) = (self.builder.notation, self.layout.plan.blank);
        let may_be_lines = seek != Seek::AnswerHalf && notation.sizes.is_classic();
        let engine = Engine::new(self.layout.options.unstable.backend());
        let mut texts = Vec::with_capacity(array.len());
        for_each_text(array, 0..array.len(), |text| texts.push(text));
        let (mut texts, mut other_boards) = (&texts[..], 0);
        loop {
            if may_be_lines {
                texts = &texts[engine.run(TakeLines { texts, column })..];
            }
            match texts.split_off_first() {
                Some(Some(text)) => {
                    let sought = read_counting(text, notation, seek);
                    column.push(&[], 0..0, &sought, blank);
                    other_boards += sought.other_boards;
                }
                Some(None) => column.push_damage(Damage::Null),
                None => return other_boards,
            }
        }
    }

    fn gather_lists(&mut self, array: &ArrayRef, column: &mut Column) -> Option<()> {
        let notation = self.builder.notation;
        if !notation.sizes.are_several()
            && push_plain_lists(array, 0..array.len(), notation, column)
        {
            return Some(());
        }
        for row in 0..array.len() {
            let mut sizes = notation.for_each_size();
            if !sizes.any(|notation| push_plain_lists(array, row..row + 1, notation, column)) {
                column.push(&[], 0..0, &self.one_value(array, row)?.into(), self.layout.plan.blank);
            }
        }
        Some(())
    }

    /// `None` for a list of boards or records.
    fn one_value(&mut self, array: &ArrayRef, row: usize) -> Option<Reading> {
        let builder = &mut self.builder;
        builder.clear();
        add_value(builder, array, row, Text::default());
        let is_several = builder.tree.is_hollow(0)
            || matches!(
                builder.tree.nodes[0].kind,
                Kind::List | Kind::Map | Kind::Chat | Kind::Parts | Kind::Object
            );
        let reading =
            builder.tree.reading(0, builder.source, builder.notation, Seek::Strictly).reading;
        (!is_several).then_some(reading)
    }

    /// Looks through columns that are not checked.
    fn expect_no_boards(&mut self, leaves: &[LeafColumn<'_>]) -> Option<()> {
        let layout = self.layout;
        let mut watched = leaves.iter().filter(|leaf| layout.watches(&leaf.path));
        (!watched.any(|leaf| self.may_have_board(leaf.array))).then_some(())
    }

    fn may_have_board(&mut self, array: &ArrayRef) -> bool {
        let (notation, is_reference) = (self.builder.notation, self.layout.options.is_reference());
        if holds_text(array.data_type()) {
            let is_board = |text: &[u8]| {
                may_hold_board(text, notation)
                    && (is_reference
                        || read_counting(text, notation, Seek::Either).reading.is_board())
            };
            let mut has_board = false;
            for_each_text(array, 0..array.len(), |text| has_board |= text.is_some_and(is_board));
            return has_board;
        }
        let is_other_numbers = |row: usize| {
            items(array, row).is_some_and(|(values, range)| {
                values.data_type().is_numeric() && notation.sizes.with_cells(range.len()).is_none()
            })
        };
        let mut rows = (0..array.len()).filter(|&row| !is_other_numbers(row));
        array.data_type().is_nested()
            && rows.any(|row| self.one_value(array, row).is_none_or(|value| value.is_board()))
    }
}

/// Adds the leaves among `arrays`, which lie at `path`. `None` if a struct is null anywhere, or is
/// a message, whose members are read together.
fn find_leaves<'a>(
    fields: &'a Fields,
    arrays: &'a [ArrayRef],
    path: &[&'a String],
    leaves: &mut Vec<LeafColumn<'a>>,
) -> Option<()> {
    let has = |keys: &[&str]| fields.iter().any(|field| keys.contains(&field.name().as_str()));
    if has(ROLE_KEYS) && has(CONTENT_KEYS) {
        return None;
    }
    for (field, array) in fields.iter().zip(arrays) {
        let path = [path, &[field.name()]].concat();
        match array.data_type() {
            DataType::Struct(_) if array.null_count() > 0 => return None,
            DataType::Struct(members) => {
                find_leaves(members, array.as_struct().columns(), &path, leaves)?
            }
            _ => leaves.push(LeafColumn { path, array }),
        }
    }
    Some(())
}

/// Adds the boards of all these rows, if each is a number for every cell. `notation` has one size.
fn push_plain_lists(
    array: &ArrayRef,
    rows: Range<usize>,
    notation: Notation,
    column: &mut Column,
) -> bool {
    let Some((values, range)) = cells_of(array, rows, notation.shape()) else { return false };
    with_numbers!(values, |values| column.try_numbers(&values[range], |cell| cell, notation), false)
}

/// The cells of some rows, if they lie together with no null among them: each board in one list, or
/// in a list for each of its rows.
fn cells_of(
    array: &ArrayRef,
    rows: Range<usize>,
    shape: BoardShape,
) -> Option<(&ArrayRef, Range<usize>)> {
    let (cells, range) = even_lists(array, rows.clone(), shape.cells()).or_else(|| {
        let (lines, range) = even_lists(array, rows, shape.side())?;
        even_lists(lines, range, shape.side())
    })?;
    has_no_null(cells, range.clone()).then_some((cells, range))
}

/// The items of some lists, if none of those is null and each has so many.
fn even_lists(
    array: &ArrayRef,
    rows: Range<usize>,
    length: usize,
) -> Option<(&ArrayRef, Range<usize>)> {
    let (values, first) = items(array, rows.clone().next()?)?;
    let is_even = |row: usize| items(array, row).is_some_and(|(_, own)| own.len() == length);
    let all = first.start..first.start + rows.len() * length;
    (has_no_null(array, rows.clone()) && rows.into_iter().all(is_even)).then_some((values, all))
}

fn has_no_null(array: &ArrayRef, mut rows: Range<usize>) -> bool {
    match array.nulls() {
        Some(nulls) if nulls.null_count() > 0 => rows.all(|row| nulls.is_valid(row)),
        _ => true,
    }
}

impl spread::Fields for [LeafColumn<'_>] {
    fn count(&self) -> usize {
        self.len()
    }

    fn name(&self, field: usize) -> Option<&[u8]> {
        self[field].path.last().map(|name| name.as_bytes())
    }

    fn holds_cells(&self, _: usize) -> bool {
        true
    }
}

/// Gathers boards that have a column for each cell. `None` at a null or a stray.
fn gather_cells(leaves: &[LeafColumn<'_>], notation: Notation, column: &mut Column) -> Option<()> {
    let group = spread::FieldGroup::board(leaves, 0..leaves.len());
    let count = leaves[0].array.len();
    let boards = column.room(count);
    for (cell, leaf) in group.cells().enumerate() {
        let highest = gather_cell(leaves[leaf].array, cell, notation, boards)?;
        if usize::from(highest) > notation.shape().side() {
            return None;
        }
    }
    column.advance(count);
    Some(())
}

/// Writes one cell of every board, and gives the highest that it wrote.
fn gather_cell(array: &ArrayRef, cell: usize, notation: Notation, boards: &mut [u8]) -> Option<u8> {
    if array.null_count() > 0 {
        return None;
    }
    let (mut highest, mut boards) = (0, boards.chunks_exact_mut(notation.shape().cells()));
    if holds_text(array.data_type()) {
        for_each_text(array, 0..array.len(), |text| {
            let digit = match text {
                Some(b".") => 0,
                Some(&[digit @ b'0'..=b'9']) => digit - b'0',
                _ => u8::MAX,
            };
            highest = highest.max(digit);
            if let Some(board) = boards.next() {
                board[cell] = digit;
            }
        });
        return Some(highest);
    }
    with_numbers!(
        array,
        |values| for (board, value) in boards.zip(values) {
            board[cell] = value.to_digit(notation.offset);
            highest = highest.max(board[cell]);
        },
        return None
    );
    Some(highest)
}
