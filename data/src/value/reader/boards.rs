//! The third step: rows to boards.
//!
//! Rows are gathered so that a lost or an extra row spoils one board, and shifts no other.

use std::cell::Cell;
use std::ops::Range;

use super::piece::{Company, Fit, Piece, PieceKind, Row, fewest_among_words, is_a_fragment};
use super::{Brief, Medium};
use crate::value::cells::{CellSum, Grid};

/// The most lines that may lie between two rows of one grid.
const MOST_LINES_IN_A_GAP: usize = 4;
/// How wide a gap each kind of line makes. People part bands by rules, and grids by empty lines.
const RULE_WIDTH: usize = 1;
const EMPTY_LINE_WIDTH: usize = 2;

/// A board, whole or damaged.
#[derive(Clone, Debug)]
pub struct FoundBoard {
    pub grid: Grid,
    /// The indexes of its pieces, from its first row to its last.
    pub pieces: Range<usize>,
    pub form: BoardForm,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BoardForm {
    /// All its cells are in one run.
    Flat,
    Rows,
    /// One row, or a few short ones. A file has lost the rest, but prose may only quote them.
    Fragment,
}

impl FoundBoard {
    /// Where it is in the text, given the pieces that it was gathered from.
    pub fn span(&self, pieces: &[Piece]) -> Range<usize> {
        pieces[self.pieces.start].span.start..pieces[self.pieces.end - 1].span.end
    }
}

/// The lines between two rows.
#[derive(Clone, Copy, Default)]
struct Gap {
    lines: usize,
    width: usize,
    has_title: bool,
}

/// The rows of a grid so far.
#[derive(Clone, Copy, Default)]
struct Progress {
    rows: usize,
    widest_gap: usize,
}

/// Walks through pieces, and gathers their rows into boards.
pub struct Gatherer<'a> {
    pieces: &'a [Piece],
    brief: Brief,
    next: usize,
    /// Whether the last grid ended with more rows right after it.
    is_mid_run: bool,
    titles: u64,
    has_run_out: Cell<bool>,
}

impl<'a> Gatherer<'a> {
    pub fn new(pieces: &'a [Piece], brief: Brief) -> Self {
        Self { pieces, brief, next: 0, is_mid_run: false, titles: 0, has_run_out: Cell::new(false) }
    }

    /// How many pieces it has taken.
    pub fn taken(&self) -> usize {
        self.next
    }

    /// How many of the pieces that it has taken were text.
    pub fn titles(&self) -> u64 {
        self.titles
    }

    /// Whether it has looked past the last piece, so that more text could change what it found.
    pub fn has_run_out(&self) -> bool {
        self.has_run_out.get()
    }

    /// The piece that it takes next.
    pub fn peek(&self) -> Option<&'a Piece> {
        self.piece(self.next)
    }

    /// A piece after the next.
    pub fn peek_at(&self, distance: usize) -> Option<&'a Piece> {
        self.piece(self.next + distance)
    }

    /// Whether a new gatherer would read the rest in another way. Ten rows that stand alone are one
    /// spoilt grid. Right after a grid they are a whole grid and a spare row:
    ///
    /// ```text
    /// 345286179    the last row of a grid
    /// 003020600    nine rows, which are a grid
    /// …
    /// 900305001    a tenth, which is a damaged grid of its own
    /// ```
    pub fn needs_its_past(&self) -> bool {
        self.is_mid_run
            && self.rows_on_end(self.next, 0) == self.side() + 1
            && !self.is_between_grids()
    }

    /// Takes the next board, or else one piece that is none.
    pub fn step(&mut self) -> Option<FoundBoard> {
        let piece = self.peek()?;
        if let Some(found) = self.board_of_another_size() {
            return Some(found);
        }
        match &piece.kind {
            PieceKind::Row(row) if row.fit == Fit::Row && !self.is_aside(row) => {
                return self.grid();
            }
            PieceKind::Row(row) if row.fit == Fit::Board => {
                let (grid, pieces) = (Grid::flat(row.cells.clone()), self.next..self.next + 1);
                (self.next, self.is_mid_run) = (pieces.end, false);
                return Some(FoundBoard { grid, pieces, form: BoardForm::Flat });
            }
            _ => self.skip_piece(),
        }
        None
    }

    /// Takes one piece that is no part of a board.
    pub fn skip_piece(&mut self) {
        let is_title = match self.peek().map(|piece| &piece.kind) {
            Some(PieceKind::Row(row)) => row.fit != Fit::Short && !row.is_all_empty_fields(),
            kind => matches!(kind, Some(PieceKind::Title)),
        };
        self.titles += u64::from(is_title);
        (self.next, self.is_mid_run) = (self.next + 1, false);
    }

    fn side(&self) -> usize {
        self.brief.shape.side()
    }

    fn piece(&self, index: usize) -> Option<&'a Piece> {
        let piece = self.pieces.get(index);
        if piece.is_none() {
            self.has_run_out.set(true);
        }
        piece
    }

    fn row(&self, index: usize) -> Option<&'a Row> {
        self.piece(index)?.row()
    }

    fn is_empty_row(&self, index: usize) -> bool {
        self.row(index).is_some_and(Row::is_all_empty_fields)
    }

    /// Whether the next row stands before a grid, and is no part of it.
    fn is_aside(&self, row: &Row) -> bool {
        let shape = self.brief.shape;
        let gap = self.gap_at(self.next + 1);
        let below = self.next + 1 + gap.lines;
        let Some(next) = self.row(below).filter(|_| !gap.has_title) else { return false };
        let is_above_a_grid = || self.rows_on_end(below, 0) >= self.side();
        // `  1 2 3 4 5 6 7 8 9` above `A 5 3 . . 7 . . . .` numbers the columns.
        if row.is_header_above(next, shape) {
            return true;
        }
        // `1 2 3 4 5 6 7 8 9` twice over is a check of some units, and no grid.
        if row.lists_the_digits(shape) && next.lists_the_digits(shape) {
            return true;
        }
        // `Its first row is 5 3 4 6 7 8 9 1 2:` only quotes the grid below it.
        if row.company != Company::Alone && next.company == Company::Alone && is_above_a_grid() {
            return true;
        }
        // `1 2 3 4 5 6 7 8 9` with a ruled line below it numbers the columns too.
        if gap.lines > 0 && row.counts_up(shape) && is_above_a_grid() {
            return true;
        }
        self.is_between_grids()
    }

    /// Whether the next row is a spreadsheet's empty one between grids, rather than one of blanks.
    /// Both are `,,,,,,,,`, but the first makes ten rows of nine.
    fn is_between_grids(&self) -> bool {
        let (first, side) = (self.next, self.side());
        if !self.is_empty_row(first) {
            return false;
        }
        let rows = self.rows_on_end(first, 0);
        let another_follows =
            || self.is_empty_row(first + side + 1) && !self.is_empty_row(first + side);
        rows == side + 1 || rows > side + 1 && another_follows()
    }

    /// Takes the rows of one grid. They may turn out to be only a title.
    fn grid(&mut self) -> Option<FoundBoard> {
        let (start, is_left_over) = (self.next, self.is_mid_run);
        let mut progress = Progress::default();
        loop {
            progress.rows += self.take_rows(progress.rows);
            let gap = self.gap_at(self.next);
            if !self.goes_on_after(gap, progress) {
                break;
            }
            progress.widest_gap = progress.widest_gap.max(gap.width);
            for _ in 0..gap.lines {
                self.skip_piece();
            }
        }
        let title = usize::from(self.starts_with_a_title(start, progress.rows));
        self.titles += u64::from(title > 0 && !self.is_empty_row(start));
        let pieces = start + title..self.next;
        let rows = rows_of(&self.pieces[pieces.clone()]);
        let is_fragment = !is_left_over && self.are_few(rows.clone());
        let form = if is_fragment { BoardForm::Fragment } else { BoardForm::Rows };
        (progress.rows > title).then(|| {
            let grid = Grid::of_rows(rows.map(|row| &row.cells), self.brief.shape);
            FoundBoard { grid, pieces, form }
        })
    }

    /// Takes the rows that stand on end, for a grid that has `have` already, and counts them.
    fn take_rows(&mut self, have: usize) -> usize {
        let (side, rows) = (self.side(), self.rows_on_end(self.next, have));
        // One row too many spoils this grid, and more are the start of the next.
        let is_spare = || self.is_mid_run || self.is_empty_row(self.next + rows - 1);
        self.is_mid_run = have + rows > side + 1 || have + rows == side + 1 && is_spare();
        let taken = if self.is_mid_run { side.saturating_sub(have) } else { rows };
        self.next += taken;
        taken
    }

    /// Counts the rows from the piece `from` that follow one another, up to two more than a grid has.
    fn rows_on_end(&self, from: usize, have: usize) -> usize {
        let (mut count, mut last) = (0, None);
        while count < self.side() + 2
            && let Some(row) = self.row(from + count)
        {
            let is_needed = have + count < self.side();
            let is_a_row = row.fit == Fit::Row || row.fit == Fit::Short && is_needed;
            if !is_a_row || last.is_some_and(|last| !may_follow(last, row, is_needed)) {
                break;
            }
            (count, last) = (count + 1, Some(row));
        }
        count
    }

    /// The rules, titles and empty lines from the piece `from` on.
    fn gap_at(&self, from: usize) -> Gap {
        let mut gap = Gap::default();
        while gap.lines < MOST_LINES_IN_A_GAP
            && let Some(piece) = self.piece(from + gap.lines)
        {
            match &piece.kind {
                PieceKind::Rule => gap.width += RULE_WIDTH,
                PieceKind::Empty => gap.width += EMPTY_LINE_WIDTH,
                PieceKind::Row(row) if row.fit != Fit::Unlike => break,
                PieceKind::Title | PieceKind::Row(_) => gap.has_title = true,
            }
            gap.lines += 1;
        }
        gap
    }

    /// Whether the grid has more rows after the gap that comes next. Six rows, a ruled line and three
    /// more are one grid. Eight rows, an empty line and nine more are a damaged grid and a whole one.
    fn goes_on_after(&self, gap: Gap, progress: Progress) -> bool {
        let (side, have) = (self.side(), progress.rows);
        let below = self.next + gap.lines;
        let (Some(last), Some(next)) = (self.row(self.next - 1), self.row(below)) else {
            return false;
        };
        let is_quoted = last.company == Company::AfterWords && next.company == Company::Alone;
        if gap.lines == 0 || have > side || is_quoted || !may_follow(last, next, have < side) {
            return false;
        }
        let more = self.rows_on_end(below, have);
        if have == side {
            return more == 1 && self.is_extra_row(gap, progress);
        }
        let band = self.brief.shape.boxes_in_a_row();
        let comes_nearer = (1..side).contains(&more) && (have + more).abs_diff(side) < side - have;
        // With rules only between bands, a last band runs on into the next grid's first.
        let runs_on = have == side - band && more == 2 * band && progress.widest_gap > 0;
        (comes_nearer || runs_on) && self.is_within_a_grid(gap, progress, more)
    }

    fn is_within_a_grid(&self, gap: Gap, progress: Progress, more: usize) -> bool {
        let Progress { rows, widest_gap } = progress;
        if gap.has_title {
            // In data, a title may be a row that was spoilt. In prose, it parts two drafts.
            let makes_a_grid = (self.side() - 1..=self.side()).contains(&(rows + more));
            return self.brief.medium == Medium::Data && widest_gap == 0 && makes_a_grid;
        }
        // Gaps between grids are wider than those within, which the first band shows.
        rows <= self.brief.shape.boxes_in_a_row() || widest_gap == 0 || gap.width <= widest_gap
    }

    /// Whether the one row after a whole grid is set off as its own rows are, and starts no other.
    /// With an empty line after every row, a tenth row and then two empty lines spoil the grid.
    fn is_extra_row(&self, gap: Gap, progress: Progress) -> bool {
        let is_narrow = |gap: Gap| !gap.has_title && gap.width <= progress.widest_gap;
        let row = self.next + gap.lines;
        let after = self.gap_at(row + 1);
        let starts_another = is_narrow(after) && self.rows_on_end(row + 1 + after.lines, 0) > 0;
        is_narrow(gap) && !starts_another && !self.is_empty_row(row)
    }

    /// A lone line of numbers, such as an id, is a title. So is a header above a whole grid.
    fn starts_with_a_title(&self, start: usize, count: usize) -> bool {
        let mut rows = rows_of(&self.pieces[start..self.next]);
        match (rows.next(), rows.next()) {
            (Some(only), None) => {
                only.cells.len() != self.side()
                    || only.company != Company::Alone
                    || only.is_all_empty_fields()
            }
            (Some(first), Some(second)) => {
                count == self.side() + 1 && first.is_spare_above(second, self.brief.shape)
            }
            _ => false,
        }
    }

    /// Whether these rows are only a fragment.
    fn are_few(&self, rows: impl Iterator<Item = &'a Row> + Clone) -> bool {
        let (side, near) = (self.side(), fewest_among_words(self.brief.shape));
        let lengths = rows.map(|row| row.cells.len());
        // A whole row may have a label.
        let whole = lengths.clone().filter(|&cells| cells == side || cells == side + 1).count();
        is_a_fragment(whole, lengths.filter(|&cells| cells >= near).count(), self.brief.shape)
    }

    /// Takes the board of another size that starts here, if one does.
    fn board_of_another_size(&mut self) -> Option<FoundBoard> {
        let side = self.row(self.next)?.cells.len();
        self.brief.shape.other_sides().find(|&other| other == side)?;
        let (mut end, mut count) = (self.next, 0);
        while count < side {
            match &self.piece(end)?.kind {
                PieceKind::Row(row) if row.cells.len() == side => count += 1,
                PieceKind::Rule | PieceKind::Empty if end - self.next < 2 * count => {}
                _ => return None,
            }
            end += 1;
        }
        let rows = self.pieces[self.next..end].iter().filter_map(Piece::row);
        let form = if self.are_few(rows.clone()) { BoardForm::Fragment } else { BoardForm::Rows };
        let grid = Grid::of_rows(rows.map(|row| &row.cells), self.brief.shape);
        matches!(grid.outcome, CellSum::Damaged(damage) if damage.is_foreign()).then(|| {
            let start = std::mem::replace(&mut self.next, end);
            FoundBoard { grid, pieces: start..end, form }
        })
    }
}

impl Iterator for Gatherer<'_> {
    type Item = FoundBoard;

    fn next(&mut self) -> Option<FoundBoard> {
        while self.peek().is_some() {
            if let Some(found) = self.step() {
                return Some(found);
            }
        }
        None
    }
}

/// The rows among the pieces of one grid.
pub fn rows_of(pieces: &[Piece]) -> impl Iterator<Item = &Row> + Clone {
    pieces.iter().filter_map(Piece::row).filter(|row| row.fit != Fit::Unlike)
}

/// Whether two rows can be of one grid. A row in a sentence after a grid is only quoted, as in
/// `So the last row is 3 4 5 2 8 6 1 7 9`.
fn may_follow(last: &Row, next: &Row, is_needed: bool) -> bool {
    let is_quoted = match (last.company, next.company) {
        (Company::Alone | Company::BeforeWords, Company::AfterWords) => !next.is_labelled,
        (Company::Alone, Company::BeforeWords) => !is_needed,
        _ => false,
    };
    !last.closes && !next.opens && !is_quoted
}
