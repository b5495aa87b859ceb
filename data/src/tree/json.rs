//! JSON into a tree. Python's `NaN` and `Infinity` are numbers, and strings are decoded only
//! when they are read.

use super::node::{Kind, Tree};
use super::text::Text;
use crate::failure::{ErrorKind, Failure};
use crate::limits;
use crate::value::{Notation, skim};
use crate::word::{bits, block_at};

/// A whole number of up to this many digits is exact as a float.
const EXACT_DIGITS: usize = 15;

#[derive(Clone, Copy, PartialEq)]
pub enum JsonError {
    CutOff,
    /// The offset of the fault, and what to say about it.
    Invalid(usize, &'static str),
    TooDeep,
    LongString,
    TooManyValues,
}

pub struct Parser<'a> {
    pub text: &'a [u8],
    pub at: usize,
    /// Whether a line end ends the text, as in JSON Lines.
    pub is_line: bool,
    pub notation: Notation,
}

impl<'a> Parser<'a> {
    /// It starts at the first byte, and takes line ends for spaces.
    pub fn new(text: &'a [u8], notation: Notation) -> Self {
        Self { text, at: 0, is_line: false, notation }
    }

    /// Replaces `tree` by the next value, which lies within `depth` others.
    pub fn parse(&mut self, tree: &mut Tree, depth: usize) -> Result<(), JsonError> {
        tree.clear();
        self.value(tree, Text::default(), depth)
    }

    /// The next byte that is no space.
    #[inline]
    pub fn peek(&mut self) -> Result<u8, JsonError> {
        loop {
            match *self.text.get(self.at).ok_or(JsonError::CutOff)? {
                b'\n' | b'\r' if self.is_line => return Err(JsonError::CutOff),
                b' ' | b'\t' | b'\n' | b'\r' => self.at += 1,
                byte => return Ok(byte),
            }
        }
    }

    /// A key and its colon.
    #[inline]
    pub fn key(&mut self) -> Result<Text, JsonError> {
        if self.peek()? != b'"' {
            return Err(JsonError::Invalid(self.at, "invalid JSON: expected a key"));
        }
        let key = self.string()?;
        if self.peek()? != b':' {
            return Err(JsonError::Invalid(self.at, "invalid JSON: expected `:`"));
        }
        self.at += 1;
        Ok(key)
    }

    /// After an item: moves past a comma and gives `true`, or stops at `close`.
    #[inline]
    pub fn has_more(&mut self, close: u8) -> Result<bool, JsonError> {
        match self.peek()? {
            b',' => {
                self.at += 1;
                Ok(true)
            }
            byte if byte == close => Ok(false),
            _ => {
                Err(JsonError::Invalid(self.at, "invalid JSON: expected `,` or a closing bracket"))
            }
        }
    }

    #[inline]
    fn string(&mut self) -> Result<Text, JsonError> {
        let start = self.at + 1;
        let (end, is_escaped) = string_end(self.text, start).map_err(|error| match error {
            JsonError::Invalid(at, _) if self.is_line && matches!(self.text[at], b'\n' | b'\r') => {
                JsonError::CutOff
            }
            error => error,
        })?;
        self.at = end + 1;
        Ok(Text { start: start as u32, end: end as u32, is_escaped })
    }

    /// Adds the next value to the tree, under `key`.
    #[inline(always)]
    fn value(&mut self, tree: &mut Tree, key: Text, depth: usize) -> Result<(), JsonError> {
        match self.peek()? {
            b'[' => self.container(tree, Kind::List, key, depth)?,
            b'{' => self.container(tree, Kind::Object, key, depth)?,
            b'"' => {
                tree.push(Kind::Text, key, self.string()?);
            }
            _ => {
                let (kind, end) = scalar(self.text, self.at)?;
                tree.push(kind, key, unescaped(self.at, end));
                self.at = end;
            }
        }
        Ok(())
    }

    /// Adds the list that comes next, if a quick look shows a whole board.
    #[inline(always)]
    fn skim_board(&mut self, tree: &mut Tree, key: Text) -> Option<()> {
        let Self { text, at, notation, is_line } = *self;
        if notation.sizes.is_classic() {
            let listed = skim::list(text, at, *b"null", notation, !is_line)?;
            tree.push_board(key, unescaped(at, listed.end), &listed);
            self.at = listed.end;
        } else {
            let listed = skim::list_of_sixteen(text, at, notation, !is_line)?;
            tree.push_board(key, unescaped(at, listed.end), &listed);
            self.at = listed.end;
        }
        Some(())
    }

    /// Adds the list or object whose bracket comes next, with all that is in it.
    fn container(
        &mut self,
        tree: &mut Tree,
        kind: Kind,
        key: Text,
        depth: usize,
    ) -> Result<(), JsonError> {
        if depth >= limits::JSON_DEPTH {
            return Err(JsonError::TooDeep);
        }
        let is_list = kind == Kind::List;
        if is_list && depth + 1 < limits::JSON_DEPTH && self.skim_board(tree, key).is_some() {
            return Ok(());
        }
        let close = if is_list { b']' } else { b'}' };
        let node = tree.push(kind, key, unescaped(self.at, self.at));
        self.at += 1;
        let (mut has_more, mut count) = (self.peek()? != close, 0);
        while has_more {
            let key = if is_list { Text::default() } else { self.key()? };
            let (first_child, child) = (node + 1, tree.nodes.len());
            self.value(tree, key, depth + 1)?;
            count += 1;
            let is_number = |node: usize| matches!(tree.nodes[node].kind, Kind::Number(_));
            if count > limits::JSON_NUMBERS && is_list && is_number(first_child) && is_number(child)
            {
                tree.nodes.pop();
            } else if child > limits::JSON_VALUES && !self.is_line {
                return Err(JsonError::TooManyValues);
            }
            has_more = self.has_more(close)?;
        }
        self.at += 1;
        tree.close(node, self.at, self.text, self.notation);
        Ok(())
    }
}

fn unescaped(start: usize, end: usize) -> Text {
    Text { start: start as u32, end: end as u32, is_escaped: false }
}

/// The offset of the quote that ends the string at `start`, and whether it has escapes.
#[inline(always)]
pub fn string_end(text: &[u8], start: usize) -> Result<(usize, bool), JsonError> {
    let (mut at, mut is_escaped) = (start, false);
    loop {
        at = after_plain_words(text, at, &mut is_escaped);
        if at - start > limits::RECORD {
            return Err(JsonError::LongString);
        }
        match text.get(at..).unwrap_or_default() {
            [b'"', ..] => return Ok((at, is_escaped)),
            [b'\\', b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't', ..] => {
                (at, is_escaped) = (at + 2, true)
            }
            [b'\\', b'u', rest @ ..] if rest.iter().take(4).all(u8::is_ascii_hexdigit) => {
                (at, is_escaped) = (at + 6, true)
            }
            [] | [b'\\'] => return Err(JsonError::CutOff),
            [b'\\', ..] => return Err(JsonError::Invalid(at, "invalid JSON: an unknown escape")),
            [..b' ', ..] => {
                return Err(JsonError::Invalid(at, "invalid JSON: a control code in a string"));
            }
            _ => at += 1,
        }
    }
}

/// Moves on a block at a time, to the first quote, control code, or escape other than `\n`. It may
/// stop short of that in the last bytes of the text.
#[inline(always)]
fn after_plain_words(text: &[u8], mut at: usize, is_escaped: &mut bool) -> usize {
    while let Some(ahead) = text.get(at..).and_then(<[u8]>::first_chunk::<33>) {
        let (block, next) = (&block_at::<32>(ahead, 0), &block_at::<32>(ahead, 1));
        // With this bit flipped, a quote is the byte just above the control codes.
        let mut stops = bits(block, |byte| byte ^ 2 <= b' ');
        let escapes = bits(block, |byte| byte == b'\\') & (stops ^ stops.wrapping_sub(1));
        if escapes != 0 {
            stops |= escapes & !bits(next, |byte| byte == b'n');
            *is_escaped = true;
        }
        if stops != 0 {
            return at + stops.trailing_zeros() as usize;
        }
        at += block.len();
    }
    at
}

/// The number, truth value or null at `start`, and where it ends. Something must follow it.
#[inline(always)]
pub fn scalar(text: &[u8], start: usize) -> Result<(Kind, usize), JsonError> {
    let (mut end, mut whole) = (start, 0u64);
    while let Some(digit @ b'0'..=b'9') = text.get(end) {
        (end, whole) = (end + 1, whole.wrapping_mul(10).wrapping_add((digit - b'0').into()));
    }
    // JSON allows no zero before other digits.
    let digits = end - start;
    let is_whole = (1..=EXACT_DIGITS).contains(&digits) && (text[start] != b'0' || digits == 1);
    match text.get(end) {
        Some(b',' | b']' | b'}' | b' ') if is_whole => Ok((Kind::Number(whole as f64), end)),
        _ => other_scalar(text, start),
    }
}

/// The slow way, for all but the plain whole numbers that cells are.
fn other_scalar(text: &[u8], start: usize) -> Result<(Kind, usize), JsonError> {
    let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
    let length = text
        .get(start..)
        .and_then(|rest| rest.iter().position(|byte| !is_part(byte)))
        .ok_or(JsonError::CutOff)?;
    let word = &text[start..start + length];
    let kind = match word.strip_prefix(b"-").unwrap_or(word) {
        _ if word == b"null" => Some(Kind::Null),
        _ if word == b"true" || word == b"false" => Some(Kind::Truth),
        [b'0', b'0'..=b'9', ..] | [.., b'.'] => None,
        [b'0'..=b'9', ..] | b"NaN" | b"Infinity" => {
            str::from_utf8(word).ok().and_then(|word| word.parse().ok()).map(Kind::Number)
        }
        _ => None,
    };
    let kind = kind.ok_or(JsonError::Invalid(start, "invalid JSON: expected a value"))?;
    Ok((kind, start + length))
}

impl JsonError {
    pub fn cause(self) -> &'static str {
        match self {
            Self::CutOff => "the JSON is cut off",
            Self::Invalid(_, cause) => cause,
            Self::TooDeep => "JSON is nested deeper than the limit of 127",
            Self::LongString => "a string is longer than the limit of 2 MiB",
            Self::TooManyValues => "it has more values than can be held at once",
        }
    }
}

impl From<JsonError> for Failure {
    fn from(error: JsonError) -> Self {
        let kind = match error {
            JsonError::CutOff | JsonError::Invalid(..) => ErrorKind::Corrupt,
            JsonError::TooDeep | JsonError::LongString | JsonError::TooManyValues => {
                ErrorKind::Limit
            }
        };
        Self::new(kind, error.cause())
    }
}

/// Finds where a list or an object ends, a block at a time, and looks at nothing else.
#[derive(Default)]
pub struct Skipper {
    depth: usize,
    is_in_string: bool,
    /// Whether the last byte was a backslash in a string.
    is_escaped: bool,
    /// Those between its own items.
    pub commas: usize,
}

impl Skipper {
    /// For a list or an object whose opening bracket has been passed.
    pub fn after_bracket() -> Self {
        Self { depth: 1, ..Self::default() }
    }

    /// How many bytes of `text` the value still takes, if it ends there.
    pub fn feed(&mut self, text: &[u8]) -> Option<usize> {
        let mut at = 0;
        while at < text.len() {
            if std::mem::take(&mut self.is_escaped) {
                at += 1;
            } else if self.is_in_string {
                at += memchr::memchr2(b'"', b'\\', &text[at..])? + 1;
                self.is_escaped = text[at - 1] == b'\\';
                self.is_in_string = self.is_escaped;
            } else {
                match text[at] {
                    b'"' => self.is_in_string = true,
                    b'[' | b'{' => self.depth += 1,
                    b']' | b'}' if self.depth <= 1 => return Some(at + 1),
                    b']' | b'}' => self.depth -= 1,
                    b',' => self.commas += usize::from(self.depth == 1),
                    _ => {}
                }
                at += 1;
            }
        }
        None
    }
}
