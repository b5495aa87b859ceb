//! Records with lists and objects in them, as JSON and Arrow have.
//!
//! A record is put in a [`Tree`](crate::tree::Tree), in which each list that is a board is one value.
//! [`Keys`] samples some trees, and [`Layout`] plans from that which keys are columns. For each
//! tree, `leaves` then finds the values of the columns, `records` says which of them belong
//! together, and `rows` adds them to a sheet.

mod keys;
mod layout;
mod leaves;
mod records;
mod rows;
mod walk;

pub use keys::Keys;
pub use layout::{Grouping, TreeLayout, Trouble};
pub use leaves::TreeScratch;
#[cfg(feature = "parquet")]
pub use rows::write_tag;
pub use rows::{StretchStart, TreeOrigin};
