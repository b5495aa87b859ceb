//! Columns of categories. pandas and PyArrow take the categories, and their order, from the
//! dictionary page of each chunk.
//!
//! The encoder fills its dictionary as it meets values, and cannot be given one. So it is first fed
//! a row for each category, in pages that are then left out.

use std::ops::Range;

use bytes::Bytes;
use parquet::basic::Compression;
use parquet::column::page::{CompressedPage, Page, PageReader, PageWriteSpec, PageWriter};
use parquet::column::writer::{get_column_writer, get_typed_column_writer};
use parquet::data_type::{ByteArray, ByteArrayType};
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

/// The rows that name the categories are padded to whole pages of this many.
const PAGE_ROWS: usize = 4096;

pub fn note_entries(
    file: &Region,
    chunk: &ColumnChunkMetaData,
    rows: Range<u64>,
    mask: &Mask,
    entries: &mut Entries,
) -> Result<()> {
    let mut reader = ChunkReader::<ByteArrayType>::new(file, chunk, rows.clone())?;
    let column = reader.name.clone();
    reader.read(rows, mask, |kept, dropped| {
        for (rows, is_kept) in [(kept, true), (dropped, false)] {
            for value in &rows.values {
                entries.note(&column, value.data(), is_kept);
            }
        }
        Ok(())
    })
}

/// For a chunk of byte arrays with these rows of its file.
pub fn open(
    file: &Region,
    chunk: &ColumnChunkMetaData,
    rows: Range<u64>,
    dictionary: Dictionary,
    entries: &Entries,
) -> Result<Box<dyn ColumnChunk>> {
    let mut pages = chunk::pages(file, chunk, &rows)?;
    let mut categories = guarded("Parquet", || read_dictionary(&mut pages))?;
    let reader = ChunkReader::<ByteArrayType>::new(file, chunk, rows)?;
    if dictionary == Dictionary::Unordered {
        categories.retain(|category| entries.stays(&reader.name, category.data()));
    }
    if categories.is_empty() {
        return Ok(Box::new(reader));
    }
    Ok(Box::new(Categories { reader, categories, compression: chunk.compression() }))
}

/// A dictionary is the first page if there is one. Each entry is four bytes of length and then
/// that many of its own.
fn read_dictionary(pages: &mut impl PageReader) -> Result<Vec<ByteArray>, ParquetError> {
    let Some(Page::DictionaryPage { buf: page, num_values, .. }) = pages.get_next_page()? else {
        return Ok(Vec::new());
    };
    let mut rest = &page[..];
    let next_entry = |_| {
        let (length, after) = rest.split_first_chunk()?;
        let (entry, after) = after.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        rest = after;
        Some(page.slice_ref(entry).into())
    };
    let entries: Option<_> = (0..num_values).map(next_entry).collect();
    entries.ok_or_else(|| ParquetError::EOF("it ends within a dictionary".into()))
}

struct Categories {
    reader: ChunkReader<ByteArrayType>,
    categories: Vec<ByteArray>,
    compression: Compression,
}

impl Categories {
    /// A row for each category, and more of them up to the end of a page.
    fn leading_rows(&self) -> LeveledRows<ByteArrayType> {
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

impl ColumnChunk for Categories {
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
