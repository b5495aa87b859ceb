//! The net under the guesses, for one plan.
//!
//! No list of layouts is ever whole, so one that is not known must fail safe. Exit 0 says that
//! everything which could be a board was checked, and that every answer was compared with its
//! puzzle. Where a plan leaves that in doubt it gives an error, which names the field and the flag
//! that settles it. [`Strays`](super::Strays) does the same across plans.

use super::{Candidate, Field, Hint, MOST_COMPARED, Name, Omission, Plan, Role, Unread};
use crate::failure::{Cause, ErrorKind, Remark};
use crate::place::Label;

/// A plan gives no more warnings than this, which would bury the report.
const MOST_WARNINGS: usize = 8;

pub fn remarks(plan: &Plan, candidates: &[Candidate]) -> Vec<Remark> {
    let net = Net::new(plan, candidates);
    let of_unread = plan.unread.iter().filter_map(|field| match field.omission {
        Omission::LooksLikeBoards => Some(net.lookalike(field)),
        Omission::Reasoning => net.reasoning(field),
        Omission::NoBoards => net.never_answered(field),
        Omission::NotNamed | Omission::Mask | Omission::TooLarge => None,
    });
    let of_read = (0..plan.fields.len())
        .filter_map(|index| net.unpaired(index).or_else(|| net.other_boards(index)));
    let (errors, mut remarks): (Vec<Remark>, Vec<Remark>) =
        of_unread.chain(of_read).partition(|remark| matches!(remark, Remark::Error(_)));
    remarks.truncate(MOST_WARNINGS);
    // The summary counts inputs that were not fully checked, so one error stands for all.
    remarks.extend(errors.into_iter().take(1));
    remarks
}

/// About a column that was not decoded for its size. It may be the prompts of answers that were read.
#[cfg(feature = "parquet")]
pub fn long_texts(plan: &Plan, field: &Label, options: &crate::options::Options) -> Remark {
    let message = format!(
        "{field} has long texts, and was not read: name it with --column {} if it has boards",
        field.as_argument()
    );
    let lacks_puzzles = !plan.fields.is_empty() && Net::new(plan, &[]).puzzles.is_empty();
    if lacks_puzzles && !options.settles_doubt() {
        doubt(message + ", or say --no-pairs")
    } else {
        Remark::Warning(message)
    }
}

pub(super) fn doubt(message: String) -> Remark {
    Remark::Error(Cause::new(ErrorKind::Doubt, message))
}

/// Says that `answers` were not compared with `puzzles`, which are in the same file.
pub(super) fn not_compared_with(answers: &Label, puzzles: &Label) -> String {
    format!(
        "{answers} was not compared with {puzzles}: say --puzzle {} --answer {} if it should be, \
         or --no-pairs",
        puzzles.as_argument(),
        answers.as_argument()
    )
}

impl Unread {
    pub(super) fn as_lookalike(&self) -> String {
        let subject = if self.label == Label::Sole { "it".into() } else { self.label.to_string() };
        format!("{subject} looks like boards, in a notation that is not known")
    }
}

struct Net<'a> {
    plan: &'a Plan,
    candidates: &'a [Candidate],
    /// For each field, whether it answers another or another answers it.
    is_paired: Vec<bool>,
    has_pairs: bool,
    /// The first fields that surely hold puzzles, and no answers that are taken for puzzles.
    puzzles: Vec<&'a Field>,
}

impl<'a> Net<'a> {
    fn new(plan: &'a Plan, candidates: &'a [Candidate]) -> Self {
        let is_paired = plan.paired();
        let puzzles = plan.puzzles().filter(|&index| {
            let Field { evidence, hint, .. } = &plan.fields[index];
            is_paired[index] || evidence.has_blanks() && (hint.is_some() || evidence.is_sparse())
        });
        let puzzles = puzzles.take(MOST_COMPARED).map(|index| &plan.fields[index]).collect();
        Self { plan, candidates, has_pairs: plan.has_pairs(), is_paired, puzzles }
    }

    /// A field that looks like boards is an error if it may be the other half of a pair.
    fn lookalike(&self, field: &Unread) -> Remark {
        let what = field.as_lookalike();
        if self.plan.fields.is_empty() {
            let message = format!("{what}, and was not read");
            return if field.name.is_strong { doubt(message) } else { Remark::Warning(message) };
        }
        let may_be_the_other_half = match field.name.hint {
            _ if self.has_pairs => false,
            Some(Hint::Answer) => true,
            Some(Hint::Puzzle) => self.puzzles.iter().all(|puzzle| puzzle.hint.is_none()),
            None => self.puzzles.is_empty(),
        };
        if field.name.is_strong || may_be_the_other_half {
            doubt(format!(
                "{what}, and was not read: rewrite it, or check without it by {}",
                self.plan.flags_for_fields().join(" ")
            ))
        } else {
            Remark::Warning(format!("{what}, and was not read"))
        }
    }

    /// Reasoning is never read, but its boards may be answers: if there are no others, or if its
    /// name ends as that of an answer does.
    fn reasoning(&self, field: &Unread) -> Option<Remark> {
        let has_boards = self.candidates[field.source].evidence.shows_a_board();
        let may_be_answers = has_boards && (!self.has_pairs || field.name.ends_with_role);
        let puzzles = self.puzzles.first().filter(|_| may_be_answers)?;
        let message = format!(
            "{} has boards, but is reasoning and was not read: if those are answers, say \
             --puzzle {} --answer {}",
            field.label,
            puzzles.full_label.as_argument(),
            field.label.as_argument()
        );
        Some(match field.name.hint {
            Some(Hint::Answer) if !self.has_pairs => doubt(message + ", and if not, --no-pairs"),
            _ => Remark::Warning(message),
        })
    }

    /// Words under an answer's name may be a model that never answered.
    fn never_answered(&self, field: &Unread) -> Option<Remark> {
        let candidate = &self.candidates[field.source];
        let is_wordy = candidate.evidence.has_only_words()
            && (field.name.ends_with_role || candidate.evidence.has_sentences());
        if field.name.hint != Some(Hint::Answer) || !is_wordy {
            return None;
        }
        // In `output: {grid, note}` it is the grid that answers.
        let has_answers_beside_it = self.plan.fields.iter().any(|read| {
            let shared = self.candidates[read.source].shared_keys(candidate);
            Name::of(&candidate.path[..shared]).hint == Some(Hint::Answer)
        });
        let puzzles = self.puzzles.first().filter(|_| !has_answers_beside_it)?;
        Some(Remark::Warning(format!(
            "{} has an answer's name, but no board, and was not read: to score it, say --puzzle \
             {} --answer {}",
            field.label,
            puzzles.full_label.as_argument(),
            field.label.as_argument()
        )))
    }

    /// A field that seems to answer some puzzles, and was compared with none.
    fn unpaired(&self, index: usize) -> Option<Remark> {
        let field = &self.plan.fields[index];
        if self.is_paired[index] || field.role == Role::State {
            return None;
        }
        let is_filled_in = |puzzles: &&&Field| {
            puzzles.source != field.source
                && field.evidence.is_mostly_full()
                && field.evidence.fills_in(&puzzles.evidence)
        };
        let by_name = self.puzzles.first().filter(|_| field.hint == Some(Hint::Answer));
        let puzzles = self.puzzles.iter().find(is_filled_in).or(by_name)?;
        Some(doubt(not_compared_with(&field.full_label, &puzzles.full_label)))
    }

    /// A text with several boards may hold a puzzle and its answer, with no labels to say so.
    fn other_boards(&self, index: usize) -> Option<Remark> {
        let field = &self.plan.fields[index];
        let is_prompt = field.hint == Some(Hint::Puzzle);
        (!self.is_paired[index] && !is_prompt && field.evidence.has_other_boards()).then(|| {
            Remark::Warning(format!(
                "{} has texts with several boards, of which only one is checked: labels such as \
                 'Puzzle:' and 'Solution:' would pair them",
                field.label
            ))
        })
    }
}
