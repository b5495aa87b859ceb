//! The lines of a file of grids, as the reader's pieces.

use std::borrow::Cow;
use std::ops::Range;

use crate::format::text::remarks::start_of_remark;
use crate::format::text::{Block, is_comment};
use crate::limits;
use crate::source::lines;
use crate::value::reader::{self, Brief, Fit, Medium, Piece, PieceKind};
use crate::value::{Blank, BlankVotes, BoardShape, Cell, Notation, is_prose};
use crate::word::line_length;

/// How a file writes a blank, which decides whether `---------` or `,,,,,,,,` is a row.
#[derive(Clone, Copy)]
pub struct Style {
    pub brief: Brief,
    pub blank: Blank,
    has_empty_fields: bool,
    has_unknown_blank: bool,
}

impl Style {
    /// For a notation with one size.
    pub fn learn(sample: Block<'_>, notation: Notation) -> Self {
        let brief = Brief::new(notation, Medium::Data);
        let (mut votes, mut written, mut empty, mut unknown) = (BlankVotes::default(), 0, 0, 0);
        let (mut pieces, mut at) = (Vec::new(), 0);
        while let Some(line) = next_line(sample, at, brief.shape) {
            read_line(&sample.text[line.clone()], brief, &mut pieces);
            for row in pieces.iter().filter_map(Piece::row) {
                if matches!(row.fit, Fit::Row | Fit::Board) && row.cells.has_digit() {
                    votes.add_cells(row.without_label(brief.shape), brief.shape);
                    match row.without_label(brief.shape) {
                        cells
                            if cells.iter().any(|cell| cell.is_usual_blank() || cell.is_mark()) =>
                        {
                            written += 1
                        }
                        cells if cells.contains(&Cell::WORD) => unknown += 1,
                        cells => empty += usize::from(cells.contains(&Cell::EMPTY)),
                    }
                }
            }
            pieces.clear();
            at = line.end;
        }
        Self {
            brief,
            blank: votes.winner().or_told(notation),
            has_empty_fields: empty >= written,
            has_unknown_blank: unknown > written,
        }
    }

    /// Adds the pieces of the line at `span`, and gives each of them that span.
    pub fn read(self, text: &[u8], span: Range<usize>, pieces: &mut Vec<Piece>) {
        let first = pieces.len();
        read_line(&text[span.clone()], self.brief, pieces);
        for piece in &mut pieces[first..] {
            piece.span = span.clone();
            piece.settle(self.brief.shape, |symbol| self.is_blank(symbol));
        }
    }

    pub fn is_blank(self, symbol: Cell) -> bool {
        match symbol.mark() {
            Some(mark) => self.blank.is(mark),
            None if symbol == Cell::EMPTY => self.has_empty_fields,
            None => self.has_unknown_blank,
        }
    }
}

/// The line at `start`, with those over which a list in it is wrapped. It is `None` at the end of
/// the text, or if more text must be seen.
pub fn next_line(
    Block { text, is_all }: Block<'_>,
    start: usize,
    shape: BoardShape,
) -> Option<Range<usize>> {
    let mut end = start + line_length(&text[start..], is_all).filter(|&length| length > 0)?;
    let Some(open) = memchr::memrchr(b'[', &text[start..end]) else { return Some(start..end) };
    let (open, mut last_part) = (start + open, start + open);
    while end - open
        < limits::LONGEST_PRINTED_LIST * shape.cells().div_ceil(BoardShape::CLASSIC.cells())
        && leaves_a_list_open(&text[last_part..end], shape)
        && !(is_all && end == text.len())
    {
        (last_part, end) = (end, end + line_length(&text[end..], is_all)?);
    }
    Some(start..end)
}

/// Whether a list goes on after this part of it, which is a line or the end of one.
fn leaves_a_list_open(part: &[u8], shape: BoardShape) -> bool {
    let part = &part[memchr::memrchr(b'[', part).unwrap_or(0)..];
    !part.contains(&b']') && !part.trim_ascii().is_empty() && !is_prose(part, shape)
}

/// Adds at least one piece.
fn read_line(line: &[u8], brief: Brief, pieces: &mut Vec<Piece>) {
    let (line, first) = (brief.notation.with_dots(line), pieces.len());
    if !is_comment(&line) {
        reader::read_rows(&without_remarks(&line), brief, pieces);
    }
    if pieces.len() == first {
        pieces.push(Piece { kind: PieceKind::Title, span: 0..0 });
    }
}

/// The text without the comments that end its lines.
fn without_remarks(text: &[u8]) -> Cow<'_, [u8]> {
    if start_of_remark(text).is_none() {
        return text.into();
    }
    let cut = |line: &[u8]| match start_of_remark(line) {
        Some(start) => [&line[..start], b"\n"].concat(),
        None => line.to_vec(),
    };
    lines(text, true).flat_map(cut).collect()
}
