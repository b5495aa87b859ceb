//! Reading the blocks of a file in any order.
//!
//! A block runs from one seam to the next. A seam is a guess at where a record starts, made from
//! the same bytes by the scouts on either side. A wrong guess, as inside a quoted field, costs only
//! time: the reader does not arrive there, and reads that stretch itself.

use std::sync::Arc;

use super::fill::Filler;
use super::{Block, Decoder};
use crate::format::reader::{Scout, Scouts};
use crate::limits::KIB;
use crate::options::Tuning;
use crate::sheet::{PAGE, Position, Sheet};
use crate::source::Region;

/// A seam is sought no further than this after a cut, however long the records are.
const LARGEST_WINDOW: usize = 256 * KIB;
/// A window is read twice, so a part holds at least this many.
const WINDOWS_IN_A_PART: usize = 4;
/// With fewer parts, the reader is done before threads have started.
const FEWEST_PARTS: usize = 3;

/// How a file is cut.
#[derive(Clone, Copy)]
struct Cuts {
    /// Where the first part starts, which is known.
    first: u64,
    size: u64,
    /// Bytes after a cut in which its seam is sought.
    window: usize,
    /// The length of every record, if seams are guessed by that.
    period: Option<u64>,
}

/// For the records from `first` on, of which the longest so far took `longest` bytes.
pub fn scouts<D: Decoder>(
    decoder: &Arc<D>,
    region: &Region,
    first: u64,
    longest: usize,
    period: Option<u64>,
    tuning: &Tuning,
) -> Option<Scouts> {
    // A window holds the rest of one record, the whole of the next, and what is needed to know it.
    let records = 2 + 3 * D::LOOKAHEAD;
    let window = (longest * records).next_multiple_of(PAGE).clamp(PAGE, LARGEST_WINDOW);
    let least_size = if window > PAGE { WINDOWS_IN_A_PART * window } else { 0 };
    // Each part has a fixed cost. The reader's own block is smaller, as that is faster for a pipe.
    let size = (tuning.block_size + tuning.block_size / 2).max(least_size) as u64;
    let parts = (region.size().div_ceil(size) - first / size) as usize;
    let (decoder, region, tuning) = (decoder.clone(), region.clone(), tuning.clone());
    let recruit = move || -> Box<dyn Scout> {
        let (filler, cuts) =
            (Filler::new(decoder.clone(), &tuning), Cuts { first, size, window, period });
        Box::new(TextScout { filler, region: region.clone(), cuts, at: 0, until: 0 })
    };
    (parts >= FEWEST_PARTS).then(|| Scouts { parts, recruit: Box::new(recruit) })
}

struct TextScout<D: Decoder> {
    filler: Filler<D>,
    region: Region,
    cuts: Cuts,
    /// What is left of the part in hand.
    at: u64,
    until: u64,
}

impl<D: Decoder> Scout for TextScout<D> {
    fn read(&mut self, part: usize, is_first: bool, sheet: &mut Sheet) -> bool {
        let cut = (self.cuts.first / self.cuts.size + part as u64) * self.cuts.size;
        if is_first {
            self.at = cut.max(self.cuts.first);
        }
        sheet.rows.reset(
            self.filler.decoder.plan(),
            Position { position: self.at, ..Position::default() },
        );
        let has_read = self.fill(cut + self.cuts.size, is_first, part > 0, sheet).is_some();
        sheet.text.narrow(0..sheet.rows.extent.length.position as usize);
        has_read && self.at < self.until
    }
}

impl<D: Decoder> TextScout<D> {
    fn fill(
        &mut self,
        next_cut: u64,
        is_first: bool,
        is_guessed: bool,
        sheet: &mut Sheet,
    ) -> Option<()> {
        let (from, window) = (self.at - self.at % PAGE as u64, self.cuts.window);
        let length = (next_cut + window as u64).checked_sub(from)? as usize;
        // The first part is short, and new room for the second would fault in every page again.
        sheet.text.reserve(self.cuts.size as usize + window);
        sheet.text.read(&self.region, from, length).ok()?;
        let is_all = from + sheet.text.len() as u64 == self.region.size();
        if is_first {
            let mut seam = |cut: u64| {
                if let Cuts { first, period: Some(period), .. } = self.cuts {
                    let seam = first + (cut - first).next_multiple_of(period);
                    return (seam < from + sheet.text.len() as u64).then_some(seam);
                }
                let text = sheet.text.get((cut - from) as usize..)?;
                let text = &text[..text.len().min(window)];
                Some(cut + self.filler.decoder.seam(text, &mut self.filler.scratch)? as u64)
            };
            self.until = seam(next_cut).unwrap_or(next_cut);
            self.at = if is_guessed { seam(self.at)? } else { self.at };
            sheet.rows.extent.start.position = self.at;
        }
        sheet.text.narrow((self.at - from) as usize..sheet.text.len());
        let (block, until) =
            (Block { text: &sheet.text, is_all }, self.until.checked_sub(self.at)?);
        self.filler.fill(block, until as usize, &mut sheet.rows).ok()?;
        self.at += sheet.rows.extent.length.position;
        (sheet.rows.extent.length.position > 0).then_some(())
    }
}
