//! What the start of a text shows: whether it is JSON, and whether that is JSON Lines.

use std::sync::Arc;

use crate::failure::Result;
use crate::format::nested::{Grouping, Keys, TreeLayout};
use crate::format::text::is_comment;
use crate::limits;
use crate::options::Options;
use crate::place::Locator;
use crate::plan::{FileFormat, Finding, Plan, sample};
use crate::source::{Input, lines, without_bom};
use crate::tree::Tree;
use crate::tree::json::{JsonError, Parser};
use crate::value::Notation;
use crate::word::line_length;

/// A bracket is not enough: Python prints lists that start like JSON, and an `.sdk` file may start
/// with `[Puzzle]`.
pub fn is_json(input: &mut Input) -> Result<bool> {
    let text = content(input.peek(limits::SHORTEST_SAMPLE)?);
    let has_key = || {
        let mut after_braces = text.split(|&byte| byte == b'{').skip(1);
        after_braces.any(|rest| rest.trim_ascii_start().starts_with(b"\""))
    };
    let starts_with_a_list_of_strings =
        || lines(text, true).next().is_some_and(|line| line.contains(&b'"') && is_value(line));
    Ok(match text.first() {
        Some(b'{') => has_key(),
        Some(b'[') => has_key() || is_document(text) || starts_with_a_list_of_strings(),
        _ => false,
    })
}

/// Whether each line is a value of its own.
pub fn is_by_line(input: &mut Input, options: &Options) -> Result<bool> {
    let file = input.name.clone();
    sample(|reach| {
        let text = input.peek(reach.bytes)?;
        let (is_all, text) = (text.len() < reach.bytes, content(text));
        let mut records = lines(text, is_all).filter(|line| !is_filler(line)).peekable();
        let Some(first) = records.next() else {
            let is_one_long_list = text.starts_with(b"[") && line_length(text, false).is_none();
            return Ok(Finding::new(false, !is_all && !is_one_long_list));
        };
        Ok(if records.peek().is_some() {
            // Broken first lines do not make it a document, if a later one is a whole record.
            let is_whole = |line: &[u8]| line.starts_with(b"{") && is_value(line);
            let is_broken = || first.starts_with(b"{") && !is_document(text);
            Finding::Settled(is_value(first) || is_broken() && records.any(is_whole))
        } else if is_all {
            Finding::Settled(is_one_record(first, &file, options))
        } else {
            // If the second line never ends within a sample, the first must decide.
            Finding::InDoubt(is_value(first))
        })
    })
}

/// Whether the only line of a file is one record, and no document with many.
fn is_one_record(line: &[u8], file: &Arc<str>, options: &Options) -> bool {
    let may_be = line.starts_with(b"{") && line.len() <= limits::RECORD;
    let Some(tree) = may_be.then(|| as_value(line, options.notation())).flatten() else {
        return false;
    };
    let mut keys = Keys::new(&[], options.notation());
    keys.add(&tree, line, false);
    let plan = Plan::new(file, FileFormat::JsonLines, Locator::JsonLine);
    TreeLayout::new(&plan, keys, Grouping::Piece, options)
        .is_ok_and(|layout| !layout.has_many_records())
}

fn is_filler(line: &[u8]) -> bool {
    line.trim_ascii().is_empty() || is_comment(line)
}

/// The text without the comments and empty lines at its start.
fn content(text: &[u8]) -> &[u8] {
    let text = without_bom(text);
    let filler: usize =
        lines(text, false).take_while(|line| is_filler(line)).map(<[u8]>::len).sum();
    text[filler..].trim_ascii_start()
}

/// Whether it is JSON as far as it goes.
fn is_document(text: &[u8]) -> bool {
    let (mut parser, mut tree) = (Parser::new(text, Notation::default()), Tree::default());
    loop {
        if let Err(error) = parser.parse(&mut tree, 0) {
            return !matches!(error, JsonError::Invalid(..));
        }
    }
}

/// Whether a line is one value and nothing else. The notation of its boards does not change that.
fn is_value(line: &[u8]) -> bool {
    as_value(line, Notation::default()).is_some()
}

/// The value that a line is, if it is one and nothing else.
fn as_value(line: &[u8], notation: Notation) -> Option<Tree> {
    let mut parser = Parser { is_line: true, ..Parser::new(line, notation) };
    let mut tree = Tree::default();
    (parser.parse(&mut tree, 0).is_ok() && parser.peek().is_err()).then_some(tree)
}
