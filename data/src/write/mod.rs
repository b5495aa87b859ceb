//! Writing chosen records out again, in the format that they came in.

mod aligned;
mod arrays;
#[cfg(feature = "parquet")]
mod columns;
mod destination;
mod directory;
mod file;
mod keep;
mod mask;
mod text;

pub use destination::would_harm;
pub use keep::Keeper;
pub use mask::Keep;
