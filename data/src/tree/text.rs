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
    // No escape is shorter than what it stands for.
    let (mut text, mut length) = (vec![0; end - start + SHORT], 0);
    for block in (start..end).step_by(64) {
        let within = u64::MAX >> 64usize.saturating_sub(end - block);
        let mut backslashes = bits(&block_at::<64>(source, block), |byte| byte == b'\\') & within;
        while backslashes != 0 {
            let at = block + backslashes.trailing_zeros() as usize;
            backslashes &= backslashes - 1;
            // It may be a part of the last escape.
            let Some(plain) = at.checked_sub(start) else { continue };
            copy(&mut text[length..], &source[start..], plain);
            length += plain;
            let (read, written) = match source[at..end] {
                [_, b'n', ..] => {
                    text[length] = b'\n';
                    (2, 1)
                }
                _ => write_escape(&source[at..end], &mut text[length..]),
            };
            (start, length) = (at + read, length + written);
        }
    }
    copy(&mut text[length..], &source[start..], end - start);
    text.truncate(length + end - start);
    text
}

/// So many bytes are copied faster than fewer are, since their number is known.
const SHORT: usize = 32;

#[inline(always)]
fn copy(room: &mut [u8], source: &[u8], length: usize) {
    match (room.first_chunk_mut::<SHORT>(), source.first_chunk()) {
        (Some(room), Some(bytes)) if length <= SHORT => *room = *bytes,
        _ => room[..length].copy_from_slice(&source[..length]),
    }
}

/// Writes what the escape at the start of `raw` stands for. Gives the bytes that it read and wrote.
#[inline(never)]
fn write_escape(raw: &[u8], room: &mut [u8]) -> (usize, usize) {
    if let [_, b'u', _, _, _, _, ..] = raw {
        let (mut rest, mut written) = (raw, 0);
        for symbol in char::decode_utf16(std::iter::from_fn(|| take_utf16(&mut rest))) {
            let symbol = symbol.unwrap_or(char::REPLACEMENT_CHARACTER);
            written += symbol.encode_utf8(&mut room[written..]).len();
        }
        return (raw.len() - rest.len(), written);
    }
    let Some(&letter) = raw.get(1) else { return (0, 0) };
    room[0] = match letter {
        b'b' => 0x08,
        b'f' => 0x0C,
        b'r' => b'\r',
        b't' => b'\t',
        itself => itself,
    };
    (2, 1)
}

/// Takes the `\uXXXX` at the start of `raw`, which may be half of a character.
fn take_utf16(raw: &mut &[u8]) -> Option<u16> {
    let (hex, rest) = raw.strip_prefix(b"\\u")?.split_at_checked(4)?;
    *raw = rest;
    let unit = str::from_utf8(hex).ok().and_then(|hex| u16::from_str_radix(hex, 16).ok());
    Some(unit.unwrap_or(char::REPLACEMENT_CHARACTER as u16))
}
