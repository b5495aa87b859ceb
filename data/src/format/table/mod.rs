//! Tables: one board a line, or several in the fields of a record.

mod delimiter;
mod header;
mod heading;
mod layout;
mod learn;
mod library;
mod prose;
mod record;
mod split;
mod spread;
mod survey;

pub use layout::TableLayout;
pub use split::{Delimiter, is_cut_short, split};
pub use survey::{Sample, TableSurvey};
