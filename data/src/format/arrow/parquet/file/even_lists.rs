//! The usual column of boards as lists: all of one length, with no null, and with a dictionary of
//! small numbers.
//!
//! The general reader spends 4 to 8 bytes and two levels on every cell. This one goes from a page
//! straight to a byte for each cell.

use std::sync::Arc;

use arrow_array::{ArrayRef, FixedSizeListArray, Int8Array};
use arrow_schema::{DataType, Field};
use parquet::column::page::Page;
use parquet::file::metadata::ColumnChunkMetaData;

use super::pages::{EvenColumn, FullPage, Pages, has_indexes};
use super::runs::{are_even, look_up};
use super::source::PageSource;
use crate::limits::MIB;
use crate::value::BoardShape;

/// A page is expanded whole, so one with more values than this is left to the general reader.
const MOST_VALUES: usize = 4 * MIB;
/// What an index beyond the dictionary gives.
const NO_VALUE: i8 = i8::MIN;

pub struct EvenLists {
    pages: Pages,
    length: usize,
    /// The bytes in which a number of the dictionary is stored.
    number_size: usize,
    dictionary: [i8; 256],
    /// How many values the pages so far have had.
    decoded: usize,
    /// The latest of those values, and how many of these have been given out.
    values: Vec<i8>,
    taken: usize,
}

impl EvenLists {
    /// `None` unless the footer allows that this column of this row group has such lists.
    pub fn open(
        source: &Arc<PageSource>,
        kind: &DataType,
        chunk: &ColumnChunkMetaData,
        rows: usize,
    ) -> Option<Self> {
        use DataType::{Int8, Int16, Int32, Int64, List, UInt8, UInt16};
        let List(item) = kind else { return None };
        let number_size = match item.data_type() {
            Int8 | Int16 | Int32 | UInt8 | UInt16 => size_of::<i32>(),
            Int64 => size_of::<i64>(),
            _ => return None,
        };
        let values = usize::try_from(chunk.num_values()).ok()?;
        let length = values.checked_div(rows)?;
        if length * rows != values || !(1..=BoardShape::WIDEST.pow(2)).contains(&length) {
            return None;
        }
        Some(Self {
            pages: Pages::open(source, chunk, rows)?,
            length,
            number_size,
            dictionary: [NO_VALUE; _],
            decoded: 0,
            values: Vec::new(),
            taken: 0,
        })
    }

    fn decode(&mut self, page: &Page) -> Option<()> {
        let count = page.num_values() as usize;
        if page.is_dictionary_page() {
            return self.read_dictionary(page.buffer().get(..count * self.number_size)?);
        }
        let FullPage { repetitions, values } = self.pages.split(page)?;
        let (&width, indexes) = values.split_first()?;
        let is_usual = has_indexes(page)
            && count <= MOST_VALUES
            && (1..=u8::BITS).contains(&width.into())
            && are_even(repetitions, self.length, self.decoded, count);
        self.decoded += count;
        is_usual
            .then(|| look_up(indexes, width.into(), count, &self.dictionary, &mut self.values))?
    }

    fn read_dictionary(&mut self, numbers: &[u8]) -> Option<()> {
        for (index, bytes) in numbers.chunks(self.number_size).enumerate() {
            let number = match bytes.try_into() {
                Ok(short) => i32::from_le_bytes(short).into(),
                Err(_) => i64::from_le_bytes(bytes.try_into().ok()?),
            };
            *self.dictionary.get_mut(index)? = number.try_into().ok()?;
        }
        Some(())
    }
}

impl EvenColumn for EvenLists {
    fn read(&mut self, rows: usize) -> Option<ArrayRef> {
        let count = rows * self.length;
        // A list is known to end only once the next has started, or the pages have ended.
        while self.values.len() - self.taken <= count && self.pages.has_more()? {
            let page = self.pages.next()?;
            self.values.drain(..std::mem::take(&mut self.taken));
            self.decode(&page)?;
        }
        let values = self
            .values
            .get(self.taken..self.taken + count)
            .filter(|own| !own.contains(&NO_VALUE))?;
        self.taken += count;
        let (item, values) =
            (Field::new_list_field(DataType::Int8, false), Int8Array::from(values.to_vec()));
        let lists =
            FixedSizeListArray::try_new(item.into(), self.length as i32, Arc::new(values), None);
        Some(Arc::new(lists.ok()?))
    }
}
