//! A string that stays in the source until it is needed.

use std::borrow::Cow;
use std::ops::Range;

/// A string, by where it lies in the source.
#[derive(Clone, Copy, Default)]
pub struct Text {
    pub start: u32,
    pub end: u32,
    /// Whether it has the escapes of JSON.
    pub is_escaped: bool,
}

impl Text {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline]
    pub fn bytes(self, source: &[u8]) -> Cow<'_, [u8]> {
        let raw = &source[self.range()];
        if self.is_escaped { unescape(raw).into() } else { raw.into() }
    }

    pub fn string(self, source: &[u8]) -> String {
        String::from_utf8_lossy(&self.bytes(source)).into_owned()
    }
}

/// The escapes are known to be whole. A lone surrogate becomes U+FFFD.
fn unescape(mut raw: &[u8]) -> Vec<u8> {
    let mut text = Vec::with_capacity(raw.len());
    while let Some(at) = memchr::memchr(b'\\', raw) {
        text.extend_from_slice(&raw[..at]);
        raw = &raw[at..];
        let mut units = Vec::new();
        while let Some((hex, rest)) =
            raw.strip_prefix(b"\\u").and_then(|rest| rest.split_at_checked(4))
        {
            units.push(
                str::from_utf8(hex)
                    .ok()
                    .and_then(|hex| u16::from_str_radix(hex, 16).ok())
                    .unwrap_or(0xFFFD),
            );
            raw = rest;
        }
        if !units.is_empty() {
            text.extend(String::from_utf16_lossy(&units).bytes());
            continue;
        }
        let escape = raw.get(1).copied().unwrap_or(b'\\');
        text.push(
            b"bfnrt"
                .iter()
                .position(|&letter| letter == escape)
                .map_or(escape, |at| b"\x08\x0C\n\r\t"[at]),
        );
        raw = raw.get(2..).unwrap_or_default();
    }
    text.extend_from_slice(raw);
    text
}
