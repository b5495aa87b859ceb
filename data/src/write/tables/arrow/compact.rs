//! Taking the bytes of dropped rows out of a filtered batch. Views and dictionaries still share
//! theirs with the whole batch, and would be written with them.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::ArrowDictionaryKeyType;
use arrow_array::{
    Array, ArrayRef, BooleanArray, DictionaryArray, RecordBatch, downcast_dictionary_array,
    make_array,
};
use arrow_buffer::ArrowNativeType;
use arrow_schema::{ArrowError, DataType, FieldRef};
use arrow_select::filter::filter;
use foldhash::HashMap;

use crate::failure::{Result, catching};
use crate::write::tables::dictionary::Entries;
use crate::write::tables::{PANICKED, children, leaves, unwritable};

type Compacted = Result<ArrayRef, ArrowError>;

/// Does something with an array that is not nested, given its path and its field.
type ArrayVisitor<'a> = &'a mut dyn FnMut(&str, &FieldRef, ArrayRef) -> Compacted;

pub fn has_unordered_dictionary(field: &FieldRef) -> bool {
    leaves(field).into_iter().any(|leaf| leaf.dict_is_ordered() == Some(false))
}

/// Notes the entries that the rows of a batch have, all of which are kept or all dropped.
pub fn note_entries(batch: &RecordBatch, is_kept: bool, entries: &mut Entries) -> Result<()> {
    let mut note = |path: &str, field: &FieldRef, array: ArrayRef| {
        let dictionary = array.as_any_dictionary_opt().filter(|own| !own.values().is_empty());
        if let (Some(dictionary), Some(false)) = (dictionary, field.dict_is_ordered()) {
            let entry = entries_of(dictionary.values());
            for (row, key) in dictionary.normalized_keys().into_iter().enumerate() {
                if dictionary.keys().is_valid(row) {
                    entries.note(path, entry(key), is_kept);
                }
            }
        }
        Ok(array)
    };
    map_columns(batch, &mut note).map(drop)
}

pub struct Compactor {
    /// A stream can replace a dictionary, but a file cannot.
    can_replace: bool,
    /// The last dictionary of each column, which most batches share with the one before.
    dictionaries: HashMap<String, Pruned>,
}

/// A dictionary, and what stays of it.
struct Pruned {
    original: ArrayRef,
    values: ArrayRef,
    /// For each key of the original, how many entries before it stay.
    new_keys: Vec<usize>,
}

impl Compactor {
    pub fn new(can_replace: bool) -> Self {
        Self { can_replace, dictionaries: HashMap::default() }
    }

    pub fn compact(&mut self, batch: &RecordBatch, entries: &Entries) -> Result<Vec<ArrayRef>> {
        map_columns(batch, &mut |path, field, array| {
            let Some(dictionary) = array.as_any_dictionary_opt() else {
                return Ok(with_own_bytes(array));
            };
            let pruned = self.pruned(path, field, dictionary.values(), entries)?;
            let typed = array.as_ref();
            downcast_dictionary_array!(typed => renumbered(typed, pruned), _ => Ok(array))
        })
    }

    fn pruned(
        &mut self,
        path: &str,
        field: &FieldRef,
        values: &ArrayRef,
        entries: &Entries,
    ) -> Result<&Pruned, ArrowError> {
        let last = self.dictionaries.get(path);
        let is_known = |last: &Pruned| {
            let (known, new) = (last.original.to_data(), values.to_data());
            known.ptr_eq(&new) || known == new
        };
        if !last.is_some_and(is_known) {
            let (entry, is_ordered) = (entries_of(values), field.dict_is_ordered() == Some(true));
            let stays = (0..values.len()).map(|key| is_ordered || entries.stays(path, entry(key)));
            let pruned = Pruned::new(values, stays.collect())?;
            if !self.can_replace && last.is_some_and(|last| *last.values != *pruned.values) {
                let cause = "an Arrow file has one dictionary for it, and the inputs have several";
                return Err(ArrowError::InvalidArgumentError(cause.into()));
            }
            self.dictionaries.insert(path.into(), pruned);
        }
        Ok(&self.dictionaries[path])
    }
}

impl Pruned {
    fn new(original: &ArrayRef, stays: Vec<bool>) -> Result<Self, ArrowError> {
        let count_before = |count: &mut usize, &stays: &bool| {
            Some(std::mem::replace(count, *count + usize::from(stays)))
        };
        let new_keys = stays.iter().scan(0, count_before).collect();
        let values = with_own_bytes(filter(original, &BooleanArray::from(stays))?);
        Ok(Self { original: original.clone(), values, new_keys })
    }
}

/// A null may have any key, and gets 0.
fn renumbered<K: ArrowDictionaryKeyType>(array: &DictionaryArray<K>, pruned: &Pruned) -> Compacted {
    let new_key = |key: K::Native| K::Native::usize_as(pruned.new_keys[key.as_usize()]);
    let keys = array.keys().iter().map(|key| key.map(new_key)).collect();
    Ok(Arc::new(DictionaryArray::<K>::try_new(keys, pruned.values.clone())?))
}

/// Gives views a buffer with only the bytes that they show.
fn with_own_bytes(array: ArrayRef) -> ArrayRef {
    match array.data_type() {
        DataType::Utf8View => Arc::new(array.as_string_view().gc()),
        DataType::BinaryView => Arc::new(array.as_binary_view().gc()),
        _ => array,
    }
}

/// Gives for a key the bytes of its entry, by which that is known in other dictionaries too. An entry
/// that has none of its own, such as a null or a struct, is known by its key.
fn entries_of(values: &ArrayRef) -> impl Fn(usize) -> Vec<u8> {
    let data = values.to_data();
    move |key| match (values.data_type(), values.data_type().primitive_width()) {
        _ if values.is_null(key) => key.to_le_bytes().into(),
        (DataType::Utf8, _) => values.as_string::<i32>().value(key).into(),
        (DataType::LargeUtf8, _) => values.as_string::<i64>().value(key).into(),
        (DataType::Utf8View, _) => values.as_string_view().value(key).into(),
        (DataType::Binary, _) => values.as_binary::<i32>().value(key).into(),
        (DataType::LargeBinary, _) => values.as_binary::<i64>().value(key).into(),
        (DataType::BinaryView, _) => values.as_binary_view().value(key).into(),
        (DataType::FixedSizeBinary(_), _) => values.as_fixed_size_binary().value(key).into(),
        (_, Some(width)) => data.buffers()[0][(data.offset() + key) * width..][..width].into(),
        _ => key.to_le_bytes().into(),
    }
}

/// The columns of a batch, after `visit` has had those that can share bytes between rows.
fn map_columns(batch: &RecordBatch, visit: ArrayVisitor<'_>) -> Result<Vec<ArrayRef>> {
    let map = |(field, array): (&FieldRef, &ArrayRef)| match catching(|| {
        map_leaves(field.name(), field, array.clone(), visit)
    }) {
        Some(outcome) => outcome.map_err(|error| unwritable(Some(field.name()), error)),
        None => Err(unwritable(Some(field.name()), PANICKED)),
    };
    batch.schema_ref().fields().iter().zip(batch.columns()).map(map).collect()
}

fn map_leaves(path: &str, field: &FieldRef, array: ArrayRef, visit: ArrayVisitor<'_>) -> Compacted {
    let shares_bytes = |leaf: &FieldRef| {
        matches!(
            leaf.data_type(),
            DataType::Utf8View | DataType::BinaryView | DataType::Dictionary(..)
        )
    };
    if shares_bytes(field) {
        return visit(path, field, array);
    }
    if !leaves(field).into_iter().any(shares_bytes) {
        return Ok(array);
    }
    let data = array.to_data();
    let mut mapped = Vec::new();
    for (child, own) in children(field.data_type()).into_iter().zip(data.child_data()) {
        let path = format!("{path}.{}", child.name());
        mapped.push(map_leaves(&path, child, make_array(own.clone()), visit)?.to_data());
    }
    data.into_builder().child_data(mapped).build().map(make_array)
}
