//! Telling a table with bad rows from a text that has boards among its lines.

use std::collections::HashSet;

use super::header;
use super::split::Delimiter;
use super::survey::TableSurvey;
use crate::limits;
use crate::plan::layout::TableFit;
use crate::tree::spread::stem;
use crate::value::{has_run_of_a_row, is_most, is_nearly_all};

impl TableSurvey<'_> {
    /// Whether it is so clearly a table that no other layout need be tried.
    pub fn is_plain(&self) -> bool {
        let records = self.rows.len().saturating_sub(1);
        let is_full = || is_nearly_all(self.board_rows().count(), records) && !self.is_prose();
        // What looks like a header with a colon may be a line of YAML, such as `level: easy`.
        let is_headed = || self.delimiter != Delimiter::Byte(b':') && self.is_headed();
        self.boards() > 0 && (is_full() || is_headed())
    }

    /// Whether most of its rows have a whole board.
    pub fn is_mostly_boards(&self) -> bool {
        is_most(self.boards().min(self.board_rows().count()), self.rows.len().saturating_sub(1))
            && self.boards() > self.damaged()
    }

    /// How well it explains the sample.
    pub fn fit(&self) -> TableFit {
        TableFit {
            boards: self.boards(),
            damaged: self.damaged(),
            has_one_byte_delimiter: !self.delimiter.is_a_run(),
            quoted_grids: (0..self.rows.len()).filter(|&row| self.is_quoted_grid(row)).count(),
            is_prose: !self.is_headed() && self.is_prose(),
        }
    }

    fn is_quoted_grid(&self, row: usize) -> bool {
        let text = self.line(row);
        text.contains(&b'\n') && has_run_of_a_row(text, self.sample.notation.sizes.smallest())
    }

    /// Whether a header says that it is a table, however many of its rows are bad.
    fn is_headed(&self) -> bool {
        let boards = self.board_starts();
        let Some(row) = self.preamble(&boards).header() else { return false };
        let names = boards.iter().filter_map(|&field| self.record(row).get(field));
        let has_usual_name = names.into_iter().any(header::is_usual);
        self.has_usual_width(row)
            && (self.is_csv()
                || has_usual_name && (self.width > 1 || !self.has_title_for_each_board()))
    }

    fn board_rows(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.rows.len()).filter(|&row| self.rows[row].has_board)
    }

    fn width_of(&self, row: usize) -> usize {
        self.record(row).fields.len()
    }

    /// Whether a row is words, which are not divided as the rows with boards are.
    fn is_text(&self, row: usize) -> bool {
        let width = if self.first < self.rows.len() { self.width_of(self.first) } else { 0 };
        !self.rows[row].has_board
            && (width == 1 || self.width_of(row) != width)
            && header::is_text(self.record(row))
    }

    /// Whether the lines with no board are text about boards, and no damaged records.
    fn is_prose(&self) -> bool {
        self.has_title_for_each_board() || self.has_boards_among_sentences()
    }

    /// Whether boards stand alone among many sentences, which differ in more than their numbers.
    fn has_boards_among_sentences(&self) -> bool {
        let is_bare_board = |row: usize| self.rows[row].has_board && self.width_of(row) == 1;
        if (1..self.rows.len()).any(|row| is_bare_board(row - 1) && is_bare_board(row)) {
            return false;
        }
        let is_sentence = |&row: &usize| {
            let words = self.line(row).split(|&byte| byte == b' ').count();
            words >= limits::WORDS_OF_A_SENTENCE && self.is_text(row)
        };
        let sentences: HashSet<Vec<u8>> =
            (0..self.rows.len()).filter(is_sentence).map(|row| stem(self.line(row))).collect();
        sentences.len() > self.board_rows().count() * limits::SENTENCES_FOR_A_BOARD
    }

    fn has_title_for_each_board(&self) -> bool {
        let boards = self.board_rows().count();
        // One title with one board after it is a header.
        if boards <= 1 || !self.board_rows().all(|row| row > 0 && self.is_text(row - 1)) {
            return false;
        }
        let titles = self.board_rows().map(|row| self.line(row - 1));
        // Titles are alike if they differ only by a number.
        let are_alike = titles.clone().map(stem).collect::<HashSet<_>>().len() == 1;
        // A word that comes again and again, such as `timeout`, stands for a lost board.
        let are_distinct = titles.clone().collect::<HashSet<_>>().len() == boards;
        let are_labels =
            titles.clone().all(|title| title.ends_with(b":") || header::is_usual(title));
        (boards >= limits::FEWEST_UNLIKE_TITLES || are_alike) && (are_distinct || are_labels)
    }
}
