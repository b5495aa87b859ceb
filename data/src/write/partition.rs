//! Folders such as `split=train`, in which Hive, Spark and others keep the value of a column.

use crate::failure::{Result, refuse};
use crate::place::Label;
use crate::plan::Plan;

/// What Hive writes for a null.
const NULL: &str = "__HIVE_DEFAULT_PARTITION__";

/// The keys of the folders around a file, each with its value unless that is null.
#[derive(Default)]
pub struct Partition(Vec<(String, Option<String>)>);

impl Partition {
    /// For a file at this path within a dataset.
    pub fn of(path: &str) -> Self {
        let mut folders = path.split(std::path::is_separator);
        folders.next_back();
        let pairs = folders.filter_map(|folder| folder.split_once('='));
        let pairs = pairs.filter(|(key, _)| !key.is_empty());
        Self(
            pairs
                .map(|(key, value)| (decode(key), (value != NULL).then(|| decode(value))))
                .collect(),
        )
    }

    pub fn keys(&self) -> impl Iterator<Item = &String> {
        self.0.iter().map(|(key, _)| key)
    }

    #[cfg(feature = "parquet")]
    pub fn value(&self, key: &str) -> Option<&str> {
        self.0.iter().rfind(|(own, _)| own == key)?.1.as_deref()
    }

    /// Text is copied byte for byte, so it can get no new field. Bare boards are not a table,
    /// and have no columns to lose.
    pub fn expect_among_fields(&self, plan: &Plan) -> Result<()> {
        let names = plan.labels().filter_map(|label| match label {
            Label::Name(name) => Some(&**name),
            _ => None,
        });
        let is_lost = |key: &&String| names.clone().all(|name| name != *key);
        match self.keys().find(is_lost) {
            Some(key) if names.clone().next().is_some() => refuse!(
                Usage,
                "--keep would lose the column {key}, which only the name of its folder has: end -o with `/` for a directory"
            ),
            _ => Ok(()),
        }
    }
}

fn decode(text: &str) -> String {
    percent_encoding::percent_decode_str(text).decode_utf8_lossy().into()
}
