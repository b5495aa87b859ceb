//! The building of boards from Parquet lists. Decoding is the work of the `parquet` crate.

#![no_main]

use parquet::data_type::Int32Type;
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
