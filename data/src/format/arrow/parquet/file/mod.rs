//! A Parquet file as its footer describes it.

mod batches;
mod even_lists;
mod even_strings;
mod pages;
mod runs;
mod source;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

use arrow_schema::{DataType, Field, FieldRef, Fields, Schema};
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{ArrowReaderMetadata, ArrowReaderOptions};
use parquet::errors::ParquetError;
use parquet::file::metadata::ParquetMetaData;

use crate::failure::{Result, guarded, refuse};
use crate::source::Region;
pub use batches::ParquetBatches;

/// Rows of a row group that a thread takes at a time.
const PART: usize = 1 << 17;
/// Parts that are listed at a time, since a footer may claim any number of rows.
const MOST_PARTS: usize = 1 << 16;

pub struct File {
    pub region: Region,
    pub footer: ArrowReaderMetadata,
    /// The columns that are decoded.
    pub mask: ProjectionMask,
    pub rows_at_a_time: usize,
    /// The rows of each row group.
    pub groups: Vec<Range<u64>>,
}

/// Reads the footer, and asks for strings as views if the file allows that.
pub fn read_footer(region: &Region) -> Result<ArrowReaderMetadata> {
    guarded("Parquet", || -> Result<_, ParquetError> {
        let as_stored = ArrowReaderOptions::new().with_skip_arrow_metadata(true);
        let stored = ArrowReaderMetadata::load(region, as_stored)?;
        let fields: Fields = stored.schema().fields().iter().map(with_views).collect();
        let as_views = ArrowReaderOptions::new().with_schema(Schema::new(fields).into());
        Ok(ArrowReaderMetadata::try_new(stored.metadata().clone(), as_views).unwrap_or(stored))
    })
}

/// With strings as views, which are neither copied out of a page nor repeated from a dictionary.
fn with_views(field: &FieldRef) -> FieldRef {
    let kind = match field.data_type() {
        DataType::Utf8 => DataType::Utf8View,
        DataType::Binary => DataType::BinaryView,
        DataType::List(item) => DataType::List(with_views(item)),
        DataType::Struct(members) => DataType::Struct(members.iter().map(with_views).collect()),
        other => other.clone(),
    };
    Arc::new(Field::clone(field).with_data_type(kind))
}

/// The rows of each row group, which must add up to those of the file.
pub fn row_groups(metadata: &ParquetMetaData) -> Result<Vec<Range<u64>>> {
    let (mut groups, mut end) = (Vec::new(), 0u64);
    for group in metadata.row_groups() {
        let start = end;
        end = start.saturating_add(u64::try_from(group.num_rows()).unwrap_or(0));
        groups.push(start..end);
    }
    if i64::try_from(end) != Ok(metadata.file_metadata().num_rows()) {
        refuse!(
            Corrupt,
            "the Parquet file is corrupt: its row groups do not have the rows of its footer"
        );
    }
    Ok(groups)
}

impl File {
    pub fn rows(&self) -> u64 {
        self.groups.last().map_or(0, |last| last.end)
    }

    /// Divides the rows from `first` on into parts that can be decoded apart.
    pub fn parts(&self, first: u64) -> Arc<[Range<u64>]> {
        // Lists cannot be skipped without being decoded, so their row groups stay whole.
        let size = if self.decodes_lists() { usize::MAX } else { PART };
        let parts = self.groups.iter().flat_map(|group| {
            let starts = (group.start.max(first)..group.end).step_by(size);
            starts.map(move |start| start..group.end.min(start.saturating_add(size as u64)))
        });
        parts.take(MOST_PARTS).collect()
    }

    fn decodes_lists(&self) -> bool {
        let mut columns = self.footer.parquet_schema().columns().iter().enumerate();
        columns.any(|(leaf, column)| column.max_rep_level() > 0 && self.mask.leaf_included(leaf))
    }
}
