//! What the metadata of a pandas frame says, and no column does: its `RangeIndex`, and its categories.
//!
//! The format is in the developer's guide of pandas, under "Storing pandas DataFrame objects in
//! Apache Parquet format". `pyarrow.pandas_compat` reads and writes it.

use serde::Deserialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use crate::failure::{Result, refuse};
use crate::write::RawObject;

/// The key of the metadata.
pub const KEY: &str = "pandas";

#[derive(Clone, Deserialize)]
pub struct RangeIndex {
    pub name: Value,
    pub start: i64,
    stop: i64,
    pub step: i64,
}

/// The range that the metadata has, whether or not it fits the rows. An index of several levels has
/// a column for each.
fn stored_range(metadata: &str) -> serde_json::Result<Option<RangeIndex>> {
    #[derive(Deserialize)]
    struct Metadata {
        #[serde(default)]
        index_columns: Vec<Value>,
    }
    match &serde_json::from_str::<Metadata>(metadata)?.index_columns[..] {
        [index] if index["kind"] == "range" => RangeIndex::deserialize(index).map(Some),
        _ => Ok(None),
    }
}

impl RangeIndex {
    /// The index of a table with so many rows. PyArrow ignores a range of another length, which a
    /// part of a table inherits from the whole.
    pub fn of(metadata: Option<&str>, rows: u64) -> Result<Option<Self>> {
        let Some(metadata) = metadata.filter(|text| text.contains("\"range\"")) else {
            return Ok(None);
        };
        match stored_range(metadata) {
            Ok(range) => Ok(range.filter(|range| range.len() == Some(rows.into()))),
            Err(error) => {
                refuse!(Unsupported, "--keep cannot read its pandas index ({error}): use --records")
            }
        }
    }

    fn len(&self) -> Option<i128> {
        let (span, step) = (i128::from(self.stop) - i128::from(self.start), i128::from(self.step));
        (span + step - step.signum()).checked_div(step)
    }

    /// Whether it says more than the position of each row, which every frame has.
    pub fn has_ids(&self) -> bool {
        !self.name.is_null() || self.start != 0 || self.step != 1
    }

    /// What pandas would call its column, beside columns with these names.
    pub fn column_name(&self, others: &[&String]) -> String {
        let own = self.name.as_str().map(String::from);
        let numbered = (0..=others.len()).map(|level| format!("__index_level_{level}__"));
        own.into_iter().chain(numbered).find(|name| !others.contains(&name)).unwrap_or_default()
    }
}

/// What becomes of a range in the copy.
pub enum NewIndex<'a> {
    /// It numbers so many rows from 0.
    Positions(u64),
    /// Its values are in the column of this name.
    Column(&'a str),
}

/// The metadata for the copy, or `None` if it stays as it is.
pub fn rewritten(metadata: &str, index: NewIndex<'_>) -> Option<String> {
    let range = stored_range(metadata).ok()??;
    let mut metadata: RawObject = serde_json::from_str(metadata).ok()?;
    let index = match index {
        NewIndex::Positions(rows) if !range.has_ids() && range.len() == Some(rows.into()) => {
            return None;
        }
        NewIndex::Positions(rows) => {
            json!({"kind": "range", "name": null, "start": 0, "stop": rows, "step": 1})
        }
        NewIndex::Column(column) => {
            let described = json!({
                "name": range.name,
                "field_name": column,
                "pandas_type": "int64",
                "numpy_type": "int64",
                "metadata": null,
            });
            let mut columns: Vec<Box<RawValue>> =
                serde_json::from_str(metadata.get("columns")?.get()).ok()?;
            columns.push(to_raw_value(&described).ok()?);
            metadata.insert("columns".into(), to_raw_value(&columns).ok()?);
            column.into()
        }
    };
    metadata.insert("index_columns".into(), to_raw_value(&[index]).ok()?);
    serde_json::to_string(&metadata).ok()
}

/// The columns of categories, each with whether they are ordered.
pub fn categories(metadata: &str) -> foldhash::HashMap<String, bool> {
    let metadata: Value = serde_json::from_str(metadata).unwrap_or_default();
    let columns = metadata["columns"].as_array().into_iter().flatten();
    let of_categories = columns.filter(|column| column["pandas_type"] == "categorical");
    let described = |column: &Value| {
        let name = column["field_name"].as_str().or(column["name"].as_str())?;
        Some((name.to_owned(), column["metadata"]["ordered"] == true))
    };
    of_categories.filter_map(described).collect()
}
