//! Where a record or a board is, and what its field is called.

use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};

/// Where a record or a board is. It is displayed as `train.csv:12` or `boards.npy[11]`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// For a member of an archive, `archive.zip/member`.
    pub file: Arc<str>,
    /// In text, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u64>,
    /// In an array or among the rows of Parquet, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<u64>,
    /// In a JSON document, or within that line of JSON Lines.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        self.line.map_or(Ok(()), |line| write!(f, ":{line}"))?;
        self.index.map_or(Ok(()), |index| write!(f, "[{index}]"))?;
        self.path.iter().filter(|&path| path != ".").try_for_each(|path| write!(f, ": {path}"))
    }
}

/// How the records of an input are numbered.
#[derive(Clone, PartialEq, Eq)]
pub enum Locator {
    Line,
    Index,
    JsonLine,
    /// By their index in the JSON array at this path.
    Item(Arc<str>),
    /// By their paths alone, below this one.
    Piece(Arc<str>),
}

impl Locator {
    /// `number` counts from 0, and `within` is a path from the record.
    pub fn place(&self, file: &Arc<str>, number: u64, within: &str) -> Place {
        let rooted =
            |path: String| Some(if path.starts_with('.') { path } else { format!(".{path}") });
        let (line, index, path) = match self {
            Self::Line => (Some(number + 1), None, None),
            Self::Index => (None, Some(number), None),
            Self::JsonLine => (Some(number + 1), None, rooted(within.into())),
            Self::Item(array) => (None, None, rooted(format!("{array}[{number}]{within}"))),
            Self::Piece(piece) => (None, None, rooted(format!("{piece}{within}"))),
        };
        Place { file: file.clone(), line, index, path }
    }
}

/// What a field is called. It is serialised as `--column` would take it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Label {
    /// The only field there is, as of a grid or a bare line.
    Sole,
    /// From 1.
    Number(usize),
    Name(Arc<str>),
}

impl Label {
    /// What `--column` would take.
    pub fn as_flag(&self) -> String {
        match self {
            Self::Sole => "1".into(),
            Self::Number(number) => number.to_string(),
            Self::Name(name) => name.to_string(),
        }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => f.write_str(name),
            _ => write!(f, "field {}", self.as_flag()),
        }
    }
}

impl Serialize for Label {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Sole => 1.serialize(serializer),
            Self::Number(number) => number.serialize(serializer),
            Self::Name(name) => name.serialize(serializer),
        }
    }
}

/// Where a board is. It is displayed as `train.csv:12: puzzle`.
#[derive(Clone, Debug, Serialize)]
pub struct Location {
    #[serde(flatten)]
    pub place: Place,
    pub field: Label,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place.path.is_some() || self.field == Label::Sole {
            true => self.place.fmt(f),
            false => write!(f, "{}: {}", self.place, self.field),
        }
    }
}
