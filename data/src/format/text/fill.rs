//! Filling a sheet from a block: by a stencil where one fits, and carefully elsewhere.

use std::sync::Arc;

use sudoku_check::Backend;

use super::stencil::{Engine, Stencil};
use super::{Block, Decoder, Step};
use crate::failure::Result;
use crate::options::Tuning;
use crate::sheet::{Mark, Rows};

/// Shapes that are kept, for files that take turns among a few.
const MOST_STENCILS: usize = 6;
/// With more, a stencil takes much memory, and a sheet has few records to use it on.
const MOST_COLUMNS: usize = 256;
/// Careful records between two tries to learn, where stencils do not pay.
const LONGEST_PAUSE: usize = 512;

/// One thread's state.
pub struct Filler<D: Decoder> {
    pub decoder: Arc<D>,
    pub scratch: D::Scratch,
    /// `None` if all is to be read carefully.
    engine: Option<(Engine, Backend)>,
    stencils: Vec<Stencil<D::Free>>,
    /// The one to try first.
    next: usize,
    /// Records that stencils took since the last try to learn one.
    taken: usize,
    pause: usize,
    countdown: usize,
}

impl<D: Decoder> Filler<D> {
    pub fn new(decoder: Arc<D>, tuning: &Tuning) -> Self {
        let backend = tuning.backend.or(Some(Backend::best())).filter(|_| !tuning.careful);
        let engine = backend.map(|backend| (Engine::new(backend), backend));
        let scratch = D::Scratch::default();
        Self {
            decoder,
            scratch,
            engine,
            stencils: Vec::new(),
            next: 0,
            taken: 0,
            pause: 0,
            countdown: 0,
        }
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
            self.use_stencils(block.text, until, rows);
            let (at, before, asides) =
                (rows.extent.length.position as usize, rows.len, rows.asides);
            if at >= until || rows.room() == 0 {
                return Ok(None);
            }
            let number = rows.next_number();
            match self.decoder.record(block, at, rows, &mut self.scratch) {
                Ok(Step::Took { end, lines, items }) => {
                    let length = Mark { position: (end - at) as u64, lines, items };
                    rows.extent.length += length;
                    if rows.len == before + 1 && rows.asides.short_records == asides.short_records {
                        let other_lines = rows.asides.other_lines - asides.other_lines;
                        self.learn(
                            block.text,
                            at,
                            length,
                            rows.spans.get(before).number - number,
                            other_lines,
                            rows,
                        );
                    }
                }
                stop if at == 0 => return stop.map(Some),
                _ => return Ok(None),
            }
        }
    }

    fn use_stencils(&mut self, text: &[u8], until: usize, rows: &mut Rows) {
        let Some(engine) = self.engine else { return };
        let mut untried = self.stencils.len();
        while untried > 0 {
            let taken = self.stencils[self.next].apply(engine, &*self.decoder, text, until, rows);
            self.taken += taken;
            untried = if taken > 0 { self.stencils.len() } else { untried } - 1;
            self.next = if self.next + 1 == self.stencils.len() { 0 } else { self.next + 1 };
        }
    }

    fn learn(
        &mut self,
        text: &[u8],
        at: usize,
        length: Mark,
        number: u32,
        other_lines: u64,
        rows: &Rows,
    ) {
        if self.engine.is_none() || rows.columns.len() > MOST_COLUMNS {
            return;
        }
        if let Some(countdown) = self.countdown.checked_sub(1) {
            self.countdown = countdown;
            return;
        }
        let record = at..at + length.position as usize;
        let shape = self.decoder.shape(text, record.clone(), &self.scratch);
        let stencil = shape
            .and_then(|shape| Stencil::new(text, record, shape, rows, length, number, other_lines));
        let is_new = |new: &Stencil<_>| !self.stencils.iter().any(|known| known.is_like(new));
        let stencil = stencil.filter(is_new);
        let has_paid =
            stencil.is_some() && (self.stencils.len() < MOST_STENCILS || self.taken > 64);
        self.pause = if has_paid { 0 } else { (self.pause * 2 + 1).min(LONGEST_PAUSE) };
        (self.countdown, self.taken) = (self.pause, 0);
        if let Some(stencil) = stencil {
            self.stencils.truncate(MOST_STENCILS - 1);
            self.stencils.insert(0, stencil);
            self.next = 0;
        }
    }
}
