//! Grids: a line for each row, with titles, comments and rules between.

mod lines;
mod record;
mod sizes;
mod skimmed;

use std::ops::Range;
use std::sync::Arc;

use record::{GridRecord, LinesAhead};
use sizes::Styles;
use skimmed::GridSkimmer;

use super::reader::Reader;
use super::text::{Block, Decoder, Part, Shape, Step, TextReader, after_line, is_comment, remarks};
use crate::failure::{ErrorKind, Failure, Result};
use crate::limits;
use crate::options::Options;
use crate::plan::{Evidence, FileFormat, Frame, Plan, Syntax};
use crate::sheet::{Rows, Span};
use crate::source::{self, Input};
use crate::value::skim::{self, Title};
use crate::value::{Damage, Digits, Notation, Reading, Sizes};
use crate::word::{bits, block_at};

/// A stencil leaves a longer title to the careful reader.
const LONGEST_TITLE: usize = 80;

/// A sample, read as grids.
pub struct GridSurvey {
    styles: Styles,
    pub evidence: Evidence,
    /// How many of its whole boards take several lines.
    pub grids: usize,
    /// How many of its damaged boards take several lines.
    pub damaged: usize,
    /// Another kind of puzzle, if it has one.
    pub foreign: Option<Damage>,
}

impl GridSurvey {
    pub fn new(sample: &[u8], is_all: bool, notation: Notation) -> Self {
        let sample = Block { text: sample, is_all };
        let styles = Styles::learn(sample, notation);
        let mut survey =
            Self { styles, evidence: Evidence::default(), grids: 0, damaged: 0, foreign: None };
        let (mut ahead, mut at) = (Vec::new(), 0);
        while let Some(record) =
            survey.styles.next_record(&mut ahead, sample, at).filter(|record| record.end > at)
        {
            for board in record.boards {
                survey.add(&board, notation.sizes);
            }
            at = record.end;
        }
        survey
    }

    fn add(&mut self, board: &record::GridBoard, sizes: Sizes) {
        // Two grids side by side are read across, which gives boards that are not valid.
        let is_misread = |digits: &&Digits| board.has_rows_abreast && !sizes.is_valid(digits);
        match board.reading.digits().filter(is_misread).map(|digits| digits.side() as u8) {
            Some(side) => {
                let damage = Damage::Row { row: 0, cells: 2 * u32::from(side), side };
                self.evidence.add(0, &Reading::Damaged(damage));
            }
            None => self.evidence.add(0, &board.reading),
        }
        match board.reading {
            Reading::Board(..) => self.grids += usize::from(board.is_grid),
            Reading::Damaged(damage) if damage.is_foreign() => self.foreign = Some(damage),
            Reading::Damaged(_) => self.damaged += usize::from(board.is_grid),
            _ => {}
        }
    }

    pub fn open(self, mut input: Input, options: &Options) -> Result<Box<dyn Reader>> {
        let sample = input.peek(limits::SHORTEST_SAMPLE)?;
        let leftovers = remarks::leftovers(sample, true, options.notation());
        let mut plan =
            Plan::sole(&input.name, FileFormat::Grid, self.evidence, leftovers, options)?;
        let header = input.take_bom()?;
        (plan.frame, plan.blank) = (Frame::text(header, Syntax::Free, &input), self.styles.blank());
        let skims = !options.unstable.careful && skim::applies(options.notation());
        let grids = Grids { plan: Arc::new(plan), styles: self.styles, skims };
        Ok(Box::new(TextReader::new(input, grids, &options.unstable)))
    }
}

struct Grids {
    plan: Arc<Plan>,
    styles: Styles,
    skims: bool,
}

/// What may differ from one grid to the next, beside its cells.
#[derive(Clone, Copy)]
enum FreeTitle {
    /// Only the sole title of a grid may have a number as long as a row.
    Title { is_sole: bool },
    /// Nothing, and no LF after a CR.
    AfterCr,
}

#[derive(Default)]
struct GridScratch {
    /// One for each size.
    ahead: Vec<LinesAhead>,
    skimmer: GridSkimmer,
    /// The record that was read last.
    last: GridRecord,
    /// How many lines that record has.
    last_lines: u64,
}

fn count_lines(text: &[u8]) -> u64 {
    let (mut feeds, mut returns) = (0, 0);
    for block in (0..text.len()).step_by(32) {
        // The last block may overlap the one before.
        let from = block.min(text.len().saturating_sub(32));
        let bytes = block_at::<32>(text, from);
        feeds += (bits(&bytes, |byte| byte == b'\n') >> (block - from)).count_ones();
        returns |= bits(&bytes, |byte| byte == b'\r');
    }
    match text {
        [] | [.., b'\n'] if returns == 0 => feeds.into(),
        _ => source::lines(text, true).count() as u64,
    }
}

impl Grids {
    /// Adds a row for each board. Boards that share a line are one record, and others are their own.
    fn push(&self, record: &GridRecord, text: &[u8], mut start: usize, rows: &mut Rows) {
        let (at, first_line) = (start, rows.next_number());
        let mut records =
            record.boards.chunk_by(|one, next| next.span.start < one.span.end).peekable();
        while let Some(boards) = records.next() {
            let end = records.peek().map_or(record.end, |next| next[0].span.start);
            let number = first_line + count_lines(&text[at..boards[0].span.start]) as u32;
            for (index, board) in boards.iter().enumerate() {
                rows.columns[0].push(text, 0..0, &board.reading.clone().into(), self.plan.blank);
                rows.end_row(Span { start: start as u32, end: end as u32, number }, index > 0);
            }
            start = end;
        }
        rows.asides.other_lines += record.titles;
    }
}

/// Refuses a grid of another kind of puzzle. What comes before it is taken first, so that the error
/// has the line of the grid.
fn refuse(kind: Damage, before: Range<usize>, text: &[u8]) -> Result<Step> {
    if before.is_empty() {
        return Err(Failure::new(ErrorKind::Unsupported, kind));
    }
    Ok(Step::Took { end: before.end, lines: count_lines(&text[before]), items: 0 })
}

impl Decoder for Grids {
    type Scratch = GridScratch;
    type Free = FreeTitle;

    const LOOKAHEAD: usize = 2;

    fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }

    fn begin_block(scratch: &mut GridScratch) {
        scratch.skimmer.begin_block();
        for ahead in &mut scratch.ahead {
            ahead.clear();
        }
    }

    fn record(
        &self,
        block: Block<'_>,
        at: usize,
        rows: &mut Rows,
        scratch: &mut GridScratch,
    ) -> Result<Step> {
        let skimmed = self.skims.then(|| scratch.skimmer.record(block, at, self.styles.each[0]));
        let with_care = || self.styles.next_record(&mut scratch.ahead, block, at);
        let Some(record) = skimmed.flatten().or_else(with_care) else {
            return Ok(Step::Incomplete);
        };
        if let Some(first) = record.boards.first()
            && let Reading::Damaged(kind) = first.reading
            && kind.is_foreign()
            && first.is_grid
        {
            return refuse(kind, at..first.span.start, block.text);
        }
        self.push(&record, block.text, at, rows);
        let (end, lines) = (record.end, count_lines(&block.text[at..record.end]));
        (scratch.last, scratch.last_lines) = (record, lines);
        Ok(Step::Took { end, lines, items: 0 })
    }

    /// Two records from any line lead to the start of a third, if anything divides them.
    fn seam(&self, text: &[u8], scratch: &mut GridScratch) -> Option<usize> {
        Self::begin_block(scratch);
        let block = Block { text, is_all: false };
        let first = self.styles.next_record(&mut scratch.ahead, block, after_line(text)?)?;
        self.styles.next_record(&mut scratch.ahead, block, first.end).map(|second| second.end)
    }

    fn is_seamless(scratch: &GridScratch) -> bool {
        scratch.last.bare_rows == Some(scratch.last_lines as usize)
    }

    fn shape(
        &self,
        text: &[u8],
        span: Range<usize>,
        scratch: &GridScratch,
    ) -> Option<Shape<FreeTitle>> {
        let [board] = &scratch.last.boards[..] else { return None };
        // Beside `+`, a row of marks is a rule.
        let has_doubtful_rows =
            self.plan.blank.symbol().is_some() && text[board.span.clone()].contains(&b'+');
        let is_fixed = self.styles.each[0].brief.notation.offset == 0
            && scratch.last.bare_rows.is_some()
            && board.reading.resolve(self.plan.blank).is_ok()
            && !has_doubtful_rows
            && matches!(text[span.end - 1], b'\n' | b'\r');
        let (mut shape, mut at) = (Shape::new(), span.start);
        let above = source::lines(&text[span.start..board.span.start], true);
        let title = FreeTitle::Title { is_sole: scratch.last.titles == 1 };
        for line in above {
            if let Some(end) = self.free(title, text, at) {
                shape.push(Part::Free(title, at..end));
            }
            at += line.len();
        }
        shape.push(Part::Cells { span: board.span.clone(), column: 0, are_numbers: false });
        if text[span.end - 1] == b'\r' {
            shape.push(Part::Free(FreeTitle::AfterCr, span.end..span.end));
        }
        is_fixed.then_some(shape)
    }

    #[inline]
    fn free(&self, free: FreeTitle, text: &[u8], at: usize) -> Option<usize> {
        let rest = text.get(at..)?;
        match free {
            FreeTitle::Title { is_sole } => {
                // A bracket may start a list that goes on in the next line.
                let near = &rest[..rest.len().min(LONGEST_TITLE)];
                let length =
                    memchr::memchr3(b'\n', b'\r', b'[', near).filter(|&end| rest[end] != b'[')?;
                let brief = self.styles.each[0].brief;
                let line = brief.notation.with_dots(&rest[..length]);
                let is_a_title = match skim::title(&line, brief.shape) {
                    Some(title) => is_sole || title == Title::Plain,
                    None => is_comment(&line),
                };
                is_a_title.then_some(at + length)
            }
            FreeTitle::AfterCr => (*rest.first()? != b'\n').then_some(at),
        }
    }
}
