//! Whether tables can be joined. The copy has the schema of the first, which must be true of all.

use arrow_schema::{DataType, FieldRef, Metadata};
use serde_json::Value;

use super::children;
use crate::failure::{Result, refuse};

/// The key under which Hugging Face `datasets` describes the columns.
const HUGGING_FACE_KEY: &str = "huggingface";
/// The keys of a field's metadata that give it a type of its own start with one of these.
const KEYS_OF_TYPES: [&str; 2] = ["ARROW:extension:", "_PL_ENUM_VALUES"];

pub struct Columns(Vec<ColumnSchema>);

#[derive(PartialEq)]
pub struct ColumnSchema {
    stored: FieldRef,
    /// What else decides how its values are stored or read, each fact as text.
    facts: Vec<String>,
}

impl ColumnSchema {
    /// `meant` is the field as its writer had it, which Parquet keeps beside the stored one.
    pub fn new(stored: &FieldRef, meant: &FieldRef, mut facts: Vec<String>) -> Self {
        add_meaning(meant, &mut facts);
        Self { stored: stored.clone(), facts }
    }
}

/// Leaves out how the values lie in memory: a `string` can be joined to a `large_string`.
fn add_meaning(field: &FieldRef, facts: &mut Vec<String>) {
    for (key, value) in field.metadata().iter() {
        if KEYS_OF_TYPES.iter().any(|start| key.starts_with(start)) {
            facts.push(format!("{key}={value}"));
        }
    }
    match field.data_type() {
        DataType::Timestamp(_, Some(zone)) => facts.push(zone.to_string()),
        kind @ DataType::Duration(_) => facts.push(kind.to_string()),
        _ if field.dict_is_ordered() == Some(true) => facts.push("ordered".into()),
        kind => {
            for child in children(kind) {
                add_meaning(child, facts);
            }
        }
    }
}

impl Columns {
    /// The names of a `ClassLabel` are in the table's `metadata`, and its column has only numbers.
    pub fn new(mut columns: Vec<ColumnSchema>, metadata: &Metadata) -> Self {
        let described = metadata.get(HUGGING_FACE_KEY).map(|text| serde_json::from_str(text));
        let described: Value = described.and_then(Result::ok).unwrap_or_default();
        for column in &mut columns {
            let feature = described["info"]["features"][column.stored.name()].to_string();
            if feature.contains("\"ClassLabel\"") {
                column.facts.push(feature);
            }
        }
        Self(columns)
    }

    pub fn names(&self) -> Vec<String> {
        self.0.iter().map(|column| column.stored.name().clone()).collect()
    }

    pub fn expect_alike(&self, other: &Self) -> Result<()> {
        let pairs =
            (0..self.0.len().max(other.0.len())).map(|at| (self.0.get(at), other.0.get(at)));
        let differing =
            pairs.filter(|(first, own)| first != own).find_map(|(first, own)| own.or(first));
        if let Some(column) = differing {
            refuse!(
                Usage,
                "--keep cannot join it to the first input, whose columns differ at {}: end -o with `/` for a directory",
                column.stored.name()
            );
        }
        Ok(())
    }
}
