//! Taking the next record from a run of them: lines, or the items of a list or a map.

use crate::failure::Result;
use crate::format::text::{Block, Step, is_comment};
use crate::source::without_bom;
use crate::tree::json::{JsonError, Parser};
use crate::tree::{Text, Tree};
use crate::value::Notation;
use crate::word::line_length;

/// What divides the records.
#[derive(Clone, Copy, PartialEq)]
pub enum Series {
    Lines,
    /// The items of a list, with how many lists and objects are around each.
    List(usize),
    /// The members of an object, with how many lists and objects are around each.
    Map(usize),
    /// Nothing but spaces, as `jq` prints them.
    Sequence,
}

/// The next thing in a run, and where it ends.
pub enum Next {
    /// A value, which is now in the tree. Only that of a map has a key.
    Record {
        key: Text,
        end: usize,
    },
    /// A comment, or spaces.
    Filler {
        end: usize,
    },
    /// A line that is no JSON.
    Broken {
        end: usize,
        cause: &'static str,
    },
    Stop(Step),
}

impl Series {
    /// Reads what comes at `at`.
    #[inline]
    pub fn next(
        self,
        block: Block<'_>,
        at: usize,
        tree: &mut Tree,
        notation: Notation,
    ) -> Result<Next> {
        let parser = Parser { text: block.text, at, is_line: self == Self::Lines, notation };
        let next = match self {
            Self::Lines => return next_line(parser, block.is_all, tree),
            Self::List(depth) => next_item(parser, b']', depth, tree),
            Self::Map(depth) => next_item(parser, b'}', depth, tree),
            Self::Sequence => next_in_sequence(parser, block.is_all, tree),
        };
        match next {
            Err(JsonError::CutOff) if !block.is_all => Ok(Next::Stop(Step::Incomplete)),
            Err(JsonError::TooManyValues) => Ok(Next::Stop(Step::TooLarge)),
            next => Ok(next?),
        }
    }
}

/// An item takes the comma after it along. `close` ends the list or the map.
#[inline]
fn next_item(
    mut parser: Parser<'_>,
    close: u8,
    depth: usize,
    tree: &mut Tree,
) -> Result<Next, JsonError> {
    if parser.peek()? == close {
        return Ok(Next::Stop(Step::End));
    }
    let key = if close == b'}' { parser.key()? } else { Text::default() };
    parser.parse(tree, depth)?;
    if parser.has_more(close)? && parser.peek()? == close {
        return Err(JsonError::Invalid(parser.at, "invalid JSON: a comma after the last item"));
    }
    Ok(Next::Record { key, end: parser.at })
}

fn next_in_sequence(
    mut parser: Parser<'_>,
    is_all: bool,
    tree: &mut Tree,
) -> Result<Next, JsonError> {
    let rest = &parser.text[parser.at..];
    let spaces = rest.len() - rest.trim_ascii_start().len();
    if spaces > 0 {
        return Ok(Next::Filler { end: parser.at + spaces });
    }
    if matches!(rest, [b'#' | b'/' | b'`', ..]) {
        let length = line_length(rest, is_all).ok_or(JsonError::CutOff)?;
        if is_comment(&rest[..length]) {
            return Ok(Next::Filler { end: parser.at + length });
        }
    }
    parser.parse(tree, 0)?;
    Ok(Next::Record { key: Text::default(), end: parser.at })
}

#[inline]
fn next_line(mut parser: Parser<'_>, is_all: bool, tree: &mut Tree) -> Result<Next> {
    let (text, start) = (parser.text, parser.at);
    // Files that were joined have a BOM at the start of each.
    parser.at = text.len() - without_bom(&text[start..]).len();
    let outcome = parser.parse(tree, 0).and_then(|()| match parser.peek() {
        Ok(_) => Err(JsonError::Invalid(parser.at, "invalid JSON: more after the value")),
        Err(_) => Ok(()),
    });
    let from = if outcome.is_ok() { parser.at } else { start };
    let length =
        if text.get(from) == Some(&b'\n') { Some(1) } else { line_length(&text[from..], is_all) };
    let Some(end) = length.map(|length| from + length) else {
        return Ok(Next::Stop(Step::Incomplete));
    };
    let line = without_bom(&text[start..end]);
    Ok(match outcome {
        Ok(()) => Next::Record { key: Text::default(), end },
        Err(error @ (JsonError::TooDeep | JsonError::LongString)) => return Err(error.into()),
        Err(_) if line.trim_ascii().is_empty() || is_comment(line) => Next::Filler { end },
        Err(error) => Next::Broken { end, cause: error.cause() },
    })
}
