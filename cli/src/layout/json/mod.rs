//! JSON and JSON Lines, with boards at any depth.
//!
//! The start of the input is walked once to learn which keys hold boards, and then all of it to
//! collect them. `serde_json` parses, and no value larger than a board is ever built.

mod catalog;
mod collect;
mod nan;
mod walk;

use std::cell::Cell;
use std::io::{self, Read};

use catalog::Catalog;
use collect::Collector;
use nan::{NanFilter, without_nan};
use serde::de::IgnoredAny;
use serde_json::Deserializer;

use super::board::Damage;
use super::{BOM, Opening, Options, Sink, is_comment, sheet, without_bom};
use crate::failure::{Failure, Result};
use crate::input::{Input, lines, too_long};
use crate::limits::{self, KIB, MIB};

/// Python prints lists that start like JSON, and an `.sdk` file may start with `[Puzzle]`.
pub fn is_json(input: &mut Input<'_>) -> Result<bool> {
    let mut sample = without_bom(input.peek(64 * KIB)?);
    while let Some(line) =
        lines(sample, false).next().filter(|line| is_comment(line) || line.trim_ascii().is_empty())
    {
        sample = &sample[line.len()..];
    }
    let sample = sample.trim_ascii_start();
    let has_key = || {
        sample
            .split(|&byte| byte == b'{')
            .skip(1)
            .any(|rest| rest.trim_ascii_start().starts_with(b"\""))
    };
    let first_is_whole =
        || lines(sample, true).next().is_some_and(|line| line.contains(&b'"') && is_value(line));
    Ok(match sample.first() {
        Some(b'{') => has_key(),
        Some(b'[') => has_key() || is_document(sample) || first_is_whole(),
        _ => false,
    })
}

/// Whether it is JSON as far as it goes.
fn is_document(text: &[u8]) -> bool {
    let text = without_nan(text);
    let mut values = Deserializer::from_slice(&text).into_iter::<IgnoredAny>();
    values.find_map(|value| value.err()).is_none_or(|error| error.is_eof())
}

fn is_value(text: &[u8]) -> bool {
    serde_json::from_slice::<IgnoredAny>(&without_nan(text)).is_ok()
}

pub fn read(input: &mut Input<'_>, options: &Options, sink: &mut dyn Sink) -> Result<()> {
    let (name, utf16) = (input.name.clone(), input.utf16);
    let header =
        if input.peek(BOM.len())? == BOM { input.consume(BOM.len()).to_vec() } else { Vec::new() };
    let sample = input.peek(limits::RECORD)?;
    let is_all = sample.len() < limits::RECORD;
    let records =
        || lines(sample, is_all).filter(|line| !line.trim_ascii().is_empty() && !is_comment(line));
    // A broken first line does not make it a document, if the next is a whole record.
    let by_line = match records().take(2).collect::<Vec<_>>()[..] {
        [first, second] => {
            is_value(first)
                || first[0] == b'{' && second[0] == b'{' && is_value(second) && !is_document(sample)
        }
        [first] => !is_all && is_value(first),
        _ => false,
    };

    let mut catalog = Catalog::new(name, options);
    let mut learner = Collector::new(&mut catalog, None);
    if by_line {
        let mut bytes = 0;
        for line in records() {
            let _ = learner.walk(&mut Deserializer::from_slice(&without_nan(line)), Some(0));
            bytes += line.len();
            if bytes >= MIB {
                break;
            }
        }
    } else {
        let _ = walk_document(&mut Input::new("".into(), sample), &mut learner);
    }
    catalog.assign_roles();
    let by_line = by_line
        || is_all && records().count() == 1 && catalog.is_one_record() && records().all(is_value);

    let opening = by_line.then_some(Opening { header: &header, utf16 });
    let outcome = sheet::fill(sink, |sheet, sink| {
        let mut collector = Collector::new(
            &mut catalog,
            Some(collect::Output { sheet, sink, opening: Some(opening) }),
        );
        if by_line {
            walk_lines(input, &mut collector)
        } else {
            walk_document(input, &mut collector)
        }
    });
    catalog.finish(outcome)
}

fn walk_lines(input: &mut Input<'_>, collector: &mut Collector<'_, '_>) -> Result<()> {
    let mut number = 1;
    while let Some(line) = input.next_line(number)? {
        let text = without_bom(line).trim_ascii();
        if !text.is_empty() && !is_comment(text) {
            let text = without_nan(text);
            let mut parser = Deserializer::from_slice(&text);
            let outcome = collector
                .walk(&mut parser, Some(number))
                .map_err(|failure| failure.at_line(number))?;
            if let Err(error) = outcome.and_then(|()| parser.end()) {
                if is_too_deep(&error) {
                    return Err(Failure::Input(describe(&error)).at_line(number));
                }
                collector.spoil_line(Damage::Described(describe(&error)));
            }
        }
        collector.end_line(line)?;
        number += 1;
    }
    Ok(())
}

/// A document, or several one after another.
fn walk_document(input: &mut Input<'_>, collector: &mut Collector<'_, '_>) -> Result<()> {
    let mut meter =
        Meter { input, line: 1, filter: NanFilter::default(), unbroken: collector.unbroken() };
    while let Some(&next) = meter.input.peek(1)?.first() {
        meter.unbroken.set(0);
        if next.is_ascii_whitespace() {
            meter.read_exact(&mut [0])?;
        } else if is_comment(meter.input.peek(3)?) {
            meter.input.next_line(meter.line)?;
            meter.line += 1;
        } else {
            let outcome = collector.walk(&mut Deserializer::from_reader(&mut meter), None)?;
            collector.flush()?;
            outcome.map_err(|error| Failure::Input(describe(&error)).at_line(meter.line))?;
        }
    }
    Ok(())
}

fn is_too_deep(error: &serde_json::Error) -> bool {
    error.to_string().starts_with("recursion limit")
}

/// Without the parser's own idea of the place, which counts from the start of the value.
fn describe(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause);
    match error {
        _ if is_too_deep(error) => "JSON is nested deeper than the limit of 127".into(),
        _ if error.is_io() => cause.into(),
        _ if error.is_eof() => "the JSON is cut off".into(),
        _ => format!("invalid JSON: {cause}"),
    }
}

/// Counts lines, and refuses a string that would not fit in memory.
struct Meter<'a, 'b> {
    input: &'a mut Input<'b>,
    line: u64,
    filter: NanFilter,
    /// Bytes read since the last value.
    unbroken: std::rc::Rc<Cell<usize>>,
}

impl Read for Meter<'_, '_> {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (Some(slot), Some(&byte)) = (buffer.first_mut(), self.input.peek(1)?.first()) else {
            return Ok(0);
        };
        if self.unbroken.replace(self.unbroken.get() + 1) > limits::RECORD {
            return Err(io::Error::other(too_long().to_string()));
        }
        self.input.consume(1);
        self.line += u64::from(byte == b'\n');
        *slot = self.filter.pass(byte);
        Ok(1)
    }
}
