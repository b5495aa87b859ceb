//! What the footer of a Parquet file says, and what that of its copy must say.

use std::ops::Range;
use std::sync::Arc;

use arrow_schema::{Field, FieldRef, Schema};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use parquet::arrow::{
    ARROW_SCHEMA_META_KEY, ArrowSchemaConverter, encode_arrow_schema, parquet_to_arrow_schema,
};
use parquet::basic::{Encoding, LogicalType, Type as PhysicalType};
use parquet::file::metadata::{
    ParquetMetaData, ParquetMetaDataReader, RowGroupMetaData, SortingColumn,
};
use parquet::file::properties::{EnabledStatistics, WriterProperties, WriterPropertiesBuilder};
use parquet::schema::types::{ColumnDescPtr, SchemaDescriptor, Type, TypePtr};

use super::writing;
use crate::failure::{Result, catching, guarded};
use crate::format::arrow::parquet::row_groups;
use crate::source::Region;
use crate::write::tables::added::Additions;
use crate::write::tables::alike::{ColumnSchema, Columns};
use crate::write::tables::{CheckedTable, leaves, pandas, unwritable};

/// What is known of a column of categories.
#[derive(Clone, Copy)]
pub struct Dictionary {
    /// Whether their order means something.
    pub is_ordered: bool,
    /// Whether pandas wrote it. fastparquet then reads all row groups by the dictionary of one.
    pub is_of_pandas: bool,
}

pub struct ParquetFooter {
    pub region: Region,
    metadata: ParquetMetaData,
    /// The rows of each row group.
    rows: Vec<Range<u64>>,
    /// The types that the columns are stored with.
    stored: Schema,
    /// The schema that the writer had, which PyArrow and Polars keep in the metadata. PyArrow then
    /// takes the rest of the metadata from there too. It is `None` if it has a type that Arrow
    /// lacks, such as Polars' `Int128`.
    meant: Option<Schema>,
    /// For each column that is not nested, whether its writer had it as categories.
    pub dictionaries: Vec<Option<Dictionary>>,
}

impl ParquetFooter {
    pub fn read(table: &CheckedTable) -> Result<Self> {
        let region = table.open()?.rest()?;
        let metadata =
            guarded("Parquet", || ParquetMetaDataReader::new().parse_and_finish(&region))?;
        let rows = row_groups(&metadata)?;
        table.expect_rows(rows.last().map_or(0, |last| last.end))?;
        let schema = metadata.file_metadata().schema_descr();
        for field in schema.root_schema().get_fields() {
            expect_known_type(field, field.name())?;
        }
        let stored = guarded("Parquet", || parquet_to_arrow_schema(schema, None))?;
        let meant = value_of(&metadata, ARROW_SCHEMA_META_KEY)
            .and_then(|encoded| decode_arrow_schema(encoded))
            .filter(|meant| meant.fields().len() == stored.fields().len());
        let mut footer = Self { region, metadata, rows, stored, meant, dictionaries: Vec::new() };
        footer.dictionaries = footer.find_dictionaries();
        Ok(footer)
    }

    /// PyArrow reads only byte arrays back as categories. fastparquet goes by what pandas says.
    fn find_dictionaries(&self) -> Vec<Option<Dictionary>> {
        let meant = self.meant.as_ref().unwrap_or(&self.stored);
        let leaves: Vec<&FieldRef> = meant.fields().iter().flat_map(leaves).collect();
        let of_pandas = self.pandas().map(|about| pandas::categories(about)).unwrap_or_default();
        let dictionary = |(index, column): (usize, &ColumnDescPtr)| {
            if let Some(&is_ordered) = of_pandas.get(&column.path().string()) {
                return Some(Dictionary { is_ordered, is_of_pandas: true });
            }
            let is_ordered = leaves.get(index)?.dict_is_ordered()?;
            let is_of_bytes = column.physical_type() == PhysicalType::BYTE_ARRAY;
            is_of_bytes.then_some(Dictionary { is_ordered, is_of_pandas: false })
        };
        self.schema().columns().iter().enumerate().map(dictionary).collect()
    }

    /// The columns by which every row group is sorted, as it still is with fewer rows.
    pub fn sorting(&self) -> Option<Vec<SortingColumn>> {
        let mut all = self.metadata.row_groups().iter().map(RowGroupMetaData::sorting_columns);
        let first = all.next()?;
        first.filter(|_| all.all(|own| own == first)).cloned()
    }

    /// Each row group, with its rows.
    pub fn groups(&self) -> impl Iterator<Item = (&RowGroupMetaData, Range<u64>)> {
        self.metadata.row_groups().iter().zip(self.rows.iter().cloned())
    }

    fn schema(&self) -> &SchemaDescriptor {
        self.metadata.file_metadata().schema_descr()
    }

    pub fn pandas(&self) -> Option<&String> {
        match &self.meant {
            Some(meant) => meant.metadata().get(pandas::KEY),
            None => value_of(&self.metadata, pandas::KEY),
        }
    }

    pub fn columns(&self) -> Columns {
        let (schema, meant) = (self.schema(), self.meant.as_ref().unwrap_or(&self.stored));
        let mut storage = vec![Vec::new(); schema.root_schema().get_fields().len()];
        for (index, leaf) in schema.columns().iter().enumerate() {
            let levels = (leaf.max_def_level(), leaf.max_rep_level());
            let is_fixed = leaf.physical_type() == PhysicalType::FIXED_LEN_BYTE_ARRAY;
            let length = is_fixed.then(|| leaf.type_length());
            let fact = format!("{} {length:?} {levels:?}", leaf.physical_type());
            storage[schema.get_column_root_idx(index)].push(fact);
        }
        let fields = self.stored.fields().iter().zip(meant.fields()).zip(storage);
        let columns =
            fields.map(|((stored, meant), storage)| ColumnSchema::new(stored, meant, storage));
        Columns::new(columns.collect(), meant.metadata())
    }

    /// The schema and the settings of a copy.
    pub fn for_the_copy(
        &self,
        additions: &Additions,
    ) -> Result<(TypePtr, WriterPropertiesBuilder)> {
        let mut pairs = self.metadata.file_metadata().key_value_metadata().cloned();
        for pair in pairs.iter_mut().flatten() {
            match (pair.key.as_str(), &mut pair.value) {
                (pandas::KEY, Some(value)) => additions.update_pandas(value),
                (ARROW_SCHEMA_META_KEY, Some(value)) => self.update_meant(value, additions)?,
                _ => {}
            }
        }
        let schema = self.schema_with(additions.fields().cloned().collect())?;
        Ok((schema, self.settings().set_key_value_metadata(pairs)))
    }

    /// Leaves the bytes of the writer's schema as they are, unless it must change.
    fn update_meant(&self, encoded: &mut String, additions: &Additions) -> Result<()> {
        let Some(meant) = &self.meant else {
            let cause = "the file's Arrow schema, which must name it, cannot be read";
            let added = additions.fields().next();
            return added.map_or(Ok(()), |field| Err(unwritable(Some(field.name()), cause)));
        };
        let updated = additions.update_schema(meant);
        if updated != *meant {
            *encoded = encode_arrow_schema(&updated);
        }
        Ok(())
    }

    fn schema_with(&self, added: Vec<Field>) -> Result<TypePtr> {
        let root = self.schema().root_schema_ptr();
        if added.is_empty() {
            return Ok(root);
        }
        writing(None, || {
            let added = ArrowSchemaConverter::new().convert(&Schema::new(added))?;
            let fields = [root.get_fields(), added.root_schema().get_fields()].concat();
            Type::group_type_builder(root.name()).with_fields(fields).build().map(Arc::new)
        })
    }

    /// Each column is compressed as it is in the first row group, and has a dictionary, statistics and
    /// an index of pages only if that has.
    fn settings(&self) -> WriterPropertiesBuilder {
        let mut settings = WriterProperties::builder()
            .set_statistics_enabled(EnabledStatistics::None)
            .set_offset_index_disabled(true);
        for chunk in self.metadata.row_groups().iter().take(1).flat_map(|group| group.columns()) {
            let has_dictionary = chunk.encodings().any(|encoding| {
                matches!(encoding, Encoding::PLAIN_DICTIONARY | Encoding::RLE_DICTIONARY)
            });
            let has_a_new_order = matches!(
                chunk.column_type(),
                PhysicalType::FLOAT | PhysicalType::DOUBLE | PhysicalType::INT96
            ) || chunk.column_descr().logical_type_ref()
                == Some(&LogicalType::Float16);
            let statistics = match (chunk.statistics(), chunk.column_index_offset()) {
                _ if has_a_new_order => EnabledStatistics::None,
                (_, Some(_)) => EnabledStatistics::Page,
                (Some(_), None) => EnabledStatistics::Chunk,
                (None, None) => EnabledStatistics::None,
            };
            if chunk.offset_index_offset().is_some() {
                settings = settings.set_offset_index_disabled(false);
            }
            settings = settings
                .set_column_statistics_enabled(chunk.column_path().clone(), statistics)
                .set_compression(chunk.compression())
                .set_column_compression(chunk.column_path().clone(), chunk.compression())
                .set_column_dictionary_enabled(chunk.column_path().clone(), has_dictionary);
        }
        settings
    }
}

/// The annotation of a type that is newer than this program cannot be written again.
fn expect_known_type(field: &Type, column: &str) -> Result<()> {
    if let Some(LogicalType::_Unknown { .. }) = field.get_basic_info().logical_type_ref() {
        return Err(unwritable(Some(column), "its logical type is not known"));
    }
    if field.is_group() {
        for member in field.get_fields() {
            expect_known_type(member, column)?;
        }
    }
    Ok(())
}

fn value_of<'a>(metadata: &'a ParquetMetaData, key: &str) -> Option<&'a String> {
    let pairs = metadata.file_metadata().key_value_metadata()?;
    pairs.iter().find(|pair| pair.key == key)?.value.as_ref()
}

fn decode_arrow_schema(encoded: &str) -> Option<Schema> {
    let message = BASE64_STANDARD.decode(encoded).ok()?;
    catching(|| arrow_ipc::convert::try_schema_from_ipc_buffer(&message))?.ok()
}
