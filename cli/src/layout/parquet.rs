//! Parquet: columns of strings, of lists, and of lists of lists. Only board columns are read whole.

use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};

use parquet::basic::Type;
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::schema::types::ColumnDescriptor;

use super::board::{BlankVotes, Item, Reading};
use super::roles::{self, Candidate, Evidence, Role};
use super::{Field, Label, Options, Place, Sink, sheet};
use crate::failure::{Failure, Result, refuse};
use crate::input::Input;

/// Rows that are decoded at a time.
const ROWS: usize = 256;

impl From<ParquetError> for Failure {
    fn from(error: ParquetError) -> Self {
        Self::Input(format!("the Parquet file is cut off or corrupt: {error}"))
    }
}

pub fn read(input: &mut Input<'_>, options: &Options, sink: &mut dyn Sink) -> Result<()> {
    let file = input.seekable()?.duplicate()?;
    let file = guarded(|| SerializedFileReader::new(file))?;
    let schema = file.metadata().file_metadata().schema_descr();
    let names: Vec<String> = schema.columns().iter().map(|column| name(column)).collect();
    let chosen = roles::find_columns(&options.columns, &names)?;

    let (mut evidence, mut votes) = (vec![Evidence::default(); names.len()], BlankVotes::default());
    for (index, evidence) in evidence.iter_mut().enumerate() {
        let is_wanted = if chosen.is_empty() {
            may_hold_boards(&schema.column(index))
        } else {
            chosen.contains(&index)
        };
        let mut column = Column::new(&file, index, options.offset);
        while is_wanted
            && evidence.values() < ROWS
            && let Some(reading) = column.next()?
        {
            evidence.add(&reading);
            votes.add(&reading);
        }
    }
    let candidates = (0..names.len()).map(|index| Candidate {
        name: &names[index],
        evidence: &evidence[index],
        chosen: chosen.contains(&index),
    });
    let roles = roles::assign(&candidates.collect::<Vec<_>>(), chosen.is_empty());
    let boards: Vec<usize> =
        (0..roles.len()).filter(|&index| roles[index] != Role::Other).collect();
    if boards.is_empty() {
        return Err(roles::no_boards(&evidence));
    }

    sink.open(None)?;
    let mut columns = Vec::new();
    for &index in &boards {
        let field = Field::new(
            &input.name,
            Label::Name(names[index].as_str().into()),
            roles[index].is_solution(),
        );
        let puzzle = boards
            .iter()
            .position(|&puzzle| options.pairs && roles[index] == Role::Solution(Some(puzzle)));
        columns.push((Column::new(&file, index, options.offset), field, puzzle));
    }
    let (rows, blank) = (file.metadata().file_metadata().num_rows().unsigned_abs(), votes.winner());
    sheet::fill(sink, |sheet, sink| {
        for row in 0..=rows {
            let readings =
                columns.iter_mut().map(|(column, ..)| column.next()).collect::<Result<Vec<_>>>()?;
            if readings.iter().any(|reading| reading.is_some() != (row < rows)) {
                refuse!(
                    "the Parquet file is corrupt: a column does not have the {rows} rows of its footer"
                );
            }
            let first = sheet.entries.len();
            for (reading, (_, field, puzzle)) in readings.into_iter().flatten().zip(&columns) {
                let entry = sheet.push(field, Place::Index(row), reading.resolve(blank));
                sheet.entries[entry].puzzle = puzzle.map(|puzzle| first + puzzle);
            }
            sheet.hand_on_if_full(sink)?;
        }
        Ok(())
    })
}

/// The `parquet` crate panics on some corrupt files, where an error is wanted.
fn guarded<T>(decode: impl FnOnce() -> Result<T, ParquetError>) -> Result<T> {
    thread_local!(static IS_GUARDED: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });
    static SILENCE: std::sync::Once = std::sync::Once::new();
    SILENCE.call_once(|| {
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            if !IS_GUARDED.get() {
                usual(panic)
            }
        }));
    });
    IS_GUARDED.set(true);
    let outcome = catch_unwind(AssertUnwindSafe(decode));
    IS_GUARDED.set(false);
    Ok(outcome
        .unwrap_or_else(|_| Err(ParquetError::General("its data cannot be decoded".into())))?)
}

/// The path of a column, without the levels that writers add for a list.
fn name(column: &ColumnDescriptor) -> String {
    let is_wrapper = |part: &str| {
        matches!(part, "list" | "element" | "item" | "array" | "bag" | "array_element")
    };
    let parts = column.path().parts().iter().enumerate();
    let parts = parts
        .filter(|(depth, part)| *depth == 0 || column.max_rep_level() == 0 || !is_wrapper(part));
    parts.map(|(_, part)| part.as_str()).collect::<Vec<_>>().join(".")
}

fn may_hold_boards(column: &ColumnDescriptor) -> bool {
    match column.physical_type() {
        Type::BYTE_ARRAY | Type::FIXED_LEN_BYTE_ARRAY => column.max_rep_level() <= 2,
        Type::INT32 | Type::INT64 | Type::FLOAT | Type::DOUBLE => {
            (1..=2).contains(&column.max_rep_level())
        }
        Type::BOOLEAN | Type::INT96 => false,
    }
}

/// The values of one column, through all row groups.
struct Column<'a> {
    file: &'a SerializedFileReader<File>,
    index: usize,
    offset: i8,
    next_group: usize,
    reader: Option<ColumnReader>,
    decoded: std::vec::IntoIter<Reading>,
}

impl<'a> Column<'a> {
    fn new(file: &'a SerializedFileReader<File>, index: usize, offset: i8) -> Self {
        Self { file, index, offset, next_group: 0, reader: None, decoded: Vec::new().into_iter() }
    }

    fn next(&mut self) -> Result<Option<Reading>> {
        while self.decoded.len() == 0
            && (self.reader.is_some() || self.next_group < self.file.num_row_groups())
        {
            self.decoded = guarded(|| self.decode())?.into_iter();
        }
        Ok(self.decoded.next())
    }

    fn decode(&mut self) -> Result<Vec<Reading>, ParquetError> {
        let mut reader = match self.reader.take() {
            Some(reader) => reader,
            None => {
                self.next_group += 1;
                self.file.get_row_group(self.next_group - 1)?.get_column_reader(self.index)?
            }
        };
        let column = self.file.metadata().file_metadata().schema_descr().column(self.index);
        let text = |bytes: &[u8]| Item::text(&String::from_utf8_lossy(bytes));
        let (column, offset) = (&*column, self.offset);
        let rows = match &mut reader {
            ColumnReader::ByteArrayColumnReader(reader) => {
                rows(reader, column, offset, |value| text(value.data()))
            }
            ColumnReader::FixedLenByteArrayColumnReader(reader) => {
                rows(reader, column, offset, |value| text(value.data()))
            }
            ColumnReader::Int32ColumnReader(reader) => {
                rows(reader, column, offset, |&value| Item::Number(value.into()))
            }
            ColumnReader::Int64ColumnReader(reader) => {
                rows(reader, column, offset, |&value| Item::Number(value as f64))
            }
            ColumnReader::FloatColumnReader(reader) => {
                rows(reader, column, offset, |&value| Item::Number(value.into()))
            }
            ColumnReader::DoubleColumnReader(reader) => {
                rows(reader, column, offset, |&value| Item::Number(value))
            }
            ColumnReader::BoolColumnReader(reader) => {
                rows(reader, column, offset, |_| Item::other("a boolean"))
            }
            ColumnReader::Int96ColumnReader(reader) => {
                rows(reader, column, offset, |_| Item::other("a timestamp"))
            }
        }?;
        self.reader = (!rows.is_empty()).then_some(reader);
        Ok(rows)
    }
}

/// Builds the next rows from their definition and repetition levels.
fn rows<T: DataType>(
    reader: &mut ColumnReaderImpl<T>,
    column: &ColumnDescriptor,
    offset: i8,
    item: impl Fn(&T::T) -> Item,
) -> Result<Vec<Reading>, ParquetError> {
    let (mut definitions, mut repetitions, mut values) = (Vec::new(), Vec::new(), Vec::new());
    let (_, _, slots) =
        reader.read_records(ROWS, Some(&mut definitions), Some(&mut repetitions), &mut values)?;
    // A column that needs no levels stores none.
    definitions.resize(slots, 0);
    repetitions.resize(slots, 0);
    let levels: Vec<(i16, i16)> = definitions.into_iter().zip(repetitions).collect();
    let mut values = values.iter();
    let mut cells = |slots: &[(i16, i16)]| -> Vec<Item> {
        // Below this level the list itself is null or empty, and the slot stands for no cell.
        let present = slots
            .iter()
            .filter(|(definition, _)| *definition >= column.repeated_ancestor_def_level());
        present
            .map(|&(definition, _)| {
                (definition == column.max_def_level())
                    .then(|| values.next())
                    .flatten()
                    .map_or(Item::Null, &item)
            })
            .collect()
    };
    let rows = levels.chunk_by(|_, next| next.1 > 0).map(|row| match column.max_rep_level() {
        0 => cells(row).pop().unwrap_or(Item::Null),
        _ if row[0].0 == 0 && row.len() == 1 => Item::Null,
        1 => Item::list(cells(row), offset),
        _ => Item::list(
            row.chunk_by(|_, next| next.1 > 1).map(|line| Item::Row(cells(line))).collect(),
            offset,
        ),
    });
    Ok(rows.map(|row| row.into_reading(offset)).collect())
}
