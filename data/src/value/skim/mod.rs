//! The quick ways through boards that are whole, and through the words around them.
//!
//! Each looks at a block of bytes at a time, gathers cells in a fixed buffer, and allocates nothing.
//! It gives `None` for anything that it is not sure of, which the reader then takes. Tests hold each
//! to the reader.

mod aligned;
mod flat;
mod grid;
mod list;
mod parted;
#[cfg(test)]
pub mod samples;
mod spread;
#[cfg(test)]
mod tests;
mod words;

pub use flat::{each_flat_board, next_flat_board};
pub use grid::{Margin, SkimmedGrid, grid};
pub use list::{Listed, list, list_of_sixteen, printed_list};
pub use spread::{end_of_fields, fields};
pub use words::{PlainText, Title, plain_text, title};

use super::Notation;

/// Whether boards in this notation can be skimmed as they stand.
#[inline(always)]
pub fn applies(notation: Notation) -> bool {
    notation.sizes.is_classic() && notation.blank.is_none() && notation.offset == 0
}
