//! The net under the guesses, across plans: puzzles and answers that lie in different files, or in
//! different parts of a large one, and were not compared with one another.

use std::sync::Arc;

use super::net::{doubt, not_compared_with};
use super::{Field, Hint, MOST_COMPARED, Omission, Plan};
use crate::failure::Remark;
use crate::options::Options;

/// The fields of a run that are in no pair.
#[derive(Default)]
pub struct Strays {
    puzzles: Vec<Field>,
    /// Answers, and full grids that may be answers.
    grids: Vec<Field>,
    /// The first input that looks like boards, and has none that were read.
    lookalike: Option<Arc<str>>,
}

/// A remark, with the file that it is about.
pub struct Verdict {
    pub file: Arc<str>,
    pub remark: Remark,
}

impl Strays {
    pub fn add_puzzles(&mut self, field: &Field) {
        remember(&mut self.puzzles, field);
    }

    pub fn add_grids(&mut self, field: &Field) {
        remember(&mut self.grids, field);
    }

    /// Notes an input that was passed over, though it looks like boards.
    fn add_lookalike(&mut self, file: &str) {
        self.lookalike.get_or_insert_with(|| file.into());
    }

    /// Notes a plan that reads nothing, if it leaves out what looks like boards.
    pub fn add_idle_plan(&mut self, plan: &Plan) {
        if plan.unread.iter().any(|field| field.omission == Omission::LooksLikeBoards) {
            self.add_lookalike(&plan.file);
        }
    }

    /// What must be said once all is read.
    pub fn verdict(&self, options: &Options) -> Option<Verdict> {
        if options.no_pairs {
            return None;
        }
        let may_doubt = !options.settles_doubt();
        let mut pairs = (self.grids.iter())
            .flat_map(|grids| self.puzzles.iter().map(move |puzzles| (grids, puzzles)));
        let surely_apart = pairs.clone().find(|(grids, puzzles)| are_a_pair(grids, puzzles));
        let (grids, remark) = if let Some((grids, puzzles)) = surely_apart.filter(|_| may_doubt) {
            (grids, doubt(apart(grids, puzzles)))
        } else if let Some((grids, puzzles)) = pairs.next() {
            (grids, Remark::Warning(apart(grids, puzzles)))
        } else {
            let (grids, lookalike) =
                (self.grids.first()?, self.lookalike.as_ref().filter(|_| may_doubt)?);
            let message = format!(
                "its puzzles may be what looks like boards in {lookalike}, and was not read: \
                 write that in a known notation, or say --no-pairs"
            );
            (grids, doubt(message))
        };
        Some(Verdict { file: grids.file.clone(), remark })
    }
}

/// Files with no telling names are inputs of their own, even if one solves a puzzle of the other.
fn are_a_pair(grids: &Field, puzzles: &Field) -> bool {
    grids.hint == Some(Hint::Answer)
        || grids.file == puzzles.file && grids.evidence.fills_in(&puzzles.evidence)
}

/// When there is no more room, a field with an answer's name takes the place of the last.
fn remember(fields: &mut Vec<Field>, field: &Field) {
    if field.hint == Some(Hint::Answer) {
        fields.truncate(MOST_COMPARED - 1);
    }
    if fields.len() < MOST_COMPARED {
        fields.push(field.clone());
    }
}

fn apart(grids: &Field, puzzles: &Field) -> String {
    if grids.file == puzzles.file {
        return not_compared_with(&grids.full_label, &puzzles.full_label);
    }
    format!(
        "it was not compared with {}: name it with --solutions if it should be (in a directory, \
         with --puzzle and --answer), or say --no-pairs",
        puzzles.file
    )
}
