//! What a list or an object in nested data stands for: a row, a board, or several of them.

use crate::names::Name;
use crate::value::{BoardShape, Notation, Sizes, is_nearly_a_board, read_text};

/// A string of no more bytes than this is one cell, as `5.0` is.
pub const LONGEST_CELL: usize = 3;
/// With so many letters other than `x`, a string is a word and no row.
const LETTERS_OF_A_WORD: usize = 4;
/// Fewer strings than this, if they are not a board, are more likely answers that went wrong.
pub const FEWEST_ROWS: usize = 5;
/// An object with this many lists, objects or boards, and little else, is a map from ids.
pub const FEWEST_IN_A_MAP: usize = 32;
/// So many keys of such an object are searched for one that gives a role.
const KEYS_SEARCHED: usize = 256;
/// A list of at most this many items, within a list, is a record whose fields have numbers.
pub const LONGEST_TUPLE: usize = 8;

/// A string of so many bytes is not a row, and a list with one is not a board. It is seven for
/// each cell of a row, and never under 64.
#[inline]
pub fn long_text(sizes: Sizes) -> usize {
    (7 * sizes.largest().side()).max(BoardShape::CLASSIC.fewest_cells())
}

/// Lists of small numbers are common, so only one of about as many items as a board has cells is
/// taken for a damaged board.
pub fn is_about_a_board(items: usize, sizes: Sizes) -> bool {
    sizes.shapes().any(|shape| is_nearly_a_board(items, shape.side()))
}

/// What one item of a list could be a part of.
#[derive(Clone, Copy, PartialEq)]
pub enum ItemKind {
    Null,
    Cell,
    Row,
    /// A board of its own, whole or damaged, or a text that is long enough for one.
    Board,
    Other,
}

impl ItemKind {
    pub fn of_text(text: &[u8], notation: Notation) -> Self {
        let is_digit = |byte: u8| notation.shape().digit_of(byte).is_some();
        let is_letter =
            |byte: &&u8| byte.is_ascii_alphabetic() && !b"xX".contains(byte) && !is_digit(**byte);
        // A small board is no longer than a row may be.
        let is_a_small_board = |length: usize| {
            length >= notation.sizes.smallest().cells() && read_text(text, notation).is_board()
        };
        let letters = || notation.with_dots(text).iter().filter(is_letter).count();
        match text.len() {
            ..=LONGEST_CELL => Self::Cell,
            length if length >= long_text(notation.sizes) || is_a_small_board(length) => {
                Self::Board
            }
            _ if letters() < LETTERS_OF_A_WORD => Self::Row,
            _ => Self::Other,
        }
    }
}

/// What a list stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum ListKind {
    /// One row, or a few small values.
    Row,
    BoardOfRows,
    BoardOfCells,
    /// Several boards or records.
    Many,
}

/// The items of one list, counted by what they are.
#[derive(Default)]
pub struct Census {
    pub items: usize,
    nulls: usize,
    /// Nulls count as cells too, since a null may be a blank.
    cells: usize,
    rows: usize,
    boards: usize,
}

impl Census {
    #[inline]
    pub fn add(&mut self, item: ItemKind) {
        self.items += 1;
        self.nulls += usize::from(item == ItemKind::Null);
        self.cells += usize::from(matches!(item, ItemKind::Null | ItemKind::Cell));
        self.rows += usize::from(item == ItemKind::Row);
        self.boards += usize::from(item == ItemKind::Board);
    }

    /// `is_flat` if none of the items has values within it.
    pub fn list(&self, is_flat: bool, sizes: Sizes) -> ListKind {
        let Self { items, nulls, cells, rows, boards } = *self;
        let is_short = items <= BoardShape::WIDEST;
        // The cells of the smallest board are no more than a row of a large one.
        let is_a_small_board =
            || items > sizes.largest().side() + 1 && is_about_a_board(items, sizes);
        if boards > 0 {
            ListKind::Many
        } else if is_short && rows * 2 > items {
            ListKind::BoardOfRows
        } else if is_short && cells * 2 >= items && !is_a_small_board() {
            if is_flat { ListKind::Row } else { ListKind::Many }
        } else if cells * 2 > items && (nulls < items || sizes.with_cells(items).is_some()) {
            ListKind::BoardOfCells
        } else {
            ListKind::Many
        }
    }
}

/// Whether an object is a map from ids to boards or records. `small` of its members are scalars.
pub fn is_map(members: usize, small: usize, keys: impl Iterator<Item = String>) -> bool {
    // `puzzle_17` is an id, and `puzzle` is the name of a field.
    let gives_role = |key: String| {
        !key.contains(|symbol: char| symbol.is_ascii_digit()) && Name::hint_of(&key).is_some()
    };
    members >= FEWEST_IN_A_MAP && small * 2 < members && !keys.take(KEYS_SEARCHED).any(gives_role)
}
