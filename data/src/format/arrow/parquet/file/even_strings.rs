//! The usual column of boards as strings: each of 81 bytes of ASCII, with no null.
//!
//! The general reader makes a view of each string, at several times the cost of checking its board.

use std::sync::Arc;

use arrow_array::{ArrayRef, FixedSizeBinaryArray};
use arrow_schema::DataType;
use bytes::Bytes;
use parquet::basic::Encoding;
use parquet::file::metadata::ColumnChunkMetaData;

use super::pages::{EvenColumn, LARGEST_PAGE, Pages, has_indexes};
use super::runs::indexes;
use super::source::PageSource;
use crate::value::BoardShape;

const LENGTH: usize = BoardShape::CLASSIC.cells();
/// A page has each string after its length.
const PREFIX: [u8; 4] = (LENGTH as u32).to_le_bytes();
const STORED: usize = PREFIX.len() + LENGTH;

pub struct EvenStrings {
    pages: Pages,
    /// How many strings come before the first that is wanted.
    unwanted: usize,
    dictionary: Bytes,
    /// The rest of the latest page, which has one or the other.
    strings: Bytes,
    indexes: std::vec::IntoIter<u32>,
}

impl EvenStrings {
    /// For the strings from the row `first` on. `None` unless the footer suggests such a column.
    pub fn open(
        source: &Arc<PageSource>,
        kind: &DataType,
        chunk: &ColumnChunkMetaData,
        rows: usize,
        first: usize,
    ) -> Option<Self> {
        // Giving up costs a second decoding of the page in hand, so it is not left to chance.
        let size = usize::try_from(chunk.uncompressed_size()).ok()?;
        let text_size = chunk.unencoded_byte_array_data_bytes().map(usize::try_from);
        let is_likely = matches!(kind, DataType::Utf8View | DataType::BinaryView)
            && chunk.num_values().try_into() == Ok(rows)
            && (STORED..STORED + size_of::<u32>()).contains(&size.checked_div(rows)?)
            && text_size.is_none_or(|size| size == Ok(rows * LENGTH));
        let pages = is_likely.then(|| Pages::open(source, chunk, rows))??;
        let (dictionary, strings, indexes) = Default::default();
        Some(Self { pages, unwanted: first, dictionary, strings, indexes })
    }

    fn turn_page(&mut self) -> Option<()> {
        // Its memory can then be used for the next.
        self.strings = Bytes::new();
        while let skipped @ 1.. = self.pages.skip(self.unwanted)? {
            self.unwanted -= skipped;
        }
        // So can that of a dictionary, to which writers do not come back once they have left it.
        let page = self.pages.next_after(|page| {
            if !has_indexes(page) {
                self.dictionary = Bytes::new();
            }
        })?;
        let count = page.num_values() as usize;
        let size = count.checked_mul(STORED).filter(|&size| size <= LARGEST_PAGE)?;
        let plain = |values: &[u8]| Some(page.buffer().slice_ref(values.get(..size)?));
        if page.is_dictionary_page() {
            self.dictionary = plain(page.buffer()).filter(|strings| are_even(strings))?;
            return Some(());
        }
        let (values, unwanted) = (self.pages.split(&page)?.values, self.unwanted.min(count));
        self.unwanted -= unwanted;
        if has_indexes(&page) {
            self.indexes = indexes(values, count)?.split_off(unwanted).into_iter();
            return Some(());
        }
        self.strings = plain(values).filter(|_| page.encoding() == Encoding::PLAIN)?;
        are_even(&self.strings.split_to(unwanted * STORED)).then_some(())
    }
}

/// Whether each string has the right length, so that the next starts where it is expected.
fn are_even(strings: &[u8]) -> bool {
    strings.as_chunks::<STORED>().0.iter().all(|string| string.starts_with(&PREFIX))
}

impl EvenColumn for EvenStrings {
    fn read(&mut self, rows: usize) -> Option<ArrayRef> {
        let text = |&[_, _, _, _, ref text @ ..]: &[u8; STORED]| *text;
        let mut texts: Vec<[u8; LENGTH]> = Vec::with_capacity(rows);
        while let wanted @ 1.. = rows - texts.len() {
            if self.indexes.len() > 0 {
                let dictionary = self.dictionary.as_chunks().0;
                for index in self.indexes.by_ref().take(wanted) {
                    texts.push(text(dictionary.get(index as usize)?));
                }
            } else if self.strings.is_empty() {
                self.turn_page()?;
            } else {
                let strings = self.strings.split_to(self.strings.len().min(wanted * STORED));
                // A pass of its own would take as long as the copy.
                let mut are_even = true;
                texts.extend(strings.as_chunks().0.iter().map(|string| {
                    are_even &= string.starts_with(&PREFIX);
                    text(string)
                }));
                are_even.then_some(())?;
            }
        }
        let texts = Some(texts.into_flattened()).filter(|texts| texts.is_ascii())?;
        Some(Arc::new(FixedSizeBinaryArray::try_new(LENGTH as i32, texts.into(), None).ok()?))
    }
}
