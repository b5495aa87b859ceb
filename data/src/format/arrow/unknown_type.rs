//! Finding the column that makes a sound Arrow file unreadable, as one of Polars' `Int128` does. The
//! decoder says only that the schema is wrong.

use crate::failure::{ErrorKind, Failure, catching};
use crate::limits;
use crate::source::{Input, Region};

/// A file ends with its footer, four bytes for the length of that, and the magic word.
pub fn in_file(file: &Region) -> Option<Failure> {
    let mut tail = vec![0; file.size().min(limits::RECORD as u64) as usize];
    let start = file.size() - tail.len() as u64;
    file.fill_at(&mut tail, start).ok()?;
    let (rest, length) = tail.strip_suffix(super::ipc::FILE_MAGIC)?.split_last_chunk()?;
    let footer = &rest[rest.len().checked_sub(u32::from_le_bytes(*length) as usize)?..];
    in_schema(arrow_ipc::root_as_footer(footer).ok()?.schema()?)
}

/// A stream starts with a mark, the length of its schema, and that schema.
pub fn in_stream(input: &mut Input) -> Option<Failure> {
    const PREFIX: usize = 2 * size_of::<u32>();
    let length = u32::from_le_bytes(*input.peek(PREFIX).ok()?.last_chunk()?) as usize;
    let message = input.peek(PREFIX + length.min(limits::RECORD)).ok()?.get(PREFIX..)?;
    in_schema(arrow_ipc::root_as_message(message).ok()?.header_as_schema()?)
}

fn in_schema(schema: arrow_ipc::Schema<'_>) -> Option<Failure> {
    let is_unknown = |&field: &_| catching(|| arrow_schema::Field::from(field)).is_none();
    let name = schema.fields()?.iter().find(is_unknown)?.name()?;
    let message =
        format!("{name} has a type that Arrow lacks: cast it, or save the table as Parquet");
    Some(Failure::new(ErrorKind::Unsupported, message))
}
