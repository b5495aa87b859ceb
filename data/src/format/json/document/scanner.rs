//! Moving through the text of a document, and looking ahead at what kind of value comes next.

use std::io::{self, Write};

use crate::failure::{Failure, Result};
use crate::format::nested::TreeScratch;
use crate::format::text::is_comment;
use crate::limits::{self, JSON_SMALL_VALUE, KIB};
use crate::source::{Input, Region, line_ends};
use crate::tree::json::{JsonError, Parser, Skipper};
use crate::tree::{Kind, Tree};
use crate::value::Notation;
use crate::word::line_length;

/// Bytes that are looked at first, which is enough for most keys and gaps.
const GLANCE: usize = KIB;
/// By how much a look grows each time that it is too short.
const GROWTH: usize = 4;
/// Bytes that tell a comment from anything else that may start with its mark.
const COMMENT_MARK: usize = 8;

pub struct Scanner {
    pub input: Input,
    /// The line ends that have been passed.
    pub lines: u64,
    pub scratch: TreeScratch,
    notation: Notation,
}

pub struct MemberKey {
    pub name: String,
    /// As the document has it, with its quotes and its colon.
    pub text: Vec<u8>,
}

impl Scanner {
    pub fn new(input: Input, notation: Notation) -> Self {
        Self { input, lines: 0, scratch: TreeScratch::default(), notation }
    }

    /// Gives a failure the line that has been reached.
    pub fn place(&self, failure: Failure) -> Failure {
        failure.at_line(self.lines + 1)
    }

    pub fn count_lines(&mut self, text: &[u8]) {
        self.lines += line_ends(text);
    }

    /// Moves past bytes that have been looked at, and gives them.
    pub fn consume(&mut self, count: usize) -> &[u8] {
        let text = self.input.consume(count);
        self.lines += line_ends(text);
        text
    }

    /// Moves past any spaces, and shows the byte after them.
    pub fn next_byte(&mut self) -> Result<Option<u8>> {
        loop {
            let text = self.input.peek(GLANCE)?;
            let rest = text.trim_ascii_start();
            let (spaces, next) = (text.len() - rest.len(), rest.first().copied());
            self.consume(spaces);
            if next.is_some() || spaces == 0 {
                return Ok(next);
            }
        }
    }

    pub fn skip_line(&mut self) -> Result<()> {
        let text = self.input.peek(JSON_SMALL_VALUE)?;
        let length = line_length(text, true).unwrap_or(text.len());
        self.consume(length);
        Ok(())
    }

    pub fn key(&mut self) -> Result<MemberKey> {
        let (key, text) = self.parse(|parser, _| parser.key())?;
        Ok(MemberKey { name: key.string(text), text: text.to_vec() })
    }

    /// Moves past a value that lies within `depth` others, and gives its text.
    pub fn value(&mut self, depth: usize) -> Result<&[u8]> {
        self.parse(|parser, tree| parser.parse(tree, depth)).map(|((), text)| text)
    }

    /// After an item: moves past a comma and gives `true`, or stops at `close`.
    pub fn has_more(&mut self, close: u8) -> Result<bool> {
        self.parse(|parser, _| parser.has_more(close)).map(|(has_more, _)| has_more)
    }

    /// Runs `parse` on ever more text until it is enough, and moves past the text that it took.
    fn parse<T>(
        &mut self,
        parse: impl Fn(&mut Parser<'_>, &mut Tree) -> Result<T, JsonError>,
    ) -> Result<(T, &[u8])> {
        let mut size = GLANCE;
        loop {
            let text = self.input.peek(size)?;
            let can_grow = text.len() == size && size <= limits::JSON_PIECE;
            let mut parser = Parser::new(text, self.notation);
            let outcome = parse(&mut parser, &mut self.scratch.tree);
            if matches!(outcome, Err(JsonError::CutOff)) && can_grow {
                size *= GROWTH;
                continue;
            }
            // After an error too, so that its line is known.
            let end = parser.at;
            let text = self.consume(end);
            return Ok((outcome?, text));
        }
    }

    /// Moves past the rest of a list or a map, and gives it to be read later, with the number of its items.
    pub fn set_aside(&mut self) -> Result<(Region, usize)> {
        let (mut skipper, start) = (Skipper::after_bracket(), self.input.offset());
        let region = match self.input.region().cloned() {
            Some(whole) => {
                self.copy_rest_of_run(&mut skipper, &mut io::sink())?;
                whole.slice(start, self.input.offset() - start)
            }
            None => Region::spool(|spool| self.copy_rest_of_run(&mut skipper, spool))?,
        };
        Ok((region, skipper.commas + 1))
    }

    fn copy_rest_of_run(&mut self, skipper: &mut Skipper, copy: &mut dyn Write) -> Result<()> {
        loop {
            let text = self.input.peek(JSON_SMALL_VALUE)?;
            if text.is_empty() {
                return Err(JsonError::CutOff.into());
            }
            let end = skipper.feed(text);
            let length = end.unwrap_or(text.len());
            copy.write_all(self.consume(length))?;
            if end.is_some() {
                return Ok(());
            }
        }
    }
}

/// These only look, and move past nothing but spaces.
impl Scanner {
    /// The length of the list or object that comes next, if it is at most `most`.
    pub fn measure(&mut self, most: usize) -> Result<Option<usize>> {
        let (mut skipper, mut seen) = (Skipper::default(), 0);
        loop {
            let size = most.min(GROWTH * seen + GLANCE);
            let text = self.input.peek(size)?;
            if let Some(length) = skipper.feed(&text[seen..]) {
                return Ok(Some(seen + length));
            }
            if text.len() < size || size == most {
                return Ok(None);
            }
            seen = size;
        }
    }

    pub fn is_comment(&mut self) -> Result<bool> {
        Ok(is_comment(self.input.peek(COMMENT_MARK)?))
    }

    /// Whether the list that comes next is one board, whole or not, and so no list of records.
    pub fn is_one_board(&mut self) -> Result<bool> {
        let Some(length) = self.measure(JSON_SMALL_VALUE)? else { return Ok(false) };
        let mut parser = Parser::new(self.input.peek(length)?, self.notation);
        let tree = &mut self.scratch.tree;
        Ok(parser.parse(tree, 0).is_ok() && tree.nodes[0].kind != Kind::List && !tree.is_hollow(0))
    }

    /// Whether the value that comes next is read together with the other members of its object.
    pub fn is_small_member(&mut self) -> Result<bool> {
        match self.next_byte()? {
            Some(b'[') => self.is_one_board(),
            Some(b'{') => Ok(self.measure(JSON_SMALL_VALUE)?.is_some()),
            _ => Ok(true),
        }
    }

    /// Whether a small object comes next, and another soon after it.
    pub fn is_sequence(&mut self) -> Result<bool> {
        if self.next_byte()? != Some(b'{') {
            return Ok(false);
        }
        let Some(length) = self.measure(JSON_SMALL_VALUE)? else { return Ok(false) };
        Ok(self.input.peek(length + limits::JSON_SEQUENCE_GAP)?[length..].contains(&b'{'))
    }

    /// Whether the object that comes next starts as a map from ids does. Its first members are
    /// closed as an object of their own, for the tree to say what that is.
    pub fn is_map(&mut self) -> Result<bool> {
        let (text, tree) = (self.input.peek(limits::SAMPLES[1])?, &mut self.scratch.tree);
        let mut parser = Parser { at: 1, ..Parser::new(text, self.notation) };
        let mut end = 0;
        while end < JSON_SMALL_VALUE && parser.key().is_ok() && parser.parse(tree, 1).is_ok() {
            end = parser.at;
            if parser.has_more(b'}') != Ok(true) {
                break;
            }
        }
        let first_members = [&text[..end], b"}"].concat();
        Ok(Parser::new(&first_members, self.notation).parse(tree, 0).is_ok()
            && !matches!(tree.nodes[0].kind, Kind::Object | Kind::Row))
    }
}
