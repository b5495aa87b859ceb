//! A plan as `--explain` shows it.

use std::sync::Arc;

use serde::Serialize;

use super::{Field, FileFormat, Plan, Role};
use crate::place::{Label, as_argument};
use crate::value::Seek;

#[derive(Clone, PartialEq, Serialize)]
#[serde(tag = "type", rename = "plan")]
pub struct Explanation {
    pub file: Arc<str>,
    pub format: &'static str,
    pub fields: Vec<Entry>,
    pub unread: Vec<Entry>,
    /// The arguments that would give this reading with no guess.
    pub flags: Vec<String>,
}

/// One field, read or not.
#[derive(Clone, PartialEq, Serialize)]
pub struct Entry {
    pub field: Label,
    /// The file that it is in, if that is another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<Arc<str>>,
    /// `puzzle`, `answer` or `state`, if it is read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<&'static str>,
    /// The field of its puzzles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answers: Option<Label>,
    /// The name of the rule that decided.
    pub rule: &'static str,
    /// The same rule in words.
    #[serde(skip)]
    pub reason: String,
}

impl Explanation {
    /// The flags as a shell takes them.
    pub fn command_line(&self) -> String {
        self.flags.iter().map(|flag| as_argument(flag)).collect::<Vec<_>>().join(" ")
    }
}

impl Plan {
    pub fn explain(&self) -> Explanation {
        let read = self.fields.iter().map(|field| Entry {
            field: field.full_label.clone(),
            file: (field.file != self.file).then(|| field.file.clone()),
            role: Some(match field.role {
                Role::Puzzle => "puzzle",
                Role::Answer(_) => "answer",
                Role::State => "state",
            }),
            answers: field.puzzle().map(|puzzle| self.fields[puzzle].full_label.clone()),
            rule: field.rule.name(),
            reason: field.rule.to_string(),
        });
        let unread = self.unread.iter().map(|field| Entry {
            field: field.label.clone(),
            file: None,
            role: None,
            answers: None,
            rule: field.omission.name(),
            reason: field.omission.to_string(),
        });
        let format = self.format.as_flag().into_iter().flat_map(|name| ["--format", name]);
        let mut flags: Vec<String> = format.map(String::from).collect();
        for (flag, field) in self.pins() {
            flags.extend([flag.into(), field.full_label.as_flag()]);
        }
        Explanation {
            file: self.file.clone(),
            format: self.format.name(),
            fields: read.collect(),
            unread: unread.collect(),
            flags,
        }
    }

    /// The flags that name the fields which are read, as a shell takes them.
    pub(super) fn flags_for_fields(&self) -> Vec<String> {
        let flag =
            |(flag, field): (&str, &Field)| format!("{flag} {}", field.full_label.as_argument());
        self.pins().into_iter().map(flag).collect()
    }

    /// The flag that names each field. Roles can be named only if there is one field of puzzles.
    fn pins(&self) -> Vec<(&'static str, &Field)> {
        let has_one_puzzle = self.puzzles().count() == 1;
        let has_pairs = self.has_pairs();
        let flag = |field: &Field| match field.role {
            Role::Puzzle if has_one_puzzle && has_pairs => Some("--puzzle"),
            Role::Answer(Some(_)) if has_one_puzzle => Some("--answer"),
            // `--answer` alone finds the other half, where `--column` would not divide the text.
            _ if field.seek == Seek::PuzzleHalf => None,
            _ if field.seek == Seek::AnswerHalf => Some("--answer"),
            _ => Some("--column"),
        };
        // Arrays are the fields of their folder. Any other field of another file was named by a flag.
        let own = (self.fields.iter())
            .filter(|field| field.file == self.file || self.format == FileFormat::Npy);
        own.filter_map(|field| Some((flag(field)?, field))).collect()
    }
}
