//! Arrow's columns, as Parquet and Python give them.

#[cfg(feature = "parquet")]
mod batch;
#[cfg(feature = "parquet")]
mod parquet;
#[cfg(feature = "parquet")]
mod projection;
#[cfg(feature = "parquet")]
mod row;
mod text;

#[cfg(feature = "parquet")]
pub use parquet::open as open_parquet;
pub use text::{for_each_text, holds_text};
