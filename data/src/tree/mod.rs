//! One value of any depth, from JSON, from Arrow, from a string that holds JSON or from Python.
//!
//! Each of those pushes its values into a [`Tree`], and closes each list and object. Closing decides
//! what it is: a board, a row, several records, a conversation or the parts of one message.

mod builder;
mod chat;
mod close;
pub mod json;
pub mod likeness;
mod logs;
pub mod nesting;
mod node;
mod reading;
mod sampled;
pub mod spread;
mod string;
mod text;
mod whole;

pub use builder::Builder;
#[cfg(feature = "parquet")]
pub use chat::ROLE_KEYS;
pub use chat::{CONTENT_KEYS, Unspoken};
pub use likeness::Likeness;
pub use node::{CellForm, Kind, Tree};
pub use sampled::SampledValue;
pub use string::{read_counting, read_string};
pub use text::Text;
