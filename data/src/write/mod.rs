//! Writing chosen records out again, in the format that they came in.

mod aligned;
mod arrays;
mod descriptions;
mod destination;
mod directory;
mod document;
mod file;
mod folder;
mod harm;
mod keep;
mod mask;
mod offsets;
mod partition;
mod rows;
#[cfg(feature = "parquet")]
mod tables;
mod text;
mod unfinished;

pub use harm::expect_no_harm;
pub use keep::{Ending, Keeper};
pub use mask::Keep;
pub use unfinished::Remover;

/// Where the bytes of a copy go.
pub type Sink<'a> = &'a mut (dyn std::io::Write + Send);

/// An object of JSON whose values stay as they were written, with their keys in their order.
type RawObject = std::collections::BTreeMap<String, Box<serde_json::value::RawValue>>;
