//! The decoding of the rows of a file, from any one on.

use std::ops::Range;
use std::sync::Arc;

use arrow_array::{RecordBatch, RecordBatchOptions};
use arrow_schema::{Field, Schema};
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{ParquetRecordBatchReader, ParquetRecordBatchReaderBuilder};
use parquet::errors::ParquetError;

use super::File;
use super::even_lists::EvenLists;
use super::even_strings::EvenStrings;
use super::pages::EvenColumn;
use super::source::PageSource;
use crate::failure::{Result, guarded, refuse};

/// Decodes some rows of a file in turn.
pub struct ParquetBatches {
    file: Arc<File>,
    /// The rows that are yet to be given.
    pub rows: Range<u64>,
    /// A change to it takes effect with the next row group.
    pub rows_at_a_time: usize,
    group: Option<OpenGroup>,
    /// The first of those rows, if they were decoded ahead.
    ahead: Option<RecordBatch>,
}

/// What is known of the columns of a row group.
enum Columns {
    MayBeEven,
    Uneven,
}

/// A column that is taken straight from its pages.
struct Direct {
    /// Its index among the leaves of the file, and among the columns of a batch.
    leaf: usize,
    place: usize,
    name: String,
    values: Box<dyn EvenColumn>,
}

struct OpenGroup {
    /// It has all the columns but the `direct` ones, which are in order.
    reader: ParquetRecordBatchReader,
    direct: Vec<Direct>,
    /// The row after the last that the reader gives.
    end: u64,
}

impl OpenGroup {
    fn next(&mut self) -> Result<Option<RecordBatch>, ParquetError> {
        let Some(batch) = self.reader.next().transpose()? else { return Ok(None) };
        if self.direct.is_empty() {
            return Ok(Some(batch));
        }
        let (schema, mut columns, rows) = batch.into_parts();
        let mut fields = schema.fields().to_vec();
        for Direct { place, name, values, .. } in &mut self.direct {
            let uneven = || ParquetError::General("the values are not all alike".into());
            let column = values.read(rows).ok_or_else(uneven)?;
            fields.insert(*place, Field::new(&*name, column.data_type().clone(), false).into());
            columns.insert(*place, column);
        }
        let options = RecordBatchOptions::new().with_row_count(Some(rows));
        Ok(Some(RecordBatch::try_new_with_options(Schema::new(fields).into(), columns, &options)?))
    }
}

impl ParquetBatches {
    pub fn new(file: &Arc<File>, rows: Range<u64>) -> Self {
        let rows_at_a_time = file.rows_at_a_time;
        Self { file: file.clone(), rows, rows_at_a_time, group: None, ahead: None }
    }

    /// Gives the next rows, of which there must be some.
    pub fn decode(&mut self) -> Result<RecordBatch> {
        let batch = self.ahead.take().map_or_else(|| self.read(), Ok)?;
        self.rows.start += batch.num_rows() as u64;
        Ok(batch)
    }

    /// The same, but they remain the next.
    pub fn peek(&mut self) -> Result<&RecordBatch> {
        let batch = self.ahead.take().map_or_else(|| self.read(), Ok)?;
        Ok(self.ahead.insert(batch))
    }

    fn read(&mut self) -> Result<RecordBatch> {
        let mut group = match self.group.take() {
            Some(group) => group,
            None => self.open_group(Columns::MayBeEven)?,
        };
        let batch = match guarded("Parquet", || group.next()) {
            Err(_) if !group.direct.is_empty() => {
                group = self.open_group(Columns::Uneven)?;
                guarded("Parquet", || group.next())?
            }
            outcome => outcome?,
        };
        let expected = 1..=group.end - self.rows.start;
        let Some(batch) = batch.filter(|batch| expected.contains(&(batch.num_rows() as u64)))
        else {
            refuse!(
                Corrupt,
                "the Parquet file is corrupt: a column does not have the {} rows of its footer",
                self.file.rows()
            );
        };
        self.group = (batch.num_rows() as u64 != *expected.end()).then_some(group);
        Ok(batch)
    }

    /// Opens the row group that has the next row.
    fn open_group(&self, columns: Columns) -> Result<OpenGroup> {
        let File { region, footer, mask, groups, .. } = &*self.file;
        let index = groups.partition_point(|group| group.end <= self.rows.start);
        let group = &groups[index];
        let (start, end) = (self.rows.start, self.rows.end.min(group.end));
        let schema = footer.parquet_schema();
        let mut leaves: Vec<usize> =
            (0..schema.num_columns()).filter(|&leaf| mask.leaf_included(leaf)).collect();
        let skipped = (start - group.start) as usize;
        let direct = match columns {
            Columns::MayBeEven => {
                guarded("Parquet", || Ok::<_, ParquetError>(self.direct(index, skipped, &leaves)))?
            }
            Columns::Uneven => Vec::new(),
        };
        leaves.retain(|&leaf| direct.iter().all(|own| own.leaf != leaf));
        let mut builder =
            ParquetRecordBatchReaderBuilder::new_with_metadata(region.clone(), footer.clone())
                .with_row_groups(vec![index])
                .with_projection(ProjectionMask::leaves(schema, leaves))
                .with_batch_size(self.rows_at_a_time);
        if (start..end) != *group {
            builder = builder.with_offset(skipped).with_limit((end - start) as usize);
        }
        Ok(OpenGroup { reader: guarded("Parquet", || builder.build())?, direct, end })
    }

    /// Opens those of the decoded `leaves` that may be even, at the row `first` of their group.
    fn direct(&self, group: usize, first: usize, leaves: &[usize]) -> Vec<Direct> {
        let File { region, footer, .. } = &*self.file;
        let source = &PageSource::new(region);
        let root = |leaf: &usize| footer.parquet_schema().get_column_root_idx(*leaf);
        let group = footer.metadata().row_group(group);
        let open = |(place, leaves): (usize, &[usize])| {
            let (leaf, field) = (leaves[0], footer.schema().fields().get(root(&leaves[0]))?);
            let (kind, chunk) = (field.data_type(), group.columns().get(leaf)?);
            let rows = usize::try_from(group.num_rows()).ok()?;
            let values: Box<dyn EvenColumn> =
                match EvenStrings::open(source, kind, chunk, rows, first) {
                    Some(strings) => Box::new(strings),
                    None if first == 0 => Box::new(EvenLists::open(source, kind, chunk, rows)?),
                    None => return None,
                };
            Some(Direct { leaf, place, name: field.name().clone(), values })
        };
        leaves.chunk_by(|one, next| root(one) == root(next)).enumerate().filter_map(open).collect()
    }
}
