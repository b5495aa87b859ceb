//! Which columns of a Parquet file are decoded, by its footer alone.

use parquet::arrow::ProjectionMask;
use parquet::basic::{ConvertedType, Type};
use parquet::file::metadata::ParquetMetaData;
use parquet::schema::types::ColumnDescriptor;

use super::sample::rows_at_a_time;
use crate::limits::KIB;
use crate::options::Options;
use crate::place::Label;
use crate::plan::{Candidate, Evidence, Name, select};

/// A column whose values are larger than this on average is read only if its name gives a role,
/// or it has strings in lists, as the turns of a conversation are.
const LARGEST_VALUE: u64 = 8 * KIB as u64;
/// The same for the values in a row of a column of lists.
const LONGEST_LIST: u64 = 1024;

pub struct Projection {
    pub mask: ProjectionMask,
    pub rows_at_a_time: usize,
    /// With names in place of the numbers of columns.
    pub options: Options,
    pub warnings: Vec<String>,
}

impl Projection {
    pub fn new(metadata: &ParquetMetaData, options: &Options) -> Self {
        let schema = metadata.file_metadata().schema_descr();
        let rows = metadata.file_metadata().num_rows().unsigned_abs().max(1);
        let mut certain = Evidence::default();
        certain.is_certain = true;
        let leaves: Vec<Candidate> = (schema.columns().iter().enumerate())
            .map(|(index, column)| Candidate {
                path: path(column),
                ..Candidate::new(Label::Sole, index + 1, certain.clone())
            })
            .collect();
        let mut options = options.clone();
        for name in
            options.columns.iter_mut().chain(&mut options.puzzle).chain(&mut options.answers)
        {
            let numbered =
                name.parse::<usize>().ok().and_then(|number| leaves.get(number.checked_sub(1)?));
            if let Some(leaf) =
                numbered.filter(|_| !leaves.iter().any(|leaf| leaf.path == [name.as_str()]))
            {
                *name = leaf.path.join(".");
            }
        }
        let selection = select(&leaves, &options);
        let is_narrowed = options.names_fields() && selection.unmatched.is_empty();
        let mut is_root_named = vec![false; schema.root_schema().get_fields().len()];
        (0..leaves.len()).for_each(|leaf| {
            is_root_named[schema.get_column_root_idx(leaf)] |= selection.chosen[leaf].is_some()
        });
        let may_be_cells =
            schema.columns().iter().filter(|column| column.max_rep_level() == 0).count() >= 81;

        let (mut chosen, mut warnings, mut row_size) = (Vec::new(), Vec::new(), 0u64);
        for (index, (column, leaf)) in schema.columns().iter().zip(&leaves).enumerate() {
            let chunks =
                metadata.row_groups().iter().filter_map(|group| group.columns().get(index));
            let (bytes, values) = chunks.fold((0u64, 0u64), |(bytes, values), chunk| {
                (
                    bytes.saturating_add(
                        chunk
                            .uncompressed_size()
                            .max(chunk.unencoded_byte_array_data_bytes().unwrap_or(0))
                            .unsigned_abs(),
                    ),
                    values.saturating_add(chunk.num_values().unsigned_abs()),
                )
            });
            let (name, is_flat) = (Name::of(&leaf.path), column.max_rep_level() == 0);
            let is_bytes =
                matches!(column.physical_type(), Type::BYTE_ARRAY | Type::FIXED_LEN_BYTE_ARRAY);
            let is_string = column.converted_type() == ConvertedType::UTF8;
            let is_large = bytes / values.max(1) > LARGEST_VALUE || values / rows > LONGEST_LIST;
            let is_wanted = match is_large {
                _ if selection.chosen[index].is_some() => true,
                false if is_flat && may_be_cells => true,
                _ if is_narrowed && !is_root_named[schema.get_column_root_idx(index)] => false,
                true => name.is_strong || is_string && (name.hint.is_some() || !is_flat),
                false => is_bytes || !is_flat || name.is_strong || !selection.unmatched.is_empty(),
            };
            if is_wanted {
                chosen.push(index);
                row_size = row_size.saturating_add((bytes / rows).max(values / rows * 8).max(16));
            } else if is_string && !is_narrowed {
                let name = leaf.path.join(".");
                warnings.push(format!("{name} has long texts, and was not read: name it with --column {name} if it has boards"));
            }
        }
        let rows_at_a_time = rows_at_a_time(row_size);
        Self { mask: ProjectionMask::leaves(schema, chosen), rows_at_a_time, options, warnings }
    }
}

/// The path of a column, without the levels that writers add for a list.
fn path(column: &ColumnDescriptor) -> Vec<String> {
    let is_wrapper = |part: &str| {
        matches!(part, "list" | "element" | "item" | "array" | "bag" | "array_element")
    };
    let parts = column.path().parts().iter().enumerate();
    let parts = parts
        .filter(|(depth, part)| *depth == 0 || column.max_rep_level() == 0 || !is_wrapper(part));
    parts.map(|(_, part)| part.clone()).collect()
}
