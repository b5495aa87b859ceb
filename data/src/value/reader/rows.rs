//! The second step: tokens to rows.

use super::line::Line;
use super::piece::{Fit, Piece, PieceKind, Row};
use super::plain::{self, PlainRow};
use super::run::{self, BAR, RunItem};
use super::token::{RowEnd, Separator, Token, Tokens};
use super::{Brief, Medium};

/// A run keeps no more items than this, which is far more than any board has, to bound the memory.
const MOST_ITEMS: usize = 4096;
/// Room for this many is made at once. To grow is slow, and may wait for the heap of another thread.
const USUAL_ITEMS: usize = 96;

/// Adds the pieces of a text to `pieces`: at least one for each line.
pub fn read_rows(text: &[u8], brief: Brief, pieces: &mut Vec<Piece>) {
    read_lines(text, 0, brief, pieces, |_| false);
}

/// The same from the line at `start`, until the pieces so far are enough. Gives where it stopped.
#[inline]
pub fn read_lines(
    text: &[u8],
    start: usize,
    brief: Brief,
    pieces: &mut Vec<Piece>,
    is_enough: fn(&[Piece]) -> bool,
) -> usize {
    let mut reader = RowReader {
        brief,
        tokens: Tokens::new(text, brief.shape),
        line: Line::new(brief, pieces),
        run: Vec::new(),
        field: SinceCell::AtStart,
        bracket: None,
        last_bracket: None,
    };
    reader.tokens.skip_bytes(start);
    while !reader.tokens.rest().is_empty() {
        reader.read_line();
        if !reader.tokens.is_in_a_call() && is_enough(reader.line.pieces()) {
            break;
        }
    }
    reader.tokens.position()
}

/// What has come since the last cell, which decides whether a delimiter ends an empty field.
#[derive(Clone, Copy, Debug, PartialEq)]
enum SinceCell {
    /// Nothing has come since the start of the line or the list.
    AtStart,
    /// A field has begun, after this delimiter.
    After(u8),
    /// A cell, a word or a bracket has filled the field.
    Filled,
}

/// A bracket that is open, with no word since.
#[derive(Clone, Copy, Debug)]
struct Bracket {
    /// How many items the run had before it.
    start: usize,
    /// Whether its list has gone on from one line to the next.
    is_wrapped: bool,
}

struct RowReader<'a, 'p> {
    brief: Brief,
    tokens: Tokens<'a>,
    line: Line<'p>,
    run: Vec<RunItem<'a>>,
    field: SinceCell,
    bracket: Option<Bracket>,
    /// The last bracket, if no cell or word has come since. Two alike start or end a board.
    last_bracket: Option<Token<'a>>,
}

impl<'a> RowReader<'a, '_> {
    /// Reads one line, or several if a list is wrapped over them.
    fn read_line(&mut self) {
        let start = self.tokens.position();
        if let Some(PlainRow { cells, length }) = plain::row(self.tokens.rest(), self.brief) {
            self.tokens.skip_bytes(length);
            let kind = PieceKind::Row(Row::alone(cells, Fit::Row));
            return self.line.add_whole(Piece { kind, span: start..start + length });
        }
        if self.brief.medium == Medium::Prose
            && let Some(length) = plain::sentence(self.tokens.rest(), self.brief)
        {
            self.tokens.skip_bytes(length);
            return self.line.add_title(start..start + length);
        }
        while let Some(token) = self.tokens.next() {
            match token {
                Token::Cells(text) => self.cells(text),
                Token::Word(text) => self.word(text),
                Token::Separator(separator) => self.separator(separator),
                Token::Open => self.open(),
                Token::Close => self.close(),
                Token::RowEnd(RowEnd::Inline) => self.end_row(),
                Token::RowEnd(RowEnd::Line) if self.list_goes_on() => self.wrap(),
                Token::RowEnd(RowEnd::Line) => break,
            }
        }
        self.end_row();
        self.line.end(start..self.tokens.position());
        self.last_bracket = None;
    }

    #[inline(always)]
    fn cells(&mut self, text: &'a [u8]) {
        // A token this long is a board by itself, whatever stands beside it.
        let most = self.brief.shape.most_in_a_row();
        let is_a_board = text.len() > most && run::width(text) > most;
        if is_a_board {
            self.end_run();
        }
        self.push(text);
        if is_a_board {
            self.end_run();
        }
        self.last_bracket = None;
    }

    #[inline(always)]
    fn push(&mut self, text: &'a [u8]) {
        let delimiter =
            if let SinceCell::After(delimiter) = self.field { Some(delimiter) } else { None };
        if self.run.capacity() == 0 {
            self.run = Vec::with_capacity(USUAL_ITEMS);
        }
        if self.run.len() < MOST_ITEMS {
            self.run.push(RunItem { text, delimiter, end: self.tokens.position() });
        }
        self.field = SinceCell::Filled;
    }

    #[inline(always)]
    fn word(&mut self, text: &'a [u8]) {
        if !self.run.is_empty() {
            if self.is_a_field_of_its_own() {
                return self.push(text);
            }
            self.end_run_at_words();
        }
        self.line.note_word();
        (self.field, self.bracket, self.last_bracket) = (SinceCell::Filled, None, None);
    }

    /// Whether the word just read stands where a cell should, as in `5, 3, oops, 6`.
    fn is_a_field_of_its_own(&self) -> bool {
        let SinceCell::After(delimiter) = self.field else { return false };
        let is_row_whole = self.run.len().is_multiple_of(self.brief.shape.side());
        let next = self.tokens.rest().iter().find(|byte| !b" '\"".contains(byte));
        next == Some(&delimiter) && (self.bracket.is_some() || !is_row_whole)
    }

    fn end_run_at_words(&mut self) {
        if run::is_part_of_a_sentence(&self.run, self.brief.shape) {
            self.run.clear();
            self.bracket = None;
        }
        self.end_run();
    }

    #[inline(always)]
    fn separator(&mut self, separator: Separator) {
        match separator {
            Separator::Space | Separator::Emphasis => {}
            Separator::Delimiter(delimiter) => self.delimiter(delimiter),
            Separator::Bar => self.bar(),
            Separator::Stroke => {
                self.line.note_stroke();
                self.field = SinceCell::Filled;
            }
            Separator::LabelEnd
            | Separator::Fence
            | Separator::RowLabel
            | Separator::OtherLabel => {
                if !self.run.is_empty() {
                    self.end_run_at_words();
                }
                self.line.note(separator);
                self.bracket = None;
                self.field = if separator == Separator::LabelEnd {
                    SinceCell::AtStart
                } else {
                    SinceCell::Filled
                };
            }
        }
    }

    #[inline(always)]
    fn delimiter(&mut self, delimiter: u8) {
        if delimiter == b';' && self.semicolon_ends_a_row() {
            return self.end_row();
        }
        if self.field == SinceCell::AtStart || self.field == SinceCell::After(delimiter) {
            self.push(b"");
        }
        self.field = SinceCell::After(delimiter);
    }

    /// A semicolon parts rows, as in MATLAB, where something else parts their cells.
    fn semicolon_ends_a_row(&self) -> bool {
        self.run.get(1).is_some_and(|second| second.delimiter != Some(b';'))
    }

    /// Unlike a comma, a bar at the start or the end of a line has no field beyond it.
    fn bar(&mut self) {
        if self.field == SinceCell::After(BAR) {
            self.push(b"");
        }
        self.line.note(Separator::Bar);
        self.field = SinceCell::After(BAR);
    }

    fn open(&mut self) {
        if self.last_bracket.replace(Token::Open) == Some(Token::Open) {
            self.line.note_start_of_board();
        }
        self.bracket = Some(Bracket { start: self.run.len(), is_wrapped: false });
        if self.run.is_empty() || self.field == SinceCell::Filled {
            self.field = SinceCell::AtStart;
        }
        if self.run.is_empty()
            && let Some(PlainRow { cells, length }) = plain::list(self.tokens.rest(), self.brief)
        {
            let start = self.tokens.position();
            self.tokens.skip_bytes(length);
            self.line.add_cells(cells, start..start + length);
            self.last_bracket = None;
        }
    }

    /// Brackets around more than a box hold a row or a board. Others only set off some cells.
    fn close(&mut self) {
        let start = self.bracket.map_or(0, |bracket| bracket.start);
        let holds_a_row = run::total_width(&self.run[start..]) > self.brief.shape.box_columns();
        if holds_a_row {
            self.end_row();
        } else if self.bracket.is_none() {
            // It ends a label, such as `3)`.
            self.run.clear();
        }
        if self.last_bracket.replace(Token::Close) == Some(Token::Close) {
            self.line.note_end_of_board();
        }
        self.line.note(Separator::Space);
        (self.field, self.bracket) = (SinceCell::Filled, None);
    }

    /// Whether a bracket is open whose list is not written a row to a line, as NumPy wraps a long one.
    fn list_goes_on(&self) -> bool {
        let Some(bracket) = self.bracket else { return false };
        let cells = run::total_width(&self.run[bracket.start..]);
        let is_a_row = !bracket.is_wrapped && cells.abs_diff(self.brief.shape.side()) <= 1;
        let next = self.tokens.rest().iter().find(|&&byte| byte != b' ');
        !is_a_row && !matches!(next, None | Some(b'\n' | b'\r'))
    }

    fn wrap(&mut self) {
        if let Some(bracket) = &mut self.bracket {
            bracket.is_wrapped |= self.run.len() > bracket.start;
        }
        if self.run.is_empty() {
            self.line.forget_words();
        }
    }

    /// Ends a run after which a delimiter may stand for one more empty field.
    fn end_row(&mut self) {
        if matches!(self.field, SinceCell::After(delimiter) if delimiter != BAR)
            && !self.run.is_empty()
        {
            self.push(b"");
        }
        self.end_run();
        self.field = SinceCell::AtStart;
    }

    fn end_run(&mut self) {
        // What comes before the bracket of a row is its label, or an earlier row.
        if let Some(Bracket { start: start @ 1.., .. }) = self.bracket.take() {
            if !run::is_part_of_a_sentence(&self.run[..start], self.brief.shape) {
                self.line.add_run(&mut self.run[..start].to_vec());
            }
            self.run.drain(..start);
        }
        if !self.run.is_empty() {
            self.line.add_run(&mut self.run);
            self.run.clear();
        }
    }
}
