//! The command, run as users run it.

mod answers;
mod arrays;
mod containers;
mod explain;
mod faults;
mod folders;
mod grids;
mod json;
mod keep;
mod leaks;
mod marks;
mod net;
mod output;
mod pairing;
mod records;
mod report;
mod sheets;
mod sizes;
mod solutions;
mod support;
mod tables;
mod unique;
