//! Boards that are spread over a record, one cell a field.

use std::ops::Range;

use super::header::is_counting;
use super::split::Record;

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
        && !is_counting(record)
}

/// Groups `width` fields into columns: one for each spread board, and one for each other field.
/// A board starts at each of `starts`; with none, boards are found by content.
pub fn columns(records: &[Record<'_>], width: usize, starts: &[usize]) -> Vec<Range<usize>> {
    let first_wide = records.iter().position(|&record| is_wide(record));
    let header = first_wide
        .and_then(|first| records[..first].last())
        .filter(|record| record.fields.len() == width);
    let wide: Vec<Record<'_>> = records
        .iter()
        .copied()
        .filter(|&record| record.fields.len() == width && is_wide(record))
        .collect();
    let values = |index: usize| wide.iter().filter_map(move |record| record.get(index));
    let holds_cells =
        |index: usize| values(index).filter(|field| is_like_a_cell(field)).count() * 2 > wide.len();
    let stem = |index: usize| header.and_then(|header| header.get(index)).map(stem);

    let mut columns = Vec::new();
    let mut start = 0;
    while start < width {
        let run = (start..width)
            .take_while(|&index| holds_cells(index) && stem(index) == stem(start))
            .count();
        let counts_up = || {
            let ids = values(start).map(|id| str::from_utf8(id).ok()?.parse::<u64>().ok());
            wide.len() > 1 && ids.is_sorted_by(|a, b| a.is_some() && *b == a.map(|id| id + 1))
        };
        let has_spare_end = || values(start + run - 1).all(<[u8]>::is_empty);
        let length = match run {
            ..FEWEST_CELLS => 1,
            81.. if starts.contains(&start) => 81,
            _ if !starts.is_empty() => 1,
            81.. if run % 81 != 0 && counts_up() => 1,
            81.. if run % 81 == 0 || run % 81 == 1 && has_spare_end() => 81,
            // Which of these are the cells is not guessed: the board is malformed.
            _ => run,
        };
        columns.push(start..start + length);
        start += length;
    }
    columns
}

/// What the names of a board's cells have in common: `r1c2` gives `rc`, and `B7` like `7` nothing.
pub fn stem(name: &[u8]) -> Vec<u8> {
    let letters: Vec<u8> = name.iter().copied().filter(|byte| !byte.is_ascii_digit()).collect();
    match letters[..] {
        _ if name.is_empty() => b" ".to_vec(),
        [_] if name.len() > 1 => Vec::new(),
        _ => letters,
    }
}
