//! A plan as `--explain` shows it.

use std::sync::Arc;

use serde::Serialize;

use super::{Field, FileFormat, Plan, Role, Rule, Unjudged};
use crate::place::{Label, as_argument};
use crate::value::Seek;

#[derive(Clone, Serialize)]
#[serde(tag = "type", rename = "plan")]
pub struct Explanation {
    pub file: Arc<str>,
    pub format: &'static str,
    pub fields: Vec<ExplainedField>,
    pub unread: Vec<ExplainedField>,
    /// The whole boards of the sample that are judged.
    pub judged: usize,
    /// The other boards that the recount found in it.
    pub recount: Vec<LetGo>,
    /// The arguments that would give this reading with no guess.
    pub flags: Vec<String>,
}

/// One field, read or not.
#[derive(Clone, PartialEq, Serialize)]
pub struct ExplainedField {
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

/// The boards in one part of the sample that are not judged.
#[derive(Clone, Serialize)]
pub struct LetGo {
    pub part: String,
    pub boards: usize,
    /// The name of their excuse, or `none`, which is an error.
    pub excuse: &'static str,
    /// The same excuse in words.
    #[serde(skip)]
    pub reason: String,
}

impl Explanation {
    /// Whether the two differ in no more than their counts.
    pub fn is_like(&self, other: &Self) -> bool {
        fn excuses(own: &Explanation) -> impl Iterator<Item = (&String, &str)> {
            own.recount.iter().map(|own| (&own.part, own.excuse))
        }
        (&self.file, &self.fields, &self.unread) == (&other.file, &other.fields, &other.unread)
            && excuses(self).eq(excuses(other))
    }

    /// The flags as a shell takes them.
    pub fn command_line(&self) -> String {
        self.flags.iter().map(|flag| as_argument(flag)).collect::<Vec<_>>().join(" ")
    }
}

impl Plan {
    pub fn explain(&self) -> Explanation {
        let read = self.fields.iter().map(|field| ExplainedField {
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
        let unread = self.unread.iter().map(|field| ExplainedField {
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
        let let_go = self.unjudged.iter().map(|Unjudged { part, boards, excuse }| LetGo {
            part: part.clone(),
            boards: *boards,
            excuse: excuse.as_ref().map_or("none", |excuse| excuse.name()),
            reason: excuse.as_ref().map_or("there is no excuse".into(), ToString::to_string),
        });
        // A field that pairs by order is in the plan twice.
        let once =
            self.fields.iter().filter(|own| own.rule != Rule::Order || own.puzzle().is_none());
        Explanation {
            judged: once.map(|field| field.evidence.boards).sum(),
            recount: let_go.collect(),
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
            // `--answer` alone finds the other half.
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
