//! Formats: from bytes to sheets. They show their fields to the plan, and give no role themselves.

#[cfg(feature = "parquet")]
pub mod arrow;
pub mod beside;
mod detect;
mod embedded;
mod grid;
mod json;
mod nested;
pub mod npy;
mod placed;
pub mod reader;
mod refused;
mod suffix;
mod table;
mod text;

pub use detect::open;
pub use suffix::broken_promise;
