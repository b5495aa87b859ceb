//! Which columns are worth decoding, where their types and sizes are known before their values.

use std::collections::HashSet;

use super::{Candidate, Omission, ids, select};
use crate::limits::KIB;
use crate::names::Name;
use crate::options::Options;
use crate::value::{BoardShape, Sizes};

/// A column of blobs with more bytes than this on average holds images, unless its name says
/// otherwise.
const LARGEST_VALUE: u64 = 8 * KIB as u64;
/// The same goes for a column of lists with more values than this in a row.
const LONGEST_LIST: u64 = 1024;

/// One column that is no struct, as a file stores it. The sizes are averages.
pub struct Stored {
    pub candidate: Candidate,
    pub is_in_lists: bool,
    /// Whether it has strings or blobs.
    pub is_bytes: bool,
    pub is_string: bool,
    pub bytes_in_a_value: u64,
    pub bytes_in_a_row: u64,
    pub values_in_a_row: u64,
}

impl Stored {
    fn is_large(&self) -> bool {
        self.bytes_in_a_value > LARGEST_VALUE || self.values_in_a_row > LONGEST_LIST
    }

    /// Whether it may be one cell, as a column `r1c1` may.
    fn may_be_a_cell(&self) -> bool {
        !self.is_in_lists && !self.is_large()
    }

    fn may_hold_boards(&self) -> bool {
        self.is_string
            || Name::of(&self.candidate.path).is_strong
            || !self.is_large() && (self.is_bytes || self.is_in_lists)
    }
}

/// For each column, why it is not decoded.
pub fn omissions(columns: &[Stored], options: &Options) -> Vec<Option<Omission>> {
    let candidates: Vec<Candidate> =
        columns.iter().map(|column| column.candidate.clone()).collect();
    let selection = select(&candidates, options);
    let named = candidates.iter().zip(&selection.chosen).filter(|(_, told)| told.is_some());
    // The members of one struct are decoded together, as the role and the text of a turn must be.
    let named_roots: HashSet<_> = named.map(|(candidate, _)| candidate.path.first()).collect();
    let are_all_found = selection.unmatched.is_empty();
    let is_narrowed = options.names_fields() && !options.seeks_puzzle() && are_all_found;
    // The cells of the smallest board are decoded in any case, so that its size can be named.
    let fewest = options.sizes().smallest().fewest_clues().min(BoardShape::SMALLEST.cells());
    let has_cells = columns.iter().filter(|column| column.may_be_a_cell()).count() >= fewest;

    let omission = |(column, is_named): (&Stored, bool)| {
        if is_named
            || has_cells
                && column.may_be_a_cell()
                && is_numbered(column, columns.len(), options.sizes())
        {
            None
        } else if is_narrowed && !named_roots.contains(&column.candidate.path.first()) {
            Some(Omission::NotNamed)
        } else if column.may_hold_boards() || !are_all_found && !column.is_large() {
            // The message about a name that is not there lists every field.
            None
        } else {
            Some(Omission::NoBoards)
        }
    };
    let tags = options.by_field().into_iter().chain(options.on.as_deref());
    let tags: Vec<usize> = tags.flat_map(|name| select::find(&candidates, name)).collect();
    let is_tag = |index: usize| {
        tags.contains(&index) || options.has_answers_apart() && ids::may_be_ids(&candidates[index])
    };
    let are_named =
        selection.chosen.iter().enumerate().map(|(index, told)| told.is_some() || is_tag(index));
    columns.iter().zip(are_named).map(omission).collect()
}

/// Fewer columns than a board has cells are cells only if their names have numbers.
fn is_numbered(column: &Stored, columns: usize, sizes: Sizes) -> bool {
    let has_number = |key: &String| key.contains(|symbol: char| symbol.is_ascii_digit());
    columns >= sizes.smallest().cells() || column.candidate.path.iter().any(has_number)
}
