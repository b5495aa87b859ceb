//! Cutting text into runs of cells. A word, or the end of a line outside brackets, ends a run.

use super::grid::{Grids, Run};
use crate::value::{Notation, Reading};

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Cell,
    Letter,
    Space,
    Other,
}

const CLASSES: [Class; 256] = {
    let (mut classes, mut byte) = ([Class::Other; 256], 0);
    while byte < 256 {
        classes[byte] = match byte as u8 {
            b'0'..=b'9' | b'.' | b'x' | b'X' | b'?' | b'_' | b'*' | b'-' => Class::Cell,
            b'a'..=b'z' | b'A'..=b'Z' => Class::Letter,
            b' ' => Class::Space,
            _ => Class::Other,
        };
        byte += 1;
    }
    classes
};

/// Words that programs print within a list of cells, with whether each is a blank.
const PARTS_OF_LISTS: [(&[u8], bool); 5] = [
    (b"None", true),
    (b"null", true),
    (b"np.int64", false),
    (b"np.int32", false),
    (b"hline", false),
];
/// After these, nine cells are no row.
const OTHER_UNITS: [&[u8]; 6] = [b"col", b"cols", b"column", b"box", b"block", b"subgrid"];

/// The end of the letters and cells at `at`, and how many are letters.
#[inline(always)]
fn token(text: &[u8], mut at: usize) -> (usize, usize) {
    let mut letters = 0;
    while let Some(class @ (Class::Cell | Class::Letter)) =
        text.get(at).map(|&byte| CLASSES[usize::from(byte)])
    {
        (at, letters) = (at + 1, letters + usize::from(class == Class::Letter));
    }
    (at, letters)
}

/// Whether it has backticks, or a word of any script.
pub fn has_word(text: &[u8]) -> bool {
    let mut at = 0;
    while at < text.len() {
        let (end, letters) = token(text, at);
        let is_word = letters >= 2
            && letters * 2 >= end - at
            && !PARTS_OF_LISTS.iter().any(|(word, _)| *word == &text[at..end]);
        // Two letters on end, of two or three bytes each.
        let is_foreign = |at: usize| {
            text.get(at).is_some_and(|&byte| byte >= 0xC3) && is_foreign_letter(text, at)
        };
        if is_word
            || text.get(end) == Some(&b'`')
            || is_foreign(end) && (is_foreign(end + 2) || is_foreign(end + 3))
        {
            return true;
        }
        at = end + 1;
    }
    false
}

/// The last board, whole or cut short, and the number of whole ones.
pub fn boards(text: &[u8], notation: Notation) -> (Option<Reading>, u64) {
    let (mut grids, mut run, mut at) = (Grids::new(notation), Run::default(), 0);
    // The comma or bar that came last, if no cell has come since.
    let (mut delimiter, mut depth) = (b',', 0u32);
    while let Some(&byte) = text.get(at) {
        let (start, class) = (at, CLASSES[usize::from(byte)]);
        at += 1;
        match class {
            Class::Space => continue,
            // Most cells stand alone.
            Class::Cell
                if text.get(at).is_none_or(|&next| {
                    matches!(CLASSES[usize::from(next)], Class::Space | Class::Other)
                }) =>
            {
                run.push_single(byte);
                delimiter = 0;
            }
            Class::Cell | Class::Letter => {
                let letters;
                ((at, letters), delimiter) = (token(text, start), 0);
                let word = &text[start..at];
                match PARTS_OF_LISTS
                    .iter()
                    .find(|(part, _)| letters > 3 && !run.is_empty() | (depth > 0) && *part == word)
                {
                    Some((_, true)) => run.push_empty(),
                    Some(_) => {}
                    // One stray does not make a word of a row, or of a whole board.
                    None if letters == 0 || word.len() >= 9 && letters * 8 <= word.len() => {
                        if word.len() > 27 {
                            grids.end_run(&mut run);
                            run.push_token(word);
                            grids.end_run(&mut run);
                        } else {
                            run.push_token(word);
                        }
                    }
                    None => {
                        depth = 0;
                        grids.end_run(&mut run);
                        grids.note_word(
                            matches!(byte | 32, b'b' | b'c' | b's')
                                && OTHER_UNITS.iter().any(|unit| word.eq_ignore_ascii_case(unit)),
                        );
                    }
                }
            }
            Class::Other => match byte {
                b',' | b'|' | b'&' => {
                    // Two bars with nothing at all between them divide boxes.
                    if delimiter == byte && (byte != b'|' || text[..start].ends_with(b" ")) {
                        run.push_empty();
                    }
                    (delimiter, run.is_dangling) = (byte, byte == b',');
                }
                b'"' | b'\'' if text.get(at) == Some(&byte) && depth > 0 => {
                    run.push_empty();
                    (at, delimiter) = (at + 1, 0);
                }
                b'[' => (depth, delimiter) = (depth + 1, 0),
                b']' | b'/' | b';' => {
                    run.end_part();
                    (depth, delimiter) = (depth.saturating_sub(u32::from(byte == b']')), 0);
                    if byte == b']' && depth == 0 && run.len() > 27 {
                        grids.end_run(&mut run);
                    }
                }
                b'\r' if text.get(at) == Some(&b'\n') => {}
                b'\\' if text.get(at) != Some(&b'n') => {}
                b'\n' | b'\r' | b'\\' => {
                    at += usize::from(byte == b'\\');
                    if depth > 0 && !run.is_empty() {
                        run.end_part();
                    } else {
                        grids.end_run(&mut run);
                        grids.end_line();
                        delimiter = b',';
                    }
                }
                b':' | b')' | b'=' if !run.is_empty() && run.len() < 3 && depth == 0 => {
                    grids.end_run(&mut run)
                }
                b'`' | b'<' | b'>' => {
                    grids.end_run(&mut run);
                    grids.note_fence();
                }
                0xC2 if text.get(at) == Some(&0xB7) => {
                    run.push_single(b'.');
                    (at, delimiter) = (at + 1, 0);
                }
                0xC3.. if is_foreign_letter(text, start) => {
                    grids.end_run(&mut run);
                    grids.note_word(false);
                }
                _ => {}
            },
        }
    }
    grids.end_run(&mut run);
    grids.finish()
}

/// Whether a letter that is not ASCII starts there.
fn is_foreign_letter(text: &[u8], at: usize) -> bool {
    let start = text[at..text.len().min(at + 4)].utf8_chunks().next();
    start.and_then(|chunk| chunk.valid().chars().next()).is_some_and(char::is_alphabetic)
}
