//! Boards that are spread over a record, one cell a field.

use std::ops::Range;

use super::header::{is_counting, is_text};
use super::split::Record;
use crate::plan::stem;

/// Fewer short fields than this on end are no board, even a damaged one.
const FEWEST_CELLS: usize = 64;

fn is_like_a_cell(field: &[u8]) -> bool {
    match field {
        [letter, _] if letter.is_ascii_alphabetic() => false,
        [] | [_] | [_, _] | [_, b'.', b'0'] => true,
        // As `numpy.savetxt` writes them.
        _ => field.get(1..5) == Some(b".000") && field.ends_with(b"e+00"),
    }
}

pub fn is_wide(record: Record<'_>) -> bool {
    record.iter().filter(|field| is_like_a_cell(field)).count() >= FEWEST_CELLS
        && record.iter().any(|field| !field.is_empty() && is_like_a_cell(field))
        && !is_counting(record)
}

/// Groups `width` fields into columns: one for each spread board, and one for each other field.
/// A board starts at each of `starts`; with none, boards are found by content.
pub fn columns(records: &[Record<'_>], width: usize, starts: &[usize]) -> Vec<Range<usize>> {
    let first_wide = records.iter().position(|&record| is_wide(record));
    let is_header = |record: &&Record<'_>| {
        let names = record.iter().filter(|name| !name.is_empty()).count();
        record.fields.len() == width
            && names * 2 > width
            && (is_text(**record) || is_counting(**record))
    };
    let header = first_wide.and_then(|first| records[..first].iter().find(is_header));
    let wide: Vec<Record<'_>> = records
        .iter()
        .copied()
        .filter(|&record| record.fields.len() == width && is_wide(record))
        .collect();
    let values = |index: usize| wide.iter().filter_map(move |record| record.get(index));
    let holds_cells =
        |index: usize| values(index).filter(|field| is_like_a_cell(field)).count() * 2 > wide.len();
    let stem = |index: usize| header.and_then(|header| header.get(index)).map(stem);

    // How many fields from each one on are cells with one stem.
    let mut runs = vec![0; width + 1];
    for index in (0..width).rev().filter(|&index| holds_cells(index)) {
        runs[index] = 1 + if stem(index) == stem(index + 1) { runs[index + 1] } else { 0 };
    }

    let (mut columns, mut start) = (Vec::new(), 0);
    while start < width {
        let run = runs[start];
        let counts_up = || {
            let ids = values(start).map(|id| str::from_utf8(id).ok()?.parse::<u64>().ok());
            wide.len() > 1 && ids.is_sorted_by(|a, b| a.is_some() && *b == a.map(|id| id + 1))
        };
        let has_spare_end = || values(start + run - 1).all(<[u8]>::is_empty);
        let length = match run {
            ..FEWEST_CELLS => 1,
            81.. if starts.contains(&start) => 81,
            _ if !starts.is_empty() => 1,
            81.. if !run.is_multiple_of(81) && counts_up() => 1,
            81.. if run.is_multiple_of(81) || run % 81 == 1 && has_spare_end() => 81,
            // Which of these are the cells is not guessed: the board is malformed.
            _ => run,
        };
        columns.push(start..start + length);
        start += length;
    }
    columns
}
