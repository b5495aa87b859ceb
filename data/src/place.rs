//! Where a record or a board is, and what its field is called.

use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};

/// The path of a whole JSON value, as `jq` writes it. Every other path starts with it.
const ROOT: &str = ".";

/// Where a record or a board is. It is displayed as `train.csv:12` or `boards.npy[11]`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// The path as it was given. For a member of an archive it is `archive.zip/member`.
    pub file: Arc<str>,
    /// The line in text, from 1. In a JSON document only a problem has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u64>,
    /// The index in an array or among the rows of Parquet, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<u64>,
    /// The path in a JSON document or within a line of JSON Lines, such as `.games[3].grid`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        if let Some(index) = self.index {
            write!(f, "[{index}]")?;
        }
        if let Some(path) = &self.path
            && path != ROOT
        {
            write!(f, ": {path}")?;
        }
        Ok(())
    }
}

/// How the records of an input are numbered.
#[derive(Clone, PartialEq, Eq)]
pub enum Locator {
    /// By the line of text at which they start.
    Line,
    /// By their index in an array, or among the rows of a binary table.
    Index,
    /// By their line of JSON Lines, and a path within it.
    JsonLine,
    /// By their index in the JSON array at this path.
    Item(Arc<str>),
    /// By their paths alone, below this one.
    Piece(Arc<str>),
}

impl Locator {
    /// `number` counts from 0, and `within` is a path from the record.
    pub fn place(&self, file: &Arc<str>, number: u64, within: &str) -> Place {
        let rooted = |path: String| {
            Some(if path.starts_with(ROOT) { path } else { format!("{ROOT}{path}") })
        };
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
    /// The position of a field that has no name, from 1.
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

    /// What `--column` would take, as it is typed in a shell.
    pub fn as_argument(&self) -> String {
        as_argument(&self.as_flag())
    }
}

/// A word as a shell takes it: in quotes, unless it is plain.
pub fn as_argument(word: &str) -> String {
    let is_plain = |symbol: char| symbol.is_alphanumeric() || "._-/".contains(symbol);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => f.write_str(name),
            Self::Sole | Self::Number(_) => write!(f, "field {}", self.as_flag()),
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
        // A path ends with the name of the field, and the only field needs no name.
        if self.place.path.is_some() || self.field == Label::Sole {
            self.place.fmt(f)
        } else {
            write!(f, "{}: {}", self.place, self.field)
        }
    }
}

/// How a key is written in a path: `.name`, or `["any other"]`.
pub fn key_step(key: &str) -> String {
    let key = &key[..key.floor_char_boundary(crate::limits::KEY)];
    let is_plain = key.starts_with(char::is_alphabetic)
        && key.chars().all(|symbol| symbol.is_alphanumeric() || symbol == '_');
    if is_plain { format!(".{key}") } else { format!("[{}]", serde_json::Value::from(key)) }
}
