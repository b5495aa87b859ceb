//! What the second step gives: rows, and the rules, titles and empty lines between them.

use std::ops::Range;

use crate::value::BoardShape;
use crate::value::cells::{Cell, CellSum, Cells};

#[derive(Clone, Debug)]
pub struct Piece {
    pub kind: PieceKind,
    /// Where it is in the text.
    pub span: Range<usize>,
}

#[derive(Clone, Debug)]
pub enum PieceKind {
    Row(Row),
    /// A line of words.
    Title,
    Rule,
    Empty,
}

/// Cells that stand together. Most are a row of a grid, and `fit` says which are not.
#[derive(Clone, Debug)]
pub struct Row {
    pub cells: Cells,
    pub fit: Fit,
    pub company: Company,
    /// Whether a label such as `Row 3` comes before it.
    pub is_labelled: bool,
    /// Whether it comes right after the `[[` or the fence that starts a board.
    pub opens: bool,
    /// Whether the `]]` or the fence that ends a board comes right after it.
    pub closes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fit {
    /// A row, whole or damaged.
    Row,
    /// A whole board in one piece, or a damaged one.
    Board,
    /// A few cells, which are a damaged row within a grid, and a title elsewhere.
    Short,
    /// One symbol throughout, as in `---------`. It is a rule, unless that symbol is the blank.
    BlanksOrRule(Cell),
    /// Too many strays for a row: a title, or a row of a larger board.
    Unlike,
}

/// Whether words stand beside some cells, on their line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Company {
    Alone,
    AfterWords,
    BeforeWords,
}

/// On a line of their own, more than half of a row's cells are a row.
pub fn fewest_in_a_row(shape: BoardShape) -> usize {
    shape.side() / 2 + 1
}

/// Sentences have short lists of numbers in them, so there a row must be nearly whole: 7 cells of 9,
/// and all 4 of 4.
pub fn fewest_among_words(shape: BoardShape) -> usize {
    (shape.side() - shape.side() / 4).max(4)
}

/// Whether rows are too few to be a board that was cut short: under two whole ones, and under half
/// a grid of nearly whole ones. So `row 3 is 1 9 8 3 4 2 5 6 7` is no damaged board.
pub fn is_a_fragment(whole_rows: usize, nearly_whole_rows: usize, shape: BoardShape) -> bool {
    whole_rows < 2 && nearly_whole_rows <= shape.side() / 2
}

impl Piece {
    pub fn row(&self) -> Option<&Row> {
        match &self.kind {
            PieceKind::Row(row) => Some(row),
            _ => None,
        }
    }

    /// Whether it may be blanks or a rule.
    pub fn is_in_doubt(&self) -> bool {
        self.row().is_some_and(|row| matches!(row.fit, Fit::BlanksOrRule(_)))
    }

    /// Decides a piece that may be blanks or a rule, by whether its symbol is a blank in this text.
    pub fn settle(&mut self, shape: BoardShape, is_blank: impl Fn(Cell) -> bool) {
        if let PieceKind::Row(row) = &mut self.kind
            && let Fit::BlanksOrRule(symbol) = row.fit
        {
            row.fit = if row.cells.len() == shape.cells() { Fit::Board } else { Fit::Row };
            if !is_blank(symbol) {
                self.kind = PieceKind::Rule;
            }
        }
    }
}

impl Row {
    pub fn alone(cells: Cells, fit: Fit) -> Self {
        Self {
            cells,
            fit,
            company: Company::Alone,
            is_labelled: false,
            opens: false,
            closes: false,
        }
    }

    /// Whether it has no words and no label beside it.
    pub fn is_bare(&self) -> bool {
        self.company == Company::Alone && !self.is_labelled
    }

    /// Its cells, less the first if they are one too many.
    pub fn without_label(&self, shape: BoardShape) -> &[Cell] {
        &self.cells[usize::from(self.cells.len() == shape.side() + 1)..]
    }

    pub fn is_all_empty_fields(&self) -> bool {
        self.cells.iter().all(|&cell| cell == Cell::EMPTY)
    }

    /// Whether it could name the columns by letters.
    pub fn is_all_strays(&self) -> bool {
        self.cells.iter().all(|&cell| cell == Cell::WORD || cell == Cell::EMPTY)
    }

    /// Whether it could number the columns, from 0 as pandas does or from 1, after one corner cell.
    pub fn counts_up(&self, shape: BoardShape) -> bool {
        let Some(corner @ (0 | 1)) = self.cells.len().checked_sub(shape.side()) else {
            return false;
        };
        let counts_from = |start: u8| {
            self.cells[corner..]
                .iter()
                .zip(start..)
                .all(|(&cell, digit)| cell == Cell::of_digit(digit))
        };
        counts_from(0) || counts_from(1)
    }

    /// Whether it only names the digits, as in "each row must have 1, 2, 3, 4".
    pub fn lists_the_digits(&self, shape: BoardShape) -> bool {
        self.company != Company::Alone && !self.is_labelled && self.counts_up(shape)
    }

    /// Whether it numbers the columns above a row that has a label, and has none itself.
    pub fn is_header_above(&self, next: &Self, shape: BoardShape) -> bool {
        let has_label = |row: &Self| {
            row.is_labelled || row.cells.len() > shape.side() && row.cells[0] != Cell::EMPTY
        };
        has_label(next) && !has_label(self) && self.counts_up(shape)
    }

    /// Whether it can be left out, where it is the first of one row too many.
    pub fn is_spare_above(&self, next: &Self, shape: BoardShape) -> bool {
        let is_a_title = self.cells.len() != shape.side() && self.cells.len() != next.cells.len();
        let is_quoted = self.company != Company::Alone && next.company == Company::Alone;
        is_a_title || is_quoted || self.counts_up(shape) || self.is_all_empty_fields()
    }
}

impl Fit {
    /// `None` for a rule or an ornament. `is_ruled` says that the line has a stroke such as `+`.
    pub fn of(cells: &Cells, shape: BoardShape, is_ruled: bool) -> Option<Self> {
        let is_written =
            |cell: Cell| cell.is_digit() | (cell == Cell::ZERO) | (cell == Cell::NUMBER);
        if !cells.has(is_written) {
            return Self::of_symbols(cells, shape, is_ruled);
        }
        Some(match cells.len() {
            len if len > shape.most_in_a_row() && is_like_a_board(cells, shape) => Self::Board,
            len if len > shape.most_in_a_row() => Self::Unlike,
            len if len >= fewest_in_a_row(shape) && is_like_a_row(cells, shape) => Self::Row,
            len if len < fewest_in_a_row(shape) && !cells.has(Cell::is_stray) => Self::Short,
            _ => Self::Unlike,
        })
    }

    /// The same for cells with no digit among them.
    fn of_symbols(cells: &Cells, shape: BoardShape, is_ruled: bool) -> Option<Self> {
        let symbol = *cells.last()?;
        let label = usize::from(cells.len() == shape.side() + 1 && cells[0] != symbol);
        let count = cells.len() - label;
        let is_one_symbol = cells[label..].iter().all(|&cell| cell == symbol)
            && (symbol != Cell::WORD || cells.has_one_unknown_mark(label));
        // A trailing delimiter adds an empty field.
        let is_exact = count == shape.side()
            || count == shape.cells()
            || count == shape.side() + 1 && symbol == Cell::EMPTY;
        match symbol {
            _ if !is_one_symbol => None,
            Cell::DOT if count == shape.cells() => Some(Self::Board),
            Cell::DOT if count > shape.most_in_a_row() => Some(Self::Unlike),
            Cell::DOT if count < fewest_in_a_row(shape) => Some(Self::Short),
            Cell::DOT => Some(Self::Row),
            _ => (is_exact && !is_ruled).then_some(Self::BlanksOrRule(symbol)),
        }
    }
}

/// A row of the right length may have a third of its cells wrong, and any other just one.
fn is_like_a_row(cells: &Cells, shape: BoardShape) -> bool {
    let words = cells.count(|cell| cell == Cell::WORD);
    // The first cell may be a label.
    let rest = &cells[1..];
    let is_a_date = || rest.contains(&Cell::ZERO) && rest.iter().any(|cell| cell.is_mark());
    let is_near = cells.len().abs_diff(shape.side()) <= 1;
    let has_few_strays = if cells.len() == shape.side() {
        words * 3 <= cells.len()
    } else {
        words <= 1 && !is_a_date()
    };
    has_few_strays || is_near && cells.has_one_unknown_mark(1)
}

fn is_like_a_board(cells: &Cells, shape: BoardShape) -> bool {
    let has_a_long_stretch =
        || cells.split(|cell| cell.is_stray()).any(|stretch| stretch.len() > shape.most_in_a_row());
    !cells.is_a_date() && (!cells.has(Cell::is_stray) || has_a_long_stretch())
        || !matches!(cells.outcome(), CellSum::Other(_))
}
