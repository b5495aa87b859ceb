//! Boards in Parquet, as lists and as strings.

#![no_main]

use fastrand::Rng;
use parquet::basic::{Compression, Encoding};
use parquet::data_type::{ByteArray, ByteArrayType, Int32Type};
use parquet::file::properties::{WriterProperties, WriterVersion};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;
use sudoku_check_fuzz::command::*;

/// A value, with its definition and repetition levels.
type Slot = (i32, i16, i16);

/// One column of lists of lists. Levels of definition: 0 and 1 for a null or empty board, 2 and 3
/// for such a row, 4 for a null cell and 5 for a number.
fn write(row_groups: &[Vec<Slot>]) -> Vec<u8> {
    let list = |name: &str, inner: &str| {
        format!("optional group {name} (LIST) {{ repeated group list {{ {inner} }} }}")
    };
    let schema =
        format!("message m {{ {} }}", list("board", &list("element", "optional int32 element;")));
    let mut file = SerializedFileWriter::new(
        Vec::new(),
        parse_message_type(&schema).unwrap().into(),
        Default::default(),
    )
    .unwrap();
    for slots in row_groups {
        let values: Vec<i32> = slots.iter().filter(|slot| slot.1 == 5).map(|slot| slot.0).collect();
        let (definitions, repetitions): (Vec<_>, Vec<_>) =
            slots.iter().map(|slot| (slot.1, slot.2)).unzip();
        let mut group = file.next_row_group().unwrap();
        let mut column = group.next_column().unwrap().unwrap();
        column
            .typed::<Int32Type>()
            .write_batch(&values, Some(&definitions), Some(&repetitions))
            .unwrap();
        column.close().unwrap();
        group.close().unwrap();
    }
    file.into_inner().unwrap()
}

/// One column of strings, in pages of any kind.
fn write_strings(boards: &[String], rng: &mut Rng) -> Vec<u8> {
    let properties = WriterProperties::builder()
        .set_writer_version(pick(rng, &[WriterVersion::PARQUET_1_0, WriterVersion::PARQUET_2_0]))
        .set_compression(pick(rng, &[Compression::UNCOMPRESSED, Compression::SNAPPY]))
        .set_encoding(Encoding::PLAIN)
        .set_dictionary_enabled(rng.bool())
        .set_dictionary_page_size_limit(rng.usize(..100_000))
        .set_write_batch_size(50)
        .set_data_page_row_count_limit(rng.usize(50..500));
    let schema = parse_message_type("message m { optional binary board (STRING); }").unwrap();
    let mut file =
        SerializedFileWriter::new(Vec::new(), schema.into(), properties.build().into()).unwrap();
    let values: Vec<ByteArray> = boards.iter().map(|board| board.as_str().into()).collect();
    let mut group = file.next_row_group().unwrap();
    let mut column = group.next_column().unwrap().unwrap();
    let levels = vec![1; values.len()];
    column.typed::<ByteArrayType>().write_batch(&values, Some(&levels), None).unwrap();
    column.close().unwrap();
    group.close().unwrap();
    file.into_inner().unwrap()
}

/// Strings, of which some are damaged, get the verdicts that they get as lines.
fn assert_like_lines(data: &[u8]) {
    let mut rng = Rng::with_seed(data.iter().map(|&byte| u64::from(byte)).sum());
    let board = |row: usize| format!("{row:.<81}");
    let mut boards: Vec<String> = (1..rng.usize(300..1500)).map(board).collect();
    for &[high, low, byte] in data.as_chunks().0.iter().take(rng.usize(..4)) {
        let row = 1 + usize::from(u16::from_be_bytes([high, low])) % (boards.len() - 1);
        let cells = ["", "a", "77", "9"][usize::from(byte % 4)];
        boards[row].replace_range(70..71, cells);
    }
    let expected = verdicts(boards.join("\n").as_bytes());
    assert_eq!(expected.lines().count(), boards.len());
    assert_eq!(verdicts(&write_strings(&boards, &mut rng)), expected);
}

fn slots(board: &str, blank: i16) -> impl Iterator<Item = Slot> {
    board.bytes().enumerate().map(move |(cell, byte)| {
        let repetition = i16::from(cell > 0) + i16::from(cell % 9 > 0);
        (byte.saturating_sub(b'0').into(), if byte == b'.' { blank } else { 5 }, repetition)
    })
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut changed: Vec<Slot> = slots(&"1........".repeat(9), 5).collect::<Vec<_>>().repeat(3);
    for &[at, value, levels] in data.as_chunks().0 {
        changed[1 + usize::from(at) % 242] =
            (value.cast_signed().into(), (levels % 6).into(), (levels / 6 % 3).into());
    }
    assert_same_however_read(&write(&[changed]), &[]);
    assert_like_lines(data);
    assert_round_trip(data, |boards, rng| {
        let (blank, rows) = (rng.i16(4..=5), rng.usize(1..5));
        write(
            &boards
                .chunks(rows)
                .map(|group| group.iter().flat_map(|board| slots(board, blank)).collect())
                .collect::<Vec<_>>(),
        )
    });
});
