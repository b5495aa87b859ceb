//! The usual column of boards as lists: all of one length, with no null, and with a dictionary of
//! small numbers.
//!
//! The general reader spends 4 to 8 bytes and two levels on every cell. This one goes from a page
//! straight to a byte for each cell. It gives up at anything unusual, and the general reader then
//! takes over from the same row.

use std::sync::Arc;

use arrow_array::{ArrayRef, FixedSizeListArray, Int8Array};
use arrow_schema::{DataType, Field};
use parquet::basic::Encoding;
use parquet::column::page::{Page, PageReader};
use parquet::file::serialized_reader::SerializedPageReader;

use super::File;
use super::runs::{are_all_defined, are_even, look_up};
use crate::limits::MIB;
use crate::source::Region;
use crate::value::BoardShape;

/// A page is expanded whole, so one with more values than this is left to the general reader.
const MOST_VALUES: usize = 4 * MIB;
/// What an index beyond the dictionary gives.
const NO_VALUE: i8 = i8::MIN;

pub struct EvenLists {
    /// Its index among the leaves of the file.
    pub leaf: usize,
    pub name: String,
    length: usize,
    highest_definition: u8,
    pages: SerializedPageReader<Region>,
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
    pub fn open(file: &File, group: usize, leaf: usize) -> Option<Self> {
        use DataType::{Int8, Int16, Int32, Int64, List, UInt8, UInt16};
        let field = file
            .footer
            .schema()
            .fields()
            .get(file.footer.parquet_schema().get_column_root_idx(leaf))?;
        let List(item) = field.data_type() else { return None };
        let number_size = match item.data_type() {
            Int8 | Int16 | Int32 | UInt8 | UInt16 => size_of::<i32>(),
            Int64 => size_of::<i64>(),
            _ => return None,
        };
        let group = file.footer.metadata().row_group(group);
        let (chunk, rows) = (group.columns().get(leaf)?, usize::try_from(group.num_rows()).ok()?);
        let values = usize::try_from(chunk.num_values()).ok()?;
        let length = values.checked_div(rows)?;
        if length * rows != values || !(1..=BoardShape::WIDEST.pow(2)).contains(&length) {
            return None;
        }
        Some(Self {
            leaf,
            name: field.name().clone(),
            length,
            highest_definition: chunk.column_descr().max_def_level().try_into().ok()?,
            pages: SerializedPageReader::new(Arc::new(file.region.clone()), chunk, rows, None)
                .ok()?,
            number_size,
            dictionary: [NO_VALUE; _],
            decoded: 0,
            values: Vec::new(),
            taken: 0,
        })
    }

    /// The next lists.
    pub fn read(&mut self, rows: usize) -> Option<ArrayRef> {
        let count = rows * self.length;
        // A list is known to end only once the next has started, or the pages have ended.
        while self.values.len() - self.taken <= count
            && let Some(page) = self.pages.get_next_page().ok()?
        {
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

    fn decode(&mut self, page: &Page) -> Option<()> {
        let count = page.num_values() as usize;
        if page.is_dictionary_page() {
            return self.read_dictionary(page.buffer().get(..count * self.number_size)?);
        }
        let [repetitions, definitions, values] = levels_and_values(page)?;
        let (&width, indexes) = values.split_first()?;
        let is_usual =
            matches!(page.encoding(), Encoding::RLE_DICTIONARY | Encoding::PLAIN_DICTIONARY)
                && count <= MOST_VALUES
                && (1..=u8::BITS).contains(&width.into())
                && are_all_defined(definitions, self.highest_definition, count)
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

/// The repetition levels of a page, its definition levels, and its values.
fn levels_and_values(page: &Page) -> Option<[&[u8]; 3]> {
    let mut rest = &page.buffer()[..];
    let mut take = |length: Option<u32>| {
        // In the first version of pages, the length comes right before the levels.
        let stated = || Some(u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?));
        let length = length.or_else(stated)?;
        rest.split_off(..length as usize)
    };
    let [repetitions, definitions] = match *page {
        Page::DataPage {
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            ..
        } => [take(None)?, take(None)?],
        Page::DataPageV2 { rep_levels_byte_len, def_levels_byte_len, .. } => {
            [take(Some(rep_levels_byte_len))?, take(Some(def_levels_byte_len))?]
        }
        _ => return None,
    };
    Some([repetitions, definitions, rest])
}
