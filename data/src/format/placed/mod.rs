//! Grids that are placed anywhere on a sheet of a workbook, with a cell for each of theirs.

mod find;
mod page;

use std::sync::Arc;

use find::{PlacedGrid, PlacedGrids};
use page::Page;

use super::reader::Reader;
use crate::failure::{Result, refuse};
use crate::limits;
use crate::options::Options;
use crate::place::Label;
use crate::plan::{Evidence, FileFormat, Leftovers, Plan};
use crate::sheet::{Detour, Position, Sheet, Span};
use crate::source::Input;

/// `None` if the sheet has no such grid, and is to be read as text.
pub fn open(input: &mut Input, options: &Options) -> Result<Option<Box<dyn Reader>>> {
    let text = input.peek(limits::LONGEST_SAMPLE)?;
    let is_all = text.len() < limits::LONGEST_SAMPLE;
    let Some(page) = is_all.then(|| Page::read(text, options.sizes().smallest())).flatten() else {
        return Ok(None);
    };
    let has_whole_grids =
        |found: &PlacedGrids| found.grids.iter().any(|grid| grid.reading.is_board());
    let in_each = options.notation().for_each_size().map(|notation| find::grids(&page, notation));
    let (mut whole, damaged): (Vec<PlacedGrids>, Vec<PlacedGrids>) =
        in_each.partition(has_whole_grids);
    if whole.len() > 1 {
        refuse!(Unsupported, "it has grids of several sizes: put each size on a sheet of its own");
    }
    let has_grids = |found: &PlacedGrids| found.grids.iter().any(|grid| !grid.reading.is_other());
    let Some(found) = whole.pop().or_else(|| damaged.into_iter().rfind(has_grids)) else {
        return Ok(None);
    };
    let mut evidence = Evidence::default();
    for (record, grid) in (0..).zip(&found.grids) {
        evidence.add(record, &grid.reading);
    }
    let mut plan =
        Plan::sole(&input.name, FileFormat::Sheet, evidence, Leftovers::default(), options)?;
    plan.titles = found.other_rows;
    Ok(Some(Box::new(Placed { plan: Arc::new(plan), grids: found.grids.into_iter() })))
}

struct Placed {
    plan: Arc<Plan>,
    grids: std::vec::IntoIter<PlacedGrid>,
}

impl Reader for Placed {
    fn read(&mut self, sheet: &mut Sheet, _: u64) -> Result<bool> {
        let rows = &mut sheet.rows;
        rows.reset(&self.plan, Position::default());
        for PlacedGrid { corner, reading } in self.grids.by_ref().take(rows.room()) {
            rows.columns[0].divert(Detour::Field(Label::Name(corner.to_string().into())));
            rows.columns[0].push(&[], 0..0, &reading.into(), self.plan.blank);
            rows.end_row(Span { start: 0, end: 0, number: corner.row as u32 }, false);
        }
        Ok(rows.len > 0)
    }
}
