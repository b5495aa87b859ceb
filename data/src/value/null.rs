//! The words that programs print for no value.

/// They are matched in any case.
pub(super) const NULLS: [&str; 6] = ["none", "null", "nan", "na", "n/a", "<na>"];
/// Among cells, so many of the first are a blank. The others may come of a sum that went wrong.
const BLANKS: usize = 2;

pub fn is_null(word: &[u8]) -> bool {
    is_among(word, &NULLS)
}

#[inline]
pub(super) fn is_null_cell(word: &[u8]) -> bool {
    is_among(word, &NULLS[..BLANKS])
}

#[inline]
fn is_among(word: &[u8], words: &[&str]) -> bool {
    words.iter().any(|own| word.eq_ignore_ascii_case(own.as_bytes()))
}
