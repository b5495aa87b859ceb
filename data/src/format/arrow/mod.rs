//! Arrow's columns, as Parquet, Arrow's own files and Python give them.

mod batch;
mod columns;
pub mod ipc;
mod lines;
pub mod parquet;
mod projection;
mod row;
mod sample;
mod text;
mod unknown_type;

pub use text::{for_each_text, holds_text};
