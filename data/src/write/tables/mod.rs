//! Parquet and Arrow. Only the columns of boards were decoded to be checked, so all are read again.
//!
//! They are written when the run ends, since a dictionary in one file can hold a value of a row
//! that is dropped from another, and shards must come out with the same columns.

mod added;
mod alike;
mod arrow;
mod dictionary;
mod pandas;
mod parquet;

use std::collections::BTreeSet;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use added::Additions;
use alike::Columns;
use arrow_schema::{DataType, FieldRef};
use dictionary::Entries;
use pandas::RangeIndex;

use super::Sink;
use super::destination::Encoding;
use super::directory::NewDirectory;
use super::file::OutputFormat;
use super::mask::Mask;
use super::partition::Partition;
use crate::failure::{ErrorKind, Failure, Result};
use crate::source::{Input, Member, Opened};

/// A file that was checked, and is yet to be copied.
pub struct CheckedTable {
    pub member: Member,
    pub format: OutputFormat,
    pub mask: Mask,
    pub goal: Goal,
}

/// Where the rows of a table go.
pub enum Goal {
    /// Into one file with those of all others, which must then say what the folders said.
    Joined(Partition),
    /// Into a file of their own, at this path within the directory.
    Apart(PathBuf),
    /// It keeps none. The values that it drops must still go from the dictionaries of the others.
    Nowhere,
}

/// Why a table could not be written.
pub struct Refusal {
    pub file: Arc<str>,
    pub failure: Failure,
}

/// What a first look at a table finds, beside the entries of its dictionaries.
struct FirstLook {
    columns: Columns,
    /// The metadata that pandas wrote, if it did.
    pandas: Option<String>,
}

struct Surveyed {
    table: CheckedTable,
    /// The names of its columns.
    names: Vec<String>,
    index: Option<RangeIndex>,
}

#[derive(Default)]
pub struct Tables {
    tables: Vec<Surveyed>,
    /// The columns of the first table, if the others are joined to it.
    joined: Option<Columns>,
    entries: Entries,
    /// The names of the columns that the copies have, and their inputs had not.
    pub added: BTreeSet<String>,
}

/// Writes one file, whose schema and metadata are those of its first table.
trait Writer {
    fn copy(
        &mut self,
        table: &CheckedTable,
        added: &[added::AddedValues],
        entries: &Entries,
    ) -> Result<()>;

    fn finish(self: Box<Self>) -> Result<()>;
}

impl Tables {
    /// Takes in a table, unless it is already clear that it cannot be copied.
    pub fn add(&mut self, table: CheckedTable) -> Result<()> {
        let FirstLook { columns, pandas } = match table.format {
            OutputFormat::Parquet => parquet::survey(&table, &mut self.entries)?,
            _ => arrow::survey(&table, &mut self.entries)?,
        };
        let names = columns.names();
        match (&table.goal, &self.joined) {
            (Goal::Joined(_), Some(first)) => first.expect_alike(&columns)?,
            (Goal::Joined(_), None) => self.joined = Some(columns),
            (Goal::Apart(_) | Goal::Nowhere, _) => {}
        }
        let index = RangeIndex::of(pandas.as_deref(), table.mask.len)?;
        self.tables.push(Surveyed { table, names, index });
        Ok(())
    }

    pub fn write_joined(&mut self, out: Sink<'_>) -> Result<(), Refusal> {
        let tables = std::mem::take(&mut self.tables);
        self.write(&tables, has_ids(&tables), out)
    }

    pub fn write_apart(&mut self, directory: &NewDirectory) -> Result<(), Refusal> {
        let tables = std::mem::take(&mut self.tables);
        let keeps_index = has_ids(&tables);
        for surveyed @ Surveyed { table, index, .. } in &tables {
            let Goal::Apart(path) = &table.goal else { continue };
            // A name such as `a.parquet.gz` often speaks only of the codec of the columns.
            let encoding =
                if table.member.is_wrapped() { Encoding::ByName } else { Encoding::Plain };
            let mut file = directory.create_file(path, encoding).map_err(table.refusal())?;
            let keeps_index = keeps_index && index.is_some();
            self.write(std::slice::from_ref(surveyed), keeps_index, file.writer())?;
            file.complete().map_err(Failure::Output).map_err(table.refusal())?;
        }
        Ok(())
    }

    fn write(
        &mut self,
        tables: &[Surveyed],
        keeps_index: bool,
        out: Sink<'_>,
    ) -> Result<(), Refusal> {
        let Some(first) = tables.first() else { return Ok(()) };
        let (additions, first) = (Additions::new(first, tables, keeps_index)?, &first.table);
        self.added.extend(additions.fields().map(|field| field.name().clone()));
        let mut writer = match first.format {
            OutputFormat::Parquet => {
                parquet::writer(first, tables[1..].iter().map(|own| &own.table), &additions, out)
            }
            _ => arrow::writer(first, &additions, out),
        }
        .map_err(first.refusal())?;
        for surveyed @ Surveyed { table, .. } in tables {
            let values = additions.values(surveyed);
            writer.copy(table, &values, &self.entries).map_err(table.refusal())?;
        }
        writer.finish().map_err(first.refusal())
    }
}

fn has_ids(tables: &[Surveyed]) -> bool {
    tables.iter().filter_map(|table| table.index.as_ref()).any(RangeIndex::has_ids)
}

impl CheckedTable {
    fn open(&self) -> Result<Input> {
        let Opened::Bytes(input) = self.member.open(1)? else { return Err(changed()) };
        Ok(input)
    }

    fn refusal(&self) -> impl Fn(Failure) -> Refusal {
        |failure| Refusal { file: self.member.name.clone(), failure }
    }

    fn expect_rows(&self, rows: u64) -> Result<()> {
        if rows == self.mask.len { Ok(()) } else { Err(changed()) }
    }
}

fn changed() -> Failure {
    let message = "it is corrupt, or changed while it was read: its columns differ in length";
    Failure::new(ErrorKind::Corrupt, message)
}

/// The cause that is given when an encoder panics, as they do on types that they lack.
const PANICKED: &str = "a type is not supported";

/// The trouble is with one column, or else with the file as a whole.
fn unwritable(column: Option<&str>, cause: impl fmt::Display) -> Failure {
    let what = column.map_or("it".into(), |name| format!("the column {name}"));
    let message = format!("--keep cannot copy {what} ({cause}): use --records");
    Failure::new(ErrorKind::Unsupported, message)
}

/// The fields that a list, a struct or another nested type is made of.
fn children(kind: &DataType) -> Vec<&FieldRef> {
    match kind {
        DataType::List(item)
        | DataType::LargeList(item)
        | DataType::FixedSizeList(item, _)
        | DataType::ListView(item)
        | DataType::LargeListView(item)
        | DataType::Map(item, _) => vec![item],
        DataType::Struct(members) => members.iter().collect(),
        _ => Vec::new(),
    }
}

/// The fields within this one that are not nested, in the order of Parquet's columns.
fn leaves(field: &FieldRef) -> Vec<&FieldRef> {
    match field.data_type() {
        kind if children(kind).is_empty() => vec![field],
        kind => children(kind).into_iter().flat_map(leaves).collect(),
    }
}
