//! Arrow's own files and streams, a batch at a time.

mod compact;

use std::ops::Range;
use std::sync::Arc;

use arrow_array::{ArrayRef, BooleanArray, Int64Array, RecordBatch, StringArray, new_null_array};
use arrow_ipc::writer::{FileWriter, StreamWriter};
use arrow_schema::{ArrowError, SchemaRef};
use arrow_select::filter::filter_record_batch;
use compact::Compactor;

use super::added::{AddedValues, Additions, numbers};
use super::alike::{ColumnSchema, Columns};
use super::dictionary::Entries;
use super::{CheckedTable, FirstLook, PANICKED, Writer, changed, pandas, unwritable};
use crate::failure::{Failure, Result, catching, guarded};
use crate::format::arrow::ipc;
use crate::write::Sink;

pub fn survey(table: &CheckedTable, entries: &mut Entries) -> Result<FirstLook> {
    let (batches, _) = ipc::batches(table.open()?)?;
    let schema = batches.schema();
    if schema.fields().iter().any(compact::has_unordered_dictionary) {
        for_each_batch(table, batches, |batch, rows| {
            for is_kept in [true, false] {
                let chosen = rows.clone().map(|row| table.mask.keeps(row) == is_kept);
                compact::note_entries(&filtered(&batch, chosen)?, is_kept, entries)?;
            }
            Ok(())
        })?;
    }
    let columns = schema.fields().iter().map(|field| ColumnSchema::new(field, field, Vec::new()));
    Ok(FirstLook {
        columns: Columns::new(columns.collect(), schema.metadata()),
        pandas: schema.metadata().get(pandas::KEY).cloned(),
    })
}

/// Gives `take` each batch, with its rows.
fn for_each_batch(
    table: &CheckedTable,
    mut batches: ipc::IpcBatches,
    mut take: impl FnMut(RecordBatch, Range<u64>) -> Result<()>,
) -> Result<()> {
    let mut start = 0;
    while let Some(batch) = guarded("Arrow", || batches.next().transpose())? {
        let end = start + batch.num_rows() as u64;
        if end > table.mask.len {
            return Err(changed());
        }
        take(batch, start..end)?;
        start = end;
    }
    table.expect_rows(start)
}

fn filtered(batch: &RecordBatch, chosen: impl Iterator<Item = bool>) -> Result<RecordBatch> {
    let chosen = BooleanArray::from(chosen.collect::<Vec<_>>());
    writing(|| filter_record_batch(batch, &chosen))
}

/// A file is written as a file, and a stream, which has no footer, as a stream.
enum IpcEncoder<'a> {
    File(Box<FileWriter<Sink<'a>>>),
    Stream(Box<StreamWriter<Sink<'a>>>),
}

struct BatchWriter<'a> {
    encoder: IpcEncoder<'a>,
    schema: SchemaRef,
    compactor: Compactor,
    /// A copy with no rows still gets a batch, since `datasets` cannot read a shard with none.
    needs_empty_batch: bool,
}

pub fn writer<'a>(
    first: &CheckedTable,
    additions: &Additions,
    out: Sink<'a>,
) -> Result<Box<dyn Writer + 'a>> {
    let (batches, footer) = ipc::batches(first.open()?)?;
    let schema = Arc::new(additions.update_schema(&batches.schema()));
    let compactor = Compactor::new(footer.is_none());
    let encoder = writing(|| match footer {
        None => Ok(IpcEncoder::Stream(StreamWriter::try_new(out, &schema)?.into())),
        Some(footer) => {
            let mut writer = FileWriter::try_new(out, &schema)?;
            for (key, value) in footer {
                writer.write_metadata(key, value);
            }
            Ok(IpcEncoder::File(writer.into()))
        }
    })?;
    Ok(Box::new(BatchWriter { encoder, schema, compactor, needs_empty_batch: additions.rows == 0 }))
}

impl Writer for BatchWriter<'_> {
    fn copy(
        &mut self,
        table: &CheckedTable,
        added: &[AddedValues],
        entries: &Entries,
    ) -> Result<()> {
        let (batches, _) = ipc::batches(table.open()?)?;
        for_each_batch(table, batches, |batch, rows| {
            let kept = filtered(&batch, rows.clone().map(|row| table.mask.keeps(row)))?;
            if kept.num_rows() == 0 && !std::mem::take(&mut self.needs_empty_batch) {
                return Ok(());
            }
            let mut columns = self.compactor.compact(&kept, entries)?;
            columns.extend(added.iter().map(|values| -> ArrayRef {
                match values {
                    AddedValues::Numbers { start, step } => {
                        let runs = table.mask.runs(rows.clone());
                        let numbers = runs.flat_map(|run| numbers(*start, *step, run));
                        Arc::new(Int64Array::from_iter_values(numbers))
                    }
                    AddedValues::Text(text) => {
                        Arc::new(StringArray::new_repeated(text, kept.num_rows()))
                    }
                    AddedValues::Null(kind) => new_null_array(kind, kept.num_rows()),
                }
            }));
            writing(|| {
                let batch = RecordBatch::try_new(self.schema.clone(), columns)?;
                match &mut self.encoder {
                    IpcEncoder::File(writer) => writer.write(&batch),
                    IpcEncoder::Stream(writer) => writer.write(&batch),
                }
            })
        })
    }

    fn finish(self: Box<Self>) -> Result<()> {
        writing(|| match self.encoder {
            IpcEncoder::File(mut writer) => writer.finish(),
            IpcEncoder::Stream(mut writer) => writer.finish(),
        })
    }
}

/// Runs Arrow's code on all the columns, and tells a full disk from data that it cannot write.
fn writing<T>(encode: impl FnOnce() -> Result<T, ArrowError>) -> Result<T> {
    match catching(encode) {
        Some(Ok(encoded)) => Ok(encoded),
        Some(Err(ArrowError::IoError(_, error))) => Err(Failure::Output(error)),
        Some(Err(error)) => Err(unwritable(None, error)),
        None => Err(unwritable(None, PANICKED)),
    }
}
