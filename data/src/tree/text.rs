//! A string that stays in the source until it is needed.

use std::borrow::Cow;
use std::ops::Range;

use crate::word::{bits, block_at};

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

/// The parser has seen that the escapes are whole. A lone surrogate becomes U+FFFD.
fn unescape(mut raw: &[u8]) -> Vec<u8> {
    const BLOCK: usize = 32;
    let mut text = Vec::with_capacity(raw.len() + BLOCK);
    while !raw.is_empty() {
        // A whole block is copied, which is faster than a part, and what is too much is taken back.
        let block = block_at::<BLOCK>(raw, 0);
        let plain = (bits(&block, |byte| byte == b'\\').trailing_zeros() as usize)
            .min(raw.len().min(BLOCK));
        text.extend_from_slice(&block);
        text.truncate(text.len() - (BLOCK - plain));
        raw = &raw[plain..];
        match raw {
            [b'\\', b'u', _, _, _, _, ..] => {
                text.extend(String::from_utf16_lossy(&take_utf16(&mut raw)).bytes())
            }
            [b'\\', rest @ ..] => {
                text.push(rest.first().copied().map_or(b'\\', escaped_byte));
                raw = rest.get(1..).unwrap_or_default();
            }
            _ => {}
        }
    }
    text
}

/// Takes all the `\uXXXX` at the start of `raw`, since two of them may be one character.
fn take_utf16(raw: &mut &[u8]) -> Vec<u16> {
    let mut units = Vec::new();
    while let Some((hex, rest)) = raw.strip_prefix(b"\\u").and_then(|rest| rest.split_at_checked(4))
    {
        let unit = str::from_utf8(hex).ok().and_then(|hex| u16::from_str_radix(hex, 16).ok());
        units.push(unit.unwrap_or(char::REPLACEMENT_CHARACTER as u16));
        *raw = rest;
    }
    units
}

/// What a backslash and this letter stand for.
fn escaped_byte(letter: u8) -> u8 {
    match letter {
        b'b' => 0x08,
        b'f' => 0x0C,
        b'n' => b'\n',
        b'r' => b'\r',
        b't' => b'\t',
        itself => itself,
    }
}
