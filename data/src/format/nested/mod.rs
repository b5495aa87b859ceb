//! Records with lists and objects in them, as JSON and Arrow have.
//!
//! A record is put in a [`Tree`]. [`Keys`] learns from some trees which keys hold boards, and
//! [`Layout`] then turns each tree into rows.

mod keys;
mod layout;
mod leaves;
mod rows;
mod text;
mod tree;
mod walk;

pub use keys::Keys;
pub use layout::{Grouping, Layout, Trouble};
pub use leaves::Scratch;
pub use text::Text;
pub use tree::{Kind, Tree};
pub use walk::key_step;
