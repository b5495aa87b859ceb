//! Cutting a file of grids into records.

use std::ops::Range;

use super::lines::{Style, next_line};
use crate::format::text::Block;
use crate::limits::KIB;
use crate::value::Reading;
use crate::value::reader::{BoardForm, FoundBoard, Gatherer, Piece, PieceKind, rows_of};

/// The most bytes, and the most pieces, of other text that go with one grid.
pub const MOST_TEXT: usize = 64 * KIB;
const MOST_PIECES: usize = 1024;
/// The pieces that are read at first: a ruled grid with its title, and what shows that it has ended.
const FIRST_LOOK: usize = 24;

/// A grid with its titles and rules, or a line of boards, or only text.
#[derive(Default)]
pub struct GridRecord {
    pub boards: Vec<GridBoard>,
    pub end: usize,
    pub titles: u64,
    /// How many rows its last board has, if each is a bare row on a line of its own.
    pub bare_rows: Option<usize>,
}

pub struct GridBoard {
    pub reading: Reading,
    /// From the start of its first line to the end of its last.
    pub span: Range<usize>,
    /// Whether it takes several lines.
    pub is_grid: bool,
    /// Whether some of its rows share a line, as if they were those of two grids side by side.
    pub has_rows_abreast: bool,
}

/// The lines that have been read and not yet taken.
#[derive(Default)]
pub struct LinesAhead {
    pieces: Vec<Piece>,
    end: usize,
}

impl LinesAhead {
    pub fn clear(&mut self) {
        self.pieces.clear();
    }

    /// Reads the record at `at`, which is empty at the end of the input. It gives `None` if more text
    /// must be seen. What it has read ahead must come from the same block.
    pub fn next_record(&mut self, block: Block<'_>, at: usize, style: Style) -> Option<GridRecord> {
        if self.pieces.first().is_none_or(|piece| piece.span.start != at) {
            self.clear();
            self.end = at;
        }
        let mut wanted = FIRST_LOOK;
        loop {
            let has_all_wanted = self.read_lines(block, style, wanted);
            let mut gatherer = Gatherer::new(&self.pieces, style.brief);
            let record = GridRecord::gather(&mut gatherer, &self.pieces, at);
            if !gatherer.has_run_out() || block.is_all && !has_all_wanted {
                let taken = gatherer.taken();
                self.pieces.drain(..taken);
                return Some(record);
            }
            if !has_all_wanted {
                return None;
            }
            wanted = 2 * self.pieces.len();
        }
    }

    /// Reads lines until it holds so many pieces, and gives whether the block had that many.
    fn read_lines(&mut self, block: Block<'_>, style: Style, wanted: usize) -> bool {
        while self.pieces.len() < wanted {
            let Some(line) = next_line(block, self.end, style.brief.shape) else { return false };
            self.end = line.end;
            style.read(block.text, line, &mut self.pieces);
        }
        true
    }
}

impl GridRecord {
    fn gather(gatherer: &mut Gatherer<'_>, pieces: &[Piece], start: usize) -> Self {
        let mut record = Self::default();
        let end = |gatherer: &Gatherer<'_>| {
            pieces[..gatherer.taken()].last().map_or(start, |last| last.span.end)
        };
        let has_room = |gatherer: &Gatherer<'_>| {
            end(gatherer) - start < MOST_TEXT && gatherer.taken() < MOST_PIECES
        };
        while let Some(next) = gatherer.peek() {
            let is_mid_line = next.span.start < end(gatherer);
            let seeks_a_board = record.boards.is_empty() && has_room(gatherer);
            if !(is_mid_line || seeks_a_board || gatherer.needs_its_past()) {
                break;
            }
            if let Some(found) = gatherer.step() {
                record.add(&found, pieces);
            }
        }
        // A closing rule and empty lines go with the grid above, and titles with the one below.
        let mut is_right_below = true;
        while let Some(next) = gatherer.peek()
            && (matches!(next.kind, PieceKind::Empty)
                || is_right_below && matches!(next.kind, PieceKind::Rule))
            && has_room(gatherer)
            && gatherer.peek_at(1).is_none_or(|after| after.span != next.span)
        {
            gatherer.skip_piece();
            is_right_below = false;
        }
        Self { end: end(gatherer), titles: gatherer.titles(), ..record }
    }

    fn add(&mut self, found: &FoundBoard, pieces: &[Piece]) {
        let own = &pieces[found.pieces.clone()];
        let (first, last) = (&own[0].span, &own[own.len() - 1].span);
        let is_grid = found.form != BoardForm::Flat && (first != last || own.len() == 1);
        let are_bare = rows_of(own).all(|row| row.is_bare())
            && own.is_sorted_by(|one, next| one.span.end == next.span.start);
        self.bare_rows = (is_grid && are_bare).then(|| rows_of(own).count());
        self.boards.push(GridBoard {
            reading: found.grid.reading(),
            span: first.start..last.end,
            is_grid,
            has_rows_abreast: is_grid && own.windows(2).any(|two| two[0].span == two[1].span),
        });
    }
}
