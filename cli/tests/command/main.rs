//! The command, run as users run it.

mod arrays;
mod containers;
mod faults;
mod grids;
mod json;
mod keep;
mod report;
mod support;
mod tables;
