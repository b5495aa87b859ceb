//! Columns that are so regular that they are taken straight from their pages.
//!
//! Their readers give up at anything unusual, and the general reader then takes over from the same row.

use std::sync::Arc;

use arrow_array::ArrayRef;
use parquet::basic::{Compression, Encoding};
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::serialized_reader::SerializedPageReader;
use parquet::schema::types::ColumnDescPtr;

use super::runs::are_all_defined;
use super::source::{PageSource, Room};
use crate::limits::MIB;

/// Bytes in a page, as it is decoded. A larger one is left to the general reader.
pub const LARGEST_PAGE: usize = 16 * MIB;

pub trait EvenColumn: Send {
    /// The values of the next rows.
    fn read(&mut self, rows: usize) -> Option<ArrayRef>;
}

/// The pages of one column in one row group.
pub struct Pages {
    reader: SerializedPageReader<PageSource>,
    column: ColumnDescPtr,
    /// Pages of Snappy are asked for as they are stored, to be decompressed into this.
    room: Option<Room>,
}

/// The parts of a page that has no null.
pub struct FullPage<'a> {
    pub repetitions: &'a [u8],
    pub values: &'a [u8],
}

impl Pages {
    pub fn open(
        source: &Arc<PageSource>,
        chunk: &ColumnChunkMetaData,
        rows: usize,
    ) -> Option<Self> {
        // A page that is not compressed stays where it was read for as long as it is used.
        let is_stored = chunk.compression() == Compression::UNCOMPRESSED;
        let source = if is_stored { PageSource::new(&source.region) } else { source.clone() };
        let room = (chunk.compression() == Compression::SNAPPY).then(Room::default);
        let codec = if room.is_some() { Compression::UNCOMPRESSED } else { chunk.compression() };
        let chunk = chunk.clone().into_builder().set_compression(codec).build().ok()?;
        let reader = SerializedPageReader::new(source, &chunk, rows, None).ok()?;
        Some(Self { reader, column: chunk.column_descr_ptr(), room })
    }

    pub fn has_more(&mut self) -> Option<bool> {
        Some(self.reader.peek_next_page().ok()?.is_some())
    }

    /// How many values the first page of data has.
    pub fn values_in_the_first(mut self) -> Option<usize> {
        if self.reader.peek_next_page().ok()??.is_dict {
            self.reader.skip_next_page().ok()?;
        }
        self.reader.peek_next_page().ok()??.num_levels
    }

    /// Passes over the next page if it has data, and at most so many values. Gives their number.
    pub fn skip(&mut self, most: usize) -> Option<usize> {
        let PageMetadata { num_levels, is_dict, .. } = self.reader.peek_next_page().ok()??;
        let Some(count) = num_levels.filter(|count| !is_dict && (1..=most).contains(count)) else {
            return Some(0);
        };
        self.reader.skip_next_page().ok().map(|()| count)
    }

    pub fn next(&mut self) -> Option<Page> {
        self.next_after(|_| {})
    }

    /// The same, but `prepare` sees the page before it is given memory of its own.
    pub fn next_after(&mut self, prepare: impl FnOnce(&Page)) -> Option<Page> {
        let mut page = self.reader.get_next_page().ok()??;
        prepare(&page);
        if let Some(room) = &mut self.room {
            decompress(&mut page, room)?;
        }
        Some(page)
    }

    pub fn split<'a>(&self, page: &'a Page) -> Option<FullPage<'a>> {
        let (repeats, defines) = (self.column.max_rep_level(), self.column.max_def_level());
        let mut rest = &page.buffer()[..];
        let [repetitions, definitions] = match *page {
            Page::DataPage { rep_level_encoding, def_level_encoding, .. } => {
                // Each length comes right before its levels, and neither is there if all must be 0.
                let mut take = |highest: i16, encoding: Encoding| {
                    if highest == 0 {
                        return Some(&[][..]);
                    }
                    let length = u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?);
                    rest.split_off(..length as usize).filter(|_| encoding == Encoding::RLE)
                };
                [take(repeats, rep_level_encoding)?, take(defines, def_level_encoding)?]
            }
            Page::DataPageV2 { rep_levels_byte_len, def_levels_byte_len, .. } => [
                rest.split_off(..rep_levels_byte_len as usize)?,
                rest.split_off(..def_levels_byte_len as usize)?,
            ],
            Page::DictionaryPage { .. } => return None,
        };
        let (highest, count) = (defines.try_into().ok()?, page.num_values() as usize);
        (highest == 0 || are_all_defined(definitions, highest, count))
            .then_some(FullPage { repetitions, values: rest })
    }
}

fn decompress(page: &mut Page, room: &mut Room) -> Option<()> {
    let (bytes, levels) = match page {
        Page::DataPageV2 { is_compressed: false, .. } => return Some(()),
        Page::DataPageV2 { buf, rep_levels_byte_len, def_levels_byte_len, .. } => {
            (buf, rep_levels_byte_len.checked_add(*def_levels_byte_len)?)
        }
        Page::DataPage { buf, .. } | Page::DictionaryPage { buf, .. } => (buf, 0),
    };
    let (levels, values) = bytes.split_at_checked(levels as usize)?;
    let size = snap::raw::decompress_len(values).ok().filter(|&size| size <= LARGEST_PAGE)?;
    let write = |whole: &mut [u8]| {
        whole[..levels.len()].copy_from_slice(levels);
        snap::raw::Decoder::new().decompress(values, &mut whole[levels.len()..])
    };
    *bytes = room.fill(levels.len() + size, write).ok()?;
    Some(())
}

pub fn has_indexes(page: &Page) -> bool {
    matches!(page.encoding(), Encoding::RLE_DICTIONARY | Encoding::PLAIN_DICTIONARY)
}
