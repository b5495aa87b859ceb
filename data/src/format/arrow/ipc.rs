//! Arrow's own files and streams, a batch at a time.

use std::collections::VecDeque;
use std::io::{self, BufReader};
use std::sync::Arc;

use arrow_array::{RecordBatch, RecordBatchReader};
use arrow_ipc::reader::{FileReader, StreamReader};
use arrow_schema::{ArrowError, DataType, FieldRef, Schema, SchemaRef};

use super::batch::BatchDecoder;
use super::sample::{MOST_ROWS, plan, rows_at_a_time};
use super::unknown_type;
use crate::failure::{Result, guarded, refuse};
use crate::format::reader::Reader;
use crate::options::Options;
use crate::place::Locator;
use crate::plan::{FileFormat, Frame, Plan};
use crate::sheet::Sheet;
use crate::source::Input;

pub const FILE_MAGIC: &[u8] = b"ARROW1";

pub type IpcBatches = Box<dyn RecordBatchReader + Send>;

/// The metadata at the end of a file. A stream has none.
pub type IpcFooter = Vec<(String, String)>;

pub fn batches(mut input: Input) -> Result<(IpcBatches, Option<IpcFooter>)> {
    if input.peek(FILE_MAGIC.len())? == FILE_MAGIC {
        let region = input.rest()?;
        let reader =
            guarded("Arrow", || FileReader::try_new(BufReader::new(region.cursor()), None))
                .map_err(|failure| unknown_type::in_file(&region).unwrap_or(failure))?;
        let footer = reader.custom_metadata().clone().into_iter().collect();
        return Ok((Box::new(reader), Some(footer)));
    }
    let unknown_type = unknown_type::in_stream(&mut input);
    let reader = guarded("Arrow", || StreamReader::try_new(input, None))
        .map_err(|failure| unknown_type.unwrap_or(failure))?;
    Ok((Box::new(Stream(reader)), None))
}

/// A stream ends where its input does: what came after its end mark would go unread.
struct Stream(StreamReader<Input>);

impl Iterator for Stream {
    type Item = Result<RecordBatch, ArrowError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next().or_else(|| match self.0.get_mut().peek(1) {
            Ok([]) => None,
            Ok(_) => {
                Some(Err(io::Error::other("there is more after the end of its stream").into()))
            }
            Err(error) => Some(Err(error.into())),
        })
    }
}

impl RecordBatchReader for Stream {
    fn schema(&self) -> SchemaRef {
        self.0.schema()
    }
}

pub fn open(mut input: Input, options: &Options) -> Result<Box<dyn Reader>> {
    let (name, mut frame) = (input.name.clone(), Frame::Fixed);
    if options.is_for_a_copy {
        frame = Frame::Arrow(input.for_rereading()?);
    }
    let (batches, _) = batches(input)?;
    let schema = batches.schema();
    expect_readable(&schema)?;
    let mut source = BatchSource { batches, ahead: VecDeque::new() };

    let at_a_time = rows_at_a_time(source.value_size()?);
    let (unplanned, mut sampled) =
        (Plan::new(&name, FileFormat::Arrow, Locator::Index), Vec::new());
    let mut layout = plan(&unplanned, &schema, options, at_a_time, |most| {
        let batch = source.next(most)?;
        sampled.extend(batch.clone());
        Ok(batch)
    })?;
    for batch in sampled.into_iter().rev() {
        source.put_back(batch);
    }
    Arc::make_mut(&mut layout.plan).frame = frame;
    Ok(Box::new(Ipc { source, decoder: BatchDecoder::new(Arc::new(layout)), next: 0 }))
}

fn expect_readable(schema: &Schema) -> Result<()> {
    if let Some(field) = schema.fields().iter().find(|field| is_unread(field)) {
        let (name, kind) = (field.name(), field.data_type());
        refuse!(
            Unsupported,
            "{name} has the Arrow type {kind}, which is not read: cast it to a plain one"
        );
    }
    Ok(())
}

/// Whether boards in it would go unseen.
fn is_unread(field: &FieldRef) -> bool {
    match field.data_type() {
        DataType::List(item)
        | DataType::LargeList(item)
        | DataType::FixedSizeList(item, _)
        | DataType::Map(item, _) => is_unread(item),
        DataType::Struct(members) => members.iter().any(is_unread),
        DataType::RunEndEncoded(_, values) => !values.data_type().is_primitive(),
        DataType::ListView(_) | DataType::LargeListView(_) | DataType::Union(..) => true,
        _ => false,
    }
}

/// Batches that can be cut short, and put back.
struct BatchSource {
    batches: IpcBatches,
    /// Rows that have been read, and come next.
    ahead: VecDeque<RecordBatch>,
}

impl BatchSource {
    fn put_back(&mut self, batch: RecordBatch) {
        self.ahead.push_front(batch);
    }

    /// The average bytes in a value of the next batch.
    fn value_size(&mut self) -> Result<u64> {
        let Some(batch) = self.next(usize::MAX)? else { return Ok(0) };
        let size = batch.get_array_memory_size() / batch.num_columns() / batch.num_rows();
        self.put_back(batch);
        Ok(size as u64)
    }

    /// The next rows, from one to `most`, unless there are no more.
    fn next(&mut self, most: usize) -> Result<Option<RecordBatch>> {
        loop {
            let batch = match self.ahead.pop_front() {
                None => guarded("Arrow", || self.batches.next().transpose())?,
                batch => batch,
            };
            match batch {
                Some(batch) if batch.num_rows() == 0 || batch.num_columns() == 0 => {}
                Some(batch) if batch.num_rows() > most => {
                    self.put_back(batch.slice(most, batch.num_rows() - most));
                    return Ok(Some(batch.slice(0, most)));
                }
                batch => return Ok(batch),
            }
        }
    }
}

struct Ipc {
    source: BatchSource,
    decoder: BatchDecoder,
    /// The first row that no sheet has had.
    next: u64,
}

impl Reader for Ipc {
    fn read(&mut self, sheet: &mut Sheet, _: u64) -> Result<bool> {
        let Some(batch) = self.source.next(MOST_ROWS)? else { return Ok(false) };
        let taken = self.decoder.take(&batch, self.next, &mut sheet.rows)?;
        self.source.put_back(batch.slice(taken, batch.num_rows() - taken));
        self.next += taken as u64;
        Ok(true)
    }
}
