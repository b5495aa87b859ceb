//! The boards and the contenders that both benchmarks use.

pub mod contenders;
pub mod samples;
