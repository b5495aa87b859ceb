//! The pieces of one line, and what stands around them.

use std::ops::Range;

use super::Brief;
use super::piece::{Company, Fit, Piece, PieceKind, Row};
use super::run::{self, RunItem, RunLayout};
use super::token::Separator;
use crate::value::cells::Cells;

/// No grid has this many pieces on end that are not rows, so further ones are not kept.
const MOST_FILLERS: usize = 32;

/// The line that is being read.
pub struct Line<'p> {
    brief: Brief,
    pieces: &'p mut Vec<Piece>,
    /// The index of the line's first piece.
    first: usize,
    /// How many pieces on end have been no row and no board.
    fillers: usize,
    seen: LineContents,
    ahead: SinceCells,
}

/// What the line has had so far.
#[derive(Default)]
struct LineContents {
    /// Words or a fence, which make a line with no row a title.
    text: bool,
    /// Any other ink, which makes a line with no row a rule.
    ink: bool,
    stroke: bool,
    /// The label of a column or a box, after which cells are not a row.
    other_label: bool,
}

/// What has come since the last cells, and belongs to the next.
#[derive(Default)]
struct SinceCells {
    words: bool,
    row_label: bool,
    start_of_board: bool,
}

impl<'p> Line<'p> {
    pub fn new(brief: Brief, pieces: &'p mut Vec<Piece>) -> Self {
        let first = pieces.len();
        Self {
            brief,
            pieces,
            first,
            fillers: 0,
            seen: LineContents::default(),
            ahead: SinceCells::default(),
        }
    }

    pub fn pieces(&self) -> &[Piece] {
        self.pieces
    }

    #[inline(always)]
    pub fn note_word(&mut self) {
        if !self.ahead.words
            && let Some(row) = self.last_row()
            && row.company == Company::Alone
        {
            row.company = Company::BeforeWords;
        }
        self.seen.text = true;
        self.ahead = SinceCells { words: true, row_label: false, start_of_board: false };
    }

    /// The words so far are a title, since the list that they lead to starts on the next line.
    pub fn forget_words(&mut self) {
        self.ahead.words = false;
    }

    pub fn note_stroke(&mut self) {
        (self.seen.stroke, self.seen.ink) = (true, true);
    }

    pub fn note(&mut self, separator: Separator) {
        match separator {
            Separator::Fence => {
                self.note_end_of_board();
                self.note_start_of_board();
                self.seen.text = true;
            }
            Separator::RowLabel => {
                (self.ahead.row_label, self.seen.other_label) = (true, false);
                self.seen.text = true;
            }
            Separator::OtherLabel => {
                self.note_word();
                self.seen.other_label = true;
            }
            _ => self.seen.ink = true,
        }
    }

    pub fn note_start_of_board(&mut self) {
        self.ahead.start_of_board = true;
        self.seen.other_label = false;
    }

    pub fn note_end_of_board(&mut self) {
        if let Some(row) = self.last_row() {
            row.closes = true;
        }
    }

    fn last_row(&mut self) -> Option<&mut Row> {
        rows(&mut self.pieces[self.first..]).next_back()
    }

    pub fn add_run(&mut self, items: &mut Vec<RunItem<'_>>) {
        self.seen.ink = true;
        let is_in_a_sentence = self.ahead.words && !self.ahead.row_label;
        if is_in_a_sentence && run::is_part_of_a_sentence(items, self.brief.shape) {
            return;
        }
        run::tidy(items, self.brief);
        let characters = |line: &Self, items| run::characters(items, line.brief, line.ahead.words);
        match RunLayout::of(items, self.brief) {
            RunLayout::Values => self.add_cells(run::values(items, self.brief), run::span(items)),
            RunLayout::Characters => self.add_cells(characters(self, items), run::span(items)),
            RunLayout::Rows => {
                for row in items.chunks(1) {
                    self.add_cells(characters(self, row), run::span(row));
                }
            }
        }
    }

    pub fn add_cells(&mut self, cells: Cells, span: Range<usize>) {
        let fit = match Fit::of(&cells, self.brief.shape, self.seen.stroke) {
            Some(fit) if self.seen.other_label && fit != Fit::Board => Fit::Unlike,
            Some(Fit::BlanksOrRule(_)) if self.ahead.row_label => Fit::Row,
            Some(fit) => fit,
            None => return,
        };
        let SinceCells { words, row_label, start_of_board } = std::mem::take(&mut self.ahead);
        let company = if words { Company::AfterWords } else { Company::Alone };
        let row = Row {
            company,
            is_labelled: row_label,
            opens: start_of_board,
            ..Row::alone(cells, fit)
        };
        self.push(Piece { kind: PieceKind::Row(row), span });
    }

    fn push(&mut self, piece: Piece) {
        let is_filler = piece.row().is_none_or(|row| matches!(row.fit, Fit::Short | Fit::Unlike));
        self.fillers = if is_filler { self.fillers + 1 } else { 0 };
        if self.fillers <= MOST_FILLERS {
            self.pieces.push(piece);
        }
    }

    /// Adds a row that is a whole line.
    #[inline]
    pub fn add_whole(&mut self, piece: Piece) {
        self.pieces.push(piece);
        (self.first, self.fillers) = (self.pieces.len(), 0);
    }

    /// Adds a whole line of words.
    pub fn add_title(&mut self, span: Range<usize>) {
        self.push(Piece { kind: PieceKind::Title, span });
        self.first = self.pieces.len();
    }

    /// Ends the line, which lies at `span`.
    pub fn end(&mut self, span: Range<usize>) {
        if self.pieces.len() > self.first {
            self.settle_rows();
        } else {
            let kind = match self.seen {
                LineContents { text: true, .. } => PieceKind::Title,
                LineContents { ink: true, .. } => PieceKind::Rule,
                _ => PieceKind::Empty,
            };
            self.push(Piece { kind, span });
        }
        (self.first, self.seen, self.ahead) =
            (self.pieces.len(), LineContents::default(), SinceCells::default());
    }

    /// Decides what only the whole line shows.
    fn settle_rows(&mut self) {
        // What is unlike a row before the one row of a line is its label, such as a log's date.
        if let [labels @ .., last] = &self.pieces[self.first..]
            && last.row().is_some_and(|row| row.fit == Fit::Row)
            && labels.iter().filter_map(Piece::row).all(|row| row.fit == Fit::Unlike)
        {
            self.pieces.drain(self.first..self.pieces.len() - 1);
        }
        // A few cells after the one row of a line are a remark on it, such as its sum.
        if let [first, last] = &self.pieces[self.first..]
            && first.row().is_some_and(|row| row.fit == Fit::Row && !row.opens)
            && last.row().is_some_and(|row| row.fit == Fit::Short)
        {
            self.pieces.pop();
        }
        let own = &mut self.pieces[self.first..];
        let holds_a_grid = own.len() > self.brief.shape.side() / 2
            && own[1..].iter().filter_map(Piece::row).all(|row| row.company != Company::AfterWords);
        let is_enclosed = rows(own).any(|row| row.opens != row.closes);
        for row in rows(own) {
            settle_ends(row);
        }
        if holds_a_grid && !is_enclosed {
            let mut rows = rows(own).filter(|row| row.fit != Fit::Short);
            if let (Some(first), Some(last)) = (rows.next(), rows.next_back()) {
                (first.opens, first.company) = (true, Company::Alone);
                (last.closes, last.company) = (true, Company::Alone);
            }
        }
    }
}

fn rows(pieces: &mut [Piece]) -> impl DoubleEndedIterator<Item = &mut Row> {
    pieces.iter_mut().filter_map(|piece| match &mut piece.kind {
        PieceKind::Row(row) => Some(row),
        _ => None,
    })
}

/// What encloses just one row says nothing of a board. What starts or ends a board parts it from words.
fn settle_ends(row: &mut Row) {
    match (row.opens, row.closes, row.company) {
        (true, true, _) => (row.opens, row.closes) = (false, false),
        (true, false, Company::AfterWords) | (false, true, Company::BeforeWords) => {
            row.company = Company::Alone;
        }
        _ => {}
    }
}
