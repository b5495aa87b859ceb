//! Taking a plain grid with its titles, without making pieces of its rows.

use std::ops::Range;

use super::lines::{Style, next_line};
use super::record::{GridBoard, GridRecord, MOST_TEXT};
use crate::format::text::Block;
use crate::value::reader::{Company, Fit, Piece, PieceKind};
use crate::value::skim::{self, Margin, SkimmedGrid};
use crate::word::line_length;

/// How many lines are remembered, so that rules and headings are read once in a block.
const REMEMBERED: usize = 64;
/// A grid with more lines of other text above it, or below, is left to the gatherer.
const MOST_LINES: usize = 16;

/// What the reader makes of one line.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum LineKind {
    /// These two are in the order of the widths of their gaps.
    Rule,
    Empty,
    Title,
    /// A title with a number as long as a row, as `Puzzle 1000000` has.
    Numbered,
    /// It has cells.
    #[default]
    Other,
}

/// A grid with the line at which it starts, and the kind of the lines between its rows.
struct Found {
    start: usize,
    grid: SkimmedGrid,
    gap: Option<LineKind>,
}

#[derive(Default)]
pub struct GridSkimmer {
    /// Lines of this block, each at a place that its bytes give.
    lines: Vec<(Range<usize>, LineKind)>,
    pieces: Vec<Piece>,
    /// The grid that showed where the last record ended.
    ahead: Option<Found>,
}

impl GridSkimmer {
    pub fn begin_block(&mut self) {
        self.lines.clear();
        self.lines.resize(REMEMBERED, Default::default());
        self.ahead = None;
    }

    /// The record at `start`, if it is surely what the gatherer would make of these lines.
    pub fn record(&mut self, block: Block<'_>, start: usize, style: Style) -> Option<GridRecord> {
        let (mut at, mut titles, mut lines, mut has_a_number) = (start, 0, 0, false);
        let Found { grid, gap, .. } = loop {
            if let Some(found) = self.grid(block, at, style) {
                break found;
            }
            let (kind, end) = self.line(block, at, style).filter(|_| lines < MOST_LINES)?;
            // Numbers that no title parts could be rows.
            has_a_number = match kind {
                LineKind::Rule | LineKind::Empty => has_a_number,
                LineKind::Title => false,
                LineKind::Numbered if !has_a_number => true,
                LineKind::Numbered | LineKind::Other => return None,
            };
            (at, titles, lines) = (end, titles + u64::from(kind >= LineKind::Title), lines + 1);
        };
        if has_a_number && (gap.is_some() || grid.margin != Margin::None) {
            return None;
        }
        let end = self.end_of_record(block, grid.end, gap, style)?;
        (end - start < MOST_TEXT).then(|| {
            let (reading, span) = (grid.reading(), at..grid.end);
            let board = GridBoard { reading, span, is_grid: true, has_rows_abreast: false };
            let bare_rows = (grid.margin != Margin::Label).then_some(9);
            GridRecord { boards: vec![board], end, titles, bare_rows }
        })
    }

    /// Passes a closing rule and empty lines. What comes next must be a title, or be
    /// set off by more than the rows of the grid are.
    fn end_of_record(
        &mut self,
        block: Block<'_>,
        mut at: usize,
        within: Option<LineKind>,
        style: Style,
    ) -> Option<usize> {
        let (mut lines, mut is_set_off) = (0, false);
        while at < block.text.len() {
            if is_set_off && let Some(found) = self.grid(block, at, style) {
                self.ahead = Some(found);
                return Some(at);
            }
            match self.line(block, at, style).filter(|_| lines < MOST_LINES)? {
                (LineKind::Rule, _) if lines > 0 => return is_set_off.then_some(at),
                (kind @ (LineKind::Rule | LineKind::Empty), end) => {
                    is_set_off = lines > 0 || Some(kind) > within;
                    (at, lines) = (end, lines + 1);
                }
                (LineKind::Title | LineKind::Numbered, _) => return Some(at),
                (LineKind::Other, _) => return is_set_off.then_some(at),
            }
        }
        block.is_all.then_some(at)
    }

    #[inline]
    fn grid(&mut self, block: Block<'_>, start: usize, style: Style) -> Option<Found> {
        if let Some(found) = self.ahead.take_if(|found| found.start == start) {
            return Some(found);
        }
        let mut gap = None;
        let grid = skim::grid(block.text, start, |at| {
            let (kind, end) = self.line(block, at, style)?;
            (kind <= LineKind::Empty && *gap.get_or_insert(kind) == kind).then_some(end)
        })?;
        let is_whole =
            block.is_all && grid.end == block.text.len() || block.text[..grid.end].ends_with(b"\n");
        (is_whole && grid.odd_blank.is_none_or(|blank| style.is_blank(blank))).then_some(Found {
            start,
            grid,
            gap,
        })
    }

    /// The line at `at`, and its end.
    #[inline]
    fn line(&mut self, block: Block<'_>, at: usize, style: Style) -> Option<(LineKind, usize)> {
        let rest = &block.text[at..];
        if let [b'\n', ..] = rest {
            return Some((LineKind::Empty, at + 1));
        }
        let line = &rest[..line_length(rest, block.is_all).filter(|&length| length > 0)?];
        let mix = |hash: usize, &byte: &u8| hash.wrapping_mul(31).wrapping_add(byte.into());
        let place = line.iter().rev().take(8).fold(line.len(), mix) % REMEMBERED;
        let (known, kind) = &self.lines[place];
        if block.text[known.clone()] == *line {
            return Some((*kind, at + line.len()));
        }
        let span =
            next_line(block, at, style.brief.shape).filter(|span| span.len() == line.len())?;
        self.pieces.clear();
        style.read(block.text, span.clone(), &mut self.pieces);
        let kind = LineKind::of(&self.pieces);
        self.lines[place] = (span, kind);
        Some((kind, at + line.len()))
    }
}

impl LineKind {
    fn of(pieces: &[Piece]) -> Self {
        let [only] = pieces else { return Self::Other };
        match &only.kind {
            PieceKind::Rule => Self::Rule,
            PieceKind::Empty => Self::Empty,
            PieceKind::Title => Self::Title,
            PieceKind::Row(row) if row.fit == Fit::Row && !row.is_labelled => {
                if row.company == Company::AfterWords { Self::Numbered } else { Self::Other }
            }
            PieceKind::Row(_) => Self::Other,
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::format::grid::record::LinesAhead;
    use crate::value::Notation;
    use crate::value::skim::samples;

    #[test]
    fn a_skimmed_record_is_what_the_gatherer_makes() {
        let describe = |record: GridRecord| {
            let boards = record.boards.iter();
            let boards =
                boards.map(|own| (&own.reading, &own.span, own.is_grid, own.has_rows_abreast));
            format!(
                "{:?}",
                (boards.collect::<Vec<_>>(), record.end, record.titles, record.bare_rows)
            )
        };
        let mut skimmed = 0;
        for seed in samples::seeds() {
            let text = &samples::text(&mut Rng::with_seed(seed));
            let whole = Block { text, is_all: true };
            let style = Style::learn(whole, Notation::default());
            // A record that is skimmed in a part of the text must stand whatever follows.
            let part = Block { text: &text[..text.len() * (seed % 8) as usize / 7], is_all: false };
            for block in [whole, part] {
                let (mut skimmer, mut at) = (GridSkimmer::default(), 0);
                skimmer.begin_block();
                while at < block.text.len() {
                    let expected = LinesAhead::default().next_record(whole, at, style).unwrap();
                    let (found, end) = (skimmer.record(block, at, style), expected.end);
                    if let Some(found) = found {
                        let shown = String::from_utf8_lossy(&text[at..]);
                        assert_eq!(describe(found), describe(expected), "\n{shown}");
                        skimmed += 1;
                    }
                    at = end;
                }
            }
        }
        assert!(skimmed > 1000, "only {skimmed} records were skimmed");
    }
}
