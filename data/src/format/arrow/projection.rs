//! Which columns of a Parquet file are decoded, by its footer alone.

use parquet::arrow::ProjectionMask;
use parquet::basic::{ConvertedType, Type};
use parquet::file::metadata::ParquetMetaData;
use parquet::schema::types::ColumnDescriptor;

use super::sample::rows_at_a_time;
use crate::options::Options;
use crate::place::Label;
use crate::plan::decoding::{self, Stored};
use crate::plan::{Candidate, Evidence, Omission};

/// Bytes that a decoded number takes at most, and that a decoded string takes at least.
const NUMBER_SIZE: u64 = 8;
const VIEW_SIZE: u64 = 16;

pub struct Projection {
    pub mask: ProjectionMask,
    pub rows_at_a_time: usize,
    /// With names in place of the numbers of columns, which leaving some out would shift.
    pub options: Options,
    /// The columns that are not decoded, and why.
    pub left_out: Vec<(Label, Omission)>,
}

impl Projection {
    pub fn new(metadata: &ParquetMetaData, options: &Options) -> Self {
        let schema = metadata.file_metadata().schema_descr();
        let columns: Vec<Stored> =
            (0..schema.num_columns()).map(|index| stored(metadata, index)).collect();
        let options = with_names_for_numbers(options, &columns);

        let (mut decoded, mut left_out, mut row_size) = (Vec::new(), Vec::new(), 0u64);
        for (index, omission) in decoding::omissions(&columns, &options).into_iter().enumerate() {
            let column = &columns[index];
            if let Some(omission) = omission {
                left_out.push((column.candidate.full_label(), omission));
                continue;
            }
            decoded.push(index);
            let as_numbers = column.values_in_a_row.saturating_mul(NUMBER_SIZE);
            row_size =
                row_size.saturating_add(column.bytes_in_a_row.max(as_numbers).max(VIEW_SIZE));
        }
        let mask = ProjectionMask::leaves(schema, decoded);
        Self { mask, rows_at_a_time: rows_at_a_time(row_size), options, left_out }
    }
}

fn stored(metadata: &ParquetMetaData, index: usize) -> Stored {
    let schema = metadata.file_metadata().schema_descr();
    let column = schema.column(index);
    let (mut bytes, mut values) = (0u64, 0u64);
    for chunk in metadata.row_groups().iter().filter_map(|group| group.columns().get(index)) {
        let unencoded = chunk.unencoded_byte_array_data_bytes().unwrap_or(0);
        bytes = bytes.saturating_add(chunk.uncompressed_size().max(unencoded).unsigned_abs());
        values = values.saturating_add(chunk.num_values().unsigned_abs());
    }
    let rows = metadata.file_metadata().num_rows().unsigned_abs().max(1);
    // Nothing is known of its values yet, so a flag that names what it lies in names it too.
    let unnamed = Candidate::new(Label::Number(index + 1), index + 1, Evidence::certain());
    Stored {
        candidate: Candidate { path: path(&column), ..unnamed },
        is_in_lists: column.max_rep_level() > 0,
        is_bytes: matches!(column.physical_type(), Type::BYTE_ARRAY | Type::FIXED_LEN_BYTE_ARRAY),
        is_string: column.converted_type() == ConvertedType::UTF8,
        bytes_in_a_value: bytes / values.max(1),
        bytes_in_a_row: bytes / rows,
        values_in_a_row: values / rows,
    }
}

/// The path of a column, without the levels that writers add for a list.
fn path(column: &ColumnDescriptor) -> Vec<String> {
    let is_wrapper = |depth: usize, part: &str| {
        let names = ["list", "element", "item", "array", "bag", "array_element"];
        depth > 0 && column.max_rep_level() > 0 && names.contains(&part)
    };
    let parts = column.path().parts().iter().enumerate();
    parts.filter(|(depth, part)| !is_wrapper(*depth, part)).map(|(_, part)| part.clone()).collect()
}

fn with_names_for_numbers(options: &Options, columns: &[Stored]) -> Options {
    let mut options = options.clone();
    let Options { columns: named, puzzle, answers, by, on, key, .. } = &mut options;
    for name in named.iter_mut().chain(puzzle).chain(answers).chain(by).chain(on).chain(key) {
        let is_a_name = columns.iter().any(|column| column.candidate.path == [name.as_str()]);
        let number = name.parse::<usize>().ok().filter(|_| !is_a_name);
        if let Some(column) = number.and_then(|number| columns.get(number.checked_sub(1)?)) {
            *name = column.candidate.path.join(".");
        }
    }
    options
}
