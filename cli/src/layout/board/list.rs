//! Boards as lists: 81 cells, or nine rows that are lists or strings.

use super::{Cells, Damage, Line, Reading, read_text};

/// A value of JSON or Parquet.
pub enum Item {
    Null,
    Number(f64),
    /// A string of one character, which is too common to allocate for.
    Char(char),
    Text(String),
    /// A short list of scalars, which may turn out to be a row.
    Row(Vec<Item>),
    /// A value that can be no part of a board.
    Whole(Box<Reading>),
}

impl Item {
    /// No row is longer than this, in cells.
    const WIDEST_ROW: usize = 25;

    pub fn text(text: &str) -> Self {
        let mut symbols = text.chars();
        if let (Some(symbol), None) = (symbols.next(), symbols.next()) {
            return Self::Char(symbol);
        }
        match (text.len() > Self::WIDEST_ROW).then(|| read_text(text.as_bytes())) {
            Some(reading) if !reading.is_other() || text.len() > 80 => {
                Self::Whole(Box::new(reading))
            }
            _ => Self::Text(text.to_owned()),
        }
    }

    pub fn list(items: Vec<Self>, offset: i8) -> Self {
        let is_scalar = |item: &Self| match item {
            Self::Text(text) => text.len() <= 3,
            _ => !matches!(item, Self::Row(_) | Self::Whole(_)),
        };
        if items.len() <= Self::WIDEST_ROW
            && items.iter().filter(|item| is_scalar(item)).count() * 2 >= items.len()
            && !items.iter().any(|item| matches!(item, Self::Row(_)))
        {
            Self::Row(items)
        } else {
            Self::Whole(Box::new(read_list(&items, offset)))
        }
    }

    pub fn other(description: &str) -> Self {
        Self::Whole(Box::new(Reading::Other(Damage::Described(format!(
            "{description}, expected a board"
        )))))
    }

    /// Whether it is a board, whole or damaged.
    pub fn is_like_a_board(&self) -> bool {
        matches!(self, Self::Whole(reading) if !reading.is_other())
    }

    pub fn into_reading(self, offset: i8) -> Reading {
        match self {
            Self::Null => Reading::Other(Damage::Null),
            Self::Number(number @ 1e40..1e81) => {
                Reading::Damaged(Damage::Number(format!("{number:.5e}")))
            }
            Self::Number(number) => Reading::Other(Damage::not_a_board(&number.to_string())),
            Self::Char(symbol) => read_text(symbol.encode_utf8(&mut [0; 4]).as_bytes()),
            Self::Text(text) => read_text(text.as_bytes()),
            Self::Row(items) => read_list(&items, offset),
            Self::Whole(reading) => *reading,
        }
    }
}

fn read_list(items: &[Item], offset: i8) -> Reading {
    let row = |item: &Item| match item {
        Item::Row(items) => Some(cells(items, offset)),
        Item::Text(text) if text.len() > 3 => match Line::read(text) {
            Line::Cells(row) | Line::RowOrRule(row) => Some(row),
            Line::Rule => None,
        },
        _ => None,
    };
    if items.is_empty() {
        return Reading::Other(Damage::Empty);
    }
    let rows: Vec<Option<Cells>> = items.iter().take(Item::WIDEST_ROW + 1).map(row).collect();
    if rows.iter().flatten().count() * 2 > items.len() {
        return Cells::join(
            &mut rows.into_iter().map(Option::unwrap_or_default).collect::<Vec<_>>(),
        );
    }
    match cells(items, offset).into_reading() {
        // Lists of small numbers are common, so only one of nearly the right length is suspect.
        Reading::Damaged(damage) if !damage.is_foreign() && !(72..=90).contains(&items.len()) => {
            Reading::Other(damage)
        }
        Reading::Damaged(Damage::Length { cells, .. }) => {
            Reading::Damaged(Damage::Length { cells, zeros_lost: false })
        }
        reading => reading,
    }
}

fn cells(items: &[Item], offset: i8) -> Cells {
    let mut cells = Cells::default();
    for item in items {
        match item {
            Item::Null | Item::Char(' ') => cells.push_empty(),
            Item::Number(number) => cells.push_number(*number, offset),
            Item::Char(symbol) => cells.push_char(*symbol),
            Item::Text(text) => cells.push_token(text.trim()),
            Item::Row(_) | Item::Whole(_) => cells.push_word("…"),
        }
    }
    cells
}
