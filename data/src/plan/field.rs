//! A field that is checked.

use std::sync::Arc;

use super::holders::{Half, Holder};
use super::pairing::Decision;
use super::{Evidence, Hint, Role, Rule};
use crate::place::Label;
use crate::value::Seek;

#[derive(Clone)]
pub struct Field {
    pub file: Arc<str>,
    /// What the report calls it.
    pub label: Label,
    /// Its whole path, by which a flag finds it and no other.
    pub full_label: Label,
    /// In JSON, the path from its record.
    pub within: String,
    /// An answer's puzzle is an index into the plan's fields.
    pub role: Role,
    pub rule: Rule,
    /// Its index among the candidates. The two halves of a text have the same.
    pub source: usize,
    /// Where its board is sought in a string with words.
    pub seek: Seek,
    /// Whether `--key` names it.
    pub is_key: bool,
    /// The role that its name or a flag suggests.
    pub(super) hint: Option<Hint>,
    pub(super) evidence: Arc<Evidence>,
}

impl Field {
    pub(super) fn new(
        file: &Arc<str>,
        holder: &Holder<'_>,
        Decision { role, rule }: Decision,
        is_beside_answers: bool,
    ) -> Self {
        let is_prompt = role == Role::Puzzle && (is_beside_answers || holder.name.hint.is_some());
        let seek = match holder.half {
            Some(Half::Prompt) => Seek::PuzzleHalf,
            Some(Half::Reply) => Seek::AnswerHalf,
            None if is_prompt => Seek::Prompt,
            None => Seek::Reply,
        };
        Self {
            file: file.clone(),
            label: holder.candidate.label.clone(),
            full_label: holder.candidate.full_label(),
            within: String::new(),
            role,
            rule,
            source: holder.source,
            seek,
            is_key: false,
            hint: holder.name.hint,
            evidence: Arc::new(holder.evidence.clone()),
        }
    }

    /// Puzzles that come from a program, and were never sampled.
    pub(super) fn of_puzzles(file: &Arc<str>) -> Self {
        Self {
            file: file.clone(),
            label: Label::Sole,
            full_label: Label::Sole,
            within: String::new(),
            role: Role::Puzzle,
            rule: Rule::Flag,
            source: 0,
            seek: Seek::Prompt,
            is_key: false,
            hint: None,
            evidence: Arc::default(),
        }
    }

    /// Whether a model wrote it, after its prompt. A key and a field of bare boards are no replies.
    pub fn holds_replies(&self) -> bool {
        !self.is_key && !self.evidence.is_mostly_bare()
    }

    /// Takes over what was decided about the same field in another plan, but for its pairing.
    pub fn decide_as(&mut self, other: &Self) {
        self.role = if other.puzzle().is_some() { Role::Answer(None) } else { other.role };
        (self.rule, self.hint) = (other.rule, other.hint);
    }

    /// This field of another input, as the answers to the field at `puzzle`. Unless it was found to
    /// hold answers, it is a flag that says so.
    pub fn answering(&self, puzzle: usize, is_key: bool) -> Self {
        let rule = if self.role == Role::Answer(None) { self.rule } else { Rule::Flag };
        Self { role: Role::Answer(Some(puzzle)), rule, is_key, ..self.clone() }
    }

    /// For an answer that is paired, the index of its puzzle's field.
    pub fn puzzle(&self) -> Option<usize> {
        if let Role::Answer(puzzle) = self.role { puzzle } else { None }
    }

    /// Whether values with only words lie between its pairs as a rule, and are no lost boards.
    pub fn has_words_between_pairs(&self) -> bool {
        super::order::has_words_between_pairs(&self.evidence.specimens)
    }

    /// Whether it is one half of a text that holds both a prompt and its reply.
    pub fn is_half(&self) -> bool {
        matches!(self.seek, Seek::PuzzleHalf | Seek::AnswerHalf)
    }
}

/// Takes the fields at `indexes`, in that order. An answer whose puzzle is left out has none.
pub(super) fn subset(fields: &[Field], indexes: &[usize]) -> Vec<Field> {
    let mut new_index = vec![None; fields.len()];
    for (new, &old) in indexes.iter().enumerate() {
        new_index[old] = Some(new);
    }
    let renumbered = |field: &Field| match field.puzzle() {
        Some(puzzle) => Field { role: Role::Answer(new_index[puzzle]), ..field.clone() },
        None => field.clone(),
    };
    indexes.iter().map(|&index| renumbered(&fields[index])).collect()
}
