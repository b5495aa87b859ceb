//! The command, run as users run it.

mod answers;
mod arrays;
mod company;
mod containers;
mod doors;
mod explain;
mod faults;
mod folders;
mod grids;
mod groups;
mod json;
mod keep;
mod laws;
mod leaks;
#[cfg(unix)]
mod manual;
mod marks;
mod oracle;
mod order;
mod output;
mod pairing;
mod records;
mod recount;
mod report;
mod sheets;
mod sizes;
mod solutions;
mod support;
mod tables;
mod unique;
mod wrappings;
