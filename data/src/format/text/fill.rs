//! Filling a sheet from a block: by a stencil where one fits, and carefully elsewhere.

use std::sync::Arc;

use super::stencil::{Growth, Stencil, Stencils};
use super::{Block, Decoder, Step};
use crate::failure::Result;
use crate::options::Tuning;
use crate::plan::Plan;
use crate::sheet::{Position, Rows};

/// With more, a stencil takes much memory, and a sheet has few records to use it on.
const MOST_COLUMNS: usize = 256;

/// One thread's state.
pub struct Filler<D: Decoder> {
    pub decoder: Arc<D>,
    pub scratch: D::Scratch,
    /// `None` if all is to be read carefully.
    stencils: Option<Stencils<D::Free>>,
}

impl<D: Decoder> Filler<D> {
    pub fn new(decoder: Arc<D>, tuning: &Tuning) -> Self {
        let Plan { fields, sizes, .. } = &**decoder.plan();
        // A stencil takes each cell from one byte, at a place that is the same in every record.
        let uses_stencils = !tuning.careful && fields.len() <= MOST_COLUMNS && !sizes.are_several();
        let stencils = uses_stencils.then(|| Stencils::new(tuning.backend()));
        Self { decoder, scratch: D::Scratch::default(), stencils }
    }

    /// Adds records that start before `until`. If not even the first can be, it gives the reason.
    pub fn fill(
        &mut self,
        block: Block<'_>,
        until: usize,
        rows: &mut Rows,
    ) -> Result<Option<Step>> {
        let until = until.min(block.text.len());
        D::begin_block(&mut self.scratch);
        loop {
            if let Some(stencils) = &mut self.stencils {
                stencils.apply(&*self.decoder, block.text, until, rows);
            }
            let at = rows.extent.length.position as usize;
            if at >= until || rows.room() == 0 {
                return Ok(None);
            }
            let (row, number, asides) = (rows.len, rows.next_number(), rows.asides);
            let length = match self.decoder.record(block, at, rows, &mut self.scratch) {
                Ok(Step::Took { end, lines, items }) => {
                    Position { position: (end - at) as u64, lines, items }
                }
                stop if at == 0 => return stop.map(Some),
                // The next sheet will start with this record, and meet the same trouble.
                _ => return Ok(None),
            };
            rows.extent.length += length;

            let is_one_whole_row =
                rows.len == row + 1 && rows.asides.short_records == asides.short_records;
            if let Some(stencils) = self.stencils.as_mut().filter(|_| is_one_whole_row) {
                stencils.learn(|| {
                    let record = at..at + length.position as usize;
                    let shape = self.decoder.shape(block.text, record.clone(), &self.scratch)?;
                    let first_line = (rows.extent.length.lines - length.lines) as u32;
                    let lines = rows.columns.iter().map_while(|column| column.lines.get(row));
                    let growth = Growth {
                        value_lines: lines.map(|line| line - first_line).collect(),
                        detours: rows.columns.iter().map(|own| own.detour(row).cloned()).collect(),
                        length,
                        other_lines: rows.asides.other_lines - asides.other_lines,
                        board_line: rows.spans.get(row).number - number,
                    };
                    Stencil::new(block.text, record, shape, rows, growth)
                });
            }
        }
    }
}
