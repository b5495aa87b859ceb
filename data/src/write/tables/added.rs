//! Columns that a copy needs for what its input says elsewhere: in the names of its folders, or in
//! the metadata of pandas.

use std::ops::Range;

use arrow_schema::{DataType, Field, Schema};

use super::pandas::{self, NewIndex, RangeIndex};
use super::{Goal, Refusal, Surveyed};
use crate::failure::{ErrorKind, Failure, Result, refuse};

/// What one file of output gets beyond the columns of its tables.
pub struct Additions {
    /// A column for each key of the folders.
    keys: Vec<Field>,
    /// The column for the indexes of pandas, if they become one.
    index: Option<Field>,
    /// The rows of the copy.
    pub rows: u64,
}

/// The values of an added column in the rows of one table.
pub enum AddedValues {
    /// The row with the number `n` has `start + n * step`.
    Numbers {
        start: i64,
        step: i64,
    },
    Text(String),
    Null(DataType),
}

impl Additions {
    /// For a file that is to hold `tables`, of which `first` is the first.
    pub fn new(first: &Surveyed, tables: &[Surveyed], keeps_index: bool) -> Result<Self, Refusal> {
        let mut additions = Self { keys: Vec::new(), index: None, rows: 0 };
        for surveyed @ Surveyed { table, .. } in tables {
            if keeps_index {
                expect_same_index(first, surveyed).map_err(table.refusal())?;
            }
            additions.add_keys(surveyed).map_err(table.refusal())?;
            additions.rows += table.mask.count_kept();
        }
        if let Some(index) = first.index.as_ref().filter(|_| keeps_index) {
            let keys = additions.keys.iter().map(Field::name);
            let taken: Vec<&String> = first.names.iter().chain(keys).collect();
            additions.index = Some(Field::new(index.column_name(&taken), DataType::Int64, true));
        }
        Ok(additions)
    }

    /// Polars writes a key into the files too, which then need no other column for it. One that is
    /// added holds numbers if all its values are numbers.
    fn add_keys(&mut self, Surveyed { table, names, .. }: &Surveyed) -> Result<()> {
        let Goal::Joined(partition) = &table.goal else { return Ok(()) };
        for key in partition.keys().filter(|key| !names.contains(key)) {
            let kind = match partition.value(key) {
                None => DataType::Int64,
                Some(value) => type_of(value).ok_or_else(|| doubtful_type(key, value))?,
            };
            match self.keys.iter_mut().find(|known| known.name() == key) {
                Some(known) if kind == DataType::Utf8 => known.set_data_type(kind),
                Some(_) => {}
                None => self.keys.push(Field::new(key, kind, true)),
            }
        }
        Ok(())
    }

    /// The columns, which come after those of the tables.
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.keys.iter().chain(&self.index)
    }

    /// The values of each of those columns in one table.
    pub fn values(&self, Surveyed { table, index, .. }: &Surveyed) -> Vec<AddedValues> {
        let of_key = |field: &Field| {
            let Goal::Joined(partition) = &table.goal else { return None };
            let value = partition.value(field.name())?;
            Some(match (field.data_type(), value.parse()) {
                (DataType::Int64, Ok(start)) => AddedValues::Numbers { start, step: 0 },
                _ => AddedValues::Text(value.into()),
            })
        };
        let or_null = |field| of_key(field).unwrap_or(AddedValues::Null(field.data_type().clone()));
        let index = index.as_ref().filter(|_| self.index.is_some());
        let ids = index.map(|&RangeIndex { start, step, .. }| AddedValues::Numbers { start, step });
        self.keys.iter().map(or_null).chain(ids).collect()
    }

    /// The schema for the copy of a table that has this one.
    pub fn update_schema(&self, schema: &Schema) -> Schema {
        let mut metadata = schema.metadata().clone();
        if let Some(mut pandas) = metadata.get(pandas::KEY).cloned() {
            self.update_pandas(&mut pandas);
            metadata.insert(pandas::KEY, pandas);
        }
        let added = self.fields().cloned().map(Into::into);
        let fields: Vec<_> = schema.fields().iter().cloned().chain(added).collect();
        Schema::new_with_metadata(fields, metadata)
    }

    /// Makes the metadata of pandas true of the copy.
    pub fn update_pandas(&self, metadata: &mut String) {
        let index = match &self.index {
            Some(column) => NewIndex::Column(column.name()),
            None => NewIndex::Positions(self.rows),
        };
        if let Some(rewritten) = pandas::rewritten(metadata, index) {
            *metadata = rewritten;
        }
    }
}

fn expect_same_index(first: &Surveyed, other: &Surveyed) -> Result<()> {
    match (&first.index, &other.index) {
        (Some(first), Some(other)) if first.name == other.name => Ok(()),
        _ => refuse!(
            Usage,
            "--keep cannot join inputs whose pandas indexes differ: end -o with `/` for a directory"
        ),
    }
}

/// The values of a column of [`Values::Numbers`] in some rows.
pub fn numbers(start: i64, step: i64, rows: Range<u64>) -> impl Iterator<Item = i64> {
    // Each sum fits, though a product alone may not.
    rows.map(move |row| start.wrapping_add(step.wrapping_mul(row.cast_signed())))
}

/// `None` for a date, a fraction or a truth value, which PyArrow reads as text and others do not.
fn type_of(value: &str) -> Option<DataType> {
    let is_of_numbers = value.bytes().all(|byte| b"0123456789+-.:eET ".contains(&byte))
        && value.bytes().any(|byte| byte.is_ascii_digit());
    let is_a_truth = ["true", "false"].iter().any(|word| value.eq_ignore_ascii_case(word));
    if value.parse::<i64>().is_ok_and(|number| number.to_string() == value) {
        Some(DataType::Int64)
    } else if is_a_truth || is_of_numbers && !value.starts_with(char::is_alphabetic) {
        None
    } else {
        Some(DataType::Utf8)
    }
}

fn doubtful_type(key: &str, value: &str) -> Failure {
    let message = format!(
        "--keep cannot make a column of the folder {key}={value}, since readers differ on its \
         type: end -o with `/` for a directory"
    );
    Failure::new(ErrorKind::Unsupported, message)
}
