//! Columns of categories. pandas and PyArrow take the categories, and their order, from the
//! dictionary page of each chunk.
//!
//! The encoder fills its dictionary as it meets values, and cannot be given one. So it is first fed
//! a row for each category, in pages that are then left out.

use std::ops::Range;

use bytes::{Buf, Bytes};
use parquet::basic::{Compression, Type};
use parquet::column::page::{CompressedPage, Page, PageReader, PageWriteSpec, PageWriter};
use parquet::column::writer::{get_column_writer, get_typed_column_writer};
use parquet::data_type::{
    AsBytes, ByteArray, ByteArrayType, DataType, DoubleType, FloatType, Int32Type, Int64Type,
};
use parquet::errors::ParquetError;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};

use super::chunk::{self, ChunkReader, ColumnChunk, LeveledRows};
use super::footer::Dictionary;
use super::{GroupWriter, writing};
use crate::failure::{Result, guarded};
use crate::source::Region;
use crate::write::mask::Mask;
use crate::write::tables::dictionary::Entries;
use crate::write::tables::{CheckedTable, Goal};

/// The rows that name the categories are padded to whole pages of this many.
const PAGE_ROWS: usize = 4096;

/// Calls a function that is generic in the physical type, with the way to make a value of its bytes.
/// Other types are never categories.
macro_rules! with_type {
    ($chunk:expr, $function:ident($($argument:expr),*), $otherwise:expr) => {
        match $chunk.column_type() {
            Type::BYTE_ARRAY => $function::<ByteArrayType>($($argument,)* ByteArray::from),
            Type::INT32 => $function::<Int32Type>($($argument,)* |mut own| own.get_i32_le()),
            Type::INT64 => $function::<Int64Type>($($argument,)* |mut own| own.get_i64_le()),
            Type::FLOAT => $function::<FloatType>($($argument,)* |mut own| own.get_f32_le()),
            Type::DOUBLE => $function::<DoubleType>($($argument,)* |mut own| own.get_f64_le()),
            _ => $otherwise,
        }
    };
}

pub fn note_entries(
    file: &Region,
    chunk: &ColumnChunkMetaData,
    rows: Range<u64>,
    table: &CheckedTable,
    dictionary: Dictionary,
    entries: &mut Entries,
) -> Result<()> {
    if dictionary.is_of_pandas && matches!(table.goal, Goal::Joined(_)) {
        entries.share(&chunk.column_path().string(), read_dictionary(file, chunk, &rows)?);
    }
    if dictionary.is_ordered {
        return Ok(());
    }
    with_type!(chunk, note_values(file, chunk, rows, &table.mask, entries), Ok(()))
}

fn note_values<T: DataType>(
    file: &Region,
    chunk: &ColumnChunkMetaData,
    rows: Range<u64>,
    mask: &Mask,
    entries: &mut Entries,
    _: fn(Bytes) -> T::T,
) -> Result<()> {
    let mut reader = ChunkReader::<T>::new(file, chunk, rows.clone())?;
    let column = reader.name.clone();
    reader.read(rows, mask, |kept, dropped| {
        for (rows, is_kept) in [(kept, true), (dropped, false)] {
            for value in &rows.values {
                entries.note(&column, value.as_bytes(), is_kept);
            }
        }
        Ok(())
    })
}

/// For a chunk with these rows of its file.
pub fn open(
    file: &Region,
    chunk: &ColumnChunkMetaData,
    rows: Range<u64>,
    dictionary: Dictionary,
    entries: &Entries,
) -> Result<Box<dyn ColumnChunk>> {
    let name = chunk.column_path().string();
    let mut categories = match entries.shared(&name) {
        Some(shared) => shared.clone(),
        None => read_dictionary(file, chunk, &rows)?,
    };
    categories.retain(|category| dictionary.is_ordered || entries.stays(&name, &category[..]));
    if categories.is_empty() {
        return chunk::open(file, chunk, rows);
    }
    with_type!(chunk, open_typed(file, chunk, rows, categories), chunk::open(file, chunk, rows))
}

fn open_typed<T: DataType>(
    file: &Region,
    chunk: &ColumnChunkMetaData,
    rows: Range<u64>,
    categories: Vec<Bytes>,
    value_of: fn(Bytes) -> T::T,
) -> Result<Box<dyn ColumnChunk>> {
    let reader = ChunkReader::<T>::new(file, chunk, rows)?;
    let categories = categories.into_iter().map(value_of).collect();
    Ok(Box::new(Categories { reader, categories, compression: chunk.compression() }))
}

/// A dictionary is the first page if there is one. An entry that is no number has four bytes of
/// length before its own.
fn read_dictionary(
    file: &Region,
    chunk: &ColumnChunkMetaData,
    rows: &Range<u64>,
) -> Result<Vec<Bytes>> {
    let width = match chunk.column_type() {
        Type::INT32 | Type::FLOAT => Some(size_of::<u32>()),
        Type::INT64 | Type::DOUBLE => Some(size_of::<u64>()),
        Type::BYTE_ARRAY => None,
        _ => return Ok(Vec::new()),
    };
    let mut pages = chunk::pages(file, chunk, rows)?;
    guarded("Parquet", || {
        let Some(Page::DictionaryPage { mut buf, num_values, .. }) = pages.get_next_page()? else {
            return Ok(Vec::new());
        };
        let next_entry = |_| {
            let length = width.or_else(|| Some(buf.try_get_u32_le().ok()? as usize))?;
            (length <= buf.len()).then(|| buf.split_to(length))
        };
        let entries: Option<_> = (0..num_values).map(next_entry).collect();
        entries.ok_or_else(|| ParquetError::EOF("it ends within a dictionary".into()))
    })
}

struct Categories<T: DataType> {
    reader: ChunkReader<T>,
    categories: Vec<T::T>,
    compression: Compression,
}

impl<T: DataType> Categories<T> {
    /// A row for each category, and more of them up to the end of a page.
    fn leading_rows(&self) -> LeveledRows<T> {
        let count = self.categories.len().next_multiple_of(PAGE_ROWS);
        LeveledRows {
            values: self.categories.iter().cycle().take(count).cloned().collect(),
            definition_levels: vec![self.reader.column.max_def_level(); count],
            repetition_levels: vec![0; count],
        }
    }

    /// Only their number of rows ends pages. Statistics and an index of pages would tell of those
    /// that are left out.
    fn properties(&self) -> WriterProperties {
        WriterProperties::builder()
            .set_compression(self.compression)
            .set_dictionary_page_size_limit(usize::MAX)
            .set_data_page_size_limit(usize::MAX)
            .set_data_page_row_count_limit(PAGE_ROWS)
            .set_write_batch_size(PAGE_ROWS)
            .set_statistics_enabled(EnabledStatistics::None)
            .set_offset_index_disabled(true)
            .build()
    }
}

impl<T: DataType> ColumnChunk for Categories<T> {
    fn copy(
        &mut self,
        rows: Range<u64>,
        mask: &Mask,
        group: &mut GroupWriter<'_, '_>,
    ) -> Result<()> {
        let (name, leading) = (self.reader.name.clone(), self.leading_rows());
        let mut encoded = TrackedWrite::new(Vec::new());
        let pages = Box::new(WithoutLeadingRows {
            pages: SerializedPageWriter::new(&mut encoded),
            rows_to_leave_out: leading.values.len(),
            offset: 0,
        });
        let writer = get_column_writer(self.reader.column.clone(), self.properties().into(), pages);
        let mut writer = get_typed_column_writer(writer);
        writing(Some(&name), || leading.write(&mut writer))?;
        self.reader.copy_to(rows, mask, &mut writer)?;
        let mut closed = writing(Some(&name), || writer.close())?;
        closed.rows_written -= leading.values.len() as u64;
        writing(Some(&name), || group.append_column(&Bytes::from(encoded.into_inner()?), closed))
    }
}

struct WithoutLeadingRows<'a> {
    pages: SerializedPageWriter<'a, Vec<u8>>,
    rows_to_leave_out: usize,
    /// Where the next page starts.
    offset: u64,
}

impl PageWriter for WithoutLeadingRows<'_> {
    fn write_page(&mut self, page: CompressedPage) -> Result<PageWriteSpec, ParquetError> {
        if self.rows_to_leave_out == 0 || page.compressed_page().is_dictionary_page() {
            let written = self.pages.write_page(page)?;
            self.offset += written.bytes_written;
            return Ok(written);
        }
        let left = self.rows_to_leave_out.checked_sub(page.num_values() as usize);
        self.rows_to_leave_out =
            left.ok_or_else(|| ParquetError::General("its categories fill no whole page".into()))?;
        let mut nothing = PageWriteSpec::new();
        (nothing.page_type, nothing.offset) = (page.page_type(), self.offset);
        Ok(nothing)
    }

    fn close(&mut self) -> Result<(), ParquetError> {
        self.pages.close()
    }
}
