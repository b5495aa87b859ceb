//! One set of fields, written in every format that can express it.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use serde_json::Value as Json;

use super::fields::Notation::{self, *};
use super::fields::{Field, join};
use super::size::Size;

pub struct Layout {
    pub name: &'static str,
    /// The ways to write a board in it that the engine must read.
    pub notations: &'static [Notation],
    pub form: Form,
    /// Writes the file or the folder `path`.
    pub write: fn(&[Field], &Path),
}

/// What a layout can express.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Anything,
    /// Anything, but it takes megabytes.
    Large,
    /// A row of empty fields is not a record.
    Table,
    /// Only numbers and truth values, in one shape for each field.
    Arrays,
}

impl Form {
    pub fn can_hold(self, field: &Field, size: Size) -> bool {
        self != Self::Arrays || npy::can_hold(field, size)
    }

    pub fn keeps_every_record(self, fields: &[Field]) -> bool {
        let is_empty = |record| fields.iter().all(|field| text(&field.values[record]).is_empty());
        self != Self::Table || !records(fields).any(is_empty)
    }
}

const IN_A_TABLE: &[Notation] = &[Zeros, Dots, Grid, List, Rows];
const IN_JSON: &[Notation] = &[Zeros, Dots, Grid, List, Rows, RowsUnderAKey];
const SPREAD: &[Notation] = &[ColumnsOfNumbers, ColumnsOfStrings];

/// More than the largest object of JSON that is read whole.
const PADDING: usize = 8 << 20;

pub const LAYOUTS: &[Layout] = &[
    Layout { name: "csv", notations: &[Zeros, Dots], form: Form::Table, write: csv },
    Layout { name: "csv of cells", notations: SPREAD, form: Form::Table, write: csv },
    Layout {
        name: "tsv",
        notations: IN_A_TABLE,
        form: Form::Table,
        write: |fields, path| save(path, table(fields, "\t")),
    },
    Layout { name: "gzip", notations: IN_A_TABLE, form: Form::Table, write: gzip },
    Layout { name: "json lines", notations: IN_JSON, form: Form::Anything, write: json_lines },
    Layout {
        name: "json lines of cells",
        notations: SPREAD,
        form: Form::Anything,
        write: json_lines,
    },
    Layout {
        name: "json lines in CRLF",
        notations: IN_JSON,
        form: Form::Anything,
        write: |fields, path| save(path, join(objects(fields), "\r\n")),
    },
    Layout {
        name: "json list",
        notations: IN_JSON,
        form: Form::Anything,
        write: |fields, path| save(path, format!("[\n{}\n]", join(objects(fields), ",\n"))),
    },
    Layout { name: "json map", notations: IN_JSON, form: Form::Anything, write: json_map },
    Layout {
        name: "json lists",
        notations: &[Zeros, Dots],
        form: Form::Anything,
        write: |fields, path| save(path, format!("{{{}}}", lists(fields))),
    },
    Layout {
        name: "json lists in a large object",
        notations: &[Zeros, Dots],
        form: Form::Large,
        write: |fields, path| save(path, format!("{{{}{}}}", lists(fields), " ".repeat(PADDING))),
    },
    Layout { name: "npy folder", notations: &[List, Rows], form: Form::Arrays, write: npy::folder },
    Layout { name: "npy in tar.xz", notations: &[List, Rows], form: Form::Arrays, write: npy::tar },
    Layout { name: "npz", notations: &[List, Rows], form: Form::Arrays, write: npy::zip },
    #[cfg(feature = "parquet")]
    Layout {
        name: "parquet strings",
        notations: &[Zeros, Dots, Grid],
        form: Form::Anything,
        write: arrow::parquet,
    },
    #[cfg(feature = "parquet")]
    Layout {
        name: "parquet lists",
        notations: &[List],
        form: Form::Anything,
        write: arrow::parquet,
    },
    #[cfg(feature = "parquet")]
    Layout {
        name: "parquet cells",
        notations: SPREAD,
        form: Form::Anything,
        write: arrow::parquet,
    },
    #[cfg(feature = "parquet")]
    Layout {
        name: "arrow stream",
        notations: &[Zeros, Dots, List, ColumnsOfNumbers, ColumnsOfStrings],
        form: Form::Anything,
        write: arrow::stream,
    },
];

fn save(path: &Path, content: impl AsRef<[u8]>) {
    fs::write(path, content).unwrap();
}

/// The index of each record.
fn records(fields: &[Field]) -> std::ops::Range<usize> {
    0..fields[0].values.len()
}

/// A value in a format that has only strings.
fn text(value: &Json) -> String {
    match value {
        Json::Null => String::new(),
        Json::String(text) => text.clone(),
        _ => value.to_string(),
    }
}

fn table(fields: &[Field], between: &str) -> String {
    let quoted = |text: String| {
        let needs_quotes = text.contains(['"', '\n']) || text.contains(between);
        if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
    };
    let header = join(fields.iter().map(|field| &field.name), between);
    let line =
        |record| join(fields.iter().map(|field| quoted(text(&field.values[record]))), between);
    join([header].into_iter().chain(records(fields).map(line)), "\n")
}

fn csv(fields: &[Field], path: &Path) {
    save(path, table(fields, ","));
}

fn gzip(fields: &[Field], path: &Path) {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(table(fields, ";").as_bytes()).unwrap();
    save(path, encoder.finish().unwrap());
}

fn objects(fields: &[Field]) -> impl Iterator<Item = String> {
    records(fields).map(|record| {
        let member = |field: &Field| format!("\"{}\": {}", field.name, field.values[record]);
        format!("{{{}}}", join(fields.iter().map(member), ", "))
    })
}

fn json_lines(fields: &[Field], path: &Path) {
    save(path, join(objects(fields), "\n"));
}

fn json_map(fields: &[Field], path: &Path) {
    let members = objects(fields).enumerate().map(|(id, object)| format!("\"{id}\": {object}"));
    save(path, format!("{{\"version\": 2,\n\"data\": {{{}}}}}", join(members, ", ")));
}

/// The members of an object that has a list for each field.
fn lists(fields: &[Field]) -> String {
    let list = |field: &Field| format!("\"{}\": [{}]", field.name, join(field.values.iter(), ", "));
    join(fields.iter().map(list), ",\n")
}

mod npy {
    use super::*;

    pub fn can_hold(field: &Field, size: Size) -> bool {
        let is_whole = |value: &Json| {
            let items = leaves(value);
            items.iter().all(|item| item.is_number() || item.is_boolean())
                && items.len() == if field.values[0].is_array() { size.cells() } else { 1 }
        };
        field.values.iter().all(is_whole)
    }

    fn leaves(value: &Json) -> Vec<&Json> {
        value.as_array().map_or(vec![value], |items| items.iter().flat_map(leaves).collect())
    }

    fn array(field: &Field) -> Vec<u8> {
        let first = &field.values[0];
        let shape = match first.as_array() {
            None => String::new(),
            Some(rows) if rows[0].is_array() => format!(" {0}, {0}", rows.len()),
            Some(cells) => format!(" {}", cells.len()),
        };
        let (kind, encode): (_, fn(&Json) -> Vec<u8>) = match leaves(first)[0] {
            Json::Bool(_) => ("|b1", |item| vec![item.as_bool().unwrap().into()]),
            item if item.is_f64() => ("<f8", |item| item.as_f64().unwrap().to_le_bytes().into()),
            _ => ("<i2", |item| (item.as_i64().unwrap() as i16).to_le_bytes().into()),
        };
        let count = field.values.len();
        let header =
            format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': ({count},{shape})}}\n");
        let mut bytes = b"\x93NUMPY\x01\x00".to_vec();
        bytes.extend((header.len() as u16).to_le_bytes());
        bytes.extend(header.bytes());
        bytes.extend(field.values.iter().flat_map(leaves).flat_map(encode));
        bytes
    }

    pub fn folder(fields: &[Field], path: &Path) {
        fs::create_dir(path).unwrap();
        for field in fields {
            save(&path.join(format!("all__{}.npy", field.name)), array(field));
        }
    }

    pub fn tar(fields: &[Field], path: &Path) {
        let options = lzma_rust2::XzOptions::with_preset(0);
        let writer = lzma_rust2::XzWriter::new(File::create(path).unwrap(), options).unwrap();
        let mut archive = ::tar::Builder::new(writer);
        for field in fields {
            let (array, mut header) = (array(field), ::tar::Header::new_gnu());
            header.set_size(array.len() as u64);
            archive
                .append_data(&mut header, format!("set/{}.npy", field.name), &array[..])
                .unwrap();
        }
        archive.into_inner().unwrap().finish().unwrap();
    }

    pub fn zip(fields: &[Field], path: &Path) {
        let mut archive = rawzip::ZipArchiveWriter::new(File::create(path).unwrap());
        for field in fields {
            let name = format!("{}.npy", field.name);
            let (mut entry, config) = archive.new_file(name.as_str()).start().unwrap();
            let mut writer = config.wrap(&mut entry);
            writer.write_all(&array(field)).unwrap();
            let (_, descriptor) = writer.finish().unwrap();
            entry.finish(descriptor).unwrap();
        }
        archive.finish().unwrap();
    }
}

#[cfg(feature = "parquet")]
mod arrow {
    use std::sync::Arc;

    use ::parquet::arrow::ArrowWriter;
    use ::parquet::file::properties::WriterProperties;
    use arrow_array::types::{Float64Type, Int64Type};
    use arrow_array::{
        ArrayRef, BooleanArray, Float64Array, Int64Array, ListArray, RecordBatch, StringArray,
    };
    use arrow_ipc::writer::StreamWriter;

    use super::*;

    const ROWS_IN_A_BATCH: usize = 17;

    /// A column of the narrowest type that holds all the values. Strings hold anything.
    fn column(field: &Field) -> ArrayRef {
        let values = field.values.iter();
        let are_all = |has_type: fn(&Json) -> bool| {
            values.clone().all(|value| value.is_null() || has_type(value))
        };
        let are_lists_of = |has_type: fn(&Json) -> bool| {
            are_all(Json::is_array)
                && values.clone().filter_map(Json::as_array).flatten().all(has_type)
        };
        let lists = values.clone().map(Json::as_array);
        if are_all(Json::is_boolean) {
            Arc::new(values.map(Json::as_bool).collect::<BooleanArray>())
        } else if are_all(Json::is_i64) {
            Arc::new(values.map(Json::as_i64).collect::<Int64Array>())
        } else if are_all(Json::is_number) {
            Arc::new(values.map(Json::as_f64).collect::<Float64Array>())
        } else if are_lists_of(Json::is_i64) {
            let lists = lists.map(|list| Some(list?.iter().map(Json::as_i64)));
            Arc::new(ListArray::from_iter_primitive::<Int64Type, _, _>(lists))
        } else if are_lists_of(Json::is_number) {
            let lists = lists.map(|list| Some(list?.iter().map(Json::as_f64)));
            Arc::new(ListArray::from_iter_primitive::<Float64Type, _, _>(lists))
        } else {
            let texts = values.map(|value| (!value.is_null()).then(|| text(value)));
            Arc::new(texts.collect::<StringArray>())
        }
    }

    fn batch(fields: &[Field]) -> RecordBatch {
        RecordBatch::try_from_iter(fields.iter().map(|field| (&field.name, column(field)))).unwrap()
    }

    pub fn stream(fields: &[Field], path: &Path) {
        let (batch, file) = (batch(fields), File::create(path).unwrap());
        let mut writer = StreamWriter::try_new_buffered(file, &batch.schema()).unwrap();
        for start in records(fields).step_by(ROWS_IN_A_BATCH) {
            let length = ROWS_IN_A_BATCH.min(batch.num_rows() - start);
            writer.write(&batch.slice(start, length)).unwrap();
        }
        writer.finish().unwrap();
    }

    pub fn parquet(fields: &[Field], path: &Path) {
        let (batch, file) = (batch(fields), File::create(path).unwrap());
        let group = batch.num_rows() / 3 + 1;
        let properties =
            WriterProperties::builder().set_max_row_group_row_count(Some(group)).build();
        let mut writer = ArrowWriter::try_new(file, batch.schema(), Some(properties)).unwrap();
        writer.write(&batch).unwrap();
        writer.close().unwrap();
    }
}
