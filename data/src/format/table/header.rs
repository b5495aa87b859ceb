//! Telling titles and a header from damaged records, in the lines before the first board.

use std::cmp::Reverse;

use super::split::TableRecord;
use crate::format::text::is_spreadsheet_error;
use crate::limits;
use crate::names::Name;
use crate::value::is_null;

/// Beside those that give a role, the words that make one of several lines the header.
const USUAL_NAMES: [&str; 3] = ["board", "grid", "sudoku"];

/// The rows before the records.
#[derive(Default)]
pub struct Preamble {
    pub rows: usize,
    /// Whether the last of them names the fields. All others are titles.
    has_header: bool,
}

impl Preamble {
    /// The row that names the fields.
    pub fn header(&self) -> Option<usize> {
        self.has_header.then(|| self.rows - 1)
    }
}

/// How well a line would do as the header. Earlier members outrank later ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct HeaderMerit {
    is_filled: bool,
    has_usual_name: bool,
    has_usual_width: bool,
    is_no_remark: bool,
    /// What follows a header is a record, however damaged, so of equals the first is taken.
    earliness: Reverse<usize>,
}

/// `records` come before the first board. `boards` are the first fields of the boards.
pub fn find(records: &[TableRecord<'_>], boards: &[usize], width: usize) -> Preamble {
    let texts = records.iter().take_while(|&&record| is_text(record) || is_counting(record));
    let texts = &records[..texts.count()];
    let merit = |&row: &usize| {
        let record = texts[row];
        let names = record.iter().filter(|field| !field.is_empty()).count();
        HeaderMerit {
            is_filled: names > 1 || width == 1,
            has_usual_name: boards.iter().filter_map(|&field| record.get(field)).any(is_usual),
            has_usual_width: record.fields.len() == width,
            is_no_remark: !is_remark(record),
            earliness: Reverse(row),
        }
    };
    let headers = (0..texts.len()).filter(|&row| may_be_header(texts[row], boards, width));
    match headers.max_by_key(merit) {
        Some(header) => Preamble { rows: header + 1, has_header: true },
        None => {
            // Above bare lines only one is a title, as only one could be the header.
            let most = if width == 1 { 1 } else { texts.len() };
            let titles = texts.iter().take(most).take_while(|&&record| is_title(record, width));
            Preamble { rows: titles.count(), has_header: false }
        }
    }
}

/// A header has names where the boards are, and no number such as a record's id.
fn may_be_header(record: TableRecord<'_>, boards: &[usize], width: usize) -> bool {
    let is_number = |field: &[u8]| !field.is_empty() && field.iter().all(u8::is_ascii_digit);
    let names_board =
        |&field: &usize| record.get(field).map_or(record.fields.len() == width, is_name);
    is_counting(record)
        || is_remark(record)
        || boards.iter().all(names_board) && !record.iter().any(is_number)
}

/// Whether a line of words that is not a header is a title, and no record that has lost its board.
fn is_title(record: TableRecord<'_>, width: usize) -> bool {
    let first = record.get(0).unwrap_or_default();
    let is_alone = record.iter().skip(1).all(<[u8]>::is_empty);
    if width == 1 {
        is_name(first)
    } else if record.fields.len() == width {
        is_alone && first.contains(&b' ')
    } else {
        is_alone || record.iter().all(|field| field.is_empty() || is_name(field))
    }
}

/// Whether it is one word, or a few, that fields of boards are often called by.
pub fn is_usual(field: &[u8]) -> bool {
    let name = String::from_utf8_lossy(field).to_lowercase();
    let name = name.trim_start_matches(['#', ' ']);
    name.split(' ').count() < limits::WORDS_OF_A_SENTENCE
        && (USUAL_NAMES.iter().any(|usual| name.starts_with(usual))
            || Name::hint_of(name).is_some())
}

/// Whether it is short names: single words, or any if one is a usual name.
pub fn is_all_names(record: TableRecord<'_>) -> bool {
    let is_short_name =
        |field: &[u8]| field.len() < limits::LONGEST_NAME && (field.is_empty() || is_name(field));
    record.iter().all(is_short_name)
        && (record.iter().any(is_usual) || !record.iter().any(|name| name.contains(&b' ')))
}

/// Whether it starts as NumPy writes a header, and as people write a comment.
fn is_remark(record: TableRecord<'_>) -> bool {
    record.get(0).is_some_and(|first| first.starts_with(b"# "))
}

/// Whether it has a word, and nothing like the remains of a board.
pub fn is_text(record: TableRecord<'_>) -> bool {
    let has_word = |field: &[u8]| {
        is_name(field) || field.contains(&b' ') && field.iter().any(u8::is_ascii_alphabetic)
    };
    let has_cells = |field: &[u8]| {
        let mut runs = field.split(|byte| !matches!(byte, b'0'..=b'9' | b'.'));
        // The digits of a large board are capitals too.
        let mut with_capitals =
            field.split(|byte| !matches!(byte, b'0'..=b'9' | b'A'..=b'Z' | b'.'));
        runs.any(|run| run.len() > limits::LONGEST_NUMBER_IN_A_TITLE)
            || with_capitals.any(|run| run.len() > limits::LONGEST_NAME)
    };
    record.iter().any(has_word) && !record.iter().any(has_cells)
}

/// A name has about as many letters as digits or more, or is numbered as `m123` is. An `x` among
/// others may be a blank.
fn is_name(field: &[u8]) -> bool {
    let text = String::from_utf8_lossy(field).to_lowercase();
    let letters = text.chars().filter(|&symbol| symbol.is_alphabetic() && symbol != 'x').count();
    let cells = text.chars().filter(|symbol| matches!(symbol, '0'..='9' | '.')).count();
    let is_numbered = text.starts_with(char::is_alphabetic) && cells <= limits::DIGITS_IN_A_NAME;
    (text == "x" || letters > 0 && (cells <= letters + 1 || is_numbered))
        && !is_null(field)
        // A program that fails on its first board may print this in its place.
        && text != "error"
        && !is_spreadsheet_error(field)
}

/// Whether it is `0,1,2` and so on, which pandas writes for columns with no names.
pub fn is_counting(record: TableRecord<'_>) -> bool {
    let numbers = (record.iter())
        .skip_while(|field| field.first().is_none_or(u8::is_ascii_alphabetic))
        .take_while(|field| field.first().is_some_and(u8::is_ascii_digit));
    let count = numbers.clone().count();
    // A count that is longer than any row may start from 1, and have names beside it.
    let is_long = count > limits::LONGEST_ROW_THAT_COUNTS;
    let first = usize::from(is_long && numbers.clone().next() == Some(b"1"));
    let has_index = record.get(0) == Some(b"");
    let is_all_numbers = count + usize::from(has_index) == record.fields.len();
    record.fields.len() > 1
        && (is_long || is_all_numbers)
        && numbers.zip(first..).all(|(field, number)| field == number.to_string().as_bytes())
}
