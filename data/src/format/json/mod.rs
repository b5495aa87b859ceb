//! JSON and JSON Lines, with boards at any depth.

mod document;
mod lists;
mod parse;
mod records;

use std::sync::Arc;

use document::Document;
use parse::{Error, Parser};
use records::{Records, Run};

use super::nested::{Grouping, Keys, Layout, Tree};
use super::reader::Reader;
use super::text::{TextReader, is_comment};
use crate::failure::Result;
use crate::limits::{self, KIB};
use crate::options::Options;
use crate::place::Locator;
use crate::plan::{Frame, expect_named_fields, no_boards};
use crate::source::{BOM, Input, line_length, lines, without_bom};
use crate::value::Notation;

/// Without the comments and empty lines at its start.
fn content(mut sample: &[u8]) -> &[u8] {
    sample = without_bom(sample);
    while let Some(line) =
        lines(sample, false).next().filter(|line| is_comment(line) || line.trim_ascii().is_empty())
    {
        sample = &sample[line.len()..];
    }
    sample.trim_ascii_start()
}

/// Python prints lists that start like JSON, and an `.sdk` file may start with `[Puzzle]`.
pub fn is_json(input: &mut Input) -> Result<bool> {
    let sample = content(input.peek(64 * KIB)?);
    let has_key = || {
        sample
            .split(|&byte| byte == b'{')
            .skip(1)
            .any(|rest| rest.trim_ascii_start().starts_with(b"\""))
    };
    let first_is_whole = || {
        lines(sample, true)
            .next()
            .is_some_and(|line| line.contains(&b'"') && as_value(line).is_some())
    };
    Ok(match sample.first() {
        Some(b'{') => has_key(),
        Some(b'[') => has_key() || is_document(sample) || first_is_whole(),
        _ => false,
    })
}

/// Whether it is JSON as far as it goes.
fn is_document(text: &[u8]) -> bool {
    let (mut parser, mut tree) =
        (Parser { text, at: 0, is_line: false, notation: Notation::default() }, Tree::default());
    let error = std::iter::repeat_with(|| parser.parse(&mut tree, 0)).find_map(Result::err);
    !matches!(error, Some(Error::Invalid(..)))
}

fn as_value(line: &[u8]) -> Option<Tree> {
    let (mut parser, mut tree) = (
        Parser { text: line, at: 0, is_line: true, notation: Notation::default() },
        Tree::default(),
    );
    (parser.parse(&mut tree, 0).is_ok() && parser.peek().is_err()).then_some(tree)
}

pub fn open(mut input: Input, options: &Options) -> Result<Box<dyn Reader>> {
    let header = if input.skip(BOM)? { BOM.to_vec() } else { Vec::new() };
    if !is_by_line(&mut input, options)? {
        return Ok(Box::new(Document::new(input, header, options)));
    }
    let mut records = Records::survey(&mut input, Run::Lines, Locator::JsonLine, &[], options)?;
    let Layout { plan, candidates, .. } = &mut records.layout;
    expect_named_fields(candidates, options)?;
    if plan.fields.is_empty() && input.peek(limits::SAMPLES[2])?.len() < limits::SAMPLES[2] {
        return Err(no_boards(candidates));
    }
    Arc::make_mut(plan).frame = Frame::text(header, &input);
    Ok(Box::new(TextReader::new(input, records, &options.unstable)))
}

/// Whether each line is a value of its own.
fn is_by_line(input: &mut Input, options: &Options) -> Result<bool> {
    let name = input.name.clone();
    for size in limits::SAMPLES {
        let sample = input.peek(size)?;
        let (is_all, sample) = (sample.len() < size, content(sample));
        let mut records =
            lines(sample, is_all).filter(|line| !line.trim_ascii().is_empty() && !is_comment(line));
        let is_object = |line: &[u8]| line.starts_with(b"{");
        match (records.next(), records.next()) {
            // Broken first lines do not make it a document, if a later one is a whole record.
            (Some(first), Some(second)) => {
                let is_whole = |line| is_object(line) && as_value(line).is_some();
                return Ok(as_value(first).is_some()
                    || is_object(first)
                        && !is_document(sample)
                        && [second].into_iter().chain(records).any(is_whole));
            }
            (Some(only), None) if is_all => {
                let Some(tree) =
                    as_value(only).filter(|_| is_object(only) && only.len() <= limits::RECORD)
                else {
                    return Ok(false);
                };
                let mut keys = Keys::new(&[], options.notation());
                keys.add(&tree, only, false);
                return Ok(Layout::new(&name, Locator::JsonLine, keys, Grouping::Piece, options)
                    .is_ok_and(|layout| !layout.has_many_records()));
            }
            (Some(first), None)
                if !is_all && as_value(first).is_some() && size > limits::RECORD =>
            {
                return Ok(true);
            }
            _ if is_all || sample.starts_with(b"[") && line_length(sample, false).is_none() => {
                break;
            }
            _ => {}
        }
    }
    Ok(false)
}
