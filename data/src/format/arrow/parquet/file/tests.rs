//! Rows come back as they were written, whichever reader takes them and wherever it starts.

use std::io::Write;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::{ArrayRef, RecordBatch, StringArray, UInt32Array};
use arrow_schema::DataType;
use parquet::arrow::{ArrowWriter, ProjectionMask};
use parquet::basic::{Compression, Encoding};
use parquet::file::properties::{EnabledStatistics, WriterProperties, WriterVersion};

use super::{File, PART, ParquetBatches, read_footer, row_groups};
use crate::format::arrow::for_each_text;
use crate::source::Region;

const ROWS: usize = 3000;

type Texts = Vec<Option<String>>;

/// Some come again, so that a dictionary has indexes out of order.
fn boards() -> Texts {
    (0..ROWS).map(|row| Some(format!("{:081}", if row % 999 < 990 { row } else { 7 }))).collect()
}

/// Both versions of pages, with a dictionary that holds no string, the first ones, or all.
fn ways(codec: Compression) -> impl Iterator<Item = WriterProperties> {
    let versions = [WriterVersion::PARQUET_1_0, WriterVersion::PARQUET_2_0];
    versions.into_iter().flat_map(move |version| {
        [0, 50_000, 500_000].map(|dictionary| {
            WriterProperties::builder()
                .set_writer_version(version)
                .set_compression(codec)
                .set_encoding(Encoding::PLAIN)
                .set_dictionary_enabled(dictionary > 0)
                .set_dictionary_page_size_limit(dictionary)
                .set_write_batch_size(100)
                .set_data_page_row_count_limit(400)
                .set_statistics_enabled(EnabledStatistics::None)
                .build()
        })
    })
}

fn write(texts: &Texts, way: WriterProperties, is_nullable: bool) -> Vec<u8> {
    let ids: ArrayRef = Arc::new(UInt32Array::from_iter_values(0..texts.len() as u32));
    let texts: ArrayRef = Arc::new(StringArray::from(texts.clone()));
    let columns = [("id", ids, false), ("board", texts, is_nullable)];
    let batch = RecordBatch::try_from_iter_with_nullable(columns).unwrap();
    let mut writer = ArrowWriter::try_new(Vec::new(), batch.schema(), Some(way)).unwrap();
    writer.write(&batch).unwrap();
    writer.into_inner().unwrap()
}

fn open(bytes: &[u8]) -> Option<File> {
    let region = Region::spool(|spool: &mut dyn Write| spool.write_all(bytes)).unwrap();
    let footer = read_footer(&region).ok()?;
    let groups = row_groups(footer.metadata()).ok()?;
    let mask = ProjectionMask::leaves(footer.parquet_schema(), [1]);
    Some(File { region, footer, mask, rows_at_a_time: 256, groups })
}

/// The strings in some rows, and how many of those were read as even. `None` if the file is refused.
fn read(bytes: &[u8], rows: Range<usize>) -> Option<(Texts, usize)> {
    let file = open(bytes)?;
    let mut batches = ParquetBatches::new(&Arc::new(file), rows.start as u64..rows.end as u64);
    let (mut texts, mut even) = (Vec::new(), 0);
    while !batches.rows.is_empty() {
        let column = batches.decode().ok()?.column(0).clone();
        even += usize::from(*column.data_type() == DataType::FixedSizeBinary(81)) * column.len();
        for_each_text(&column, 0..column.len(), |text| {
            texts.push(text.map(|text| String::from_utf8_lossy(text).into()))
        });
    }
    Some((texts, even))
}

#[test]
fn even_strings_are_read_from_any_row() {
    let boards = boards();
    for (way, is_nullable) in [Compression::SNAPPY, Compression::LZ4_RAW]
        .into_iter()
        .flat_map(ways)
        .flat_map(|way| [(way.clone(), false), (way, true)])
    {
        let bytes = write(&boards, way, is_nullable);
        for rows in [0..ROWS, 1..399, 400..401, 799..2801, ROWS - 1..ROWS] {
            let expected = (boards[rows.clone()].to_vec(), rows.len());
            assert_eq!(read(&bytes, rows), Some(expected));
        }
    }
}

#[test]
fn the_general_reader_takes_over_at_any_odd_string() {
    // Each pair is as long as two boards, so that the footer does not show it.
    let long = |length: usize| Some("1".repeat(length));
    let pairs = [[long(80), long(82)], [None, long(162)], [Some("é".repeat(40) + "1"), long(81)]];
    for (way, pair) in
        ways(Compression::SNAPPY).flat_map(|way| pairs.clone().map(|pair| (way.clone(), pair)))
    {
        for row in [0, 399, 1500, ROWS - 2] {
            let mut texts = boards();
            texts[row..row + 2].clone_from_slice(&pair);
            let (found, even) = read(&write(&texts, way.clone(), true), 0..ROWS).unwrap();
            assert!(found == texts && even <= row, "{pair:?} in row {row}");
        }
    }
}

#[test]
fn a_string_that_is_not_utf8_is_refused() {
    for way in ways(Compression::UNCOMPRESSED) {
        let mut bytes = write(&boards(), way, true);
        let at = memchr::memmem::find(&bytes, b"000001234").unwrap();
        bytes[at] = 0xFF;
        assert_eq!(read(&bytes, 0..ROWS), None);
    }
}

#[test]
fn a_column_with_more_rows_than_its_group_is_refused() {
    // These are 3000 and 2999 in the footer, where the rows of the group and of the file come last and first.
    let (all, fewer) = ([0x16, 0xF0, 0x2E], [0x16, 0xEE, 0x2E]);
    for way in ways(Compression::UNCOMPRESSED) {
        let mut bytes = write(&boards(), way, true);
        let places: Vec<usize> = memchr::memmem::rfind_iter(&bytes, &all).take(4).collect();
        for at in [places[0], places[3]] {
            bytes[at..at + 3].copy_from_slice(&fewer);
        }
        assert!(read(&bytes, 0..2000).is_some());
        assert_eq!(read(&bytes, 0..2999), None);
    }
}

#[test]
fn a_large_group_is_divided_unless_it_is_one_page() {
    let texts = vec![Some("1".to_owned()); 2 * PART];
    for (rows_in_a_page, parts) in [(PART / 4, 2), (2 * PART, 1)] {
        let way = WriterProperties::builder().set_data_page_row_count_limit(rows_in_a_page);
        let file = open(&write(&texts, way.build(), true)).unwrap();
        assert_eq!(file.parts(0).len(), parts);
    }
}
