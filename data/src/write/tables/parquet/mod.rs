//! Parquet, copied as it is stored: each column keeps its physical type, and no value is converted.

mod categories;
mod chunk;
mod footer;
mod orders;

use std::io;
use std::ops::Range;

use arrow_schema::DataType;
use chunk::ColumnChunk;
use footer::ParquetFooter;
use orders::WithOldOrders;
use parquet::data_type::{ByteArray, ByteArrayType, Int64Type};
use parquet::errors::ParquetError;
use parquet::file::metadata::RowGroupMetaData;
use parquet::file::writer::{SerializedFileWriter, SerializedRowGroupWriter};

use super::added::{AddedValues, Additions, numbers};
use super::dictionary::Entries;
use super::{CheckedTable, FirstLook, PANICKED, Writer, unwritable};
use crate::failure::{Failure, Result, catching};
use crate::write::Sink;
use crate::write::mask::Mask;

/// Values that a column may have in one row group of the copy. Its pages are held until its
/// dictionary is complete, at up to two bytes for each value.
const MOST_VALUES: i64 = 8 << 20;
/// Rows of an added column that are written at a time.
const ADDED_ROWS: usize = 8192;

type GroupWriter<'a, 'b> = SerializedRowGroupWriter<'a, WithOldOrders<'b>>;

pub fn survey(table: &CheckedTable, entries: &mut Entries) -> Result<FirstLook> {
    let footer = ParquetFooter::read(table)?;
    for (group, rows) in footer.groups() {
        for (chunk, dictionary) in group.columns().iter().zip(&footer.dictionaries) {
            if let Some(dictionary) = dictionary {
                categories::note_entries(
                    &footer.region,
                    chunk,
                    rows.clone(),
                    table,
                    *dictionary,
                    entries,
                )?;
            }
        }
    }
    Ok(FirstLook { columns: footer.columns(), pandas: footer.pandas().cloned() })
}

/// For a file that joins `others` to the first table.
pub fn writer<'a, 'b>(
    first: &CheckedTable,
    others: impl Iterator<Item = &'b CheckedTable>,
    additions: &Additions,
    out: Sink<'a>,
) -> Result<Box<dyn Writer + 'a>> {
    let footer = ParquetFooter::read(first)?;
    let mut sorting = footer.sorting();
    for other in others {
        if sorting.is_some() && ParquetFooter::read(other)?.sorting() != sorting {
            sorting = None;
        }
    }
    let (schema, settings) = footer.for_the_copy(additions)?;
    let properties = settings.set_sorting_columns(sorting).build().into();
    let out = WithOldOrders::new(out);
    Ok(Box::new(writing(None, || SerializedFileWriter::new(out, schema, properties))?))
}

impl Writer for SerializedFileWriter<WithOldOrders<'_>> {
    fn copy(
        &mut self,
        table: &CheckedTable,
        added: &[AddedValues],
        entries: &Entries,
    ) -> Result<()> {
        let (footer, mask) = (ParquetFooter::read(table)?, &table.mask);
        for (group, rows) in footer.groups() {
            let mut chunks: Vec<Box<dyn ColumnChunk>> = Vec::new();
            for (chunk, dictionary) in group.columns().iter().zip(&footer.dictionaries) {
                let (region, rows) = (&footer.region, rows.clone());
                chunks.push(match dictionary {
                    Some(kind) => categories::open(region, chunk, rows, *kind, entries)?,
                    None => chunk::open(region, chunk, rows)?,
                });
            }
            for part in parts(group, rows, mask) {
                let mut writer = writing(None, || self.next_row_group())?;
                for chunk in &mut chunks {
                    chunk.copy(part.clone(), mask, &mut writer)?;
                }
                for values in added {
                    writing(None, || write_added(values, part.clone(), mask, &mut writer))?;
                }
                writing(None, || writer.close())?;
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        let columns = self.schema_descr().num_columns();
        self.inner_mut().hold_back_for(columns);
        writing(None, || self.into_inner())?.finish(columns).map_err(Failure::Output)
    }
}

/// Divides the rows of a group into those of each group of the copy. Each has a row that is kept,
/// since `datasets` cannot read a group with none.
fn parts(group: &RowGroupMetaData, rows: Range<u64>, mask: &Mask) -> Vec<Range<u64>> {
    let most_values = group.columns().iter().map(|chunk| chunk.num_values()).max().unwrap_or(0);
    let values_in_a_row = (most_values / group.num_rows().max(1)).max(1);
    let kept_in_a_part = (MOST_VALUES / values_in_a_row).max(1) as usize;
    let mut bounds: Vec<u64> = mask.runs(rows.clone()).flatten().step_by(kept_in_a_part).collect();
    if let Some(first) = bounds.first_mut() {
        *first = rows.start;
    }
    bounds.push(rows.end);
    bounds.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

fn write_added(
    values: &AddedValues,
    rows: Range<u64>,
    mask: &Mask,
    group: &mut GroupWriter<'_, '_>,
) -> Result<(), ParquetError> {
    let mut column = chunk::next_column(group)?;
    for start in rows.clone().step_by(ADDED_ROWS) {
        for run in mask.runs(start..rows.end.min(start + ADDED_ROWS as u64)) {
            let count = (run.end - run.start) as usize;
            let levels = vec![i16::from(!matches!(values, AddedValues::Null(_))); count];
            let levels = Some(&levels[..]);
            match values {
                AddedValues::Numbers { start, step } => {
                    let numbers: Vec<i64> = numbers(*start, *step, run).collect();
                    column.typed::<Int64Type>().write_batch(&numbers, levels, None)
                }
                AddedValues::Text(text) => {
                    let texts = vec![ByteArray::from(text.as_str()); count];
                    column.typed::<ByteArrayType>().write_batch(&texts, levels, None)
                }
                AddedValues::Null(DataType::Int64) => {
                    column.typed::<Int64Type>().write_batch(&[], levels, None)
                }
                AddedValues::Null(_) => {
                    column.typed::<ByteArrayType>().write_batch(&[], levels, None)
                }
            }?;
        }
    }
    column.close()
}

/// Runs the encoder, and tells a full disk from a column that it cannot write.
fn writing<T>(column: Option<&str>, encode: impl FnOnce() -> Result<T, ParquetError>) -> Result<T> {
    match catching(encode) {
        Some(Ok(encoded)) => Ok(encoded),
        Some(Err(ParquetError::External(error))) => Err(match error.downcast::<io::Error>() {
            Ok(error) => Failure::Output(*error),
            Err(error) => unwritable(column, error),
        }),
        Some(Err(error)) => Err(unwritable(column, error)),
        None => Err(unwritable(column, PANICKED)),
    }
}
