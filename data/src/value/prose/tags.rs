//! Tags and special tokens of one word, such as `<answer>`, `<|im_start|>` and `[THINK]`.

use std::ops::Range;

use memchr::memchr3_iter;

use crate::word::bits;

/// A tag ends within this many bytes.
const LONGEST: usize = 48;
/// The brackets of Kimi, and the bar of DeepSeek.
const TRIANGLES: [&[u8]; 2] = ["◁".as_bytes(), "▷".as_bytes()];
const WIDE_BAR: &[u8] = "｜".as_bytes();

pub struct Tag<'a> {
    /// It has no brackets, bars or slash.
    pub name: &'a [u8],
    /// As `</think>`, `<|end_of_thought|>` and `<channel|>` do.
    pub closes: bool,
    /// Whether it is a token of a template, which no one would write as a tag of XML.
    pub is_special: bool,
    pub span: Range<usize>,
}

/// All the tags in a text.
#[inline]
pub fn tags(text: &[u8]) -> impl DoubleEndedIterator<Item = Tag<'_>> {
    // The first byte of a triangle starts every dash and every line of a drawn grid too.
    memchr3_iter(b'<', b'[', TRIANGLES[0][1], text).filter_map(|at| match text[at..] {
        [b'<', ..] => Tag::usual(text, at).or_else(|| Tag::at(text, at, b"<", b">")),
        [b'[', b'A'..=b'Z' | b'/' | b'|', ..] => Tag::at(text, at, b"[", b"]"),
        [b'[', ..] => None,
        _ => Tag::at(text, at.checked_sub(1)?, TRIANGLES[0], TRIANGLES[1]),
    })
}

impl<'a> Tag<'a> {
    /// Most tags are such as `<answer>` and `</think>`.
    #[inline(always)]
    fn usual(text: &'a [u8], start: usize) -> Option<Self> {
        let closes = text.get(start + 1) == Some(&b'/');
        let name = start + 1 + usize::from(closes);
        // Many a tag ends its text, so the block may start before it.
        let from = name.min(text.len().checked_sub(16)?);
        let letters = bits::<16>(text[from..].first_chunk()?, |byte| byte.is_ascii_lowercase());
        let end = name + (letters >> (name - from)).trailing_ones() as usize;
        (end > name && text.get(end) == Some(&b'>')).then(|| Self {
            name: &text[name..end],
            closes,
            is_special: false,
            span: start..end + 1,
        })
    }

    #[inline(never)]
    fn at(text: &'a [u8], start: usize, opening: &[u8], closing: &[u8]) -> Option<Self> {
        let rest = text[start..].strip_prefix(opening)?;
        let is_the_end = |(at, &byte): (usize, &u8)| match byte {
            b'A'..=b'Z' | b'a'..=b'z' => false,
            _ => byte.is_ascii_whitespace() || byte == b'<' || rest[at..].starts_with(closing),
        };
        let inner = &rest[..rest.iter().enumerate().take(LONGEST + 1).position(is_the_end)?];
        rest[inner.len()..].strip_prefix(closing)?;
        let span = start..start + opening.len() + inner.len() + closing.len();
        let after_bar = inner.strip_prefix(b"|").or(inner.strip_prefix(WIDE_BAR));
        let barred = after_bar.unwrap_or(inner);
        let before_bar = barred.strip_suffix(b"|").or(barred.strip_suffix(WIDE_BAR));
        let slashed = before_bar.unwrap_or(barred);
        let name = slashed.strip_prefix(b"/").unwrap_or(slashed);
        // In square brackets only capitals count, since `[reason]` may be a link or a placeholder.
        let is_square = opening == b"[";
        let is_a_name = name.first()?.is_ascii_alphabetic()
            && !name.ends_with(b"/")
            && (!is_square || after_bar.is_some() || !name.iter().any(u8::is_ascii_lowercase));
        let mut tag = Self {
            name,
            closes: name.len() < slashed.len() || before_bar.is_some() && after_bar.is_none(),
            is_special: is_square || slashed.len() < inner.len() || name.contains(&b'_'),
            span,
        };
        tag.closes |= tag.is_special && tag.has_word("end");
        is_a_name.then_some(tag)
    }

    /// The words of its name.
    pub fn words(&self) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        self.name.split(|byte| !byte.is_ascii_alphabetic())
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.words().any(|own| own.eq_ignore_ascii_case(word.as_bytes()))
    }

    #[inline(always)]
    pub fn is_named(&self, name: &str) -> bool {
        self.name == name.as_bytes() || self.name.eq_ignore_ascii_case(name.as_bytes())
    }

    /// The word that comes right after it, as `final` does in `<|channel|>final`.
    pub fn next_word<'t>(&self, text: &'t [u8]) -> &'t [u8] {
        let rest = &text[self.span.end..];
        &rest[..rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count()]
    }
}
