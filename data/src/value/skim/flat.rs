//! Boards of 81 digits and dots within a line.

use super::words::Words;
use crate::value::BoardShape;
use crate::value::glance::is_plain_cell;
use crate::value::reader::{Separator, Token, Tokens, fewest_among_words, is_a_fragment};
use crate::word::{bits, block_at, has_a_cell, starts_of_runs};

const CELLS: usize = 81;
/// With fewer possible cells than this, a text has no two rows, even if a third of each is strays.
const FEWEST_IN_TWO_ROWS: u32 = 12;

/// Where the next long run of cells starts, if there is one. It is an error if that is no board
/// that stands apart.
#[inline(always)]
pub fn next_flat_board(line: &[u8], mut at: usize) -> Result<Option<usize>, ()> {
    const LONG: u32 = 16;
    while at + CELLS <= line.len() {
        let runs = starts_of_runs(bits(&block_at::<48>(line, at), is_plain_cell), LONG);
        if runs == 0 {
            at += 48 - LONG as usize;
            continue;
        }
        let start = at + runs.trailing_zeros() as usize;
        let is_apart = matches!(
            line[..start],
            [] | [.., b' ' | b'"' | b'\'' | b':' | b'=' | b'>' | b'`' | b'\n']
        ) && matches!(
            line.get(start + CELLS..),
            Some([] | [b' ' | b'"' | b'\'' | b'<' | b'`' | b'\n' | b'\r', ..])
        );
        let is_a_board = (line[start..].first_chunk())
            .is_some_and(|cells| !has_a_cell(cells, |cell| !is_plain_cell(cell)));
        return if is_apart && is_a_board { Ok(Some(start)) } else { Err(()) };
    }
    Ok(None)
}

/// Calls `take` with the start of each such board. Gives `None` if the rest may hold another.
#[inline(always)]
pub fn each_flat_board(line: &[u8], mut take: impl FnMut(usize)) -> Option<()> {
    let mut at = 0;
    loop {
        let start = next_flat_board(line, at).ok()?;
        let end = start.unwrap_or(line.len());
        (has_few_cells(line, at, end) || has_few_rows(&line[at..end])).then_some(())?;
        let Some(start) = start else { return Some(()) };
        take(start);
        at = start + CELLS;
    }
}

#[inline(always)]
fn has_few_cells(line: &[u8], start: usize, end: usize) -> bool {
    if end - start < 2 * 9 {
        return true;
    }
    let is_no_cell = |byte: u8| {
        (byte == b' ')
            | (byte == b'"')
            | (byte == b'\n')
            | (byte == b':')
            | (byte.wrapping_sub(b'<') < 3)
    };
    let in_block = |at: usize| {
        let block = block_at::<32>(line, at);
        let others = bits(&block, is_no_cell) | Words::of(&block, &block_at(line, at + 1)).letters;
        (!others & ((1 << (end - at).min(32)) - 1)).count_ones()
    };
    let (mut at, mut cells) = (start, 0);
    while at < end {
        (at, cells) = (at + 32, cells + in_block(at));
    }
    cells < FEWEST_IN_TWO_ROWS
}

/// Whether its cells lie too far apart for more than a fragment, as in `2026-01-02 12:00:05 id=1234567`.
///
/// It counts the most rows that the reader could make of them.
#[inline(never)]
fn has_few_rows(text: &[u8]) -> bool {
    let (side, nearly) = (BoardShape::CLASSIC.side(), fewest_among_words(BoardShape::CLASSIC));
    let (mut whole_rows, mut rows) = (0, 0);
    let (mut run, mut is_in_a_field) = (0, false);
    for token in Tokens::new(text, BoardShape::CLASSIC) {
        match token {
            Token::Cells(cells) => (run, is_in_a_field) = (run + cells.len(), false),
            Token::Word(word) if is_in_a_field => (run, is_in_a_field) = (run + word.len(), false),
            // An empty field may lie on each side of it.
            Token::Separator(Separator::Delimiter(_) | Separator::Bar) => {
                (run, is_in_a_field) = (run + 2, true);
            }
            // It may end a row of any length.
            Token::RowEnd(_) | Token::Close => rows += usize::from(run > 0),
            Token::Word(_) | Token::Separator(Separator::LabelEnd | Separator::Fence) => {
                (whole_rows, rows, run) = (whole_rows + run / side, rows + run / nearly, 0);
            }
            Token::Open | Token::Separator(_) => {}
        }
    }
    is_a_fragment(whole_rows + run / side, rows + run / nearly, BoardShape::CLASSIC)
}
