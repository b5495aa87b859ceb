//! A run is the tokens of cells that follow one another with only separators between them.
//!
//! Whether `530` is one cell or three depends on its neighbours, so a run is read as a whole.

use std::ops::Range;

use super::piece::fewest_among_words;
use super::{Brief, Medium};
use crate::value::cells::Cells;
use crate::value::{BoardShape, glance};

/// Fewer delimiters than this, such as a tab that indents a line, make no fields.
const FEWEST_DELIMITERS: usize = 3;
/// The delimiter that a bar counts as.
pub const BAR: u8 = b'|';

/// One token of a run, or a field with nothing in it.
#[derive(Clone, Copy, Debug)]
pub struct RunItem<'a> {
    pub text: &'a [u8],
    /// The delimiter between it and the item before, if there is one.
    pub delimiter: Option<u8>,
    /// Where it ends in the text.
    pub end: usize,
}

/// How the items of a run stand for cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RunLayout {
    /// Each item is one cell, as in `5 3 10`.
    Values,
    /// Each character is one cell, as in `53. .7. ...`.
    Characters,
    /// Each item is a row of its own.
    Rows,
}

/// Where some items are in the text.
pub fn span(items: &[RunItem<'_>]) -> Range<usize> {
    let start = items.first().map_or(0, |first| first.end.saturating_sub(first.text.len()));
    start..items.last().map_or(0, |last| last.end)
}

/// The number of characters in a text, leaving out the plus with which HoDoKu marks a digit.
#[inline]
pub fn width(text: &[u8]) -> usize {
    match text {
        [_] => 1,
        _ => glance::count(text, |byte| (byte != b'+') & !matches!(byte, 0x80..=0xBF)),
    }
}

pub fn total_width(items: &[RunItem<'_>]) -> usize {
    items.iter().map(|item| width(item.text).max(1)).sum()
}

/// Whether a run that has words beside it is a part of their sentence, and no row. A size or a range,
/// as in `6x6, 1-6.`, is as long as the row of a small board.
pub fn is_part_of_a_sentence(items: &[RunItem<'_>], shape: BoardShape) -> bool {
    let is_size_or_range = |item: &RunItem<'_>| {
        let text = item.text.strip_suffix(b".").unwrap_or(item.text);
        matches!(text, [b'0'..=b'9', b'x' | b'X' | b'*' | b'-', b'1'..=b'9'])
    };
    total_width(items) < fewest_among_words(shape)
        || items.len() <= 2 && items.iter().all(is_size_or_range)
}

/// Takes out of a run what looks like cells and is none.
pub fn tidy(items: &mut Vec<RunItem<'_>>, brief: Brief) {
    drop_false_fields(items, brief);
    if is_exact(total_width(items), brief) {
        return;
    }
    drop_emphasis(items);
    drop_ornaments(items, brief);
    // The number of an item in a list, such as `3.`, is one label and not two cells.
    if let [first, _, ..] = &mut items[..]
        && let [number @ b'1'..=b'9', b'.'] = first.text
    {
        first.text = std::slice::from_ref(number);
    }
}

/// Whether so many cells are a row or a board.
fn is_exact(cells: usize, brief: Brief) -> bool {
    cells == brief.shape.side() || cells == brief.shape.cells()
}

/// An empty field is a blank only where every cell has a field of its own.
fn drop_false_fields(items: &mut Vec<RunItem<'_>>, brief: Brief) {
    let empty = items.iter().filter(|item| item.text.is_empty()).count();
    if empty == 0 {
        return;
    }
    let are_fields =
        items.len() > FEWEST_DELIMITERS && items[1..].iter().all(|item| item.delimiter.is_some());
    let filled = items.len() - empty;
    let last = items[items.len() - 1];
    let are_gaps_between_boxes = last.delimiter == Some(BAR) && empty > 1;
    let is_trailing_delimiter = empty == 1 && last.text.is_empty() && last.delimiter != Some(BAR);
    let is_whole_without =
        is_exact(filled, brief) && (are_gaps_between_boxes || is_trailing_delimiter);
    if !are_fields || is_whole_without {
        items.retain(|item| !item.text.is_empty());
    }
}

/// Takes away the `**` of bold text, where it cannot be two blanks among others.
fn drop_emphasis(items: &mut Vec<RunItem<'_>>) {
    items.retain_mut(|item| {
        let text = item.text.strip_prefix(b"**").unwrap_or(item.text);
        let text = text.strip_suffix(b"**.").or(text.strip_suffix(b"**")).unwrap_or(text);
        if text.len() == item.text.len() || text.contains(&b'*') && text != b"*" {
            return true;
        }
        item.text = text;
        !text.is_empty()
    });
}

/// Takes away a symbol such as `####` or `🎉` that stands beside a whole row or board.
fn drop_ornaments(items: &mut Vec<RunItem<'_>>, brief: Brief) {
    let is_ornament = |item: &RunItem<'_>| {
        let is_symbol = |byte: &u8| !byte.is_ascii() || b"#@~%^".contains(byte);
        !item.text.is_empty() && item.text.iter().all(is_symbol) && item.text != "·".as_bytes()
    };
    // Where there are more of them, they are the blanks.
    if items.iter().filter(|item| is_ornament(item)).count() != 1 {
        return;
    }
    let is_whole = |rest: &[RunItem<'_>]| is_exact(total_width(rest), brief);
    match &items[..] {
        [first, rest @ ..] if is_ornament(first) && is_whole(rest) => drop(items.remove(0)),
        [rest @ .., last] if is_ornament(last) && is_whole(rest) => drop(items.pop()),
        _ => {}
    }
}

impl RunLayout {
    pub fn of(items: &[RunItem<'_>], brief: Brief) -> Self {
        let shape = brief.shape;
        let as_wide_as =
            |cells: usize| items.iter().filter(|item| width(item.text) == cells).count();
        let boxes_in_a_board = shape.side() * shape.boxes_in_a_row();
        let count = items.len();
        if count > 1 && count < shape.cells() / 2 && as_wide_as(shape.side()) * 2 > count {
            return Self::Rows;
        }
        // A cell too many may have pushed the last one out of its box.
        let is_row_by_boxes = count <= shape.boxes_in_a_row()
            || count == shape.boxes_in_a_row() + 1 && as_wide_as(shape.box_columns()) + 1 == count;
        let is_board_by_boxes = count.abs_diff(boxes_in_a_board) <= shape.boxes_in_a_row()
            && as_wide_as(shape.box_columns()) == count;
        if is_row_by_boxes || is_board_by_boxes { Self::Characters } else { Self::Values }
    }
}

/// Reads each item as one cell.
pub fn values(items: &[RunItem<'_>], brief: Brief) -> Cells {
    let mut cells = brief.no_cells();
    cells.push_tokens(items.iter().map(|item| bare_value(item.text, brief)));
    cells
}

/// A value without the italics around it, or the full stop after a blank.
fn bare_value(text: &[u8], brief: Brief) -> &[u8] {
    // A told blank has become a dot, and may have had a point after it.
    let may_be_two_dots = brief.medium == Medium::Prose || brief.notation.blank.is_some();
    match text {
        [b'*', digit @ b'1'..=b'9', b'*'] | [b'_', digit @ b'1'..=b'9', b'_'] => {
            std::slice::from_ref(digit)
        }
        [blank, b'.'] if *blank != b'.' || may_be_two_dots => std::slice::from_ref(blank),
        _ => text,
    }
}

/// Reads each character as one cell. `has_words` says that the run is part of a sentence.
pub fn characters(items: &[RunItem<'_>], brief: Brief, has_words: bool) -> Cells {
    let mut cells = brief.no_cells();
    let ends_a_sentence = ends_with_a_full_stop(items, brief, has_words);
    for (index, item) in items.iter().enumerate() {
        let full_stop = usize::from(ends_a_sentence && index + 1 == items.len());
        let text = &item.text[..item.text.len() - full_stop];
        if memchr::memchr(b'+', text).is_none() {
            cells.push_chars(text);
            continue;
        }
        for part in text.split(|&byte| byte == b'+') {
            cells.push_chars(part);
        }
    }
    cells
}

/// Whether a dot after a whole row or board ends a sentence, rather than being a blank too many.
fn ends_with_a_full_stop(items: &[RunItem<'_>], brief: Brief, has_words: bool) -> bool {
    if !items.last().is_some_and(|last| last.text.ends_with(b".")) {
        return false;
    }
    let cells = total_width(items) - 1;
    let is_only_dot =
        items.iter().flat_map(|item| item.text).filter(|&&byte| byte == b'.').count() == 1;
    match brief.medium {
        Medium::Prose => cells == brief.shape.cells() || is_only_dot && is_exact(cells, brief),
        Medium::Data => has_words && is_only_dot && is_exact(cells, brief),
    }
}
