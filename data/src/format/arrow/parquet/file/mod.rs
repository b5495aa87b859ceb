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
use parquet::file::metadata::{ColumnChunkMetaData, ParquetMetaData};

use crate::failure::{Result, guarded, refuse};
use crate::source::Region;
pub use batches::ParquetBatches;
use pages::Pages;
use source::PageSource;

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
        let parts = self.groups.iter().enumerate().flat_map(|(index, group)| {
            let is_divided = group.end - group.start > PART as u64 && self.can_skip_rows(index);
            let size = if is_divided { PART } else { usize::MAX };
            let starts = (group.start.max(first)..group.end).step_by(size);
            starts.map(move |start| start..group.end.min(start.saturating_add(size as u64)))
        });
        parts.take(MOST_PARTS).collect()
    }

    /// Lists cannot be skipped without being decoded, and nor can part of a page. fastparquet writes
    /// a column as one page.
    fn can_skip_rows(&self, group: usize) -> bool {
        let has_small_pages = |chunk: &ColumnChunkMetaData| {
            let values =
                || Pages::open(&PageSource::new(&self.region), chunk, PART)?.values_in_the_first();
            let values = guarded("Parquet", || Ok::<_, ParquetError>(values()));
            values.is_ok_and(|values| values <= Some(PART))
        };
        let chunks = self.footer.metadata().row_group(group).columns().iter().enumerate();
        let mut decoded = chunks.filter(|&(leaf, _)| self.mask.leaf_included(leaf));
        decoded
            .all(|(_, chunk)| chunk.column_descr().max_rep_level() == 0 && has_small_pages(chunk))
    }
}
