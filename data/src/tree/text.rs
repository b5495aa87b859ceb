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
        if self.is_escaped {
            unescape(source, self.range()).into()
        } else {
            source[self.range()].into()
        }
    }

    pub fn string(self, source: &[u8]) -> String {
        String::from_utf8_lossy(&self.bytes(source)).into_owned()
    }
}

/// The parser has seen that the escapes are whole. A lone surrogate becomes U+FFFD.
fn unescape(source: &[u8], Range { mut start, end }: Range<usize>) -> Vec<u8> {
    let mut text = Vec::with_capacity(end - start + SHORT);
    for block in (start..end).step_by(64) {
        let within = u64::MAX >> 64usize.saturating_sub(end - block);
        let mut backslashes = bits(&block_at::<64>(source, block), |byte| byte == b'\\') & within;
        while backslashes != 0 {
            let at = block + backslashes.trailing_zeros() as usize;
            backslashes &= backslashes - 1;
            // It may be a part of the last escape.
            let Some(length) = at.checked_sub(start) else { continue };
            append(&mut text, &source[start..], length);
            start = match source[at..end] {
                [_, b'u', _, _, _, _, ..] => {
                    let mut rest = &source[at..end];
                    text.extend(String::from_utf16_lossy(&take_utf16(&mut rest)).bytes());
                    end - rest.len()
                }
                [_, letter, ..] => {
                    text.push(if letter == b'n' { b'\n' } else { escaped_byte(letter) });
                    at + 2
                }
                _ => at,
            };
        }
    }
    append(&mut text, &source[start..], end - start);
    text
}

/// So many bytes are copied faster than fewer are, since their number is known.
const SHORT: usize = 32;

#[inline(always)]
fn append(text: &mut Vec<u8>, source: &[u8], length: usize) {
    match source.first_chunk::<SHORT>() {
        Some(bytes) if length <= SHORT => {
            let end = text.len() + length;
            text.extend_from_slice(bytes);
            text.truncate(end);
        }
        _ => text.extend_from_slice(&source[..length]),
    }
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

/// What a backslash and this letter stand for, unless it is the usual `n`.
fn escaped_byte(letter: u8) -> u8 {
    match letter {
        b'b' => 0x08,
        b'f' => 0x0C,
        b'r' => b'\r',
        b't' => b'\t',
        itself => itself,
    }
}
