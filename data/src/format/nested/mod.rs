//! Records with lists and objects in them, as JSON and Arrow have.
//!
//! A record is put in a [`Tree`]. [`Keys`] learns from some trees which keys hold boards, and
//! [`Layout`] then turns each tree into rows.

mod keys;
mod rows;
mod tree;
mod walk;

pub use keys::Keys;
pub use rows::{Grouping, Layout, Scratch, Trouble};
pub use tree::{Kind, Text, Tree};
pub use walk::key_step;
