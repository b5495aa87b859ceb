//! Stencils: taking the records that look like one that was read carefully.
//!
//! A stencil cuts a record into segments of fixed length, with a free span after each but the
//! last. It is applied to a batch of records at a time: first the segments of all are located,
//! and then each test runs down the batch, which it cuts short at the first record that fails.
//! So every loop is short and has its constants in registers.

mod constant;
mod learn;
mod locate;
mod number;
mod pairs;
mod set;
#[cfg(test)]
mod tests;
mod window;

use constant::Constant;
use pairs::{SolvedPair, Tested};
pub use set::Stencils;
use sudoku_check::Backend;
use window::{CellPlaces, TakeBoards};

use super::Decoder;
use crate::plan::TagUse;
use crate::sheet::{Detour, Position, Rows, Span};
use crate::value::{ClassicDigits, is_nearly_all};
use crate::vector::Engine;

const LARGEST_BATCH: usize = 2048;
/// By how much a batch grows while all its records fit.
const BATCH_FACTOR: usize = 4;
/// Boards that the widest kernel checks at once.
const KERNEL_LANES: usize = 32;
/// Bytes that a load may reach past the end of a segment.
const OVERREACH: usize = 16;

/// The vector code of the stencils, and that of the kernels.
#[derive(Clone, Copy)]
struct Instructions {
    engine: Engine,
    backend: Backend,
}

/// Where one segment starts in each record of a batch.
#[derive(Clone, Copy)]
pub struct Starts<'a> {
    offsets: &'a [u32],
    /// The distance from each to the next if that is always the same, and otherwise 0.
    stride: usize,
}

impl Starts<'_> {
    #[inline(always)]
    fn len(self) -> usize {
        self.offsets.len()
    }

    #[inline(always)]
    fn first(self, count: usize) -> Self {
        Self { offsets: &self.offsets[..count], ..self }
    }
}

struct Segment<F> {
    length: usize,
    constants: Vec<Constant>,
    boards: Vec<CellPlaces>,
    /// What follows it, unless it is the last.
    free: Option<FreeSpan<F>>,
}

#[derive(Clone, Copy)]
struct FreeSpan<F> {
    kind: F,
    /// `None` if it is not read.
    goes_to: Option<Taker>,
    /// The byte that ended it in the record that was read carefully.
    follower: u8,
}

#[derive(Clone, Copy, PartialEq)]
enum Taker {
    Column(usize),
    Tags(TagUse),
}

/// What one record adds to a sheet beside its row.
pub struct Growth {
    pub length: Position,
    pub other_lines: u64,
    /// The line of the record at which its board starts, from 0.
    pub board_line: u32,
    /// The same for the value of each column, if the format gives their lines.
    pub value_lines: Vec<u32>,
    /// For each column, where its value is if that is not the usual place, as in a conversation.
    pub detours: Vec<Option<Detour>>,
}

pub struct Stencil<F> {
    segments: Vec<Segment<F>>,
    growth: Growth,
    /// How many records to try next: few while they seldom fit, since each is located first.
    batch: usize,
    largest_batch: usize,
    /// The columns of a puzzle and its answer, for as long as the kernel is their test.
    solved_pair: Option<SolvedPair>,
    /// Where each segment starts in each record of the batch, and last where each record ends.
    starts: Vec<[u32; LARGEST_BATCH]>,
}

impl<F: Copy> Segment<F> {
    fn is_like(&self, other: &Self) -> bool {
        let column = |segment: &Self| segment.free.map(|free| free.goes_to);
        self.length == other.length
            && self.constants == other.constants
            && self.boards == other.boards
            && column(self) == column(other)
    }

    /// Whether its only constant is a line feed after the bytes of one 9x9 board.
    fn is_a_bare_line(&self) -> bool {
        let line_feed = Constant::covering(b"\n", size_of::<ClassicDigits>());
        self.constants.iter().copied().eq(line_feed)
    }
}

impl<F: Copy> Stencil<F> {
    fn is_like(&self, other: &Self) -> bool {
        self.segments.len() == other.segments.len()
            && self.segments.iter().zip(&other.segments).all(|(one, other)| one.is_like(other))
    }

    /// The length of every record, if no span is free.
    #[inline(always)]
    fn fixed_length(&self) -> Option<usize> {
        if let [only] = &self.segments[..] { Some(only.length) } else { None }
    }

    /// Adds the next records that fit and start before `until`, and gives their number.
    #[inline(always)]
    fn apply<D: Decoder<Free = F>>(
        &mut self,
        instructions: Instructions,
        decoder: &D,
        text: &[u8],
        until: usize,
        rows: &mut Rows,
    ) -> usize {
        let first_row = rows.len;
        loop {
            let at = rows.extent.length.position as usize;
            // Most records that do not fit show it at once.
            if self.segments[0].constants.first().is_some_and(|first| !first.is_at(text, at)) {
                break;
            }
            let wanted = (self.batch.min(rows.room()) + D::LOOKAHEAD).min(LARGEST_BATCH);
            let located = self.locate(decoder, text, at, until, wanted);
            let fitting = self.test(instructions, decoder, text, located, rows);
            // The last records that fit only vouch for the ones before them.
            self.take(fitting.saturating_sub(D::LOOKAHEAD), text, rows);
            if fitting < wanted || rows.room() == 0 {
                break;
            }
            self.batch = self.largest_batch.min(self.batch * BATCH_FACTOR);
        }
        let taken = rows.len - first_row;
        self.batch = (taken / 2).clamp(1, self.largest_batch);
        taken
    }

    /// Gives how many of the located records fit, and adds at least those to each column.
    #[inline(always)]
    fn test<D: Decoder<Free = F>>(
        &mut self,
        Instructions { engine, backend }: Instructions,
        decoder: &D,
        text: &[u8],
        mut count: usize,
        rows: &mut Rows,
    ) -> usize {
        let stride = self.fixed_length().unwrap_or(0);
        // The kernel is spared for a puzzle with an answer, but a lone board must go through it anyway.
        let is_alone = rows.columns.len() == 1 && !rows.awaits_answers;
        let has_pairs = rows.plan.pairs_by_order();
        let pair = self.solved_pair.filter(|pair| count >= KERNEL_LANES && pair.is_in_text(rows));
        for (segment, [starts, next_starts]) in
            self.segments.iter().zip(self.starts.array_windows())
        {
            if count == 0 {
                break;
            }
            let (starts, mut constants) =
                (Starts { offsets: starts, stride }, &segment.constants[..]);
            for board in &segment.boards {
                let (starts, column) = (starts.first(count), &mut rows.columns[board.column]);
                let checked = if is_alone {
                    let checked = board.take_by_kernel(backend, text, starts, has_pairs, column);
                    // A pass for the ends of bare lines would take a seventh as long as the kernel.
                    if checked.is_some_and(|own| own.saw_line_feeds) && segment.is_a_bare_line() {
                        constants = &[];
                    }
                    checked.map(|own| own.count)
                } else if pair.is_some_and(|pair| pair.has(board.column)) {
                    board.take_untested(starts, column)
                } else {
                    None
                };
                count = checked
                    .unwrap_or_else(|| engine.run(TakeBoards { board, text, starts, column }));
            }
            for constant in constants {
                count = constant.count(text, starts.first(count));
            }
            if let Some(FreeSpan { kind, goes_to: Some(Taker::Column(column)), .. }) = segment.free
            {
                let column = &mut rows.columns[column];
                let is_refused = |&index: &usize| {
                    let start = starts.offsets[index] as usize + segment.length;
                    !decoder.value(kind, text, start..next_starts[index] as usize, column)
                };
                count = (0..count).find(is_refused).unwrap_or(count);
            }
        }
        if let Some(pair) = pair.filter(|_| count > 0) {
            let Tested { plain, solved } =
                pair.test(backend, text, rows.len..rows.len + count, rows);
            count = plain;
            // Where many answers are wrong, all go through the kernels again when they are judged.
            self.solved_pair.take_if(|_| !is_nearly_all(solved, count));
        }
        match self.starts[self.segments.len()][..count] {
            [.., end] if !decoder.ends_at(text, end as usize) => count - 1,
            _ => count,
        }
    }

    /// Makes rows of the first records of the batch, and drops what the columns have beyond those.
    #[inline(always)]
    fn take(&self, count: usize, text: &[u8], rows: &mut Rows) {
        let Growth { length, other_lines, board_line, ref value_lines, ref detours } = self.growth;
        let (starts, ends) = (&self.starts[0][..count], &self.starts[self.segments.len()][..count]);
        let (first_number, step) = (rows.next_number() + board_line, rows.numbered(length) as u32);
        // Records of one length are one run.
        let runs = if self.fixed_length().is_some() { count.min(1) } else { count };
        let spans = starts[..runs].iter().zip(ends).enumerate().map(|(index, (&start, &end))| {
            Span { start, end, number: first_number + index as u32 * step }
        });
        rows.spans.extend(rows.len, spans, step);
        for (column, line) in rows.columns.iter_mut().zip(value_lines).filter(|_| count > 0) {
            column.lines.push(
                rows.len,
                rows.extent.length.lines as u32 + line,
                length.lines as u32,
            );
        }
        for (segment, [starts, ends]) in self.segments.iter().zip(self.starts.array_windows()) {
            let Some(FreeSpan { goes_to: Some(Taker::Tags(used_for)), .. }) = segment.free else {
                continue;
            };
            for (row, (&start, &end)) in (rows.len..).zip(starts[..count].iter().zip(ends)) {
                rows.tags[used_for].set(row, &text[start as usize + segment.length..end as usize]);
            }
        }
        for (column, detour) in rows.columns.iter_mut().zip(detours) {
            detour.iter().for_each(|detour| column.divert_rows(rows.len..rows.len + count, detour));
        }
        rows.len += count;
        for column in &mut rows.columns {
            column.truncate(rows.len);
        }
        if let Some(&end) = ends.last() {
            let (covered, count) = (&mut rows.extent.length, count as u64);
            covered.position = end.into();
            covered.lines += count * length.lines;
            covered.items += count * length.items;
            rows.asides.other_lines += count * other_lines;
        }
    }
}
