//! A plain field, which must be exactly one board, or one row of a board.

use super::cells::Grid;
use super::choice::in_any_size;
use super::glance::has_run_of_a_row;
use super::numbers::is_board_as_number;
use super::reader::{
    self, Brief, Fit, Medium, Piece, PieceKind, Row, Separator, Token, Tokens, is_plain_word,
};
use super::{Blank, BoardShape, Cells, Damage, Excerpt, Notation, Reading, quick};

/// The longest board that anyone prints has a float of 25 bytes in each cell, and is well within this.
const MOST_BYTES_A_CELL: usize = 102;
/// Bytes that are looked at with no early exit, so that the loop is vectorised. A board fits in them.
const VECTOR_BYTES: usize = 96;

/// Reads a text that is one board and nothing else, in any form that the reader knows.
#[inline(always)]
pub fn read_text(text: &[u8], notation: Notation) -> Reading {
    if notation.sizes.are_several() {
        return read_in_any_size(text, notation);
    }
    read_dotted(&notation.with_dots(text), notation)
}

#[inline(never)]
fn read_in_any_size(text: &[u8], notation: Notation) -> Reading {
    in_any_size(notation, |notation| (read_dotted(&notation.with_dots(text), notation), ())).0
}

/// The same in one size, for a text that has been through [`Notation::with_dots`].
#[inline(always)]
pub(super) fn read_dotted(text: &[u8], notation: Notation) -> Reading {
    quick::read(text, notation.shape())
        .unwrap_or_else(|| read_with_care(&String::from_utf8_lossy(text), notation))
}

/// Reads a text that is one row. Its digits are as people write them, so no offset applies.
pub fn read_row(text: &str, notation: Notation) -> Cells {
    if notation.sizes.are_several() {
        let mut rows = notation.for_each_size().map(|notation| read_row(text, notation));
        let whole = rows.find(|row| row.len() == row.shape().side());
        return whole.unwrap_or_else(|| read_row(text, notation.in_shape(notation.shape())));
    }
    let brief = Brief::new(notation.without_offset(), Medium::Data);
    let dotted = notation.with_dots(text.as_bytes());
    if let Some(cells) = reader::plain_row(&dotted, brief) {
        return cells;
    }
    // With one character for each cell, even a separator is a stray.
    let characters = each_character(&String::from_utf8_lossy(&dotted), notation);
    if characters.len() == brief.shape.side() && !dotted.contains(&b' ') {
        return characters;
    }
    match &reader::pieces_of(&dotted, brief)[..] {
        [Piece { kind: PieceKind::Row(row), .. }] if !is_prose(&dotted, brief.shape) => {
            row.cells.clone()
        }
        _ => characters,
    }
}

/// Whether it has a word, a tag or a fence. Letters among cells are strays, and no words.
#[inline]
pub fn is_prose(text: &[u8], shape: BoardShape) -> bool {
    // Most prose shows it by its first word.
    let letters = text.iter().take(16).take_while(|byte| byte.is_ascii_alphabetic()).count();
    if !shape.is_large()
        && matches!(text[letters..], [b' ' | b':', ..])
        && is_plain_word(&text[..letters])
    {
        return true;
    }
    let may_be = |byte: u8| byte.is_ascii_alphabetic() | (byte == b'`') | !byte.is_ascii();
    let has_any = |run: &[u8]| run.iter().fold(false, |any, &byte| any | may_be(byte));
    let is_text = |token: Token<'_>| {
        use Separator::{Emphasis, Fence, OtherLabel};
        matches!(token, Token::Word(_) | Token::Separator(Emphasis | Fence | OtherLabel))
    };
    let Some(chunk) = text.chunks(VECTOR_BYTES).position(has_any) else { return false };
    // The lines before the first letter have only cells.
    let start = chunk * VECTOR_BYTES;
    let letter = start + text[start..].iter().take_while(|&&byte| !may_be(byte)).count();
    let line = memchr::memrchr(b'\n', &text[..letter]).unwrap_or(0);
    Tokens::new(&text[line..], shape).any(is_text)
}

fn read_with_care(text: &str, notation: Notation) -> Reading {
    // Spreadsheets keep leading zeros if a field is written as '004 or ="004".
    let text = text.trim_matches(|symbol: char| " \r\n'\"=".contains(symbol));
    let (excerpt, shape) = (Excerpt::new(text.as_bytes()), notation.shape());
    if text.trim().is_empty() {
        return Reading::Other(Damage::Empty);
    }
    if is_board_as_number(text, shape) {
        return Reading::Damaged(Damage::Number(excerpt));
    }

    let is_short = text.len() <= MOST_BYTES_A_CELL * shape.cells().max(BoardShape::CLASSIC.cells());
    let reading = if is_short { read_one_board(text, notation) } else { None };
    match reading {
        // A board among words is named for the first character that is not a cell.
        Some(Reading::Board(..)) if is_prose(text.as_bytes(), shape) => {
            let damage =
                each_character(text, notation).into_reading().resolve(Blank::default()).err();
            Reading::Other(damage.unwrap_or(Damage::NotABoard(excerpt)))
        }
        Some(reading @ (Reading::Board(..) | Reading::Damaged(_))) => reading,
        _ if !has_run_of_a_row(text.as_bytes(), shape) => Reading::Other(Damage::NoCells(excerpt)),
        Some(reading) if !text.contains(char::is_alphabetic) => reading,
        _ => Reading::Other(Damage::NotABoard(excerpt)),
    }
}

/// `None` if the text has no cells.
fn read_one_board(text: &str, notation: Notation) -> Option<Reading> {
    // With one character for each cell, even a separator is a stray.
    if text.chars().count() == notation.shape().cells() && !text.contains(['\n', '\r']) {
        let reading = each_character(text, notation).into_reading();
        if !reading.is_other() {
            return Some(reading);
        }
    }
    if let Some(row) = reader::plain_row(text.as_bytes(), Brief::new(notation, Medium::Data)) {
        return Some(row.into_reading());
    }
    let read = |notation| {
        let pieces = reader::pieces_of(text.as_bytes(), Brief::new(notation, Medium::Data));
        all_as_one_board(&pieces, notation).unwrap_or(Reading::Other(Damage::Empty))
    };
    // A printed list holds numbers, but rows in a string may be digits as people write them.
    let has_rows = text.contains(['\n', '\r', '/']) && !text.contains(']');
    let reading = if has_rows { as_written_or_offset(notation, read) } else { read(notation) };
    (!matches!(reading, Reading::Other(Damage::Empty))).then_some(reading)
}

fn each_character(text: &str, notation: Notation) -> Cells {
    let mut cells = Cells::new(notation);
    cells.push_chars(text.as_bytes());
    cells
}

/// Takes all the cells among the pieces for one board, whatever lies between them.
fn all_as_one_board(pieces: &[Piece], notation: Notation) -> Option<Reading> {
    let shape = notation.shape();
    let rows = pieces.iter().filter_map(Piece::row);
    let mut first_rows = rows.clone();
    let (first, second) = (first_rows.next()?, first_rows.next());
    let Some(second) = second else { return Some(Grid::flat(first.cells.clone()).reading()) };
    if rows.clone().any(|row| row.fit == Fit::Board) {
        return Some(board_and_more(rows, notation));
    }
    let has_header = first.is_header_above(second, shape)
        || rows.clone().count() == shape.side() + 1
            && (first.counts_up(shape) || first.is_all_empty_fields() || first.is_all_strays());
    Some(Grid::of_rows(rows.skip(has_header.into()).map(|row| &row.cells), shape).reading())
}

/// What a long run of cells is, with other cells beside it. It is never a whole board: an id and
/// 80 cells must not pass for one.
fn board_and_more<'a>(rows: impl Iterator<Item = &'a Row>, notation: Notation) -> Reading {
    let (mut all, mut quotes_a_board) = (Cells::new(notation), false);
    for Row { cells, .. } in rows {
        quotes_a_board |= cells.len() == notation.shape().cells();
        all.append(cells, 0..cells.len());
    }
    match all.into_reading() {
        Reading::Board(..) => Reading::Damaged(Damage::Described("its cells are unevenly parted")),
        Reading::Damaged(damage) if quotes_a_board => Reading::Other(damage),
        reading => reading,
    }
}

/// Reads a text with the offset, unless it is plainly a board without. A file may have tokens in
/// its arrays, and the digits that people write in its prompts.
#[inline(always)]
pub(super) fn as_written_or_offset(
    notation: Notation,
    read: impl Fn(Notation) -> Reading,
) -> Reading {
    if notation.offset == 0 {
        return read(notation);
    }
    let (shifted, written) = (read(notation), read(notation.without_offset()));
    // Among tokens the blank is a digit, which then comes more often than any digit can.
    let has_no_token_for_a_blank = |digits: &super::Digits| {
        let count = |digit: u8| digits.iter().filter(|&&own| own == digit).count();
        count(notation.offset.unsigned_abs()) <= digits.side()
    };
    let is_plainly_a_board = written.digits().is_some_and(|digits| {
        shifted.digits().is_none() || notation.offset > 0 && has_no_token_for_a_blank(digits)
    });
    if is_plainly_a_board { written } else { shifted }
}
