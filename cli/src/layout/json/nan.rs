//! Python writes `NaN` for a missing number, which JSON does not allow.

use std::borrow::Cow;

/// Turns each `NaN` outside a string into `[ ]`, byte by byte: that parses, and is no cell.
#[derive(Default)]
pub struct NanFilter {
    in_string: bool,
    is_escaped: bool,
    last: u8,
}

impl NanFilter {
    #[inline]
    pub fn pass(&mut self, byte: u8) -> u8 {
        if self.in_string {
            self.in_string = self.is_escaped || byte != b'"';
            self.is_escaped = !self.is_escaped && byte == b'\\';
            return byte;
        }
        self.in_string = byte == b'"';
        match (std::mem::replace(&mut self.last, byte), byte) {
            (b'a', b'N') => b']',
            (b'N', b'a') => b' ',
            (_, b'N') => b'[',
            _ => byte,
        }
    }
}

pub fn without_nan(text: &[u8]) -> Cow<'_, [u8]> {
    if !memchr::memchr_iter(b'N', text).any(|at| text[at..].starts_with(b"NaN")) {
        return text.into();
    }
    let mut filter = NanFilter::default();
    text.iter().map(|&byte| filter.pass(byte)).collect()
}
