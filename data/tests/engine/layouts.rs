//! One set of records, written in every format that can express it.

use std::io::Write;
use std::path::Path;

use super::dataset::{Dataset, Value};

/// The fields, in the order in which they are written: a name, and an index into a record.
pub type Fields<'a> = [(&'a str, usize); 2];

pub struct Layout {
    pub name: &'static str,
    pub can_hold: fn(&Value) -> bool,
    /// Writes the file or the folder `path`.
    pub write: fn(&Dataset, Fields<'_>, &Path),
}

const ANY: fn(&Value) -> bool = |_| true;
const OF_81: fn(&Value) -> bool = |value| matches!(value, Value::Cells(cells) if cells.len() == 81);

pub const LAYOUTS: &[Layout] = &[
    Layout {
        name: "csv",
        can_hold: ANY,
        write: |data, fields, path| save(path, table(data, fields, ",", plain)),
    },
    Layout {
        name: "tsv of quoted grids",
        can_hold: ANY,
        write: |data, fields, path| {
            save(path, table(data, fields, "\t", |value| format!("\"{}\"", grid(value))))
        },
    },
    Layout {
        name: "gzip",
        can_hold: ANY,
        write: |data, fields, path| {
            let mut encoder =
                flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
            encoder
                .write_all(
                    table(data, fields, ";", |value| plain(value).replace('0', ".")).as_bytes(),
                )
                .unwrap();
            save(path, encoder.finish().unwrap());
        },
    },
    Layout {
        name: "one cell a column",
        can_hold: OF_81,
        write: |data, fields, path| {
            let names =
                fields.map(|(name, _)| join((0..81).map(|cell| format!("{name}_{cell}")), ","));
            let fields = [(&*names[0], fields[0].1), (&*names[1], fields[1].1)];
            save(path, table(data, fields, ",", |value| join(numbers(value), ",")));
        },
    },
    Layout {
        name: "json lines",
        can_hold: ANY,
        write: |data, fields, path| save(path, join(objects(data, fields, string), "\n")),
    },
    Layout {
        name: "json lines of rows under a key",
        can_hold: ANY,
        write: |data, fields, path| {
            save(
                path,
                join(
                    objects(data, fields, |value| format!("{{\"grid\": {}}}", rows(value))),
                    "\r\n",
                ),
            );
        },
    },
    Layout {
        name: "json list",
        can_hold: ANY,
        write: |data, fields, path| {
            save(path, format!("[\n{}\n]", join(objects(data, fields, rows), ",\n")))
        },
    },
    Layout {
        name: "json map in an object",
        can_hold: ANY,
        write: |data, fields, path| {
            let members = objects(data, fields, string)
                .enumerate()
                .map(|(id, object)| format!("\"{id}\": {object}"));
            save(path, format!("{{\"version\": 2,\n\"data\": {{{}}}}}", join(members, ", ")));
        },
    },
    Layout {
        name: "json lists",
        can_hold: ANY,
        write: |data, fields, path| save(path, lists(data, fields, "")),
    },
    Layout {
        name: "json lists in a large object",
        can_hold: ANY,
        write: |data, fields, path| save(path, lists(data, fields, &" ".repeat(8 << 20))),
    },
    Layout {
        name: "folder of arrays",
        can_hold: OF_81,
        write: |data, fields, path| {
            std::fs::create_dir(path).unwrap();
            fields.iter().for_each(|&(name, field)| {
                save(&path.join(format!("all__{name}.npy")), npy(data, field))
            });
        },
    },
    Layout {
        name: "tar of arrays in xz",
        can_hold: OF_81,
        write: |data, fields, path| {
            let (file, options) =
                (std::fs::File::create(path).unwrap(), lzma_rust2::XzOptions::with_preset(0));
            let mut archive = tar::Builder::new(lzma_rust2::XzWriter::new(file, options).unwrap());
            for (name, field) in fields {
                let (array, mut header) = (npy(data, field), tar::Header::new_gnu());
                header.set_size(array.len() as u64);
                archive.append_data(&mut header, format!("set/{name}.npy"), &array[..]).unwrap();
            }
            archive.into_inner().unwrap().finish().unwrap();
        },
    },
    Layout {
        name: "npz",
        can_hold: OF_81,
        write: |data, fields, path| {
            let mut archive = rawzip::ZipArchiveWriter::new(std::fs::File::create(path).unwrap());
            for (name, field) in fields {
                let (mut entry, config) =
                    archive.new_file(format!("{name}.npy").as_str()).start().unwrap();
                let mut writer = config.wrap(&mut entry);
                writer.write_all(&npy(data, field)).unwrap();
                let (_, descriptor) = writer.finish().unwrap();
                entry.finish(descriptor).unwrap();
            }
            archive.finish().unwrap();
        },
    },
    #[cfg(feature = "parquet")]
    Layout {
        name: "parquet strings",
        can_hold: ANY,
        write: |data, fields, path| columns::parquet(&columns::batch(data, fields, false), path),
    },
    #[cfg(feature = "parquet")]
    Layout {
        name: "parquet lists",
        can_hold: |value| *value != Value::Word,
        write: |data, fields, path| columns::parquet(&columns::batch(data, fields, true), path),
    },
    #[cfg(feature = "parquet")]
    Layout {
        name: "arrow stream",
        can_hold: ANY,
        write: |data, fields, path| columns::stream(&columns::batch(data, fields, false), path),
    },
];

fn save(path: &Path, content: impl AsRef<[u8]>) {
    std::fs::write(path, content).unwrap();
}

pub fn join(items: impl Iterator<Item = impl ToString>, between: &str) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

fn plain(value: &Value) -> String {
    match value {
        Value::Cells(cells) => cells.clone(),
        Value::Word => "the model gave up".into(),
        Value::Empty | Value::Null => String::new(),
    }
}

fn numbers(value: &Value) -> impl Iterator<Item = u8> + use<> {
    plain(value).into_bytes().into_iter().map(|cell| cell - b'0')
}

fn grid(value: &Value) -> String {
    let Value::Cells(cells) = value else { return plain(value) };
    join(
        cells.as_bytes().chunks(9).map(|row| join(row.iter().map(|&cell| char::from(cell)), " ")),
        "\n",
    )
}

fn string(value: &Value) -> String {
    if *value == Value::Null { "null".into() } else { format!("\"{}\"", plain(value)) }
}

fn rows(value: &Value) -> String {
    let Value::Cells(_) = value else { return string(value) };
    let cells: Vec<u8> = numbers(value).collect();
    format!("{:?}", cells.chunks(9).collect::<Vec<_>>())
}

fn table(data: &Dataset, fields: Fields<'_>, between: &str, write: fn(&Value) -> String) -> String {
    let header = ["id", fields[0].0, fields[1].0].join(between);
    let line = |(id, record): (usize, &[Value; 2])| {
        [format!("#{id}"), write(&record[fields[0].1]), write(&record[fields[1].1])].join(between)
    };
    join([header].into_iter().chain(data.0.iter().enumerate().map(line)), "\n")
}

fn objects(
    data: &Dataset,
    fields: Fields<'_>,
    write: fn(&Value) -> String,
) -> impl Iterator<Item = String> {
    data.0.iter().enumerate().map(move |(id, record)| {
        let members =
            fields.iter().map(|&(name, field)| format!("\"{name}\": {}", write(&record[field])));
        format!("{{\"id\": {id}, {}}}", join(members, ", "))
    })
}

fn lists(data: &Dataset, fields: Fields<'_>, padding: &str) -> String {
    let list = |&(name, field): &(&str, usize)| {
        format!("\"{name}\": [{}]", join(data.0.iter().map(|record| string(&record[field])), ", "))
    };
    format!("{{{}{padding}}}", join(fields.iter().map(list), ",\n"))
}

fn npy(data: &Dataset, field: usize) -> Vec<u8> {
    let header =
        format!("{{'descr': '<i2', 'fortran_order': False, 'shape': ({}, 9, 9)}}\n", data.0.len());
    let cells = data.0.iter().flat_map(|record| numbers(&record[field])).flat_map(|cell| [cell, 0]);
    [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes()]
        .concat()
        .into_iter()
        .chain(cells)
        .collect()
}

#[cfg(feature = "parquet")]
mod columns {
    use std::sync::Arc;

    use arrow_array::types::Int32Type;
    use arrow_array::{ArrayRef, ListArray, RecordBatch, StringArray};
    use arrow_ipc::writer::StreamWriter;
    use parquet::arrow::ArrowWriter;
    use parquet::file::properties::WriterProperties;

    use super::*;

    pub fn batch(data: &Dataset, fields: Fields<'_>, as_lists: bool) -> RecordBatch {
        let column = |(name, field): (&str, usize)| -> (String, ArrayRef) {
            let values = data
                .0
                .iter()
                .map(|record| Some(&record[field]).filter(|value| **value != Value::Null));
            let list = |value| numbers(value).map(|cell| Some(cell.into()));
            match as_lists {
                true => (
                    name.into(),
                    Arc::new(ListArray::from_iter_primitive::<Int32Type, _, _>(
                        values.map(|value| value.map(list)),
                    )),
                ),
                false => (
                    name.into(),
                    Arc::new(values.map(|value| value.map(plain)).collect::<StringArray>()),
                ),
            }
        };
        RecordBatch::try_from_iter(fields.map(column)).unwrap()
    }

    pub fn stream(batch: &RecordBatch, path: &Path) {
        let file = std::fs::File::create(path).unwrap();
        let mut writer = StreamWriter::try_new(file, &batch.schema()).unwrap();
        for start in (0..batch.num_rows()).step_by(17) {
            writer.write(&batch.slice(start, 17.min(batch.num_rows() - start))).unwrap();
        }
        writer.finish().unwrap();
    }

    pub fn parquet(batch: &RecordBatch, path: &Path) {
        let properties =
            WriterProperties::builder().set_max_row_group_row_count(Some(batch.num_rows() / 3 + 1));
        let file = std::fs::File::create(path).unwrap();
        let mut writer =
            ArrowWriter::try_new(file, batch.schema(), Some(properties.build())).unwrap();
        writer.write(batch).unwrap();
        writer.close().unwrap();
    }
}
