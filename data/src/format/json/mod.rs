//! JSON and JSON Lines, with boards at any depth.

mod document;
mod lists;
mod records;
mod run;
mod shape;
mod start;

use std::sync::Arc;

use document::Document;
use records::JsonRecords;
use run::Series;
pub use start::is_json;

use super::nested::TreeLayout;
use super::reader::Reader;
use super::text::TextReader;
use crate::failure::{Failure, Result};
use crate::limits;
use crate::options::Options;
use crate::place::Locator;
use crate::plan::{Frame, Syntax, expect_named_fields, no_boards};
use crate::source::{Input, without_bom};

pub fn open(mut input: Input, options: &Options) -> Result<Box<dyn Reader>> {
    if !start::is_by_line(&mut input, options)? {
        let is_an_object =
            without_bom(input.peek(limits::KIB)?).trim_ascii_start().starts_with(b"{");
        let frame = match options.is_for_a_copy && is_an_object {
            true => Frame::Document(input.for_rereading()?, input.utf16),
            false => Frame::Fixed,
        };
        let bom = input.take_bom()?;
        return Ok(Box::new(Document::new(input, bom, frame, options)));
    }
    let bom = input.take_bom()?;
    let mut records =
        JsonRecords::survey(&mut input, Series::Lines, Locator::JsonLine, &[], options)?;
    let TreeLayout { plan, candidates, .. } = &mut records.layout;
    expect_named_fields(candidates, options)?;
    // A longer file is read on, since a board may come after the sample.
    if plan.fields.is_empty() && input.peek(limits::LONGEST_SAMPLE)?.len() < limits::LONGEST_SAMPLE
    {
        return Err(match (no_boards(candidates, options), plan.doubt()) {
            (Failure::NoBoards(_), Some(doubt)) => Failure::Input(doubt.clone()),
            (failure, _) => failure,
        });
    }
    Arc::make_mut(plan).frame = Frame::text(bom, Syntax::JsonLines, &input);
    Ok(Box::new(TextReader::new(input, records, &options.unstable)))
}
