//! One column of one row group, read a few rows at a time.

use std::ops::Range;

use parquet::basic::Type;
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::column::reader::ColumnReaderImpl;
use parquet::column::writer::ColumnWriterImpl;
use parquet::data_type::{
    BoolType, ByteArrayType, DataType, DoubleType, FixedLenByteArrayType, FloatType, Int32Type,
    Int64Type, Int96Type,
};
use parquet::errors::ParquetError;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::serialized_reader::SerializedPageReader;
use parquet::file::writer::SerializedColumnWriter;
use parquet::schema::types::ColumnDescPtr;

use super::{GroupWriter, writing};
use crate::failure::{Result, guarded};
use crate::limits::MIB;
use crate::source::Region;
use crate::write::mask::Mask;
use crate::write::tables::changed;

/// About how many bytes are decoded at a time, and at most how many rows.
const BATCH_BYTES: i64 = MIB as i64;
const BATCH_ROWS: i64 = 8192;
/// Bytes that a value is taken to need once it is decoded, however well it is packed.
const LEAST_VALUE: i64 = 16;

pub trait ColumnChunk {
    /// Writes those of the next `rows` that are kept as the next column of `group`.
    fn copy(
        &mut self,
        rows: Range<u64>,
        mask: &Mask,
        group: &mut GroupWriter<'_, '_>,
    ) -> Result<()>;
}

/// For a chunk with these rows of its file.
pub fn open(
    file: &Region,
    chunk: &ColumnChunkMetaData,
    rows: Range<u64>,
) -> Result<Box<dyn ColumnChunk>> {
    Ok(match chunk.column_type() {
        Type::BOOLEAN => Box::new(ChunkReader::<BoolType>::new(file, chunk, rows)?),
        Type::INT32 => Box::new(ChunkReader::<Int32Type>::new(file, chunk, rows)?),
        Type::INT64 => Box::new(ChunkReader::<Int64Type>::new(file, chunk, rows)?),
        Type::INT96 => Box::new(ChunkReader::<Int96Type>::new(file, chunk, rows)?),
        Type::FLOAT => Box::new(ChunkReader::<FloatType>::new(file, chunk, rows)?),
        Type::DOUBLE => Box::new(ChunkReader::<DoubleType>::new(file, chunk, rows)?),
        Type::BYTE_ARRAY => Box::new(ChunkReader::<ByteArrayType>::new(file, chunk, rows)?),
        Type::FIXED_LEN_BYTE_ARRAY => {
            Box::new(ChunkReader::<FixedLenByteArrayType>::new(file, chunk, rows)?)
        }
    })
}

pub fn pages(
    file: &Region,
    chunk: &ColumnChunkMetaData,
    rows: &Range<u64>,
) -> Result<SerializedPageReader<Region>> {
    let count = (rows.end - rows.start) as usize;
    guarded("Parquet", || SerializedPageReader::new(file.clone().into(), chunk, count, None))
}

/// Leaves out pages with no value, at which the decoder would stop as at the end of the chunk.
struct FilledPages(SerializedPageReader<Region>);

impl PageReader for FilledPages {
    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>, ParquetError> {
        loop {
            match self.0.peek_next_page()? {
                Some(page) if !page.is_dict && page.num_levels == Some(0) => {
                    self.0.skip_next_page()?
                }
                page => return Ok(page),
            }
        }
    }

    fn get_next_page(&mut self) -> Result<Option<Page>, ParquetError> {
        self.peek_next_page()?;
        self.0.get_next_page()
    }

    fn skip_next_page(&mut self) -> Result<(), ParquetError> {
        self.get_next_page().map(drop)
    }
}

impl Iterator for FilledPages {
    type Item = Result<Page, ParquetError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}

pub fn next_column<'a>(
    group: &'a mut GroupWriter<'_, '_>,
) -> Result<SerializedColumnWriter<'a>, ParquetError> {
    group.next_column()?.ok_or_else(|| ParquetError::General("the schema lacks it".into()))
}

/// Whole rows of one column, as Parquet has them. The levels say where lists start and which values
/// are null, and `values` has only those that are not.
pub struct LeveledRows<T: DataType> {
    pub values: Vec<T::T>,
    pub definition_levels: Vec<i16>,
    pub repetition_levels: Vec<i16>,
}

impl<T: DataType> LeveledRows<T> {
    fn new() -> Self {
        Self { values: Vec::new(), definition_levels: Vec::new(), repetition_levels: Vec::new() }
    }

    pub fn write(&self, writer: &mut ColumnWriterImpl<'_, T>) -> Result<(), ParquetError> {
        let column = writer.get_descriptor();
        let definitions = (column.max_def_level() > 0).then_some(&self.definition_levels[..]);
        let repetitions = (column.max_rep_level() > 0).then_some(&self.repetition_levels[..]);
        writer.write_batch(&self.values, definitions, repetitions).map(drop)
    }
}

pub struct ChunkReader<T: DataType> {
    pub column: ColumnDescPtr,
    /// The path of the column, for messages.
    pub name: String,
    /// `None` after the last row, so that the pages of a wide table are not all held at once.
    decoder: Option<ColumnReaderImpl<T>>,
    /// The row after the last of the chunk.
    end: u64,
    rows_at_a_time: u64,
}

impl<T: DataType> ChunkReader<T> {
    pub fn new(file: &Region, chunk: &ColumnChunkMetaData, rows: Range<u64>) -> Result<Self> {
        let (column, pages) = (chunk.column_descr_ptr(), pages(file, chunk, &rows)?);
        let size = chunk.uncompressed_size().max(chunk.num_values().saturating_mul(LEAST_VALUE));
        let row_size = size / (rows.end - rows.start).max(1).cast_signed();
        Ok(Self {
            name: column.path().string(),
            decoder: Some(ColumnReaderImpl::new(column.clone(), Box::new(FilledPages(pages)))),
            column,
            end: rows.end,
            rows_at_a_time: (BATCH_BYTES / row_size.max(1)).clamp(1, BATCH_ROWS) as u64,
        })
    }

    /// Reads the next `rows`. For each few of them, `take` gets the kept and the dropped ones.
    pub fn read(
        &mut self,
        rows: Range<u64>,
        mask: &Mask,
        mut take: impl FnMut(&LeveledRows<T>, &LeveledRows<T>) -> Result<()>,
    ) -> Result<()> {
        for start in rows.clone().step_by(self.rows_at_a_time as usize) {
            let end = rows.end.min(start + self.rows_at_a_time);
            let (mut kept, mut dropped, mut next) = (LeveledRows::new(), LeveledRows::new(), start);
            for run in mask.runs(start..end) {
                self.decode(run.start - next, &mut dropped)?;
                self.decode(run.end - run.start, &mut kept)?;
                next = run.end;
            }
            self.decode(end - next, &mut dropped)?;
            take(&kept, &dropped)?;
        }
        if rows.end == self.end {
            self.decoder = None;
        }
        Ok(())
    }

    fn decode(&mut self, count: u64, rows: &mut LeveledRows<T>) -> Result<()> {
        let decoder = self.decoder.as_mut().ok_or_else(changed)?;
        let LeveledRows { values, definition_levels, repetition_levels } = rows;
        let (decoded, _, _) = guarded("Parquet", || {
            decoder.read_records(
                count as usize,
                Some(definition_levels),
                Some(repetition_levels),
                values,
            )
        })
        .map_err(|failure| failure.within(&self.name))?;
        if decoded as u64 == count { Ok(()) } else { Err(changed()) }
    }

    /// Gives the kept ones of the next `rows` to `writer`.
    pub fn copy_to(
        &mut self,
        rows: Range<u64>,
        mask: &Mask,
        writer: &mut ColumnWriterImpl<'_, T>,
    ) -> Result<()> {
        let name = self.name.clone();
        self.read(rows, mask, |kept, _| writing(Some(&name), || kept.write(writer)))
    }
}

impl<T: DataType> ColumnChunk for ChunkReader<T> {
    fn copy(
        &mut self,
        rows: Range<u64>,
        mask: &Mask,
        group: &mut GroupWriter<'_, '_>,
    ) -> Result<()> {
        let mut column = writing(Some(&self.name), || next_column(group))?;
        self.copy_to(rows, mask, column.typed())?;
        writing(Some(&self.name), || column.close())
    }
}
