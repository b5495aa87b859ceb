//! Deciding which rows belong together, so that a lost row spoils one board and shifts no other.
//!
//! The methods give `None` when more text must be seen.

use std::collections::VecDeque;
use std::ops::Range;

use memchr::memmem;

use super::line::{Kind, Style, is_wrapped};
use crate::format::text::Block;
use crate::limits::KIB;
use crate::source::line_length;
use crate::value::{Cells, OTHER_SIDES, Reading};

/// With this many rows on end, the first nine are a grid; with ten, a grid has an extra row.
const TWO_GRIDS: usize = 11;
/// The most lines that may lie between two rows of one grid.
const WIDEST_GAP: usize = 4;
/// Bytes of other text that go with one grid.
const MOST_TEXT: usize = 64 * KIB;

/// A grid with its titles and rules, or a line of boards, or only text.
#[derive(Default)]
pub struct Record {
    /// Each with the line of the record at which it starts.
    pub boards: Vec<(u64, Reading)>,
    pub is_grid: bool,
    pub end: usize,
    pub lines: u64,
    pub titles: u64,
    /// Where its rows are.
    pub rows: Vec<Range<usize>>,
}

struct Line {
    kind: Kind,
    span: Range<usize>,
    /// More than one if it is wrapped.
    count: u64,
    /// Whether it has the `[[` that starts a printed array, or the `]]` that ends one.
    opens: bool,
    closes: bool,
}

/// The lines that were looked at and not yet taken.
#[derive(Default)]
pub struct Ahead {
    lines: VecDeque<Line>,
    end: usize,
}

impl Ahead {
    pub fn clear(&mut self) {
        self.lines.clear();
    }
}

pub struct Gatherer<'a> {
    block: Block<'a>,
    style: Style,
    ahead: &'a mut Ahead,
}

impl<'a> Gatherer<'a> {
    /// `ahead` must be clear, or come from the same block.
    pub fn new(block: Block<'a>, at: usize, style: Style, ahead: &'a mut Ahead) -> Self {
        if ahead.lines.front().is_none_or(|line| line.span.start != at) {
            ahead.clear();
            ahead.end = at;
        }
        Self { block, style, ahead }
    }

    /// At the end of the input, the record is empty.
    pub fn next_record(&mut self) -> Option<Record> {
        let start = self.ahead.lines.front().map_or(self.ahead.end, |line| line.span.start);
        let mut record = Record { end: start, ..Record::default() };
        while record.boards.is_empty() && record.end - start < MOST_TEXT {
            let Some(line) = self.peek(0)? else { return Some(record) };
            let (is_row, number) = (matches!(line.kind, Kind::Row(_)), record.lines);
            if let Some(foreign) = self.other_size()? {
                self.advance(&mut record);
                (record.boards, record.is_grid) = (vec![(number, foreign)], true);
            } else if is_row && !self.is_at_separator()? {
                // Ten rows after a grid are a grid and a row, where alone they are a spoilt grid.
                let leaves_ten = self.run_length(0, 0, 20)? == 19;
                if self.gather(&mut record, false)? && leaves_ten && !self.is_at_separator()? {
                    self.gather(&mut record, true)?;
                }
            } else if let Kind::Boards(boards) = self.advance(&mut record) {
                record.boards.extend(boards.into_iter().map(|board| (number, board)));
            }
        }
        // A closing rule and empty lines go with the grid above, and titles with the one below.
        if self.peek(0)?.is_some_and(|line| matches!(line.kind, Kind::Rule)) {
            self.advance(&mut record);
        }
        while record.end - start < MOST_TEXT
            && self.peek(0)?.is_some_and(|line| matches!(line.kind, Kind::Empty))
        {
            self.advance(&mut record);
        }
        Some(record)
    }

    /// Gives whether more rows come right after the grid. `is_mid_run` if the last grid had those.
    fn gather(&mut self, record: &mut Record, mut is_mid_run: bool) -> Option<bool> {
        let (mut rows, mut widest, mut line) = (Vec::with_capacity(9), 0, record.lines);
        loop {
            let run = self.run_length(0, rows.len(), TWO_GRIDS)?;
            is_mid_run = match rows.len() + run {
                10 => is_mid_run || self.is_empty_row(run - 1)?,
                total => total >= TWO_GRIDS,
            };
            let run = if is_mid_run { 9 - rows.len() } else { run };
            let closes = self.ahead.lines[run - 1].closes;
            for _ in 0..run {
                if let Kind::Row(row) | Kind::Short(row) = self.advance(record) {
                    rows.push(row);
                }
            }
            let Some((lines, weight)) = self.gap_within(rows.len(), widest)?.filter(|_| !closes)
            else {
                break;
            };
            widest = weight.max(widest);
            (0..lines).for_each(|_| drop(self.advance(record)));
        }
        // A lone line of numbers, such as an id, is a title, and so is the header that pandas writes.
        if rows[0].len() != 9 && rows.len() == 1
            || rows.len() == 10 && (rows[0].len() != 9 || rows[0].is_header_of(&rows[1]))
        {
            rows.remove(0);
            line += 1;
            record.titles += 1;
        }
        if !rows.is_empty() {
            record.boards.push((line, Cells::join(&mut rows)));
            record.is_grid = true;
        }
        Some(is_mid_run)
    }

    /// Whether the next row is a spreadsheet's empty one between grids, rather than one of blanks.
    fn is_at_separator(&mut self) -> Option<bool> {
        Some(
            self.is_empty_row(0)?
                && match self.run_length(0, 0, TWO_GRIDS)? {
                    1 | 10 => true,
                    run => run > 10 && self.is_empty_row(10)? && !self.is_empty_row(9)?,
                },
        )
    }

    fn is_empty_row(&mut self, index: usize) -> Option<bool> {
        let is_empty =
            |row: &Cells| !row.has_digit() && !row.has_written_blank() && !row.has_stray();
        Some(
            self.peek(index)?
                .is_some_and(|line| matches!(&line.kind, Kind::Row(row) if is_empty(row))),
        )
    }

    /// The lines and the weight of the gap ahead, if the grid that has `have` rows goes on after it.
    fn gap_within(&mut self, have: usize, widest: usize) -> Option<Option<(usize, usize)>> {
        let (mut lines, mut weight, mut has_title) = (0, 0, false);
        while have < 9 && lines <= WIDEST_GAP {
            match self.peek(lines)?.map(|line| (&line.kind, line.opens)) {
                Some((Kind::Rule, _)) => weight += 1,
                Some((Kind::Empty, _)) => weight += 2,
                Some((Kind::Title(_), _)) => has_title = true,
                Some((Kind::Row(_) | Kind::Short(_), false)) => {
                    let next = self.run_length(lines, have, TWO_GRIDS)?;
                    // With rules only between bands, a last band runs on into the next grid's first.
                    let runs_on = (have, next) == (6, 6) && widest > 0;
                    let nears_nine = runs_on || next < 9 && (have + next).abs_diff(9) < 9 - have;
                    // Gaps between grids are wider than those within, of which three rows show one.
                    let is_inner = if has_title {
                        widest == 0 && (8..=9).contains(&(have + next))
                    } else {
                        have <= 3 || widest == 0 || weight <= widest
                    };
                    return Some((nears_nine && is_inner).then_some((lines, weight)));
                }
                _ => break,
            }
            lines += 1;
        }
        Some(None)
    }

    /// How many rows there are on end from the line `from`, for a grid that has `have` already.
    fn run_length(&mut self, from: usize, have: usize, most: usize) -> Option<usize> {
        let mut run = 0;
        while run < most
            && let Some(line) = self.peek(from + run)?
        {
            let is_row = match line.kind {
                Kind::Row(_) => run == 0 || !line.opens,
                Kind::Short(_) => have + run < 9,
                _ => false,
            };
            run += usize::from(is_row);
            if !is_row || line.closes {
                break;
            }
        }
        Some(run)
    }

    /// The board of another size that starts here, if one does.
    fn other_size(&mut self) -> Option<Option<Reading>> {
        let (mut rows, mut index) = (Vec::<Cells>::new(), 0);
        while index <= rows.len() * 2
            && let Some(line) = self.peek(index)?
        {
            match &line.kind {
                Kind::Row(row) | Kind::Short(row) | Kind::Title(row)
                    if OTHER_SIDES.contains(&row.len())
                        && rows.first().is_none_or(|first| first.len() == row.len()) =>
                {
                    rows.push(row.clone());
                    if rows.len() == row.len() {
                        return Some(
                            Some(Cells::join(&mut rows)).filter(|board| !board.is_other()),
                        );
                    }
                }
                Kind::Rule | Kind::Empty => {}
                _ => break,
            }
            index += 1;
        }
        Some(None)
    }

    /// Moves the next line, which has been peeked at, into `record`.
    fn advance(&mut self, record: &mut Record) -> Kind {
        self.ahead.lines.pop_front().map_or(Kind::Empty, |line| {
            (record.end, record.lines) = (line.span.end, record.lines + line.count);
            match line.kind {
                Kind::Title(_) => record.titles += 1,
                Kind::Row(_) | Kind::Short(_) => record.rows.push(line.span),
                _ => {}
            }
            line.kind
        })
    }

    /// Gives `Some(None)` past the last line.
    fn peek(&mut self, index: usize) -> Option<Option<&Line>> {
        let Block { text, is_all } = self.block;
        while self.ahead.lines.len() <= index && !(is_all && self.ahead.end == text.len()) {
            let (start, mut count) = (self.ahead.end, 1);
            let mut end = start + line_length(&text[start..], is_all)?;
            while is_wrapped(&text[start..end]) && !(is_all && end == text.len()) {
                (end, count) = (end + line_length(&text[end..], is_all)?, count + 1);
            }
            let line = &text[start..end];
            let has = |brackets: &[u8]| {
                line.contains(&brackets[0]) && memmem::find(line, brackets).is_some()
            };
            let (kind, opens, closes) = (self.style.classify(line), has(b"[["), has(b"]]"));
            self.ahead.lines.push_back(Line { kind, span: start..end, count, opens, closes });
            self.ahead.end = end;
        }
        Some(self.ahead.lines.get(index))
    }
}
