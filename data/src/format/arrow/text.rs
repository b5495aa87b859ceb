//! Strings, in whichever way Arrow holds them.

use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::{Array, downcast_dictionary_array};
use arrow_schema::DataType;

/// Whether [`for_each_text`] reads a column of this type.
pub fn holds_text(kind: &DataType) -> bool {
    use DataType::*;
    match kind {
        Dictionary(_, values) => holds_text(values),
        kind => matches!(
            kind,
            Utf8 | LargeUtf8 | Utf8View | Binary | LargeBinary | BinaryView | FixedSizeBinary(_)
        ),
    }
}

/// Calls `visit` for each of `rows`, with `None` for a null.
pub fn for_each_text<'a>(
    array: &'a dyn Array,
    rows: Range<usize>,
    mut visit: impl FnMut(Option<&'a [u8]>),
) {
    macro_rules! each {
        ($array:expr) => {{
            let array = $array;
            for row in rows {
                visit(array.is_valid(row).then(|| array.value(row).as_ref()));
            }
        }};
    }
    match array.data_type() {
        DataType::Utf8 => each!(array.as_string::<i32>()),
        DataType::LargeUtf8 => each!(array.as_string::<i64>()),
        DataType::Utf8View => each!(array.as_string_view()),
        DataType::Binary => each!(array.as_binary::<i32>()),
        DataType::LargeBinary => each!(array.as_binary::<i64>()),
        DataType::BinaryView => each!(array.as_binary_view()),
        &DataType::FixedSizeBinary(size @ 1..) if array.null_count() == 0 => {
            let (size, bytes) = (size as usize, array.as_fixed_size_binary().value_data());
            bytes[rows.start * size..rows.end * size].chunks_exact(size).map(Some).for_each(visit)
        }
        DataType::FixedSizeBinary(_) => each!(array.as_fixed_size_binary()),
        _ => downcast_dictionary_array! {
            array => for row in rows {
                match array.key(row).filter(|&key| key < array.values().len()) {
                    Some(key) => visit_one(array.values(), key, &mut visit),
                    None => visit(None),
                }
            },
            _ => for _ in rows {
                visit(None);
            },
        },
    }
}

/// With `dyn`, a dictionary within a dictionary needs no further copy of the code.
fn visit_one<'a>(array: &'a dyn Array, row: usize, visit: &mut dyn FnMut(Option<&'a [u8]>)) {
    for_each_text(array, row..row + 1, visit);
}
