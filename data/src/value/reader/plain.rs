//! Short cuts through the first two steps, for what most text is made of: a row of digits, the
//! same as a list, and a sentence. Each gives `None` for anything else, which the steps then read.

use super::Brief;
use super::piece::fewest_among_words;
use super::token::is_word_byte;
use crate::value::cells::{Cell, Cells};
use crate::value::null::is_null_cell;
use crate::value::skim::{self, PlainText};
use crate::word::{bits, block_at, starts_of_runs};

/// The side of the largest board that the short cuts take.
const WIDEST: usize = 16;

/// A row, and how many bytes it takes.
pub struct PlainRow {
    pub cells: Cells,
    pub length: usize,
}

/// Reads a line of digits and blanks, with spaces and bars between them or not.
#[inline]
pub fn row(text: &[u8], brief: Brief) -> Option<PlainRow> {
    if brief.shape.is_large() {
        return large_row(text, brief);
    }
    let (mut cells, mut count) = ([Cell::ZERO; WIDEST], 0);
    let (mut groups, mut is_apart, mut is_after_bar) = (0, true, false);
    let mut length = text.len();
    for (at, &byte) in text.iter().enumerate() {
        if let Some(cell) = Cell::of_plain(byte) {
            *cells.get_mut(count)? = cell;
            count += 1;
            groups += usize::from(is_apart);
            (is_apart, is_after_bar) = (false, false);
        } else if byte == b' ' {
            is_apart = true;
        } else if byte == b'|' && !is_after_bar {
            // Two bars with no cell between them may stand for a blank.
            (is_apart, is_after_bar) = (true, true);
        } else {
            length = at + line_end(&text[at..])?;
            break;
        }
    }
    let is_evenly_parted = groups <= brief.shape.boxes_in_a_row() || groups == count;
    is_evenly_parted.then(|| whole_row(&cells[..count], length, brief))?
}

/// The same on a large board, whose cells may be letters or have two digits. One space parts them.
#[inline(never)]
fn large_row(text: &[u8], brief: Brief) -> Option<PlainRow> {
    let block = block_at::<64>(text, 0);
    let width = bits(&block, |byte| byte < b' ').trailing_zeros() as usize;
    let length = if width == text.len() { width } else { width + line_end(text.get(width..)?)? };
    let mut ends = bits(&block, |byte| byte <= b' ') & u64::MAX >> 63usize.checked_sub(width)?;
    (ends.count_ones() as usize == brief.shape.side() && brief.notation.offset == 0)
        .then_some(())?;
    let (mut cells, mut start) = (brief.no_cells(), 0);
    cells.push_tokens((0..brief.shape.side()).map(|_| {
        let end = ends.trailing_zeros() as usize;
        ends &= ends.wrapping_sub(1);
        &text[std::mem::replace(&mut start, end + 1)..end]
    }));
    // Longer tokens, such as `003` and `1e1`, are numbers only among others.
    let has_short_tokens =
        starts_of_runs(bits(&block, |byte| byte > b' '), 3).trailing_zeros() as usize >= width;
    let is_plain = has_short_tokens && !cells.has(|cell| !cell.is_digit() & !cell.is_usual_blank());
    is_plain.then_some(PlainRow { cells, length })
}

/// Reads the digits of a list such as `[5, 3, 0]`, from after its opening bracket to before its
/// closing one.
#[inline]
pub fn list(mut text: &[u8], brief: Brief) -> Option<PlainRow> {
    let (mut cells, length) = ([Cell::ZERO; WIDEST], text.len());
    let has_commas = text.get(1) == Some(&b',');
    for count in 1..=WIDEST {
        let (&byte, rest) = text.split_first()?;
        cells[count - 1] = Cell::of_plain(byte)?;
        text = match rest {
            [b']', ..] => return whole_row(&cells[..count], length - rest.len(), brief),
            [b',', b' ', next @ ..] | [b',', next @ ..] if has_commas => next,
            [b' ', next @ ..] if !has_commas => next,
            _ => return None,
        };
    }
    None
}

#[inline]
fn whole_row(cells: &[Cell], length: usize, brief: Brief) -> Option<PlainRow> {
    let side = brief.shape.side();
    let highest = usize::from(cells.iter().fold(0, |highest, cell| cell.digit().max(highest)));
    // With no digit, marks may be a rule.
    let is_a_row = cells.len() == side
        && brief.notation.offset == 0
        && highest <= side
        && (highest > 0 || !cells.iter().any(|cell| cell.is_mark()));
    is_a_row.then(|| {
        let mut row = PlainRow { cells: brief.no_cells(), length };
        row.cells.extend(cells);
        row
    })
}

/// The length of the line end that the text starts with.
#[inline]
fn line_end(text: &[u8]) -> Option<usize> {
    match text {
        [b'\r', b'\n', ..] => Some(2),
        [b'\n' | b'\r', ..] => Some(1),
        _ => None,
    }
}

/// The length of a tag such as `<answer>`, if the line or a word goes on after it, and no cell.
#[inline]
fn fence(text: &[u8]) -> Option<usize> {
    let is_in_name = |byte: &&u8| byte.is_ascii_alphabetic() || matches!(byte, b'/' | b'_' | b'|');
    let name = text.get(1..)?.iter().take(32).take_while(is_in_name).count();
    let (tag, rest) = text.split_at_checked(name + 2)?;
    let goes_on_in_words = match rest.strip_prefix(b" ").unwrap_or(rest) {
        [] | [b'\n' | b'\r', ..] => true,
        [one, next, ..] => {
            is_word_byte(*one) && is_word_byte(*next) && one != next && !b"nN".contains(one)
        }
        _ => false,
    };
    // Shorter tags, such as `<b>` and `<td>`, stand among cells.
    let is_a_fence = name > "/br/".len() && tag.ends_with(b">") && tag[2].is_ascii_alphabetic();
    (is_a_fence && goes_on_in_words && !tag.ends_with(b"strong>")).then_some(tag.len())
}

/// The length of a line that has words, and too few cells between any two of them for a row.
#[inline]
pub fn sentence(text: &[u8], brief: Brief) -> Option<usize> {
    // The digits of a large board look like words here.
    if brief.shape.is_large() {
        return None;
    }
    let too_many = fewest_among_words(brief.shape);
    let (mut at, mut cells, mut has_a_word, mut skimmed_to) = (0, 0, false, 0);
    loop {
        if cells == 0 && at >= skimmed_to {
            let PlainText { last_word, line_end: end } =
                skim::plain_text::<false>(text, at, too_many as u32);
            has_a_word |= last_word.is_some();
            // What stopped it is passed with care, and not met again after every word.
            at = end.or(last_word).unwrap_or(at);
            skimmed_to = at + 16;
        }
        let Some(&byte) = text.get(at) else { return has_a_word.then_some(at) };
        let start = at;
        at += 1;
        if is_word_byte(byte) {
            while text.get(at).is_some_and(|&next| is_word_byte(next)) {
                at += 1;
            }
            match &text[start..at] {
                word if is_null_cell(word) => cells += 1,
                [one, next, ..] if one != next => (cells, has_a_word) = (0, true),
                letters => cells += letters.len(),
            }
        } else {
            match byte {
                b' ' => continue,
                // A comma right after a cell ends no empty field.
                b',' if start > 0 && text[start - 1].is_ascii_alphanumeric() => continue,
                b'\n' | b'\r' => {
                    return has_a_word.then(|| start + line_end(&text[start..]).unwrap_or(1));
                }
                b'<' => (at, cells, has_a_word) = (start + fence(&text[start..])?, 0, true),
                // Lists and markup have words among their cells.
                b'[' | b'{' if !closes_after_digits(&text[at..]) => return None,
                b'&' | b'\\' => return None,
                _ => cells += 1,
            }
        }
        if cells >= too_many {
            return None;
        }
    }
}

/// Whether a bracket that has just been opened holds only digits, as the candidates `{2, 5}` do.
fn closes_after_digits(text: &[u8]) -> bool {
    let mut others = text.iter().filter(|byte| !matches!(byte, b'0'..=b'9' | b',' | b' '));
    matches!(others.next(), Some(b']' | b'}'))
}
