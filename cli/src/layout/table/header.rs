//! Telling titles and a header from damaged records, in the lines before the first board.

use super::split::Record;

/// Words that make one of several lines the header.
const USUAL_NAMES: [&str; 8] =
    ["puzzle", "quiz", "board", "grid", "sudoku", "question", "solution", "answer"];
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
            || boards.iter().all(|&index| record.get(index).is_some_and(is_name))
                && !record.iter().any(is_number)
    };
    let merit = |&index: &usize| {
        let names = boards.iter().filter_map(|&field| texts[index].get(field));
        let mut names = names.map(|name| String::from_utf8_lossy(name).to_lowercase());
        let is_usual = names.any(|name| USUAL_NAMES.iter().any(|usual| name.starts_with(usual)));
        let filled = texts[index].iter().filter(|field| !field.is_empty()).count();
        // Among equals the first, since what follows a header is a record, however damaged.
        (filled.min(2).min(width), is_usual, texts[index].fields.len() == width, usize::MAX - index)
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
        && !text.starts_with('#')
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
