//! The recount across plans: puzzles and answers that lie in different files, sheets or arrays, or
//! in different parts of a large document, and were not compared.

use std::collections::VecDeque;
use std::sync::Arc;

use super::doubt;
use super::pairs::not_compared;
use crate::failure::Cause;
use crate::names::Hint;
use crate::place::as_argument;
use crate::plan::order::starts_with_a_pair;
use crate::plan::{Field, MOST_COMPARED, Plan, Role, Rule};
use crate::value::Filling;

#[derive(Default)]
pub struct BetweenPlans {
    puzzles: Remembered,
    /// The fields in no pair that have full grids, or the name of answers.
    grids: Remembered,
    /// The first file that pairs by order, and the first that only starts as if it did.
    in_order: Option<Arc<str>>,
    seemingly_in_order: Option<Arc<str>>,
    /// The first doubt, and the file that it is about.
    doubt: Option<(Cause, Arc<str>)>,
}

/// The first fields and the latest. Solutions come after all the puzzles, or each after its own.
#[derive(Default)]
struct Remembered {
    first: Vec<Met>,
    latest: VecDeque<Met>,
}

#[derive(Clone)]
struct Met {
    field: Field,
    is_paired: bool,
    /// The directory or archive that its file is a member of.
    container: Option<Arc<str>>,
}

impl Remembered {
    fn add(&mut self, met: Met) {
        if self.first.len() < MOST_COMPARED {
            return self.first.push(met);
        }
        self.latest.truncate(MOST_COMPARED - 1);
        self.latest.push_front(met);
    }

    fn iter(&self) -> impl Iterator<Item = &Met> {
        self.latest.iter().chain(&self.first)
    }
}

impl BetweenPlans {
    /// Compares the fields of a plan with those of earlier ones.
    pub fn add(&mut self, plan: &Plan, container: Option<&Arc<str>>) {
        if plan.fields.iter().any(|field| field.rule == Rule::Order) {
            self.in_order.get_or_insert_with(|| plan.file.clone());
        } else if let [only] = &plan.fields[..]
            && only.rule != Rule::Flag
            && starts_with_a_pair(&only.evidence.specimens)
        {
            self.seemingly_in_order.get_or_insert_with(|| plan.file.clone());
        }
        let met = |(field, is_paired): (&Field, bool)| Met {
            field: field.clone(),
            is_paired,
            container: container.cloned(),
        };
        let own = plan.fields.iter().zip(plan.paired()).take(MOST_COMPARED).map(met);
        let (grids, puzzles): (Vec<Met>, Vec<Met>) =
            (own.clone().filter(Met::has_grids).collect(), own.filter(Met::has_puzzles).collect());
        if self.doubt.is_none() {
            let new_grids =
                grids.iter().flat_map(|new| self.puzzles.iter().map(move |old| (new, old)));
            let new_puzzles =
                puzzles.iter().flat_map(|new| self.grids.iter().map(move |old| (old, new)));
            let apart =
                new_grids.chain(new_puzzles).find(|(grids, puzzles)| grids.answers(puzzles));
            self.doubt = apart.map(|(grids, puzzles)| {
                (doubt(grids.not_compared_with(puzzles)), grids.field.file.clone())
            });
        }
        grids.into_iter().for_each(|met| self.grids.add(met));
        puzzles.into_iter().for_each(|met| self.puzzles.add(met));
    }

    /// The first doubt once all is read, and the file that it is about.
    pub fn doubt(&self) -> Option<(Cause, Arc<str>)> {
        // A file of one pair, whose answer is that of another puzzle, looks like a list by itself.
        let of_order = self.in_order.as_ref().zip(self.seemingly_in_order.clone());
        self.doubt.clone().or(of_order.map(|(paired, file)| {
            let message = format!(
                "its full grids do not fill in the puzzles before them, as they do in {paired}: \
                 to check each board alone, say --no-pairs"
            );
            (doubt(message), file)
        }))
    }
}

impl Met {
    fn has(&self, filling: Filling) -> bool {
        self.field.evidence.specimens.with(filling).next().is_some()
    }

    fn has_grids(&self) -> bool {
        !self.is_paired
            && self.field.role != Role::State
            && (self.has(Filling::Full) || self.is_named_answers())
    }

    fn has_puzzles(&self) -> bool {
        self.field.role == Role::Puzzle && self.has(Filling::Unfinished)
    }

    fn is_named_answers(&self) -> bool {
        self.field.hint == Some(Hint::Answer)
    }

    fn answers(&self, puzzles: &Self) -> bool {
        let (own, theirs) = (&self.field.evidence.specimens, &puzzles.field.evidence.specimens);
        // A field that is planned anew is still the same field.
        let is_itself = self.field.file == puzzles.field.file
            && self.field.full_label == puzzles.field.full_label;
        let is_by_name =
            self.is_named_answers() && !puzzles.is_paired && puzzles.field.evidence.has_blanks();
        // The first grid may be the one that is wrong.
        let mut first_grids = own.with(Filling::Full).take(2);
        !is_itself
            && (is_by_name
                || own.answer_in_order(theirs)
                || first_grids.any(|grid| theirs.has_puzzle_of(grid)))
    }

    fn not_compared_with(&self, puzzles: &Self) -> String {
        let (own, theirs) = (&self.field, &puzzles.field);
        if own.file == theirs.file {
            return not_compared(&own.full_label, &theirs.full_label);
        }
        let flags = match (self.path(), puzzles.path()) {
            (Some(answers), Some(puzzles_path)) if self.container == puzzles.container => {
                format!("--puzzle {} --answer {}", as_argument(puzzles_path), as_argument(answers))
            }
            _ => format!("--solutions {}", as_argument(&own.file)),
        };
        format!(
            "it was not compared with {}: say {flags} if it should be, or --no-pairs",
            theirs.file
        )
    }

    /// The path of its file within its container.
    fn path(&self) -> Option<&str> {
        let within = self.field.file.strip_prefix(&**self.container.as_ref()?)?;
        Some(within.trim_start_matches(std::path::is_separator))
    }
}
