//! The shape of a JSON record, for a stencil.
//!
//! A stencil takes every record that differs from this one only in its cells and its free spans.
//! So there is no shape for a record in which another string or number could change what a list or
//! an object is taken for.

use std::ops::Range;

use crate::format::nested::{TreeLayout, TreeScratch};
use crate::format::text::{Part, Shape};
use crate::limits;
use crate::plan::{FileFormat, TagUse};
use crate::tree::json::{scalar, string_end};
use crate::tree::nesting::{FEWEST_IN_A_MAP, FEWEST_ROWS};
use crate::tree::{CellForm, Kind, Tree};
use crate::value::{Notation, Seek, is_prose, may_hold_board, skim};
use crate::word::bits;

/// A span of a record that differs from one record to the next.
#[derive(Clone, Copy)]
pub enum FreeValue {
    /// A string, between its quotes.
    Text {
        /// Whether a board in it must be noticed.
        is_watched: bool,
    },
    /// A string in which a board is sought among words.
    Prose(Seek),
    /// A board as a list whose cells differ in length, with its brackets.
    List {
        has_rows: bool,
        is_line: bool,
    },
    Scalar,
    /// A string with no escape and no board, or a number. Either is a tag as it stands.
    PlainText,
    Number,
    /// Nothing, and no LF after a CR.
    AfterCr,
}

impl FreeValue {
    /// Where the span that starts at `at` ends, unless it needs the careful reader.
    #[inline(always)]
    pub fn end(self, text: &[u8], at: usize, notation: Notation) -> Option<usize> {
        match self {
            Self::Text { is_watched } => {
                let (end, _) = string_end(text, at).ok()?;
                (!is_watched || !may_hold_board(&text[at..end], notation)).then_some(end)
            }
            Self::Prose(_) => string_end(text, at).ok().map(|(end, _)| end),
            Self::List { has_rows, .. } => end_of_list(text, at, if has_rows { 10 } else { 1 }),
            Self::Scalar => scalar(text, at).ok().map(|(_, end)| end),
            Self::PlainText => {
                let (end, is_escaped) = string_end(text, at).ok()?;
                (!is_escaped && !may_hold_board(&text[at..end], notation)).then_some(end)
            }
            Self::Number => {
                scalar(text, at).ok().filter(|(kind, _)| *kind != Kind::Null).map(|(_, end)| end)
            }
            Self::AfterCr => (*text.get(at)? != b'\n').then_some(at),
        }
    }
}

/// Where so many closing brackets end, within the bytes that a board may take.
#[inline(always)]
fn end_of_list(text: &[u8], start: usize, mut brackets: u32) -> Option<usize> {
    for at in (start..start + limits::LONGEST_PRINTED_LIST).step_by(64) {
        let mut closing = bits::<64>(text.get(at..)?.first_chunk()?, |byte| byte == b']');
        while closing != 0 {
            brackets -= 1;
            if brackets == 0 {
                return Some(at + closing.trailing_zeros() as usize + 1);
            }
            closing &= closing - 1;
        }
    }
    None
}

/// The shape of the record that was read last, which lies at `record` in `text`. In a map it has a `key`.
pub fn of_record(
    layout: &TreeLayout,
    text: &[u8],
    record: Range<usize>,
    key: Option<Range<usize>>,
    scratch: &TreeScratch,
) -> Option<Shape<FreeValue>> {
    // A line that is no JSON has no values at all.
    let values = scratch.leaves.iter().filter(|leaf| leaf.node.is_some()).count();
    let has_every_field = scratch.is_flat() && values == layout.plan.fields.len();
    if !has_every_field || layout.plan.fields.iter().any(|field| field.is_half()) {
        return None;
    }
    let (tree, mut shape) = (&scratch.tree, Shape::new());
    shape.extend(key.map(|key| Part::Tag(FreeValue::PlainText, key, TagUse::Key)));
    let is_read = |node: usize| scratch.leaves.iter().any(|leaf| leaf.node == Some(node));
    // All of a conversation is fixed, but for what is read.
    let mut chat_ends = 0;
    for (index, node) in tree.nodes.iter().enumerate() {
        let span = node.text.range();
        if node.kind == Kind::Chat && tree.has_one_exchange(index, text, layout.options.notation())
        {
            chat_ends = chat_ends.max(node.text.end);
        }
        if node.text.start < chat_ends && !is_read(index) && scratch.use_as_tag(index).is_none() {
            continue;
        }
        if let Some(used_for) = scratch.use_as_tag(index) {
            let free = match node.kind {
                Kind::Text => FreeValue::PlainText,
                Kind::Number(_) | Kind::Truth => FreeValue::Number,
                _ => return None,
            };
            if is_read(index) || node.text.start < chat_ends {
                return None;
            }
            shape.push(Part::Tag(free, span, used_for));
            continue;
        }
        match (scratch.leaves.iter().find(|leaf| leaf.node == Some(index)), node.kind) {
            (Some(leaf), _) => shape.push(board_part(layout, tree, index, leaf.column, text)?),
            (None, Kind::Text) => {
                shape.push(Part::Free(FreeValue::Text { is_watched: true }, span))
            }
            (None, Kind::Null | Kind::Truth | Kind::Number(_)) => {
                shape.push(Part::Free(FreeValue::Scalar, span))
            }
            (None, _) if keeps_its_kind(tree, index, text, layout.plan.sizes.smallest().side()) => {
            }
            (None, _) => return None,
        }
    }
    if text[record.end - 1] == b'\r' {
        shape.push(Part::Free(FreeValue::AfterCr, record.end..record.end));
    }
    Some(shape)
}

/// The part for a node that is the value of `column`.
fn board_part(
    layout: &TreeLayout,
    tree: &Tree,
    index: usize,
    column: usize,
    text: &[u8],
) -> Option<Part<FreeValue>> {
    let (node, notation, blank) =
        (&tree.nodes[index], layout.options.notation(), layout.plan.blank);
    let span = node.text.range();
    let is_whole =
        || tree.reading(index, text, notation, Seek::Strictly).reading.resolve(blank).is_ok();
    // Where cells stand apart, they may be numbers with an offset, or rows with rules.
    let is_fixed =
        span.len() == notation.shape().cells() || notation.offset == 0 && blank.symbol().is_none();
    let has_uneven_cells = || {
        let is_short_or_long = |two: &[u8]| matches!(two, b"nu" | b"\"\"" | b"-1");
        text[span.start] == b'['
            && (notation.offset != 0 || text[span.clone()].windows(2).any(is_short_or_long))
    };
    match node.kind {
        // A reference counts the examples in its texts too.
        Kind::Text if is_prose(&node.text.bytes(text), notation.shape()) => {
            let free = FreeValue::Prose(layout.plan.fields[column].seek);
            (!layout.options.is_reference()).then_some(Part::Value(free, span, column))
        }
        Kind::Text if !is_whole() => {
            Some(Part::Value(FreeValue::Text { is_watched: false }, span, column))
        }
        Kind::Text if is_fixed => Some(Part::Cells { span, column, are_numbers: false }),
        Kind::Board { .. } if notation.sizes.is_classic() && has_uneven_cells() => {
            let listed = skim::list(text, span.start, *b"null", notation, true)?;
            let is_line = layout.plan.format == FileFormat::JsonLines;
            Some(Part::Value(FreeValue::List { has_rows: listed.has_rows, is_line }, span, column))
        }
        Kind::Board { form: form @ (CellForm::Numbers | CellForm::Strings), .. }
            if notation.offset == 0 && is_whole() =>
        {
            Some(Part::Cells { span, column, are_numbers: form == CellForm::Numbers })
        }
        _ => None,
    }
}

/// Whether a list or an object stays what it is, whatever strings and numbers it has.
fn keeps_its_kind(tree: &Tree, index: usize, text: &[u8], side: usize) -> bool {
    let has_fewer_than = |count: usize| tree.children(index).nth(count - 1).is_none();
    match tree.nodes[index].kind {
        // Its objects could become the turns of a conversation.
        Kind::List if tree.nodes[index + 1].kind == Kind::Object => false,
        Kind::List if index == 0 => true,
        Kind::Row | Kind::List => has_fewer_than(FEWEST_ROWS.min(side)),
        Kind::Object => has_fewer_than(FEWEST_IN_A_MAP) && !tree.is_message(index, text),
        _ => false,
    }
}
