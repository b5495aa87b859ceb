//! Arrow's columns, as Parquet, Arrow's own files and Python give them.

#[cfg(feature = "parquet")]
mod batch;
#[cfg(feature = "parquet")]
pub mod ipc;
#[cfg(feature = "parquet")]
pub mod parquet;
#[cfg(feature = "parquet")]
mod projection;
#[cfg(feature = "parquet")]
mod row;
#[cfg(feature = "parquet")]
mod sample;
mod text;

pub use text::{for_each_text, holds_text};
