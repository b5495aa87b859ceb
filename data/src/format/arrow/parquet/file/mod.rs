//! A Parquet file as its footer describes it, and the decoding of its rows from any one on.

mod even_lists;
mod runs;

use std::io::BufReader;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::{RecordBatch, RecordBatchOptions};
use arrow_schema::{DataType, Field, FieldRef, Fields, Schema};
use bytes::Bytes;
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReader,
    ParquetRecordBatchReaderBuilder,
};
use parquet::errors::ParquetError;
use parquet::file::metadata::ParquetMetaData;
use parquet::file::reader::{ChunkReader, Length};

use crate::failure::{Result, guarded, refuse};
use crate::limits::KIB;
use crate::source::Region;
use even_lists::EvenLists;

/// Bytes that are read at a time for the header of a page, which is short.
const HEADER_READ: usize = KIB;
/// Rows of a row group that a thread takes at a time.
const PART: usize = 1 << 17;
/// Parts that are listed at a time, since a footer may claim any number of rows.
const MOST_PARTS: usize = 1 << 16;

impl Length for Region {
    fn len(&self) -> u64 {
        self.size()
    }
}

impl ChunkReader for Region {
    type T = BufReader<Self>;

    fn get_read(&self, start: u64) -> Result<Self::T, ParquetError> {
        Ok(BufReader::with_capacity(HEADER_READ, self.from(start)))
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes, ParquetError> {
        if self.slice(start, length as u64).size() < length as u64 {
            return Err(ParquetError::EOF("it ends within a page".into()));
        }
        let mut bytes = vec![0; length];
        self.fill_at(&mut bytes, start)?;
        Ok(bytes.into())
    }
}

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

/// Decodes some rows of a file in turn.
pub struct ParquetBatches {
    file: Arc<File>,
    /// The rows that are yet to be decoded.
    pub rows: Range<u64>,
    /// A change to it takes effect with the next row group.
    pub rows_at_a_time: usize,
    group: Option<OpenGroup>,
}

/// What is known of the lists in a row group.
enum Lists {
    MayBeEven,
    Uneven,
}

struct OpenGroup {
    /// It has all the columns but the `lists`.
    reader: ParquetRecordBatchReader,
    /// Each with its place among all the columns of a batch, in order.
    lists: Vec<(usize, EvenLists)>,
    /// The row after the last that the reader gives.
    end: u64,
}

impl OpenGroup {
    fn next(&mut self) -> Result<Option<RecordBatch>, ParquetError> {
        let Some(batch) = self.reader.next().transpose()? else { return Ok(None) };
        if self.lists.is_empty() {
            return Ok(Some(batch));
        }
        let (schema, mut columns, rows) = batch.into_parts();
        let mut fields = schema.fields().to_vec();
        for (place, lists) in &mut self.lists {
            let uneven = || ParquetError::General("the lists are not all alike".into());
            let column = lists.read(rows).ok_or_else(uneven)?;
            fields
                .insert(*place, Field::new(&lists.name, column.data_type().clone(), false).into());
            columns.insert(*place, column);
        }
        let options = RecordBatchOptions::new().with_row_count(Some(rows));
        Ok(Some(RecordBatch::try_new_with_options(Schema::new(fields).into(), columns, &options)?))
    }
}

impl ParquetBatches {
    pub fn new(file: &Arc<File>, rows: Range<u64>) -> Self {
        Self { file: file.clone(), rows, rows_at_a_time: file.rows_at_a_time, group: None }
    }

    /// The next rows, of which there must be some.
    pub fn decode(&mut self) -> Result<RecordBatch> {
        let mut group = match self.group.take() {
            Some(group) => group,
            None => self.open_group(Lists::MayBeEven)?,
        };
        let batch = match guarded("Parquet", || group.next()) {
            Err(_) if !group.lists.is_empty() => {
                group = self.open_group(Lists::Uneven)?;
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
        self.rows.start += batch.num_rows() as u64;
        self.group = (self.rows.start < group.end).then_some(group);
        Ok(batch)
    }

    /// Opens the row group that has the next row.
    fn open_group(&self, lists: Lists) -> Result<OpenGroup> {
        let File { region, footer, mask, groups, .. } = &*self.file;
        let index = groups.partition_point(|group| group.end <= self.rows.start);
        let group = &groups[index];
        let (start, end) = (self.rows.start, self.rows.end.min(group.end));
        let schema = footer.parquet_schema();
        let mut leaves: Vec<usize> =
            (0..schema.num_columns()).filter(|&leaf| mask.leaf_included(leaf)).collect();
        let lists = match lists {
            Lists::MayBeEven if start == group.start => {
                guarded("Parquet", || Ok::<_, ParquetError>(self.even_lists(index, &leaves)))?
            }
            _ => Vec::new(),
        };
        leaves.retain(|&leaf| lists.iter().all(|(_, own)| own.leaf != leaf));
        let mut builder =
            ParquetRecordBatchReaderBuilder::new_with_metadata(region.clone(), footer.clone())
                .with_row_groups(vec![index])
                .with_projection(ProjectionMask::leaves(schema, leaves))
                .with_batch_size(self.rows_at_a_time);
        if (start..end) != *group {
            let (skipped, wanted) = (start - group.start, end - start);
            builder = builder.with_offset(skipped as usize).with_limit(wanted as usize);
        }
        Ok(OpenGroup { reader: guarded("Parquet", || builder.build())?, lists, end })
    }

    /// Opens those of the decoded `leaves` that may be even lists, and finds their places.
    fn even_lists(&self, group: usize, leaves: &[usize]) -> Vec<(usize, EvenLists)> {
        let root = |leaf: &usize| self.file.footer.parquet_schema().get_column_root_idx(*leaf);
        let columns = leaves.chunk_by(|one, next| root(one) == root(next)).enumerate();
        columns
            .filter_map(|(place, leaves)| {
                Some((place, EvenLists::open(&self.file, group, leaves[0])?))
            })
            .collect()
    }
}
