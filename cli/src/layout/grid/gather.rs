//! Deciding which rows belong together, so that a lost row spoils one board and shifts no other.

use std::collections::VecDeque;

use memchr::memmem;

use super::line::{Kind, Style, is_wrapped};
use crate::failure::Result;
use crate::input::Input;
use crate::layout::board::{Cells, OTHER_SIDES, Reading};
use crate::limits::KIB;

/// With this many rows on end, the first nine are a grid; with ten, a grid has an extra row.
const TWO_GRIDS: usize = 11;
/// The most lines that may lie between two rows of one grid.
const WIDEST_GAP: usize = 4;

/// A grid with its titles and rules, or a line of boards, or only text.
#[derive(Default)]
pub struct Record {
    /// The line of the first row.
    pub line: u64,
    pub boards: Vec<Reading>,
    pub is_grid: bool,
    pub text: Vec<u8>,
}

struct Ahead {
    kind: Kind,
    number: u64,
    /// Whether it has the `[[` that starts a printed array, or the `]]` that ends one.
    opens: bool,
    closes: bool,
    text: Vec<u8>,
}

pub struct Gatherer<'a, 'b> {
    input: &'a mut Input<'b>,
    style: Style,
    keep_text: bool,
    ahead: VecDeque<Ahead>,
    lines_read: u64,
    /// Whether the last grid had more rows right after it, so that grids have nothing between them.
    is_mid_run: bool,
}

impl<'a, 'b> Gatherer<'a, 'b> {
    pub fn new(input: &'a mut Input<'b>, style: Style, keep_text: bool) -> Self {
        Self { input, style, keep_text, ahead: VecDeque::new(), lines_read: 0, is_mid_run: false }
    }

    pub fn next_record(&mut self) -> Result<Option<Record>> {
        let mut record = Record::default();
        while record.boards.is_empty() && record.text.len() < 64 * KIB {
            let Some(line) = self.peek(0)? else {
                return Ok((!record.text.is_empty()).then_some(record));
            };
            record.line = line.number;
            let is_row = matches!(line.kind, Kind::Row(_));
            if let Some(foreign) = self.other_size()? {
                self.advance(&mut record);
                (record.boards, record.is_grid) = (vec![foreign], true);
            } else if is_row && !self.is_at_separator()? {
                self.gather(&mut record)?;
            } else if let Kind::Boards(boards) = self.advance(&mut record) {
                record.boards = boards;
            }
        }
        // A closing rule and empty lines go with the grid above, and titles with the one below.
        if self.peek(0)?.is_some_and(|line| matches!(line.kind, Kind::Rule)) {
            self.advance(&mut record);
        }
        while record.text.len() < 64 * KIB
            && self.peek(0)?.is_some_and(|line| matches!(line.kind, Kind::Empty))
        {
            self.advance(&mut record);
        }
        Ok(Some(record))
    }

    fn gather(&mut self, record: &mut Record) -> Result<()> {
        let (mut rows, mut widest) = (Vec::with_capacity(9), 0);
        loop {
            let run = self.run_length(0, rows.len())?;
            self.is_mid_run = match rows.len() + run {
                10 => self.is_mid_run || self.is_empty_row(run - 1)?,
                total => total >= TWO_GRIDS,
            };
            let run = if self.is_mid_run { 9 - rows.len() } else { run };
            let closes = self.ahead[run - 1].closes;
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
            || (rows[0].len() != 9 || rows[0].counts_from_zero()) && rows.len() == 10
        {
            rows.remove(0);
            record.line += 1;
        }
        if !rows.is_empty() {
            (record.boards, record.is_grid) = (vec![Cells::join(&mut rows)], true);
        }
        Ok(())
    }

    /// Whether the next row is a spreadsheet's empty one between grids, rather than one of blanks.
    fn is_at_separator(&mut self) -> Result<bool> {
        Ok(self.is_empty_row(0)?
            && match self.run_length(0, 0)? {
                1 | 10 => true,
                run => run > 10 && self.is_empty_row(10)? && !self.is_empty_row(9)?,
            })
    }

    fn is_empty_row(&mut self, index: usize) -> Result<bool> {
        let is_empty =
            |row: &Cells| !row.has_digit() && !row.has_written_blank() && !row.has_stray();
        Ok(self
            .peek(index)?
            .is_some_and(|line| matches!(&line.kind, Kind::Row(row) if is_empty(row))))
    }

    /// The lines and the weight of the gap ahead, if the grid that has `have` rows goes on after it.
    fn gap_within(&mut self, have: usize, widest: usize) -> Result<Option<(usize, usize)>> {
        let (mut lines, mut weight, mut has_title) = (0, 0, false);
        while have < 9 && lines <= WIDEST_GAP {
            match self.peek(lines)?.map(|line| (&line.kind, line.opens)) {
                Some((Kind::Rule, _)) => weight += 1,
                Some((Kind::Empty, _)) => weight += 2,
                Some((Kind::Title(_), _)) => has_title = true,
                Some((Kind::Row(_) | Kind::Short(_), false)) => {
                    let next = self.run_length(lines, have)?;
                    // With rules only between bands, a last band runs on into the next grid's first.
                    let runs_on = (have, next) == (6, 6) && widest > 0;
                    let nears_nine = runs_on || next < 9 && (have + next).abs_diff(9) < 9 - have;
                    // Gaps between grids are wider than those within, of which three rows show one.
                    let is_inner = if has_title {
                        widest == 0 && (8..=9).contains(&(have + next))
                    } else {
                        have <= 3 || widest == 0 || weight <= widest
                    };
                    return Ok((nears_nine && is_inner).then_some((lines, weight)));
                }
                _ => break,
            }
            lines += 1;
        }
        Ok(None)
    }

    /// How many rows there are on end from the line `from`, for a grid that has `have` already.
    fn run_length(&mut self, from: usize, have: usize) -> Result<usize> {
        let mut run = 0;
        while run < TWO_GRIDS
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
        Ok(run)
    }

    /// The board of another size that starts here, if one does.
    fn other_size(&mut self) -> Result<Option<Reading>> {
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
                        return Ok(Some(Cells::join(&mut rows)).filter(|board| !board.is_other()));
                    }
                }
                Kind::Rule | Kind::Empty => {}
                _ => break,
            }
            index += 1;
        }
        Ok(None)
    }

    /// Moves the next line, which has been peeked at, into `record`.
    fn advance(&mut self, record: &mut Record) -> Kind {
        self.ahead.pop_front().map_or(Kind::Empty, |line| {
            record.text.extend(line.text);
            line.kind
        })
    }

    fn peek(&mut self, index: usize) -> Result<Option<&Ahead>> {
        while self.ahead.len() <= index {
            let number = self.lines_read + 1;
            let Some(mut text) = self.input.next_line(number)?.map(<[u8]>::to_vec) else { break };
            self.lines_read += 1;
            while is_wrapped(&text)
                && let Some(more) = self.input.next_line(self.lines_read + 1)?
            {
                text.extend(more);
                self.lines_read += 1;
            }
            let has = |brackets: &[u8]| {
                memchr::memchr(brackets[0], &text).is_some()
                    && memmem::find(&text, brackets).is_some()
            };
            let (kind, opens, closes) = (self.style.classify(&text), has(b"[["), has(b"]]"));
            text.truncate(if self.keep_text { text.len() } else { 0 });
            text.shrink_to(KIB);
            self.ahead.push_back(Ahead { kind, number, opens, closes, text });
        }
        Ok(self.ahead.get(index))
    }
}
