//! What the fuzz targets share. The oracles are those of the library's and the engine's tests.

pub mod command;
#[path = "../../data/tests/engine/dataset.rs"]
pub mod dataset;
#[path = "../../data/tests/engine/fields.rs"]
pub mod fields;
#[path = "../../data/tests/engine/layouts.rs"]
pub mod layouts;
#[path = "../../tests/library/oracle.rs"]
pub mod oracle;
#[path = "../../tests/library/play/script.rs"]
pub mod play;
#[path = "../../data/tests/engine/rules.rs"]
pub mod rules;
#[path = "../../data/tests/engine/same.rs"]
pub mod same;
#[path = "../../tests/library/samples.rs"]
pub mod samples;
#[path = "../../tests/library/moves/script.rs"]
pub mod script;
#[path = "../../data/tests/engine/size.rs"]
pub mod size;
