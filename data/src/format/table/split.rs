//! Splitting text into records and fields, by RFC 4180 where there are quotes.

use std::borrow::Cow;
use std::ops::Range;

use super::library::board_of_entry;
use crate::failure::{Result, refuse};
use crate::format::text::is_comment;
use crate::limits;
use crate::source::{lines, without_bom};
use crate::value::{Notation, has_run_of_a_row};
use crate::word::{bits, block_at, line_length};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Delimiter {
    Byte(u8),
    /// A run of spaces and tabs.
    Spaces,
    /// A run of any delimiters, for bare lines: whatever later ones add to a board is split off.
    Any,
}

impl Delimiter {
    pub const BYTES: [u8; 5] = *b",;\t:|";

    #[inline]
    pub fn matches(self, byte: u8) -> bool {
        match self {
            Self::Byte(delimiter) => byte == delimiter,
            Self::Spaces => matches!(byte, b' ' | b'\t'),
            Self::Any => byte == b' ' || Self::BYTES.contains(&byte),
        }
    }

    pub fn is_a_run(self) -> bool {
        !matches!(self, Self::Byte(_))
    }

    fn find(self, text: &[u8]) -> Option<usize> {
        match self {
            Self::Byte(delimiter) => memchr::memchr(delimiter, text),
            Self::Spaces => memchr::memchr2(b' ', b'\t', text),
            Self::Any => {
                let end = memchr::memchr3(b' ', b'\t', b',', text);
                memchr::memchr3(b';', b':', b'|', &text[..end.unwrap_or(text.len())]).or(end)
            }
        }
    }

    /// How many bytes at the start of `text` come before the next field.
    fn padding(self, text: &[u8]) -> usize {
        let is_padding = |byte: u8| if self.is_a_run() { self.matches(byte) } else { byte == b' ' };
        text.iter().take_while(|&&byte| is_padding(byte)).count()
    }
}

/// How the fields of a table are read.
#[derive(Clone, Copy, Default)]
pub struct Dialect {
    /// The usual number of fields.
    pub width: usize,
    pub notation: Notation,
    /// Whether a header shows that even its bare fields are values. Otherwise their words may be
    /// those of a plain text, all of whose boards are checked.
    pub has_names: bool,
}

/// How far some records reach.
#[derive(Clone, Copy, Default)]
pub struct SplitLength {
    pub bytes: usize,
    pub lines: u64,
}

impl std::ops::AddAssign for SplitLength {
    fn add_assign(&mut self, more: Self) {
        self.bytes += more.bytes;
        self.lines += more.lines;
    }
}

/// Splits off the first record, or gives `None` if more text must be seen. `fields` are left
/// without quotes and padding; a comment or a wholly empty row has none.
///
/// A line that starts as a comment is a record if it has `width` fields, and that is two or more.
pub fn split(
    text: &[u8],
    is_all: bool,
    delimiter: Delimiter,
    dialect: Dialect,
    fields: &mut Vec<Range<usize>>,
) -> Result<Option<SplitLength>> {
    fields.clear();
    let Some(end) = line_length(text, is_all) else { return Ok(None) };
    let Dialect { width, notation, .. } = dialect;
    let splitter = Splitter { text, is_all, delimiter, trims: !notation.is_blank_symbol(' ') };
    let line = without_bom(&text[..end]).trim_ascii();
    // Among bare lines, an entry of a library stands for its board.
    if delimiter == Delimiter::Any
        && let Some(board) = board_of_entry(&text[..end])
    {
        fields.push(board);
        return Ok(Some(SplitLength { bytes: end, lines: 1 }));
    }
    // The mark of a comment may be the symbol for a blank.
    let is_remark = is_comment(line) && is_comment(&notation.with_dots(line));
    if !is_remark && !is_furniture(line) {
        return splitter.record(end, fields);
    }
    // Where spaces divide fields, any few words after a `#` or a `//` would make a record.
    let is_words = || {
        delimiter.is_a_run()
            && line.iter().find(|&&byte| byte != line[0]) == Some(&b' ')
            && !has_run_of_a_row(line, dialect.notation.sizes.smallest())
    };
    if width > 1 && is_remark && !is_words() {
        match splitter.record(end, fields) {
            Ok(None) => return Ok(None),
            Ok(extent) if fields.len() == width => return Ok(extent),
            _ => fields.clear(),
        }
    }
    Ok(Some(SplitLength { bytes: end, lines: 1 }))
}

/// Some text that starts with a record, and how its fields are divided.
#[derive(Clone, Copy)]
struct Splitter<'a> {
    text: &'a [u8],
    is_all: bool,
    delimiter: Delimiter,
    /// Whether spaces around a field are padding. Otherwise they are blanks.
    trims: bool,
}

/// Whether a field is quoted.
enum Quote {
    None,
    ClosedAt(usize),
    NotYetSeen,
}

impl Splitter<'_> {
    /// The first line ends at `end`. A quoted field can take the record beyond that.
    fn record(self, mut end: usize, fields: &mut Vec<Range<usize>>) -> Result<Option<SplitLength>> {
        let Self { text, is_all, delimiter, trims } = self;
        let is_split = match delimiter {
            Delimiter::Byte(delimiter) => split_bare(text, end, delimiter, fields),
            _ => trims && are_spaced_numbers(&text[..end]) && split_bare(text, end, b' ', fields),
        };
        if is_split {
            return Ok(Some(SplitLength { bytes: end, lines: 1 }));
        }
        let (mut at, mut line_count) = (text.len() - without_bom(text).len(), 1);
        loop {
            if trims {
                at += delimiter.padding(&text[at..end]);
            }
            // A run of delimiters before the end of the line, or before a comment, starts no field.
            let is_at_end = || matches!(text[at..end], [] | [b'\r' | b'\n' | b'#', ..]);
            if delimiter.is_a_run() && is_at_end() && !fields.is_empty() {
                break;
            }
            if fields.len() == limits::FIELDS {
                refuse!(Limit, "a record has more fields than the limit of {}", limits::FIELDS);
            }
            let quoted = match self.closing_quote(at) {
                Quote::NotYetSeen => return Ok(None),
                Quote::None => None,
                Quote::ClosedAt(close) => {
                    let inside = at + 1..close;
                    at = close + 1;
                    Some(inside)
                }
            };
            if at > end {
                let Some(rest) = line_length(&text[at..], is_all) else { return Ok(None) };
                line_count += lines(&text[end..at], true).count() as u64;
                end = at + rest;
            }
            let next_delimiter = delimiter.find(&text[at..end]).map(|length| at + length);
            fields.push(quoted.unwrap_or_else(|| self.unpadded(at..next_delimiter.unwrap_or(end))));
            let Some(next_delimiter) = next_delimiter else { break };
            at = next_delimiter + 1;
        }
        // A lone `""` is how writers tell an empty field from an empty line.
        if fields.iter().all(Range::is_empty) && text[..end].trim_ascii() != b"\"\"" {
            fields.clear();
        }
        Ok(Some(SplitLength { bytes: end, lines: line_count }))
    }

    /// A bare field without the padding or the line end after it.
    #[inline(always)]
    fn unpadded(self, field: Range<usize>) -> Range<usize> {
        let is_padding = |byte: &&u8| byte.is_ascii_whitespace() && (self.trims || **byte != b' ');
        let padding = self.text[field.clone()].iter().rev().take_while(is_padding).count();
        field.start..field.end - padding
    }

    /// A quote that is not closed at the end of a field is taken as text, and swallows no record.
    #[inline(always)]
    fn closing_quote(self, open: usize) -> Quote {
        let Self { text, delimiter, .. } = self;
        if text.get(open) != Some(&b'"') {
            return Quote::None;
        }
        let is_final = self.is_all || text.len() >= limits::RECORD;
        let mut from = open + 1;
        while let Some(close) = memchr::memchr(b'"', &text[from..]).map(|offset| from + offset) {
            let after = &text[close + 1..];
            let spaces = if delimiter.is_a_run() { 0 } else { delimiter.padding(after) };
            match after.get(spaces) {
                Some(b'"') if spaces == 0 => from = close + 2,
                Some(b'\r' | b'\n') => return Quote::ClosedAt(close),
                Some(&byte) if delimiter.matches(byte) => return Quote::ClosedAt(close),
                Some(_) => return Quote::None,
                None if is_final => return Quote::ClosedAt(close),
                None => return Quote::NotYetSeen,
            }
        }
        if is_final { Quote::None } else { Quote::NotYetSeen }
    }
}

/// Whether a line is such as `5 3 10 -1`, with one space between any two numbers and none around them.
#[inline]
fn are_spaced_numbers(line: &[u8]) -> bool {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    let is_in_a_number = |byte: u8| byte.is_ascii_digit() | (byte == b'-') | (byte == b'.');
    let fits =
        |(&byte, &next): (&u8, &u8)| is_in_a_number(next) | (next == b' ') & is_in_a_number(byte);
    matches!(line, [first, second, third, .., last]
        if (*second == b' ' || *third == b' ') && is_in_a_number(*first) && *last != b' ')
        && line.iter().zip(&line[1..]).fold(true, |all, pair| all & fits(pair))
}

/// Splits a line that ends at `end`, a block at a time. It gives up on one with a quote, padding or
/// bytes beyond ASCII, and on one that is all delimiters or has too many.
#[inline]
fn split_bare(text: &[u8], end: usize, delimiter: u8, fields: &mut Vec<Range<usize>>) -> bool {
    let line = text[..end].strip_suffix(b"\n").unwrap_or(&text[..end]);
    let length = line.strip_suffix(b"\r").unwrap_or(line).len();
    let mut start = 0;
    for at in (0..length).step_by(64) {
        let (block, within) =
            (block_at::<64>(text, at), u64::MAX >> 64usize.saturating_sub(length - at));
        let mut ends = bits(&block, |byte| byte == delimiter) & within;
        if bits(&block, |byte| byte.cast_signed() <= b'"'.cast_signed()) & within & !ends != 0 {
            fields.clear();
            return false;
        }
        fields.extend((0..ends.count_ones()).map(|_| {
            let end = at + ends.trailing_zeros() as usize;
            ends &= ends.wrapping_sub(1);
            std::mem::replace(&mut start, end + 1)..end
        }));
    }
    fields.push(start..length);
    let is_a_record = fields.len() <= length.min(limits::FIELDS);
    if !is_a_record {
        fields.clear();
    }
    is_a_record
}

/// Whether most of a sample is one unfinished record, so that it may show only a header.
pub fn is_cut_short(sample: &[u8]) -> bool {
    let (mut at, mut fields) = (0, Vec::new());
    while at < sample.len() / 2 {
        match split(&sample[at..], false, Delimiter::Any, Dialect::default(), &mut fields) {
            Ok(Some(extent)) => at += extent.bytes,
            _ => return true,
        }
    }
    false
}

/// The Ctrl-Z with which DOS ends a file, the rule under the header of a Markdown table, or the `];`
/// that ends a list in a program.
fn is_furniture(line: &[u8]) -> bool {
    let is_rule = || line.iter().all(|byte| b"|-: ".contains(byte));
    match line {
        [b'|', ..] => is_rule(),
        _ => matches!(line, b"\x1A" | [b']' | b')' | b'}'] | [b']' | b')' | b'}', b';' | b',']),
    }
}

/// The fields of one record.
#[derive(Clone, Copy)]
pub struct TableRecord<'a> {
    pub text: &'a [u8],
    pub fields: &'a [Range<usize>],
}

impl<'a> TableRecord<'a> {
    pub fn get(self, index: usize) -> Option<&'a [u8]> {
        self.fields.get(index).map(|field| &self.text[field.clone()])
    }

    /// A field as its writer meant it, with one quote for each two.
    pub fn unquoted(self, field: usize) -> Option<Cow<'a, [u8]>> {
        let text = self.get(field)?;
        let has_quotes = self.is_quoted(field) && text.contains(&b'"');
        let single = || String::from_utf8_lossy(text).replace("\"\"", "\"").into_bytes().into();
        Some(if has_quotes { single() } else { text.into() })
    }

    pub fn is_quoted(self, index: usize) -> bool {
        self.fields.get(index).is_some_and(|field| self.text[..field.start].ends_with(b"\""))
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = &'a [u8]> + ExactSizeIterator + Clone {
        self.fields.iter().map(|field| &self.text[field.clone()])
    }
}
