//! Putting runs of cells together as boards.

use crate::value::{Damage, Excerpt, Notation, Reading, read_text};

/// In place of a cell that is left empty, which goes with any other blank.
const EMPTY: u8 = b' ';
/// In place of a number that is no cell.
const STRAY: u8 = b'#';
/// The token 10, which an offset can make a cell.
const TEN: u8 = b':';
/// Rows that are held: two grids, for a header or a draft to be told from the last.
const MOST_ROWS: usize = 32;

/// Cells with nothing but punctuation between them. The first 82 are held.
pub struct Run {
    cells: [u8; 82],
    len: usize,
    singles: usize,
    /// The length of its tokens of several cells, and whether they differ in that.
    width: usize,
    is_uneven: bool,
    /// Where the last bracket or slash was, and what lengths the parts so far have had.
    part_start: usize,
    rows: usize,
    other_parts: usize,
    /// Whether it ends with a comma.
    pub is_dangling: bool,
}

impl Default for Run {
    fn default() -> Self {
        Self {
            cells: [0; 82],
            len: 0,
            singles: 0,
            width: 0,
            is_uneven: false,
            part_start: 0,
            rows: 0,
            other_parts: 0,
            is_dangling: false,
        }
    }
}

impl Run {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub fn push_single(&mut self, cell: u8) {
        self.cells[self.len.min(81)] = cell;
        (self.len, self.singles, self.is_dangling) = (self.len + 1, self.singles + 1, false);
    }

    pub fn push_empty(&mut self) {
        self.push_single(EMPTY);
    }

    pub fn push_token(&mut self, mut token: &[u8]) {
        // Bold in Markdown, a number such as `5.0`, or the end of a sentence.
        token =
            token.strip_prefix(b"**").filter(|rest| rest.first() != Some(&b'*')).unwrap_or(token);
        token = token
            .strip_suffix(b".")
            .filter(|rest| {
                rest.ends_with(b"**") || matches!(rest.len(), 1 | 81) || rest.len() == self.width
            })
            .unwrap_or(token);
        token =
            token.strip_suffix(b"**").filter(|rest| rest.last() != Some(&b'*')).unwrap_or(token);
        match token {
            [] => {}
            &[cell] | &[cell @ b'1'..=b'9', b'.', b'0'] if self.width == 0 || token.len() == 1 => {
                self.push_single(cell)
            }
            b"0.0" if self.width == 0 => self.push_single(b'0'),
            b"10" if self.width == 0 => self.push_single(TEN),
            [b'0'..=b'9' | b'-', b'0'..=b'9'] if self.width == 0 => self.push_single(STRAY),
            _ => {
                self.is_uneven |= self.width != 0 && self.width != token.len();
                for (index, &cell) in token.iter().take(82).enumerate() {
                    self.cells[(self.len + index).min(81)] = cell;
                }
                (self.len, self.width, self.is_dangling) =
                    (self.len + token.len(), token.len(), false);
            }
        }
    }

    /// At a bracket, a slash, or a line end within brackets.
    pub fn end_part(&mut self) {
        match self.len - std::mem::replace(&mut self.part_start, self.len) {
            9 => self.rows += 1,
            0 | 1 => {}
            _ => self.other_parts += 1,
        }
    }

    fn held(&self) -> &[u8] {
        &self.cells[..self.len.min(82)]
    }

    fn has_digit(&self) -> bool {
        self.held().iter().any(u8::is_ascii_digit)
    }
}

#[derive(Clone, Copy)]
struct Row {
    cells: [u8; 12],
    len: usize,
    /// Whether words share its line.
    is_in_a_sentence: bool,
    /// Whether it has no digit and no dot: it is a row only if the grid needs it.
    may_be_a_rule: bool,
    is_after_a_gap: bool,
}

impl Row {
    fn counts_up(&self) -> bool {
        self.len == 9
            && (self.cells.starts_with(b"123456789") || self.cells.starts_with(b"012345678"))
    }
}

pub struct Grids {
    notation: Notation,
    last: Option<Reading>,
    whole: u64,
    rows: Vec<Row>,
    /// Where the rows of this line start, and what else it has had.
    line_start: usize,
    has_word: bool,
    has_fence: bool,
    is_other_unit: bool,
    is_after_a_gap: bool,
}

impl Grids {
    pub fn new(notation: Notation) -> Self {
        let (has_word, has_fence, is_other_unit, is_after_a_gap) = Default::default();
        Self {
            notation,
            last: None,
            whole: 0,
            rows: Vec::new(),
            line_start: 0,
            has_word,
            has_fence,
            is_other_unit,
            is_after_a_gap,
        }
    }

    #[inline(always)]
    pub fn note_word(&mut self, is_other_unit: bool) {
        self.has_word = true;
        self.is_other_unit |= is_other_unit;
    }

    pub fn note_fence(&mut self) {
        self.has_fence = true;
    }

    #[inline(always)]
    pub fn end_run(&mut self, run: &mut Run) {
        // A few cells are the start of a row only on a line of their own, within a grid.
        if run.len >= 7 || run.len > 1 && !self.has_word && !self.rows.is_empty() {
            self.take_run(run);
        }
        if run.len > 0 {
            (run.len, run.singles, run.width, run.is_uneven) = (0, 0, 0, false);
            (run.part_start, run.rows, run.other_parts) = (0, 0, 0);
        }
        run.is_dangling = false;
    }

    fn take_run(&mut self, run: &mut Run) {
        if run.is_dangling && matches!(run.len, 8 | 80) {
            run.push_empty();
        }
        run.end_part();
        let (has_digit, is_dots) = (run.has_digit(), run.held().iter().all(|&cell| cell == b'.'));
        let is_blank = || !has_digit && !is_dots;
        if has_digit && (run.len > 27 || run.rows >= 2) || is_dots && run.len == 81 {
            self.close();
            let is_even = !run.is_uneven
                && (run.width == 0 || run.singles == 0)
                && (run.rows == 0 || run.other_parts == 0);
            let reading = match run.len {
                81 if is_even => self.read(run.cells[..81].iter().copied(), true),
                81 => Reading::Damaged(Damage::Described("its rows are not all of nine cells")),
                cells => {
                    Reading::Damaged(Damage::Length { cells: cells as u32, zeros_lost: false })
                }
            };
            self.found(reading);
        } else if !self.is_other_unit
            && (if run.len < 7 { has_digit && self.rows.len() < 9 } else { run.len <= 12 })
            && (run.len == 9 || !is_blank())
        {
            if self.rows.len() == MOST_ROWS {
                self.rows.drain(..9);
                self.line_start = self.line_start.saturating_sub(9);
            }
            let mut cells = [0; 12];
            cells[..run.len].copy_from_slice(run.held());
            let is_after_a_gap = std::mem::take(&mut self.is_after_a_gap);
            self.rows.push(Row {
                cells,
                len: run.len,
                is_in_a_sentence: false,
                may_be_a_rule: is_blank(),
                is_after_a_gap,
            });
        }
    }

    #[inline]
    pub fn end_line(&mut self) {
        let (has_word, has_fence) =
            (std::mem::take(&mut self.has_word), std::mem::take(&mut self.has_fence));
        self.is_other_unit = false;
        if self.rows.len() > self.line_start {
            self.rows[self.line_start..].iter_mut().for_each(|row| row.is_in_a_sentence = has_word);
        } else if !self.rows.is_empty() {
            // Empty lines and rules may lie within a grid, until it has its nine rows.
            self.is_after_a_gap = true;
            let rows = self
                .rows
                .iter()
                .enumerate()
                .filter(|(index, row)| !(row.may_be_a_rule || *index == 0 && row.counts_up()));
            if has_word || has_fence || rows.count() >= 9 {
                self.close();
            }
        }
        self.line_start = self.rows.len();
    }

    fn found(&mut self, reading: Reading) {
        self.whole += u64::from(reading.is_board());
        self.last = Some(reading);
    }

    /// `are_numbers` if an offset applies.
    fn read(&self, cells: impl Iterator<Item = u8>, are_numbers: bool) -> Reading {
        let mut text = [0; 81];
        text.iter_mut().zip(cells).for_each(|(slot, cell)| *slot = cell);
        let offset = self.notation.offset;
        if are_numbers && offset != 0 && text.contains(&TEN) {
            text = text.map(|cell| {
                Some(cell.wrapping_add_signed(-offset.max(-127)))
                    .filter(u8::is_ascii_digit)
                    .unwrap_or(STRAY)
            });
        }
        if let Some(cell) = text.iter().position(|&cell| cell == STRAY || cell == TEN) {
            return Reading::Damaged(Damage::Stray {
                cell: cell as u32,
                text: Excerpt::new(b"a longer number"),
            });
        }
        let blank = text.iter().copied().find(|cell| b"xX?_*-".contains(cell)).unwrap_or(b'.');
        match read_text(&text.map(|cell| if cell == EMPTY { blank } else { cell }), self.notation) {
            // Among words a mark is a blank if it is used as one, whatever the other values use.
            Reading::Board(digits, Some(_))
                if digits.iter().filter(|&&digit| digit == 0).count() > 1 =>
            {
                Reading::Board(digits, None)
            }
            Reading::Other(damage) => Reading::Damaged(damage),
            reading => reading,
        }
    }

    /// Ends the rows so far, which are a board if they are enough.
    fn close(&mut self) {
        let mut all = std::mem::take(&mut self.rows);
        if all.len() >= 2 {
            let hard = all.iter().filter(|row| !row.may_be_a_rule).count();
            let is_used = |mark: u8, rows: &[Row]| {
                rows.iter().any(|row| !row.may_be_a_rule && row.cells.contains(&mark))
            };
            let marks: Vec<u8> = b"xX?_*- "
                .iter()
                .copied()
                .filter(|&mark| hard < all.len() && hard < 9 && is_used(mark, &all))
                .collect();
            all.retain(|row| !row.may_be_a_rule || marks.contains(&row.cells[0]));
            self.close_rows(without_strangers(&all));
        }
        all.clear();
        (self.rows, self.line_start, self.is_after_a_gap) = (all, 0, false);
    }

    fn close_rows(&mut self, rows: &[Row]) {
        // A label is a number that counts up, or a bullet, before the nine cells of every row.
        let is_labelled = |(index, row): (u8, &Row)| {
            row.len == rows[0].len
                && (10..=11).contains(&row.len)
                && (row.cells[0] == rows[0].cells[0].wrapping_add(index)
                    || b"-*".contains(&row.cells[0]))
        };
        let label = if (0..).zip(rows).all(is_labelled) {
            rows.first().map_or(0, |row| row.len - 9)
        } else {
            0
        };
        let whole = rows.iter().filter(|row| row.len == label + 9).count();
        if whole < 2 && rows.iter().filter(|row| row.len >= 7).count() < 5 {
            return;
        }
        if rows.len().is_multiple_of(9) && whole == rows.len() {
            for grid in rows.chunks(9) {
                self.found(
                    self.read(
                        grid.iter().flat_map(|row| &row.cells[label..row.len]).copied(),
                        false,
                    ),
                );
            }
            return;
        }
        let damage = match rows.iter().position(|row| row.len != label + 9) {
            Some(row) if rows.len() == 9 => {
                Damage::Row { row: row as u32, cells: rows[row].len as u32 }
            }
            _ => Damage::Rows(rows.len() as u32),
        };
        self.found(Reading::Damaged(damage));
    }

    pub fn finish(mut self) -> (Option<Reading>, u64) {
        self.end_line();
        self.close();
        (self.last, self.whole)
    }
}

/// Without a header of column numbers, a row quoted in the sentence before or after a grid, or a
/// draft that broke off before it.
fn without_strangers(rows: &[Row]) -> &[Row] {
    let is_apart = |row: &Row, next: &Row| row.is_in_a_sentence && !next.is_in_a_sentence;
    let has_gaps = |rows: &[Row]| rows.iter().any(|row| row.is_after_a_gap);
    match rows {
        _ if rows.len().is_multiple_of(9) => rows,
        [.., before, last]
            if rows.len() == 10
                && (is_apart(last, before) || last.is_after_a_gap && !has_gaps(&rows[1..9])) =>
        {
            &rows[..9]
        }
        [first, second, ..]
            if first.counts_up() && second.len > 9
                || rows.len() > 9 && (first.counts_up() || is_apart(first, second)) =>
        {
            if rows.len() == 11 { without_strangers(&rows[1..]) } else { &rows[1..] }
        }
        _ if rows.len() > 9
            && rows[rows.len() - 9].is_after_a_gap
            && !has_gaps(&rows[rows.len() - 8..]) =>
        {
            &rows[rows.len() - 9..]
        }
        _ => rows,
    }
}
