//! Telling titles and a header from damaged records, in the lines before the first board.

use super::split::Record;
use crate::format::text::is_spreadsheet_error;
use crate::plan::Name;

/// Beside those that give a role, the words that make one of several lines the header.
const USUAL_NAMES: [&str; 3] = ["board", "grid", "sudoku"];
/// What programs write for a value that they lack.
const NULLS: [&str; 7] = ["nan", "null", "none", "na", "n/a", "<na>", "error"];

/// How many of `records` are titles or the header, and whether the last of those is the header.
/// `boards` are the first fields of the boards.
pub fn find(records: &[Record<'_>], boards: &[usize], width: usize) -> (usize, bool) {
    let texts = records.iter().take_while(|&&record| is_text(record) || is_counting(record));
    let texts: Vec<Record<'_>> = texts.copied().collect();
    let names_boards = |record: Record<'_>| {
        let is_number = |field: &[u8]| !field.is_empty() && field.iter().all(u8::is_ascii_digit);
        is_counting(record)
            || is_remark(record)
            || boards
                .iter()
                .all(|&index| record.get(index).map_or(record.fields.len() == width, is_name))
                && !record.iter().any(is_number)
    };
    let merit = |&index: &usize| {
        let is_usual = boards.iter().filter_map(|&field| texts[index].get(field)).any(is_usual);
        let filled = texts[index].iter().filter(|field| !field.is_empty()).count();
        // Among equals the first, since what follows a header is a record, however damaged.
        let (fits, is_bare) = (texts[index].fields.len() == width, !is_remark(texts[index]));
        (filled.min(2).min(width), is_usual, fits, is_bare, usize::MAX - index)
    };
    match (0..texts.len()).filter(|&index| names_boards(texts[index])).max_by_key(merit) {
        Some(header) => (header + 1, true),
        None => {
            let is_title = |record: &&Record<'_>| {
                let is_alone = record.iter().skip(1).all(<[u8]>::is_empty);
                let has_words = record.get(0).is_some_and(|first| first.contains(&b' '));
                let has_only_names = record.iter().all(|field| field.is_empty() || is_name(field));
                width > 1
                    && if record.fields.len() == width {
                        is_alone && has_words
                    } else {
                        is_alone || has_only_names
                    }
            };
            (texts.iter().take_while(is_title).count(), false)
        }
    }
}

/// Whether it is one word, or a few, that fields of boards are often called by.
pub fn is_usual(field: &[u8]) -> bool {
    let name = String::from_utf8_lossy(field).to_lowercase();
    let name = name.trim_start_matches(['#', ' ']);
    name.split(' ').count() <= 2
        && (USUAL_NAMES.iter().any(|usual| name.starts_with(usual))
            || Name::of(&[name.into()]).hint.is_some())
}

/// Whether it is short names: single words, or any if one is a usual name.
pub fn is_all_names(record: Record<'_>) -> bool {
    let is_short_name = |field: &[u8]| field.len() < 64 && (field.is_empty() || is_name(field));
    record.iter().all(is_short_name)
        && (record.iter().any(is_usual) || !record.iter().any(|name| name.contains(&b' ')))
}

/// Whether it starts as NumPy writes a header, and as people write a comment.
fn is_remark(record: Record<'_>) -> bool {
    record.get(0).is_some_and(|first| first.starts_with(b"# "))
}

/// Whether it has a word, and nothing like the remains of a board.
pub fn is_text(record: Record<'_>) -> bool {
    let has_cells = |field: &[u8]| {
        field.split(|byte| !matches!(byte, b'0'..=b'9' | b'.')).any(|run| run.len() > 14)
    };
    record.iter().any(|field| {
        is_name(field) || field.contains(&b' ') && field.iter().any(u8::is_ascii_alphabetic)
    }) && !record.iter().any(has_cells)
}

fn is_name(field: &[u8]) -> bool {
    let text = String::from_utf8_lossy(field).to_lowercase();
    let letters = text.chars().filter(|&symbol| symbol.is_alphabetic() && symbol != 'x').count();
    let cells = text.chars().filter(|symbol| matches!(symbol, '0'..='9' | '.')).count();
    (text == "x" || letters > 0 && cells <= letters + 1)
        && !NULLS.contains(&text.as_str())
        && !is_spreadsheet_error(field)
}

/// Whether it is `0,1,2` and so on, which pandas writes for columns with no names.
pub fn is_counting(record: Record<'_>) -> bool {
    let numbers =
        record.iter().skip_while(|field| field.first().is_none_or(u8::is_ascii_alphabetic));
    let numbers = numbers.take_while(|field| field.first().is_some_and(u8::is_ascii_digit));
    let first =
        if numbers.clone().count() > 10 && numbers.clone().next() == Some(b"1") { 1 } else { 0 };
    let count = numbers.clone().count();
    record.fields.len() > 1
        && (count > 10 || count + usize::from(record.get(0) == Some(b"")) == record.fields.len())
        && numbers
            .zip(first..)
            .all(|(field, number): (_, usize)| field == number.to_string().as_bytes())
}
