//! One value of any type, as a tree.

use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, RecordBatch, downcast_dictionary_array};
use arrow_schema::{DataType, Fields};

use super::text::{for_each_text, holds_text};
use crate::tree::{Builder, Kind, Text};
use crate::value::Number;

/// Evaluates `$body` with the values of `$array` if they are numbers, and otherwise `$other`.
macro_rules! with_numbers {
    ($array:expr, |$values:ident| $body:expr, $other:expr) => {
        with_numbers!($array, $values, $body, $other, UInt8 UInt8Type, UInt16 UInt16Type,
            UInt32 UInt32Type, UInt64 UInt64Type, Int8 Int8Type, Int16 Int16Type, Int32 Int32Type,
            Int64 Int64Type, Float16 Float16Type, Float32 Float32Type, Float64 Float64Type)
    };
    ($array:expr, $values:ident, $body:expr, $other:expr, $($kind:ident $type:ident),+) => {
        match $array.data_type() {
            $(DataType::$kind => {
                let $values = &$array.as_primitive::<arrow_array::types::$type>().values()[..];
                $body
            })+
            _ => $other,
        }
    };
}
pub(super) use with_numbers;

/// For a column of lists, all their items, and which of them are those of `row`.
#[inline]
pub fn items(array: &dyn Array, row: usize) -> Option<(&ArrayRef, Range<usize>)> {
    match array.data_type() {
        DataType::List(_) => {
            let list = array.as_list::<i32>();
            Some((list.values(), list.offsets()[row] as usize..list.offsets()[row + 1] as usize))
        }
        DataType::LargeList(_) => {
            let list = array.as_list::<i64>();
            Some((list.values(), list.offsets()[row] as usize..list.offsets()[row + 1] as usize))
        }
        &DataType::FixedSizeList(_, size) => Some((
            array.as_fixed_size_list().values(),
            row * size as usize..(row + 1) * size as usize,
        )),
        _ => None,
    }
}

/// Replaces the tree by one row of `batch`.
pub fn set_row(builder: &mut Builder<'_>, batch: &RecordBatch, row: usize) {
    builder.clear();
    add_record(builder, batch.schema_ref().fields(), batch.columns(), row, Text::default());
}

/// Adds a struct, whose keys are names however many they are.
fn add_record(
    builder: &mut Builder<'_>,
    fields: &Fields,
    members: &[ArrayRef],
    row: usize,
    key: Text,
) {
    let node = builder.open(Kind::Object, key);
    for (field, member) in fields.iter().zip(members) {
        let key = builder.text(field.name().as_bytes());
        add_value(builder, member, row, key);
    }
    builder.tree.close_record(node, builder.source, builder.notation);
}

/// Adds the value that `array` has in `row`.
pub fn add_value(builder: &mut Builder<'_>, array: &dyn Array, row: usize, key: Text) {
    let (kind, text) = match array.data_type() {
        kind if *kind == DataType::Null || array.is_null(row) => (Kind::Null, Text::default()),
        kind if holds_text(kind) => {
            let mut found = None;
            for_each_text(array, row..row + 1, |text| found = text.map(|text| builder.text(text)));
            found.map_or((Kind::Null, Text::default()), |text| (Kind::Text, text))
        }
        DataType::Boolean => (
            Kind::Truth,
            builder.text(if array.as_boolean().value(row) { b"true" } else { b"false" }),
        ),
        DataType::Struct(fields) => {
            return add_record(builder, fields, array.as_struct().columns(), row, key);
        }
        DataType::Map(..) => return add_map(builder, array, row, key),
        DataType::Dictionary(..) => downcast_dictionary_array! {
            array => return add_value(builder, array.values(), array.key(row).unwrap_or(0), key),
            _ => (Kind::Opaque, Text::default()),
        },
        DataType::List(_) | DataType::LargeList(_) | DataType::FixedSizeList(..) => {
            return add_list(builder, array, row, key);
        }
        _ => (
            with_numbers!(array, |values| Kind::Number(values[row].widen()), Kind::Opaque),
            Text::default(),
        ),
    };
    builder.tree.push(kind, key, text);
}

fn add_list(builder: &mut Builder<'_>, array: &dyn Array, row: usize, key: Text) {
    let node = builder.open(Kind::List, key);
    if let Some((values, range)) = items(array, row) {
        for item in range {
            add_value(builder, values, item, Text::default());
        }
    }
    builder.close(node);
}

fn add_map(builder: &mut Builder<'_>, array: &dyn Array, row: usize, key: Text) {
    let (map, node) = (array.as_map(), builder.open(Kind::Object, key));
    for entry in map.offsets()[row] as usize..map.offsets()[row + 1] as usize {
        let mut key = Text::default();
        for_each_text(map.keys(), entry..entry + 1, |name| {
            key = builder.text(name.unwrap_or(b"value"))
        });
        add_value(builder, map.values(), entry, key);
    }
    builder.close(node);
}
