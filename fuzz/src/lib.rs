//! What the fuzz targets share. The oracles are those of the library's tests.

pub mod command;
#[path = "../../tests/library/oracle.rs"]
pub mod oracle;
#[path = "../../tests/library/samples.rs"]
pub mod samples;
#[path = "../../tests/library/moves/script.rs"]
pub mod script;
